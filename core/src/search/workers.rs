//! Runs one job on several threads, none of which outlives the call.
//!
//! There is no pool, which would hang after `fork`, and no `thread::scope`, which leaves a block
//! that valgrind reports in the user's program.

use super::Poll;
use crate::available::Resource;
use crate::backend::Backend;
use crate::error::Halt;
use crate::progress::Watch;
use std::num::NonZero;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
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
        // Counting the CPUs allocates and can abort, so one thread never does it.
        let available = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match wanted {
            _ if n <= SMALL => 1,
            0 => available(),
            1..=PLENTY => wanted,
            _ => wanted.min(available().max(PLENTY)),
        };
        Self { backend, threads, memory: None }
    }

    /// The bytes for each thread of a job that gains little from more.
    pub fn usual_memory(self) -> usize {
        self.memory.unwrap_or(Self::USUAL_MEMORY)
    }

    /// The bytes for each of so many threads of a job that is far faster with more. By default they take a quarter of
    /// what is available, and up to 1 GiB each.
    pub fn ample_memory(self, threads: usize) -> usize {
        const MOST: u64 = 1 << 30;
        /// For a system that does not tell. WebAssembly never gives memory back, so there it is nothing.
        const ASSUMED: u64 = if cfg!(target_family = "wasm") { 0 } else { 4 << 30 };
        self.memory.unwrap_or_else(|| {
            let pages = Resource::Pages.available().unwrap_or(ASSUMED);
            let available = pages.min(Resource::AddressSpace.available().unwrap_or(u64::MAX));
            ((available / 4 / threads as u64).min(MOST) as usize).max(Self::USUAL_MEMORY)
        })
    }
}

pub trait Job: Send + Sync + 'static {
    /// Takes tasks until none is left. Any number of threads may do so, at once or in turn.
    fn work(&self, poll: Poll) -> Result<(), Halt>;

    fn done(&self) -> f64;
}

/// A panic under the lock ends the whole job as `Halt::Panicked`, so the poison adds nothing.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Shared<J: ?Sized> {
    /// The first reason to stop.
    halt: OnceLock<Halt>,
    /// How many helpers have ended, and the signal that another has.
    ended: (Mutex<usize>, Condvar),
    job: J,
}

impl Shared<dyn Job> {
    fn work(&self, tick: Poll) {
        if let Err(halt) = self.job.work(&mut || self.halt.get().copied().map_or_else(&mut *tick, Err)) {
            let _ = self.halt.set(halt);
        }
    }

    /// The last tasks may be long, so the caller keeps reporting, and can still cancel them.
    fn wait_for(&self, helpers: usize, tick: Poll) {
        let (ended, signal) = &self.ended;
        let is_late = || {
            let outcome = signal.wait_timeout_while(lock(ended), WAIT, |ended| *ended < helpers);
            outcome.unwrap_or_else(PoisonError::into_inner).1.timed_out()
        };
        while self.halt.get().is_none() && is_late() {
            if let Err(halt) = tick() {
                let _ = self.halt.set(halt);
            }
        }
    }
}

/// Joins its threads when dropped, so that not even a panic of the caller leaves one running.
struct Helpers<'a> {
    threads: Vec<JoinHandle<()>>,
    halt: &'a OnceLock<Halt>,
}

impl Drop for Helpers<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            let _ = self.halt.set(Halt::Panicked);
        }
        for thread in self.threads.drain(..) {
            // A helper reports its own panic, as it signs off.
            let _ = thread.join();
        }
    }
}

/// Signs a helper off when dropped, so that even one that panics does.
struct OnDuty(Arc<Shared<dyn Job>>);

impl Drop for OnDuty {
    fn drop(&mut self) {
        if thread::panicking() {
            let _ = self.0.halt.set(Halt::Panicked);
        }
        *lock(&self.0.ended.0) += 1;
        self.0.ended.1.notify_one();
    }
}

fn spawn(shared: Arc<Shared<dyn Job>>) -> Option<JoinHandle<()>> {
    thread::Builder::new().spawn(move || OnDuty(shared).0.work(&mut || Ok(()))).ok()
}

/// Gives the job back, with the reason if it stopped early. The caller works too, and alone reports.
pub fn run<J: Job>(job: J, threads: usize, watch: &mut Watch) -> (J, Option<Halt>) {
    let mut lead = |shared: &Shared<dyn Job>, helpers| {
        let tick = &mut || watch.tick(|| shared.job.done());
        shared.work(tick);
        if helpers > 0 {
            shared.wait_for(helpers, tick);
        }
    };
    let mut shared = Shared { job, halt: OnceLock::new(), ended: Default::default() };
    let mut handles = Vec::new();
    if threads > 1 && handles.try_reserve_exact(threads - 1).is_ok() {
        let arc = Arc::new(shared);
        let mut helpers = Helpers { threads: handles, halt: &arc.halt };
        for _ in 1..threads {
            // A thread that cannot start only costs time.
            let Some(thread) = spawn(arc.clone()) else { break };
            helpers.threads.push(thread);
        }
        lead(&*arc, helpers.threads.len());
        drop(helpers);
        shared = Arc::into_inner(arc).expect("every helper has been joined");
    } else {
        lead(&shared, 0);
    }
    (shared.job, shared.halt.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::Clock;
    use std::ops::ControlFlow::Break;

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
        assert_eq!(run(job, 2, &mut Clock::eager().watch(&mut |_| Break(()))).1, Some(Halt::Cancelled));
    }

    #[test]
    fn a_helper_s_panic_halts_the_job() {
        let job = HelperOnly(thread::current().id(), |_| panic!("a bug"));
        assert_eq!(crate::progress::watched(|watch| run(job, 2, watch).1).0, Some(Halt::Panicked));
    }
}
