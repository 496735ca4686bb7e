//! `nqueens generate`: one puzzle, or a collection.

use crate::args::{Format, Progress, Random, Style, formats_but, one_of};
use crate::boards::Boards;
use crate::{Bar, input, output, stop, tasks};
use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use nqueens::{
    Distinct, Error, ErrorKind, Generated, Level, Picture, Puzzles, Recipe, SolutionCount, Solver, Worksheet,
};
use std::io::{self, IsTerminal};
use std::path::PathBuf;

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub random: Random,
    /// Make K different puzzles, from the seeds S, S + 1 and so on
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<u64>,
    /// What must differ between any two puzzles, even after rotating or reflecting [default: puzzles; with --exclude, solutions]
    #[arg(long, value_parser = one_of::<Distinct>(["puzzles", "solutions"]))]
    pub distinct: Option<Distinct>,
    /// Count the puzzles of this collection as already made; may be repeated
    #[arg(long, value_name = "COLLECTION")]
    pub exclude: Vec<PathBuf>,
    /// Give the puzzles exactly these levels, in turn (n up to 64); small boards lack some
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = one_of::<Level>(Level::NAMES))]
    pub level: Vec<Level>,
    /// How many solutions each puzzle has
    #[arg(long, value_name = "HOW_MANY", default_value = "one", value_parser = one_of::<SolutionCount>(SolutionCount::NAMES))]
    pub solutions: SolutionCount,
    /// How to print puzzles. As columns, a row with no queen is -1, and blocked squares cannot be shown
    #[arg(long, value_name = "F", default_value = "board", value_parser = formats_but(&[Format::Pairs]))]
    pub format: Format,
    /// With --format html: the text at the top of each page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
    #[command(flatten)]
    pub log: Progress,
}

pub fn generate(args: &Generate) -> Result<()> {
    let style = Style { format: args.format, one_based: false };
    let mut boards = Boards::new(&style, args.title.as_deref(), Worksheet::of_puzzles())?.in_one_array();
    let mut solver = tasks::one(&args.random.board, "finishing the puzzles")?.solver;
    args.random.set_up(&mut solver);
    // A format that cannot serve is refused before any work.
    boards.check(&solver.puzzle)?;
    if args.format == Format::Svg {
        Picture::check_boards(args.limit.unwrap_or(1))
            .map_err(|error| anyhow!("{error}; use --format html"))?;
    }
    if args.limit.is_some() || !args.exclude.is_empty() || args.solutions != SolutionCount::One {
        many(stream(&solver, args)?, &mut boards, args)?;
    } else {
        // If this seed gives no puzzle, that is an error. A stream would go on to the next seed.
        solver.level = args.level.first().copied();
        let made = Bar::resumed(0.0, args.log.progress).during(|report| solver.generate_with(report))?;
        stop::disarm();
        print(&made, &mut boards, args.format)?;
    }
    boards.finish()
}

fn stream(solver: &Solver, args: &Generate) -> Result<Puzzles> {
    let mut recipe = Recipe::from(args.distinct.unwrap_or_default());
    recipe.levels = &args.level;
    recipe.solutions = args.solutions;
    let mut puzzles = solver.puzzles(recipe)?;
    let bar = Bar::new();
    for path in &args.exclude {
        if input::is_stdin(path) && input::is_stdin(&args.random.board.puzzle) {
            bail!("the puzzle and --exclude cannot both come from standard input");
        }
        puzzles.expect_exclusions()?;
        let exclude = |given: Result<input::Given>| {
            Ok(puzzles.exclude_with(&given?.puzzle, &mut |done| bar.show(done))?)
        };
        input::collection(path).and_then(|mut given| given.try_for_each(exclude)).context("--exclude")?;
    }
    Ok(puzzles)
}

fn many(mut puzzles: Puzzles, boards: &mut Boards, args: &Generate) -> Result<()> {
    let limit = args.limit.unwrap_or(1);
    let mut bar = Bar::resumed(0.0, args.log.progress);
    boards.start();
    for found in 0..limit {
        let report = &mut |spent: f64| {
            let patience = if spent < 0.1 {
                String::new()
            } else {
                format!(", {:.0}% of the way to giving up", 100.0 * spent)
            };
            bar.label(format!("{found} of {limit}{patience}"));
            bar.show(found as f64 / limit as f64)
        };
        let Some(made) =
            puzzles.next_with(report).with_context(|| format!("found {found} of {limit} puzzles"))?
        else {
            let level = args.level.iter().cycle().nth(found as usize % args.level.len().max(1));
            let kind = level.map(|level| format!("{level} ")).unwrap_or_default();
            let sentence =
                format_args!("found only {found} of {limit} puzzles; a long search gave no new {kind}puzzle");
            bail!(Error::new(ErrorKind::GaveUp, sentence));
        };
        if io::stdout().is_terminal() {
            bar.hide();
        }
        print(&made, boards, args.format)?;
    }
    stop::disarm();
    Ok(())
}

fn print(made: &Generated, boards: &mut Boards, format: Format) -> Result<()> {
    if format == Format::Jsonl { output::line(made) } else { boards.puzzle(&made.puzzle, made.level) }
}
