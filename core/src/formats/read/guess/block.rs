//! What every form is given, and what it gives back.

use super::rows::TextRow;
use crate::error::{Error, ErrorKind, error};
use crate::memory::collect;
use crate::puzzle::{Notation, Puzzle};

/// What a text is read for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// Its one board, which may be partly filled.
    Puzzle,
    /// All its boards.
    Answers,
    /// Its last board. Anything may stand before that.
    LastAnswer,
    /// The grids in the answer of a reply. All other text is left over for the reply's own reader.
    Grids,
}

impl Purpose {
    /// An answer is a full board, so more can be read into it:
    ///
    /// - A list that repeats a column, leaves the board or is empty is a wrong board. A puzzle like that is refused.
    /// - `2413` is a column for each digit. In a puzzle it is a size.
    /// - In a grid with no known queen, the mark that stands n times is the queen. In a puzzle `x` and `#` are blocked.
    pub fn is_for_answers(self) -> bool {
        self != Self::Puzzle
    }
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

/// The rows from where a block may start, and what is known of them.
#[derive(Clone, Copy)]
pub struct Ahead<'a> {
    pub rows: &'a [TextRow],
    pub text: &'a [u8],
    pub purpose: Purpose,
    pub flat_form: Option<Form>,
    pub is_under_prose: bool,
    pub follows_a_board: bool,
    pub is_size_stated: bool,
}

/// How many of the rows ahead belong together, and what they say. Rows that have no reading are prose.
pub struct Block {
    pub rows: usize,
    pub reading: Option<Reading>,
}

pub struct Reading {
    pub line: usize,
    /// Any grid is a `Matrix`.
    pub form: Form,
    /// The size, even of a board that is too wrong to be a `Puzzle`, or 0.
    pub n: usize,
    /// A wrong answer is `NoSolution`. Any other error is a refusal.
    pub board: Result<Puzzle, Fault>,
    /// It is `None` for a grid, and for a list that could count from 0 or from 1.
    pub notation: Option<Notation>,
    /// A date or an ellipsis can look like a tiny board. Such a reading is not sure, and counts only if the text has no
    /// sure one.
    pub is_sure: bool,
    /// Whether the loss of a line could leave a smaller board that looks right. If so, no stray number may stand beside
    /// it.
    pub is_fragile: bool,
    /// Packed digits such as `2413` could also be one number. This has that number, and whether words share its line.
    pub as_a_number: Option<(u32, bool)>,
    /// Whether the text has said how large this board is.
    pub has_stated_size: bool,
    /// Whether this is no new board, but a refusal of the one before.
    pub replaces_previous: bool,
}

/// An error that is kept on the heap, so that a `Reading` stays small and is cheap to move. It is empty if there was no
/// memory for it.
pub struct Fault(Vec<Error>);

impl From<Error> for Fault {
    fn from(cause: Error) -> Self {
        Self(collect([cause]).unwrap_or_default())
    }
}

impl Fault {
    pub fn error(&self) -> Error {
        self.0.first().cloned().unwrap_or_else(Error::out_of_memory)
    }
}

impl Reading {
    /// A reading that is sure.
    pub fn new(line: usize, form: Form, board: Result<Puzzle, Error>) -> Self {
        let n = board.as_ref().map_or(0, Puzzle::size);
        Self {
            line,
            form,
            n,
            board: board.map_err(Fault::from),
            notation: None,
            is_sure: true,
            is_fragile: false,
            as_a_number: None,
            has_stated_size: false,
            replaces_previous: false,
        }
    }

    pub fn refused(line: usize, cause: Error) -> Self {
        Self::new(line, Form::Columns, Err(cause))
    }

    pub fn fail(&mut self, cause: Error) {
        self.board = Err(cause.into());
    }

    pub fn is_refused(&self) -> bool {
        self.board.as_ref().is_err_and(|cause| cause.error().kind() != ErrorKind::NoSolution)
    }

    pub fn sure_if(self, is_sure: bool) -> Self {
        Self { is_sure, ..self }
    }

    pub fn of(self, rows: usize) -> Block {
        Block { rows, reading: Some(self) }
    }
}

/// Refuses a size that [`digits`](super::lex::digits) could not hold, so that no message quotes a wrong number.
pub fn stated_size(line: usize, n: u32) -> Result<usize, Error> {
    match n {
        u32::MAX => Err(error!(TooLarge, "line {line} has a size that is far too large")),
        _ => Ok(n as usize),
    }
}

pub fn wrong_size(line: usize, said: usize, n: usize) -> Error {
    refusal!(line, "gives the size as {said}, but the board has the size {n}")
}

pub fn negative_size(line: usize, text: &str) -> Error {
    refusal!(line, "has a negative size, but n must be 1 or more: {text:?}")
}

/// `refusal!(3, "has {n} squares")` is the error "line 3 has 5 squares".
macro_rules! refusal {
    ($line:expr, $($sentence:tt)*) => {
        $crate::error::error!(InvalidArgument, "line {} {}", $line, format_args!($($sentence)*))
    };
}
pub(super) use refusal;
