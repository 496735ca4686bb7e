//! Reading JSON values in place, and writing JSON strings. Neither allocates.

use super::read::letters;
use crate::error::{Error, error};
use crate::memory::collect;
use crate::puzzle::Square;
use hifijson::escape::Lex as _;
use hifijson::str::LexWrite as _;
use hifijson::{Expect, Lex, Read as _, SliceLexer};
use std::fmt::{self, Display, Write};

/// Each level of brackets takes some stack, of which a caller may have little.
const DEEPEST: usize = 100;

/// The text of one valid JSON value.
#[derive(Clone, Copy)]
pub struct Json<'a>(pub &'a [u8]);

impl<'a> Json<'a> {
    /// The value with which a text starts, if it is valid.
    pub fn at_start_of(text: &'a [u8]) -> Option<Self> {
        let mut lexer = SliceLexer::new(text);
        skip(&mut lexer).ok()?;
        Some(Self(&text[..text.len() - lexer.as_slice().len()]))
    }

    pub fn is_null(self) -> bool {
        self.0 == b"null"
    }

    pub fn is_list(self) -> bool {
        self.0[0] == b'['
    }

    pub fn is_object(self) -> bool {
        self.0[0] == b'{'
    }

    pub fn is_string(self) -> bool {
        self.0[0] == b'"'
    }

    /// Its value, if it is a whole number. `3.0` is one, as many programs write that for 3.
    pub fn integer(self) -> Option<i64> {
        let text = str::from_utf8(self.0).ok()?;
        let whole = text.split_once('.').filter(|(_, fraction)| fraction.bytes().all(|digit| digit == b'0'));
        whole.map_or(text, |(whole, _)| whole).parse().ok()
    }

    /// The items of a list. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.parts(self.is_list())
    }

    /// The keys of an object, without their quotes, and its values. Any other value has none.
    pub fn members(self) -> impl Iterator<Item = (&'a [u8], Self)> + Clone {
        let mut parts = self.parts(self.is_object());
        std::iter::from_fn(move || {
            let key = parts.next()?.0;
            Some((&key[1..key.len() - 1], parts.next()?))
        })
    }

    pub fn get(self, key: &str) -> Option<Self> {
        self.members().find(|&(name, _)| name == key.as_bytes()).map(|(_, value)| value)
    }

    /// The values inside the brackets. One bracket, comma or colon stands before each.
    fn parts(self, has_parts: bool) -> impl Iterator<Item = Self> + Clone {
        let mut rest = if has_parts { self.0 } else { &[] };
        std::iter::from_fn(move || {
            let start = rest.trim_ascii_start().get(1..)?.trim_ascii_start();
            let value = Self::at_start_of(start)?;
            rest = &start[value.0.len()..];
            Some(value)
        })
    }

    /// The text of a string, with its escapes undone. Half a surrogate pair becomes the replacement character. Any other
    /// value gives its JSON, on one line.
    pub fn as_text(self) -> Result<Vec<u8>, Error> {
        if !self.is_string() {
            return Ok(collect(
                self.0.iter().map(|&byte| if byte.is_ascii_whitespace() { b' ' } else { byte }),
            )?);
        }
        let mut text = Vec::new();
        // No escape is shorter than the character that it stands for.
        text.try_reserve_exact(self.0.len())?;
        let copy = |piece: &mut &[u8], text: &mut Vec<u8>| {
            text.extend_from_slice(piece);
            Ok::<_, hifijson::str::Error>(())
        };
        let unescape = |lexer: &mut SliceLexer, text: &mut Vec<u8>| {
            let letter = lexer.take_next().and_then(|kind| lexer.escape(kind).ok());
            let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
            text.extend_from_slice(letter.encode_utf8(&mut [0; 4]).as_bytes());
            Ok(())
        };
        let outcome = SliceLexer::new(&self.0[1..]).str_fold(text, copy, unescape);
        outcome.map_err(|cause| error!(InvalidArgument, "a string cannot be read: {cause}"))
    }
}

/// As it was written, but on one line.
impl Display for Json<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        // A line end can stand only between values, so leaving it out changes nothing.
        letters(self.0)
            .filter(|letter| !matches!(letter, '\n' | '\r'))
            .try_for_each(|letter| out.write_char(letter))
    }
}

/// Passes over the value with which a text starts.
pub fn skip(lexer: &mut impl Lex) -> Result<(), hifijson::Error> {
    skip_within(lexer.peek_next().ok_or(Expect::Value)?, lexer, DEEPEST)
}

/// The value may have `depth` levels of brackets.
fn skip_within<L: Lex>(next: u8, lexer: &mut L, depth: usize) -> Result<(), hifijson::Error> {
    match next {
        b'[' | b'{' if depth == 0 => Err(hifijson::Error::Depth),
        b'[' => lexer.discarded().seq(b']', L::ws_peek, |next, lexer| skip_within(next, lexer, depth - 1)),
        b'{' => lexer.discarded().seq(b'}', L::ws_peek, |_, lexer| {
            lexer.expect(L::ws_peek, b'"').ok_or(Expect::String)?;
            lexer.str_ignore()?;
            lexer.expect(L::ws_peek, b':').ok_or(Expect::Colon)?;
            skip_within(lexer.ws_peek().ok_or(Expect::Value)?, lexer, depth - 1)
        }),
        _ => hifijson::ignore::parse(next, lexer),
    }
}

/// Prints a text as a JSON string.
#[derive(Debug)]
pub struct Quoted<'a>(pub &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('"')?;
        for letter in self.0.chars() {
            match letter {
                '"' | '\\' => write!(out, "\\{letter}")?,
                ..' ' => write!(out, "\\u{:04x}", letter as u32)?,
                _ => out.write_char(letter)?,
            }
        }
        out.write_char('"')
    }
}

/// Prints a whole number so that every JSON reader keeps it exact. From 2^53 on, that takes a string.
#[derive(Clone, Copy, Debug)]
pub struct Exact(pub u128);

impl Exact {
    /// Its value, if a double holds that and its neighbours.
    pub fn as_number(self) -> Option<u64> {
        (self.0 < 1 << f64::MANTISSA_DIGITS).then_some(self.0 as u64)
    }
}

impl Display for Exact {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let quote = if self.as_number().is_some() { "" } else { "\"" };
        write!(out, "{quote}{}{quote}", self.0)
    }
}

/// Prints a value, or `null`.
pub struct OrNull<Value>(pub Option<Value>);

impl<Value: Display> Display for OrNull<Value> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(out),
            None => out.write_str("null"),
        }
    }
}

/// Prints items as a JSON list.
pub struct List<Items>(pub Items);

impl<Items: Iterator<Item: Display> + Clone> Display for List<Items> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_char('[')?;
        for (index, item) in self.0.clone().enumerate() {
            write!(out, "{}{item}", if index == 0 { "" } else { "," })?;
        }
        out.write_char(']')
    }
}

/// Prints the members of an entry, without its braces: `"n":4,"queens":[[0,1]]`, and `blocked` if there are any.
pub struct Members<'a> {
    pub n: usize,
    pub queens: &'a [Square],
    pub blocked: &'a [Square],
}

impl Display for Members<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let pair = |square: &Square| List([square.row, square.column].into_iter());
        write!(out, r#""n":{},"queens":{}"#, self.n, List(self.queens.iter().map(pair)))?;
        if self.blocked.is_empty() {
            return Ok(());
        }
        write!(out, r#","blocked":{}"#, List(self.blocked.iter().map(pair)))
    }
}
