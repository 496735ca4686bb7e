//! The `nqueens` program.

mod args;
mod bar;
mod checkpoint;
mod input;
mod merge;
mod output;
mod record;
mod svg;

use anyhow::{Context, Result, bail};
use args::{Cli, Command, Count, Find, Format, Search, Solve};
use bar::Bar;
use clap::{CommandFactory, Parser};
use nqueens::{Backend, ErrorKind, Solver};
use output::Printer;
use record::Record;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

fn main() -> ExitCode {
    let Err(error) = run(Cli::parse().command) else { return ExitCode::SUCCESS };
    // A reader such as `head` has seen enough.
    if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "nqueens: {error:#}");
    ExitCode::from(match error.downcast_ref().map(nqueens::Error::kind) {
        Some(ErrorKind::NoSolution) => 1,
        _ if error.is::<merge::Missing>() => 1,
        _ if error.is::<TimedOut>() => 3,
        _ => 2,
    })
}

#[derive(Debug)]
struct TimedOut;

impl std::fmt::Display for TimedOut {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("timed out before finding a solution or proving that there is none")
    }
}

impl std::error::Error for TimedOut {}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Solve(args) => solve(&args),
        Command::Count(args) => count(&args),
        Command::Find(args) => find(&args),
        Command::Check { answer, puzzle } => check(&answer, puzzle.as_deref()),
        Command::Merge { files } => output::line(merge::merge(&files)?),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nqueens", &mut script);
            output::write(&script)
        }
        Command::Manual { folder } => Ok(clap_mangen::generate_to(Cli::command(), folder)?),
    }
}

fn solver(board: &args::Board) -> Result<Solver> {
    let mut solver = Solver::new(input::size_or_file(&board.puzzle)?);
    let variable = Backend::VARIABLE.to_str()?;
    if let Some(name) = std::env::var_os(variable).filter(|name| !name.is_empty()) {
        let unknown = || format!("{variable} is {name:?}, but must be one of {}", Backend::NAMES.join(", "));
        solver.backend = name.to_str().and_then(Backend::at_most).with_context(unknown)?;
    }
    Ok(solver)
}

fn searcher(args: &Search) -> Result<Solver> {
    let mut solver = solver(&args.board)?;
    (solver.unique, solver.threads) = (args.unique, args.threads);
    Ok(solver)
}

fn solve(args: &Solve) -> Result<()> {
    const BATCH: u64 = 4096;
    let mut solver = searcher(&args.search)?;
    solver.order = args.order.into();
    let (mut solutions, mut printer) = (solver.solutions()?, Printer::new(&solver.puzzle, args.format)?);
    let (mut left, mut bar) = (args.limit.unwrap_or(u64::MAX), Some(Bar::new()));
    while left > 0 {
        let report = &mut |done| bar.as_ref().map_or(Continue(()), |bar| bar.show(done));
        let batch = solutions.next_batch_with(left.min(BATCH) as usize, report)?;
        if batch.is_empty() {
            break;
        }
        // On a terminal the boards themselves show the progress, and a bar would garble them.
        bar.take_if(|_| args.format != Format::Svg && io::stdout().is_terminal());
        printer.print(batch)?;
        left -= (batch.len() / solver.puzzle.size()) as u64;
    }
    drop(bar);
    printer.finish()
}

fn count(args: &Count) -> Result<()> {
    let mut solver = searcher(&args.search)?;
    if let Some(path) = &args.checkpoint {
        return output::line(checkpoint::count(solver, path)?);
    }
    solver.shard = args.shard.unwrap_or(solver.shard);
    let bar = Bar::new();
    let count = solver.count_with(&mut |done| bar.show(done))?;
    drop(bar);
    match args.shard {
        Some(shard) => output::line(Record::new(&solver.puzzle, shard, count)),
        None => output::line(count),
    }
}

fn find(args: &Find) -> Result<()> {
    let start = Instant::now();
    let mut solver = solver(&args.board)?;
    solver.seed = args.seed;
    let (mut printer, bar) = (Printer::new(&solver.puzzle, args.format)?, Bar::new());
    let is_late = || args.timeout.is_some_and(|timeout| start.elapsed() >= timeout);
    let found = solver.find_with(&mut |done| if is_late() { Break(()) } else { bar.show(done) });
    drop(bar);
    match found {
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(TimedOut.into()),
        found => printer.print(&found?).and_then(|()| printer.finish()),
    }
}

fn check(answer: &Path, puzzle: Option<&Path>) -> Result<()> {
    if input::is_stdin(answer) && puzzle.is_some_and(input::is_stdin) {
        bail!("the answer and the puzzle cannot both come from standard input");
    }
    let (answer, puzzle) = (input::file(answer)?, puzzle.map(input::file).transpose()?);
    let puzzle = puzzle.as_ref().unwrap_or(&answer);
    if puzzle.size() != answer.size() {
        bail!("the answer has {} rows, but the puzzle has {}", answer.size(), puzzle.size());
    }
    puzzle.check(&answer.answer()?)?;
    output::line(format_args!("a solution for n = {}", puzzle.size()))
}
