//! Writes solutions as they come, in pieces of bounded size.

use super::display::write_pieces;
use super::json::Members;
use super::svg::Picture;
use crate::error::{Error, ErrorKind, ensure, error};
use crate::limits::{MAX_GRID_N, MAX_N, MAX_SVG_N};
use crate::memory::{collect, push};
use crate::puzzle::{Puzzle, Square, wide};
use std::fmt;
use std::str::FromStr;

/// A huge board is written in pieces of about this many bytes. Under 1 KiB, a piece would not hold a listed board.
const PIECE: usize = 1 << 16;
/// Room past a piece for the longest thing added at once: a row of a grid, and what is around it.
const SPARE: usize = MAX_GRID_N + 16;

/// The widest board that is listed.
const LISTED: usize = 32;

/// A way to write solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Rows of `Q` and `.`, with an empty line between boards.
    Board,
    /// One solution a line: each row's column.
    Columns,
    /// One solution a line: `(0,1) (1,3) (2,0) (3,2)`.
    Pairs,
    /// An array of boards, each an array of rows.
    Json,
    /// A [`Picture`]; several boards stand side by side.
    Svg,
    /// One JSON entry a line: `{"n":4,"queens":[[0,1],[1,3],[2,0],[3,2]]}`.
    Jsonl,
}

impl Format {
    /// Refuses a board that is too large for this format.
    #[doc(hidden)]
    pub fn check_size(self, n: usize) -> Result<(), Error> {
        let (most, verb) = match self {
            Self::Board | Self::Json => (MAX_GRID_N, "print as a grid"),
            Self::Svg => (MAX_SVG_N, "draw"),
            Self::Columns | Self::Pairs | Self::Jsonl => (MAX_N, "print"),
        };
        ensure!(n <= most, TooLarge, "n = {n} is too large to {verb} (the limit is {most})");
        Ok(())
    }

    /// What closes a text of so many boards.
    #[doc(hidden)]
    pub fn ending(self, boards: u64) -> &'static str {
        match (self, boards) {
            (Self::Json, 0) => "[]\n",
            (Self::Json, _) => "]\n",
            _ => "",
        }
    }
}

impl FromStr for Format {
    type Err = Error;

    /// By the names that the program has for them.
    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "board" => Ok(Self::Board),
            "columns" => Ok(Self::Columns),
            "pairs" => Ok(Self::Pairs),
            "json" => Ok(Self::Json),
            "jsonl" => Ok(Self::Jsonl),
            "svg" => Ok(Self::Svg),
            _ => Err(error!(
                InvalidArgument,
                "the format is {name:.40?}, but must be board, columns, pairs, json, jsonl or svg"
            )),
        }
    }
}

impl Puzzle {
    /// [`Self::write`], into a string.
    pub fn text<Column: Copy + TryInto<i64>>(
        &self,
        solution: Option<&[Column]>,
        format: Format,
    ) -> Result<String, Error> {
        let mut text = Vec::new();
        self.write(solution, format, &mut |piece| {
            Ok(text.try_reserve(piece.len()).map(|()| text.extend(piece))?)
        })?;
        Ok(String::from_utf8(text).expect("every format is UTF-8"))
    }

    /// Hands `sink` the text of this puzzle, or with `solution` of that solution of it, in pieces.
    #[doc(hidden)]
    pub fn write<Column: Copy + TryInto<i64>>(
        &self,
        solution: Option<&[Column]>,
        format: Format,
        sink: &mut dyn FnMut(&[u8]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut printer = Printer::new(self, format, sink)?;
        let Some(solution) = solution else { return printer.print_puzzle().and_then(|()| printer.finish()) };
        self.check(solution)?;
        printer.print(&collect(solution.iter().map(|&column| wide(column) as u32))?)?;
        printer.finish()
    }
}

/// Prints the solutions of one puzzle, by handing their text to a `sink`.
///
/// ```
/// # use nqueens_core::{Error, Format, Printer, Puzzle};
/// let (puzzle, mut text) = (Puzzle::new(4)?, Vec::<u8>::new());
/// let mut printer = Printer::new(&puzzle, Format::Json, |piece: &[u8]| Ok::<_, Error>(text.extend(piece)))?;
/// printer.print(&[1u8, 3, 0, 2])?;
/// printer.finish()?;
/// assert_eq!(text, b"[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"]]\n");
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug)]
pub struct Printer<'a, Sink> {
    puzzle: &'a Puzzle,
    format: Format,
    sink: Sink,
    boards: u64,
    id: Option<&'a str>,
    /// What the first row and column are called.
    base: u32,
    /// It has room for a piece and `SPARE`, and never grows.
    text: Vec<u8>,
    /// A sheet's layout depends on the number of boards, so they wait here.
    sheet: Vec<u32>,
    /// See `spelling`. Only a listing makes them.
    spellings: Vec<u64>,
}

impl<'a, Failure: From<Error>, Sink: FnMut(&[u8]) -> Result<(), Failure>> Printer<'a, Sink> {
    /// Fails if the board is too large for the format.
    pub fn new(puzzle: &'a Puzzle, format: Format, sink: Sink) -> Result<Self, Error> {
        format.check_size(puzzle.size())?;
        let mut text = Vec::new();
        text.try_reserve_exact(PIECE + SPARE)?;
        Ok(Self {
            puzzle,
            format,
            sink,
            boards: 0,
            id: None,
            base: 0,
            text,
            sheet: Vec::new(),
            spellings: Vec::new(),
        })
    }

    /// Counts rows and columns from 1. Fails if the format shows no numbers.
    pub fn one_based(self) -> Result<Self, Error> {
        match self.format {
            Format::Columns | Format::Pairs => Ok(Self { base: 1, ..self }),
            _ => Err(error!(
                InvalidArgument,
                "only the formats columns and pairs have numbers to count from 1"
            )),
        }
    }

    /// Goes on with an output that has so many boards already.
    pub fn after(self, boards: u64) -> Self {
        Self { boards, ..self }
    }

    /// Gives each entry this `id`, which is JSON.
    pub fn with_id(self, id: Option<&'a str>) -> Self {
        Self { id, ..self }
    }

    /// Prints whole solutions, given one after the other.
    ///
    /// # Panics
    /// If a column is off the board.
    pub fn print<Column: Copy + Into<u32>>(&mut self, batch: &[Column]) -> Result<(), Failure> {
        let n = self.puzzle.size();
        if self.format == Format::Columns && n <= LISTED && batch.len() > LISTED * n {
            return self.listing(batch);
        }
        for board in batch.chunks_exact(n) {
            let mut columns = board.iter().map(|&column| column.into());
            match self.format {
                Format::Board | Format::Json => self.grid(columns.map(|column| [column]), |_| false)?,
                Format::Columns => self.columns(columns)?,
                Format::Pairs => self.pairs(columns)?,
                Format::Jsonl => {
                    let queens = (0..).zip(columns).map(|(row, column)| Square { row, column });
                    self.entry(&collect(queens).map_err(Error::from)?, &[])?
                }
                Format::Svg => {
                    Picture::check_boards(self.boards + 1)?;
                    columns.try_for_each(|column| push(&mut self.sheet, column)).map_err(Error::from)?;
                }
            }
            self.boards += 1;
        }
        self.flush_from(1)
    }

    /// Prints the puzzle itself, in a form that reads back the same. In a list, an open row is -1.
    pub fn print_puzzle(&mut self) -> Result<(), Failure> {
        let puzzle = self.puzzle;
        let refuse = |what: &str| Err(error!(InvalidArgument, "{what}; use another format").into());
        if self.format == Format::Svg {
            return Ok(());
        }
        if self.format == Format::Jsonl {
            self.entry(&puzzle.queens()?, &puzzle.blocked()?)?;
        } else if let Format::Board | Format::Json = self.format {
            let queens = puzzle.queens()?;
            let is_blocked = puzzle.blocked.index().map_err(Error::from)?;
            if queens.iter().any(|&queen| is_blocked(queen)) {
                return refuse("a grid cannot show a queen on a blocked square");
            }
            let in_row = |row| {
                queens[queens.partition_point(|queen| queen.row < row)..]
                    .iter()
                    .take_while(move |queen| queen.row == row)
            };
            self.grid((0..puzzle.size).map(|row| in_row(row).map(|queen| queen.column)), is_blocked)?;
        } else {
            let columns = puzzle.placed_columns().map_err(|cause| match cause.kind() {
                ErrorKind::NoSolution => {
                    error!(InvalidArgument, "a list cannot show two queens in a row; use another format")
                }
                _ => cause,
            })?;
            match self.format {
                _ if !puzzle.blocked.is_empty() => {
                    return refuse("a list of columns cannot show blocked squares");
                }
                _ if columns.contains(&Puzzle::OPEN) && (self.format == Format::Pairs || self.base == 1) => {
                    return refuse("pairs, and columns from 1, read back only as a whole board");
                }
                _ if puzzle.repeats_a_column()? => {
                    return refuse("a list that repeats a column does not read back");
                }
                Format::Pairs => self.pairs(columns.into_iter())?,
                _ => self.columns(columns.into_iter())?,
            }
        }
        self.boards += 1;
        self.flush_from(1)
    }

    /// What would close the text so far, unless that is a picture.
    pub fn ending(&self) -> &'static str {
        self.format.ending(self.boards)
    }

    /// Prints what ends the output.
    pub fn finish(mut self) -> Result<(), Failure> {
        match self.format {
            Format::Json => (self.sink)(self.format.ending(self.boards).as_bytes()),
            Format::Svg => {
                let sheet = std::mem::take(&mut self.sheet);
                let picture = Picture::new(self.puzzle)?.with_solutions(&sheet)?;
                self.line(picture)?;
                self.flush_from(1)
            }
            Format::Board | Format::Columns | Format::Pairs | Format::Jsonl => Ok(()),
        }
    }

    fn line(&mut self, text: impl fmt::Display) -> Result<(), Failure> {
        write_pieces(format_args!("{text}\n"), &mut |piece| {
            self.text.extend_from_slice(piece.as_bytes());
            self.flush_from(PIECE)
        })
    }

    fn entry(&mut self, queens: &[Square], blocked: &[Square]) -> Result<(), Failure> {
        let members = Members { n: self.puzzle.size(), queens, blocked };
        match self.id {
            Some(id) => self.line(format_args!(r#"{{"id":{id},{members}}}"#)),
            None => self.line(format_args!("{{{members}}}")),
        }
    }

    fn grid(
        &mut self,
        rows: impl Iterator<Item = impl IntoIterator<Item = u32>>,
        is_blocked: impl Fn(Square) -> bool,
    ) -> Result<(), Failure> {
        let [before, between, after] = match (self.format, self.boards) {
            (Format::Json, 0) => ["[[\"", "\",\"", "\"]"],
            (Format::Json, _) => [",[\"", "\",\"", "\"]"],
            (_, 0) => ["", "\n", "\n"],
            _ => ["\n", "\n", "\n"],
        };
        for (row, queens) in (0..).zip(rows) {
            self.flush_from(PIECE)?;
            self.text.extend_from_slice(if row == 0 { before } else { between }.as_bytes());
            let n = self.puzzle.size();
            add_row(
                &mut self.text,
                n,
                queens,
                (0..n as u32).filter(|&column| is_blocked(Square { row, column })),
            );
        }
        self.text.extend_from_slice(after.as_bytes());
        Ok(())
    }

    fn pairs(&mut self, columns: impl Iterator<Item = u32>) -> Result<(), Failure> {
        for (row, column) in (0..).zip(columns) {
            self.flush_from(PIECE)?;
            for (before, number) in [(if row == 0 { "(" } else { ") (" }, row), (",", column)] {
                self.text.extend_from_slice(before.as_bytes());
                self.text.extend_from_slice(itoa::Buffer::new().format(number + self.base).as_bytes());
            }
        }
        self.text.extend_from_slice(b")\n");
        Ok(())
    }

    fn columns(&mut self, columns: impl Iterator<Item = u32>) -> Result<(), Failure> {
        let base = self.base;
        for column in columns.map(|column| column + base) {
            self.flush_from(PIECE)?;
            // `Puzzle::OPEN` has the bits of -1.
            self.text.extend_from_slice(itoa::Buffer::new().format(column as i32).as_bytes());
            self.text.push(b' ');
        }
        self.text.pop();
        self.text.push(b'\n');
        Ok(())
    }

    /// `columns`, for many short boards. It spells two columns at once, and never branches on how long they are.
    fn listing<Column: Copy + Into<u32>>(&mut self, batch: &[Column]) -> Result<(), Failure> {
        let n = self.puzzle.size();
        if self.spellings.is_empty() {
            self.spellings = collect((0..LISTED * (LISTED + 1)).map(|index| spelling(index, self.base)))
                .map_err(Error::from)?;
        }
        for boards in batch.chunks(PIECE / (3 * n) * n) {
            self.flush_from(1)?;
            self.text.resize(3 * boards.len() + size_of::<u64>(), 0);
            let text = &mut self.text[..];
            let spellings = &self.spellings[..LISTED * (LISTED + 1)];
            let mut end = 0;
            let number = |column: Column| column.into() as usize % LISTED;
            for (pairs, last) in boards.chunks_exact(n).map(<[Column]>::as_chunks) {
                let mut spell = |index: usize| {
                    text[end..end + size_of::<u64>()].copy_from_slice(&spellings[index].to_le_bytes());
                    end += (spellings[index] >> 56) as usize;
                };
                pairs.iter().for_each(|&[first, second]| spell(number(first) + LISTED * number(second)));
                last.iter().for_each(|&column| spell(number(column) + LISTED * LISTED));
                text[end - 1] = b'\n';
            }
            self.text.truncate(end);
            self.boards += (boards.len() / n) as u64;
        }
        self.flush_from(1)
    }

    #[inline]
    fn flush_from(&mut self, bytes: usize) -> Result<(), Failure> {
        if self.text.len() >= bytes {
            (self.sink)(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }
}

/// The text of the columns `index % LISTED` and, unless that is `LISTED`, `index / LISTED`; its length is the top byte.
fn spelling(index: usize, base: u32) -> u64 {
    let mut bytes = [b' '; 8];
    let mut length = 0;
    for column in [index % LISTED, index / LISTED].into_iter().filter(|&column| column < LISTED) {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(column as u32 + base).as_bytes();
        bytes[length..][..digits.len()].copy_from_slice(digits);
        length += digits.len() + 1;
    }
    bytes[7] = length as u8;
    u64::from_le_bytes(bytes)
}

/// Appends a row of a grid, given the columns of its queens and of its blocked squares.
#[inline]
pub(super) fn add_row(
    text: &mut Vec<u8>,
    n: usize,
    queens: impl IntoIterator<Item = u32>,
    blocked: impl IntoIterator<Item = u32>,
) {
    let start = text.len();
    text.resize(start + n, b'.');
    blocked.into_iter().for_each(|column| text[start + column as usize] = b'x');
    queens.into_iter().for_each(|column| text[start + column as usize] = b'Q');
}
