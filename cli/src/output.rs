//! Writes results to standard output, and messages to standard error.

use crate::args::Style;
use anyhow::{Context, Result, anyhow};
use nqueens::{Format, Printer, Puzzle};
use std::fmt::Display;
use std::io::{self, Write};

pub type Sink = fn(&[u8]) -> Result<()>;

pub fn write(bytes: &[u8]) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes).and_then(|()| stdout.flush()).context("cannot write the output")
}

pub fn line(text: impl Display) -> Result<()> {
    write(format!("{text}\n").as_bytes())
}

pub fn printer<'a>(puzzle: &'a Puzzle, style: &Style) -> Result<Printer<'a, Sink>> {
    let format = Format::from(style.format);
    format.check_size(puzzle.size()).map_err(|error| anyhow!("{error}; use --format columns"))?;
    let printer = Printer::new(puzzle, format, write as Sink)?;
    if style.one_based { printer.one_based().context("--one-based") } else { Ok(printer) }
}

/// One line on standard error. It may quote a file or its name, which must not steer the terminal.
pub fn message(text: impl Display) {
    let mut line = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() { line.extend(letter.escape_default()) } else { line.push(letter) }
    }
    let _ = io::stderr().write_all(format!("nqueens: {line}\n").as_bytes());
}
