//! `nqueens solve`: every solution, as a stream.

use crate::args::{Format, Search, Style, bytes, one_of};
use crate::boards::Listing;
use crate::{Bar, stop, tasks};
use anyhow::{Result, anyhow};
use clap::Args;
use nqueens::{Order, Picture};
use std::io::{self, IsTerminal};
use std::ops::ControlFlow::Continue;

#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    pub search: Search,
    /// The order of the boards, by their columns from the first row down
    #[arg(long, default_value = "ascending", value_parser = one_of::<Order>(["ascending", "descending", "any"]))]
    pub order: Order,
    /// Pass over the first K solutions, by counting them
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub skip: Option<u64>,
    /// The most memory for each thread, such as 64M. By default only a sorted n = 16 or 17 takes more than 28M
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<u64>,
    #[command(flatten)]
    pub style: Style,
}

pub fn solve(args: &Solve) -> Result<()> {
    const BATCH: u64 = 4096;
    let mut task = tasks::one(&args.search.board, "the end of the search")?;
    task.solver.unique = args.search.unique;
    task.solver.threads = args.search.threads;
    task.solver.order = args.order;
    task.solver.memory = args.memory.unwrap_or(0);
    let mut solutions = task.solver.solutions()?;
    let mut listing = Listing::new(&task, &args.style)?;
    let skip = args.skip.unwrap_or(0);
    if args.style.format == Format::Svg && args.limit.is_none_or(|limit| limit > Picture::MAX_BOARDS) {
        let boards =
            task.solver.count_up_to(skip.saturating_add(Picture::MAX_BOARDS + 1))?.saturating_sub(skip);
        Picture::check_boards(boards)
            .map_err(|error| anyhow!("{error}; use --limit, or --format columns"))?;
    }
    let mut left = args.limit.unwrap_or(u64::MAX);
    let mut bar = Some(Bar::new());
    if let (Some(skip), Some(bar)) = (args.skip, &bar) {
        solutions.skip_with(skip, &mut |done| bar.show(done))?;
    }
    listing.start()?;
    solutions.expect_at_most(left);
    while left > 0 {
        let report = &mut |done| bar.as_ref().map_or(Continue(()), |bar| bar.show(done));
        let batch = solutions.next_batch_with(left.min(BATCH) as usize, report)?;
        if batch.is_empty() {
            break;
        }
        // On a terminal the boards themselves show the progress, and a bar would garble them.
        bar.take_if(|_| args.style.format != Format::Svg && io::stdout().is_terminal());
        listing.print(batch)?;
        left -= (batch.len() / task.solver.puzzle.size()) as u64;
    }
    stop::disarm();
    drop(bar);
    listing.finish()
}
