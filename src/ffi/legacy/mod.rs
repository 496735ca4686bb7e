//! The drop-in replacement for the legacy `solveNQueens`.

#![allow(non_snake_case)]

mod boards;
mod cgroup;
mod compact;
mod errno;
mod headroom;

use super::boundary::output;
use super::library::backend;
use crate::{Backend, Order, Puzzle, Solver};
use boards::{Boards, column_sizes, free_boards};
use errno::Code;
use headroom::{MAX_LEGACY, Shape, result_fits};
use std::ffi::{c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr::null_mut;

/// Tunable, up to 11. Up to these sizes, plain backtracking is the faster way to fill each shape of result.
const SCALAR_BLOCKS: usize = 11;
const SCALAR_COMPACT: usize = 9;

/// The solver for a legacy call; `None` if there is no board. Up to n = `scalar` the search uses no
/// vectors, so the CPU need not be asked what it can do.
#[inline(always)]
fn solver(n: c_int, order: Order, shape: Shape, scalar: usize) -> Result<Option<Solver>, Code> {
    let Ok(n @ 1..) = usize::try_from(n) else { return Ok(None) };
    if n > MAX_LEGACY {
        return Err(Code::TOO_MANY);
    } else if !result_fits(n, shape) {
        return Err(Code::NO_MEMORY);
    }
    let mut solver = Solver::on(if n <= scalar { Backend::PORTABLE } else { backend() }, Puzzle::new(n)?);
    (solver.threads, solver.order) = (1, order);
    Ok(Some(solver))
}

fn boards(n: c_int, order: Order) -> Result<Boards, Code> {
    let Some(solver) = solver(n, order, Shape::Blocks, SCALAR_BLOCKS)? else { return Ok(Boards::new(0)) };
    let mut boards = Boards::new(solver.puzzle.size());
    solver.for_each_of(Solver::solutions_unguided, |columns| boards.draw(columns))?;
    Ok(boards)
}

/// Every solution, one after the other.
fn columns(solver: &Solver) -> Result<Vec<u8>, Code> {
    if solver.puzzle.size() > SCALAR_COMPACT {
        return Ok(solver.solutions_unguided()?.collect()?);
    }
    let mut all = Vec::new();
    solver.for_each_of(Solver::solutions_unguided, |columns| {
        all.try_reserve(columns.len()).map_err(|_| Code::NO_MEMORY).map(|()| all.extend_from_slice(columns))
    })?;
    Ok(all)
}

/// Runs the body of a legacy export, which reports through `errno` and leaves it alone on success.
fn report<T>(body: impl FnOnce() -> Result<*mut T, Code>) -> *mut T {
    let before = errno::get();
    let result = catch_unwind(AssertUnwindSafe(body)).unwrap_or(Err(Code::BUG));
    errno::set(result.err().map_or(before, |code| code.0));
    result.unwrap_or(null_mut())
}

/// == The legacy call ==
///
/// Returns every solution for an n by n board, and sets `*returnSize` to their number.
///
/// A board is n rows, and a row is a NUL-terminated string of n characters, 'Q' or '.'. Boards come
/// in descending order of their columns: n = 4 starts with "..Q.". Each array ends in an extra NULL.
///
/// The caller owns the result. Every row, every board and the outer array is its own malloc
/// block: release them with nested calls of free, or with freeNQueens.
///
/// With no solutions (n <= 0, 2 or 3) the result is not NULL and the size is 0. On failure the
/// result is NULL, the size is 0, nothing has leaked, and errno is one of:
/// - EINVAL: `returnSize` is NULL.
/// - EOVERFLOW: n >= 19, whose number of boards does not fit an int.
/// - ENOMEM: too little memory. n = 16 takes about 10 GB.
///
/// It starts no thread and keeps no state, and any number of threads may call it at once.
///
/// # Safety
/// `returnSize` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solveNQueens(n: c_int, returnSize: *mut c_int) -> *mut *mut *mut c_char {
    report(|| {
        // SAFETY: the caller's promise above.
        let size = unsafe { output(returnSize, "returnSize") }?.write(0);
        let boards = boards(n, Order::Descending)?;
        let (count, array) = (boards.count(), boards.release()?);
        *size = count as c_int;
        Ok(array)
    })
}

/// LeetCode's three-argument form of solveNQueens. Define NQUEENS_LEETCODE before including this
/// header to call it by that name.
///
/// Boards come in ascending order: n = 4 starts with ".Q..". `*returnColumnSizes` gets a malloc
/// block that holds n once for each board, for the caller to free; on failure it is NULL. A NULL
/// `returnColumnSizes` is EINVAL. All else is as for solveNQueens.
///
/// # Safety
/// `returnSize` and `returnColumnSizes` are NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solveNQueensLeetCode(
    n: c_int,
    returnSize: *mut c_int,
    returnColumnSizes: *mut *mut c_int,
) -> *mut *mut *mut c_char {
    report(|| {
        // SAFETY: the caller's promise above.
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

/// Frees a result of solveNQueens or solveNQueensLeetCode, but not the latter's column sizes.
///
/// # Safety
/// `boards` is NULL, or such a result of which no part has been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn freeNQueens(boards: *mut *mut *mut c_char) {
    // SAFETY: the caller's promise above.
    unsafe { free_boards(boards) }
}

/// The same boards in the same order as solveNQueens, with the same errors, in one read-only block.
///
/// `boards[i][row]` reads as it does there, but all boards share n rows, so it is several times as
/// fast and n = 16 takes 2.4 GB. Release it only with freeNQueensCompact.
///
/// # Safety
/// `returnSize` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn solveNQueensCompact(
    n: c_int,
    returnSize: *mut c_int,
) -> *const *const *const c_char {
    report(|| {
        // SAFETY: the caller's promise above.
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
///
/// # Safety
/// `boards` is NULL, or such a result that is not used again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn freeNQueensCompact(boards: *const *const *const c_char) {
    // SAFETY: the caller's promise above; the result is the start of one `malloc` block.
    unsafe { libc::free(boards.cast_mut().cast()) }
}
