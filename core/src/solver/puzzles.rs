//! Many different puzzles from one board, made from consecutive seeds.
//!
//! Threads make the puzzles of a batch of seeds. The stream then goes through them in the order of their seeds and
//! drops the repeats, so the result does not depend on the threads.

use super::Solver;
use crate::error::{Error, ErrorKind, Halt, error};
use crate::find::{self, Finder};
use crate::formats::json::{List, Members};
use crate::limits::MAX_STEPS_N;
use crate::memory::{collect, push};
use crate::progress::{Clock, Instant, Report, Watch};
use crate::puzzle::{Puzzle, Solution, Square, Turn};
use crate::search::{Engine, Job, Poll, lock, run};
use crate::steps::{Board, Level};
use fastrand::Rng;
use std::collections::HashSet;
use std::fmt::{self, Debug, Display};
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Duration;

/// The search ends after `PATIENCE` seeds in a row give nothing new, plus `PATIENCE_EACH` for each puzzle so far.
/// Lower values would miss the rarest puzzles of a small board, and higher ones only delay the end.
const PATIENCE: u64 = 5_000;
const PATIENCE_EACH: u64 = 10;
/// A seed that finds no puzzle of the level has tried many boards, so it counts as this many seeds.
const FAILED_SEED: u64 = 2_000;
/// Batches double until they take this long. Shorter ones would spend their time starting threads.
const BATCH_TIME: Duration = Duration::from_millis(20);

/// What no two puzzles of a [`Puzzles`] stream may share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distinct {
    /// No puzzle is a rotation or a reflection of another.
    #[default]
    Puzzles,
    /// No solution is a rotation or a reflection of another, so any two parts of the stream share no answer.
    Solutions,
}

impl std::str::FromStr for Distinct {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "puzzles" => Ok(Self::Puzzles),
            "solutions" => Ok(Self::Solutions),
            _ => Err(error!(InvalidArgument, "distinct is {name:.40?}, but must be puzzles or solutions")),
        }
    }
}

/// A puzzle with exactly one solution. It prints as a JSON entry on one line.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Generated {
    /// The given puzzle, with queens added.
    pub puzzle: Puzzle,
    /// The seed for which [`Solver::generate`] gives this puzzle.
    pub seed: u64,
    /// Its solution.
    pub solution: Solution,
    /// Its level, for n up to 64.
    pub level: Option<Level>,
}

impl Display for Generated {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let queens = self.puzzle.sorted_queens().or(Err(fmt::Error))?;
        let blocked = self.puzzle.sorted_blocked().or(Err(fmt::Error))?;
        let members = Members { n: self.puzzle.size(), queens: &queens, blocked: &blocked };
        write!(out, r#"{{{members},"seed":{},"solution":{}"#, self.seed, List(self.solution.iter()))?;
        self.level.map_or(Ok(()), |level| write!(out, r#","level":"{level}""#))?;
        out.write_str("}")
    }
}

impl Solver {
    /// A stream of different puzzles, each as [`Self::generate`] would make it. It tries this solver's seed, then the
    /// next, and so on, and leaves this solver unchanged.
    ///
    /// The stream ends when many seeds in a row give nothing new. It is the same on any number of threads.
    ///
    /// ```
    /// # use nqueens_core::{Distinct, Puzzle, Solver};
    /// for made in Solver::new(Puzzle::new(8)?).puzzles(Distinct::Solutions)?.take(5) {
    ///     println!("{}", made?);
    /// }
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn puzzles(&self, distinct: Distinct) -> Result<Puzzles, Error> {
        self.refuse_shards("generating")?;
        self.level.map(|_| Board::of(&self.puzzle)).transpose()?;
        let n = self.puzzle.size();
        let blocked = self.puzzle.sorted_blocked()?;
        let mut turns = Vec::new();
        for turn in Turn::all() {
            // One puzzle can turn into another only by a turn that keeps the blocked squares in place.
            if distinct == Distinct::Solutions || turn.sorted(blocked.iter().copied(), n)? == blocked {
                push(&mut turns, turn)?;
            }
        }
        // Even on a small board, many seeds are worth many threads.
        let threads = Engine::new(self.backend, self.threads, usize::MAX).threads;
        Ok(Puzzles {
            solver: self.try_clone()?,
            distinct,
            turns,
            threads,
            batch_size: 1,
            ready: Vec::new(),
            seen: HashSet::new(),
            misses: 0,
            clock: Clock::start(),
            has_failed: false,
        })
    }

    /// The puzzle that [`Self::generate`] would make, with its solution and level. This solver is unchanged.
    pub fn generated_with(&self, report: Report) -> Result<Generated, Error> {
        self.refuse_shards("generating")?;
        Clock::start().watch(report).at(0.0, |watch| self.generated(self.seed, watch))
    }

    fn generated(&self, seed: u64, watch: &mut Watch) -> Result<Generated, Error> {
        let mut finder = Finder { rng: Rng::with_seed(seed), backend: self.backend, watch };
        let made = find::generate(&mut finder, &self.puzzle, seed, self.level)?;
        let mut columns = self.puzzle.placed_columns_slowly(watch)?;
        made.filling.iter().for_each(|queen| columns[queen.row as usize] = queen.column);
        let mut puzzle = self.puzzle.clone_slowly(watch)?;
        puzzle.place_all(&made.clues)?;
        let level = match self.level {
            None if puzzle.size() <= MAX_STEPS_N => {
                Some(Board::of(&puzzle)?.reasoned_level(Level::Hard, watch)?.unwrap_or(Level::Expert))
            }
            level => level,
        };
        Ok(Generated { puzzle, seed, solution: Solution::new(&columns)?, level })
    }
}

/// The stream of [`Solver::puzzles`]. As an iterator, an error is its last item.
pub struct Puzzles {
    /// Its seed is the first that no batch has had.
    solver: Solver,
    distinct: Distinct,
    /// The turns under which two puzzles count as the same.
    turns: Vec<Turn>,
    threads: usize,
    batch_size: u64,
    /// The outcomes of the last batch, the next one last.
    ready: Vec<Outcome>,
    seen: HashSet<Vec<Square>>,
    /// The seeds since the last new puzzle.
    misses: u64,
    clock: Clock,
    has_failed: bool,
}

/// What one seed gave: a puzzle, and the key by which its repeats are known.
type Outcome = (u64, Result<(Generated, Vec<Square>), Error>);

impl Debug for Puzzles {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Puzzles").field("found", &self.seen.len()).finish_non_exhaustive()
    }
}

impl Puzzles {
    /// The next puzzle, or `None` at the end, with a progress callback. After a cancel the next call resumes.
    pub fn next_with(&mut self, report: Report) -> Result<Option<Generated>, Error> {
        self.next_or_wait(report, || Ok(()))
    }

    /// [`Self::next_with`], but it calls `before_searching` whenever it has no puzzle in hand.
    #[doc(hidden)]
    pub fn next_or_wait<Failure: From<Error>>(
        &mut self,
        report: Report,
        mut before_searching: impl FnMut() -> Result<(), Failure>,
    ) -> Result<Option<Generated>, Failure> {
        while self.misses < PATIENCE + PATIENCE_EACH * self.seen.len() as u64 {
            self.clock.watch(report).tick(|| 0.0).map_err(Error::from)?;
            self.seen.try_reserve(1).map_err(Error::from)?;
            let Some((_, outcome)) = self.ready.pop() else {
                before_searching()?;
                self.make_batch(report)?;
                continue;
            };
            match outcome {
                Ok((made, key)) => {
                    if self.seen.insert(key) {
                        self.misses = 0;
                        return Ok(Some(made));
                    }
                    self.misses += 1;
                }
                Err(cause)
                    if cause.gave_up() && (!self.seen.is_empty() || self.misses + FAILED_SEED < PATIENCE) =>
                {
                    self.misses += FAILED_SEED
                }
                Err(cause) => return Err(cause.into()),
            }
        }
        Ok(None)
    }

    fn make_batch(&mut self, report: Report) -> Result<(), Error> {
        let start = Instant::now();
        let batch = Batch {
            solver: self.solver.try_clone()?,
            distinct: self.distinct,
            turns: collect(self.turns.iter().copied())?,
            size: self.batch_size,
            state: Mutex::new((0, Vec::new())),
        };
        let threads = self.threads.min(self.batch_size as usize);
        let (batch, halt) = run(batch, threads, &mut self.clock.watch(report));
        halt.map_or(Ok(()), Err)?;
        self.ready = std::mem::take(&mut lock(&batch.state).1);
        self.ready.sort_unstable_by_key(|&(place, _)| std::cmp::Reverse(place));
        self.solver.seed = self.solver.seed.wrapping_add(self.ready.len() as u64);
        // With several seeds for each thread, little time is lost in waiting for the slowest.
        let least = if self.threads == 1 { 1 } else { 4 * self.threads as u64 };
        if start.elapsed() < BATCH_TIME || self.batch_size < least {
            self.batch_size *= 2;
        }
        Ok(())
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = (!self.has_failed).then(|| self.next_with(&mut |_| Continue(())))?.transpose()?;
        self.has_failed = item.is_err();
        Some(item)
    }
}

struct Batch {
    solver: Solver,
    distinct: Distinct,
    turns: Vec<Turn>,
    size: u64,
    /// How many seeds have been taken, and the outcomes of those that are done.
    state: Mutex<(u64, Vec<Outcome>)>,
}

impl Batch {
    /// The least image of the queens that must differ.
    fn key(&self, made: &Generated) -> Result<Vec<Square>, Error> {
        let n = made.puzzle.size();
        let mut least = None;
        for turn in &self.turns {
            let image = match self.distinct {
                Distinct::Puzzles => turn.sorted(made.puzzle.queens().iter().copied(), n)?,
                Distinct::Solutions => turn.sorted(made.solution.squares(), n)?,
            };
            least = least.into_iter().chain([image]).min();
        }
        Ok(least.unwrap_or_default())
    }
}

impl Job for Batch {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        loop {
            poll()?;
            let mut state = lock(&self.state);
            let place = state.0;
            if place == self.size {
                return Ok(());
            }
            state.0 += 1;
            drop(state);

            let seed = self.solver.seed.wrapping_add(place);
            let report = &mut |_| if poll().is_ok() { Continue(()) } else { Break(()) };
            let made = self.solver.generated(seed, &mut Clock::eager().watch(report));
            let outcome = made.and_then(|made| self.key(&made).map(|key| (made, key)));
            match outcome.as_ref().map_err(Error::kind) {
                Err(ErrorKind::Cancelled) => return Err(Halt::Cancelled),
                Err(ErrorKind::OutOfMemory) => return Err(Halt::OutOfMemory),
                _ => push(&mut lock(&self.state).1, (place, outcome))?,
            }
        }
    }

    fn done(&self) -> f64 {
        0.0
    }
}
