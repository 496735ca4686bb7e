//! Makes a puzzle with no solution, or with several, by changing one queen of a puzzle that has one. So all three kinds
//! look alike.

use super::Finder;
use super::generate::{ATTEMPTS, Dice, Made, attempt};
use crate::bits::Bits;
use crate::error::{Error, ensure, error};
use crate::memory::collect;
use crate::puzzle::{Puzzle, Square};

/// Removes a queen. Each was needed, so that leaves several solutions.
pub fn with_several(finder: &mut Finder, puzzle: &Puzzle, seed: u64) -> Result<Made, Error> {
    less_one(finder, puzzle, &mut Dice(seed))
}

/// Moves a queen to an open square, such that every row and column keeps an open square but no solution is left.
pub fn with_none(finder: &mut Finder, puzzle: &Puzzle, seed: u64, tries: &mut u64) -> Result<Made, Error> {
    let dice = &mut Dice(seed);
    for _ in 0..ATTEMPTS {
        *tries += 1;
        let mut clues = less_one(finder, puzzle, dice)?.clues;
        let mut probe = puzzle.clone_slowly(finder.watch)?;
        probe.place_all(&clues)?;
        let open = open_squares(finder, &probe, dice)?;
        let open_rows = probe.open_rows()?;
        for &queen in &open {
            finder.watch.spend(open.len(), || 0.0)?;
            let mut lines = Bits::new(2 * puzzle.size())?;
            for square in open.iter().filter(|square| !square.shares_a_line(queen)) {
                lines.set(square.row as usize);
                lines.set(puzzle.size() + square.column as usize);
            }
            if lines.ones().count() < 2 * (open_rows - 1) {
                continue;
            }
            probe.place_at(queen)?;
            if finder.try_find(&probe)?.is_none() {
                clues.insert(clues.partition_point(|&clue| clue < queen), queen);
                return Ok(Made { clues, filling: Vec::new() });
            }
            probe.clear(queen.row as usize, queen.column as usize)?;
        }
    }
    Err(error!(
        GaveUp,
        "gave up: in {ATTEMPTS} tries, each puzzle with no solution had a line with no open square"
    ))
}

/// The clues keep their room, so that one can be put back without allocating.
fn less_one(finder: &mut Finder, puzzle: &Puzzle, dice: &mut Dice) -> Result<Made, Error> {
    let mut made = attempt(finder, puzzle, dice, None)?;
    ensure!(
        !made.clues.is_empty(),
        GaveUp,
        "the puzzle has exactly one solution already, so no added queen can be changed"
    );
    made.clues.remove(dice.below(made.clues.len()));
    Ok(made)
}

/// The squares that are neither blocked nor attacked, in a random order.
fn open_squares(finder: &mut Finder, puzzle: &Puzzle, dice: &mut Dice) -> Result<Vec<Square>, Error> {
    let n = puzzle.size();
    let mut taken = Bits::new(6 * n)?;
    puzzle.queens.iter().flat_map(|queen| queen.lines(n)).for_each(|line| taken.set(line));
    let is_blocked = puzzle.blocked.index_slowly(finder.watch)?;
    let open_columns =
        collect((0..n as u32).filter(|&column| !taken.get(Square { row: 0, column }.lines(n)[1])))?;
    let mut open = Vec::new();
    for row in (0..n as u32).filter(|&row| !taken.get(Square { row, column: 0 }.lines(n)[0])) {
        finder.watch.spend(open_columns.len(), || 0.0)?;
        for square in open_columns.iter().map(|&column| Square { row, column }) {
            if !is_blocked(square) && !square.lines(n).into_iter().any(|line| taken.get(line)) {
                dice.shuffle_in(&mut open, square)?;
            }
        }
    }
    Ok(open)
}
