//! Turns bytes into text, a chunk at a time. Every reader starts here.

use crate::error::{Error, error};
use crate::memory::grow;
use crate::puzzle::Puzzle;
use memchr::{memchr, memchr_iter};
use std::borrow::Cow;
use std::io::{ErrorKind, Read};

/// Reads grow from the first size to the second. A short text then does not pay for clearing a whole chunk.
const FIRST_READ: usize = 1 << 9;
const CHUNK: usize = 1 << 16;

#[cfg(feature = "decoding")]
type Decoded<Source> = encoding_rs_io::DecodeReaderBytes<Source, [u8; FIRST_READ]>;
#[cfg(not(feature = "decoding"))]
type Decoded<Source> = Source;

/// A text as UTF-8, with no byte order mark, and with `\n` for each line end. It reads no further than it is asked to,
/// so a pipe may stay open.
#[derive(Debug)]
pub struct Text<Source> {
    source: Decoded<Source>,
    bytes: Vec<u8>,
    /// The bytes before this are consumed. The others are *ahead*, and start on this line.
    used: usize,
    pub(super) line: usize,
    /// It is 0 once the source has ended.
    next_read: usize,
    /// So many CRs were read last. They are held back until it is known whether an LF follows.
    returns: usize,
}

impl<Source: Read> Text<Source> {
    /// Reads `source` as it goes.
    pub fn new(source: Source) -> Self {
        // A lossy decoding would make one mark of Latin-1's `·` and `×`, so bytes that are no UTF-8 pass.
        #[cfg(feature = "decoding")]
        let source = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build_with_buffer(source, [0; FIRST_READ])
            .expect("the buffer has the four bytes that a decoder needs");
        Self { source, bytes: Vec::new(), used: 0, line: 1, next_read: FIRST_READ, returns: 0 }
    }

    /// Whether it starts with `{` and a quote, and so is a series of entries. It consumes nothing.
    pub fn starts_with_an_entry(&mut self) -> Result<bool, Error> {
        let first = self.find(0, visible)?;
        if self.ahead().get(first) != Some(&b'{') {
            return Ok(false);
        }
        let second = self.find(first + 1, visible)?;
        Ok(self.ahead().get(second) == Some(&b'"'))
    }

    /// Whether it has nothing but white space. It consumes nothing.
    pub fn is_blank(&mut self) -> Result<bool, Error> {
        Ok(self.find(0, visible)? == self.ahead().len())
    }

    /// Consumes all the rest.
    pub fn take_rest(&mut self) -> Result<Vec<u8>, Error> {
        while self.fill()? {}
        Ok(std::mem::take(&mut self.bytes))
    }

    /// Consumes a line, and gives it with its number.
    pub fn take_line(&mut self) -> Result<Option<(usize, &[u8])>, Error> {
        let (length, line, start) = (self.line_end(0)?, self.line, self.used);
        refuse_nuls(&self.ahead()[..length], line)?;
        self.consume(self.ahead().len().min(length + 1));
        Ok((self.used > start).then(|| (line, &self.bytes[start..][..length])))
    }

    #[inline]
    pub(super) fn ahead(&self) -> &[u8] {
        &self.bytes[self.used..]
    }

    #[inline]
    pub(super) fn consume(&mut self, bytes: usize) {
        self.line = line_after(self.line, &self.ahead()[..bytes]);
        self.used += bytes;
    }

    /// The first place ahead, at `from` or later, that `search` finds. If there is none, that of the end.
    #[inline]
    pub(super) fn find(
        &mut self,
        mut from: usize,
        mut search: impl FnMut(&[u8]) -> Option<usize>,
    ) -> Result<usize, Error> {
        loop {
            if let Some(offset) = search(&self.ahead()[from..]) {
                return Ok(from + offset);
            }
            from = self.ahead().len();
            if !self.fill()? {
                return Ok(from);
            }
        }
    }

    pub(super) fn line_end(&mut self, from: usize) -> Result<usize, Error> {
        self.find(from, |bytes| memchr(b'\n', bytes))
    }

    /// Reads some more, and gives false if there is none.
    pub(super) fn fill(&mut self) -> Result<bool, Error> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        let kept = self.bytes.len();
        while self.bytes.len() == kept && self.next_read > 0 {
            let start = kept + self.returns;
            Puzzle::check_text_length(start as u64)?;
            grow(&mut self.bytes, start + self.next_read)?;
            self.bytes[kept..start].fill(b'\r');
            let outcome = self.source.read(&mut self.bytes[start..]);
            self.bytes.truncate(start + outcome.as_ref().map_or(0, |&count| count));
            match outcome {
                Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
                Err(cause) => return Err(error!(InvalidArgument, "the text cannot be read: {cause}")),
                Ok(count) => self.next_read = if count == 0 { 0 } else { CHUNK.min(2 * self.next_read) },
            }
            let last = self.bytes[kept..].iter().rev().take(2.min(self.next_read));
            self.returns = last.take_while(|&&byte| byte == b'\r').count();
            self.bytes.truncate(self.bytes.len() - self.returns);
        }
        unify_line_ends(&mut self.bytes, kept);
        Ok(self.bytes.len() > kept)
    }
}

/// Makes `\n` of each line end after `start`. CR CR LF is one too, since Python's csv module writes that on Windows.
fn unify_line_ends(bytes: &mut Vec<u8>, start: usize) {
    let Some(first) = memchr(b'\r', &bytes[start..]).map(|offset| start + offset) else { return };
    let mut end = first;
    for at in first..bytes.len() {
        if !matches!(bytes[at..], [b'\r', b'\n', ..] | [b'\r', b'\r', b'\n', ..]) {
            bytes[end] = if bytes[at] == b'\r' { b'\n' } else { bytes[at] };
            end += 1;
        }
    }
    bytes.truncate(end);
}

/// The place of the first byte that is no white space.
pub fn visible(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|byte| !byte.is_ascii_whitespace())
}

/// The characters of a text. A byte that is no UTF-8 is a letter of Latin-1.
pub fn letters(text: &[u8]) -> impl Iterator<Item = char> + Clone {
    text.utf8_chunks()
        .flat_map(|chunk| chunk.valid().chars().chain(chunk.invalid().iter().map(|&byte| byte.into())))
}

/// The same as a string.
pub fn string(text: &[u8]) -> Result<Cow<'_, str>, Error> {
    str::from_utf8(text).map(Cow::from).or_else(|_| {
        let mut string = String::new();
        string.try_reserve_exact(2 * text.len())?;
        string.extend(letters(text));
        Ok(string.into())
    })
}

/// The line on which a piece of text ends, if it starts on `first_line`.
#[inline]
pub fn line_after(first_line: usize, text: &[u8]) -> usize {
    first_line + memchr_iter(b'\n', text).count()
}

/// Where `part`, which is a slice of `whole`, starts.
pub fn offset(part: &[u8], whole: &[u8]) -> usize {
    part.as_ptr().addr() - whole.as_ptr().addr()
}

pub fn refuse_nuls(text: &[u8], first_line: usize) -> Result<(), Error> {
    let Some(line) = memchr(0, text).map(|at| line_after(first_line, &text[..at])) else { return Ok(()) };
    Err(error!(
        InvalidArgument,
        "line {line} has a NUL byte, so the text is damaged, or is UTF-16 with no byte order mark"
    ))
}

/// The start of a text, for a message.
pub fn excerpt(text: &[u8]) -> arrayvec::ArrayString<32> {
    let mut excerpt = arrayvec::ArrayString::new();
    for &byte in text.trim_ascii().iter().take(excerpt.capacity()) {
        excerpt.push(if byte.is_ascii_graphic() || byte.is_ascii_whitespace() { byte.into() } else { '?' });
    }
    excerpt
}
