//! Step 5: the one pass over the rows that are in no board. They count as prose only if they cannot be data.
//!
//! | Purpose | What is refused | File |
//! |---|---|---|
//! | Every one | A list under a name such as `blocks` | This one |
//! | A puzzle | A size or a square in the prose that the board does not have | `claims` |
//! | Answers | A board whose size is not the stated one | `sizes` |
//! | Answers | A board that is touched by one more token of its own kind | `touching` |
//! | Answers | A row of cells with a queen | `stray_rows` |
//! | All answers | A line among boards that come one to a line | `among` |
//! | The last answer | Text after it that looks like a board | `later` |

mod among;
mod claims;
mod later;
mod sizes;
mod stray_rows;
mod touching;

pub use later::paragraphs;
pub use stray_rows::has_a_row_of_marks;

use super::block::{Form, Purpose, Reading, refusal};
use super::lex::{BRACKET, atoms, kind};
use super::prose;
use super::rows::{TextRow, Window};
use super::shape::Shape;
use crate::error::Error;
use among::Among;
use claims::Claims;
use sizes::Sizes;
use std::collections::VecDeque;
use std::ops::Range;
use touching::Touching;

pub struct Leftovers {
    purpose: Purpose,
    pub claims: Claims,
    sizes: Sizes,
    touching: Touching,
    among: Among,
    /// The line of a label such as `blocks =`.
    blocking_line: Option<usize>,
    /// How many rows with any text were in no sure board.
    loose_rows: usize,
    pub follows_a_board: bool,
    /// The folded text that is in no board. It is kept for `Grids`, and from the last board on for `LastAnswer`.
    pub text: Vec<u8>,
    /// Readings to hand out before the next block.
    pub waiting: VecDeque<Reading>,
}

impl Leftovers {
    pub fn new(purpose: Purpose) -> Self {
        Self {
            purpose,
            claims: Claims::default(),
            sizes: Sizes::default(),
            touching: Touching::default(),
            among: Among::default(),
            blocking_line: None,
            loose_rows: 0,
            follows_a_board: false,
            text: Vec::new(),
            waiting: VecDeque::new(),
        }
    }

    pub fn is_size_stated(&self) -> bool {
        self.sizes.is_stated() || self.claims.is_size_stated()
    }

    /// Takes the next block of rows, and its reading. It gives that reading back, or a refusal in its place, unless
    /// that has to wait.
    #[inline(always)]
    pub fn add(
        &mut self,
        window: &Window,
        block: Range<usize>,
        mut reading: Option<Reading>,
    ) -> Result<Option<Reading>, Error> {
        let (rows, text) = (&window.rows[block.clone()], &window.text[..]);
        match self.purpose {
            Purpose::Puzzle => {}
            Purpose::Answers => self.among.add(rows, text, reading.as_ref(), &mut self.waiting)?,
            Purpose::LastAnswer | Purpose::Grids => self.keep_text(window, block, reading.as_ref())?,
        }
        match &mut reading {
            None if rows[0].shape == Shape::Blank => return Ok(None),
            Some(board) if board.is_sure => self.add_board(board, rows, text),
            _ => reading = self.add_prose(reading, rows, text)?,
        }
        let Some(mut reading) = reading else { return Ok(None) };
        // After `blocks = [`, the pairs may start on the next line.
        let is_near = |line: &usize| rows[0].line.saturating_sub(*line) <= usize::from(rows[0].depth > 1);
        if let Some(line) = self.blocking_line.filter(is_near).filter(|_| reading.form != Form::Matrix) {
            reading.fail(refusal!(
                line,
                "seems to list blocked squares; mark them x in a grid, or write an entry"
            ));
        }
        if self.waiting.is_empty() {
            return Ok(Some(reading));
        }
        self.waiting.try_reserve(1)?;
        self.waiting.push_back(reading);
        Ok(None)
    }

    /// Takes the end of the text.
    pub fn finish(&mut self) -> Result<(), Error> {
        self.among.finish(&mut self.waiting)
    }

    #[inline(always)]
    fn add_board(&mut self, reading: &mut Reading, rows: &[TextRow], text: &[u8]) {
        self.follows_a_board = true;
        if self.purpose.is_for_answers() {
            self.sizes.add_board(reading);
            self.touching.add_board(reading, rows, text);
        }
    }

    /// Takes rows that have no reading, or one that is not sure.
    fn add_prose(
        &mut self,
        mut doubt: Option<Reading>,
        rows: &[TextRow],
        text: &[u8],
    ) -> Result<Option<Reading>, Error> {
        doubt.iter_mut().for_each(|doubt| self.sizes.compare(doubt));
        for row in rows.iter().filter(|row| atoms(row.text(text)).next().is_some()) {
            self.loose_rows += 1;
            if row.shape == Shape::Label && prose::is_about_blocks(row.text(text)) {
                self.blocking_line = Some(row.line);
            }
            if self.purpose == Purpose::Puzzle {
                self.claims.add(row, row.text(text))?;
                continue;
            }
            let surplus = self.touching.add_row(row, text);
            if let Some(cause) = self.sizes.add_row(row, text)?.or(surplus) {
                return Ok(Some(Reading { replaces_previous: true, ..Reading::refused(row.line, cause) }));
            } else if has_a_row_of_marks(row.text(text)) {
                self.follows_a_board = true;
                self.touching.add_broken_row(row.line);
                let stray = refusal!(
                    row.line,
                    "has a row with a queen, but that is no part of a board that can be read"
                );
                // A small grid has rows with queens too, and is its own best explanation.
                let grid = doubt.filter(|doubt| doubt.form == Form::Matrix);
                return Ok(Some(grid.unwrap_or_else(|| Reading::refused(row.line, stray)).sure_if(true)));
            }
        }
        Ok(doubt)
    }

    /// Rows lack the brackets and the line ends between them, so those are put back.
    fn keep_text(
        &mut self,
        window: &Window,
        block: Range<usize>,
        reading: Option<&Reading>,
    ) -> Result<(), Error> {
        let is_a_board = reading.is_some_and(|reading| {
            reading.is_sure && (self.purpose == Purpose::LastAnswer || reading.form == Form::Matrix)
        });
        let between = |range: Range<usize>| {
            let bytes = window.text.get(range).unwrap_or_default().iter();
            bytes.filter(|&&byte| byte == b'\n' || kind(byte) == BRACKET)
        };
        for (index, row) in block.clone().zip(&window.rows[block]) {
            let start = if index == 0 && row.line == 1 { 0 } else { row.start };
            let end = window.rows.get(index + 1).map_or(window.text.len(), |next| next.start);
            let is_loose = !is_a_board || matches!(row.shape, Shape::Label | Shape::Blank);
            if !is_loose && self.purpose == Purpose::LastAnswer {
                self.text.clear();
            }
            self.text.try_reserve(end.max(row.end) - start + 1)?;
            self.text.extend(between(start..row.start));
            self.text.extend_from_slice(if is_loose { row.text(&window.text) } else { b" " });
            self.text.extend(between(row.end..end));
        }
        Ok(())
    }

    /// What could be another board of size n in the text after the last one, if anything.
    pub fn later_board(&self, n: usize) -> Option<&'static str> {
        later::other_board(&self.text, n)
    }

    /// Refuses an answer by what is known only once the next board, or the end, has been reached.
    #[inline]
    pub fn confirm(&self, reading: &mut Reading, is_alone: bool) {
        let Some(n) = reading.board.as_ref().ok().map(|board| board.size()) else { return };
        let is_all_there_is = is_alone && self.loose_rows <= usize::from(!reading.is_sure);
        if n == 1 && self.purpose.is_for_answers() && !is_all_there_is && !reading.has_stated_size {
            let line = reading.line;
            reading.fail(refusal!(line, "would be a board of one square, but the text has more than that"));
        } else if is_alone && let Some(cause) = self.sizes.odd_number(n) {
            reading.fail(cause);
        }
    }
}
