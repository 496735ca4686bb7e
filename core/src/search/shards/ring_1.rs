//! The split `ring-1`. FROZEN: stored records depend on every line and constant here, and on the frozen parts of `tasks/`.
//!
//! The board becomes *roots*, an eighth of the search if it is plain. Large roots are cut into pieces and dealt out, and
//! small ones are packed whole. It uses only integers, so it is the same on every machine.

use crate::error::Halt;
use crate::memory::{filled, push};
use crate::puzzle::Puzzle;
use crate::search::tasks::task::{Task, settle_all};
use crate::search::tasks::walk::roots;
use std::cmp::Reverse;

/// A root with this many open rows is kept whole if it can be.
const SMALL_ROOT: usize = 16;
/// Each shard gets about this many pieces, from all over the search, so that their sizes even out.
const PIECES_PER_SHARD: u64 = 12;
/// A root is cut below its children only if each child would get this many pieces. Small pieces take longer for each
/// solution.
const DEEPER_FROM: u64 = 3;
/// The fractional bits of a size.
const SIZE_BITS: u32 = 80;

/// The pieces of shard `index` of `shards`. Their completions, weighed, are its count.
pub fn pieces(puzzle: &Puzzle, index: u32, shards: u32) -> Result<Vec<Task>, Halt> {
    let mut roots = roots(puzzle)?;
    settle_all(&mut roots);
    if roots.len() >= shards as usize && roots.iter().all(|root| root.rows_left() <= SMALL_ROOT) {
        pack(&roots, index as usize, shards as usize)
    } else {
        deal(&roots, index.into(), shards.into())
    }
}

/// Cuts each root by its size, numbers all the pieces, and deals them out in laps. Each lap starts one
/// shard later, so that no shard keeps drawing the same column.
fn deal(roots: &[Task], index: u64, shards: u64) -> Result<Vec<Task>, Halt> {
    let mut my_numbers = (0..).map(|lap| lap * shards + (index + lap) % shards).peekable();
    let total_size = roots.iter().map(size).sum();
    let mut mine = Vec::new();
    let mut first_number = 0;
    for root in roots {
        let wanted = (u128::from(PIECES_PER_SHARD * shards) * size(root)).div_ceil(total_size) as u64;
        let children = (root.best_line().len() as u64).max(1);
        let parts = if wanted < DEEPER_FROM * children { wanted.min(children) } else { wanted };
        while let Some(number) = my_numbers.next_if(|&number| number < first_number + parts) {
            cut(*root, number - first_number, parts, &mut mine)?;
        }
        first_number += parts;
    }
    Ok(mine)
}

/// Adds part `index` of `parts` of a piece.
fn cut(piece: Task, index: u64, parts: u64, mine: &mut Vec<Task>) -> Result<(), Halt> {
    if parts == 1 || piece.rows_left() == 0 {
        return if index == 0 { Ok(push(mine, piece)?) } else { Ok(()) };
    }
    // With more parts than children, the children share the parts in turn; with fewer, the reverse.
    let line = piece.best_line();
    let children = line.len() as u64;
    for (rank, square) in (0..).zip(line) {
        if rank % parts == index % children
            && let Some(child) = piece.child(square)
        {
            let parts_of_child = parts.saturating_sub(rank).div_ceil(children).max(1);
            cut(child, index / children, parts_of_child, mine)?;
        }
    }
    Ok(())
}

/// Each root, from the largest down, goes whole to the shard with the least so far.
fn pack(roots: &[Task], index: usize, shards: usize) -> Result<Vec<Task>, Halt> {
    // Up to `SMALL_ROOT` rows, the time grows about as the square root of the size.
    let work = |root: &Task| size(root).isqrt();
    let fair_part = roots.iter().map(work).sum::<u128>() / shards as u128;
    let mut waiting = Vec::new();
    waiting.try_reserve_exact(2 * roots.len())?;
    for root in roots {
        // A root of over 5/4 of a fair part is halved, and each half takes 5/8 of its time.
        if 4 * work(root) > 5 * fair_part && root.rows_left() > 0 {
            waiting.extend(halves(root).map(|half| (work(root) * 5 / 8, half)));
        } else {
            waiting.push((work(root), *root));
        }
    }
    let mut loads = filled(shards, 0)?;
    let mut mine = Vec::new();
    // The first of the largest pieces goes to the first of the lightest shards.
    while let Some(largest) = (0..waiting.len()).min_by_key(|&place| Reverse(waiting[place].0)) {
        let (work, piece) = waiting.remove(largest);
        let lightest = (0..shards).min_by_key(|&shard| loads[shard]).unwrap_or(0);
        loads[lightest] += work;
        if lightest == index {
            push(&mut mine, piece)?;
        }
    }
    Ok(mine)
}

/// The piece with its first open column's queen above the middle, and with it below.
fn halves(piece: &Task) -> [Task; 2] {
    [true, false].map(|is_above| {
        let mut half = *piece;
        half.confine_column(piece.open_columns.trailing_zeros() as usize, |row| {
            (row < piece.n / 2) == is_above
        });
        half
    })
}

/// The ways to pick a square in each column, as a fraction of n^n; never 0.
fn size(piece: &Task) -> u128 {
    let ways = (0..piece.n).map(|column| piece.column(column).count().max(1) as u128);
    1 + ways.fold(1 << SIZE_BITS, |size, ways| size * ways / piece.n as u128)
}
