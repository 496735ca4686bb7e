//! A caller's buffer for a result whose size the caller cannot know. "Buffers" in `frame.h` has the rules.

use super::boundary::{error, non_null};
use crate::{Error, Square};
use std::ffi::c_int;
use std::fmt;

pub(super) struct Buffer<T> {
    name: &'static str,
    /// NULL if the caller only asks for the size.
    items: *mut T,
    capacity: usize,
    /// Of the whole result, which may not fit.
    length: usize,
    size: *mut usize,
}

impl<T: Copy> Buffer<T> {
    /// # Safety
    /// While the buffer lives, `items` is NULL or has room for `capacity` of them, and `size` is NULL or writable.
    pub unsafe fn new(
        name: &'static str,
        items: *mut T,
        capacity: usize,
        size: *mut usize,
    ) -> Result<Self, Error> {
        (capacity > 0).then(|| non_null(items, name)).transpose()?;
        Ok(Self { name, items, capacity, length: 0, size })
    }

    pub fn push(&mut self, piece: &[T]) {
        let fitting = piece.len().min(self.capacity.saturating_sub(self.length));
        if fitting > 0 {
            // SAFETY: it ends within the buffer.
            unsafe { self.items.add(self.length).copy_from_nonoverlapping(piece.as_ptr(), fitting) };
        }
        self.length += piece.len();
    }

    fn finish(self, size: usize, unit: &str) -> Result<(), Error> {
        let Self { name, capacity, length, .. } = self;
        if !self.size.is_null() {
            // SAFETY: the promise made to `new`.
            unsafe { self.size.write(size) };
        }
        if length > capacity && !self.items.is_null() {
            return Err(error!(
                InvalidArgument,
                "{name} is too small: it needs {length} {unit}, but has {capacity}"
            ));
        }
        Ok(())
    }
}

impl Buffer<u8> {
    /// Adds the NUL. The size of a text leaves it out.
    pub fn end_text(mut self) -> Result<(), Error> {
        let size = self.length;
        if let Some(last) = self.capacity.checked_sub(1) {
            // SAFETY: it is no further than the buffer's last byte.
            unsafe { self.items.add(size.min(last)).write(0) };
        }
        self.length += 1;
        self.finish(size, "bytes")
    }
}

impl Buffer<c_int> {
    /// Writes the row and the column of each square. The size is the number of squares.
    pub fn fill(mut self, squares: &[Square]) -> Result<(), Error> {
        squares.iter().for_each(|square| self.push(&[square.row as c_int, square.column as c_int]));
        self.finish(squares.len(), "ints")
    }
}

impl fmt::Write for Buffer<u8> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        self.push(piece.as_bytes());
        Ok(())
    }
}
