//! Short cuts for the forms that solvers print by the million. Each gives what the general form would.

use super::block::{Ahead, Block, Form, Reading};
use super::shape::DATA_FROM;
use crate::error::Error;
use crate::puzzle::{Notation, Puzzle, Square};
use memchr::memchr_iter;

/// Reads a grid that `printed` has found.
pub fn grid(ahead: Ahead) -> Result<Block, Error> {
    let row = &ahead.rows[0];
    let text = row.text(ahead.text);
    let n = text.iter().position(|&byte| byte != b'.' && byte != b'Q').unwrap_or(0);
    let stride = n as u32 + if row.depth == 0 { 1 } else { 3 };
    let mut queens = Vec::new();
    queens.try_reserve_exact(n)?;
    queens.extend(
        memchr_iter(b'Q', text).map(|at| Square { row: at as u32 / stride, column: at as u32 % stride }),
    );
    Ok(Reading::new(row.line, Form::Matrix, Ok(Puzzle::from_grid(n, queens, None))).of(1))
}

/// Reads the likes of `0 2 4 1 3`: each column from 0 once, with a space or a comma between them.
pub fn list(ahead: Ahead) -> Result<Option<Block>, Error> {
    /// With fewer numbers, it could be a row of bits between two labels.
    const SHORTEST: usize = DATA_FROM + 1;
    let row = &ahead.rows[0];
    let mut columns = [0u8; u64::BITS as usize];
    let mut n = 0;
    let mut used = 0u64;
    let mut text = row.text(ahead.text).trim_ascii();
    while !text.is_empty() {
        let column;
        (column, text) = match *text {
            [tens @ b'1'..=b'5', ones @ b'0'..=b'9', ref rest @ ..] => {
                (10 * (tens - b'0') + (ones - b'0'), rest)
            }
            [ones @ b'0'..=b'9', ref rest @ ..] => (ones - b'0', rest),
            _ => return Ok(None),
        };
        let ([b',', b' ', rest @ ..] | [b' ' | b',', rest @ ..] | rest @ []) = text else { return Ok(None) };
        if used >> column & 1 != 0 {
            return Ok(None);
        }
        used |= 1 << column;
        columns[n] = column;
        n += 1;
        text = rest;
    }
    // Numbers that count up or down may label the columns of a grid.
    if n < SHORTEST
        || used != (1 << n) - 1
        || columns[0].abs_diff(columns[1]) == 1
        || ahead.flat_form.is_some()
    {
        return Ok(None);
    }
    let mut queens = Vec::new();
    queens.try_reserve_exact(n)?;
    queens.extend((0..).zip(&columns[..n]).map(|(row, &column)| Square { row, column: column.into() }));
    let mut reading = Reading::new(row.line, Form::Columns, Ok(Puzzle::from_grid(n, queens, None)));
    reading.notation = Some(Notation::FromZero);
    Ok(Some(reading.of(1)))
}
