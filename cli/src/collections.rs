//! `count`, `find` and `explain` on a collection. Each answers one entry at a time.

use crate::args::{Board, Count, Explain, Find, Format};
use crate::{Bar, deadline, input, output, puzzles, solver_for};
use anyhow::{Context, Result};
use nqueens::{Entries, Entry, Error, ErrorKind, Quoted, Solver, Worksheet};
use std::io::Read;

pub type Collection = Entries<Box<dyn Read>>;

/// What stands in place of a board in the text formats.
const NO_SOLUTION: &str = "no solution";

/// Calls `answer` for each entry, and stops at the first that is refused. `answer` gives the cause if the entry has no
/// answer. That does not stop the others, but the exit status is 1.
fn each(
    entries: Collection,
    board: &Board,
    mut answer: impl FnMut(&Entry, Solver) -> Result<Option<Error>>,
) -> Result<Option<anyhow::Error>> {
    let name = || input::name(&board.puzzle);
    let mut first_failure = None;
    let mut failures = 0u64;
    for entry in entries {
        let entry = entry.with_context(name)?;
        let puzzle = entry.puzzle().with_context(name)?;
        let place = || format!("{}: line {}", name(), entry.line());
        let solver = solver_for(input::edited(puzzle, &board.edits).with_context(place)?)?;
        if let Some(cause) = answer(&entry, solver).with_context(place)? {
            first_failure.get_or_insert_with(|| anyhow::Error::from(cause).context(place()));
            failures += 1;
        }
    }
    deadline::disarm();
    Ok(first_failure.map(|first| match failures {
        1 => first,
        _ => first.context(format!("{failures} entries have no answer; the first is")),
    }))
}

/// Sets apart the errors that are an answer about the puzzle.
fn answered<T>(outcome: Result<T, Error>) -> Result<Result<T, Error>> {
    match outcome {
        Err(cause) if !matches!(cause.kind(), ErrorKind::NoSolution | ErrorKind::SeveralSolutions) => {
            Err(cause.into())
        }
        outcome => Ok(outcome),
    }
}

/// Prints an empty line before each block of text but the first.
fn separate(is_first: &mut bool) -> Result<()> {
    if std::mem::take(is_first) { Ok(()) } else { output::line("") }
}

/// The `id` of an entry, as the first member of a JSON object.
fn id_of(entry: &Entry) -> String {
    entry.id().map(|id| format!(r#""id":{id},"#)).unwrap_or_default()
}

pub fn count(entries: Collection, args: &Count) -> Result<()> {
    each(entries, &args.search.board, |entry, solver| {
        let solver = crate::counter(solver, args);
        let count = Bar::resumed(0.0, args.progress).during(|report| solver.count_with(report))?;
        crate::explain_a_zero(&solver, count, format_args!("line {}: ", entry.line()))?;
        output::line(count).map(|()| None)
    })
    .map(drop)
}

pub fn find(entries: Collection, args: &Find) -> Result<()> {
    let format = args.style.format;
    let mut sheet = Worksheet::of_answers();
    let mut is_first = true;
    let failure = each(entries, &args.board, |entry, mut solver| {
        solver.seed = args.seed;
        let puzzle = &solver.puzzle;
        // A sheet counts from 1 anyway.
        let printer = (format != Format::Svg).then(|| output::printer(puzzle, &args.style)).transpose()?;
        let found = answered(Bar::new().during(|report| solver.solution_columns(report)))?;
        if format == Format::Board {
            separate(&mut is_first)?;
        }
        match (format, printer, &found) {
            (_, None, _) => {
                let columns = found
                    .as_ref()
                    .ok()
                    .map(|columns| Vec::from_iter(columns.iter().map(|&column| column as usize)));
                let is_rated = found.is_ok() && puzzle.size() <= nqueens::limits::MAX_STEPS_N;
                let level = is_rated.then(|| answered(solver.level())).transpose()?.and_then(Result::ok);
                sheet.add(puzzle, level, columns.as_deref())?;
            }
            (Format::Jsonl, ..) => {
                let columns = found.as_deref().ok();
                let text = puzzle.text(columns, nqueens::Format::Jsonl)?;
                let members = text.trim_end().trim_start_matches('{').trim_end_matches('}');
                let solution =
                    columns.map_or("null".into(), |columns| format!("{columns:?}").replace(' ', ""));
                output::line(format_args!(r#"{{{}{members},"solution":{solution}}}"#, id_of(entry)))?;
            }
            (_, Some(mut printer), Ok(columns)) => printer.print(columns).and_then(|()| printer.finish())?,
            (Format::Json, Some(printer), Err(_)) => printer.finish()?,
            (.., Err(_)) => output::line(NO_SOLUTION)?,
        }
        Ok(found.err())
    })?;
    if format == Format::Svg {
        output::line(sheet)?;
    }
    failure.map_or(Ok(()), Err)
}

pub fn explain(entries: Collection, args: &Explain) -> Result<()> {
    let mut is_first = true;
    let failure = each(entries, &args.board, |entry, solver| {
        let explanation = answered(Bar::new().during(|report| solver.explain_with(report)))?;
        if args.format == "text" {
            separate(&mut is_first)?;
        }
        match &explanation {
            Ok(explanation) => output::line(puzzles::explained(explanation.clone(), args, &id_of(entry)))?,
            Err(cause) if args.format == "text" => output::line(cause)?,
            Err(cause) => {
                let reason = Quoted(cause.message());
                output::line(format_args!(
                    r#"{{{}"level":null,"steps":[],"reason":{reason}}}"#,
                    id_of(entry)
                ))?
            }
        }
        Ok(explanation.err())
    })?;
    failure.map_or(Ok(()), Err)
}
