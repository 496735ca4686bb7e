//! Lists a plain board in sorted order by keeping all its solutions in memory.
//!
//! A listing that comes out sorted cannot use symmetry. A listing in any order can, and searches only an eighth of the
//! board. So if there is enough memory, it is faster to list in any order and then sort.

use super::DRAWN_AT_ONCE;
use super::stencil::Stencil;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::filled;
use crate::search::halves::KEY_ROWS;
use crate::search::tasks::symmetry::{MIRROR, WORTHWHILE};
use crate::search::tasks::task::Task;
use crate::search::workers::Engine;

/// Only boards that start in the left half are kept: those on the right are their mirror images.
pub struct Kept {
    n: usize,
    descending: bool,
    /// The boards, grouped by their first two rows. Each is stored as the key of its rows after the first. A group is
    /// sorted when the reader reaches it.
    groups: Vec<Vec<u64>>,
    is_complete: bool,
    /// The reader's place in ascending order: a group among those of both halves, and how many of its boards are out.
    place: usize,
    read: usize,
}

impl Kept {
    pub fn fits(n: usize, engine: Engine) -> bool {
        /// The memory that n = 16 and 17 need: half their boards at eight bytes each, and the search.
        const MEBIBYTES: [usize; 2] = [96, 448];
        match n.checked_sub(KEY_ROWS) {
            None => n >= WORTHWHILE,
            Some(past) => MEBIBYTES.get(past).is_some_and(|&least| engine.memory >> 20 >= least),
        }
    }

    pub fn new(n: usize, descending: bool) -> Result<Self, Halt> {
        debug_assert!(n - 1 <= KEY_ROWS);
        Ok(Self {
            n,
            descending,
            groups: filled(n.div_ceil(2) * KEY_ROWS, Vec::new())?,
            is_complete: false,
            place: 0,
            read: 0,
        })
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Files the first `unfiled` boards of the paper, from the last. After a failure the rest are still there.
    pub fn file(&mut self, paper: &[u8], unfiled: &mut usize) -> Result<(), Halt> {
        let n = self.n;
        self.is_complete = *unfiled == 0;
        while *unfiled > 0 {
            // Half the boards are not kept, which no branch could predict.
            let mut starts = [0; 64];
            let mut count = 0;
            let from = unfiled.saturating_sub(64);
            for start in (from..*unfiled).rev().map(|board| board * n) {
                starts[count % 64] = start;
                count += usize::from(2 * usize::from(paper[start]) < n);
            }
            for &start in &starts[..count] {
                let key = key(&paper[start..], n);
                let group =
                    &mut self.groups[usize::from(paper[start]) * KEY_ROWS + (key >> (4 * (n - 2))) as usize];
                group.try_reserve(1).inspect_err(|_| *unfiled = start / n + 1)?;
                group.push(key);
            }
            *unfiled = from;
        }
        Ok(())
    }

    pub fn draw<'a>(&mut self, backend: Backend, paper: &'a mut [u8]) -> &'a [u8] {
        let n = self.n;
        let kept = self.groups.len();
        let group_of = |place: usize| if place < kept { place } else { n * KEY_ROWS - 1 - place };
        while self.place < n * KEY_ROWS && self.read == self.groups[group_of(self.place)].len() {
            (self.place, self.read) = (self.place + 1, 0);
        }
        if self.place == n * KEY_ROWS {
            return &[];
        }
        let on_the_right = self.place >= kept;
        let group = group_of(self.place);
        let keys = &mut self.groups[group];
        match self.read {
            0 if on_the_right => keys.reverse(),
            0 => keys.sort_unstable(),
            _ => {}
        }
        let keys = &keys[self.read..][..DRAWN_AT_ONCE.min(keys.len() - self.read)];
        self.read += keys.len();
        // Descending order is the mirror image of ascending order.
        let image = if on_the_right == self.descending { 0 } else { MIRROR };
        let first_queen =
            Task::empty(n).with_queen(0, group / KEY_ROWS).expect("an empty board takes any queen");
        Stencil::new(&first_queen, image).draw(backend, keys, paper)
    }
}

/// ```text
/// board[1..n].fold(0, |key, column| key << 4 | column - (column > board[0]))
/// ```
/// It works on eight columns at once, and reads `KEY_ROWS` of them however short the board is.
#[inline]
fn key(board: &[u8], n: usize) -> u64 {
    const BYTES: u64 = 0x0101_0101_0101_0101;
    let nibbles = |columns: &[u8; 8]| {
        let columns = u64::from_be_bytes(*columns);
        let is_greater = (columns + BYTES * u64::from(127 - board[0])) >> 7 & BYTES;
        let ranks = (columns - is_greater) & (15 * BYTES);
        let pairs = (ranks | ranks >> 4) & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
        (fours | fours >> 16) & 0xffff_ffff
    };
    let (halves, _) = board[1..=KEY_ROWS].as_chunks();
    (nibbles(&halves[0]) << 32 | nibbles(&halves[1])) >> (4 * (KEY_ROWS + 1 - n))
}
