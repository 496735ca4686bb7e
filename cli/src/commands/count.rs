//! `nqueens count`: the number of solutions, as a whole, by square or for one shard.

use crate::args::{Progress, Search, bytes, or_a_collection};
use crate::json::Number;
use crate::tasks::{self, Task};
use crate::{Bar, checkpoint, output};
use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};
use nqueens::records::Record;
use nqueens::{Picture, Shard, Split};
use serde::Serialize;
use std::path::PathBuf;

#[derive(Args)]
#[command(mut_arg("puzzle", or_a_collection))]
pub struct Count {
    #[command(flatten)]
    pub search: Search,
    /// Print, for each square, the solutions with a queen on it: n lines of n numbers
    #[arg(long, conflicts_with_all = ["unique", "shard", "checkpoint"])]
    pub by_square: bool,
    /// How to print the counts
    #[arg(long, value_enum, value_name = "F", default_value_t = CountFormat::Board)]
    pub format: CountFormat,
    /// Count only shard I (from 0) of K, and print a JSON record for `merge`
    #[arg(long, value_name = "I/K", value_parser = shard, conflicts_with = "unique")]
    pub shard: Option<Shard>,
    /// How shards divide the count: ring-1 or colour-1 [default: the faster one for this puzzle]
    #[arg(long, value_name = "NAME")]
    pub split: Option<Split>,
    /// The most memory for each thread, such as 512M. By default that is 28M, and from n = 24 up to 1G if it is available
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
    /// Save progress to this file, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    pub checkpoint: Option<PathBuf>,
    #[command(flatten)]
    pub log: Progress,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum CountFormat {
    /// The number, or with --by-square a line of numbers for each row
    Board,
    /// As jsonl, but with --by-square an array of rows
    Json,
    /// One JSON object for each puzzle
    Jsonl,
    /// With --by-square: a heat map
    Svg,
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Counted<'a> {
    Count(Number),
    BySquare(&'a [Vec<Number>]),
}

const UNFINISHED: &str = "the end of the search";

pub fn count(args: &Count) -> Result<()> {
    ensure!(args.by_square || args.format != CountFormat::Svg, "--format svg needs --by-square");
    // A record, a checkpoint and a heat map each belong to one puzzle.
    if args.shard.is_some() || args.checkpoint.is_some() || args.format == CountFormat::Svg {
        return answer(&mut tasks::one(&args.search.board, UNFINISHED)?, args);
    }
    tasks::each(&args.search.board, UNFINISHED, |task| answer(task, args))
}

fn answer(task: &mut Task, args: &Count) -> Result<()> {
    let solver = &mut task.solver;
    solver.unique = args.search.unique;
    solver.threads = args.search.threads;
    solver.split = args.split.unwrap_or_else(|| solver.fastest_split());
    solver.memory = args.memory.unwrap_or(0);
    solver.shard = args.shard.unwrap_or(solver.shard);
    let bar = Bar::resumed(0.0, args.log.progress);
    if args.by_square {
        let counts = bar.during(|report| solver.count_by_square_with(report))?;
        return print_by_square(task, &counts, args.format);
    }
    let count = match &args.checkpoint {
        Some(path) => checkpoint::count(solver.try_clone()?, path, args.split, args.log.progress)?,
        None => bar.during(|report| solver.count_with(report))?.into(),
    };
    task.has_its_answer();
    explain_a_zero(task, count)?;
    match (args.shard, args.format) {
        (Some(_), _) => output::line(Record::new(&task.solver, count.try_into()?)),
        (_, CountFormat::Board) => output::line(count),
        _ => task.print_json(&Counted::Count(Number(count))),
    }
}

/// A line that is blocked throughout most likely means that the file's marks were meant the other way round.
fn explain_a_zero(task: &Task, count: u128) -> Result<()> {
    if let Some(line) = (count == 0).then(|| task.solver.puzzle.blocked_line()).transpose()?.flatten() {
        let place = task.line.map(|line| format!("line {line}: ")).unwrap_or_default();
        output::message(format_args!(
            "note: {place}every square of {line} is blocked, so there is no solution. In a grid, x and # are blocked, and . is free"
        ));
    }
    Ok(())
}

fn print_by_square(task: &Task, counts: &[u64], format: CountFormat) -> Result<()> {
    task.has_its_answer();
    let rows = counts.chunks(task.solver.puzzle.size());
    let numbers_of = |row: &[u64]| Vec::from_iter(row.iter().map(|&count| Number(count.into())));
    let numbers = || Vec::from_iter(rows.clone().map(numbers_of));
    match format {
        CountFormat::Board => {
            let lines = rows.clone().map(|row| Vec::from_iter(row.iter().map(u64::to_string)).join(" "));
            task.print_paragraph(Vec::from_iter(lines).join("\n"))
        }
        CountFormat::Json => output::json(&numbers()),
        CountFormat::Jsonl => task.print_json(&Counted::BySquare(&numbers())),
        CountFormat::Svg => output::line(Picture::new(&task.solver.puzzle)?.with_counts(counts)?),
    }
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers =
        text.split_once('/').and_then(|(index, shards)| Some((index.parse().ok()?, shards.parse().ok()?)));
    let (index, shards) = numbers.ok_or("write it as I/K, such as 0/64, with whole numbers below 2^32")?;
    Shard::new(index, shards).map_err(|error| error.to_string())
}
