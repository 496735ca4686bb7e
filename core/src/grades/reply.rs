//! Grades one reply against one puzzle. Whatever the reply is, the result is a verdict and no error.

use super::Unreadable;
use crate::error::{Error, ErrorKind};
use crate::formats::json::Quoted;
use crate::formats::{self, Boards, Entry, Given, Reading};
use crate::puzzle::Puzzle;
use std::fmt::{self, Display};

/// What a reply is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ReplyVerdict {
    /// Its answer solves the puzzle.
    Solution,
    /// Its answer is a board, but no solution of the puzzle.
    Wrong,
    /// It has no answer that can be read with certainty.
    Unreadable,
}

impl Display for ReplyVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["solution", "wrong", "unreadable"][*self as usize])
    }
}

/// A graded reply. It prints as a JSON object.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplyGrade {
    /// What the reply is.
    pub verdict: ReplyVerdict,
    /// How many pairs of its queens attack each other. That is unknown if it is unreadable or a queen is off the board.
    pub attacks: Option<u64>,
    /// Why it is no solution.
    pub reason: Option<Error>,
}

impl Display for ReplyGrade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, r#"{{"verdict":"{}""#, self.verdict)?;
        self.attacks.map_or(Ok(()), |attacks| write!(out, r#","attacks":{attacks}"#))?;
        match &self.reason {
            Some(reason) => write!(out, r#","reason":{}}}"#, Quoted(reason.message())),
            None => out.write_str(r#","reason":null}"#),
        }
    }
}

impl Puzzle {
    /// Grades a reply, such as a pupil's or a language model's.
    ///
    /// With `after`, the answer is the first paragraph after the last such marker that has a number or a queen. Without
    /// it, the answer is the last board, and nothing after that may look like another. It fails only for lack of
    /// memory, or if `after` is empty.
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, ReplyVerdict};
    /// let grade = Puzzle::new(4)?.grade(b"Not 0 1 2 3. Answer: 1, 3, 0, and 2.", Some("Answer:"))?;
    /// assert_eq!(grade.verdict, ReplyVerdict::Solution);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn grade(&self, reply: &[u8], after: Option<&str>) -> Result<ReplyGrade, Error> {
        let reading = match after {
            Some(marker) => formats::after(reply, marker, Some(self.size()), None),
            None => Boards::of_answers(reply, None, true).next().and_then(|last| {
                last.map(|(reading, _)| reading).ok_or_else(|| Unreadable::no_board().reason)
            }),
        };
        match reading {
            Err(cause) if after == Some("") => Err(cause),
            Err(cause) => failed(ReplyVerdict::Unreadable, cause, None),
            Ok(reading) => self.grade_reading(reading),
        }
    }

    fn grade_reading(&self, reading: Reading) -> Result<ReplyGrade, Error> {
        let board = match &reading.board {
            Ok(board) => board,
            Err(fault) if reading.is_refused() => {
                return failed(ReplyVerdict::Unreadable, fault.error(), None);
            }
            Err(fault) => return failed(ReplyVerdict::Wrong, fault.error(), None),
        };
        match self.check_board(board) {
            Ok(_) => Ok(ReplyGrade { verdict: ReplyVerdict::Solution, attacks: Some(0), reason: None }),
            Err(cause) => failed(ReplyVerdict::Wrong, cause, Some(board.attacks()?)),
        }
    }
}

impl Entry {
    /// Grades the value of its key `answer` against its puzzle, as [`Puzzle::grade`] does. That value is a reply as a
    /// string, or a list of columns. A line that is no such entry is an error.
    pub fn grade(&self, after: Option<&str>) -> Result<ReplyGrade, Error> {
        let (puzzle, answer) = self.puzzle_and_answer()?;
        match answer {
            Given::Text(reply) => puzzle.grade(&reply, after),
            Given::Data(json) => puzzle.grade(&json, None),
            Given::Columns(reading) => puzzle.grade_reading(reading),
        }
    }
}

fn failed(verdict: ReplyVerdict, cause: Error, attacks: Option<u64>) -> Result<ReplyGrade, Error> {
    if cause.kind() == ErrorKind::OutOfMemory {
        return Err(cause);
    }
    Ok(ReplyGrade { verdict, attacks, reason: Some(cause) })
}
