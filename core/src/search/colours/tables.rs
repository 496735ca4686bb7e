//! Tests one placement against a whole slice, by looking it up in tables that are made for the slice.
//!
//! For every two rows of the grid, and every two columns in them, an entry has the lanes that queens there
//! do not attack. So a placement is one offset for every two of its rows, and the lanes that fit it are
//! the AND of those entries.

use super::grids::{ABSENT, Grid};
use super::pace::Pace;
use super::placements::Placement;
use super::slices::{DIAGONALS, WIDEST_VECTOR};
use crate::error::Halt;
use crate::memory::grow;
use crate::search::shards::colour_1::MOST_LINES;
use arrayvec::ArrayVec;
use fearless_simd::prelude::*;

/// An offset counts words. Every `u16` is within the tables, so a look-up needs no bounds check.
const OFFSETS: usize = 1 << u16::BITS;
const LENGTH: usize = OFFSETS + DEPTH * WIDEST_VECTOR;
/// The most slices whose entries lie side by side.
pub const DEPTH: usize = 4;

/// The entries that fit no lane, and that fit every lane with a placement in it. The rows' entries follow.
const NOTHING: usize = 0;
const EVERYTHING: usize = 1;
const _: () = assert!((2 + MOST_LINES / 2 * (MOST_LINES * MOST_LINES - 1)) * 2 * WIDEST_VECTOR <= OFFSETS);

pub type Entries = [u32; LENGTH];

#[derive(Default)]
pub struct Tables(Vec<u32>);

impl Tables {
    pub const BYTES: usize = size_of::<Entries>();

    /// The entries start on a cache line.
    pub fn entries(&mut self) -> Result<&mut Entries, Halt> {
        grow(&mut self.0, LENGTH + WIDEST_VECTOR)?;
        let skipped = self.0.as_ptr().addr().wrapping_neg() / size_of::<u32>() % WIDEST_VECTOR;
        Ok(self.0[skipped..].first_chunk_mut().expect("the buffer has a cache line to spare"))
    }
}

/// A placement's offsets are packed four to a word. Loaded one by one, they are worse: the compiler
/// gathers them in a vector only to take them out again.
#[inline(always)]
fn entry_of(offsets: &[u64], lookup: usize) -> usize {
    usize::from((offsets[lookup / 4] >> (16 * (lookup % 4))) as u16)
}

/// The lanes of the slice at `depth` that fit a placement.
#[inline(always)]
pub fn fits<S: Simd, const LOOKUPS: usize>(
    simd: S,
    entries: &Entries,
    offsets: &[u64],
    depth: usize,
) -> S::u32s {
    let mut lanes = S::u32s::splat(simd, u32::MAX);
    for lookup in 0..LOOKUPS {
        let start = entry_of(offsets, lookup) + depth * S::u32s::LEN;
        lanes &= S::u32s::from_slice(simd, &entries[start..start + S::u32s::LEN]);
    }
    lanes
}

/// One word of `fits`, at depth 0.
#[inline(always)]
pub fn fits_in_word<const LOOKUPS: usize>(entries: &Entries, offsets: &[u64], word: usize) -> u32 {
    let mut lanes = u32::MAX;
    for lookup in 0..LOOKUPS {
        lanes &= entries[entry_of(offsets, lookup) + word % WIDEST_VECTOR];
    }
    lanes
}

/// A list of placements as their offsets into the tables.
#[derive(Default)]
pub struct Lookups {
    /// By row of the list and by column, the diagonals of the square.
    rows: ArrayVec<[[u8; 2]; MOST_LINES], MOST_LINES>,
    width: usize,
    /// The slices whose entries lie side by side, and the words from one entry to the next.
    pub depth: usize,
    stride: usize,
    /// The offsets of each placement: 2, 3, 4 or 8 of them.
    pub each: usize,
    pub offsets: Vec<u64>,
}

impl Lookups {
    pub fn bytes(&self) -> usize {
        size_of::<u64>() * self.offsets.capacity()
    }

    /// Makes room for a number of placements, which fit nothing yet. If the entries of `depth` slices would not fit
    /// in the tables, it takes a depth of 2.
    pub fn start(
        &mut self,
        grid: &Grid,
        light_rows: u16,
        words: usize,
        depth: usize,
        placements: usize,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        self.rows = grid.rows(light_rows).map(|row| grid.diagonals[row]).collect();
        self.width = grid.width;
        self.each = match self.rows.len().div_ceil(2) {
            few @ ..=4 => few.max(2),
            _ => MOST_LINES / 2,
        };
        self.depth = if self.entries() * depth * words <= OFFSETS { depth } else { 2 };
        self.stride = words * self.depth;
        debug_assert!(self.depth <= DEPTH && self.entries() * self.stride <= OFFSETS);
        pace.refill(&mut self.offsets, placements * self.each.div_ceil(4), NOTHING as u64)
    }

    /// Makes the placement at an index fit nothing again.
    pub fn erase(&mut self, index: usize) {
        let packed = self.each.div_ceil(4);
        self.offsets[index * packed..][..packed].fill(NOTHING as u64);
    }

    /// The last two columns are the same, and so need no entry.
    fn entries_of_two_rows(&self) -> usize {
        (self.width * self.width).saturating_sub(1)
    }

    fn entries(&self) -> usize {
        2 + self.rows.len() / 2 * self.entries_of_two_rows() + self.rows.len() % 2 * self.width
    }

    /// Returns a function that stores the offsets of a placement at an index.
    ///
    /// A byte of its columns holds two rows' columns, of which the second is 0 if there is none. So one
    /// entry's number is `low + high * width + first`, and this works out four of them at once.
    pub fn packer(&self) -> impl Fn(&mut [u64], usize, Placement) + use<> {
        const NIBBLES: u64 = 0x000f_000f_000f_000f;
        let width = self.width as u64;
        let unit = self.stride as u64;
        let packed = self.each.div_ceil(4);
        let first = |lookup: usize| {
            if 2 * lookup < self.rows.len() { 2 + lookup * self.entries_of_two_rows() } else { EVERYTHING }
        };
        let firsts = [0, 4].map(|start| {
            (0..4).fold(0, |word, lookup| word | (first(start + lookup) as u64) << (16 * lookup))
        });
        move |offsets, index, placement| {
            for (part, firsts) in firsts.into_iter().enumerate().take(packed) {
                let bytes = u64::from((placement.columns >> (32 * part)) as u32);
                let halves = (bytes | bytes << 16) & 0x0000_ffff_0000_ffff;
                let spread = halves | halves << 8;
                offsets[index * packed + part] =
                    ((spread & NIBBLES) + (spread >> 4 & NIBBLES) * width + firsts) * unit;
            }
        }
    }

    /// Makes this list's entries for a slice, at `depth`.
    #[inline(always)]
    pub fn tabulate<S: Simd>(&self, simd: S, slice: &[u32], entries: &mut Entries, depth: usize) {
        let words = S::u32s::LEN;
        let width = self.width;
        let zero = S::u32s::splat(simd, 0);
        let slice = &slice[..DIAGONALS * words];
        let entries = &mut entries[depth * words..];
        zero.store_slice(&mut entries[NOTHING * self.stride..][..words]);
        free(simd, slice, [ABSENT; 2]).store_slice(&mut entries[EVERYTHING * self.stride..][..words]);
        let mut at = 2 * self.stride;
        for rows in self.rows.chunks(2) {
            let mut first = [zero; MOST_LINES];
            for (lanes, &diagonals) in first.iter_mut().zip(&rows[0][..width]) {
                *lanes = free(simd, slice, diagonals);
            }
            // A last row that is alone has one second column, which attacks nothing.
            let seconds = rows.get(1).map_or(&[[ABSENT; 2]][..], |second| &second[..width]);
            for (column, &diagonals) in seconds.iter().enumerate() {
                let second = free(simd, slice, diagonals);
                for &lanes in &first[..width - usize::from(rows.len() == 2 && column + 1 == width)] {
                    (lanes & second).store_slice(&mut entries[at..at + words]);
                    at += self.stride;
                }
            }
        }
    }
}

/// The lanes of a slice that leave both of a square's diagonals free.
#[inline(always)]
fn free<S: Simd>(simd: S, slice: &[u32], [one, other]: [u8; 2]) -> S::u32s {
    let [one, other] =
        [usize::from(one) % DIAGONALS * S::u32s::LEN, usize::from(other) % DIAGONALS * S::u32s::LEN];
    S::u32s::from_slice(simd, &slice[one..one + S::u32s::LEN])
        & S::u32s::from_slice(simd, &slice[other..other + S::u32s::LEN])
}
