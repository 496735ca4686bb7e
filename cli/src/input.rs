//! Gets a puzzle from an argument, a file or standard input.

use crate::args::Edits;
use anyhow::{Context, Result, bail};
use nqueens::{Error, Puzzle};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

pub fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What to call a file in a message.
pub fn name(path: &Path) -> String {
    if is_stdin(path) { "standard input".into() } else { path.display().to_string() }
}

pub fn open(path: &Path) -> io::Result<Box<dyn Read>> {
    Ok(if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) })
}

/// A whole number is a size; a file of that name is written `./8`.
pub fn size_or_file(argument: &Path) -> Result<Puzzle> {
    let text = argument.to_str().unwrap_or_default();
    let digits = text.strip_prefix('-').unwrap_or(text);
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return file(argument);
    }
    match text.parse() {
        Ok(n) => Ok(Puzzle::new(n)?),
        Err(_) => bail!("n is {text}, but must be from 1 to {}", Puzzle::MAX_SIZE),
    }
}

pub fn file(path: &Path) -> Result<Puzzle> {
    let read = || -> Result<Puzzle> {
        if !is_stdin(path) {
            Puzzle::check_text_length(path.metadata()?.len())?;
        }
        let mut text = Vec::new();
        open(path)?.take(Puzzle::MAX_TEXT as u64 + 1).read_to_end(&mut text)?;
        Ok(Puzzle::parse(&text)?)
    };
    read().with_context(|| name(path))
}

pub fn edited(mut puzzle: Puzzle, edits: &Edits) -> Result<Puzzle, Error> {
    let under =
        |flag: &'static str| move |cause: Error| Error::new(cause.kind(), format_args!("{flag}: {cause}"));
    edits.place.iter().try_for_each(|&(row, column)| puzzle.place(row, column)).map_err(under("--place"))?;
    edits.block.iter().try_for_each(|&(row, column)| puzzle.block(row, column)).map_err(under("--block"))?;
    Ok(puzzle)
}
