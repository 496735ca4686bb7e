//! Reads boards as people have them. A text passes through these steps, each of which knows only those before it.
//!
//! | Step | What it does | Files |
//! |---|---|---|
//! | 1. Decode | Turns bytes into lines of UTF-8 | `text` |
//! | 2. Lex | Gives each character a kind, and cuts a line at its gaps | `lex`, `prose` |
//! | 3. Rows | Cuts lines at brackets and words, and gives each piece a shape | `rows`, `shape`, `tidy` |
//! | 4. Forms | Reads a block of rows as a grid, a list, squares or CSPLib | `forms`, `grid`, `lists`, `squares`, `letting`, `printed` |
//! | 5. Context | Compares a board with the text around it | `claims` for a puzzle; `surroundings`, `touching` and `tables` for answers |
//! | 6. Boards | Decides which readings count | `boards` |
//!
//! `reader` streams a text through steps 1 to 5, and `purpose` lists how puzzles and answers differ.
//!
//! All of that guesses the form. Two kinds of input are declared instead: a JSON entry (`entry`, `entries`), and an
//! answer that follows a marker (`reply`).

mod block;
mod boards;
mod claims;
mod entries;
mod entry;
mod forms;
mod grid;
mod layout;
mod letting;
mod lex;
mod lists;
mod marks;
mod printed;
mod prose;
mod purpose;
mod reader;
mod reply;
mod rows;
mod shape;
mod squares;
mod surroundings;
mod tables;
mod text;
mod tidy;
mod touching;
mod traces;
mod transcript;
mod walk;

pub use block::Form;
pub use entries::{Entries, Entry};
pub(crate) use {block::Reading, boards::Boards, reply::after};

use crate::error::{Error, ErrorKind, error};
use crate::puzzle::Puzzle;
use block::Fault;
use entry::{Object, Refusal};
use purpose::Purpose;
use reader::Kept;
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
        // In any encoding, only these bytes can stand before the brace: spaces, NUL and a byte order mark.
        if text.iter().find(|byte| byte.is_ascii_graphic()) != Some(&b'{') {
            return Self::guess(text).map_err(|cause| match memchr::memmem::find(text, b"\"queens\":") {
                Some(_) => cause.with_hint("an entry must be one JSON object, with no other text around it"),
                None => cause,
            });
        }
        let decoded = text::Lines::new(text).read_rest(Vec::new())?;
        match Object::parse(&decoded, 1).map_err(Refusal::Foreign).and_then(|object| object.puzzle("queens"))
        {
            Ok(puzzle) => Ok(puzzle),
            Err(Refusal::Faulty(cause)) => Err(cause),
            // The likes of `{"board": [".Q..", ...]}` and `{0: 1, 1: 3, ...}` are boards too.
            Err(Refusal::Foreign(cause)) => Self::guess(text).map_err(|guessed| {
                let is_meant_as_an_entry = [&b"\"n\""[..], b"\"queens\""]
                    .iter()
                    .any(|key| memchr::memmem::find(&decoded, key).is_some());
                if is_meant_as_an_entry && guessed.kind() == ErrorKind::InvalidArgument {
                    cause
                } else {
                    guessed
                }
            }),
        }
    }

    fn guess(text: &[u8]) -> Result<Self, Error> {
        let mut boards = Boards::new(text, Purpose::PUZZLE, None, Kept::Nothing);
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
    #[doc(hidden)]
    pub fn check_text_length(bytes: u64) -> Result<(), Error> {
        if bytes > Self::MAX_TEXT as u64 {
            return Err(error!(TooLarge, "the text is longer than the limit of 1 GiB"));
        }
        Ok(())
    }
}

impl<Source: Read> Boards<Source> {
    pub fn of_answers(source: Source, form: Option<Form>, is_last_only: bool) -> Self {
        Self::new(
            source,
            Purpose::ANSWERS,
            form,
            if is_last_only { Kept::AfterTheLastBoard } else { Kept::Nothing },
        )
    }
}

/// What an entry has under its key `answer`.
pub(crate) enum Given {
    /// A reply in words.
    Text(Vec<u8>),
    /// Any other JSON that may hold a board, such as a list of pairs.
    Data(Vec<u8>),
    Columns(Reading),
}

impl Entry {
    pub(crate) fn puzzle_and_answer(&self) -> Result<(Puzzle, Given), Error> {
        let object = self.object()?;
        let puzzle = object.puzzle("answer").map_err(Refusal::error)?;
        let answer = object.required("answer").map_err(Refusal::error)?;
        let given = match entry::columns(answer)? {
            Some(columns) if !columns.is_empty() => {
                Given::Columns(lists::columns(Purpose::ANSWERS, 1, &columns)?)
            }
            Some(_) => Given::Columns(Reading::refused(1, error!(NoSolution, "it is empty"))),
            None if answer.is_string() => Given::Text(answer.unescaped()?),
            None => Given::Data(crate::memory::collect(answer.0.iter().copied())?),
        };
        Ok((puzzle, given))
    }
}

/// Every board in a text, each with the number of its first line. The tests and the fuzzer see the reader through this.
pub fn boards_in(text: &[u8]) -> Result<Vec<(Puzzle, usize)>, Error> {
    let (mut boards, mut all) = (Boards::of_answers(text, None, false), Vec::new());
    while let Some((Reading { board, line, .. }, _)) = boards.next()? {
        crate::memory::push(&mut all, (board.map_err(|fault| fault.error())?, line))?;
    }
    Ok(all)
}
