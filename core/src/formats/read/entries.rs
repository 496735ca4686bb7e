//! A *collection*: a series of entries with any white space between them, read as a stream.

use super::entry::{Entry, misplaced, no_entry};
use super::text::{Text, excerpt, line_after, refuse_nuls, visible};
use crate::error::{Error, error};
use crate::formats::json::{self, Json};
use crate::memory::copied;
use std::io::Read;

/// The entries of a collection, in constant memory. Each is given as soon as its last brace has arrived.
///
/// Text that is no entry still gives an [`Entry`], whose [`puzzle`](Entry::puzzle) names the cause. An error here means
/// that nothing more can be read, and is the last item.
///
/// ```
/// let text = "{\"n\":4,\"queens\":[[0,1]]}\n{\"n\":8,\"queens\":[]}";
/// for (entry, n) in nqueens_core::Entries::new(text.as_bytes()).zip([4, 8]) {
///     assert_eq!(entry?.puzzle()?.size(), n);
/// }
/// # Ok::<(), nqueens_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Entries<Source> {
    text: Text<Source>,
    /// The indentation of the last entry, if it was damaged. The lines that go on with it are part of that damage.
    damaged: Option<usize>,
    has_failed: bool,
}

impl<Source> From<Text<Source>> for Entries<Source> {
    fn from(text: Text<Source>) -> Self {
        Self { text, damaged: None, has_failed: false }
    }
}

impl<Source: Read> Entries<Source> {
    /// Reads `source` as it goes.
    pub fn new(source: Source) -> Self {
        Text::new(source).into()
    }

    fn read(&mut self) -> Result<Option<Entry>, Error> {
        while let Some(indentation) = self.skip_white_space()? {
            let line = self.text.line;
            let first = self.text.ahead()[0];
            let mut lexer = Lexer { text: &mut self.text, at: 0, failure: Ok(()) };
            let outcome = matches!(first, b'{' | b'[').then(|| json::skip(&mut lexer));
            let Lexer { at, failure, .. } = lexer;
            failure?;
            let is_within_damage = self.damaged.is_some_and(|outer| {
                indentation > outer || indentation == outer && matches!(first, b'}' | b']' | b'"')
            });
            if outcome == Some(Ok(())) {
                let value = Json(&self.text.ahead()[..at]);
                // A square such as `{"row": 0, "col": 1}` is no entry of its own.
                if !is_within_damage || value.get("n").or(value.get("answer")).is_some() {
                    let entry = Entry::new(line, copied(value.0)?);
                    self.damaged = None;
                    self.text.consume(at);
                    return Ok(Some(entry));
                }
            }
            let (end, first_line_end) = (self.text.line_end(at)?, self.text.line_end(0)?);
            let cause = fault(&self.text.ahead()[..end], at, line, outcome.and_then(Result::err));
            self.text.consume(first_line_end);
            if is_within_damage {
                continue;
            }
            self.damaged = matches!(first, b'{' | b'[').then_some(indentation);
            return Ok(Some(Entry::damaged(line, cause)));
        }
        Ok(None)
    }

    /// Gives the indentation of what follows, or `None` at the end.
    fn skip_white_space(&mut self) -> Result<Option<usize>, Error> {
        let mut indentation = 0;
        while !self.text.ahead().is_empty() || self.text.fill()? {
            let ahead = self.text.ahead();
            let blanks = visible(ahead).unwrap_or(ahead.len());
            indentation =
                memchr::memrchr(b'\n', &ahead[..blanks]).map_or(indentation + blanks, |end| blanks - end - 1);
            self.text.consume(blanks);
            if !self.text.ahead().is_empty() {
                return Ok(Some(indentation));
            }
        }
        Ok(None)
    }
}

impl<Source: Read> Iterator for Entries<Source> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let entry = if self.has_failed { None } else { self.read().transpose() }?;
        self.has_failed = entry.is_err();
        Some(entry)
    }
}

/// Why a text is no entry. It starts on `first_line`, and the JSON library has stopped at `at`.
fn fault(text: &[u8], at: usize, first_line: usize, cause: Option<hifijson::Error>) -> Error {
    if let Err(cause) = refuse_nuls(text, first_line) {
        return cause;
    }
    let at_a_line_end = at == text.len()
        || text[..at].ends_with(b"\n")
            && cause.as_ref().is_some_and(|cause| matches!(cause, hifijson::Error::Str(_)));
    // The library may have stopped in the middle of a word.
    let at = at - text[..at].iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
    let (before, rest) = text.split_at(at);
    let line = line_after(first_line, before);
    let word = &rest[..rest.iter().take_while(|byte| byte.is_ascii_alphabetic()).count()];
    let is_cut_off = at_a_line_end || rest.starts_with(b"{") && line > first_line;
    match (misplaced(rest), cause) {
        (Some(what), _) => error!(InvalidArgument, "line {line} has {what}"),
        (_, None) => no_entry(line),
        _ if is_cut_off => {
            error!(InvalidArgument, "line {first_line} starts an entry that is cut off")
        }
        _ if ["nan", "inf", "infinity"].iter().any(|name| word.eq_ignore_ascii_case(name.as_bytes())) => {
            error!(InvalidArgument, "line {line} has {}, which JSON lacks; write null", excerpt(word))
        }
        (_, Some(cause)) => {
            error!(InvalidArgument, "line {line} is no valid JSON: {cause}, at {:?}", excerpt(rest))
        }
    }
}

/// Lets the JSON library read ahead in a text, without consuming it.
struct Lexer<'a, Source> {
    text: &'a mut Text<Source>,
    at: usize,
    failure: Result<(), Error>,
}

impl<Source: Read> hifijson::Read for Lexer<'_, Source> {
    #[inline]
    fn skip_until(&mut self, mut stop: impl FnMut(u8) -> bool) {
        match self.text.find(self.at, |bytes| bytes.iter().position(|&byte| stop(byte))) {
            Ok(at) => self.at = at,
            Err(cause) => self.failure = Err(cause),
        }
    }

    #[inline]
    fn peek_next(&mut self) -> Option<u8> {
        if self.at == self.text.ahead().len() {
            self.skip_until(|_| true);
        }
        self.text.ahead().get(self.at).copied().filter(|_| self.failure.is_ok())
    }

    #[inline]
    fn take_next(&mut self) -> Option<u8> {
        self.peek_next().inspect(|_| self.at += 1)
    }
}
