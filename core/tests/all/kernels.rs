//! The two counting kernels share no method, so each is tested against the other. A split chooses its kernel.

use crate::common::{Columns, TOTALS, plain, random_puzzle};
use fastrand::Rng;
use nqueens_core::{Backend, ErrorKind, Shard, Solver, Split};

fn shard_count(solver: &Solver, split: Split, index: u32, shards: u32) -> u64 {
    let mut solver = solver.clone();
    (solver.split, solver.shard) = (split, Shard::new(index, shards).unwrap());
    solver.count().unwrap()
}

fn sum(solver: &Solver, split: Split, shards: u32) -> u64 {
    (0..shards).map(|index| shard_count(solver, split, index, shards)).sum()
}

fn agreed_count(mut solver: Solver) -> u64 {
    let expected = sum(&solver, Split::Ring1, 2);
    for backend in Backend::available() {
        solver.backend = backend;
        assert_eq!(sum(&solver, Split::Colour1, 2), expected, "{solver:?}");
    }
    expected
}

#[test]
#[ignore = "slow"]
fn the_kernels_agree_on_plain_boards() {
    for (n, total) in (1..).zip(TOTALS) {
        assert_eq!(agreed_count(plain(n)), total);
    }
}

#[test]
fn the_kernels_agree_on_constrained_boards() {
    let (mut rng, mut solutions) = (Rng::with_seed(20), 0);
    for n in 1..=32 {
        for open in [0, 1, 4, 9, 12, 13, 14] {
            solutions += agreed_count(Solver::new(random_puzzle(&mut rng, n, open)));
        }
    }
    assert!(solutions > 100_000, "{solutions}");
}

/// One grid then has nine or more queens, and long lists, while another has hardly any.
#[test]
fn the_kernels_agree_on_lopsided_boards() {
    let (mut rng, mut boards) = (Rng::with_seed(21), 0);
    while boards < 12 {
        let mut solver = plain(rng.usize(30..=32));
        solver.seed = rng.u64(..);
        let (columns, grid) = (solver.found().unwrap(), [boards % 2, boards / 2 % 2]);
        let is_in_grid = |row: usize| [row % 2, columns[row] as usize % 2] == grid;
        let mut others = Vec::from_iter((0..columns.len()).filter(|&row| !is_in_grid(row)));
        if columns.len() - others.len() >= 9 {
            rng.shuffle(&mut others);
            others[boards / 4 * 2..]
                .iter()
                .for_each(|&row| solver.puzzle.place(row, columns[row] as usize).unwrap());
            assert!(agreed_count(solver) > 0);
            boards += 1;
        }
    }
}

#[test]
fn colour_shards_sum_to_the_total_however_many() {
    let mut rng = Rng::with_seed(22);
    let puzzles =
        (1..=14).map(|n| plain(n).puzzle).chain((10..=32).step_by(3).map(|n| random_puzzle(&mut rng, n, 11)));
    for mut solver in Vec::from_iter(puzzles.map(Solver::new)) {
        solver.threads = 1;
        for shards in [3, 7, 64, 701] {
            assert_eq!(
                sum(&solver, Split::Colour1, shards),
                solver.count().unwrap(),
                "{shards} shards of {solver:?}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn memory_and_threads_change_no_count() {
    for (memory, threads) in [(Solver::LEAST_MEMORY, 1), (Solver::LEAST_MEMORY, 5), (usize::MAX, 2)] {
        let mut solver = plain(17);
        (solver.memory, solver.threads) = (memory, threads);
        assert_eq!([Split::Ring1, Split::Colour1].map(|split| sum(&solver, split, 2)), [TOTALS[16]; 2]);
        solver.puzzle = plain(24).puzzle;
        assert_eq!(shard_count(&solver, Split::Colour1, 100_000, 300_000), 821823628);
    }
    let mut solver = plain(17);
    solver.memory = Solver::LEAST_MEMORY - 1;
    assert!(
        solver.count().is_err_and(
            |error| error.kind() == ErrorKind::InvalidArgument && error.message().contains("4 MiB")
        )
    );
}

/// Users have stored results of this split. If this fails, restore the split: never change these numbers.
#[test]
#[ignore = "slow"]
fn the_colour_split_is_frozen() {
    let mut constrained = plain(15);
    constrained.puzzle.place(3, 4).unwrap();
    constrained.puzzle.block(7, 7).unwrap();
    let shards = [
        (8, 1, 3),
        (12, 2, 5),
        (13, 0, 2),
        (14, 3, 7),
        (17, 63, 64),
        (20, 9, 1000),
        (21, 777, 10_000),
        (22, 5, 30_000),
        (25, 700_000, 1_000_000),
    ];
    let cases = Vec::from_iter(
        shards.map(|(n, index, shards)| (plain(n), index, shards)).into_iter().chain([(constrained, 4, 11)]),
    );
    for backend in Backend::available() {
        let counts = cases.iter().cloned().map(|(mut solver, index, shards)| {
            solver.backend = backend;
            shard_count(&solver, Split::Colour1, index, shards)
        });
        assert_eq!(
            counts.collect::<Vec<_>>(),
            [36, 4044, 47266, 52856, 2215842, 13911484, 36617244, 134714032, 3312978744, 4100]
        );
    }
}
