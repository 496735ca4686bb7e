//! Reads boards as people type them and as solvers print them. It takes two steps.
//!
//! 1. `classes` classes each line by itself, as a gap, a rule, a size, a title or data. Any other line is refused.
//!    Brackets and quotes cut a line of data into *pieces*, such as a row of a grid, a list or one square.
//! 2. `runs` makes boards of each *run* of like pieces. Then `agreement` compares each board with the text around it.
//!
//! If a text does not fit these rules, refuse it and name its line. Every further rule is another way for a wrong answer
//! to pass.

mod agreement;
mod cells;
mod classes;
mod grids;
mod kinds;
mod letting;
mod lists;
mod marks;
mod notations;
mod pieces;
mod printed;
mod runs;
mod spelling;
mod titles;

pub use classes::{is_a_fence, is_prose};
pub use lists::columns;
pub use notations::after_word;
pub use titles::{has_a_word, looks_like_data, size_at_start};

use super::reading::{Expected, Form, Purpose, Reading};
use super::text::{Text, excerpt, refuse_nuls};
use crate::error::Error;
use agreement::Agreement;
use classes::Class;
use runs::Run;
use std::io::Read;

pub struct Boards<Source> {
    text: Text<Source>,
    run: Run,
    found: Agreement,
    /// How many brackets are open, and the line of the first.
    depth: usize,
    opened: usize,
    /// Room for `printed` to work in.
    columns: Vec<u32>,
    is_at_end: bool,
}

impl<Source: Read> Boards<Source> {
    pub fn new(text: Text<Source>, expected: Expected) -> Self {
        let (run, found) = (Run::default(), Agreement::new(expected));
        Self { text, run, found, depth: 0, opened: 0, columns: Vec::new(), is_at_end: false }
    }

    /// The newest reading waits until the next has come, because the text after it may still refuse it.
    #[inline]
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        while !self.is_at_end && self.found.readings.len() < 2 {
            self.read_a_line()?;
        }
        Ok(self.found.readings.pop_front())
    }

    fn read_a_line(&mut self) -> Result<(), Error> {
        let (line, length) = (self.text.line, self.line_length()?);
        let Self { text, run, found, .. } = self;
        if run.is_empty()
            && let Some(reading) =
                printed::board(text, length, self.depth, found.expected, &mut self.columns)?
        {
            return found.add_board(reading, line);
        }
        let bytes = &text.ahead()[..length];
        refuse_nuls(bytes, line)?;
        match classes::of(line, bytes, self.depth, found.expected)? {
            Class::Gap if length > 0 => run.add_gap(found)?,
            Class::Rule => run.add_rule(found)?,
            Class::Data(pieces, size) => {
                if let Some(n) = size {
                    run.end(found).and_then(|()| found.add_size(line, n))?;
                }
                self.opened = if self.depth == 0 { line } else { self.opened };
                self.depth = pieces.depth;
                pieces.all.into_iter().try_for_each(|piece| run.add(piece, found))?;
            }
            class => return self.add_other(class, length),
        }
        text.consume(length);
        Ok(())
    }

    /// Takes a line that ends the run, or the end of the text.
    fn add_other(&mut self, class: Class, length: usize) -> Result<(), Error> {
        let Self { text, run, found, .. } = self;
        let (line, start) = (text.line, excerpt(&text.ahead()[..length]));
        run.end(found)?;
        if std::mem::take(&mut self.depth) > 0 {
            // The next call classes this line again, outside the brackets.
            let line = self.opened;
            return found.refuse(
                line,
                format_args!("opens a bracket that is never closed, or has more than data in it"),
            );
        }
        let purpose = found.expected.purpose;
        let is_a_comment = start.starts_with('$') && purpose == Purpose::Puzzle;
        let what =
            if purpose == Purpose::Reply { "no part of a board" } else { "neither a board nor a title" };
        match class {
            Class::Size(n) => found.add_size(line, n)?,
            Class::Title(title) => found.add_title(line, title, &start)?,
            Class::Entry => {
                found.refuse(line, format_args!("has an entry among other text; delete that text"))?
            }
            _ if matches!(class, Class::Letting) || is_a_comment => {
                let reading = Reading::new(line, Form::Matrix, letting::read(line, &text.take_rest()?));
                return found.add_statements(reading);
            }
            Class::Other => found.refuse(line, format_args!("is {what}: {start:?}"))?,
            _ => {
                self.is_at_end = true;
                found.end()?;
            }
        }
        text.consume(length);
        Ok(())
    }

    /// The length of the next line, with its end. A line that ends inside a list of numbers takes in the next. Within
    /// nested brackets, a line ends after each `],`. That lets an array of boards stream, even if it is all on one line.
    #[inline]
    fn line_length(&mut self) -> Result<usize, Error> {
        let are_numbers = |text: &[u8]| {
            text.iter().all(|byte| b"0123456789-., \tNoneul".contains(byte)) && !text.ends_with(b"..")
        };
        let (mut from, mut is_in_a_list) = (0, false);
        loop {
            let end = self.text.find(from, |bytes| memchr::memchr2(b'\n', b'[', bytes))?;
            let ahead = self.text.ahead();
            let is_nested = self.depth > 0 || ahead.starts_with(b"[[");
            match ahead.get(end) {
                Some(b'[') if is_nested && ahead[..end].trim_ascii_end().ends_with(b"],") => return Ok(end),
                Some(b'[') => is_in_a_list = true,
                Some(_) if is_in_a_list && are_numbers(&ahead[from..end]) => {}
                _ => return Ok(ahead.len().min(end + 1)),
            }
            from = end + 1;
        }
    }
}
