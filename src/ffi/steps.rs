//! The exports that solve step by step, and that rate a puzzle.

use super::boundary::{borrow, error, natural, output};
use super::buffer::Buffer;
use super::solver::{SolverHandle, change};
use super::status::{NQUEENS_SOLVED, Status, guard, set_last_error};
use crate::{Error, Level, Line, Rule, Square, Step};
use std::ffi::{c_char, c_int};
use std::fmt::Write;

/// Rule 1: a line has only one open square, so place a queen there.
///
/// A "line" is a row or a column with no queen. A square is "open" if it is neither blocked nor
/// attacked.
pub const NQUEENS_ONLY_SQUARE: c_int = 1;
/// Rule 2: a queen on the square would leave another line with no open square, so block it.
pub const NQUEENS_ATTACKS_LINE: c_int = 2;
/// Rule 3: a queen on the square leads, by rules 1 and 2, to a line with no open square, so block
/// it.
pub const NQUEENS_TRIAL: c_int = 3;
/// Rule 4: no solution uses the square, so block it.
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

/// The bytes that hold the text of any step, with its NUL. See nqueens_step_text.
#[allow(dead_code, reason = "only C uses it")]
pub const NQUEENS_STEP_TEXT_SIZE: usize = 130;

// The header needs plain numbers, and the conversions below rely on their being the core's.
const _: () = {
    let rules = [NQUEENS_ONLY_SQUARE, NQUEENS_ATTACKS_LINE, NQUEENS_TRIAL, NQUEENS_SEARCH];
    let (levels, mut index) = ([NQUEENS_EASY, NQUEENS_MEDIUM, NQUEENS_HARD, NQUEENS_EXPERT], 0);
    while index < rules.len() {
        assert!(rules[index] == Rule::ALL[index] as c_int && levels[index] == Level::ALL[index] as c_int);
        index += 1;
    }
};

/// One step toward a solution.
#[repr(C)]
#[derive(Debug)]
pub struct CStep {
    /// Which of the four rules applies: NQUEENS_ONLY_SQUARE to NQUEENS_SEARCH.
    pub rule: c_int,
    /// The row of the square to fill or to block.
    pub row: c_int,
    /// The column of that square.
    pub column: c_int,
    /// The number of the line that has one open square, or that would have none. It is -1 for
    /// NQUEENS_SEARCH.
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

/// Sets `*step` to what a person could do next, by the lowest rule that applies. To take the step,
/// call nqueens_place for rule 1, and nqueens_block for the others.
///
/// The puzzle may have one solution or several. If there is no step, `*step` is unchanged and the
/// status says why:
/// - NQUEENS_SOLVED: every row has its queen.
/// - NQUEENS_NO_SOLUTION: the position has no solution, as after a wrong move.
/// - NQUEENS_SEVERAL_SOLUTIONS: every open square is used by some solution.
/// - NQUEENS_TOO_LARGE: n is above NQUEENS_MAX_STEPS_N.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_next_step(solver: *const SolverHandle, step: *mut CStep) -> Status {
    let mut is_solved = false;
    let status = guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, step) = unsafe { (borrow(solver, "solver")?, output(step, "step")?) };
        let next = handle.progress.during(|report| handle.solver.next_step_with(report))?;
        is_solved = next.map(|next| step.write(next.into())).is_none();
        Ok(())
    });
    if is_solved {
        set_last_error("the puzzle is solved, so there is no next step");
        return NQUEENS_SOLVED;
    }
    status
}

/// Writes a step as a sentence, such as "Row 1 has one open square left, so its queen goes in
/// column 3."
///
/// `capacity` and `needed` work as in nqueens_write, and NQUEENS_STEP_TEXT_SIZE bytes always
/// suffice. To count from 1, first add 1 to the step's row, column and line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_step_text(
    step: *const CStep,
    text: *mut c_char,
    capacity: usize,
    needed: *mut usize,
) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (step, mut buffer) =
            unsafe { (borrow(step, "step")?, Buffer::new("text", text.cast(), capacity, needed)?) };
        // A buffer takes any text.
        let _ = write!(buffer, "{}", Step::try_from(step)?);
        buffer.end_text()
    })
}

/// Sets `*level` to how hard the puzzle is, from NQUEENS_EASY to NQUEENS_EXPERT. The highest rule
/// that it needs decides.
///
/// Only a puzzle with exactly one solution has a level. Any other is NQUEENS_NO_SOLUTION or
/// NQUEENS_SEVERAL_SOLUTIONS. It returns NQUEENS_TOO_LARGE above NQUEENS_MAX_STEPS_N. On failure
/// `*level` is unchanged.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_level(solver: *const SolverHandle, level: *mut c_int) -> Status {
    guard(|| {
        // SAFETY: the header's rule for pointers.
        let (handle, level) = unsafe { (borrow(solver, "solver")?, output(level, "level")?) };
        level.write(handle.progress.during(|report| handle.solver.level_with(report))? as c_int);
        Ok(())
    })
}

/// Sets the level that nqueens_generate must give: NQUEENS_EASY to NQUEENS_EXPERT, or NQUEENS_ANY_LEVEL,
/// the default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn nqueens_set_level(solver: *mut SolverHandle, level: c_int) -> Status {
    let wanted = || match Level::ALL.into_iter().find(|&known| known as c_int == level) {
        None if level != NQUEENS_ANY_LEVEL => {
            Err(error!(InvalidArgument, "the level is {level}, but must be 1 to 4, or 0 for any"))
        }
        wanted => Ok(wanted),
    };
    // SAFETY: the header's rule for pointers.
    unsafe { change(solver, |solver| wanted().map(|level| solver.level = level)) }
}
