//! The one path from an argument to its answers. Each puzzle becomes a `Task`, whether it is a size, a typed board or an
//! entry, and is answered as soon as it has arrived.

use crate::args::{Board, Wording};
use crate::input::{self, Given};
use crate::json::WithId;
use crate::{output, stop};
use anyhow::{Context, Result};
use nqueens::{Backend, Error, ErrorKind, Puzzle, Solver};
use serde::Serialize;
use serde_json::value::RawValue;
use std::fmt::Display;

/// What stands in place of an answer in the text formats.
pub const NO_SOLUTION: &str = "no solution";

pub struct Task {
    pub solver: Solver,
    /// The line and the `id` of its entry. A size or a typed board has neither.
    pub line: Option<usize>,
    pub id: Option<Box<RawValue>>,
    is_first: bool,
    is_last: bool,
}

/// Starts the clock, and calls `answer` for each puzzle. `unfinished` is what a timeout would cut short.
///
/// If a puzzle has no solution, or several where one is needed, the others are still answered. Any other error ends the
/// run.
pub fn each(
    board: &Board,
    unfinished: &'static str,
    mut answer: impl FnMut(&mut Task) -> Result<()>,
) -> Result<()> {
    stop::arm(board.deadline.timeout, unfinished)?;
    let mut first_failure = None;
    let mut failures = 0u64;
    for (index, given) in input::puzzles(&board.puzzle)?.enumerate() {
        let given = given?;
        let line = given.line;
        let outcome =
            Task::new(given, board).and_then(|task| answer(&mut Task { is_first: index == 0, ..task }));
        let Err(mut failure) = outcome else { continue };
        if let Some(line) = line {
            failure = failure.context(format!("{}: line {line}", input::name(&board.puzzle)));
        }
        if !failure.downcast_ref().is_some_and(is_an_answer) {
            return Err(failure);
        }
        first_failure.get_or_insert(failure);
        failures += 1;
    }
    stop::disarm();
    match (first_failure, failures) {
        (None, _) => Ok(()),
        (Some(first), 1) => Err(first),
        (Some(first), _) => Err(first.context(format!("{failures} entries have no answer; the first is"))),
    }
}

/// Starts the clock, and gives the only puzzle.
pub fn one(board: &Board, unfinished: &'static str) -> Result<Task> {
    stop::arm(board.deadline.timeout, unfinished)?;
    Ok(Task { is_last: true, ..Task::new(input::one(&board.puzzle)?, board)? })
}

fn is_an_answer(cause: &Error) -> bool {
    matches!(cause.kind(), ErrorKind::NoSolution | ErrorKind::SeveralSolutions)
}

/// Sets apart the errors that are an answer about the puzzle.
pub fn answered<T>(outcome: Result<T, Error>) -> Result<Result<T, Error>> {
    match outcome {
        Err(cause) if !is_an_answer(&cause) => Err(cause.into()),
        outcome => Ok(outcome),
    }
}

pub fn solver_for(puzzle: Puzzle) -> Result<Solver> {
    let mut solver = Solver::new(puzzle);
    let variable = Backend::VARIABLE.to_str()?;
    if let Some(name) = std::env::var_os(variable).filter(|name| !name.is_empty()) {
        let unknown = || format!("{variable} is {name:?}, but must be one of {}", Backend::NAMES.join(", "));
        solver.backend = name.to_str().and_then(Backend::at_most).with_context(unknown)?;
    }
    Ok(solver)
}

impl Task {
    fn new(Given { puzzle, line, id }: Given, board: &Board) -> Result<Self> {
        let solver = solver_for(input::edited(puzzle, &board.edits)?)?;
        Ok(Self { solver, line, id, is_first: true, is_last: line.is_none() })
    }

    /// Call this when the search is over. If no other puzzle can follow, it stops the clock, so that printing does not
    /// count as a timeout.
    pub fn has_its_answer(&self) {
        if self.is_last {
            stop::disarm();
        }
    }

    /// Whether something is printed even if the puzzle has no answer. That keeps the output in step with the entries.
    pub fn needs_a_placeholder(&self, format: Wording) -> bool {
        self.line.is_some() || format == Wording::Jsonl
    }

    pub fn with_id<'a, Answer>(&'a self, answer: &'a Answer) -> WithId<'a, Answer> {
        WithId { id: self.id.as_deref(), n: Some(self.solver.puzzle.size()), answer }
    }

    /// Prints a line of JSON with the `id`, the size, and the keys of the answer.
    pub fn print_json(&self, answer: &impl Serialize) -> Result<()> {
        output::json(&self.with_id(answer))
    }

    /// Prints several lines, with an empty one between this task's and those before.
    pub fn print_paragraph(&self, text: impl Display) -> Result<()> {
        output::line(format_args!("{}{text}", if self.is_first { "" } else { "\n" }))
    }
}
