//! The exact search: place a queen on a square, and if that fails rule the square out.
//!
//! On an open board one bad early queen can trap the search for hours, so it restarts now and then. On a tight board a
//! restart only wastes work. So a run is dropped only if it has covered little of its search tree. Each run is allowed
//! more failures than the last, so the search always ends.

use super::free_squares::Cell;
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

/// A board during the search. A line is an open row or, after those, an open column.
pub trait Position {
    fn open_rows(&self) -> usize;

    fn queens(&self) -> &[Cell];

    /// The line to fill next, and how many free squares it has.
    fn most_urgent(&self, record: &Record) -> (usize, u32);

    /// The line's free square with this `rank`, counted from 0.
    fn free_cell(&self, line: usize, rank: u32) -> Cell;

    fn place(&mut self, queen: Cell);

    /// Rules out a free square.
    fn remove(&mut self, cell: Cell);

    fn mark(&self) -> Mark;

    /// Goes back to a mark that was taken just before a `place`.
    fn undo(&mut self, mark: Mark);
}

/// A moment to which the search can go back: how many queens were placed, and how many squares were ruled out.
#[derive(Clone, Copy)]
pub struct Mark {
    pub queens: usize,
    pub removed: usize,
}

struct Choice {
    queen: Cell,
    before: Mark,
    /// The share of the whole tree that this choice still has to cover if its queen fails.
    rest: f64,
}

/// The estimated part of the tree that is ruled out, given the current branch's `share`.
fn done(choices: &[Choice], share: f64) -> f64 {
    1.0 - share - choices.iter().map(|choice| choice.rest).sum::<f64>()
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
    farthest: f64,
    /// How many queens it has placed, in all its runs.
    pub placed: usize,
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
            placed: 0,
        })
    }

    pub fn queens(&self) -> &[Cell] {
        self.position.queens()
    }

    /// The most of its tree that any run has covered, by its own estimate.
    pub fn farthest(&self) -> f64 {
        self.farthest.max(done(&self.choices, self.share))
    }

    /// Returns whether the board can be completed, or `None` if that is still unknown after so many `failures`. If the
    /// answer is yes, the solution is left on the board.
    pub fn run(
        &mut self,
        mut failures: usize,
        rng: &mut Rng,
        watch: &mut Watch,
    ) -> Result<Option<bool>, Halt> {
        let rows = self.position.open_rows();
        while self.position.queens().len() < rows {
            watch.spend(rows, || done(&self.choices, self.share))?;
            let (line, count) = self.position.most_urgent(&self.record);
            if count > 0 {
                let queen = self.position.free_cell(line, if count > 1 { rng.u32(..count) } else { 0 });
                if count > 1 {
                    let part = self.share / f64::from(count);
                    push(
                        &mut self.choices,
                        Choice { queen, before: self.position.mark(), rest: self.share - part },
                    )?;
                    self.share = part;
                }
                self.position.place(queen);
                self.placed = self.placed.wrapping_add(1);
                continue;
            }
            self.record.blame(line);
            if !self.go_back() {
                return Ok(Some(false));
            }
            (self.patience, failures) = (self.patience - 1, failures - 1);
            if self.patience == 0 {
                self.restart();
            }
            if failures == 0 {
                return Ok(None);
            }
        }
        Ok(Some(true))
    }

    /// Rules out the solution just found, and returns whether there may be more. It also turns restarts off, since a
    /// restart could find the same solution again.
    pub fn reject(&mut self) -> bool {
        self.patience = usize::MAX;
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
        // What was ruled out before the first choice holds for good.
        if let Some(first) = self.choices.first().filter(|_| done(&self.choices, self.share) < UNDER_WAY) {
            self.position.undo(first.before);
            self.choices.clear();
            self.share = 1.0;
        }
    }
}
