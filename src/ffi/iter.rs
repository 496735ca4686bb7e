//! The iterator's exports.

use super::boundary::{borrow, borrow_mut, create, destroy, non_null, output};
use super::progress::Progress;
use super::solver::SolverHandle;
use super::status::{Status, guard};
use crate::Solutions;

/// An iterator: a stream of solutions.
pub struct IterHandle {
    solutions: Solutions,
    progress: Progress,
}

/// Makes an iterator over the solver's solutions. It uses bounded memory, however many there are.
/// Free it with nqueens_iter_free.
///
/// It copies the puzzle and the settings, so it may outlive the solver. Returns NQUEENS_TOO_LARGE
/// if more than NQUEENS_MAX_COUNT_N rows have no queen, or if n is above NQUEENS_MAX_WIDE_LIST_N.
/// On failure `*iter` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_iter_new(solver: *const SolverHandle, iter: *mut *mut IterHandle) -> Status {
    let make = || {
        // SAFETY: the header's rule for pointers.
        let handle = unsafe { borrow(solver, "solver") }?;
        Ok(IterHandle { solutions: handle.solver.solutions()?, progress: handle.progress })
    };
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { create(iter, "iter", make) })
}

/// Writes the next solutions to `columns`, n bytes for each, and sets `*solutions` to their number.
///
/// `length` is the size of `columns` in bytes, and must be at least n. A call may write fewer
/// solutions than would fit. The end is NQUEENS_OK with `*solutions == 0`.
///
/// On failure `*solutions` is 0. After NQUEENS_CANCELLED, NQUEENS_TIMED_OUT or
/// NQUEENS_OUT_OF_MEMORY the next call resumes, and no solution is lost or repeated.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_iter_next(
    iter: *mut IterHandle,
    columns: *mut u8,
    length: usize,
    solutions: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (solutions, iter) =
            unsafe { (output(solutions, "solutions")?.write(0), borrow_mut(iter, "iter")?) };
        let (columns, n, progress) = (non_null(columns, "columns")?, iter.solutions.size(), iter.progress);
        let batch = progress.during(|report| iter.solutions.next_batch_with(length / n, report))?;
        // SAFETY: the batch has at most `length / n` solutions.
        unsafe { columns.as_ptr().copy_from_nonoverlapping(batch.as_ptr(), batch.len()) };
        *solutions = batch.len() / n;
        Ok(())
    })
}

/// Skips the next `solutions` solutions. It counts them instead of listing them, which is much
/// faster. Skipping past the end leaves the iterator at the end.
///
/// It returns NQUEENS_INVALID_ARGUMENT if the solver had NQUEENS_ANY_ORDER or nqueens_set_unique.
/// After a failure the iterator is where it was.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_iter_skip(iter: *mut IterHandle, solutions: u64) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let IterHandle { solutions: stream, progress } = unsafe { borrow_mut(iter, "iter") }?;
        progress.during(|report| stream.skip_with(solutions, report))
    })
}

/// Frees an iterator, finished or not.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_iter_free(iter: *mut IterHandle) {
    // SAFETY: the header's rule for pointers.
    unsafe { destroy(iter) }
}
