//! Listing: a stream of solutions in bounded memory.
//!
//! `rounds` searches as the reader reads. A plain board in a sorted order is `kept` instead, if that pays. Should the
//! memory for it be refused, the rounds go on where they had stopped.

mod chunk;
mod desert;
mod kept;
mod rounds;
pub mod stencil;

pub use desert::Oracle;

use super::workers::Engine;
use crate::error::Halt;
use crate::order::Order;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use kept::Kept;
use rounds::Rounds;
use std::ops::Range;

/// The most boards that are drawn at once. With many more, they would leave the cache before the reader copies them.
const DRAWN_AT_ONCE: usize = 4096;

pub struct Stream {
    /// `None` if every board is on the paper already.
    search: Option<Search>,
    n: usize,
    /// Boards are drawn a whole batch at a time, however few the reader takes.
    paper: Vec<u8>,
    unread: Range<usize>,
}

struct Search {
    rounds: Rounds,
    /// How many boards come before the next one of `rounds`.
    position: u64,
    /// The position from which `kept` takes over, until it does.
    keep_from: Option<u64>,
    kept: Option<Kept>,
}

impl Search {
    /// Draws more boards on the paper, and gives their length.
    fn draw(&mut self, n: usize, paper: &mut Vec<u8>, watch: &mut Watch) -> Result<usize, Halt> {
        if self.keep_from.take_if(|from| self.position >= *from).is_some() {
            let settings = self.rounds.settings;
            self.kept = Kept::new(n, settings.order, settings.engine, self.position).ok();
        }
        match self.kept.as_mut().map(|kept| kept.draw(paper, watch)) {
            // That can happen only before it has given any board.
            None | Some(Err(Halt::OutOfMemory)) => self.kept = None,
            Some(drawn) => return drawn,
        }
        let length = self.rounds.draw(paper, watch)?.len();
        self.position = self.position.saturating_add((length / n) as u64);
        Ok(length)
    }
}

impl Stream {
    /// A sorted stream may `start` at one of its solutions, which has that position.
    pub fn new(
        puzzle: &Puzzle,
        (order, unique): (Order, bool),
        start: Option<(u64, &[u8])>,
        engine: Engine,
        oracle: Oracle,
    ) -> Result<Self, Halt> {
        let n = puzzle.size();
        let mut rounds = Rounds::new(puzzle, order, unique, engine, oracle)?;
        start.map_or(Ok(()), |(_, solution)| rounds.seek(solution))?;
        let position = start.map_or(0, |(position, _)| position);
        let may_keep = puzzle.is_plain() && !unique && order != Order::Any;
        // After a skip the reader may well skip again, so nothing is kept at once.
        let streamed = may_keep
            .then(|| Kept::pays_after(n, engine))
            .flatten()
            .filter(|&boards| start.is_none() || boards > 0);
        let keep_from = streamed.map(|boards| position + boards);
        Ok(Self {
            search: Some(Search { rounds, position, keep_from, kept: None }),
            ..Self::of(Vec::new(), n)
        })
    }

    /// A stream of boards that are known already.
    pub fn of(boards: Vec<u8>, n: usize) -> Self {
        Self { search: None, n, unread: 0..boards.len(), paper: boards }
    }

    /// A reader that will take only a small part of the boards is better served without keeping them all.
    pub fn expect_at_most(&mut self, boards: u64) {
        if let Some(Search { position, keep_from, .. }) = &mut self.search {
            keep_from.take_if(|from| boards / Kept::STREAMED_PARTS < from.saturating_sub(*position));
        }
    }

    pub fn is_searching(&self) -> bool {
        self.search.is_some()
    }

    /// Skips boards that have been found already. If there are not enough of those, it does nothing and returns false.
    pub fn skip_in_hand(&mut self, boards: u64) -> bool {
        let in_hand = (self.unread.len() / self.n) as u64;
        let is_enough = boards <= in_hand || !self.is_searching();
        if is_enough {
            self.unread.start += boards.min(in_hand) as usize * self.n;
        }
        is_enough
    }

    pub fn next_batch(&mut self, most: usize, watch: &mut Watch) -> Result<&[u8], Halt> {
        if let Some(search) = &mut self.search {
            watch.tick(|| search.kept.as_ref().map_or(search.rounds.done(), Kept::done))?;
            if self.unread.is_empty() {
                self.unread = 0..search.draw(self.n, &mut self.paper, watch)?;
            }
        }
        let start = self.unread.start;
        self.unread.start += self.unread.len().min(most.saturating_mul(self.n));
        Ok(&self.paper[start..self.unread.start])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Backend;
    use crate::progress::Clock;
    use std::ops::ControlFlow::{Break, Continue};

    /// Cancels come by the work done, so they fall inside the search on a machine of any speed.
    #[test]
    fn a_kept_listing_that_is_cancelled_as_it_fills_loses_nothing() {
        let (n, mut ticks, mut clock) = (15, 0, Clock::eager());
        let engine = Engine::new(Backend::best(), 1, n);
        let mut stream =
            Stream::new(&Puzzle::new(n).unwrap(), (Order::Ascending, false), None, engine, None).unwrap();
        let mut report = |_| {
            ticks += 1;
            if ticks % 701 == 0 { Break(()) } else { Continue(()) }
        };
        let (mut boards, mut cancels_before_the_first) = (0, 0);
        loop {
            match stream.next_batch(usize::MAX, &mut clock.watch(&mut report)) {
                Ok([]) => break,
                Ok(batch) => boards += batch.len() / n,
                Err(_) => cancels_before_the_first += usize::from(boards == 0),
            }
        }
        assert!(boards == 2_279_184 && cancels_before_the_first > 1, "{boards} {cancels_before_the_first}");
    }
}
