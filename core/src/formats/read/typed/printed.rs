//! Short cuts for the four forms that solvers print by the million. Each gives what the two steps would give.

use super::cells::leading_number;
use super::kinds::SMALLEST;
use super::lists;
use crate::bits::Bits;
use crate::error::Error;
use crate::formats::read::reading::{Expected, Form, Reading};
use crate::formats::read::text::Text;
use crate::limits::MAX_GRID_N;
use crate::memory::push;
use crate::puzzle::{Puzzle, Square};
use memchr::{memchr, memchr_iter};
use std::io::Read;

/// Consumes the board that starts on the next line, if it is in one of these forms. That line has `length` bytes, and
/// `depth` brackets are open before it. `columns` is room to work in.
#[inline]
pub fn board(
    text: &mut Text<impl Read>,
    length: usize,
    depth: usize,
    expected: Expected,
    columns: &mut Vec<u32>,
) -> Result<Option<Reading>, Error> {
    let line = text.line;
    let (puzzle, length) = match (depth, &text.ahead()[..length]) {
        (0, [b'[', list @ .., b']', b'\n'] | [list @ .., b'\n']) if is_a_list(list, columns)? => {
            text.consume(length);
            return lists::flat(expected, line, columns).map(Some);
        }
        (0, [pairs @ .., b')', b'\n']) if are_pairs(pairs, columns)? => {
            text.consume(length);
            return lists::squares(expected, line, columns.as_chunks().0, false).map(Some);
        }
        (0, [b'.' | b'Q' | b'x', .., b'\n']) if length <= MAX_GRID_N + 1 => {
            (rows(text, length - 1)?, length * (length - 1))
        }
        (1, [b'[', b'"', rows @ .., b'"', b']', b',']) => {
            (grid(rows, memchr(b'"', rows).unwrap_or(0), b"\",\"")?, length)
        }
        _ => return Ok(None),
    };
    Ok(puzzle.map(|puzzle| Reading::new(line, Form::Matrix, Ok(puzzle))).inspect(|_| text.consume(length)))
}

/// Reads the likes of `0 2 4 1 3`, unless they could be the labels of a grid or one of its rows.
#[inline]
fn is_a_list(mut text: &[u8], columns: &mut Vec<u32>) -> Result<bool, Error> {
    /// Any more might not fit.
    const MOST_DIGITS: usize = 9;
    let between: &[u8] = if text.iter().take(MOST_DIGITS).any(|&byte| byte == b',') { b", " } else { b" " };
    columns.clear();
    while !text.is_empty() {
        let (mut column, mut digits) = (0, 0);
        while let [digit @ b'0'..=b'9', rest @ ..] = text
            && digits < MOST_DIGITS
            && (digits == 0 || column > 0)
        {
            (column, digits, text) = (10 * column + u32::from(digit - b'0'), digits + 1, rest);
        }
        if digits == 0 {
            let Some(rest) = text.strip_prefix(b"-1") else { return Ok(false) };
            (column, text) = (Puzzle::OPEN, rest);
        }
        text = match (between, text) {
            ([_], [b' ', rest @ ..]) | ([_, _], [b',', b' ', rest @ ..]) | (_, rest @ []) => rest,
            _ => return Ok(false),
        };
        push(columns, column)?;
    }
    let [first, inner @ .., _] = &columns[..] else { return Ok(false) };
    Ok(columns.len() >= SMALLEST && first.abs_diff(inner[0]) != 1 && inner.iter().any(|&column| column > 1))
}

/// Reads the rows and columns of `(0,1) (1,3) (2,0) (3,2`, in turn.
fn are_pairs(text: &[u8], numbers: &mut Vec<u32>) -> Result<bool, Error> {
    let Ok(mut rest) = str::from_utf8(text) else { return Ok(false) };
    numbers.clear();
    for before in ["("].into_iter().chain([",", ") ("].into_iter().cycle()) {
        let Some((number, after)) = rest.strip_prefix(before).and_then(leading_number) else { break };
        push(numbers, number)?;
        rest = after;
    }
    Ok(rest.is_empty() && numbers.len() >= 2 * SMALLEST && numbers.len().is_multiple_of(2))
}

/// Reads a row on each line, if the end of the text, an empty line or a word such as `Next` follows them.
#[inline]
fn rows(text: &mut Text<impl Read>, n: usize) -> Result<Option<Puzzle>, Error> {
    let ends_a_row = |bytes: &[u8]| bytes[..bytes.len() / (n + 1) * (n + 1)].ends_with(b"\n");
    while text.ahead().len() <= n * (n + 1) && ends_a_row(text.ahead()) && text.fill()? {}
    match text.ahead().split_at_checked(n * (n + 1)) {
        Some((
            [rows @ .., b'\n'],
            [] | [b'\n', ..] | [b'A'..=b'P' | b'R'..=b'W', b'a'..=b'z', b'a'..=b'z', ..],
        )) => grid(rows, n, b"\n"),
        _ => Ok(None),
    }
}

/// Reads n rows of `.`, `Q` and `x`, with `between` after each but the last.
#[inline]
fn grid(text: &[u8], n: usize, between: &[u8]) -> Result<Option<Puzzle>, Error> {
    let stride = n + between.len();
    if !(SMALLEST..=MAX_GRID_N).contains(&n) || text.len() + between.len() != n * stride {
        return Ok(None);
    }
    let count = |mark| memchr_iter(mark, text).count();
    let (frees, queens) = (count(b'.'), count(b'Q'));
    let crosses = if frees + queens < n * n { count(b'x') } else { 0 };
    let has_its_gaps =
        text[n..].chunks(stride).all(|gap| gap.iter().zip(between).all(|(one, other)| one == other));
    // In an answer, n crosses may be the queens.
    if frees + queens + crosses != n * n || !has_its_gaps || queens == 0 && crosses == n {
        return Ok(None);
    }
    let square = |at: usize| Square { row: at as u32 / stride as u32, column: at as u32 % stride as u32 };
    let mut placed = Vec::new();
    placed.try_reserve_exact(queens)?;
    placed.extend(memchr_iter(b'Q', text).map(square));
    let mut blocked = (crosses > 0).then(|| Bits::new(n * n)).transpose()?;
    if let Some(blocked) = &mut blocked {
        let marks = text.chunks(stride).flat_map(|row| &row[..n]);
        marks.enumerate().filter(|&(_, &mark)| mark == b'x').for_each(|(at, _)| blocked.set(at));
    }
    Ok(Some(Puzzle::from_grid(n, placed, blocked)))
}
