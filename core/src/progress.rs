//! Calls the user's progress callback, often enough that no call is silent for 100 ms.

use crate::error::Halt;
use std::ops::ControlFlow;
use std::time::Duration;

#[cfg(not(all(target_arch = "wasm32", target_os = "unknown")))]
pub(crate) use std::time::Instant;
#[cfg(all(target_arch = "wasm32", target_os = "unknown"))]
pub(crate) use web_time::Instant;

/// The time between two reports. Users are promised one every 100 ms, and above 80 ms too little would be left for the
/// work between two ticks.
const INTERVAL: Duration = Duration::from_millis(50);
/// How many steps of work pass between two looks at the clock. A step is about one memory access. Below 2^10 the clock
/// costs time, and above 2^18 reports would be late.
pub(crate) const STEPS_PER_TICK: usize = 1 << 14;

/// A progress callback. It gets an estimate of the part done, from 0 to 1, on the calling thread.
/// `Break` ends the call with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
pub type Report<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// When the next report is due. An iterator keeps one across its calls, which may all be short.
pub(crate) struct Clock {
    /// Set by the first tick, so that a short call never reads the time.
    due: Option<Instant>,
    interval: Duration,
    steps: usize,
}

impl Clock {
    #[inline]
    pub fn start() -> Self {
        Self { due: None, interval: INTERVAL, steps: 0 }
    }

    /// A clock that reports at every tick. It serves a worker, whose leader keeps the time, and tests.
    pub fn eager() -> Self {
        Self { interval: Duration::ZERO, ..Self::start() }
    }

    #[inline]
    pub fn watch<'a>(&'a mut self, report: Report<'a>) -> Watch<'a> {
        Watch { clock: self, report, pinned: None }
    }
}

pub(crate) struct Watch<'a> {
    clock: &'a mut Clock,
    report: Report<'a>,
    pinned: Option<f64>,
}

impl Watch<'_> {
    /// Makes all later reports give this value. A long call uses it to hide the progress of the many small searches
    /// within it.
    pub fn pin(&mut self, done: f64) {
        self.pinned = Some(done);
    }

    /// Runs `work` with the reports pinned to `done`. Afterwards the earlier pin holds again.
    pub fn at<T>(&mut self, done: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = self.pinned;
        self.pinned = before.or(Some(done));
        let outcome = work(self);
        self.pinned = before;
        outcome
    }

    /// Reports if that is due. It reads the time, so a hot loop calls `spend` instead.
    pub fn tick(&mut self, done: impl FnOnce() -> f64) -> Result<(), Halt> {
        let now = Instant::now();
        if now < *self.clock.due.get_or_insert(now + self.clock.interval) {
            return Ok(());
        }
        let answer = (self.report)(self.pinned.unwrap_or_else(done).clamp(0.0, 1.0));
        self.clock.due = Some(Instant::now() + self.clock.interval);
        if answer.is_break() { Err(Halt::Cancelled) } else { Ok(()) }
    }

    /// A callback for a call within this one.
    pub fn relay(&mut self) -> ControlFlow<()> {
        (self.report)(self.pinned.unwrap_or(0.0))
    }

    /// Notes some steps of work, and ticks once there have been enough.
    #[inline]
    pub fn spend(&mut self, steps: usize, done: impl FnOnce() -> f64) -> Result<(), Halt> {
        self.clock.steps += steps;
        if self.clock.steps < STEPS_PER_TICK {
            return Ok(());
        }
        self.clock.steps = 0;
        self.tick(done)
    }
}

/// Runs `work` for a caller that has no callback.
#[inline]
pub(crate) fn unwatched<T>(work: impl FnOnce(&mut Watch) -> T) -> T {
    work(&mut Clock::start().watch(&mut |_| ControlFlow::Continue(())))
}

/// Runs `work` with a callback that gets every tick, and returns what it got too.
#[cfg(test)]
pub(crate) fn watched<T>(work: impl FnOnce(&mut Watch) -> T) -> (T, Vec<f64>) {
    let mut reports = Vec::new();
    let outcome = work(&mut Clock::eager().watch(&mut |done| {
        reports.push(done);
        ControlFlow::Continue(())
    }));
    (outcome, reports)
}
