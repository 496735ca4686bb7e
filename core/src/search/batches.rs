//! Work that comes as numbered jobs, such as one for each seed. Threads take the numbers in turn, and the outcomes come
//! back in their order. So the result does not depend on the threads.

use super::Poll;
use super::workers::{Job, lock, run};
use crate::error::Halt;
use crate::memory::collect;
use crate::progress::{Instant, Watch};
use std::sync::Mutex;
use std::time::Duration;

pub trait Numbered: Sync {
    /// What a thread keeps from one job to the next.
    type Scratch<'a>
    where
        Self: 'a;
    type Outcome: Send;

    fn scratch(&self) -> Result<Self::Scratch<'_>, Halt>;

    fn make(&self, number: u64, scratch: &mut Self::Scratch<'_>, poll: Poll) -> Result<Self::Outcome, Halt>;
}

struct Batch<'a, Jobs: Numbered> {
    jobs: &'a Jobs,
    first: u64,
    done: [f64; 2],
    /// How many jobs have been taken, and the outcomes of those that have ended.
    state: Mutex<(usize, Vec<Option<Jobs::Outcome>>)>,
}

/// Does `size` jobs from the number `first` on. Progress goes from `done[0]` to `done[1]`.
pub fn run_batch<Jobs: Numbered>(
    jobs: &Jobs,
    (first, size): (u64, usize),
    threads: usize,
    done: [f64; 2],
    watch: &mut Watch,
) -> Result<Vec<Jobs::Outcome>, Halt> {
    let batch = Batch { jobs, first, done, state: Mutex::new((0, collect((0..size).map(|_| None))?)) };
    run(&batch, threads.min(size), watch)?;
    let outcomes = std::mem::take(&mut lock(&batch.state).1);
    Ok(collect(outcomes.into_iter().flatten())?)
}

impl<Jobs: Numbered> Job for Batch<'_, Jobs> {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let mut scratch = self.jobs.scratch()?;
        let take = || {
            let (taken, outcomes) = &mut *lock(&self.state);
            (*taken < outcomes.len()).then(|| std::mem::replace(taken, *taken + 1))
        };
        while let Some(index) = take() {
            poll()?;
            let outcome = self.jobs.make(self.first.wrapping_add(index as u64), &mut scratch, poll)?;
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
