//! The tail of a run: fills the line with the fewest free squares next, so that few particles die.
//!
//! A line's *degree* is its number of free squares. There are two ways to hold the particles of a tail. `words` is
//! several times as fast, but only for boards up to 32 wide. `rings` takes any board.

use super::board::Board;
use crate::error::Halt;
use fastrand::Rng;
use fearless_simd::Simd;
use std::f64::consts::{FRAC_1_SQRT_2, LN_2};

/// The most free squares that a line of the tail may have. A degree is a byte, and its last value is a mark.
pub const WIDEST_LINE: usize = u8::MAX as usize - 1;

/// A square is picked with the weight 1 / (the degree of its other line - this). So a line that is about to run out of
/// squares is served first. It must be below 1.
const URGENCY: f64 = 0.85;
/// The guide overrates high degrees, so it is raised to this power. Runs differ more below 0.7, and above 1.
const GUIDE_POWER: f64 = 0.85;
const LOG_SCALE: f64 = 4096.0;

/// The free squares of the line that is being filled, each with the total weight up to and including it.
pub type Choices = [(u32, f64); 256];

/// Holds the *ancestors* of one run, which are the last particles of its head. Their descendants are plain bytes.
pub trait Tail {
    fn clear(&mut self);

    /// Adds an ancestor, from the words of its free columns and of each open row's free squares.
    fn add(&mut self, board: &Board, columns: &[u32], free_squares: &[u32]) -> Result<(), Halt>;

    /// The bytes that hold a descendant of any of the ancestors.
    fn particle_bytes(&self) -> usize;

    /// Makes a particle that has placed no queen of its own yet.
    fn start(&self, ancestor: usize, particle: &mut [u8]);

    /// Places a queen on the tightest line. It gives 1 / (the chance of that pick), or 0 if it finds the particle dead.
    fn fill_tightest<S: Simd>(
        &self,
        simd: S,
        ancestor: usize,
        particle: &mut [u8],
        choices: &mut Choices,
        rng: &mut Rng,
    ) -> f64;

    /// The logarithm of the guide, with so many rows open. It is minus infinity if an open line has no square.
    fn guide(&self, particle: &[u8], open_rows: usize) -> f64;

    /// Writes a finished particle's queens into the columns of a whole board.
    fn write_queens(&self, board: &Board, ancestor: usize, particle: &[u8], columns: &mut [u32]);
}

/// Tables by degree.
pub struct ByDegree {
    /// Its logarithm, in steps of `1 / LOG_SCALE`. That of an empty or a closed line counts as 0.
    pub logarithms: [u32; 256],
    /// The weight of a square whose other line has it.
    pub weights: [f64; 256],
}

impl ByDegree {
    /// For degrees up to `most`.
    pub fn new(most: usize) -> Self {
        let is_open = |degree: usize| (1..=most.min(WIDEST_LINE)).contains(&degree);
        Self {
            logarithms: std::array::from_fn(|degree| {
                if is_open(degree) { (LOG_SCALE * libm::log(degree as f64)) as u32 } else { 0 }
            }),
            weights: std::array::from_fn(
                |degree| if degree > 0 { 1.0 / (degree as f64 - URGENCY) } else { 0.0 },
            ),
        }
    }
}

/// One of the choices, by their weights.
#[inline(always)]
pub fn pick(choices: &[(u32, f64)], total: f64, rng: &mut Rng) -> u32 {
    let point = rng.f64() * total;
    let earlier = choices[..choices.len() - 1].iter().filter(|&&(_, so_far)| so_far <= point).count();
    choices[earlier].0
}

/// A square matrix of k rows has about (the product of all its lines' degrees) / (its free squares)^k perfect
/// matchings, times a constant. `logarithms` is the sum of those of the degrees, from `ByDegree`.
#[inline(always)]
pub fn guide(logarithms: u32, squares: u32, open_rows: usize) -> f64 {
    GUIDE_POWER * (f64::from(logarithms) / LOG_SCALE - open_rows as f64 * rough_ln(squares))
}

/// Within about 10^-4, which is plenty for a guide.
#[inline(always)]
fn rough_ln(number: u32) -> f64 {
    let twos = number.ilog2();
    let rest = f64::from(number) / f64::from(1u32 << twos) * FRAC_1_SQRT_2;
    // The series of 2 artanh, around the square root of 2.
    let ratio = (rest - 1.0) / (rest + 1.0);
    (f64::from(twos) + 0.5) * LN_2 + ratio * (2.0 + 0.68 * ratio * ratio)
}
