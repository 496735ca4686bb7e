//! Splits a long exact search into parts, which threads can run side by side.
//!
//! The work goes in *rounds*, in which each part takes the same number of steps. Between rounds, the parts with the most
//! left give a branch to a new one. If several find a solution in one round, the first of them wins. Nothing in this
//! depends on the threads, so neither does the answer.

use super::exact::Exact;
use super::free_squares::FreeSquares;
use crate::error::Halt;
use crate::memory::{collect, push};
use crate::progress::Watch;
use crate::search::{Poll, lock, polled, run_batch, threads_for};
use std::sync::{Mutex, MutexGuard};

/// A search is not split before it has taken so many steps, or some milliseconds. So an easy puzzle starts no thread.
const STEPS_ALONE: u64 = 1 << 21;
/// A part's steps in one round grow between these bounds. Fewer would not pay for starting the threads.
const SHORTEST_SLICE: u64 = 1 << 16;
const LONGEST_SLICE: u64 = 1 << 21;
/// A round is about this many times shorter than the work before it, since the rest of it is wasted after a solution.
const ROUND_RATIO: u64 = 16;
/// The most parts, and the most squares that all of them may hold together.
const MOST_PARTS: usize = 64;
const MOST_SQUARES: usize = 1 << 18;

pub struct Team<'a> {
    /// Never empty. Once the search has ended, the first part has its outcome.
    parts: Vec<Mutex<Exact<'a>>>,
    most_parts: usize,
    /// The solver's setting.
    threads: usize,
    /// The steps that it has taken, and those that it has been given. A round may pass them.
    steps: u64,
    allowed: u64,
}

impl<'a> Team<'a> {
    pub fn new(search: Exact<'a>, board: &FreeSquares, threads: usize) -> Result<Self, Halt> {
        let most_parts = (MOST_SQUARES / board.cell_count().max(1)).min(MOST_PARTS);
        Ok(Self { parts: collect([Mutex::new(search)])?, most_parts, threads, steps: 0, allowed: 0 })
    }

    pub fn parts(&self) -> impl Iterator<Item = MutexGuard<'_, Exact<'a>>> {
        self.parts.iter().map(lock)
    }

    pub fn first(&self) -> MutexGuard<'_, Exact<'a>> {
        lock(&self.parts[0])
    }

    /// The estimated share of the tree that is ruled out.
    pub fn done(&self) -> f64 {
        (1.0 - self.parts().map(|part| part.left()).sum::<f64>()).max(0.0)
    }

    /// The most of its tree that any run has covered.
    pub fn farthest(&self) -> f64 {
        self.done().max(self.first().farthest)
    }

    /// See `Exact::steps_left`.
    pub fn steps_left(&self) -> f64 {
        let done = self.done();
        self.first().steps_left(self.steps, done)
    }

    /// As `Exact::run`.
    pub fn run(&mut self, steps: u64, watch: &mut Watch) -> Result<Option<bool>, Halt> {
        self.allowed = self.allowed.saturating_add(steps);
        while self.steps < self.allowed {
            if self.steps >= STEPS_ALONE && self.first().is_under_way() {
                self.split(watch)?;
            }
            let outcome = if self.parts.len() == 1 { self.run_alone(watch) } else { self.run_round(watch) }?;
            if outcome.is_some() {
                return Ok(outcome);
            }
        }
        Ok(None)
    }

    fn run_alone(&mut self, watch: &mut Watch) -> Result<Option<bool>, Halt> {
        let mut part = lock(&self.parts[0]);
        let outcome = part.run(STEPS_ALONE.min(self.allowed - self.steps), watch);
        self.steps += std::mem::take(&mut part.steps);
        outcome
    }

    fn split(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let wanted = (self.steps / ROUND_RATIO / SHORTEST_SLICE).min(self.most_parts as u64) as usize;
        while self.parts.len() < wanted {
            // The bits of a positive float order as the float does.
            let richest = self.parts.iter().max_by_key(|part| lock(part).spare().to_bits());
            let Some(part) = richest.map_or(Ok(None), |part| lock(part).split(watch))? else { break };
            push(&mut self.parts, Mutex::new(part))?;
        }
        Ok(())
    }

    fn run_round(&mut self, watch: &mut Watch) -> Result<Option<bool>, Halt> {
        self.threads = threads_for(self.threads);
        let slice = (self.steps / ROUND_RATIO / MOST_PARTS as u64).clamp(SHORTEST_SLICE, LONGEST_SLICE);
        let run = |part: usize, poll: Poll| polled(poll, |watch| lock(&self.parts[part]).run(slice, watch));
        let outcomes = run_batch(|| Ok(run), self.parts.len(), self.threads, [self.done(); 2], watch)?;
        if let Some(winner) = outcomes.iter().position(|&outcome| outcome == Some(true)) {
            self.parts.swap(0, winner);
            return Ok(Some(true));
        } else if outcomes.iter().all(Option::is_some) {
            return Ok(Some(false));
        }
        self.steps += self.parts().map(|mut part| std::mem::take(&mut part.steps)).sum::<u64>();
        let mut outcomes = outcomes.into_iter();
        self.parts.retain(|_| outcomes.next() == Some(None));
        Ok(None)
    }
}
