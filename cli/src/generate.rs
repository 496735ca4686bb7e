//! `nqueens generate`: one puzzle, or a collection.

use crate::args::{Format, Generate, Style};
use crate::{Bar, deadline, output, seeded};
use anyhow::{Context, Result, bail};
use nqueens::{Error, ErrorKind, Generated, Picture, Printer, Solver, Worksheet};
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::Continue;

pub fn generate(args: &Generate) -> Result<()> {
    let mut solver = seeded(&args.random, "finishing the puzzles")?;
    solver.level = args.level;
    let style = Style { format: args.format, one_based: false };
    // A format that cannot serve is refused before any work.
    output::printer(&solver.puzzle, &style)?;
    if let Some(limit) = args.limit {
        return many(&solver, limit, args);
    }
    let made = Bar::new().during(|report| solver.generate_with(report))?;
    deadline::disarm();
    if args.format == Format::Jsonl {
        output::line(made)
    } else {
        output::printer(&made.puzzle, &style)?.print_puzzle()
    }
}

fn many(solver: &Solver, limit: u64, args: &Generate) -> Result<()> {
    let is_a_worksheet = args.format == Format::Svg;
    if is_a_worksheet {
        Picture::check_boards(limit)?;
        Worksheet::of_puzzles().add(&solver.puzzle, None, None)?;
    }
    let mut puzzles = solver.puzzles(args.distinct.unwrap_or_default())?;
    let mut sheet = Worksheet::of_puzzles();
    // On a terminal the puzzles themselves show the progress, and a bar would garble them.
    let bar = (is_a_worksheet || !io::stdout().is_terminal()).then(Bar::new);
    let mut text = Vec::new();
    let mut found = 0;
    let mut outcome = Ok(());
    while found < limit {
        let report = &mut |_| bar.as_ref().map_or(Continue(()), |bar| bar.show(found as f64 / limit as f64));
        // Whole puzzles are printed before every wait for more.
        let made = puzzles.next_or_wait(report, || output::write(&std::mem::take(&mut text)));
        match made {
            Ok(Some(made)) if is_a_worksheet => sheet.add(&made.puzzle, made.level, None)?,
            Ok(Some(made)) => append(&mut text, &made, args.format, found == 0)?,
            other => {
                outcome = other.map(drop);
                break;
            }
        }
        found += 1;
    }
    deadline::disarm();
    drop(bar);
    match args.format {
        Format::Svg if found > 0 || outcome.is_ok() => writeln!(text, "{sheet}")?,
        Format::Json => text.extend(if found == 0 { &b"[]\n"[..] } else { b"]\n" }),
        _ => {}
    }
    output::write(&text)?;
    outcome.with_context(|| format!("found {found} of {limit} puzzles"))?;
    if found < limit {
        let sentence =
            format_args!("found only {found} of {limit} puzzles; many more seeds gave nothing new");
        bail!(Error::new(ErrorKind::GaveUp, sentence));
    }
    Ok(())
}

fn append(text: &mut Vec<u8>, made: &Generated, format: Format, is_first: bool) -> Result<()> {
    if format == Format::Jsonl {
        return Ok(writeln!(text, "{made}")?);
    } else if format == Format::Board && !is_first {
        text.push(b'\n');
    }
    let start = text.len();
    let sink = |piece: &[u8]| {
        text.extend(piece);
        Ok::<_, Error>(())
    };
    Printer::new(&made.puzzle, format.into(), sink)?.print_puzzle()?;
    if format == Format::Json {
        // Each puzzle came as an array of one board, and all are to share one array.
        text[start] = if is_first { b'[' } else { b',' };
        text.truncate(text.len() - "]\n".len());
    }
    Ok(())
}
