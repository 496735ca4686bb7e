//! Grades the boards in a text, such as a solver's log or a language model's reply.

mod reply;

pub use reply::{ReplyGrade, ReplyVerdict};

use crate::error::{Error, ErrorKind, error};
use crate::formats::json::Quoted;
use crate::formats::{self, Boards, Form, Reading};
use crate::memory::push;
use crate::puzzle::Puzzle;
use crate::solver::Grader;
use std::fmt::{self, Debug, Display, Write};
use std::io::Read;

/// Which boards of a text to grade, and how to read them.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Grading {
    /// Only the last board. What stands before it may be anything.
    pub last: bool,
    /// How to read a flat list of numbers. Without it, one that has two readings is refused.
    pub form: Option<Form>,
}

/// What a board is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a box could abort")]
pub enum Verdict {
    /// A solution not seen before, with each row's column.
    Solution(Vec<u32>),
    /// No solution, and why.
    Wrong(Error),
    /// A solution that came before.
    Repeat,
}

/// One graded board. It prints as a line of JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Grade {
    /// Its number among the graded boards, from 1.
    pub board: u64,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Its rows.
    pub n: usize,
    /// What it is.
    pub verdict: Verdict,
    /// The pairs of its queens that share a line; 0 if one is off the board.
    pub attacks: u64,
    /// Whether no other board of the text is graded.
    pub is_alone: bool,
}

impl Verdict {
    /// `solution`, `wrong` or `repeat`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Solution(_) => "solution",
            Self::Wrong(_) => "wrong",
            Self::Repeat => "repeat",
        }
    }

    /// Why it is no new solution.
    pub fn reason(&self) -> Option<Error> {
        match self {
            Self::Solution(_) => None,
            Self::Wrong(reason) => Some(reason.clone()),
            Self::Repeat => Some(Grader::repeat()),
        }
    }
}

impl Display for Grade {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { board, line, n, verdict, attacks, .. } = self;
        write!(
            out,
            r#"{{"board":{board},"line":{line},"n":{n},"verdict":"{}","attacks":{attacks}"#,
            verdict.name()
        )?;
        verdict.reason().map_or(Ok(()), |reason| write!(out, r#","reason":{}"#, Quoted(reason.message())))?;
        out.write_char('}')
    }
}

/// Text that may be a board, but cannot be read. It prints as a line of JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Unreadable {
    /// Its number among the graded boards, from 1.
    pub board: u64,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Why it cannot be read.
    pub reason: Error,
}

impl Unreadable {
    /// What a text with no board at all gets.
    pub fn no_board() -> Self {
        let reason =
            error!(InvalidArgument, "the text is empty, or has no board such as 1 3 0 2 or rows of Q and .");
        Self { board: 1, line: 1, reason }
    }
}

impl Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { board, line, reason } = self;
        write!(
            out,
            r#"{{"board":{board},"line":{line},"verdict":"unreadable","reason":{}}}"#,
            Quoted(reason.message())
        )
    }
}

/// Grades each board of a text, or the `last` alone.
/// With no `puzzle`, any solution will do. A text with no board is an error.
pub fn grade(text: &[u8], puzzle: Option<&Puzzle>, last: bool) -> Result<Vec<Grade>, Error> {
    let puzzle_for = |n| puzzle.map_or_else(|| Puzzle::new(n), Puzzle::try_clone);
    let mut grades = Vec::new();
    for grade in Grades::new(text, Grading { last, form: None }, puzzle_for) {
        push(&mut grades, grade?)?;
    }
    if grades.is_empty() { Err(Unreadable::no_board().reason) } else { Ok(grades) }
}

/// The grades of a text's boards, as it is read. Text that cannot be read is an error, and the last item.
///
/// ```
/// # use nqueens_core::{Grades, Grading, Puzzle};
/// let log = "First try: 0 1 2 3\nBetter: 1 3 0 2";
/// let grades = Grades::new(log.as_bytes(), Grading::default(), Puzzle::new);
/// assert!(grades.map(|grade| grade.unwrap().attacks).eq([6, 0]));
/// ```
pub struct Grades<Source, PuzzleFor> {
    /// None after an error, and if a marker has led to the one board.
    boards: Option<Boards<Source>>,
    marked: Option<Reading>,
    puzzle_for: PuzzleFor,
    /// With the size of the boards that each is for.
    graders: Vec<(usize, Grader)>,
    count: u64,
}

impl<Source, PuzzleFor> Debug for Grades<Source, PuzzleFor> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Grades").field("count", &self.count).finish_non_exhaustive()
    }
}

impl<Source: Read, PuzzleFor: FnMut(usize) -> Result<Puzzle, Error>> Grades<Source, PuzzleFor> {
    /// `puzzle_for` gives what the boards of a size must solve: `Puzzle::new`, if any solution will do.
    pub fn new(source: Source, grading: Grading, puzzle_for: PuzzleFor) -> Self {
        let boards = Some(Boards::of_answers(source, grading.form, grading.last));
        Self { boards, marked: None, puzzle_for, graders: Vec::new(), count: 0 }
    }

    /// Grades only the answer that follows the last `marker`, as [`Puzzle::grade`] does. `n` is the size, if known.
    pub fn after(
        source: Source,
        marker: &str,
        n: Option<usize>,
        grading: Grading,
        puzzle_for: PuzzleFor,
    ) -> Result<Self, Error> {
        let marked = Some(formats::after(source, marker, n, grading.form)?);
        Ok(Self { boards: None, marked, puzzle_for, graders: Vec::new(), count: 0 })
    }

    /// As [`Iterator::next`], but it goes on past a board that cannot be read.
    #[inline(always)]
    pub fn next_or_unreadable(&mut self) -> Result<Option<Result<Grade, Unreadable>>, Error> {
        let next = match &mut self.boards {
            Some(boards) => boards.next()?,
            None => self.marked.take().map(|reading| (reading, false)),
        };
        let Some((reading, has_more)) = next else { return Ok(None) };
        self.count += 1;
        Ok(Some(match &reading.board {
            Err(fault) if reading.is_refused() => {
                Err(Unreadable { board: self.count, line: reading.line, reason: fault.error() })
            }
            _ => Ok(self.grade(reading, has_more)?),
        }))
    }

    /// A grader for each size so far, in the order in which they came.
    pub fn graders(&self) -> impl Iterator<Item = &Grader> {
        self.graders.iter().map(|(_, grader)| grader)
    }

    #[inline(always)]
    fn grade(&mut self, Reading { line, n, board, .. }: Reading, has_more: bool) -> Result<Grade, Error> {
        let (verdict, attacks) = match board {
            Err(fault) => (Verdict::Wrong(fault.error()), 0),
            Ok(board) => match self.grader(n)?.add_any(&board) {
                Ok((columns, true)) => (Verdict::Solution(columns), 0),
                Ok((_, false)) => (Verdict::Repeat, 0),
                Err(cause) if cause.kind() == ErrorKind::OutOfMemory => return Err(cause),
                Err(cause) => (Verdict::Wrong(cause), board.attacks()?),
            },
        };
        Ok(Grade { board: self.count, line, n, verdict, attacks, is_alone: self.count == 1 && !has_more })
    }

    fn grader(&mut self, n: usize) -> Result<&mut Grader, Error> {
        let index = self.graders.iter().position(|&(size, _)| size == n).unwrap_or(self.graders.len());
        if index == self.graders.len() {
            push(&mut self.graders, (n, Grader::new((self.puzzle_for)(n)?)))?;
        }
        Ok(&mut self.graders[index].1)
    }
}

impl<Source: Read, PuzzleFor: FnMut(usize) -> Result<Puzzle, Error>> Iterator for Grades<Source, PuzzleFor> {
    type Item = Result<Grade, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let next = self.next_or_unreadable().transpose()?;
        let grade = next.and_then(|grade| grade.map_err(|unreadable| unreadable.reason));
        self.boards.take_if(|_| grade.is_err());
        Some(grade)
    }
}
