//! Divides a count into shards.
//!
//! Users store shard results, so this split is frozen, and with it `symmetry::roots`, `Task::settled`
//! and `Task::best_line`: to tune one of those, leave a copy here. It uses only integers.

use super::symmetry::SMALL_ROOT;
use super::task::{Task, settle_all};
use crate::error::{Error, Halt, error};
use crate::memory::{filled, push};
use std::cmp::Reverse;

/// Each shard gets about this many pieces, from all over the search, so that their sizes even out.
const PIECES: u64 = 12;

/// One of the parts into which a count is split. The parts' counts sum to the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    shards: u32,
}

impl Shard {
    /// The whole count: shard 0 of 1.
    pub const WHOLE: Self = Self { index: 0, shards: 1 };

    /// Names the split. Results may be summed only if this is the same for all.
    pub const SPLIT: &str = "ring-1";

    /// Shard `index`, from 0, of `shards`.
    pub fn new(index: u32, shards: u32) -> Result<Self, Error> {
        if index >= shards {
            return Err(error!(
                InvalidArgument,
                "there is no shard {index} of {shards}: the index starts at 0 and stays below the number of shards"
            ));
        }
        Ok(Self { index, shards })
    }

    /// Which shard this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub fn shards(self) -> u32 {
        self.shards
    }

    /// This shard's tasks. Each root is cut into pieces by its size, and the pieces are dealt out
    /// in laps. Each lap starts one shard later, so that no shard keeps drawing the same column.
    pub(super) fn select(self, mut roots: Vec<Task>) -> Result<Vec<Task>, Halt> {
        if self == Self::WHOLE {
            return Ok(roots);
        }
        settle_all(&mut roots);
        if roots.len() >= self.shards as usize && roots.iter().all(|root| root.rows_left() <= SMALL_ROOT) {
            return self.pack(&roots);
        }
        let (index, shards) = (u64::from(self.index), u64::from(self.shards));
        let mut mine = (0..).map(|lap| lap * shards + (index + lap) % shards).peekable();
        let (mut tasks, mut first, total) = (Vec::new(), 0, roots.iter().map(size).sum());
        for root in roots {
            let wanted = (u128::from(PIECES * shards) * size(&root)).div_ceil(total) as u64;
            // Small tasks cost more for each solution, so a few pieces more are not worth a deeper cut.
            let children = (root.best_line().len() as u64).max(1);
            let pieces = if wanted < 3 * children { wanted.min(children) } else { wanted };
            while let Some(piece) = mine.next_if(|&piece| piece < first + pieces) {
                cut(root, piece - first, pieces, &mut tasks)?;
            }
            first += pieces;
        }
        Ok(tasks)
    }

    /// This shard's part of many small roots. Each, from the largest down, goes whole to the shard with
    /// the least so far. One that is more than a shard's fair part is halved first.
    fn pack(self, roots: &[Task]) -> Result<Vec<Task>, Halt> {
        // Up to this many rows, the kernel's time grows about as the square root of the size.
        let work = |root: &Task| size(root).isqrt();
        let fair = roots.iter().map(work).sum::<u128>() / u128::from(self.shards);
        let mut pieces = Vec::new();
        pieces.try_reserve_exact(2 * roots.len())?;
        for root in roots {
            if 4 * work(root) > 5 * fair && root.rows_left() > 0 {
                pieces.extend(halves(root).map(|half| (work(root) * 5 / 8, half)));
            } else {
                pieces.push((work(root), *root));
            }
        }
        let (mut loads, mut tasks) = (filled(self.shards as usize, 0)?, Vec::new());
        // The first of the largest pieces goes to the first of the lightest shards.
        while let Some(largest) = (0..pieces.len()).min_by_key(|&piece| Reverse(pieces[piece].0)) {
            let (work, piece) = pieces.remove(largest);
            let lightest = (0..loads.len()).min_by_key(|&shard| loads[shard]).unwrap_or(0);
            loads[lightest] += work;
            if lightest == self.index as usize {
                push(&mut tasks, piece)?;
            }
        }
        Ok(tasks)
    }
}

/// The task with its first open column's queen above the middle, and with it below.
fn halves(task: &Task) -> [Task; 2] {
    [true, false].map(|is_above| {
        let mut half = *task;
        half.confine_column(task.open_columns.trailing_zeros() as usize, |row| {
            (row < task.n / 2) == is_above
        });
        half
    })
}

/// The ways to pick a square in each column, as a fraction of n^n with 80 bits; never 0.
fn size(task: &Task) -> u128 {
    let ways = (0..task.n).map(|column| task.column(column).count().max(1) as u128);
    1 + ways.fold(1 << 80, |size, ways| size * ways / task.n as u128)
}

/// Adds piece `index` of `pieces` of a task.
fn cut(task: Task, index: u64, pieces: u64, tasks: &mut Vec<Task>) -> Result<(), Halt> {
    if pieces == 1 || task.rows_left() == 0 {
        return if index == 0 { Ok(push(tasks, task)?) } else { Ok(()) };
    }
    let line = task.best_line();
    let squares = line.len() as u64;
    for (rank, square) in (0..).zip(line).filter(|(rank, _)| rank % pieces == index % squares) {
        if let Some(child) = task.child(square) {
            cut(child, index / squares, pieces.saturating_sub(rank).div_ceil(squares).max(1), tasks)?;
        }
    }
    Ok(())
}
