//! Grades every board in a text, such as a solver's output. Each must be a solution, and none may come twice.

use super::seen::Solutions;
use super::{Grade, Verdict, judge};
use crate::error::{Error, error};
use crate::formats::{Boards, Expected, Form, Purpose, Reading, Text, no_board};
use crate::memory::push;
use crate::puzzle::Puzzle;
use std::io::Read;

/// Grades each board of a text, or the `last` alone. With no `puzzle`, any solution will do.
/// A text with no board, or with one that cannot be read, is an error.
///
/// ```
/// let grades = nqueens_core::grade(b"First try: 0 1 2 3\nBetter: 1 3 0 2", None, false)?;
/// assert!(grades.iter().map(|grade| grade.attacks).eq([Some(6), Some(0)]));
/// # Ok::<(), nqueens_core::Error>(())
/// ```
pub fn grade(text: &[u8], puzzle: Option<&Puzzle>, last: bool) -> Result<Vec<Grade>, Error> {
    let puzzle_for = |n| puzzle.map_or_else(|| Puzzle::new(n), Puzzle::try_clone);
    let mut grades = Grades::new(text, last, None, puzzle_for)?;
    let mut all = Vec::new();
    while let Some((grade, _)) = grades.next_board()? {
        if let (Verdict::Unreadable, Some(reason)) = (grade.verdict, &grade.reason) {
            return Err(reason.clone());
        }
        push(&mut all, grade)?;
    }
    Ok(all)
}

/// The grades of a text's boards, as it is read.
#[allow(missing_debug_implementations, reason = "only our own front ends use it")]
pub struct Grades<Source, PuzzleFor> {
    boards: Boards<Source>,
    puzzle_for: PuzzleFor,
    /// For each size of board so far, its puzzle and its solutions.
    sizes: Vec<(usize, Puzzle, Solutions)>,
    count: u64,
    is_empty: bool,
}

impl<Source: Read, PuzzleFor: FnMut(usize) -> Result<Puzzle, Error>> Grades<Source, PuzzleFor> {
    /// `form` says how to read a flat list that has two readings. `puzzle_for` gives what the boards of a size must
    /// solve.
    pub fn new(source: Source, last: bool, form: Option<Form>, puzzle_for: PuzzleFor) -> Result<Self, Error> {
        let purpose = if last { Purpose::LastAnswer } else { Purpose::Answers };
        let boards = Boards::new(Text::new(source), Expected { form, ..Expected::new(purpose) })?;
        Ok(Self { boards, puzzle_for, sizes: Vec::new(), count: 0, is_empty: false })
    }

    /// The next grade, with the columns of a solution. A text with no board has one grade, which is unreadable.
    #[inline(always)]
    pub fn next_board(&mut self) -> Result<Option<(Grade, Vec<u32>)>, Error> {
        let reading = match self.boards.next()? {
            Some(reading) => reading,
            None if self.count > 0 => return Ok(None),
            None => {
                self.is_empty = true;
                Reading::refused(1, no_board())
            }
        };
        self.count += 1;
        let mut graded = match &reading.board {
            Err(cause) if reading.is_refused() => {
                (Grade::failed(Verdict::Unreadable, cause.clone())?, Vec::new())
            }
            _ => self.judge(&reading)?,
        };
        graded.0.board = Some(self.count);
        graded.0.line = Some(reading.line);
        Ok(Some(graded))
    }

    /// Whether the text has turned out to have no board.
    pub fn is_empty(&self) -> bool {
        self.is_empty
    }

    /// Whether the text has no board but the first. It may read on to find out.
    pub fn has_one_board(mut self) -> bool {
        self.count == 1 && matches!(self.boards.next(), Ok(None))
    }

    /// Each puzzle that has had a board, in the order in which they came, and how many different solutions it got.
    pub fn totals(&self) -> impl Iterator<Item = (&Puzzle, u64)> {
        self.sizes.iter().map(|(_, puzzle, solutions)| (puzzle, solutions.count()))
    }

    #[inline(always)]
    fn judge(&mut self, reading: &Reading) -> Result<(Grade, Vec<u32>), Error> {
        let index = self.sizes.iter().position(|&(size, ..)| size == reading.n).unwrap_or(self.sizes.len());
        if index == self.sizes.len() {
            push(&mut self.sizes, (reading.n, (self.puzzle_for)(reading.n)?, Solutions::default()))?;
        }
        let (_, puzzle, solutions) = &mut self.sizes[index];
        let mut graded = judge(puzzle, reading)?;
        graded.0.n = Some(puzzle.size());
        if graded.0.verdict == Verdict::Solution && !solutions.insert(&graded.1)? {
            graded.0.verdict = Verdict::Repeat;
            graded.0.reason = Some(error!(NoSolution, "it repeats an earlier board"));
        }
        Ok(graded)
    }
}
