//! A list of placements as slices. A slice is stored by diagonal: 64 vectors, each of which has a bit, or *lane*,
//! for every placement, set if that leaves the diagonal free.

use super::pace::{PIECE, Pace};
use crate::backend::Backend;
use crate::error::Halt;
use fearless_simd::{dispatch, prelude::*};

pub const DIAGONALS: usize = 64;
pub const WORD: usize = u32::BITS as usize;
/// The 32-bit words of the widest vector.
pub const WIDEST_VECTOR: usize = 16;

/// The 32-bit words of a back end's vector.
pub fn words(backend: Backend) -> usize {
    #[inline(always)]
    fn of<S: Simd>(_: S) -> usize {
        const { assert!(S::u32s::LEN <= WIDEST_VECTOR) };
        S::u32s::LEN
    }
    dispatch!(backend.level(), simd => of(simd))
}

#[derive(Default)]
pub struct Slices {
    words: usize,
    slices: Vec<u32>,
}

impl Slices {
    pub fn bytes(&self) -> usize {
        size_of::<u32>() * self.slices.capacity()
    }

    pub fn slice(&self, number: usize) -> &[u32] {
        &self.slices[number * DIAGONALS * self.words..][..DIAGONALS * self.words]
    }

    /// Every lane is empty, and fits nothing.
    pub fn start(&mut self, words: usize, slices: usize, pace: &mut Pace) -> Result<(), Halt> {
        self.words = words;
        pace.refill(&mut self.slices, slices * DIAGONALS * words, 0)
    }

    /// Until `finish`, a slice is stored the other way round: by placement, its free diagonals.
    #[inline]
    pub fn put(&mut self, slice: usize, word: usize, bit: usize, taken: u64) {
        debug_assert!(word < self.words && bit < WORD);
        let low = (slice * DIAGONALS + bit) * self.words + word;
        self.slices[low] = !taken as u32;
        self.slices[low + WORD * self.words] = !(taken >> WORD) as u32;
    }

    pub fn finish(&mut self, backend: Backend, pace: &mut Pace) -> Result<(), Halt> {
        const { assert!(PIECE.is_multiple_of(DIAGONALS * WIDEST_VECTOR)) };
        self.slices.chunks_mut(PIECE).try_for_each(|slices| {
            dispatch!(backend.level(), simd => transpose(simd, slices));
            pace.spend(slices.len())
        })
    }
}

/// In each 32 vectors, and for each word of them: bit i of vector j becomes bit j of vector i.
/// Each step exchanges the off-diagonal quarters of every square of twice its `side`.
#[inline(always)]
fn transpose<S: Simd>(simd: S, slices: &mut [u32]) {
    let words = S::u32s::LEN;
    for square in slices.chunks_exact_mut(WORD * words) {
        for (side, low_half) in
            [(16, 0x0000_ffff), (8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
        {
            for rows in square.chunks_exact_mut(2 * side * words) {
                let (upper, lower) = rows.split_at_mut(side * words);
                for (upper, lower) in upper.chunks_exact_mut(words).zip(lower.chunks_exact_mut(words)) {
                    let (above, below) = (S::u32s::from_slice(simd, upper), S::u32s::from_slice(simd, lower));
                    let change = (above >> side as u32 ^ below) & low_half;
                    (above ^ change << side as u32).store_slice(upper);
                    (below ^ change).store_slice(lower);
                }
            }
        }
    }
}
