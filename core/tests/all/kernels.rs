//! The two splits. Each has its own counting kernel, and those share no method, so each is tested against the other.

use crate::common::{TOTALS, plain, random_puzzle, settings, some_solution, with_queens};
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
        let (n, grid) = (rng.usize(30..=32), [boards % 2, boards / 2 % 2]);
        let mut others = some_solution(n, rng.u64(..));
        others.retain(|(row, column)| [row % 2, column % 2] != grid);
        if n - others.len() >= 9 {
            rng.shuffle(&mut others);
            assert!(agreed_count(with_queens(n, others.drain(boards / 4 * 2..))) > 0);
            boards += 1;
        }
    }
}

#[test]
fn shards_sum_to_the_total_however_many() {
    let mut rng = Rng::with_seed(2);
    let mut solvers = Vec::from_iter((1..=14).map(plain));
    solvers.extend((4..=32).map(|n| Solver::new(random_puzzle(&mut rng, n, 11))));
    for mut solver in solvers {
        solver.threads = 1;
        let total = solver.count().unwrap();
        let of_rings = [2, 3, 7, 11, 16, 20, 64, rng.u32(65..700)].map(|shards| (Split::Ring1, shards));
        for (split, shards) in
            of_rings.into_iter().chain([3, 7, 64, 701].map(|shards| (Split::Colour1, shards)))
        {
            assert_eq!(sum(&solver, split, shards), total, "{shards} shards of {split:?} of {solver:?}");
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_million_shards_sum_to_the_total() {
    assert_eq!(sum(&plain(7), Split::Ring1, 1_000_000), 40);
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

fn constrained() -> Solver {
    let mut solver = with_queens(15, [(3, 4)]);
    solver.puzzle.block(7, 7).unwrap();
    solver
}

/// Each case is a board, a shard of it, the number of shards, and its count. Users have stored such results. If this
/// fails, restore the split: never change the numbers.
fn is_frozen(split: Split, (backend, threads): (Backend, usize), cases: &[(Solver, u32, u32, u64)]) {
    for (mut solver, index, shards, count) in cases.iter().cloned() {
        (solver.backend, solver.threads) = (backend, threads);
        assert_eq!(shard_count(&solver, split, index, shards), count, "{index}/{shards} of {solver:?}");
    }
}

#[test]
fn the_ring_split_is_frozen() {
    let cases = [
        (plain(8), 1, 3, 34),
        (plain(12), 2, 5, 3776),
        (plain(13), 0, 2, 39600),
        (plain(14), 3, 7, 44424),
        (plain(17), 63, 64, 1366184),
        (plain(18), 63, 64, 8788824),
        (plain(18), 500, 1000, 571336),
        (plain(21), 777_777, 1_000_000, 347856),
        (plain(24), 12_345, 4_000_000_000, 79688),
        (constrained(), 4, 11, 14196),
    ];
    settings([1, 3]).for_each(|setting| is_frozen(Split::Ring1, setting, &cases));
    let digest = |solver: Solver| {
        let shards = [2, 5, 16, 100].into_iter().flat_map(|shards| (0..shards).map(move |at| (at, shards)));
        let counts = shards.map(|(index, shards)| shard_count(&solver, Split::Ring1, index, shards));
        counts.fold(0u64, |digest, count| digest.wrapping_mul(31).wrapping_add(count))
    };
    assert_eq!(
        [plain(11), plain(12), plain(13), constrained()].map(digest),
        [1841874522740486178, 15503003628847441800, 7430770421678449856, 11831001954414031358]
    );
}

#[test]
#[ignore = "slow"]
fn the_colour_split_is_frozen() {
    let cases = [
        (plain(8), 1, 3, 36),
        (plain(12), 2, 5, 4044),
        (plain(13), 0, 2, 47266),
        (plain(14), 3, 7, 52856),
        (plain(17), 63, 64, 2215842),
        (plain(20), 9, 1000, 13911484),
        (plain(21), 777, 10_000, 36617244),
        (plain(22), 5, 30_000, 134714032),
        (plain(25), 700_000, 1_000_000, 3312978744),
        (constrained(), 4, 11, 4100),
    ];
    settings([0]).for_each(|setting| is_frozen(Split::Colour1, setting, &cases));
}
