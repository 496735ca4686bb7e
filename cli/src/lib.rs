//! The `nqueens` program.

mod args;
mod bar;
mod check;
mod checkpoint;
mod collections;
mod deadline;
mod estimates;
mod generate;
mod grade;
mod input;
mod manual;
mod merge;
mod output;
mod puzzles;
mod table;

use anyhow::{Context, Result, anyhow};
use args::{Cli, Command, Count, Find, Format, Random, Solve};
use bar::Bar;
use clap::{CommandFactory, Parser};
use input::Input;
use nqueens::records::{MergeError, Record};
use nqueens::{Backend, ErrorKind, Picture, Puzzle, Solver};
use std::ffi::OsString;
use std::fmt::Arguments;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Continue;

/// Runs the program with these arguments, its name first, and gives its exit status. It may also end the process.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(unix)]
    fill_closed_streams();
    let Err(error) = run(Cli::parse_from(arguments).command) else { return 0 };
    // A reader such as `head` has seen enough.
    if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    output::message(format_args!("{error:#}"));
    if let Some(MergeError::Missing(missing)) = error.downcast_ref() {
        if missing.shards > 0 {
            let _ = missing.list(io::stderr());
        }
        return 1;
    }
    match error.downcast_ref().map(nqueens::Error::kind) {
        Some(ErrorKind::NoSolution | ErrorKind::SeveralSolutions | ErrorKind::GaveUp) => 1,
        _ => 2,
    }
}

/// If a standard stream is closed, the next file to be opened gets its number, and so its output. Rust's own start-up
/// prevents that, but does not run when Python hosts the program.
#[cfg(unix)]
fn fill_closed_streams() {
    use std::os::fd::AsRawFd;
    let open = || std::fs::File::options().read(true).write(true).open("/dev/null").ok();
    while let Some(filler) = open().filter(|file| file.as_raw_fd() <= libc::STDERR_FILENO) {
        std::mem::forget(filler);
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Solve(args) => solve(&args),
        Command::Count(args) if args.by_square || args.shard.is_some() || args.checkpoint.is_some() => {
            count(solver(&args.search.board, "the end of the search")?, &args)
        }
        Command::Count(args) => {
            one_or_many(&args, &args.search.board, "the end of the search", count, collections::count)
        }
        Command::Find(args) => one_or_many(
            &args,
            &args.board,
            "finding a solution or proving that there is none",
            find,
            collections::find,
        ),
        Command::Estimate(args) => estimates::estimate(&args),
        Command::Sample(args) => estimates::sample(&args),
        Command::Hint(args) => puzzles::hint(&args),
        Command::Generate(args) => generate::generate(&args),
        Command::Explain(args) => {
            one_or_many(&args, &args.board, "the last step", puzzles::explain, collections::explain)
        }
        Command::Check(args) => check::check(&args),
        Command::Grade(args) => grade::grade(&args),
        Command::Merge(args) => merge::merge(&args),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "nqueens", &mut script);
            output::write(&script)
        }
        Command::Manual { folder } => manual::write(&folder),
    }
}

/// Starts the clock too. `unfinished` is what a timeout would cut short.
fn solver(board: &args::Board, unfinished: &'static str) -> Result<Solver> {
    deadline::arm(board.deadline.timeout, unfinished)?;
    solver_for(input::edited(input::size_or_file(&board.puzzle)?, &board.edits)?)
}

/// Runs a command that takes a puzzle or a collection.
fn one_or_many<Args>(
    args: &Args,
    board: &args::Board,
    unfinished: &'static str,
    one: fn(Solver, &Args) -> Result<()>,
    many: fn(collections::Collection, &Args) -> Result<()>,
) -> Result<()> {
    deadline::arm(board.deadline.timeout, unfinished)?;
    match input::puzzle_or_collection(&board.puzzle)? {
        Input::Puzzle(puzzle) => one(solver_for(input::edited(puzzle, &board.edits)?)?, args),
        Input::Collection(entries) => many(*entries, args),
    }
}

fn seeded(args: &Random, unfinished: &'static str) -> Result<Solver> {
    let mut solver = solver(&args.board, unfinished)?;
    solver.seed = args.seed;
    solver.threads = args.threads;
    Ok(solver)
}

fn solver_for(puzzle: Puzzle) -> Result<Solver> {
    let mut solver = Solver::new(puzzle);
    let variable = Backend::VARIABLE.to_str()?;
    if let Some(name) = std::env::var_os(variable).filter(|name| !name.is_empty()) {
        let unknown = || format!("{variable} is {name:?}, but must be one of {}", Backend::NAMES.join(", "));
        solver.backend = name.to_str().and_then(Backend::at_most).with_context(unknown)?;
    }
    Ok(solver)
}

fn solve(args: &Solve) -> Result<()> {
    const BATCH: u64 = 4096;
    let mut solver = solver(&args.search.board, "the end of the search")?;
    solver.unique = args.search.unique;
    solver.threads = args.search.threads;
    solver.order = args.order.into();
    solver.memory = args.memory.unwrap_or(0);
    let mut solutions = solver.solutions()?;
    let mut printer = output::printer(&solver.puzzle, &args.style)?;
    let skip = args.skip.unwrap_or(0);
    if args.style.format == Format::Svg && args.limit.is_none_or(|limit| limit > Picture::MAX_BOARDS) {
        let boards = solver.count_up_to(skip.saturating_add(Picture::MAX_BOARDS + 1))?.saturating_sub(skip);
        Picture::check_boards(boards)
            .map_err(|error| anyhow!("{error}; use --limit, or --format columns"))?;
    }
    let mut left = args.limit.unwrap_or(u64::MAX);
    let mut bar = Some(Bar::new());
    if let (Some(skip), Some(bar)) = (args.skip, &bar) {
        solutions.skip_with(skip, &mut |done| bar.show(done))?;
    }
    solutions.expect_at_most(left);
    while left > 0 {
        let report = &mut |done| bar.as_ref().map_or(Continue(()), |bar| bar.show(done));
        let batch = solutions.next_batch_with(left.min(BATCH) as usize, report)?;
        if batch.is_empty() {
            break;
        }
        // On a terminal the boards themselves show the progress, and a bar would garble them.
        bar.take_if(|_| args.style.format != Format::Svg && io::stdout().is_terminal());
        printer.print(batch)?;
        left -= (batch.len() / solver.puzzle.size()) as u64;
    }
    deadline::disarm();
    drop(bar);
    printer.finish()
}

fn counter(mut solver: Solver, args: &Count) -> Solver {
    solver.unique = args.search.unique;
    solver.threads = args.search.threads;
    solver.split = args.split.unwrap_or_else(|| solver.fastest_split());
    solver.memory = args.memory.unwrap_or(0);
    solver.shard = args.shard.unwrap_or(solver.shard);
    solver
}

/// A line that is blocked throughout most likely means that the file's marks were meant the other way round.
fn explain_a_zero(solver: &Solver, count: impl Into<u128>, place: Arguments) -> Result<()> {
    if let Some(line) = (count.into() == 0).then(|| solver.puzzle.blocked_line()).transpose()?.flatten() {
        output::message(format_args!(
            "note: {place}every square of {line} is blocked, so there is no solution. In a grid, x and # are blocked, and . is free"
        ));
    }
    Ok(())
}

fn count(solver: Solver, args: &Count) -> Result<()> {
    let solver = counter(solver, args);
    if args.by_square {
        return puzzles::count_by_square(&solver, args.format, Bar::resumed(0.0, args.progress));
    }
    if let Some(path) = &args.checkpoint {
        let count = checkpoint::count(solver.try_clone()?, path, args)?;
        explain_a_zero(&solver, count, format_args!(""))?;
        return output::line(count);
    }
    let count = Bar::resumed(0.0, args.progress).during(|report| solver.count_with(report))?;
    deadline::disarm();
    explain_a_zero(&solver, count, format_args!(""))?;
    match args.shard {
        Some(_) => output::line(Record::new(&solver, count)),
        None => output::line(count),
    }
}

fn find(mut solver: Solver, args: &Find) -> Result<()> {
    solver.seed = args.seed;
    let mut printer = output::printer(&solver.puzzle, &args.style)?;
    let found = Bar::new().during(|report| solver.solution_columns(report));
    deadline::disarm();
    printer.print(&found?)?;
    printer.finish()
}
