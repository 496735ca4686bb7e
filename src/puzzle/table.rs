//! A grid as a spreadsheet saves it: cells between commas, semicolons or tabs, some of them empty.

use super::Puzzle;
use super::grid::{Builder, FREE, is_space};
use super::scanner::{Line, at_line};
use crate::error::Error;
use std::ops::Range;

/// What separates the cells, if these lines are a table.
pub fn delimiter<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> Option<char> {
    let visible = [',', ';'].into_iter().find(|&mark| body.clone().any(|line| line.text.contains(mark)));
    visible.or_else(|| has_tab_cells(body).then_some('\t'))
}

/// Tabs are mere spaces, unless they frame a square table, leave an empty cell, or alone mark free squares.
fn has_tab_cells<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let tabs = body.clone().map(|line| line.text.matches('\t').count()).filter(|&tabs| tabs > 0);
    let rows = tabs.clone().count();
    let mut filled = body.map(|line| line.text).filter(|text| !text.trim().is_empty());
    let single_cells = filled
        .clone()
        .all(|text| text.split('\t').all(|cell| cell.trim().chars().count() <= 1 || cell.contains('"')));
    let indent = |text: &str| text.split('\t').take_while(|cell| cell.trim().is_empty()).count();
    let first_indent = filled.clone().next().map(indent);
    let has_gap = |text: &str| {
        Some(indent(text)) != first_indent || text.trim().split('\t').any(|cell| cell.trim().is_empty())
    };
    let spells_free = filled.clone().any(|text| text.contains(|mark| FREE.contains(mark)));
    single_cells
        && rows > 0
        && (!spells_free || tabs.clone().all(|tabs| tabs + 1 == rows) || filled.any(has_gap))
}

fn cells(line: &str, delimiter: char) -> impl Iterator<Item = &str> + Clone {
    line.split(delimiter).map(|cell| cell.trim_matches(|letter| is_space(letter) || letter == '"'))
}

/// An empty cell is a free square, except in a margin around a board that spells its squares out.
pub fn read<'a>(rows: impl Iterator<Item = Line<'a>> + Clone, delimiter: char) -> Result<Puzzle, Error> {
    let first = rows.clone().next().map_or(1, |line| line.number);
    let build = |[down, across]: [Range<usize>; 2]| {
        let mut builder = Builder::default();
        for line in rows.clone().take(down.end).skip(down.start) {
            let squares = cells(line.text, delimiter).take(across.end).skip(across.start);
            builder.row(line.number, squares)?;
        }
        builder.finish(first)
    };
    let whole = build([0..usize::MAX, 0..usize::MAX]);

    let (mut start, mut end, mut marks, mut has_free) = ([usize::MAX; 2], [0; 2], 0, false);
    for (row, line) in rows.clone().enumerate() {
        for (column, cell) in cells(line.text, delimiter).enumerate().filter(|(_, cell)| !cell.is_empty()) {
            (start, end) = ([start[0].min(row), start[1].min(column)], [row + 1, end[1].max(column + 1)]);
            (marks, has_free) = (marks + 1, has_free || FREE.contains(cell));
        }
    }
    let spelled = [start[0]..end[0], start[1]..end[1]];
    let side = spelled[0].len();
    if !has_free || spelled[1].len() != side || marks != side * side {
        let has_empty = rows.flat_map(|line| cells(line.text, delimiter)).any(str::is_empty);
        let hint = |cause: Error| {
            if has_empty { cause.with_hint(format_args!("empty cells count as squares")) } else { cause }
        };
        return whole.map_err(hint);
    }
    match whole {
        Ok(whole) if whole.size() != side => Err(at_line!(
            first,
            " starts a board that is {} wide with its empty cells, but {side} without; fill or delete them",
            whole.size()
        )),
        Ok(whole) => Ok(whole),
        Err(_) => build(spelled),
    }
}
