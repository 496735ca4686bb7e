//! The commands, and the help of the whole program. Each command has a file with its arguments and its work.

mod check;
mod count;
mod estimate;
mod explain;
mod find;
mod generate;
mod grade;
mod hint;
mod merge;
mod sample;
mod show;
mod solve;

pub use merge::checked_total;

use crate::{manual, output};
use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8 --limit 3                 the first three boards
  nqueens count 18                          how many there are
  nqueens find 1000 --format svg > q.svg    a picture of one
  nqueens find puzzle.txt | nqueens check - --puzzle puzzle.txt

Exit status:
  0  done
  1  the answer is no: there is no solution, a board is wrong, a puzzle
     has several solutions (explain), too few puzzles are found (generate)
     or shards are missing (merge)
  2  bad usage, unreadable input, or output that cannot be written
  3  timed out

Rows and columns count from 0. To forbid wider vector instructions, set NQUEENS_BACKEND
to portable, sse4.2, neon, avx2 or avx512.";

/// Count, list, complete and check N-Queens boards.
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print every solution (up to 32 rows with no queen, and n up to 256)
    #[command(
        after_help = "Examples:\n  nqueens solve 4 --format json\n  nqueens solve 20 --format columns | head"
    )]
    Solve(solve::Solve),
    /// Print the number of solutions (up to 32 rows with no queen, and n up to 2,000)
    #[command(
        after_help = "Examples:\n  nqueens count 16 --unique\n  nqueens count 22 --checkpoint n22.jsonl\n  nqueens count 24 --shard 0/1000 > 0.json"
    )]
    Count(count::Count),
    /// Print one solution, or prove that there is none
    #[command(
        after_help = "Examples:\n  nqueens find puzzle.txt --timeout 10\n  nqueens find 1000000 --seed 7 --format columns\n  nqueens find puzzles.jsonl --format html > answers.html"
    )]
    Find(find::Find),
    /// Print a puzzle, or each puzzle of a collection, in another format
    #[command(
        after_help = "Examples:\n  nqueens show puzzle.txt --format jsonl\n  nqueens show puzzles.jsonl --format html > worksheet.html"
    )]
    Show(show::Show),
    /// Estimate the number of solutions, with its standard error (n up to 2,000)
    #[command(
        after_help = "Examples:\n  nqueens estimate 100\n  nqueens estimate puzzle.txt --error 0.05 --format json"
    )]
    Estimate(estimate::Estimate),
    /// Print solutions that are drawn independently and uniformly (n up to 2,000)
    #[command(after_help = "Example:\n  nqueens sample 50 --limit 100 --seed 7 --format columns")]
    Sample(sample::Sample),
    /// Mark with x every square that no solution uses; with no solution, name the queens at fault
    #[command(
        after_help = "Examples:\n  nqueens hint puzzle.txt\n  nqueens hint 8 --place 0,0 --format svg > hints.svg"
    )]
    Hint(hint::Hint),
    /// Add queens until exactly one solution is left, and print that puzzle, or many such puzzles
    #[command(
        after_help = "Examples:\n  nqueens generate 12 --seed 7 > puzzle.txt\n  nqueens generate 10 --level easy,hard --limit 1000 --format jsonl > puzzles.jsonl\n  nqueens generate 8 --limit 12 --format html --title 'Week 3' > worksheet.html"
    )]
    Generate(generate::Generate),
    /// Print the steps that solve a puzzle, each with its reason, and then its level (n up to 64)
    #[command(
        after_help = "Examples:\n  nqueens explain puzzle.txt\n  nqueens generate 10 --level hard | nqueens explain - --format json"
    )]
    Explain(explain::Explain),
    /// Say whether the boards in a file are solutions, and if not, why
    #[command(
        after_help = "Examples:\n  echo 1 3 0 2 | nqueens check -\n  nqueens check answer.txt --puzzle puzzle.txt\n  ./my-solver 8 | nqueens check - --all\n  nqueens check reply.txt --puzzle 8 --after Answer:"
    )]
    Check(check::Check),
    /// Grade the answer in each entry of a collection or each row of a table
    #[command(after_help = grade::HELP)]
    Grade(grade::Grade),
    /// Sum the records of `count --shard`, or list the shards that are missing
    #[command(
        after_help = "Examples:\n  nqueens merge results/*.json\n  nqueens merge results --puzzle 24 --shards 1000 --todo"
    )]
    Merge(merge::Merge),
    /// Print a shell's completions, for `make install`
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder, for `make install`
    #[command(hide = true)]
    Manual { folder: PathBuf },
}

impl Command {
    pub fn run(self) -> Result<()> {
        match self {
            Self::Solve(args) => solve::solve(&args),
            Self::Count(args) => count::count(&args),
            Self::Find(args) => find::find(&args),
            Self::Show(args) => show::show(&args),
            Self::Estimate(args) => estimate::estimate(&args),
            Self::Sample(args) => sample::sample(&args),
            Self::Hint(args) => hint::hint(&args),
            Self::Generate(args) => generate::generate(&args),
            Self::Explain(args) => explain::explain(&args),
            Self::Check(args) => check::check(&args),
            Self::Grade(args) => grade::grade(&args),
            Self::Merge(args) => merge::merge(&args),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "nqueens", &mut script);
                output::write(&script)
            }
            Self::Manual { folder } => manual::write(&folder),
        }
    }
}
