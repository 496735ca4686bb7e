//! The exports that solve step by step, and that rate a puzzle.

use super::boundary::{borrow, error, natural, output};
use super::buffer::Buffer;
use super::solver::{SolverHandle, change};
use super::status::{NQUEENS_SOLVED, Status, guard, set_last_error};
use crate::{Error, Level, Line, Rule, Square, Step};
use std::ffi::{c_char, c_int};
use std::fmt::Write;

/// Rule 1 of nqueens_step. A line has one open square: place a queen there.
pub const NQUEENS_ONLY_SQUARE: c_int = 1;
/// Rule 2. A queen on the square would leave another line with no open square: block it.
pub const NQUEENS_ATTACKS_LINE: c_int = 2;
/// Rule 3. A queen on the square leads, by rules 1 and 2, to a line with no open square: block it.
pub const NQUEENS_TRIAL: c_int = 3;
/// Rule 4. No solution uses the square: block it.
pub const NQUEENS_SEARCH: c_int = 4;

/// For nqueens_set_level: whatever level comes.
pub const NQUEENS_ANY_LEVEL: c_int = 0;
/// The level of a puzzle that rule 1 solves.
pub const NQUEENS_EASY: c_int = 1;
/// The level of a puzzle that needs rule 2.
pub const NQUEENS_MEDIUM: c_int = 2;
/// The level of a puzzle that needs rule 3.
pub const NQUEENS_HARD: c_int = 3;
/// The level of a puzzle that needs rule 4.
pub const NQUEENS_EXPERT: c_int = 4;

// The header needs plain numbers, and the conversions below rely on their being the core's.
const _: () = {
    let rules = [NQUEENS_ONLY_SQUARE, NQUEENS_ATTACKS_LINE, NQUEENS_TRIAL, NQUEENS_SEARCH];
    let (levels, mut index) = ([NQUEENS_EASY, NQUEENS_MEDIUM, NQUEENS_HARD, NQUEENS_EXPERT], 0);
    while index < rules.len() {
        assert!(rules[index] == Rule::ALL[index] as c_int && levels[index] == Level::ALL[index] as c_int);
        index += 1;
    }
};

/// One step toward a solution. A square is open if it is neither blocked nor attacked, and a line is a
/// row or a column with no queen.
#[repr(C)]
#[derive(Debug)]
pub struct CStep {
    /// NQUEENS_ONLY_SQUARE to NQUEENS_SEARCH.
    pub rule: c_int,
    /// Of the square to fill or to block.
    pub row: c_int,
    /// Of that square.
    pub column: c_int,
    /// The line that has one open square, or that would have none; -1 for NQUEENS_SEARCH.
    pub line: c_int,
    /// 1 if that line is a column, else 0.
    pub line_is_column: c_int,
}

impl From<Step> for CStep {
    fn from(Step { rule, square, line }: Step) -> Self {
        Self {
            rule: rule as c_int,
            row: square.row as c_int,
            column: square.column as c_int,
            line: line.map_or(-1, |line| line.number as c_int),
            line_is_column: line.is_some_and(|line| line.is_column).into(),
        }
    }
}

impl TryFrom<&CStep> for Step {
    type Error = Error;

    fn try_from(step: &CStep) -> Result<Self, Error> {
        let number = |value, name| natural(value, name).map(|value| value as u32);
        let rule = Rule::ALL.into_iter().find(|&rule| rule as c_int == step.rule);
        let rule =
            rule.ok_or_else(|| error!(InvalidArgument, "the rule is {}, but must be 1 to 4", step.rule))?;
        let line = (rule != Rule::Search).then(|| number(step.line, "the line")).transpose()?;
        Ok(Self {
            rule,
            square: Square { row: number(step.row, "the row")?, column: number(step.column, "the column")? },
            line: line.map(|number| Line { number, is_column: step.line_is_column != 0 }),
        })
    }
}

/// == Steps and levels, for n up to 64 ==
///
/// Sets `*step` to a step by the lowest rule that applies. Take it with nqueens_place or nqueens_block.
///
/// The puzzle may have any number of solutions. Where there is no step, `*step` is unchanged and the status
/// says why: NQUEENS_SOLVED; NQUEENS_NO_SOLUTION, if queens are in conflict or a line has no open square;
/// or NQUEENS_SEVERAL_SOLUTIONS, if each open square is in some solution.
///
/// # Safety
/// `solver` is NULL or live; `step` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_next_step(solver: *const SolverHandle, step: *mut CStep) -> Status {
    let mut is_solved = false;
    let status = guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, step) = unsafe { (borrow(solver, "solver")?, output(step, "step")?) };
        let next = handle.solver.next_step_with(&mut |done| handle.progress.call(done))?;
        is_solved = next.map(|next| step.write(next.into())).is_none();
        Ok(())
    });
    if is_solved {
        set_last_error("the puzzle is solved, so there is no next step");
        return NQUEENS_SOLVED;
    }
    status
}

/// Writes a step as a sentence: "Row 1 has one open square left, so its queen goes in column 3."
///
/// Sizes work as in nqueens_write, and 128 bytes suffice. To count from 1, add 1 to the step's row, column
/// and line first. A failure changes nothing.
///
/// # Safety
/// `step` is NULL or readable; `text` is NULL or has room for `capacity` bytes; `needed` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_step_text(
    step: *const CStep,
    text: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (step, mut buffer, needed) =
            unsafe { (borrow(step, "step")?, Buffer::new(text, capacity)?, output(needed, "needed")?) };
        // A buffer takes any text.
        let _ = write!(buffer, "{}", Step::try_from(step)?);
        needed.write(buffer.finish());
        Ok(())
    })
}

/// Sets `*level` to NQUEENS_EASY to NQUEENS_EXPERT, by the highest rule that the puzzle needs.
///
/// A puzzle that has not exactly one solution is NQUEENS_NO_SOLUTION or NQUEENS_SEVERAL_SOLUTIONS.
/// On failure `*level` is unchanged.
///
/// # Safety
/// `solver` is NULL or live; `level` is NULL or writable.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_level(solver: *const SolverHandle, level: *mut c_int) -> Status {
    guard(|| {
        // SAFETY: the caller's promise above.
        let (handle, level) = unsafe { (borrow(solver, "solver")?, output(level, "level")?) };
        level.write(handle.solver.level_with(&mut |done| handle.progress.call(done))? as c_int);
        Ok(())
    })
}

/// Sets the level that nqueens_generate must give: NQUEENS_EASY to NQUEENS_EXPERT, or NQUEENS_ANY_LEVEL,
/// the default.
///
/// # Safety
/// `solver` is NULL or live.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_level(solver: *mut SolverHandle, level: c_int) -> Status {
    let wanted = || match Level::ALL.into_iter().find(|&known| known as c_int == level) {
        None if level != NQUEENS_ANY_LEVEL => {
            Err(error!(InvalidArgument, "the level is {level}, but must be 1 to 4, or 0 for any"))
        }
        wanted => Ok(wanted),
    };
    // SAFETY: the caller's promise above.
    unsafe { change(solver, |solver| wanted().map(|level| solver.level = level)) }
}
