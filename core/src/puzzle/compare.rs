//! Compares puzzles: for equality, which ignores order and repeats, and up to rotation and reflection.

use super::{Puzzle, Square};
use crate::error::Error;
use crate::memory::collect;
use arrayvec::ArrayVec;
use std::hash::{Hash, Hasher};

/// One of the eight rotations and reflections of a board. Its bits say whether to swap rows with columns, whether to
/// flip the rows, and whether to flip the columns.
#[derive(Clone, Copy)]
pub(crate) struct Turn(u8);

impl Turn {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(Self)
    }

    pub fn of(self, Square { row, column }: Square, n: u32) -> Square {
        let flip = |number: u32, bit: u8| if self.0 & bit == 0 { number } else { n - 1 - number };
        let (row, column) = if self.0 & 1 == 0 { (row, column) } else { (column, row) };
        Square { row: flip(row, 2), column: flip(column, 4) }
    }

    /// The turned squares, in order and each once.
    pub fn sorted(self, squares: impl Iterator<Item = Square>, n: usize) -> Result<Vec<Square>, Error> {
        let mut turned = collect(squares.map(|square| self.of(square, n as u32)))?;
        turned.sort_unstable();
        turned.dedup();
        Ok(turned)
    }
}

impl Puzzle {
    /// The least of this puzzle's eight rotations and reflections. Two puzzles are the same up to symmetry exactly if
    /// their canonical forms are equal.
    ///
    /// "Least" compares the sorted queens, and then the sorted blocked squares.
    ///
    /// ```
    /// # use nqueens_core::Puzzle;
    /// let one: Puzzle = r#"{"n":8,"queens":[[0,1]]}"#.parse()?;
    /// let turned: Puzzle = r#"{"n":8,"queens":[[6,7]]}"#.parse()?;
    /// assert_eq!(turned.canonical()?, one);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn canonical(&self) -> Result<Self, Error> {
        let n = self.size();
        let mut least = None;
        for turn in Turn::all() {
            let image = (turn.sorted(self.queens.iter().copied(), n)?, turn.sorted(self.blocked.iter(), n)?);
            if least.as_ref().is_none_or(|least| image < *least) {
                least = Some(image);
            }
        }
        let (queens, blocked) = least.unwrap_or_default();
        let mut puzzle = Self::from_grid(n, queens, None);
        blocked.into_iter().try_for_each(|square| puzzle.blocked.add(square))?;
        Ok(puzzle)
    }
}

/// It allocates nothing.
impl PartialEq for Puzzle {
    fn eq(&self, other: &Self) -> bool {
        fn same(
            one: impl Iterator<Item = Square> + Clone,
            other: impl Iterator<Item = Square> + Clone,
        ) -> bool {
            one.clone().eq(other.clone()) || InOrder::new(one).eq(InOrder::new(other))
        }
        self.size == other.size
            && same(self.queens.iter().copied(), other.queens.iter().copied())
            && same(self.blocked.iter(), other.blocked.iter())
    }
}

impl Eq for Puzzle {}

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.size.hash(state);
        InOrder::new(self.queens.iter().copied()).inspect(|queen| queen.hash(state)).count().hash(state);
        InOrder::new(self.blocked.iter()).for_each(|square| square.hash(state));
    }
}

/// The squares that `InOrder` sorts at once, on the stack. With fewer, long shuffled lists take more passes.
const BATCH: usize = 1024;

/// Gives squares in order and each once, without allocating. A list that is not sorted is read once for each batch.
struct InOrder<Squares> {
    squares: Squares,
    is_sorted: bool,
    /// The next squares, the least of them last.
    batch: ArrayVec<Square, { 2 * BATCH }>,
    last: Option<Square>,
}

impl<Squares: Iterator<Item = Square> + Clone> InOrder<Squares> {
    fn new(squares: Squares) -> Self {
        Self { is_sorted: squares.clone().is_sorted(), squares, batch: ArrayVec::new(), last: None }
    }

    /// Finds the least squares after the last one that was given.
    fn refill(&mut self) {
        let tidy = |batch: &mut ArrayVec<Square, { 2 * BATCH }>| {
            batch.sort_unstable();
            let mut before = None;
            batch.retain(|square| before.replace(*square) != Some(*square));
            batch.truncate(BATCH);
        };
        let mut ceiling = None;
        for square in self.squares.clone().filter(|&square| Some(square) > self.last) {
            if ceiling.is_none_or(|ceiling| square < ceiling) {
                self.batch.push(square);
            }
            if self.batch.is_full() {
                tidy(&mut self.batch);
                ceiling = self.batch.get(BATCH - 1).copied();
            }
        }
        tidy(&mut self.batch);
        self.batch.reverse();
    }
}

impl<Squares: Iterator<Item = Square> + Clone> Iterator for InOrder<Squares> {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let last = self.last;
        if !self.is_sorted && self.batch.is_empty() {
            self.refill();
        }
        let next =
            if self.is_sorted { self.squares.find(|&square| Some(square) > last) } else { self.batch.pop() };
        next.inspect(|&square| self.last = Some(square))
    }
}
