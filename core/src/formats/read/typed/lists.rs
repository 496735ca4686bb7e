//! Makes a board of a list of columns, or of a list of squares.

use super::cells::Cell;
use super::kinds::SMALLEST;
use crate::bits::Bits;
use crate::error::{Counted, Error, error};
use crate::formats::read::reading::{Expected, Form, Reading, refusal};
use crate::memory::collect;
use crate::puzzle::{Notation, Puzzle, Square};

const OPEN: u32 = Puzzle::OPEN;

/// The item of a list that starts with this cell, and otherwise is this number.
pub fn column(cell: Cell, number: u32) -> u32 {
    if cell == Cell::Open { OPEN } else { number.min(OPEN - 1) }
}

/// How many different numbers up to `most` there are.
#[inline]
fn different(numbers: impl Iterator<Item = u32>, most: usize) -> Result<usize, Error> {
    let numbers = numbers.filter(|&number| number as usize <= most);
    if most < u64::BITS as usize {
        return Ok(numbers.fold(0u64, |seen, number| seen | 1 << number).count_ones() as usize);
    }
    let mut seen = Bits::new(most + 1)?;
    numbers.for_each(|number| seen.set(number as usize));
    Ok(seen.ones().count())
}

/// Reads numbers as columns, unless the user has named another form.
#[inline]
pub fn flat(expected: Expected, line: usize, values: &[u32]) -> Result<Reading, Error> {
    let (count, n) = (Counted(values.len(), "number"), values.len().isqrt());
    let board = match (expected.form, values.as_chunks()) {
        (Some(Form::Pairs), (pairs, [])) => return squares(expected, line, pairs, false),
        (Some(Form::Pairs), _) => Err(refusal!(line, "has {count}, but pairs need an even count")),
        (Some(Form::Matrix), _) if n * n == values.len() && values.iter().all(|&value| value <= 1) => {
            let ones = (0..).zip(values).filter(|&(_, &value)| value == 1);
            let queens = ones.map(|(at, _)| Square { row: at / n as u32, column: at % n as u32 });
            Ok(Puzzle::from_grid(n, collect(queens)?, None))
        }
        (Some(Form::Matrix), _) => Err(refusal!(line, "has {count}, but no square of 0 and 1")),
        _ => return columns(expected, line, values),
    };
    Ok(Reading::new(line, Form::Matrix, board))
}

/// The first of such numbers may be the size, and a list without it may be a board too.
pub fn one_on_each_line(
    expected: Expected,
    line: usize,
    values: &[u32],
    has_a_size: bool,
) -> Result<Reading, Error> {
    let (n, is_n_known) = (values.len() as u32, has_a_size || expected.n == Some(values.len()));
    if values[0] != n - 1 || n <= 2 || values.contains(&n) || is_n_known {
        return flat(expected, line, values);
    } else if values[1..].contains(&values[0]) {
        return flat(expected, line, &values[1..]);
    }
    let cause =
        refusal!(line, "may be the size or the first column; put n = ... on a line above the columns");
    Ok(Reading::refused(line, cause))
}

#[inline]
pub fn columns(expected: Expected, line: usize, values: &[u32]) -> Result<Reading, Error> {
    let n = values.len();
    let placed = || (0..).zip(values.iter().copied()).filter(|&(_, value)| value != OPEN);
    let has_a_zero = values.iter().any(|&value| value == 0 || value == OPEN);
    let own_base =
        if has_a_zero { Some(0) } else { values.iter().any(|&value| value as usize >= n).then_some(1) };
    let notation = expected.base.or(own_base).map(|base| Notation::from_one_if(base == 1));
    let base = u32::from(notation == Some(Notation::FromOne));
    let different = different(values.iter().copied(), n)?;
    let count = placed().count();
    let is_surely_columns = expected.form.is_some() || expected.n == Some(n);

    let board = if !expected.is_an_answer() && different < count
        || 2 * different <= count && count > 1 && !is_surely_columns
    {
        let cause = refusal!(
            line,
            "has {} that repeat or leave the board, so they are no columns",
            Counted(n, "number")
        );
        Err(cause.with_hint(if expected.is_an_answer() {
            "or say whether the form is columns, pairs or matrix"
        } else {
            "try a grid"
        }))
    } else if let Some((row, column)) = placed().find(|&(_, column)| column.wrapping_sub(base) as usize >= n)
    {
        Err(match expected.is_an_answer() && n > 1 {
            true => error!(NoSolution, "the queen at row {}, column {column} is off the board", row + base),
            false => refusal!(
                line,
                "has column {column}, but in a list of {n} the columns run from {base} to {}",
                n as u32 - 1 + base
            ),
        })
    } else {
        let mut queens = Vec::new();
        queens.try_reserve_exact(count)?;
        queens.extend(placed().map(|(row, column)| Square { row, column: column - base }));
        with_queens(line, n, queens)
    };
    Ok(Reading { line, form: Form::Columns, n, board, notation })
}

/// A whole board of (row, column) pairs, or of the ranks and files of chess squares.
pub fn squares(
    expected: Expected,
    line: usize,
    pairs: &[[u32; 2]],
    is_chess: bool,
) -> Result<Reading, Error> {
    let n = pairs.len();
    let own_base = u32::from(pairs.iter().all(|pair| !pair.contains(&0)));
    let base = if is_chess { 1 } else { expected.base.unwrap_or(own_base) };
    let fits = pairs.as_flattened().iter().all(|number| (number.wrapping_sub(base) as usize) < n);
    let [rows, columns] = [0, 1].map(|side| different(pairs.iter().map(|pair| pair[side]), n));
    let (rows, columns) = (rows?, columns?);
    // An answer that repeats a few rows or columns is a wrong board. With more repeats it may be several boards.
    let is_wrong =
        expected.is_an_answer() && (rows.max(columns) == n || n >= SMALLEST && 2 * rows.max(columns) > n);
    let board = if fits && (rows.min(columns) == n || is_wrong) {
        // Rank n is the top row.
        let row = |number| if is_chess { n as u32 - number } else { number - base };
        let mut queens =
            collect(pairs.iter().map(|pair| Square { row: row(pair[0]), column: pair[1] - base }))?;
        queens.sort_unstable();
        with_queens(line, n, queens)
    } else {
        let cause = refusal!(line, "starts squares that make no whole board");
        Err(if expected.is_an_answer() {
            cause
        } else {
            cause.with_hint(r#"give a few queens as an entry, such as {"n":8,"queens":[[0,1]]}"#)
        })
    };
    let notation = if is_chess { Notation::Chess } else { Notation::from_one_if(base == 1) };
    Ok(Reading { notation: Some(notation), ..Reading::new(line, Form::Pairs, board) })
}

#[inline]
fn with_queens(line: usize, n: usize, queens: Vec<Square>) -> Result<Puzzle, Error> {
    Puzzle::new(n).map_err(|cause| cause.at_line(line))?;
    Ok(Puzzle::from_grid(n, queens, None))
}
