//! The kernel's second step: pairing finished top and bottom halves that share no diagonal.

use super::lists::{BATCH, Lists, Span, load};
use super::plan::{LOW, Plan, QUEENS};
use super::task::bits;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::push;
use fearless_simd::{dispatch, prelude::*};

/// The lists of a batch of sets: top halves, and the bottom halves on the other columns.
type Spans = [[Span; BATCH]; 2];

/// Tops tested in one pass of the inner loop, each with its own sum to hide the latency.
const STEP: usize = 4;

/// What to do with the solutions of a task.
pub trait Pairs {
    /// Whether half boards must carry their queens.
    const LISTING: bool;

    fn add(&mut self, backend: Backend, lists: &mut [Lists; 2], spans: &Spans) -> Result<(), Halt>;
}

/// One vector of a list. The lanes past its end are all ones, which collide with any half board.
#[inline(always)]
fn padded<S: Simd>(simd: S, words: &[u32], start: usize, end: usize) -> S::u32s {
    let inside = S::u32s::from_fn(simd, |lane| lane as u32).simd_lt((end - start) as u32);
    inside.select(load(simd, words, start), S::u32s::splat(simd, u32::MAX))
}

impl Span {
    fn ends(self) -> (usize, usize) {
        (self.start as usize, self.start as usize + self.len as usize)
    }
}

#[derive(Default)]
pub struct Count(u64);

impl Count {
    pub fn total(self) -> u64 {
        self.0
    }
}

impl Pairs for Count {
    const LISTING: bool = false;

    fn add(&mut self, backend: Backend, [tops, bottoms]: &mut [Lists; 2], spans: &Spans) -> Result<(), Halt> {
        self.0 +=
            dispatch!(backend.level(), simd => count(simd, &mut tops.words[LOW], &bottoms.words[LOW], spans));
        Ok(())
    }
}

#[inline(always)]
fn count<S: Simd>(simd: S, tops: &mut [u32], bottoms: &[u32], spans: &Spans) -> u64 {
    // With a plain 1 the compiler turns `min` into a detour through a mask, 1.6 times as slow.
    let one = std::hint::black_box(1u32);
    let (mut tested, mut collisions) = (0, [S::u32s::splat(simd, 0); STEP]);
    // Last list first, since padding a list of tops overwrites the start of the next.
    for (top, bottom) in spans[0].iter().zip(&spans[1]).rev().filter(|(top, _)| top.len != 0) {
        let ((first, last), (mut start, end)) = (top.ends(), bottom.ends());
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
    // A lane meets at most BATCH * 8! / STEP * 8! / 4 < 2^32 pairs, so none has wrapped.
    tested - collisions.iter().flat_map(|sum| sum.as_slice()).map(|&sum| u64::from(sum)).sum::<u64>()
}

pub struct Keys<'a> {
    plan: &'a Plan,
    most: usize,
    keys: Vec<u64>,
}

impl<'a> Keys<'a> {
    pub fn new(plan: &'a Plan, most: usize) -> Self {
        Self { plan, most, keys: Vec::new() }
    }

    pub fn into_keys(self) -> Vec<u64> {
        self.keys
    }

    #[inline(always)]
    fn collect<S: Simd>(
        &mut self,
        simd: S,
        [tops, bottoms]: &mut [Lists; 2],
        spans: &Spans,
    ) -> Result<(), Halt> {
        let lanes = S::u32s::LEN;
        for (top, bottom) in spans[0].iter().zip(&spans[1]).rev().filter(|(top, _)| top.len != 0) {
            let ((first, last), (mut start, end)) = (top.ends(), bottom.ends());
            tops.words[LOW][last..last + lanes].fill(u32::MAX);
            let (top_words, top_queens) = (&tops.words[LOW][first..], &tops.words[QUEENS][first..]);
            let (chunks, _) = top_words[..last - first + STEP - 1].as_chunks::<STEP>();
            while start < end {
                // Few bottoms have a partner, so a cheap pass finds those, and a second finds the partners.
                let vector = padded(simd, &bottoms.words[LOW], start, end);
                let mut least = S::u32s::splat(simd, u32::MAX);
                for &[a, b, c, d] in chunks {
                    least = least.min((vector & a).min(vector & b).min((vector & c).min(vector & d)));
                }
                for bottom in bits(least.simd_eq(0).to_bitmask() as u32).map(|lane| start + lane) {
                    let (word, queens) = (bottoms.words[LOW][bottom], bottoms.words[QUEENS][bottom]);
                    for base in (0..last - first).step_by(64) {
                        let mut fits = 0;
                        for offset in (0..64.min(last - first - base)).step_by(lanes) {
                            fits |= (load(simd, top_words, base + offset) & word).simd_eq(0).to_bitmask()
                                << offset;
                        }
                        while fits != 0 {
                            push(
                                &mut self.keys,
                                self.plan.key(top_queens[base + fits.trailing_zeros() as usize], queens),
                            )?;
                            fits &= fits - 1;
                        }
                    }
                }
                if self.keys.len() > self.most {
                    return Err(Halt::TooBig);
                }
                start += S::u32s::LEN;
            }
        }
        Ok(())
    }
}

impl Pairs for Keys<'_> {
    const LISTING: bool = true;

    fn add(&mut self, backend: Backend, lists: &mut [Lists; 2], spans: &Spans) -> Result<(), Halt> {
        dispatch!(backend.level(), simd => self.collect(simd, lists, spans))
    }
}
