//! Generated puzzles: one, or many different ones from consecutive seeds.
//!
//! Threads make the puzzles of a batch of seeds. The stream then goes through them in the order of their seeds and
//! drops the repeats, so the result does not depend on the threads.

use super::Solver;
use crate::error::{Error, ErrorKind, Halt, error};
use crate::find::{self, Finder};
use crate::formats::json::{List, Members};
use crate::limits::MAX_STEPS_N;
use crate::memory::push;
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::{Puzzle, Solution, Square, Turn};
use crate::search::{Engine, InHand, Numbered, Poll, run_batch};
use crate::steps::{Board, Level};
use fastrand::Rng;
use std::collections::HashSet;
use std::fmt::{self, Debug, Display};
use std::ops::ControlFlow::{Break, Continue};

/// The search ends after `PATIENCE` seeds in a row give nothing new, plus `PATIENCE_EACH` for each puzzle so far.
/// Lower values would miss the rarest puzzles of a small board, and higher ones only delay the end.
const PATIENCE: u64 = 5_000;
const PATIENCE_EACH: u64 = 10;
/// A seed that finds no puzzle of the level has tried many boards, so it counts as this many seeds.
const FAILED_SEED: u64 = 2_000;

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
        let queens = self.puzzle.queens().or(Err(fmt::Error))?;
        let blocked = self.puzzle.blocked().or(Err(fmt::Error))?;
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
        let blocked = self.puzzle.blocked()?;
        let mut turns = Vec::new();
        for turn in Turn::all() {
            // One puzzle can turn into another only by a turn that keeps the blocked squares in place.
            if distinct == Distinct::Solutions || turn.sorted(blocked.iter().copied(), n)? == blocked {
                push(&mut turns, turn)?;
            }
        }
        // Even on a small board, many seeds are worth many threads.
        let threads = Engine::new(self.backend, self.threads, usize::MAX).threads;
        let seeds = Some(Seeds { solver: self.try_clone()?, distinct, turns });
        Ok(Puzzles {
            seeds,
            next_seed: self.seed,
            threads,
            in_hand: InHand::new(),
            seen: HashSet::new(),
            misses: 0,
            clock: Clock::start(),
        })
    }

    /// Adds queens until exactly one solution is left. Every added queen is needed for that. The seed chooses them, and
    /// up to n = 64 a seed gives the same puzzle in every release. It changes this solver's puzzle, unless it fails.
    /// It returns a copy, with its solution and level.
    ///
    /// If a [`level`](field@Self::level) is set, the puzzle gets exactly that level, for n up to 64. It may then have
    /// queens that are needed only to keep it that easy. The search for such a puzzle is bounded. If it finds none, the
    /// error is [`GaveUp`](ErrorKind::GaveUp).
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
            let made = self.generated(self.seed, watch)?;
            self.puzzle = made.puzzle.clone_slowly(watch)?;
            Ok(made)
        })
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

/// The stream of [`Solver::puzzles`]. After an error it resumes, or else fails again.
pub struct Puzzles {
    /// Lent to the threads during a batch.
    seeds: Option<Seeds>,
    /// The first seed that no batch has had.
    next_seed: u64,
    threads: usize,
    in_hand: InHand<Outcome>,
    seen: HashSet<Vec<Square>>,
    /// The seeds since the last new puzzle.
    misses: u64,
    clock: Clock,
}

/// What one seed gave: a puzzle, and the key by which its repeats are known.
type Outcome = Result<(Generated, Vec<Square>), Error>;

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
            let Some(outcome) = self.in_hand.next() else {
                before_searching()?;
                self.make_batch(report).map_err(Error::from)?;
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
                    if cause.kind() == ErrorKind::GaveUp
                        && (!self.seen.is_empty() || self.misses + FAILED_SEED < PATIENCE) =>
                {
                    self.misses += FAILED_SEED
                }
                Err(cause) => return Err(cause.into()),
            }
        }
        Ok(None)
    }

    fn make_batch(&mut self, report: Report) -> Result<(), Halt> {
        self.in_hand.refill(self.threads, |size| {
            let seeds = self.seeds.take().ok_or(Halt::Panicked)?;
            let (seeds, outcomes) = run_batch(
                seeds,
                (self.next_seed, size),
                self.threads,
                [0.0; 2],
                &mut self.clock.watch(report),
            );
            self.seeds = Some(seeds);
            outcomes.inspect(|_| self.next_seed = self.next_seed.wrapping_add(size as u64))
        })
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(&mut |_| Continue(())).transpose()
    }
}

/// What turns a seed into an outcome.
struct Seeds {
    solver: Solver,
    distinct: Distinct,
    /// The turns under which two puzzles count as the same.
    turns: Vec<Turn>,
}

impl Seeds {
    /// The least image of the queens that must differ.
    fn key(&self, made: &Generated) -> Result<Vec<Square>, Error> {
        let n = made.puzzle.size();
        let mut least = None;
        for turn in &self.turns {
            let image = match self.distinct {
                Distinct::Puzzles => turn.sorted(made.puzzle.given_queens().iter().copied(), n)?,
                Distinct::Solutions => turn.sorted(made.solution.squares(), n)?,
            };
            least = least.into_iter().chain([image]).min();
        }
        Ok(least.expect("the turn that changes nothing is always among them"))
    }
}

impl Numbered for Seeds {
    type Scratch<'a> = ();
    type Outcome = Outcome;

    fn scratch(&self) -> Result<(), Halt> {
        Ok(())
    }

    fn make(&self, seed: u64, (): &mut (), poll: Poll) -> Result<Outcome, Halt> {
        let report = &mut |_| if poll().is_ok() { Continue(()) } else { Break(()) };
        let made = self.solver.generated(seed, &mut Clock::eager().watch(report));
        let outcome = made.and_then(|made| self.key(&made).map(|key| (made, key)));
        match outcome.as_ref().map_err(Error::kind) {
            Err(ErrorKind::Cancelled) => Err(Halt::Cancelled),
            Err(ErrorKind::OutOfMemory) => Err(Halt::OutOfMemory),
            _ => Ok(outcome),
        }
    }
}
