//! Works through tasks on all threads, and sums what their completions come to.

use crate::error::Halt;
use crate::order::Order;
use crate::progress::Watch;
use crate::search::Poll;
use crate::search::halves::Join;
use crate::search::halves::plan::{MAX_ROWS, Plan};
use crate::search::tasks::task::Task;
use crate::search::tasks::walk::{Walk, suits_join};
use crate::search::workers::{Engine, Job, lock, run};
use std::sync::Mutex;

/// A task with less than this share of the search goes to one thread whole. A lower value makes threads queue for the
/// lock on sparse boards, and a higher one leaves them idle at the end.
const GRAIN: f64 = 1.0 / 16384.0;
/// A thread adds its count to the total after this many tasks. More would make progress reports stale.
const FLUSH_TASKS: u32 = 16;
/// It also does so after this many solutions. More would delay the end of a count that only needs enough.
const FLUSH_SOLUTIONS: u128 = 1 << 12;

/// What is done with each task. All threads share it.
pub trait Visitor: Sync {
    /// Whether a kernel should take the task whole.
    fn is_leaf(task: &Task) -> bool;

    /// Returns the number of completions. The task is a leaf, or has no open row.
    fn visit(&self, task: &Task, join: &mut Join, poll: Poll) -> Result<u64, Halt>;
}

pub struct OnlyCount;

impl Visitor for OnlyCount {
    fn is_leaf(task: &Task) -> bool {
        // With more choices than this, the lists of the most rows are unlikely to fit.
        const CHOICES: f64 = 5e18;
        suits_join(task, MAX_ROWS) && (task.rows_left() < MAX_ROWS || task.choices() < CHOICES)
    }

    fn visit(&self, task: &Task, join: &mut Join, poll: Poll) -> Result<u64, Halt> {
        if task.rows_left() == 0 { Ok(1) } else { join.count(&Plan::new(task).ok_or(Halt::TooBig)?, poll) }
    }
}

struct Joining<V> {
    engine: Engine,
    visitor: V,
    enough: u128,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    walk: Walk,
    /// It cannot overflow: no board has more solutions than 32! < 2^118.
    total: u128,
    done: f64,
}

/// Returns the number of solutions and the visitor. It may stop early with any number that is at least `enough`.
pub fn count<V: Visitor>(
    tasks: Vec<Task>,
    visitor: V,
    enough: u128,
    engine: Engine,
    watch: &mut Watch,
) -> Result<(u128, V), Halt> {
    let ledger = Mutex::new(Ledger { walk: Walk::new(tasks, Order::Any), total: 0, done: 0.0 });
    let job = Joining { engine, visitor, enough, ledger };
    run(&job, engine.threads, watch)?;
    let total = lock(&job.ledger).total;
    Ok((total, job.visitor))
}

impl<V: Visitor> Joining<V> {
    fn take(&self) -> Result<Option<Task>, Halt> {
        let mut ledger = lock(&self.ledger);
        while let Some(task) = ledger.walk.pop() {
            // Small boards have only a few large tasks, which would leave many threads idle.
            let is_fair = task.share * (self.engine.threads - 1) as f64 <= 0.5;
            if task.share < GRAIN || task.rows_left() == 0 || V::is_leaf(&task) && is_fair {
                return Ok(Some(task));
            }
            ledger.done += ledger.walk.split(&task)?;
        }
        Ok(None)
    }
}

impl<V: Visitor> Job for Joining<V> {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let mut join = Join::within(self.engine.backend, self.engine.usual_memory());
        let mut walk = Walk::empty(Order::Any);
        loop {
            if walk.is_empty() {
                let Some(task) = self.take()? else { return Ok(()) };
                walk.push(task)?;
            }
            poll()?;
            let mut total = 0;
            let mut done = 0.0;
            let mut tasks = 0;
            while let Some(task) =
                (tasks < FLUSH_TASKS && total < FLUSH_SOLUTIONS).then(|| walk.pop()).flatten()
            {
                let is_whole = task.rows_left() == 0 || V::is_leaf(&task);
                match if is_whole { self.visitor.visit(&task, &mut join, poll) } else { Err(Halt::TooBig) } {
                    Ok(count) => {
                        (total, done) = (total + u128::from(count) * task.weight() as u128, done + task.share)
                    }
                    Err(Halt::TooBig) => done += walk.split(&task)?,
                    Err(halt) => return Err(halt),
                }
                tasks += 1;
            }
            let mut ledger = lock(&self.ledger);
            ledger.total += total;
            ledger.done += done;
            if ledger.total >= self.enough {
                return Ok(());
            }
        }
    }

    fn done(&self) -> f64 {
        lock(&self.ledger).done
    }
}
