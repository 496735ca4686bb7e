//! Steps and levels, against the naive rules and the naive oracle; and the frozen definition of `generate`.

use crate::common::rules::Position;
use crate::common::{listed, oracle, plain, random_puzzle, with_queens};
use fastrand::Rng;
use nqueens_core::{ErrorKind, Level, Puzzle, Rule, Solver, Square, Step};
use std::ops::ControlFlow::Break;

fn generated(mut solver: Solver, seed: u64, level: Option<Level>) -> Result<Solver, ErrorKind> {
    (solver.seed, solver.level) = (seed, level);
    solver.generate().map(|_| solver).map_err(|error| error.kind())
}

/// Takes every step that the library gives, each of which must be by the lowest rule that applies.
fn checked_steps(puzzle: &Puzzle) -> (Vec<Step>, Option<ErrorKind>) {
    let (mut solver, all, mut steps) = (Solver::new(puzzle.clone()), oracle(puzzle), Vec::new());
    let is_used =
        &|square: Square| all.iter().any(|board| u32::from(board[square.row as usize]) == square.column);
    loop {
        let position = Position::of(&solver.puzzle);
        let naive = position.step(Rule::Search, is_used).filter(|_| !position.is_stuck());
        let step = match solver.next_step().map_err(|error| error.kind()) {
            Ok(Some(step)) => step,
            end => {
                let expected = [Err(ErrorKind::NoSolution), Ok(None), Err(ErrorKind::SeveralSolutions)];
                assert_eq!(end, expected[all.len().min(2)], "{solver:?}");
                assert!(naive.is_none() || all.is_empty() && steps.is_empty(), "{solver:?}");
                return (steps, end.err());
            }
        };
        assert!(!all.is_empty(), "a step leads on from a mistake: {solver:?}");
        assert_eq!(naive.map(|(rule, _)| rule), Some(step.rule), "{solver:?}");
        assert!(position.open.contains(&step.square) && position.allows(step.rule, step.square, is_used));
        match (step.rule, step.line) {
            (Rule::OnlySquare, Some(line)) => assert_eq!(position.open_on(line), [step.square]),
            (rule @ (Rule::AttacksLine | Rule::Trial), Some(line)) => {
                let after = position.with_queen(step.square);
                assert!(
                    after.lines.contains(&line) && after.open_on(line).is_empty() == (rule != Rule::Trial)
                );
            }
            other => assert_eq!(other, (Rule::Search, None)),
        }
        solver.puzzle.apply(&step).unwrap();
        steps.push(step);
    }
}

#[test]
fn each_step_is_by_the_lowest_rule_and_they_end_as_the_solutions_say() {
    let (mut rng, mut rules, mut ends) = (Rng::with_seed(50), [0; 4], Vec::new());
    let random = (1..=64).chain(4..=12).cycle().take(400).enumerate();
    let puzzles = random.map(|(round, n)| random_puzzle(&mut rng, n, 2 + round % 9));
    for puzzle in (1..=8).map(|n| plain(n).puzzle).chain(puzzles) {
        let (steps, end) = checked_steps(&puzzle);
        steps.iter().for_each(|step| rules[step.rule as usize - 1] += 1);
        let solver = Solver::new(puzzle);
        let explained = solver.explain().map(|explanation| explanation.steps).map_err(|error| error.kind());
        assert_eq!(explained, end.map_or(Ok(steps), Err));
        let level = end.map_or_else(|| Ok(Position::of(&solver.puzzle).level()), Err);
        assert_eq!(solver.level().map_err(|error| error.kind()), level);
        ends.push(end);
    }
    assert!(rules.iter().all(|&uses| uses > 0), "{rules:?}");
    assert!(
        [None, Some(ErrorKind::NoSolution), Some(ErrorKind::SeveralSolutions)]
            .iter()
            .all(|end| ends.contains(end))
    );
}

#[test]
fn every_wrong_move_gets_no_solution_and_no_step() {
    for seed in 0..8 {
        let solver = generated(plain(10), seed, Some(Level::Medium)).unwrap();
        let solution = solver.solution().unwrap();
        for square in Position::of(&solver.puzzle).open {
            let mut moved = solver.clone();
            let is_right = solution.squares().any(|queen| queen == square);
            if is_right { moved.puzzle.block_at(square) } else { moved.puzzle.place_at(square) }.unwrap();
            assert_eq!(moved.next_step().unwrap_err().kind(), ErrorKind::NoSolution, "{moved:?}");
        }
    }
}

#[test]
fn a_generated_puzzle_has_its_level_at_any_size_and_with_blocked_squares() {
    for (n, level) in [11, 14, 33, 64].into_iter().flat_map(|n| Level::ALL.map(|level| (n, level))) {
        let mut solver = plain(n);
        (0..n).step_by(3).for_each(|row| solver.puzzle.block(row, (5 * row + 1) % n).unwrap());
        let solver = generated(solver, n as u64, Some(level)).unwrap();
        let explanation = solver.explain().unwrap();
        assert_eq!((solver.level(), explanation.level, solver.count_up_to(2)), (Ok(level), level, Ok(1)));
        assert!(n > 14 || checked_steps(&solver.puzzle) == (explanation.steps, None));
    }
}

#[test]
fn a_level_that_cannot_be_had_is_refused_and_changes_nothing() {
    let easy = generated(plain(8), 0, Some(Level::Easy)).unwrap();
    for (mut solver, cause) in
        [(plain(5), "found no hard puzzle"), (easy, "is easy already"), (plain(65), "n = 64")]
    {
        let before = solver.puzzle.clone();
        solver.level = Some(Level::Hard);
        assert!(solver.generate().unwrap_err().message().contains(cause) && solver.puzzle == before);
    }
    let kinds = [3, 5].map(|n| generated(plain(n), 0, Some(Level::Hard)).unwrap_err());
    assert_eq!(kinds, [ErrorKind::NoSolution, ErrorKind::GaveUp]);
    let mut solver = plain(9);
    solver.level = Some(Level::Expert);
    assert_eq!(solver.generate_with(&mut |_| Break(())).unwrap_err().kind(), ErrorKind::Cancelled);
}

/// A puzzle of queens alone is a part of its solution, so this tries them all.
#[test]
fn the_levels_that_small_boards_are_refused_do_not_exist() {
    for (n, highest) in (4..=9).zip([Level::Easy, Level::Medium].into_iter().chain([Level::Hard; 4])) {
        let mut classes = plain(n);
        classes.unique = true;
        let mut levels = Vec::new();
        for (board, kept) in
            listed(&classes).iter().flat_map(|board| (0..1 << n).map(move |kept| (board, kept)))
        {
            let queens = board.iter().map(|&column| column.into()).enumerate();
            levels.extend(with_queens(n, queens.filter(|(row, _)| kept >> row & 1 == 1)).level());
        }
        for level in Level::ALL {
            assert_eq!(
                levels.contains(&level),
                generated(plain(n), 0, Some(level)).is_ok(),
                "n = {n}, {level}"
            );
        }
        assert_eq!(levels.iter().max(), Some(&highest));
    }
}

/// The definition in `docs/formats.md`, with nothing but a list of all solutions and the naive rules.
fn by_definition(n: usize, all: &[Vec<u8>], mut state: u64, level: Option<Level>) -> Puzzle {
    let fitting = |queens: &[(usize, usize)]| {
        all.iter()
            .filter(|board| queens.iter().all(|&(row, column)| usize::from(board[row]) == column))
            .count()
    };
    let puzzle = |queens: &[(usize, usize)]| with_queens(n, queens.iter().copied()).puzzle;
    let level_of = |queens: &[(usize, usize)]| Position::of(&puzzle(queens)).level();
    loop {
        let (mut squares, mut queens) = (Vec::new(), Vec::new());
        for index in 0..n * n {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mixed = [(30, 0xbf58_476d_1ce4_e5b9), (27, 0x94d0_49bb_1331_11eb), (31, 1)]
                .iter()
                .fold(state, |mixed, &(shift, factor)| (mixed ^ mixed >> shift).wrapping_mul(factor));
            squares.push((index / n, index % n));
            squares.swap(index, (mixed % (index as u64 + 1)) as usize);
        }
        for square in squares {
            queens.extend((fitting(&[&queens[..], &[square]].concat()) > 0).then_some(square));
        }
        for queen in queens.clone().into_iter().rev() {
            let others = Vec::from_iter(queens.iter().copied().filter(|&other| other != queen));
            if fitting(&others) == 1 && level.is_none_or(|level| level_of(&others) <= level) {
                queens = others;
            }
        }
        if level.is_none_or(|level| level_of(&queens) == level) {
            for &spared in &queens {
                let others = Vec::from_iter(queens.iter().copied().filter(|&other| other != spared));
                assert!(fitting(&others) > 1 || level.is_some_and(|level| level_of(&others) != level));
            }
            return puzzle(&queens);
        }
    }
}

#[test]
fn generate_follows_its_definition() {
    let any = (4..=10).map(|n| (n, None));
    let levels =
        [7, 8, 10].into_iter().flat_map(|n| Level::ALL[..3].iter().map(move |&level| (n, Some(level))));
    for (n, level) in any.chain(levels).chain([(11, Some(Level::Expert))]) {
        let all = oracle(&plain(n).puzzle);
        for seed in [0, 1, 7, u64::MAX] {
            let made = generated(plain(n), seed, level).unwrap().puzzle;
            assert_eq!(made, by_definition(n, &all, seed, level), "n = {n}, seed {seed}, {level:?}");
        }
    }
}

#[test]
fn a_trial_s_moves_are_each_forced_and_end_at_its_line() {
    let mut trials = 0;
    for seed in 0..60 {
        let mut solver = generated(plain(8 + seed as usize % 5), seed, Some(Level::Hard)).unwrap();
        while let Some(step) = solver.next_step().unwrap() {
            if step.rule == Rule::Trial {
                let moves = solver
                    .puzzle
                    .forced_moves(step.square.row as usize, step.square.column as usize)
                    .unwrap();
                let mut trial = solver.puzzle.clone();
                trial.place_at(step.square).unwrap();
                for &forced in &moves {
                    let position = Position::of(&trial);
                    assert!(forced.rule <= Rule::AttacksLine && position.open.contains(&forced.square));
                    assert!(position.allows(forced.rule, forced.square, &|_| true), "{trial}");
                    trial.apply(&forced).unwrap();
                }
                let (end, line) = (Position::of(&trial), step.line.unwrap());
                assert!(
                    !moves.is_empty() && end.lines.contains(&line) && end.open_on(line).is_empty(),
                    "{trial}"
                );
                trials += 1;
            }
            solver.puzzle.apply(&step).unwrap();
        }
    }
    assert!(trials >= 60);
}
