//! The exports for boards that are too large to count.

use super::boundary::{borrow, error, non_null, output};
use super::solver::SolverHandle;
use super::status::{Status, guard};
use std::ffi::c_int;

/// == Estimates and fair draws ==
///
/// Estimates the natural logarithm of the count, for n up to 1,000 with up to 200 open rows,
/// until one standard error of it is at
/// most `goal`, which lies between 0 and 1. Where counting is quicker it counts, and `*error` is 0.
///
/// A seed gives the same result on any number of threads. It returns NQUEENS_NO_SOLUTION only with a proof,
/// and NQUEENS_TOO_LARGE where solutions are too rare for a true error. A failure changes nothing.
///
/// # Safety
/// `solver` is NULL or live; `ln_count` and `error` are NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_estimate(
    solver: *const SolverHandle,
    goal: f64,
    ln_count: *mut f64,
    error: *mut f64,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, ln_count, error) =
            unsafe { (borrow(solver, "solver")?, output(ln_count, "ln_count")?, output(error, "error")?) };
        let estimate =
            handle.solver.estimate_with(goal, &mut |_| {}, &mut |done| handle.progress.call(done))?;
        ln_count.write(estimate.ln);
        error.write(estimate.error);
        Ok(())
    })
}

/// Fills `columns` with `length` / n solutions, each drawn independently and uniformly by the seed.
///
/// `length` is a multiple of n. The limits and failures are those of nqueens_estimate.
///
/// # Safety
/// `solver` is NULL or live; `columns` is NULL or has room for `length` ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_sample(
    solver: *const SolverHandle,
    columns: *mut c_int,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        let n = handle.solver.puzzle.size();
        if !length.is_multiple_of(n) {
            return Err(error!(InvalidArgument, "the length is {length}, but each solution has {n} columns"));
        }
        let boards = handle.solver.sample_with(length / n, &mut |done| handle.progress.call(done))?;
        // SAFETY: both hold `length` numbers, and a column has the same bits as an int.
        unsafe { columns.as_ptr().copy_from_nonoverlapping(boards.as_ptr().cast(), length) };
        Ok(())
    })
}
