//! The exports that give a puzzle back, as squares or as text.

use super::boundary::{borrow, error, non_null};
use super::buffer::Buffer;
use super::solver::{NQUEENS_BLOCKED, NQUEENS_QUEEN, SolverHandle};
use super::status::{Status, guard};
use std::ffi::{CStr, c_char, c_int};
use std::slice;

/// Writes every square that has the given `mark`, NQUEENS_QUEEN or NQUEENS_BLOCKED, and sets
/// `*count` to their number. Each square is two ints, its row and its column. They are sorted, and
/// each is written once.
///
/// `length` is the number of ints in `squares`. See "Buffers" at the top for how to ask the size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_squares(
    solver: *const SolverHandle,
    mark: c_int,
    squares: *mut c_int,
    length: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, buffer) =
            unsafe { (borrow(solver, "solver")?, Buffer::new("squares", squares, length, count)?) };
        let marked = match mark {
            NQUEENS_QUEEN => handle.solver.puzzle.queens()?,
            NQUEENS_BLOCKED => handle.solver.puzzle.blocked()?,
            _ => {
                return Err(error!(
                    InvalidArgument,
                    "the mark is {mark}, but must be NQUEENS_QUEEN or NQUEENS_BLOCKED"
                ));
            }
        };
        buffer.fill(&marked)
    })
}

/// Writes a puzzle or a solution as text. With NULL for `columns` it writes the puzzle. Otherwise
/// it writes that solution, whose `length` must be n.
///
/// `format` is "board", "columns", "pairs", "json", "jsonl" or "svg". Of these, "jsonl" is one line
/// that can hold any puzzle, such as {"n":8,"queens":[[0,1]]}. The limits are NQUEENS_MAX_GRID_N
/// for "board" and "json", and NQUEENS_MAX_SVG_N for "svg". A puzzle that the format cannot show,
/// such as one with blocked squares as "columns", is NQUEENS_INVALID_ARGUMENT.
///
/// It sets `*needed` to the length of the text without its NUL, so `capacity` must be more than
/// that. See "Buffers" at the top for how to ask the size.
///
/// Columns that do not solve the puzzle are NQUEENS_NO_SOLUTION.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_write(
    solver: *const SolverHandle,
    columns: *const c_int,
    length: usize,
    format: *const c_char,
    text: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, mut buffer, format) = unsafe {
            (
                borrow(solver, "solver")?,
                Buffer::new("text", text.cast(), capacity, needed)?,
                CStr::from_ptr(non_null(format, "format")?.as_ptr()),
            )
        };
        let (puzzle, format) = (&handle.solver.puzzle, format.to_str().unwrap_or("?").parse()?);
        (!columns.is_null()).then(|| puzzle.check_length(length)).transpose()?;
        // SAFETY: the header's rule for pointers.
        let solution = (!columns.is_null()).then(|| unsafe { slice::from_raw_parts(columns, length) });
        // Every allocation and check comes before the first piece.
        puzzle.write(solution, format, &mut |piece| {
            buffer.push(piece);
            Ok(())
        })?;
        buffer.end_text()
    })
}
