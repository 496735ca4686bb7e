//! Counts the pairs that are solutions. The vector code stands for:
//!
//! ```text
//! for (tops, bottoms) in spans, top in tops, bottom in bottoms:
//!     total += top & bottom == 0
//! ```

use super::half_boards::{HalfBoards, load};
use super::pairs::{Pairs, STEP, Spans};
use super::plan::LOW;
use super::tables::{MOST, Tables, digits, suit_tables};
use crate::backend::Backend;
use crate::error::Halt;
use fearless_simd::{dispatch, prelude::*};

pub struct PairCount {
    total: u64,
    tables: Tables,
}

impl PairCount {
    pub fn new() -> Self {
        Self { total: 0, tables: Tables::new() }
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, tops: &mut [u32], bottoms: &[u32], spans: Spans) {
        // With a plain 1 the compiler turns `min` into a detour through a mask, 1.6 times as slow.
        let one = std::hint::black_box(1u32);
        let mut tested = 0;
        let mut collisions = [S::u32s::splat(simd, 0); STEP];
        // Last list first, since padding a list of tops overwrites the start of the next.
        for (top, bottom) in spans[0].iter().zip(spans[1]).rev().filter(|(top, _)| top.len != 0) {
            let (first, last) = top.ends();
            let (mut start, end) = bottom.ends();
            if suit_tables(simd, *top, *bottom) {
                let (top, bottom) = ((&tops[first..], last - first), (&bottoms[start..], end - start));
                let (shorter, longer) = if top.1 < bottom.1 { (top, bottom) } else { (bottom, top) };
                self.look_up(simd, shorter, longer);
                continue;
            }
            tops[last..last + STEP].fill(u32::MAX);
            let (tops, _) = tops[first..last + STEP - 1].as_chunks::<STEP>();
            while start < end {
                let vector = padded(simd, bottoms, start, end);
                for chunk in tops {
                    for (sum, &top) in collisions.iter_mut().zip(chunk) {
                        *sum += (vector & top).min(one);
                    }
                }
                tested += (tops.len() * STEP * S::u32s::LEN) as u64;
                start += S::u32s::LEN;
            }
        }
        // A list has at most 8! tops, and a batch under 2^19 bottoms. So a lane meets fewer than
        // 8! / STEP * 2^19 / 4 < 2^31 pairs, and none has wrapped.
        self.total +=
            tested - collisions.iter().flat_map(|sum| sum.as_slice()).map(|&sum| u64::from(sum)).sum::<u64>();
    }

    /// Each list is the first so many of its words.
    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, shorter: (&[u32], usize), longer: (&[u32], usize)) {
        for first in (0..shorter.1).step_by(MOST) {
            let groups = self.tables.make(simd, &shorter.0[first..], shorter.1 - first);
            let mut sum = S::u32s::splat(simd, 0);
            for start in (0..longer.1).step_by(S::u8s::LEN) {
                let digits = digits(simd, &longer.0[start..], longer.1 - start);
                let mut fits = S::u8s::splat(simd, 8 * groups as u8);
                for group in 0..groups {
                    fits -= self.tables.collisions(simd, group, &digits).count_ones();
                }
                // Adds up the four bytes of each word.
                let fits: S::u32s = fits.bitcast();
                let halves = (fits & 0x00ff_00ff) + (fits >> 8 & 0x00ff_00ff);
                sum += (halves & 0xffff) + (halves >> 16);
            }
            // A list has at most 9! words, so this is below 2^32.
            self.total += u64::from(sum.reduce_sum());
        }
    }
}

impl Pairs for PairCount {
    const LISTING: bool = false;

    fn add(
        &mut self,
        backend: Backend,
        [tops, bottoms]: &mut [HalfBoards; 2],
        spans: Spans,
    ) -> Result<(), Halt> {
        dispatch!(backend.level(), simd => self.count(simd, tops.low_mut(), bottoms.words()[LOW], spans));
        Ok(())
    }
}

/// One vector of a list. The lanes past its end are all ones, which collide with any half board.
#[inline(always)]
fn padded<S: Simd>(simd: S, words: &[u32], start: usize, end: usize) -> S::u32s {
    let inside = S::u32s::from_fn(simd, |lane| lane as u32).simd_lt((end - start) as u32);
    inside.select(load(simd, words, start), S::u32s::splat(simd, u32::MAX))
}
