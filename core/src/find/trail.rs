//! The exact search's position for large boards: a count for each row and column, and a trail of the
//! squares taken away, by which to go back.

use super::free_squares::{Cell, FreeSquares};
use super::position::Next;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{collect, copied, filled};
use fastrand::Rng;
use fearless_simd::{dispatch, prelude::*};

/// Added to the count of a line that has its queen, so that it never looks narrow.
const FILLED: u32 = 1 << 30;
/// A line's number fits in the lowest bits of its score: there are at most 2 * 2,000.
const LINE: i32 = 0xfff;
/// The lowest ease. Below it, a filled line could score better than an open one.
const LEAST_EASE: f32 = 1e-5;

pub struct Trail<'a> {
    board: &'a FreeSquares,
    /// By `index`. Rows are padded to a power of two, so that it takes a shift.
    is_free: Vec<bool>,
    shift: u32,
    backend: Backend,
    /// For each line: its free squares, and 1 / (1 + how often it had none). Filled lines pad them to whole vectors.
    counts: Vec<u32>,
    eases: Vec<f32>,
    /// The squares taken away are `trail[..removed]`, and the queens are `queens[..placed]`.
    trail: Vec<Cell>,
    removed: usize,
    queens: Vec<Cell>,
    placed: usize,
    /// `removed` and `placed` before each of the `depth` choices.
    marks: Vec<(usize, usize)>,
    depth: usize,
}

impl<'a> Trail<'a> {
    pub fn new(board: &'a FreeSquares, backend: Backend, rng: &mut Rng) -> Result<Self, Halt> {
        let rows = board.open_rows();
        let lines = 0..(2 * rows).next_multiple_of(16);
        let count = |line| if line < 2 * rows { board.cells(line).len() as u32 } else { FILLED };
        let shift = rows.next_power_of_two().ilog2();
        Ok(Self {
            board,
            is_free: filled((rows << shift) + rows, true)?,
            shift,
            backend,
            counts: collect(lines.clone().map(count))?,
            // The seed breaks the first ties.
            eases: collect(lines.map(|_| 1.0 - rng.f32() / 64.0))?,
            trail: filled(board.cell_count() + 1, [0; 2])?,
            removed: 0,
            queens: filled(rows, [0; 2])?,
            placed: 0,
            marks: filled(rows, (0, 0))?,
            depth: 0,
        })
    }

    pub fn try_clone(&self) -> Result<Self, Halt> {
        Ok(Self {
            is_free: copied(&self.is_free)?,
            counts: copied(&self.counts)?,
            eases: copied(&self.eases)?,
            trail: copied(&self.trail)?,
            queens: copied(&self.queens)?,
            marks: copied(&self.marks)?,
            ..*self
        })
    }

    pub fn steps_per_queen(&self) -> u64 {
        16 + 2 * (self.board.cell_count() / self.queens.len().max(1)) as u64
    }

    pub fn rows_left(&self) -> usize {
        self.queens.len() - self.placed
    }

    pub fn queens(&self) -> Result<Vec<Cell>, Halt> {
        Ok(copied(&self.queens)?)
    }

    fn free_cells(&self, line: usize) -> impl Iterator<Item = Cell> {
        self.board.cells(line).iter().copied().filter(|&cell| self.is_free[index(cell, self.shift)])
    }

    pub fn add_free_cells(&self, row: usize, cells: &mut Vec<Cell>) {
        if self.counts[row] < FILLED {
            cells.extend(self.free_cells(row));
        }
    }

    pub fn advance(&mut self, queen: Option<Cell>, rng: &mut Rng, steps: &mut u64) -> Next {
        if let Some(queen) = queen {
            self.marks[self.depth] = (self.removed, self.placed);
            self.depth += 1;
            self.place(queen);
        }
        let steps_per_queen = self.steps_per_queen();
        while self.rows_left() > 0 {
            *steps += steps_per_queen;
            let line = dispatch!(self.backend.level(), simd => self.most_urgent(simd));
            let count = self.counts[line];
            if count == 0 {
                self.blame(line);
                return Next::Dead;
            }
            let rank = if count > 1 { rng.u32(..count) } else { 0 };
            let cell = self.free_cells(line).nth(rank as usize).expect("the line's count is right");
            if count > 1 {
                return Next::Choice(cell, count);
            }
            self.place(cell);
        }
        Next::Solved
    }

    /// An empty line, or else one with a single square, or else the best to branch on.
    /// A float's bits order as an integer's do, so this is one vector minimum, which stands for
    /// `min_by_key(|line| if count[line] < 2 { count[line] } else { count[line] * ease[line] })`.
    #[inline(always)]
    fn most_urgent<S: Simd>(&self, simd: S) -> usize {
        let lanes = S::u32s::LEN;
        let mut line = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut best = S::i32s::splat(simd, i32::MAX);
        for (counts, ease) in self.counts.chunks_exact(lanes).zip(self.eases.chunks_exact(lanes)) {
            let count: S::i32s = S::u32s::from_slice(simd, counts).bitcast();
            let weighted = count.to_float::<S::f32s>() * S::f32s::from_slice(simd, ease);
            let score = count.simd_lt(2).select(count << 12, weighted.bitcast());
            best = best.min(score & !LINE | line);
            line += lanes as i32;
        }
        (best.reduce_min() & LINE) as usize
    }

    fn blame(&mut self, line: usize) {
        self.eases[line] /= 1.0 + self.eases[line];
        if self.eases[line] < LEAST_EASE {
            self.eases.iter_mut().for_each(|ease| *ease = (*ease * 2.0).min(1.0));
        }
    }

    fn place(&mut self, queen: Cell) {
        self.queens[self.placed] = queen;
        self.placed += 1;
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

    pub fn remove(&mut self, cell: Cell) {
        self.is_free[index(cell, self.shift)] = false;
        self.trail[self.removed] = cell;
        self.removed += 1;
        cell.into_iter().for_each(|line| self.counts[usize::from(line)] -= 1);
    }

    pub fn back_to(&mut self, depth: usize) {
        let (removed, placed) = self.marks[depth];
        for &cell in &self.trail[removed..self.removed] {
            self.is_free[index(cell, self.shift)] = true;
            cell.into_iter().for_each(|line| self.counts[usize::from(line)] += 1);
        }
        for &line in self.queens[placed..self.placed].as_flattened() {
            self.counts[usize::from(line)] -= FILLED;
        }
        (self.removed, self.placed, self.depth) = (removed, placed, depth);
    }
}

fn index([row, column]: Cell, shift: u32) -> usize {
    (usize::from(row) << shift) + usize::from(column)
}
