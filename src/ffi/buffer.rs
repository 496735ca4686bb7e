//! A caller's buffer for text, filled as by snprintf.

use super::boundary::non_null;
use crate::Error;
use std::ffi::c_char;
use std::fmt;

pub(super) struct Buffer {
    text: *mut c_char,
    capacity: usize,
    /// Of the whole text, which may not fit.
    length: usize,
}

impl Buffer {
    /// # Safety
    /// `text` is NULL, or has room for `capacity` bytes while the buffer lives.
    pub unsafe fn new(text: *mut c_char, capacity: usize) -> Result<Self, Error> {
        (capacity > 0).then(|| non_null(text, "text")).transpose()?;
        Ok(Self { text, capacity, length: 0 })
    }

    pub fn push(&mut self, piece: &[u8]) {
        let fitting = piece.len().min(self.capacity.saturating_sub(self.length + 1));
        if fitting > 0 {
            // SAFETY: it ends before the buffer's last byte.
            unsafe { self.text.add(self.length).copy_from_nonoverlapping(piece.as_ptr().cast(), fitting) };
        }
        self.length += piece.len();
    }

    /// Writes the NUL, and gives the whole text's length without it.
    pub fn finish(self) -> usize {
        if let Some(last) = self.capacity.checked_sub(1) {
            // SAFETY: it is no further than the buffer's last byte.
            unsafe { self.text.add(self.length.min(last)).write(0) };
        }
        self.length
    }
}

impl fmt::Write for Buffer {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.push(piece.as_bytes());
        Ok(())
    }
}
