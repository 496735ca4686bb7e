//! The stream of solutions that users read.
//!
//! A sorted listing cannot use symmetry as it goes. But if the board is plain and small enough to
//! keep, it is faster to list it in any order, which searches an eighth, and then to sort.

use super::listing::{BATCH, Listing};
use super::stencil::Stencil;
use super::symmetry::{MIRROR, WORTHWHILE};
use super::task::{MAX_SIZE, Task};
use super::walk::Order;
use super::workers::Engine;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::grow;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use std::ops::Range;

/// The largest board that is kept, which takes 10 MB. A board is a key, with four bits a row.
const KEPT_SIZE: usize = 15;

pub struct Stream {
    listing: Listing,
    kept: Option<Kept>,
    backend: Backend,
    n: usize,
    /// Boards are drawn a whole batch at a time, however few the reader takes.
    paper: Vec<u8>,
    unread: Range<usize>,
}

impl Stream {
    pub fn new(puzzle: &Puzzle, order: Order, unique: bool, engine: Engine) -> Result<Self, Halt> {
        let n = puzzle.size();
        let keep =
            puzzle.is_plain() && !unique && order != Order::Any && (WORTHWHILE..=KEPT_SIZE).contains(&n);
        Ok(Self {
            listing: Listing::new(puzzle, if keep { Order::Any } else { order }, unique, engine)?,
            kept: keep.then(|| Kept { n, descending: order == Order::Descending, ..Kept::default() }),
            backend: engine.backend,
            n,
            paper: Vec::new(),
            unread: 0..0,
        })
    }

    pub fn next_batch(&mut self, most: usize, watch: &mut Watch) -> Result<&[u8], Halt> {
        watch.tick(|| self.listing.done())?;
        if self.unread.is_empty() {
            self.unread = 0..self.draw(watch)?.len();
        }
        let start = self.unread.start;
        self.unread.start += self.unread.len().min(most.saturating_mul(self.n));
        Ok(&self.paper[start..self.unread.start])
    }

    fn draw(&mut self, watch: &mut Watch) -> Result<&[u8], Halt> {
        let Some(kept) = &mut self.kept else { return self.listing.draw(&mut self.paper, watch) };
        // A failure loses no board: room comes first.
        grow(&mut self.paper, BATCH * self.n + MAX_SIZE)?;
        while !kept.is_complete {
            kept.reserve()?;
            kept.file(self.listing.draw(&mut self.paper, watch)?);
        }
        Ok(kept.draw(self.backend, &mut self.paper))
    }
}

/// Only boards that start in the left half are kept: those on the right are their mirror images.
#[derive(Default)]
struct Kept {
    n: usize,
    descending: bool,
    /// By the first row's column. Each is sorted when the reader reaches it.
    groups: [Vec<u64>; KEPT_SIZE.div_ceil(2)],
    is_complete: bool,
    /// The reader's place in ascending order: a first column, and how many of its boards are out.
    first: usize,
    read: usize,
}

impl Kept {
    fn reserve(&mut self) -> Result<(), Halt> {
        Ok(self.groups[..self.n.div_ceil(2)].iter_mut().try_for_each(|group| group.try_reserve(BATCH))?)
    }

    fn file(&mut self, boards: &[u8]) {
        self.is_complete = boards.is_empty();
        for board in boards.chunks_exact(self.n).filter(|board| 2 * usize::from(board[0]) < self.n) {
            self.groups[usize::from(board[0])]
                .push(board.iter().fold(0, |key, &column| key << 4 | u64::from(column)));
        }
    }

    fn draw<'a>(&mut self, backend: Backend, paper: &'a mut [u8]) -> &'a [u8] {
        let n = self.n;
        let group_of = |first: usize| first.min(n - 1 - first);
        while self.first < n && self.read == self.groups[group_of(self.first)].len() {
            (self.first, self.read) = (self.first + 1, 0);
        }
        if self.first == n {
            return &[];
        }
        let on_the_right = group_of(self.first) != self.first;
        let keys = &mut self.groups[group_of(self.first)];
        match self.read {
            0 if on_the_right => keys.reverse(),
            0 => keys.sort_unstable(),
            _ => {}
        }
        let keys = &keys[self.read..][..BATCH.min(keys.len() - self.read)];
        self.read += keys.len();
        // Descending order is the mirror image of ascending order.
        let image = if on_the_right == self.descending { 0 } else { MIRROR };
        Stencil::new(&Task::empty(n), image).draw(backend, keys, paper)
    }
}
