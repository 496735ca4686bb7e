//! The solver's exports.

use super::boundary::{borrow, borrow_mut, create, destroy, natural, non_null, output};
use super::library::backend;
use super::status::{Status, guard};
use crate::error::error;
use crate::{Error, Order, Puzzle, Shard, Solver};
use std::ffi::{c_char, c_int, c_void};
use std::ops::ControlFlow;
use std::slice;

/// An order for nqueens_set_order: by the first row's column, then the second's, and so on.
pub const NQUEENS_ASCENDING: c_int = 0;
/// An order for nqueens_set_order: the reverse of ascending, as solveNQueens gives.
pub const NQUEENS_DESCENDING: c_int = 1;
/// An order for nqueens_set_order: the fastest, which may change between releases.
pub const NQUEENS_ANY_ORDER: c_int = 2;

/// A puzzle and its settings.
pub struct SolverHandle {
    pub(super) solver: Solver,
    pub(super) progress: Progress,
}

#[derive(Clone, Copy)]
pub(super) struct Progress {
    report: Option<unsafe extern "C" fn(f64, *mut c_void) -> c_int>,
    data: *mut c_void,
}

impl Progress {
    pub(super) fn call(self, done: f64) -> ControlFlow<()> {
        // SAFETY: the promise made to `nqueens_set_progress`.
        match self.report.map(|report| unsafe { report(done, self.data) }) {
            None | Some(0) => ControlFlow::Continue(()),
            Some(_) => ControlFlow::Break(()),
        }
    }
}

impl SolverHandle {
    fn new(puzzle: Puzzle) -> Self {
        let solver = Solver::on(backend(), puzzle);
        Self { solver, progress: Progress { report: None, data: std::ptr::null_mut() } }
    }
}

/// The body of every setter.
///
/// # Safety
/// `solver` is NULL, or live and not in use.
unsafe fn change(solver: *mut SolverHandle, edit: impl FnOnce(&mut Solver) -> Result<(), Error>) -> Status {
    // SAFETY: the caller's promise above.
    guard(|| edit(&mut unsafe { borrow_mut(solver, "solver") }?.solver))
}

/// Makes a solver for an empty board, 1 <= n <= 100,000,000. Free it with nqueens_solver_free.
///
/// On failure `*solver` is NULL.
///
/// # Safety
/// `solver` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_new(n: c_int, solver: *mut *mut SolverHandle) -> Status {
    let make = || Ok(SolverHandle::new(Puzzle::new(natural(n, "n")?)?));
    // SAFETY: the caller's promise above.
    guard(|| unsafe { create(solver, "solver", make) })
}

/// Makes a solver from a puzzle file's bytes: a grid, JSON rows, a list of columns or a CSPLib
/// `letting` file, of at most 1 GiB. Free it with nqueens_solver_free.
///
/// The text needs no NUL and is not kept. On failure `*solver` is NULL, and the last error
/// names the line.
///
/// # Safety
/// `text` is NULL or has `length` bytes; `solver` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_parse(
    text: *const c_char,
    length: usize,
    solver: *mut *mut SolverHandle,
) -> Status {
    let make = || {
        let text = non_null(text, "text")?;
        Puzzle::check_text_length(length as u64)?;
        // SAFETY: the caller's promise above.
        let text = unsafe { slice::from_raw_parts(text.as_ptr().cast(), length) };
        Ok(SolverHandle::new(Puzzle::parse(text)?))
    };
    // SAFETY: the caller's promise above.
    guard(|| unsafe { create(solver, "solver", make) })
}

/// Frees a solver. Its iterators stay valid.
///
/// # Safety
/// `solver` is NULL, or live and not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_free(solver: *mut SolverHandle) {
    // SAFETY: the caller's promise above.
    unsafe { destroy(solver) }
}

/// The board's size n, or 0 for NULL.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_size(solver: *const SolverHandle) -> c_int {
    // SAFETY: the caller's promise above.
    unsafe { solver.as_ref() }.map_or(0, |handle| handle.solver.puzzle.size() as c_int)
}

/// Requires a queen on a square. Repeating it is harmless.
///
/// Queens that attack each other, or one on a blocked square, are no error: they make a puzzle
/// with no solution.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_place(solver: *mut SolverHandle, row: c_int, column: c_int) -> Status {
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| solver.puzzle.place(natural(row, "row")?, natural(column, "column")?)) }
}

/// Forbids a queen on a square; queens still attack across it. Repeating it is harmless.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_block(solver: *mut SolverHandle, row: c_int, column: c_int) -> Status {
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| solver.puzzle.block(natural(row, "row")?, natural(column, "column")?)) }
}

/// Sets the most threads for counts and iterators, the caller's included. 0, the default, is all
/// that are available.
///
/// Boards up to n = 10 start no thread. A thread that cannot be started only costs time.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_threads(solver: *mut SolverHandle, threads: c_int) -> Status {
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| natural(threads, "threads").map(|threads| solver.threads = threads)) }
}

/// Sets the order of iterators: NQUEENS_ASCENDING, the default, NQUEENS_DESCENDING or
/// NQUEENS_ANY_ORDER.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_order(solver: *mut SolverHandle, order: c_int) -> Status {
    let order = || match order {
        NQUEENS_ASCENDING => Ok(Order::Ascending),
        NQUEENS_DESCENDING => Ok(Order::Descending),
        NQUEENS_ANY_ORDER => Ok(Order::Any),
        _ => Err(error!(
            InvalidArgument,
            "order is {order}, but must be NQUEENS_ASCENDING, NQUEENS_DESCENDING or NQUEENS_ANY_ORDER"
        )),
    };
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| order().map(|order| solver.order = order)) }
}

/// If `unique` is non-zero, counts and iterators take only the least board of each class of
/// turned and mirrored boards.
///
/// They then refuse placed queens, blocked squares and shards as NQUEENS_INVALID_ARGUMENT.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_unique(solver: *mut SolverHandle, unique: c_int) -> Status {
    // SAFETY: the caller's promise above.
    unsafe {
        change(solver, |solver| {
            solver.unique = unique != 0;
            Ok(())
        })
    }
}

/// Sets the seed of nqueens_find; 0 by default. Within a release, a seed always gives the same board.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_seed(solver: *mut SolverHandle, seed: u64) -> Status {
    // SAFETY: the caller's promise above.
    unsafe {
        change(solver, |solver| {
            solver.seed = seed;
            Ok(())
        })
    }
}

/// Makes nqueens_count cover only shard `index`, from 0, of `shards`. The default is 0 of 1.
///
/// The shards' counts sum to the total, and are the same on every machine and in every release.
/// With more than one shard, nqueens_find and nqueens_iter_new return NQUEENS_INVALID_ARGUMENT.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_shard(solver: *mut SolverHandle, index: u32, shards: u32) -> Status {
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| Shard::new(index, shards).map(|shard| solver.shard = shard)) }
}

/// Sets a progress callback for counts, iterators and nqueens_find. A NULL `report` removes it.
///
/// It runs on the calling thread only, about ten times a second, with an estimate from 0 to 1.
/// A non-zero return ends the call with NQUEENS_CANCELLED within 100 ms.
///
/// # Safety
/// `solver` is NULL or live. `report` must return, not throw or longjmp, and must not change or
/// free the solver or iterator that called it. `data` must outlive the solver's iterators.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_progress(
    solver: *mut SolverHandle,
    report: Option<unsafe extern "C" fn(done: f64, data: *mut c_void) -> c_int>,
    data: *mut c_void,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        unsafe { borrow_mut(solver, "solver") }?.progress = Progress { report, data };
        Ok(())
    })
}

/// Counts the solutions without building them. None is NQUEENS_OK and 0.
///
/// Returns NQUEENS_TOO_LARGE above n = 32, and for a total past 64 bits. On failure `*count` is
/// unchanged.
///
/// # Safety
/// `solver` is NULL or live; `count` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_count(solver: *const SolverHandle, count: *mut u64) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, count) = unsafe { (borrow(solver, "solver")?, output(count, "count")?) };
        count.write(handle.solver.count_with(&mut |done| handle.progress.call(done))?);
        Ok(())
    })
}

/// Writes one solution to `columns`, whose `length` must be n. On failure it is unchanged.
///
/// NQUEENS_NO_SOLUTION is a proof that there is none. With placed queens or blocked squares, it
/// returns NQUEENS_TOO_LARGE above n = 100,000, or if more than 2,000 rows lack a queen.
///
/// # Safety
/// `solver` is NULL or live; `columns` is NULL or has room for `length` ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_find(
    solver: *const SolverHandle,
    columns: *mut c_int,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        handle.solver.puzzle.check_length(length)?;
        let found = handle.solver.find_with(&mut |done| handle.progress.call(done))?;
        // SAFETY: both hold n numbers, and each is below 2^31, so its bits are those of an int.
        unsafe { columns.as_ptr().cast::<u32>().copy_from_nonoverlapping(found.as_ptr(), length) };
        Ok(())
    })
}

/// Checks in linear time that `columns`, whose `length` must be n, solve the puzzle.
///
/// A wrong board is NQUEENS_NO_SOLUTION, and the last error names the squares. Settings are ignored.
///
/// # Safety
/// `solver` is NULL or live; `columns` is NULL or has `length` ints.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_check(
    solver: *const SolverHandle,
    columns: *const c_int,
    length: usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, columns) = (unsafe { borrow(solver, "solver") }?, non_null(columns, "columns")?);
        handle.solver.puzzle.check_length(length)?;
        // SAFETY: the caller's promise above.
        handle.solver.puzzle.check(unsafe { slice::from_raw_parts(columns.as_ptr(), length) })
    })
}
