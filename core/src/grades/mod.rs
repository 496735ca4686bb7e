//! Grades boards against a puzzle. Whatever the text is, the result is a [`Grade`].
//!
//! `reply` grades the one answer in a reply, and `log` all the boards that a solver has printed. Both end in `judge`.

mod grade;
mod log;
mod reply;
mod seen;

pub use grade::{Grade, Verdict};
pub use log::{Grades, grade};
pub use reply::Grading;

use crate::error::{Error, ErrorKind};
use crate::formats::{Form, Reading};
use crate::puzzle::{Notation, Puzzle};

/// Grades a board that has been read, and gives its columns if it is a solution.
#[inline(always)]
fn judge(puzzle: &Puzzle, reading: &Reading) -> Result<(Grade, Vec<u32>), Error> {
    let items = match reading.form {
        Form::Columns | Form::Digits => "columns",
        Form::Pairs => "queens",
        Form::Matrix => "rows",
    };
    let checked = puzzle.check_size(reading.n, items).and_then(|()| match &reading.board {
        Ok(board) => puzzle.check_board(board, reading.notation.unwrap_or(Notation::FromZero)),
        Err(cause) => Err(cause.clone()),
    });
    match (checked, &reading.board) {
        (Ok(columns), _) => Ok((Grade { attacks: Some(0), ..Grade::new(Verdict::Solution, None) }, columns)),
        (Err(cause), _) if cause.kind() == ErrorKind::OutOfMemory => Err(cause),
        (Err(cause), board) => {
            let board = board.as_ref().ok().filter(|_| reading.n == puzzle.size());
            let attacks = board.map(Puzzle::attacks).transpose()?.flatten();
            Ok((Grade { attacks, ..Grade::new(Verdict::Wrong, Some(cause)) }, Vec::new()))
        }
    }
}
