//! The exports that change how a solver works.

use super::boundary::{borrow_mut, error, natural, non_null};
use super::solver::{Progress, SolverHandle, change};
use super::status::{Status, guard};
use crate::{Order, Shard};
use std::ffi::{CStr, c_char, c_int, c_void};

/// An order for nqueens_set_order: by the first row's column, then the second's, and so on.
pub const NQUEENS_ASCENDING: c_int = 0;
/// An order for nqueens_set_order: the reverse of ascending, as solveNQueens gives.
pub const NQUEENS_DESCENDING: c_int = 1;
/// An order for nqueens_set_order: the fastest, which may change between releases.
pub const NQUEENS_ANY_ORDER: c_int = 2;

/// == Settings ==
///
/// Sets the most threads for counts and iterators, the caller's included. 0, the default, is all
/// that are available.
///
/// Boards up to n = 10 start no thread. A thread that cannot be started only costs time. But the
/// Rust standard library makes a few small allocations to count CPUs and to start a thread, and
/// aborts the process if one of those fails. With 1 thread it does neither.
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

/// Sets the seed of nqueens_find and nqueens_generate; 0 by default. Within a release, a seed always gives
/// the same board. Boards are not equally likely: for that, skip an iterator by a random number.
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
/// The shards' counts sum to the total, and for one split are the same on every machine and in every release.
/// With more than one shard, nqueens_find and nqueens_iter_new return NQUEENS_INVALID_ARGUMENT.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_shard(solver: *mut SolverHandle, index: u32, shards: u32) -> Status {
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| Shard::new(index, shards).map(|shard| solver.shard = shard)) }
}

/// Chooses how shards divide a count: "ring-1", the default, or "colour-1", which is far faster on
/// large open boards. Sum only shards of one split. A count in one piece always takes the faster way.
///
/// # Safety
/// `solver` is NULL or live; `name` is NULL or a C string.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_split(solver: *mut SolverHandle, name: *const c_char) -> Status {
    let split = || {
        // SAFETY: the caller's promise above.
        let name = unsafe { CStr::from_ptr(non_null(name, "name")?.as_ptr()) };
        name.to_str().map_err(|_| error!(InvalidArgument, "there is no split {name:?}"))?.parse()
    };
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| split().map(|split| solver.split = split)) }
}

/// Sets the most bytes that each thread of a count takes. 0, the default, is 28 MiB, which keeps two
/// threads under 64 MiB. From about n = 24 more is faster.
///
/// With less than 4 MiB, counts and iterators return NQUEENS_INVALID_ARGUMENT.
///
/// With 96 MiB a plain n = 16 is listed faster in a sorted order, and with 448 MiB n = 17.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_memory(solver: *mut SolverHandle, bytes_per_thread: usize) -> Status {
    // SAFETY: the caller's promise above.
    unsafe {
        change(solver, |solver| {
            solver.memory = bytes_per_thread;
            Ok(())
        })
    }
}

/// Sets a progress callback for every call that searches. A NULL `report` removes it.
///
/// It runs on the calling thread only, about twenty times a second, with an estimate from 0 to 1.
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
