//! Error bars are true, and draws are fair.

use crate::common::{Columns, plain, random_puzzle, shaped, some_solution, with_queens};
use fastrand::Rng;
use nqueens_core::{Backend, ErrorKind, Solver};
use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow::Continue;

/// A board of 17 with many squares blocked and a queen placed. It has too many open rows to be counted at once.
fn constrained(blocked: usize) -> Solver {
    let blocked = Rng::with_seed(5).choose_multiple(17..17 * 17, blocked);
    let mut solver = shaped(17, |row, column| blocked.contains(&(17 * row + column)));
    solver.puzzle.place(0, 4).unwrap();
    solver
}

/// Each row has so many free squares side by side, and they start two columns further on than in the row above.
fn banded(n: usize, width: usize) -> Solver {
    shaped(n, |row, column| (column + 2 * (n - row)) % n >= width)
}

/// A solved board in which so many pairs of queens may trade columns, each whatever the others do.
fn swaps(n: usize, pairs: usize) -> Solver {
    let (columns, mut rng) = (plain(n).solution().unwrap(), Rng::with_seed(7));
    let diagonals = |(row, column): (usize, usize)| [row + column, 3 * n + column - row];
    let mut taken = HashSet::<usize>::from_iter(columns.iter().copied().enumerate().flat_map(diagonals));
    let mut partners = vec![None; n];
    while partners.iter().flatten().count() < 2 * pairs {
        let (one, other) = (rng.usize(..n), rng.usize(..n));
        let needed = [(one, columns[other]), (other, columns[one])].map(diagonals).concat();
        if partners[one].or(partners[other]).is_none() && !needed.iter().any(|line| taken.contains(line)) {
            taken.extend(needed);
            (partners[one], partners[other]) = (Some(other), Some(one));
        }
    }
    shaped(n, |row, column| column != columns[row] && column != columns[partners[row].unwrap_or(row)])
}

#[test]
fn a_sparse_board_with_many_solutions_is_estimated_and_drawn_from() {
    let solver = swaps(500, 40);
    let estimate = solver.estimate(0.05).unwrap();
    assert!(
        estimate.exact.is_none() && (estimate.ln - 40.0 * 2f64.ln()).abs() <= estimate.error,
        "{estimate}"
    );
    let drawn = HashSet::<_>::from_iter(solver.samples().take(50).map(Result::unwrap));
    assert!(drawn.len() == 50 && drawn.iter().all(|solution| solver.puzzle.check(solution).is_ok()));
}

/// The slope of this fit is the proven constant (Simkin; Nobel, Agrawal and Boyd).
#[test]
#[ignore = "slow"]
fn large_boards_agree_with_the_asymptotic_fit() {
    for n in [100, 300, 1000] {
        let factorial: f64 = (1..=n).map(|factor| (factor as f64).ln()).sum();
        let fit = factorial - 0.944001 * n as f64 + 0.940144 - 0.29 / n as f64;
        let estimate = plain(n).estimate(0.1).unwrap();
        assert!((estimate.ln - fit).abs() < 4.0 * estimate.error, "{n}: {estimate}");
    }
}

#[test]
#[ignore = "slow"]
fn about_95_in_100_lie_within_two_errors_and_none_beyond_five() {
    let counted =
        [plain(16), constrained(30), banded(20, 12)].map(|solver| (solver.count().unwrap() as f64, solver));
    for (count, mut solver) in counted {
        let misses = Vec::from_iter((0..200).map(|seed| {
            solver.seed = seed;
            let estimate = solver.estimate(0.1).unwrap();
            assert!(estimate.error > 0.0 && estimate.error <= 0.1);
            (estimate.ln - count.ln()).abs() / estimate.error
        }));
        let within = misses.iter().filter(|&&errors| errors < 2.0).count();
        assert!(
            (184..=196).contains(&within) && misses.iter().all(|&errors| errors < 5.0),
            "{within} of {count}"
        );
    }
}

#[test]
#[ignore = "slow"]
fn the_first_rough_estimate_has_an_error_that_is_wide_enough() {
    for mut solver in [plain(16), constrained(30), banded(20, 12)] {
        let count = solver.count().unwrap() as f64;
        let misses = Vec::from_iter((0..200).map(|seed| {
            let mut first = None;
            solver.seed = seed;
            let keep_the_first = &mut |rough| _ = first.get_or_insert(rough);
            let last = solver.estimate_with(0.9, keep_the_first, &mut |_| Continue(())).unwrap();
            let first = first.unwrap_or(last);
            (first.ln - count.ln()).abs() / first.error
        }));
        let within = misses.iter().filter(|&&errors| errors < 2.0).count();
        assert!(within >= 190 && misses.iter().all(|&errors| errors < 4.0), "{within} of {count}");
    }
}

#[test]
#[ignore = "slow"]
fn a_board_on_which_runs_are_hopeless_is_refused() {
    let solver = shaped(60, |row, column| (15..45).contains(&row) && (15..45).contains(&column));
    assert!(solver.estimate(0.3).unwrap_err().message().contains("too rare"));
}

#[test]
fn a_seed_gives_the_same_on_any_threads_and_back_end() {
    [24, 70].map(plain).into_iter().for_each(is_the_same_on_any_threads_and_back_end);
}

fn is_the_same_on_any_threads_and_back_end(mut solver: Solver) {
    let expected = (solver.estimate(0.2).unwrap(), solver.drawn(3).unwrap());
    expected.1.chunks(solver.puzzle.size()).for_each(|board| solver.puzzle.check(board).unwrap());
    for (backend, threads) in Backend::available().zip([1, 3, 2, 5]) {
        (solver.backend, solver.threads) = (backend, threads);
        assert_eq!((solver.estimate(0.2).unwrap(), solver.drawn(3).unwrap()), expected);
    }
}

/// Runs agree on this board only after a while, and each draw from them would be slow.
#[test]
fn a_board_that_is_quick_to_list_is_drawn_from_its_list() {
    let solutions = Vec::from_iter(plain(26).samples().take(8).map(Result::unwrap));
    let solver = shaped(26, |row, column| solutions.iter().all(|solution| solution[row] != column));
    let mut samples = solver.samples();
    samples.prepare(&mut |_| std::ops::ControlFlow::Continue(())).unwrap();
    assert!(samples.has_one_ready());
}

#[test]
fn few_solutions_are_counted_and_none_is_a_proof() {
    let (mut rng, mut outcomes) = (Rng::with_seed(6), [0; 2]);
    for n in (20..400).step_by(5) {
        let solver = Solver::new(random_puzzle(&mut rng, n, 9));
        let count = solver.count_up_to(1000).unwrap();
        let expected = if count == 0 { Err(ErrorKind::NoSolution) } else { Ok(Some(count)) };
        assert_eq!(
            solver.estimate(0.1).map(|estimate| estimate.exact).map_err(|error| error.kind()),
            expected
        );
        outcomes[usize::from(count == 0)] += 1;
    }
    assert!(outcomes.iter().all(|&outcome| outcome > 3), "{outcomes:?}");
}

/// How many standard deviations the chi-square of so many draws for each solution is from its mean.
fn unfairness(solver: &Solver, total: usize, each: usize) -> f64 {
    let (boards, mut times) = (solver.drawn(total * each).unwrap(), HashMap::<_, f64>::new());
    boards.chunks(solver.puzzle.size()).for_each(|board| *times.entry(board).or_default() += 1.0);
    times.keys().for_each(|board| solver.puzzle.check(board).unwrap());
    let squares: f64 = times.values().map(|times| times * times).sum();
    let (chi_square, freedom) = (squares / each as f64 - (total * each) as f64, total as f64 - 1.0);
    (chi_square - freedom) / (2.0 * freedom).sqrt()
}

#[test]
#[ignore = "slow"]
fn every_solution_is_drawn_as_often() {
    let wide = with_queens(40, some_solution(40, 0).into_iter().skip(14));
    let ranked = wide.count_up_to(1000).unwrap() as usize;
    let approximate = constrained(88).count().unwrap() as usize;
    assert!(
        (10..1000).contains(&ranked) && constrained(88).estimate(0.5).unwrap().exact.is_none(),
        "{ranked} {approximate}"
    );
    for (solver, total, each) in [
        (plain(8), 92, 200),
        (wide, ranked, 50),
        (constrained(88), approximate, 1),
        (swaps(200, 14), 1 << 14, 1),
    ] {
        assert!(unfairness(&solver, total, each).abs() < 4.0);
    }
}

#[test]
#[ignore = "slow"]
fn each_square_gets_its_share_of_the_draws() {
    const DRAWS: usize = 2500;
    for solver in [plain(18), constrained(30)] {
        let (n, counts) = (solver.puzzle.size(), solver.count_by_square().unwrap());
        let (total, mut drawn) = (counts[..n].iter().sum::<u64>() as f64, vec![0.0; n * n]);
        for (index, column) in solver.drawn(DRAWS).unwrap().into_iter().enumerate() {
            drawn[index % n * n + column as usize] += 1.0;
        }
        for (count, drawn) in counts.into_iter().zip(drawn) {
            let (share, draws) = (count as f64 / total, DRAWS as f64);
            assert!((drawn - draws * share).abs() <= 4.5 * (draws * share * (1.0 - share)).sqrt());
        }
    }
}
