//! `nqueens check`: grades one board, or all that a solver printed.

use crate::args::{Deadline, Edits};
use crate::tasks::solver_for;
use crate::{Bar, input, output, stop};
use anyhow::{Context, Result, anyhow, bail};
use clap::Args;
use clap::builder::{NonEmptyStringValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use nqueens::{Error, ErrorKind, Form, Grade, Grades, Grading, Puzzle, Text, Verdict};
use std::io::{Read, Write};
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// A file with one board or many; - is standard input
    pub answer: PathBuf,
    /// The puzzle that each board must solve: a file, or else the size of an empty board
    #[arg(long, value_name = "N|FILE", allow_negative_numbers = true)]
    pub puzzle: Option<PathBuf>,
    /// Grade only the answer that follows the last TEXT, such as Answer:
    #[arg(long, value_name = "TEXT", conflicts_with = "all", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub after: Option<String>,
    /// Also require that no solution is missing
    #[arg(long)]
    pub all: bool,
    /// Print each board's position, from 0, in ascending order
    #[arg(long)]
    pub rank: bool,
    /// Grade only the last board. Anything may stand before it, but only titles after it
    #[arg(long, conflicts_with = "all")]
    pub last: bool,
    /// Go on past a wrong or unreadable board, and print a line of JSON for each board
    #[arg(long, conflicts_with = "rank")]
    pub report: bool,
    /// How to read a flat list of numbers that has two readings
    #[arg(long, value_parser = forms())]
    pub form: Option<Form>,
    #[command(flatten)]
    pub edits: Edits,
    #[command(flatten)]
    pub deadline: Deadline,
}

fn forms() -> impl TypedValueParser<Value = Form> {
    const FORMS: [(&str, Form, &str); 4] = [
        ("columns", Form::Columns, "Each row's column: 1 3 0 2"),
        ("pairs", Form::Pairs, "A row and a column for each queen: 0 1 1 3 2 0 3 2"),
        ("digits", Form::Digits, "Each row's column as one digit: 2413"),
        ("matrix", Form::Matrix, "A 0 or a 1 for each square: 0100000110000010"),
    ];
    PossibleValuesParser::new(FORMS.map(|(name, _, help)| PossibleValue::new(name).help(help)))
        .try_map(|name| FORMS.iter().find(|form| form.0 == name).map(|form| form.1).ok_or("no such form"))
}

/// The lines of a report are printed once they have this many bytes.
const REPORT_BYTES: usize = 1 << 13;

pub fn check(args: &Check) -> Result<()> {
    stop::arm(args.deadline.timeout, "checking every board")?;
    let puzzle = input::puzzle_of_answers(&args.answer, args.puzzle.as_deref())?;
    let checker = Checker {
        args,
        name: input::name(&args.answer),
        puzzle: puzzle.map(|puzzle| input::edited(puzzle, &args.edits)).transpose()?,
        bar: Bar::new(),
    };
    let source = input::open(&args.answer).with_context(|| checker.name.clone())?;
    let summary = match &args.after {
        Some(marker) => checker.reply(source, marker)?,
        None => checker.boards(source)?,
    };
    stop::disarm();
    drop(checker);
    if args.rank || args.report { Ok(()) } else { output::line(summary) }
}

struct Checker<'a> {
    args: &'a Check,
    name: String,
    puzzle: Option<Puzzle>,
    bar: Bar,
}

impl Checker<'_> {
    fn puzzle_for(&self, n: usize) -> Result<Puzzle, Error> {
        self.puzzle
            .as_ref()
            .map_or_else(|| input::edited(Puzzle::new(n)?, &self.args.edits), Puzzle::try_clone)
    }

    /// Checks the answer after a marker, and says what it is.
    fn reply(&self, source: impl Read, marker: &str) -> Result<String> {
        let reply = Text::new(source).take_rest().with_context(|| self.name.clone())?;
        let n = self.puzzle.as_ref().map(Puzzle::size);
        let mut grading = Grading::after(Some(marker));
        grading.form = self.args.form;
        let (mut grade, columns) =
            grading.grade(&reply, n, |n| self.puzzle_for(n), &mut |done| self.bar.show(done))?;
        grade.board = Some(1);
        let mut report = Vec::new();
        self.print(&grade, &columns, &mut report)?;
        output::record().write(&report)?;
        let n = grade.n.unwrap_or_default();
        match grade.verdict {
            Verdict::Solution => Ok(format!("a solution for n = {n}")),
            Verdict::Unsolvable => Ok(format!("a true claim that there is no solution for n = {n}")),
            _ => Err(self.failure(grade, true)),
        }
    }

    /// Checks every board, and says how many solutions there are of each size.
    fn boards(&self, source: impl Read) -> Result<String> {
        let args = self.args;
        let mut grades = Grades::new(source, args.last, args.form, |n| self.puzzle_for(n))
            .with_context(|| self.name.clone())?;
        let mut report = Vec::new();
        let mut worst: Option<Grade> = None;
        loop {
            let (grade, columns) = match grades.next_board() {
                Ok(Some(graded)) => graded,
                Ok(None) => break,
                Err(cause) => {
                    return output::record()
                        .write(&report)
                        .and(Err(cause).with_context(|| self.name.clone()));
                }
            };
            // With no board, only the puzzle can say whether that is all of them.
            if let Some(puzzle) = self.puzzle.as_ref().filter(|_| args.all && grades.is_empty()) {
                return self.total(puzzle, 0);
            }
            self.print(&grade, &columns, &mut report)?;
            if grade.verdict == Verdict::Solution {
                continue;
            }
            worst.take_if(|worst| {
                worst.verdict != Verdict::Unreadable && grade.verdict == Verdict::Unreadable
            });
            worst.get_or_insert(grade);
            if !args.report {
                break;
            }
        }
        output::record().write(&report)?;
        if let Some(grade) = worst {
            return Err(self.failure(grade, grades.has_one_board()));
        }
        let totals = grades.totals().map(|(puzzle, solutions)| self.total(puzzle, solutions));
        Ok(totals.collect::<Result<Vec<_>>>()?.join("\n"))
    }

    #[inline(always)]
    fn print(&self, grade: &Grade, columns: &[u32], report: &mut Vec<u8>) -> Result<()> {
        if self.args.report {
            writeln!(report, "{grade}")?;
            if report.len() >= REPORT_BYTES {
                output::record().write(report)?;
                report.clear();
            }
        } else if self.args.rank && grade.verdict == Verdict::Solution {
            let solver = solver_for(self.puzzle_for(columns.len())?)?;
            output::line(solver.rank_with(columns, &mut |done| self.bar.show(done))?)?;
        }
        Ok(())
    }

    /// An unreadable board is exit status 2, and every wrong one is 1.
    fn failure(&self, grade: Grade, is_alone: bool) -> anyhow::Error {
        let reason = grade.reason.as_ref().map_or("", Error::message);
        let wrong = anyhow::Error::from(Error::new(ErrorKind::NoSolution, format_args!("{reason}")));
        match (grade.verdict, grade.board.zip(grade.line)) {
            (Verdict::Unreadable, _) => anyhow!("{}: {reason}", self.name),
            (_, Some((board, line))) if !is_alone => wrong.context(format!("board {board}, on line {line}")),
            _ => wrong,
        }
    }

    /// What to say of the solutions of one puzzle.
    fn total(&self, puzzle: &Puzzle, boards: u64) -> Result<String> {
        let n = puzzle.size();
        let report = &mut |done| self.bar.show(done);
        if self.args.all && solver_for(puzzle.try_clone()?)?.count_up_to_with(boards + 1, report)? != boards {
            bail!(Error::new(
                ErrorKind::NoSolution,
                format_args!("solutions are missing for n = {n}: there are more than these {boards}")
            ));
        }
        Ok(match (self.args.all, boards) {
            (false, 1) => format!("a solution for n = {n}"),
            (false, _) => format!("{boards} different solutions for n = {n}"),
            (true, 1) => format!("the only solution for n = {n}"),
            (true, _) => format!("all {boards} solutions for n = {n}"),
        })
    }
}
