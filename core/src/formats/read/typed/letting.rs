//! CSPLib's parameter files: `letting n = 8`, with `init` for placed queens (problem 079, counted from 0) or `blocks`
//! for blocked squares (problem 080, counted from 1). `$` starts a comment.

use super::cells::leading_number;
use crate::error::{Error, error};
use crate::formats::read::reading::{Form, Reading, refusal};
use crate::formats::read::text::{excerpt, string};
use crate::memory::push;
use crate::puzzle::Puzzle;

const NAMES: [&str; 3] = ["n", "init", "blocks"];

/// Gathers the lines of some statements.
#[derive(Default)]
pub struct Statements {
    /// Without its comments.
    text: String,
    first_line: usize,
    last_line: usize,
    open_brackets: usize,
}

impl Statements {
    pub fn are_under_way(&self) -> bool {
        !self.text.is_empty()
    }

    /// Takes the line if it belongs to them.
    pub fn add(&mut self, line: usize, bytes: &[u8]) -> Result<bool, Error> {
        let code = string(bytes.split(|&byte| byte == b'$').next().unwrap_or_default())?;
        let is_finished = self.open_brackets == 0
            && self.text.trim_end().ends_with(|last: char| last == ']' || last.is_numeric());
        if is_finished && !code.trim().is_empty() && !code.trim().starts_with("letting") {
            return Ok(false);
        } else if code.trim().is_empty() {
            return Ok(true);
        } else if self.text.is_empty() {
            (self.first_line, self.last_line) = (line, line);
        }
        let line_ends = line - std::mem::replace(&mut self.last_line, line);
        self.text.try_reserve(line_ends + code.len())?;
        self.text.extend(std::iter::repeat_n("\n", line_ends).chain([&*code]));
        self.open_brackets =
            (self.open_brackets + code.matches('[').count()).saturating_sub(code.matches(']').count());
        Ok(true)
    }

    /// Gives their board, and starts afresh.
    pub fn end(&mut self) -> Reading {
        let Self { text, first_line, .. } = std::mem::take(self);
        Reading::new(first_line, Form::Pairs, read(first_line, &text))
    }
}

fn read(line: usize, text: &str) -> Result<Puzzle, Error> {
    let mut words = Words { rest: text, line };
    let mut puzzle = None;
    let mut squares = Vec::new();
    let mut is_set = [false; NAMES.len()];
    while !words.rest.trim_start().is_empty() {
        words.expect("letting")?;
        let Some(name) = NAMES.iter().position(|name| words.take(name)) else {
            return Err(words.unexpected("n, init or blocks; write any other constraint as blocks"));
        };
        if std::mem::replace(&mut is_set[name], true) {
            return Err(refusal!(words.line, "sets {} a second time", NAMES[name]));
        } else if !words.take("be") {
            words.expect("=")?;
        }
        if name == 0 {
            puzzle = Some(Puzzle::new(words.number()?).map_err(|cause| cause.at_line(words.line))?);
            continue;
        }
        words.expect("[")?;
        while !words.take("]") {
            let square = words.square()?;
            push(&mut squares, (words.line, name, square))?;
            words.take(",");
        }
    }
    let mut puzzle =
        puzzle.ok_or_else(|| refusal!(line, "starts statements that have no 'letting n = ...'"))?;
    for (line, name, [row, column]) in squares {
        let (base, name) = (name - 1, NAMES[name]);
        let last = puzzle.size() - 1 + base;
        if row.min(column) < base || row.max(column) > last {
            return Err(refusal!(
                line,
                "has [{row},{column}], but in {name} rows and columns run from {base} to {last}"
            ));
        }
        if base == 1 { puzzle.block(row - 1, column - 1)? } else { puzzle.place(row, column)? }
    }
    Ok(puzzle)
}

struct Words<'a> {
    rest: &'a str,
    line: usize,
}

impl Words<'_> {
    fn skip_blanks(&mut self) {
        let (blanks, rest) = self.rest.split_at(self.rest.len() - self.rest.trim_start().len());
        self.line += blanks.matches('\n').count();
        self.rest = rest;
    }

    /// Passes over a word or a sign, if that comes next.
    fn take(&mut self, word: &str) -> bool {
        self.skip_blanks();
        let is_whole =
            |rest: &&str| !(word.starts_with(char::is_alphabetic) && rest.starts_with(char::is_alphanumeric));
        self.rest.strip_prefix(word).filter(is_whole).map(|rest| self.rest = rest).is_some()
    }

    fn expect(&mut self, sign: &str) -> Result<(), Error> {
        if self.take(sign) { Ok(()) } else { Err(self.unexpected(sign)) }
    }

    fn number(&mut self) -> Result<usize, Error> {
        self.skip_blanks();
        let (number, rest) = leading_number(self.rest).ok_or_else(|| self.unexpected("a whole number"))?;
        if number == u32::MAX {
            return Err(error!(TooLarge, "line {} has a number that is far too large", self.line));
        }
        self.rest = rest;
        Ok(number as usize)
    }

    fn square(&mut self) -> Result<[usize; 2], Error> {
        self.expect("[")?;
        let row = self.number()?;
        self.expect(",")?;
        let column = self.number()?;
        self.expect("]").map(|()| [row, column])
    }

    fn unexpected(&self, wanted: &str) -> Error {
        refusal!(
            self.line,
            "has {:?}, but CSPLib needs {wanted}",
            excerpt(self.rest.lines().next().unwrap_or_default().as_bytes())
        )
    }
}
