//! Cuts a run of rows into grids, and takes off their rules, margins and labels.

use super::agreement::Agreement;
use super::cells::{Cell, Meaning, are_labels, meaning, trimmed};
use super::kinds::{Role, SMALLEST};
use super::marks::{self, Row};
use super::pieces::{Piece, with_cells};
use crate::error::{Counted, Error, error};
use crate::formats::read::reading::{Expected, Form, Reading, refusal};
use crate::limits::MAX_GRID_N;
use crate::memory::collect;

/// Adds the grids of a run, and gives the number of pieces that it has used. If the run may go on, it leaves the last
/// rows alone.
pub fn read(
    pieces: &[Piece],
    cells: &[Cell],
    has_ended: bool,
    expected: Expected,
    found: &mut Agreement,
) -> Result<usize, Error> {
    let mut rows = rows_of(pieces, cells)?;
    let is_square = rows.iter().all(|row| row.cells.len() == rows.len());
    let has_margins = is_spelt_out(&rows);
    if is_square && has_margins && is_about_square_without_margins(&rows) {
        let line = rows[0].line;
        found.refuse(
            line,
            refusal!(line, "starts a table that is square both with its empty cells and without"),
        )?;
        return Ok(pieces.len());
    } else if has_margins && !is_square {
        rows.iter_mut().for_each(|row| row.cells = trimmed(row.cells));
    }
    // An answer has a queen in every row, so an empty row is a margin there too.
    let is_a_margin =
        |row: &Row| !is_square && (has_margins || expected.is_an_answer()) && trimmed(row.cells).is_empty();

    let mut rest = &mut rows[..];
    loop {
        let margins = rest.iter().take_while(|row| is_a_margin(row)).count();
        rest = if margins < rest.len() || found.has_a_grid() { &mut rest[margins..] } else { rest };
        let Some(&Row { line, cells, piece }) = rest.first() else { return Ok(pieces.len()) };
        if !has_ended && rest.len() <= 2 * cells.len() {
            return Ok(piece);
        }
        if rest.len() < pieces.len() && cells.len() == 1 {
            found.add_text();
        }
        match take_off_labels(rest, pieces, is_a_margin) {
            Ok(n) => {
                let (grid, below) = rest.split_at_mut(n);
                found.add_board(Reading::new(line, Form::Matrix, marks::board(grid, expected)), line)?;
                rest = below;
            }
            Err(cause) => return found.refuse(line, cause).map(|()| pieces.len()),
        }
    }
}

/// The pieces that are rows of squares.
fn rows_of<'a>(pieces: &'a [Piece], cells: &'a [Cell]) -> Result<Vec<Row<'a>>, Error> {
    let all = with_cells(pieces, cells);
    let squares = all.clone().filter(|(piece, _)| piece.role == Role::Squares).map(|(_, cells)| cells);
    // Lines by themselves are an empty grid, if there are just enough of them.
    let is_empty = squares.clone().next().is_none()
        && pieces.len() > 1
        && pieces.iter().all(|piece| piece.width == pieces.len());
    let width = squares.clone().next().map_or(pieces.len(), <[Cell]>::len);
    let mut last_answer = (Cell::Empty, false);
    let mut is_used = |mark: Cell| {
        if last_answer.0 != mark {
            last_answer = (mark, squares.clone().any(|cells| cells.contains(&mark)));
        }
        last_answer.1
    };
    let rows = all.enumerate().filter(|&(_, (piece, cells))| match piece.role {
        Role::Squares => true,
        Role::Labels => false,
        Role::Line => is_empty || piece.width == width && is_used(cells[0]),
    });
    Ok(collect(rows.map(|(index, (piece, cells))| Row { line: piece.line, cells, piece: index }))?)
}

/// Whether every square has a mark, so that the empty cells around them are a spreadsheet's margin.
fn is_spelt_out(rows: &[Row]) -> bool {
    let indent = |row: &Row| row.cells.iter().position(|&cell| cell != Cell::Empty);
    let first = rows.iter().find_map(indent);
    let is_whole = |row: &Row| {
        indent(row).is_none()
            || indent(row) == first
                && trimmed(row.cells).len() > 1
                && !trimmed(row.cells).contains(&Cell::Empty)
    };
    let is_free = |cell: &Cell| cell.mark().map(meaning) == Some(Meaning::Free);
    rows.iter().any(|row| trimmed(row.cells).len() < row.cells.len())
        && rows.iter().all(is_whole)
        && rows.iter().any(|row| trimmed(row.cells).iter().any(is_free))
}

fn is_about_square_without_margins(rows: &[Row]) -> bool {
    let widths = rows.iter().map(|row| trimmed(row.cells).len()).filter(|&width| width > 0);
    let n = widths.clone().count();
    { widths }.all(|width| width == n || n > 2 && width.abs_diff(n) == 1)
}

/// Gives the size of the first grid, whose rows then have only their squares.
fn take_off_labels(
    rows: &mut [Row],
    pieces: &[Piece],
    is_a_margin: impl Fn(&Row) -> bool,
) -> Result<usize, Error> {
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
    let is_touching = pieces[rows[0].piece].is_touching;
    if n > MAX_GRID_N {
        return Err(error!(TooLarge, "line {line} has {n} squares, but a grid is at most {MAX_GRID_N} wide"));
    } else if let Some(row) = rows.iter().take(n).find(|row| row.cells.len() != width) {
        return Err(refusal!(
            row.line,
            "has {}, but line {line} has {width}",
            Counted(row.cells.len(), "cell")
        ));
    } else if let Some(row) =
        rows.iter().take(n).find(|row| n < SMALLEST && pieces[row.piece].is_touching != is_touching)
    {
        return Err(refusal!(row.line, "has its cells spaced in another way than line {line}"));
    } else if rows.len() < n.max(1) {
        let (last, count) = (rows[rows.len() - 1].line, Counted(rows.len(), "row"));
        return Err(refusal!(last, "ends the grid after {count}, but it is {n} wide"));
    }
    let mut below = rows[n..].iter().filter(|row| !is_a_margin(row));
    if let Some(row) = below.next().filter(|_| below.take(n).count() < n - 1) {
        return Err(refusal!(row.line, "is a row too many for a grid that is {n} wide"));
    }
    let end = rows.get(n).map_or(pieces.len(), |row| row.piece);
    let above = pieces[..rows[0].piece].iter().rev().take_while(|piece| piece.role != Role::Squares);
    let mut around = above.chain(&pieces[rows[0].piece..end]);
    if let Some(labels) =
        around.find(|piece| piece.role == Role::Labels && !(n..=width).contains(&piece.width))
    {
        return Err(refusal!(labels.line, "has labels that do not fit a grid that is {n} wide"));
    }
    rows[..n].iter_mut().for_each(|row| row.cells = &row.cells[left..left + n]);
    Ok(n)
}
