//! Makes a puzzle with one solution. It starts from a whole solution, and tries to remove each queen in turn. A queen
//! stays if removing it would allow a second solution. Later removals only allow more solutions, so every queen that
//! stays is still needed at the end.
//!
//! FROZEN for sizes up to `FROZEN_UP_TO`, because users store seeds. The result may depend only on `Dice` and on exact
//! answers, never on which solution a search meets first. `docs/formats.md` has the definition.

use super::Finder;
use crate::error::{Error, Halt, error};
use crate::memory::{copied, push, sort_slowly};
use crate::puzzle::{Puzzle, Square};
use crate::steps::{Board, Level};

const FROZEN_UP_TO: usize = 64;
/// How many solutions are tried for a level. It may be raised, but never lowered: a seed that gave a puzzle must go on
/// giving it.
pub const ATTEMPTS: usize = 10_000;

/// The random generator SplitMix64. It is written out here because a crate's generator might change.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    /// Appends a square, and swaps it with a random one, which may be itself.
    pub fn shuffle_in(&mut self, squares: &mut Vec<Square>, square: Square) -> Result<(), Halt> {
        push(squares, square)?;
        let last = squares.len() - 1;
        squares.swap(last, self.below(last + 1));
        Ok(())
    }
}

/// The queens of a random solution that the puzzle lacks, in a random order.
fn fill(finder: &mut Finder, puzzle: &Puzzle, dice: &mut Dice) -> Result<Vec<Square>, Error> {
    let n = puzzle.size() as u32;
    let mut solution = finder.find(puzzle)?;
    let placed = puzzle.placed_columns_slowly(finder.watch)?;
    let mut squares = Vec::new();
    if puzzle.size() > FROZEN_UP_TO {
        for (row, column) in (0..).zip(solution) {
            finder.watch.spend(1, || 0.0)?;
            if placed[row as usize] == Puzzle::OPEN {
                dice.shuffle_in(&mut squares, Square { row, column })?;
            }
        }
        return Ok(squares);
    }
    (0..n * n)
        .try_for_each(|index| dice.shuffle_in(&mut squares, Square { row: index / n, column: index % n }))?;
    let mut probe = puzzle.try_clone()?;
    for square in squares {
        if probe.queens.iter().any(|queen| queen.shares_a_line(square)) {
            continue;
        }
        push(&mut probe.queens, square)?;
        if solution[square.row as usize] != square.column {
            match finder.try_find(&probe)? {
                Some(other) => solution = other,
                // No later search need try this square.
                None => probe.queens.pop().map_or(Ok(()), |square| probe.blocked.add(square))?,
            }
        }
    }
    Ok(copied(&probe.queens[puzzle.queens.len()..])?)
}

/// A generated puzzle.
pub struct Made {
    /// The queens to add, in order.
    pub clues: Vec<Square>,
    /// The queens of the solution that the given puzzle lacks. The clues are among them.
    pub filling: Vec<Square>,
}

/// It adds to `tries` each solution that it tries for a level.
pub fn generate(
    finder: &mut Finder,
    puzzle: &Puzzle,
    seed: u64,
    level: Option<Level>,
    tries: &mut u64,
) -> Result<Made, Error> {
    let dice = &mut Dice(seed);
    let Some(level) = level else { return attempt(finder, puzzle, dice, None) };
    let given = Board::of(puzzle)?;
    for tried in 0..ATTEMPTS {
        *tries += 1;
        finder.watch.pin(tried as f64 / ATTEMPTS as f64);
        let made = attempt(finder, puzzle, dice, Some(level))?;
        let mut board = given.clone();
        made.clues.iter().for_each(|&queen| board.place(queen));
        let reached = board.reasoned_level(level, finder.watch)?.unwrap_or(Level::Expert);
        if reached == level {
            return Ok(made);
        } else if made.clues.is_empty() {
            return Err(error!(
                GaveUp,
                "the puzzle is {reached} already, and more queens cannot make it {level}"
            ));
        }
    }
    Err(error!(
        GaveUp,
        "gave up: found no {level} puzzle in {ATTEMPTS} tries; small boards, and those with few open squares, lack some levels"
    ))
}

/// Finds queens that leave one solution, such that the puzzle has this level or a lower one.
pub fn attempt(
    finder: &mut Finder,
    puzzle: &Puzzle,
    dice: &mut Dice,
    level: Option<Level>,
) -> Result<Made, Error> {
    let added = fill(finder, puzzle, dice)?;
    let mut probe = puzzle.clone_slowly(finder.watch)?;
    let given = puzzle.queens.len();
    probe.queens.try_reserve_exact(added.len())?;
    for &queen in &added {
        finder.watch.spend(1, || 0.0)?;
        probe.queens.push(queen);
    }
    // From the last down, so that what `swap_remove` moves has been tried already.
    for place in (given..probe.queens.len()).rev() {
        if level.is_none() {
            finder.watch.pin(1.0 - (place + 1 - given) as f64 / added.len() as f64);
        }
        let queen = probe.queens.swap_remove(place);
        probe.blocked.add(queen)?;
        let has_another = finder.try_find(&probe)?.is_some();
        probe.blocked.take_back_last();
        let is_needed = match level {
            Some(level) if !has_another && level < Level::Expert => {
                Board::of(&probe)?.reasoned_level(level, finder.watch)?.is_none()
            }
            _ => has_another,
        };
        if is_needed {
            probe.queens.push(queen);
        }
    }
    probe.queens.drain(..given);
    sort_slowly(&mut probe.queens, finder.watch)?;
    Ok(Made { clues: probe.queens, filling: added })
}
