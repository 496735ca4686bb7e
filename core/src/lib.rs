//! Counts, lists and completes N-Queens boards.
//!
//! ```
//! use nqueens_core::{Puzzle, Solver};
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
//! # Ok::<(), nqueens_core::Error>(())
//! ```
//!
//! A [`Puzzle`] is a board with any placed queens and blocked squares. A [`Solver`] answers questions about it, and a
//! [`Solution`] has the column of each row's queen. Rows and columns count from 0.

#[doc(hidden)]
pub mod available;
mod backend;
mod bits;
mod error;
mod estimate;
mod find;
mod formats;
mod grades;
pub mod limits;
mod lines;
mod memory;
mod order;
mod progress;
mod puzzle;
#[cfg(feature = "records")]
pub mod records;
mod search;
mod solver;
mod steps;

pub use backend::Backend;
pub use error::{Error, ErrorKind};
pub use estimate::Estimate;
pub use formats::{Entries, Entry, Format, Worksheet};
pub use grades::{Grade, Grading, Verdict, grade};
pub use order::Order;
pub use progress::Report;
pub use puzzle::{Marks, Puzzle, Solution, Square};
pub use search::{Shard, Split};
pub use solver::{
    Distinct, Generated, Puzzles, Recipe, Samples, SolutionCount, SolutionIter, Solutions, Solver,
};
pub use steps::{Explanation, Level, Line, Rule, Step};

// Hidden items, here and elsewhere, are for our own front ends and tests. They may change in any release.
#[doc(hidden)]
pub use {
    formats::{
        Form, Picture, Printer, Text, boards_in,
        display::{append, write_pieces},
        json::{Exact, Quoted},
    },
    grades::Grades,
};
