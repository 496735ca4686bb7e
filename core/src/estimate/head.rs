//! The head of a run: fills rows in a fixed order, for a *block* of sixteen particles at a time.
//!
//! A particle is the bits of its free columns and diagonals. A block stores them word by word, with a lane for each
//! particle. All particles fill the same row, so they all read the same words with the same shifts:
//!
//! ```text
//! for each particle:
//!     open   = free squares of the row & columns & (rising >> row) & (falling >> (n - 1 - row))
//!     word   = one of open's words, picked by (its weight) * (its set bits)
//!     column = one of that word's set bits, picked evenly
//!     weight *= 1 / (the chance of that pick)
//! ```

use super::board::{Board, WORD};
use super::plan::{Plan, ROW_POWER, Stop, starts};
use crate::limits::MAX_ESTIMATE_N;
use crate::lines::diagonals;
use fastrand::Rng;
use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};
use std::f64::consts::LN_2;

pub const LANES: usize = 16;
/// One word of each particle in a block.
pub type Lanes = [u32; LANES];

const MOST_WORDS: usize = MAX_ESTIMATE_N.div_ceil(WORD);

/// The bits of a particle on which no queen has been placed.
pub fn start(board: &Board, block: &mut [Lanes]) {
    block.fill([u32::MAX; LANES]);
    for &column in board.placed.iter().filter(|&&column| (column as usize) < board.n) {
        block[column as usize / WORD].iter_mut().for_each(|word| *word &= !(1 << (column as usize % WORD)));
    }
}

/// Calls `visit` with each word of a row's free squares.
#[inline(always)]
fn each_word<S: Simd>(
    simd: S,
    board: &Board,
    block: &[Lanes],
    row: usize,
    mut visit: impl FnMut(usize, u32x16<S>),
) {
    let words = board.words;
    let starts = starts(board);
    let [rising, falling] = diagonals(board.n, row, 0);
    let rising_words = &block[starts[1] + rising / WORD..][..=words];
    let falling_words = &block[starts[2] + falling / WORD..][..=words];
    let columns = &block[..words];
    let free = &board.free(row)[..words];
    for index in 0..words {
        let diagonals =
            window(simd, rising_words, index, rising) & window(simd, falling_words, index, falling);
        visit(index, u32x16::load_array(simd, columns[index]) & diagonals & free[index]);
    }
}

/// The 32 bits that start `first_bit % 32` bits into the word at `index`.
#[inline(always)]
fn window<S: Simd>(simd: S, words: &[Lanes], index: usize, first_bit: usize) -> u32x16<S> {
    let shift = (first_bit % WORD) as u32;
    let (low, high) = (u32x16::load_array(simd, words[index]), u32x16::load_array(simd, words[index + 1]));
    // Two shifts, since one of 32 bits would be out of range.
    low >> shift | (high + high) << (31 - shift)
}

/// Writes the words of a row's free squares.
#[inline(always)]
pub fn free_squares<S: Simd>(simd: S, board: &Board, block: &[Lanes], row: usize, words: &mut [Lanes]) {
    each_word(
        simd,
        board,
        block,
        row,
        #[inline(always)]
        |index, word| words[index] = word.to_array(),
    );
}

#[inline(always)]
fn as_float<S: Simd>(numbers: u32x16<S>) -> f32x16<S> {
    numbers.bitcast::<i32x16<S>>().to_float()
}

/// For each lane, a random number below its limit, or 0 if that is 0. The limits are below 2^24.
#[inline(always)]
fn below<S: Simd>(simd: S, limits: u32x16<S>, rng: &mut Rng) -> u32x16<S> {
    let mut random = [0; LANES];
    for pair in random.as_chunks_mut::<2>().0 {
        let bits = rng.u64(..);
        *pair = [bits as u32, (bits >> 32) as u32];
    }
    let parts = as_float(u32x16::load_array(simd, random) >> 8) * (1.0 / (1 << 24) as f32);
    let numbers: u32x16<S> = (parts * as_float(limits)).to_int::<i32x16<S>>().bitcast();
    numbers.min(limits.max(1) - 1)
}

/// For each lane, the place of the set bit that has `rank` others below it, by bisection.
#[inline(always)]
fn select<S: Simd>(simd: S, mut word: u32x16<S>, mut rank: u32x16<S>) -> u32x16<S> {
    let mut place = u32x16::splat(simd, 0);
    for half in [16, 8, 4, 2, 1] {
        let lower = (word & ((1 << half) - 1)).count_ones();
        let is_above = rank.simd_ge(lower);
        word = is_above.select(word >> half, word);
        rank = is_above.select(rank - lower, rank);
        place = is_above.select(place + half, place);
    }
    place
}

/// A long product for each lane. Its powers of two are kept apart, so that it cannot overflow.
struct Product<S: Simd> {
    mantissa: f32x16<S>,
    exponent: u32x16<S>,
    least_factor: f32x16<S>,
    factors: u32,
}

impl<S: Simd> Product<S> {
    const MANTISSA_BITS: u32 = 23;
    const BIAS: u32 = 127;

    #[inline(always)]
    fn new(simd: S) -> Self {
        let one = f32x16::splat(simd, 1.0);
        Self { mantissa: one, exponent: u32x16::splat(simd, 0), least_factor: one, factors: 0 }
    }

    #[inline(always)]
    fn multiply(&mut self, factor: f32x16<S>) {
        let bits: u32x16<S> = (self.mantissa * factor).bitcast();
        self.exponent += bits >> Self::MANTISSA_BITS;
        self.mantissa =
            (bits & ((1 << Self::MANTISSA_BITS) - 1) | Self::BIAS << Self::MANTISSA_BITS).bitcast();
        self.least_factor = self.least_factor.min(factor);
        self.factors += 1;
    }

    #[inline(always)]
    fn ln(&self) -> [f64; LANES] {
        let mantissas = self.mantissa.to_array();
        let exponents = self.exponent.to_array();
        let least = self.least_factor.to_array();
        std::array::from_fn(|lane| {
            let twos = f64::from(exponents[lane]) - f64::from(Self::BIAS * self.factors);
            if least[lane] > 0.0 {
                libm::log(mantissas[lane].into()) + twos * LN_2
            } else {
                f64::NEG_INFINITY
            }
        })
    }
}

/// Fills the rows from number `first` in the order, one for each item of `chosen`, which gets their columns. It gives
/// the logarithm of each particle's weight, which is minus infinity if it met a row with no free square.
#[inline(always)]
pub fn fill<S: Simd>(
    simd: S,
    plan: &Plan,
    block: &mut [Lanes],
    first: usize,
    chosen: &mut [[u16; LANES]],
    rng: &mut Rng,
) -> [f64; LANES] {
    let board = &plan.board;
    let starts = starts(board);
    let zero = u32x16::splat(simd, 0);
    let mut weight = Product::new(simd);
    // For each word of the row: its free squares, and the total weight of the words before it.
    let mut words = [(zero, zero); MOST_WORDS];
    for (step, chosen) in (first..).zip(chosen) {
        let row = board.rows[step];
        let word_weights = &plan.word_weights[step * board.words..][..board.words];
        let mut total = zero;
        each_word(
            simd,
            board,
            block,
            row,
            #[inline(always)]
            |index, word| {
                words[index] = (word, total);
                total += word.count_ones() * word_weights[index];
            },
        );

        // The last word that starts at or before a random point is the one that holds it.
        let point = below(simd, total, rng);
        let mut word = zero;
        let mut first_column = zero;
        let mut word_weight = zero;
        for (index, (&(squares, before), &weight)) in words.iter().zip(word_weights).enumerate() {
            let is_reached = before.simd_le(point);
            word = is_reached.select(squares, word);
            first_column = is_reached.select(u32x16::splat(simd, (WORD * index) as u32), first_column);
            word_weight = is_reached.select(u32x16::splat(simd, weight), word_weight);
        }
        let columns = first_column + select(simd, word, below(simd, word.count_ones(), rng));
        weight.multiply(as_float(total) / as_float(word_weight));

        // A dead particle may pick a square off the board.
        for (lane, column) in columns.min(board.n as u32 - 1).to_array().into_iter().enumerate() {
            chosen[lane] = column as u16;
            let [rising, falling] = diagonals(board.n, row, column as usize);
            for (start, line) in starts.into_iter().zip([column as usize, rising, falling]) {
                block[start + line / WORD][lane] &= !(1 << (line % WORD));
            }
        }
    }
    weight.ln()
}

/// The logarithm of each particle's guide at a stop, up to a term that is the same for all.
#[inline(always)]
pub fn guide<S: Simd>(simd: S, board: &Board, stop: &Stop, block: &[Lanes]) -> [f64; LANES] {
    let mut free_squares = Product::new(simd);
    for &row in &board.rows[stop.filled..] {
        let mut count = u32x16::splat(simd, 0);
        each_word(
            simd,
            board,
            block,
            row,
            #[inline(always)]
            |_, word| count += word.count_ones(),
        );
        free_squares.multiply(as_float(count));
    }
    // The terms of the taken lines are those of all lines, less those of the free ones.
    let mut free_terms = u32x16::splat(simd, 0);
    for (&word, planes) in block.iter().zip(&stop.planes) {
        let word = u32x16::load_array(simd, word);
        for (bit, &plane) in planes.iter().enumerate() {
            free_terms += (word & plane).count_ones() << bit as u32;
        }
    }
    let rows = free_squares.ln();
    let lines = free_terms.to_array();
    std::array::from_fn(|lane| f64::from(ROW_POWER) * rows[lane] - stop.step * f64::from(lines[lane]))
}
