//! Counts solutions until there are enough.

use super::exact::Exact;
use super::layout::Layout;
use super::position::Position;
use super::quick::{Ending, Quick};
use super::{Finder, QUICK_STEPS, set_up};
use crate::bits::Bits;
use crate::error::Error;
use crate::lines::both_diagonals;
use crate::puzzle::{Puzzle, Square};

/// How many pairs of rows `doublings` tries. About one pair in a hundred can trade columns. With fewer tries, large
/// boards would more often be counted one solution at a time.
const TRIES: usize = 200_000;

/// Returns the count, or `most` if the count is greater. Returns `None` if it would have to visit more than `patience`
/// solutions to know.
pub fn count_up_to(
    finder: &mut Finder,
    puzzle: &Puzzle,
    most: u64,
    patience: u64,
) -> Result<Option<u64>, Error> {
    let mut count = 0;
    let mut is_short = |_: &_| {
        count += 1;
        count < most
    };
    if most == 0
        || Quick::of(puzzle).is_some_and(|board| {
            board.search(QUICK_STEPS, &[], &mut finder.rng, &mut is_short) != Ending::OutOfSteps
        })
    {
        return Ok(Some(count));
    }
    let Some(solution) = finder.try_find(puzzle)? else { return Ok(Some(0)) };
    if 1u128 << doublings(finder, puzzle, &solution)? >= most.into() {
        return Ok(Some(most));
    } else if most > patience {
        return Ok(None);
    }
    list_within(finder, puzzle, (u64::MAX, 0), (most, 0), &mut Vec::new())
}

/// Returns the count, up to `most`, if the exact search finishes within about `budget` steps. It may take up to `extra`
/// more for as long as it expects those to be enough. `all` then holds every solution, one after the other. It is left
/// empty if they would take more than `most_kept` columns.
pub fn list_within(
    finder: &mut Finder,
    puzzle: &Puzzle,
    (budget, extra): (u64, u64),
    (most, most_kept): (u64, usize),
    all: &mut Vec<u16>,
) -> Result<Option<u64>, Error> {
    let (board, placed) = set_up(puzzle, finder.notation, finder.watch)?;
    all.clear();
    let layout = Layout::new(&board)?;
    let position = Position::new(&board, layout.as_ref(), finder.backend, &mut finder.rng)?;
    let mut exact = Exact::new(position, None, &mut finder.rng);
    let mut count = 0;
    let expected = |exact: &Exact| exact.steps as f64 + exact.steps_left(exact.steps, 1.0 - exact.left());
    while exact.steps < budget || expected(&exact) < budget.saturating_add(extra) as f64 {
        match exact.run(budget / 8, finder.watch)? {
            None => continue,
            Some(false) => return Ok(Some(count)),
            Some(true) => count += 1,
        }
        let start = all.len();
        if count * placed.len() as u64 <= most_kept as u64 {
            all.try_reserve(placed.len())?;
            all.extend(placed.iter().map(|&column| column as u16));
            for queen in exact.position.queens()?.into_iter().map(|cell| board.square(cell)) {
                all[start + queen.row as usize] = queen.column as u16;
            }
        } else {
            all.clear();
        }
        if count == most || !exact.reject() {
            return Ok(Some(count));
        }
    }
    Ok(None)
}

/// Finds up to 64 pairs of queens that can trade columns, such that no two pairs have a row or a diagonal in common.
/// Each pair can trade whatever the others do, so each doubles the number of known solutions. On a large board that
/// soon passes any `most`.
fn doublings(finder: &mut Finder, puzzle: &Puzzle, solution: &[u32]) -> Result<u32, Error> {
    let n = solution.len();
    let diagonals = |row: usize, column: u32| both_diagonals(n, row, column as usize).map(|line| n + line);
    // The rows that may not move, and then the diagonals in use.
    let mut taken = Bits::new_slowly(5 * n, 0.0, finder.watch)?;
    let is_blocked = puzzle.blocked.index_slowly(finder.watch)?;
    for queen in &puzzle.queens {
        finder.watch.spend(1, || 0.0)?;
        taken.set(queen.row as usize);
    }
    for (row, &column) in solution.iter().enumerate() {
        finder.watch.spend(1, || 0.0)?;
        diagonals(row, column).into_iter().for_each(|line| taken.set(line));
    }
    let mut pairs = 0;
    for _ in 0..TRIES.min(n.saturating_mul(n)) {
        finder.watch.spend(1, || 0.0)?;
        let (one, other) = (finder.rng.u32(..n as u32) as usize, finder.rng.u32(..n as u32) as usize);
        let squares = [(one, solution[other]), (other, solution[one])];
        let lines =
            || squares.into_iter().flat_map(|(row, column)| diagonals(row, column).into_iter().chain([row]));
        // The new squares share a diagonal only if the old ones did.
        if pairs < u64::BITS
            && !lines().any(|line| taken.get(line))
            && !squares.into_iter().any(|(row, column)| is_blocked(Square { row: row as u32, column }))
        {
            lines().for_each(|line| taken.set(line));
            pairs += 1;
        }
    }
    Ok(pairs)
}
