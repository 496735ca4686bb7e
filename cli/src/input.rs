//! Gets puzzles from an argument, a file or standard input.

use crate::args::Edits;
use anyhow::{Context, Result, bail};
use nqueens::limits::MAX_N;
use nqueens::{Entries, Entry, Error, Puzzle, Text};
use serde_json::value::RawValue;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// A puzzle, with the line and the `id` of its entry if it came from one.
pub struct Given {
    pub puzzle: Puzzle,
    pub line: Option<usize>,
    pub id: Option<Box<RawValue>>,
}

pub type Puzzles = Box<dyn Iterator<Item = Result<Given>>>;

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

/// The puzzles of an argument `N|FILE`. A whole number is a size, so a file of that name is written `./8`.
pub fn puzzles(argument: &Path) -> Result<Puzzles> {
    match empty_board(argument) {
        Some(puzzle) => Ok(alone(puzzle?)),
        None => in_file(argument, argument.extension().is_some_and(|end| end == "jsonl")),
    }
}

/// The puzzles of a file, which may be empty.
pub fn collection(path: &Path) -> Result<Puzzles> {
    in_file(path, true)
}

/// The only puzzle of an argument `N|FILE`.
pub fn one(argument: &Path) -> Result<Given> {
    only(puzzles(argument)?, argument)
}

/// The puzzles that `--puzzle` names, for the answers in another file. A number is a size only if no file has that name.
fn given_for(answers: &Path, path: &Path) -> Result<Puzzles> {
    if is_stdin(answers) && is_stdin(path) {
        bail!("the answers and the puzzle cannot both come from standard input");
    }
    if path.is_file() { in_file(path, false) } else { puzzles(path) }
}

pub fn puzzle_of_answers(answers: &Path, puzzle: Option<&Path>) -> Result<Option<Puzzle>> {
    puzzle.map(|path| Ok(only(given_for(answers, path)?, path)?.puzzle)).transpose()
}

pub fn puzzles_of_answers(answers: &Path, puzzles: Option<&Path>) -> Result<Vec<Puzzle>> {
    puzzles.map_or(Ok(Vec::new()), |path| given_for(answers, path)?.map(|given| Ok(given?.puzzle)).collect())
}

fn only(mut puzzles: Puzzles, path: &Path) -> Result<Given> {
    let first = puzzles.next().with_context(|| format!("{}: the text is empty", name(path)))??;
    if let Some(Given { line: Some(line), .. }) = puzzles.next().transpose()? {
        bail!("{}: line {line} has a second entry, but only one puzzle is wanted here", name(path));
    }
    Ok(first)
}

fn empty_board(argument: &Path) -> Option<Result<Puzzle>> {
    let text = argument.to_str()?;
    let digits = text.strip_prefix('-').unwrap_or(text);
    (!digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())).then(|| match text.parse() {
        Ok(n) => Ok(Puzzle::new(n)?),
        Err(_) => bail!("n is {text}, but must be from 1 to {MAX_N}"),
    })
}

/// A file that starts with an entry is read as it arrives. Any other has one puzzle, or none if
/// it `is_a_collection`.
fn in_file(path: &Path, is_a_collection: bool) -> Result<Puzzles> {
    let name = name(path);
    let read = || -> Result<Puzzles> {
        let mut text = Text::new(open(path)?);
        if text.starts_with_an_entry()? || is_a_collection && text.is_blank()? {
            let name = name.clone();
            return Ok(Box::new(
                Entries::from(text).map(move |entry| given(entry).with_context(|| name.clone())),
            ));
        }
        Puzzle::check_text_length(if is_stdin(path) { 0 } else { path.metadata()?.len() })?;
        match Puzzle::read(text) {
            Err(cause) if is_a_collection => bail!("{cause} (to write a collection, use --format jsonl)"),
            puzzle => Ok(alone(puzzle?)),
        }
    };
    read().with_context(|| name.clone())
}

fn alone(puzzle: Puzzle) -> Puzzles {
    Box::new(std::iter::once(Ok(Given { puzzle, line: None, id: None })))
}

fn given(entry: Result<Entry, Error>) -> Result<Given> {
    let entry = entry?;
    let puzzle = entry.puzzle()?;
    Ok(Given {
        puzzle,
        line: Some(entry.line()),
        id: entry.id_text()?.map(RawValue::from_string).transpose()?,
    })
}

pub fn edited(mut puzzle: Puzzle, edits: &Edits) -> Result<Puzzle, Error> {
    let under =
        |flag: &'static str| move |cause: Error| Error::new(cause.kind(), format_args!("{flag}: {cause}"));
    edits.place.iter().try_for_each(|&(row, column)| puzzle.place(row, column)).map_err(under("--place"))?;
    edits.block.iter().try_for_each(|&(row, column)| puzzle.block(row, column)).map_err(under("--block"))?;
    Ok(puzzle)
}
