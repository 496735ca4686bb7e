//! `nqueens find`: one solution of each puzzle.

use crate::Bar;
use crate::args::{Format, Random, Sheet, or_a_collection};
use crate::boards::Boards;
use crate::json::{Placed, Squares};
use crate::tasks::{self, Task, answered};
use anyhow::Result;
use clap::Args;
use nqueens::Worksheet;
use serde::Serialize;

#[derive(Args)]
#[command(mut_arg("puzzle", or_a_collection))]
pub struct Find {
    #[command(flatten)]
    pub random: Random,
    #[command(flatten)]
    pub sheet: Sheet,
}

/// An entry whose queens are those of the solution.
#[derive(Serialize)]
struct Found<'a> {
    queens: Placed<'a>,
    solution: &'a [u32],
}

#[derive(Serialize)]
struct NotFound {
    #[serde(flatten)]
    puzzle: Squares,
    solution: (),
}

pub fn find(args: &Find) -> Result<()> {
    let mut boards = Boards::new(&args.sheet.style, args.sheet.title.as_deref(), Worksheet::of_answers())?;
    let unfinished = "finding a solution or proving that there is none";
    tasks::each(&args.random.board, unfinished, |task| answer(task, &mut boards, args))?;
    boards.finish()
}

fn answer(task: &mut Task, boards: &mut Boards, args: &Find) -> Result<()> {
    boards.check(&task.solver.puzzle)?;
    args.random.set_up(&mut task.solver);
    task.solver.one_based = args.sheet.style.one_based;
    let found = answered(Bar::new().during(|report| task.solver.solution_columns(report)))?;
    let level = boards.level(&task.solver)?;
    task.has_its_answer();
    let puzzle = &task.solver.puzzle;
    match (args.sheet.style.format, &found) {
        (Format::Jsonl, Ok(columns)) => {
            task.print_json(&Found { queens: Placed(columns), solution: columns })
        }
        (Format::Jsonl, Err(_)) => task.print_json(&NotFound { puzzle: Squares::of(puzzle)?, solution: () }),
        (_, Ok(columns)) => boards.solution(puzzle, level, columns),
        (_, Err(_)) if task.line.is_some() || args.sheet.style.format == Format::Html => {
            boards.no_solution(puzzle)
        }
        (_, Err(_)) => Ok(()),
    }?;
    found.map(drop).map_err(Into::into)
}
