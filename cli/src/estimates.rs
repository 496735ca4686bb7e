//! `nqueens estimate` and `sample`.

use crate::args::{Estimate, Format, Random, Sample};
use crate::{Bar, deadline, output, solver};
use anyhow::Result;
use nqueens::{Picture, Solver};

fn seeded(args: &Random, unfinished: &'static str) -> Result<Solver> {
    let mut solver = solver(&args.board, unfinished)?;
    (solver.seed, solver.threads) = (args.seed, args.threads);
    Ok(solver)
}

pub fn estimate(args: &Estimate) -> Result<()> {
    let (solver, bar) = (seeded(&args.random, "reaching that error")?, Bar::new());
    let text = |estimate: nqueens::Estimate| match args.format.as_str() {
        "json" => {
            format!(r#"{{"n":{},"ln":{},"error":{}}}"#, solver.puzzle.size(), estimate.ln, estimate.error)
        }
        _ => estimate.to_string(),
    };
    let estimate =
        solver.estimate_with(args.error, &mut |rough| deadline::leave_with(text(rough)), &mut |done| {
            bar.show(done)
        })?;
    deadline::disarm();
    drop(bar);
    output::line(text(estimate))
}

pub fn sample(args: &Sample) -> Result<()> {
    let (solver, bar) = (seeded(&args.random, "drawing the boards")?, Bar::new());
    let mut printer = output::printer(&solver.puzzle, &args.style)?;
    Picture::check_boards(if args.style.format == Format::Svg { args.limit as u64 } else { 0 })?;
    let boards = solver.sample_with(args.limit, &mut |done| bar.show(done))?;
    deadline::disarm();
    drop(bar);
    printer.print(&boards)?;
    printer.finish()
}
