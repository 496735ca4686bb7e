//! The scalar top of the search: a stack of tasks, split until they suit the kernel.

use super::symmetry;
use super::task::{MAX_SIZE, Task, bits, divide};
use crate::error::Halt;
use crate::memory::collect;
use crate::puzzle::Puzzle;
use arrayvec::ArrayVec;

/// The order of a listing. Boards compare by their first row's column, then the second's, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// For n = 4, `[1, 3, 0, 2]` comes first.
    Ascending,
    /// For n = 4, `[2, 0, 3, 1]` comes first.
    Descending,
    /// Whichever is fastest. It may change between releases.
    Any,
}

/// A line with this few free squares is a better place to split than the centre.
const NARROW: usize = 4;

/// The tasks that make up a puzzle, using symmetry where the board has it.
pub fn roots(puzzle: &Puzzle) -> Result<Vec<Task>, Halt> {
    if puzzle.is_plain() { symmetry::roots(puzzle.size()) } else { Ok(collect(Task::of(puzzle))?) }
}

/// Whether the kernel, which may take `most` rows, would beat further splitting.
///
/// It visits every set of the open columns, however few boards there are, so a sparse task is
/// better split. The free squares that a row needs on average were found by measuring.
pub fn suits_kernel(task: &Task, most: usize) -> bool {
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
        tasks.retain_mut(|task| task.settled().map(|settled| *task = settled).is_some());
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

    /// Pushes the children of an unfinished task. Returns its share if it has none, and else 0.
    pub fn split(&mut self, task: &Task) -> Result<f64, Halt> {
        let squares = if self.order == Order::Any {
            best_line(task)
        } else {
            row_squares(task, task.open_rows.trailing_zeros() as usize)
        };
        self.reserve(squares.len())?;
        let start = self.stack.len();
        let children = squares
            .into_iter()
            .filter_map(|(row, column)| task.with_queen(row.into(), column.into())?.settled());
        self.stack.extend(children);
        let children = &mut self.stack[start..];
        divide(task.share, children);
        if self.order != Order::Descending {
            children.reverse();
        }
        Ok(if children.is_empty() { task.share } else { 0.0 })
    }
}

type Squares = ArrayVec<(u8, u8), MAX_SIZE>;

fn row_squares(task: &Task, row: usize) -> Squares {
    bits(task.free_squares[row]).map(|column| (row as u8, column as u8)).collect()
}

/// The narrowest line if one is narrow, and else the most central row: filling the middle leaves
/// halves that are far apart, so more of their pairs are solutions.
fn best_line(task: &Task) -> Squares {
    let width = |row: usize| task.free_squares[row].count_ones() as usize;
    let row = bits(task.open_rows)
        .min_by_key(|&row| (width(row).min(NARROW + 1), task.off_centre(row)))
        .unwrap_or(0);
    // above[k] has the columns with more than k free squares.
    let mut above = [0; NARROW + 1];
    for free in bits(task.open_rows).map(|row| task.free_squares[row]) {
        for k in (1..=NARROW).rev() {
            above[k] |= above[k - 1] & free;
        }
        above[0] |= free;
    }
    match above.iter().take(width(row)).find_map(|above| bits(task.open_columns & !above).next()) {
        Some(column) => bits(task.open_rows)
            .filter(|&row| task.free_squares[row] >> column & 1 != 0)
            .map(|row| (row as u8, column as u8))
            .collect(),
        None => row_squares(task, row),
    }
}
