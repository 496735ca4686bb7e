//! Cuts a line of data into pieces, at its brackets and quotes.

use super::cells::{self, Cell, Layout};
use super::kinds::{self, Bracket, CHESS, Kinds, PAIR, ROW, Role, SMALLEST};
use super::notations::{self, Leading, chess_square, named_square};
use crate::error::Error;
use crate::memory::{collect, push};

/// How deep brackets may be nested.
const DEEPEST: usize = 8;

/// A row, a list, a number or one square.
pub struct Piece {
    pub line: usize,
    /// A piece with no kinds is a *wall*, such as the bracket that closes a board. It only ends a run.
    pub kinds: Kinds,
    pub role: Role,
    /// Whether its cells are the characters of one word.
    pub is_touching: bool,
    pub cells: Vec<Cell>,
}

/// The pieces of one line.
pub struct Pieces {
    pub all: Vec<Piece>,
    /// How many brackets are open after them.
    pub depth: usize,
    line: usize,
}

impl Pieces {
    /// `None` unless the text is nothing but data. `depth` brackets are open before it.
    pub fn of(line: usize, text: &str, depth: usize) -> Result<Option<Self>, Error> {
        let mut pieces = Self { all: Vec::new(), depth, line };
        let is_data = pieces.read_notation(text.trim_ascii())? || pieces.read_brackets(text)?;
        // Several pieces on a line of their own are a whole board.
        if depth == 0 && pieces.depth == 0 && pieces.all.len() > 1 {
            pieces.add(0, [])?;
            pieces.add(0, [])?;
            pieces.all.rotate_right(1);
        }
        Ok(is_data.then_some(pieces))
    }

    /// One piece for each word, as in `246135, 362514`. `None` unless each has the digits of a whole board.
    pub fn of_words(line: usize, text: &str) -> Result<Option<Self>, Error> {
        let mut pieces = Self { all: Vec::new(), depth: 0, line };
        let text = text.strip_prefix('[').and_then(|text| text.strip_suffix(']')).unwrap_or(text);
        for word in text.split([',', ';', ' ', '\n']).filter(|word| !word.is_empty()) {
            let is_packed = word.len() >= SMALLEST && word.bytes().all(|byte| byte.is_ascii_digit());
            if !is_packed || !pieces.read_piece(word, false)? {
                return Ok(None);
            }
        }
        Ok((!pieces.all.is_empty()).then_some(pieces))
    }

    fn read_notation(&mut self, text: &str) -> Result<bool, Error> {
        if let Some(mut rows) = text.contains('/').then(|| notations::fen(text)).flatten() {
            return rows.try_for_each(|row| self.add(ROW, row)).map(|()| true);
        } else if let Some(row) = notations::boxes(text) {
            return self.add(ROW, row).map(|()| true);
        }
        let count = |brackets: &[u8]| text.bytes().filter(|byte| brackets.contains(byte)).count();
        for (kind, square) in [(CHESS, chess_square as fn(&str) -> Leading), (PAIR, named_square)] {
            let squares = notations::squares(text, square);
            if squares.clone().last().flatten().is_some() && count(b"([{") == count(b")]}") {
                return squares
                    .flatten()
                    .try_for_each(|square| self.add(kind, square.map(Cell::Number)))
                    .map(|()| true);
            }
        }
        Ok(false)
    }

    fn read_brackets(&mut self, text: &str) -> Result<bool, Error> {
        let is_a_joint = |text: &str| text.bytes().all(|byte| b" \t,;".contains(&byte));
        let is_a_sign =
            |byte| matches!(byte, b'[' | b']' | b'(' | b')' | b'{' | b'}' | b';' | b'|' | b'"' | b'\'');
        let (mut start, mut at) = (0, 0);
        while let Some(offset) = text[at..].bytes().position(is_a_sign) {
            let (before, sign) = (&text[start..at + offset], text.as_bytes()[at + offset]);
            at += offset + 1;
            let is_sound = match sign {
                b'[' | b'(' | b'{' => {
                    self.depth += 1;
                    is_a_joint(before) && self.depth <= DEEPEST
                }
                b']' | b')' | b'}' if self.depth > 0 => {
                    let is_sound = match is_a_joint(before) {
                        true => {
                            !text[..start].ends_with(['[', '(', '{']) && self.add(0, []).map(|()| true)?
                        }
                        false => self.read_piece(before, sign == b')')? || self.read_notation(before)?,
                    };
                    self.depth -= 1;
                    is_sound
                }
                b';' | b'|' if self.depth == 0 => continue,
                b';' | b'|' => is_a_joint(before) || self.read_piece(before, false)?,
                b'"' | b'\'' => {
                    let Some((quoted, _)) = text[at..].split_once(char::from(sign)) else { return Ok(false) };
                    at += quoted.len() + 1;
                    let is_a_row =
                        self.depth > 0 && quoted.len() > 1 && quoted.trim_matches(['0', '1']).is_empty();
                    if Cell::of(quoted).is_some() && !is_a_row {
                        continue;
                    }
                    is_a_joint(before) && (self.read_notation(quoted)? || self.read_piece(quoted, false)?)
                }
                _ => false,
            };
            if !is_sound {
                return Ok(false);
            }
            start = at;
        }
        let rest = &text[start..];
        match (start, self.depth) {
            (0, 0) => self.read_piece(rest, false),
            (_, 0) => Ok(is_a_joint(rest.trim_end().strip_suffix('.').unwrap_or(rest))),
            // A row of a matrix may end with its line.
            _ => Ok(is_a_joint(rest) || !rest.trim_end().ends_with(',') && self.read_piece(rest, false)?),
        }
    }

    fn read_piece(&mut self, text: &str, is_round: bool) -> Result<bool, Error> {
        let Some((cells, layout)) = cells::split(text)? else { return Ok(false) };
        let bracket = match self.depth {
            0 => Bracket::None,
            _ if is_round => Bracket::Round,
            1 => Bracket::Outer,
            _ => Bracket::Inner,
        };
        let (kinds, role) = kinds::of(&cells, layout, bracket);
        if kinds != 0 {
            let is_touching = layout == Layout::Touching;
            push(&mut self.all, Piece { line: self.line, kinds, role, is_touching, cells })?;
        }
        Ok(kinds != 0)
    }

    fn add(&mut self, kinds: Kinds, cells: impl IntoIterator<Item = Cell>) -> Result<(), Error> {
        let piece =
            Piece { line: self.line, kinds, role: Role::Squares, is_touching: false, cells: collect(cells)? };
        Ok(push(&mut self.all, piece)?)
    }
}
