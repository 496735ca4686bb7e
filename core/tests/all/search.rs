//! Counting and listing, against the naive oracle and the published numbers.

use crate::common::{
    CLASSES, TOTALS, listed, oracle, plain, random_puzzle, settings, some_solution, with_queens,
};
use fastrand::Rng;
use nqueens_core::{Backend, ErrorKind, Order, Solver};
use std::ops::ControlFlow::Break;
use std::time::Duration;

const ORDERS: [Order; 3] = [Order::Ascending, Order::Descending, Order::Any];

fn agrees_in_every_setting(mut solver: Solver, expected: &[Vec<u8>]) {
    for (backend, threads) in settings([1, 2, 5]) {
        (solver.backend, solver.threads) = (backend, threads);
        assert_eq!(solver.count().unwrap(), expected.len() as u64, "{solver:?}");
        for order in ORDERS {
            solver.order = order;
            let mut boards = listed(&solver);
            match order {
                Order::Ascending => {}
                Order::Descending => boards.reverse(),
                Order::Any => boards.sort(),
            }
            assert!(boards == expected, "{solver:?}");
        }
    }
}

#[test]
fn plain_boards_agree_with_the_oracle() {
    for n in 1..=13 {
        agrees_in_every_setting(plain(n), &oracle(&plain(n).puzzle));
    }
}

#[test]
fn constrained_boards_agree_with_the_oracle_at_every_size() {
    let mut rng = Rng::with_seed(1);
    for n in 1..=32 {
        let mut solutions = 0;
        for open in [3, 7, 10, 11, if n > 20 { 14 } else { 9 }, if n > 26 { 15 } else { 8 }] {
            let puzzle = random_puzzle(&mut rng, n, open);
            let expected = oracle(&puzzle);
            solutions += expected.len();
            agrees_in_every_setting(Solver::new(puzzle), &expected);
        }
        assert!(solutions > 0 || TOTALS[n - 1] == 0, "nothing was tested at n = {n}");
    }
}

#[test]
fn unique_gives_the_least_board_of_each_class() {
    let turn = |board: &Vec<u8>| {
        (0..board.len() as u8)
            .map(|row| board.iter().rev().position(|&column| column == row).unwrap() as u8)
            .collect()
    };
    for n in 1..=11 {
        let mut expected = oracle(&plain(n).puzzle);
        expected.retain(|board| {
            let mut turns = std::iter::successors(Some(board.clone()), |board| Some(turn(board))).take(4);
            turns.all(|image| *board <= image && board.iter().le(image.iter().rev()))
        });
        let mut solver = plain(n);
        solver.unique = true;
        agrees_in_every_setting(solver, &expected);
    }
}

#[test]
fn counts_are_the_published_ones() {
    for (n, total) in (1..).zip(TOTALS) {
        let mut solver = plain(n);
        assert_eq!(solver.count().unwrap(), total, "n = {n}");
        solver.unique = true;
        if let Some(&classes) = CLASSES.get(n - 1) {
            assert_eq!(solver.count().unwrap(), classes, "n = {n}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn every_back_end_and_thread_count_gives_the_same_large_counts() {
    for (backend, threads) in settings([1, 2, 7, 40]) {
        for n in 14..=17 {
            let mut solver = plain(n);
            (solver.backend, solver.threads) = (backend, threads);
            assert_eq!(solver.count().unwrap(), TOTALS[n - 1], "{solver:?}");
        }
    }
}

/// The kernel counts these 17 rows as one task, but lists them in many small ones.
#[test]
fn the_largest_tasks_count_what_is_listed() {
    for n in [22, 25, 30] {
        let mut solver = with_queens(n, some_solution(n, 0).drain(8..n - 9));
        (solver.threads, solver.order) = (1, Order::Any);
        let listed = solver.solutions().unwrap().collect().unwrap().len() / n;
        assert!(listed > 1000);
        assert_eq!(solver.count().unwrap(), listed as u64);
    }
}

#[test]
#[ignore = "slow"]
fn a_count_passes_32_bits() {
    assert_eq!(plain(19).count().unwrap(), 4_968_057_848);
}

/// Ascending and strict, so the boards are distinct. Returns how many there were, and the cancellations.
fn read_ascending_while_cancelling(solver: &Solver) -> (u64, u32) {
    let (mut solutions, n) = (solver.solutions().unwrap(), solver.puzzle.size());
    let (mut last, mut total, mut cancellations) = (vec![0; n], 0, 0);
    // The first call starts the clock, so after this nap a report is due on a machine of any speed.
    let mut nap = Some(Duration::from_millis(100));
    loop {
        let batch = solutions.next_batch_with(1000, &mut |_| Break(()));
        nap.take().into_iter().for_each(std::thread::sleep);
        match batch {
            Ok([]) => return (total, cancellations),
            Ok(batch) => {
                for board in batch.chunks(n) {
                    assert!(*board > *last);
                    last.copy_from_slice(board);
                    total += 1;
                }
                solver.puzzle.check(&last).unwrap();
            }
            Err(error) => {
                assert_eq!(error.kind(), ErrorKind::Cancelled);
                cancellations += 1;
            }
        }
    }
}

#[test]
fn a_cancelled_listing_resumes_with_nothing_lost_or_repeated() {
    // The first is kept and sorted, and the second is streamed.
    for (n, threads) in [(15, 1), (16, 3)] {
        let mut solver = plain(n);
        (solver.threads, solver.backend) = (threads, Backend::at_most("sse4.2").unwrap());
        let (total, cancellations) = read_ascending_while_cancelling(&solver);
        assert_eq!(total, TOTALS[n - 1]);
        assert!(cancellations > 0);
    }
}

#[test]
fn the_widest_boards_start_in_every_order() {
    // OEIS A141843.
    let first = [
        0, 2, 4, 1, 3, 8, 10, 12, 14, 5, 17, 23, 25, 29, 24, 30, 27, 31, 26, 28, 15, 18, 9, 7, 16, 11, 20, 6,
        13, 22, 19, 21,
    ];
    for (n, order) in [31, 32].into_iter().flat_map(|n| ORDERS.map(|order| (n, order))) {
        let mut solver = plain(n);
        solver.order = order;
        let mut solutions = solver.solutions().unwrap();
        let board = solutions.next_batch(1).unwrap();
        solver.puzzle.check(board).unwrap();
        match (n, order) {
            (32, Order::Ascending) => assert_eq!(board, first),
            (32, Order::Descending) => assert_eq!(board, first.map(|column| 31 - column)),
            _ => {}
        }
    }
}

/// OEIS A000170 and A002562.
#[test]
fn published_totals_give_the_published_classes_and_no_neighbour_does() {
    let larger = [
        (21, 314_666_222_712, 39_333_324_973),
        (22, 2_691_008_701_644, 336_376_244_042),
        (24, 227_514_171_973_736, 28_439_272_956_934),
    ];
    for (n, total, classes) in
        (1..).zip(TOTALS).zip(CLASSES).map(|((n, total), classes)| (n, total, classes)).chain(larger)
    {
        let classes_of =
            |total: u64| plain(n).classes_with(total.into(), &mut |_| std::ops::ControlFlow::Continue(()));
        assert_eq!(classes_of(total), Ok(classes.into()), "n = {n}");
        assert!(classes_of(total + 4).is_err());
    }
}

/// With little memory it is streamed, and with much it is kept. By default it changes from one to the other on the way.
#[test]
#[ignore = "slow"]
fn a_sorted_listing_is_the_same_with_any_memory() {
    let listing = |memory, skipped| {
        let mut solver = plain(16);
        solver.memory = memory;
        let mut solutions = solver.solutions().unwrap();
        solutions.skip(skipped).unwrap();
        solutions.collect().unwrap()
    };
    let streamed = listing(28 << 20, 0);
    assert!(listing(96 << 20, 0) == streamed && listing(0, 0) == streamed);
    // This one changes over among the mirrored boards.
    assert!(listing(0, 9_000_001) == streamed[16 * 9_000_001..]);
}
