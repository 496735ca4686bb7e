//! Counts the completions of the last few rows exactly, and finds one by its rank.

use crate::bits::bits;
use crate::error::Halt;
use crate::memory::filled;
use crate::search::Poll;
use arrayvec::ArrayVec;

/// The most rows, as their columns are the bits of a word.
pub const LONGEST: usize = 64;
/// Tunable, up to 2^20. The positions between two polls.
const STRETCH: u32 = 1 << 14;

/// A row, and its free squares as bits over the columns that are left.
pub type Row = (usize, u64);

pub struct Tail {
    n: usize,
    columns: ArrayVec<usize, LONGEST>,
    /// At n plus a column that is left, its bit. All else is 0, so a square off the board needs no test.
    bit_of: Vec<u64>,
    /// The queens of the completion at which `count` stopped.
    pub queens: ArrayVec<[usize; 2], LONGEST>,
    /// The rows of each level of the search.
    room: Vec<Row>,
    steps: u32,
}

impl Tail {
    pub fn new(n: usize) -> Result<Self, Halt> {
        Ok(Self {
            n,
            columns: ArrayVec::new(),
            bit_of: filled(3 * n, 0)?,
            queens: ArrayVec::new(),
            room: filled(LONGEST * (LONGEST + 1) / 2, (0, 0))?,
            steps: 0,
        })
    }

    #[inline(always)]
    pub fn set_columns(&mut self, words: &[u64]) {
        self.columns.drain(..).for_each(|column| self.bit_of[self.n + column] = 0);
        for (index, &word) in words.iter().enumerate() {
            for column in bits(word).map(|bit| 64 * index + bit) {
                self.bit_of[self.n + column] = 1 << self.columns.len();
                self.columns.push(column);
            }
        }
    }

    #[inline(always)]
    pub fn bit(&self, column: usize) -> u64 {
        self.bit_of[self.n + column]
    }

    /// The completions of these rows, but no more than `most`, which is at least 1.
    pub fn count(&mut self, rows: &[Row], most: u64, poll: Poll) -> Result<u64, Halt> {
        self.queens.clear();
        let mut room = std::mem::take(&mut self.room);
        let count = self.search(rows, &mut room, most, poll);
        self.room = room;
        count
    }

    fn search(&mut self, rows: &[Row], room: &mut [Row], most: u64, poll: Poll) -> Result<u64, Halt> {
        if rows.is_empty() {
            return Ok(1);
        }
        // Rows with one or two squares are told without counting bits, which not every CPU can.
        let (mut once, mut twice, mut narrowest, mut least) = (0, 0, 0, 4);
        for (place, &(_, free)) in rows.iter().enumerate() {
            let second = free & free.wrapping_sub(1);
            let third = second & second.wrapping_sub(1);
            let width = u32::from(second != 0)
                + u32::from(third != 0)
                + u32::from(third & third.wrapping_sub(1) != 0);
            (narrowest, least) = if width < least { (place, width) } else { (narrowest, least) };
            (once, twice) = (once | free, twice | once & free);
        }
        if once.count_ones() as usize != rows.len() {
            return Ok(0);
        }
        // A column with one square is as good as a row with one.
        let (mut choices, lonely) = (rows[narrowest].1, once & !twice);
        if least > 0 && lonely != 0 {
            choices = lonely & lonely.wrapping_neg();
            narrowest = rows.iter().position(|&(_, free)| free & choices != 0).unwrap_or(0);
        }
        self.steps += 1;
        if self.steps == STRETCH {
            self.steps = 0;
            poll()?;
        }
        let (row, mut count) = (rows[narrowest].0, 0);
        for column in bits(choices) {
            let (at, mut is_dead) = (self.n + self.columns[column], false);
            let (rest, deeper) = room.split_at_mut(rows.len());
            for (left, &(other, free)) in rest.iter_mut().zip(rows) {
                let attacked = 1 << column | self.bit_of[at + other - row] | self.bit_of[at + row - other];
                *left = (other, free & !attacked);
                is_dead |= left.1 == 0 && other != row;
            }
            rest[narrowest] = rest[rows.len() - 1];
            count +=
                if is_dead { 0 } else { self.search(&rest[..rows.len() - 1], deeper, most - count, poll)? };
            if count == most {
                self.queens.push([row, self.columns[column]]);
                break;
            }
        }
        Ok(count)
    }
}
