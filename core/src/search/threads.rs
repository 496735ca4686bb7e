//! Starts helper threads that the host program cannot notice. This is the core's only unsafe code.
//!
//! `std::thread` would abort if memory or thread-local keys have run out. Its stack of 2 MB would be too small for a host
//! with much thread-local data, and its threads would take the host's signals.

#![allow(unsafe_code)]

/// Runs `help` on up to so many new threads, and `lead` on this one. `lead` is told how many have started, since a thread
/// that cannot start only costs time. All have ended when this returns or unwinds. `help` must not panic.
#[cfg(unix)]
pub fn with_helpers(wanted: usize, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut(usize)) {
    use std::ffi::c_void;
    use std::mem::MaybeUninit;
    use std::ptr::{null, null_mut};

    extern "C" fn start(help: *mut c_void) -> *mut c_void {
        // SAFETY: it points to the argument `help`, which outlives the thread and may be shared.
        (unsafe { *help.cast::<&(dyn Fn() + Sync)>() })();
        null_mut()
    }

    struct Joined(Vec<libc::pthread_t>);

    impl Drop for Joined {
        fn drop(&mut self) {
            for &thread in &self.0 {
                // SAFETY: the thread was started below, and is joined only here.
                unsafe { libc::pthread_join(thread, null_mut()) };
            }
        }
    }

    let mut threads = Joined(Vec::new());
    if threads.0.try_reserve_exact(wanted).is_ok() {
        let (mut all, mut before, mut thread) =
            (MaybeUninit::uninit(), MaybeUninit::uninit(), MaybeUninit::uninit());
        // SAFETY: each call fills in its result before another reads it. `threads` is dropped before `help`.
        unsafe {
            // A new thread inherits the signals that its parent blocks.
            libc::sigfillset(all.as_mut_ptr());
            libc::pthread_sigmask(libc::SIG_SETMASK, all.as_ptr(), before.as_mut_ptr());
            let help = (&raw const help).cast_mut().cast();
            while threads.0.len() < wanted
                && libc::pthread_create(thread.as_mut_ptr(), null(), start, help) == 0
            {
                threads.0.push(thread.assume_init());
            }
            libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), null_mut());
        }
    }
    lead(threads.0.len());
}

#[cfg(not(unix))]
pub fn with_helpers(wanted: usize, help: &(dyn Fn() + Sync), lead: &mut dyn FnMut(usize)) {
    use std::thread::{Builder, scope};
    scope(|scope| lead((0..wanted).map_while(|_| Builder::new().spawn_scoped(scope, help).ok()).count()));
}

/// How many CPUs this thread may use. On Linux, the standard library would allocate to find that out.
#[cfg(target_os = "linux")]
pub fn cpus() -> usize {
    /// A bit for each of the most CPUs that a kernel can have.
    const WORDS: usize = 8192 / u64::BITS as usize;
    let mut allowed = [0u64; WORDS];
    // SAFETY: the call writes at most so many bytes. If it fails, the set stays empty.
    unsafe { libc::sched_getaffinity(0, size_of_val(&allowed), allowed.as_mut_ptr().cast()) };
    let count = crate::bits::ones(&allowed).count();
    crate::available::cpu_quota().map_or(count, |quota| count.min(quota as usize)).max(1)
}

#[cfg(not(target_os = "linux"))]
pub fn cpus() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZero::get)
}
