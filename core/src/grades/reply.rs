//! Grades the one answer in a reply. If it is in doubt, the verdict is unreadable, and never wrong.

use super::{Grade, Verdict, judge};
use crate::error::{Error, ErrorKind, ensure, error};
use crate::formats::reply::{Answer, answer};
use crate::formats::{Entry, Expected, Form, Purpose, Reading};
use crate::progress::Report;
use crate::puzzle::{Notation, Puzzle};
use crate::solver::Solver;
use std::borrow::Borrow;
use std::ops::ControlFlow::Continue;

/// How to read a reply.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Grading<'a> {
    /// The marker that the answer follows. By default that is any of the usual ones, such as `Answer:`.
    pub after: Option<&'a str>,
    /// Whether numbers count from 1, unless the answer says otherwise. By default a board's own numbers show that.
    pub one_based: bool,
    /// How to read a flat list that has two readings.
    #[doc(hidden)]
    pub form: Option<Form>,
}

impl<'a> Grading<'a> {
    /// The default, but for its marker.
    pub fn after(after: Option<&'a str>) -> Self {
        Self { after, ..Self::default() }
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
        ensure!(self.after != Some(""), InvalidArgument, "the text to look for is empty");
        let expected =
            Expected { purpose: Purpose::Reply, form: self.form, n, base: self.one_based.then_some(1) };
        let Answer { line, board } = match answer(reply, self.after, expected) {
            Ok(answer) => answer,
            Err(cause) => return Ok((Grade { n, ..Grade::failed(Verdict::Unreadable, cause)? }, Vec::new())),
        };
        let Some(n) = n.or(board.as_ref().map(|board| board.n)) else {
            return Ok((doubt("a claim of no solution needs a puzzle"), Vec::new()));
        };
        let puzzle = puzzle_for(n)?;
        let (grade, columns) = match board {
            Some(reading) => of_board(puzzle.borrow(), reading, expected)?,
            None => (of_claim(puzzle.borrow(), report)?, Vec::new()),
        };
        Ok((Grade { line: Some(line), n: Some(n), ..grade }, columns))
    }
}

fn doubt(cause: &str) -> Grade {
    Grade::new(Verdict::Unreadable, Some(error!(InvalidArgument, "{cause}")))
}

fn of_board(puzzle: &Puzzle, mut reading: Reading, expected: Expected) -> Result<(Grade, Vec<u32>), Error> {
    let counts = |board: &Puzzle| (board.queens.len(), board.blocked.iter().count());
    let cause = match reading.board.as_ref().map(counts) {
        Ok((queens, crosses)) if crosses > 0 && queens + crosses == reading.n => {
            "the answer has a grid whose crosses may be queens"
        }
        _ if reading.form != Form::Matrix
            && reading.n < puzzle.size()
            && reading.n == puzzle.open_rows()? =>
        {
            "the answer has too few queens, so it may leave out those of the puzzle"
        }
        _ => {
            reading.notation.get_or_insert(Notation::from_one_if(expected.base == Some(1)));
            return judge(puzzle, &reading);
        }
    };
    Ok((doubt(cause), Vec::new()))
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
            (Ok(puzzle), Some(reply)) => {
                let after = grading.after.filter(|_| reply.is_string());
                puzzle.grade_with(&reply.as_text()?, Grading { after, ..grading }, report)?
            }
        };
        Ok(Grade { id: self.id_text()?, line: Some(self.line()), ..grade })
    }
}
