//! Turns many independent runs into an estimate with a true error, or into fair draws.
//!
//! One run is unbiased. But with too few particles it is nearly always too low and now and then far too high, and the
//! spread of a few such runs is no error bar. So the population first grows until the runs of a *trial* agree, and
//! only fresh runs of that size count. Until those are done, the first runs of a trial give a rough estimate, with
//! a much wider error. Each run has its own numbered generator, so threads change nothing.

use super::Estimate;
use super::board::Board;
use super::plan::Plan;
use super::run::{Run, bytes_per_particle};
use crate::error::{Error, Halt};
use crate::memory::{collect, push};
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::{Engine, Poll, run_batch};
use fastrand::Rng;

/// Runs agree if their variance, relative to the square of their mean, is below this. Above 0.25, error bars come out
/// too small.
const STEADY: f64 = 0.1;
/// Draws need no error bar, and come fastest from runs with about this variance.
const STEADY_FOR_DRAWS: f64 = 0.16;
/// How many runs test whether a population is large enough. With fewer than 8, their variance is unreliable.
const TRIAL: usize = 12;
/// So many runs of a trial give a rough estimate, unless their variance is above `ROUGHLY_STEADY`. A few runs may agree
/// by luck, so its error is worked out for `DOUBT` times their variance, or times `STEADY` if that is more.
const ROUGH: usize = 8;
const ROUGHLY_STEADY: f64 = 0.2;
const DOUBT: f64 = 2.0;
/// A rough estimate that meets the goal ends the call only if a run costs this much, which is some milliseconds.
/// Otherwise a better one is cheap.
const COSTLY_RUN: usize = 1 << 19;
/// A plan is dropped if its population has grown eightfold and a run costs this much, about a tenth of a second, and the
/// variance is still above `HOPELESS`. An estimate would then be minutes away at best.
const DEAREST_DOUBTFUL_RUN: usize = 5_000_000;
const HOPELESS: f64 = 1.0;
/// An error bar rests on at least this many runs. With fewer than 30, it is too often too small.
const FEWEST: usize = 32;
/// The first population of a plan with no head. Many sparse boards need no more.
const FIRST_SPARSE: usize = 16;
/// A batch has at most this many runs, so that the estimate so far is renewed often.
const LONGEST_BATCH: usize = 256;
/// The most bytes of one run, and of all the runs that are under way at once.
const RUN_MEMORY: usize = 96 << 20;
const ALL_MEMORY: usize = 192 << 20;
/// A run's solution is kept with the chance (its estimate) / (a cap). That makes the draws uniform, except for the few
/// runs above the cap. The cap lies this many standard deviations above the mean. Below 3, too many runs pass it.
const CAP: f64 = 4.5;

/// The mean and the spread of some runs' estimates, in constant memory, by Welford's method.
#[derive(Clone, Copy, Default)]
struct Summary {
    runs: usize,
    /// The logarithm of the greatest estimate, unless all were 0. The other fields count in units of that estimate.
    top: Option<f64>,
    mean: f64,
    squares: f64,
}

impl Summary {
    fn add(&mut self, ln: f64) {
        if ln > self.top.unwrap_or(f64::NEG_INFINITY) {
            let shrinking = self.top.replace(ln).map_or(0.0, |top| libm::exp(top - ln));
            (self.mean, self.squares) = (self.mean * shrinking, self.squares * shrinking * shrinking);
        }
        let apart = self.top.map_or(0.0, |top| libm::exp(ln - top)) - self.mean;
        self.runs += 1;
        self.mean += apart / self.runs as f64;
        self.squares += apart * apart * (1.0 - 1.0 / self.runs as f64);
    }

    /// The logarithm of the mean.
    fn ln(self) -> f64 {
        self.top.unwrap_or(0.0) + libm::log(self.mean)
    }

    /// The variance of one run, relative to the square of the mean.
    fn variance(self) -> f64 {
        self.top.map_or(f64::INFINITY, |_| self.squares / (self.mean * self.mean * (self.runs - 1) as f64))
    }

    fn rough(self) -> Option<Estimate> {
        let error = libm::sqrt(DOUBT * self.variance().max(STEADY) / self.runs as f64);
        (self.variance() <= ROUGHLY_STEADY).then(|| Estimate { ln: self.ln(), error, exact: None })
    }
}

/// A plan, and the population with which to try it next.
struct Candidate {
    plan: Plan,
    particles: usize,
    first_particles: usize,
}

pub struct Sampler {
    /// The first is in use. A board with constraints may have a second, whose tail fills the whole board.
    candidates: Vec<Candidate>,
    engine: Engine,
    seed: u64,
    /// How many runs have been made, which is also the number of the next one's generator.
    runs: u64,
    /// About how many squares all runs so far have visited.
    work: usize,
    run_memory: usize,
}

/// What a long call does between trials, given the work of the runs so far. It may find the exact count.
pub type Meanwhile<'a> = &'a mut dyn FnMut(usize, &mut Watch) -> Result<Option<u64>, Error>;

impl Sampler {
    /// The puzzle has a solution, and is no larger than `MAX_ESTIMATE_N`.
    pub fn new(puzzle: &Puzzle, engine: Engine, seed: u64, watch: &mut Watch) -> Result<Self, Error> {
        let plan = Plan::new(Board::new(puzzle, watch)?, engine.backend, watch)?;
        let mut candidates = Vec::new();
        if !puzzle.is_plain() && !plan.stops.is_empty() && Plan::suits_the_tail(&plan.board) {
            push(&mut candidates, Candidate::new(Plan::tail_only(Board::new(puzzle, watch)?)))?;
        }
        push(&mut candidates, Candidate::new(plan))?;
        candidates.reverse();
        Ok(Self { candidates, engine, seed, runs: 0, work: 0, run_memory: RUN_MEMORY })
    }

    pub fn threads(&self) -> usize {
        self.engine.threads
    }

    /// How many free squares the board has.
    pub fn squares(&self) -> usize {
        self.candidates[0].plan.board.squares()
    }

    /// Runs until the error is at most `goal`, and shows `so_far` each estimate on the way. `None` if runs never agree.
    /// With no goal, it prepares for draws.
    pub fn estimate(
        &mut self,
        goal: Option<f64>,
        so_far: &mut dyn FnMut(Estimate),
        meanwhile: Meanwhile,
        watch: &mut Watch,
    ) -> Result<Option<Estimate>, Error> {
        loop {
            if let Some(count) = meanwhile(self.work, watch)? {
                return Ok(Some(Estimate::counted(count)));
            }
            let Candidate { plan, particles, .. } = &mut self.candidates[0];
            let most = (self.run_memory / bytes_per_particle(plan)).max(1);
            *particles = most.min(*particles);
            let is_the_last_try = *particles == most;
            let mut trial = Summary::default();
            self.add_runs(&mut trial, ROUGH, [0.0; 2], watch)?;
            if let Some(rough) = trial.rough() {
                if goal.is_some_and(|goal| rough.error <= goal) && self.candidates[0].cost() >= COSTLY_RUN {
                    return Ok(Some(rough));
                }
                so_far(rough);
            }
            self.add_runs(&mut trial, TRIAL - ROUGH, [0.0; 2], watch)?;
            let mut variance = trial.variance();
            if variance <= goal.map_or(STEADY_FOR_DRAWS, |_| STEADY) {
                match self.repeat(goal.unwrap_or(1.0), so_far, watch)? {
                    Some(estimate) => return Ok(Some(estimate)),
                    // The trial was lucky.
                    None => variance = 3.0 * STEADY,
                }
            }
            if !self.candidates[0].grow(variance) || is_the_last_try {
                self.candidates.remove(0);
                if self.candidates.is_empty() {
                    return Ok(None);
                }
            } else if self.candidates.last().is_some_and(|other| other.cost() < self.candidates[0].cost()) {
                self.candidates.reverse();
            }
        }
    }

    /// Fresh runs, until the error is at most `goal`. `None` if they turn out not to agree.
    fn repeat(
        &mut self,
        goal: f64,
        so_far: &mut dyn FnMut(Estimate),
        watch: &mut Watch,
    ) -> Result<Option<Estimate>, Halt> {
        let particles = self.candidates[0].particles as f64;
        let mut summary = Summary::default();
        let mut wanted = f64::INFINITY;
        loop {
            let runs = summary.runs;
            let missing = (wanted as usize).saturating_sub(runs);
            let size = if runs == 0 {
                FEWEST
            } else {
                missing.clamp(TRIAL, (runs / 2).min(LONGEST_BATCH)).next_multiple_of(4)
            };
            self.add_runs(&mut summary, size, [runs, runs + size].map(|runs| runs as f64 / wanted), watch)?;
            let variance = summary.variance();
            if variance > 4.0 * STEADY {
                return Ok(None);
            }
            let count = summary.runs as f64;
            // The variance of a few runs is itself uncertain, and dividing by four fewer makes up for that. Even runs
            // that agree exactly may have missed a kind of board that is rarer than one in all their particles.
            let error = libm::sqrt(variance / (count - 4.0)).max(1.0 / (count * particles));
            let estimate = Estimate { ln: summary.ln(), error, exact: None };
            if error <= goal {
                return Ok(Some(estimate));
            }
            so_far(estimate);
            wanted = (variance / (goal * goal) + 4.0).max(1.0 / (goal * particles));
        }
    }

    /// The cap for `draw`, from an estimate with no goal, which rests on the fewest runs.
    pub fn cap(rough: Estimate) -> f64 {
        let deviation = rough.error * libm::sqrt(FEWEST as f64);
        rough.ln + (CAP * deviation).max(std::f64::consts::LN_2)
    }

    /// Makes so many runs, and gives the solutions of those that are kept.
    pub fn draw(&mut self, runs: usize, cap: f64, watch: &mut Watch) -> Result<Vec<Vec<u32>>, Halt> {
        Ok(collect(self.batch(runs, Some(cap), [0.0; 2], watch)?.into_iter().filter_map(|(_, kept)| kept))?)
    }

    fn add_runs(
        &mut self,
        summary: &mut Summary,
        runs: usize,
        done: [f64; 2],
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        self.batch(runs, None, done, watch)?.into_iter().for_each(|(ln, _)| summary.add(ln));
        Ok(())
    }

    /// Makes so many runs. Progress goes from `done[0]` to `done[1]`.
    fn batch(
        &mut self,
        size: usize,
        cap: Option<f64>,
        done: [f64; 2],
        watch: &mut Watch,
    ) -> Result<Vec<Outcome>, Halt> {
        let candidate = &self.candidates[0];
        let fitting = ALL_MEMORY / (candidate.particles * bytes_per_particle(&candidate.plan));
        let (backend, seed, first) = (self.engine.backend, self.seed, self.runs);
        let start = || {
            let mut run = Run::new(&candidate.plan, backend, candidate.particles)?;
            Ok(move |index, poll: Poll| {
                let rng = &mut generator(seed, first + index as u64);
                let ln = run.estimate(rng, poll)?;
                let is_kept = cap.is_some_and(|cap| rng.f64() < libm::exp(ln - cap));
                Ok((ln, is_kept.then(|| run.solution()).transpose()?))
            })
        };
        let outcomes = run_batch(start, size, self.engine.threads.min(fitting).max(1), done, watch);
        outcomes.inspect(|_| {
            self.runs += size as u64;
            self.work = self.work.saturating_add(size.saturating_mul(self.candidates[0].cost()));
        })
    }
}

impl Candidate {
    fn new(plan: Plan) -> Self {
        // On a plain board, about this many particles make runs agree.
        let particles = if plan.stops.is_empty() { FIRST_SPARSE } else { 48 + 9 * plan.board.rows.len() / 5 };
        Self { plan, particles, first_particles: particles }
    }

    /// Grows the population after runs had this variance, and returns whether it is worth another trial.
    fn grow(&mut self, variance: f64) -> bool {
        let doubtful =
            (DEAREST_DOUBTFUL_RUN.div_ceil(self.cost() / self.particles)).max(8 * self.first_particles);
        let was_hopeless = variance > HOPELESS && self.particles >= doubtful;
        let wanted = self.particles * (1.5 * variance / STEADY).clamp(2.0, 8.0) as usize;
        self.particles = if variance > HOPELESS { wanted.min(doubtful) } else { wanted };
        !was_hopeless
    }

    /// About how many squares one run visits.
    fn cost(&self) -> usize {
        self.particles.saturating_mul(self.plan.tail_squares + self.plan.board.rows.len() + 1)
    }
}

/// The generator of one run. The crate's steps through its states by a constant, so near seeds must be scattered first.
pub fn generator(seed: u64, stream: u64) -> Rng {
    Rng::with_seed(Rng::with_seed(Rng::with_seed(seed).u64(..) ^ stream).u64(..))
}

/// The logarithm of a run's estimate, and its solution if that is kept as a draw.
type Outcome = (f64, Option<Vec<u32>>);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::backend::Backend;
    use crate::progress::unwatched;

    #[test]
    fn a_summary_has_the_mean_and_the_variance_of_its_runs() {
        let mut summary = Summary::default();
        [0.0, 2.0, 6.0, 4.0].into_iter().for_each(|count: f64| summary.add(count.ln() + 5000.0));
        assert!(
            (summary.ln() - 5000.0 - 3f64.ln()).abs() < 1e-9
                && (summary.variance() - 20.0 / 27.0).abs() < 1e-9
        );
    }

    #[test]
    fn runs_that_never_agree_give_no_estimate() {
        let puzzle = Puzzle::new(300).unwrap();
        let outcome = unwatched(|watch| {
            let mut sampler = Sampler::new(&puzzle, Engine::new(Backend::best(), 1, 300), 0, watch)?;
            // There is room for only a few particles.
            sampler.run_memory = 4 * bytes_per_particle(&sampler.candidates[0].plan);
            sampler.estimate(
                Some(0.1),
                &mut |_| panic!("an estimate with no true error"),
                &mut |_, _| Ok(None),
                watch,
            )
        });
        assert_eq!(outcome, Ok(None));
    }
}
