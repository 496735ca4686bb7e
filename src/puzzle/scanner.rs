//! Lines and tokens of a text, with line numbers for the errors. Nothing here allocates.

use crate::error::Error;

/// `at_line!(3, "...")` makes an `InvalidArgument` error whose sentence starts with "line 3".
macro_rules! at_line {
    ($line:expr, $($sentence:tt)*) => {
        $crate::error::error!(InvalidArgument, "line {}{}", $line, format_args!($($sentence)*))
    };
}
pub(super) use at_line;

#[derive(Clone, Copy)]
pub struct Line<'a> {
    /// From 1, as an editor shows it.
    pub number: usize,
    pub offset: usize,
    pub text: &'a str,
}

/// Lines end in LF, CRLF or CR.
pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let pieces = text.split_inclusive('\n').flat_map(|piece| piece.split_inclusive('\r'));
    let mut end = 0;
    let placed = pieces.map(move |piece| {
        end += piece.len();
        (end - piece.len(), piece)
    });
    placed
        .filter(|&(offset, piece)| !(piece == "\n" && text[..offset].ends_with('\r')))
        .zip(1..)
        .map(|((offset, piece), number)| Line { number, offset, text: piece.trim_end_matches(['\r', '\n']) })
}

#[derive(Clone)]
pub struct Scanner<'a> {
    rest: &'a str,
    pub line: usize,
    /// What starts a comment that runs to the end of its line.
    pub comment: Option<char>,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str, line: usize) -> Self {
        Self { rest: text, line, comment: None }
    }

    /// The next character that is no space or comment.
    pub fn peek(&mut self) -> Option<char> {
        loop {
            let next = self.rest.chars().next()?;
            if Some(next) == self.comment {
                self.take_while(|letter| !matches!(letter, '\r' | '\n'));
            } else if next.is_whitespace() {
                self.rest = &self.rest[next.len_utf8()..];
                self.line += usize::from(next == '\n' || next == '\r' && !self.rest.starts_with('\n'));
            } else {
                return Some(next);
            }
        }
    }

    /// `wanted` must refuse line ends.
    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let taken;
        (taken, self.rest) =
            self.rest.split_at(self.rest.find(|letter| !wanted(letter)).unwrap_or(self.rest.len()));
        taken
    }

    pub fn accept(&mut self, token: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    pub fn expect(&mut self, token: &str) -> Result<(), Error> {
        if self.accept(token) { Ok(()) } else { Err(self.unexpected(format_args!("'{token}'"))) }
    }

    pub fn unexpected(&mut self, wanted: impl std::fmt::Display) -> Error {
        match self.peek() {
            Some(found) => at_line!(self.line, " has {found:?} where {wanted} should be"),
            None => at_line!(self.line, " ends the text where {wanted} should be"),
        }
    }

    pub fn number(&mut self) -> Result<usize, Error> {
        if self.peek() == Some('-') {
            return Err(at_line!(self.line, " has a negative number, which is off the board"));
        }
        match self.take_while(|letter| letter.is_ascii_digit()) {
            "" => Err(self.unexpected("a whole number")),
            digits => digits.parse().map_err(|_| at_line!(self.line, " has a number that is far too large")),
        }
    }

    /// Reads `[item, item]`, with or without a last comma.
    pub fn list(&mut self, mut item: impl FnMut(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        self.expect("[")?;
        while !self.accept("]") {
            item(self)?;
            if !self.accept(",") && self.peek() != Some(']') {
                return Err(self.unexpected("',' or ']'"));
            }
        }
        Ok(())
    }

    pub fn finish(&mut self) -> Result<(), Error> {
        match self.peek() {
            None => Ok(()),
            Some(_) => {
                Err(at_line!(self.line, " has more after the end of the board; give one board at a time"))
            }
        }
    }
}
