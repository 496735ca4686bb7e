//! Cuts tables of answers into rows of single boards. Grids that stand side by side are put one below the other, and
//! numbers that count up along an edge are dropped as labels.

use super::block::{Ahead, Form, Reading};
use super::grid;
use super::layout::may_be_a_rule;
use super::lex::*;
use super::lists::is_permutation;
use super::rows::TextRow;
use super::shape::{DATA_FROM, Shape, edge, shape};
use super::walk::is_cells;
use crate::error::Error;
use crate::memory::{collect, filled, push};
use std::ops::Range;

/// New rows, to stand in place of so many of the rows ahead.
pub struct Rewrite {
    pub replaced: usize,
    pub rows: Vec<TextRow>,
}

/// The row that a part of another is by itself.
fn cut(row: &TextRow, part: &[u8], text: &[u8]) -> TextRow {
    TextRow { shape: shape(part), ..row.part(part, text) }
}

/// Splits grids that stand side by side, at the widest gap that runs through all their lines.
pub fn side_by_side(ahead: Ahead) -> Result<Option<Rewrite>, Error> {
    let first = &ahead.rows[0];
    let is_next_line = |&(index, row): &(usize, &TextRow)| {
        row.line == first.line + index && row.is_bare() && (is_cells(row) || row.shape == Shape::Rule)
    };
    let width = first.text(ahead.text).len();
    let height = ahead.rows.iter().enumerate().take(width).take_while(is_next_line).count();
    if height < DATA_FROM || first.kinds & GAP == 0 {
        return Ok(None);
    }
    let sheet = &ahead.rows[..height];
    let first_grid = |rows: &[TextRow]| {
        let Some(start) = rows.iter().position(is_cells) else { return Ok(None) };
        let grid = grid::read(Ahead { rows: &rows[start..], ..ahead })?.and_then(|block| block.reading);
        Ok::<_, Error>(grid.filter(|grid| grid.is_sure && grid.board.is_ok()).map(|grid| grid.n))
    };
    // Under a heading, the sheet may be one grid with labels at its sides.
    if !is_cells(first) && first_grid(sheet)?.is_some() {
        return Ok(None);
    }
    // Bars may frame each board, or be all that divides them. But they may also be all that shows an empty cell.
    for is_gap in [|byte: u8| byte == b' ' || byte == b'\t', |byte| matches!(byte, b' ' | b'\t' | b'|')] {
        let cuts = columns_between_gaps(sheet, ahead.text, is_gap)?;
        let mut rows = Vec::new();
        for columns in &cuts {
            for row in sheet {
                let line = row.text(ahead.text);
                let part =
                    cut(row, &line[columns.start.min(line.len())..columns.end.min(line.len())], ahead.text);
                (part.shape != Shape::Blank).then(|| push(&mut rows, part)).transpose()?;
            }
            push(&mut rows, cut(first, &first.text(ahead.text)[..0], ahead.text))?;
        }
        if cuts.len() > 1 && first_grid(&rows)?.is_some_and(|n| (DATA_FROM..=height).contains(&n)) {
            return Ok(Some(Rewrite { replaced: height, rows }));
        }
    }
    Ok(None)
}

/// How many empty rows of a spreadsheet, such as `,,,`, stand between the last board and a whole grid.
#[inline]
pub fn empty_rows_between_grids(ahead: Ahead) -> Result<Option<usize>, Error> {
    /// With a limit, a long run of empty rows takes linear time.
    const MOST: usize = 3;
    let is_empty = |row: &&TextRow| row.kinds & !GAP == 0 && row.shape == Shape::Marks;
    let empty = ahead.rows.iter().take(MOST).take_while(is_empty).count();
    if empty == 0 || !ahead.follows_a_board || !ahead.rows.get(empty).is_some_and(is_cells) {
        return Ok(None);
    }
    let grid = grid::read(Ahead { rows: &ahead.rows[empty..], ..ahead })?.and_then(|block| block.reading);
    let has_queens =
        |grid: &Reading| grid.board.as_ref().is_ok_and(|board| board.given_queens().len() == grid.n);
    Ok(grid.filter(has_queens).map(|_| empty))
}

/// The ranges of character columns that the widest gaps divide.
fn columns_between_gaps(
    sheet: &[TextRow],
    text: &[u8],
    is_gap: fn(u8) -> bool,
) -> Result<Vec<Range<usize>>, Error> {
    /// A tab is as wide a gap as so many spaces.
    const TAB: usize = 8;
    let width = sheet.iter().map(|row| row.text(text).len()).max().unwrap_or(0);
    // For each column of characters: how wide a gap it is, or 0 if some line has more than a gap there.
    let mut gaps = filled(width, 1)?;
    let counts = |row: &&TextRow| !is_gap(b'|') || is_cells(row) && !may_be_a_rule(row);
    for row in sheet.iter().filter(counts) {
        for (gap, &byte) in gaps.iter_mut().zip(row.text(text)) {
            *gap = if !is_gap(byte) || *gap == 0 {
                0
            } else if byte == b'\t' {
                TAB
            } else {
                *gap
            };
        }
    }
    let start = gaps.iter().position(|&gap| gap == 0).unwrap_or(0);
    let end = gaps.iter().rposition(|&gap| gap == 0).map_or(0, |last| last + 1);
    let stretches = gaps[start..end].chunk_by(|one, next| (*one == 0) == (*next == 0));
    let widest = stretches.clone().map(|stretch| stretch.iter().sum::<usize>()).max().unwrap_or(0);
    let mut cuts = Vec::new();
    let mut from = start;
    let mut at = start;
    for stretch in stretches {
        if widest > 0 && stretch.iter().sum::<usize>() == widest {
            push(&mut cuts, from..at)?;
            from = at + stretch.len();
        }
        at += stretch.len();
    }
    push(&mut cuts, from..end)?;
    Ok(cuts)
}

/// Drops the labels from numbered lists. It remembers the last label, since a table may be longer than the rows ahead.
#[derive(Default)]
pub struct Numbering {
    /// The line and the label of the last list that had one, and the length of that list.
    last: Option<(usize, u32, usize)>,
}

impl Numbering {
    /// Gives the first row ahead without its label, if it has one.
    pub fn unlabelled(&mut self, ahead: Ahead) -> Result<Option<TextRow>, Error> {
        let row = &ahead.rows[0];
        let text = row.text(ahead.text);
        let is_done = self.last.is_some_and(|(line, ..)| line == row.line);
        if row.shape != Shape::Numbers || !row.is_bare() || is_done {
            return Ok(None);
        }
        let Some((first, label)) = atoms(text).next().and_then(|atom| Some((atom, digits(atom)?))) else {
            return Ok(None);
        };
        let rest = &text[offset(first, text) + first.len()..];
        let length = || atoms(rest).count();
        let is_labelled = match self.last {
            Some((_, last, n)) if last.checked_add(1) == Some(label) && n == length() => true,
            _ => starts_a_table(ahead, label, rest)?,
        };
        if !is_labelled {
            return Ok(None);
        }
        self.last = Some((row.line, label, length()));
        Ok(Some(row.part(rest, ahead.text)))
    }
}

/// Solutions in order may count up in their first column too. So the numbers are labels only if the first list is
/// no board with its number, or a wider gap sets the number apart.
fn starts_a_table(ahead: Ahead, label: u32, rest: &[u8]) -> Result<bool, Error> {
    let Some(next) = ahead.rows.get(1).filter(|next| label <= 1 && next.shape == Shape::Numbers) else {
        return Ok(false);
    };
    let (this, next) = (ahead.rows[0].text(ahead.text), next.text(ahead.text));
    if atoms(next).next().and_then(digits) != Some(label + 1) || atoms(next).count() != atoms(this).count() {
        return Ok(false);
    }
    let is_a_board = |text: &[u8], skipped: usize| {
        let values = collect(atoms(text).skip(skipped).map(|atom| digits(atom).unwrap_or(u32::MAX)))?;
        Ok::<_, Error>(values.len() >= DATA_FROM && is_permutation(&values)?)
    };
    let is_set_apart = matches!(rest, [b'\t', ..] | [b' ', b' ', b' ', ..])
        && !rest.trim_ascii().contains(&b'\t')
        && memchr::memmem::find(rest.trim_ascii(), b"  ").is_none();
    Ok((is_set_apart || !is_a_board(this, 0)?) && (is_a_board(this, 1)? || is_a_board(next, 1)?))
}

/// Whether the first row ahead only numbers the columns of the list below it, as `| 0 | 1 | 2 | 3 |` may.
pub fn is_a_heading(ahead: Ahead) -> bool {
    let text = ahead.rows[0].text(ahead.text);
    let mut below =
        ahead.rows[1..].iter().take(3).skip_while(|row| row.shape == Shape::Rule || may_be_a_rule(row));
    let is_a_list = |row: &TextRow| {
        row.kinds & DIGIT != 0 && Some(atoms(row.text(ahead.text)).filter_map(digits).count()) == edge(text)
    };
    ahead.rows[0].shape == Shape::Numbers && text.contains(&b'|') && below.any(is_a_list)
}

/// Splits `246135, 362514` into a row for each board, if the user has said that the form is digits.
pub fn packed_boards(ahead: Ahead) -> Result<Option<Rewrite>, Error> {
    let row = &ahead.rows[0];
    let items = atoms(row.text(ahead.text));
    if ahead.flat_form != Some(Form::Digits)
        || items.clone().nth(1).is_none()
        || !items.clone().all(|item| item.len() >= DATA_FROM && digits(item).is_some())
    {
        return Ok(None);
    }
    let rows = items.map(|item| TextRow { is_worded: false, depth: 0, ..row.part(item, ahead.text) });
    Ok(Some(Rewrite { replaced: 1, rows: collect(rows)? }))
}

#[cfg(test)]
mod tests {
    use super::super::rows::Window;
    use super::*;

    #[test]
    fn a_sheet_is_cut_at_its_widest_gaps() {
        let window = Window::of(". Q   Q .   . .\nQ .   . Q   . .");
        assert_eq!(
            columns_between_gaps(&window.rows, &window.text, |byte| byte == b' '),
            Ok(vec![0..3, 6..9, 12..15])
        );
    }
}
