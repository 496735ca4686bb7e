//! Counts, lists and completes N-Queens boards.
//!
//! ```
//! use nqueens::{Puzzle, Solver};
//!
//! let mut solver = Solver::new(Puzzle::new(8)?);
//! assert_eq!(solver.count()?, 92);
//!
//! solver.puzzle.place(0, 0)?;
//! for solution in solver.solutions()? {
//!     println!("{}\n", solution?);
//! }
//!
//! let solution = solver.solution()?;
//! solver.puzzle.check(&solution)?;
//! # Ok::<(), nqueens::Error>(())
//! ```
//!
//! Rows and columns start at 0, and a solution is one column for each row. The C interface is
//! documented in `include/nqueens.h`. A Rust program that needs none of it can depend on
//! `nqueens-core`, which has the same items.

#[allow(unsafe_code)]
mod ffi;

pub use nqueens_core::*;
