//! The Rust interface's traits and iterators.

mod common;

use common::{oracle, plain, random_puzzle};
use fastrand::Rng;
use nqueens_core::{ErrorKind, Puzzle, Square};
use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[test]
fn a_for_loop_gets_every_solution_of_a_cloned_solver() {
    let (solver, mut boards) = (plain(8).clone(), Vec::new());
    for solution in solver.solutions().unwrap() {
        let solution = solution.unwrap();
        let printed: Puzzle = solution.to_string().parse().unwrap();
        assert!(
            printed.queens().iter().map(|queen| queen.column as usize).eq(solution.columns().iter().copied())
        );
        boards.push(Vec::from_iter(solution.columns().iter().map(|&column| column as u8)));
    }
    assert_eq!(boards, oracle(&solver.puzzle));
}

#[test]
fn the_columns_of_every_call_can_be_checked_and_ranked() {
    let mut solver = plain(8);
    solver.generate().unwrap();
    let (solution, drawn) = (solver.solution().unwrap(), solver.samples().next().unwrap().unwrap());
    let bytes = solver.solutions().unwrap().collect().unwrap();
    let ranks = [
        solver.rank(&solution),
        solver.rank(drawn.columns()),
        solver.rank(&solver.find().unwrap()),
        solver.rank(&bytes),
    ];
    assert!(ranks.iter().all(|rank| *rank == Ok(0)) && solver.puzzle.check(&[usize::MAX; 8]).is_err());
    while let Some(step) = solver.next_step().unwrap() {
        solver.puzzle.apply(&step).unwrap();
    }
    assert!(solver.puzzle.sorted_queens().unwrap().into_iter().eq(solution.squares()));
}

#[test]
fn a_printed_puzzle_reads_back_equal() {
    let mut rng = Rng::with_seed(10);
    let mut puzzles = Vec::from_iter(
        (1..=40).cycle().take(400).chain([101, 150]).map(|n| random_puzzle(&mut rng, n, n / 2)),
    );
    puzzles.extend([1, 2, 100, 101, Puzzle::MAX_SIZE].map(|n| plain(n).puzzle));
    for puzzle in puzzles {
        assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
    }
}

#[test]
fn equality_ignores_order_and_repeats_and_nothing_else() {
    let parse = |text: &str| format!("letting n = 4 letting {text}").parse::<Puzzle>().unwrap();
    assert_eq!(parse("init = [[1,1],[2,3],[1,1]]"), parse("init = [[2,3],[1,1]]"));
    assert_ne!(parse("init = [[1,1]]"), parse("blocks = [[2,2]]"));
    assert_ne!(parse("blocks = [[1,1]]"), parse("blocks = []"));
    assert_ne!(plain(4).puzzle, plain(5).puzzle);
    assert_eq!(HashSet::<&Square>::from_iter(parse("init = [[1,1],[2,3],[1,1]]").queens()).len(), 2);
}

#[test]
fn a_stream_keeps_failing_after_a_panic_in_its_callback() {
    for threads in [1, 2] {
        let mut solver = plain(24);
        solver.threads = threads;
        let mut solutions = solver.solutions().unwrap();
        let read =
            || while !solutions.next_batch_with(usize::MAX, &mut |_| panic!("a bug")).unwrap().is_empty() {};
        assert!(catch_unwind(AssertUnwindSafe(read)).is_err());
        for _ in 0..3 {
            assert_eq!(solutions.next_batch(1).unwrap_err().kind(), ErrorKind::Internal);
        }
    }
}
