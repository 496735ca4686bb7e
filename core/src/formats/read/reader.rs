//! Moves a window down the text, and gives the readings of its blocks.

use super::block::{Ahead, Form, Reading, refusal, stated_size};
use super::claims::Claims;
use super::forms::next_block;
use super::lex::DIGITS;
use super::prose;
use super::rows::{Row, Window};
use super::shape::Shape;
use super::text::{CHUNK, Lines};
use crate::error::{Error, ErrorKind};
use crate::puzzle::Puzzle;
use std::io::Read;

/// No form looks further past the end of its block than this many times its rows, and two more.
const LOOKAHEAD: usize = 4;

pub struct Reader<Source> {
    lines: Lines<Source>,
    is_at_end: bool,
    window: Window,
    used: usize,
    is_answer: bool,
    flat_form: Option<Form>,
    /// A puzzle's.
    pub claims: Claims,
    /// For answers: the line and the size of an `n = 8` since the last board.
    pub stated_size: Option<(usize, usize)>,
    /// The line of a label such as `blocks =`.
    blocking_line: Option<usize>,
    is_under_prose: bool,
    pub follows_a_board: bool,
    pub has_text: bool,
}

impl<Source: Read> Reader<Source> {
    pub fn new(source: Source, is_answer: bool, flat_form: Option<Form>) -> Self {
        Self {
            lines: Lines::new(source),
            is_at_end: false,
            window: Window::default(),
            used: 0,
            is_answer,
            flat_form,
            claims: Claims::default(),
            stated_size: None,
            blocking_line: None,
            is_under_prose: false,
            follows_a_board: false,
            has_text: false,
        }
    }

    /// The error is one after which nothing can be read. That of a block is in its reading.
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        loop {
            let (rows, text) = (&self.window.rows[self.used..], &self.window.text[..]);
            let is_size_stated = self.stated_size.is_some() || self.claims.is_size_stated();
            let Self { is_answer, flat_form, is_under_prose, follows_a_board, .. } = *self;
            let ahead =
                Ahead { rows, text, is_answer, flat_form, is_under_prose, follows_a_board, is_size_stated };
            if let [Row { shape: Shape::Blank, .. }, ..] = rows {
                (self.used, self.is_under_prose) = (self.used + 1, false);
                continue;
            } else if rows.is_empty() && self.is_at_end {
                return Ok(None);
            } else if rows.is_empty() {
                self.refill()?;
                continue;
            }
            let (mut block, first) = (next_block(ahead)?, rows[0]);
            if !self.is_at_end && (LOOKAHEAD + 1) * (block.rows + 2) > rows.len() {
                self.refill()?;
                continue;
            }
            let is_sure = block.reading.as_ref().is_some_and(|reading| reading.is_sure);
            if !is_sure {
                (self.used..self.used + block.rows).try_for_each(|index| self.take_as_prose(index))?;
            }
            (self.used, self.has_text) = (self.used + block.rows, true);
            self.is_under_prose = block.reading.is_none() && first.shape != Shape::Wall;
            self.follows_a_board |= is_sure;
            // After `blocks = [`, the pairs may start on the next line.
            let is_blocks = |line: usize| first.line.saturating_sub(line) <= usize::from(first.depth > 1);
            match (&mut block.reading, self.blocking_line) {
                (None, _) => continue,
                (Some(Reading { board: Err(cause), .. }), _)
                    if cause.error().kind() == ErrorKind::OutOfMemory =>
                {
                    return Err(cause.error());
                }
                (Some(list), Some(line)) if list.form != Form::Matrix && is_blocks(line) => {
                    list.fail(refusal!(
                        line,
                        "seems to list blocked squares; mark them x in a grid, or use letting blocks"
                    ));
                }
                _ => {}
            }
            return Ok(block.reading);
        }
    }

    fn take_as_prose(&mut self, index: usize) -> Result<(), Error> {
        let row = &self.window.rows[index];
        let text = row.text(&self.window.text);
        if row.shape == Shape::Label && prose::is_about_blocks(text) {
            self.blocking_line = Some(row.line);
        }
        if !self.is_answer {
            self.claims.add(row, text)?;
        } else if row.kinds & DIGITS != 0
            && !row.is_worded
            && let Some((n, true)) = prose::size(text)
        {
            self.stated_size = Some((row.line, stated_size(row.line, n)?));
        }
        Ok(())
    }

    /// At least doubles the window, so that reading a long block again and again takes linear time.
    fn refill(&mut self) -> Result<(), Error> {
        self.window.advance(std::mem::take(&mut self.used));
        let kept = self.window.text.len();
        Puzzle::check_text_length(kept as u64)?;
        while !self.is_at_end && self.window.text.len() < kept + kept.clamp(CHUNK, Puzzle::MAX_TEXT / 4) {
            self.is_at_end = !self.window.add(&mut self.lines)?;
        }
        Ok(())
    }
}
