//! What games and puzzle authors ask. Every answer is exact.

use super::{Solver, narrow};
use crate::error::{Error, ensure};
use crate::find;
use crate::limits::MAX_WIDE_COUNT_N;
use crate::memory::{collect, filled, filled_slowly};
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::Square;
use crate::search::{self, Shard, WIDEST};
use std::ops::ControlFlow::Continue;

/// Up to this many solutions are counted by visiting them. For more, a kernel is faster. The value affects only speed.
const VISITED: u64 = 1000;

impl Solver {
    /// Counts the solutions, but stops at `most`. It works at every size that [`Self::solution`] takes.
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Solver};
    /// assert_eq!(Solver::new(Puzzle::new(6)?).count_up_to(10)?, 4);
    /// assert_eq!(Solver::new(Puzzle::new(1000)?).count_up_to(10)?, 10);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn count_up_to(&self, most: u64) -> Result<u64, Error> {
        self.count_up_to_with(most, &mut |_| Continue(()))
    }

    /// [`Self::count_up_to`] with a progress callback.
    pub fn count_up_to_with(&self, most: u64, report: Report) -> Result<u64, Error> {
        let mut clock = Clock::start();
        let watch = &mut clock.watch(report);
        if !self.unique && self.shard == Shard::WHOLE {
            return self.solutions_up_to(most, watch);
        }
        self.check_countable()?;
        // A class has at most eight boards.
        let boards = most.checked_mul(8).filter(|_| self.unique);
        if boards.is_some() && boards == Some(self.solutions_up_to(8 * most, watch)?) {
            return Ok(most);
        }
        Ok(self.total(watch)?.min(most.into()) as u64)
    }

    pub(super) fn solutions_up_to(&self, most: u64, watch: &mut Watch) -> Result<u64, Error> {
        if let Some(board) = self.small_board() {
            return Ok(board.count().min(most));
        }
        let patience = if self.has_a_kernel()? { VISITED } else { u64::MAX };
        if let Some(count) = find::count_up_to(&mut self.finder(watch), &self.puzzle, most, patience)? {
            return Ok(count);
        }
        Ok(search::count_enough(&self.puzzle, most.into(), self.engine(), watch)?.min(most.into()) as u64)
    }

    fn has_a_kernel(&self) -> Result<bool, Error> {
        let n = self.puzzle.size();
        Ok(n <= WIDEST || n <= MAX_WIDE_COUNT_N && self.puzzle.open_rows()? <= WIDEST)
    }

    /// Shows where queens can go. The result has a byte for each square, row by row. It is 1 if some solution has a
    /// queen there, and 0 if none has. A puzzle with no solution fails, as in [`Self::solution`].
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Solver};
    /// assert_eq!(Solver::new(Puzzle::new(4)?).hints()?[..8], [0, 1, 1, 0, 1, 0, 0, 1]);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn hints(&self) -> Result<Vec<u8>, Error> {
        self.hints_with(&mut |_| Continue(()))
    }

    /// [`Self::hints`] with a progress callback.
    pub fn hints_with(&self, report: Report) -> Result<Vec<u8>, Error> {
        self.refuse_shards("hints")?;
        let mut clock = Clock::start();
        let watch = &mut clock.watch(report);
        let mut possible = filled_slowly(self.puzzle.size().saturating_pow(2), 0, 0.0, watch)?;
        watch.pin(0.0);
        find::hints(&mut self.finder(watch), &self.puzzle, &mut possible)?;
        Ok(possible)
    }

    /// Explains a puzzle with no solution, by giving placed queens that cannot all stay. Without any one of them, the
    /// others in the list would allow a solution.
    ///
    /// The list is empty if the blocked squares alone are the cause. A puzzle that has a solution is refused.
    pub fn blame(&self) -> Result<Vec<Square>, Error> {
        self.blame_with(&mut |_| Continue(()))
    }

    /// [`Self::blame`] with a progress callback.
    pub fn blame_with(&self, report: Report) -> Result<Vec<Square>, Error> {
        self.refuse_shards("blaming")?;
        Clock::start().watch(report).at(0.0, |watch| find::blame(&mut self.finder(watch), &self.puzzle))
    }

    /// Counts, for each square, the solutions that have a queen on it. The result goes row by row. It has the limits of
    /// [`Self::solutions`].
    pub fn count_by_square(&self) -> Result<Vec<u64>, Error> {
        self.count_by_square_with(&mut |_| Continue(()))
    }

    /// [`Self::count_by_square`] with a progress callback.
    pub fn count_by_square_with(&self, report: Report) -> Result<Vec<u64>, Error> {
        self.check_listable("counting by square")?;
        ensure!(!self.unique, InvalidArgument, "unique cannot be combined with counting by square");
        let mut clock = Clock::start();
        let watch = &mut clock.watch(report);
        if self.is_hopeless(watch)? {
            return Ok(filled(self.puzzle.size().pow(2), 0)?);
        }
        let counts = search::count_by_square(&self.puzzle, self.engine(), watch)?;
        narrow(counts.iter().copied().max().unwrap_or(0))?;
        Ok(collect(counts.into_iter().map(|count| count as u64))?)
    }
}
