//! Gathers like pieces into a run, and makes boards of the run when it ends.

use super::agreement::Agreement;
use super::cells::{Cell, trimmed, value_of};
use super::kinds::{ANY, CHESS, Kinds, LIST, NUMBER, PAIR, ROW, Role, SMALLEST, TITLE, is_a_year};
use super::pieces::Piece;
use super::titles::Title;
use super::{grids, lists};
use crate::error::Error;
use crate::formats::read::reading::Form;
use crate::memory::{collect, push};

#[derive(Default)]
pub struct Run {
    pieces: Vec<Piece>,
    /// What all its pieces could be.
    kinds: Kinds,
    /// How many of its pieces have come since the last gap.
    since_gap: usize,
}

impl Run {
    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn add(&mut self, piece: Piece, found: &mut Agreement) -> Result<(), Error> {
        let width = piece.cells.len();
        // What stands above a board may be its size, a title or an underline, even if it could be a row.
        if let [first] = &self.pieces[..] {
            if first.kinds & NUMBER != 0 && width >= SMALLEST && number(&first.cells) as usize == width {
                found.add_size(first.line, width as u32)?;
                self.pieces.clear();
            } else if first.cells.len() != width && first.role == Role::Line {
                self.kinds = 0;
            } else if first.cells.len() != width
                && first.kinds & (NUMBER | TITLE) != 0
                && first.role == Role::Squares
            {
                self.kinds &= !ROW;
            }
        }
        // Only rows, squares and numbers make a board together.
        if self.is_empty() || self.kinds & piece.kinds & !(LIST | TITLE) == 0 {
            self.end(found)?;
        }
        let is_filled = !trimmed(&piece.cells).is_empty();
        if piece.kinds != 0 {
            (self.kinds, self.since_gap) = (self.kinds & piece.kinds, self.since_gap + 1);
            push(&mut self.pieces, piece)?;
        }
        // Grids with no gap between them stream too. One grid, with its rules and labels, is shorter than this.
        if self.kinds & !LIST == ROW && is_filled && self.pieces.len() > 4 * self.pieces[0].cells.len() + 16 {
            grids::take_first(&mut self.pieces, found)?;
        }
        if self.kinds == LIST { self.end(found) } else { Ok(()) }
    }

    /// A gap ends the run, unless that has a gap after every line.
    pub fn add_gap(&mut self, found: &mut Agreement) -> Result<(), Error> {
        let is_spaced = std::mem::take(&mut self.since_gap) <= 1
            && self.pieces.first().is_some_and(|first| first.role == Role::Squares);
        if is_spaced { Ok(()) } else { self.end(found) }
    }

    /// Only a grid goes on past a rule.
    pub fn add_rule(&mut self, found: &mut Agreement) -> Result<(), Error> {
        if self.kinds & ROW != 0 { Ok(()) } else { self.end(found) }
    }

    pub fn end(&mut self, found: &mut Agreement) -> Result<(), Error> {
        let is_a_grid = !self.is_empty() && self.is_a_grid();
        while is_a_grid && !self.is_empty() {
            grids::take_first(&mut self.pieces, found)?;
        }
        self.read_lists(found)?;
        self.pieces.clear();
        (self.kinds, self.since_gap) = (ANY, 0);
        Ok(())
    }

    fn is_a_grid(&self) -> bool {
        let (width, height) = (self.pieces[0].cells.len(), self.pieces.len());
        let mut rows = self.pieces.iter().filter(|piece| piece.role == Role::Squares);
        match (rows.next(), rows.next()) {
            _ if self.kinds & ROW == 0 => false,
            (None, _) => self.pieces.iter().all(|piece| piece.role == Role::Line),
            (Some(row), None) => row.kinds == ROW || width > 1 && height == width,
            _ => self.kinds & NUMBER == 0 || width > 1,
        }
    }

    fn read_lists(&self, found: &mut Agreement) -> Result<(), Error> {
        let (Some(first), Some(last)) = (self.pieces.first(), self.pieces.last()) else { return Ok(()) };
        let (all, expected, is_alone) = (self.pieces.iter(), found.expected, self.pieces.len() == 1);
        let is_packed = |piece: &Piece| piece.cells.len() >= SMALLEST && expected.is_an_answer();
        let reading = if self.kinds & (PAIR | CHESS) != 0 && (self.kinds & LIST == 0 || !is_alone) {
            let squares = all.map(|piece| [0, 1].map(|side| number(&trimmed(&piece.cells)[side..=side])));
            lists::squares(expected, first.line, &collect(squares)?, self.kinds == CHESS)?
        } else if self.kinds & NUMBER != 0 && !is_alone && !all.clone().all(is_packed) {
            let values = collect(all.map(|piece| lists::column(piece.cells[0], number(&piece.cells))))?;
            lists::one_on_each_line(expected, first.line, &values, found.has_a_size())?
        } else {
            return { all }.try_for_each(|piece| read_alone(piece, found));
        };
        found.add_board(reading, last.line)
    }
}

fn read_alone(piece: &Piece, found: &mut Agreement) -> Result<(), Error> {
    let (line, cells) = (piece.line, trimmed(&piece.cells));
    if piece.role == Role::Line {
        found.add_text();
        return Ok(());
    } else if piece.kinds & TITLE != 0 {
        return found.add_title(line, Title::default(), "#");
    } else if piece.kinds & (LIST | PAIR | NUMBER) == 0 {
        return found.refuse(line, format_args!("has labels, but no grid that they fit"));
    }
    let values = collect(cells.iter().map(|&cell| lists::column(cell, number(&[cell]))))?;
    // A number by itself is a size, unless it is an answer with a column for each digit.
    let size = number(cells);
    let is_packed =
        values.len() >= SMALLEST && (!is_a_year(size) || (0..4).all(|column| values.contains(&column)));
    if piece.kinds & NUMBER != 0
        && size > 1
        && values[0] != 0
        && !(is_packed && found.expected.is_an_answer())
    {
        return found.add_size(line, size);
    }
    let mut reading = lists::flat(found.expected, line, &values)?;
    if piece.is_touching && reading.form == Form::Columns {
        reading.form = Form::Digits;
    }
    found.add_board(reading, line)
}

/// The number that some digits spell, or that one cell holds.
fn number(cells: &[Cell]) -> u32 {
    value_of(cells.iter().filter_map(|cell| cell.label()))
}
