//! The one result of grading, and its JSON.

use crate::error::{Error, ErrorKind};
use crate::formats::json::{OrNull, Quoted};
use std::fmt::{self, Display};

/// What an answer is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A board that solves the puzzle.
    Solution,
    /// A true claim that the puzzle has no solution.
    Unsolvable,
    /// A board that is no solution, or a false claim that there is none.
    Wrong,
    /// Nothing that can be read with certainty.
    Unreadable,
    /// Among many boards, a solution that came before.
    Repeat,
    /// In a collection, text that is no entry.
    Invalid,
}

impl Verdict {
    /// Its name in JSON, such as `solution`.
    pub fn name(self) -> &'static str {
        ["solution", "unsolvable", "wrong", "unreadable", "repeat", "invalid"][self as usize]
    }
}

impl Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

/// A graded answer. It prints as a JSON object, which always has the same keys.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Grade {
    /// The `id` of its entry, as JSON.
    pub id: Option<String>,
    /// Its number among the boards of a text, from 1.
    pub board: Option<u64>,
    /// The line on which the board or the entry starts, from 1.
    pub line: Option<usize>,
    /// The size of the puzzle.
    pub n: Option<usize>,
    /// What it is.
    pub verdict: Verdict,
    /// How many pairs of its queens attack each other, if every row has a queen.
    pub attacks: Option<u64>,
    /// Why it is not correct.
    pub reason: Option<Error>,
}

impl Grade {
    /// A grade of which nothing else is known.
    #[inline]
    #[doc(hidden)]
    pub fn new(verdict: Verdict, reason: Option<Error>) -> Self {
        Self { id: None, board: None, line: None, n: None, verdict, attacks: None, reason }
    }

    /// A lack of memory says nothing about an answer, so that stays an error.
    pub(super) fn failed(verdict: Verdict, cause: Error) -> Result<Self, Error> {
        if cause.kind() == ErrorKind::OutOfMemory { Err(cause) } else { Ok(Self::new(verdict, Some(cause))) }
    }

    /// Whether it is a solution, or a true claim that there is none.
    pub fn is_correct(&self) -> bool {
        matches!(self.verdict, Verdict::Solution | Verdict::Unsolvable)
    }
}

impl Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(
            out,
            r#"{{"id":{},"board":{},"line":{},"n":{},"verdict":"{}","correct":{},"attacks":{},"reason":{}}}"#,
            OrNull(self.id.as_ref()),
            OrNull(self.board),
            OrNull(self.line),
            OrNull(self.n),
            self.verdict.name(),
            self.is_correct(),
            OrNull(self.attacks),
            OrNull(self.reason.as_ref().map(|reason| Quoted(reason.message())))
        )
    }
}
