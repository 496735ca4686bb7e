//! What is asked: a size, placed queens and blocked squares.

mod check;
mod columns;
mod grid;
mod json;
mod letting;
mod read;
mod rows;
mod scanner;
mod table;

use crate::error::{Error, error};
use crate::memory::push;
use std::fmt::{self, Display};

/// A square of the board. Rows and columns start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Square {
    /// Counted from the top.
    pub row: u32,
    /// Counted from the left.
    pub column: u32,
}

impl Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row, self.column)
    }
}

/// A board to fill. Its memory grows with its constraints, not with its size.
///
/// Queens that attack each other, or a queen on a blocked square, make a puzzle with no solution.
#[derive(Clone, Debug)]
pub struct Puzzle {
    size: u32,
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

impl Puzzle {
    /// The largest board.
    pub const MAX_SIZE: usize = 100_000_000;

    /// An empty board of `n` by `n` squares.
    pub fn new(n: usize) -> Result<Self, Error> {
        match n {
            0 => Err(error!(InvalidArgument, "n is 0, but a board needs at least one row")),
            1..=Self::MAX_SIZE => Ok(Self { size: n as u32, queens: Vec::new(), blocked: Vec::new() }),
            _ => Err(error!(TooLarge, "n is {n}, but the largest board is n = {}", Self::MAX_SIZE)),
        }
    }

    /// The number of rows, of columns, and of queens in a solution.
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// The placed queens, in the order given, with any repeats.
    pub fn queens(&self) -> &[Square] {
        &self.queens
    }

    /// The blocked squares, in the order given, with any repeats.
    pub fn blocked(&self) -> &[Square] {
        &self.blocked
    }

    /// Whether nothing is placed or blocked.
    pub fn is_plain(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// Requires a queen on a square.
    pub fn place(&mut self, row: usize, column: usize) -> Result<(), Error> {
        let square = self.square(row, column)?;
        Ok(push(&mut self.queens, square)?)
    }

    /// Forbids a queen on a square. Queens still attack across it.
    pub fn block(&mut self, row: usize, column: usize) -> Result<(), Error> {
        let square = self.square(row, column)?;
        Ok(push(&mut self.blocked, square)?)
    }

    fn square(&self, row: usize, column: usize) -> Result<Square, Error> {
        if row.max(column) >= self.size() {
            let last = self.size - 1;
            return Err(error!(
                InvalidArgument,
                "row {row}, column {column} is off the board: both run from 0 to {last}"
            ));
        }
        Ok(Square { row: row as u32, column: column as u32 })
    }
}
