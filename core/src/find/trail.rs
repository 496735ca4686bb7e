//! The exact search's position for large boards: a count for each row and column, and a trail of the
//! squares taken away, by which to go back.

use super::free_squares::{Cell, FreeSquares};
use super::position::{Mark, Position};
use super::record::{FILLED, Record, padded};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::filled;
use fearless_simd::dispatch;

pub struct Trail<'a> {
    board: &'a FreeSquares,
    /// By `index`. Rows are padded to a power of two, so that it takes a shift.
    is_free: Vec<bool>,
    shift: u32,
    backend: Backend,
    /// For each line, its free squares.
    counts: Vec<u32>,
    /// The squares taken away are `trail[..removed]`.
    trail: Vec<Cell>,
    removed: usize,
    queens: Vec<Cell>,
}

impl<'a> Trail<'a> {
    pub fn new(board: &'a FreeSquares, backend: Backend) -> Result<Self, Halt> {
        let rows = board.open_rows();
        let mut queens = Vec::new();
        queens.try_reserve_exact(rows)?;
        let mut counts = filled(padded(2 * rows), FILLED)?;
        for (line, count) in counts[..2 * rows].iter_mut().enumerate() {
            *count = board.cells(line).len() as u32;
        }
        let trail = filled(board.cell_count() + 1, [0; 2])?;
        let shift = rows.next_power_of_two().ilog2();
        Ok(Self {
            board,
            is_free: filled((rows << shift) + rows, true)?,
            shift,
            backend,
            counts,
            trail,
            removed: 0,
            queens,
        })
    }
}

fn index([row, column]: Cell, shift: u32) -> usize {
    (usize::from(row) << shift) + usize::from(column)
}

impl Position for Trail<'_> {
    fn open_rows(&self) -> usize {
        self.board.open_rows()
    }

    fn steps_per_queen(&self) -> u64 {
        16 + 2 * (self.board.cell_count() / self.open_rows().max(1)) as u64
    }

    fn queens(&self) -> &[Cell] {
        &self.queens
    }

    fn most_urgent(&self, record: &Record) -> (usize, u32) {
        let line =
            dispatch!(self.backend.level(), simd => record.most_urgent(simd, &self.counts, |count| count));
        (line, self.counts[line])
    }

    fn free_cell(&self, line: usize, rank: u32) -> Cell {
        let mut free = self.board.cells(line).iter().filter(|&&cell| self.is_free[index(cell, self.shift)]);
        *free.nth(rank as usize).expect("the line's count is right")
    }

    fn add_free_cells(&self, row: usize, cells: &mut Vec<Cell>) {
        if self.counts[row] < FILLED {
            cells.extend(self.board.cells(row).iter().filter(|&&cell| self.is_free[index(cell, self.shift)]));
        }
    }

    fn place(&mut self, queen: Cell) {
        self.queens.push(queen);
        queen.into_iter().for_each(|line| self.counts[usize::from(line)] += FILLED);
        let start = self.removed;
        let trail = &mut self.trail[..];
        let is_free = &mut self.is_free[..];
        let mut end = start;
        for line in self.board.lines(queen) {
            // Whether a square is still free cannot be predicted, so this loop does not branch on it.
            for &cell in self.board.cells(line) {
                trail[end] = cell;
                end += usize::from(std::mem::replace(&mut is_free[index(cell, self.shift)], false));
            }
        }
        self.removed = end;
        for &line in self.trail[start..self.removed].as_flattened() {
            self.counts[usize::from(line)] -= 1;
        }
    }

    fn remove(&mut self, cell: Cell) {
        self.is_free[index(cell, self.shift)] = false;
        self.trail[self.removed] = cell;
        self.removed += 1;
        cell.into_iter().for_each(|line| self.counts[usize::from(line)] -= 1);
    }

    fn mark(&self) -> Mark {
        Mark { queens: self.queens.len(), removed: self.removed }
    }

    fn undo(&mut self, mark: Mark) {
        for &cell in &self.trail[mark.removed..self.removed] {
            self.is_free[index(cell, self.shift)] = true;
            cell.into_iter().for_each(|line| self.counts[usize::from(line)] += 1);
        }
        self.removed = mark.removed;
        for line in self.queens.drain(mark.queens..).flatten() {
            self.counts[usize::from(line)] -= FILLED;
        }
    }
}
