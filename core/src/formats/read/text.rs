//! Turns bytes into text, a chunk at a time. Every reader starts here.

use crate::error::{Error, error};
use crate::memory::grow;
use crate::puzzle::Puzzle;
use memchr::{memchr, memchr2_iter};
use std::fmt::{self, Debug};
use std::io::{ErrorKind, Read};

/// The most bytes that are read at once. With less than 32 KiB, a row of the widest grid would be cut in two.
pub const CHUNK: usize = 1 << 16;
/// The first read is this short, so that a short text does not pay for clearing a whole chunk.
const FIRST_READ: usize = 1 << 10;

#[cfg(feature = "decoding")]
type Decoded<Source> = encoding_rs_io::DecodeReaderBytes<Source, [u8; 4096]>;
#[cfg(not(feature = "decoding"))]
type Decoded<Source> = Source;

/// A text as UTF-8, without its byte order mark. It reads no further than it is asked to, so a pipe may stay open.
pub struct Text<Source> {
    source: Decoded<Source>,
    bytes: Vec<u8>,
    /// The bytes before this are consumed.
    used: usize,
    next_read: usize,
    is_at_end: bool,
}

impl<Source> Debug for Text<Source> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Text").finish_non_exhaustive()
    }
}

impl<Source: Read> Text<Source> {
    /// Reads `source` as it goes.
    pub fn new(source: Source) -> Self {
        // A lossy decoding would make one mark of Latin-1's `·` and `×`, so bytes that are no UTF-8 pass.
        #[cfg(feature = "decoding")]
        let source = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(source, [0; 4096])
            .expect("the buffer has the four bytes that a decoder needs");
        Self { source, bytes: Vec::new(), used: 0, next_read: FIRST_READ, is_at_end: false }
    }

    /// Whether it starts with `{` and a quote, and so is a series of entries. It consumes nothing.
    pub fn starts_with_an_entry(&mut self) -> Result<bool, Error> {
        let is_visible = |byte: u8| !byte.is_ascii_whitespace();
        let first = self.find(0, is_visible)?;
        if self.ahead().get(first) != Some(&b'{') {
            return Ok(false);
        }
        let second = self.find(first + 1, is_visible)?;
        Ok(self.ahead().get(second) == Some(&b'"'))
    }

    /// Whether it starts with these bytes, after any white space. It consumes nothing.
    pub(super) fn starts_with(&mut self, start: &[u8]) -> Result<bool, Error> {
        let first = self.find(0, |byte| !byte.is_ascii_whitespace())?;
        while self.ahead().len() < first + start.len() && self.fill()? {}
        Ok(self.ahead()[first..].starts_with(start))
    }

    /// Whether it has nothing but white space. It consumes nothing.
    pub fn is_blank(&mut self) -> Result<bool, Error> {
        Ok(self.find(0, |byte| !byte.is_ascii_whitespace())? == self.ahead().len())
    }

    /// All that is not yet consumed.
    pub fn rest(mut self) -> Result<Vec<u8>, Error> {
        while self.fill()? {}
        self.bytes.drain(..self.used);
        Ok(self.bytes)
    }

    /// The bytes that are read but not yet consumed.
    #[inline]
    pub(super) fn ahead(&self) -> &[u8] {
        &self.bytes[self.used..]
    }

    #[inline]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.used += bytes;
    }

    /// The place of the first byte ahead, at `from` or later, that is wanted. If there is none, that of the end.
    #[inline]
    pub(super) fn find(
        &mut self,
        mut from: usize,
        mut is_wanted: impl FnMut(u8) -> bool,
    ) -> Result<usize, Error> {
        loop {
            if let Some(offset) = self.ahead()[from..].iter().position(|&byte| is_wanted(byte)) {
                return Ok(from + offset);
            }
            from = self.ahead().len();
            if !self.fill()? {
                return Ok(from);
            }
        }
    }

    /// Reads some more. False at the end.
    pub(super) fn fill(&mut self) -> Result<bool, Error> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let kept = self.bytes.len();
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
        }
        Ok(!self.is_at_end)
    }
}

/// The characters of a text. A byte that is no UTF-8 is a letter of Latin-1.
pub fn letters(text: &[u8]) -> impl Iterator<Item = char> + Clone {
    text.utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into())))
}

/// The characters of a text, with `\n` for each line end.
pub fn string(text: &[u8]) -> Result<String, Error> {
    let mut string = String::new();
    if let Some(text) = str::from_utf8(text).ok().filter(|text| !text.contains('\r')) {
        string.try_reserve_exact(text.len())?;
        return Ok(string + text);
    }
    string.try_reserve_exact(letters(text).map(char::len_utf8).sum())?;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        let returns = line.strip_suffix(b"\n").map_or(0, last_returns);
        let content = &line[..line.len() - returns - usize::from(returns > 0)];
        string.extend(letters(content).map(|letter| if letter == '\r' { '\n' } else { letter }));
        string.extend((returns > 0).then_some('\n'));
    }
    Ok(string)
}

fn last_returns(text: &[u8]) -> usize {
    text.iter().rev().take_while(|&&byte| byte == b'\r').count()
}

/// Counts the lines of a text that comes in pieces.
#[derive(Clone, Copy, Debug, Default)]
pub struct LineCount {
    ends: usize,
    /// How many `\r` the text so far ends with. Each ends a line, unless a `\n` follows them.
    returns: usize,
}

impl LineCount {
    pub fn after(mut self, text: &[u8]) -> Self {
        let mut next = 0;
        for at in memchr2_iter(b'\n', b'\r', text).chain([text.len()]) {
            if at > next {
                self.ends += std::mem::take(&mut self.returns);
            }
            match text.get(at) {
                Some(b'\n') => self = Self { ends: self.ends + 1, returns: 0 },
                Some(_) => self.returns += 1,
                None => {}
            }
            next = at + 1;
        }
        self
    }

    /// The number of the line that the count has reached, from 1.
    pub fn line(self) -> usize {
        1 + self.ends + self.returns
    }
}

/// Refuses a piece of text with a NUL byte. The piece starts on `first_line`.
pub fn refuse_nuls(text: &[u8], first_line: usize) -> Result<(), Error> {
    let Some(at) = memchr(0, text) else { return Ok(()) };
    let line = first_line - 1 + LineCount::default().after(&text[..at]).line();
    Err(error!(
        InvalidArgument,
        "line {line} has a NUL byte, so the text is damaged, or is UTF-16 with no byte order mark"
    ))
}

/// Where `part`, which is a slice of `whole`, starts.
pub fn offset(part: &[u8], whole: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

/// The start of a text, for a message.
pub fn excerpt(text: &[u8]) -> arrayvec::ArrayString<32> {
    let mut excerpt = arrayvec::ArrayString::new();
    for &byte in text.trim_ascii().iter().take(excerpt.capacity()) {
        excerpt.push(if byte.is_ascii_graphic() || byte.is_ascii_whitespace() { byte.into() } else { '?' });
    }
    excerpt
}
