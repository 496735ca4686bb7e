//! The C runtime's `errno`. On Windows the `errno` crate means `GetLastError`, which C does not read.

use crate::{Error, ErrorKind};
use std::ffi::c_int;

/// Why a legacy call failed. Unlike an `Error`, it is returned in a register.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Code(pub(super) c_int);

impl Code {
    pub(super) const NO_MEMORY: Self = Self(libc::ENOMEM);
    pub(super) const TOO_MANY: Self = Self(libc::EOVERFLOW);
    pub(super) const BUG: Self = Self(libc::ENOTRECOVERABLE);
}

impl From<Error> for Code {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidArgument => Self(libc::EINVAL),
            ErrorKind::OutOfMemory => Self::NO_MEMORY,
            _ => Self::BUG,
        }
    }
}

#[cfg(windows)]
unsafe extern "C" {
    safe fn _errno() -> *mut c_int;
}

pub(super) fn get() -> c_int {
    #[cfg(windows)]
    // SAFETY: it points to this thread's own `errno`.
    return unsafe { _errno().read() };
    #[cfg(not(windows))]
    return ::errno::errno().0;
}

pub(super) fn set(code: c_int) {
    #[cfg(windows)]
    // SAFETY: as above.
    unsafe {
        _errno().write(code)
    };
    #[cfg(not(windows))]
    ::errno::set_errno(::errno::Errno(code));
}
