//! The exports for making and grading puzzles in bulk.

use super::boundary::{borrow, error, non_null, output};
use super::solver::{SolverHandle, change};
use super::status::{Status, guard, set_last_error};
use crate::{Error, Grading, Puzzle, Verdict};
use std::ffi::{CStr, c_char, c_int};
use std::slice;

/// A verdict of nqueens_grade: the reply's answer solves the puzzle.
pub const NQUEENS_SOLUTION: c_int = 0;
/// A verdict of nqueens_grade: the answer is a board that does not solve the puzzle, or a false claim
/// that there is no solution.
pub const NQUEENS_WRONG: c_int = 1;
/// A verdict of nqueens_grade: the reply has no answer that can be read with certainty.
pub const NQUEENS_UNREADABLE: c_int = 2;
/// A verdict of nqueens_grade: the answer is a true claim that there is no solution.
pub const NQUEENS_UNSOLVABLE: c_int = 3;

/// Turns the puzzle into the least of its eight rotations and reflections. On failure it is unchanged.
///
/// Two puzzles are the same up to symmetry exactly if they are equal after this call. To make a
/// collection without repeats, call nqueens_generate on a clone for each seed, call this, and
/// compare the text that nqueens_write gives for "jsonl".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_canonical(solver: *mut SolverHandle) -> Status {
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| solver.puzzle.canonical().map(|least| solver.puzzle = least)) }
}

/// Grades a reply against the puzzle, and sets `*verdict` to NQUEENS_SOLUTION, NQUEENS_UNSOLVABLE,
/// NQUEENS_WRONG or NQUEENS_UNREADABLE. Each of those is NQUEENS_OK. nqueens_last_error then has
/// the reason, which is empty for the first two. On failure `*verdict` is unchanged.
///
/// The answer follows the last marker. `after` is that marker, such as "Final:", or NULL for the
/// usual ones, such as "Answer:". A reply with none of the usual markers ends with its answer.
///
/// The answer may be a grid, a list of columns, pairs, chess squares, or a claim such as "no
/// solution". Such a claim is tested by a search, to which the progress callback and the timeout apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_grade(
    solver: *const SolverHandle,
    text: *const c_char,
    length: usize,
    after: *const c_char,
    verdict: *mut c_int,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, verdict) = unsafe { (borrow(solver, "solver")?, output(verdict, "verdict")?) };
        let text = non_null(text, "text")?;
        Puzzle::check_text_length(length as u64)?;
        // SAFETY: the header's rule for pointers.
        let reply = unsafe { slice::from_raw_parts(text.as_ptr().cast(), length) };
        // SAFETY: the header's rule for pointers.
        let after = (!after.is_null()).then(|| unsafe { CStr::from_ptr(after) }.to_str());
        let after = after.transpose().map_err(|_| error!(InvalidArgument, "after is not UTF-8"))?;
        let grade = handle
            .progress
            .during(|report| handle.solver.puzzle.grade_with(reply, Grading::after(after), report))?;
        set_last_error(grade.reason.as_ref().map_or("", Error::message));
        verdict.write(match grade.verdict {
            Verdict::Solution => NQUEENS_SOLUTION,
            Verdict::Wrong => NQUEENS_WRONG,
            Verdict::Unsolvable => NQUEENS_UNSOLVABLE,
            _ => NQUEENS_UNREADABLE,
        });
        Ok(())
    })
}
