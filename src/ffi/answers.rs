//! The exports that count, find and check.

use super::boundary::{borrow, non_null, output};
use super::solver::SolverHandle;
use super::status::{Status, guard};
use crate::{Error, Report};
use std::ffi::c_int;
use std::slice;

/// Counts the solutions without building them. A puzzle with no solution gives NQUEENS_OK and a
/// count of 0.
///
/// Returns NQUEENS_TOO_LARGE if more than NQUEENS_MAX_COUNT_N rows have no queen, if n is above
/// NQUEENS_MAX_WIDE_COUNT_N, or if the count does not fit 64 bits. On failure `*count` is unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_count(solver: *const SolverHandle, count: *mut u64) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, count) = unsafe { (borrow(solver, "solver")?, output(count, "count")?) };
        count.write(handle.progress.during(|report| handle.solver.count_with(report))?);
        Ok(())
    })
}

/// Writes one solution to `columns`, whose `length` must be n. On failure `columns` is unchanged.
///
/// NQUEENS_NO_SOLUTION means that the search has proved that there is none.
///
/// If more than 2,000 rows have no queen yet, it uses only a fast repair method. That method can
/// give up on a board with many blocked squares or placed queens, and the status is then
/// NQUEENS_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_find(
    solver: *const SolverHandle,
    columns: *mut c_int,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        handle.solver.puzzle.check_length(length)?;
        handle.progress.during(|report| {
            let mut found = handle.solver.solution_columns(report)?;
            // SAFETY: the header's rule for pointers; a column is below 2^31, so its bits are those of an int.
            unsafe { deliver(&mut found, columns.as_ptr().cast(), report) }
        })
    })
}

/// Hands a board over. The first touch of a huge buffer is slow, so this reports as it goes, and it
/// swaps so that a cancel can put the buffer back.
///
/// # Safety
/// `columns` has room for as many numbers as `found`, whose contents are then not read again.
unsafe fn deliver(found: &mut [u32], columns: *mut u32, report: Report) -> Result<(), Error> {
    const PIECE: usize = 1 << 20;
    let (length, found) = (found.len(), found.as_mut_ptr());
    for start in (0..length).step_by(PIECE) {
        let is_cancelled = start > 0 && report(1.0).is_break();
        let range = if is_cancelled { 0..start } else { start..length.min(start + PIECE) };
        // SAFETY: both hold `length` numbers, and this swap is untyped, so they need not be initialised.
        unsafe {
            std::ptr::swap_nonoverlapping(found.add(range.start), columns.add(range.start), range.len())
        };
        if is_cancelled {
            return Err(Error::cancelled());
        }
    }
    Ok(())
}

/// Checks that `columns`, whose `length` must be n, solve the puzzle. It takes linear time, and
/// ignores the settings.
///
/// A wrong board is NQUEENS_NO_SOLUTION, and nqueens_last_error names the squares at fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_check(
    solver: *const SolverHandle,
    columns: *const c_int,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        handle.solver.puzzle.check_length(length)?;
        // SAFETY: the header's rule for pointers.
        handle.solver.puzzle.check(unsafe { slice::from_raw_parts(columns.as_ptr(), length) })
    })
}
