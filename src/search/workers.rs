//! Runs one job on several threads, none of which outlives the call.
//!
//! There is no pool, which would hang after `fork`, and no `thread::scope`, which leaves a block
//! that valgrind reports in the user's program.

use super::Poll;
use crate::backend::Backend;
use crate::error::Halt;
use crate::progress::Watch;
use std::num::NonZero;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};

/// Boards up to this size are done before a thread could start.
const SMALL: usize = 10;
/// A request for more threads than this, and than the machine has, would only cost memory.
const PLENTY: usize = 64;

/// What a search runs on.
#[derive(Clone, Copy)]
pub struct Engine {
    pub backend: Backend,
    pub threads: usize,
}

impl Engine {
    pub fn new(backend: Backend, wanted: usize, n: usize) -> Self {
        // Counting the CPUs allocates and can abort, so one thread never does it.
        let available = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = match wanted {
            _ if n <= SMALL => 1,
            0 => available(),
            1..=PLENTY => wanted,
            _ => wanted.min(available().max(PLENTY)),
        };
        Self { backend, threads }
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
    job: J,
}

impl Shared<dyn Job> {
    fn work(&self, tick: Poll) {
        if let Err(halt) = self.job.work(&mut || self.halt.get().copied().map_or_else(&mut *tick, Err)) {
            let _ = self.halt.set(halt);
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
            if thread.join().is_err() {
                let _ = self.halt.set(Halt::Panicked);
            }
        }
    }
}

fn spawn(shared: Arc<Shared<dyn Job>>) -> Option<JoinHandle<()>> {
    thread::Builder::new().spawn(move || shared.work(&mut || Ok(()))).ok()
}

/// Gives the job back, with the reason if it stopped early. The caller works too, and alone reports.
pub fn run<J: Job>(job: J, threads: usize, watch: &mut Watch) -> (J, Option<Halt>) {
    let mut lead = |shared: &Shared<dyn Job>| shared.work(&mut || watch.tick(|| shared.job.done()));
    let mut shared = Shared { job, halt: OnceLock::new() };
    let mut handles = Vec::new();
    if threads > 1 && handles.try_reserve_exact(threads - 1).is_ok() {
        let arc = Arc::new(shared);
        let mut helpers = Helpers { threads: handles, halt: &arc.halt };
        for _ in 1..threads {
            // A thread that cannot start only costs time.
            let Some(thread) = spawn(arc.clone()) else { break };
            helpers.threads.push(thread);
        }
        lead(&*arc);
        drop(helpers);
        shared = Arc::into_inner(arc).expect("every helper has been joined");
    } else {
        lead(&shared);
    }
    (shared.job, shared.halt.into_inner())
}
