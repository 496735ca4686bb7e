//! The join's first step: lists of half boards, and giving them one more row.

use super::plan::{COLUMNS, HIGH, LOW, QUEENS, Stage};
use super::sets::BATCH;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::grow;
use fearless_simd::{dispatch, prelude::*};

/// Loads and stores are whole vectors, up to four at once, so every array ends in room for those.
pub const SLACK: usize = 64;
/// A buffer grows by an eighth, plus this many words. Below `SLACK`, growing might leave no room for a vector.
const GROWTH: usize = 16 * SLACK;
/// A buffer that passes this many words reserves its whole limit at once. With a higher value, growing would leave
/// large freed copies behind, and the process would use more memory.
const LARGE: usize = 1 << 17;

/// Where one list lies.
#[derive(Clone, Copy, Default)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    pub fn ends(self) -> (usize, usize) {
        (self.start as usize, self.start as usize + self.len as usize)
    }
}

/// Half boards, list after list.
pub struct HalfBoards {
    /// An array for each word in use, all of one length: `LOW`, `HIGH` if `wide`, `QUEENS` if `listing`.
    buffer: Vec<u32>,
    /// The most words of the buffer. A task that needs more is split.
    limit: usize,
    wide: bool,
    listing: bool,
    len: usize,
}

impl HalfBoards {
    pub fn new(limit: usize) -> Self {
        Self { buffer: Vec::new(), limit, wide: false, listing: false, len: 0 }
    }

    pub fn clear(&mut self, wide: bool, listing: bool) {
        (self.wide, self.listing, self.len) = (wide, listing, 0);
    }

    /// Makes the one list of the empty set.
    pub fn start(&mut self, wide: bool, listing: bool) -> Result<Span, Halt> {
        self.clear(wide, listing);
        while self.room() <= SLACK {
            self.enlarge()?;
        }
        let room = self.room();
        (0..self.arrays()).for_each(|array| self.buffer[array * room] = 0);
        self.len = 1;
        Ok(Span { start: 0, len: 1 })
    }

    pub fn len(&self) -> usize {
        self.len
    }

    fn arrays(&self) -> usize {
        1 + usize::from(self.wide) + usize::from(self.listing)
    }

    /// The length of each array.
    fn room(&self) -> usize {
        self.buffer.len() / self.arrays()
    }

    /// The array of each word. A word that is not in use gets another's, which must not be read as its own.
    #[inline(always)]
    pub fn words(&self) -> [&[u32]; 3] {
        let room = self.room();
        let low = 0;
        let high = usize::from(self.wide);
        let queens = self.arrays() - 1;
        [low, high, queens].map(|array| &self.buffer[array * room..][..room])
    }

    pub fn low_mut(&mut self) -> &mut [u32] {
        &mut self.buffer
    }

    #[cold]
    fn enlarge(&mut self) -> Result<(), Halt> {
        let words = self.buffer.len();
        let room = self.room();
        let wanted = (words + words / 8 + GROWTH).min(self.limit);
        if wanted == words {
            return Err(Halt::TooBig);
        } else if wanted > LARGE {
            self.buffer.try_reserve_exact(self.limit - words)?;
        }
        grow(&mut self.buffer, wanted)?;
        // Each array but the first moves up to its new start, the last one first.
        for array in (1..self.arrays()).rev() {
            let start = array * self.room();
            self.buffer.copy_within(array * room..array * room + self.len, start);
        }
        Ok(())
    }

    /// Appends the list of each set, made from the `source` lists and one more `row`.
    pub fn extend(
        &mut self,
        backend: Backend,
        source: (&Self, &[Span]),
        row: &Stage,
        sets: &[u32],
        made: &mut [Span; BATCH],
    ) -> Result<(), Halt> {
        macro_rules! filter {
            ($($words:literal),*) => {
                dispatch!(backend.level(), simd => self.filter::<_, $($words),*>(simd, source, row, sets, made))
            };
        }
        loop {
            let fitted = match (row.wide, self.wide, self.listing) {
                (false, _, false) => filter!(false, false, false),
                (true, false, false) => filter!(true, false, false),
                (true, true, false) => filter!(true, true, false),
                (false, _, true) => filter!(false, false, true),
                (true, false, true) => filter!(true, false, true),
                (true, true, true) => filter!(true, true, true),
            };
            match fitted {
                Some(()) => return Ok(()),
                None => self.enlarge()?,
            }
        }
    }

    /// `None` if there is too little room, and then nothing is appended. It stands for:
    ///
    /// ```text
    /// for set in sets, column in set & row.free, board in source[set - column]:
    ///     if board & row.tests[column] == 0:
    ///         append board & row.keeps | row.adds[column]
    /// ```
    #[inline(always)]
    fn filter<S: Simd, const WIDE_IN: bool, const WIDE_OUT: bool, const LISTING: bool>(
        &mut self,
        simd: S,
        (source, spans): (&Self, &[Span]),
        row: &Stage,
        sets: &[u32],
        made: &mut [Span; BATCH],
    ) -> Option<()> {
        let lanes = S::u32s::LEN;
        let lane = S::u32s::from_fn(simd, |lane| lane as u32);
        let zero = S::u32s::splat(simd, 0);
        let read = [true, WIDE_IN, LISTING];
        let written = [true, WIDE_OUT, LISTING];
        let from = source.words();
        let room = self.room();
        let (low, rest) = self.buffer.split_at_mut(room);
        let (high, rest) = rest.split_at_mut(if WIDE_OUT { room } else { 0 });
        let to = [low, high, &mut rest[..if LISTING { room } else { 0 }]];
        let keeps = row.keeps.map(|keep| S::u32s::splat(simd, keep));
        let mut len = self.len as u32;
        for (&set, made) in sets.iter().zip(made) {
            let begin = len;
            let mut columns = set & row.free;
            while columns != 0 {
                let column = columns.trailing_zeros() as usize % COLUMNS;
                let lowest = columns & columns.wrapping_neg();
                let span = spans[(set ^ lowest) as usize];
                columns &= columns - 1;
                let (mut start, end) = span.ends();
                let mut left = S::u32s::splat(simd, span.len);
                let tests = [row.tests[LOW][column], row.tests[HIGH][column]];
                let adds = [row.adds[LOW][column], row.adds[HIGH][column], row.adds[QUEENS][column]];
                // An empty list gets its pass too: that costs less than a mispredicted test for it.
                loop {
                    let mut board = [zero; 3];
                    for word in [LOW, HIGH, QUEENS] {
                        if read[word] {
                            board[word] = load(simd, from[word], start);
                        }
                    }
                    let attacks = board[LOW] & tests[LOW] | board[HIGH] & tests[HIGH];
                    let is_in_list = lane.cast_signed().simd_lt(left.cast_signed());
                    let fits = attacks.simd_eq(0) & is_in_list;
                    for word in [LOW, HIGH, QUEENS] {
                        if written[word] {
                            let kept = if word == QUEENS { board[word] } else { board[word] & keeps[word] };
                            let longer = (kept | adds[word]).compress(fits);
                            longer.store_slice(to[word].get_mut(len as usize..len as usize + lanes)?);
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
        }
        if len as usize + SLACK > room {
            return None;
        }
        self.len = len as usize;
        Some(())
    }
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, words: &[u32], start: usize) -> S::u32s {
    S::u32s::from_slice(simd, &words[start..start + S::u32s::LEN])
}
