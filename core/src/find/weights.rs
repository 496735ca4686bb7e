//! Gives each line a weight, which shows where queens would stand if they could be split into fractions. If even
//! fractions do not fit, the puzzle has no solution.
//!
//! A free square's weight is the product of a factor for each of its four lines. Each round scales the factors so that
//! every row and column sums to 1, and every diagonal to at most 1.
//!
//! If the rounds cannot settle, the logarithms of the factors run apart. Taken as prices of the lines, they then prove
//! that there is no solution. Each row must pay at least for its cheapest square, and no line is paid for twice, yet
//! the rows pay more than all the lines cost. Floats only suggest the prices. The proof is checked in integers.

use super::free_squares::FreeSquares;
use crate::error::Halt;
use crate::memory::{collect, filled};
use crate::progress::Watch;

/// The price of a line whose factor is 1/2. Factors stay within 2^±900, so sums of prices are far from overflowing.
pub const PRICE_UNIT: f64 = 1048576.0;
const SMALLEST: f64 = 1e-270;
/// The rounds have settled when every sum is this close to right. At 0, they would never settle.
const TOLERANCE: f64 = 1e-6;
/// How many rounds pass between two tries at a proof. More would delay the proof, and fewer would slow the rounds.
const ROUNDS_PER_TRY: usize = 4;

pub struct Weights {
    factors: Vec<f64>,
    sums: Vec<f64>,
    /// The lines of each free square, by rows.
    squares: Vec<[u32; 4]>,
    /// Whether more rounds would tell nothing more.
    is_spent: bool,
}

impl Weights {
    pub fn new(board: &FreeSquares, watch: &mut Watch) -> Result<Self, Halt> {
        let mut squares = Vec::new();
        squares.try_reserve_exact(board.cell_count())?;
        for row in 0..board.open_rows() {
            watch.spend(board.cells(row).len(), || 0.0)?;
            squares.extend(board.cells(row).iter().map(|&cell| board.lines(cell).map(|line| line as u32)));
        }
        Ok(Self {
            factors: filled(board.line_count(), 1.0)?,
            sums: filled(board.line_count(), 0.0)?,
            squares,
            is_spent: false,
        })
    }

    pub fn squares(&self) -> &[[u32; 4]] {
        &self.squares
    }

    /// Runs rounds for about so many steps, and says whether they prove that there is no solution.
    pub fn refute(&mut self, board: &FreeSquares, steps: usize, watch: &mut Watch) -> Result<bool, Halt> {
        let steps_per_try = ROUNDS_PER_TRY * 4 * (self.squares.len() + board.line_count() / 4);
        for _ in 0..steps.div_ceil(steps_per_try) {
            if self.is_spent {
                break;
            }
            let mut worst: f64 = 0.0;
            for kind in (0..4).cycle().take(4 * ROUNDS_PER_TRY) {
                worst = worst.max(self.scale(board, kind, watch)?);
            }
            if is_proof(board, &self.prices()?, watch)? {
                return Ok(true);
            }
            let is_in_range = |factor: &f64| (SMALLEST..1.0 / SMALLEST).contains(factor);
            self.is_spent = worst < TOLERANCE || !self.factors.iter().all(is_in_range);
        }
        Ok(false)
    }

    /// Scales the lines of one kind, and returns the largest change.
    fn scale(&mut self, board: &FreeSquares, kind: usize, watch: &mut Watch) -> Result<f64, Halt> {
        let lines = board.lines_of_kind(kind);
        let mut worst = 0.0f64;
        self.sums[lines.clone()].fill(0.0);
        for squares in self.squares.chunks(1 << 14) {
            watch.spend(squares.len(), || 0.0)?;
            for square in squares {
                let [row, column, rising, falling] = square.map(|line| self.factors[line as usize]);
                self.sums[square[kind] as usize] += row * column * rising * falling;
            }
        }
        for line in lines.filter(|&line| self.sums[line] > 0.0) {
            let scaled = self.factors[line] / self.sums[line];
            // A diagonal may stay empty, so its factor recovers, but never passes 1.
            let factor = if kind < 2 { scaled } else { scaled.min(1.0) };
            worst = worst.max((factor / self.factors[line] - 1.0).abs());
            self.factors[line] = factor;
        }
        Ok(worst)
    }

    /// By line, minus the logarithm of its factor. `f64::log2` would need the system's libm, and differ with it.
    pub fn prices(&self) -> Result<Vec<i64>, Halt> {
        Ok(collect(
            self.factors
                .iter()
                .map(|&factor| (-libm::log2(factor).clamp(-1024.0, 1024.0) * PRICE_UNIT) as i64),
        )?)
    }
}

/// Whether these prices prove that there is no solution. The test is sound for any prices, because a solution fills
/// every row and column, and uses no diagonal twice.
fn is_proof(board: &FreeSquares, prices: &[i64], watch: &mut Watch) -> Result<bool, Halt> {
    let rows = board.open_rows();
    let first_diagonal = board.lines_of_kind(2).start;
    let mut paid = 0;
    for row in 0..rows {
        watch.spend(board.cells(row).len(), || 0.0)?;
        let cost = |&cell| board.lines(cell)[1..].iter().map(|&line| prices[line]).sum::<i64>();
        paid += board.cells(row).iter().map(cost).min().unwrap_or(0);
    }
    Ok(prices[first_diagonal..].iter().all(|&price| price >= 0) && paid > prices[rows..].iter().sum())
}
