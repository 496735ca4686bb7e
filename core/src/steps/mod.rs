//! Solving as a person does: four rules, the steps that they give, and a puzzle's level.
//!
//! A square is *open* if it is not blocked, not crossed out and not attacked. A *line* is a row or a column with
//! no queen. No step ever spoils another, so a level does not depend on their order.

mod board;
mod forced;
mod rules;

pub(crate) use board::Board;

use crate::error::{Error, error};
use crate::memory::filled;
use crate::puzzle::{Puzzle, Square};
use std::fmt::{self, Display};

/// The reason for a step. Each step uses the lowest rule that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rule {
    /// A line has one open square: place a queen there.
    OnlySquare = 1,
    /// A queen on this square would leave some other line with no open square: cross it out.
    AttacksLine,
    /// A queen on this square leads, by the first two rules, to a line with no open square: cross it out.
    Trial,
    /// No solution uses this square: cross it out.
    Search,
}

impl Rule {
    /// From rule 1 to rule 4.
    pub const ALL: [Self; 4] = [Self::OnlySquare, Self::AttacksLine, Self::Trial, Self::Search];

    /// The level of a puzzle that needs this rule and no higher one.
    pub fn level(self) -> Level {
        Level::ALL[self as usize - 1]
    }
}

impl Display for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(["only-square", "attacks-line", "trial", "search"][*self as usize - 1])
    }
}

/// How hard a puzzle with one solution is: the highest [`Rule`] that it needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Level {
    /// [`Rule::OnlySquare`] alone solves it.
    Easy = 1,
    /// It needs [`Rule::AttacksLine`].
    Medium,
    /// It needs [`Rule::Trial`].
    Hard,
    /// It needs [`Rule::Search`].
    Expert,
}

impl Level {
    /// From level 1 to level 4.
    pub const ALL: [Self; 4] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert];
    /// Their names, in that order.
    #[doc(hidden)]
    pub const NAMES: [&str; 4] = ["easy", "medium", "hard", "expert"];
}

impl Display for Level {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(Self::NAMES[*self as usize - 1])
    }
}

impl std::str::FromStr for Level {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let place = Self::NAMES.iter().position(|&known| known == name);
        place.map(|place| Self::ALL[place]).ok_or_else(|| {
            error!(InvalidArgument, "there is no level {name:?}; use easy, medium, hard or expert")
        })
    }
}

/// A row or a column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    /// Counted from 0.
    pub number: u32,
    /// Otherwise it is a row.
    pub is_column: bool,
}

impl Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} {}", if self.is_column { "column" } else { "row" }, self.number)
    }
}

/// One step toward the solution. It prints as a sentence, whose only numbers are rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    /// [`Rule::OnlySquare`] places a queen, and the others cross the square out.
    pub rule: Rule,
    /// The square to fill or to cross out.
    pub square: Square,
    /// The line that has one open square, or that would have none. [`Rule::Search`] has no such line.
    pub line: Option<Line>,
}

impl Puzzle {
    /// Takes a step: it places the queen, or blocks the square.
    pub fn apply(&mut self, step: &Step) -> Result<(), Error> {
        if step.rule == Rule::OnlySquare { self.place_at(step.square) } else { self.block_at(step.square) }
    }

    /// A row or a column in which every square is blocked. A puzzle that has one has no solution.
    #[doc(hidden)]
    pub fn blocked_line(&self) -> Result<Option<Line>, Error> {
        let n = self.size();
        if self.blocked.iter().nth(n - 1).is_none() {
            return Ok(None);
        }
        let mut counts = [filled(n, 0)?, filled(n, 0)?];
        for Square { row, column } in self.blocked()? {
            counts[0][row as usize] += 1;
            counts[1][column as usize] += 1;
        }
        let full = |is_column: bool| {
            let number = counts[usize::from(is_column)].iter().position(|&count| count == n)? as u32;
            Some(Line { number, is_column })
        };
        Ok(full(false).or_else(|| full(true)))
    }
}

impl Step {
    /// The same step for showing to people, with its rows and columns counted from 1. Do not apply the result.
    pub fn one_based(self) -> Self {
        let square = Square { row: self.square.row + 1, column: self.square.column + 1 };
        Self { square, line: self.line.map(|line| Line { number: line.number + 1, ..line }), ..self }
    }

    /// A JSON object with the `rule`, `row`, `column`, `line` (or null), `line_is_column` and `sentence`.
    #[doc(hidden)]
    pub fn json(&self) -> String {
        let Self { rule, square: Square { row, column }, line } = self;
        let is_column = line.is_some_and(|line| line.is_column);
        let line = line.map_or("null".into(), |line| line.number.to_string());
        format!(
            r#"{{"rule":"{rule}","row":{row},"column":{column},"line":{line},"line_is_column":{is_column},"sentence":"{self}"}}"#
        )
    }
}

impl Display for Step {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let square = self.square;
        let Square { row, column } = self.square;
        match (self.rule, self.line) {
            (Rule::OnlySquare, Some(Line { is_column: true, .. })) => {
                write!(formatter, "Column {column} has one open square left, so its queen goes in row {row}.")
            }
            (Rule::OnlySquare, _) => {
                write!(formatter, "Row {row} has one open square left, so its queen goes in column {column}.")
            }
            (Rule::AttacksLine, Some(line)) => {
                write!(
                    formatter,
                    "A queen at {square} would leave {line} with no open square, so cross it out."
                )
            }
            (Rule::Trial, Some(line)) => write!(
                formatter,
                "A queen at {square} would force moves that leave {line} with no open square, so cross it out."
            ),
            _ => write!(formatter, "No solution has a queen at {square}, so cross it out."),
        }
    }
}

/// Every step from a puzzle to its one solution. It prints as their sentences, and then the level.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// That of the highest rule among the steps. With no step it is easy.
    pub level: Level,
    /// In the order in which [`Solver::next_step`](crate::Solver::next_step) gives them.
    pub steps: Vec<Step>,
}

impl Display for Explanation {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.steps.iter().try_for_each(|step| writeln!(formatter, "{step}"))?;
        write!(formatter, "Level: {}", self.level)
    }
}
