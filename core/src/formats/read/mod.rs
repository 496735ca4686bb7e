//! Reads boards as people have them, in four steps, each of which knows only those before it.
//!
//! | Step | Files |
//! |---|---|
//! | 1. Decode | `text` |
//! | 2. Lex | `lex`, and `prose` for the few words that matter |
//! | 3. Rows | `rows`, with `shape` and `tidy` |
//! | 4. Forms | `forms` picks among `grid` (with `layout`, `walk` and `marks`), `lists`, `squares` and `letting`, which share `block` |
//!
//! `reader` streams a text through them, `boards` says which readings count, and `claims` holds prose to its word.

mod block;
mod boards;
mod claims;
mod forms;
mod grid;
mod layout;
mod letting;
mod lex;
mod lists;
mod marks;
mod prose;
mod reader;
mod rows;
mod shape;
mod squares;
mod text;
mod tidy;
mod walk;

pub use block::Form;
pub(crate) use block::Reading;
pub(crate) use boards::Boards;

use crate::error::{Error, ErrorKind, error};
use crate::puzzle::Puzzle;
use block::Fault;
use std::fmt::{self, Debug};
use std::io::Read;

impl Puzzle {
    /// The longest text, in bytes. The columns of the largest board fit it.
    pub const MAX_TEXT: usize = 1 << 30;
    /// The widest board that is read or printed as a grid.
    pub const MAX_GRID: usize = crate::limits::MAX_GRID_N;

    /// Reads one board, in any of the forms in `docs/formats.md`.
    ///
    /// ```
    /// # use nqueens_core::Puzzle;
    /// assert_eq!(Puzzle::parse(b"Qs = [2, 4, 1, 3].")?, Puzzle::parse(b"b4 d3 a2 c1")?);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn parse(text: &[u8]) -> Result<Self, Error> {
        Self::check_text_length(text.len() as u64)?;
        let mut boards = Boards::new(text, false, None, false);
        let first = boards.next()?.map(|(reading, _)| reading).or_else(|| boards.reader.claims.bare_board());
        let Some(first) = first else {
            let cause = if boards.reader.has_text {
                "has no board, such as 1 3 0 2 or rows of Q and ."
            } else {
                "is empty"
            };
            return Err(error!(InvalidArgument, "the text {cause}"));
        };
        let puzzle = first.board.as_ref().map_err(Fault::error)?;
        if let Some((second, _)) = boards.next()? {
            return Err(boards::more_data(&first, &second));
        }
        boards.reader.claims.verify(&first, puzzle)?;
        first.board.map_err(|fault| fault.error())
    }

    /// Refuses a text that is longer than [`Self::MAX_TEXT`], so that a caller need not read it first.
    pub fn check_text_length(bytes: u64) -> Result<(), Error> {
        if bytes > Self::MAX_TEXT as u64 {
            return Err(error!(TooLarge, "the text is longer than the limit of 1 GiB"));
        }
        Ok(())
    }
}

/// One of the boards in a text. Its queens may attack each other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Answer {
    /// The board, as a puzzle with its queens placed.
    pub board: Puzzle,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Whether the text is known to hold no other board.
    pub is_alone: bool,
}

/// Reads any number of boards, such as all that a solver printed. An error is the last item.
///
/// ```
/// let answers = nqueens_core::Answers::new(&b"[[1, 3, 0, 2], [2, 0, 3, 1]]"[..]);
/// assert_eq!(answers.map(Result::unwrap).count(), 2);
/// ```
pub struct Answers<Source> {
    /// None after an error.
    boards: Option<Boards<Source>>,
    is_first: bool,
}

impl<Source> Debug for Answers<Source> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Answers").finish_non_exhaustive()
    }
}

impl<Source: Read> Answers<Source> {
    /// Reads `source` as it goes, and holds little more than a board of it.
    pub fn new(source: Source) -> Self {
        Self { boards: Some(Boards::new(source, true, None, false)), is_first: true }
    }
}

impl<Source: Read> Iterator for Answers<Source> {
    type Item = Result<Answer, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_first = std::mem::take(&mut self.is_first);
        let answer =
            self.boards.as_mut()?.next().transpose()?.and_then(|(Reading { board, line, .. }, has_more)| {
                let is_alone = is_first && !has_more;
                let board = board.map_err(|fault| fault.error()).map_err(|cause| {
                    if cause.kind() == ErrorKind::NoSolution { cause.at_line(line) } else { cause }
                })?;
                Ok(Answer { board, line, is_alone })
            });
        self.boards.take_if(|_| answer.is_err());
        Some(answer)
    }
}
