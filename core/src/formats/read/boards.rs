//! Which readings are a text's boards: the sure ones, each once, or else the one that there is.

use super::block::{Form, Reading, refusal};
use super::reader::Reader;
use crate::error::{Error, error};
use std::io::Read;

pub struct Boards<Source> {
    pub reader: Reader<Source>,
    /// The last sure reading waits for the next, which may show it again. With it, a bit for each form so far.
    held: Option<(Reading, u8)>,
    /// The reading after that, if one that was not sure came between them.
    queued: Option<Reading>,
    /// The likeliest of the readings since the last sure one.
    doubt: Option<Reading>,
    /// For each form, whether its first board counted from 1.
    bases: [Option<bool>; 4],
    /// Only the last board counts, so the others need not agree with anything.
    is_last_only: bool,
}

impl<Source: Read> Boards<Source> {
    pub fn new(source: Source, is_answer: bool, form: Option<Form>, is_last_only: bool) -> Self {
        let reader = Reader::new(source, is_answer, form);
        Self { reader, held: None, queued: None, doubt: None, bases: [None; 4], is_last_only }
    }

    /// The next board, right, wrong or refused, and whether another follows.
    pub fn next(&mut self) -> Result<Option<(Reading, bool)>, Error> {
        while let Some(reading) = self.next_sure()? {
            let form = 1 << reading.form as u8;
            match &mut self.held {
                Some((held, forms)) if *forms & form == 0 && is_same(held, &reading) => *forms |= form,
                Some((held, _)) if is_a_number(&reading, held) => {}
                Some(held) if is_a_number(&held.0, &reading) => *held = (reading, form),
                held => match held.replace((reading, form)) {
                    Some((before, _)) if !self.is_last_only => return Ok(Some((before, true))),
                    _ => {}
                },
            }
            // Nothing after a refusal matters.
            let is_final = |(held, _): &(Reading, _)| held.is_refused() && held.as_a_number.is_none();
            if !self.is_last_only && self.held.as_ref().is_some_and(is_final) {
                break;
            }
        }
        let doubt = self.doubt.take().filter(|_| !self.reader.follows_a_board);
        Ok(self.held.take().map(|(held, _)| held).or(doubt).map(|reading| (reading, false)))
    }

    fn next_sure(&mut self) -> Result<Option<Reading>, Error> {
        if let Some(reading) = self.queued.take() {
            return Ok(Some(reading));
        }
        while let Some(mut reading) = self.reader.next()? {
            // Digits as many as the board beside them has rows are a board, whatever they are.
            let is_like = |doubt: &Reading, sure: &Reading| {
                doubt.form == Form::Digits && sure.form == Form::Digits && doubt.n == sure.n
            };
            if !reading.is_sure && !self.held.as_ref().is_some_and(|(held, _)| is_like(&reading, held)) {
                self.add_doubt(reading);
                continue;
            }
            self.compare(&mut reading);
            match self.doubt.take() {
                Some(doubt) if is_like(&doubt, &reading) => {
                    return Ok(Some(doubt)).inspect(|_| self.queued = Some(reading));
                }
                // A broken first row spoils the grid below it.
                Some(doubt)
                    if doubt.form == Form::Matrix
                        && doubt.line + 1 == reading.line
                        && doubt.is_refused()
                        && (reading.is_refused()
                            || reading.form == Form::Matrix && doubt.n.abs_diff(reading.n) < 2) =>
                {
                    return Ok(Some(doubt));
                }
                _ => return Ok(Some(reading)),
            }
        }
        Ok(None)
    }

    fn add_doubt(&mut self, reading: Reading) {
        self.doubt = Some(match self.doubt.take() {
            Some(before)
                if !self.is_last_only
                    && before.board.is_ok()
                    && before.form != Form::Digits
                    && !reading.is_refused() =>
            {
                Reading {
                    is_sure: false,
                    ..Reading::new(reading.line, reading.form, Err(more_data(&before, &reading)))
                }
            }
            Some(before) if before.board.is_ok() && reading.board.is_err() && self.is_last_only => before,
            Some(before)
                if before.form == Form::Matrix && before.is_refused() && before.line + 1 == reading.line =>
            {
                before
            }
            _ => reading,
        });
    }

    /// An answer must have the size that is stated above it, and count its columns as the others in its form do.
    fn compare(&mut self, reading: &mut Reading) {
        let stated = self.reader.stated_size.take().filter(|&(_, n)| n != reading.n);
        if reading.board.is_err() || self.is_last_only {
            return;
        }
        if let Some((line, said)) = stated {
            reading.fail(refusal!(line, "gives the size as {said}, but the board has {} rows", reading.n));
        } else if let Some(base) = reading.counts_from_one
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

/// Beside a board in another form, digits may be its size, or the likes of `seed = 12345`.
fn is_a_number(digits: &Reading, beside: &Reading) -> bool {
    let is_no_board = |(number, is_worded)| number as usize == beside.n || is_worded && digits.n != beside.n;
    beside.as_a_number.is_none() && digits.as_a_number.is_some_and(is_no_board)
}

fn is_same(one: &Reading, other: &Reading) -> bool {
    let (Ok(one), Ok(other)) = (&one.board, &other.board) else { return false };
    one.size() == other.size()
        && one.queens() == other.queens()
        && one.blocked_squares().eq(other.blocked_squares())
}

pub fn more_data(first: &Reading, second: &Reading) -> Error {
    refusal!(
        second.line,
        "has more data after the board that starts on line {}; give one board at a time",
        first.line
    )
}
