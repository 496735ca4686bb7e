//! The exports for games and puzzle authors.

use super::boundary::{borrow, borrow_mut, non_null, output};
use super::buffer::Buffer;
use super::solver::SolverHandle;
use super::status::{Status, guard};
use crate::ErrorKind;
use std::ffi::c_int;
use std::slice;

/// Counts solutions, but stops at `most`. So with 2 for `most` it tells whether a puzzle has
/// exactly one solution.
///
/// It takes boards of any size, but finds solutions one by one past the limits of nqueens_count. If more
/// than 2,000 rows have no queen, it may return NQUEENS_TOO_LARGE. On failure `*count` is
/// unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_count_up_to(
    solver: *const SolverHandle,
    most: u64,
    count: *mut u64,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, count) = unsafe { (borrow(solver, "solver")?, output(count, "count")?) };
        count.write(handle.progress.during(|report| handle.solver.count_up_to_with(most, report))?);
        Ok(())
    })
}

/// Tells where queens can still go. It sets `possible[row * n + column]` to 1 if some solution has
/// a queen on that square, and to 0 if none has. `length` must be n * n.
///
/// If there is no solution, it writes all zeros and returns NQUEENS_NO_SOLUTION. Any other failure
/// changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_hints(
    solver: *const SolverHandle,
    possible: *mut u8,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, possible) = (unsafe { borrow(solver, "solver") }?, non_null(possible, "possible")?);
        handle.solver.puzzle.check_area(length)?;
        let hints = handle.progress.during(|report| handle.solver.hints_with(report));
        match &hints {
            // SAFETY: both hold n * n bytes.
            Ok(hints) => unsafe { possible.as_ptr().copy_from_nonoverlapping(hints.as_ptr(), length) },
            // SAFETY: the header's rule for pointers.
            Err(error) if error.kind() == ErrorKind::NoSolution => unsafe { possible.write_bytes(0, length) },
            Err(_) => {}
        }
        hints.map(drop)
    })
}

/// Tells why a puzzle has no solution. It picks placed queens that cannot all stay, although any
/// fewer of them could. It writes their rows and columns to `squares`, two ints for each, and sets
/// `*queens` to their number. That is 0 if the blocked squares alone leave no solution.
///
/// `length` is the number of ints in `squares`, as "Buffers" at the top describes; 2 * n always
/// suffices. A puzzle that has a solution is NQUEENS_INVALID_ARGUMENT. `*queens` is 0 after any
/// failure but a buffer that is too small.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_blame(
    solver: *const SolverHandle,
    squares: *mut c_int,
    length: usize,
    queens: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, buffer) = unsafe {
            if !queens.is_null() {
                queens.write(0);
            }
            (borrow(solver, "solver")?, Buffer::new("squares", squares, length, queens)?)
        };
        buffer.fill(&handle.progress.during(|report| handle.solver.blame_with(report))?)
    })
}

/// Makes a puzzle: it adds queens, chosen by the seed, until exactly one solution is left. Without
/// any one of the added queens there would be more. Read them with nqueens_squares. On failure the
/// solver is unchanged.
///
/// Up to n = 64, a seed gives the same puzzle on every platform and in every later version.
///
/// After nqueens_set_level the puzzle gets exactly that level, and some queens may be there only to
/// keep it that easy. Small boards lack some levels. If a bounded search meets no such puzzle, the
/// status is NQUEENS_GAVE_UP.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_generate(solver: *mut SolverHandle) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let SolverHandle { solver, progress } = unsafe { borrow_mut(solver, "solver") }?;
        progress.during(|report| solver.generate_with(report)).map(drop)
    })
}

/// Sets `counts[row * n + column]` to the number of solutions with a queen on that square. `length`
/// must be n * n.
///
/// It has the limits of nqueens_iter_new, and returns NQUEENS_INVALID_ARGUMENT after
/// nqueens_set_unique. On failure `counts` is unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_count_by_square(
    solver: *const SolverHandle,
    counts: *mut u64,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, counts) = (unsafe { borrow(solver, "solver") }?, non_null(counts, "counts")?);
        handle.solver.puzzle.check_area(length)?;
        let counted = handle.progress.during(|report| handle.solver.count_by_square_with(report))?;
        // SAFETY: both hold n * n numbers.
        unsafe { counts.as_ptr().copy_from_nonoverlapping(counted.as_ptr(), length) };
        Ok(())
    })
}

/// Sets `*index` to the position of a solution in the solver's order, counted from 0. `length` must
/// be n. It takes a few times as long as a count.
///
/// A wrong board is NQUEENS_NO_SOLUTION. It has the limits of nqueens_iter_new, and returns
/// NQUEENS_INVALID_ARGUMENT with NQUEENS_ANY_ORDER or after nqueens_set_unique.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_rank(
    solver: *const SolverHandle,
    columns: *const c_int,
    length: usize,
    index: *mut u64,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        handle.solver.puzzle.check_length(length)?;
        // SAFETY: the header's rule for pointers.
        let (columns, index) =
            unsafe { (slice::from_raw_parts(columns.as_ptr(), length), output(index, "index")?) };
        index.write(handle.progress.during(|report| handle.solver.rank_with(columns, report))?);
        Ok(())
    })
}
