//! Step 3: lines become *rows*. A row is the inside of an innermost pair of brackets, on however many lines, or
//! else a line; words beside data are rows of their own. So `q = [[0, 1],\n[1, 3]]` is a label, a wall, two rows of
//! numbers and a wall.

use super::lex::*;
use super::lines::{Line, Lines};
use super::printed;
use super::shape::{DATA_FROM, Shape, data_among_words, is_a_spoilt_list, shape};
use super::tidy::{take_r_index, tidy};
use crate::error::Error;
use crate::memory::push;
use std::collections::TryReserveError;
use std::io::Read;
use std::ops::Range;

#[derive(Clone, Copy)]
pub struct TextRow {
    pub line: usize,
    pub start: usize,
    pub end: usize,
    pub kinds: Kinds,
    pub shape: Shape,
    /// How many brackets it is in, if it is the inside of a pair; else 0.
    pub depth: u8,
    /// Whether its line has prose too.
    pub is_worded: bool,
}

impl TextRow {
    #[inline]
    pub fn text<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        &text[self.start..self.end]
    }

    /// Whether it is a line to itself.
    pub fn is_bare(&self) -> bool {
        self.depth == 0 && !self.is_worded
    }

    /// The row of the same shape that is a part of this one.
    pub fn part(&self, part: &[u8], text: &[u8]) -> Self {
        let start = offset(part, text);
        Self { start, end: start + part.len(), kinds: kinds(part), ..*self }
    }
}

/// The rows that are not yet used, and their folded text.
#[derive(Default)]
pub struct Window {
    pub text: Vec<u8>,
    pub rows: Vec<TextRow>,
    alphabet: Alphabet,
    depth: u8,
    /// The line of the outermost open bracket.
    opened: usize,
    /// Where the inside of the last bracket starts, and on which line, if that was an opening one.
    inside: Option<(usize, usize)>,
    /// The last line that started with the likes of `[9]`.
    indexed: Option<Indexed>,
}

#[derive(Clone, Copy)]
struct Indexed {
    line: usize,
    index: usize,
    items: usize,
    has_digits: bool,
}

impl Window {
    /// Forgets the first rows.
    pub fn advance(&mut self, used: usize) {
        self.rows.drain(..used);
        let starts = self.rows.iter().map(|row| row.start).chain(self.inside.map(|(start, _)| start));
        let dropped = starts.min().unwrap_or(self.text.len());
        self.text.drain(..dropped);
        self.rows.iter_mut().for_each(|row| (row.start, row.end) = (row.start - dropped, row.end - dropped));
        self.inside = self.inside.map(|(start, line)| (start - dropped, line));
    }

    /// Adds the next line, or the next grid if it follows another. False at the end of the text.
    pub fn add(&mut self, lines: &mut Lines<impl Read>) -> Result<bool, Error> {
        let (ahead, number) = lines.peek();
        let start = self.text.len();
        if let [.., TextRow { shape: Shape::Marks | Shape::Printed, .. }, TextRow { shape: Shape::Blank, .. }] =
            self.rows[..]
            && let Some(n) = printed::lines(ahead).filter(|_| self.depth == 0)
        {
            let length = n * (n + 1);
            self.add_printed(&ahead[..length], number, 0)?;
            lines.skip(length + 1, n + 1);
            self.add_row(start + length..start + length, number + n, Shape::Blank, 0)?;
        } else if let Some(mut line) = lines.next()? {
            let whole_length = line.bytes.len();
            while let Some((grid, rest)) =
                printed::strings(line.bytes).filter(|_| self.depth == 1 && self.inside.is_none())
            {
                self.add_printed(grid, line.number, 2)?;
                line.bytes = rest;
            }
            if !line.bytes.is_empty() || whole_length == 0 {
                self.add_line(&line)?;
            }
        } else {
            // The brackets that are still open are never closed.
            (self.depth > 0)
                .then(|| self.add_row(start..start, self.opened, Shape::Unclosed, 0))
                .transpose()?;
            return Ok(false);
        }
        Ok(true)
    }

    fn add_printed(&mut self, grid: &[u8], line: usize, depth: u8) -> Result<(), TryReserveError> {
        let start = self.text.len();
        self.text.try_reserve(grid.len())?;
        self.text.extend_from_slice(grid);
        let end = self.text.len();
        self.push(TextRow {
            line,
            start,
            end,
            kinds: DOT | QUEEN,
            shape: Shape::Printed,
            depth,
            is_worded: false,
        })
    }

    fn add_line(&mut self, line: &Line) -> Result<(), TryReserveError> {
        let start = self.text.len();
        self.text.try_reserve(line.bytes.len() + 1)?;
        self.alphabet.fold(line.bytes, &mut self.text);
        let end = self.text.len();
        let kinds = kinds(&self.text[start..]);
        self.text.push(b'\n');
        // Most lines of a long file have nothing to tidy.
        let is_only = |allowed: Kinds| self.depth == 0 && kinds & !allowed == 0;
        let are_marks = kinds != 0 && is_only(DOT | QUEEN | CROSS);
        if are_marks || kinds & DIGITS != 0 && is_only(DIGITS | GAP) && !line.bytes.contains(&b'$') {
            let shape = if are_marks { Shape::Marks } else { Shape::Numbers };
            return self.push(TextRow {
                line: line.number,
                start,
                end,
                kinds,
                shape,
                depth: 0,
                is_worded: false,
            });
        }
        let first = self.rows.len();
        tidy(&mut self.text[start..end], self.depth == 0);
        let r_index = take_r_index(&mut self.text[start..end]);
        self.add_brackets(start..end, line)?;
        let rows = &mut self.rows[first..];
        let is_prose = |row: &TextRow| matches!(row.shape, Shape::Prose);
        if rows.iter().any(is_prose) && rows.len() > 1 {
            let has_data = !rows.iter().all(is_prose);
            for row in rows {
                (row.is_worded, row.shape) =
                    (true, if is_prose(row) && has_data { Shape::Label } else { row.shape });
            }
        }
        if let Some((index, rest)) = r_index {
            let rest = &self.text[start + rest..end];
            let has_digits = rest.iter().any(u8::is_ascii_digit) || atoms(rest).next().is_none();
            self.follow_index(Indexed {
                line: line.number,
                index: index as usize,
                items: atoms(rest).count(),
                has_digits,
            });
        }
        Ok(())
    }

    /// An index such as `[9]` either goes on with the R vector above, or numbers a board of its own.
    fn follow_index(&mut self, this: Indexed) {
        let Some(before) = self.indexed.replace(this).filter(|before| before.line + 1 == this.line) else {
            return;
        };
        let [.., above, row] = &mut self.rows[..] else { return };
        if this.index < 2 || row.shape != Shape::Numbers || row.line != this.line || row.depth > 0 {
            return;
        }
        let follows_a_board =
            before.items >= DATA_FROM && (before.items == this.items || this.index == before.index + 1);
        let numbers_a_board = follows_a_board || !before.has_digits;
        if this.index == before.index + before.items && above.shape == Shape::Numbers && above.depth == 0 {
            above.end = row.end;
            above.kinds |= row.kinds;
            self.rows.pop();
        } else if !numbers_a_board {
            row.shape = Shape::Broken;
        }
    }

    fn add_brackets(
        &mut self,
        Range { start, end }: Range<usize>,
        line: &Line,
    ) -> Result<(), TryReserveError> {
        let mut from = start;
        let number = line.number;
        let next_bracket = |text: &[u8], from| (from..end).find(|&at| kind(text[at]) == BRACKET);
        let has_words = |text: &[u8]| kinds(text) & (LETTERS | SIGN) != 0 && shape(text) == Shape::Prose;
        // Data from the lines above ends at a closing bracket. If words or a new bracket come first, it is broken off.
        if let Some((inside, opened)) =
            self.inside.filter(|&(inside, _)| atoms(&self.text[inside..start]).next().is_some())
        {
            let at = next_bracket(&self.text, start).unwrap_or(end);
            if is_opener(self.text[at]) || has_words(&self.text[start..at]) {
                (self.inside, self.depth) = (None, 0);
                self.add_row(inside..start, opened, Shape::Unclosed, 0)?;
            }
        }
        while let Some(at) = next_bracket(&self.text, from) {
            let opens = is_opener(self.text[at]);
            match self.inside.take() {
                Some((inside, opened)) if !opens => self.add_text(inside..at, opened, self.depth)?,
                inside => {
                    self.add_aside(from..at, number)?;
                    if inside.is_some() || !opens {
                        self.add_row(at..at, number, Shape::Wall, 0)?;
                    }
                }
            }
            self.opened = if self.depth == 0 { number } else { self.opened };
            self.depth = if opens { self.depth.saturating_add(1) } else { self.depth.saturating_sub(1) };
            (self.inside, from) = (opens.then_some((at + 1, number)), at + 1);
        }
        // Words at the end of a line show that the brackets are those of prose, or of a JSON object.
        if has_words(&self.text[from..end]) {
            (self.inside, self.depth) = (None, 0);
        }
        match self.inside {
            Some(_) => Ok(()),
            None if from == start && line.has_ended && self.depth == 0 => self.add_text(from..end, number, 0),
            None => self.add_aside(from..end, number),
        }
    }

    /// Text beside brackets, where punctuation is nothing.
    fn add_aside(&mut self, range: Range<usize>, line: usize) -> Result<(), TryReserveError> {
        let is_punctuation = |atom: &[u8]| matches!(atom, [b'.' | b'-' | b'*' | b'=' | b':' | b'!']);
        if atoms(&self.text[range.clone()]).all(is_punctuation) {
            return Ok(());
        }
        self.add_among_words(range, line, 0)
    }

    fn add_text(&mut self, range: Range<usize>, line: usize, depth: u8) -> Result<(), TryReserveError> {
        match shape(&self.text[range.clone()]) {
            Shape::Prose if depth > 0 && is_a_spoilt_list(&self.text[range.clone()]) => {
                self.add_row(range, line, Shape::Numbers, depth)
            }
            Shape::Prose => self.add_among_words(range, line, depth),
            Shape::Blank if depth > 0 => self.add_row(range, line, Shape::Empty, depth),
            shape => self.add_row(range, line, shape, depth),
        }
    }

    fn add_among_words(
        &mut self,
        Range { mut start, end }: Range<usize>,
        line: usize,
        depth: u8,
    ) -> Result<(), TryReserveError> {
        if shape(&self.text[start..end]) == Shape::Letting {
            return self.add_row(start..end, line, Shape::Letting, 0);
        }
        loop {
            let data = data_among_words(&self.text[start..end])
                .map(|(data, shape)| (offset(data, &self.text), data.len(), shape));
            let words = start..data.map_or(end, |(at, ..)| at);
            if atoms(&self.text[words.clone()]).next().is_some() {
                self.add_row(words, line, Shape::Prose, depth)?;
            }
            let Some((at, len, shape)) = data else { return Ok(()) };
            self.add_row(at..at + len, line, shape, depth)?;
            start = at + len;
        }
    }

    fn add_row(
        &mut self,
        Range { start, end }: Range<usize>,
        line: usize,
        shape: Shape,
        depth: u8,
    ) -> Result<(), TryReserveError> {
        self.push(TextRow {
            line,
            start,
            end,
            kinds: kinds(&self.text[start..end]),
            shape,
            depth,
            is_worded: false,
        })
    }

    /// Many blank lines are one, so that a block never looks far past its end.
    #[inline]
    fn push(&mut self, row: TextRow) -> Result<(), TryReserveError> {
        if row.shape == Shape::Blank && self.rows.last().is_some_and(|last| last.shape == Shape::Blank) {
            return Ok(());
        }
        push(&mut self.rows, row)
    }
}

fn is_opener(byte: u8) -> bool {
    matches!(byte, b'(' | b'[' | b'{')
}

#[cfg(test)]
impl Window {
    pub fn of(text: &str) -> Self {
        let mut window = Self::default();
        let mut lines = Lines::new(text.as_bytes());
        while window.add(&mut lines).unwrap() {}
        window
    }

    pub fn texts(&self) -> Vec<&str> {
        self.rows.iter().map(|row| str::from_utf8(row.text(&self.text)).unwrap().trim()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::{Shape::*, Window};

    #[test]
    fn brackets_and_words_cut_lines_into_rows() {
        let window = Window::of("q = [[0, 1],\n[1, 3]]");
        assert_eq!(window.texts(), ["q =", "", "0, 1", "1, 3", ""]);
        assert!(window.rows.iter().map(|row| row.shape).eq([Label, Wall, Numbers, Numbers, Wall]));
    }

    #[test]
    fn an_index_goes_on_with_a_vector_only_if_the_count_is_right() {
        assert_eq!(Window::of("[1] 2 4\n[3] 1 3").rows.len(), 1);
        assert_eq!(Window::of("[4] 1 3 0 2\n[5] 2 0 3 1").texts(), ["1 3 0 2", "2 0 3 1"]);
        assert_eq!(Window::of("[1] 5 5\n[2] 2 4 1 3").rows[1].shape, Broken);
    }
}
