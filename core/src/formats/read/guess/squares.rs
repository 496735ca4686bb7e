//! Whole boards given square by square: (row, column) pairs, and chess squares.

use super::block::{Ahead, Block, Form, Purpose, Reading, refusal};
use super::lex::{GAP, Value, atoms, chess, digits, excerpt, kind, value};
use super::rows::TextRow;
use super::shape::{DATA_FROM, Shape, is_joint};
use crate::bits::Bits;
use crate::error::{Error, error};
use crate::memory::{collect, push};
use crate::puzzle::{Notation, Puzzle, Square};

const HINT: &str = r#"give a few queens as an entry, such as {"n":8,"queens":[[0,1]]}"#;

/// The two numbers of a row that has no more.
pub fn pair(row: &TextRow, text: &[u8]) -> Option<[u32; 2]> {
    let mut values = atoms(row.text(text)).map(value);
    match (row.shape, values.next()??, values.next()??, values.next()) {
        (Shape::Numbers, Value::Column(row), Value::Column(column), None) => Some([row, column]),
        _ => None,
    }
}

/// Reads the squares ahead. It stops after a line with several squares, or at a blank line, if it has a whole board by
/// then.
pub fn read(ahead: Ahead) -> Result<Option<Block>, Error> {
    let first = &ahead.rows[0];
    let mut places = Vec::new();
    let is_chess = |row: &TextRow| atoms(row.text(ahead.text)).next().and_then(chess).is_some();
    let mut end = 0;
    let mut greatest = 0;
    let mut line = first.line;
    let mut line_start = 0;
    for (index, row) in ahead.rows.iter().enumerate() {
        let count = places.len();
        if row.line != line {
            let is_a_break = count - line_start > 1 || row.shape == Shape::Blank;
            if is_a_break && count >= DATA_FROM && greatest as usize <= count && first.depth < 2 {
                break;
            }
            (line, line_start) = (row.line, count);
        }
        let text = row.text(ahead.text);
        match (row.shape, pair(row, ahead.text)) {
            (shape, None) if row.depth > 1 && row.depth == first.depth && shape != Shape::Squares => {
                let cause = refusal!(row.line, "has {:?} where a square should be", excerpt(text));
                return Ok(Some(Reading::new(first.line, Form::Pairs, Err(cause)).of(index + 1)));
            }
            (Shape::Blank | Shape::Label, _) => continue,
            _ if count > 1 && first.depth > 0 && first.shape == Shape::Squares => break,
            // A title's `(3, 4)` is no part of the pairs below it.
            _ if count == 1 && first.is_worded && !row.is_worded && first.depth < 2 => break,
            _ if row.depth != first.depth || is_chess(row) != is_chess(first) || row.shape != first.shape => {
                break;
            }
            (Shape::Numbers, Some(pair)) => push(&mut places, pair)?,
            (Shape::Squares, _) if is_chess(row) => {
                atoms(text).filter_map(chess).try_for_each(|place| push(&mut places, place))?
            }
            (Shape::Squares, _) => {
                let mut numbers =
                    text.split(|&byte| is_joint(byte) || kind(byte) & GAP != 0).filter_map(digits);
                std::iter::from_fn(|| Some([numbers.next()?, numbers.next()?]))
                    .try_for_each(|place| push(&mut places, place))?;
            }
            _ => break,
        }
        (end, greatest) =
            (index + 1, places[count..].iter().flatten().fold(greatest, |most, &number| number.max(most)));
    }
    // Two numbers alone are a list of two.
    if places.len() < 2 && first.depth < 2 && (first.shape == Shape::Numbers || !is_chess(first)) {
        return Ok(None);
    }
    let is_sure = places.len() >= DATA_FROM
        || first.depth > 1
        || places.len() > 1 && !first.is_worded && first.shape == Shape::Numbers && first.depth > 0;
    let is_fragile =
        ahead.rows[end - 1].line > first.line || first.depth == 1 && first.shape == Shape::Numbers;
    Ok(Some(
        Reading { is_sure, is_fragile, ..board(ahead.purpose, first.line, &places, is_chess(first))? }
            .of(end),
    ))
}

pub fn board(purpose: Purpose, line: usize, places: &[[u32; 2]], is_chess: bool) -> Result<Reading, Error> {
    let n = places.len();
    let counts_from_one = places.iter().all(|place| !place.contains(&0));
    let base = u32::from(counts_from_one);
    let numbers = |side: usize| places.iter().map(move |place| place[side] - base);
    let fits = [0, 1].map(|side| numbers(side).all(|number| (number as usize) < n));
    let is_whole = |side: usize| Ok::<_, Error>(fits[side] && first_repeat(numbers(side), n)?.is_none());
    let whole = [is_whole(0)?, is_whole(1)?];
    let greatest = places.iter().flatten().max().map_or(0, |&number| (number - base) as usize + 1);
    let are_several_boards = greatest >= DATA_FROM && n > greatest && n.is_multiple_of(greatest);
    let is_a_wrong_board =
        purpose.is_for_answers() && fits == [true; 2] && (n >= DATA_FROM || whole.contains(&true));
    let board = if are_several_boards {
        Err(refusal!(line, "has {n} squares, which may be several boards; put each board on its own line"))
    } else if whole == [true; 2] || is_a_wrong_board {
        // Rank n is the top row.
        let row = |number| if is_chess { n as u32 - 1 - number } else { number };
        let mut queens =
            collect(numbers(0).zip(numbers(1)).map(|(number, column)| Square { row: row(number), column }))?;
        queens.sort_unstable();
        Puzzle::new(n).map(|_| Puzzle::from_grid(n, queens, None)).map_err(|cause| cause.at_line(line))
    } else if fits == [true; 2] {
        Err(refusal!(
            line,
            "starts squares that repeat a row or a column, and so make no whole board; {HINT}"
        ))
    } else if purpose.is_for_answers() && n >= DATA_FROM {
        Err(error!(NoSolution, "one of its {n} queens is off the board"))
    } else {
        Err(refusal!(line, "has squares that make no whole board; {HINT}"))
    };
    Ok(Reading {
        n,
        notation: Some(if is_chess { Notation::Chess } else { Notation::from_one_if(counts_from_one) }),
        ..Reading::new(line, Form::Pairs, board)
    })
}

/// Finds the first number that comes twice. No number may be greater than `most`.
pub fn first_repeat(mut numbers: impl Iterator<Item = u32>, most: usize) -> Result<Option<u32>, Error> {
    let mut seen = Bits::new(most + 1)?;
    Ok(numbers.find(|&number| {
        seen.toggle(number as usize);
        !seen.get(number as usize)
    }))
}
