//! Many different puzzles, from consecutive seeds.
//!
//! Each level has a *lane*, and the seeds are dealt out to the lanes in turn. Threads make the puzzles of a batch of a
//! lane's seeds. The stream then goes through them in order and drops the repeats, so the result does not depend on the
//! threads.

use super::repeats::{Key, Meeting, Repeats, Sameness};
use super::{Distinct, Generated, Recipe, SolutionCount, Solver};
use crate::error::{Error, ErrorKind, Halt, ensure, error};
use crate::memory::push;
use crate::progress::{Clock, Report};
use crate::puzzle::Puzzle;
use crate::search::{Engine, InHand, Poll, polled, run_batch};
use crate::steps::Board;
use std::fmt::{self, Debug};
use std::ops::ControlFlow::Continue;

/// A lane ends after `PATIENCE` seeds in a row give nothing new, plus `PATIENCE_EACH` for each puzzle so far.
/// Lower values would miss the rarest puzzles of a small board, and higher ones only delay the end.
const PATIENCE: u64 = 5_000;
const PATIENCE_EACH: u64 = 10;
/// A seed that finds no puzzle of the level has tried many boards, so it counts as this many seeds.
const FAILED_SEED: u64 = 2_000;
/// For a rare level, each seed tries many boards. So a lane also ends once it has tried `TIMES_AS_MANY` boards in vain
/// as all its puzzles took together, and at least `LEAST_TRIES`. Boards are counted, and not seconds, so that the stream
/// is the same on every machine.
const TIMES_AS_MANY: u64 = 20;
const LEAST_TRIES: u64 = 50_000;

impl Solver {
    /// A stream of different puzzles, each as [`Self::generate`] would make it. It tries this solver's seed, then the
    /// next, and so on, and leaves this solver unchanged. The [`Recipe`] may be just a [`Distinct`].
    ///
    /// The stream ends when a long search gives nothing new. It is the same on any number of threads.
    ///
    /// ```
    /// # use nqueens_core::{Distinct, Puzzle, Solver};
    /// for made in Solver::new(Puzzle::new(8)?).puzzles(Distinct::Solutions)?.take(5) {
    ///     println!("{}", made?);
    /// }
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn puzzles<'a>(&self, recipe: impl Into<Recipe<'a>>) -> Result<Puzzles, Error> {
        let Recipe { distinct, levels, solutions } = recipe.into();
        self.refuse_shards("generating")?;
        let has_a_level = self.level.is_some() || !levels.is_empty();
        if solutions != SolutionCount::One && has_a_level {
            return Err(error!(InvalidArgument, "only puzzles with one solution can have a level"));
        } else if solutions == SolutionCount::None && distinct == Distinct::Solutions {
            return Err(error!(InvalidArgument, "puzzles with no solution cannot have distinct solutions"));
        }
        let distinct = if solutions == SolutionCount::None { Distinct::Puzzles } else { distinct };
        has_a_level.then(|| Board::of(&self.puzzle)).transpose()?;
        let stride = levels.len().max(1);
        let mut lanes = Vec::new();
        for lane in 0..stride {
            let mut solver = self.try_clone()?;
            solver.level = levels.get(lane).copied().or(self.level);
            solver.seed = self.seed.wrapping_add(lane as u64);
            let sameness = Sameness::new(&self.puzzle, distinct)?;
            let seeds = Seeds { solver, stride: stride as u64, solutions, sameness };
            push(&mut lanes, Lane { seeds, made: 0, in_hand: InHand::new(), effort: Effort::default() })?;
        }
        // Even on a small board, many seeds are worth many threads.
        let threads = Engine::new(self.backend, self.threads, usize::MAX).threads;
        let repeats = Repeats::new(Sameness::new(&self.puzzle, distinct)?);
        Ok(Puzzles { lanes, found: 0, repeats, threads, clock: Clock::start() })
    }

    /// [`Self::puzzles`], for the languages that give the parts of a recipe by name.
    #[doc(hidden)]
    pub fn puzzles_by_name(
        &self,
        distinct: Option<&str>,
        levels: &[String],
        solutions: &str,
    ) -> Result<Puzzles, Error> {
        let mut parsed = Vec::new();
        levels.iter().try_for_each(|name| Ok::<_, Error>(push(&mut parsed, name.parse()?)?))?;
        let distinct = distinct.map_or(Ok(Distinct::Usual), str::parse)?;
        self.puzzles(Recipe { distinct, levels: &parsed, solutions: solutions.parse()? })
    }
}

/// The stream of [`Solver::puzzles`]. After an error it resumes, or else fails again.
pub struct Puzzles {
    lanes: Vec<Lane>,
    found: usize,
    repeats: Repeats,
    threads: usize,
    clock: Clock,
}

struct Lane {
    seeds: Seeds,
    /// How many of its seeds have been in a batch.
    made: u64,
    in_hand: InHand<Outcome>,
    effort: Effort,
}

/// What a lane has spent.
#[derive(Default)]
struct Effort {
    /// The boards that were tried up to the last new puzzle, and since then.
    useful_tries: u64,
    vain_tries: u64,
    vain_seeds: u64,
}

/// What one seed gave: how many boards it tried, and a puzzle with the key by which its repeats are known.
type Outcome = (u64, Result<(Generated, Key), Error>);

impl Debug for Puzzles {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Puzzles").field("found", &self.found).finish_non_exhaustive()
    }
}

impl Puzzles {
    /// Counts a puzzle as already made, so that the stream repeats none from an earlier run. That holds for every
    /// solution of it, except under [`Distinct::Puzzles`]. Under [`Distinct::Usual`], call this before the first puzzle.
    pub fn exclude(&mut self, puzzle: &Puzzle) -> Result<(), Error> {
        self.exclude_with(puzzle, &mut |_| Continue(()))
    }

    /// [`Self::exclude`] with a progress callback, since it may have to solve the puzzle.
    pub fn exclude_with(&mut self, puzzle: &Puzzle, report: Report) -> Result<(), Error> {
        self.clock.watch(report).tick(|| 0.0)?;
        self.expect_exclusions()?;
        self.repeats.exclude(puzzle, report)
    }

    /// Whoever excludes a test set means its solutions too, even if it turns out to be empty.
    #[doc(hidden)]
    pub fn expect_exclusions(&mut self) -> Result<(), Error> {
        if self.repeats.sameness.distinct != Distinct::Usual {
            return Ok(());
        }
        let is_fresh = self.lanes[0].made == 0;
        ensure!(
            is_fresh,
            InvalidArgument,
            "exclude before the first puzzle, or choose what must be distinct"
        );
        self.lanes.iter_mut().for_each(|lane| lane.seeds.sameness.distinct = Distinct::Solutions);
        self.repeats.sameness.distinct = Distinct::Solutions;
        Ok(())
    }

    /// The next puzzle, or `None` at the end, with a progress callback. The progress says how near the stream is to
    /// giving up. After a cancel the next call resumes.
    pub fn next_with(&mut self, report: Report) -> Result<Option<Generated>, Error> {
        let turn = self.found % self.lanes.len();
        let lane = &mut self.lanes[turn];
        loop {
            let spent = lane.effort.part_spent(self.repeats.len());
            if spent >= 1.0 {
                return Ok(None);
            }
            self.clock.watch(report).tick(|| spent)?;
            self.repeats.make_room()?;
            let Some((tries, outcome)) = lane.in_hand.next() else {
                lane.make_batch(self.threads, spent, &mut self.clock, report)?;
                continue;
            };
            let effort = &mut lane.effort;
            let may_go_on = effort.useful_tries > 0 || effort.vain_seeds + FAILED_SEED < PATIENCE;
            match outcome.map(|(made, key)| (self.repeats.meet(&made, key), made)) {
                Ok((Meeting::Again, _)) => effort.add_vain(1, tries),
                Ok((meeting, made)) => {
                    let useful_tries = effort.useful_tries + effort.vain_tries + tries.max(1);
                    *effort = Effort { useful_tries, ..Effort::default() };
                    if meeting == Meeting::New {
                        self.found += 1;
                        return Ok(Some(made));
                    }
                }
                Err(cause) if cause.kind() == ErrorKind::GaveUp && may_go_on => {
                    effort.add_vain(FAILED_SEED, tries)
                }
                Err(cause) => return Err(cause),
            }
        }
    }
}

impl Effort {
    fn add_vain(&mut self, seeds: u64, tries: u64) {
        self.vain_seeds += seeds;
        self.vain_tries += tries;
    }

    /// The lane ends when this reaches 1.
    fn part_spent(&self, puzzles: usize) -> f64 {
        let seeds = self.vain_seeds as f64 / (PATIENCE + PATIENCE_EACH * puzzles as u64) as f64;
        seeds.max(self.vain_tries as f64 / LEAST_TRIES.max(TIMES_AS_MANY * self.useful_tries) as f64)
    }
}

impl Lane {
    fn make_batch(
        &mut self,
        threads: usize,
        done: f64,
        clock: &mut Clock,
        report: Report,
    ) -> Result<(), Halt> {
        self.in_hand.refill(threads, |size| {
            let make = |index, poll: Poll| self.seeds.make(self.made + index as u64, poll);
            let outcomes = run_batch(|| Ok(make), size, threads, [done; 2], &mut clock.watch(report));
            outcomes.inspect(|_| self.made += size as u64)
        })
    }
}

impl Iterator for Puzzles {
    type Item = Result<Generated, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_with(&mut |_| Continue(())).transpose()
    }
}

/// A lane's seeds: that of the solver, and every `stride`-th after it.
struct Seeds {
    solver: Solver,
    stride: u64,
    solutions: SolutionCount,
    sameness: Sameness,
}

impl Seeds {
    fn make(&self, number: u64, poll: Poll) -> Result<Outcome, Halt> {
        let seed = self.solver.seed.wrapping_add(number.wrapping_mul(self.stride));
        let mut tries = 0;
        let made = polled(poll, |watch| self.solver.generated(seed, self.solutions, &mut tries, watch));
        let outcome = made.and_then(|made| self.sameness.key(&made).map(|key| (made, key)));
        match outcome.as_ref().map_err(Error::kind) {
            Err(ErrorKind::Cancelled) => Err(Halt::Cancelled),
            Err(ErrorKind::OutOfMemory) => Err(Halt::OutOfMemory),
            _ => Ok((tries, outcome)),
        }
    }
}
