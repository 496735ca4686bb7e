//! Reads boards. There are three kinds of input, and each has one reader.
//!
//! | Input | Reader | Rule |
//! |---|---|---|
//! | An entry, or a collection | `entry`, `entries` | It is JSON. Nothing in it is guessed |
//! | A typed board, or a solver's output | `guess` | The form is guessed, and the text around the board is prose |
//! | A reply | `reply` | A marker says where the answer is, and everything there is accounted for |
//!
//! All three get their text from `text`. Entries and replies borrow forms from `guess`, which knows of neither.

mod entries;
mod entry;
mod guess;
pub(crate) mod reply;
mod text;

pub use entries::Entries;
pub use entry::Entry;
pub(crate) use guess::{Boards, Purpose, Reading};
pub use guess::{Form, boards_in};
pub(super) use text::letters;
pub use text::{Text, string};

use crate::error::{Error, ErrorKind, error};
use crate::puzzle::Puzzle;
use memchr::memmem;
use std::io::Read;
use text::LineCount;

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
    pub fn read(mut text: Text<impl Read>) -> Result<Self, Error> {
        if !text.starts_with_an_entry()? {
            return typed(&text.rest()?);
        }
        let mut entries = Entries::from(text);
        let puzzle = entries.next().expect("the text starts with an entry")?.puzzle()?;
        let Some(second) = entries.next().transpose()? else { return Ok(puzzle) };
        second.puzzle()?;
        Err(error!(
            InvalidArgument,
            "line {} has a second entry, but only one puzzle is wanted here",
            second.line()
        ))
    }

    /// Refuses a text that is longer than [`Self::MAX_TEXT`], so that a caller need not read it first.
    #[doc(hidden)]
    pub fn check_text_length(bytes: u64) -> Result<(), Error> {
        if bytes > Self::MAX_TEXT as u64 {
            return Err(error!(TooLarge, "the text is longer than the limit of 1 GiB"));
        }
        Ok(())
    }
}

/// Reads a text that does not start with an entry. If there is an entry further on, the guess must not give it another
/// meaning: only a grid, or the entry's own puzzle, is accepted.
fn typed(text: &[u8]) -> Result<Puzzle, Error> {
    text::refuse_nuls(text, 1)?;
    let guessed = guess::puzzle(text);
    let key = [&b"\"n\""[..], b"\"queens\""].iter().find_map(|key| memmem::find(text, key));
    let Some(start) = key.and_then(|key| memchr::memrchr(b'{', &text[..key])) else {
        return guessed.map(|(puzzle, _)| puzzle);
    };
    let declared = Entries::new(&text[start..]).next().transpose()?.map(|entry| entry.puzzle());
    match (guessed, declared) {
        (Ok((puzzle, Form::Matrix)), _) => Ok(puzzle),
        (Ok((puzzle, _)), Some(Ok(declared))) if puzzle == declared => Ok(puzzle),
        (Err(cause), _) | (_, Some(Err(cause))) if cause.kind() == ErrorKind::OutOfMemory => Err(cause),
        _ => {
            let first = text.trim_ascii_start();
            let line = LineCount::default().after(&text[..text.len() - first.len()]).line();
            let what = entry::misplaced(first).unwrap_or("other text before an entry; delete it");
            Err(error!(InvalidArgument, "line {line} has {what}"))
        }
    }
}
