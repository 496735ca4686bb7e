//! Lists the pairs that are solutions, as keys: see `list::stencil`. The vector code stands for:
//!
//! ```text
//! for (tops, bottoms) in spans, top in tops, bottom in bottoms:
//!     if top & bottom == 0: keep(top.queens, bottom.queens)
//! ```

use super::half_boards::{HalfBoards, SLACK, Span, load};
use super::pairs::{Pairs, STEP, Spans};
use super::plan::{LOW, Plan, QUEENS};
use super::sets::BATCH;
use super::tables::{MOST, Tables, digits, suit_tables};
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::{grow, push};
use fearless_simd::{dispatch, prelude::*};

/// The words of the tops, and those of the bottoms.
type Halves<'a> = [[&'a [u32]; 3]; 2];

pub struct PairKeys {
    keys: Vec<u64>,
    most: usize,
    /// The bits of a key that the bottom half fills.
    shift: usize,
    tables: Tables,
    /// Bottoms that may have a partner, each as its index times `BATCH` plus that of its set.
    candidates: Vec<u32>,
}

impl PairKeys {
    /// More than `most` keys are `Halt::TooBig`.
    pub fn new(plan: &Plan, most: usize) -> Self {
        let shift = 4 * plan.halves[1].len();
        Self { keys: Vec::new(), most, shift, tables: Tables::new(), candidates: Vec::new() }
    }

    pub fn into_keys(self) -> Vec<u64> {
        self.keys
    }

    #[inline(always)]
    fn keep(&mut self, [tops, bottoms]: Halves, top: usize, bottom: usize) -> Result<(), Halt> {
        if self.keys.len() == self.most {
            return Err(Halt::TooBig);
        }
        Ok(push(
            &mut self.keys,
            u64::from(tops[QUEENS][top]) << self.shift | u64::from(bottoms[QUEENS][bottom]),
        )?)
    }

    #[inline(always)]
    fn collect<S: Simd>(
        &mut self,
        simd: S,
        halves @ [tops, bottoms]: Halves,
        spans: Spans,
    ) -> Result<(), Halt> {
        let lanes = S::u32s::LEN;
        let mut found = 0;
        let steps = S::u32s::from_fn(simd, |lane| (lane * BATCH) as u32);
        for (set, (&top, &bottom)) in spans[0].iter().zip(spans[1]).enumerate() {
            if suit_tables(simd, top, bottom) {
                self.look_up(simd, halves, top, bottom)?;
                continue;
            }
            // Few bottoms have a partner. This pass finds those, with no branch on the outcome.
            // Its last chunk runs over into the next list, which only adds candidates.
            let (first, last) = top.ends();
            let (mut start, end) = bottom.ends();
            let (chunks, _) = tops[LOW][first..last + STEP - 1].as_chunks::<STEP>();
            while start < end {
                let vector = load(simd, bottoms[LOW], start);
                let mut least = S::u32s::splat(simd, u32::MAX);
                for &[a, b, c, d] in chunks {
                    least = least.min((vector & a).min(vector & b).min((vector & c).min(vector & d)));
                }
                let fits = least.simd_eq(0) & steps.cast_signed().simd_lt(((end - start) * BATCH) as i32);
                let places = steps + (start * BATCH + set) as u32;
                places.compress(fits).store_slice(&mut self.candidates[found..found + lanes]);
                found += fits.to_bitmask().count_ones() as usize;
                start += lanes;
            }
        }
        for candidate in 0..found {
            let place = self.candidates[candidate] as usize;
            self.find_partners(simd, halves, spans[0][place % BATCH], place / BATCH)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn find_partners<S: Simd>(
        &mut self,
        simd: S,
        halves: Halves,
        top: Span,
        bottom: usize,
    ) -> Result<(), Halt> {
        let (mut first, last) = top.ends();
        let tops = halves[0][LOW];
        let word = halves[1][LOW][bottom];
        while first < last {
            let len = 64.min(last - first);
            let mut offset = 0;
            let mut fits = 0;
            while offset < len {
                fits |= (load(simd, tops, first + offset) & word).simd_eq(0).to_bitmask() << offset;
                offset += S::u32s::LEN;
            }
            for top in bits(fits & u64::MAX >> (64 - len)) {
                self.keep(halves, first + top, bottom)?;
            }
            first += 64;
        }
        Ok(())
    }

    #[inline(always)]
    fn look_up<S: Simd>(&mut self, simd: S, halves: Halves, top: Span, bottom: Span) -> Result<(), Halt> {
        let (first, last) = top.ends();
        let (start, end) = bottom.ends();
        for first in (first..last).step_by(MOST) {
            let groups = self.tables.make(simd, &halves[0][LOW][first..], last - first);
            for start in (start..end).step_by(S::u8s::LEN) {
                let digits = digits(simd, &halves[1][LOW][start..], end - start);
                for group in 0..groups {
                    let collisions = self.tables.collisions(simd, group, &digits);
                    for lane in bits(collisions.simd_ne(u8::MAX).to_bitmask()) {
                        for top in bits(!collisions[lane % S::u8s::LEN]) {
                            self.keep(halves, first + 8 * group + top, start + lane)?;
                        }
                    }
                }
            }
        }
        Ok(())
    }
}

impl Pairs for PairKeys {
    const LISTING: bool = true;

    fn add(
        &mut self,
        backend: Backend,
        [tops, bottoms]: &mut [HalfBoards; 2],
        spans: Spans,
    ) -> Result<(), Halt> {
        grow(&mut self.candidates, bottoms.len() + SLACK)?;
        dispatch!(backend.level(), simd => self.collect(simd, [tops.words(), bottoms.words()], spans))
    }
}
