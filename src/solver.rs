//! The safe API, which the C interface and the program both call.

use crate::backend::Backend;
use crate::error::{Error, error};
use crate::find::{find, is_hopeless};
use crate::progress::{Clock, Report};
use crate::puzzle::Puzzle;
use crate::search::{self, Engine, MAX_SIZE, Order, Shard, Stream};
use std::ops::ControlFlow::Continue;

/// A puzzle, and the settings with which to solve it.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solver {
    /// What is asked.
    pub puzzle: Puzzle,
    /// Threads for counting and listing. 0, the default, is all that are available.
    pub threads: usize,
    /// The order of [`Self::solutions`].
    pub order: Order,
    /// Whether to count and list only the least board of each symmetry class. Plain boards only.
    pub unique: bool,
    /// Chooses among the boards that [`Self::find`] may give.
    pub seed: u64,
    /// The part of the search that [`Self::count`] covers.
    pub shard: Shard,
    /// The vector instructions to use; by default the widest.
    pub backend: Backend,
}

impl Solver {
    /// A solver with the default settings.
    pub fn new(puzzle: Puzzle) -> Self {
        Self::on(Backend::best(), puzzle)
    }

    pub(crate) fn on(backend: Backend, puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            threads: 0,
            order: Order::Ascending,
            unique: false,
            seed: 0,
            shard: Shard::WHOLE,
            backend,
        }
    }

    /// Counts the solutions without building them, for n up to 32.
    pub fn count(&self) -> Result<u64, Error> {
        self.count_with(&mut |_| Continue(()))
    }

    /// [`Self::count`] with a progress callback.
    pub fn count_with(&self, report: Report) -> Result<u64, Error> {
        let (engine, mut clock) = (self.engine()?, Clock::start());
        let watch = &mut clock.watch(report);
        if is_hopeless(&self.puzzle, watch)? {
            return Ok(0);
        }
        let mut total = search::count(&self.puzzle, self.shard, engine, watch)?;
        if self.unique {
            total = search::classes(self.puzzle.size(), total, watch)?;
        }
        narrow(total)
    }

    /// Streams the solutions in bounded memory, for n up to 32.
    pub fn solutions(&self) -> Result<Solutions, Error> {
        self.refuse_shards("listing")?;
        let (engine, mut clock) = (self.engine()?, Clock::start());
        let has_hope = !is_hopeless(&self.puzzle, &mut clock.watch(&mut |_| Continue(())))?;
        let stream = has_hope.then(|| Stream::new(&self.puzzle, self.order, self.unique, engine));
        Ok(Solutions { size: self.puzzle.size(), stream: stream.transpose()?, clock })
    }

    /// Finds one solution, or proves with [`NoSolution`](crate::ErrorKind::NoSolution) that there is none.
    ///
    /// With placed queens or blocked squares, n is at most 100,000, and at most 2,000 rows lack a queen.
    pub fn find(&self) -> Result<Vec<u32>, Error> {
        self.find_with(&mut |_| Continue(()))
    }

    /// [`Self::find`] with a progress callback.
    pub fn find_with(&self, report: Report) -> Result<Vec<u32>, Error> {
        self.refuse_shards("finding")?;
        find(&self.puzzle, self.seed, self.backend, &mut Clock::start().watch(report))
    }

    fn refuse_shards(&self, work: &str) -> Result<(), Error> {
        if self.shard == Shard::WHOLE {
            return Ok(());
        }
        Err(error!(InvalidArgument, "shards are for counting only, not for {work}"))
    }

    fn engine(&self) -> Result<Engine, Error> {
        self.check_countable()?;
        Ok(Engine::new(self.backend, self.threads, self.puzzle.size()))
    }

    /// Fails as [`Self::count`] would for this size and these settings, without searching.
    pub fn check_countable(&self) -> Result<(), Error> {
        let n = self.puzzle.size();
        if self.unique && !self.puzzle.is_plain() {
            return Err(error!(
                InvalidArgument,
                "unique needs a plain board: placed queens and blocked squares break the symmetry"
            ));
        }
        if self.unique && self.shard != Shard::WHOLE {
            return Err(error!(InvalidArgument, "unique cannot be combined with shards"));
        }
        if n > MAX_SIZE {
            return Err(error!(
                TooLarge,
                "n is {n}, but counting and listing stop at n = {MAX_SIZE}; find gives one solution"
            ));
        }
        Ok(())
    }
}

fn narrow(total: u128) -> Result<u64, Error> {
    u64::try_from(total)
        .map_err(|_| error!(TooLarge, "the count, {total}, does not fit 64 bits; count in shards"))
}

/// A stream of solutions. It holds no thread between calls, and does not borrow its solver.
pub struct Solutions {
    size: usize,
    /// `None` if there is known to be no solution.
    stream: Option<Stream>,
    clock: Clock,
}

impl Solutions {
    /// The board's size, which is the length of each solution.
    pub fn size(&self) -> usize {
        self.size
    }

    /// From 1 to `most` solutions, one after the other, or none at the end.
    ///
    /// After an error the next call resumes: no solution is lost or repeated.
    pub fn next_batch(&mut self, most: usize) -> Result<&[u8], Error> {
        self.next_batch_with(most, &mut |_| Continue(()))
    }

    /// [`Self::next_batch`] with a progress callback.
    pub fn next_batch_with(&mut self, most: usize, report: Report) -> Result<&[u8], Error> {
        if most == 0 {
            return Err(error!(
                InvalidArgument,
                "a batch needs room for one solution, which is {} bytes",
                self.size()
            ));
        }
        let Some(stream) = &mut self.stream else { return Ok(&[]) };
        Ok(stream.next_batch(most, &mut self.clock.watch(report))?)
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
