//! `nqueens hint`, `generate`, `explain` and `count --by-square`.

use crate::args::{CountFormat, Explain, Format, Generate, Hint, Style};
use crate::{Bar, deadline, output, solver};
use anyhow::{Context, Result, bail};
use nqueens::{ErrorKind, Picture, Solver};

pub fn hint(args: &Hint) -> Result<()> {
    let (mut solver, bar) = (solver(&args.board, "settling every square")?, Bar::new());
    if matches!(args.format, Format::Columns | Format::Pairs) {
        bail!("a list cannot show hints; use another format");
    }
    nqueens::Format::from(args.format).check_size(solver.puzzle.size())?;
    let possible = match solver.hints_with(&mut |done| bar.show(done)) {
        Err(reason) if reason.kind() == ErrorKind::NoSolution => {
            let blamed = solver.blame_with(&mut |done| bar.show(done))?;
            deadline::disarm();
            if args.format == Format::Svg {
                output::line(Picture::new(&solver.puzzle)?.with_blame(&blamed))?;
            }
            let queens = Vec::from_iter(blamed.iter().map(ToString::to_string)).join("; ");
            return Err(reason).context(match blamed.len() {
                0 => "no queen is to blame".into(),
                1 => format!("the queen at {queens} cannot stay"),
                _ => format!("the queens at {queens} cannot all stay"),
            });
        }
        hints => hints?,
    };
    deadline::disarm();
    drop(bar);
    if args.format == Format::Svg {
        return output::line(Picture::new(&solver.puzzle)?.with_hints(&possible)?);
    }
    let n = solver.puzzle.size();
    (0..n * n)
        .filter(|&index| possible[index] == 0)
        .try_for_each(|index| solver.puzzle.block(index / n, index % n))?;
    output::printer(&solver.puzzle, &Style { format: args.format, one_based: false })?.print_puzzle()
}

pub fn generate(Generate { find: args, level }: &Generate) -> Result<()> {
    let (mut solver, bar) = (solver(&args.board, "finishing the puzzle")?, Bar::new());
    (solver.seed, solver.level) = (args.seed, *level);
    output::printer(&solver.puzzle, &args.style)?;
    solver.generate_with(&mut |done| bar.show(done))?;
    deadline::disarm();
    drop(bar);
    output::printer(&solver.puzzle, &args.style)?.print_puzzle()
}

pub fn explain(args: &Explain) -> Result<()> {
    let (solver, bar) = (solver(&args.board, "the last step")?, Bar::new());
    let explanation = solver.explain_with(&mut |done| bar.show(done))?;
    deadline::disarm();
    drop(bar);
    if args.format != "json" {
        return output::line(explanation);
    }
    let steps = Vec::from_iter(explanation.steps.iter().map(|step| step.json().to_string())).join(",");
    output::line(format_args!(r#"{{"level":"{}","steps":[{steps}]}}"#, explanation.level))
}

pub fn count_by_square(solver: &Solver, format: Option<CountFormat>, bar: Bar) -> Result<()> {
    let counts = solver.count_by_square_with(&mut |done| bar.show(done))?;
    deadline::disarm();
    drop(bar);
    let rows = |between| {
        let row = |counts: &[u64]| Vec::from_iter(counts.iter().map(u64::to_string)).join(between);
        Vec::from_iter(counts.chunks(solver.puzzle.size()).map(row))
    };
    match format {
        Some(CountFormat::Svg) => output::line(Picture::new(&solver.puzzle)?.with_counts(&counts)?),
        Some(CountFormat::Json) => output::line(format_args!("[[{}]]", rows(",").join("],["))),
        _ => output::line(rows(" ").join("\n")),
    }
}
