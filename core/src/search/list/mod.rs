//! Listing: a stream of solutions in bounded memory.
//!
//! `rounds` searches as the reader reads. A plain board in a sorted order is `kept` instead, if it fits.

mod chunk;
mod kept;
mod rounds;
pub mod stencil;

use super::tasks::task::WIDEST;
use super::workers::Engine;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::grow;
use crate::order::Order;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use kept::Kept;
use rounds::Rounds;
use std::ops::Range;

/// The most boards that are drawn at once. With many more, they would leave the cache before the reader copies them.
const DRAWN_AT_ONCE: usize = 4096;

/// Says whether a puzzle has a solution, if it can tell soon.
pub type Oracle = fn(&Puzzle, Backend, &mut Watch) -> Result<Option<bool>, Halt>;

pub struct Stream {
    /// `None` if every board is on the paper already.
    rounds: Option<Rounds>,
    kept: Option<Kept>,
    backend: Backend,
    n: usize,
    /// Boards are drawn a whole batch at a time, however few the reader takes.
    paper: Vec<u8>,
    unread: Range<usize>,
    /// The boards on the paper that `kept` has yet to take.
    unfiled: usize,
}

impl Stream {
    pub fn new(
        puzzle: &Puzzle,
        order: Order,
        unique: bool,
        engine: Engine,
        oracle: Oracle,
    ) -> Result<Self, Halt> {
        let n = puzzle.size();
        let keep = puzzle.is_plain() && !unique && order != Order::Any && Kept::fits(n, engine);
        Ok(Self {
            rounds: Some(Rounds::new(puzzle, if keep { Order::Any } else { order }, unique, engine, oracle)?),
            kept: keep.then(|| Kept::new(n, order == Order::Descending)).transpose()?,
            backend: engine.backend,
            n,
            paper: Vec::new(),
            unread: 0..0,
            unfiled: 0,
        })
    }

    /// A sorted stream that starts at one of its solutions.
    pub fn from_solution(
        puzzle: &Puzzle,
        solution: &[u8],
        order: Order,
        engine: Engine,
        oracle: Oracle,
    ) -> Result<Self, Halt> {
        let mut rounds = Rounds::new(puzzle, order, false, engine, oracle)?;
        rounds.seek(solution)?;
        Ok(Self { rounds: Some(rounds), backend: engine.backend, ..Self::of(Vec::new(), puzzle.size()) })
    }

    /// A stream of boards that are known already.
    pub fn of(boards: Vec<u8>, n: usize) -> Self {
        Self {
            rounds: None,
            kept: None,
            backend: Backend::PORTABLE,
            n,
            unread: 0..boards.len(),
            paper: boards,
            unfiled: 0,
        }
    }

    pub fn is_searching(&self) -> bool {
        self.rounds.is_some()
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
        if let Some(rounds) = &self.rounds {
            watch.tick(|| rounds.done())?;
        }
        if self.unread.is_empty() {
            self.unread = 0..self.draw(watch)?.len();
        }
        let start = self.unread.start;
        self.unread.start += self.unread.len().min(most.saturating_mul(self.n));
        Ok(&self.paper[start..self.unread.start])
    }

    fn draw(&mut self, watch: &mut Watch) -> Result<&[u8], Halt> {
        let Some(rounds) = &mut self.rounds else { return Ok(&[]) };
        let Some(kept) = &mut self.kept else { return rounds.draw(&mut self.paper, watch) };
        grow(&mut self.paper, DRAWN_AT_ONCE * self.n + WIDEST)?;
        while !kept.is_complete() {
            if self.unfiled == 0 {
                self.unfiled = rounds.draw(&mut self.paper, watch)?.len() / self.n;
            }
            kept.file(&self.paper, &mut self.unfiled)?;
        }
        Ok(kept.draw(self.backend, &mut self.paper))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Clock;
    use std::ops::ControlFlow::{Break, Continue};

    /// Cancels come by the work done, so they fall inside the search on a machine of any speed.
    #[test]
    fn a_kept_listing_that_is_cancelled_as_it_fills_loses_nothing() {
        let (n, mut ticks, mut clock) = (15, 0, Clock::eager());
        let engine = Engine::new(Backend::best(), 1, n);
        let mut stream =
            Stream::new(&Puzzle::new(n).unwrap(), Order::Ascending, false, engine, |_, _, _| Ok(None))
                .unwrap();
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
