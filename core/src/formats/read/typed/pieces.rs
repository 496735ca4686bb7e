//! Cuts a line of data into pieces, at its brackets and quotes. A bracket may stay open from one line to the next.

use super::cells::{self, Cell, Layout};
use super::kinds::{self, Bracket, CHESS, Kinds, PAIR, ROW, Role};
use super::notations::{self, Leading, chess_square, named_square};
use crate::error::Error;
use crate::memory::push;
use arrayvec::ArrayVec;
use memchr::memchr;

/// How deep brackets may be nested.
const DEEPEST: usize = 8;

/// A row, a list, a number or one square. Its cells are kept beside it.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub line: usize,
    /// A piece with no kinds is a *wall*, such as the bracket that closes a board. It only ends a run.
    pub kinds: Kinds,
    pub role: Role,
    /// Whether its cells are the characters of one word.
    pub is_touching: bool,
    /// How many cells it has.
    pub width: usize,
}

/// Pairs each piece with its cells.
pub fn with_cells<'a>(
    pieces: &'a [Piece],
    mut cells: &'a [Cell],
) -> impl Iterator<Item = (Piece, &'a [Cell])> + Clone {
    pieces.iter().map(move |&piece| (piece, cells.split_off(..piece.width).unwrap_or_default()))
}

/// The pieces of the last line.
#[derive(Default)]
pub struct Pieces {
    pub all: Vec<Piece>,
    cells: Vec<Cell>,
    line: usize,
    /// The brackets that are open, each with its line.
    open: ArrayVec<(u8, usize), DEEPEST>,
    /// Whether the innermost bracket has had a piece or another bracket.
    has_parts: bool,
    /// What earlier lines had of the innermost bracket's piece.
    held: String,
    /// Whether a comma or a space ends a piece, as between boards that are each one word.
    pub has_one_word_each: bool,
}

impl Pieces {
    pub fn iter(&self) -> impl Iterator<Item = (Piece, &[Cell])> {
        with_cells(&self.all, &self.cells)
    }

    pub fn depth(&self) -> usize {
        self.open.len()
    }

    /// Gives the line of the first bracket that was open, if any.
    pub fn forget_open_brackets(&mut self) -> Option<usize> {
        self.held.clear();
        self.open.drain(..).next().map(|(_, line)| line)
    }

    /// Whether the text is nothing but data.
    pub fn read(&mut self, line: usize, text: &str) -> Result<bool, Error> {
        self.all.clear();
        self.cells.clear();
        self.line = line;
        let is_outside = self.open.is_empty();
        let is_data =
            self.held.is_empty() && self.read_notation(text.trim_ascii())? || self.read_brackets(text)?;
        // Several pieces on a line of their own are a whole board.
        if is_data && is_outside && self.open.is_empty() && self.all.len() > 1 {
            self.add_wall()?;
            self.add_wall()?;
            self.all.rotate_right(1);
        }
        Ok(is_data)
    }

    fn read_notation(&mut self, text: &str) -> Result<bool, Error> {
        if let Some(mut rows) = text.contains('/').then(|| notations::fen(text)).flatten() {
            return rows.try_for_each(|row| self.add(ROW, row)).map(|()| true);
        } else if let Some(row) = notations::boxes(text) {
            return self.add(ROW, row).map(|()| true);
        } else if !text.bytes().any(|byte| byte.is_ascii_alphabetic() && byte != b'Q') {
            return Ok(false);
        }
        let count = |brackets: &[u8]| text.bytes().filter(|byte| brackets.contains(byte)).count();
        for (kind, square) in [(CHESS, chess_square as fn(&str) -> Leading), (PAIR, named_square)] {
            let squares = notations::squares(text, square);
            let are_squares =
                squares.clone().next().is_some() && squares.clone().all(|square| square.is_some());
            if are_squares && count(b"([{") == count(b")]}") {
                return squares
                    .flatten()
                    .try_for_each(|square| self.add(kind, square.map(Cell::Number)))
                    .map(|()| true);
            }
        }
        Ok(false)
    }

    fn read_brackets(&mut self, text: &str) -> Result<bool, Error> {
        let bytes = text.as_bytes();
        let (mut start, mut at) = (0, 0);
        while at < bytes.len() {
            let (byte, before) = (bytes[at], start..at);
            at += 1;
            let is_sound = match byte {
                b'[' | b'(' | b'{' => {
                    self.has_parts = false;
                    self.is_a_joint(&text[before]) && self.open.try_push((byte, self.line)).is_ok()
                }
                b']' | b')' | b'}' => self.close(&text[before])?,
                b';' | b'|' if !self.open.is_empty() => self.end_a_piece(&text[before])?,
                b',' | b' ' if self.has_one_word_each => self.end_a_piece(&text[before])?,
                b'"' | b'\'' => {
                    let Some(length) = memchr(byte, &bytes[at..]) else { return Ok(false) };
                    let quoted = &text[at..at + length];
                    at += length + 1;
                    let is_a_row =
                        !self.open.is_empty() && length > 1 && quoted.trim_matches(['0', '1']).is_empty();
                    if Cell::of(quoted).is_some() && !is_a_row {
                        continue;
                    }
                    self.has_parts = true;
                    self.is_a_joint(&text[before])
                        && (self.read_notation(quoted)? || self.read_piece(quoted)?)
                }
                _ => continue,
            };
            if !is_sound {
                return Ok(false);
            }
            start = at;
        }
        let rest = &text[start..];
        match self.open.is_empty() {
            true if start == 0 => self.read_piece(rest),
            true if self.has_one_word_each => self.end_a_piece(rest),
            true => Ok(self.is_a_joint(rest.trim_end().strip_suffix('.').unwrap_or(rest))),
            false => self.hold(rest),
        }
    }

    /// Whether a text only stands between two pieces.
    fn is_a_joint(&self, text: &str) -> bool {
        self.held.is_empty() && text.bytes().all(|byte| b" \t,;".contains(&byte))
    }

    /// `text` is what stands before the closing bracket.
    fn close(&mut self, text: &str) -> Result<bool, Error> {
        let is_sound = match self.is_a_joint(text) {
            _ if self.open.is_empty() => false,
            true => self.has_parts && self.add_wall().map(|()| true)?,
            false => self.end_a_piece(text)?,
        };
        self.has_parts = true;
        Ok(is_sound && self.open.pop().is_some())
    }

    /// Keeps the start of a piece for the next line.
    fn hold(&mut self, text: &str) -> Result<bool, Error> {
        if self.is_a_joint(text) {
            return Ok(true);
        }
        self.held.try_reserve(text.len() + 1)?;
        self.held.extend([text.trim_ascii(), " "]);
        Ok(text.split([' ', '\t', ',']).all(|word| Cell::of(word).is_some()))
    }

    /// `text` is the end of the piece, if there is one.
    fn end_a_piece(&mut self, text: &str) -> Result<bool, Error> {
        if self.is_a_joint(text) {
            return Ok(true);
        }
        self.has_parts = true;
        if self.held.is_empty() {
            return Ok(self.read_piece(text)? || self.read_notation(text)?);
        }
        self.hold(text)?;
        let held = std::mem::take(&mut self.held);
        self.read_piece(&held)
    }

    fn read_piece(&mut self, text: &str) -> Result<bool, Error> {
        let bracket = match self.open[..] {
            [] => Bracket::None,
            [.., (b'(', _)] => Bracket::Round,
            [_] => Bracket::Outer,
            _ => Bracket::Inner,
        };
        let start = self.cells.len();
        let layout = cells::split(text, &mut self.cells)?;
        let cells = &self.cells[start..];
        let (kinds, role) = layout.map_or((0, Role::Squares), |layout| kinds::of(cells, layout, bracket));
        if kinds == 0 {
            self.cells.truncate(start);
            return Ok(false);
        }
        let is_touching = layout == Some(Layout::Touching);
        push(&mut self.all, Piece { line: self.line, kinds, role, is_touching, width: cells.len() })?;
        Ok(true)
    }

    fn add(&mut self, kinds: Kinds, cells: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        let start = self.cells.len();
        cells.into_iter().try_for_each(|cell| push(&mut self.cells, cell))?;
        let width = self.cells.len() - start;
        Ok(push(
            &mut self.all,
            Piece { line: self.line, kinds, role: Role::Squares, is_touching: false, width },
        )?)
    }

    fn add_wall(&mut self) -> Result<(), Error> {
        self.add(0, [])
    }
}
