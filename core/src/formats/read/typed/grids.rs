//! Cuts a grid off a run of rows, without its rules, margins and labels. Its width fixes its height.

use super::agreement::Agreement;
use super::cells::{Cell, Meaning, are_labels, meaning, trimmed};
use super::kinds::{Role, SMALLEST};
use super::marks::{self, Row};
use super::pieces::Piece;
use crate::error::{Counted, Error, error};
use crate::formats::read::reading::{Expected, Form, Reading, refusal};
use crate::limits::MAX_GRID_N;
use crate::memory::collect;

/// If the first grid is refused, the rest of the run goes with it.
pub fn take_first(run: &mut Vec<Piece>, found: &mut Agreement) -> Result<(), Error> {
    let mut rows = rows_of(run)?;
    // Rules by themselves are no board.
    let Some(&Row { line, .. }) = rows.first() else {
        run.clear();
        return Ok(());
    };
    let grid = take_off_margins(&mut rows, found.expected).and_then(|()| take_off_labels(&mut rows, run));
    let (line, used) = match grid {
        Ok(n) => (rows[0].line, rows.get(n).map_or(run.len(), |row| row.piece)),
        Err(_) => (line, run.len()),
    };
    if grid == Ok(1) && run.len() > 1 {
        found.add_text();
    }
    let board = grid.and_then(|n| marks::board(&rows[..n], found.expected));
    run.drain(..used);
    found.add_board(Reading::new(line, Form::Matrix, board), line)
}

/// The pieces that are rows of squares. The likes of `----` is one only if the other rows use that mark.
fn rows_of(run: &[Piece]) -> Result<Vec<Row<'_>>, Error> {
    let squares = || run.iter().filter(|piece| piece.role == Role::Squares).map(|piece| &piece.cells);
    let is_used = |mark| squares().any(|cells| cells.contains(&Cell::Mark(mark)));
    let is_ruled = run.iter().any(|piece| piece.role == Role::Line);
    let marks = ['-', '_', '*', '+'].map(|mark| (is_ruled && is_used(mark)).then_some(Cell::Mark(mark)));
    let is_a_row = |piece: &Piece| match (piece.role, squares().next()) {
        (Role::Line, Some(first)) => {
            piece.cells.len() == first.len() && marks.contains(&Some(piece.cells[0]))
        }
        // Lines by themselves are an empty grid, if there are just enough of them.
        (Role::Line, None) => run.len() > 1 && piece.cells.len() == run.len(),
        (role, _) => role == Role::Squares,
    };
    let rows = run.iter().enumerate().filter(|(_, piece)| is_a_row(piece));
    Ok(collect(rows.map(|(index, piece)| Row { line: piece.line, cells: &piece.cells, piece: index }))?)
}

/// If every square has a mark, the empty cells around them are a spreadsheet's margin. An answer has a queen in every
/// row, so an empty row is a margin there too.
fn take_off_margins(rows: &mut Vec<Row>, expected: Expected) -> Result<(), Error> {
    let indent = |row: &Row| row.cells.iter().position(|&cell| cell != Cell::Empty);
    let filled = rows.iter().filter(|row| indent(row).is_some()).map(|row| (indent(row), trimmed(row.cells)));
    let Some((first_indent, _)) = filled.clone().next() else { return Ok(()) };
    let is_free = |cell: &Cell| cell.mark().map(meaning) == Some(Meaning::Free);
    let has_margins = rows.iter().any(|row| trimmed(row.cells).len() < row.cells.len())
        && filled.clone().all(|(indent, cells)| {
            indent == first_indent && cells.len() > 1 && !cells.contains(&Cell::Empty)
        })
        && filled.clone().any(|(_, cells)| cells.iter().any(is_free));
    if rows.iter().all(|row| row.cells.len() == rows.len()) {
        let n = filled.clone().count();
        if has_margins && { filled }.all(|(_, cells)| cells.len().abs_diff(n) <= usize::from(n > 2)) {
            return Err(refusal!(
                rows[0].line,
                "starts a table that is square both with its empty cells and without"
            ));
        }
    } else if has_margins || expected.is_an_answer() {
        rows.retain(|row| indent(row).is_some());
        rows.iter_mut().filter(|_| has_margins).for_each(|row| row.cells = trimmed(row.cells));
    }
    Ok(())
}

/// Gives the size of the first grid, whose rows then have only their squares.
fn take_off_labels(rows: &mut [Row], run: &[Piece]) -> Result<usize, Error> {
    let (line, width) = (rows[0].line, rows[0].cells.len());
    let has_labels = |&[left, right]: &[usize; 2]| {
        let n = width.saturating_sub(left + right);
        let counts = |side: fn(&[Cell]) -> Option<&Cell>| {
            are_labels(rows.iter().take(n).map(|row| *side(row.cells).unwrap_or(&Cell::Empty)))
        };
        // In a larger matrix, two rows may start with 0 and 1 by chance.
        (n > 2 && rows.len() >= n || rows.len() == n)
            && (left == 0 || counts(<[Cell]>::first))
            && (right == 0 || counts(<[Cell]>::last))
    };
    let [left, right] = [[1, 1], [1, 0], [0, 1]].into_iter().find(has_labels).unwrap_or([0, 0]);
    let n = width - left - right;
    let is_spaced_otherwise =
        |row: &&Row| n < SMALLEST && run[row.piece].is_touching != run[rows[0].piece].is_touching;
    let is_unfit = |piece: &&Piece| piece.role == Role::Labels && !(n..=width).contains(&piece.cells.len());
    if n > MAX_GRID_N {
        return Err(error!(TooLarge, "line {line} has {n} squares, but a grid is at most {MAX_GRID_N} wide"));
    } else if let Some(row) = rows.iter().take(n).find(|row| row.cells.len() != width) {
        return Err(refusal!(
            row.line,
            "has {}, but line {line} has {width}",
            Counted(row.cells.len(), "cell")
        ));
    } else if let Some(row) = rows.iter().take(n).find(is_spaced_otherwise) {
        return Err(refusal!(row.line, "has its cells spaced in another way than line {line}"));
    } else if rows.len() < n {
        let (last, count) = (rows[rows.len() - 1].line, Counted(rows.len(), "row"));
        return Err(refusal!(last, "ends the grid after {count}, but it is {n} wide"));
    } else if let Some(row) = rows.get(n).filter(|_| rows.len() < 2 * n) {
        return Err(refusal!(row.line, "is a row too many for a grid that is {n} wide"));
    } else if let Some(labels) = run[..rows.get(n).map_or(run.len(), |row| row.piece)].iter().find(is_unfit) {
        return Err(refusal!(labels.line, "has labels that do not fit a grid that is {n} wide"));
    }
    rows[..n].iter_mut().for_each(|row| row.cells = &row.cells[left..left + n]);
    Ok(n)
}
