//! Estimates of the count, and fair draws, by many independent runs of sequential Monte Carlo.
//!
//! One `run` is unbiased, but with too few particles it is nearly always too low and now and then far too high, and
//! the spread of a few such runs is no error bar. So the population first grows until runs agree. Only fresh runs
//! at that size count. Run number k has its own generator, so threads change nothing.

mod guide;
mod run;
mod tail;

use crate::error::{Error, Halt};
use crate::memory::{filled, push};
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::{Engine, Job, Poll, lock, run};
use fastrand::Rng;
use guide::Guide;
use run::{Run, bytes_per_particle};
use std::fmt::{self, Display};
use std::sync::Mutex;

/// The largest board, and its most open rows. Past those, runs take minutes to agree.
pub const LARGEST: usize = crate::limits::MAX_ESTIMATE_N;
pub const MOST_OPEN: usize = 200;
/// Tunable, up to 0.25. The relative variance below which runs agree.
const STEADY: f64 = 0.1;
/// Tunable, from 8 and from 30. The runs that try a population, and the fewest on which an error bar rests.
const TRIAL: usize = 12;
const FEWEST: usize = 32;
/// Tunable, from 2. The particles of the first trial, for each open row.
const FIRST_POPULATION: usize = 4;
/// The bytes of one run, and of all at once.
const MEMORY: [usize; 2] = [96 << 20, 192 << 20];
/// Tunable, from 3. A run gives a draw with the chance (its estimate) / (a cap), which undoes the bias of picking within
/// one run, but for the share of the count that runs have above the cap. That lies so many deviations above the mean.
const CAP: f64 = 4.5;

/// An estimate of the number of solutions. It prints as the likes of `2.39e117 ± 1.0%`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The natural logarithm of the count.
    pub ln: f64,
    /// One standard error of `ln`, or 0 if the solutions were counted.
    pub error: f64,
    /// The count, if the solutions were counted.
    pub exact: Option<u64>,
}

impl Estimate {
    pub(crate) fn counted(count: u64) -> Self {
        Self { ln: libm::log(count as f64), error: 0.0, exact: Some(count) }
    }
}

impl Display for Estimate {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if let Some(count) = self.exact {
            return write!(out, "{count} ± 0%");
        }
        // The last digit is about as large as the error. Half of it is added first, so 9.996 becomes 1.00e1.
        let digits = libm::round(-libm::log10(self.error)).clamp(1.0, 12.0);
        let log = self.ln / std::f64::consts::LN_10;
        let power = libm::floor(log + 0.5 * libm::exp10(-digits) / 10.0 / std::f64::consts::LN_10);
        let (digits, mantissa) = (digits as usize, libm::exp10(log - power));
        write!(out, "{mantissa:.digits$}e{power} ± {:.*}%", digits - 1, 100.0 * self.error)
    }
}

/// The logarithm of the mean of some estimates, and the relative variance of one.
fn summary(runs: &[f64]) -> (f64, f64) {
    let (top, count) = (runs.iter().copied().fold(f64::NEG_INFINITY, f64::max), runs.len() as f64);
    if top == f64::NEG_INFINITY {
        return (top, f64::INFINITY);
    }
    let mean = runs.iter().map(|ln| libm::exp(ln - top)).sum::<f64>() / count;
    let squares = runs.iter().map(|ln| libm::exp(ln - top) / mean - 1.0).map(|apart| apart * apart);
    (top + libm::log(mean), squares.sum::<f64>() / (count - 1.0))
}

pub struct Sampler {
    /// Lent to the threads during a batch.
    guide: Option<Guide>,
    engine: Engine,
    seed: u64,
    particles: usize,
    /// How many generators have been handed out.
    streams: u64,
}

impl Sampler {
    /// The puzzle has a solution, and is no larger than `LARGEST`.
    pub fn new(puzzle: &Puzzle, engine: Engine, seed: u64, watch: &mut Watch) -> Result<Self, Error> {
        let guide = Guide::new(puzzle, watch)?;
        Ok(Self {
            particles: FIRST_POPULATION * guide.rows.len().max(1),
            guide: Some(guide),
            engine,
            seed,
            streams: 0,
        })
    }

    /// Runs until the error is at most `goal`, and shows `so_far` each estimate on the way. `None` if runs never agree.
    pub fn estimate(
        &mut self,
        goal: f64,
        so_far: &mut dyn FnMut(Estimate),
        watch: &mut Watch,
    ) -> Result<Option<Estimate>, Halt> {
        let (mut runs, mut variance) = (Vec::new(), f64::INFINITY);
        loop {
            if runs.is_empty() && self.settle(watch)?.is_none() {
                return Ok(None);
            }
            let wanted = if runs.is_empty() { FEWEST as f64 } else { variance / (goal * goal) };
            let batch = (wanted as usize)
                .saturating_sub(runs.len())
                .clamp(TRIAL, FEWEST.max(runs.len() / 2).min(1 << 12));
            let done = if runs.is_empty() { 0.0 } else { runs.len() as f64 / wanted };
            watch
                .at(done, |watch| self.batch(batch, watch, |run, rng, poll| run.estimate(rng, poll)))?
                .into_iter()
                .try_for_each(|ln| push(&mut runs, ln))?;
            let ln;
            (ln, variance) = summary(&runs);
            if variance > 4.0 * STEADY {
                // The trial was lucky.
                runs.clear();
                self.particles *= 4;
                continue;
            }
            let estimate = Estimate {
                ln,
                error: libm::sqrt(variance / runs.len() as f64).max(f64::EPSILON * ln),
                exact: None,
            };
            if estimate.error <= goal || variance == 0.0 {
                return Ok(Some(estimate));
            }
            so_far(estimate);
        }
    }

    /// So many boards. `None` if runs never agree.
    pub fn draw(&mut self, boards: usize, watch: &mut Watch) -> Result<Option<Vec<Vec<u32>>>, Halt> {
        let Some(rough) = watch.at(0.0, |watch| self.estimate(1.0, &mut |_| {}, watch))? else {
            return Ok(None);
        };
        let cap = rough.ln + (CAP * rough.error * libm::sqrt(FEWEST as f64)).max(std::f64::consts::LN_2);
        let draw = move |run: &mut Run, rng: &mut Rng, poll: Poll| loop {
            if rng.f64() < libm::exp(run.estimate(rng, poll)? - cap) {
                return run.pick(rng, poll);
            }
        };
        self.batch(boards, watch, draw).map(Some)
    }

    /// Exact draws among a known number of solutions. `None` if too many rows are open.
    pub fn draw_among(
        &mut self,
        boards: usize,
        total: u64,
        watch: &mut Watch,
    ) -> Result<Option<Vec<Vec<u32>>>, Halt> {
        let is_short = self.guide.as_ref().is_some_and(|guide| guide.rows.len() <= tail::LONGEST);
        is_short
            .then(|| self.batch(boards, watch, move |run, rng, poll| run.by_rank(rng.u64(..total), poll)))
            .transpose()
    }

    /// Grows the population until a trial's runs agree. `None` if that would pass the memory.
    fn settle(&mut self, watch: &mut Watch) -> Result<Option<()>, Halt> {
        let most = MEMORY[0] / self.guide.as_ref().map_or(1, bytes_per_particle);
        while self.particles < 4 * most {
            self.particles = self.particles.min(most);
            let trial =
                watch.at(0.0, |watch| self.batch(TRIAL, watch, |run, rng, poll| run.estimate(rng, poll)))?;
            let excess = summary(&trial).1 / STEADY;
            if excess <= 1.0 {
                return Ok(Some(()));
            }
            self.particles *=
                if self.particles == most { 4 } else { (1.5 * excess).clamp(2.0, 8.0) as usize };
        }
        Ok(None)
    }

    fn batch<T: Clone + Default + Send + 'static>(
        &mut self,
        len: usize,
        watch: &mut Watch,
        task: impl Fn(&mut Run, &mut Rng, Poll) -> Result<T, Halt> + Send + Sync + 'static,
    ) -> Result<Vec<T>, Halt> {
        let (results, guide) =
            (Mutex::new((0, filled(len, T::default())?)), self.guide.take().ok_or(Halt::Panicked)?);
        let threads = self
            .engine
            .threads
            .min(len)
            .min(MEMORY[1] / (self.particles * bytes_per_particle(&guide)))
            .max(1);
        let Self { engine, seed, particles, streams, .. } = *self;
        let (batch, halt) =
            run(Batch { guide, engine, seed, particles, first: streams, task, results }, threads, watch);
        (self.guide, self.streams) = (Some(batch.guide), streams + len as u64);
        halt.map_or_else(|| Ok(std::mem::take(&mut lock(&batch.results).1)), Err)
    }
}

/// The generator of one run. The crate's steps through its states by a constant, so near seeds must be scattered first.
pub fn generator(seed: u64, stream: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(Rng::with_seed(seed).u64(..) ^ stream).u64(..))
}

struct Batch<T, Task> {
    guide: Guide,
    engine: Engine,
    seed: u64,
    particles: usize,
    first: u64,
    task: Task,
    /// How many are taken, and the results.
    results: Mutex<(usize, Vec<T>)>,
}

impl<T: Send + 'static, Task> Job for Batch<T, Task>
where
    Task: Fn(&mut Run, &mut Rng, Poll) -> Result<T, Halt> + Send + Sync + 'static,
{
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let mut run = Run::new(&self.guide, self.engine.backend, self.particles)?;
        let take = || {
            let (taken, results) = &mut *lock(&self.results);
            (*taken < results.len()).then(|| std::mem::replace(taken, *taken + 1))
        };
        while let Some(index) = take() {
            poll()?;
            let result = (self.task)(&mut run, &mut generator(self.seed, self.first + index as u64), poll)?;
            lock(&self.results).1[index] = result;
        }
        Ok(())
    }

    fn done(&self) -> f64 {
        let (taken, results) = &*lock(&self.results);
        taken.saturating_sub(1) as f64 / results.len() as f64
    }
}
