//! Reads boards. `docs/formats.md` has the rules.
//!
//! | Input | Reader |
//! |---|---|
//! | An entry, or a collection | `entry` and `entries` read JSON |
//! | A typed board, or a solver's output | `typed` classes each line, and makes boards of runs of like lines |
//! | A reply | `reply` finds the answer by its marker, and gives it to `typed` |
//!
//! All three get their text from `text`.

mod entries;
mod entry;
mod reading;
pub(crate) mod reply;
mod text;
mod typed;

pub use entries::Entries;
pub use entry::Entry;
pub use reading::Form;
pub(crate) use reading::{Expected, Purpose, Reading};
pub use text::Text;
pub(super) use text::letters;

use crate::error::{Error, ensure, error};
use crate::memory::push;
use crate::puzzle::Puzzle;
use reading::refusal;
use std::io::Read;

impl Puzzle {
    /// The longest text, in bytes. The columns of the largest board fit it.
    pub const MAX_TEXT: usize = 1 << 30;

    /// Reads one board, in any of the forms in `docs/formats.md`.
    ///
    /// ```
    /// # use nqueens_core::Puzzle;
    /// assert_eq!(Puzzle::parse(b"Qs = [2, 4, 1, 3].")?, Puzzle::parse(b"b4 d3 a2 c1")?);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn parse(text: &[u8]) -> Result<Self, Error> {
        Self::check_text_length(text.len() as u64)?;
        Self::read(Text::new(text))
    }

    /// [`Self::parse`], for a text that is still to be read.
    #[doc(hidden)]
    pub fn read(text: Text<impl Read>) -> Result<Self, Error> {
        let mut boards = Boards::new(text, Expected::new(Purpose::Puzzle))?;
        let first = boards.next()?.ok_or_else(no_board)?;
        let puzzle = first.board?;
        let Some(second) = boards.next()? else { return Ok(puzzle) };
        second.board?;
        Err(refusal!(second.line, "has a second board, but only one puzzle is wanted here"))
    }

    /// Refuses a text that is longer than [`Self::MAX_TEXT`], so that a caller need not read it first.
    #[doc(hidden)]
    pub fn check_text_length(bytes: u64) -> Result<(), Error> {
        ensure!(bytes <= Self::MAX_TEXT as u64, TooLarge, "the text is longer than the limit of 1 GiB");
        Ok(())
    }
}

pub fn no_board() -> Error {
    error!(InvalidArgument, "the text is empty, or has no board such as 1 3 0 2 or rows of Q and .")
}

/// The boards of a text, as it is read.
#[allow(clippy::large_enum_variant, reason = "a box could abort")]
pub enum Boards<Source> {
    Entries(Entries<Source>, Purpose),
    Typed(typed::Boards<Source>),
}

impl<Source: Read> Boards<Source> {
    pub fn new(mut text: Text<Source>, expected: Expected) -> Result<Self, Error> {
        Ok(match text.starts_with_an_entry()? {
            true => Self::Entries(text.into(), expected.purpose),
            false => Self::Typed(typed::Boards::new(text, expected)),
        })
    }

    /// The next board, right, wrong or refused. An error means that nothing more can be read.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        let (entries, purpose) = match self {
            Self::Typed(boards) => return boards.next(),
            Self::Entries(entries, purpose) => (entries, *purpose),
        };
        let entry = if purpose == Purpose::LastAnswer { entries.last() } else { entries.next() };
        let Some(entry) = entry.transpose()? else { return Ok(None) };
        let board = match entry.answer().filter(|_| purpose != Purpose::Puzzle) {
            Some(_) => {
                Err(refusal!(entry.line(), r#"is an entry with an "answer", so grade it as an entry"#))
            }
            None => entry.puzzle(),
        };
        Ok(Some(Reading::new(entry.line(), Form::Pairs, board)))
    }
}

/// Every board in a text, each with the number of its first line. The tests and the fuzzer see the reader through this.
pub fn boards_in(text: &[u8]) -> Result<Vec<(Puzzle, usize)>, Error> {
    let (mut boards, mut all) = (Boards::new(Text::new(text), Expected::new(Purpose::Answers))?, Vec::new());
    while let Some(Reading { board, line, .. }) = boards.next()? {
        push(&mut all, (board?, line))?;
    }
    Ok(all)
}
