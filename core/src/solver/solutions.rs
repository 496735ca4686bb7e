//! The stream of solutions that users read: in batches, or one at a time.

use super::positions::check_sorted;
use super::{Solver, any_solution};
use crate::error::{Error, Halt, ensure, error};
use crate::order::Order;
use crate::progress::{Clock, Report};
use crate::puzzle::Solution;
use crate::search::Stream;
use std::fmt::{self, Debug};
use std::ops::ControlFlow::Continue;

/// A stream of solutions. It holds no thread between calls, and does not borrow its solver.
///
/// A `for` loop gets each as a [`Solution`]. Batches are faster:
///
/// ```
/// # use nqueens_core::{Puzzle, Solver};
/// let (mut solutions, mut in_the_corner) = (Solver::new(Puzzle::new(8)?).solutions()?, 0);
/// while let batch @ [_, ..] = solutions.next_batch(4096)? {
///     in_the_corner += batch.chunks(8).filter(|columns| columns[0] == 0).count();
/// }
/// assert_eq!(in_the_corner, 4);
/// # Ok::<(), nqueens_core::Error>(())
/// ```
pub struct Solutions {
    size: usize,
    stream: Stream,
    clock: Clock,
    fuse: Fuse,
    /// For skipping. A small board's stream needs no copy of its solver, as it holds every board.
    solver: Option<Solver>,
    settings: (Order, bool),
    /// The position of the next solution.
    position: u64,
}

impl Debug for Solutions {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Solutions").field("size", &self.size).finish_non_exhaustive()
    }
}

impl Solutions {
    pub(crate) fn new(solver: &Solver, stream: Stream, clock: Clock) -> Result<Self, Error> {
        let size = solver.puzzle.size();
        let settings = (solver.order, solver.unique);
        let solver = stream.is_searching().then(|| solver.try_clone()).transpose()?;
        Ok(Self { size, stream, clock, fuse: Fuse::default(), solver, settings, position: 0 })
    }

    /// The board's size, which is the length of each solution.
    pub fn size(&self) -> usize {
        self.size
    }

    /// Returns up to `most` solutions, one after the other, with a byte for each column. The slice is empty only at the
    /// end.
    ///
    /// After an error the next call resumes: no solution is lost or repeated. After a panic, in a
    /// callback or in the search, every later call fails with [`Internal`](crate::ErrorKind::Internal).
    pub fn next_batch(&mut self, most: usize) -> Result<&[u8], Error> {
        self.next_batch_with(most, &mut |_| Continue(()))
    }

    /// [`Self::next_batch`] with a progress callback.
    pub fn next_batch_with(&mut self, most: usize, report: Report) -> Result<&[u8], Error> {
        ensure!(
            most > 0,
            InvalidArgument,
            "a batch needs room for one solution, which is {} bytes",
            self.size
        );
        let batch = self.fuse.run(|| self.stream.next_batch(most, &mut self.clock.watch(report)))?;
        self.position = self.position.saturating_add((batch.len() / self.size) as u64);
        Ok(batch)
    }

    /// Passes over so many solutions, by counting them. Past the end is the end.
    ///
    /// The order must be sorted, and not `unique`. After an error the stream is where it was.
    pub fn skip(&mut self, solutions: u64) -> Result<(), Error> {
        self.skip_with(solutions, &mut |_| Continue(()))
    }

    /// [`Self::skip`] with a progress callback.
    pub fn skip_with(&mut self, solutions: u64, report: Report) -> Result<(), Error> {
        check_sorted(self.settings.0, self.settings.1)?;
        let position = self.position.saturating_add(solutions);
        if !self.stream.skip_in_hand(solutions) {
            let solver = self.solver.as_ref().ok_or_else(Error::panicked)?;
            self.stream = match solver.solution_at(position, &mut self.clock.watch(report))? {
                Some(start) => Stream::new(
                    &solver.puzzle,
                    self.settings,
                    Some((position, &start)),
                    solver.engine(),
                    Some(any_solution),
                )?,
                None => Stream::of(Vec::new(), self.size),
            };
        }
        self.position = position;
        Ok(())
    }

    /// Says that no more than so many further solutions will be read. It only helps to choose the faster method.
    #[doc(hidden)]
    pub fn expect_at_most(&mut self, solutions: u64) {
        self.stream.expect_at_most(solutions);
    }

    pub(crate) fn for_each<Failure: From<Error>>(
        mut self,
        visit: &mut impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let n = self.size;
        while let batch @ [_, ..] = self.next_batch(usize::MAX)? {
            batch.chunks_exact(n).try_for_each(&mut *visit)?;
        }
        Ok(())
    }

    /// All the remaining solutions, one after the other.
    pub fn collect(mut self) -> Result<Vec<u8>, Error> {
        let mut all = Vec::new();
        while let batch @ [_, ..] = self.next_batch(usize::MAX)? {
            all.try_reserve(batch.len())?;
            all.extend_from_slice(batch);
        }
        Ok(all)
    }
}

/// Makes every call fail after a panic. A panic loses the work that was under way, so the stream would otherwise end
/// early and seem complete.
#[derive(Default)]
struct Fuse {
    is_blown: bool,
}

impl Fuse {
    fn run<T>(&mut self, work: impl FnOnce() -> Result<T, Halt>) -> Result<T, Error> {
        if std::mem::replace(&mut self.is_blown, true) {
            return Err(error!(Internal, "a panic in an earlier call broke this stream; start a new one"));
        }
        let outcome = work();
        self.is_blown = matches!(outcome, Err(Halt::Panicked));
        Ok(outcome?)
    }
}

impl IntoIterator for Solutions {
    type Item = Result<Solution, Error>;
    type IntoIter = SolutionIter;

    fn into_iter(self) -> SolutionIter {
        SolutionIter(self)
    }
}

/// The iterator over [`Solutions`]. After an error it resumes, or else fails again.
#[derive(Debug)]
pub struct SolutionIter(Solutions);

impl Iterator for SolutionIter {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        // With the room taken first, no solution can be lost for the lack of it.
        let mut columns = Vec::new();
        match columns.try_reserve_exact(self.0.size).map_err(Error::from).and_then(|()| self.0.next_batch(1))
        {
            Ok([]) => return None,
            Ok(batch) => columns.extend(batch.iter().map(|&column| usize::from(column))),
            Err(error) => return Some(Err(error)),
        }
        Some(Ok(Solution(columns)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_s_panic_keeps_failing_but_a_cancel_does_not() {
        let mut fuse = Fuse::default();
        assert_eq!(fuse.run(|| Err::<(), _>(Halt::Cancelled)), Err(Error::cancelled()));
        assert_eq!(fuse.run(|| Ok(1)), Ok(1));
        assert_eq!(fuse.run(|| Err::<(), _>(Halt::Panicked)), Err(Error::panicked()));
        for _ in 0..2 {
            assert!(fuse.run(|| Ok(1)).unwrap_err().message().contains("earlier call"));
        }
    }
}
