//! Text: reading puzzles, and writing puzzles and solutions. `docs/formats.md` describes each format.

mod display;
mod heat;
mod printer;
mod read;
mod svg;

pub use printer::{Format, Printer};
pub use read::{Answer, Answers, Form};
pub(crate) use read::{Boards, Reading};
pub use svg::Picture;
