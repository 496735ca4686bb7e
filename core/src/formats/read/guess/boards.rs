//! Decides which readings are a text's boards. Those are the sure readings, each once. A text with no sure reading has
//! at most one board: the likeliest of the doubtful ones.

use super::block::{Form, Purpose, Reading, refusal};
use super::reader::Reader;
use crate::error::{Error, error};
use crate::puzzle::Notation;
use std::io::Read;

pub struct Boards<Source> {
    pub reader: Reader<Source>,
    /// The last sure reading. It waits for the next, which may show the same board in another form, or refuse it.
    held: Option<Held>,
    /// A sure reading that waits because a doubtful one before it turned out to be a board.
    queued: Option<Reading>,
    /// The likeliest of the doubtful readings since the last sure one.
    doubt: Option<Reading>,
    /// For each form, how its first board counted.
    bases: [Option<Notation>; 4],
    /// Only the last board counts, so the others need not agree with anything.
    is_last_only: bool,
    has_earlier_boards: bool,
}

struct Held {
    reading: Reading,
    /// A bit for each form in which the board has been shown.
    forms: u8,
}

impl<Source: Read> Boards<Source> {
    pub fn new(source: Source, purpose: Purpose, form: Option<Form>) -> Self {
        Self {
            reader: Reader::new(source, purpose, form),
            held: None,
            queued: None,
            doubt: None,
            bases: [None; 4],
            is_last_only: purpose == Purpose::LastAnswer,
            has_earlier_boards: false,
        }
    }

    /// The next board, right, wrong or refused.
    #[inline(always)]
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        while let Some(reading) = self.next_sure()? {
            if let Some(mut before) = self.hold(reading) {
                self.has_earlier_boards = true;
                if !self.is_last_only {
                    self.reader.leftovers.confirm(&mut before, false);
                    return Ok(Some(before));
                }
            }
        }
        let doubt = self.doubt.take().filter(|_| !self.reader.leftovers.follows_a_board);
        let Some(mut last) = self.held.take().map(|held| held.reading).or(doubt) else { return Ok(None) };
        self.reader.leftovers.confirm(&mut last, !self.has_earlier_boards);
        if self.is_last_only
            && last.is_sure
            && last.board.is_ok()
            && let Some(what) = self.reader.leftovers.later_board(last.n)
        {
            last.fail(may_be_followed(last.line, what));
        }
        Ok(Some(last))
    }

    /// Holds a reading, and gives back the one before if that is a board of its own.
    #[inline(always)]
    fn hold(&mut self, reading: Reading) -> Option<Reading> {
        let forms = 1 << reading.form as u8;
        match &mut self.held {
            Some(held) if reading.replaces_previous => held.reading.board = reading.board,
            Some(held) if held.forms & forms == 0 && is_same(&held.reading, &reading) => held.forms |= forms,
            Some(held) if is_a_number(&reading, &held.reading) => {
                if self.is_last_only && reading.n + 1 >= held.reading.n {
                    held.reading.fail(may_be_followed(held.reading.line, "a run of digits"));
                }
            }
            Some(held) if is_a_number(&held.reading, &reading) => *held = Held { reading, forms },
            held => return held.replace(Held { reading, forms }).map(|before| before.reading),
        }
        None
    }

    #[inline(always)]
    fn next_sure(&mut self) -> Result<Option<Reading>, Error> {
        if let Some(reading) = self.queued.take() {
            return Ok(Some(reading));
        }
        while let Some(mut reading) = self.reader.next()? {
            let is_like_the_last =
                self.held.as_ref().is_some_and(|held| are_digits_alike(&reading, &held.reading));
            if !reading.is_sure && !is_like_the_last {
                self.add_doubt(reading);
                continue;
            }
            reading.is_sure = true;
            self.compare_base(&mut reading);
            return Ok(Some(match self.doubt.take() {
                Some(doubt) if are_digits_alike(&doubt, &reading) => {
                    self.queued = Some(reading);
                    doubt
                }
                Some(doubt) if is_a_broken_first_row(&doubt, &reading) => doubt,
                _ => reading,
            }));
        }
        Ok(None)
    }

    fn add_doubt(&mut self, reading: Reading) {
        self.doubt = Some(match self.doubt.take() {
            Some(before)
                if self.is_last_only
                    && before.board.is_ok()
                    && reading.board.is_err()
                    && before.form != Form::Digits =>
            {
                before
            }
            Some(before) if !self.is_last_only && are_rivals(&before, &reading) => {
                Reading::new(reading.line, reading.form, Err(more_data(&before, &reading))).sure_if(false)
            }
            Some(before) if is_a_refused_row_above(&before, &reading) => before,
            _ => reading,
        });
    }

    /// All answers in one form must count their columns from the same number.
    fn compare_base(&mut self, reading: &mut Reading) {
        if let Some(base) = reading
            .notation
            .filter(|&base| base != Notation::Chess && reading.board.is_ok() && !self.is_last_only)
            && *self.bases[reading.form as usize].get_or_insert(base) != base
        {
            let line = reading.line;
            reading.fail(error!(
                NoSolution,
                "line {line} counts its columns from another number than the first board"
            ));
        }
    }
}

fn may_be_followed(line: usize, what: &str) -> Error {
    refusal!(line, "has the last board that can be read, but {what} after it may be a later answer")
}

/// Beside a board of packed digits, as many digits are a board too, whatever they are.
fn are_digits_alike(doubt: &Reading, sure: &Reading) -> bool {
    doubt.form == Form::Digits && sure.form == Form::Digits && doubt.n == sure.n
}

fn is_a_refused_row_above(above: &Reading, reading: &Reading) -> bool {
    above.form == Form::Matrix && above.is_refused() && above.line + 1 == reading.line
}

/// A broken first row spoils the grid below it.
fn is_a_broken_first_row(doubt: &Reading, sure: &Reading) -> bool {
    let is_about_as_wide = sure.form == Form::Matrix && doubt.n.abs_diff(sure.n) < 2;
    is_a_refused_row_above(doubt, sure) && (sure.is_refused() || is_about_as_wide)
}

/// Whether either of two doubtful readings could be the board that was meant.
fn are_rivals(before: &Reading, reading: &Reading) -> bool {
    before.board.is_ok() && before.form != Form::Digits && !reading.is_refused()
}

/// Beside a board in another form, digits may be its size, or the likes of `seed = 12345`.
fn is_a_number(digits: &Reading, beside: &Reading) -> bool {
    let is_no_board = |(number, is_worded)| number as usize == beside.n || is_worded && digits.n != beside.n;
    beside.as_a_number.is_none() && digits.as_a_number.is_some_and(is_no_board)
}

fn is_same(one: &Reading, other: &Reading) -> bool {
    let (Ok(one), Ok(other)) = (&one.board, &other.board) else { return false };
    one.size() == other.size()
        && one.given_queens() == other.given_queens()
        && one.blocked_squares().eq(other.blocked_squares())
}

pub fn more_data(first: &Reading, second: &Reading) -> Error {
    refusal!(
        second.line,
        "has more data after the board that starts on line {}; give one board at a time",
        first.line
    )
}
