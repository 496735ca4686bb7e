//! `nqueens check`: grades one board, or all that a solver printed.

use crate::args::Check;
use crate::{Bar, deadline, input, output, solver_for};
use anyhow::{Context, Result, bail};
use nqueens::{Error, ErrorKind, Grade, Grader, Grades, Grading, Puzzle, Unreadable, Verdict};
use std::io::{self, BufWriter, Write};

pub fn check(args: &Check) -> Result<()> {
    if input::is_stdin(&args.answer) && args.puzzle.as_deref().is_some_and(input::is_stdin) {
        bail!("the answer and the puzzle cannot both come from standard input");
    }
    deadline::arm(args.deadline.timeout, "checking every board")?;
    let name = || input::name(&args.answer);
    let bar = Bar::new();
    let puzzle = match &args.puzzle {
        Some(path) => Some(input::edited(input::file_or_size(path)?, &args.edits)?),
        None => None,
    };
    let puzzle_for =
        |n| puzzle.as_ref().map_or_else(|| input::edited(Puzzle::new(n)?, &args.edits), Puzzle::try_clone);
    let mut grading = Grading::default();
    grading.last = args.last;
    grading.form = args.form.map(Into::into);
    let source = input::open(&args.answer).with_context(name)?;
    let mut grades = match &args.after {
        Some(marker) => Grades::after(source, marker, puzzle.as_ref().map(Puzzle::size), grading, puzzle_for)
            .with_context(name)?,
        None => Grades::new(source, grading, puzzle_for),
    };

    let mut report = BufWriter::new(io::stdout());
    let mut first_wrong = None;
    let mut first_unreadable = None;
    while let Some(grade) = grades.next_or_unreadable().with_context(name)? {
        match &grade {
            Ok(grade) if args.report => writeln!(report, "{grade}").context("cannot write the output")?,
            Err(unreadable) if args.report => {
                writeln!(report, "{unreadable}").context("cannot write the output")?
            }
            Ok(Grade { verdict: Verdict::Solution(columns), n, .. }) if args.rank => {
                output::line(solver_for(puzzle_for(*n)?)?.rank_with(columns, &mut |done| bar.show(done))?)?
            }
            _ => {}
        }
        match grade {
            Ok(Grade { verdict: Verdict::Solution(_), .. }) => continue,
            Ok(grade) => first_wrong = first_wrong.or_else(|| failure(&grade)),
            Err(unreadable) => first_unreadable = first_unreadable.or(Some(unreadable.reason)),
        }
        if !args.report {
            break;
        }
    }
    report.flush().context("cannot write the output")?;
    if let Some(reason) = first_unreadable {
        return Err(reason).with_context(name);
    }
    first_wrong.map_or(Ok(()), Err)?;

    // With no board, only the puzzle can say whether that is all of them.
    let unused = puzzle.clone().filter(|_| args.all && grades.graders().next().is_none()).map(Grader::new);
    let verdicts = grades.graders().chain(&unused).map(|grader| verdict(grader, args.all, &bar));
    let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
    deadline::disarm();
    match verdicts[..] {
        [] => {
            args.report.then(|| output::line(Unreadable::no_board())).transpose()?;
            Err(Unreadable::no_board().reason).with_context(name)
        }
        _ if args.rank || args.report => Ok(()),
        _ => output::line(verdicts.join("\n")),
    }
}

/// Every wrong board is exit status 1, even one of the wrong size.
fn failure(grade: &Grade) -> Option<anyhow::Error> {
    let reason = grade.verdict.reason()?;
    let wrong = anyhow::Error::from(Error::new(ErrorKind::NoSolution, format_args!("{reason}")));
    Some(if grade.is_alone {
        wrong
    } else {
        wrong.context(format!("board {}, on line {}", grade.board, grade.line))
    })
}

/// What to say of the solutions of one size.
fn verdict(grader: &Grader, wants_all: bool, bar: &Bar) -> Result<String> {
    let n = grader.puzzle().size();
    let boards = grader.solutions();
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
