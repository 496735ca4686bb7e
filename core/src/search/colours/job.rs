//! Shares the tiles of a shard among the threads, and adds up their counts.

use super::grids::Grid;
use super::worker::Worker;
use crate::error::Halt;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::Poll;
use crate::search::shards::Shard;
use crate::search::shards::colour_1::{self, Class, Tile};
use crate::search::tasks::task::Task;
use crate::search::workers::{Engine, Job, lock, run};
use std::sync::Mutex;

/// The fewest sets of odd rows that a thread takes at once. With fewer, it would spend most of its time making lists.
const NARROWEST: usize = 4;
/// With this many open rows, the usual memory is too little for full speed.
const HUNGRY_FROM: usize = 24;

struct Counting {
    engine: Engine,
    /// The bytes for each thread.
    memory: usize,
    n: usize,
    grids: [[Grid; 2]; 2],
    classes: Vec<Class>,
    cost: u128,
    ledger: Mutex<Ledger>,
}

struct Ledger {
    /// The tiles that no thread has taken yet. The next one is last.
    tiles: Vec<Tile>,
    /// The cost of those tiles.
    waiting: u128,
    total: u128,
    done: f64,
}

pub fn count(puzzle: &Puzzle, shard: Shard, engine: Engine, watch: &mut Watch) -> Result<u128, Halt> {
    let Some(task) = Task::of(puzzle) else { return Ok(0) };
    let lines = colour_1::lines(puzzle);
    let classes = colour_1::classes(puzzle, &lines)?;
    let mut tiles = colour_1::tiles(&classes, shard.index(), shard.shards())?;
    tiles.reverse();
    let cost = tiles.iter().map(|tile| cost_of(&classes, tile)).sum();
    let ledger = Mutex::new(Ledger { tiles, waiting: cost, total: 0, done: 0.0 });
    let memory = if task.rows_left() >= HUNGRY_FROM {
        engine.ample_memory(engine.threads)
    } else {
        engine.usual_memory()
    };
    let job = Counting { engine, memory, n: task.n, grids: Grid::all(&task, &lines), classes, cost, ledger };
    run(&job, engine.threads, watch).map(|()| lock(&job.ledger).total)
}

fn cost_of(classes: &[Class], tile: &Tile) -> u128 {
    classes[tile.class].cost(tile.even_rows.clone(), &tile.odd_rows)
}

impl Counting {
    /// Tiles shrink toward the end, so that the threads finish together.
    fn take(&self) -> Option<Tile> {
        let ledger = &mut *lock(&self.ledger);
        let fair =
            if self.engine.threads == 1 { u128::MAX } else { ledger.waiting / self.engine.threads as u128 };
        let next = ledger.tiles.last_mut()?;
        let mut tile = next.clone();
        while tile.odd_rows.len() > NARROWEST.min(tile.even_rows.len())
            && cost_of(&self.classes, &tile) > fair
        {
            tile.odd_rows.end -= tile.odd_rows.len().div_ceil(8);
        }
        next.odd_rows.start = tile.odd_rows.end;
        ledger.tiles.pop_if(|next| next.odd_rows.is_empty());
        ledger.waiting -= cost_of(&self.classes, &tile);
        Some(tile)
    }
}

impl Job for Counting {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        /// How much cost a thread covers between two updates of the progress. Above 1e9, the progress would jump.
        const FLUSH: f64 = 1e6;
        // The allocator keeps some of the buffers that a worker has outgrown, so a fifth is set aside for those.
        let mut worker = Worker::new(self.engine.backend, self.n, &self.grids, self.memory / 5 * 4);
        while let Some(tile) = self.take() {
            let mut total = 0;
            let mut done = 0.0;
            let add = &mut |count, cost| {
                (total, done) = (total + count, done + cost);
                if done > FLUSH {
                    lock(&self.ledger).done += std::mem::take(&mut done);
                }
            };
            worker.count(&self.classes[tile.class], &tile, add, poll)?;
            let mut ledger = lock(&self.ledger);
            ledger.total += total;
            ledger.done += done;
        }
        Ok(())
    }

    fn done(&self) -> f64 {
        lock(&self.ledger).done / self.cost.max(1) as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Backend;
    use crate::progress::watched;

    /// With no memory, every way of halving a tile is needed. The public settings cannot go so low.
    #[test]
    fn tiles_that_are_halved_again_and_again_lose_nothing() {
        for backend in Backend::available() {
            for (n, total) in [(9, 352), (12, 14_200), (13, 73_712), (14, 365_596)] {
                let engine = Engine { backend, threads: 2, memory: Some(0) };
                let (counted, reports) =
                    watched(|watch| count(&Puzzle::new(n).unwrap(), Shard::WHOLE, engine, watch));
                assert_eq!(counted, Ok(total));
                assert!(reports.is_sorted());
            }
        }
    }
}
