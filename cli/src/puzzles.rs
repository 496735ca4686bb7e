//! `nqueens hint`, `explain` and `count --by-square`.

use crate::args::{CountFormat, Explain, Format, Hint, Style};
use crate::{Bar, deadline, output, solver};
use anyhow::{Context, Result};
use nqueens::{ErrorKind, Explanation, Picture, Solver};

pub fn hint(args: &Hint) -> Result<()> {
    let mut solver = solver(&args.board, "settling every square")?;
    let bar = Bar::new();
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

pub fn explain(solver: Solver, args: &Explain) -> Result<()> {
    let explanation = Bar::new().during(|report| solver.explain_with(report))?;
    deadline::disarm();
    output::line(explained(explanation, args, ""))
}

/// In JSON, the object starts with `first_members`.
pub fn explained(mut explanation: Explanation, args: &Explain, first_members: &str) -> String {
    if args.one_based {
        explanation.steps.iter_mut().for_each(|step| *step = step.one_based());
    }
    if args.format == "text" {
        return explanation.to_string();
    }
    let steps = Vec::from_iter(explanation.steps.iter().map(|step| step.json().to_string())).join(",");
    format!(r#"{{{first_members}"level":"{}","steps":[{steps}]}}"#, explanation.level)
}

pub fn count_by_square(solver: &Solver, format: Option<CountFormat>, bar: Bar) -> Result<()> {
    let counts = bar.during(|report| solver.count_by_square_with(report))?;
    deadline::disarm();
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
