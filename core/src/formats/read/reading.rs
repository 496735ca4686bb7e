//! What every reader of boards is told, and what it gives back.

use crate::error::{Error, ErrorKind};
use crate::puzzle::{Notation, Puzzle};

/// What a text is read for.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    /// Its one board, which may be partly filled.
    #[default]
    Puzzle,
    /// All its boards.
    Answers,
    /// Its last board. Anything may stand before that, but only titles after it.
    LastAnswer,
    /// The answer in a reply. It may have no title, and no label with a word.
    Reply,
}

/// How to read a flat list of numbers that has two readings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// Each row's column: `1 3 0 2`.
    Columns,
    /// A row and a column for each queen: `0 1 1 3 2 0 3 2`.
    Pairs,
    /// Each row's column as one digit: `2413`.
    Digits,
    /// A 0 or a 1 for each square: `0100000110000010`.
    Matrix,
}

/// What is known of a text before it is read.
#[derive(Clone, Copy, Debug, Default)]
pub struct Expected {
    pub purpose: Purpose,
    pub form: Option<Form>,
    /// The size of the puzzle that a reply answers.
    pub n: Option<usize>,
    /// The number from which rows and columns count. By default a board's own numbers show that.
    pub base: Option<u32>,
}

impl Expected {
    pub fn new(purpose: Purpose) -> Self {
        Self { purpose, form: None, n: None, base: None }
    }

    /// An answer is a full board, so more can be read into it:
    ///
    /// - A list that repeats a column or leaves the board is a wrong board. A puzzle like that is refused.
    /// - `2413` is a column for each digit. In a puzzle it is a size.
    /// - In a grid with no known queen, the mark that stands n times is the queen. In a puzzle, `x` is always blocked.
    pub fn is_an_answer(self) -> bool {
        self.purpose != Purpose::Puzzle
    }
}

/// One board of a text, or the reason why a part of the text is none.
pub struct Reading {
    pub line: usize,
    /// Any grid is a `Matrix`.
    pub form: Form,
    /// The size, even of a board that is too wrong to be a `Puzzle`. It is 0 if the text is refused.
    pub n: usize,
    /// A wrong answer is `NoSolution`. Any other error is a refusal.
    pub board: Result<Puzzle, Error>,
    /// It is `None` for a grid, and for a list that could count from 0 or from 1.
    pub notation: Option<Notation>,
}

impl Reading {
    #[inline]
    pub fn new(line: usize, form: Form, board: Result<Puzzle, Error>) -> Self {
        Self { line, form, n: board.as_ref().map_or(0, Puzzle::size), board, notation: None }
    }

    pub fn refused(line: usize, cause: Error) -> Self {
        Self::new(line, Form::Columns, Err(cause))
    }

    pub fn is_refused(&self) -> bool {
        self.board.as_ref().is_err_and(|cause| cause.kind() != ErrorKind::NoSolution)
    }
}

/// `refusal!(3, "has {n} squares")` is the error "line 3 has 5 squares".
macro_rules! refusal {
    ($line:expr, $($sentence:tt)*) => {
        $crate::error::error!(InvalidArgument, "line {} {}", $line, format_args!($($sentence)*))
    };
}
pub(super) use refusal;
