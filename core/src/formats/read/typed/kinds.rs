//! What a piece could be. `0 1` could be a row, a square or a list, and only its run tells which.

use super::cells::{Cell, Layout, Meaning, are_labels, meaning, trimmed};

/// A set of the kinds below.
pub type Kinds = u8;
pub const ROW: Kinds = 1;
/// A whole board by itself.
pub const LIST: Kinds = 1 << 1;
pub const PAIR: Kinds = 1 << 2;
pub const CHESS: Kinds = 1 << 3;
/// A size, one column of a list, or a column for each digit.
pub const NUMBER: Kinds = 1 << 4;
/// The likes of `#1`.
pub const TITLE: Kinds = 1 << 5;
pub const ANY: Kinds = Kinds::MAX;

/// No board but n = 1 has a solution below this size. So fewer numbers or marks are more likely something else.
pub const SMALLEST: usize = 4;

/// What a piece would be in a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Squares,
    /// The labels of the columns.
    Labels,
    /// The likes of `----`. It is a row if the grid uses that mark, and otherwise a rule.
    Line,
}

/// The bracket around a piece.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bracket {
    None,
    Round,
    /// A square bracket or a brace that stands in no other bracket.
    Outer,
    Inner,
}

pub fn of(cells: &[Cell], layout: Layout, bracket: Bracket) -> (Kinds, Role) {
    let filled = trimmed(cells);
    let kinds = match layout != Layout::Labelled && filled.iter().all(|cell| cell.is_numeric()) {
        true => of_numbers(filled, layout, bracket),
        false => 0,
    };
    if kinds == PAIR && bracket == Bracket::Round {
        return (PAIR, Role::Squares);
    }
    let is_a_row = is_a_row(cells, layout);
    match cells {
        [Cell::Mark('-' | '_' | '*' | '+'), ..] if cells.iter().all(|&cell| cell == cells[0]) => {
            (ROW, Role::Line)
        }
        _ if !is_a_row_of_bits(filled)
            && (layout == Layout::Apart || filled.len() >= SMALLEST)
            && are_labels(filled.iter().copied()) =>
        {
            (kinds | ROW, Role::Labels)
        }
        [Cell::Mark('#'), Cell::Number(_), ..] if is_a_row && is_a_row_of_bits(&cells[1..]) => {
            (ROW | TITLE, Role::Squares)
        }
        _ => (kinds | if is_a_row { ROW } else { 0 }, Role::Squares),
    }
}

fn is_a_row_of_bits(cells: &[Cell]) -> bool {
    cells.iter().all(|cell| matches!(cell, Cell::Number(0 | 1)))
}

fn of_numbers(numbers: &[Cell], layout: Layout, bracket: Bracket) -> Kinds {
    match (layout, numbers, bracket) {
        (Layout::Touching, [Cell::Number(0), _, ..], _) if is_a_row_of_bits(numbers) => LIST,
        (Layout::Touching, _, Bracket::None) => NUMBER,
        (Layout::Touching, [_, _] | [_, _, _], _) | (Layout::Apart, [] | [_], _) => 0,
        (_, [Cell::Number(_), Cell::Number(_)], Bracket::Round | Bracket::Inner) => PAIR,
        (_, [Cell::Number(_), Cell::Number(_)], _) => PAIR | LIST,
        // Three numbers with a year among them are a date.
        (_, [_, _, _], Bracket::None) if numbers.iter().filter_map(|cell| cell.label()).any(is_a_year) => 0,
        _ => LIST,
    }
}

pub fn is_a_year(number: u32) -> bool {
    (1900..2100).contains(&number)
}

/// Whether the cells are marks, with perhaps a label at one end, or the same label at both.
fn is_a_row(cells: &[Cell], layout: Layout) -> bool {
    let is_label = |cell: &Cell| layout != Layout::Touching && cell.label().is_some();
    are_marks(cells)
        || match cells {
            [first, marks @ .., last] if is_label(first) && first == last => {
                marks.len() > 1 && are_marks(marks)
            }
            [first, marks @ ..] if is_label(first) && marks.len() > 1 && are_marks(marks) => true,
            [marks @ .., last] => is_label(last) && marks.len() > 1 && are_marks(marks),
            [] => false,
        }
}

/// Whether the cells are known marks, or an unknown mark that repeats in place of the free ones, as in `OQOO`. A row of
/// four or more may have one other mark, but a word has more.
fn are_marks(cells: &[Cell]) -> bool {
    let (mut known, mut free) = (0, 0);
    let mut unknown = [(' ', 0); 2];
    for cell in cells {
        let Some(mark) = cell.mark() else { return false };
        if meaning(mark) != Meaning::Unknown {
            known += 1;
            free += usize::from(meaning(mark) == Meaning::Free);
        } else if let Some(slot) = unknown.iter_mut().find(|(other, count)| *other == mark || *count == 0) {
            *slot = (mark, slot.1 + 1);
        } else {
            return false;
        }
    }
    let repeated = unknown[0].1.max(unknown[1].1);
    let usual = if repeated > 1 { known.max(known - free + repeated) } else { known };
    usual + usize::from(cells.len() >= SMALLEST) >= cells.len()
}
