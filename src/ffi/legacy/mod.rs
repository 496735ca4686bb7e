//! The drop-in replacement for the legacy `solveNQueens`.

#![allow(non_snake_case)]

mod boards;
mod compact;
mod errno;
mod headroom;
mod room;

use super::boundary::output;
use super::host::apart_from_host;
use super::library::backend;
use crate::{Backend, Order, Puzzle, Solver, available};
use boards::{Boards, column_sizes, free_boards};
use errno::Code;
use headroom::{Shape, result_fits};
use std::ffi::{c_char, c_int};
use std::ops::RangeInclusive;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

/// The largest n of solveNQueens. Beyond it, the number of boards does not fit an int.
pub const NQUEENS_MAX_LEGACY_N: usize = 18;

/// Up to these sizes, plain backtracking is the faster way to fill each shape of result. They may be tuned, but
/// above 11 the search would use vectors, and be left with the slowest.
const SCALAR_BLOCKS: usize = 11;
const SCALAR_COMPACT: usize = 9;

/// At these sizes it is faster to list the boards by symmetry and sort them, but only if there is memory for that
/// beside the result.
const SORTED_IF_ROOMY: RangeInclusive<usize> = 16..=17;
/// Sorting keeps 8 bytes for every second board, in lists that may be half empty.
const SORTING_BYTES_PER_BOARD: u64 = 8;

/// The solver for a legacy call; `None` if there is no board. Up to n = `scalar` the search uses no
/// vectors, so the CPU need not be asked what it can do.
#[inline(always)]
fn solver(n: c_int, order: Order, shape: Shape, scalar: usize) -> Result<Option<Solver>, Code> {
    let Ok(n @ 1..) = usize::try_from(n) else { return Ok(None) };
    if n > NQUEENS_MAX_LEGACY_N {
        return Err(Code::TOO_MANY);
    } else if !result_fits(n, shape, 0) {
        return Err(Code::NO_MEMORY);
    }
    let mut solver = Solver::on(if n <= scalar { Backend::PORTABLE } else { backend() }, Puzzle::new(n)?);
    solver.threads = 1;
    solver.order = order;
    if SORTED_IF_ROOMY.contains(&n) {
        let is_roomy = available::address_space().is_none() && result_fits(n, shape, SORTING_BYTES_PER_BOARD);
        solver.memory = if is_roomy { usize::MAX } else { Solver::LEAST_MEMORY };
    }
    Ok(Some(solver))
}

fn boards(n: c_int, order: Order) -> Result<Boards, Code> {
    let Some(solver) = solver(n, order, Shape::Blocks, SCALAR_BLOCKS)? else { return Ok(Boards::new(0)) };
    let mut boards = Boards::new(solver.puzzle.size());
    solver.for_each(|columns| boards.draw(columns))?;
    Ok(boards)
}

/// Every solution, one after the other.
fn columns(solver: &Solver) -> Result<Vec<u8>, Code> {
    if solver.puzzle.size() > SCALAR_COMPACT {
        return Ok(solver.solutions_unguided()?.collect()?);
    }
    let mut all = Vec::new();
    solver.for_each(|columns| {
        all.try_reserve(columns.len()).map_err(|_| Code::NO_MEMORY).map(|()| all.extend_from_slice(columns))
    })?;
    Ok(all)
}

/// Runs the body of a legacy export, which reports through `errno` and leaves it alone on success.
fn report<T>(n: c_int, body: impl FnOnce() -> Result<*mut T, Code>) -> *mut T {
    let before = errno::get();
    let call = || catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Code::BUG));
    // Plain backtracking opens no file and uses no floats, and is so short that it would notice the cost.
    let result = if n <= SCALAR_COMPACT as c_int { call() } else { apart_from_host(call) };
    errno::set(result.err().map_or(before, |code| code.0));
    result.unwrap_or(null_mut())
}

/// Returns every solution for an n by n board, and sets `*returnSize` to their number.
///
/// A board is an array of n rows. A row is a NUL-terminated string of n characters, 'Q' or '.'.
/// Boards come in descending order of their columns, so n = 4 starts with "..Q.". Each array ends
/// in an extra NULL.
///
/// The caller owns the result. Free it with freeNQueens. Nested calls of free also work, because
/// every row, every board and the outer array is its own malloc block.
///
/// If there is no solution (n <= 0, 2 or 3), the result is not NULL and the size is 0. On failure
/// the result is NULL, the size is 0, nothing has leaked, and errno is one of:
/// - EINVAL: `returnSize` is NULL.
/// - EOVERFLOW: n is above NQUEENS_MAX_LEGACY_N.
/// - ENOMEM: too little memory is available. n = 16 takes about 10 GB.
/// - ENOTRECOVERABLE: the library has a bug.
///
/// It starts no thread and keeps no state, and any number of threads may call it at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solveNQueens(n: c_int, returnSize: *mut c_int) -> *mut *mut *mut c_char {
    // SAFETY: the header's rule for pointers.
    unsafe { solve(n, returnSize) }
}

/// solveNQueens for a caller whose prototype has C++ linkage, under the name that GCC and Clang give it. A C++ file
/// cannot declare both, so the header leaves it out.
///
/// cbindgen:ignore
#[unsafe(export_name = "_Z12solveNQueensiPi")]
pub unsafe extern "C" fn solve_with_cpp_linkage(n: c_int, returnSize: *mut c_int) -> *mut *mut *mut c_char {
    // SAFETY: the header's rule for pointers.
    unsafe { solve(n, returnSize) }
}

/// Neither export calls the other, because a host may define one of them as a call of the other.
///
/// # Safety
/// `returnSize` is NULL or writable.
unsafe fn solve(n: c_int, returnSize: *mut c_int) -> *mut *mut *mut c_char {
    report(n, || {
        // SAFETY: the caller's promise above.
        let size = unsafe { output(returnSize, "returnSize") }?.write(0);
        let boards = boards(n, Order::Descending)?;
        let (count, array) = (boards.count(), boards.release()?);
        *size = count as c_int;
        Ok(array)
    })
}

/// Frees a result of solveNQueens or solveNQueensLeetCode, of which no part has been freed yet. The
/// column sizes of solveNQueensLeetCode are a separate block: pass them to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn freeNQueens(boards: *mut *mut *mut c_char) {
    // SAFETY: the header's rule for pointers.
    unsafe { free_boards(boards) }
}

/// LeetCode's three-argument form of solveNQueens. Define NQUEENS_LEETCODE before including this
/// header to call it by that name.
///
/// Boards come in ascending order: n = 4 starts with ".Q..". `*returnColumnSizes` gets a malloc
/// block that holds n once for each board, for the caller to free; on failure it is NULL. A NULL
/// `returnColumnSizes` is EINVAL. All else is as for solveNQueens.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solveNQueensLeetCode(
    n: c_int,
    returnSize: *mut c_int,
    returnColumnSizes: *mut *mut c_int,
) -> *mut *mut *mut c_char {
    report(n, || {
        // SAFETY: the header's rule for pointers.
        let (size, sizes) =
            unsafe { (output(returnSize, "returnSize"), output(returnColumnSizes, "returnColumnSizes")) };
        // Each is cleared even if the other is NULL.
        let (size, sizes) = (size.map(|size| size.write(0)), sizes.map(|sizes| sizes.write(null_mut())));
        let (size, sizes) = (size?, sizes?);
        let boards = boards(n, Order::Ascending)?;
        let (count, array) = (boards.count(), boards.release()?);
        // SAFETY: the array was just released, and is not returned after a failure.
        *sizes = column_sizes(count, n).inspect_err(|_| unsafe { free_boards(array) })?;
        *size = count as c_int;
        Ok(array)
    })
}

/// Returns the same boards as solveNQueens, in the same order and with the same errors, but in one
/// read-only block.
///
/// Read it in the same way, as `boards[i][row]`. All boards share the n possible rows, so from n =
/// 12 it is several times as fast, and n = 16 takes 2.4 GB. Free it only with freeNQueensCompact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solveNQueensCompact(
    n: c_int,
    returnSize: *mut c_int,
) -> *const *const *const c_char {
    report(n, || {
        // SAFETY: the header's rule for pointers.
        let size = unsafe { output(returnSize, "returnSize") }?.write(0);
        let (solutions, n) = match solver(n, Order::Descending, Shape::Compact, SCALAR_COMPACT)? {
            Some(solver) => (columns(&solver)?, solver.puzzle.size()),
            None => (Vec::new(), 1),
        };
        let block = compact::draw(&solutions, n)?;
        *size = (solutions.len() / n) as c_int;
        Ok(block)
    })
}

/// Frees a result of solveNQueensCompact.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn freeNQueensCompact(boards: *const *const *const c_char) {
    // SAFETY: the header's rule for pointers; the result is the start of one `malloc` block.
    unsafe { libc::free(boards.cast_mut().cast()) }
}
