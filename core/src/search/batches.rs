//! Work that comes as numbered jobs, such as one for each seed. Threads take the numbers in turn, and the outcomes come
//! back in their order. So the result does not depend on the threads.

use super::Poll;
use super::workers::{Job, lock, run};
use crate::error::Halt;
use crate::memory::collect;
use crate::progress::{Clock, Instant, Watch};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

struct Batch<Start, Outcome> {
    start: Start,
    done: [f64; 2],
    /// How many jobs have been taken, and the outcomes of those that have ended.
    state: Mutex<(usize, Vec<Option<Outcome>>)>,
}

/// Does `size` jobs, which count from 0. Each thread calls `start` once, for a closure that does one job.
/// Progress goes from `done[0]` to `done[1]`.
pub fn run_batch<Outcome: Send, Make: FnMut(usize, Poll) -> Result<Outcome, Halt>>(
    start: impl Fn() -> Result<Make, Halt> + Sync,
    size: usize,
    threads: usize,
    done: [f64; 2],
    watch: &mut Watch,
) -> Result<Vec<Outcome>, Halt> {
    let batch = Batch { start, done, state: Mutex::new((0, collect((0..size).map(|_| None))?)) };
    run(&batch, threads.min(size), watch)?;
    let outcomes = std::mem::take(&mut lock(&batch.state).1);
    Ok(collect(outcomes.into_iter().flatten())?)
}

/// Runs `work` with a watch that asks `poll` whether to go on.
pub fn polled<T>(poll: Poll, work: impl FnOnce(&mut Watch) -> T) -> T {
    work(&mut Clock::eager().watch(&mut |_| if poll().is_ok() { Continue(()) } else { Break(()) }))
}

impl<Start, Make, Outcome: Send> Job for Batch<Start, Outcome>
where
    Start: Fn() -> Result<Make, Halt> + Sync,
    Make: FnMut(usize, Poll) -> Result<Outcome, Halt>,
{
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let mut make = (self.start)()?;
        let take = || {
            let (taken, outcomes) = &mut *lock(&self.state);
            (*taken < outcomes.len()).then(|| std::mem::replace(taken, *taken + 1))
        };
        while let Some(index) = take() {
            poll()?;
            let outcome = make(index, poll)?;
            lock(&self.state).1[index] = Some(outcome);
        }
        Ok(())
    }

    fn done(&self) -> f64 {
        let (taken, outcomes) = &*lock(&self.state);
        self.done[0] + (self.done[1] - self.done[0]) * taken.saturating_sub(1) as f64 / outcomes.len() as f64
    }
}

/// The outcomes that an endless stream has in hand. Its first batch is one job, so that the first outcome comes soon.
pub struct InHand<Outcome> {
    /// The next one is last.
    outcomes: Vec<Outcome>,
    batch_size: usize,
}

impl<Outcome> InHand<Outcome> {
    pub fn new() -> Self {
        Self { outcomes: Vec::new(), batch_size: 1 }
    }

    pub fn is_empty(&self) -> bool {
        self.outcomes.is_empty()
    }

    pub fn next(&mut self) -> Option<Outcome> {
        self.outcomes.pop()
    }

    /// Takes the outcomes of a batch, whose size `batch` gets. None is in hand before.
    pub fn refill(
        &mut self,
        threads: usize,
        batch: impl FnOnce(usize) -> Result<Vec<Outcome>, Halt>,
    ) -> Result<(), Halt> {
        /// Batches double until they take this long. Shorter ones would spend their time starting threads.
        const BATCH_TIME: Duration = Duration::from_millis(20);
        /// They also double until there are so many jobs for each further thread. Little time is then lost in waiting
        /// for the slowest.
        const JOBS_EACH: usize = 8;
        let start = Instant::now();
        self.outcomes = batch(self.batch_size)?;
        self.outcomes.reverse();
        if start.elapsed() < BATCH_TIME || self.batch_size < JOBS_EACH * (threads - 1) {
            self.batch_size *= 2;
        }
        Ok(())
    }
}
