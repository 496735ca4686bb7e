//! Counts, for each square, the solutions with a queen on it. Completions are listed as keys, and never drawn:
//! their bytes are tallied, and only the tallies are turned and mirrored.

use super::joining::{self, Visitor};
use super::wide;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::filled;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use crate::search::Poll;
use crate::search::halves::plan::Plan;
use crate::search::halves::{Join, KEY_ROWS};
use crate::search::tasks::symmetry::{FLIP, MIRROR, TRANSPOSE};
use crate::search::tasks::task::{Task, WIDEST};
use crate::search::tasks::walk::{roots, suits_join};
use crate::search::workers::{Engine, lock};
use std::sync::Mutex;

/// The most open rows of a task that is listed. Above `KEY_ROWS`, a completion would not fit its key.
const ROWS: usize = 15;
/// The most keys of one task, which take 4 MiB. A task with more is split.
const MOST_KEYS: usize = 1 << 19;
const _: () = assert!(ROWS <= KEY_ROWS);

/// By rows.
struct Squares(Mutex<Vec<u128>>);

pub fn count_by_square(puzzle: &Puzzle, engine: Engine, watch: &mut Watch) -> Result<Vec<u128>, Halt> {
    let n = puzzle.size();
    let mut counts = filled(n * n, 0)?;
    if n > WIDEST {
        let total = wide::count(puzzle, u128::MAX, engine, watch, &mut |row, column, count| {
            counts[row * n + column] = count
        })?;
        puzzle.queens.iter().for_each(|queen| counts[queen.row as usize * n + queen.column as usize] = total);
        return Ok(counts);
    }
    let squares = Squares(Mutex::new(counts));
    let (_, Squares(counts)) = joining::count(roots(puzzle)?, squares, u128::MAX, engine, watch)?;
    Ok(std::mem::take(&mut lock(&counts)))
}

impl Visitor for Squares {
    fn is_leaf(task: &Task) -> bool {
        suits_join(task, ROWS)
    }

    fn visit(&self, task: &Task, join: &mut Join, poll: Poll) -> Result<u64, Halt> {
        let n = task.n;
        let rows = task.rows_left();
        let keys = if rows == 0 {
            filled(1, 0)?
        } else {
            join.list(&Plan::new(task).ok_or(Halt::TooBig)?, MOST_KEYS, poll)?
        };
        if keys.is_empty() {
            return Ok(0);
        }
        let by_digit = tally(&keys);
        let mut counts = lock(&self.0);
        let mut add = |row: usize, column: usize, count: u32| {
            for image in (0..8).filter(|image| image & !task.images == 0) {
                let (row, column) = if image & TRANSPOSE != 0 { (column, row) } else { (row, column) };
                let turned = |line: usize, step: u8| if image & step != 0 { n - 1 - line } else { line };
                counts[turned(row, FLIP) * n + turned(column, MIRROR)] += u128::from(count);
            }
        };
        for row in (0..n).filter(|row| task.open_rows >> row & 1 == 0) {
            add(row, task.queens[row].into(), keys.len() as u32);
        }
        // The first open row has a key's highest digit.
        for (row, ranks) in bits(task.open_rows).zip(by_digit[..rows].iter().rev()) {
            bits(task.open_columns).zip(ranks).for_each(|(column, &count)| add(row, column, count));
        }
        Ok(keys.len() as u64)
    }
}

/// For each digit of four bits, the keys with each value of it. Two digits are counted at once.
fn tally(keys: &[u64]) -> [[u32; 16]; KEY_ROWS] {
    let (mut by_byte, mut by_digit) = ([[0u32; 256]; 8], [[0; 16]; KEY_ROWS]);
    for key in keys {
        by_byte.iter_mut().zip(key.to_le_bytes()).for_each(|(counts, byte)| counts[usize::from(byte)] += 1);
    }
    for (place, counts) in by_byte.iter().enumerate() {
        for (byte, count) in counts.iter().enumerate() {
            by_digit[2 * place][byte % 16] += count;
            by_digit[2 * place + 1][byte / 16] += count;
        }
    }
    by_digit
}
