//! A board during the exact search. `packed` and `trail` are the two ways to hold one.

use super::free_squares::Cell;
use super::record::Record;

/// A line is an open row or, after those, an open column.
pub trait Position {
    fn open_rows(&self) -> usize;

    /// About how many steps of work it takes to choose a line and place a queen.
    fn steps_per_queen(&self) -> u64;

    fn queens(&self) -> &[Cell];

    /// The line to fill next, and how many free squares it has.
    fn most_urgent(&self, record: &Record) -> (usize, u32);

    /// The line's free square with this `rank`, counted from 0.
    fn free_cell(&self, line: usize, rank: u32) -> Cell;

    /// Appends the free squares of a row, for which `cells` has room. A row that has its queen has none.
    fn add_free_cells(&self, row: usize, cells: &mut Vec<Cell>);

    fn place(&mut self, queen: Cell);

    /// Rules out a free square.
    fn remove(&mut self, cell: Cell);

    fn mark(&self) -> Mark;

    /// Goes back to a mark that was taken just before a `place`.
    fn undo(&mut self, mark: Mark);
}

/// A moment to which the search can go back: how many queens were placed, and how many squares were ruled out.
#[derive(Clone, Copy)]
pub struct Mark {
    pub queens: usize,
    pub removed: usize,
}
