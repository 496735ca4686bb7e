//! `nqueens explain`: the steps that solve each puzzle, and its level.

use crate::args::{Board, Wording, or_a_collection};
use crate::json::WithId;
use crate::tasks::{self, Task, answered};
use crate::{Bar, output};
use anyhow::Result;
use clap::Args;
use serde::Serialize;
use serde_json::value::RawValue;

#[derive(Args)]
#[command(mut_arg("puzzle", or_a_collection))]
pub struct Explain {
    #[command(flatten)]
    pub board: Board,
    /// How to print the steps
    #[arg(long, value_enum, value_name = "F", default_value_t = Wording::Text)]
    pub format: Wording,
    /// Count rows and columns from 1, as a worksheet does
    #[arg(long)]
    pub one_based: bool,
}

#[derive(Serialize)]
struct Explained<'a> {
    level: Option<String>,
    steps: Vec<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
}

pub fn explain(args: &Explain) -> Result<()> {
    tasks::each(&args.board, "the last step", |task| answer(task, args))
}

fn answer(task: &mut Task, args: &Explain) -> Result<()> {
    task.solver.one_based = args.one_based;
    let mut outcome = answered(Bar::new().during(|report| task.solver.explain_with(report)))?;
    task.has_its_answer();
    if let (Ok(explanation), true) = (&mut outcome, args.one_based) {
        explanation.steps.iter_mut().for_each(|step| *step = step.one_based());
    }
    match (&outcome, args.format) {
        (Ok(explanation), Wording::Text) => task.print_paragraph(explanation),
        (Ok(explanation), _) => {
            // The library has the JSON of a step, since every language gives the same.
            let steps = explanation.steps.iter().map(|step| RawValue::from_string(step.json()));
            let level = Some(explanation.level.to_string());
            print(task, &Explained { level, steps: steps.collect::<Result<_, _>>()?, reason: None })
        }
        (Err(_), format) if !task.needs_a_placeholder(format) => Ok(()),
        (Err(cause), Wording::Text) => task.print_paragraph(cause),
        (Err(cause), _) => {
            print(task, &Explained { level: None, steps: Vec::new(), reason: Some(cause.message()) })
        }
    }?;
    outcome.map(drop).map_err(Into::into)
}

/// An explanation has no size, here as in the libraries.
fn print(task: &Task, explained: &Explained) -> Result<()> {
    output::json(&WithId { n: None, ..task.with_id(explained) })
}
