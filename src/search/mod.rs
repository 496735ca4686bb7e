//! All solutions: splitting a puzzle into tasks, the vector kernel, and counting and listing with it.

mod chunk;
mod classes;
mod count;
mod kernel;
mod keys;
mod listing;
mod lists;
mod pairs;
mod plan;
mod shard;
mod stencil;
mod stream;
mod symmetry;
mod tables;
mod tally;
mod task;
mod walk;
mod workers;

pub use shard::Shard;
pub use walk::Order;
pub(crate) use {classes::classes, count::count, stream::Stream, task::MAX_SIZE, workers::Engine};

use crate::error::Halt;

/// Called every few microseconds of work; an error ends that work.
type Poll<'a> = &'a mut dyn FnMut() -> Result<(), Halt>;
