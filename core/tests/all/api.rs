//! The Rust interface's traits and iterators.

use crate::common::{oracle, plain};
use nqueens_core::{Backend, Error, ErrorKind, Order, Puzzle, Shard, Solutions, Solver, Square};
use std::ops::ControlFlow::{Break, Continue};
use std::panic::{AssertUnwindSafe, RefUnwindSafe, UnwindSafe, catch_unwind};

/// This does not build if a type loses a trait that programs rely on.
const _: () = {
    const fn shared<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
    const fn plain_data<T: Copy + Eq + std::fmt::Debug>() {}
    shared::<(Backend, Error, Puzzle, Solutions, Solver)>();
    plain_data::<(ErrorKind, Order, Shard, Square)>();
};

#[test]
fn a_for_loop_gets_every_solution_of_a_cloned_solver() {
    let (solver, mut boards) = (plain(8).clone(), Vec::new());
    for solution in solver.solutions().unwrap() {
        let solution = solution.unwrap();
        let printed: Puzzle = solution.to_string().parse().unwrap();
        assert!(printed.queens().unwrap().into_iter().eq(solution.squares()));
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
    let ranks = [solver.rank(&solution), solver.rank(drawn.columns()), solver.rank(&bytes)];
    assert!(ranks.iter().all(|rank| *rank == Ok(0)) && solver.puzzle.check(&[usize::MAX; 8]).is_err());
    while let Some(step) = solver.next_step().unwrap() {
        solver.puzzle.apply(&step).unwrap();
    }
    assert!(solver.puzzle.queens().unwrap().into_iter().eq(solution.squares()));
}

#[test]
fn equality_ignores_order_and_repeats_and_nothing_else() {
    let parse = |text: &str| format!("letting n = 4 letting {text}").parse::<Puzzle>().unwrap();
    assert_eq!(parse("init = [[1,1],[2,3],[1,1]]"), parse("init = [[2,3],[1,1]]"));
    assert_ne!(parse("init = [[1,1]]"), parse("blocks = [[2,2]]"));
    assert_ne!(parse("blocks = [[1,1]]"), parse("blocks = []"));
    assert_ne!(plain(4).puzzle, plain(5).puzzle);
    assert_eq!(
        parse("init = [[2,3],[1,1],[2,3]]").queens().unwrap(),
        [(1, 1), (2, 3)].map(|(row, column)| Square { row, column })
    );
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

/// Cancels at every second chance, and returns what came in between.
fn despite_cancels<T>(
    items: usize,
    mut next: impl FnMut(nqueens_core::Report) -> Result<T, Error>,
) -> Vec<T> {
    let (mut all, mut has_cancelled) = (Vec::new(), false);
    while all.len() < items {
        let may_cancel = !std::mem::take(&mut has_cancelled);
        match next(&mut |_| if may_cancel { Break(()) } else { Continue(()) }) {
            Ok(item) => all.push(item),
            Err(error) if error.kind() == ErrorKind::Cancelled => has_cancelled = true,
            Err(error) => panic!("{error}"),
        }
    }
    all
}

#[test]
fn draws_go_on_where_they_were_after_a_cancel() {
    let (solver, mut draws) = (plain(100), plain(100).samples());
    let expected: Result<Vec<_>, _> = solver.samples().take(20).collect();
    assert_eq!(Ok(despite_cancels(20, |report| draws.next_with(report))), expected);
}
