//! The exports that change how a solver works.

use super::boundary::{borrow_mut, error, natural, non_null};
use super::solver::{SolverHandle, change};
use super::status::{Status, guard};
use crate::{Order, Shard, Solver};
use std::ffi::{CStr, c_char, c_int, c_void};
use std::time::Duration;

/// An order for nqueens_set_order: by the first row's column, then the second's, and so on.
pub const NQUEENS_ASCENDING: c_int = 0;
/// An order for nqueens_set_order: the reverse of ascending, as solveNQueens gives.
pub const NQUEENS_DESCENDING: c_int = 1;
/// An order for nqueens_set_order: the fastest, which may change between releases.
pub const NQUEENS_ANY_ORDER: c_int = 2;

/// Sets the most threads that a search may use, including the calling thread. The default, 0, means
/// one for each CPU.
///
/// Boards up to n = 10 start no thread, and neither does finding a solution of an easy puzzle. If
/// a thread cannot be started, the call only takes longer.
/// The library's threads block all signals, and have the system's default stack size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_threads(solver: *mut SolverHandle, threads: c_int) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| natural(threads, "threads").map(|threads| solver.threads = threads)) }
}

/// Sets the order of iterators: NQUEENS_ASCENDING, the default, NQUEENS_DESCENDING or
/// NQUEENS_ANY_ORDER.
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
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| order().map(|order| solver.order = order)) }
}

/// If `unique` is non-zero, boards that are rotations or reflections of each other count as one. An
/// iterator gives the first of them in ascending order.
///
/// This needs an empty board. With placed queens, blocked squares or shards, counts and iterators
/// return NQUEENS_INVALID_ARGUMENT.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_unique(solver: *mut SolverHandle, unique: c_int) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        change(solver, |solver| {
            solver.unique = unique != 0;
            Ok(())
        })
    }
}

/// Sets the seed of nqueens_find, nqueens_generate, nqueens_estimate and nqueens_sample. The
/// default is 0. Within one version, a seed always gives the same result.
///
/// Over many seeds, nqueens_find gives some boards more often than others. For boards that are all
/// equally likely, use nqueens_sample.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_seed(solver: *mut SolverHandle, seed: u64) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        change(solver, |solver| {
            solver.seed = seed;
            Ok(())
        })
    }
}

/// Divides nqueens_count into `shards` parts, and makes it count only part `index`, from 0. The
/// default is part 0 of 1.
///
/// The counts of all shards sum to the total. For a given split (see nqueens_set_split), each
/// shard's count is the same on every machine and in every version.
///
/// With more than one shard, only nqueens_count and nqueens_count_up_to will search. The other
/// searches return NQUEENS_INVALID_ARGUMENT. Above NQUEENS_MAX_COUNT_N it is NQUEENS_TOO_LARGE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_shard(solver: *mut SolverHandle, index: u32, shards: u32) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| Shard::new(index, shards).map(|shard| solver.shard = shard)) }
}

/// Chooses how a count is divided into shards: "ring-1", the default, or "colour-1", which is far
/// faster on large boards with few constraints.
///
/// Only shards of the same split may be summed. A bare count does not say which split it came from,
/// so a sum over both would be wrong without any sign of it. That is why the default never changes,
/// although the nqueens program, whose records name their split, takes the faster one.
///
/// A count with one shard ignores this setting, and takes the faster way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_split(solver: *mut SolverHandle, name: *const c_char) -> Status {
    let split = || {
        // SAFETY: the header's rule for pointers.
        let name = unsafe { CStr::from_ptr(non_null(name, "name")?.as_ptr()) };
        name.to_str().map_err(|_| error!(InvalidArgument, "there is no split {name:?}"))?.parse()
    };
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| split().map(|split| solver.split = split)) }
}

/// Sets the most bytes that each thread of a count or an iterator may take. Less than 4 MiB is
/// NQUEENS_INVALID_ARGUMENT.
///
/// With the default, 0, most jobs take up to 28 MiB a thread. Two are far faster with more: a count
/// with 24 or more rows that have no queen, and a sorted listing of an empty n = 16 or 17. They take
/// up to 1 GiB a thread. If an allocation is refused, they go on with less. By default, a job uses
/// fewer threads rather than more than a quarter of the memory that is available.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_memory(solver: *mut SolverHandle, bytes_per_thread: usize) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe {
        change(solver, |solver| {
            Solver::check_memory(bytes_per_thread).map(|()| solver.memory = bytes_per_thread)
        })
    }
}

/// Sets a time limit for each later call that searches with this solver, or with an iterator that is
/// made from it afterwards. The default, 0, means no limit.
///
/// A call that is still searching after `seconds` frees its memory and returns NQUEENS_TIMED_OUT,
/// within about 100 ms. Each call has the whole time to itself. A negative number or NaN is
/// NQUEENS_INVALID_ARGUMENT.
///
/// The calls that do not search take time in proportion to their input or output, and always run to
/// their end. They are those that parse, edit or write a puzzle, and nqueens_check. The same holds
/// while nqueens_grade reads a reply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_timeout(solver: *mut SolverHandle, seconds: f64) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let progress = &mut unsafe { borrow_mut(solver, "solver") }?.progress;
        if seconds.is_nan() || seconds < 0.0 {
            return Err(error!(InvalidArgument, "the timeout is {seconds:?}, but must be 0 or more seconds"));
        }
        // A time too long for a `Duration` is no limit either.
        progress.timeout = Duration::try_from_secs_f64(seconds).ok().filter(|_| seconds > 0.0);
        Ok(())
    })
}

/// Sets a progress callback for the calls that search: those that nqueens_set_timeout limits. A NULL
/// `report` removes it.
///
/// `report` runs on the calling thread, at least every 100 ms, so a short call may never run
/// it. `done` estimates the part of the work that is done, from 0 to 1. Like the rest of the call,
/// it runs with cancellation held off and with the default floating-point settings.
///
/// If `report` returns non-zero, the call frees its memory and returns NQUEENS_CANCELLED. That
/// takes under 100 ms, unless there are gigabytes to free.
///
/// `report` must return, not throw or longjmp, and must not change or free the solver or iterator
/// that called it. `data` must outlive the solver's iterators.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_progress(
    solver: *mut SolverHandle,
    report: Option<unsafe extern "C" fn(done: f64, data: *mut c_void) -> c_int>,
    data: *mut c_void,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let progress = &mut unsafe { borrow_mut(solver, "solver") }?.progress;
        (progress.report, progress.data) = (report, data);
        Ok(())
    })
}
