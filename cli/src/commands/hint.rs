//! `nqueens hint`: the squares that no solution uses, or else the queens at fault.

use crate::Bar;
use crate::args::{Board, Format, Style, formats_but, or_a_collection};
use crate::boards::Boards;
use crate::json::Squares;
use crate::tasks::{self, Task, answered};
use anyhow::{Context, Result};
use clap::Args;
use nqueens::{Error, Picture, Worksheet};
use serde::Serialize;

#[derive(Args)]
#[command(mut_arg("puzzle", or_a_collection))]
pub struct Hint {
    #[command(flatten)]
    pub board: Board,
    /// How to print the board
    #[arg(long, value_name = "F", default_value = "board", value_parser = formats_but(&[Format::Columns, Format::Pairs, Format::Html]))]
    pub format: Format,
    /// The most threads to use; 0 is all that are available
    #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
    pub threads: usize,
}

/// The puzzle as it was given. Its blamed queens have an object of their own, so that this is still an entry.
#[derive(Serialize)]
struct Blamed<'a> {
    #[serde(flatten)]
    puzzle: Squares,
    blame: Squares,
    reason: &'a str,
}

pub fn hint(args: &Hint) -> Result<()> {
    let style = Style { format: args.format, one_based: false };
    let mut boards = Boards::new(&style, None, Worksheet::of_puzzles())?;
    tasks::each(&args.board, "settling every square", |task| {
        task.solver.threads = args.threads;
        answer(task, &mut boards, args.format)
    })?;
    boards.finish()
}

fn answer(task: &mut Task, boards: &mut Boards, format: Format) -> Result<()> {
    // In any format, the answer has every square.
    nqueens::Format::Board.check_size(task.solver.puzzle.size())?;
    boards.check(&task.solver.puzzle)?;
    let possible = match answered(Bar::new().during(|report| task.solver.hints_with(report)))? {
        Ok(possible) => possible,
        Err(reason) => return blame(task, reason, boards, format),
    };
    task.has_its_answer();
    let puzzle = &mut task.solver.puzzle;
    if format == Format::Svg {
        return boards.picture(Picture::new(puzzle)?.with_hints(&possible)?);
    }
    let n = puzzle.size();
    (0..n * n)
        .filter(|&index| possible[index] == 0)
        .try_for_each(|index| puzzle.block(index / n, index % n))?;
    match format {
        Format::Jsonl => task.print_json(&Squares::of(&task.solver.puzzle)?),
        _ => boards.puzzle(puzzle, None),
    }
}

fn blame(task: &Task, reason: Error, boards: &mut Boards, format: Format) -> Result<()> {
    let blamed = Bar::new().during(|report| task.solver.blame_with(report))?;
    task.has_its_answer();
    let puzzle = &task.solver.puzzle;
    let queens = Vec::from_iter(blamed.iter().map(ToString::to_string)).join("; ");
    let verdict = match blamed.len() {
        0 => "no queen is to blame".into(),
        1 => format!("the queen at {queens} cannot stay"),
        _ => format!("the queens at {queens} cannot all stay"),
    };
    match format {
        Format::Svg => boards.picture(Picture::new(puzzle)?.with_blame(&blamed))?,
        Format::Jsonl => {
            let blame = Squares { queens: blamed, blocked: Vec::new() };
            task.print_json(&Blamed { puzzle: Squares::of(puzzle)?, blame, reason: reason.message() })?
        }
        _ if task.line.is_some() => boards.no_solution(puzzle)?,
        _ => {}
    }
    Err(reason).context(verdict)
}
