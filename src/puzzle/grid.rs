//! A grid: one line a row, and one mark a square.

use super::scanner::{Line, at_line, is_among, is_space, lines, pieces};
use super::{Puzzle, Square, table};
use crate::error::{Error, error};
use crate::memory::push;

const QUEENS: &str = "Qq♛♕1";
pub const FREE: &str = ".-_0";
const BLOCKED: &str = "xX#";

impl Puzzle {
    /// The widest board that is read or printed as a grid.
    pub const MAX_GRID: usize = 10_000;
}

/// The first character that has no place in a row.
#[inline(never)]
fn stranger(line: &str) -> Option<char> {
    let is_known = |letter| [FREE, BLOCKED, QUEENS, ",;\""].iter().any(|marks| is_among(letter, marks));
    line.chars().find(|&letter| !is_known(letter) && !is_space(letter))
}

pub fn is_row(line: &str) -> bool {
    stranger(line).is_none()
}

/// Whether a line such as `10` or `10x10`, which could be squares, gives the size of the rows below it.
pub fn is_size(line: &str, rows_below: impl FnOnce() -> usize) -> bool {
    let mut words = pieces(line, "xX,; \t").filter(|word| !word.is_empty());
    let size = words.next().filter(|&first| first.starts_with('1') && words.all(|word| word == first));
    size.and_then(|size| size.parse().ok()).is_some_and(|size: usize| size >= 10 && size == rows_below())
}

/// `first` is the first line that is neither blank nor a title.
pub fn read(text: &str, first: Line) -> Result<Puzzle, Error> {
    let title = lines(text).take(first.number - 1).filter(|line| !line.is_blank()).last();
    let mut body = lines(text);
    if let Some(title) = title {
        body.nth(title.number - 1);
    }
    if let Some((line, letter)) = body.clone().find_map(|line| Some((line.number, stranger(line.text)?))) {
        return Err(at_line!(
            line,
            " has {letter:?}, which is no square: use Q for a queen, . for a free square and x for a blocked one"
        ));
    }
    let result = match table::delimiter(body.clone()) {
        Some(delimiter) => table::read(body, delimiter),
        None => {
            let mut builder = Builder::default();
            let added = body
                .filter(|line| !line.is_blank())
                .try_for_each(|line| builder.adjacent(line.number, line.text));
            added.and_then(|()| builder.finish(first.number))
        }
    };
    // A slip in the first row makes it look like a title, and the grid then seems a row short.
    result.map_err(|cause| match title.and_then(|title| Some((title.number, stranger(title.text)?))) {
        Some((line, letter)) => {
            cause.with_hint(format_args!("line {line} was taken for a title, as it has {letter:?}"))
        }
        None => cause,
    })
}

/// Gathers rows, and sees that they make a square.
#[derive(Default)]
pub struct Builder {
    width: usize,
    rows: usize,
    last_line: usize,
    /// Whether the first queen was a 1. Beside a Q, a 1 could be a count or a label.
    ones: Option<bool>,
    queens: Vec<Square>,
    blocked: Vec<Square>,
}

impl Builder {
    /// Adds a row in which every character but spaces and quotes is a cell.
    pub fn adjacent(&mut self, line: usize, text: &str) -> Result<(), Error> {
        self.row(line, text.matches(|letter| !is_space(letter) && letter != '"'))
    }

    pub fn row<'a>(
        &mut self,
        line: usize,
        cells: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<(), Error> {
        let width = cells.clone().count();
        if width > Puzzle::MAX_GRID {
            return Err(error!(
                TooLarge,
                "line {line} has {width} squares, but a grid is at most {} wide",
                Puzzle::MAX_GRID
            ));
        } else if self.rows == 0 {
            self.width = width;
        } else if width != self.width {
            return Err(at_line!(line, " has {width} squares, but the board is {} wide", self.width));
        } else if self.rows >= width {
            return Err(at_line!(
                line,
                " is one row too many for a board {width} wide; give one square board at a time"
            ));
        }
        for (column, cell) in (0..).zip(cells) {
            let square = Square { row: self.rows as u32, column };
            match cell.parse::<char>() {
                _ if cell.is_empty() => {}
                Ok(mark) if is_among(mark, FREE) => {}
                Ok(mark) if is_among(mark, BLOCKED) => push(&mut self.blocked, square)?,
                Ok(mark) if is_among(mark, QUEENS) => {
                    if *self.ones.get_or_insert(mark == '1') != (mark == '1') {
                        return Err(at_line!(line, " mixes 1 and Q for queens; use one of them"));
                    }
                    push(&mut self.queens, square)?;
                }
                _ => {
                    let shown = &cell[..cell.char_indices().nth(12).map_or(cell.len(), |(end, _)| end)];
                    return Err(at_line!(line, " has {shown:?} where one square should be: Q, . or x"));
                }
            }
        }
        (self.rows, self.last_line) = (self.rows + 1, line);
        Ok(())
    }

    pub fn finish(self, first_line: usize) -> Result<Puzzle, Error> {
        let Self { width, rows, queens, blocked, .. } = self;
        if width == 0 {
            return Err(at_line!(first_line, " has no squares"));
        } else if rows != width {
            return Err(at_line!(
                self.last_line,
                " ends the board after {rows} rows, but it is {width} wide"
            ));
        }
        Ok(Puzzle { size: width as u32, queens, blocked })
    }
}
