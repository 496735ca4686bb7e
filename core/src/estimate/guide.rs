//! What every run of one puzzle shares: its free squares, an order for its rows, and a guide.
//!
//! The guide says roughly how many completions a partial board has. It comes from the most even spread of fractional
//! queens, in which a square holds (its row's factor) * (its column's factor) * (the slack of both its diagonals).
//! Taking a line with a small factor, one that is in demand, leaves fewer completions. A diagonal's factor fades to 1
//! as the rows run out. A poor guide costs time, but never biases an estimate.

use crate::bits::ones;
use crate::error::{Error, Halt};
use crate::lines::{both_diagonals, lines};
use crate::memory::{collect, filled};
use crate::progress::Watch;
use crate::puzzle::Puzzle;

/// Tunable, from 1. The rounds of scaling, after which the spread of a plain board has settled.
const ROUNDS: usize = 40;
/// Factors stay this close to 1, so that their products are finite.
const RANGE: f64 = 1e30;

pub struct Guide {
    pub n: usize,
    /// The words of a row.
    pub words: usize,
    /// By row, the squares that are not blocked and that no placed queen attacks.
    pub free: Vec<u64>,
    /// The open rows, in an order of which every start is spread evenly.
    pub rows: Vec<usize>,
    /// Each row's placed column, or `Puzzle::OPEN`.
    pub placed: Vec<u32>,
    /// By line, as `lines` numbers them.
    factors: Vec<f64>,
}

impl Guide {
    /// The puzzle has a solution.
    pub fn new(puzzle: &Puzzle, watch: &mut Watch) -> Result<Self, Error> {
        let (n, words, placed) = (puzzle.size(), puzzle.size().div_ceil(64), puzzle.placed_columns()?);
        let (mut is_taken, mut free) = (filled(6 * n, false)?, filled(n * words, 0u64)?);
        puzzle.queens().iter().flat_map(|queen| queen.lines(n)).for_each(|line| is_taken[line] = true);
        for (row, column) in (0..n).flat_map(|row| (0..n).map(move |column| (row, column))) {
            let is_free = lines(n, row, column).iter().all(|&line| !is_taken[line]);
            free[row * words + column / 64] |= u64::from(is_free) << (column % 64);
        }
        for square in puzzle.blocked_squares() {
            free[square.row as usize * words + square.column as usize / 64] &= !(1 << (square.column % 64));
        }
        // The multiples of the golden ratio, in 32 bits, fall evenly at every length. The k-th row goes by the k-th.
        let open = collect((0..n).filter(|&row| placed[row] == Puzzle::OPEN))?;
        let mut turns = collect(0..open.len())?;
        turns.sort_unstable_by_key(|&turn| (turn as u32).wrapping_mul(0x9e37_79b9).wrapping_add(1 << 31));
        let mut rows = filled(open.len(), 0)?;
        turns.into_iter().zip(open).for_each(|(turn, row)| rows[turn] = row);
        let mut guide = Self { n, words, free, rows, placed, factors: filled(6 * n, 1.0)? };
        guide.spread(watch)?;
        Ok(guide)
    }

    pub fn free_columns(&self, row: usize) -> impl Iterator<Item = usize> {
        ones(&self.free[row * self.words..][..self.words])
    }

    /// Scales rows and columns to hold one queen each, and gives each diagonal the slack that its load leaves.
    fn spread(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let (n, mut sums) = (self.n, filled(6 * self.n, 0.0)?);
        for range in [0..n, n..2 * n, 2 * n..6 * n].into_iter().cycle().take(3 * ROUNDS) {
            sums.fill(0.0);
            for &row in &self.rows {
                watch.spend(n, || 0.0)?;
                for square in self.free_columns(row).map(|column| lines(n, row, column)) {
                    let [one, two, three, four] = square.map(|line| self.factors[line]);
                    square.into_iter().for_each(|line| sums[line] += one * two * three * four);
                }
            }
            for line in range.filter(|&line| sums[line] > 0.0) {
                let others = sums[line] / self.factors[line];
                self.factors[line] =
                    (1.0 / (others + f64::from(u8::from(line >= 2 * n)))).clamp(1.0 / RANGE, RANGE);
            }
        }
        Ok(())
    }

    /// By line, the logarithm of its factor once so many rows are filled.
    pub fn fade(&self, filled_rows: usize, logarithms: &mut [f32]) {
        let part = filled_rows as f64 / self.rows.len() as f64;
        for (line, (logarithm, &factor)) in logarithms.iter_mut().zip(&self.factors).enumerate().skip(self.n)
        {
            let faded = if line < 2 * self.n { factor } else { factor / (1.0 - part + factor * part) };
            *logarithm = libm::logf(faded as f32);
        }
    }

    /// The logarithm of the guide for these first rows' columns, up to a term that is the same for all.
    #[inline(always)]
    pub fn of(&self, columns: &[u16], logarithms: &[f32]) -> f64 {
        let (n, diagonals, mut sum) = (self.n, &logarithms[2 * self.n..], 0.0);
        for (&row, &column) in self.rows.iter().zip(columns) {
            let [rising, falling] = both_diagonals(n, row, column.into());
            sum += logarithms[n + usize::from(column)] + diagonals[rising] + diagonals[falling];
        }
        sum.into()
    }
}
