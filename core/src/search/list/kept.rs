//! Lists a plain board in sorted order by keeping all its solutions in memory.
//!
//! A listing that comes out sorted cannot use symmetry. A listing in any order can, and searches only an eighth of the
//! board. So if there is enough memory, it is faster to list in any order and then sort.

use super::DRAWN_AT_ONCE;
use super::rounds::Rounds;
use super::stencil::Stencil;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{filled, grow, push};
use crate::order::Order;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::halves::KEY_ROWS;
use crate::search::tasks::symmetry::{MIRROR, WORTHWHILE};
use crate::search::tasks::task::{Task, WIDEST};
use crate::search::workers::Engine;

/// Only boards that start in the left half are kept: those on the right are their mirror images.
pub struct Kept {
    n: usize,
    descending: bool,
    backend: Backend,
    /// The listing in any order, until it has ended.
    source: Option<Rounds>,
    /// The boards, grouped by their first two rows. Each is stored as the key of its rows after the first. A group is
    /// sorted when the reader reaches it.
    groups: Vec<Vec<u64>>,
    /// The reader's place in ascending order: a group among those of both halves, and how many of its boards are out.
    place: usize,
    read: usize,
    /// The place whose group is in order.
    sorted: Option<usize>,
}

impl Kept {
    /// Keeping all the boards takes as long as streaming this many times the number that `pays_after` gives.
    pub const STREAMED_PARTS: u64 = 20;

    /// How many boards a reader must take before it pays to keep them all. `None` if they do not fit.
    ///
    /// Keeping them delays the next board, by seconds at n = 17. So by default a large board is first streamed, for about
    /// a fiftieth of its boards. A reader that wants only a few then has them at once, and any other loses little.
    pub fn pays_after(n: usize, engine: Engine) -> Option<u64> {
        /// From `WORTHWHILE` on: the MiB for half the boards at eight bytes each and for the search, and that fiftieth.
        const NEEDS: [(usize, u64); 6] = [(4, 0), (4, 0), (8, 0), (24, 0), (96, 200_000), (448, 1_500_000)];
        let &(needed, streamed) = NEEDS.get(n.checked_sub(WORTHWHILE)?)?;
        let memory = if streamed > 0 { engine.ample_memory(1) } else { engine.usual_memory() };
        (memory >> 20 >= needed).then_some(if engine.memory.is_some() { 0 } else { streamed })
    }

    /// It starts after so many boards.
    pub fn new(n: usize, order: Order, engine: Engine, start: u64) -> Result<Self, Halt> {
        debug_assert!(n - 1 <= KEY_ROWS);
        Ok(Self {
            n,
            descending: order == Order::Descending,
            backend: engine.backend,
            source: Some(Rounds::new(
                &Puzzle::from_grid(n, Vec::new(), None),
                Order::Any,
                false,
                engine,
                None,
            )?),
            groups: filled(n.div_ceil(2) * KEY_ROWS, Vec::new())?,
            place: 0,
            read: start as usize,
            sorted: None,
        })
    }

    /// Draws up to `DRAWN_AT_ONCE` more boards on the paper, and gives their length. A cancel loses nothing, but after a
    /// lack of memory it must not be used again.
    pub fn draw(&mut self, paper: &mut Vec<u8>, watch: &mut Watch) -> Result<usize, Halt> {
        grow(paper, DRAWN_AT_ONCE * self.n + WIDEST)?;
        while let Some(source) = &mut self.source {
            match source.draw(paper, watch)?.len() / self.n {
                0 => self.source = None,
                boards => self.file(paper, boards)?,
            }
        }
        Ok(self.draw_sorted(paper))
    }

    pub fn done(&self) -> f64 {
        self.source.as_ref().map_or(1.0, Rounds::done)
    }

    fn file(&mut self, paper: &[u8], boards: usize) -> Result<(), Halt> {
        let n = self.n;
        for first in (0..boards).step_by(64) {
            // Half the boards are not kept, which no branch could predict.
            let mut starts = [0; 64];
            let mut count = 0;
            for start in (first..boards.min(first + 64)).map(|board| board * n) {
                starts[count % 64] = start;
                count += usize::from(2 * usize::from(paper[start]) < n);
            }
            for &start in &starts[..count] {
                let key = key(&paper[start..], n);
                push(
                    &mut self.groups[usize::from(paper[start]) * KEY_ROWS + (key >> (4 * (n - 2))) as usize],
                    key,
                )?;
            }
        }
        Ok(())
    }

    fn draw_sorted(&mut self, paper: &mut [u8]) -> usize {
        let n = self.n;
        let kept = self.groups.len();
        let group_of = |place: usize| if place < kept { place } else { n * KEY_ROWS - 1 - place };
        while self.place < n * KEY_ROWS && self.read >= self.groups[group_of(self.place)].len() {
            self.read -= self.groups[group_of(self.place)].len();
            self.place += 1;
        }
        if self.place == n * KEY_ROWS {
            return 0;
        }
        let on_the_right = self.place >= kept;
        let group = group_of(self.place);
        let keys = &mut self.groups[group];
        if self.sorted.replace(self.place) != Some(self.place) {
            // On the right, the group is mostly sorted already, from its turn on the left.
            keys.sort_unstable();
            if on_the_right {
                keys.reverse();
            }
        }
        let keys = &keys[self.read..][..DRAWN_AT_ONCE.min(keys.len() - self.read)];
        self.read += keys.len();
        // Descending order is the mirror image of ascending order.
        let image = if on_the_right == self.descending { 0 } else { MIRROR };
        let first_queen =
            Task::empty(n).with_queen(0, group / KEY_ROWS).expect("an empty board takes any queen");
        Stencil::new(&first_queen, image).draw(self.backend, keys, paper).len()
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
