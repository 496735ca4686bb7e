//! How puzzles and solutions print, and `FromStr`, which reads a puzzle back.

use super::printer::add_row;
use crate::limits::MAX_GRID_N;
use crate::{Error, Puzzle, Solution, Square};
use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

/// Up to this size a puzzle prints as a grid, however few its constraints.
const ALWAYS_A_GRID: usize = 100;
/// About the characters of one square in a list.
const LISTED_SQUARE: usize = 10;

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text.as_bytes())
    }
}

impl Display for Puzzle {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        let n = self.size();
        let queens = self.queens().or(Err(fmt::Error))?;
        let blocked = self.blocked().or(Err(fmt::Error))?;
        let is_blocked = |square: &Square| blocked.binary_search(square).is_ok();
        let is_shorter = n <= MAX_GRID_N && n * n <= LISTED_SQUARE * (queens.len() + blocked.len());
        // A grid has no mark for a queen on a blocked square.
        if (n <= ALWAYS_A_GRID || is_shorter) && !queens.iter().any(is_blocked) {
            return grid(out, n, &queens, &blocked);
        }
        write!(out, "letting n = {n}")?;
        letting(out, "init", 0, queens)?;
        letting(out, "blocks", 1, blocked)
    }
}

impl Display for Solution {
    fn fmt(&self, out: &mut Formatter) -> fmt::Result {
        grid(out, self.len(), &Vec::from_iter(self.squares()), &[])
    }
}

/// Both lists are sorted.
fn grid(out: &mut Formatter, n: usize, queens: &[Square], blocked: &[Square]) -> fmt::Result {
    let mut text = Vec::new();
    let mut rest = [queens, blocked];
    for row in 0..n as u32 {
        let [queens, blocked] = rest.each_mut().map(|squares| {
            let in_row = squares.split_off(..squares.partition_point(|square| square.row == row));
            in_row.unwrap_or_default().iter().map(|square| square.column)
        });
        add_row(&mut text, n, queens, blocked);
        out.write_str(str::from_utf8(&text).or(Err(fmt::Error))?)?;
        text.splice(.., *b"\n");
    }
    Ok(())
}

/// A CSPLib list, whose rows and columns count from `base`.
fn letting(
    out: &mut Formatter,
    name: &str,
    base: u32,
    squares: impl IntoIterator<Item = Square>,
) -> fmt::Result {
    let mut squares = squares.into_iter().map(|square| (square.row + base, square.column + base));
    let Some((row, column)) = squares.next() else { return Ok(()) };
    write!(out, "\nletting {name} = [[{row},{column}]")?;
    squares.try_for_each(|(row, column)| write!(out, ",[{row},{column}]"))?;
    out.write_char(']')
}

/// Hands `sink` the text of one of our values, in pieces. Those fail to print only for lack of memory.
pub fn write_pieces<Failure: From<Error>>(
    value: impl Display,
    sink: &mut dyn FnMut(&str) -> Result<(), Failure>,
) -> Result<(), Failure> {
    /// Keeps the sink's error, for which `fmt::Error` has no room.
    struct Adapter<'a, Failure>(&'a mut dyn FnMut(&str) -> Result<(), Failure>, Result<(), Failure>);
    impl<Failure> Write for Adapter<'_, Failure> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            self.1 = self.0(piece);
            self.1.as_ref().map_or(Err(fmt::Error), |()| Ok(()))
        }
    }
    let mut adapter = Adapter(sink, Ok(()));
    let written = write!(adapter, "{value}");
    adapter.1.and_then(|()| written.map_err(|_| Error::out_of_memory().into()))
}

/// Appends such a text. Unlike `write!`, it survives a lack of memory.
pub fn append(text: &mut String, value: impl Display) -> Result<(), Error> {
    write_pieces(value, &mut |piece| Ok(text.try_reserve(piece.len()).map(|()| text.push_str(piece))?))
}
