//! Gets a puzzle from an argument, a file or standard input.

use crate::args::Edits;
use anyhow::{Context, Result, bail};
use nqueens::limits::MAX_N;
use nqueens::{Entries, Error, Puzzle, Text};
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

/// One puzzle, or many.
pub enum Input {
    Puzzle(Puzzle),
    Collection(Box<Entries<Box<dyn Read>>>),
}

/// The empty board, if the argument is a whole number.
fn sized(argument: &Path) -> Option<Result<Puzzle>> {
    let text = argument.to_str()?;
    let digits = text.strip_prefix('-').unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| match text.parse() {
        Ok(n) => Ok(Puzzle::new(n)?),
        Err(_) => bail!("n is {text}, but must be from 1 to {}", MAX_N),
    })
}

/// A whole number is a size; a file of that name is written `./8`.
pub fn size_or_file(argument: &Path) -> Result<Puzzle> {
    sized(argument).unwrap_or_else(|| file(argument))
}

/// A whole number is a size only if no file has that name.
pub fn file_or_size(argument: &Path) -> Result<Puzzle> {
    sized(argument).filter(|_| !argument.exists() || argument.is_dir()).unwrap_or_else(|| file(argument))
}

/// The puzzle that `--puzzle` names, for the answers in another file.
pub fn puzzle_of_answers(answers: &Path, puzzle: Option<&Path>) -> Result<Option<Puzzle>> {
    if is_stdin(answers) && puzzle.is_some_and(is_stdin) {
        bail!("the answers and the puzzle cannot both come from standard input");
    }
    puzzle.map(file_or_size).transpose()
}

/// A file is a collection if it starts with an entry. One named `.jsonl` may also be empty.
pub fn puzzle_or_collection(argument: &Path) -> Result<Input> {
    let read = || -> Result<Input> {
        let mut text = Text::new(open(argument)?);
        let is_named_so = argument.extension().is_some_and(|end| end == "jsonl");
        if text.starts_with_an_entry()? || is_named_so && argument.metadata()?.len() == 0 {
            return Ok(Input::Collection(Box::new(text.into())));
        }
        check_length(argument)?;
        Ok(Input::Puzzle(Puzzle::read(text)?))
    };
    match sized(argument) {
        Some(puzzle) => puzzle.map(Input::Puzzle),
        None => read().with_context(|| name(argument)),
    }
}

fn check_length(path: &Path) -> Result<()> {
    Ok(Puzzle::check_text_length(if is_stdin(path) { 0 } else { path.metadata()?.len() })?)
}

fn file(path: &Path) -> Result<Puzzle> {
    let read = || -> Result<Puzzle> {
        check_length(path)?;
        Ok(Puzzle::read(Text::new(open(path)?))?)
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
