//! Calls the user's progress callback about ten times a second.

use crate::error::Halt;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(100);

/// A progress callback. It gets an estimate of the part done, from 0 to 1, on the calling thread.
/// `Break` ends the call with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled).
pub type Report<'a> = &'a mut dyn FnMut(f64) -> ControlFlow<()>;

/// When the next report is due. An iterator keeps one across its calls, which may all be short.
pub(crate) struct Clock(Instant);

impl Clock {
    pub fn start() -> Self {
        Self(Instant::now() + INTERVAL)
    }

    pub fn watch<'a>(&'a mut self, report: Report<'a>) -> Watch<'a> {
        Watch { clock: self, report }
    }
}

pub(crate) struct Watch<'a> {
    clock: &'a mut Clock,
    report: Report<'a>,
}

impl Watch<'_> {
    /// Reports if that is due. It reads the time, so a hot loop calls it only now and then.
    pub fn tick(&mut self, done: impl FnOnce() -> f64) -> Result<(), Halt> {
        if Instant::now() < self.clock.0 {
            return Ok(());
        }
        let answer = (self.report)(done().clamp(0.0, 1.0));
        *self.clock = Clock::start();
        if answer.is_break() { Err(Halt::Cancelled) } else { Ok(()) }
    }
}
