//! `nqueens merge`: the total of some records, or the shards that they lack.

use crate::args::Edits;
use crate::{Bar, input, output};
use anyhow::{Context, Result, ensure};
use clap::Args;
use nqueens::Solver;
use nqueens::records::{Run, Tally};
use std::io;
use std::path::{Path, PathBuf};

#[derive(Args)]
pub struct Merge {
    /// Files of records, one a line; - is standard input. A folder stands for its .json, .jsonl and .record files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Refuse the records of any other puzzle
    #[arg(long, value_name = "N|FILE", requires = "shards")]
    pub puzzle: Option<PathBuf>,
    /// Refuse the records of any other number of shards
    #[arg(long, value_name = "K", requires = "puzzle", value_parser = clap::value_parser!(u32).range(1..))]
    pub shards: Option<u32>,
    /// Print the split to use, and on a second line the shards that are missing, if any
    #[arg(long, requires = "shards")]
    pub todo: bool,
    /// Check the total of an empty board against its symmetric solutions. Up to n = 26 this is always done
    #[arg(long, conflicts_with = "todo")]
    pub verify: bool,
    #[command(flatten)]
    pub edits: Edits,
}

pub fn merge(args: &Merge) -> Result<()> {
    let is_edited = !args.edits.place.is_empty() || !args.edits.block.is_empty();
    ensure!(args.puzzle.is_some() || !is_edited, "--place and --block need --puzzle");
    let mut tally = Tally::default();
    for path in &args.files {
        for path in files_of(path).with_context(|| input::name(path))? {
            let name = input::name(&path);
            if let Some(line) = tally.add_file(input::open(&path).context(name.clone())?, &name)? {
                output::message(format_args!("note: {name}, line {line} is cut short, and is no record"));
            }
        }
    }
    let (Some(board), Some(shards)) = (&args.puzzle, args.shards) else {
        return output::line(checked_total(&tally, args.verify)?);
    };
    let solver = Solver::new(input::edited(input::one(board)?.puzzle, &args.edits)?);
    solver.check_shardable()?;
    let split = tally.run().map_or(Ok(solver.fastest_split()), Run::known_split)?;
    tally.expect(Run::new(&solver.puzzle, split, shards))?;
    match args.todo {
        true => {
            let missing = tally.missing()?;
            output::line(split)?;
            missing.list(io::stdout()).context("cannot write the output")
        }
        false => output::line(checked_total(&tally, args.verify)?),
    }
}

/// The total of a plain board must agree modulo 8 with its symmetric solutions.
pub fn checked_total(tally: &Tally, is_asked_for: bool) -> Result<u128> {
    /// Up to this size the total is always checked, as that takes only seconds. The check takes about eleven times as
    /// long for each two sizes more.
    const ALWAYS_UP_TO: usize = 26;
    let total = tally.total()?;
    let bar = Bar::new();
    match tally.run().and_then(Run::plain_board) {
        Some(board) if is_asked_for || board.size() <= ALWAYS_UP_TO => {
            let checked = Solver::new(board).classes_with(total, &mut |done| bar.show(done));
            checked.context("the records are kept, but their sum fails its check")?;
        }
        None => ensure!(!is_asked_for, "--verify needs a plain board, as it rests on symmetry"),
        Some(_) => {}
    }
    Ok(total)
}

/// A file itself, or a folder's files of records.
fn files_of(path: &Path) -> io::Result<Vec<PathBuf>> {
    if input::is_stdin(path) || !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut files = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| {
        file.extension().is_some_and(|end| end == "json" || end == "jsonl" || end == "record")
    });
    files.sort();
    Ok(files)
}
