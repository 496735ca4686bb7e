//! Finds the pairs of two long lists that share no bit, by looking up eight pairs in each byte.
//!
//! Cut the words into digits of four bits. For eight words of one list and each digit, a table of 16
//! bytes says which of the eight collide with each value of that digit. A byte shuffle looks up a
//! whole vector of the other list's digits in it, and an OR over the digits leaves the collisions.
//!
//! ```text
//!   digit 0 of 32 words    5 0 9 ...  -> table 0 ->  01100101 00000000 11100001 ...
//!   digit 1 of the same    2 7 4 ...  -> table 1 ->  10001010 11111111 00011010 ...
//!                                              OR    11101111 11111111 11111011      two pairs fit
//! ```

use super::half_boards::{Span, load};
use crate::backend::shuffles_bytes;
use fearless_simd::{prelude::*, u8x16};

/// How many words have their tables made at once. It must be a whole number of byte vectors, and a count of that many
/// must fit a byte.
pub const MOST: usize = 192;

/// Making the tables takes as long as this many vectors of direct tests. The value affects only speed.
const BREAK_EVEN: u64 = 80;

/// Whether tables would beat an AND of every pair. They take time to make.
#[inline(always)]
pub fn suit_tables<S: Simd>(simd: S, one: Span, other: Span) -> bool {
    shuffles_bytes(simd.level())
        && u64::from(one.len) * u64::from(other.len) >= BREAK_EVEN * S::u32s::LEN as u64
}

/// By digit, then for the even and the odd groups of eight words, their tables.
#[repr(align(64))]
pub struct Tables([[[[u8; 16]; MOST / 16]; 2]; 8]);

impl Tables {
    pub fn new() -> Self {
        Self([[[[0; 16]; MOST / 16]; 2]; 8])
    }

    /// Makes the tables of the first `len` words, or of `MOST` of them, and says how many groups that is.
    /// Out of line, it leaves the registers to the loops that call it.
    #[inline(never)]
    pub fn make<S: Simd>(&mut self, simd: S, words: &[u32], len: usize) -> usize {
        let len = len.min(MOST);
        simd.vectorize(
            #[inline(always)]
            || {
                for start in (0..len).step_by(S::u8s::LEN) {
                    let bytes = bytes(simd, &words[start..], len - start);
                    for (tables, &bytes) in self.0.as_chunks_mut().0.iter_mut().zip(&bytes) {
                        fill(simd, tables, start / 16, bytes);
                    }
                }
            },
        );
        len.div_ceil(8)
    }

    /// For each word of which these are the `digits`, the words of a group that collide with it:
    /// bit i of its byte is `word & group[i] != 0`.
    #[inline(always)]
    pub fn collisions<S: Simd>(&self, simd: S, group: usize, digits: &[S::u8s; 8]) -> S::u8s {
        let mut collisions = S::u8s::splat(simd, 0);
        for (tables, &digit) in self.0.iter().zip(digits) {
            let table = S::u8s::block_splat(u8x16::from_slice(simd, &tables[group % 2][group / 2]));
            collisions |= table.swizzle_dyn_within_blocks(digit);
        }
        collisions
    }
}

/// The digits of a vector's worth of words, of which the first `len` count.
#[inline(always)]
pub fn digits<S: Simd>(simd: S, words: &[u32], len: usize) -> [S::u8s; 8] {
    let [a, b, c, d] = bytes(simd, words, len);
    [a & 15, a >> 4, b & 15, b >> 4, c & 15, c >> 4, d & 15, d >> 4]
}

/// The first, second, third and fourth bytes of a vector's worth of words. Those past `len` get both
/// marks, and so collide with everything.
#[inline(always)]
fn bytes<S: Simd>(simd: S, words: &[u32], len: usize) -> [S::u8s; 4] {
    let words = &words[..S::u8s::LEN];
    let lanes = S::u32s::LEN;
    let (even, odd) = load(simd, words, 0).to_bytes().deinterleave(load(simd, words, lanes).to_bytes());
    let more = load(simd, words, 2 * lanes).to_bytes().deinterleave(load(simd, words, 3 * lanes).to_bytes());
    let (first, third) = even.deinterleave(more.0);
    let (second, fourth) = odd.deinterleave(more.1);
    let mut bytes = [first, second, third, fourth];
    let is_past =
        S::u8s::from_fn(simd, |lane| lane as u8).cast_signed().simd_gt((len.min(S::u8s::LEN) - 1) as i8);
    bytes[3] = is_past.select(S::u8s::splat(simd, u8::MAX), bytes[3]);
    bytes
}

/// Makes the tables of both digits of `bytes`, from entry `start` on.
#[inline(always)]
fn fill<S: Simd>(simd: S, tables: &mut [[[[u8; 16]; MOST / 16]; 2]; 2], start: usize, bytes: S::u8s) {
    // Transposes each 8 by 8 bits, so that byte k of a group says which of its words have bit k.
    let mut groups: S::u64s = bytes.bitcast();
    for (shift, mask) in [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)] {
        let swapped = (groups ^ groups >> shift) & mask;
        groups ^= swapped ^ swapped << shift;
    }
    let groups = groups.to_bytes();
    let lane = S::u8s::from_fn(simd, |lane| lane as u8 % 16);
    let (low, high) = (lane & 3, lane >> 2);
    for parity in 0..2 {
        // For each two bits, the collisions with their four values.
        let first = high + high + 8 * parity as u8;
        let quarters = low.simd_eq(0).select(
            S::u8s::splat(simd, 0),
            groups.swizzle_dyn_within_blocks(first + (!low & 1))
                | groups.swizzle_dyn_within_blocks(first + (low >> 1)),
        );
        for (tables, offset) in tables.iter_mut().zip([0, 8]) {
            let table = quarters.swizzle_dyn_within_blocks(low + offset)
                | quarters.swizzle_dyn_within_blocks(high + offset + 4);
            table.store_slice(&mut tables[parity].as_flattened_mut()[16 * start..][..S::u8s::LEN]);
        }
    }
}
