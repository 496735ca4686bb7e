//! Which squares some solution uses. Each solution that is found settles n squares at once.

use super::quick::Quick;
use super::{Finder, Glance};
use crate::bits::Bits;
use crate::error::Error;
use crate::memory::{collect, filled};
use crate::puzzle::{Puzzle, Square, Turn};

/// Sets `possible`, which is n by n and all 0, to 1 wherever a solution has a queen.
pub fn hints(finder: &mut Finder, puzzle: &Puzzle, possible: &mut [u8]) -> Result<(), Error> {
    let n = puzzle.size();
    let first = finder.find(puzzle)?;
    let is_blocked = puzzle.blocked.index_slowly(finder.watch)?;
    let mut quick = Quick::of(puzzle);
    let mut probe = puzzle.clone_slowly(finder.watch)?;
    let lines = |square: Square| square.lines(n);
    let mut attacked = Bits::new(6 * n)?;
    puzzle.queens.iter().flat_map(|&queen| lines(queen)).for_each(|line| attacked.set(line));
    // By row, the squares that are not yet settled, for the quick search to try first.
    let mut wanted = filled(if quick.is_some() { n } else { 0 }, u64::MAX)?;
    mark(&first, puzzle.is_plain(), possible, &mut wanted);
    let open_from =
        |first: usize| collect((0..n as u32).filter(|&line| !attacked.get(first + line as usize)));
    let (rows, columns) = (open_from(0)?, open_from(n)?);
    for square in rows.iter().flat_map(|&row| columns.iter().map(move |&column| Square { row, column })) {
        let (row, column) = (square.row as usize, square.column as usize);
        finder.watch.spend(1, || 0.0)?;
        if possible[row * n + column] != 0
            || lines(square)[2..].iter().any(|&line| attacked.get(line))
            || is_blocked(square)
        {
            continue;
        }
        finder.watch.pin(row as f64 / n as f64);
        let glance = quick.clone().map_or(Ok(Glance::OutOfSteps), |mut board| {
            board.decide(square, true);
            finder.run_quick(&board, n, &wanted)
        })?;
        probe.place(row, column)?;
        let found = finder.settle(glance, &probe)?;
        probe.queens.pop();
        match found {
            Some(columns) => mark(&columns, puzzle.is_plain(), possible, &mut wanted),
            // No later search need try this square.
            None => {
                probe.block(row, column)?;
                quick.iter_mut().for_each(|board| board.decide(square, false));
            }
        }
    }
    Ok(())
}

fn mark(columns: &[u32], is_symmetric: bool, possible: &mut [u8], wanted: &mut [u64]) {
    let n = columns.len();
    for turn in Turn::all().take(if is_symmetric { 8 } else { 1 }) {
        for (row, &column) in (0..).zip(columns) {
            let Square { row, column } = turn.of(Square { row, column }, n as u32);
            possible[row as usize * n + column as usize] = 1;
            wanted.get_mut(row as usize).into_iter().for_each(|wanted| *wanted &= !(1 << column));
        }
    }
}
