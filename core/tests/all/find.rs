//! Finding one solution, and checking an answer.

use crate::common::{Columns, oracle, plain, random_puzzle, shaped, some_solution, with_queens};
use fastrand::Rng;
use nqueens_core::{Backend, ErrorKind, Solver};
use std::collections::HashSet;

fn is_valid(columns: &[u32]) -> bool {
    let n = columns.len() as i64;
    let distinct = |slope: i64| {
        (0..).zip(columns).map(|(row, &column)| i64::from(column) + slope * row).collect::<HashSet<_>>().len()
    };
    columns.iter().all(|&column| i64::from(column) < n) && [-1, 0, 1].map(distinct) == [columns.len(); 3]
}

#[test]
fn find_agrees_with_the_oracle() {
    let (mut rng, mut outcomes) = (Rng::with_seed(3), [0; 2]);
    for round in 0..1500 {
        let n = rng.usize(1..=40);
        let mut solver = Solver::new(random_puzzle(&mut rng, n, 1 + round % 10));
        solver.seed = rng.u64(..);
        let expected = oracle(&solver.puzzle);
        outcomes[usize::from(expected.is_empty())] += 1;
        match solver.found() {
            Ok(columns) => assert!(
                expected.contains(&columns.iter().map(|&column| column as u8).collect()),
                "{solver:?}"
            ),
            Err(error) => assert!(error.kind() == ErrorKind::NoSolution && expected.is_empty(), "{solver:?}"),
        }
    }
    assert!(outcomes.iter().all(|&outcome| outcome > 100), "{outcomes:?}");
}

/// Backtracking on the row or column with the fewest squares. `count` would not do: it asks `find` first.
fn has_solution(n: usize, free: &[(usize, usize)], queens: usize) -> bool {
    let mut on_line = vec![0; 2 * n];
    free.iter().for_each(|&(row, column)| {
        (on_line[row], on_line[n + column]) = (on_line[row] + 1, on_line[n + column] + 1)
    });
    let lines = Vec::from_iter((0..2 * n).filter(|&line| on_line[line] > 0));
    let Some(&line) = lines.iter().min_by_key(|&&line| on_line[line]).filter(|_| lines.len() == 2 * queens)
    else {
        return queens == 0;
    };
    free.iter().filter(|&&(row, column)| row == line || n + column == line).any(|&(row, column)| {
        let is_safe = |&(down, across): &(usize, usize)| {
            down != row && across != column && down.abs_diff(row) != across.abs_diff(column)
        };
        has_solution(n, &Vec::from_iter(free.iter().copied().filter(is_safe)), queens - 1)
    })
}

/// These take thousands of failures, so the search restarts.
#[test]
fn find_agrees_with_backtracking_on_tight_boards() {
    let (mut rng, mut outcomes) = (Rng::with_seed(4), [0; 2]);
    for _ in 0..60 {
        let blocked = rng.choose_multiple(0..32 * 32, 32 * 32 - 215);
        let solver = shaped(32, |row, column| blocked.contains(&(32 * row + column)));
        let squares = (0..32 * 32).filter(|square| !blocked.contains(square));
        let free = Vec::from_iter(squares.map(|square| (square / 32, square % 32)));
        let is_solvable = has_solution(32, &free, 32);
        outcomes[usize::from(is_solvable)] += 1;
        let found = solver.found().map(|columns| solver.puzzle.check(&columns).unwrap());
        assert_eq!(
            found.map_err(|error| error.kind()),
            if is_solvable { Ok(()) } else { Err(ErrorKind::NoSolution) }
        );
    }
    assert!(outcomes.iter().all(|&outcome| outcome > 5), "{outcomes:?}");
}

/// Each takes long enough to be split into parts. A planted solution shows that no part is lost.
#[test]
fn hard_boards_get_the_same_answer_on_any_threads() {
    let (mut rng, mut refuted) = (Rng::with_seed(6), 0);
    for seed in 0..16 {
        let (planted, is_planted) = (some_solution(60, seed), seed % 2 == 0);
        let free = Vec::from_iter((0..3600).map(|_| rng.u32(..600) < if is_planted { 60 } else { 70 }));
        let mut solver =
            shaped(60, |row, column| !(free[row * 60 + column] || is_planted && planted[row].1 == column));
        let found = solver.found();
        match &found {
            Ok(columns) => solver.puzzle.check(columns).unwrap(),
            Err(error) => {
                assert!(error.kind() == ErrorKind::NoSolution && !is_planted, "seed {seed}: {error}")
            }
        }
        refuted += usize::from(found.is_err());
        for (threads, backend) in [(1, Backend::PORTABLE), (5, Backend::best())] {
            (solver.threads, solver.backend) = (threads, backend);
            assert_eq!(solver.found(), found, "seed {seed}");
        }
    }
    assert!(refuted > 2);
}

#[test]
fn every_plain_board_but_two_and_three_is_solved() {
    for n in (1..=420).chain([1000, 65_537, 1_000_000]) {
        match plain(n).found() {
            Ok(columns) => assert!(columns.len() == n && is_valid(&columns), "n = {n}"),
            Err(error) => assert!(error.kind() == ErrorKind::NoSolution && [2, 3].contains(&n), "n = {n}"),
        }
    }
}

#[test]
fn a_seed_fixes_the_board_and_others_vary_it() {
    for n in [20, 150, 200, 5000] {
        let mut solver = plain(n);
        let mut boards = HashSet::new();
        for (seed, backend) in
            (0..10).flat_map(|seed| Backend::available().map(move |backend| (seed, backend)))
        {
            (solver.seed, solver.backend) = (seed, backend);
            boards.insert(solver.found().unwrap());
        }
        assert_eq!(boards.len(), 10, "n = {n}");
    }
}

/// A plain search would not finish any of these: each has 15 lines that must share 14.
#[test]
fn pigeonholes_are_refuted() {
    let rules: [fn(usize, usize) -> bool; 4] = [
        |row, column| row % 4 == 0 && !(column % 4 == 1 && column < 56),
        |row, column| column % 4 == 0 && !(row % 4 == 1 && row < 56),
        |row, column| (20..35).contains(&row) && !(50..64).contains(&(row + column)),
        |row, column| (20..35).contains(&column) && !(50..64).contains(&(60 + row - column)),
    ];
    for is_blocked in rules {
        let solver = shaped(60, is_blocked);
        assert_eq!(solver.found().unwrap_err().kind(), ErrorKind::NoSolution);
    }
}

#[test]
fn a_pigeonhole_is_counted_and_listed_at_once() {
    let solver = shaped(32, |row, column| row % 2 == 0 && row < 30 && (column % 2 == 0 || column > 28));
    assert_eq!(solver.count(), Ok(0));
    assert_eq!(solver.solutions().unwrap().collect(), Ok(vec![]));
}

#[test]
fn large_boards_with_few_constraints_are_repaired() {
    let mut rng = Rng::with_seed(30);
    for (n, queens, blocks) in
        [(3000, 1, 0), (3000, 500, 100_000), (100_001, 1000, 1000), (1_000_000, 10, 10)]
    {
        let mut solver = with_queens(n, rng.choose_multiple(some_solution(n, 0), queens));
        (0..blocks).map(|_| (rng.usize(..n), rng.usize(..n))).for_each(|(row, column)| {
            if !solver.puzzle.queens().unwrap().iter().any(|queen| queen.row as usize == row) {
                solver.puzzle.block(row, column).unwrap();
            }
        });
        solver.puzzle.check(&solver.found().unwrap()).unwrap();
    }
}

#[test]
fn a_failed_repair_is_no_proof() {
    let mut solver = plain(2100);
    (1..2100).for_each(|column| [7, 9].into_iter().for_each(|row| solver.puzzle.block(row, column).unwrap()));
    assert_eq!(solver.found().unwrap_err().kind(), ErrorKind::TooLarge);
    solver.puzzle.block(9, 0).unwrap();
    assert!(solver.found().unwrap_err().message().contains("every square of row 9"));
}

#[test]
fn a_simple_reason_names_its_lines() {
    for (solver, reason) in [
        (shaped(8, |_, column| column == 5), "every square of column 5"),
        (
            shaped(70, |row, column| [1, 2, 3, 9].contains(&row) && column > 2),
            "rows 1-3, 9 lie on only 3 columns",
        ),
        (shaped(30, |row, column| column < 2 && row != 11), "columns 0-1 lie on only 1 row"),
    ] {
        assert!(solver.found().unwrap_err().message().contains(reason), "{:?}", solver.found());
    }
}

/// The exact search alone would not finish these.
#[test]
fn shaped_boards_are_decided() {
    for n in [30, 32, 64, 90] {
        let corner = shaped(n, |row, column| row < n / 2 && column < n / 2);
        assert!(corner.found().is_err_and(|error| error.kind() == ErrorKind::NoSolution));
        assert_eq!(corner.count_up_to(5), Ok(0));
        assert!(n > 32 || corner.count() == Ok(0) && corner.solutions().unwrap().collect() == Ok(vec![]));
        let holed =
            shaped(n, |row, column| [row, column].iter().all(|line| (n / 3..2 * n / 3).contains(line)));
        holed.puzzle.check(&holed.found().unwrap()).unwrap();
    }
}

#[test]
fn a_sorted_listing_of_a_shaped_board_starts_at_its_least_solution() {
    let mut solver = shaped(26, |row, column| (8..18).contains(&row) && (8..18).contains(&column));
    let first = solver.solutions().unwrap().next_batch(1).unwrap().to_vec();
    solver.puzzle.check(&first).unwrap();
    for (row, column) in first.into_iter().map(usize::from).enumerate() {
        let mut earlier = solver.clone();
        (column..26).for_each(|later| earlier.puzzle.block(row, later).unwrap());
        assert_eq!(earlier.count_up_to(1), Ok(0));
        solver.puzzle.place(row, column).unwrap();
    }
}

#[test]
fn half_of_a_large_board_is_completed() {
    let puzzle = random_puzzle(&mut Rng::with_seed(5), 1000, 500);
    let solver = Solver::new(puzzle);
    solver.puzzle.check(&solver.found().unwrap()).unwrap();
}

#[test]
fn check_agrees_with_the_definition() {
    let puzzle = plain(5).puzzle;
    for code in 0..6u32.pow(5) {
        let columns = [0, 1, 2, 3, 4].map(|row| code / 6u32.pow(row) % 6);
        assert_eq!(puzzle.check(&columns).is_ok(), is_valid(&columns), "{columns:?}");
    }
}

#[test]
fn check_names_the_first_conflict() {
    let mut puzzle = plain(4).puzzle;
    puzzle.place(0, 1).unwrap();
    puzzle.block(3, 2).unwrap();
    for (columns, message) in [
        (
            [0, 1, 2, 3],
            "the queens at row 0, column 0 and at row 1, column 1 attack each other along a diagonal",
        ),
        (
            [3, 0, 1, 1],
            "the queens at row 0, column 3 and at row 2, column 1 attack each other along a diagonal",
        ),
        (
            [1, 3, 1, 0],
            "the queens at row 0, column 1 and at row 2, column 1 attack each other along a column",
        ),
        ([1, 3, -1, 2], "the queen at row 2, column -1 is off the board"),
        ([2, 0, 3, 1], "the puzzle has a queen at row 0, column 1, but the answer has it at row 0, column 2"),
        ([1, 3, 0, 2], "the queen at row 3, column 2 stands on a blocked square"),
    ] {
        let error = puzzle.check(&columns).unwrap_err();
        assert_eq!((error.kind(), error.message()), (ErrorKind::NoSolution, message));
    }
}

/// The exact search seems to make headway here, but would take minutes.
#[test]
fn a_small_shaped_board_gets_the_prices_too() {
    let solver = shaped(20, |row, column| row + column < 10);
    assert!(solver.found().unwrap_err().message().contains("fractions"));
}

/// The first rows are filled greedily, so that the rest only just fits or fails. Each image is the same puzzle.
#[test]
fn tight_boards_are_decided_alike_on_every_back_end() {
    let mut greedy: Vec<usize> = Vec::new();
    for row in 0..21 {
        let is_safe = |&column: &usize| {
            (0..row).all(|above| ![0, row - above].contains(&greedy[above].abs_diff(column)))
        };
        greedy.push((0..).find(is_safe).unwrap());
    }
    for (image, (n, rows, is_solvable)) in
        [(34, 12, false), (43, 15, false), (52, 17, true), (58, 19, true), (61, 21, true)]
            .into_iter()
            .enumerate()
    {
        let mut solver = plain(n);
        for (row, &column) in greedy[..rows].iter().enumerate() {
            let (row, column) = if image & 1 == 0 { (row, column) } else { (column, row) };
            solver.puzzle.place(if image & 2 == 0 { row } else { n - 1 - row }, column).unwrap();
        }
        let found = solver.found();
        assert_eq!(
            found.as_ref().is_ok_and(|columns| solver.puzzle.check(columns).is_ok()),
            is_solvable,
            "n = {n}"
        );
        for backend in nqueens_core::Backend::available() {
            solver.backend = backend;
            assert_eq!(solver.found(), found);
        }
    }
}
