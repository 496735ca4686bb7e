//! A grid: one line a row, its cells adjacent, spaced, or delimited as a spreadsheet saves them.

use super::scanner::{Line, at_line, lines};
use super::{Puzzle, Square};
use crate::error::{Error, error};
use crate::memory::push;
use std::ops::Range;

const QUEENS: &str = "Qq♛♕1";
const FREE: &str = ".-_0";
const BLOCKED: &str = "xX#";
/// Word processors and chat programs add these unseen: a variation selector and zero-width spaces.
const INVISIBLE: &str = "\u{fe0e}\u{fe0f}\u{200b}\u{feff}";

impl Puzzle {
    /// The widest board that is read or printed as a grid.
    pub const MAX_GRID: usize = 10_000;
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || !letter.is_ascii() && INVISIBLE.contains(letter)
}

fn stranger(line: &str) -> Option<char> {
    line.chars().find(|&letter| {
        !([FREE, BLOCKED, QUEENS, ",;\""].iter().any(|known| known.contains(letter)) || is_space(letter))
    })
}

pub fn is_row(line: &str) -> bool {
    stranger(line).is_none()
}

/// `first` is the first line that is neither blank nor a title.
pub fn read(text: &str, first: Line) -> Result<Puzzle, Error> {
    let is_blank = |line: &Line| line.text.chars().all(is_space);
    let title = lines(text).take(first.number - 1).filter(|line| !is_blank(line)).last();
    let body = lines(text).skip(title.map_or(0, |title| title.number));
    if let Some((line, letter)) = body.clone().find_map(|line| Some((line.number, stranger(line.text)?))) {
        return Err(at_line!(
            line,
            " has {letter:?}, which is no square: use Q for a queen, . for a free square and x for a blocked one"
        ));
    }
    let delimiter = [',', ';'].into_iter().find(|&delimiter| text[first.offset..].contains(delimiter));
    let result = match delimiter.or_else(|| has_tab_cells(body.clone()).then_some('\t')) {
        Some(delimiter) => {
            delimited(body.filter(|line| line.text.contains(delimiter) || !is_blank(line)), delimiter)
        }
        None => {
            let mut builder = Builder::default();
            let added = body
                .filter(|line| !is_blank(line))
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

/// Tabs are mere spaces, unless they frame a square table or leave an empty cell.
fn has_tab_cells<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let tabs = body.clone().map(|line| line.text.matches('\t').count()).filter(|&tabs| tabs > 0);
    let rows = tabs.clone().count();
    let mut filled = body.map(|line| line.text).filter(|text| !text.trim().is_empty());
    let single_cells = filled
        .clone()
        .all(|text| text.split('\t').all(|cell| cell.trim().chars().count() <= 1 || cell.contains('"')));
    let indent = |text: &str| text.split('\t').take_while(|cell| cell.trim().is_empty()).count();
    let first_indent = filled.clone().next().map(indent);
    let has_gap = |text: &str| {
        Some(indent(text)) != first_indent || text.trim().split('\t').any(|cell| cell.trim().is_empty())
    };
    single_cells && rows > 0 && (tabs.clone().all(|tabs| tabs + 1 == rows) || filled.any(has_gap))
}

fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> + Clone {
    line.split(delimiter).map(|cell| cell.trim_matches(|letter| is_space(letter) || letter == '"'))
}

/// An empty cell is a free square, except in a margin around a board that spells its squares out.
fn delimited<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, delimiter: char) -> Result<Puzzle, Error> {
    let first = rows.clone().next().map_or(1, |line| line.number);
    let build = |[down, across]: [Range<usize>; 2]| {
        let mut builder = Builder::default();
        for line in rows.clone().take(down.end).skip(down.start) {
            let squares = cells(line.text, delimiter).take(across.end).skip(across.start);
            builder.row(line.number, squares)?;
        }
        builder.finish(first)
    };
    let whole = build([0..usize::MAX, 0..usize::MAX]);

    let (mut start, mut end, mut marks, mut has_free) = ([usize::MAX; 2], [0; 2], 0, false);
    for (row, line) in rows.clone().enumerate() {
        for (column, cell) in cells(line.text, delimiter).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            (start, end) = ([start[0].min(row), start[1].min(column)], [row + 1, end[1].max(column + 1)]);
            (marks, has_free) = (marks + 1, has_free || FREE.contains(cell));
        }
    }
    let spelled = [start[0]..end[0], start[1]..end[1]];
    let side = spelled[0].len();
    if !has_free || spelled[1].len() != side || marks != side * side {
        return whole;
    }
    match whole {
        Ok(whole) if whole.size() != side => Err(at_line!(
            first,
            " starts a board that is {} wide with its empty cells, but {side} without; fill or delete them",
            whole.size()
        )),
        Ok(whole) => Ok(whole),
        Err(_) => build(spelled),
    }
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

    fn row<'a>(&mut self, line: usize, cells: impl Iterator<Item = &'a str> + Clone) -> Result<(), Error> {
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
                Ok(mark) if FREE.contains(mark) => {}
                Ok(mark) if BLOCKED.contains(mark) => push(&mut self.blocked, square)?,
                Ok(mark) if QUEENS.contains(mark) => {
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
