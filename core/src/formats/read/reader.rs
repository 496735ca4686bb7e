//! Moves a window down the text, and gives the readings of its blocks.

use super::block::{Ahead, Block, Form, Reading, refusal};
use super::claims::Claims;
use super::forms::next_block;
use super::lex::{offset, without_spaces};
use super::prose;
use super::purpose::Purpose;
use super::rows::Window;
use super::shape::Shape;
use super::surroundings::Surroundings;
use super::tables::{self, Numbering, Rewrite};
use super::text::{CHUNK, Lines};
use super::transcript::Transcript;
use crate::error::{Error, ErrorKind};
use crate::puzzle::Puzzle;
use std::io::Read;

/// No form looks further past the end of its block than this many times its rows, and two more.
const LOOKAHEAD: usize = 4;
/// Grids that stand side by side are found if they are at most this many lines high.
const TALLEST_SHEET: usize = 200;

/// How much of the text that is in no board the reader keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Kept {
    Nothing,
    AfterTheLastBoard,
    All,
}

pub struct Reader<Source> {
    lines: Lines<Source>,
    is_at_end: bool,
    window: Window,
    /// How many of the window's rows have been read.
    used: usize,
    purpose: Purpose,
    flat_form: Option<Form>,
    kept: Kept,
    /// What the text around a puzzle says.
    pub claims: Claims,
    /// What the text around answers says.
    pub surroundings: Surroundings,
    numbering: Numbering,
    /// The line of a label such as `blocks =`.
    blocking_line: Option<usize>,
    is_under_prose: bool,
    pub follows_a_board: bool,
    pub has_text: bool,
}

impl<Source: Read> Reader<Source> {
    pub fn new(source: Source, purpose: Purpose, flat_form: Option<Form>, kept: Kept) -> Self {
        let mut window = Window::default();
        window.transcript = (kept != Kept::Nothing).then(Transcript::default);
        Self {
            lines: Lines::new(source),
            is_at_end: false,
            window,
            used: 0,
            purpose,
            flat_form,
            kept,
            claims: Claims::default(),
            surroundings: Surroundings::default(),
            numbering: Numbering::default(),
            blocking_line: None,
            is_under_prose: false,
            follows_a_board: false,
            has_text: false,
        }
    }

    pub fn transcript(&self) -> Option<&Transcript> {
        self.window.transcript.as_ref()
    }

    /// After an error nothing more can be read. A block that is refused is no error: its reading has the cause.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        while let Some(Block { rows, mut reading }) = self.next_block()? {
            let first = self.window.rows[self.used];
            self.is_under_prose = reading.is_none() && first.shape != Shape::Wall;
            match &mut reading {
                Some(board) if board.is_sure => self.take_as_board(board, rows),
                _ => reading = self.take_as_prose(reading, rows)?,
            }
            self.used += rows;
            self.has_text = true;
            let Some(mut reading) = reading else { continue };
            if let Err(fault) = &reading.board
                && fault.error().kind() == ErrorKind::OutOfMemory
            {
                return Err(fault.error());
            }
            // After `blocks = [`, the pairs may start on the next line.
            let is_near = |line: &usize| first.line.saturating_sub(*line) <= usize::from(first.depth > 1);
            if let Some(line) = self.blocking_line.filter(is_near).filter(|_| reading.form != Form::Matrix) {
                reading.fail(refusal!(
                    line,
                    "seems to list blocked squares; mark them x in a grid, or write an entry"
                ));
            }
            return Ok(Some(reading));
        }
        Ok(None)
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
                self.used += 1;
                self.is_under_prose = false;
                continue;
            }
            let ahead = Ahead {
                rows,
                text: &self.window.text,
                purpose: self.purpose,
                flat_form: self.flat_form,
                is_under_prose: self.is_under_prose,
                follows_a_board: self.follows_a_board,
                is_size_stated: self.surroundings.is_size_stated() || self.claims.is_size_stated(),
            };
            let block = next_block(ahead)?;
            if may_be_cut_short((LOOKAHEAD + 1) * (block.rows + 2)) {
                self.refill()?;
                continue;
            } else if !self.purpose.takes_many_boards {
                return Ok(Some(block));
            }
            // Only numbers that did not make a grid can have a label.
            let is_a_list = block.reading.as_ref().is_some_and(|reading| reading.form != Form::Matrix);
            if is_a_list && let Some(row) = self.numbering.unlabelled(ahead)? {
                self.window.rows[self.used] = row;
                continue;
            } else if is_a_list && tables::is_a_heading(ahead) {
                self.erase(1);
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

    fn take_as_board(&mut self, reading: &mut Reading, rows: usize) {
        self.follows_a_board = true;
        if self.purpose.takes_many_boards {
            self.surroundings.add_board(reading, &self.window.rows[self.used..][..rows], &self.window.text);
            self.erase(rows);
        }
    }

    /// Erases the data of the next rows from the transcript, but not the words among them.
    fn erase(&mut self, rows: usize) {
        let Window { transcript: Some(transcript), text, forgotten, rows: all, .. } = &mut self.window else {
            return;
        };
        for row in
            all[self.used..][..rows].iter().filter(|row| !matches!(row.shape, Shape::Label | Shape::Blank))
        {
            // A comment has been blanked, and is no part of the data.
            let data = without_spaces(row.text(text));
            let end = offset(data, text) + data.len();
            transcript.erase(*forgotten + row.start..*forgotten + end);
        }
    }

    /// Takes rows that have no reading, or one that is not sure. It gives that reading back, or a refusal in its place.
    fn take_as_prose(&mut self, mut doubt: Option<Reading>, rows: usize) -> Result<Option<Reading>, Error> {
        let text = &self.window.text;
        doubt.iter_mut().for_each(|doubt| self.surroundings.compare_size(doubt));
        for row in &self.window.rows[self.used..][..rows] {
            if row.shape == Shape::Label && prose::is_about_blocks(row.text(text)) {
                self.blocking_line = Some(row.line);
            }
            if !self.purpose.takes_many_boards {
                self.claims.add(row, row.text(text))?;
            } else if let Some(refusal) = self.surroundings.add_row(row, text)? {
                self.follows_a_board = true;
                // A small grid has rows with queens too, and is its own best explanation.
                let is_explained = !refusal.replaces_previous
                    && doubt.as_ref().is_some_and(|doubt| doubt.form == Form::Matrix);
                return Ok(if is_explained { doubt.map(|doubt| doubt.sure_if(true)) } else { Some(refusal) });
            }
        }
        Ok(doubt)
    }

    /// At least doubles the window, so that reading a long block again and again takes linear time.
    fn refill(&mut self) -> Result<(), Error> {
        self.window.advance(std::mem::take(&mut self.used));
        if let Some(transcript) =
            self.window.transcript.as_mut().filter(|_| self.kept == Kept::AfterTheLastBoard)
        {
            transcript.forget_up_to_the_board();
        }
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
