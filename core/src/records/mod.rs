//! The results of shards as lines of JSON, and their sum.
//!
//! This needs the feature `records`. Unlike the rest of the crate, it allocates as Rust usually does.
//!
//! ```
//! # use nqueens_core::{Puzzle, Shard, Solver, records::{Record, Tally}};
//! let (mut solver, mut tally) = (Solver::new(Puzzle::new(10)?), Tally::default());
//! for index in 0..3 {
//!     solver.shard = Shard::new(index, 3)?;
//!     let line = Record::new(&solver, solver.count()?).to_string();
//!     tally.add_file(line.as_bytes(), "a shard")?;
//! }
//! assert_eq!(tally.total()?, 724);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod record;
mod tally;

pub use record::{Record, Run};
#[doc(hidden)]
pub use tally::lines;
pub use tally::{MergeError, Missing, Tally};
