//! `nqueens show`: each puzzle as it is, in any format.

use crate::args::{Board, Format, Sheet, or_a_collection};
use crate::boards::Boards;
use crate::json::Squares;
use crate::tasks;
use anyhow::Result;
use clap::Args;
use nqueens::Worksheet;

#[derive(Args)]
#[command(mut_arg("puzzle", or_a_collection))]
pub struct Show {
    #[command(flatten)]
    pub board: Board,
    #[command(flatten)]
    pub sheet: Sheet,
}

pub fn show(args: &Show) -> Result<()> {
    let mut boards = Boards::new(&args.sheet.style, args.sheet.title.as_deref(), Worksheet::of_puzzles())?;
    tasks::each(&args.board, "the last puzzle", |task| {
        let puzzle = &task.solver.puzzle;
        boards.check(puzzle)?;
        let level = boards.level(&task.solver)?;
        task.has_its_answer();
        match args.sheet.style.format {
            Format::Jsonl => task.print_json(&Squares::of(puzzle)?),
            _ => boards.puzzle(puzzle, level),
        }
    })?;
    boards.finish()
}
