//! Step 4: the form of the block that starts with the first row ahead.

use super::block::{Ahead, Block, Reading, refusal};
use super::lex::{DIGIT, atoms, bit};
use super::shape::{Shape, edge};
use super::{grid, letting, lists, prose, shortcuts, squares};
use crate::error::{Error, error};

#[inline(always)]
pub fn next_block(ahead: Ahead) -> Result<Block, Error> {
    let row = &ahead.rows[0];
    let text = ahead.rows[0].text(ahead.text);
    let fault = |cause| Some(Reading::refused(row.line, cause));
    let block = match row.shape {
        Shape::Marks | Shape::Prose | Shape::Label
            if row.depth > 1
                && ahead.rows.get(1).is_some_and(|next| squares::pair(next, ahead.text).is_some()) =>
        {
            squares::read(ahead)?
        }
        Shape::Marks => grid::read(ahead)?,
        Shape::Numbers => match shortcuts::list(ahead)? {
            None => Some(numbers(ahead)?),
            list => list,
        },
        Shape::Squares => squares::read(ahead)?,
        Shape::Printed => Some(shortcuts::grid(ahead)?),
        Shape::Fen => Some(grid::fen(ahead)),
        Shape::Letting => Some(letting::read(ahead)),
        Shape::Unclosed => {
            fault(refusal!(row.line, "opens a bracket that is never closed")).map(|reading| reading.of(1))
        }
        Shape::Empty if is_an_empty_board(ahead) => fault(if ahead.purpose.is_for_answers() {
            error!(NoSolution, "it is empty")
        } else {
            refusal!(row.line, "has an empty list")
        })
        .map(|reading| reading.of(1)),
        Shape::Broken => fault(refusal!(row.line, "goes on with a list whose start is damaged"))
            .map(|reading| reading.of(1)),
        Shape::Prose if prose::sets_a_variable(text) => {
            let cause = refusal!(
                row.line,
                "looks like named variables; give their values as one list, such as 1 3 0 2"
            );
            fault(cause).map(|reading| reading.sure_if(false).of(1))
        }
        _ => None,
    };
    Ok(block.unwrap_or(Block { rows: 1, reading: None }))
}

/// Alone, `[]` is an array of no boards. Among other boards it is one with no queen.
fn is_an_empty_board(ahead: Ahead) -> bool {
    let row = &ahead.rows[0];
    let is_among_boards = ahead.follows_a_board || ahead.rows.get(1).is_some_and(|next| next.depth > 0);
    row.depth > 1 || ahead.purpose.is_for_answers() && !row.is_worded && is_among_boards
}

/// A matrix, pairs or a list.
fn numbers(ahead: Ahead) -> Result<Block, Error> {
    let row = &ahead.rows[0];
    let text = ahead.rows[0].text(ahead.text);
    // A row of a matrix has no larger number but for its labels.
    let may_start_a_grid = row.kinds & DIGIT == 0
        || edge(text).is_some()
        || atoms(text).skip(1).take(2).all(|atom| bit(atom).is_some());
    if may_start_a_grid && let Some(grid) = grid::read(ahead)? {
        return Ok(grid);
    } else if squares::pair(row, ahead.text).is_some()
        && let Some(pairs) = squares::read(ahead)?
    {
        return Ok(pairs);
    }
    if atoms(text).nth(1).is_some() {
        return lists::read(ahead);
    }
    // A year and a size above a grid of digits start no list.
    let mut is_above_a_grid = false;
    let below = ahead.rows.iter().enumerate().filter(|(_, row)| row.shape != Shape::Blank).skip(1).take(2);
    for (index, _) in below.take_while(|(_, row)| row.shape == Shape::Numbers) {
        let grid = grid::read(Ahead { rows: &ahead.rows[index..], ..ahead })?.and_then(|grid| grid.reading);
        is_above_a_grid |= grid.is_some_and(|grid| grid.n > 1 && grid.board.is_ok());
    }
    lists::read(Ahead { rows: if is_above_a_grid { &ahead.rows[..1] } else { ahead.rows }, ..ahead })
}
