//! The safe API, which every front end calls.

mod estimates;
mod generated;
mod positions;
mod puzzles;
mod questions;
mod recipe;
mod repeats;
mod solutions;
mod steps;

pub use estimates::Samples;
pub use generated::Generated;
pub use puzzles::Puzzles;
pub use recipe::{Distinct, Recipe, SolutionCount};
pub use solutions::{SolutionIter, Solutions};

use crate::backend::Backend;
use crate::error::{Error, ErrorKind, Halt, ensure, error};
use crate::find::Finder;
use crate::limits::{MAX_WIDE_COUNT_N, MAX_WIDE_LIST_N};
use crate::order::Order;
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::{Notation, Puzzle, Solution};
use crate::search::{self, Engine, Oracle, Shard, SmallBoard, Split, Stream, WIDEST};
use crate::steps::Level;
use std::ops::ControlFlow::Continue;

/// A puzzle, and the settings with which to solve it.
///
/// ```
/// # use nqueens_core::{Puzzle, Solver};
/// let mut solver = Solver::new(Puzzle::new(10)?);
/// (solver.unique, solver.threads) = (true, 1);
/// assert_eq!(solver.count()?, 92);
/// # Ok::<(), nqueens_core::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solver {
    /// What is asked.
    pub puzzle: Puzzle,
    /// The most threads for a search. 0, the default, is all that are available.
    pub threads: usize,
    /// The order of [`Self::solutions`].
    pub order: Order,
    /// Whether to count and list only the least board of each symmetry class. Plain boards only.
    pub unique: bool,
    /// Chooses among the boards that [`Self::solution`] may give.
    pub seed: u64,
    /// The level that [`Self::generate`] must give. `None`, the default, is any.
    pub level: Option<Level>,
    /// The part of the search that [`Self::count`] covers.
    pub shard: Shard,
    /// How a count is divided into shards.
    pub split: Split,
    /// The most bytes for each thread of a count or a listing. With 0, the default, most jobs take up to 28 MiB a thread.
    /// A count with 24 open rows or more, and a sorted listing of a plain n = 16 or 17, are far faster with more. They take
    /// up to a quarter of the memory that is available, and up to 1 GiB a thread.
    pub memory: usize,
    /// The vector instructions to use; by default the widest.
    pub backend: Backend,
    /// Whether the reason why there is no solution counts rows and columns from 1.
    #[doc(hidden)]
    pub one_based: bool,
}

impl Solver {
    /// The least [`memory`](Self::memory) with which a count can run.
    pub const LEAST_MEMORY: usize = Engine::LEAST_MEMORY;

    /// A solver with the default settings.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::on(Backend::best(), puzzle)
    }

    /// [`Self::new`] with a chosen back end, which saves asking the CPU.
    #[inline]
    #[doc(hidden)]
    pub fn on(backend: Backend, puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            threads: 0,
            order: Order::Ascending,
            unique: false,
            seed: 0,
            level: None,
            shard: Shard::WHOLE,
            split: Split::Ring1,
            memory: 0,
            backend,
            one_based: false,
        }
    }

    /// Counts the solutions without building them. At most 32 rows may lack a queen, and n may be up to 2,000.
    pub fn count(&self) -> Result<u64, Error> {
        self.count_with(&mut |_| Continue(()))
    }

    /// [`Self::count`] with a progress callback.
    ///
    /// ```
    /// # use nqueens_core::{ErrorKind, Puzzle, Solver};
    /// let stop_at_once = &mut |_done| std::ops::ControlFlow::Break(());
    /// let error = Solver::new(Puzzle::new(30)?).count_with(stop_at_once).unwrap_err();
    /// assert_eq!(error.kind(), ErrorKind::Cancelled);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn count_with(&self, report: Report) -> Result<u64, Error> {
        narrow(self.total(&mut Clock::start().watch(report))?)
    }

    fn total(&self, watch: &mut Watch) -> Result<u128, Error> {
        self.check_countable()?;
        let mut total = match self.small_board() {
            Some(board) => board.count().into(),
            None if self.is_hopeless(watch)? => 0,
            None => search::count(&self.puzzle, self.split, self.shard, self.engine(), watch)?,
        };
        if self.unique {
            total = self.classes(total, watch)?;
        }
        Ok(total)
    }

    /// Streams the solutions in bounded memory. At most 32 rows may lack a queen, and n may be up to 256.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        self.stream(Some(any_solution))
    }

    /// The same as [`Self::solutions`], but it never uses [`Self::solution`] to skip branches that have no solution. On a
    /// plain board up to n = 18 it is just as fast. A program that makes no other call links a fifth less code.
    #[doc(hidden)]
    pub fn solutions_unguided(&self) -> Result<Solutions, Error> {
        self.stream(None)
    }

    fn stream(&self, oracle: Oracle) -> Result<Solutions, Error> {
        self.check_listable("listing")?;
        let n = self.puzzle.size();
        let clock = Clock::start();
        let stream = match self.small_board() {
            Some(board) => Stream::of(board.list(self.order, self.unique)?, n),
            None => Stream::new(&self.puzzle, (self.order, self.unique), None, self.engine(), oracle)?,
        };
        Solutions::new(self, stream, clock)
    }

    /// Calls `visit` with the columns of each of [`Self::solutions_unguided`], until it fails. On a plain board up to
    /// n = 11 this allocates nothing.
    #[inline]
    #[doc(hidden)]
    pub fn for_each<Failure: From<Error>>(
        &self,
        mut visit: impl FnMut(&[u8]) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        if search::is_small_and_plain(&self.puzzle) && !self.unique && self.shard == Shard::WHOLE {
            return search::visit_plain(self.puzzle.size(), self.order, visit);
        }
        self.solutions_unguided()?.for_each(&mut visit)
    }

    /// Finds one solution, or proves with [`NoSolution`](crate::ErrorKind::NoSolution) that there is none.
    ///
    /// If more than 2,000 rows have no queen yet, it uses only a fast repair method. That method can give up on a
    /// board with many constraints, which is [`TooLarge`](crate::ErrorKind::TooLarge). Over many seeds some boards come
    /// more often than others; [`Self::samples`] draws fairly.
    pub fn solution(&self) -> Result<Solution, Error> {
        self.solution_with(&mut |_| Continue(()))
    }

    /// [`Self::solution`] with a progress callback.
    pub fn solution_with(&self, report: Report) -> Result<Solution, Error> {
        Solution::new(&self.solution_columns(report)?)
    }

    /// The same as bare columns, which take half the memory.
    #[doc(hidden)]
    pub fn solution_columns(&self, report: Report) -> Result<Vec<u32>, Error> {
        self.refuse_shards("finding")?;
        self.finder(&mut Clock::start().watch(report)).find(&self.puzzle)
    }

    /// The split with which this puzzle is counted fastest. It may change between releases.
    pub fn fastest_split(&self) -> Split {
        search::fastest_split(&self.puzzle)
    }

    /// The number of symmetry classes of a plain board, from its `total`, such as the sum of its shards.
    /// A total that is wrong modulo 8 is refused, so this checks a long count too.
    #[doc(hidden)]
    pub fn classes_with(&self, total: u128, report: Report) -> Result<u128, Error> {
        Self { unique: true, shard: Shard::WHOLE, puzzle: self.puzzle.try_clone()?, ..*self }
            .check_countable()?;
        self.classes(total, &mut Clock::start().watch(report))
    }

    fn classes(&self, total: u128, watch: &mut Watch) -> Result<u128, Error> {
        let shortfall = search::shortfall(self.puzzle.size(), watch)?;
        let found = total % 8;
        let implied = shortfall.wrapping_neg() % 8;
        ensure!(
            found == implied,
            InvalidArgument,
            "the total, {total}, is wrong: it is {found} modulo 8, but the symmetric solutions imply {implied}"
        );
        Ok(total / 8 + shortfall.div_ceil(8))
    }

    /// [`Clone`], but a lack of memory is an error.
    pub fn try_clone(&self) -> Result<Self, Error> {
        Ok(Self { puzzle: self.puzzle.try_clone()?, ..*self })
    }

    fn finder<'a, 'w>(&self, watch: &'a mut Watch<'w>) -> Finder<'a, 'w> {
        Finder {
            threads: self.threads,
            notation: Notation::from_one_if(self.one_based),
            ..Finder::new(self.seed, self.backend, watch)
        }
    }

    /// Whether a short search shows that there is no solution. A count of such a puzzle might otherwise take days to
    /// reach 0.
    fn is_hopeless(&self, watch: &mut Watch) -> Result<bool, Error> {
        Ok(!self.puzzle.is_plain()
            && watch.at(0.0, |watch| self.finder(watch).has_solution(&self.puzzle))? == Some(false))
    }

    fn refuse_shards(&self, work: &str) -> Result<(), Error> {
        ensure!(self.shard == Shard::WHOLE, InvalidArgument, "shards are for counting only, not for {work}");
        Ok(())
    }

    #[inline]
    fn small_board(&self) -> Option<SmallBoard> {
        if self.shard == Shard::WHOLE { SmallBoard::of(&self.puzzle) } else { None }
    }

    fn engine(&self) -> Engine {
        let memory = (self.memory != 0).then(|| self.memory.max(Self::LEAST_MEMORY));
        Engine::new(self.backend, self.threads, self.puzzle.size()).with_memory(memory)
    }

    /// Fails as [`Self::count`] would for this size and these settings, without searching.
    #[doc(hidden)]
    pub fn check_countable(&self) -> Result<(), Error> {
        let n = self.puzzle.size();
        ensure!(
            !self.unique || self.puzzle.is_plain(),
            InvalidArgument,
            "unique needs a plain board: placed queens and blocked squares break the symmetry"
        );
        ensure!(
            !self.unique || self.shard == Shard::WHOLE,
            InvalidArgument,
            "unique cannot be combined with shards"
        );
        Self::check_memory(self.memory)?;
        if self.shard != Shard::WHOLE {
            self.check_shardable()?;
        }
        if n > WIDEST {
            let open = self.puzzle.open_rows()?;
            let advice = "estimate approximates the count, and find gives one solution";
            ensure!(
                open <= WIDEST,
                TooLarge,
                "{open} rows have no queen, but counting and listing stop at {WIDEST} such rows, as on an empty board of n = {WIDEST}; {advice}"
            );
            ensure!(
                n <= MAX_WIDE_COUNT_N,
                TooLarge,
                "n is {n}, but counting stops at n = {MAX_WIDE_COUNT_N}"
            );
        }
        Ok(())
    }

    /// Refuses a value for [`memory`](Self::memory) with which nothing can run.
    #[doc(hidden)]
    pub fn check_memory(bytes: usize) -> Result<(), Error> {
        ensure!(
            bytes == 0 || bytes >= Self::LEAST_MEMORY,
            InvalidArgument,
            "the memory is {bytes} bytes a thread, but a count needs at least 4 MiB"
        );
        Ok(())
    }

    /// Fails if this board is too large to be counted in shards.
    #[doc(hidden)]
    pub fn check_shardable(&self) -> Result<(), Error> {
        let n = self.puzzle.size();
        ensure!(n <= WIDEST, TooLarge, "n is {n}, but shards and checkpoints stop at n = {WIDEST}");
        Ok(())
    }

    /// The limits of the `work` that gives a byte for each column, or a number for each square.
    fn check_listable(&self, work: &str) -> Result<(), Error> {
        let n = self.puzzle.size();
        self.refuse_shards(work)?;
        if n > MAX_WIDE_LIST_N && self.puzzle.open_rows()? <= WIDEST {
            return Err(error!(TooLarge, "n is {n}, but {work} stops at n = {MAX_WIDE_LIST_N}"));
        }
        self.check_countable()
    }
}

/// The oracle of a listing. See `search::Oracle`.
fn any_solution(puzzle: &Puzzle, backend: Backend, watch: &mut Watch) -> Result<Option<Vec<u32>>, Halt> {
    Finder::new(0, backend, watch).try_find(puzzle).map_err(|error| match error.kind() {
        ErrorKind::OutOfMemory => Halt::OutOfMemory,
        ErrorKind::Cancelled => Halt::Cancelled,
        _ => unreachable!(
            "with so few open rows only a cancel or a lack of memory stops a search, but: {error}"
        ),
    })
}

fn narrow(total: u128) -> Result<u64, Error> {
    u64::try_from(total)
        .map_err(|_| error!(TooLarge, "the count, {total}, does not fit 64 bits; count in shards"))
}

#[cfg(test)]
mod tests {
    use super::narrow;
    use crate::ErrorKind;

    #[test]
    fn a_total_past_64_bits_is_refused_not_wrapped() {
        assert_eq!(narrow(u64::MAX.into()), Ok(u64::MAX));
        assert_eq!(narrow(1 << 64).unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
