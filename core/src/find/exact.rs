//! The exact search: place a queen on a square, and if that fails rule the square out.
//!
//! On an open board one bad early queen can trap the search for hours, so it restarts now and then. On a tight board a
//! restart only wastes work. So a run is dropped only if it has covered little of its search tree. Each run is allowed
//! more failures than the last, so the search always ends.
//!
//! Alone, it picks a random square of the most urgent line. With `Prices`, those pick the square, and rule out others.

use super::free_squares::Cell;
use super::position::{Next, Position};
use super::prices::Prices;
use crate::error::Halt;
use crate::memory::push;
use crate::progress::Watch;
use fastrand::Rng;

/// How many failures the first run may have before a restart. Below 4, the allowance would never grow.
const FIRST_ALLOWANCE: usize = 100;
/// A run that has covered this share of its tree is not restarted. At 0 no run restarts, and open boards can get stuck.
/// At 1 tight boards repeat their work.
const UNDER_WAY: f64 = 0.01;
/// With no more than this many rows left, prices cost more than they save. Speed changes little from 13 to 18.
const UNPRICED_ROWS: usize = 16;

struct Choice {
    queen: Cell,
    /// The share of the whole tree that this choice still has to cover if its queen fails.
    rest: f64,
}

/// A search that can be paused and split. It is aligned so that two threads' searches share no cache line.
#[repr(align(128))]
pub struct Exact<'a> {
    pub position: Position<'a>,
    pub prices: Option<Prices<'a>>,
    rng: Rng,
    /// How many choices it will never take back, and those after them.
    fixed: usize,
    choices: Vec<Choice>,
    /// The present branch's share of the whole tree.
    share: f64,
    /// The failures left before a restart, and how many that run was allowed. It is `None` once restarts are off.
    patience: usize,
    allowance: Option<usize>,
    /// The shares of the tree that the dropped runs had covered: the greatest, and their sum.
    pub farthest: f64,
    dropped: f64,
    /// The work of all its runs. A step takes a few nanoseconds.
    pub steps: u64,
}

impl<'a> Exact<'a> {
    pub fn new(position: Position<'a>, prices: Option<Prices<'a>>, rng: &mut Rng) -> Self {
        Self {
            position,
            prices,
            rng: rng.fork(),
            fixed: 0,
            choices: Vec::new(),
            share: 1.0,
            patience: FIRST_ALLOWANCE,
            allowance: Some(FIRST_ALLOWANCE),
            farthest: 0.0,
            dropped: 0.0,
            steps: 0,
        }
    }

    /// The estimated share of the whole tree that it has yet to cover.
    pub fn left(&self) -> f64 {
        (self.share + self.choices.iter().map(|choice| choice.rest).sum::<f64>()).min(1.0)
    }

    pub fn is_under_way(&self) -> bool {
        1.0 - self.left() >= UNDER_WAY
    }

    /// A rough estimate of the steps still needed, if so many have covered the share `done`. It is infinite at first.
    pub fn steps_left(&self, steps: u64, done: f64) -> f64 {
        (steps + 1) as f64 / (self.dropped + done) * (1.0 - done)
    }

    /// Returns whether the board can be completed, or `None` if that is still unknown after about so many `steps`. If
    /// the answer is yes, the solution is left on the board.
    pub fn run(&mut self, steps: u64, watch: &mut Watch) -> Result<Option<bool>, Halt> {
        let end = self.steps.saturating_add(steps);
        let mut chosen = None;
        loop {
            let before = self.steps;
            let next = self.position.advance(chosen.take(), &mut self.rng, &mut self.steps);
            watch.spend((self.steps - before) as usize, || 1.0 - self.left())?;
            let (queen, part) = match next {
                Next::Solved => return Ok(Some(true)),
                Next::Dead if self.fail() => continue,
                Next::Dead => return Ok(Some(false)),
                Next::Choice(..) if self.steps >= end => return Ok(None),
                Next::Choice(..) if self.prices.is_some() && self.position.rows_left() > UNPRICED_ROWS => {
                    match self.choose_by_price(watch)? {
                        ByPrice::Choice(queen, part) => (queen, part),
                        ByPrice::Dead if !self.fail() => return Ok(Some(false)),
                        _ => continue,
                    }
                }
                Next::Choice(queen, count) => (queen, 1.0 / f64::from(count)),
            };
            let share = self.share * part;
            push(&mut self.choices, Choice { queen, rest: self.share - share })?;
            (self.share, chosen) = (share, Some(queen));
        }
    }

    fn choose_by_price(&mut self, watch: &mut Watch) -> Result<ByPrice, Halt> {
        let (depth, rows) = (self.fixed + self.choices.len(), self.position.rows_left());
        let prices = self.prices.as_mut().expect("the caller has checked");
        let is_alive = prices.narrow(&mut self.position, depth, watch)?;
        self.steps += prices.take_steps();
        let next =
            if is_alive { self.position.advance(None, &mut self.rng, &mut self.steps) } else { Next::Dead };
        Ok(match next {
            Next::Dead => ByPrice::Dead,
            _ if self.position.rows_left() < rows => ByPrice::Forced,
            _ => {
                let (queen, part) = prices.choose(&mut self.rng);
                ByPrice::Choice(queen, part)
            }
        })
    }

    /// Leaves a position that has no solution, and returns whether any choice was left to take back.
    #[inline]
    fn fail(&mut self) -> bool {
        let may_go_on = self.go_back();
        self.patience = self.patience.saturating_sub(1);
        if let (true, 0, Some(allowance)) = (may_go_on, self.patience, self.allowance) {
            self.restart(allowance.saturating_add(allowance / 4));
        }
        may_go_on
    }

    /// Rules out the solution just found, and returns whether there may be more. It also turns restarts off, since a
    /// restart could find the same solution again.
    pub fn reject(&mut self) -> bool {
        self.allowance = None;
        self.go_back()
    }

    #[inline]
    fn go_back(&mut self) -> bool {
        let Some(choice) = self.choices.pop() else { return false };
        self.position.back_to(self.fixed + self.choices.len());
        self.position.remove(choice.queen);
        self.share = choice.rest;
        true
    }

    fn restart(&mut self, allowance: usize) {
        (self.patience, self.allowance) = (allowance, Some(allowance));
        // What was ruled out before the first choice holds for good.
        if !self.choices.is_empty() && !self.is_under_way() {
            let done = 1.0 - self.left();
            self.position.back_to(0);
            self.choices.clear();
            (self.share, self.farthest, self.dropped) = (1.0, self.farthest.max(done), self.dropped + done);
        }
    }

    /// The share of the tree that `split` would give away.
    pub fn spare(&self) -> f64 {
        self.choices.first().map_or(0.0, |choice| choice.rest)
    }

    /// Keeps its first choice for good, and gives the search in which that queen has failed. Neither restarts after this.
    pub fn split(&mut self, watch: &mut Watch) -> Result<Option<Self>, Halt> {
        if self.choices.is_empty() {
            return Ok(None);
        }
        let position = self.position.try_clone()?;
        let prices = self.prices.as_ref().map(|prices| prices.for_another(&position, watch)).transpose()?;
        let Self { fixed, farthest, dropped, .. } = *self;
        let mut other = Self { fixed, farthest, dropped, ..Self::new(position, prices, &mut self.rng) };
        push(&mut other.choices, self.choices.remove(0))?;
        other.reject();
        (self.fixed, self.allowance) = (fixed + 1, None);
        Ok(Some(other))
    }
}

enum ByPrice {
    Dead,
    /// The prices have forced some queens, so they must be worked out again.
    Forced,
    /// A queen, and about which part of the present branch lies under it.
    Choice(Cell, f64),
}
