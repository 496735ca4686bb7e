//! Stops the program after `--timeout`, or on SIGINT, SIGTERM or SIGHUP. A thread of its own does that, so it covers a slow pipe
//! or file too. It lets the output end on a whole record.

use crate::output;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// Even a timeout of 0 leaves time for an answer that is instant.
const LEAST: Duration = Duration::from_millis(100);
/// If nobody reads the output for this long, the program ends without finishing its record.
const GRACE: Duration = Duration::from_secs(2);
const TIMED_OUT: i32 = 3;
/// These threads only wait, and print an ending.
const STACK: usize = 1 << 18;

/// The thread that stops the program keeps this locked.
static IS_ARMED: Mutex<bool> = Mutex::new(true);
static IS_STOPPING: AtomicBool = AtomicBool::new(false);

/// `unfinished` ends the sentence "timed out before ...".
pub fn arm(timeout: Option<Duration>, unfinished: &'static str) -> io::Result<()> {
    let Some(timeout) = timeout else { return Ok(()) };
    spawn(move || {
        thread::sleep(timeout.max(LEAST));
        let is_armed = IS_ARMED.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_armed {
            leave(Some(unfinished), || std::process::exit(TIMED_OUT));
        }
    })
}

/// Stops the clock. An answer that has been found is printed whole, however long that takes.
pub fn disarm() {
    *IS_ARMED.lock().unwrap_or_else(PoisonError::into_inner) = false;
}

/// Until there is output, a signal may as well end the program at once. But the first process of a container gets only
/// the signals that it catches.
pub fn start() {
    if std::process::id() == 1 {
        catch_signals_once();
    }
}

fn catch_signals_once() {
    #[cfg(unix)]
    {
        static CATCHING: std::sync::Once = std::sync::Once::new();
        CATCHING.call_once(catch_signals);
    }
}

/// Never returns once the program is stopping, so that no further record begins.
pub fn before_a_record() {
    catch_signals_once();
    while IS_STOPPING.load(SeqCst) {
        thread::park();
    }
}

/// If no thread can be started, the signals keep their default action.
#[cfg(unix)]
fn catch_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    let (registering, registered) = std::sync::mpsc::channel::<()>();
    let _ = spawn(move || {
        let caught = signal_hook::iterator::Signals::new(
            [SIGINT, SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal)),
        );
        drop(registering);
        let Ok(mut caught) = caught else { return };
        if let Some(signal) = caught.forever().next() {
            let _keeps_the_program_from_ending = IS_ARMED.lock();
            // A shell stops its script only if the program dies of the signal. The first process cannot.
            leave(None, move || match std::process::id() {
                1 => std::process::exit(128 + signal),
                _ => drop(signal_hook::low_level::emulate_default_handler(signal)),
            });
        }
    });
    let _ = registered.recv();
}

/// A shell starts a background job with SIGINT ignored, and nohup one with SIGHUP. That must stay so.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u64::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    mask.is_some_and(|mask| mask >> (signal - 1) & 1 == 1)
}

/// Closes the output, and calls `end`. It keeps the locks of both streams, so that no record and no progress bar can follow.
fn leave(unfinished: Option<&str>, end: impl Fn() + Copy + Send + 'static) {
    IS_STOPPING.store(true, SeqCst);
    // Either stream may be a pipe that nobody reads.
    let _ = spawn(move || {
        loop {
            let before = output::writes();
            thread::sleep(GRACE);
            if output::writes() == before {
                break;
            }
        }
        end()
    });
    let mut output = output::lock();
    let mut stderr = io::stderr().lock();
    if stderr.is_terminal() {
        let _ = stderr.write_all(b"\r\x1b[K");
    }
    let _ = output.close();
    if let Some(unfinished) = unfinished {
        output::message(format_args!("timed out before {unfinished}"));
    }
    end()
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(STACK).spawn(work).map(drop)
}
