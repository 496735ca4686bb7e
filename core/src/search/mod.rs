//! All solutions: splitting a puzzle into tasks, the kernels, and counting and listing with them.

mod batches;
mod colours;
mod count;
mod halves;
mod list;
mod parity;
mod shards;
mod small;
mod tasks;
mod threads;
mod wide;
mod workers;

pub(crate) use count::{count, count_by_square, count_enough, fastest_split, shortfall};
pub use shards::{Shard, Split};
pub(crate) use {
    batches::{InHand, polled, run_batch},
    list::{Oracle, Stream},
    tasks::task::WIDEST,
    workers::{Engine, lock, threads_for},
};

pub(crate) use small::{SmallBoard, is_small_and_plain, visit_plain};

use crate::error::Halt;

/// Called every few microseconds of work; an error ends that work.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Halt>;
