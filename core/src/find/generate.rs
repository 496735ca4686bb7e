//! A puzzle with one solution. It starts from a whole solution, and takes away each queen in turn unless
//! some other solution would then fit. Taking more away only lets more fit, so each that stays is needed.

use super::Finder;
use crate::error::Error;
use crate::memory::{push, sort_slowly};
use crate::puzzle::{Puzzle, Square};

/// The queens to add.
pub fn generate(finder: &mut Finder, puzzle: &Puzzle) -> Result<Vec<Square>, Error> {
    let (solution, placed) = (finder.find(puzzle)?, puzzle.placed_columns_slowly(finder.watch)?);
    let (mut probe, given) = (puzzle.clone_slowly(finder.watch)?, puzzle.queens().len());
    probe.queens.try_reserve_exact(puzzle.size() - given.min(puzzle.size()))?;
    for (row, column) in (0..).zip(solution) {
        finder.watch.spend(1, || 0.0)?;
        if placed[row as usize] == Puzzle::OPEN {
            push(&mut probe.queens, Square { row, column })?;
            let last = probe.queens.len() - 1;
            probe.queens.swap(last, given + finder.rng.u32(..=(last - given) as u32) as usize);
        }
    }
    let added = probe.queens.len() - given;
    drop(placed);
    // From the last down, so that what `swap_remove` moves has been tried already.
    for place in (given..probe.queens.len()).rev() {
        finder.watch.pin(1.0 - (place + 1 - given) as f64 / added as f64);
        let queen = probe.queens.swap_remove(place);
        probe.blocked.add(queen)?;
        let is_needed = finder.try_find(&probe)?.is_some();
        probe.blocked.take_back_last();
        if is_needed {
            probe.queens.push(queen);
        }
    }
    probe.queens.drain(..given);
    sort_slowly(&mut probe.queens, finder.watch)?;
    Ok(probe.queens)
}
