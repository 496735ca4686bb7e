//! Grades the one answer in a reply. If it is in doubt, the verdict is unreadable, and never wrong.

use super::{Grade, Verdict, judge};
use crate::error::{Error, ErrorKind, error};
use crate::formats::reply::{Answer, Expected, Reply};
use crate::formats::{Entry, Form, Reading};
use crate::progress::Report;
use crate::puzzle::Puzzle;
use crate::solver::Solver;
use std::borrow::Borrow;
use std::ops::ControlFlow::Continue;

/// How to read a reply.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Grading<'a> {
    /// The marker that the answer follows. By default that is any of `<answer>`, `\boxed`, `"answer":` and `answer:`.
    pub after: Option<&'a str>,
    /// Whether numbers count from 1, unless the answer says otherwise. By default a board's own numbers show that.
    pub one_based: bool,
}

impl<'a> Grading<'a> {
    /// The default, but for its marker.
    pub fn after(after: Option<&'a str>) -> Self {
        Self { after, one_based: false }
    }

    /// Grades a reply whose size is `n`, if that is known, and gives the columns of a solution too. `puzzle_for` gives
    /// what a board of a size must solve.
    #[doc(hidden)]
    pub fn grade<Given: Borrow<Puzzle>>(
        self,
        reply: &[u8],
        n: Option<usize>,
        puzzle_for: impl FnOnce(usize) -> Result<Given, Error>,
        report: Report,
    ) -> Result<(Grade, Vec<u32>), Error> {
        if self.after == Some("") {
            return Err(error!(InvalidArgument, "the text to look for is empty"));
        }
        let read =
            Reply::new(reply, self.after, Expected { n, is_one_based: self.one_based }).and_then(|reply| {
                let (line, answer) = reply.answer()?;
                let size = match &answer {
                    Answer::Board(reading, _) => n.unwrap_or(reading.n),
                    Answer::NoSolution => {
                        n.ok_or_else(|| error!(InvalidArgument, "a claim of no solution needs a puzzle"))?
                    }
                };
                Ok((reply, line, answer, size))
            });
        let (reply, line, answer, n) = match read {
            Ok(read) => read,
            Err(cause) => return Ok((Grade { n, ..Grade::failed(Verdict::Unreadable, cause)? }, Vec::new())),
        };
        let puzzle = puzzle_for(n)?;
        let puzzle = puzzle.borrow();
        let (mut grade, columns) = match &answer {
            Answer::Board(reading, other) => of_board(puzzle, reading, other.as_ref())?,
            Answer::NoSolution => (of_claim(puzzle, report)?, Vec::new()),
        };
        // With no marker, the last numbers may only be a check of the answer. After one, the first grid may be the puzzle.
        let is_partial = matches!(&answer, Answer::Board(reading, _) if reading.form == Form::Matrix)
            && grade.attacks.is_none();
        if grade.verdict == Verdict::Wrong
            && (!reply.is_marked() || is_partial)
            && has_a_solution(puzzle, &reply)?
        {
            grade = doubt(
                "the reply has a solution and also something else, and no marker says which is its answer",
            );
        }
        grade.line = Some(line);
        grade.n = Some(n);
        Ok((grade, columns))
    }
}

fn doubt(cause: &str) -> Grade {
    Grade::new(Verdict::Unreadable, Some(error!(InvalidArgument, "{cause}")))
}

fn of_board(puzzle: &Puzzle, reading: &Reading, other: Option<&Reading>) -> Result<(Grade, Vec<u32>), Error> {
    let graded = judge(puzzle, reading)?;
    let other = other.map(|other| judge(puzzle, other)).transpose()?;
    if other.is_some_and(|(other, _)| other.verdict != graded.0.verdict) {
        return Ok((doubt("the answer leaves open which of its numbers are rows"), Vec::new()));
    } else if reading.form != Form::Matrix && reading.n < puzzle.size() && reading.n == puzzle.open_rows()? {
        return Ok((
            doubt("the answer has too few queens, so it may leave out those of the puzzle"),
            Vec::new(),
        ));
    }
    Ok(graded)
}

fn of_claim(puzzle: &Puzzle, report: Report) -> Result<Grade, Error> {
    let Err(cause) = Solver::new(puzzle.try_clone()?).solution_columns(report) else {
        let reason = error!(NoSolution, "the answer says that there is no solution, but there is one");
        return Ok(Grade::new(Verdict::Wrong, Some(reason)));
    };
    match cause.kind() {
        ErrorKind::NoSolution => Ok(Grade::new(Verdict::Unsolvable, None)),
        ErrorKind::TooLarge => {
            Grade::failed(Verdict::Unreadable, cause.with_hint("so the claim cannot be tested"))
        }
        _ => Err(cause),
    }
}

fn has_a_solution(puzzle: &Puzzle, reply: &Reply) -> Result<bool, Error> {
    for answer in reply.each_paragraph() {
        match answer {
            Ok(Answer::Board(reading, _)) if judge(puzzle, &reading)?.0.is_correct() => return Ok(true),
            Err(cause) if cause.kind() == ErrorKind::OutOfMemory => return Err(cause),
            _ => {}
        }
    }
    Ok(false)
}

impl Puzzle {
    /// Grades a reply, such as a pupil's or a language model's. `docs/formats.md` says how it is read.
    ///
    /// The answer follows the last marker, which is `after` or else one of the usual ones. A claim that there is no
    /// solution is tested by a search. The call fails only for lack of memory, or if `after` is empty.
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Verdict};
    /// let grade = Puzzle::new(4)?.grade(b"Not 0 1 2 3. Answer: 1, 3, 0, and 2.", None)?;
    /// assert_eq!(grade.verdict, Verdict::Solution);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn grade(&self, reply: &[u8], after: Option<&str>) -> Result<Grade, Error> {
        self.grade_with(reply, Grading::after(after), &mut |_| Continue(()))
    }

    /// [`Self::grade`] with every setting, and a progress callback.
    pub fn grade_with(&self, reply: &[u8], grading: Grading, report: Report) -> Result<Grade, Error> {
        let (grade, _) = grading.grade(reply, Some(self.size()), |_| Ok(self), report)?;
        Ok(Grade { line: None, ..grade })
    }
}

impl Entry {
    /// Grades the value of its key `answer` against its puzzle, as [`Puzzle::grade`] does. That value is a reply as a
    /// string, or a board as a list. Text that is no entry gets the verdict [`Invalid`](Verdict::Invalid).
    pub fn grade(&self, after: Option<&str>) -> Result<Grade, Error> {
        self.grade_with(None, Grading::after(after), &mut |_| Continue(()))
    }

    /// [`Self::grade`] with every setting, and a progress callback. `shared` is the puzzle of an entry that has none.
    pub fn grade_with(
        &self,
        shared: Option<&Puzzle>,
        grading: Grading,
        report: Report,
    ) -> Result<Grade, Error> {
        let puzzle =
            shared.filter(|_| self.lacks_a_puzzle()).map_or_else(|| self.puzzle(), Puzzle::try_clone);
        let grade = match (puzzle, self.answer()) {
            (Err(cause), _) => Grade::failed(Verdict::Invalid, cause)?,
            (Ok(puzzle), None) => Grade { n: Some(puzzle.size()), ..doubt("there is no reply") },
            (Ok(puzzle), Some(text)) if text.is_string() => {
                puzzle.grade_with(&text.unescaped()?, grading, report)?
            }
            (Ok(puzzle), Some(data)) => {
                puzzle.grade_with(data.0, Grading { after: None, ..grading }, report)?
            }
        };
        Ok(Grade { id: self.id_text()?, line: Some(self.line()), ..grade })
    }
}
