//! Lists of numbers: each row's column, and the flat lists that look like that.

use super::block::{Ahead, Block, Form, Purpose, Reading, refusal};
use super::lex::*;
use super::prose::YEARS_FROM;
use super::rows::TextRow;
use super::shape::{DATA_FROM, Shape};
use super::squares;
use crate::error::{Counted, Error, error};
use crate::limits::MAX_GRID_N;
use crate::memory::{collect, push};
use crate::puzzle::{Notation, Puzzle, Square};

const HINT: &str = "read as a list of columns, such as 1 3 0 2, with -1 for an open row";
const OPEN: u32 = Puzzle::OPEN;

/// One list, on one row or with a number on each.
pub fn read(ahead: Ahead) -> Result<Block, Error> {
    let first = &ahead.rows[0];
    let text = ahead.rows[0].text(ahead.text);
    let lone = |row: &TextRow| {
        let mut items = atoms(row.text(ahead.text));
        items.next().filter(|_| row.shape == Shape::Numbers && items.next().is_none())
    };
    let Some(number) = lone(first) else { return Ok(list(ahead, &ahead.rows[..1], text)?.of(1)) };
    let column =
        ahead.rows.iter().take_while(|row| row.shape == Shape::Blank || row.is_bare() && lone(row).is_some());
    let is_packed = |number: &[u8]| {
        number.len() >= DATA_FROM
            && number.iter().all(|&digit| usize::from(digit.wrapping_sub(b'0')) <= number.len())
    };
    let are_packed = ahead.purpose.is_for_answers() && column.clone().filter_map(lone).take(3).all(is_packed)
        || ahead.flat_form.is_some_and(|form| matches!(form, Form::Digits | Form::Matrix))
            && is_packed(number);
    if are_packed || column.clone().filter_map(lone).nth(1).is_none() {
        return Ok(Block { rows: 1, reading: lone_number(ahead, number)? });
    }
    // A blank line ends the list if it is whole.
    let mut count = 0;
    let mut greatest = 0;
    let rows = column.take_while(|row| {
        let Some(number) = lone(row) else { return count < DATA_FROM || greatest > count };
        (count, greatest) = (count + 1, greatest.max(digits(number).unwrap_or(0) as usize));
        true
    });
    let rows = &ahead.rows[..rows.count()];
    Ok(Reading { is_fragile: true, ..list(ahead, rows, b"")? }.of(rows.len()))
}

/// Reads a number that stands alone. In a puzzle it is a size, and no board, unless it is the board of one square. In
/// an answer, each of its digits is a column.
fn lone_number(ahead: Ahead, number: &[u8]) -> Result<Option<Reading>, Error> {
    let row = &ahead.rows[0];
    if matches!(number, b"0" | b"1") && !row.is_worded || digits(number).is_none() {
        return Ok(Some(
            list(ahead, &ahead.rows[..1], b"")?.sure_if(ahead.purpose.is_for_answers() && row.depth > 1),
        ));
    }
    let may_be_a_size = number[0] != b'0' && number.len() < 16 || row.is_worded;
    let is_an_index = row.depth > 0 && number.len() < DATA_FROM;
    if may_be_a_size && !ahead.purpose.is_for_answers() || is_an_index {
        return Ok(None);
    }
    let values = collect(number.iter().map(|digit| u32::from(digit - b'0')))?;
    let is_year = number.len() == 4 && digits(number).is_some_and(|year| (YEARS_FROM..2100).contains(&year));
    let is_long = values.len() >= DATA_FROM + usize::from(row.is_worded);
    let is_named = ahead.flat_form.is_some() && !row.is_worded;
    let is_sure =
        is_long && (is_named || values.len() >= 16 && row.kinds & DIGIT == 0 || is_permutation(&values)?);
    let form = if ahead.purpose.is_for_answers() { Form::Digits } else { Form::Columns };
    let as_a_number = digits(number).map(|number| (number, row.is_worded));
    let reading = Reading { form, is_sure, as_a_number, ..flat(ahead, row.line, &values)? };
    // Only a size lets a reading that is not sure count beside others.
    Ok(Some(Reading { n: if is_sure || is_long && !is_year { reading.n } else { 0 }, ..reading }))
}

/// `text` is that of the row, if there is only one.
fn list(ahead: Ahead, rows: &[TextRow], text: &[u8]) -> Result<Reading, Error> {
    let first = &rows[0];
    let mut values = Vec::new();
    let mut fault = None;
    values.try_reserve(text.len().min(MAX_GRID_N) / 2 + 1)?;
    for row in rows {
        let mut items = atoms(row.text(ahead.text));
        // In `4. 1 3 0 2` the first number is a label.
        if row.kinds & DOT != 0
            && let (Some([.., b'.']), Some(next)) = (atoms(text).next(), atoms(text).nth(1))
            && !next.contains(&b'.')
        {
            items.next();
        }
        for atom in items {
            match value(atom) {
                Some(Value::Column(column)) if column != OPEN => push(&mut values, column)?,
                Some(Value::OpenRow) => push(&mut values, OPEN)?,
                _ if fault.is_none() => fault = Some(no_column(row.line, atom, text)),
                _ => {}
            }
        }
    }
    if first.kinds & DELIMITER != 0 && has_empty_item(text) {
        fault.get_or_insert(refusal!(first.line, "has nothing between two commas").with_hint(HINT));
    }
    let k = values.len();
    let is_sure = is_board_shaped(ahead, rows, &values);
    let mut values = &values[..];
    // With a number on each line, the first may be the size.
    if let [size, rest @ ..] = values
        && rows.len() > 2
        && *size as usize == rest.len()
        && !values.contains(&(k as u32))
    {
        if rest.contains(size) {
            values = rest;
        } else if !ahead.is_size_stated {
            fault.get_or_insert(refusal!(
                first.line,
                "may be the size or the first column; put `n = ...` on a line above the columns"
            ));
        }
    }
    Ok(match fault {
        Some(fault) => Reading::new(first.line, Form::Columns, Err(fault)),
        None => flat(ahead, first.line, values)?,
    }
    .sure_if(is_sure))
}

/// Whether the numbers are surely a board. Four or more that fit a board are, wherever they stand. Other numbers may be
/// a date or a score.
fn is_board_shaped(ahead: Ahead, rows: &[TextRow], values: &[u32]) -> bool {
    let first = &rows[0];
    let k = values.len();
    let fitting = values.iter().filter(|&&value| value as usize <= k || value == OPEN).count();
    let is_for_answers = ahead.purpose.is_for_answers();
    let is_an_answer = is_for_answers && !first.is_worded && rows.len() == 1;
    let is_cut_off = || first.depth > 0 && atoms(first.text(ahead.text)).any(|atom| atom.starts_with(b".."));
    match k {
        DATA_FROM.. if fitting == k || 2 * fitting > k && (is_for_answers || !first.is_worded) => true,
        DATA_FROM.. if is_an_answer && values.iter().all(|&value| value < YEARS_FROM) => true,
        3 if fitting == k && is_for_answers && (first.depth > 0 || !first.is_worded) => true,
        _ => is_cut_off(),
    }
}

fn no_column(line: usize, atom: &[u8], text: &[u8]) -> Error {
    let negatives =
        atoms(text).filter(|atom| atom.strip_prefix(b"-").and_then(digits).is_some_and(|number| number > 1));
    if atom.starts_with(b"..") {
        refusal!(line, "has a list that is cut off by dots; print all of it, such as 1 3 0 2")
    } else if digits(atom).is_some() {
        refusal!(line, "has a number that is far too large")
    } else if negatives.count() > 2 {
        refusal!(line, "looks like a SAT model (DIMACS); give each row's column, such as 1 3 0 2")
    } else {
        refusal!(line, "has {:?} where a column should be", excerpt(atom)).with_hint(HINT)
    }
}

/// Commas at either end are a spreadsheet's margin.
fn has_empty_item(text: &[u8]) -> bool {
    let is_empty = |item: &&[u8]| kinds(item) & !GAP == 0;
    let items = text.split(|byte| matches!(byte, b',' | b';'));
    items.skip_while(is_empty).skip_while(|item| !is_empty(item)).any(|item| !is_empty(&item))
}

/// Reads numbers as columns. It does not if the user has named another form, or if they would be a whole board in
/// another form.
fn flat(ahead: Ahead, line: usize, values: &[u32]) -> Result<Reading, Error> {
    let k = values.len();
    let side = values.len().isqrt();
    let is_matrix = side * side == k && values.iter().all(|&value| value <= 1);
    let are_pairs = || {
        let half = |first: usize| is_permutation(&collect(values.iter().copied().skip(first).step_by(2))?);
        Ok::<_, Error>(
            k >= 2 * DATA_FROM
                && k.is_multiple_of(2)
                && values.iter().all(|&value| value as usize <= k / 2)
                && half(0)?
                && half(1)?,
        )
    };
    let two_readings = |name: &str, what: &str| {
        refusal!(
            line,
            "may be {k} columns or {what}; write a grid, or say whether the form is columns or {name}"
        )
    };
    let board = match ahead.flat_form {
        Some(Form::Pairs) if k.is_multiple_of(2) => {
            return squares::board(
                ahead.purpose,
                line,
                &collect(values.chunks(2).map(|pair| [pair[0], pair[1]]))?,
                false,
            );
        }
        Some(Form::Matrix) if is_matrix => {
            let queens = (0..k)
                .filter(|&index| values[index] == 1)
                .map(|index| Square { row: (index / side) as u32, column: (index % side) as u32 });
            Ok(Puzzle::from_grid(side, collect(queens)?, None))
        }
        Some(Form::Pairs) => {
            Err(refusal!(line, "has {}, but pairs need an even count", Counted(k, "number")))
        }
        Some(Form::Matrix) => Err(refusal!(line, "has {}, but no square of 0 and 1", Counted(k, "number"))),
        None if is_matrix && side >= DATA_FROM => Err(two_readings("matrix", "a 0 or 1 for each square")),
        None if are_pairs()? => Err(two_readings("pairs", "(row, column) pairs")),
        None if are_several_lists(values)? => Err(refusal!(
            line,
            "has {k} numbers, which may be several boards; put each board on its own line"
        )),
        None if ahead.purpose.is_for_answers() && is_a_row_of_two_marks(ahead, values) => Err(refusal!(
            line,
            "may be a row of a grid, but its marks are unknown; write 1 for a queen and 0 for the rest"
        )),
        _ => return columns(ahead.purpose, line, values),
    };
    Ok(Reading::new(line, ahead.flat_form.unwrap_or(Form::Columns), board))
}

/// Whether the numbers are whole lists of a smaller size, as in MATLAB's `[2 4 1 3; 3 1 4 2]`.
fn are_several_lists(values: &[u32]) -> Result<bool, Error> {
    let n = values.iter().max().map_or(0, |&greatest| greatest as usize) + usize::from(values.contains(&0));
    Ok((DATA_FROM..values.len()).contains(&n)
        && values.len().is_multiple_of(n)
        && is_permutation(&values[..n])?)
}

/// Whether one number stands once and another everywhere else, as in `1 2 1 1`, and the next row is like that too.
fn is_a_row_of_two_marks(ahead: Ahead, values: &[u32]) -> bool {
    let &[first, second, third, _, ..] = values else { return false };
    let free = if first == second { first } else { third };
    let is_mostly_free = |count: usize| count + 1 == values.len();
    let frees = |row: &TextRow| atoms(row.text(ahead.text)).filter(|atom| digits(atom) == Some(free)).count();
    (first == second || third == first || third == second)
        && is_mostly_free(values.iter().filter(|&&value| value == free).count())
        && ahead.rows.get(1).is_some_and(|next| is_mostly_free(frees(next)))
}

pub fn columns(purpose: Purpose, line: usize, values: &[u32]) -> Result<Reading, Error> {
    let n = values.len();
    let counts_from_one = values.iter().all(|&value| value != 0 && value != OPEN)
        && values.iter().any(|&value| value as usize >= n);
    let base = u32::from(counts_from_one);
    let last = n.saturating_sub(1) + usize::from(counts_from_one);
    let placed = || (0..).zip(values).filter(|&(_, &value)| value != OPEN);
    let board = Puzzle::new(n).map_err(|cause| cause.at_line(line)).and_then(|_| {
        if let Some((row, column)) = placed().find(|&(_, &column)| column as usize > last) {
            return Err(match purpose.is_for_answers() {
                true => {
                    let queen = Notation::from_one_if(counts_from_one)
                        .square(Square { row, column: column - base }, 0);
                    error!(NoSolution, "the queen at {queen} is off the board")
                }
                false => refusal!(
                    line,
                    "has column {column}, but in a list of {n} the columns run from {base} to {last}"
                )
                .with_hint(HINT),
            });
        } else if !purpose.is_for_answers()
            && let Some(column) = repeated(values)?
        {
            return Err(refusal!(
                line,
                "repeats column {column}, so it may be in another format; try a grid"
            )
            .with_hint(HINT));
        }
        let mut queens = Vec::new();
        queens.try_reserve_exact(n)?;
        queens.extend(placed().map(|(row, column)| Square { row, column: column - base }));
        Ok(Puzzle::from_grid(n, queens, None))
    });
    let notation = (counts_from_one || values.contains(&0)).then_some(Notation::from_one_if(counts_from_one));
    Ok(Reading { n, notation, ..Reading::new(line, Form::Columns, board) })
}

fn repeated(values: &[u32]) -> Result<Option<u32>, Error> {
    squares::first_repeat(values.iter().copied().filter(|&value| value != OPEN), values.len())
}

/// From 0 or from 1.
pub fn is_permutation(values: &[u32]) -> Result<bool, Error> {
    let last = values.len() - usize::from(values.contains(&0));
    Ok(values.iter().all(|&value| value as usize <= last) && repeated(values)?.is_none())
}
