//! The exports for boards that are too large to count.

use super::boundary::{borrow, error, non_null, output};
use super::solver::SolverHandle;
use super::status::{Status, guard};
use std::ffi::c_int;

/// Estimates the number of solutions, for n up to NQUEENS_MAX_ESTIMATE_N.
///
/// It sets `*ln_count` to the natural logarithm of the estimate, and `*error` to one standard error
/// of that logarithm. An error of 0.01 means about 1% of the count. The call runs until the error
/// is at most `goal`, which must lie between 0 and 1. If counting is quicker it counts, and
/// `*error` is then exactly 0. The count is then llround(exp(*ln_count)), to the last digit.
///
/// A seed gives the same result on any number of threads. NQUEENS_NO_SOLUTION is returned only with
/// a proof. If solutions are too rare for a trustworthy error, the status is NQUEENS_TOO_LARGE. A
/// failure changes nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_estimate(
    solver: *const SolverHandle,
    goal: f64,
    ln_count: *mut f64,
    error: *mut f64,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, ln_count, error) =
            unsafe { (borrow(solver, "solver")?, output(ln_count, "ln_count")?, output(error, "error")?) };
        let estimate =
            handle.progress.during(|report| handle.solver.estimate_with(goal, &mut |_| {}, report))?;
        ln_count.write(estimate.ln);
        error.write(estimate.error);
        Ok(())
    })
}

/// Draws random solutions, each independent of the others and all equally likely. The seed chooses
/// them.
///
/// It fills `columns` with `length` / n solutions, so `length` must be a multiple of n. It has the
/// same limits and failures as nqueens_estimate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_sample(
    solver: *const SolverHandle,
    columns: *mut c_int,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        let n = handle.solver.puzzle.size();
        if !length.is_multiple_of(n) {
            return Err(error!(InvalidArgument, "the length is {length}, but each solution has {n} columns"));
        }
        let boards =
            handle.progress.during(|report| handle.solver.samples().take_columns(length / n, report))?;
        // SAFETY: both hold `length` numbers, and a column has the same bits as an int.
        unsafe { columns.as_ptr().copy_from_nonoverlapping(boards.as_ptr().cast(), length) };
        Ok(())
    })
}
