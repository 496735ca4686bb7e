//! Boards of more than 32 rows, most of which have their queen.

use crate::common::{Columns, by_square, listed, oracle, plain, random_puzzle, some_solution, with_queens};
use fastrand::Rng;
use nqueens_core::{Backend, ErrorKind, Order, Solver};

/// A solution of a plain board, less the queens of its first rows.
fn opened(n: usize, open: usize) -> Solver {
    with_queens(n, some_solution(n, 0).into_iter().skip(open))
}

#[test]
fn every_question_agrees_with_the_oracle() {
    let (rng, backends) = (&mut Rng::with_seed(5), Vec::from_iter(Backend::available()));
    let (mut solutions, mut unsolvable) = (0, 0);
    for case in 0..120 {
        let n = [33, 34, 40, 64, 65, 100, 255, 256][case % 8].min(if case < 24 { 256 } else { 70 });
        let mut solver = Solver::new(random_puzzle(rng, n, case % 18));
        (solver.backend, solver.threads) = (backends[case % backends.len()], 1 + case % 3);
        let mut expected = oracle(&solver.puzzle);
        (solutions, unsolvable) = (solutions + expected.len(), unsolvable + usize::from(expected.is_empty()));
        assert_eq!(solver.count(), Ok(expected.len() as u64), "case {case}");
        assert_eq!(solver.count_up_to(1500), Ok(expected.len().min(1500) as u64));
        assert_eq!(solver.count_by_square(), Ok(by_square(n, &expected)), "case {case}");

        solver.order = Order::Any;
        let mut in_any_order = listed(&solver);
        in_any_order.sort();
        assert_eq!(in_any_order, expected, "case {case}");
        for order in [Order::Ascending, Order::Descending] {
            solver.order = order;
            assert_eq!(listed(&solver), expected, "case {case}");
            for position in [rng.usize(..=expected.len()), expected.len()] {
                let mut stream = solver.solutions().unwrap();
                stream.skip(position as u64).unwrap();
                assert_eq!(stream.collect(), Ok(expected[position..].concat()), "case {case}");
                assert!(expected.get(position).is_none_or(|board| solver.rank(board) == Ok(position as u64)));
            }
            expected.reverse();
        }
    }
    assert!(solutions > 1000 && unsolvable > 5, "{solutions} solutions, {unsolvable} unsolvable");
}

#[test]
fn a_generated_puzzle_is_counted_and_listed() {
    for seed in 0..5 {
        let mut solver = plain(40);
        solver.seed = seed;
        solver.generate().unwrap();
        assert_eq!(solver.count(), Ok(1));
        assert!(listed(&solver).concat().into_iter().map(u32::from).eq(solver.found().unwrap()));
    }
}

/// These are long enough to be shared among threads. With one more open row, each square's count is a smaller count.
#[test]
#[ignore = "slow"]
fn large_counts_add_up() {
    let mut solver = opened(200, 25);
    solver.threads = 3;
    let total = solver.count().unwrap();
    assert!(total > 200_000 && solver.count_up_to(total - 1) == Ok(total - 1), "{total}");
    assert_eq!(listed(&solver).len() as u64, total);
    let by_square = solver.count_by_square().unwrap();
    assert!(by_square.chunks(200).all(|row| row.iter().sum::<u64>() == total));
    for (column, &count) in by_square[..200].iter().enumerate() {
        let mut smaller = solver.clone();
        smaller.puzzle.place(0, column).unwrap();
        assert_eq!(smaller.count(), Ok(count));
    }
}

#[test]
fn each_limit_is_named() {
    let refusal = |error: nqueens_core::Error| {
        (error.kind() == ErrorKind::TooLarge).then(|| error.to_string()).unwrap()
    };
    assert!(opened(2000, 12).count().unwrap() > 0 && opened(2000, 32).count_up_to(5000) == Ok(5000));
    assert_eq!(opened(256, 32).solutions().unwrap().next_batch(1).unwrap().len(), 256);
    assert!(refusal(opened(100, 33).count().unwrap_err()).starts_with("33 rows have no queen"));
    assert!(refusal(opened(2001, 3).count().unwrap_err()).ends_with("counting stops at n = 2000"));
    assert!(refusal(opened(257, 3).solutions().unwrap_err()).ends_with("listing stops at n = 256"));
    let mut sharded = opened(33, 3);
    sharded.shard = nqueens_core::Shard::new(0, 2).unwrap();
    assert!(refusal(sharded.count().unwrap_err()).contains("shards"));
}
