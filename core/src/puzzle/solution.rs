//! One solved board.

use crate::error::Error;
use crate::memory::collect;
use crate::puzzle::Square;

/// A solution: the column of each row's queen. It prints as a board, and can be used as a slice of columns.
///
/// ```
/// # use nqueens_core::{Puzzle, Solver};
/// let first = Solver::new(Puzzle::new(4)?).solutions()?.into_iter().next().unwrap()?;
/// assert_eq!(first.columns(), [1, 3, 0, 2]);
/// assert_eq!(first.to_string(), ".Q..\n...Q\nQ...\n..Q.");
/// # Ok::<(), nqueens_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution(pub(crate) Vec<usize>);

impl Solution {
    /// The column of each row's queen, from the top row down.
    pub fn columns(&self) -> &[usize] {
        &self.0
    }

    /// The square of each queen, from the top row down.
    pub fn squares(&self) -> impl Iterator<Item = Square> + Clone {
        (0..).zip(&self.0).map(|(row, &column)| Square { row, column: column as u32 })
    }

    pub(crate) fn new<Column: Copy + Into<u32>>(columns: &[Column]) -> Result<Self, Error> {
        Ok(Self(collect(columns.iter().map(|&column| column.into() as usize))?))
    }
}

impl std::ops::Deref for Solution {
    type Target = [usize];

    fn deref(&self) -> &[usize] {
        &self.0
    }
}

impl AsRef<[usize]> for Solution {
    fn as_ref(&self) -> &[usize] {
        &self.0
    }
}

/// A column of any integer type. One that does not fit is far off the board.
pub(crate) fn wide(column: impl TryInto<i64>) -> i64 {
    column.try_into().unwrap_or(i64::MAX)
}
