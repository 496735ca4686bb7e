//! Polls inside the loops over a list, whose length grows with the memory that a count may use.

use crate::error::Halt;
use crate::search::Poll;

/// How many items of work pass between two polls. It must be a power of two. Below 2^11 the polls cost time, and above
/// 2^17 a cancel would be late.
pub const PIECE: usize = 1 << 14;

pub struct Pace<'a> {
    poll: Poll<'a>,
    unreported: usize,
}

impl<'a> Pace<'a> {
    pub fn new(poll: Poll<'a>) -> Self {
        Self { poll, unreported: 0 }
    }

    /// Notes some items of work, and polls once there have been enough.
    #[inline]
    pub fn spend(&mut self, items: usize) -> Result<(), Halt> {
        self.unreported += items;
        if self.unreported < PIECE {
            return Ok(());
        }
        self.unreported = 0;
        (self.poll)()
    }

    /// For the body of a loop that counts its items. It costs less than `spend(1)`.
    #[inline(always)]
    pub fn at(&mut self, index: usize) -> Result<(), Halt> {
        if index % PIECE == PIECE - 1 { self.spend(PIECE) } else { Ok(()) }
    }

    /// Lengthens `items` to at least `len`. The first touch of many pages takes long.
    #[inline(always)]
    pub fn grow<T: Clone>(&mut self, items: &mut Vec<T>, len: usize, item: T) -> Result<(), Halt> {
        items.try_reserve(len.saturating_sub(items.len()))?;
        while items.len() < len {
            let piece = PIECE.min(len - items.len());
            items.resize(items.len() + piece, item.clone());
            self.spend(piece)?;
        }
        Ok(())
    }

    /// `memory::refill`, with polls.
    #[inline(always)]
    pub fn refill<T: Clone>(&mut self, items: &mut Vec<T>, len: usize, item: T) -> Result<(), Halt> {
        items.clear();
        items.try_reserve_exact(len)?;
        self.grow(items, len, item)
    }
}
