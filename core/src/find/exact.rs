//! The exact search: place a queen on a square, and if that fails rule the square out.
//!
//! On an open board one bad early queen can trap the search for hours, so it restarts now and then. On a tight board a
//! restart only wastes work. So a run is dropped only if it has covered little of its search tree. Each run is allowed
//! more failures than the last, so the search always ends.
//!
//! Alone, it picks a random square of the most urgent line. With `Prices`, those pick the square, and rule out others.

use super::free_squares::Cell;
use super::position::{Mark, Position};
use super::prices::Prices;
use super::record::Record;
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
    before: Mark,
    /// The share of the whole tree that this choice still has to cover if its queen fails.
    rest: f64,
}

/// The estimated part of the tree that is ruled out, given the current branch's `share`.
fn done(choices: &[Choice], share: f64) -> f64 {
    (1.0 - share - choices.iter().map(|choice| choice.rest).sum::<f64>()).max(0.0)
}

/// A search that can be paused.
pub struct Exact<'a> {
    position: &'a mut dyn Position,
    record: Record,
    choices: Vec<Choice>,
    /// The present branch's share of the whole tree.
    share: f64,
    /// The failures left before a restart, and how many that run was allowed.
    patience: usize,
    allowance: usize,
    /// The shares of the tree that the dropped runs had covered: the greatest, and their sum.
    farthest: f64,
    dropped: f64,
    /// The work of all its runs. A step takes a few nanoseconds.
    pub steps: u64,
}

impl<'a> Exact<'a> {
    pub fn new(position: &'a mut dyn Position, rng: &mut Rng) -> Result<Self, Halt> {
        let record = Record::new(2 * position.open_rows(), rng)?;
        let allowance = FIRST_ALLOWANCE;
        Ok(Self {
            position,
            record,
            choices: Vec::new(),
            share: 1.0,
            patience: allowance,
            allowance,
            farthest: 0.0,
            dropped: 0.0,
            steps: 0,
        })
    }

    pub fn queens(&self) -> &[Cell] {
        self.position.queens()
    }

    /// The most of its tree that any run has covered, by its own estimate.
    pub fn farthest(&self) -> f64 {
        self.farthest.max(done(&self.choices, self.share))
    }

    /// A rough estimate of the steps that it needs to cover the rest of its tree. It is infinite at first.
    pub fn steps_left(&self) -> f64 {
        let done = done(&self.choices, self.share);
        (self.steps + 1) as f64 / (self.dropped + done) * (1.0 - done)
    }

    /// Returns whether the board can be completed, or `None` if that is still unknown after about so many `steps`. If
    /// the answer is yes, the solution is left on the board.
    pub fn run(
        &mut self,
        steps: u64,
        mut prices: Option<&mut Prices>,
        rng: &mut Rng,
        watch: &mut Watch,
    ) -> Result<Option<bool>, Halt> {
        let (rows, steps_per_queen) = (self.position.open_rows(), self.position.steps_per_queen());
        let end = self.steps.saturating_add(steps);
        let mut rows_left = rows - self.queens().len();
        while rows_left > 0 {
            if self.steps >= end {
                return Ok(None);
            }
            self.steps += steps_per_queen;
            watch.spend(rows, || done(&self.choices, self.share))?;
            let (mut line, mut count) = self.position.most_urgent(&self.record);
            let mut prices = prices.as_deref_mut().filter(|_| count > 1 && rows_left > UNPRICED_ROWS);
            if let Some(prices) = &mut prices {
                let is_alive = prices.narrow(self.position, self.choices.len(), watch)?;
                (line, count) = if is_alive { self.position.most_urgent(&self.record) } else { (line, 0) };
                self.steps += prices.take_steps();
            }
            let queen = match (count, prices) {
                (0, _) => {
                    if !self.fail(line) {
                        return Ok(Some(false));
                    }
                    rows_left = rows - self.queens().len();
                    continue;
                }
                (1, _) => self.position.free_cell(line, 0),
                (_, None) => {
                    self.branch(self.position.free_cell(line, rng.u32(..count)), 1.0 / f64::from(count))?
                }
                (_, Some(prices)) => {
                    let (queen, part) = prices.choose(rng);
                    self.branch(queen, part)?
                }
            };
            self.position.place(queen);
            rows_left -= 1;
        }
        Ok(Some(true))
    }

    /// Notes the choice of a queen, whose branch is about this `part` of the present one.
    fn branch(&mut self, queen: Cell, part: f64) -> Result<Cell, Halt> {
        let share = self.share * part;
        push(&mut self.choices, Choice { queen, before: self.position.mark(), rest: self.share - share })?;
        self.share = share;
        Ok(queen)
    }

    /// Leaves a position in which `line` has no square, and returns whether any choice was left to take back.
    fn fail(&mut self, line: usize) -> bool {
        self.record.blame(line);
        let may_go_on = self.go_back();
        self.patience -= 1;
        if may_go_on && self.patience == 0 {
            self.restart();
        }
        may_go_on
    }

    /// Rules out the solution just found, and returns whether there may be more. It also turns restarts off, since a
    /// restart could find the same solution again.
    pub fn reject(&mut self) -> bool {
        self.allowance = usize::MAX;
        self.go_back()
    }

    fn go_back(&mut self) -> bool {
        let Some(choice) = self.choices.pop() else { return false };
        self.position.undo(choice.before);
        self.position.remove(choice.queen);
        self.share = choice.rest;
        true
    }

    fn restart(&mut self) {
        self.allowance = self.allowance.saturating_add(self.allowance / 4);
        (self.patience, self.farthest) = (self.allowance, self.farthest());
        let done = done(&self.choices, self.share);
        // What was ruled out before the first choice holds for good.
        if let Some(first) = self.choices.first().filter(|_| done < UNDER_WAY && self.allowance < usize::MAX)
        {
            self.position.undo(first.before);
            self.choices.clear();
            (self.share, self.dropped) = (1.0, self.dropped + done);
        }
    }
}
