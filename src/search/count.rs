//! Counts the solutions of a puzzle on all threads.

use super::Poll;
use super::kernel::Kernel;
use super::plan::{MAX_ROWS, Plan};
use super::shard::Shard;
use super::task::Task;
use super::walk::{Order, Walk, roots, suits_kernel};
use super::workers::{Engine, Job, lock, run};
use crate::error::Halt;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use std::sync::Mutex;

/// A task with a smaller share goes to one thread whole, so that sparse boards rarely take the lock.
const GRAIN: f64 = 1.0 / 16384.0;
/// How many tasks a thread finishes between updates of the total and the progress.
const FLUSH: u32 = 16;

struct Counting {
    engine: Engine,
    state: Mutex<State>,
}

struct State {
    walk: Walk,
    /// It cannot overflow: no board has more solutions than 32! < 2^118.
    total: u128,
    done: f64,
}

pub fn count(puzzle: &Puzzle, shard: Shard, engine: Engine, watch: &mut Watch) -> Result<u128, Halt> {
    let walk = Walk::new(shard.select(roots(puzzle)?)?, Order::Any);
    let (job, halt) = run(
        Counting { engine, state: Mutex::new(State { walk, total: 0, done: 0.0 }) },
        engine.threads,
        watch,
    );
    halt.map_or(Ok(lock(&job.state).total), Err)
}

impl Counting {
    fn take(&self) -> Result<Option<Task>, Halt> {
        let mut state = lock(&self.state);
        while let Some(task) = state.walk.pop() {
            // Small boards have only a few large tasks, which would leave many threads idle.
            let is_fair = task.share * (self.engine.threads - 1) as f64 <= 0.5;
            if task.share < GRAIN || task.rows_left() == 0 || is_leaf(&task) && is_fair {
                return Ok(Some(task));
            }
            state.done += state.walk.split(&task)?;
        }
        Ok(None)
    }
}

impl Job for Counting {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let (mut kernel, mut walk) = (Kernel::new(self.engine.backend), Walk::empty(Order::Any));
        loop {
            if walk.is_empty() {
                let Some(task) = self.take()? else { return Ok(()) };
                walk.push(task)?;
            }
            poll()?;
            let (mut total, mut done) = (0, 0.0);
            for _ in 0..FLUSH {
                let Some(task) = walk.pop() else { break };
                match completions(&task, &mut kernel, poll) {
                    Ok(count) => {
                        total += u128::from(count) * task.weight() as u128;
                        done += task.share;
                    }
                    Err(Halt::TooBig) => done += walk.split(&task)?,
                    Err(halt) => return Err(halt),
                }
            }
            let mut state = lock(&self.state);
            state.total += total;
            state.done += done;
        }
    }

    fn done(&self) -> f64 {
        lock(&self.state).done
    }
}

fn is_leaf(task: &Task) -> bool {
    // With more choices than this, the lists of the most rows are unlikely to fit.
    const CHOICES: f64 = 5e18;
    suits_kernel(task, MAX_ROWS) && (task.rows_left() < MAX_ROWS || task.choices() < CHOICES)
}

fn completions(task: &Task, kernel: &mut Kernel, poll: Poll) -> Result<u64, Halt> {
    match task.rows_left() {
        0 => Ok(1),
        _ if is_leaf(task) => kernel.count(&Plan::new(task).ok_or(Halt::TooBig)?, poll),
        _ => Err(Halt::TooBig),
    }
}
