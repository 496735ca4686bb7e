//! Text: reading puzzles, and writing puzzles and solutions. `docs/formats.md` describes each format.

mod display;
mod heat;
pub(crate) mod json;
mod printer;
mod read;
mod svg;
mod worksheet;

pub use printer::{Format, Printer};
pub use read::{Answer, Answers, Entries, Entry, Form};
pub(crate) use read::{Boards, Given, Reading, after};
pub use svg::Picture;
pub use worksheet::Worksheet;
