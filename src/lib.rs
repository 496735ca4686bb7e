//! Counts, lists and completes N-Queens boards.
//!
//! ```
//! use nqueens::{Puzzle, Solver};
//!
//! let mut solver = Solver::new(Puzzle::new(8)?);
//! assert_eq!(solver.count()?, 92);
//!
//! solver.puzzle.place(0, 0)?;
//! let mut solutions = solver.solutions()?;
//! assert_eq!(solutions.next_batch(1)?, [0, 4, 7, 5, 2, 6, 1, 3]);
//!
//! let columns = solver.find()?;
//! solver.puzzle.check(&columns)?;
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! Rows and columns start at 0, and a solution is one column for each row. The C interface is
//! documented in `include/nqueens.h`.

mod backend;
mod error;
#[allow(unsafe_code)]
mod ffi;
mod find;
mod memory;
mod progress;
mod puzzle;
mod search;
mod solver;

pub use backend::Backend;
pub use error::{Error, ErrorKind};
pub use progress::Report;
pub use puzzle::{Puzzle, Square};
pub use search::{Order, Shard};
pub use solver::{Solutions, Solver};
