//! Step 1: cuts a text into lines.

use crate::error::Error;
use crate::formats::read::text::{CHUNK, Text, refuse_nuls};
use memchr::{memchr2, memrchr};
use std::io::Read;

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub bytes: &'a [u8],
    /// A long line comes in parts, each cut after a `]`, so that JSON streams.
    pub has_ended: bool,
}

pub struct Lines<Source> {
    text: Text<Source>,
    /// The length of the last line and its end. They are consumed by the next call.
    lent: usize,
    number: usize,
    is_at_end: bool,
}

impl<Source: Read> Lines<Source> {
    pub fn new(source: Source) -> Self {
        Self { text: Text::new(source), lent: 0, number: 1, is_at_end: false }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        self.text.consume(std::mem::take(&mut self.lent));
        let mut from = 0;
        let (end, ending) = loop {
            let ahead = self.text.ahead();
            let found = memchr2(b'\n', b'\r', &ahead[from..]).map(|offset| from + offset);
            match found.map(|end| (end, &ahead[end..])) {
                Some((end, [b'\r', b'\r', b'\n', ..])) => break (end, Some(3)),
                Some((end, [b'\r', b'\n', ..])) => break (end, Some(2)),
                Some((end, [b'\r'] | [b'\r', b'\r'])) if !self.is_at_end => from = end,
                Some((end, _)) => break (end, Some(1)),
                None if self.is_at_end && ahead.is_empty() => return Ok(None),
                None if self.is_at_end => break (ahead.len(), Some(0)),
                None => match memrchr(b']', &ahead[from..]).filter(|_| ahead.len() > CHUNK) {
                    Some(offset) => break (from + offset + 1, None),
                    None => from = ahead.len(),
                },
            }
            self.is_at_end = !self.text.fill()?;
            refuse_nuls(&self.text.ahead()[from..], self.number)?;
        };
        let line =
            Line { number: self.number, bytes: &self.text.ahead()[..end], has_ended: ending.is_some() };
        self.lent = end + ending.unwrap_or(0);
        self.number += usize::from(line.has_ended);
        Ok(Some(line))
    }

    /// The bytes that are read but not yet handed out, and the number of their first line.
    pub fn peek(&self) -> (&[u8], usize) {
        (&self.text.ahead()[self.lent..], self.number)
    }

    pub fn skip(&mut self, bytes: usize, lines: usize) {
        self.lent += bytes;
        self.number += lines;
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let wide = Vec::from_iter("\u{feff}a\r\n♛".encode_utf16().flat_map(u16::to_be_bytes));
        for bytes in ["a\n♛".as_bytes(), "\u{feff}a\r♛\r\r\n".as_bytes(), &wide] {
            let mut lines = super::Lines::new(bytes);
            let all = std::iter::from_fn(|| Some(lines.next().unwrap()?.bytes.to_vec()));
            assert!(all.eq(["a", "♛"].map(Vec::from)));
        }
    }
}
