//! `nqueens grade`: a verdict for each entry of a collection, or for each row of a table.

use crate::args::Deadline;
use crate::table::{self, Answer, Found};
use crate::{Bar, input, output, rows, stop};
use anyhow::{Context, Result, bail, ensure};
use clap::builder::NonEmptyStringValueParser;
use clap::{Args, ValueEnum};
use nqueens::{Entries, Error, Grading, Puzzle, Text, Verdict};
use std::io::Read;
use std::path::PathBuf;

pub const HELP: &str = r#"An entry is a puzzle with an answer, which is a reply as text or a list of columns:
  {"id":"a","n":4,"queens":[[0,1]],"answer":"Answer: 1, 3, 0, and 2"}

A table is a CSV file with the columns answer, and id or name. Its puzzles come from --puzzle.
If there are several, the column puzzle gives each row's number on the worksheet.

The verdict is solution, unsolvable, wrong or unreadable, and the exit status is 0 whatever it is.
Text that is no entry gets the verdict invalid, and the exit status is then 2.

Examples:
  nqueens grade replies.jsonl > grades.jsonl
  nqueens grade class.csv --puzzle week.jsonl --one-based --format csv > grades.csv"#;

#[derive(Args)]
pub struct Grade {
    /// A file of JSON entries, or a CSV table; - is standard input
    #[arg(value_name = "FILE")]
    pub collection: PathBuf,
    /// The puzzle for rows and entries that have none: a file, a table's collection, or else the size of an empty board
    #[arg(long, value_name = "N|FILE", allow_negative_numbers = true)]
    pub puzzle: Option<PathBuf>,
    /// The marker that the answer follows. By default that is any of <answer>, \boxed, "answer": and Answer:
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    #[allow(rustdoc::invalid_html_tags, reason = "this is help text")]
    pub after: Option<String>,
    /// The answers count rows and columns from 1, as a worksheet does
    #[arg(long)]
    pub one_based: bool,
    /// How to print the grades
    #[arg(long, value_enum, value_name = "F", default_value_t = Format::Jsonl)]
    pub format: Format,
    #[command(flatten)]
    pub deadline: Deadline,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// One JSON object a line
    Jsonl,
    /// A table for a spreadsheet, with the totals on standard error
    Csv,
}

pub fn grade(args: &Grade) -> Result<()> {
    stop::arm(args.deadline.timeout, "grading every entry")?;
    let puzzles = input::puzzles_of_answers(&args.collection, args.puzzle.as_deref())?;
    let read = || {
        let mut text = Text::new(input::open(&args.collection)?);
        if text.starts_with_an_entry()? {
            return grade_entries(Entries::from(text), &puzzles, args);
        }
        match table::open(text, &puzzles)? {
            Found::Table(mut table) => grade_each(std::iter::from_fn(|| table.next().transpose()), args),
            Found::Other(text) if text.contains('{') => {
                grade_entries(Entries::new(text.as_bytes()), &puzzles, args)
            }
            Found::Other(text) => grade_entries(Entries::new(text.as_bytes()), &puzzles, args)
                .context("it has no entry, and no row with the headings answer, and id or name"),
        }
    };
    read().with_context(|| input::name(&args.collection))
}

fn grade_entries(entries: Entries<impl Read>, puzzles: &[Puzzle], args: &Grade) -> Result<()> {
    ensure!(puzzles.len() < 2, "--puzzle has several puzzles, which only a table can choose among");
    grade_each(entries.map(|entry| Ok(Answer { entry: entry?, puzzle: puzzles.first(), number: None })), args)
}

fn grade_each<'a>(answers: impl Iterator<Item = Result<Answer<'a>>>, args: &Grade) -> Result<()> {
    let mut grading = Grading::after(args.after.as_deref());
    grading.one_based = args.one_based;
    if args.format == Format::Csv {
        output::line("id,puzzle,line,n,verdict,correct,attacks,reason")?;
    }
    let mut first_invalid = None;
    let [mut correct, mut wrong, mut unreadable, mut invalid] = [0u64; 4];
    for answer in answers {
        let Answer { entry, puzzle, number } = answer?;
        let grade = Bar::new().during(|report| entry.grade_with(puzzle, grading, report))?;
        match args.format {
            Format::Jsonl => output::line(&grade),
            Format::Csv => output::line(row(&grade, number)),
        }?;
        match grade.verdict {
            Verdict::Invalid => (first_invalid, invalid) = (first_invalid.or(grade.reason), invalid + 1),
            Verdict::Unreadable => unreadable += 1,
            _ if grade.is_correct() => correct += 1,
            _ => wrong += 1,
        }
    }
    stop::disarm();
    if args.format == Format::Csv {
        output::message(format_args!(
            "{correct} correct, {wrong} wrong, {unreadable} unreadable, {invalid} invalid"
        ));
    }
    match (first_invalid, invalid) {
        (None, _) => Ok(()),
        (Some(cause), 1) => bail!("{cause}"),
        (Some(cause), _) => bail!("{invalid} entries are invalid, such as this: {cause}"),
    }
}

fn row(grade: &nqueens::Grade, number: Option<usize>) -> String {
    fn cell(value: Option<impl ToString>) -> String {
        value.map(|value| rows::written(&value.to_string())).unwrap_or_default()
    }
    let id = grade.id.as_ref().map(|json| serde_json::from_str(json).unwrap_or_else(|_| json.clone()));
    let verdict = format!("{},{}", grade.verdict, grade.is_correct());
    let reason = grade.reason.as_ref().map(Error::message);
    [cell(id), cell(number), cell(grade.line), cell(grade.n), verdict, cell(grade.attacks), cell(reason)]
        .join(",")
}
