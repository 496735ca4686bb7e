//! One solution: an exact search under constraints, and local repair for large plain boards.

mod board;
mod exact;
mod matching;
mod repair;

use crate::backend::Backend;
use crate::error::{Error, error};
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use board::Board;
use fastrand::Rng;

/// The limits under constraints. The search holds every free square, so rows are squared in memory.
const MAX_SIZE: usize = 100_000;
const MAX_OPEN_ROWS: usize = 2_000;
/// Below this size a plain board has too few queens to swap with, and the exact search is instant.
const REPAIR_FROM: usize = 200;

pub fn find(puzzle: &Puzzle, seed: u64, backend: Backend, watch: &mut Watch) -> Result<Vec<u32>, Error> {
    let (n, mut rng) = (puzzle.size(), Rng::with_seed(seed));
    if puzzle.is_plain() && n >= REPAIR_FROM {
        return Ok(repair::solve(n, &mut rng, watch)?);
    }
    if n > MAX_SIZE {
        return Err(error!(
            TooLarge,
            "n is {n}, but with placed queens or blocked squares find stops at n = {MAX_SIZE}"
        ));
    }
    let mut columns = puzzle.placed_columns()?;
    puzzle.check_partial(|row| columns[row as usize])?;
    let open = columns.iter().filter(|&&column| column == Puzzle::OPEN).count();
    if open > MAX_OPEN_ROWS {
        return Err(error!(
            TooLarge,
            "{open} rows lack a queen, but with placed queens or blocked squares find fills at most {MAX_OPEN_ROWS}"
        ));
    }
    let mut board = Board::new(puzzle, &columns, watch)?;
    if !exact::solve(&mut board, backend, &mut rng, watch)? {
        return Err(error!(NoSolution, "the puzzle has no solution: the search ruled out every placement"));
    }
    board.queens().for_each(|queen| columns[queen.row as usize] = queen.column);
    Ok(columns)
}
