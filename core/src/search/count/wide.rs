//! Counts a wide board on all threads, in all and for each square.

use super::joining::{self, Visitor};
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::{collect, filled};
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::Poll;
use crate::search::halves::Join;
use crate::search::tasks::task::{Task, WIDEST};
use crate::search::wide::{STEPS_PER_POLL, Wide};
use crate::search::workers::{Engine, lock};
use std::sync::Mutex;

/// The calling thread first tries so many steps alone, which take about as long as sharing the work out would.
const STEPS_ALONE: u32 = 1 << 18;
/// A task with less than this share of the search goes to the kernel. A lower value costs time on small searches, and a
/// higher one leaves threads idle at the end.
const GRAIN: f64 = 1.0 / 2048.0;

struct Counting {
    kernel: Wide,
    enough: u64,
    /// By the rows and columns of the frame.
    by_square: Mutex<Vec<[u128; WIDEST]>>,
}

impl Visitor for Counting {
    fn is_leaf(task: &Task) -> bool {
        task.share < GRAIN
    }

    fn visit(&self, task: &Task, _: &mut Join, poll: Poll) -> Result<u64, Halt> {
        let mut tallies = [[0; WIDEST]; WIDEST];
        let count = self.kernel.count(task, self.enough, &mut tallies, poll)?;
        if count > 0 {
            for (row, sums) in lock(&self.by_square)[..task.n].iter_mut().enumerate() {
                if task.open_rows >> row & 1 == 0 {
                    sums[usize::from(task.queens[row])] += u128::from(count);
                }
                bits(task.free_squares[row])
                    .for_each(|column| sums[column] += u128::from(tallies[row][column]));
            }
        }
        Ok(count)
    }
}

/// It may stop early with any number that is at least `enough`. It also calls `each` with the row and the column of every
/// square that the placed queens leave open, and the solutions with a queen there.
pub fn count(
    puzzle: &Puzzle,
    enough: u128,
    engine: Engine,
    watch: &mut Watch,
    each: &mut dyn FnMut(usize, usize, u128),
) -> Result<u128, Halt> {
    let Some(root @ Task { frame: Some(frame), .. }) = Task::of(puzzle) else { return Ok(0) };
    let counting = Counting {
        kernel: Wide::new(&root, &frame, engine.backend)?,
        enough: enough.try_into().unwrap_or(u64::MAX),
        by_square: Mutex::new(filled(frame.lines, [0; WIDEST])?),
    };
    let mut polls = 0..STEPS_ALONE / STEPS_PER_POLL;
    let alone = counting
        .visit(&root, &mut Join::new(engine.backend), &mut || polls.next().map(drop).ok_or(Halt::TooBig));
    watch.spend((polls.start * STEPS_PER_POLL) as usize, || 0.0)?;
    let (total, counting) = match alone {
        Err(Halt::TooBig) => joining::count(collect([root])?, counting, enough, engine, watch)?,
        count => (count?.into(), counting),
    };
    for (&row, sums) in frame.rows.iter().zip(lock(&counting.by_square).iter()) {
        frame.columns[..frame.lines]
            .iter()
            .zip(sums)
            .for_each(|(&column, &sum)| each(row.into(), column.into(), sum));
    }
    Ok(total)
}
