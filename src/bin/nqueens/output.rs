//! Writes results to standard output.

use crate::args::Format;
use crate::svg;
use anyhow::{Context, Result, ensure};
use nqueens::Puzzle;
use std::fmt::Display;
use std::io::{self, Write};

/// A huge board is written in pieces of about this many bytes.
const PIECE: usize = 1 << 16;

pub fn write(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write the output")
}

pub fn line(text: impl Display) -> Result<()> {
    write(format!("{text}\n").as_bytes())
}

/// Prints the solutions of one puzzle as they come.
pub struct Printer<'a> {
    puzzle: &'a Puzzle,
    format: Format,
    boards: u64,
    text: Vec<u8>,
    /// A sheet's layout depends on the number of boards, so they wait here.
    sheet: Vec<u32>,
}

impl<'a> Printer<'a> {
    pub fn new(puzzle: &'a Puzzle, format: Format) -> Result<Self> {
        let (n, (most, verb)) = (
            puzzle.size(),
            match format {
                Format::Board | Format::Json => (Puzzle::MAX_GRID, "print as a grid"),
                Format::Svg => (svg::MAX_SIZE, "draw"),
                Format::Columns => (Puzzle::MAX_SIZE, "print"),
            },
        );
        ensure!(n <= most, "n = {n} is too large to {verb} (the limit is {most}); use --format columns");
        Ok(Self { puzzle, format, boards: 0, text: Vec::new(), sheet: Vec::new() })
    }

    /// `batch` is whole solutions, one after the other.
    pub fn print<Column: Copy + Into<u32>>(&mut self, batch: &[Column]) -> Result<()> {
        for board in batch.chunks_exact(self.puzzle.size()) {
            let (columns, is_first) = (board.iter().map(|&column| column.into()), self.boards == 0);
            match self.format {
                Format::Board => self.grid(columns, [if is_first { "" } else { "\n" }, "\n", "\n"])?,
                Format::Json => {
                    self.grid(columns, [if is_first { "[[\"" } else { ",[\"" }, "\",\"", "\"]"])?
                }
                Format::Columns => self.columns(columns)?,
                Format::Svg => {
                    let most = svg::MAX_BOARDS;
                    ensure!(
                        self.boards < most,
                        "a sheet holds at most {most} boards; use --limit, or --format columns"
                    );
                    self.sheet.extend(columns);
                }
            }
            self.boards += 1;
        }
        self.flush_from(0)
    }

    pub fn finish(self) -> Result<()> {
        match self.format {
            Format::Json => line(if self.boards == 0 { "[]" } else { "]" }),
            Format::Svg => line(svg::Sheet { puzzle: self.puzzle, solutions: &self.sheet }),
            Format::Board | Format::Columns => Ok(()),
        }
    }

    fn grid(
        &mut self,
        columns: impl Iterator<Item = u32>,
        [before, between, after]: [&str; 3],
    ) -> Result<()> {
        for (row, column) in columns.enumerate() {
            self.flush_from(PIECE)?;
            self.text.extend_from_slice(if row == 0 { before } else { between }.as_bytes());
            let start = self.text.len();
            self.text.resize(start + self.puzzle.size(), b'.');
            self.text[start + column as usize] = b'Q';
        }
        self.text.extend_from_slice(after.as_bytes());
        Ok(())
    }

    fn columns(&mut self, columns: impl Iterator<Item = u32>) -> Result<()> {
        for column in columns {
            self.flush_from(PIECE)?;
            if column < 100 {
                // Listings have only these, and whether one has two digits cannot be predicted.
                let (tens, ones) = (b'0' + (column / 10) as u8, b'0' + (column % 10) as u8);
                let padding = usize::from(column < 10);
                self.text.extend_from_slice(
                    &(u32::from_le_bytes([tens, ones, b' ', 0]) >> (8 * padding)).to_le_bytes(),
                );
                self.text.truncate(self.text.len() - 1 - padding);
            } else {
                self.text.extend_from_slice(itoa::Buffer::new().format(column).as_bytes());
                self.text.push(b' ');
            }
        }
        self.text.pop();
        self.text.push(b'\n');
        Ok(())
    }

    #[inline]
    fn flush_from(&mut self, bytes: usize) -> Result<()> {
        if self.text.len() >= bytes {
            write(&self.text)?;
            self.text.clear();
        }
        Ok(())
    }
}
