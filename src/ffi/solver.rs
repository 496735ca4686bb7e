//! The solver's handle, and the exports that make and edit its puzzle.

use super::boundary::{borrow, borrow_mut, create, destroy, natural, non_null, output};
use super::library::backend;
use super::progress::Progress;
use super::status::{Status, guard};
use crate::{Error, Puzzle, Solver};
use std::ffi::{c_char, c_int};
use std::slice;

/// A mark for nqueens_square and nqueens_squares: a queen is placed on the square.
pub const NQUEENS_QUEEN: c_int = 1;
/// A mark for nqueens_square and nqueens_squares: the square is blocked.
pub const NQUEENS_BLOCKED: c_int = 2;

/// A puzzle and its settings.
pub struct SolverHandle {
    pub(super) solver: Solver,
    pub(super) progress: Progress,
}

impl SolverHandle {
    fn new(puzzle: Puzzle) -> Self {
        let solver = Solver::on(backend(), puzzle);
        Self { solver, progress: Progress::NONE }
    }
}

/// The body of every setter.
///
/// # Safety
/// `solver` is NULL, or valid and not in use.
pub(super) unsafe fn change(
    solver: *mut SolverHandle,
    edit: impl FnOnce(&mut Solver) -> Result<(), Error>,
) -> Status {
    // SAFETY: the caller's promise above.
    guard(|| edit(&mut unsafe { borrow_mut(solver, "solver") }?.solver))
}

/// Makes a solver for an empty board, with n from 1 to NQUEENS_MAX_N. Free it with
/// nqueens_solver_free.
///
/// On failure `*solver` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_new(n: c_int, solver: *mut *mut SolverHandle) -> Status {
    let make = || Ok(SolverHandle::new(Puzzle::new(natural(n, "n")?)?));
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { create(solver, "solver", make) })
}

/// Makes a solver from the text of a puzzle file. Free it with nqueens_solver_free.
///
/// The text may be JSON such as {"n":8,"queens":[[0,1]],"blocked":[[2,2]]}, a grid of 'Q', '.' and
/// 'x' (blocked), a list of columns such as "1 3 0 2", a list of squares, a size, or a CSPLib
/// `letting` file. It has at most 1 GiB, needs no NUL, and is not kept.
///
/// On failure `*solver` is NULL, and nqueens_last_error says what is wrong and on which line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_parse(
    text: *const c_char,
    length: usize,
    solver: *mut *mut SolverHandle,
) -> Status {
    let make = || {
        let text = non_null(text, "text")?;
        Puzzle::check_text_length(length as u64)?;
        // SAFETY: the header's rule for pointers.
        let text = unsafe { slice::from_raw_parts(text.as_ptr().cast(), length) };
        Ok(SolverHandle::new(Puzzle::parse(text)?))
    };
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { create(solver, "solver", make) })
}

/// Makes a solver with the same puzzle, settings, timeout and callback. Free it with nqueens_solver_free.
///
/// On failure `*copy` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_clone(
    solver: *const SolverHandle,
    copy: *mut *mut SolverHandle,
) -> Status {
    let make = || {
        // SAFETY: the header's rule for pointers.
        let handle = unsafe { borrow(solver, "solver") }?;
        Ok(SolverHandle { solver: handle.solver.try_clone()?, progress: handle.progress })
    };
    // SAFETY: the header's rule for pointers.
    guard(|| unsafe { create(copy, "copy", make) })
}

/// Frees a solver. Its iterators stay valid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_solver_free(solver: *mut SolverHandle) {
    // SAFETY: the header's rule for pointers.
    unsafe { destroy(solver) }
}

/// Returns the size n of the board, or 0 if `solver` is NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_size(solver: *const SolverHandle) -> c_int {
    // SAFETY: the header's rule for pointers.
    unsafe { solver.as_ref() }.map_or(0, |handle| handle.solver.puzzle.size() as c_int)
}

/// Requires a queen on a square. Repeating it is harmless.
///
/// Queens that attack each other, or one on a blocked square, are no error: they make a puzzle
/// with no solution.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_place(solver: *mut SolverHandle, row: c_int, column: c_int) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| solver.puzzle.place(natural(row, "row")?, natural(column, "column")?)) }
}

/// Forbids a queen on a square; queens still attack across it. Repeating it is harmless.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_block(solver: *mut SolverHandle, row: c_int, column: c_int) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| solver.puzzle.block(natural(row, "row")?, natural(column, "column")?)) }
}

/// Takes away any queen and any block from a square.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_clear(solver: *mut SolverHandle, row: c_int, column: c_int) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| solver.puzzle.clear(natural(row, "row")?, natural(column, "column")?)) }
}

/// Sets `*marks` to what is on a square: 0, NQUEENS_QUEEN, NQUEENS_BLOCKED, or the sum of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_square(
    solver: *const SolverHandle,
    row: c_int,
    column: c_int,
    marks: *mut c_int,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, marks) = unsafe { (borrow(solver, "solver")?, output(marks, "marks")?) };
        let found = handle.solver.puzzle.marks(natural(row, "row")?, natural(column, "column")?)?;
        marks.write(
            c_int::from(found.has_queen) * NQUEENS_QUEEN + c_int::from(found.is_blocked) * NQUEENS_BLOCKED,
        );
        Ok(())
    })
}
