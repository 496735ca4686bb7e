//! Runs one job on several threads, none of which outlives the call.
//!
//! There is no pool, which would hang after `fork`.

use super::Poll;
use super::threads::{cpus, with_helpers};
use crate::available;
use crate::backend::Backend;
use crate::error::Halt;
use crate::progress::Watch;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::Duration;

/// How long the caller waits for its helpers between two ticks. Above 20 ms, progress reports would be late.
const WAIT: Duration = Duration::from_millis(5);
/// Boards up to this size are done before a thread could start.
const SMALL: usize = 10;
/// A request for more threads than this, and than the machine has, would only cost memory.
const PLENTY: usize = 64;

/// What a search runs on.
#[derive(Clone, Copy)]
pub struct Engine {
    pub backend: Backend,
    pub threads: usize,
    /// The bytes that each thread may take, if the user has set them.
    pub memory: Option<usize>,
}

impl Engine {
    /// Two threads and the program then stay under 64 MiB, as is promised.
    pub const USUAL_MEMORY: usize = 28 << 20;
    /// With less, a count cannot run.
    pub const LEAST_MEMORY: usize = 4 << 20;

    pub fn new(backend: Backend, wanted: usize, n: usize) -> Self {
        Self { backend, threads: if n <= SMALL { 1 } else { threads_for(wanted) }, memory: None }
    }

    /// Takes the user's setting. With none, it drops threads until their usual memory fits the job's share.
    pub fn with_memory(self, memory: Option<usize>) -> Self {
        let fitting =
            || if memory.is_some() || self.threads == 1 { usize::MAX } else { share() / Self::USUAL_MEMORY };
        Self { memory, threads: self.threads.min(fitting()).max(1), ..self }
    }

    /// The bytes for each thread of a job that gains little from more.
    pub fn usual_memory(self) -> usize {
        self.memory.unwrap_or(Self::USUAL_MEMORY)
    }

    /// The bytes for each of so many threads of a job that is far faster with more. By default that is up to 1 GiB.
    pub fn ample_memory(self, threads: usize) -> usize {
        /// WebAssembly never gives memory back.
        const MOST: usize = if cfg!(target_family = "wasm") { Engine::USUAL_MEMORY } else { 1 << 30 };
        self.memory.unwrap_or_else(|| (share() / threads).clamp(Self::LEAST_MEMORY, MOST))
    }
}

/// The threads to use for the user's setting, in which 0 means one for each CPU.
pub fn threads_for(wanted: usize) -> usize {
    match wanted {
        0 => cpus(),
        1..=PLENTY => wanted,
        _ => wanted.min(cpus().max(PLENTY)),
    }
}

/// The bytes that a job may take by default: a quarter of what is available.
fn share() -> usize {
    /// For a system that does not tell.
    const ASSUMED: u64 = 4 << 30;
    let bytes = available::pages().unwrap_or(ASSUMED).min(available::address_space().unwrap_or(u64::MAX));
    usize::try_from(bytes / 4).unwrap_or(usize::MAX)
}

pub trait Job: Sync {
    /// Takes tasks until none is left. Any number of threads may do so, at once or in turn.
    fn work(&self, poll: Poll) -> Result<(), Halt>;

    fn done(&self) -> f64;
}

/// A panic under the lock ends the whole job as `Halt::Panicked`, so the poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Shared<'a> {
    job: &'a dyn Job,
    /// The first reason to stop.
    halt: OnceLock<Halt>,
    /// How many helpers have ended, and the signal that another has.
    ended: (Mutex<usize>, Condvar),
}

impl Shared<'_> {
    fn stop_on(&self, outcome: Result<(), Halt>) {
        if let Err(halt) = outcome {
            let _ = self.halt.set(halt);
        }
    }

    fn work(&self, tick: Poll) -> Result<(), Halt> {
        self.job.work(&mut || self.halt.get().copied().map_or_else(&mut *tick, Err))
    }

    fn help(&self) {
        self.stop_on(
            catch_unwind(AssertUnwindSafe(|| self.work(&mut || Ok(())))).unwrap_or(Err(Halt::Panicked)),
        );
        *lock(&self.ended.0) += 1;
        self.ended.1.notify_one();
    }

    /// The last tasks may be long, so the caller keeps reporting while it waits, and can still cancel them.
    fn lead(&self, helpers: usize, watch: &mut Watch) {
        let _alarm = Alarm(self);
        let tick = &mut || watch.tick(|| self.job.done());
        self.stop_on(self.work(tick));
        let (ended, signal) = &self.ended;
        let is_late = || {
            let outcome = signal.wait_timeout_while(lock(ended), WAIT, |ended| *ended < helpers);
            outcome.unwrap_or_else(PoisonError::into_inner).1.timed_out()
        };
        while helpers > 0 && self.halt.get().is_none() && is_late() {
            self.stop_on(tick());
        }
    }
}

/// Stops the helpers if the caller panics, since it must wait for them.
struct Alarm<'a>(&'a Shared<'a>);

impl Drop for Alarm<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop_on(Err(Halt::Panicked));
        }
    }
}

/// Runs a job until it is done or halted. The caller works too, and alone reports.
pub fn run(job: &dyn Job, threads: usize, watch: &mut Watch) -> Result<(), Halt> {
    let shared = Shared { job, halt: OnceLock::new(), ended: Default::default() };
    match threads {
        ..=1 => shared.lead(0, watch),
        _ => with_helpers(threads - 1, &|| shared.help(), &mut |helpers| shared.lead(helpers, watch)),
    }
    shared.halt.into_inner().map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Clock;
    use std::ops::ControlFlow::Break;
    use std::thread;

    /// The caller finds no task, and the helper has this one.
    struct HelperOnly(thread::ThreadId, fn(Poll) -> Result<(), Halt>);

    impl Job for HelperOnly {
        fn work(&self, poll: Poll) -> Result<(), Halt> {
            if thread::current().id() == self.0 { Ok(()) } else { self.1(poll) }
        }

        fn done(&self) -> f64 {
            0.5
        }
    }

    #[test]
    fn a_caller_that_waits_for_a_helper_still_reports_and_cancels() {
        let long = |poll: Poll| (0..100_000).try_for_each(|_| poll().map(|()| thread::sleep(WAIT / 5)));
        let job = HelperOnly(thread::current().id(), long);
        assert_eq!(run(&job, 2, &mut Clock::eager().watch(&mut |_| Break(()))), Err(Halt::Cancelled));
    }

    #[test]
    fn a_helper_s_panic_halts_the_job() {
        let job = HelperOnly(thread::current().id(), |_| panic!("a bug"));
        assert_eq!(crate::progress::watched(|watch| run(&job, 2, watch)).0, Err(Halt::Panicked));
    }
}
