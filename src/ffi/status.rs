//! Status codes, and the sentence that goes with the last failure.

use super::host::apart_from_host;
use crate::{Error, ErrorKind};
use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// What most functions return: NQUEENS_OK, or one of the other statuses below. After any status but
/// NQUEENS_OK, nqueens_last_error names the cause.
///
/// A NULL pointer is NQUEENS_INVALID_ARGUMENT, unless the function says what NULL means. The
/// library never prints, except that Rust prints the message of a bug before
/// NQUEENS_INTERNAL_ERROR.
pub type Status = c_int;

/// The call did what was asked.
pub const NQUEENS_OK: Status = 0;
/// The puzzle has no solution, or the board that was passed in does not solve it.
pub const NQUEENS_NO_SOLUTION: Status = 1;
/// An argument, a combination of settings or a text is wrong.
pub const NQUEENS_INVALID_ARGUMENT: Status = 2;
/// The question is past a documented limit.
pub const NQUEENS_TOO_LARGE: Status = 3;
/// An allocation failed. Nothing has leaked, and the call may be repeated.
pub const NQUEENS_OUT_OF_MEMORY: Status = 4;
/// The progress callback returned non-zero.
pub const NQUEENS_CANCELLED: Status = 5;
/// A bug in the library.
pub const NQUEENS_INTERNAL_ERROR: Status = 6;
/// The puzzle has more than one solution, so it has no level (nqueens_level) or no next step
/// (nqueens_next_step).
pub const NQUEENS_SEVERAL_SOLUTIONS: Status = 7;
/// Every row has its queen, so there is no next step (nqueens_next_step).
pub const NQUEENS_SOLVED: Status = 8;
/// The call ran for longer than nqueens_set_timeout allows.
pub const NQUEENS_TIMED_OUT: Status = 9;
/// A bounded search found nothing, which proves nothing (nqueens_generate).
pub const NQUEENS_GAVE_UP: Status = 10;

thread_local! {
    // It has no destructor, so it neither allocates nor keeps the library from being unloaded.
    static LAST_ERROR: Cell<[u8; Error::MAX_MESSAGE + 1]> = const { Cell::new([0; Error::MAX_MESSAGE + 1]) };
}

/// Runs the body of an export, and turns its error, or a panic, into a status and the last error.
pub(super) fn guard(body: impl FnOnce() -> Result<(), Error>) -> Status {
    let outcome =
        apart_from_host(|| catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|_| Err(Error::panicked())));
    outcome.map_or_else(|error| remember(&error), |()| NQUEENS_OK)
}

pub(super) fn set_last_error(message: &str) {
    let mut text = [0; Error::MAX_MESSAGE + 1];
    text[..message.len()].copy_from_slice(message.as_bytes());
    LAST_ERROR.set(text);
}

fn remember(error: &Error) -> Status {
    set_last_error(error.message());
    match error.kind() {
        ErrorKind::NoSolution => NQUEENS_NO_SOLUTION,
        ErrorKind::InvalidArgument => NQUEENS_INVALID_ARGUMENT,
        ErrorKind::TooLarge => NQUEENS_TOO_LARGE,
        ErrorKind::OutOfMemory => NQUEENS_OUT_OF_MEMORY,
        ErrorKind::Cancelled => NQUEENS_CANCELLED,
        ErrorKind::SeveralSolutions => NQUEENS_SEVERAL_SOLUTIONS,
        ErrorKind::TimedOut => NQUEENS_TIMED_OUT,
        ErrorKind::GaveUp => NQUEENS_GAVE_UP,
        _ => NQUEENS_INTERNAL_ERROR,
    }
}

/// Returns a UTF-8 sentence that names the cause of the last failed status on this thread. It is
/// empty before the first failure. The three forms of solveNQueens set errno instead.
///
/// The result is never NULL. Do not free it. It is valid until this thread's next call into the
/// library.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_last_error() -> *const c_char {
    LAST_ERROR.with(|text| text.as_ptr().cast())
}

/// Returns what a status means, in a few words. The result is a static string: do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_status_text(status: Status) -> *const c_char {
    let text = match status {
        NQUEENS_OK => c"ok",
        NQUEENS_NO_SOLUTION => c"no solution",
        NQUEENS_INVALID_ARGUMENT => c"invalid argument",
        NQUEENS_TOO_LARGE => c"too large",
        NQUEENS_OUT_OF_MEMORY => c"out of memory",
        NQUEENS_CANCELLED => c"cancelled",
        NQUEENS_INTERNAL_ERROR => c"internal error",
        NQUEENS_SEVERAL_SOLUTIONS => c"several solutions",
        NQUEENS_SOLVED => c"solved",
        NQUEENS_TIMED_OUT => c"timed out",
        NQUEENS_GAVE_UP => c"gave up",
        _ => c"unknown status",
    };
    text.as_ptr()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(guard(|| panic!("a bug")), NQUEENS_INTERNAL_ERROR);
    }
}
