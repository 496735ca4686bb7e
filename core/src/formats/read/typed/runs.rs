//! Gathers like pieces into a run, and makes boards of the run when it ends.

use super::agreement::Agreement;
use super::cells::{Cell, trimmed, value_of};
use super::kinds::{ANY, CHESS, Kinds, LIST, NUMBER, PAIR, ROW, Role, SMALLEST, TITLE, is_a_year};
use super::pieces::{Piece, with_cells};
use super::titles::Title;
use super::{grids, lists};
use crate::error::Error;
use crate::formats::read::reading::{Expected, Form, Reading, refusal};
use crate::memory::{collect, push};

/// Grids that follow each other with no gap are taken off the run when it has grown by this many pieces.
const BATCH: usize = 1 << 10;

pub struct Run {
    pieces: Vec<Piece>,
    cells: Vec<Cell>,
    /// What all its pieces could be.
    kinds: Kinds,
    /// How many of its pieces have come since the last gap.
    since_gap: usize,
    next_batch: usize,
    expected: Expected,
}

impl Run {
    pub fn new(expected: Expected) -> Self {
        Self { pieces: Vec::new(), cells: Vec::new(), kinds: ANY, since_gap: 0, next_batch: BATCH, expected }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn add(&mut self, piece: Piece, cells: &[Cell], found: &mut Agreement) -> Result<(), Error> {
        if let [first] = self.pieces[..] {
            if first.kinds & NUMBER != 0
                && piece.width >= SMALLEST
                && number(&self.cells) as usize == piece.width
            {
                found.add_size(first.line, piece.width as u32)?;
                self.clear();
            } else if first.kinds & (NUMBER | TITLE) != 0
                && first.role == Role::Squares
                && first.width != piece.width
            {
                self.kinds &= !ROW;
            }
        }
        // Only rows, squares and numbers make a board together. An underline makes no row of the number below it.
        let is_under_a_line =
            matches!(self.pieces[..], [line] if line.role == Role::Line && line.width != piece.width);
        if self.kinds & piece.kinds & !(LIST | TITLE) == 0 || is_under_a_line {
            self.end(found)?;
        }
        if piece.kinds != 0 {
            push(&mut self.pieces, piece)?;
            self.cells.try_reserve(cells.len())?;
            self.cells.extend(cells);
            self.kinds &= piece.kinds;
            self.since_gap += 1;
        }
        if self.kinds == LIST {
            self.end(found)?;
        } else if self.kinds & !LIST == ROW && self.pieces.len() >= self.next_batch {
            let used = grids::read(&self.pieces, &self.cells, false, self.expected, found)?;
            self.cells.drain(..self.pieces.drain(..used).map(|piece| piece.width).sum::<usize>());
            self.next_batch = 2 * self.pieces.len() + BATCH;
        }
        Ok(())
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
        if !self.is_empty() {
            self.read(found)?;
            self.clear();
        }
        Ok(())
    }

    fn clear(&mut self) {
        self.pieces.clear();
        self.cells.clear();
        (self.kinds, self.since_gap, self.next_batch) = (ANY, 0, BATCH);
    }

    fn read(&self, found: &mut Agreement) -> Result<(), Error> {
        let all = with_cells(&self.pieces, &self.cells);
        let (first, last) = (self.pieces[0], self.pieces[self.pieces.len() - 1]);
        let rows = all.clone().filter(|(piece, _)| piece.role == Role::Squares);
        let is_a_grid = match rows.clone().take(2).count() {
            _ if self.kinds & ROW == 0 => false,
            0 => self.pieces.iter().all(|piece| piece.role == Role::Line),
            1 => {
                rows.clone().all(|(piece, _)| piece.kinds == ROW)
                    || first.width > 1 && self.pieces.len() == first.width
            }
            _ => self.kinds & NUMBER == 0 || first.width > 1,
        };
        let is_packed = |piece: &Piece| piece.width >= SMALLEST && self.expected.is_an_answer();
        if is_a_grid && (self.kinds & TITLE == 0 || self.pieces.len() > 1) {
            grids::read(&self.pieces, &self.cells, true, self.expected, found).map(drop)
        } else if self.kinds & (PAIR | CHESS) != 0 && (self.kinds & LIST == 0 || self.pieces.len() > 1) {
            let squares =
                collect(all.map(|(_, cells)| [0, 1].map(|side| number(&trimmed(cells)[side..=side]))))?;
            found.add_board(
                lists::squares(self.expected, first.line, &squares, self.kinds == CHESS)?,
                last.line,
            )
        } else if self.kinds & NUMBER != 0 && self.pieces.len() > 1 && !self.pieces.iter().all(is_packed) {
            let values = collect(all.map(|(_, cells)| lists::column(cells[0], number(cells))))?;
            found.add_board(self.one_on_each_line(first.line, &values, found.has_a_size())?, last.line)
        } else {
            { all }.try_for_each(|(piece, cells)| self.read_alone(piece, trimmed(cells), found))
        }
    }

    /// The first of such numbers may be the size, and a list without it may be a board too.
    fn one_on_each_line(&self, line: usize, values: &[u32], has_a_size: bool) -> Result<Reading, Error> {
        let n = values.len() as u32;
        let is_n_known = has_a_size || self.expected.n == Some(values.len());
        match values {
            [size, rest @ ..] if *size == n - 1 && n > 2 && !values.contains(&n) && !is_n_known => {
                if rest.contains(size) {
                    return lists::flat(self.expected, line, rest);
                }
                let cause = refusal!(
                    line,
                    "may be the size or the first column; put n = ... on a line above the columns"
                );
                Ok(Reading::refused(line, cause))
            }
            _ => lists::flat(self.expected, line, values),
        }
    }

    fn read_alone(&self, piece: Piece, cells: &[Cell], found: &mut Agreement) -> Result<(), Error> {
        let line = piece.line;
        if piece.role == Role::Line {
            found.add_text();
            return Ok(());
        } else if piece.kinds & TITLE != 0 {
            return found.add_title(line, Title::default(), "#");
        } else if piece.kinds & (LIST | PAIR | NUMBER) == 0 {
            return found.refuse(line, refusal!(line, "has labels, but no grid that they fit"));
        }
        let values = collect(cells.iter().map(|&cell| lists::column(cell, number(&[cell]))))?;
        if piece.kinds & NUMBER != 0 && self.is_a_size(&values, number(cells)) {
            return found.add_size(line, number(cells));
        }
        let mut reading = lists::flat(self.expected, line, &values)?;
        if piece.is_touching && reading.form == Form::Columns {
            reading.form = Form::Digits;
        }
        found.add_board(reading, line)
    }

    /// Whether a number by itself is a size, rather than a column for each digit.
    fn is_a_size(&self, digits: &[u32], number: u32) -> bool {
        let is_a_board = |digits: &[u32]| (0..4).all(|column| digits.contains(&column));
        let is_packed = digits.len() >= SMALLEST && (!is_a_year(number) || is_a_board(digits));
        number > 1 && digits[0] != 0 && !(is_packed && self.expected.is_an_answer())
    }
}

/// The number that some digits spell, or that one cell holds.
fn number(cells: &[Cell]) -> u32 {
    value_of(cells.iter().filter_map(|cell| cell.label()))
}
