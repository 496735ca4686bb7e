//! Compares each board with the text around it: its titles, its stated size and the boards before it.

use super::kinds::{SMALLEST, is_a_year};
use super::titles::Title;
use crate::error::{Error, error};
use crate::formats::read::reading::{Expected, Form, Purpose, Reading, refusal};
use crate::puzzle::{Notation, Puzzle};
use std::collections::VecDeque;

#[derive(Clone, Copy)]
struct Size {
    line: usize,
    n: u32,
}

/// What is known of the last board.
#[derive(Clone, Copy)]
struct Last {
    n: usize,
    is_a_grid: bool,
    last_line: usize,
    has_a_title_below: bool,
    /// A bit for each form in which it has been shown.
    forms: u8,
    /// Whether it is so small that it counts only if the text has nothing else.
    is_tiny: bool,
}

pub struct Agreement {
    /// The newest reading stays here until the next comes, because the text after it may still refuse it.
    readings: VecDeque<Reading>,
    last: Option<Last>,
    /// The size that the next board must have.
    size: Option<Size>,
    /// A title with no word, which is refused unless the text has a grid.
    wordless: Option<(usize, Error)>,
    /// A line that starts with `$`, which is refused unless it is a comment of CSPLib.
    comment: Option<(usize, Error)>,
    /// The line of the last title that may be a damaged list.
    doubtful_line: Option<usize>,
    /// Whether a size would be the whole puzzle. A title after it, or one with digits, may be a part that is not read.
    is_size_enough: bool,
    has_text: bool,
    has_a_grid: bool,
    /// For each form, how its first board counted.
    notations: [Option<Notation>; 4],
    expected: Expected,
}

impl Agreement {
    pub fn new(expected: Expected) -> Self {
        Self {
            readings: VecDeque::new(),
            last: None,
            size: None,
            wordless: None,
            comment: None,
            doubtful_line: None,
            is_size_enough: !expected.is_an_answer(),
            has_text: false,
            has_a_grid: false,
            notations: [None; 4],
            expected,
        }
    }

    #[inline]
    pub fn has_a_settled_board(&self) -> bool {
        self.readings.len() > 1
    }

    #[inline]
    pub fn take(&mut self) -> Option<Reading> {
        self.readings.pop_front()
    }

    pub fn has_a_size(&self) -> bool {
        self.size.is_some()
    }

    pub fn has_a_grid(&self) -> bool {
        self.has_a_grid
    }

    pub fn refuse(&mut self, line: usize, cause: Error) -> Result<(), Error> {
        (self.last, self.size, self.has_text) = (None, None, true);
        self.keep(Reading::refused(line, cause))
    }

    /// Takes a line that is neither data nor a title. `start` is how it starts.
    pub fn add_other(&mut self, line: usize, start: &str) -> Result<(), Error> {
        let what = if self.expected.purpose == Purpose::Reply {
            "no part of a board"
        } else {
            "neither a board nor a title"
        };
        let cause = refusal!(line, "is {what}: {start:?}");
        if !start.starts_with('$') {
            return self.refuse(line, cause);
        }
        self.comment.get_or_insert((line, cause));
        Ok(())
    }

    pub fn add_size(&mut self, line: usize, n: u32) -> Result<(), Error> {
        if n == u32::MAX {
            return self.refuse(line, error!(TooLarge, "line {line} has a size that is far too large"));
        } else if let Some(other) = self.size.filter(|other| other.n != n && !is_a_year(other.n)) {
            self.refuse(
                line,
                refusal!(line, "gives the size as {n}, but line {} as {}", other.line, other.n),
            )?;
        }
        self.is_size_enough &= self.size.is_none_or(|other| other.n == n);
        self.size = Some(Size { line, n });
        Ok(())
    }

    pub fn add_title(&mut self, line: usize, title: Title, start: &str) -> Result<(), Error> {
        let no_board = || refusal!(line, "is no part of a board: {start:?}");
        let may_be_a_list =
            self.expected.is_an_answer() && (title.has_a_bare_cell || title.columns >= SMALLEST);
        let may_be_a_board =
            self.last.as_mut().filter(|_| self.expected.is_an_answer()).is_some_and(|last| {
                let is_about_as_long = title.columns > 0 && title.columns.abs_diff(last.n) <= 1;
                let follows_a_list = !std::mem::replace(&mut last.has_a_title_below, true) && !last.is_a_grid;
                follows_a_list
                    && (may_be_a_list && last.last_line + 1 == line
                        || title.has_a_bare_cell
                        || is_about_as_long)
                    || is_about_as_long && self.expected.purpose == Purpose::LastAnswer
            });
        self.add_text();
        self.is_size_enough &= !title.has_a_digit && self.size.is_none();
        if may_be_a_board {
            return self.refuse(line, damaged_list(line));
        } else if !title.has_a_word && !self.has_a_grid {
            self.wordless.get_or_insert_with(|| (line, no_board()));
        }
        self.doubtful_line = may_be_a_list.then_some(line);
        title.size.map_or(Ok(()), |n| self.add_size(line, n))
    }

    /// Takes the board of a CSPLib file.
    pub fn add_statements(&mut self, reading: Reading) -> Result<(), Error> {
        (self.comment, self.wordless) = (None, None);
        self.size.get_or_insert(Size { line: reading.line, n: reading.n as u32 });
        self.add_board(reading, 0)
    }

    #[inline]
    pub fn add_board(&mut self, mut reading: Reading, last_line: usize) -> Result<(), Error> {
        let (line, n, is_a_grid) = (reading.line, reading.n, reading.form == Form::Matrix);
        let size = self.size.take();
        if reading.is_refused() {
            return self.refuse(line, reading.board.unwrap_err());
        }
        let is_tiny = n <= 2 - usize::from(is_a_grid) && size.is_none();
        self.has_a_grid |= is_a_grid;
        self.refuse_earlier_lines()?;
        if let Some(above) = self.doubtful_line.take().filter(|above| above + 1 == line && !is_a_grid) {
            self.refuse(above, damaged_list(above))?;
        }
        if let Some(cause) = size.and_then(|size| size.disagreement(n, is_a_grid)) {
            return self.refuse(line, cause);
        } else if is_tiny && self.has_text {
            return self.refuse(line, too_little(line));
        }
        self.add_text();
        // A solver may show one board in several forms.
        let form = 1 << reading.form as u8;
        if let Some(last) = self.last.as_mut().filter(|last| last.forms & form == 0)
            && self.readings.back().is_some_and(|before| are_the_same(before, &reading))
        {
            *last = Last { forms: last.forms | form, is_a_grid, last_line, ..*last };
            return Ok(());
        }
        self.compare_notation(&mut reading);
        self.last = Some(Last { n, is_a_grid, last_line, has_a_title_below: false, forms: form, is_tiny });
        self.keep(reading)
    }

    pub fn end(&mut self) -> Result<(), Error> {
        // A text of answers that has only titles is one with no board.
        if self.last.is_none() && self.expected.is_an_answer() {
            self.wordless = None;
        }
        self.refuse_earlier_lines()?;
        let Some(size @ Size { line, n }) = self.size else { return Ok(()) };
        match self.last {
            Some(last) => {
                size.disagreement(last.n, last.is_a_grid).map_or(Ok(()), |cause| self.refuse(line, cause))
            }
            None if self.expected.is_an_answer() || !self.readings.is_empty() => Ok(()),
            None if self.is_size_enough => self.keep(Reading::new(
                line,
                Form::Columns,
                Puzzle::new(n as usize).map_err(|cause| cause.at_line(line)),
            )),
            None => self.refuse(line, refusal!(line, "gives a size, but the text around it is no board")),
        }
    }

    /// Refuses the lines that only a grid or CSPLib would have excused.
    #[inline]
    fn refuse_earlier_lines(&mut self) -> Result<(), Error> {
        if self.wordless.is_none() && self.comment.is_none() {
            return Ok(());
        }
        let wordless = self.wordless.take().filter(|_| !self.has_a_grid);
        wordless.into_iter().chain(self.comment.take()).try_for_each(|(line, cause)| self.refuse(line, cause))
    }

    /// Notes that the text has something more, which a tiny board before it may not have.
    #[inline]
    pub fn add_text(&mut self) {
        self.has_text = true;
        if self.last.take_if(|last| last.is_tiny).is_some()
            && let Some(tiny) = self.readings.back_mut()
        {
            *tiny = Reading::refused(tiny.line, too_little(tiny.line));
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
        if self.expected.purpose == Purpose::LastAnswer {
            self.readings.clear();
        }
        self.readings.try_reserve(1)?;
        self.readings.push_back(reading);
        Ok(())
    }
}

impl Size {
    /// Beside a grid, a year is only a title.
    #[inline]
    fn disagreement(self, n: usize, is_a_grid: bool) -> Option<Error> {
        let agrees = self.n as usize == n || is_a_grid && is_a_year(self.n);
        (!agrees).then(|| refusal!(self.line, "gives the size as {}, but the board has the size {n}", self.n))
    }
}

fn are_the_same(one: &Reading, other: &Reading) -> bool {
    let (Ok(one), Ok(other)) = (&one.board, &other.board) else { return false };
    one.size() == other.size()
        && one.given_queens() == other.given_queens()
        && one.blocked_squares().eq(other.blocked_squares())
}

fn damaged_list(line: usize) -> Error {
    refusal!(line, "may be a damaged board; correct it, or delete it")
}

fn too_little(line: usize) -> Error {
    refusal!(line, "has too little to be a board among other text")
}
