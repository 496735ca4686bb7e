//! Estimates and fair draws. Both are exact where counting is quick.

use super::Solver;
use crate::error::{Error, ensure, error};
use crate::estimate::{Estimate, Sampler, generator};
use crate::find;
use crate::limits::{MAX_COUNT_N, MAX_ESTIMATE_N};
use crate::order::Order;
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::Solution;
use crate::search::InHand;
use fastrand::Rng;
use std::fmt::{self, Debug};
use std::ops::ControlFlow::Continue;

/// With up to this many open rows, a count is quicker than an estimate.
const QUICKLY_COUNTED: usize = 15;
/// With up to this many, a count takes seconds. It is the last resort if runs never agree.
const SLOWLY_COUNTED: usize = 19;
/// The most columns that are kept in a list of all solutions, to draw among them.
const MOST_LISTED: usize = 16 << 20;
/// The exact search is tried only on boards with at most this many free squares, as it holds them all in memory.
const MOST_SEARCHED: usize = 1 << 18;
/// The exact search may first take this many steps, or some milliseconds. After that it may take one more for every
/// square that the runs have visited, which gives both about the same time.
const FIRST_BUDGET: u64 = 400_000;
/// A list makes every draw free, however many follow. So for draws, a search that expects to finish may take this many
/// steps more, or about half a second.
const QUICKLY_LISTED: u64 = 250_000_000;

/// How the solutions of a puzzle are known.
#[allow(clippy::large_enum_variant, reason = "a box could abort")]
enum Knowledge {
    /// Their count, and all of them one after the other if that list was asked for.
    Counted(u64, Vec<u16>),
    Estimated(Estimate, Sampler),
}

impl Solver {
    /// Estimates the count, for n up to 2,000. It runs until one standard error of the count's logarithm is at most
    /// `goal`, which lies between 0 and 1. If counting is quicker, it counts.
    ///
    /// A seed gives the same result on any number of threads. A puzzle with no solution is
    /// [`NoSolution`](crate::ErrorKind::NoSolution). If solutions are too rare for a trustworthy error, it is
    /// [`TooLarge`](crate::ErrorKind::TooLarge).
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
        ensure!(
            goal > 0.0 && goal < 1.0,
            InvalidArgument,
            "the error to reach is {goal:?}, but must be between 0 and 1"
        );
        self.check_estimable("estimating")?;
        let mut clock = Clock::start();
        let watch = &mut clock.watch(report);
        self.prove_solvable(watch)?;
        if let Some(count) = self.count_if_open(QUICKLY_COUNTED, watch)? {
            return Ok(Estimate::counted(count));
        }
        match self.study(Some(goal), so_far, watch)? {
            Some(Knowledge::Counted(count, _)) => Ok(Estimate::counted(count)),
            Some(Knowledge::Estimated(estimate, _)) => Ok(estimate),
            None => self.count_if_open(SLOWLY_COUNTED, watch)?.map(Estimate::counted).ok_or_else(unsteady),
        }
    }

    /// An endless stream of random solutions, each independent of the others and all equally likely. The seed chooses
    /// them. It has the limits of [`Self::estimate`]. After an error it resumes, or else fails again.
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Solver};
    /// let solver = Solver::new(Puzzle::new(40)?);
    /// for solution in solver.samples().take(3) {
    ///     solver.puzzle.check(&solution?)?;
    /// }
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn samples(&self) -> Samples {
        let solver = self.check_estimable("sampling").and_then(|()| self.try_clone());
        Samples { solver, source: None, columns: Vec::new(), clock: Clock::start() }
    }

    fn check_estimable(&self, work: &str) -> Result<(), Error> {
        let n = self.puzzle.size();
        self.refuse_shards(work)?;
        ensure!(!self.unique, InvalidArgument, "unique cannot be combined with {work}");
        ensure!(n <= MAX_ESTIMATE_N, TooLarge, "n is {n}, but {work} stops at n = {MAX_ESTIMATE_N}");
        Ok(())
    }

    /// Runs that all die prove nothing, so a search must tell whether there is a solution.
    fn prove_solvable(&self, watch: &mut Watch) -> Result<(), Error> {
        watch.at(0.0, |watch| self.finder(watch).find(&self.puzzle)).map(drop)
    }

    /// The count, if the board is narrow enough to count and has at most so many open rows.
    fn count_if_open(&self, most_rows: usize, watch: &mut Watch) -> Result<Option<u64>, Error> {
        let n = self.puzzle.size();
        let is_quick = n <= MAX_COUNT_N && self.puzzle.open_rows()? <= most_rows;
        is_quick.then(|| super::narrow(watch.at(0.0, |watch| self.total(watch))?)).transpose()
    }

    /// Lets runs and the exact search take turns, until one of them has the answer. `None` if neither gets it.
    /// With no goal, the answer must also serve for draws.
    fn study(
        &self,
        goal: Option<f64>,
        so_far: &mut dyn FnMut(Estimate),
        watch: &mut Watch,
    ) -> Result<Option<Knowledge>, Error> {
        let mut sampler = Sampler::new(&self.puzzle, self.engine(), self.seed, watch)?;
        let may_search = !self.puzzle.is_plain() && sampler.squares() <= MOST_SEARCHED;
        let needs_list = goal.is_none();
        let mut all = Vec::new();
        let mut last_budget = 0;
        let search = &mut |work: usize, watch: &mut Watch| {
            // Each search starts afresh, so it waits until it may go twice as far as the last.
            let budget = FIRST_BUDGET.saturating_add(work as u64);
            if !may_search || budget / 2 < last_budget {
                return Ok(None);
            }
            last_budget = budget;
            let (kept, extra) = if needs_list { (MOST_LISTED, QUICKLY_LISTED) } else { (0, 0) };
            let (steps, most) = ((budget, extra), (u64::MAX, kept));
            let count = watch.at(0.0, |watch| {
                find::list_within(&mut self.finder(watch), &self.puzzle, steps, most, &mut all)
            })?;
            Ok(count.filter(|_| !needs_list || !all.is_empty()))
        };
        Ok(sampler.estimate(goal, so_far, search, watch)?.map(|estimate| match estimate.exact {
            Some(count) => Knowledge::Counted(count, all),
            None => Knowledge::Estimated(estimate, sampler),
        }))
    }

    /// Every solution one after the other, if there are few enough to keep.
    fn list_if_short(&self, watch: &mut Watch) -> Result<Option<Vec<u16>>, Error> {
        let count = self.count_if_open(QUICKLY_COUNTED, watch)?;
        let length = count
            .map(|count| count * self.puzzle.size() as u64)
            .filter(|&length| length <= MOST_LISTED as u64);
        let Some(length) = length else { return Ok(None) };
        let mut solutions = Self { order: Order::Ascending, ..self.try_clone()? }.solutions()?;
        let mut all = Vec::new();
        all.try_reserve_exact(length as usize)?;
        while let batch @ [_, ..] = solutions.next_batch_with(usize::MAX, &mut |_| watch.relay())? {
            all.extend(batch.iter().map(|&column| u16::from(column)));
        }
        Ok(Some(all))
    }
}

fn unsteady() -> Error {
    error!(
        TooLarge,
        "the puzzle has solutions, but they are too rare for an estimate with a true error, or for fair draws"
    )
}

/// The stream of [`Solver::samples`]. It takes constant memory, and holds no thread between calls.
pub struct Samples {
    solver: Result<Solver, Error>,
    /// The first call chooses it.
    source: Option<Source>,
    /// The last solution.
    columns: Vec<u32>,
    clock: Clock,
}

#[allow(clippy::large_enum_variant, reason = "a box could abort")]
enum Source {
    /// Every solution, one after the other.
    List(Vec<u16>, Rng),
    Runs {
        sampler: Sampler,
        cap: f64,
        in_hand: InHand<Vec<u32>>,
    },
}

impl Debug for Samples {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Samples").finish_non_exhaustive()
    }
}

impl Source {
    fn new(solver: &Solver, watch: &mut Watch) -> Result<Self, Error> {
        solver.prove_solvable(watch)?;
        let listed = |all| Self::List(all, generator(solver.seed, 0));
        if let Some(all) = solver.list_if_short(watch)? {
            return Ok(listed(all));
        }
        match solver.study(None, &mut |_| {}, watch)? {
            Some(Knowledge::Counted(_, all)) => Ok(listed(all)),
            Some(Knowledge::Estimated(rough, sampler)) => {
                Ok(Self::Runs { sampler, cap: Sampler::cap(rough), in_hand: InHand::new() })
            }
            None => Err(unsteady()),
        }
    }
}

impl Samples {
    /// Does what must be done before the first draw, and so meets any failure that the puzzle would cause.
    #[doc(hidden)]
    pub fn prepare(&mut self, report: Report) -> Result<(), Error> {
        let solver = self.solver.as_ref().map_err(Error::clone)?;
        if self.source.is_none() {
            self.source = Some(Source::new(solver, &mut self.clock.watch(report))?);
        }
        Ok(())
    }

    /// Whether the next solution needs no search.
    #[doc(hidden)]
    pub fn has_one_ready(&self) -> bool {
        self.source
            .as_ref()
            .is_some_and(|source| !matches!(source, Source::Runs { in_hand, .. } if in_hand.is_empty()))
    }

    /// The next solution, with a progress callback.
    pub fn next_with(&mut self, report: Report) -> Result<Solution, Error> {
        Solution::new(self.next_columns(report)?)
    }

    /// The same as bare columns.
    #[doc(hidden)]
    pub fn next_columns(&mut self, report: Report) -> Result<&[u32], Error> {
        self.prepare(report)?;
        let (Ok(solver), Some(source)) = (&self.solver, &mut self.source) else {
            unreachable!("it is prepared")
        };
        let n = solver.puzzle.size();
        let watch = &mut self.clock.watch(report);
        watch.spend(n, || 0.0)?;
        match source {
            Source::List(all, rng) => {
                self.columns.clear();
                self.columns.try_reserve_exact(n)?;
                let start = rng.u64(..(all.len() / n) as u64) as usize * n;
                self.columns.extend(all[start..][..n].iter().map(|&column| u32::from(column)));
            }
            Source::Runs { sampler, cap, in_hand } => loop {
                if let Some(columns) = in_hand.next() {
                    self.columns = columns;
                    break;
                }
                in_hand.refill(sampler.threads(), |runs| sampler.draw(runs, *cap, watch))?;
            },
        }
        Ok(&self.columns)
    }

    /// The bare columns of so many solutions, one after the other.
    #[doc(hidden)]
    pub fn take_columns(mut self, boards: usize, report: Report) -> Result<Vec<u32>, Error> {
        self.prepare(report)?;
        let mut columns = Vec::new();
        columns.try_reserve_exact(
            boards.saturating_mul(self.solver.as_ref().map_or(0, |solver| solver.puzzle.size())),
        )?;
        for drawn in 0..boards {
            columns.extend(self.next_columns(&mut |_| report(drawn as f64 / boards as f64))?);
        }
        Ok(columns)
    }
}

impl Iterator for Samples {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_with(&mut |_| Continue(())))
    }
}
