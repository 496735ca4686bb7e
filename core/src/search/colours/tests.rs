//! Each stage against `method`.

use super::dense::{Dense, Paired, Seated, Seating};
use super::grids::Grid;
use super::method;
use super::pace::{PIECE, Pace};
use super::placements::Placements;
use super::sparse::{Bunched, Narrow, Sorted, Sparse};
use super::tables::Tables;
use crate::bits::bits;
use crate::progress::unwatched;
use crate::search::parity::Colour::{Dark, Light};
use crate::search::parity::Group::{self, EvenColumns, OddColumns};
use crate::search::parity::Side;
use crate::search::shards::colour_1::lines;
use crate::search::tasks::task::Task;
use crate::search::{Engine, Shard};
use crate::{Backend, Puzzle};

#[test]
fn the_method_gives_the_published_counts_and_the_kernel_gives_the_same() {
    for (n, published) in (1..).zip([1, 0, 0, 2, 10, 4, 40, 92]) {
        let engine = Engine::new(Backend::best(), 1, n);
        let counted = unwatched(|watch| super::count(&Puzzle::new(n).unwrap(), Shard::WHOLE, engine, watch));
        assert_eq!((method::count(n), counted), (published, Ok(published as u128)));
    }
}

#[test]
fn the_picture_is_true() {
    let (rows, columns) = (0b010010, 0b001100);
    assert_eq!(
        [method::ways(6, Light, rows, columns), method::ways(6, Dark, 63 ^ rows, 63 ^ columns)],
        [1, 1]
    );
}

/// Light queens on these sets of even and odd rows, against every two sets of columns.
fn each_stage_agrees(backend: Backend, n: usize, row_sets: [u16; 2]) {
    let (puzzle, poll) = (Puzzle::new(n).unwrap(), &mut || Ok(()));
    let mut never = || Ok(());
    let (lines, pace) = (lines(&puzzle), &mut Pace::new(&mut never));
    let grids = Grid::all(&Task::of(&puzzle).unwrap(), &lines)[Light];
    let on_board = |group: Group, set: u16| bits(set).fold(0, |all, line| all | 1u32 << lines[group][line]);
    let rows = Side::BOTH.map(|side| on_board(Group::rows(side), row_sets[side]));
    let sets = Side::BOTH.map(|side| {
        Vec::from_iter(
            (0..1u16 << grids[side].width).filter(|set| set.count_ones() == row_sets[side].count_ones()),
        )
    });

    let [mut evens, mut odds] = Side::BOTH.map(|side| {
        let mut list = Placements::default();
        list.list(&grids[side], row_sets[side], sets[side].iter().copied().map(Some), [usize::MAX; 2], pace)
            .unwrap();
        let expected = sets[side]
            .iter()
            .map(|&set| method::placements(n, rows[side], on_board(Group::columns(side), set)).len());
        assert!(list.by_set().map(<[_]>::len).eq(expected), "placements, n = {n}");
        list
    });
    let ways = |odd: u16, even: u16| {
        method::ways(n, Light, rows[0] | rows[1], on_board(EvenColumns, even) | on_board(OddColumns, odd))
            as u32
    };
    let expected =
        Vec::from_iter(sets[1].iter().flat_map(|&odd| sets[0].iter().map(move |&even| ways(odd, even))));
    assert!(expected.iter().any(|&ways| ways > 0));

    let (mut tables, width, mut table) = (Tables::default(), sets[0].len(), vec![0; expected.len()]);
    let (mut paired, mut seated) = (Paired::default(), Seated::default());
    paired.fill(backend, &grids[0], row_sets[0], &evens, 1 << 20, pace).unwrap();
    seated.fill(backend, &mut odds, &mut Seating::default(), 1 << 20, pace).unwrap();
    let add = &mut |odd: usize, counts: &[u32]| {
        table[odd * width..].iter_mut().zip(counts).for_each(|(cell, count)| *cell += count)
    };
    Dense::default()
        .join(backend, (&paired, &seated), &(0..width), tables.entries().unwrap(), poll, add)
        .unwrap();
    assert_eq!(table, expected, "the dense join, n = {n}");

    let (mut bunched, mut sorted, mut bytes) = (Bunched::default(), Sorted::default(), Vec::new());
    bunched.fill(backend, &grids[0], row_sets[0], &mut evens, pace).unwrap();
    sorted.fill(backend, &mut odds, |odd| odd * width, pace).unwrap();
    let factors = Vec::from_iter((0..expected.len() as u32).map(|cell| cell * cell % 1009));
    let cells = Narrow::new(backend, &factors, 0, &mut bytes, pace).unwrap();
    let sum = Sparse::default().sum(backend, (&bunched, &sorted), tables.entries().unwrap(), cells, poll);
    assert_eq!(
        sum,
        Ok(expected.iter().zip(&factors).map(|(&ways, &factor)| u128::from(ways * factor)).sum()),
        "the sparse join, n = {n}"
    );
}

#[test]
fn placements_and_both_joins_agree_with_the_method() {
    // In the last, lists are long enough for guards.
    let cases = [
        (6, [0b100, 0b100]),
        (11, [0b101001, 0b11]),
        (14, [0b1010011, 0b110100]),
        (17, [0b110101101, 0b11011011]),
    ];
    for (backend, (n, row_sets)) in Backend::available().flat_map(|backend| cases.map(|case| (backend, case)))
    {
        each_stage_agrees(backend, n, row_sets);
    }
}

#[test]
fn every_pass_over_a_long_list_polls() {
    let (puzzle, backend, rows) = (Puzzle::new(24).unwrap(), Backend::best(), 0b1011_0101_1011);
    let grid = &Grid::all(&Task::of(&puzzle).unwrap(), &lines(&puzzle))[0][0];
    let polls = |work: &mut dyn FnMut(&mut Pace) -> Result<(), crate::error::Halt>| {
        let mut polls = 0;
        work(&mut Pace::new(&mut || {
            polls += 1;
            Ok(())
        }))
        .unwrap();
        polls
    };
    let (mut list, sets) = (Placements::default(), (0..1u16 << 12).filter(|set| set.count_ones() == 8));
    let listing = polls(&mut |pace| list.list(grid, rows, sets.clone().map(Some), [usize::MAX; 2], pace));
    let pass = list.all.len() / PIECE;
    assert!(pass > 10 && listing > 2 * pass);
    // Each makes at least three passes: to order the list, to make room, and to fill it.
    let fills = [
        polls(&mut |pace| Bunched::default().fill(backend, grid, rows, &mut list, pace)),
        polls(&mut |pace| Sorted::default().fill(backend, &mut list, |set| set, pace)),
        polls(&mut |pace| Paired::default().fill(backend, grid, rows, &list, 1 << 25, pace)),
        polls(&mut |pace| Seated::default().fill(backend, &mut list, &mut Seating::default(), 1 << 25, pace)),
    ];
    assert!(fills.iter().all(|&polls| polls >= 3 * pass), "{fills:?} polls, {pass} a pass");
}
