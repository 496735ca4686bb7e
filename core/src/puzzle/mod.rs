//! What is asked: a size, placed queens and blocked squares.

mod blocked;
mod check;
mod compare;
mod lookup;
mod notation;
mod solution;

pub(crate) use compare::Turn;
pub(crate) use notation::Notation;
pub use solution::Solution;
pub(crate) use solution::wide;

use crate::bits::Bits;
use crate::error::{Error, Halt, ensure, error};
use crate::limits::MAX_N;
use crate::memory::{collect_slowly, push, sort_slowly};
use crate::progress::{Watch, unwatched};
use blocked::Blocked;
use lookup::Lookup;
use std::fmt::{self, Display};

/// A square of the board. Rows and columns start at 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from the top.
    pub row: u32,
    /// Counted from the left.
    pub column: u32,
}

impl Square {
    /// Its row, its column and its diagonals, each as a number below 6n.
    #[inline]
    pub(crate) fn lines(self, n: usize) -> [usize; 4] {
        crate::lines::lines(n, self.row as usize, self.column as usize)
    }

    /// A row, a column or a diagonal. A square shares all with itself.
    pub(crate) fn shares_a_line(self, other: Self) -> bool {
        let down = self.row.abs_diff(other.row);
        let across = self.column.abs_diff(other.column);
        down == 0 || across == 0 || down == across
    }
}

impl Display for Square {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row, self.column)
    }
}

/// What is on a square. It may be both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marks {
    /// Whether a queen is placed there.
    pub has_queen: bool,
    /// Whether no queen may stand there.
    pub is_blocked: bool,
}

/// A board to fill. Its memory grows with its constraints, not with its size.
///
/// Queens that attack each other, or a queen on a blocked square, make a puzzle with no solution.
/// Puzzles are equal if they have the same size and squares, in any order. One prints as a puzzle file.
///
/// ```
/// let mut puzzle = nqueens_core::Puzzle::new(3)?;
/// puzzle.place(0, 1)?;
/// puzzle.block(2, 2)?;
/// assert_eq!(puzzle.to_string(), ".Q.\n...\n..x");
/// assert_eq!(".Q.\n...\n..x".parse(), Ok(puzzle));
/// # Ok::<(), nqueens_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) size: u32,
    /// In the order given, with any repeats.
    pub(crate) queens: Vec<Square>,
    pub(crate) blocked: Blocked,
    /// Whatever edits a user's puzzle resets this.
    lookup: Lookup,
}

/// The squares in order, each once.
pub(crate) fn distinct(
    squares: impl Iterator<Item = Square>,
    watch: &mut Watch,
) -> Result<Vec<Square>, Halt> {
    let mut squares = collect_slowly(squares, watch)?;
    sort_slowly(&mut squares, watch)?;
    squares.dedup();
    Ok(squares)
}

impl Puzzle {
    /// An empty board of `n` by `n` squares.
    #[inline]
    pub fn new(n: usize) -> Result<Self, Error> {
        match n {
            0 => Err(error!(InvalidArgument, "n is 0, but a board needs at least one row")),
            1..=MAX_N => Ok(Self::from_grid(n, Vec::new(), None)),
            _ => Err(error!(TooLarge, "n is {n}, but the largest board is n = {}", MAX_N)),
        }
    }

    /// `blocked` has a bit for each square, by rows, if any is set.
    #[inline]
    pub(crate) fn from_grid(n: usize, queens: Vec<Square>, blocked: Option<Bits>) -> Self {
        Self { size: n as u32, queens, blocked: Blocked::from_grid(n, blocked), lookup: Lookup::default() }
    }

    /// [`Clone`], but a lack of memory is an error.
    pub fn try_clone(&self) -> Result<Self, Error> {
        unwatched(|watch| self.clone_slowly(watch))
    }

    pub(crate) fn clone_slowly(&self, watch: &mut Watch) -> Result<Self, Error> {
        let queens = collect_slowly(self.queens.iter().copied(), watch)?;
        Ok(Self {
            size: self.size,
            queens,
            blocked: self.blocked.try_clone(watch)?,
            lookup: Lookup::default(),
        })
    }

    /// The number of rows, of columns, and of queens in a solution.
    #[inline]
    pub fn size(&self) -> usize {
        self.size as usize
    }

    /// The placed queens, sorted and each once.
    pub fn queens(&self) -> Result<Vec<Square>, Error> {
        Ok(unwatched(|watch| distinct(self.queens.iter().copied(), watch))?)
    }

    /// The blocked squares, sorted and each once.
    pub fn blocked(&self) -> Result<Vec<Square>, Error> {
        Ok(unwatched(|watch| distinct(self.blocked.iter(), watch))?)
    }

    /// Whether nothing is placed or blocked.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.queens.is_empty() && self.blocked.is_empty()
    }

    /// Requires a queen on a square.
    pub fn place(&mut self, row: usize, column: usize) -> Result<(), Error> {
        let square = self.square_to_edit(row, column)?;
        Ok(push(&mut self.queens, square)?)
    }

    /// Forbids a queen on a square. Queens still attack across it.
    pub fn block(&mut self, row: usize, column: usize) -> Result<(), Error> {
        let square = self.square_to_edit(row, column)?;
        self.blocked.add(square)
    }

    /// [`Self::place`], for a square that another call gave.
    pub fn place_at(&mut self, square: Square) -> Result<(), Error> {
        self.place(square.row as usize, square.column as usize)
    }

    /// [`Self::block`], for a square that another call gave.
    pub fn block_at(&mut self, square: Square) -> Result<(), Error> {
        self.block(square.row as usize, square.column as usize)
    }

    /// Takes away any queen and any block from a square.
    pub fn clear(&mut self, row: usize, column: usize) -> Result<(), Error> {
        let square = self.square_to_edit(row, column)?;
        self.queens.retain(|&queen| queen != square);
        self.blocked.remove(square);
        Ok(())
    }

    /// What is on a square.
    pub fn marks(&self, row: usize, column: usize) -> Result<Marks, Error> {
        let square = self.square(row, column)?;
        let [has_queen, is_listed] = self.lookup.find(square, [&self.queens, self.blocked.listed()]);
        Ok(Marks { has_queen, is_blocked: is_listed || self.blocked.is_in_grid(square) })
    }

    /// How many rows have no queen.
    pub(crate) fn open_rows(&self) -> Result<usize, Error> {
        let mut filled = Bits::new(if self.queens.is_empty() { 0 } else { self.size() })?;
        self.queens.iter().for_each(|queen| filled.set(queen.row as usize));
        Ok(self.size() - filled.ones().count())
    }

    /// Whether two of its queens share a column.
    pub(crate) fn repeats_a_column(&self) -> Result<bool, Error> {
        let mut filled = Bits::new(self.size())?;
        self.queens.iter().for_each(|queen| filled.set(queen.column as usize));
        Ok(filled.ones().count() < self.queens()?.len())
    }

    /// Places queens that are on the board, all or none.
    pub(crate) fn place_all(&mut self, queens: &[Square]) -> Result<(), Error> {
        self.queens.try_reserve(queens.len())?;
        self.queens.extend(queens);
        self.lookup = Lookup::default();
        Ok(())
    }

    /// Refuses a number of squares that is not n * n.
    #[doc(hidden)]
    pub fn check_area(&self, length: usize) -> Result<(), Error> {
        let area = u64::from(self.size).pow(2);
        ensure!(
            length as u64 == area,
            InvalidArgument,
            "the length is {length}, but the board has {area} squares"
        );
        Ok(())
    }

    fn square_to_edit(&mut self, row: usize, column: usize) -> Result<Square, Error> {
        self.lookup = Lookup::default();
        self.square(row, column)
    }

    fn square(&self, row: usize, column: usize) -> Result<Square, Error> {
        let last = self.size() - 1;
        ensure!(
            row.max(column) <= last,
            InvalidArgument,
            "row {row}, column {column} is off the board: both run from 0 to {last}"
        );
        Ok(Square { row: row as u32, column: column as u32 })
    }
}
