//! A call leaves its thread as it found it.
//!
//! | The host's setting | During a call | Because |
//! |---|---|---|
//! | Cancellation | It is held off | Waiting for a thread or reading a file would act on it, and Rust cannot be unwound so |
//! | Floating point | It has no traps, and rounds to nearest | Rust assumes that, and an estimate divides by zero on purpose |

use std::ffi::c_int;

/// Runs `call` with the settings that the library needs, and then puts the host's back.
#[inline]
pub(super) fn apart_from_host<T>(call: impl FnOnce() -> T) -> T {
    let cancellation = set_cancellation(CANCELLATION_OFF);
    let outcome = with_default_floats(call);
    set_cancellation(cancellation);
    outcome
}

/// Runs `call` with the default floating-point settings. Whatever it does to them or to their flags is undone.
#[inline]
pub(super) fn with_default_floats<T>(call: impl FnOnce() -> T) -> T {
    /// The compiler knows nothing of these settings. Only a call keeps it from moving arithmetic across their change.
    #[inline(never)]
    fn run<T>(call: impl FnOnce() -> T) -> T {
        call()
    }
    let before = floats::replace(floats::DEFAULT);
    let outcome = run(call);
    floats::replace(before);
    outcome
}

/// `PTHREAD_CANCEL_DISABLE`, which the libc crate lacks.
const CANCELLATION_OFF: c_int = if cfg!(target_vendor = "apple") { 0 } else { 1 };

/// Gives the state that the thread had.
#[cfg(all(unix, not(target_os = "android")))]
fn set_cancellation(state: c_int) -> c_int {
    unsafe extern "C" {
        fn pthread_setcancelstate(state: c_int, before: *mut c_int) -> c_int;
    }
    let mut before = state;
    // SAFETY: `before` is writable. The function is no cancellation point.
    unsafe { pthread_setcancelstate(state, &raw mut before) };
    before
}

/// These systems cannot cancel a thread.
#[cfg(not(all(unix, not(target_os = "android"))))]
fn set_cancellation(state: c_int) -> c_int {
    state
}

// The functions of `fenv.h` would do the same, but the library would then need libm.
#[cfg(target_arch = "x86_64")]
mod floats {
    /// MXCSR with every exception masked.
    pub const DEFAULT: u32 = 0x1f80;

    #[inline]
    pub fn replace(state: u32) -> u32 {
        let mut before = 0;
        // SAFETY: both places are valid. The state is Rust's default, or the one that the host called with.
        unsafe { std::arch::asm!("stmxcsr [{}]", "ldmxcsr [{}]", in(reg) &raw mut before, in(reg) &state) };
        before
    }
}

#[cfg(target_arch = "aarch64")]
mod floats {
    /// FPCR and FPSR.
    pub const DEFAULT: [u64; 2] = [0; 2];

    #[inline]
    pub fn replace([control, flags]: [u64; 2]) -> [u64; 2] {
        let mut before = [0; 2];
        // SAFETY: the state is Rust's default, or the one that the host called with.
        unsafe {
            std::arch::asm!("mrs {}, fpcr", "mrs {}, fpsr", out(reg) before[0], out(reg) before[1]);
            std::arch::asm!("msr fpcr, {}", "msr fpsr, {}", in(reg) control, in(reg) flags);
        }
        before
    }
}

#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
mod floats {
    pub const DEFAULT: u32 = 0;

    pub fn replace(state: u32) -> u32 {
        state
    }
}
