//! Makes one puzzle from a seed.

use super::{SolutionCount, Solver};
use crate::error::Error;
use crate::find::{self, Finder};
use crate::formats::json::{Exact, List, Members, OrNull};
use crate::limits::MAX_STEPS_N;
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::{Puzzle, Solution};
use crate::steps::{Board, Level};
use std::fmt::{self, Display};
use std::ops::ControlFlow::Continue;

/// A puzzle that has been made. It prints as a JSON entry on one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The given puzzle, with queens added.
    pub puzzle: Puzzle,
    /// The seed that gives this puzzle.
    pub seed: u64,
    /// How many solutions it has. Unless a [`Recipe`](crate::Recipe) says otherwise, that is one.
    pub solutions: SolutionCount,
    /// A solution of it. That is empty if it has none.
    pub solution: Solution,
    /// Its level, if it has one solution and n is up to 64.
    pub level: Option<Level>,
}

impl Display for Generated {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let queens = self.puzzle.queens().or(Err(fmt::Error))?;
        let blocked = self.puzzle.blocked().or(Err(fmt::Error))?;
        let members = Members { n: self.puzzle.size(), queens: &queens, blocked: &blocked };
        let solution = (self.solutions != SolutionCount::None).then(|| List(self.solution.iter()));
        write!(out, r#"{{{members},"seed":{},"solution":{}"#, Exact(self.seed.into()), OrNull(solution))?;
        if self.solutions != SolutionCount::One {
            write!(out, r#","solutions":"{}""#, SolutionCount::NAMES[self.solutions as usize])?;
        }
        self.level.map_or(Ok(()), |level| write!(out, r#","level":"{level}""#))?;
        out.write_str("}")
    }
}

impl Solver {
    /// Adds queens until exactly one solution is left. Every added queen is needed for that. The seed chooses them, and
    /// up to n = 64 a seed gives the same puzzle in every release. It changes this solver's puzzle, unless it fails.
    /// It returns a copy, with its solution and level.
    ///
    /// If a [`level`](field@Self::level) is set, the puzzle gets exactly that level, for n up to 64. It may then have
    /// queens that are needed only to keep it that easy. The search for such a puzzle is bounded. If it finds none, the
    /// error is [`GaveUp`](crate::ErrorKind::GaveUp).
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Solver};
    /// let mut solver = Solver::new(Puzzle::new(12)?);
    /// solver.generate()?;
    /// assert_eq!(solver.count()?, 1);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn generate(&mut self) -> Result<Generated, Error> {
        self.generate_with(&mut |_| Continue(()))
    }

    /// [`Self::generate`] with a progress callback.
    pub fn generate_with(&mut self, report: Report) -> Result<Generated, Error> {
        self.refuse_shards("generating")?;
        Clock::start().watch(report).at(0.0, |watch| {
            let made = self.generated(self.seed, SolutionCount::One, &mut 0, watch)?;
            self.puzzle = made.puzzle.clone_slowly(watch)?;
            Ok(made)
        })
    }

    /// It adds to `tries` each board that it tries in a bounded search.
    pub(super) fn generated(
        &self,
        seed: u64,
        solutions: SolutionCount,
        tries: &mut u64,
        watch: &mut Watch,
    ) -> Result<Generated, Error> {
        let mut finder = Finder::new(seed, self.backend, watch);
        let made = match solutions {
            SolutionCount::None => find::with_none(&mut finder, &self.puzzle, seed, tries),
            SolutionCount::One => find::generate(&mut finder, &self.puzzle, seed, self.level, tries),
            SolutionCount::Several => find::with_several(&mut finder, &self.puzzle, seed),
        }?;
        let mut columns = self.puzzle.placed_columns_slowly(watch)?;
        made.filling.iter().for_each(|queen| columns[queen.row as usize] = queen.column);
        let mut puzzle = self.puzzle.clone_slowly(watch)?;
        puzzle.place_all(&made.clues)?;
        let level = match self.level {
            None if solutions == SolutionCount::One && puzzle.size() <= MAX_STEPS_N => {
                Some(Board::of(&puzzle)?.reasoned_level(Level::Hard, watch)?.unwrap_or(Level::Expert))
            }
            level => level,
        };
        let solution = Solution::new(if solutions == SolutionCount::None { &[] } else { &columns[..] })?;
        Ok(Generated { puzzle, seed, solutions, solution, level })
    }
}
