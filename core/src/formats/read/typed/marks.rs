//! Decides what the marks of one square grid mean.

use super::cells::{Cell, Meaning, SHADES, meaning};
use crate::bits::Bits;
use crate::error::Error;
use crate::formats::read::reading::{Expected, refusal};
use crate::memory::push;
use crate::puzzle::{Puzzle, Square};
use arrayvec::ArrayVec;

/// There are fewer known marks than this.
const MOST_MARKS: usize = 16;

#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub line: usize,
    pub cells: &'a [Cell],
    /// Its place in the run.
    pub piece: usize,
}

/// How one mark is used in a grid.
#[derive(Clone, Copy)]
struct Use {
    mark: char,
    first_line: usize,
    /// How often it stands on either colour of a chessboard.
    counts: [usize; 2],
}

impl Use {
    fn count(&self) -> usize {
        self.counts[0] + self.counts[1]
    }
}

pub fn board(rows: &[Row], expected: Expected) -> Result<Puzzle, Error> {
    let n = rows.len();
    let uses = uses(rows)?;
    let has = |wanted| uses.iter().any(|used| meaning(used.mark) == wanted);
    let lacks_a_queen =
        expected.is_an_answer() && uses.len() == 2 && !has(Meaning::Queen) && !has(Meaning::One);
    let other_queen =
        uses.iter().find(|used| lacks_a_queen && used.count() == n && meaning(used.mark) != Meaning::Free);
    if other_queen.is_none() {
        check(&uses, rows)?;
    }
    let stars_block = has(Meaning::Free) || has(Meaning::Unknown);

    let mut queens = Vec::new();
    queens.try_reserve_exact(n)?;
    let mut blocked = None;
    for (row, Row { cells, .. }) in (0..).zip(rows) {
        for (column, mark) in (0..).zip(cells.iter().filter_map(|cell| cell.mark())) {
            let meant = other_queen.map_or(meaning(mark), |queen| {
                if mark == queen.mark { Meaning::Queen } else { Meaning::Free }
            });
            if matches!(meant, Meaning::Queen | Meaning::One) {
                push(&mut queens, Square { row, column })?;
            } else if meant == Meaning::Blocked || meant == Meaning::Star && stars_block {
                let squares = blocked.take().map_or_else(|| Bits::new(n * n), Ok)?;
                blocked.insert(squares).set(row as usize * n + column as usize);
            }
        }
    }
    Ok(Puzzle::from_grid(n, queens, blocked))
}

fn uses(rows: &[Row]) -> Result<ArrayVec<Use, MOST_MARKS>, Error> {
    let mut uses = ArrayVec::<Use, MOST_MARKS>::new();
    for (row, &Row { line, cells, .. }) in rows.iter().enumerate() {
        for (place, cell) in (row..).zip(cells) {
            let mark = cell.mark().ok_or_else(|| refusal!(line, "has a number where a square should be"))?;
            let index = uses.iter().position(|used| used.mark == mark).unwrap_or(uses.len());
            if index == uses.len() {
                let first_use = Use { mark, first_line: line, counts: [0; 2] };
                uses.try_push(first_use).map_err(|_| refusal!(line, "has too many different marks"))?;
            }
            uses[index].counts[place % 2] += 1;
        }
    }
    Ok(uses)
}

/// Refuses marks whose meaning is open.
fn check(uses: &[Use], rows: &[Row]) -> Result<(), Error> {
    let n = rows.len();
    let with = |wanted: Meaning| uses.iter().filter(move |used| meaning(used.mark) == wanted);
    let frees = with(Meaning::Free).count();
    let rarest = with(Meaning::Unknown).min_by_key(|used| used.count());
    if let Some(used) =
        rarest.filter(|used| frees > 0 || with(Meaning::Unknown).count() > 1 || used.count() <= n)
    {
        return Err(refusal!(
            used.first_line,
            "has the unknown mark {:?}; a grid has rows such as . Q . x",
            used.mark
        ));
    } else if let (Some(queen), Some(one)) = (with(Meaning::Queen).next(), with(Meaning::One).next()) {
        return Err(refusal!(
            queen.first_line.max(one.first_line),
            "mixes 1 and Q for queens; use one of them"
        ));
    }
    let is_chequered =
        with(Meaning::Free).all(|used| SHADES.contains(&used.mark) && used.counts.contains(&0));
    if let Some(dark) = uses.iter().find(|used| used.mark == SHADES[1] && frees > 1 && !is_chequered) {
        return Err(refusal!(
            dark.first_line,
            "has dark squares that are not those of a chessboard; if they are blocked, write x"
        ));
    }
    let corner = rows[0].cells[0];
    let sides = rows.iter().flat_map(|row| [&row.cells[0], &row.cells[n - 1]]);
    let mut border = sides.chain(rows[0].cells).chain(rows[n - 1].cells);
    if matches!(corner, Cell::Mark('#' | '*')) && frees > 0 && border.all(|&cell| cell == corner) {
        return Err(refusal!(
            rows[0].line,
            "starts a border, which may be a frame or blocked squares; delete it, or write x"
        ));
    }
    Ok(())
}
