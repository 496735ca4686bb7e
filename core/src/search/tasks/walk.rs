//! The scalar top of the search: a stack of tasks, split until they suit the kernel.

use super::symmetry;
use crate::error::Halt;
use crate::memory::collect;
use crate::order::Order;
use crate::puzzle::Puzzle;
use crate::search::tasks::task::{Task, divide, settle_all};

/// The tasks that make up a puzzle, using symmetry where the board has it. FROZEN: `ring-1` starts from these.
pub fn roots(puzzle: &Puzzle) -> Result<Vec<Task>, Halt> {
    if puzzle.is_plain() { symmetry::roots(puzzle.size()) } else { Ok(collect(Task::of(puzzle))?) }
}

/// Whether the kernel, which may take `most` rows, would beat further splitting.
///
/// It visits every set of the open columns, however few boards there are, so a sparse task is
/// better split. The free squares that a row needs on average were found by measuring.
pub fn suits_join(task: &Task, most: usize) -> bool {
    let rows = task.rows_left();
    (2..=most).contains(&rows) && task.choices() >= (0.5 + rows as f64 / 3.0).powi(rows as i32)
}

/// Holds only settled tasks; the next in order is on top.
pub struct Walk {
    stack: Vec<Task>,
    order: Order,
}

impl Walk {
    pub fn empty(order: Order) -> Self {
        Self { stack: Vec::new(), order }
    }

    /// For a sorted order, `tasks` must be ascending.
    pub fn new(mut tasks: Vec<Task>, order: Order) -> Self {
        settle_all(&mut tasks);
        divide(1.0, &mut tasks);
        if order != Order::Descending {
            tasks.reverse();
        }
        Self { stack: tasks, order }
    }

    pub fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    pub fn pop(&mut self) -> Option<Task> {
        self.stack.pop()
    }

    /// Makes room for `tasks` more, so that no `push` or `split` within it can fail.
    pub fn reserve(&mut self, tasks: usize) -> Result<(), Halt> {
        Ok(self.stack.try_reserve(tasks)?)
    }

    pub fn push(&mut self, task: Task) -> Result<(), Halt> {
        self.reserve(1)?;
        self.stack.push(task);
        Ok(())
    }

    /// In a sorted order, drops all that comes before a solution.
    pub fn seek(&mut self, solution: &[u8]) -> Result<(), Halt> {
        while let Some(task) = self.pop() {
            if task.leads_to(solution) && task.rows_left() == 0 {
                return self.push(task);
            } else if task.leads_to(solution) {
                self.split(&task)?;
            }
        }
        Ok(())
    }

    pub fn peek(&self) -> Option<&Task> {
        self.stack.last()
    }

    /// Pushes the children of an unfinished task. Returns its share if it has none, and else 0.
    pub fn split(&mut self, task: &Task) -> Result<f64, Halt> {
        let first_row = task.open_rows.trailing_zeros() as usize;
        let line = if self.order == Order::Any { task.best_line() } else { task.row(first_row) };
        self.reserve(line.len())?;
        let start = self.stack.len();
        self.stack.extend(line.into_iter().filter_map(|square| task.child(square)));
        let children = &mut self.stack[start..];
        divide(task.share, children);
        if self.order != Order::Descending {
            children.reverse();
        }
        Ok(if children.is_empty() { task.share } else { 0.0 })
    }
}
