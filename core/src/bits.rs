//! Sets as bits: in one word, or in many.

use crate::error::Halt;
use crate::memory::{copied, filled, filled_slowly};
use crate::progress::Watch;
use std::collections::TryReserveError;

/// The positions of the set bits, lowest first.
#[inline(always)]
pub fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> + Clone {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}

/// The same, through many words.
pub fn ones(words: &[u64]) -> impl Iterator<Item = usize> + Clone {
    words.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| 64 * index + bit))
}

/// A fixed number of bits, all clear at first.
#[derive(Clone, Debug)]
pub struct Bits(Vec<u64>);

impl Bits {
    pub fn new(len: usize) -> Result<Self, TryReserveError> {
        filled(len.div_ceil(64), 0).map(Self)
    }

    pub fn new_slowly(len: usize, done: f64, watch: &mut Watch) -> Result<Self, Halt> {
        filled_slowly(len.div_ceil(64), 0, done, watch).map(Self)
    }

    #[inline]
    pub fn get(&self, index: usize) -> bool {
        self.0[index / 64] >> (index % 64) & 1 != 0
    }

    /// The places of the set bits, lowest first.
    pub fn ones(&self) -> impl Iterator<Item = usize> + Clone {
        ones(&self.0)
    }

    pub fn try_clone(&self) -> Result<Self, TryReserveError> {
        copied(&self.0).map(Self)
    }

    #[inline]
    pub fn set(&mut self, index: usize) {
        self.0[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn toggle(&mut self, index: usize) {
        self.0[index / 64] ^= 1 << (index % 64);
    }
}
