//! Finds the answer in a *reply*, which is free text. No word of the answer is ignored: the reader of typed boards must
//! make exactly one board of it.
//!
//! `markers` finds the place of the answer, `markup` takes Markdown and LaTeX off it, and `phrases` knows the few words
//! that may stand beside a board.

mod markers;
mod markup;
mod phrases;

use super::reading::{Expected, Reading};
use super::text::{Text, line_after, offset, refuse_nuls, string};
use super::typed::{Boards, is_prose};
use crate::error::{Error, error};
use crate::formats::json::Json;
use markers::Scope;
use phrases::{is_a_claim, take_base, without_lead};

pub struct Answer {
    /// The line of the reply on which it starts.
    pub line: usize,
    /// `None` is a claim that there is no solution.
    pub board: Option<Reading>,
}

/// An error means that the reply is unreadable, unless it is a lack of memory.
pub fn answer(reply: &[u8], after: Option<&str>, expected: Expected) -> Result<Answer, Error> {
    let reply = Text::new(reply).take_rest()?;
    refuse_nuls(&reply, 1)?;
    let reply = markers::without_thinking(&string(&reply)?)?;
    let (scope, part) = markers::place(&reply, after)?;
    let mut text = match scope {
        Scope::Json => markup::plain(&string(&Text::new(&*Json(part.as_bytes()).as_text()?).take_rest()?)?)?,
        _ => markup::plain(part)?,
    };
    let (start, end) = match scope {
        Scope::Enclosed | Scope::Json => (0, text.len()),
        Scope::Following => (0, end_of_answer(&text)?),
        Scope::Unmarked if is_a_claim(&text) => (0, text.len()),
        Scope::Unmarked => (start_of_last_board(&text)?, text.len()),
    };
    let first_line = line_after(1, &reply.as_bytes()[..offset(part.as_bytes(), reply.as_bytes())]);
    let line = line_after(first_line, &text.as_bytes()[..end - text[start..end].trim_start().len()]);
    text.truncate(end);
    text.drain(..start);

    let base = take_base(&mut text).or(expected.base);
    let (size, rest) = without_lead(&text);
    if is_a_claim(if scope == Scope::Unmarked && start > 0 { "" } else { rest }) {
        return Ok(Answer { line, board: None });
    }
    let board = only_board(rest, Expected { base, ..expected }, scope)?;
    if let Some(size) = size.filter(|&size| size as usize != board.n) {
        return Err(error!(
            InvalidArgument,
            "the answer gives the size as {size}, but has a board of {}", board.n
        ));
    }
    Ok(Answer { line, board: Some(board) })
}

/// The answer after a label is the rest of that line, or else the next paragraph. It takes in any lines that follow
/// until there is prose, so that a second board is not overlooked.
fn end_of_answer(text: &str) -> Result<usize, Error> {
    let mut end = text.len() - without_lead(text).1.len();
    let mut is_in_paragraph = text[..end].contains('\n');
    let mut open_brackets = 0;
    for (index, line) in text[end..].split_inclusive('\n').enumerate() {
        is_in_paragraph &= !line.trim().is_empty();
        if index > 0 && !is_in_paragraph && open_brackets <= 0 && is_prose(line)? {
            break;
        }
        open_brackets += opened_brackets(line);
        end += line.len();
    }
    Ok(end)
}

/// The start of the lines after the last prose. If there are none, that of the last line.
fn start_of_last_board(text: &str) -> Result<usize, Error> {
    let (mut start, mut open_brackets) = (text.len(), 0);
    for line in text.split_inclusive('\n').rev() {
        open_brackets -= opened_brackets(line);
        if open_brackets <= 0 && is_prose(line)? {
            return Ok(if text[start..].trim().is_empty() { start - line.len() } else { start });
        }
        start -= line.len();
    }
    Ok(0)
}

/// How many more square brackets a line opens than it closes.
fn opened_brackets(line: &str) -> isize {
    line.bytes().map(|byte| isize::from(byte == b'[') - isize::from(byte == b']')).sum()
}

/// With no marker, other boards may stand before the last, but not on the line above it.
fn only_board(text: &str, expected: Expected, scope: Scope) -> Result<Reading, Error> {
    let mut boards = Boards::new(Text::new(text.as_bytes()), expected);
    let mut last = boards.next()?;
    let mut rival = None;
    while let Some(next) = boards.next()? {
        let line = next.line;
        let before = last.replace(next).filter(|before| scope != Scope::Unmarked || before.line + 1 >= line);
        rival = if scope == Scope::Unmarked { before } else { rival.or(before) };
    }
    match (last, rival) {
        (Some(refused), _) | (_, Some(refused)) if refused.is_refused() => {
            let cause = refused.board.unwrap_err();
            Err(Error::new(cause.kind(), format_args!("in the answer, {cause}")))
        }
        (_, Some(_)) => Err(error!(InvalidArgument, "the answer has more than one board")),
        // `0` and `None` are more likely a count, or a way to give up.
        (Some(reading), _) if reading.n > 1 || expected.n.is_none_or(|n| n == 1) => Ok(reading),
        _ => Err(error!(InvalidArgument, "the answer is no board, and no claim that there is no solution")),
    }
}
