//! Right answers in every form, and damaged ones.

use super::forms::{Cells, grids, lists, matrices};
use super::{Columns, plain};
use fastrand::Rng;
use nqueens_core::Puzzle;

pub fn cells(columns: &[u32]) -> Cells {
    let row = |&queen: &u32| {
        (0..columns.len() as u32).map(|column| if column == queen { 'Q' } else { '.' }).collect()
    };
    columns.iter().map(row).collect()
}

pub fn known_forms(columns: &[u32]) -> Vec<String> {
    [grids(&cells(columns)), matrices(&cells(columns)), lists(columns)].concat()
}

/// Empty boards, each with a random solution.
pub fn solutions(seed: u64) -> impl Iterator<Item = (Puzzle, Vec<u32>)> {
    let mut rng = Rng::with_seed(seed);
    (4..=12).cycle().take(27).map(move |n| {
        let mut solver = plain(n);
        solver.seed = rng.u64(..);
        (solver.puzzle.clone(), solver.found().unwrap())
    })
}

pub fn assert_none(mut faults: Vec<String>) {
    faults.sort_by_key(String::len);
    faults.dedup();
    assert!(faults.is_empty(), "{} faults, such as {:#?}", faults.len(), &faults[..faults.len().min(12)]);
}

/// The texts of boards in which one item is moved, dropped, added or repeated. `more` gives further forms of a list.
pub fn damaged(columns: &[u32], rng: &mut Rng, more: fn(&[u32]) -> Vec<String>) -> Vec<String> {
    let n = columns.len();
    let at = *rng.choice(&[0, n - 1, n / 2]).unwrap();
    let edited = |edit: &dyn Fn(&mut Vec<u32>)| {
        let mut columns = columns.to_vec();
        edit(&mut columns);
        columns
    };
    let moved = edited(&|columns| columns[at] = (columns[at] + 1) % n as u32);
    let mut texts = [known_forms(&moved), more(&moved)].concat();
    let dropped = edited(&|columns| drop(columns.drain(at..=at)));
    for wrong in [
        dropped,
        edited(&|columns| columns.push(n as u32)),
        edited(&|columns| columns.insert(at, columns[at])),
    ] {
        texts.extend([lists(&wrong), more(&wrong)].concat());
    }
    // In a grid, an item is a line with a queen.
    for grid in [grids(&cells(columns)), matrices(&cells(columns))].concat() {
        let lines = Vec::from_iter(grid.lines());
        let has_a_queen = |line: &str| line.contains(['Q', 'q', '♛', '👑']);
        let rows = Vec::from_iter((0..lines.len()).filter(|&line| has_a_queen(lines[line])));
        let rows = if rows.is_empty() && lines.len() == n { Vec::from_iter(0..n) } else { rows };
        if rows.len() == n {
            let (above, below) = lines.split_at(rows[at]);
            texts.push([above, &below[1..]].concat().join("\n"));
            texts.push([above, &below[..1], below].concat().join("\n"));
            texts.push([&lines, &below[..1]].concat().join("\n"));
            texts.push([&lines[..rows[0]], &below[..1], &lines[rows[0]..]].concat().join("\n"));
        }
    }
    // A list under its size may gain or lose a first item that equals the size, and so be right again.
    let right = [known_forms(columns), more(columns)].concat();
    texts.retain(|text| !right.iter().any(|form| form.split_whitespace().eq(text.split_whitespace())));
    texts
}
