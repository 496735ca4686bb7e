//! Chooses the row or column on which the exact search branches. It prefers lines with few free squares, and lines that
//! have often run out of squares before.

use crate::error::Halt;
use crate::memory::collect;
use fastrand::Rng;
use fearless_simd::prelude::*;

/// Added to the count of a line that has its queen, so that it never looks narrow.
pub const FILLED: u32 = 1 << 30;

/// The length of an array with an item for each line. It is padded with filled lines, to a multiple of the widest
/// vector.
pub fn padded(lines: usize) -> usize {
    lines.next_multiple_of(16)
}

/// For each row and column, 1 / (1 + how often it ran out of squares).
pub struct Record(Vec<f32>);

impl Record {
    /// A line's number fits in the lowest bits of its score: there are at most 2 * 2,000.
    const LINE: i32 = 0xfff;
    /// The lowest value in the record. Below it, a filled line could score better than an open one.
    const FLOOR: f32 = 1e-5;

    /// The seed breaks the first ties.
    pub fn new(lines: usize, rng: &mut Rng) -> Result<Self, Halt> {
        Ok(Self(collect((0..padded(lines)).map(|_| 1.0 - rng.f32() / 64.0))?))
    }

    pub fn blame(&mut self, line: usize) {
        self.0[line] /= 1.0 + self.0[line];
        if self.0[line] < Self::FLOOR {
            self.0.iter_mut().for_each(|ease| *ease = (*ease * 2.0).min(1.0));
        }
    }

    /// An empty line, or else one with a single square, or else the best to branch on.
    /// `count` gives the free squares of a vector of `lines`.
    /// A float's bits order as an integer's do, so this is one vector minimum, which stands for
    /// `min_by_key(|line| if count[line] < 2 { count[line] } else { count[line] * ease[line] })`.
    #[inline(always)]
    pub fn most_urgent<S: Simd>(&self, simd: S, lines: &[u32], count: impl Fn(S::u32s) -> S::u32s) -> usize {
        let lanes = S::u32s::LEN;
        let mut line = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut best = S::i32s::splat(simd, i32::MAX);
        for (words, ease) in lines.chunks_exact(lanes).zip(self.0.chunks_exact(lanes)) {
            let count: S::i32s = count(S::u32s::from_slice(simd, words)).bitcast();
            let weighted = count.to_float::<S::f32s>() * S::f32s::from_slice(simd, ease);
            let score = count.simd_lt(2).select(count << 12, weighted.bitcast());
            best = best.min(score & !Self::LINE | line);
            line += lanes as i32;
        }
        (best.reduce_min() & Self::LINE) as usize
    }
}
