//! Hints, blame, generating, counts by square and positions, against the naive oracle.

use crate::common::{TOTALS, attacks, by_square, oracle, plain, random_puzzle};
use fastrand::Rng;
use nqueens_core::{ErrorKind, Order, Puzzle, Solver, Square};
use std::ops::ControlFlow::Break;

/// Plain boards, and puzzles of every size with few enough open rows for the oracle.
fn cases(seed: u64, largest: usize) -> impl Iterator<Item = (Solver, Vec<Vec<u8>>)> {
    let mut rng = Rng::with_seed(seed);
    let random = (1..=largest)
        .cycle()
        .take(240)
        .enumerate()
        .map(move |(round, n)| random_puzzle(&mut rng, n, 2 + round % 11));
    (1..=12)
        .map(|n| plain(n).puzzle)
        .chain(random)
        .map(|puzzle| (Solver::new(puzzle.clone()), oracle(&puzzle)))
}

/// Whether the puzzle has a solution with only these of its queens.
fn can_stay<'a>(puzzle: &Puzzle, queens: impl IntoIterator<Item = &'a Square>) -> bool {
    let mut fewer = plain(puzzle.size()).puzzle;
    puzzle.blocked().unwrap().into_iter().for_each(|square| fewer.block_at(square).unwrap());
    queens.into_iter().for_each(|&queen| fewer.place_at(queen).unwrap());
    !oracle(&fewer).is_empty()
}

#[test]
fn counts_up_to_a_limit_and_hints_agree_with_the_oracle() {
    for (solver, all) in cases(40, 80) {
        let total = all.len() as u64;
        for most in [0, 1, 2, total.saturating_sub(1), total, total + 1, u64::MAX] {
            assert_eq!(solver.count_up_to(most), Ok(total.min(most)), "{solver:?}");
        }
        let possible = Vec::from_iter(
            by_square(solver.puzzle.size(), &all).into_iter().map(|count| u8::from(count > 0)),
        );
        let expected = if total == 0 { Err(ErrorKind::NoSolution) } else { Ok(possible) };
        assert_eq!(solver.hints().map_err(|error| error.kind()), expected, "{solver:?}");
    }
}

#[test]
fn a_limit_ends_counts_that_would_never_end() {
    for (n, most) in [(24, 1_000_000), (32, 5000), (40, 3000), (2000, u64::MAX), (1_000_000, u64::MAX)] {
        assert_eq!(plain(n).count_up_to(most), Ok(most));
    }
    let mut solver = plain(30);
    solver.unique = true;
    assert_eq!(solver.count_up_to(100), Ok(100));
    solver.puzzle = plain(9).puzzle;
    assert_eq!([45, 47, u64::MAX].map(|most| solver.count_up_to(most).unwrap()), [45, 46, 46]);
}

#[test]
fn on_a_large_board_one_queen_rules_out_only_her_lines() {
    let mut solver = plain(130);
    solver.puzzle.place(0, 0).unwrap();
    let is_possible =
        |index: usize| index == 0 || index >= 130 && !index.is_multiple_of(130) && index / 130 != index % 130;
    assert!(solver.hints().unwrap().into_iter().eq((0..130 * 130).map(|index| u8::from(is_possible(index)))));
}

#[test]
fn blamed_queens_cannot_all_stay_and_none_is_needless() {
    let (mut rng, mut sizes) = (Rng::with_seed(41), [0; 4]);
    for n in (2..=10).cycle().take(900) {
        let mut solver = plain(n);
        for _ in 0..rng.usize(..n) {
            let (row, column) = (rng.usize(..n), rng.usize(..n));
            let square = Square { row: row as u32, column: column as u32 };
            let is_attacked = |&queen: &Square| queen == square || attacks(queen, square);
            if rng.u8(..10) == 0 || !solver.puzzle.queens().unwrap().iter().any(is_attacked) {
                solver.puzzle.place(row, column).unwrap();
            } else {
                solver.puzzle.block(column, row).unwrap();
            }
        }
        let Ok(blamed) = solver.blame() else {
            assert!(
                solver.blame().unwrap_err().kind() == ErrorKind::InvalidArgument
                    && !oracle(&solver.puzzle).is_empty()
            );
            continue;
        };
        assert!(blamed.iter().all(|queen| solver.puzzle.queens().unwrap().contains(queen)));
        assert!(!can_stay(&solver.puzzle, &blamed));
        for spared in &blamed {
            assert!(can_stay(&solver.puzzle, blamed.iter().filter(|&queen| queen != spared)));
        }
        sizes[blamed.len().min(3)] += 1;
    }
    assert!(sizes.iter().all(|&size| size > 5), "{sizes:?}");
}

#[test]
fn a_generated_puzzle_has_one_solution_and_no_needless_queen() {
    for (seed, (mut solver, all)) in (0..).zip(cases(42, 70)) {
        let before = solver.puzzle.clone();
        solver.seed = seed;
        if let Err(error) = solver.generate() {
            assert!(error.kind() == ErrorKind::NoSolution && all.is_empty() && solver.puzzle == before);
            continue;
        }
        let earlier = before.queens().unwrap();
        let (given, added): (Vec<_>, Vec<_>) =
            solver.puzzle.queens().unwrap().into_iter().partition(|queen| earlier.contains(queen));
        let fits = |board: &Vec<u8>, queen: &Square| u32::from(board[queen.row as usize]) == queen.column;
        let left = |spared| {
            all.iter()
                .filter(|board| added.iter().all(|queen| Some(queen) == spared || fits(board, queen)))
                .count()
        };
        assert!(given == earlier && left(None) == 1 && added.iter().all(|queen| left(Some(queen)) > 1));
    }
}

#[test]
fn counts_by_square_agree_with_the_oracle() {
    for (solver, all) in cases(43, 32).chain([(plain(13), oracle(&plain(13).puzzle))]) {
        assert_eq!(solver.count_by_square(), Ok(by_square(solver.puzzle.size(), &all)), "{solver:?}");
    }
    assert!(plain(16).count_by_square().unwrap().chunks(16).all(|row| row.iter().sum::<u64>() == TOTALS[15]));
}

#[test]
fn skips_and_ranks_agree_with_the_oracle() {
    let mut rng = Rng::with_seed(44);
    for (mut solver, mut all) in cases(44, 32) {
        for order in [Order::Ascending, Order::Descending] {
            solver.order = order;
            let (mut solutions, mut position) = (solver.solutions().unwrap(), 0);
            while position <= all.len() {
                let skip = rng.usize(..=all.len() / 3);
                solutions.skip(skip as u64).unwrap();
                let next = all.get(position + skip).map_or(&[][..], Vec::as_slice);
                assert_eq!(solutions.next_batch(1), Ok(next), "{solver:?}");
                assert!(next.is_empty() || solver.rank(next) == Ok((position + skip) as u64));
                position += skip + 1;
            }
            solutions.skip(u64::MAX).unwrap();
            assert_eq!(solutions.next_batch(1), Ok(&[][..]));
            all.reverse();
        }
    }
}

#[test]
fn a_cancel_leaves_the_stream_and_the_puzzle_as_they_were() {
    let (mut solver, stop) = (plain(24), &mut |_| Break(()));
    let mut solutions = solver.solutions().unwrap();
    assert_eq!(solutions.skip_with(1 << 50, stop).unwrap_err().kind(), ErrorKind::Cancelled);
    assert_eq!(solutions.next_batch(1), solver.solutions().unwrap().next_batch(1));
    assert_eq!(solver.count_by_square_with(stop).unwrap_err().kind(), ErrorKind::Cancelled);
    solver.puzzle = plain(5000).puzzle;
    assert_eq!(solver.hints_with(stop).unwrap_err().kind(), ErrorKind::Cancelled);
    assert!(
        solver.generate_with(stop).is_err_and(|error| error.kind() == ErrorKind::Cancelled)
            && solver.puzzle.is_plain()
    );
}

#[test]
fn clearing_every_mark_leaves_a_plain_board() {
    let mut puzzle: Puzzle = "Qx\n.x".parse().unwrap();
    puzzle.block(0, 0).unwrap();
    assert!(puzzle.marks(0, 0).is_ok_and(|marks| marks.has_queen && marks.is_blocked));
    [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().for_each(|(row, column)| puzzle.clear(row, column).unwrap());
    assert!(puzzle.is_plain() && puzzle.blocked().unwrap().is_empty());
}
