//! The dense join, for when many pairs fit: it adds up the fits in all lanes at once, and never looks at one.
//!
//! ```text
//! for set in sets, one in paired[set], seat in block, other in seated[seat]:
//!     counts[seat][set] += one.diagonals & other.diagonals == 0
//! ```
//!
//! The sums are kept in bit planes, as in Harley and Seal's population count: `ones`, `twos` and `fours`
//! hold those binary digits of every lane's sum, and only what they carry out is counted by bytes.

mod lists;
mod seats;

pub use lists::{Paired, Seated};
pub use seats::{SEAT, Seating};

use super::slices::{WIDEST_VECTOR, words};
use super::tables::{DEPTH, Entries, fits};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::refill;
use crate::search::Poll;
use fearless_simd::{dispatch, prelude::*};
use seats::Block;
use std::ops::Range;

/// The most pairs that are summed in bytes. Each pair adds at most 8 to a byte of `eights`, so more could overflow it.
const PAIRS: usize = 31;
const _: () = assert!(8 * PAIRS <= u8::MAX as usize && DEPTH == 4);
/// How many pairs pass between two polls. A poll reads the clock, which is slow in WebAssembly. Above 2^20, a cancel
/// would be late.
const PAIRS_PER_POLL: usize = 1 << 13;

#[derive(Default)]
pub struct Dense {
    /// One block's counts, by set and then by seat.
    by_set: Vec<u32>,
    /// The counts of one vector of its seats, by seat and then by set.
    by_seat: Vec<u32>,
    unreported: usize,
}

impl Dense {
    /// Calls `each` for every seat, with the seat's set and its number of fits with each of the paired list's `sets`.
    pub fn join(
        &mut self,
        backend: Backend,
        (paired, seated): (&Paired, &Seated),
        sets: &Range<usize>,
        entries: &mut Entries,
        poll: Poll,
        each: &mut dyn FnMut(usize, &[u32]),
    ) -> Result<(), Halt> {
        let words = words(backend);
        let deepest = paired.lookups.depth;
        let padded = sets.len().next_multiple_of(words);
        refill(&mut self.by_seat, words * padded, 0)?;
        for Block { guard, mut slices, seats } in seated.blocks.iter().cloned() {
            let ends = &paired.ends(guard)[sets.start..=sets.end];
            let counts = &mut self.by_set;
            refill(counts, 4 * words * padded, 0)?;
            while !slices.is_empty() {
                self.unreported += ends[sets.len()] - ends[0] + padded;
                if self.unreported > PAIRS_PER_POLL {
                    self.unreported = 0;
                    poll()?;
                }
                let depth = slices.len().min(deepest);
                dispatch!(backend.level(), simd => for level in 0..depth {
                    paired.lookups.tabulate(simd, seated.slices.slice(slices.start + level), entries, level);
                });
                slices.start += depth;
                macro_rules! pass {
                    ($($lookups:literal)*) => {
                        match (paired.lookups.each, depth) {
                            $(($lookups, 1) => pass!($lookups, 1),
                            ($lookups, 2) => pass!($lookups, 2),
                            ($lookups, 3) => pass!($lookups, 3),
                            ($lookups, 4) => pass!($lookups, 4),)*
                            other => unreachable!("no pass has the look-ups and the depth {other:?}"),
                        }
                    };
                    ($lookups:literal, $depth:literal) => {
                        dispatch!(backend.level(), simd => pass::<_, $lookups, $depth>(simd, &paired.lookups.offsets, ends, entries, counts))
                    };
                }
                pass!(2 3 4 8);
            }
            for (part, seats) in seated.sets[seats].chunks(words).enumerate() {
                dispatch!(backend.level(), simd => turn(simd, counts, part, &mut self.by_seat));
                for (&set, counts) in seats.iter().zip(self.by_seat.chunks_exact(padded)) {
                    each(set as usize, &counts[..sets.len()]);
                }
            }
        }
        Ok(())
    }
}

/// Transposes one of the four vectors of every set, a square at a time, by perfect shuffles.
#[inline(always)]
fn turn<S: Simd>(simd: S, by_set: &[u32], part: usize, by_seat: &mut [u32]) {
    let words = S::u32s::LEN;
    let padded = by_seat.len() / words;
    for (number, sets) in by_set.chunks_exact(4 * words * words).enumerate() {
        let mut square = [S::u32s::splat(simd, 0); WIDEST_VECTOR];
        for (set, counts) in square[..words].iter_mut().enumerate() {
            *counts = S::u32s::from_slice(simd, &sets[(4 * set + part % 4) * words..][..words]);
        }
        for _ in 0..words.ilog2() {
            let before = square;
            for pair in 0..words / 2 {
                (square[2 * pair], square[2 * pair + 1]) = before[pair].interleave(before[pair + words / 2]);
            }
        }
        for (seat, counts) in square[..words].iter().enumerate() {
            counts.store_slice(&mut by_seat[seat * padded + number * words..][..words]);
        }
    }
}

/// Adds the fits of some slices to `cells`, which has four vectors for each set.
#[inline(always)]
fn pass<S: Simd, const LOOKUPS: usize, const SLICES: usize>(
    simd: S,
    offsets: &[u64],
    ends: &[usize],
    entries: &Entries,
    cells: &mut [u32],
) {
    let zero = S::u32s::splat(simd, 0);
    let words = S::u32s::LEN;
    let pair = 2 * LOOKUPS.div_ceil(4);
    for (ends, cells) in ends.windows(2).zip(cells.chunks_exact_mut(4 * words)) {
        for pairs in offsets[pair * ends[0]..pair * ends[1]].chunks(pair * PAIRS) {
            let (mut ones, mut twos, mut fours, mut eights) = (zero, zero, zero, zero);
            for (one, other) in pairs.chunks_exact(pair).map(|offsets| offsets.split_at(pair / 2)) {
                let mut carries = [zero; DEPTH];
                for (depth, carry) in carries[..SLICES].iter_mut().enumerate() {
                    *carry = add::<S>(
                        &mut ones,
                        fits::<S, LOOKUPS>(simd, entries, one, depth),
                        fits::<S, LOOKUPS>(simd, entries, other, depth),
                    );
                }
                let four = [
                    add::<S>(&mut twos, carries[0], carries[1]),
                    add::<S>(&mut twos, carries[2], carries[3]),
                ];
                eights += bits_in_bytes::<S>(add::<S>(&mut fours, four[0], four[1]));
            }
            let units =
                bits_in_bytes::<S>(ones) + (bits_in_bytes::<S>(twos) << 1) + (bits_in_bytes::<S>(fours) << 2);
            // Bytes 0 and 2 of each word, and then bytes 1 and 3, become 16-bit sums. Each is below 8 * 256 + 56.
            for byte in 0..2 {
                let sums = (units >> (8 * byte) & 0x00ff_00ff) + ((eights >> (8 * byte) & 0x00ff_00ff) << 3);
                for (place, sum) in [(byte, sums & 0xffff), (byte + 2, sums >> 16)] {
                    let cells = &mut cells[place as usize * words..][..words];
                    (S::u32s::from_slice(simd, cells) + sum).store_slice(cells);
                }
            }
        }
    }
}

/// A full adder in every lane. It returns the carry. Only two steps wait for `sum`.
#[inline(always)]
fn add<S: Simd>(sum: &mut S::u32s, one: S::u32s, other: S::u32s) -> S::u32s {
    let odd = one ^ other;
    let carry = one & other | odd & *sum;
    *sum ^= odd;
    carry
}

#[inline(always)]
fn bits_in_bytes<S: Simd>(lanes: S::u32s) -> S::u32s {
    lanes.to_bytes().count_ones().bitcast()
}
