//! `nqueens check`: grades one board, or all that a solver printed.

use crate::args::Check;
use crate::{Bar, deadline, input, output, solver_for};
use anyhow::{Context, Result, anyhow, bail};
use nqueens::{Error, ErrorKind, Grade, Grader, Grades, Grading, Puzzle, Verdict};
use std::io::{self, BufWriter, Write};

pub fn check(args: &Check) -> Result<()> {
    if input::is_stdin(&args.answer) && args.puzzle.as_deref().is_some_and(input::is_stdin) {
        bail!("the answer and the puzzle cannot both come from standard input");
    }
    deadline::arm(args.deadline.timeout, "checking every board")?;
    let (bar, name) = (Bar::new(), || input::name(&args.answer));
    let puzzle = args
        .puzzle
        .as_deref()
        .map(|path| Ok::<_, anyhow::Error>(input::edited(input::file(path)?, &args.edits)?))
        .transpose()?;
    let puzzle_for =
        |n| puzzle.as_ref().map_or_else(|| input::edited(Puzzle::new(n)?, &args.edits), Puzzle::try_clone);
    let mut grading = Grading::default();
    (grading.last, grading.form) = (args.last, args.form.map(Into::into));
    let mut grades = Grades::new(input::open(&args.answer).with_context(name)?, grading, puzzle_for);

    let (mut report, mut outcome) = (BufWriter::new(io::stdout()), Ok(()));
    for grade in &mut grades {
        let grade = match grade {
            Ok(grade) => grade,
            Err(refusal) => {
                return report.flush().map_err(Into::into).and(outcome).and(Err(refusal).with_context(name));
            }
        };
        outcome = outcome.and_then(|()| passed(&grade));
        match &grade.verdict {
            _ if args.report => writeln!(report, "{grade}").context("cannot write the output")?,
            Verdict::Solution(columns) if args.rank => output::line(
                solver_for(puzzle_for(grade.n)?)?.rank_with(columns, &mut |done| bar.show(done))?,
            )?,
            Verdict::Solution(_) => {}
            _ => break,
        }
    }
    report.flush().context("cannot write the output")?;
    outcome?;

    // With no board, only the puzzle can say whether that is all of them.
    let unused = puzzle.clone().filter(|_| args.all && grades.graders().next().is_none()).map(Grader::new);
    let verdicts = grades.graders().chain(&unused).map(|grader| verdict(grader, args.all, &bar));
    let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
    deadline::disarm();
    match verdicts[..] {
        [] => {
            Err(anyhow!("the text is empty, or has no board such as 1 3 0 2 or rows of Q and .")
                .context(name()))
        }
        _ if args.rank || args.report => Ok(()),
        _ => output::line(verdicts.join("\n")),
    }
}

fn passed(grade: &Grade) -> Result<()> {
    match grade.verdict.reason() {
        None => Ok(()),
        Some(reason) if grade.is_alone => Err(reason.into()),
        Some(reason) => Err(reason).context(format!("board {}, on line {}", grade.board, grade.line)),
    }
}

/// What to say of the solutions of one size.
fn verdict(grader: &Grader, wants_all: bool, bar: &Bar) -> Result<String> {
    let (n, boards) = (grader.puzzle().size(), grader.solutions());
    if wants_all
        && solver_for(grader.puzzle().clone())?.count_up_to_with(boards + 1, &mut |done| bar.show(done))?
            != boards
    {
        bail!(Error::new(
            ErrorKind::NoSolution,
            format_args!("solutions are missing for n = {n}: there are more than these {boards}")
        ));
    }
    Ok(match (wants_all, boards) {
        (false, 1) => format!("a solution for n = {n}"),
        (false, _) => format!("{boards} different solutions for n = {n}"),
        (true, 1) => format!("the only solution for n = {n}"),
        (true, _) => format!("all {boards} solutions for n = {n}"),
    })
}
