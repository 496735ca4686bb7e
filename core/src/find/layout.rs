//! Lays a board out in bits, for `fields`.
//!
//! Each row and each column is a *field*, with a bit for each of its free squares. Above them is a *guard* bit, which is
//! set until the line has its queen. No field crosses a word. A bit's *place* counts from the start of the first word.

use super::free_squares::{Cell, FreeSquares};
use crate::error::Halt;
use crate::memory::{collect, filled};

pub type Vector = [u64; 4];

/// A position is padded to one of these numbers of vectors. Each has its own code, which keeps it in registers.
const SIZES: [usize; 6] = [2, 4, 5, 6, 9, 16];

/// It never changes, so threads share it.
pub struct Layout {
    pub rows: usize,
    /// The length of a position, in vectors.
    pub size: usize,
    /// The guard, and the lowest bit, of every field.
    pub guards: Vec<Vector>,
    pub lowest: Vec<Vector>,
    /// By line, the place of its guard. By place, the line of a guard or the number of a square.
    pub guard_of: Vec<u16>,
    owners: Vec<u16>,
    /// By a square's number: its cell, its places in its row and its column, and the bits that a queen on it leaves.
    pub cells: Vec<Cell>,
    pub places: Vec<[u16; 2]>,
    pub masks: Vec<Vector>,
    /// By row and column, the square's number.
    numbers: Vec<u16>,
}

impl Layout {
    /// `None` if the board has too many free squares, in all or in one line.
    pub fn new(board: &FreeSquares) -> Result<Option<Self>, Halt> {
        let rows = board.open_rows();
        let mut used = [0; 64];
        let mut guard_of = filled(2 * rows, 0)?;
        for (line, guard) in guard_of.iter_mut().enumerate() {
            let width = board.cells(line).len() + 1;
            let Some(word) = used.iter().position(|used| used + width <= 64) else { return Ok(None) };
            used[word] += width;
            *guard = (64 * word + used[word] - 1) as u16;
        }
        let Some(size) = SIZES.into_iter().find(|size| used.get(4 * size).is_none_or(|&used| used == 0))
        else {
            return Ok(None);
        };
        let mut layout = Self {
            rows,
            size,
            guards: filled(size, [0; 4])?,
            lowest: filled(size, [0; 4])?,
            guard_of,
            owners: filled(256 * size, 0)?,
            cells: collect((0..rows).flat_map(|row| board.cells(row)).copied())?,
            places: filled(board.cell_count(), [0; 2])?,
            masks: filled(board.cell_count() * size, [u64::MAX; 4])?,
            numbers: filled(rows * (rows + 1), 0)?,
        };
        layout.place_squares(board);
        layout.work_out_masks(board)?;
        Ok(Some(layout))
    }

    fn place_squares(&mut self, board: &FreeSquares) {
        for (number, &[row, column]) in (0..).zip(&self.cells) {
            self.numbers[usize::from(row) * self.rows + usize::from(column)] = number;
        }
        for line in 0..2 * self.rows {
            let (guard, cells) = (self.guard_of[line], board.cells(line));
            let lowest = guard - cells.len() as u16;
            set(&mut self.guards, guard, true);
            set(&mut self.lowest, lowest, true);
            self.owners[usize::from(guard)] = line as u16;
            for (place, &cell) in (lowest..).zip(cells) {
                let number = self.number(cell);
                self.owners[usize::from(place)] = number as u16;
                self.places[number][usize::from(line >= self.rows)] = place;
            }
        }
    }

    /// A queen leaves its own square. So two queens that attack each other empty each other's lines.
    fn work_out_masks(&mut self, board: &FreeSquares) -> Result<(), Halt> {
        let mut others = filled(self.size, [0; 4])?;
        for line in (0..board.line_count()).filter(|&line| !board.cells(line).is_empty()) {
            others.fill([u64::MAX; 4]);
            let squares = board.cells(line).iter().flat_map(|&cell| self.places[self.number(cell)]);
            squares.chain(self.guard_of.get(line).copied()).for_each(|place| set(&mut others, place, false));
            for &cell in board.cells(line) {
                let number = self.number(cell);
                let mask = &mut self.masks[number * self.size..][..self.size];
                let words = mask.as_flattened_mut().iter_mut().zip(others.as_flattened());
                words.for_each(|(word, others)| *word &= others);
                self.places[number].into_iter().for_each(|place| set(mask, place, true));
            }
        }
        Ok(())
    }

    #[inline]
    pub fn number(&self, [row, column]: Cell) -> usize {
        self.numbers[usize::from(row) * self.rows + usize::from(column)].into()
    }

    /// The word in which a line lies, and the bits of its free squares there.
    #[inline]
    pub fn squares(&self, position: &[Vector], line: usize) -> (usize, u64) {
        let guard = usize::from(self.guard_of[line]);
        let (word, below) = (guard / 64, (1 << (guard % 64)) - 1);
        let lowest = (self.lowest.as_flattened()[word] & (below << 1 | 1)).ilog2();
        (word, (position.as_flattened()[word] & below) >> lowest << lowest)
    }

    #[inline]
    pub fn owner(&self, word: usize, bit: u32) -> usize {
        self.owners[64 * word + bit as usize].into()
    }
}

#[inline]
pub fn get(position: &[Vector], place: u16) -> bool {
    position.as_flattened()[usize::from(place / 64)] >> (place % 64) & 1 != 0
}

#[inline]
pub fn set(position: &mut [Vector], place: u16, is_set: bool) {
    let word = &mut position.as_flattened_mut()[usize::from(place / 64)];
    *word = *word & !(1 << (place % 64)) | u64::from(is_set) << (place % 64);
}
