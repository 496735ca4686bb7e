//! Finds the set bits of many words, most of which have one or two, with no branch on any of them.

use fearless_simd::prelude::*;

/// How many words a sieve holds. It must be a multiple of 16. Below 512 the passes are too short to pay off, and above
/// 4096 the sieve no longer fits the L1 cache.
pub const ROOM: usize = 2048;
/// Loads and stores are whole vectors.
const SLACK: usize = 16;
const LENGTH: usize = ROOM + SLACK;
/// The words of a sieve's three arrays.
pub const WORDS: usize = 3 * LENGTH;

/// Words, each with a tag whose five low bits are clear.
pub struct Sieve<'a> {
    pub words: &'a mut [u32; LENGTH],
    pub tags: &'a mut [u32; LENGTH],
    pub len: usize,
    found: &'a mut [u32; LENGTH],
}

impl<'a> Sieve<'a> {
    pub fn new(buffer: &'a mut [u32]) -> Self {
        let ([words, tags, found], _) = buffer.as_chunks_mut() else {
            unreachable!("a sieve needs WORDS words")
        };
        Self { words, tags, len: 0, found }
    }

    #[inline(always)]
    pub fn drop_empty<S: Simd>(&mut self, simd: S) {
        self.pass::<S, false>(simd);
    }

    /// Takes the lowest bit of every word, and gives its place ORed with the word's tag. No word may be empty.
    #[inline(always)]
    pub fn take_lowest<S: Simd>(&mut self, simd: S) -> &[u32] {
        let len = self.len;
        self.pass::<S, true>(simd);
        &self.found[..len]
    }

    #[inline(always)]
    fn pass<S: Simd, const TAKE: bool>(&mut self, simd: S) {
        let lanes = S::u32s::LEN;
        let len = self.len.min(ROOM);
        let mut kept = 0;
        let lane = S::i32s::from_fn(simd, |lane| lane as i32);
        let mut next = self.load(simd, 0);
        for start in (0..len).step_by(lanes) {
            // Some CPUs hold a load back until they know where earlier stores go, so it comes a step ahead.
            let (mut words, tags) = next;
            next = self.load(simd, (start + lanes).min(ROOM));
            if TAKE {
                let rest = words & (words - 1);
                // The exponent of a power of two is its place, even where the sign bit makes it negative.
                let float: S::u32s = (words ^ rest).cast_signed().to_float::<S::f32s>().bitcast();
                (tags | ((float >> 23) - 127) & 31).store_slice(&mut self.found[start..start + lanes]);
                words = rest;
            }
            let stays = words.simd_ne(0) & lane.simd_lt((len - start) as i32);
            words.compress(stays).store_slice(&mut self.words[kept..kept + lanes]);
            tags.compress(stays).store_slice(&mut self.tags[kept..kept + lanes]);
            kept += stays.to_bitmask().count_ones() as usize;
        }
        self.len = kept;
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, start: usize) -> (S::u32s, S::u32s) {
        let range = start..start + S::u32s::LEN;
        (S::u32s::from_slice(simd, &self.words[range.clone()]), S::u32s::from_slice(simd, &self.tags[range]))
    }
}
