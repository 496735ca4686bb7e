//! The kernel's first step: lists of half boards, and giving them one more row.

use super::plan::{HIGH, LOW, MAX_ROWS, QUEENS, Row};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::grow;
use arrayvec::ArrayVec;
use fearless_simd::{dispatch, prelude::*};

/// Sets of columns whose lists are made together: few enough that the lists stay in the L1 cache.
pub const BATCH: usize = 32;
/// Loads and stores are whole vectors, so every buffer ends in room for the widest.
const SLACK: usize = 16;
/// Bounds the memory of one `Lists`; a task that needs more is split.
const MAX_WORDS: usize = 3 << 19;

/// Where one list lies.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

/// Half boards, list after list, one array for each of their words.
#[derive(Default)]
pub struct Lists {
    pub words: [Vec<u32>; 3],
    len: usize,
    longest: usize,
}

impl Lists {
    pub fn clear(&mut self) {
        (self.len, self.longest) = (0, 0);
    }

    pub fn start_empty_board(&mut self) -> Result<Span, Halt> {
        for word in &mut self.words {
            grow(word, 1 + SLACK)?;
            word[0] = 0;
        }
        (self.len, self.longest) = (1, 1);
        Ok(Span { start: 0, len: 1 })
    }

    /// Appends the list of each set, made from the `source` lists and one more `row`.
    /// `HIGH` is written if `wide`, and `QUEENS` if `listing`.
    pub fn extend(
        &mut self,
        backend: Backend,
        source: (&Self, &[Span]),
        row: &Row,
        sets: &[u32],
        wide: bool,
        listing: bool,
    ) -> Result<[Span; BATCH], Halt> {
        // A list takes boards from one source list for each of its columns, so this is enough.
        let room = self.len + sets.len() * MAX_ROWS / 2 * source.0.longest + SLACK;
        if room * (1 + usize::from(wide) + usize::from(listing)) > MAX_WORDS {
            return Err(Halt::TooBig);
        }
        for (word, used) in self.words.iter_mut().zip([true, wide, listing]) {
            grow(word, if used { room } else { 0 })?;
        }
        macro_rules! filter {
            ($($words:literal),*) => {
                dispatch!(backend.level(), simd => self.filter::<_, $($words),*>(simd, source, row, sets))
            };
        }
        Ok(match (row.wide, wide, listing) {
            (false, _, false) => filter!(false, false, false),
            (true, false, false) => filter!(true, false, false),
            (true, true, false) => filter!(true, true, false),
            (false, _, true) => filter!(false, false, true),
            (true, false, true) => filter!(true, false, true),
            (true, true, true) => filter!(true, true, true),
        })
    }

    #[inline(always)]
    fn filter<S: Simd, const WIDE_IN: bool, const WIDE_OUT: bool, const LISTING: bool>(
        &mut self,
        simd: S,
        (source, spans): (&Self, &[Span]),
        row: &Row,
        sets: &[u32],
    ) -> [Span; BATCH] {
        let lanes = S::u32s::LEN;
        let (lane, zero) = (S::u32s::from_fn(simd, |lane| lane as u32), S::u32s::splat(simd, 0));
        let (read, written) = ([true, WIDE_IN, LISTING], [true, WIDE_OUT, LISTING]);
        let from = source.words.each_ref().map(|word| &word[..]);
        let to = self.words.each_mut().map(|word| &mut word[..]);
        let keeps = row.keeps.map(|keep| S::u32s::splat(simd, keep));
        let (mut len, mut longest, mut made) = (self.len as u32, 0, [Span::default(); BATCH]);
        for (&set, made) in sets.iter().zip(&mut made) {
            let begin = len;
            let mut columns = set & row.free;
            while columns != 0 {
                let column = columns.trailing_zeros() as usize % MAX_ROWS;
                let span = spans[(set ^ columns & columns.wrapping_neg()) as usize];
                columns &= columns - 1;
                let (mut start, end) = (span.start as usize, span.start as usize + span.len as usize);
                let mut left = S::u32s::splat(simd, span.len);
                // An empty list gets its pass too: that costs less than a mispredicted test for it.
                loop {
                    let mut board = [zero; 3];
                    for word in [LOW, HIGH, QUEENS] {
                        if read[word] {
                            board[word] = load(simd, from[word], start);
                        }
                    }
                    let attacks = board[LOW] & row.tests[LOW][column] | board[HIGH] & row.tests[HIGH][column];
                    let fits = attacks.simd_eq(0) & lane.cast_signed().simd_lt(left.cast_signed());
                    for word in [LOW, HIGH, QUEENS] {
                        if written[word] {
                            let longer = board[word].compress(fits) & keeps[word] | row.adds[word][column];
                            longer.store_slice(&mut to[word][len as usize..len as usize + lanes]);
                        }
                    }
                    len += fits.to_bitmask().count_ones();
                    start += lanes;
                    if start >= end {
                        break;
                    }
                    left -= lanes as u32;
                }
            }
            *made = Span { start: begin, len: len - begin };
            longest = made.len.max(longest);
        }
        (self.len, self.longest) = (len as usize, self.longest.max(longest as usize));
        made
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u32], start: usize) -> S::u32s {
    S::u32s::from_slice(simd, &words[start..start + S::u32s::LEN])
}

/// The subsets of `all` of one size, in ascending order (Gosper's hack), `BATCH` at a time.
pub struct Sets {
    next: u32,
    all: u32,
}

impl Sets {
    pub fn new(size: usize, all: u32) -> Self {
        Self { next: (1 << size) - 1, all }
    }
}

impl Iterator for Sets {
    type Item = ArrayVec<u32, BATCH>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let mut sets = ArrayVec::new();
        while self.next <= self.all && !sets.is_full() {
            let set = self.next;
            sets.push(set);
            let carried = set + (set & set.wrapping_neg());
            self.next = carried | (set ^ carried) >> (2 + set.trailing_zeros());
        }
        (!sets.is_empty()).then_some(sets)
    }
}
