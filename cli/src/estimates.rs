//! `nqueens estimate` and `sample`.

use crate::args::{Estimate, Format, Sample};
use crate::{Bar, deadline, output, seeded};
use anyhow::Result;
use nqueens::Picture;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Continue;

pub fn estimate(args: &Estimate) -> Result<()> {
    let solver = seeded(&args.random, "reaching that error")?;
    let text = |estimate: nqueens::Estimate| match args.format.as_str() {
        "json" => {
            format!(r#"{{"n":{},"ln":{},"error":{}}}"#, solver.puzzle.size(), estimate.ln, estimate.error)
        }
        _ => estimate.to_string(),
    };
    let bar = Bar::new();
    let so_far = &mut |rough| {
        deadline::leave_with(text(rough));
        bar.label(rough.to_string());
    };
    let estimate = solver.estimate_with(args.error, so_far, &mut |done| bar.show(done))?;
    deadline::disarm();
    drop(bar);
    output::line(text(estimate))
}

pub fn sample(args: &Sample) -> Result<()> {
    /// Boards that need no search are printed once they have this many columns in all.
    const BATCH: usize = 1 << 14;
    let solver = seeded(&args.random, "drawing the boards")?;
    let mut printer = output::printer(&solver.puzzle, &args.style)?;
    let is_a_sheet = args.style.format == Format::Svg;
    Picture::check_boards(if is_a_sheet { args.limit as u64 } else { 0 })?;
    let mut samples = solver.samples();
    Bar::new().during(|report| samples.prepare(report))?;
    // On a terminal the boards themselves show the progress, and a bar would garble them.
    let bar = (is_a_sheet || !io::stdout().is_terminal()).then(Bar::new);
    let mut batch: Vec<u32> = Vec::new();
    for drawn in 0..args.limit {
        let report =
            &mut |_| bar.as_ref().map_or(Continue(()), |bar| bar.show(drawn as f64 / args.limit as f64));
        batch.extend(samples.next_columns(report)?);
        if batch.len() >= BATCH || !samples.has_one_ready() {
            printer.print(&batch)?;
            batch.clear();
        }
    }
    deadline::disarm();
    drop(bar);
    printer.print(&batch)?;
    printer.finish()
}
