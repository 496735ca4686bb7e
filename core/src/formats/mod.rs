//! Text: reading puzzles, and writing puzzles and solutions. `docs/formats.md` describes each format.

pub mod display;
mod heat;
pub(crate) mod json;
mod printer;
mod read;
mod svg;
mod worksheet;

pub use printer::{Format, Printer};
pub(crate) use read::{Boards, Expected, Purpose, Reading, no_board, reply};
pub use read::{Entries, Entry, Form, Text, boards_in};
pub use svg::Picture;
pub use worksheet::Worksheet;
