//! Facts about the loaded library.

use crate::Backend;
use std::ffi::{CStr, c_char};

/// The back end that the environment allows. `env::var_os` would allocate, and so could abort.
pub(super) fn backend() -> Backend {
    // SAFETY: the name is a C string. As for any C library, the host must not change its
    // environment on another thread meanwhile.
    let cap = unsafe { libc::getenv(Backend::VARIABLE.as_ptr()) };
    // SAFETY: `getenv` gives a C string.
    let cap = (!cap.is_null()).then(|| unsafe { CStr::from_ptr(cap) });
    cap.and_then(|name| Backend::at_most(name.to_str().ok()?)).unwrap_or_else(Backend::best)
}

/// Returns the version of the loaded library, in the form of NQUEENS_VERSION. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}

/// Returns the name of the vector instructions that a new solver will use: "avx512", "avx2",
/// "neon", "sse4.2" or "portable". Do not free it. All of them give the same answers.
///
/// Set the environment variable NQUEENS_BACKEND to one of these names to forbid any wider one. Any
/// other value is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn nqueens_backend() -> *const c_char {
    backend().c_name().as_ptr()
}
