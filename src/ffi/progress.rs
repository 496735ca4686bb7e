//! What can end a search early: the caller's progress callback, and the timeout.

use super::boundary::error;
use super::host::with_default_floats;
use crate::{Error, ErrorKind, Report};
use std::ffi::{c_int, c_void};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

type Callback = unsafe extern "C" fn(f64, *mut c_void) -> c_int;

#[derive(Clone, Copy)]
pub(super) struct Progress {
    pub report: Option<Callback>,
    pub data: *mut c_void,
    pub timeout: Option<Duration>,
}

impl Progress {
    pub const NONE: Self = Self { report: None, data: std::ptr::null_mut(), timeout: None };

    /// Runs the search of one call, whose time starts now.
    pub fn during<T>(self, search: impl FnOnce(Report) -> Result<T, Error>) -> Result<T, Error> {
        let clock = self.timeout.map(|timeout| (Instant::now(), timeout));
        let mut expired = None;
        let outcome = search(&mut |done| {
            // SAFETY: the promise made to `nqueens_set_progress`.
            let call = |report: Callback| with_default_floats(|| unsafe { report(done, self.data) });
            if self.report.is_some_and(|report| call(report) != 0) {
                return Break(());
            }
            expired = clock.and_then(|(start, timeout)| (start.elapsed() >= timeout).then_some(timeout));
            if expired.is_some() { Break(()) } else { Continue(()) }
        });
        outcome.map_err(|error| match expired {
            Some(timeout) if error.kind() == ErrorKind::Cancelled => {
                error!(TimedOut, "the search timed out after {timeout:?}")
            }
            _ => error,
        })
    }
}
