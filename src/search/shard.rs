//! Divides a count into shards.
//!
//! Users store shard results, so this split is frozen, with the root tasks it starts from. It uses
//! only integers, and nothing that is tuned: not the kernel's sizes, nor the walk's choice of line.

use super::task::{Task, bits};
use crate::error::{Error, Halt, error};
use crate::memory::push;

/// Each shard gets about this many pieces, from all over the search, so that their sizes even out.
const PIECES: u64 = 6;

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
    pub(super) fn select(self, roots: Vec<Task>) -> Result<Vec<Task>, Halt> {
        if self == Self::WHOLE {
            return Ok(roots);
        }
        let (index, shards) = (u64::from(self.index), u64::from(self.shards));
        let mut mine = (0..).map(|lap| lap * shards + (index + lap) % shards).peekable();
        let (mut tasks, mut first, total) = (Vec::new(), 0, roots.iter().map(size).sum());
        for root in roots {
            let pieces = (u128::from(PIECES * shards) * size(&root)).div_ceil(total) as u64;
            while let Some(piece) = mine.next_if(|&piece| piece < first + pieces) {
                cut(root, piece - first, pieces, &mut tasks)?;
            }
            first += pieces;
        }
        Ok(tasks)
    }
}

/// The chance that a square picked at random in each open row is free, from 1 to 2^64 + 1.
fn size(task: &Task) -> u128 {
    let free = bits(task.open_rows).map(|row| u128::from(task.free_squares[row].count_ones()));
    1 + free.fold(1 << 64, |chance, free| chance * free / task.n as u128)
}

/// Adds piece `index` of `pieces` of a task, dividing the squares of its most central open row.
fn cut(task: Task, index: u64, pieces: u64, tasks: &mut Vec<Task>) -> Result<(), Halt> {
    let row = bits(task.open_rows).min_by_key(|&row| task.off_centre(row));
    let Some(row) = row.filter(|_| pieces > 1) else {
        return if index == 0 { Ok(push(tasks, task)?) } else { Ok(()) };
    };
    let squares = u64::from(task.free_squares[row].count_ones());
    for (square, child) in (0..).zip(task.children(row)) {
        if pieces <= squares && square % pieces == index {
            push(tasks, child)?;
        } else if pieces > squares && square == index % squares {
            cut(child, index / squares, (pieces - square).div_ceil(squares), tasks)?;
        }
    }
    Ok(())
}
