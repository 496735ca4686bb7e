//! The most even spread of fractional queens over a board's free squares. A random solution looks much like it.
//!
//! In that spread a square holds (its row's factor) * (its column's factor) * (the slack of both its diagonals). Each
//! row and column holds one queen in all. A diagonal's slack is 1 less the queens that it holds.

use super::board::{Board, WORD};
use crate::backend::Backend;
use crate::error::Halt;
use crate::lines::diagonals;
use crate::memory::filled;
use crate::progress::Watch;
use fearless_simd::dispatch;

/// How often the factors are adjusted. With under 10 rounds the guide is noticeably worse.
const ROUNDS: usize = 30;
/// Factors stay within this ratio of 1, so that their products fit an `f32`.
const RANGE: f32 = 1e7;

/// A number for each column and diagonal. The lists are padded, so that a row can be read in whole words.
pub struct ByLine {
    pub columns: Vec<f32>,
    pub diagonals: [Vec<f32>; 2],
    n: usize,
}

impl ByLine {
    pub fn new(board: &Board, value: f32) -> Result<Self, Halt> {
        let width = WORD * board.words;
        Ok(Self {
            columns: filled(width, value)?,
            diagonals: [filled(2 * width, value)?, filled(2 * width, value)?],
            n: board.n,
        })
    }

    /// For each square of a row, the numbers of its column, its rising diagonal and its falling diagonal.
    #[inline(always)]
    pub fn of_row(&self, row: usize) -> [&[f32]; 3] {
        let [rising, falling] = diagonals(self.n, row, 0);
        let width = self.columns.len();
        [&self.columns, &self.diagonals[0][rising..][..width], &self.diagonals[1][falling..][..width]]
    }

    /// Adds `scale` times a number for each square of a row to the three lines of that square.
    #[inline(always)]
    pub fn add_row(&mut self, row: usize, scale: f32, squares: &[f32]) {
        let [rising, falling] = diagonals(self.n, row, 0);
        let [all_rising, all_falling] = &mut self.diagonals;
        for sums in [&mut self.columns[..], &mut all_rising[rising..], &mut all_falling[falling..]] {
            sums.iter_mut().zip(squares).for_each(|(sum, square)| *sum += scale * square);
        }
    }

    pub fn kinds(&self) -> [&[f32]; 3] {
        [&self.columns, &self.diagonals[0], &self.diagonals[1]]
    }

    pub fn kinds_mut(&mut self) -> [&mut [f32]; 3] {
        let [rising, falling] = &mut self.diagonals;
        [&mut self.columns, rising, falling]
    }

    /// Sets `squares` to the product of the three numbers on each free square of a row, and gives their sum.
    #[inline(always)]
    pub fn multiply(&self, board: &Board, row: usize, squares: &mut [f32]) -> f32 {
        board.expand(row, squares);
        let [columns, rising, falling] = self.of_row(row);
        for (((square, column), rising), falling) in squares.iter_mut().zip(columns).zip(rising).zip(falling)
        {
            *square *= column * rising * falling;
        }
        // The order of the additions is fixed, so every back end gives the same sum.
        let mut sums = [0.0; WORD];
        for word in squares.as_chunks::<WORD>().0 {
            sums.iter_mut().zip(word).for_each(|(sum, square)| *sum += square);
        }
        sums.iter().sum()
    }
}

/// Each column's factor, and each diagonal's slack.
pub fn spread(board: &Board, backend: Backend, watch: &mut Watch) -> Result<ByLine, Halt> {
    let mut factors = ByLine::new(board, 1.0)?;
    let mut squares = filled(factors.columns.len(), 0.0)?;
    for round in 0..2 * ROUNDS {
        // The queens on each line, once every row is scaled to hold one.
        let mut loads = ByLine::new(board, 0.0)?;
        for &row in &board.rows {
            watch.spend(board.words, || 0.0)?;
            dispatch!(backend.level(), _ => {
                let total = factors.multiply(board, row, &mut squares);
                loads.add_row(row, 1.0 / total, &squares);
            });
        }
        // Columns and diagonals take turns, since adjusting both at once would overshoot.
        let kinds = factors.kinds_mut().into_iter().zip(loads.kinds()).enumerate();
        for (kind, (factors, loads)) in kinds.filter(|&(kind, _)| (kind == 0) == (round % 2 == 0)) {
            for (factor, load) in factors.iter_mut().zip(loads).filter(|&(_, &load)| load > 0.0) {
                let without_it = load / *factor;
                *factor = (1.0 / (without_it + if kind == 0 { 0.0 } else { 1.0 })).clamp(1.0 / RANGE, RANGE);
            }
        }
    }
    Ok(factors)
}
