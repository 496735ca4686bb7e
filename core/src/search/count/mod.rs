//! Counts the solutions of a puzzle, with whichever kernel suits it.

mod classes;
mod joining;
mod squares;
mod wide;

use joining::OnlyCount;
pub use {classes::shortfall, squares::count_by_square};

use super::colours;
use super::shards::{Shard, Split, ring_1};
use super::tasks::task::{Task, WIDEST};
use super::tasks::walk::roots;
use super::workers::Engine;
use crate::error::Halt;
use crate::progress::Watch;
use crate::puzzle::Puzzle;

/// Each split has its own kernel.
pub fn count(
    puzzle: &Puzzle,
    split: Split,
    shard: Shard,
    engine: Engine,
    watch: &mut Watch,
) -> Result<u128, Halt> {
    if puzzle.size() > WIDEST {
        return count_enough(puzzle, u128::MAX, engine, watch);
    }
    let tasks = match chosen_split(puzzle, split, shard) {
        Split::Colour1 => return colours::count(puzzle, shard, engine, watch),
        Split::Ring1 if shard == Shard::WHOLE => roots(puzzle)?,
        Split::Ring1 => ring_1::pieces(puzzle, shard.index(), shard.shards())?,
    };
    Ok(joining::count(tasks, OnlyCount, u128::MAX, engine, watch)?.0)
}

/// Counts, but may stop early with any number that is at least `enough`.
///
/// The join finds its first solutions at once, and the count by colour does not. So the colours are used only if most
/// of the count is needed anyway. The count is about 10^(rows - 10).
pub fn count_enough(puzzle: &Puzzle, enough: u128, engine: Engine, watch: &mut Watch) -> Result<u128, Halt> {
    if puzzle.size() > WIDEST {
        return wide::count(puzzle, enough, engine, watch, &mut |_, _, _| {});
    }
    let rows = Task::of(puzzle).map_or(0, |task| task.rows_left() as u32);
    if enough >= 10u128.pow(rows.saturating_sub(10)) && fastest_split(puzzle) == Split::Colour1 {
        return colours::count(puzzle, Shard::WHOLE, engine, watch);
    }
    Ok(joining::count(roots(puzzle)?, OnlyCount, enough, engine, watch)?.0)
}

/// Chooses between the kernels. The count by colour visits every cell, however few solutions there are, so it wins only
/// on a large and open board. With 15 open rows it needs every square free, and from 21 rows on 72% of them. These
/// limits come from timing both kernels, and affect only speed.
pub fn fastest_split(puzzle: &Puzzle) -> Split {
    const PLAIN_FROM: usize = 16;
    let is_open = |task: Task| {
        let rows = task.rows_left() as f64;
        let free = task.free_squares.iter().map(|row| row.count_ones()).sum::<u32>();
        rows >= 15.0 && f64::from(free) >= rows * rows * (0.995 - 0.047 * (rows - 15.0)).max(0.72)
    };
    let is_large = puzzle.size() <= WIDEST
        && if puzzle.is_plain() {
            puzzle.size() >= PLAIN_FROM
        } else {
            Task::of(puzzle).is_some_and(is_open)
        };
    if is_large { Split::Colour1 } else { Split::Ring1 }
}

/// A whole count is the same by any split, so it takes the fastest.
fn chosen_split(puzzle: &Puzzle, split: Split, shard: Shard) -> Split {
    if shard == Shard::WHOLE { fastest_split(puzzle) } else { split }
}
