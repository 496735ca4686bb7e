//! The exact search's position for small boards: a word for each row and column, and a bit for each of
//! its squares. What a queen takes is worked out beforehand, so placing it is a vector OR, and
//! going back is a step down a stack.

use super::free_squares::{Cell, FreeSquares};
use super::position::{Mark, Position};
use super::record::{FILLED, Record, padded};
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::filled;
use fearless_simd::{dispatch, prelude::*};

/// The most free squares in a line. The 32nd bit of its word says that the line has its queen.
const SQUARES: usize = 31;
/// `attacks` grows as the square of the open rows, and this keeps it within 4 MiB.
const MAX_ROWS: usize = 128;

pub struct Packed {
    backend: Backend,
    rows: usize,
    /// The words of a board, with padding.
    width: usize,
    /// By line and bit, the cell there.
    cells: Vec<[Cell; SQUARES]>,
    /// By row and column, the number of the cell there and its bit in both.
    cell_bits: Vec<CellBits>,
    /// By a cell's number, the bits that a queen on it sets.
    attacks: Vec<u32>,
    /// The taken squares before each queen, and after the last.
    boards: Vec<u32>,
    queens: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct CellBits {
    number: u16,
    bits: [u8; 2],
}

impl Packed {
    /// `None` if the board is too large.
    pub fn new(board: &FreeSquares, backend: Backend) -> Result<Option<Self>, Halt> {
        let rows = board.open_rows();
        let width = padded(2 * board.open_rows());
        if rows > MAX_ROWS || (0..2 * rows).any(|line| board.cells(line).len() > SQUARES) {
            return Ok(None);
        }
        let mut packed = Self {
            backend,
            rows,
            width,
            cells: filled(2 * rows, [[0; 2]; SQUARES])?,
            cell_bits: filled(rows * (rows + 1), CellBits::default())?,
            attacks: filled(width * board.cell_count(), 0)?,
            boards: filled(width * (rows + 1), u32::MAX)?,
            queens: Vec::new(),
        };
        packed.queens.try_reserve_exact(rows)?;
        for line in 0..2 * rows {
            packed.boards[line] = u32::MAX >> 1;
            for (bit, &cell) in board.cells(line).iter().enumerate() {
                packed.cell_bits[index(rows, cell)].bits[usize::from(line >= rows)] = bit as u8;
                packed.cells[line][bit] = cell;
                packed.boards[line] ^= 1 << bit;
            }
        }
        for (number, &queen) in (0..rows).flat_map(|row| board.cells(row)).enumerate() {
            packed.cell_bits[index(rows, queen)].number = number as u16;
            for line in board.lines(queen) {
                for &cell in board.cells(line) {
                    take(&mut packed.attacks[number * width..], cell, packed.cell_bits[index(rows, cell)]);
                }
            }
            queen.into_iter().for_each(|line| packed.attacks[number * width + usize::from(line)] = u32::MAX);
        }
        Ok(Some(packed))
    }

    /// Where the present board starts.
    fn top(&self) -> usize {
        self.queens.len() * self.width
    }
}

fn index(rows: usize, [row, column]: Cell) -> usize {
    usize::from(row) * rows + usize::from(column)
}

fn take(board: &mut [u32], cell: Cell, spot: CellBits) {
    for (line, bit) in cell.into_iter().zip(spot.bits) {
        board[usize::from(line)] |= 1 << bit;
    }
}

impl Position for Packed {
    fn open_rows(&self) -> usize {
        self.rows
    }

    fn steps_per_queen(&self) -> u64 {
        8 + self.width as u64 / 16
    }

    fn queens(&self) -> &[Cell] {
        &self.queens
    }

    fn most_urgent(&self, record: &Record) -> (usize, u32) {
        let board = &self.boards[self.top()..][..self.width];
        dispatch!(self.backend.level(), simd => {
            let line = record.most_urgent(simd, board, #[inline(always)] |taken| ((!taken).count_ones() - 1) & (FILLED - 1));
            (line, board[line].count_zeros() - 1)
        })
    }

    fn free_cell(&self, line: usize, rank: u32) -> Cell {
        let free = (0..rank).fold(!self.boards[self.top() + line], |free, _| free & (free - 1));
        self.cells[line][free.trailing_zeros() as usize]
    }

    fn add_free_cells(&self, row: usize, cells: &mut Vec<Cell>) {
        let free = !self.boards[self.top() + row] & u32::MAX >> 1;
        cells.extend(bits(free).map(|bit| self.cells[row][bit]));
    }

    fn place(&mut self, queen: Cell) {
        let top = self.top();
        let width = self.width;
        let attacks =
            &self.attacks[usize::from(self.cell_bits[index(self.rows, queen)].number) * width..][..width];
        let (before, after) = self.boards[top..top + 2 * width].split_at_mut(width);
        dispatch!(self.backend.level(), simd => merge(simd, [before, attacks], after));
        self.queens.push(queen);
    }

    fn remove(&mut self, cell: Cell) {
        let top = self.top();
        let spot = self.cell_bits[index(self.rows, cell)];
        take(&mut self.boards[top..], cell, spot);
    }

    fn mark(&self) -> Mark {
        Mark { queens: self.queens.len(), removed: 0 }
    }

    fn undo(&mut self, mark: Mark) {
        self.queens.truncate(mark.queens);
    }
}

/// `whole[line] = parts[0][line] | parts[1][line]`
#[inline(always)]
fn merge<S: Simd>(simd: S, parts: [&[u32]; 2], whole: &mut [u32]) {
    let [one, other] = parts.map(|part| part.chunks_exact(S::u32s::LEN));
    for (whole, (one, other)) in whole.chunks_exact_mut(S::u32s::LEN).zip(one.zip(other)) {
        (S::u32s::from_slice(simd, one) | S::u32s::from_slice(simd, other)).store_slice(whole);
    }
}
