//! Keeps daemon threads out of an interpreter that is shutting down.
//!
//! Python ends a thread that returns to it then with `pthread_exit`, which would unwind through Rust frames and crash.
//! So every way back into Python takes a pass. Once the gate is closed there are none, and the thread sleeps for good.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::{self, ThreadId};
use std::time::Duration;

/// The milliseconds for which an exit waits for callbacks that are running. One that takes longer is most likely blocked.
const PATIENCE: usize = 1000;

static PASSES: AtomicUsize = AtomicUsize::new(0);
/// The thread that shuts down. It may still search, in a destructor.
static CLOSER: OnceLock<ThreadId> = OnceLock::new();

pub struct Pass(());

impl Pass {
    /// Call it without the GIL.
    pub fn take() -> Self {
        PASSES.fetch_add(1, SeqCst);
        let pass = Self(());
        std::sync::atomic::fence(SeqCst);
        if CLOSER.get().is_some_and(|&closer| closer != thread::current().id()) {
            drop(pass);
            loop {
                thread::park();
            }
        }
        pass
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        PASSES.fetch_sub(1, SeqCst);
    }
}

/// Whether this thread is the one that shuts Python down, and has begun to.
pub fn is_closed() -> bool {
    CLOSER.get().is_some_and(|&closer| closer == thread::current().id())
}

/// Call it without the GIL, which those who have a pass need.
pub fn close() {
    CLOSER.get_or_init(|| thread::current().id());
    std::sync::atomic::fence(SeqCst);
    for _ in (0..PATIENCE).take_while(|_| PASSES.load(SeqCst) > 0) {
        thread::sleep(Duration::from_millis(1));
    }
}
