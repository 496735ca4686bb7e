//! Checks and conversions of what C passes in, and ownership of the handles it gets back.

use crate::Error;
use std::alloc::{Layout, alloc};
use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::ptr::NonNull;

/// `error!(InvalidArgument, "{name} is NULL")` makes an [`Error`].
macro_rules! error {
    ($kind:ident, $($sentence:tt)*) => {
        $crate::Error::new($crate::ErrorKind::$kind, format_args!($($sentence)*))
    };
}
pub(super) use error;

pub(super) fn non_null<T>(pointer: *const T, name: &str) -> Result<NonNull<T>, Error> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| error!(InvalidArgument, "{name} is NULL"))
}

/// # Safety
/// `pointer` is NULL, or points to a `T` that nobody changes during `'a`.
pub(super) unsafe fn borrow<'a, T>(pointer: *const T, name: &str) -> Result<&'a T, Error> {
    // SAFETY: the caller's promise above.
    Ok(unsafe { non_null(pointer, name)?.as_ref() })
}

/// # Safety
/// `pointer` is NULL, or points to a `T` that nobody else uses during `'a`.
pub(super) unsafe fn borrow_mut<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut T, Error> {
    // SAFETY: the caller's promise above.
    Ok(unsafe { non_null(pointer, name)?.as_mut() })
}

/// # Safety
/// `pointer` is NULL or writable during `'a`.
pub(super) unsafe fn output<'a, T>(pointer: *mut T, name: &str) -> Result<&'a mut MaybeUninit<T>, Error> {
    // SAFETY: the caller's promise above; `MaybeUninit` asks nothing of the old contents.
    unsafe { borrow_mut(pointer.cast(), name) }
}

pub(super) fn natural(number: c_int, name: &str) -> Result<usize, Error> {
    usize::try_from(number).map_err(|_| error!(InvalidArgument, "{name} is {number}, but cannot be negative"))
}

/// Stores a new handle in `*handle`, or NULL on failure.
///
/// # Safety
/// `handle` is NULL or writable.
pub(super) unsafe fn create<T>(
    handle: *mut *mut T,
    name: &str,
    make: impl FnOnce() -> Result<T, Error>,
) -> Result<(), Error> {
    const { assert!(size_of::<T>() > 0) };
    // SAFETY: the caller's promise above.
    let handle = unsafe { output(handle, name) }?.write(std::ptr::null_mut());
    let value = make()?;
    // SAFETY: the layout is not empty. `Box::new` would abort if this failed.
    let block =
        NonNull::new(unsafe { alloc(Layout::new::<T>()) }).ok_or_else(Error::out_of_memory)?.cast::<T>();
    // SAFETY: the block is fresh, and laid out for a `T`.
    unsafe { block.write(value) };
    *handle = block.as_ptr();
    Ok(())
}

/// # Safety
/// `handle` is NULL, or came from `create` and is not used again.
pub(super) unsafe fn destroy<T>(handle: *mut T) {
    if !handle.is_null() {
        // SAFETY: `create` allocates as `Box` does.
        drop(unsafe { Box::from_raw(handle) });
    }
}
