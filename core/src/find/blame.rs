//! Finds placed queens that cannot all stay, in a puzzle with no solution.
//!
//! It removes queens, in ever smaller groups, for as long as the rest still have no solution. Removing a queen never
//! removes a solution, so every queen that is left at the end is needed for the conflict.

use super::Finder;
use crate::error::{Error, error};
use crate::memory::collect_slowly;
use crate::puzzle::{Puzzle, Square, distinct};

pub fn blame(finder: &mut Finder, puzzle: &Puzzle) -> Result<Vec<Square>, Error> {
    let mut probe = puzzle.clone_slowly(finder.watch)?;
    let mut is_solvable = |finder: &mut Finder, queens: Vec<Square>| {
        probe.queens = queens;
        finder.try_find(&probe).map(|found| found.is_some())
    };
    let mut blamed = match puzzle.plain_conflict(finder.watch)? {
        Some(queens) => distinct(queens.into_iter(), finder.watch)?,
        None if finder.try_find(puzzle)?.is_some() => {
            return Err(error!(InvalidArgument, "the puzzle has a solution, so no queen is to blame"));
        }
        None => distinct(puzzle.queens.iter().copied(), finder.watch)?,
    };
    let mut group = blamed.len();
    let rounds = blamed.len().next_power_of_two().ilog2() + 1;
    for round in 0..rounds {
        let mut start = 0;
        while start < blamed.len() {
            finder.watch.pin((f64::from(round) + start as f64 / blamed.len() as f64) / f64::from(rounds));
            let end = blamed.len().min(start + group);
            let rest = collect_slowly(blamed[..start].iter().chain(&blamed[end..]).copied(), finder.watch)?;
            if is_solvable(finder, rest)? {
                start = end;
            } else {
                blamed.drain(start..end);
            }
        }
        group = group.div_ceil(2);
    }
    Ok(blamed)
}
