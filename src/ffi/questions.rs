//! The exports for games and puzzle authors.

use super::boundary::{borrow, borrow_mut, non_null, output, write_squares};
use super::solver::SolverHandle;
use super::status::{Status, guard};
use crate::ErrorKind;
use std::ffi::c_int;
use std::slice;

/// == Hints, blame, new puzzles and positions ==
///
/// Sets `*count` to the lesser of the count and `most`, at every size that nqueens_find takes.
///
/// With 2 for `most`, it tells whether a solution is the only one. On failure `*count` is unchanged.
///
/// # Safety
/// `solver` is NULL or live; `count` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_count_up_to(
    solver: *const SolverHandle,
    most: u64,
    count: *mut u64,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, count) = unsafe { (borrow(solver, "solver")?, output(count, "count")?) };
        count.write(handle.solver.count_up_to_with(most, &mut |done| handle.progress.call(done))?);
        Ok(())
    })
}

/// Fills `possible`, whose `length` must be n * n, by rows: 1 exactly where some solution has a queen.
///
/// With no solution it returns NQUEENS_NO_SOLUTION, and all are 0. On any other failure they are unchanged.
///
/// # Safety
/// `solver` is NULL or live; `possible` is NULL or has room for `length` bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_hints(
    solver: *const SolverHandle,
    possible: *mut u8,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, possible) = (unsafe { borrow(solver, "solver") }?, non_null(possible, "possible")?);
        handle.solver.puzzle.check_area(length)?;
        let hints = handle.solver.hints_with(&mut |done| handle.progress.call(done));
        match &hints {
            // SAFETY: both hold n * n bytes.
            Ok(hints) => unsafe { possible.as_ptr().copy_from_nonoverlapping(hints.as_ptr(), length) },
            // SAFETY: the caller's promise above.
            Err(error) if error.kind() == ErrorKind::NoSolution => unsafe { possible.write_bytes(0, length) },
            Err(_) => {}
        }
        hints.map(drop)
    })
}

/// For a puzzle with no solution, writes placed queens that cannot all stay, none of them needless, to
/// `squares` as (row, column) pairs, and sets `*queens` to their number.
///
/// There are none if the blocked squares alone are the cause. `length` counts ints, and 2 * n always
/// suffices. Too few, or a puzzle with a solution, is NQUEENS_INVALID_ARGUMENT. On failure `*queens` is 0.
///
/// # Safety
/// `solver` is NULL or live; `squares` is NULL or has room for `length` ints; `queens` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_blame(
    solver: *const SolverHandle,
    squares: *mut c_int,
    length: usize,
    queens: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (queens, handle) = unsafe { (output(queens, "queens")?.write(0), borrow(solver, "solver")?) };
        let (squares, blamed) = (
            non_null(squares, "squares")?,
            handle.solver.blame_with(&mut |done| handle.progress.call(done))?,
        );
        // SAFETY: the caller's promise above.
        unsafe { write_squares(&blamed, squares.as_ptr(), length) }?;
        *queens = blamed.len();
        Ok(())
    })
}

/// Adds queens, by the seed, until exactly one solution is left. None of the added ones is needless.
///
/// Up to n = 64 a seed gives the same puzzle on every platform and in every later release.
/// Read them with nqueens_squares. On failure the solver is unchanged.
///
/// After nqueens_set_level the puzzle gets exactly that level, and a queen is needless only if it keeps
/// that too. Small boards lack some levels: after a bounded search, that is NQUEENS_NO_SOLUTION.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_generate(solver: *mut SolverHandle) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let SolverHandle { solver, progress } = unsafe { borrow_mut(solver, "solver") }?;
        solver.generate_with(&mut |done| progress.call(done))
    })
}

/// Fills `counts`, whose `length` must be n * n, by rows: how many solutions have a queen on each square.
///
/// Returns NQUEENS_TOO_LARGE above n = 32, and refuses unique and shards. On failure they are unchanged.
///
/// # Safety
/// `solver` is NULL or live; `counts` is NULL or has room for `length` numbers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_count_by_square(
    solver: *const SolverHandle,
    counts: *mut u64,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, counts) = (unsafe { borrow(solver, "solver") }?, non_null(counts, "counts")?);
        handle.solver.puzzle.check_area(length)?;
        let counted = handle.solver.count_by_square_with(&mut |done| handle.progress.call(done))?;
        // SAFETY: both hold n * n numbers.
        unsafe { counts.as_ptr().copy_from_nonoverlapping(counted.as_ptr(), length) };
        Ok(())
    })
}

/// Sets `*index` to the position, from 0, of a solution in the solver's sorted order. `length` must be n.
///
/// A wrong board is NQUEENS_NO_SOLUTION. It returns NQUEENS_TOO_LARGE above n = 32, and refuses any
/// order, unique and shards. It takes a few times as long as a count.
///
/// # Safety
/// `solver` is NULL or live; `columns` is NULL or has `length` ints; `index` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_rank(
    solver: *const SolverHandle,
    columns: *const c_int,
    length: usize,
    index: *mut u64,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        handle.solver.puzzle.check_length(length)?;
        // SAFETY: the caller's promise above.
        let (columns, index) =
            unsafe { (slice::from_raw_parts(columns.as_ptr(), length), output(index, "index")?) };
        index.write(handle.solver.rank_with(columns, &mut |done| handle.progress.call(done))?);
        Ok(())
    })
}
