//! Step 1: bytes become lines of UTF-8, a chunk at a time.

use crate::error::{Error, error};
use crate::memory::grow;
use crate::puzzle::Puzzle;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};
use memchr::{memchr, memchr2, memrchr};
use std::io::{ErrorKind, Read};

/// The most bytes that are read at once. With less than 32 KiB, a row of the widest grid would be cut in two.
pub const CHUNK: usize = 1 << 16;
/// The first read is this short, so that a short text does not pay for clearing a whole chunk.
const FIRST_READ: usize = 1 << 10;
/// NUL bytes are dropped, which takes care of padding and of UTF-16 with no byte order mark. A file with more than this
/// many in a row is refused, since it is no text.
const MOST_NULS: usize = 1 << 20;

pub struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub bytes: &'a [u8],
    /// A long line comes in parts, each cut after a `]`, so that JSON streams.
    pub has_ended: bool,
}

pub struct Lines<Source> {
    source: DecodeReaderBytes<Source, [u8; 4096]>,
    bytes: Vec<u8>,
    /// Bytes before `used` are handed out, and those from there to `searched` hold no line end.
    used: usize,
    searched: usize,
    number: usize,
    next_read: usize,
    is_at_end: bool,
}

impl<Source: Read> Lines<Source> {
    pub fn new(source: Source) -> Self {
        // A lossy decoding would make one mark of Latin-1's `·` and `×`, so bytes that are no UTF-8 pass.
        let source = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(source, [0; 4096])
            .expect("the buffer has the four bytes that a decoder needs");
        Self {
            source,
            bytes: Vec::new(),
            used: 0,
            searched: 0,
            number: 1,
            next_read: FIRST_READ,
            is_at_end: false,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Line<'_>>, Error> {
        let (end, ending) = loop {
            let from = self.searched;
            let len = self.bytes.len();
            let found = memchr2(b'\n', b'\r', &self.bytes[from..]).map(|offset| from + offset);
            match found.map(|end| (end, &self.bytes[end..])) {
                Some((end, [b'\r', b'\r', b'\n', ..])) => break (end, 3),
                Some((end, [b'\r', b'\n', ..])) => break (end, 2),
                Some((end, [b'\r'] | [b'\r', b'\r'])) if !self.is_at_end => self.searched = end,
                Some((end, _)) => break (end, 1),
                None if self.is_at_end && self.used >= len => return Ok(None),
                None if self.is_at_end => self.bytes.try_reserve(1).map(|()| self.bytes.push(b'\n'))?,
                None => match memrchr(b']', &self.bytes[from..]).filter(|_| len - self.used > CHUNK) {
                    Some(offset) => break (from + offset + 1, 0),
                    None => self.searched = len,
                },
            }
            if !self.is_at_end {
                self.fill()?;
            }
        };
        let line = Line { number: self.number, bytes: &self.bytes[self.used..end], has_ended: ending > 0 };
        (self.used, self.searched) = (end + ending, end + ending);
        self.number += usize::from(line.has_ended);
        Ok(Some(line))
    }

    /// Appends the next whole line and a `\n`, and gives its number.
    pub fn append_line(&mut self, text: &mut Vec<u8>) -> Result<Option<usize>, Error> {
        let mut number = None;
        while let Some(part) = self.next()? {
            Puzzle::check_text_length((text.len() + part.bytes.len()) as u64)?;
            text.try_reserve(part.bytes.len() + 1)?;
            text.extend_from_slice(part.bytes);
            number = Some(part.number);
            if part.has_ended {
                text.push(b'\n');
                break;
            }
        }
        Ok(number)
    }

    /// Appends all the lines that are left.
    pub fn read_rest(mut self, mut text: Vec<u8>) -> Result<Vec<u8>, Error> {
        while self.append_line(&mut text)?.is_some() {}
        Ok(text)
    }

    /// The bytes that are read but not yet handed out, and the number of their first line.
    pub fn peek(&self) -> (&[u8], usize) {
        (&self.bytes[self.used..], self.number)
    }

    pub fn skip(&mut self, bytes: usize, lines: usize) {
        (self.used, self.searched, self.number) = (self.used + bytes, self.used + bytes, self.number + lines);
    }

    fn fill(&mut self) -> Result<(), Error> {
        self.bytes.drain(..self.used);
        (self.searched, self.used) = (self.searched - self.used, 0);
        let kept = self.bytes.len();
        let mut nuls = 0;
        Puzzle::check_text_length(kept as u64)?;
        while self.bytes.len() == kept && !self.is_at_end {
            grow(&mut self.bytes, kept + self.next_read)?;
            self.next_read = CHUNK.min(2 * self.next_read);
            let outcome = self.source.read(&mut self.bytes[kept..]);
            self.bytes.truncate(kept + outcome.as_ref().map_or(0, |&count| count));
            match outcome {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(error!(InvalidArgument, "the text cannot be read: {cause}")),
                Ok(count) => self.is_at_end = count == 0,
            }
            if memchr(0, &self.bytes[kept..]).is_some() {
                nuls += self.bytes.extract_if(kept.., |byte| *byte == 0).count();
            }
            if nuls > MOST_NULS {
                return Err(error!(InvalidArgument, "line {} is NUL bytes, and no text", self.number));
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_encoding_and_line_end_gives_the_same_lines() {
        let wide = Vec::from_iter("\u{feff}a\r\n♛".encode_utf16().flat_map(u16::to_be_bytes));
        for bytes in ["a\n♛".as_bytes(), "\u{feff}a\r♛\r\r\n\0".as_bytes(), &wide] {
            assert_eq!(super::Lines::new(bytes).read_rest(Vec::new()).unwrap(), "a\n♛\n".as_bytes());
        }
    }
}
