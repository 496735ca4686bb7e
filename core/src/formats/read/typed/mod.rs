//! Reads boards as people type them and as solvers print them. It takes two steps.
//!
//! 1. Each line is classed by itself, as a gap, a rule, a size, a title or data. Any other line is refused. Brackets and
//!    quotes cut a line of data into *pieces*, such as a row of a grid, a list or one square.
//! 2. Each *run* of like pieces becomes boards. A grid's width fixes its height, so nothing searches for its start.
//!
//! | Step | Files |
//! |---|---|
//! | 1 | `lines`, `spelling`, `cells`, `notations`, `kinds`, `pieces`, `titles` and `classes` |
//! | 2 | `runs`, with `grids`, `marks` and `lists`. Then `agreement` compares each board with the text around it |
//!
//! `letting` reads CSPLib, and `printed` is a short cut for what solvers print by the million.
//!
//! If a text does not fit these rules, refuse it and name its line. Every further rule is another way for a wrong answer
//! to pass.

mod agreement;
mod cells;
mod classes;
mod grids;
mod kinds;
mod letting;
mod lines;
mod lists;
mod marks;
mod notations;
mod pieces;
mod printed;
mod runs;
mod spelling;
mod titles;

pub use classes::is_prose;
pub use lists::columns;
pub use notations::after_word;
pub use titles::{has_a_word, looks_like_data, size_at_start};

use super::reading::{Expected, Reading, refusal};
use super::text::{Text, excerpt};
use crate::error::Error;
use agreement::Agreement;
use classes::{Class, Classifier};
use letting::Statements;
pub use lines::Lines;
use runs::Run;
use std::io::Read;

pub struct Boards<Source> {
    lines: Lines<Source>,
    classifier: Classifier,
    run: Run,
    statements: Statements,
    found: Agreement,
    expected: Expected,
    /// Room for `printed` to work in.
    columns: Vec<u32>,
    is_at_end: bool,
}

impl<Source: Read> Boards<Source> {
    pub fn new(text: Text<Source>, expected: Expected) -> Self {
        Self {
            lines: Lines::new(text),
            classifier: Classifier::new(expected),
            run: Run::new(expected),
            statements: Statements::default(),
            found: Agreement::new(expected),
            expected,
            columns: Vec::new(),
            is_at_end: false,
        }
    }

    #[inline]
    pub fn next(&mut self) -> Result<Option<Reading>, Error> {
        while !self.is_at_end && !self.found.has_a_settled_board() {
            self.read_a_line()?;
        }
        Ok(self.found.take())
    }

    fn read_a_line(&mut self) -> Result<(), Error> {
        let depth = self.classifier.pieces.depth();
        let line = self.lines.advance(depth > 0)?;
        if self.statements.are_under_way() {
            if line.map_or(Ok(false), |line| self.statements.add(line, self.lines.current()))? {
                return Ok(());
            }
            self.found.add_statements(self.statements.end())?;
        }
        let Some(line) = line else {
            self.is_at_end = true;
            self.close_brackets()?;
            self.run.end(&mut self.found)?;
            return self.found.end();
        };
        if self.run.is_empty()
            && let Some(reading) =
                printed::board(&mut self.lines, line, depth, self.expected, &mut self.columns)?
        {
            return self.found.add_board(reading, line);
        }
        let mut class = self.classifier.class(line, self.lines.current())?;
        if class == Class::NeverClosed {
            self.close_brackets()?;
            class = self.classifier.class(line, self.lines.current())?;
        }
        match class {
            Class::Gap => return self.run.add_gap(&mut self.found),
            Class::Rule => return self.run.add_rule(&mut self.found),
            Class::Data(size) => return self.add_pieces(line, size),
            _ => self.run.end(&mut self.found)?,
        }
        let start = excerpt(self.lines.current());
        match class {
            Class::Size(n) => self.found.add_size(line, n),
            Class::Title(title) => self.found.add_title(line, title, &start),
            Class::Letting => self.statements.add(line, self.lines.current()).map(drop),
            Class::Entry => {
                self.found.refuse(line, refusal!(line, "has an entry among other text; delete that text"))
            }
            _ => self.found.add_other(line, &start),
        }
    }

    /// `size` is the one that the line's label gives.
    fn add_pieces(&mut self, line: usize, size: Option<u32>) -> Result<(), Error> {
        if let Some(n) = size {
            self.run.end(&mut self.found)?;
            self.found.add_size(line, n)?;
        }
        self.classifier
            .pieces
            .iter()
            .try_for_each(|(piece, cells)| self.run.add(piece, cells, &mut self.found))
    }

    fn close_brackets(&mut self) -> Result<(), Error> {
        let Some(line) = self.classifier.pieces.forget_open_brackets() else { return Ok(()) };
        self.run.end(&mut self.found)?;
        self.found
            .refuse(line, refusal!(line, "opens a bracket that is never closed, or has more than data in it"))
    }
}
