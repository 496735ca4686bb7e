//! Estimates and fair draws. Both are exact where counting is quick.

use super::Solver;
use crate::error::{Error, error};
use crate::estimate::{Estimate, LARGEST, MOST_OPEN, Sampler, generator};
use crate::order::Order;
use crate::progress::{Clock, Report, Watch};
use crate::search::WIDEST;
use std::ops::ControlFlow::Continue;

/// Tunable, up to 1,000. Fewer solutions than this are visited one by one.
const FEW: u64 = 1000;
/// Tunable. The open rows up to which a count is quicker than an estimate, and up to which it takes seconds.
const COUNTED: [usize; 2] = [15, 19];
/// Tunable, up to 2^22. So many solutions are listed, to draw among them.
const LISTED: u64 = 400_000;

impl Solver {
    /// Estimates the count, until one standard error of its logarithm is at most `goal`, which lies between 0 and 1.
    ///
    /// It takes n up to 1,000, with up to 200 open rows. A puzzle that is proved to have no solution is [`NoSolution`](crate::ErrorKind::NoSolution). One for which no error
    /// can be vouched is [`TooLarge`](crate::ErrorKind::TooLarge). A seed gives the same result on any number of threads.
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Solver};
    /// let estimate = Solver::new(Puzzle::new(20)?).estimate(0.01)?;
    /// assert!((estimate.ln - 39_029_188_884f64.ln()).abs() < 4.0 * estimate.error);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn estimate(&self, goal: f64) -> Result<Estimate, Error> {
        self.estimate_with(goal, &mut |_| {}, &mut |_| Continue(()))
    }

    /// [`Self::estimate`] with a progress callback. `so_far` gets each rougher estimate on the way, with its true error.
    pub fn estimate_with(
        &self,
        goal: f64,
        so_far: &mut dyn FnMut(Estimate),
        report: Report,
    ) -> Result<Estimate, Error> {
        if !(goal > 0.0 && goal < 1.0) {
            return Err(error!(
                InvalidArgument,
                "the error to reach is {goal:?}, but must be between 0 and 1"
            ));
        }
        let mut clock = Clock::start();
        let watch = &mut clock.watch(report);
        if let Some(count) = self.count_if_quick("estimating", COUNTED[0], watch)? {
            return Ok(Estimate::counted(count));
        }
        match Sampler::new(&self.puzzle, self.engine(), self.seed, watch)?.estimate(goal, so_far, watch)? {
            Some(estimate) => Ok(estimate),
            None => self
                .count_if_quick("estimating", COUNTED[1], watch)?
                .map(Estimate::counted)
                .ok_or_else(unsteady),
        }
    }

    /// So many solutions, one after the other, each drawn independently and uniformly by the seed.
    ///
    /// It fails as [`Self::estimate`] does. `docs/puzzles.md` says where a draw is exact, and bounds the bias elsewhere.
    pub fn sample(&self, boards: usize) -> Result<Vec<u32>, Error> {
        self.sample_with(boards, &mut |_| Continue(()))
    }

    /// [`Self::sample`] with a progress callback.
    pub fn sample_with(&self, boards: usize, report: Report) -> Result<Vec<u32>, Error> {
        let (n, mut clock, mut columns) = (self.puzzle.size(), Clock::start(), Vec::new());
        let watch = &mut clock.watch(report);
        let count = self.count_if_quick("sampling", COUNTED[0], watch)?;
        columns.try_reserve_exact(boards.saturating_mul(n))?;
        if let Some(count) = count.filter(|&count| n <= WIDEST && count <= LISTED) {
            let (mut all, mut rng) = (Vec::new(), generator(self.seed, 0));
            let mut solutions =
                Self { order: Order::Ascending, puzzle: self.puzzle.try_clone()?, ..*self }.solutions()?;
            all.try_reserve_exact(count as usize * n)?;
            while let batch @ [_, ..] = solutions.next_batch_with(usize::MAX, &mut |_| watch.relay())? {
                all.extend_from_slice(batch);
            }
            for board in 0..boards {
                watch.spend(n, || board as f64 / boards as f64)?;
                columns.extend(
                    all[rng.u64(..count) as usize * n..][..n].iter().map(|&column| u32::from(column)),
                );
            }
            return Ok(columns);
        }
        let mut sampler = Sampler::new(&self.puzzle, self.engine(), self.seed, watch)?;
        let drawn = match count.filter(|&count| count < FEW) {
            Some(count) => sampler.draw_among(boards, count, watch)?,
            None => None,
        };
        let drawn = drawn.map_or_else(|| sampler.draw(boards, watch), |drawn| Ok(Some(drawn)))?;
        columns.extend(drawn.ok_or_else(unsteady)?.into_iter().flatten());
        Ok(columns)
    }

    /// The count, if there are few solutions or at most so many open rows. It is never 0.
    fn count_if_quick(&self, work: &str, rows: usize, watch: &mut Watch) -> Result<Option<u64>, Error> {
        let n = self.puzzle.size();
        self.refuse_shards(work)?;
        if self.unique {
            return Err(error!(InvalidArgument, "unique cannot be combined with {work}"));
        } else if n > LARGEST {
            return Err(error!(TooLarge, "n is {n}, but {work} stops at n = {LARGEST}"));
        }
        let open = n.saturating_sub(self.puzzle.sorted_queens()?.len());
        if open > MOST_OPEN {
            return Err(error!(TooLarge, "{open} rows lack a queen, but {work} fills at most {MOST_OPEN}"));
        }
        watch.at(0.0, |watch| {
            self.finder(watch).find(&self.puzzle)?;
            if n <= WIDEST && open <= rows {
                return super::narrow(self.total(watch)?).map(Some);
            }
            Ok(Some(self.solutions_up_to(FEW, watch)?).filter(|&count| count < FEW))
        })
    }
}

fn unsteady() -> Error {
    error!(
        TooLarge,
        "the puzzle has solutions, but they are too rare for an estimate with a true error, or for fair draws"
    )
}
