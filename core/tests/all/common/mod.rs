//! The naive oracle, and random puzzles to try against it.

pub mod answers;
pub mod forms;
pub mod rules;

use fastrand::Rng;
use nqueens_core::{Backend, Error, Puzzle, Solver, Square};
use std::ops::ControlFlow::Continue;

/// OEIS A000170 and A002562, from n = 1.
pub const TOTALS: [u64; 18] =
    [1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104, 666090624];
pub const CLASSES: [u64; 16] = [1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955];

pub fn plain(n: usize) -> Solver {
    Solver::new(Puzzle::new(n).unwrap())
}

pub fn shaped(n: usize, is_blocked: impl Fn(usize, usize) -> bool) -> Solver {
    let mut solver = plain(n);
    let squares = (0..n * n).map(|index| (index / n, index % n));
    for (row, column) in squares.filter(|&(row, column)| is_blocked(row, column)) {
        solver.puzzle.block(row, column).unwrap();
    }
    solver
}

pub fn with_queens(n: usize, queens: impl IntoIterator<Item = (usize, usize)>) -> Solver {
    let mut solver = plain(n);
    queens.into_iter().for_each(|(row, column)| solver.puzzle.place(row, column).unwrap());
    solver
}

/// The queens of the solution that a seed gives.
pub fn some_solution(n: usize, seed: u64) -> Vec<(usize, usize)> {
    let mut solver = plain(n);
    solver.seed = seed;
    solver.solution().unwrap().iter().copied().enumerate().collect()
}

/// Results as bare columns, which are easy to compare.
pub trait Columns {
    fn found(&self) -> Result<Vec<u32>, Error>;
    fn drawn(&self, boards: usize) -> Result<Vec<u32>, Error>;
}

impl Columns for Solver {
    fn found(&self) -> Result<Vec<u32>, Error> {
        self.solution_columns(&mut |_| Continue(()))
    }

    fn drawn(&self, boards: usize) -> Result<Vec<u32>, Error> {
        self.samples().take_columns(boards, &mut |_| Continue(()))
    }
}

pub fn attacks(one: Square, other: Square) -> bool {
    let (down, across) = (one.row.abs_diff(other.row), one.column.abs_diff(other.column));
    one != other && (down == 0 || across == 0 || down == across)
}

/// Every solution in ascending order, by backtracking over squares.
pub fn oracle(puzzle: &Puzzle) -> Vec<Vec<u8>> {
    fn extend(rows: &[Vec<Square>], board: &mut Vec<Square>, all: &mut Vec<Vec<u8>>) {
        let Some((row, rest)) = rows.split_first() else {
            return all.push(board.iter().map(|queen| queen.column as u8).collect());
        };
        for &square in row {
            if !board.iter().any(|&queen| attacks(queen, square)) {
                board.push(square);
                extend(rest, board, all);
                board.pop();
            }
        }
    }
    let n = puzzle.size() as u32;
    let (queens, blocked) = (puzzle.queens().unwrap(), puzzle.blocked().unwrap());
    let is_free =
        |square: &Square| !blocked.contains(square) && !queens.iter().any(|&queen| attacks(queen, *square));
    let rows: Vec<Vec<_>> =
        (0..n).map(|row| (0..n).map(|column| Square { row, column }).filter(is_free).collect()).collect();
    let mut all = Vec::new();
    extend(&rows, &mut Vec::new(), &mut all);
    all
}

/// A board with at most `open` rows to fill, and some blocked squares. Most can be completed.
pub fn random_puzzle(rng: &mut Rng, n: usize, open: usize) -> Puzzle {
    let mut source = plain(n);
    source.seed = rng.u64(..);
    let columns = source.found().unwrap_or_else(|_| (0..n as u32).collect());
    let mut rows: Vec<_> = (0..n).collect();
    // Open rows that lie together, as at the end of a sorted listing, share the most diagonals.
    if rng.bool() {
        rng.shuffle(&mut rows)
    } else {
        rows.rotate_left(rng.usize(..n))
    }
    let mut puzzle = source.puzzle;
    for &row in &rows[open.min(n)..] {
        puzzle.place(row, columns[row] as usize).unwrap();
    }
    if rng.u8(..10) == 0 {
        puzzle.place(rng.usize(..n), rng.usize(..n)).unwrap();
    }
    for _ in 0..[1, n, n * n / 3][rng.usize(..3)] {
        let (row, column) = (rng.usize(..n), rng.usize(..n));
        if columns[row] as usize != column || rng.u8(..20) == 0 {
            puzzle.block(row, column).unwrap();
        }
    }
    puzzle
}

pub fn turned(puzzle: &Puzzle, turn: impl Fn(Square) -> (u32, u32)) -> Puzzle {
    let mut image = Puzzle::new(puzzle.size()).unwrap();
    let square = |&square: &Square| Square { row: turn(square).0, column: turn(square).1 };
    puzzle.queens().unwrap().iter().rev().for_each(|queen| image.place_at(square(queen)).unwrap());
    puzzle.blocked().unwrap().iter().for_each(|blocked| image.block_at(square(blocked)).unwrap());
    image
}

pub fn listed(solver: &Solver) -> Vec<Vec<u8>> {
    let flat = solver.solutions().unwrap().collect().unwrap();
    flat.chunks(solver.puzzle.size()).map(<[u8]>::to_vec).collect()
}

/// Each back end with each of these numbers of threads.
pub fn settings<const N: usize>(threads: [usize; N]) -> impl Iterator<Item = (Backend, usize)> {
    Backend::available().flat_map(move |backend| threads.map(|threads| (backend, threads)))
}

/// How many of the solutions use each square.
pub fn by_square(n: usize, solutions: &[Vec<u8>]) -> Vec<u64> {
    let mut counts = vec![0; n * n];
    for (row, &column) in solutions.iter().flat_map(|board| board.iter().enumerate()) {
        counts[row * n + usize::from(column)] += 1;
    }
    counts
}
