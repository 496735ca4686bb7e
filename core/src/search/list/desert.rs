//! Leads a listing out of a *desert*, a long stretch of the search with no solution.
//!
//! A sorted listing must fill the rows in order, which can take for ever to show that a branch is empty. The oracle is
//! free to choose its way, so it decides each branch, however long that takes.

use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::push;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::tasks::task::{Task, WIDEST};
use crate::search::tasks::walk::Walk;

/// Gives a solution of a puzzle, unless it has none. A listing with no oracle skips nothing.
pub type Oracle = Option<fn(&Puzzle, Backend, &mut Watch) -> Result<Option<Vec<u32>>, Halt>>;

pub struct Guide {
    oracle: Oracle,
    backend: Backend,
    /// The oracle's last solution. The branches that lead to it need not be asked about.
    witness: Option<Vec<u32>>,
    /// The tasks of a wide board hold only a part of it.
    wide_puzzle: Option<Puzzle>,
}

impl Guide {
    pub fn new(puzzle: &Puzzle, oracle: Oracle, backend: Backend) -> Result<Self, Halt> {
        let wide_puzzle = (puzzle.size() > WIDEST).then(|| copy(puzzle)).transpose()?;
        Ok(Self { oracle, backend, witness: None, wide_puzzle })
    }

    pub fn wide_puzzle(&self) -> Option<&Puzzle> {
        self.wide_puzzle.as_ref()
    }

    /// Drops tasks until the next has a solution and at most so many open rows. It adds their shares to `done`.
    pub fn leave_desert(
        &mut self,
        walk: &mut Walk,
        rows: usize,
        done: &mut f64,
        watch: &mut Watch,
    ) -> Result<(), Halt> {
        while let Some(&task) = walk.peek().filter(|_| self.oracle.is_some()) {
            walk.reserve(task.n)?;
            let is_alive = watch.at(*done, |watch| self.is_alive(&task, watch));
            if is_alive != Ok(false) && task.rows_left() <= rows {
                return is_alive.map(drop);
            }
            // A task is split after a cancel too. So a reader that cancels every call still gets on.
            walk.pop();
            *done += if is_alive == Ok(false) { task.share } else { walk.split(&task)? };
            is_alive?;
        }
        Ok(())
    }

    fn is_alive(&mut self, task: &Task, watch: &mut Watch) -> Result<bool, Halt> {
        let is_known = self.witness.as_ref().is_some_and(|solution| task.leads_to(solution));
        let Some(oracle) = self.oracle.filter(|_| !is_known) else { return Ok(true) };
        let puzzle = match &self.wide_puzzle {
            None => task.to_puzzle()?,
            Some(whole) => {
                let mut puzzle = copy(whole)?;
                task.placed().try_for_each(|queen| push(&mut puzzle.queens, queen))?;
                puzzle
            }
        };
        let Some(solution) = oracle(&puzzle, self.backend, watch)? else { return Ok(false) };
        self.witness = Some(solution);
        Ok(true)
    }
}

fn copy(puzzle: &Puzzle) -> Result<Puzzle, Halt> {
    puzzle.try_clone().map_err(|_| Halt::OutOfMemory)
}
