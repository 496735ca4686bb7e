//! Turns one task into the boards that it stands for.

use super::Poll;
use super::kernel::Kernel;
use super::plan::Plan;
use super::symmetry::{add_images, is_least};
use super::task::{MAX_SIZE, Task};
use super::walk::Order;
use super::workers::Engine;
use crate::error::Halt;
use crate::memory::collect;

/// The most bytes of one task's boards. A task with more is split.
pub const CHUNK_BYTES: usize = 4 << 20;

#[derive(Clone, Copy)]
pub struct Settings {
    pub n: usize,
    pub order: Order,
    pub unique: bool,
    pub engine: Engine,
}

impl Settings {
    /// The task's boards in order, n bytes each.
    pub fn boards(&self, task: &Task, kernel: &mut Kernel, poll: Poll) -> Result<Vec<u8>, Halt> {
        let n = self.n;
        let plan = (task.rows_left() > 0).then(|| Plan::new(task).ok_or(Halt::TooBig)).transpose()?;
        let mut keys = match &plan {
            Some(plan) => kernel.list(plan, CHUNK_BYTES / (n * task.weight()), poll)?,
            None => collect([0])?,
        };
        if self.order != Order::Any {
            keys.sort_unstable();
        }
        if self.order == Order::Descending {
            keys.reverse();
        }
        let mut boards = Vec::new();
        // A copy of fixed size is faster, so each board's runs over into the room of the next.
        boards.try_reserve_exact(keys.len() * n * task.weight() + MAX_SIZE)?;
        for key in keys {
            let start = boards.len();
            boards.extend_from_slice(&task.queens);
            let board = &mut boards[start..start + n];
            plan.iter().for_each(|plan| plan.complete(key, board));
            let wanted = !self.unique || is_least(board);
            boards.truncate(if wanted { start + n } else { start });
        }
        add_images(&mut boards, n, task.images);
        Ok(boards)
    }
}
