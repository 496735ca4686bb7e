//! `nqueens sample`: solutions that are drawn at random, as a stream.

use crate::args::{Format, Random, Style};
use crate::boards::Listing;
use crate::{Bar, stop, tasks};
use anyhow::Result;
use clap::Args;
use nqueens::Picture;
use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Continue;

#[derive(Args)]
pub struct Sample {
    #[command(flatten)]
    pub random: Random,
    /// How many boards to draw
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    pub limit: usize,
    #[command(flatten)]
    pub style: Style,
}

pub fn sample(args: &Sample) -> Result<()> {
    /// Boards that need no search are printed once they have this many columns in all.
    const BATCH: usize = 1 << 14;
    let mut task = tasks::one(&args.random.board, "drawing the boards")?;
    args.random.set_up(&mut task.solver);
    task.solver.one_based = args.style.one_based;
    let mut listing = Listing::new(&task, &args.style)?;
    let is_a_picture = args.style.format == Format::Svg;
    Picture::check_boards(if is_a_picture { args.limit as u64 } else { 0 })?;
    let mut samples = task.solver.samples();
    Bar::new().during(|report| samples.prepare(report))?;
    listing.start()?;
    // On a terminal the boards themselves show the progress, and a bar would garble them.
    let bar = (is_a_picture || !io::stdout().is_terminal()).then(Bar::new);
    let mut batch: Vec<u32> = Vec::new();
    for drawn in 0..args.limit {
        let report =
            &mut |_| bar.as_ref().map_or(Continue(()), |bar| bar.show(drawn as f64 / args.limit as f64));
        batch.extend(samples.next_columns(report)?);
        if batch.len() >= BATCH || !samples.has_one_ready() {
            listing.print(&batch)?;
            batch.clear();
        }
    }
    stop::disarm();
    drop(bar);
    listing.print(&batch)?;
    listing.finish()
}
