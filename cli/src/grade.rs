//! `nqueens grade`: a verdict for each entry of a collection, or for each row of a table.

use crate::args::Grade;
use crate::{Bar, deadline, input, output, table};
use anyhow::{Context, Result, bail};
use nqueens::{Entries, Entry, Error, Grading, Puzzle, Text, Verdict};

pub fn grade(args: &Grade) -> Result<()> {
    deadline::arm(args.deadline.timeout, "grading every entry")?;
    let puzzle = input::puzzle_of_answers(&args.collection, args.puzzle.as_deref())?;
    let read = || {
        let mut text = Text::new(input::open(&args.collection)?);
        if text.starts_with_an_entry()? {
            return grade_each(Entries::from(text), puzzle.as_ref(), args);
        }
        let text = text.rest()?;
        match table::entries(&text, puzzle.is_some())? {
            Some(rows) => grade_each(rows.into_iter().map(Ok), puzzle.as_ref(), args),
            None => grade_each(Entries::new(&text[..]), puzzle.as_ref(), args).context(
                "it does not start with an entry, nor with a row that has the headings id and answer",
            ),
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
    deadline::disarm();
    match (first_invalid, invalid) {
        (None, _) => Ok(()),
        (Some(cause), 1) => bail!("{cause}"),
        (Some(cause), _) => bail!("{invalid} entries are invalid, such as this: {cause}"),
    }
}
