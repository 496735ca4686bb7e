//! `nqueens grade`: a verdict for each entry of a collection, or for each row of a table.

use crate::args::Deadline;
use crate::{Bar, input, output, stop, table};
use anyhow::{Context, Result, bail};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use nqueens::{Entries, Entry, Error, Grading, Puzzle, Text, Verdict};
use std::path::PathBuf;

pub const HELP: &str = r#"An entry is a puzzle with an answer, which is a reply as text or a list of columns:
  {"id":"a","n":4,"queens":[[0,1]],"answer":"Answer: 1, 3, 0, and 2"}

A table is a CSV file with the columns id and answer. Its puzzle comes from --puzzle.

The verdict is solution, unsolvable, wrong or unreadable, and the exit status is 0 whatever it is.
Text that is no entry gets the verdict invalid, and the exit status is then 2.

Examples:
  nqueens grade replies.jsonl > grades.jsonl
  nqueens grade class.csv --puzzle puzzle.txt --one-based"#;

#[derive(Args)]
pub struct Grade {
    /// A file of JSON entries, or a CSV table with the columns id and answer; - is standard input
    #[arg(value_name = "FILE")]
    pub collection: PathBuf,
    /// The puzzle for rows and entries that have none: a file, or else the size of an empty board
    #[arg(long, value_name = "N|FILE", allow_negative_numbers = true)]
    pub puzzle: Option<PathBuf>,
    /// The marker that the answer follows. By default that is any of <answer>, \boxed, "answer": and Answer:
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    #[allow(rustdoc::invalid_html_tags, reason = "this is help text")]
    pub after: Option<String>,
    /// The answers count rows and columns from 1, as a worksheet does
    #[arg(long)]
    pub one_based: bool,
    #[command(flatten)]
    pub deadline: Deadline,
}

pub fn grade(args: &Grade) -> Result<()> {
    stop::arm(args.deadline.timeout, "grading every entry")?;
    let puzzle = input::puzzle_of_answers(&args.collection, args.puzzle.as_deref())?;
    let read = || {
        let mut text = Text::new(input::open(&args.collection)?);
        if text.starts_with_an_entry()? {
            return grade_each(Entries::from(text), puzzle.as_ref(), args);
        }
        let text = text.rest()?;
        match table::entries(&text, puzzle.is_some())? {
            Some(rows) => grade_each(rows.into_iter().map(Ok), puzzle.as_ref(), args),
            None if text.contains(&b'{') => grade_each(Entries::new(&text[..]), puzzle.as_ref(), args),
            None => grade_each(Entries::new(&text[..]), puzzle.as_ref(), args)
                .context("it has no entry, and no row with the headings id and answer"),
        }
    };
    read().with_context(|| input::name(&args.collection))
}

fn grade_each(
    entries: impl Iterator<Item = Result<Entry, Error>>,
    puzzle: Option<&Puzzle>,
    args: &Grade,
) -> Result<()> {
    let mut grading = Grading::after(args.after.as_deref());
    grading.one_based = args.one_based;
    let mut first_invalid = None;
    let mut invalid = 0u64;
    for entry in entries {
        let entry = entry?;
        let grade = Bar::new().during(|report| entry.grade_with(puzzle, grading, report))?;
        output::line(&grade)?;
        if grade.verdict == Verdict::Invalid {
            first_invalid = first_invalid.or(grade.reason);
            invalid += 1;
        }
    }
    stop::disarm();
    match (first_invalid, invalid) {
        (None, _) => Ok(()),
        (Some(cause), 1) => bail!("{cause}"),
        (Some(cause), _) => bail!("{invalid} entries are invalid, such as this: {cause}"),
    }
}
