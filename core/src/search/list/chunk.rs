//! Turns one task into a chunk of a listing: the keys of its completions, in order.

use super::stencil::Stencil;
use crate::error::Halt;
use crate::memory::collect;
use crate::order::Order;
use crate::search::Poll;
use crate::search::halves::Join;
use crate::search::halves::plan::Plan;
use crate::search::tasks::symmetry::is_least;
use crate::search::tasks::task::{Task, WIDEST};
use crate::search::wide::Wide;
use crate::search::workers::Engine;

/// The most keys of one task, which take 2 MiB. A task with more is split.
pub const MAX_KEYS: usize = 1 << 18;

#[derive(Clone, Copy)]
pub struct Settings {
    pub order: Order,
    pub unique: bool,
    pub engine: Engine,
}

impl Settings {
    /// The task's keys, in order.
    pub fn keys(
        &self,
        task: &Task,
        join: &mut Join,
        wide: Option<&Wide>,
        poll: Poll,
    ) -> Result<Vec<u64>, Halt> {
        let mut keys = match (task.rows_left(), wide) {
            (0, _) => collect([0])?,
            (_, Some(wide)) => wide.list(task, MAX_KEYS, poll)?,
            (_, None) => join.list(&Plan::new(task).ok_or(Halt::TooBig)?, MAX_KEYS, poll)?,
        };
        if self.unique {
            let stencil = Stencil::new(task, 0);
            let mut paper = [0; 2 * WIDEST];
            keys.retain(|&key| is_least(stencil.draw(self.engine.backend, &[key], &mut paper)));
        }
        if self.order != Order::Any {
            keys.sort_unstable();
        }
        if self.order == Order::Descending {
            keys.reverse();
        }
        Ok(keys)
    }
}
