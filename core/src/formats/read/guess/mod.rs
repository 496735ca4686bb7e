//! Reads boards as people type them and as solvers print them. A text passes through these steps, each of which knows
//! only those before it.
//!
//! | Step | What it does | Files |
//! |---|---|---|
//! | 1. Lines | Cuts the text into lines | `lines` |
//! | 2. Lex | Gives each character a kind, and cuts a line at its gaps | `lex`, `prose` |
//! | 3. Rows | Cuts lines at brackets and words, and gives each piece a shape | `shape`, `tidy`, `printed`, `rows` |
//! | 4. Forms | Reads a block of rows as a grid, a list, squares or CSPLib | `block`, `grid`, `lists`, `squares`, `letting`, `shortcuts`, `forms`, `tables` |
//! | 5. Leftovers | Checks the rows that are in no board | `leftovers` |
//! | 6. Boards | Decides which readings count | `boards` |
//!
//! `reader` streams a text through steps 1 to 5.

mod block;
mod boards;
mod forms;
mod grid;
mod layout;
mod leftovers;
mod letting;
pub(super) mod lex;
mod lines;
mod lists;
mod marks;
mod printed;
mod prose;
mod reader;
mod rows;
mod shape;
mod shortcuts;
mod squares;
mod tables;
mod tidy;
mod walk;

pub use block::{Form, Purpose, Reading};
pub use boards::Boards;
pub use leftovers::{has_a_row_of_marks, paragraphs};
pub use lists::columns;
pub use reader::Reader;

use crate::error::{Error, error};
use crate::puzzle::Puzzle;
use block::Fault;

/// The one board of a text, and its form.
pub fn puzzle(text: &[u8]) -> Result<(Puzzle, Form), Error> {
    let mut boards = Boards::new(text, Purpose::Puzzle, None);
    let first = boards.next()?.or_else(|| boards.reader.leftovers.claims.bare_board());
    let Some(first) = first else {
        let cause = if boards.reader.has_text {
            "has no board, such as 1 3 0 2 or rows of Q and ."
        } else {
            "is empty"
        };
        return Err(error!(InvalidArgument, "the text {cause}"));
    };
    let puzzle = first.board.as_ref().map_err(Fault::error)?;
    if let Some(second) = boards.next()? {
        return Err(boards::more_data(&first, &second));
    }
    boards.reader.leftovers.claims.verify(&first, puzzle)?;
    Ok((first.board.map_err(|fault| fault.error())?, first.form))
}

/// Every board in a text, each with the number of its first line. The tests and the fuzzer see the reader through this.
pub fn boards_in(text: &[u8]) -> Result<Vec<(Puzzle, usize)>, Error> {
    let (mut boards, mut all) = (Boards::new(text, Purpose::Answers, None), Vec::new());
    while let Some(Reading { board, line, .. }) = boards.next()? {
        crate::memory::push(&mut all, (board.map_err(|fault| fault.error())?, line))?;
    }
    Ok(all)
}
