//! Compares each board with the text around it: its titles, its stated size and the boards before it.

use super::kinds::{SMALLEST, is_a_year};
use super::titles::Title;
use crate::error::{Error, error};
use crate::formats::read::reading::{Expected, Form, Purpose, Reading, refusal};
use crate::puzzle::{Notation, Puzzle};
use std::collections::VecDeque;
use std::fmt::Arguments;

const DAMAGED: &str = "may be a damaged board; correct it, or delete it";
const TOO_LITTLE: &str = "has too little to be a board among other text";

#[derive(Default)]
pub struct Agreement {
    pub expected: Expected,
    pub readings: VecDeque<Reading>,
    /// A bit for each form in which the newest board has been shown.
    forms: u8,
    /// Whether it is so small that it counts only if the text has nothing else.
    is_tiny: bool,
    /// Its last line, if it is a list that no title has followed.
    list_end: Option<usize>,
    /// The line and the value of the size that the next board must have.
    size: Option<(usize, u32)>,
    /// The refusal of a title with no word, which holds unless the text has a grid.
    wordless: Option<Reading>,
    /// The line of the last title, if that may be a damaged list.
    doubtful_line: Option<usize>,
    /// Whether a title follows the size, or has digits. It may be a part of the puzzle that is not read.
    has_more_than_a_size: bool,
    has_text: bool,
    has_a_grid: bool,
    /// For each form, how its first board counted.
    notations: [Option<Notation>; 4],
}

impl Agreement {
    pub fn new(expected: Expected) -> Self {
        Self { expected, ..Self::default() }
    }

    pub fn has_a_size(&self) -> bool {
        self.size.is_some()
    }

    fn last_board(&self) -> Option<&Reading> {
        self.readings.back().filter(|last| !last.is_refused())
    }

    pub fn refuse(&mut self, line: usize, sentence: Arguments) -> Result<(), Error> {
        self.keep(Reading::refused(line, refusal!(line, "{sentence}")))
    }

    pub fn add_size(&mut self, line: usize, n: u32) -> Result<(), Error> {
        if n == u32::MAX {
            return self.keep(Reading::refused(
                line,
                error!(TooLarge, "line {line} has a size that is far too large"),
            ));
        } else if let Some((above, other)) = self.size.filter(|&(_, other)| other != n) {
            self.has_more_than_a_size = true;
            if !is_a_year(other) {
                self.refuse(line, format_args!("gives the size as {n}, but line {above} as {other}"))?;
            }
        }
        self.size = Some((line, n));
        Ok(())
    }

    /// `start` is how its line starts.
    pub fn add_title(&mut self, line: usize, title: Title, start: &str) -> Result<(), Error> {
        let may_be_a_list =
            self.expected.is_an_answer() && (title.has_a_bare_cell || title.columns >= SMALLEST);
        let is_about_as_long =
            self.last_board().is_some_and(|last| title.columns > 0 && title.columns.abs_diff(last.n) <= 1);
        let is_like_the_list =
            |end| may_be_a_list && end + 1 == line || title.has_a_bare_cell || is_about_as_long;
        let may_be_a_board = self.list_end.take().is_some_and(is_like_the_list)
            && self.expected.is_an_answer()
            || is_about_as_long && self.expected.purpose == Purpose::LastAnswer;
        self.add_text();
        self.has_more_than_a_size |= title.has_a_digit || self.has_a_size();
        if may_be_a_board {
            return self.refuse(line, format_args!("{DAMAGED}"));
        } else if !title.has_a_word && !self.has_a_grid && self.wordless.is_none() {
            self.wordless = Some(Reading::refused(line, refusal!(line, "is no part of a board: {start:?}")));
        }
        self.doubtful_line = may_be_a_list.then_some(line);
        title.size.map_or(Ok(()), |n| self.add_size(line, n))
    }

    /// Takes the board of a CSPLib file, which states its own size.
    pub fn add_statements(&mut self, reading: Reading) -> Result<(), Error> {
        self.size.get_or_insert((reading.line, reading.n as u32));
        self.add_board(reading, 0)
    }

    #[inline]
    pub fn add_board(&mut self, mut reading: Reading, last_line: usize) -> Result<(), Error> {
        let (line, is_a_grid, form) = (reading.line, reading.form == Form::Matrix, 1 << reading.form as u8);
        if reading.is_refused() {
            return self.keep(reading);
        }
        let size = self.size.take();
        let is_tiny = reading.n <= 2 - usize::from(is_a_grid) && size.is_none();
        self.has_a_grid |= is_a_grid;
        self.refuse_a_wordless_title()?;
        if let Some(above) = self.doubtful_line.take().filter(|above| above + 1 == line && !is_a_grid) {
            self.refuse(above, format_args!("{DAMAGED}"))?;
        }
        if let Some(cause) = disagreement(size, &reading) {
            return self.keep(Reading::refused(line, cause));
        } else if is_tiny && self.has_text {
            return self.refuse(line, format_args!("{TOO_LITTLE}"));
        }
        self.add_text();
        // A solver may show one board in several forms.
        let is_the_same = |last: &Reading| last.board.is_ok() && last.board == reading.board;
        if self.forms & form != 0 || !self.readings.back().is_some_and(is_the_same) {
            self.compare_notation(&mut reading);
            self.keep(reading)?;
        }
        (self.forms, self.is_tiny, self.list_end) =
            (self.forms | form, is_tiny, (!is_a_grid).then_some(last_line));
        Ok(())
    }

    pub fn end(&mut self) -> Result<(), Error> {
        // A text of answers that has only titles is one with no board.
        if self.last_board().is_some() || !self.expected.is_an_answer() {
            self.refuse_a_wordless_title()?;
        }
        let Some((line, n)) = self.size else { return Ok(()) };
        let board = match self.last_board().map(|last| disagreement(self.size, last)) {
            Some(Some(cause)) => Err(cause),
            _ if self.expected.is_an_answer() || !self.readings.is_empty() => return Ok(()),
            _ if self.has_more_than_a_size => {
                Err(refusal!(line, "gives a size, but the text around it is no board"))
            }
            _ => Puzzle::new(n as usize).map_err(|cause| cause.at_line(line)),
        };
        self.keep(Reading::new(line, Form::Columns, board))
    }

    #[inline]
    fn refuse_a_wordless_title(&mut self) -> Result<(), Error> {
        self.wordless.take_if(|_| !self.has_a_grid).map_or(Ok(()), |refusal| self.keep(refusal))
    }

    /// Notes that the text has something more, which a tiny board before it may not have.
    #[inline]
    pub fn add_text(&mut self) {
        self.has_text = true;
        if let Some(tiny) = self.readings.back_mut().filter(|_| std::mem::take(&mut self.is_tiny)) {
            *tiny = Reading::refused(tiny.line, refusal!(tiny.line, "{TOO_LITTLE}"));
        }
    }

    /// All answers in one form must count their columns from the same number.
    #[inline]
    fn compare_notation(&mut self, reading: &mut Reading) {
        let is_compared = self.expected.purpose == Purpose::Answers && reading.board.is_ok();
        if let Some(notation) =
            reading.notation.filter(|&notation| is_compared && notation != Notation::Chess)
            && *self.notations[reading.form as usize].get_or_insert(notation) != notation
        {
            let line = reading.line;
            reading.board = Err(error!(
                NoSolution,
                "line {line} counts its columns from another number than the first board"
            ));
        }
    }

    #[inline]
    fn keep(&mut self, reading: Reading) -> Result<(), Error> {
        // What is too wrong to be a board may be only the start of the text that is refused.
        let wrong = self.readings.back_mut().filter(|last| last.board.is_err() && !last.is_refused());
        if let (Some(wrong), Err(cause), true) = (wrong, &reading.board, reading.is_refused()) {
            *wrong = Reading::refused(wrong.line, refusal!(wrong.line, "starts no whole board, and {cause}"));
        }
        (self.forms, self.is_tiny, self.list_end, self.size, self.has_text) = (0, false, None, None, true);
        if self.expected.purpose == Purpose::LastAnswer {
            self.readings.clear();
        }
        self.readings.try_reserve(1)?;
        self.readings.push_back(reading);
        Ok(())
    }
}

/// Beside a grid, a year is only a title.
#[inline]
fn disagreement(size: Option<(usize, u32)>, board: &Reading) -> Option<Error> {
    let (line, n) =
        size.filter(|&(_, n)| n as usize != board.n && !(board.form == Form::Matrix && is_a_year(n)))?;
    Some(refusal!(line, "gives the size as {n}, but the board has the size {}", board.n))
}
