//! Moves a window down the text, and gives the readings of its blocks.

use super::block::{Ahead, Block, Form, Purpose, Reading};
use super::forms::next_block;
use super::leftovers::Leftovers;
use super::lines::Lines;
use super::rows::Window;
use super::shape::Shape;
use super::tables::{self, Numbering, Rewrite};
use crate::error::{Error, ErrorKind};
use crate::formats::read::text::CHUNK;
use crate::puzzle::Puzzle;
use std::io::Read;

/// No form looks further past the end of its block than this many times its rows, and two more.
const LOOKAHEAD: usize = 4;
/// Grids that stand side by side are found if they are at most this many lines high.
const TALLEST_SHEET: usize = 200;

pub struct Reader<Source> {
    lines: Lines<Source>,
    is_at_end: bool,
    window: Window,
    /// How many of the window's rows have been read.
    used: usize,
    purpose: Purpose,
    flat_form: Option<Form>,
    pub leftovers: Leftovers,
    numbering: Numbering,
    is_under_prose: bool,
    pub has_text: bool,
}

impl<Source: Read> Reader<Source> {
    pub fn new(source: Source, purpose: Purpose, flat_form: Option<Form>) -> Self {
        Self {
            lines: Lines::new(source),
            is_at_end: false,
            window: Window::default(),
            used: 0,
            purpose,
            flat_form,
            leftovers: Leftovers::new(purpose),
            numbering: Numbering::default(),
            is_under_prose: false,
            has_text: false,
        }
    }

    /// After an error nothing more can be read. A block that is refused is no error: its reading has the cause.
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        loop {
            if let Some(waiting) = self.leftovers.waiting.pop_front() {
                return Ok(Some(waiting));
            }
            let Some(Block { rows, reading }) = self.next_block()? else {
                self.leftovers.finish()?;
                return Ok(self.leftovers.waiting.pop_front());
            };
            if let Some(Reading { board: Err(fault), .. }) = &reading
                && fault.error().kind() == ErrorKind::OutOfMemory
            {
                return Err(fault.error());
            }
            self.is_under_prose = reading.is_none() && self.window.rows[self.used].shape != Shape::Wall;
            self.has_text = true;
            if let Some(reading) = self.pass(rows, reading)? {
                return Ok(Some(reading));
            }
        }
    }

    /// Moves past the next rows, and shows them to `leftovers`.
    #[inline(always)]
    fn pass(&mut self, rows: usize, reading: Option<Reading>) -> Result<Option<Reading>, Error> {
        let start = self.used;
        self.used += rows;
        self.leftovers.add(&self.window, start..self.used, reading)
    }

    /// The block at the first unused row, once the window holds all that could be part of it.
    #[inline(always)]
    fn next_block(&mut self) -> Result<Option<Block>, Error> {
        loop {
            let rows = &self.window.rows[self.used..];
            let may_be_cut_short = |needed: usize| !self.is_at_end && needed > rows.len();
            if may_be_cut_short(2 * LOOKAHEAD) {
                self.refill()?;
                continue;
            }
            let Some(first) = rows.first() else { return Ok(None) };
            if first.shape == Shape::Blank {
                self.pass(1, None)?;
                self.is_under_prose = false;
                continue;
            }
            let ahead = Ahead {
                rows,
                text: &self.window.text,
                purpose: self.purpose,
                flat_form: self.flat_form,
                is_under_prose: self.is_under_prose,
                follows_a_board: self.leftovers.follows_a_board,
                is_size_stated: self.leftovers.is_size_stated(),
            };
            let block = next_block(ahead)?;
            if may_be_cut_short((LOOKAHEAD + 1) * (block.rows + 2)) {
                self.refill()?;
                continue;
            } else if !self.purpose.is_for_answers() {
                return Ok(Some(block));
            }
            if let Some(rows) = tables::empty_rows_between_grids(ahead)? {
                self.used += rows;
                continue;
            }
            // Only numbers that did not make a grid can have a label.
            let is_a_list = self.purpose != Purpose::Grids
                && block.reading.as_ref().is_some_and(|reading| reading.form != Form::Matrix);
            if is_a_list && let Some(row) = self.numbering.unlabelled(ahead)? {
                self.window.rows[self.used] = row;
                continue;
            } else if is_a_list && tables::is_a_heading(ahead) {
                self.used += 1;
                continue;
            } else if block.reading.as_ref().is_some_and(is_a_plain_board) {
                return Ok(Some(block));
            } else if may_be_cut_short(TALLEST_SHEET.min(first.end - first.start)) {
                self.refill()?;
                continue;
            }
            match tables::packed_boards(ahead)?
                .map_or_else(|| tables::side_by_side(ahead), |rows| Ok(Some(rows)))?
            {
                Some(rewrite) => self.rewrite(rewrite)?,
                None => return Ok(Some(block)),
            }
        }
    }

    fn rewrite(&mut self, Rewrite { replaced, rows }: Rewrite) -> Result<(), Error> {
        let all = &mut self.window.rows;
        let added = rows.len();
        all.try_reserve(added)?;
        all.drain(self.used..self.used + replaced);
        all.extend(rows);
        all[self.used..].rotate_right(added);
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

/// Whether it is one board as it stands, and so no table of several.
fn is_a_plain_board(reading: &Reading) -> bool {
    let Ok(board) = &reading.board else { return false };
    // Rows of bits from grids side by side read as a list with only the columns 0 and 1.
    let are_bits =
        reading.form == Form::Columns && board.given_queens().iter().all(|queen| queen.column <= 1);
    reading.is_sure && board.given_queens().len() <= board.size() && !are_bits
}
