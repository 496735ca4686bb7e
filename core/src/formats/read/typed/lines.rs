//! Cuts a text into lines.

use crate::error::Error;
use crate::formats::read::text::{Text, refuse_nuls};
use memchr::{memchr2, memchr3};
use std::io::Read;

/// The lines of a text, each of which ends in LF, CR LF or CR.
#[derive(Debug)]
pub struct Lines<Source> {
    text: Text<Source>,
    may_cut: bool,
    /// The length of the current line, and that with its line end.
    length: usize,
    whole_length: usize,
    next_number: usize,
    /// How many of the bytes ahead are known to have no NUL.
    checked: usize,
}

impl<Source: Read> Lines<Source> {
    pub(super) fn new(text: Text<Source>) -> Self {
        Self { text, may_cut: true, length: 0, whole_length: 0, next_number: 1, checked: 0 }
    }

    /// Only a line end ends one of these.
    pub fn uncut(text: Text<Source>) -> Self {
        Self { may_cut: false, ..Self::new(text) }
    }

    /// Moves to the next line, and gives its number. Within nested brackets, a line is also cut after each `],`. That
    /// lets an array of boards stream, even if it is all on one line.
    #[inline]
    pub fn advance(&mut self, is_in_brackets: bool) -> Result<Option<usize>, Error> {
        self.text.consume(self.whole_length);
        self.checked = self.checked.saturating_sub(self.whole_length);
        let mut from = 0;
        let mut has_more = true;
        let (length, line_end) = loop {
            let ahead = self.text.ahead();
            let found = match is_in_brackets || self.may_cut && ahead.starts_with(b"[[") {
                true => memchr3(b'\n', b'\r', b']', &ahead[from..]),
                false => memchr2(b'\n', b'\r', &ahead[from..]),
            };
            from = found.map_or(ahead.len(), |offset| from + offset);
            match ahead[from..] {
                [] | [b'\r'] | [b'\r', b'\r'] | [b']'] if has_more => has_more = self.text.fill()?,
                [b']', b',', ..] => break (from + 2, 0),
                [b']', ..] => from += 1,
                [b'\r', b'\r', b'\n', ..] => break (from, 3),
                [b'\r', b'\n', ..] => break (from, 2),
                [_, ..] => break (from, 1),
                [] => break (from, 0),
            }
        };
        let number = self.next_number;
        if self.checked < length {
            let ahead = self.text.ahead();
            self.checked = memchr::memchr(0, ahead).unwrap_or(ahead.len());
            refuse_nuls(&ahead[..length], number)?;
        }
        self.length = length;
        self.whole_length = length + line_end;
        self.next_number += usize::from(line_end > 0);
        Ok((self.whole_length > 0).then_some(number))
    }

    /// The current line, without its end.
    #[inline]
    pub fn current(&self) -> &[u8] {
        &self.text.ahead()[..self.length]
    }

    /// The text from the start of the current line. It reads on for as long as `wants_more` says so.
    #[inline]
    pub(super) fn ahead(&mut self, wants_more: impl Fn(&[u8]) -> bool) -> Result<&[u8], Error> {
        while wants_more(self.text.ahead()) && self.text.fill()? {}
        Ok(self.text.ahead())
    }

    /// Makes the current line so many bytes long, which take in so many further line ends.
    pub(super) fn extend(&mut self, bytes: usize, line_ends: usize) {
        self.whole_length = bytes;
        self.next_number += line_ends;
    }
}
