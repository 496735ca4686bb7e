//! `--timeout`. A thread of its own ends the program, so it covers a slow pipe or file too.

use crate::output;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

/// Even a timeout of 0 leaves time for an answer that is instant.
const LEAST: Duration = Duration::from_millis(100);
/// How long a write that is under way may take to finish its line.
const GRACE: Duration = Duration::from_millis(100);
const STATUS: i32 = 3;

static IS_ARMED: Mutex<bool> = Mutex::new(true);

static SO_FAR: Mutex<Option<String>> = Mutex::new(None);

/// A timeout prints this line as the result.
pub fn leave_with(line: String) {
    *SO_FAR.lock().unwrap_or_else(PoisonError::into_inner) = Some(line);
}

/// `unfinished` ends the sentence "timed out before ...".
pub fn arm(timeout: Option<Duration>, unfinished: &'static str) -> io::Result<()> {
    let Some(timeout) = timeout else { return Ok(()) };
    let watch = move || {
        std::thread::sleep(timeout.max(LEAST));
        let is_armed = IS_ARMED.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_armed {
            // Either stream may be a pipe that nobody reads, so each wait is left to a thread of its own.
            for waits_for_output in [true, false] {
                let _ = std::thread::Builder::new().spawn(move || leave(unfinished, waits_for_output));
                std::thread::sleep(GRACE);
            }
            std::process::exit(STATUS);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

/// Ends the program. It keeps the locks of both streams, so that no half line and no progress bar can follow the
/// message.
fn leave(unfinished: &str, waits_for_output: bool) -> ! {
    let _stdout = waits_for_output.then(|| io::stdout().lock());
    let mut stderr = io::stderr().lock();
    if stderr.is_terminal() {
        let _ = stderr.write_all(b"\r\x1b[K");
    }
    if let Some(line) = SO_FAR.lock().ok().and_then(|mut line| line.take()).filter(|_| waits_for_output) {
        let _ = output::line(line);
    }
    output::message(format_args!("timed out before {unfinished}"));
    std::process::exit(STATUS)
}

/// Stops the clock. An answer that has been found is printed whole, however long that takes.
pub fn disarm() {
    *IS_ARMED.lock().unwrap_or_else(PoisonError::into_inner) = false;
}
