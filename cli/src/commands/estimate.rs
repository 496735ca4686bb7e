//! `nqueens estimate`: about how many solutions each puzzle has.

use crate::Bar;
use crate::args::{Random, Wording, or_a_collection};
use crate::ending::Ending;
use crate::json::Number;
use crate::output;
use crate::tasks::{self, Task, answered};
use anyhow::Result;
use clap::Args;
use serde::Serialize;

#[derive(Args)]
#[command(mut_arg("puzzle", or_a_collection))]
pub struct Estimate {
    #[command(flatten)]
    pub random: Random,
    /// Run until the standard error is at most this part of the count, so 0.01 is 1%
    #[arg(long, value_name = "E", default_value_t = 0.01, allow_negative_numbers = true)]
    pub error: f64,
    /// How to print the estimate
    #[arg(long, value_enum, value_name = "F", default_value_t = Wording::Text)]
    pub format: Wording,
}

#[derive(Serialize)]
struct Estimated {
    /// A count of 0 has no logarithm.
    ln: Option<f64>,
    error: f64,
    count: Option<Number>,
}

pub fn estimate(args: &Estimate) -> Result<()> {
    tasks::each(&args.random.board, "reaching that error", |task| {
        args.random.set_up(&mut task.solver);
        answer(task, args)
    })
}

fn answer(task: &Task, args: &Estimate) -> Result<()> {
    let bar = Bar::new();
    // If the program is stopped, it prints the estimate so far.
    let so_far = &mut |rough: nqueens::Estimate| {
        let ending = text(task, Some(rough), args.format).map_or(Ending::Nothing, Ending::Line);
        output::record().ending = ending;
        bar.label(rough.to_string());
    };
    let outcome = task.solver.estimate_with(args.error, so_far, &mut |done| bar.show(done));
    task.has_its_answer();
    drop(bar);
    let mut record = output::record();
    record.ending = Ending::Nothing;
    let outcome = answered(outcome)?;
    if outcome.is_ok() || task.needs_a_placeholder(args.format) {
        record.line(text(task, outcome.as_ref().ok().copied(), args.format)?)?;
    }
    outcome.map(drop).map_err(Into::into)
}

/// Without an estimate, the puzzle has no solution.
fn text(task: &Task, estimate: Option<nqueens::Estimate>, format: Wording) -> Result<String> {
    let estimated = match (estimate, format) {
        (Some(estimate), Wording::Text) => return Ok(estimate.to_string()),
        (None, Wording::Text) => return Ok(tasks::NO_SOLUTION.into()),
        (Some(estimate), _) => {
            let count = estimate.exact.map(|count| Number(count.into()));
            Estimated { ln: Some(estimate.ln), error: estimate.error, count }
        }
        (None, _) => Estimated { ln: None, error: 0.0, count: Some(Number(0)) },
    };
    Ok(serde_json::to_string(&task.with_id(&estimated))?)
}
