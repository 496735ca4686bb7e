//! Streams of different puzzles.

use crate::common::{attacks, oracle, plain, turned};
use nqueens_core::{Distinct, ErrorKind, Generated, Level, Puzzle, Recipe, SolutionCount, Square};
use std::collections::HashSet;

#[test]
fn a_stream_keeps_exactly_the_new_puzzles_of_its_seeds_on_any_threads() {
    for (blocked, level) in [(None, None), (Some((0, 0)), Some(Level::Medium)), (Some((0, 1)), None)] {
        let mut solver = plain(7);
        blocked.inspect(|&(row, column)| solver.puzzle.block(row, column).unwrap());
        solver.level = level;
        solver.seed = u64::MAX - 5;
        let (mut seen, mut expected) = (HashSet::new(), Vec::new());
        for seed in (0..60).map(|step| solver.seed.wrapping_add(step)) {
            let mut alone = solver.clone();
            alone.seed = seed;
            alone.generate().unwrap();
            if seen.insert(alone.puzzle.canonical().unwrap()) {
                expected.push((seed, alone.solution().unwrap(), alone.level().ok(), alone.puzzle));
            }
        }
        for threads in [1, 3] {
            solver.threads = threads;
            let made = solver.puzzles(Distinct::Puzzles).unwrap().take(expected.len()).map(Result::unwrap);
            assert_eq!(
                Vec::from_iter(made.map(|made| (made.seed, made.solution, made.level, made.puzzle))),
                expected
            );
        }
    }
}

#[test]
fn distinct_solutions_end_with_the_last_symmetry_class() {
    for (n, classes) in [(1, 1), (4, 1), (8, 12), (9, 46)] {
        assert_eq!(plain(n).puzzles(Distinct::Solutions).unwrap().map(Result::unwrap).count(), classes);
    }
}

fn made(n: usize, recipe: Recipe, excluded: &[Puzzle], limit: usize) -> Vec<Generated> {
    let mut stream = plain(n).puzzles(recipe).unwrap();
    excluded.iter().for_each(|puzzle| stream.exclude(puzzle).unwrap());
    stream.take(limit).map(Result::unwrap).collect()
}

/// The symmetry class of each solution.
fn classes(puzzle: &Puzzle) -> Vec<Puzzle> {
    let class = |columns: Vec<u8>| format!("{columns:?}").parse::<Puzzle>().unwrap().canonical().unwrap();
    oracle(puzzle).into_iter().map(class).collect()
}

#[test]
fn levels_come_in_turn_each_from_its_own_seed_and_share_no_solution() {
    let mut recipe = Recipe::from(Distinct::Solutions);
    recipe.levels = &[Level::Easy, Level::Hard, Level::Easy, Level::Medium];
    let all = made(10, recipe, &[], 40);
    for (made, &level) in all.iter().zip(recipe.levels.iter().cycle()) {
        let mut solver = plain(10);
        (solver.seed, solver.level) = (made.seed, Some(level));
        assert_eq!((solver.generate().unwrap().puzzle, solver.level()), (made.puzzle.clone(), Ok(level)));
    }
    assert_eq!(all.iter().flat_map(|made| classes(&made.puzzle)).collect::<HashSet<_>>().len(), 40);
}

#[test]
fn an_excluded_puzzle_counts_as_made_however_it_is_turned() {
    for distinct in [Distinct::Puzzles, Distinct::Solutions] {
        let all = Vec::from_iter(made(9, distinct.into(), &[], 40).into_iter().map(|made| made.puzzle));
        let mut excluded = Vec::from_iter(
            all[..25].iter().map(|puzzle| turned(puzzle, |Square { row, column }| (column, 8 - row))),
        );
        excluded.push(Puzzle::new(10).unwrap());
        assert!(made(9, distinct.into(), &excluded, 15).iter().map(|made| &made.puzzle).eq(&all[25..]));
    }
    let mut open = Puzzle::new(9).unwrap();
    open.place(0, 0).unwrap();
    let mut started = plain(9).puzzles(Recipe::default()).unwrap();
    assert!(started.next().is_some() && started.exclude(&open).is_err());
    let rest = made(9, Recipe::default(), &[open.clone()], 46);
    let (rest, taken): (HashSet<_>, HashSet<_>) =
        (rest.iter().flat_map(|made| classes(&made.puzzle)).collect(), classes(&open).into_iter().collect());
    assert!(rest.is_disjoint(&taken) && rest.len() + taken.len() == 46);
}

#[test]
fn the_naive_solver_agrees_on_puzzles_with_no_solution_or_several() {
    for (n, is_blocked) in (4..=11).flat_map(|n| [(n, false), (n, true)]).skip(2) {
        for solutions in [SolutionCount::None, SolutionCount::Several] {
            let mut solver = plain(n);
            is_blocked.then(|| solver.puzzle.block(0, 0).unwrap());
            let mut recipe = Recipe::default();
            recipe.solutions = solutions;
            let all = Vec::from_iter(solver.puzzles(recipe).unwrap().take(30).map(Result::unwrap));
            assert_eq!(
                all.iter().map(|made| made.puzzle.canonical().unwrap()).collect::<HashSet<_>>().len(),
                all.len()
            );
            assert!(all.len() == 30 || n < 9 && !all.is_empty());
            for Generated { puzzle, solution, level, .. } in all {
                let count = oracle(&puzzle).len();
                assert!(level.is_none() && puzzle.blocked() == solver.puzzle.blocked());
                if solutions == SolutionCount::Several {
                    assert!(count > 1 && puzzle.check(&solution).is_ok(), "{puzzle}");
                } else {
                    assert!(count == 0 && solution.is_empty() && looks_solvable(&puzzle), "{puzzle}");
                }
            }
        }
    }
}

/// Whether no queen attacks another, and each row and column has a queen or an open square.
fn looks_solvable(puzzle: &Puzzle) -> bool {
    let n = puzzle.size() as u32;
    let (queens, blocked) = (puzzle.queens().unwrap(), puzzle.blocked().unwrap());
    let is_open = |row, column| {
        let square = Square { row, column };
        !blocked.contains(&square) && !queens.iter().any(|&queen| attacks(queen, square))
    };
    queens.iter().all(|queen| is_open(queen.row, queen.column))
        && (0..n)
            .all(|line| (0..n).any(|other| is_open(line, other)) && (0..n).any(|other| is_open(other, line)))
}

#[test]
fn a_puzzle_that_is_complete_cannot_be_spoilt() {
    let mut recipe = Recipe::default();
    recipe.solutions = SolutionCount::Several;
    assert_eq!(plain(1).puzzles(recipe).unwrap().next().unwrap().unwrap_err().kind(), ErrorKind::GaveUp);
}
