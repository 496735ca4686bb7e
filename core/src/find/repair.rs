//! Large boards with few constraints, after Sosič and Gu: place greedily from shuffled columns, then swap
//! the few queens that are left over. It takes linear time. A failed attempt proves nothing, and the next
//! one starts afresh.

use crate::bits::Bits;
use crate::error::{Error, Halt, error};
use crate::lines::both_diagonals;
use crate::memory::{collect_slowly, push};
use crate::progress::Watch;
use crate::puzzle::{Notation, Puzzle, Square};
use fastrand::Rng;
use std::ops::Range;

/// The fewest open rows for which repair is tried. Below 20 there are too few queens to swap with.
const FEWEST_ROWS: usize = 100;
/// How many swaps an attempt may try for each row. About one swap in a hundred succeeds on a plain board, and far fewer
/// among placed queens. Above 40, a fresh attempt is the better use of the time.
const SWAPS_PER_ROW: usize = 20;
/// How many attempts a puzzle gets. With only one, an unlucky shuffle would end in an error.
const ATTEMPTS: usize = 8;
/// An attempt is dropped if the greedy pass leaves more than one in this many of the open rows without a queen.
const LEFT_OVER: usize = 4;
/// How many steps of the shuffle are reported at once. Each step waits for memory, and the waits overlap only between
/// reports. Above `STEPS_PER_TICK`, progress would be late.
const STRETCH: usize = 1024;

/// `None` if repair does not suit the puzzle, or has failed. A plain board has solutions, so there it never gives up.
pub fn solve(
    puzzle: &Puzzle,
    notation: Notation,
    rng: &mut Rng,
    watch: &mut Watch,
) -> Result<Option<Vec<u32>>, Error> {
    let n = puzzle.size();
    if n < FEWEST_ROWS {
        return Ok(None);
    } else if puzzle.is_plain() {
        let mut board =
            Repair { n, open: n, row_at: |index| index, is_blocked: |_| false, taken: Bits::new(0)? };
        loop {
            board.taken = Bits::new_slowly(4 * n, 0.0, watch)?;
            if let Some(columns) = board.attempt(0..n as u32, rng, watch)? {
                return Ok(Some(columns));
            }
        }
    }
    let mut placed = puzzle.placed_columns_slowly(watch)?;
    let mut rows = Vec::new();
    let mut used = Bits::new(n)?;
    for (row, &column) in placed.iter().enumerate() {
        watch.spend(1, || 0.0)?;
        if column == Puzzle::OPEN { push(&mut rows, row as u32)? } else { used.set(column as usize) }
    }
    // Where the exact search can take over, it is the better way on a crowded board.
    let is_crowded = || {
        4 * rows.len() < 3 * n
            || puzzle.blocked.iter().nth(n.saturating_mul(n).min(u32::MAX as usize) / 8).is_some()
    };
    if rows.len() <= super::MAX_OPEN_ROWS && (rows.len() < FEWEST_ROWS || is_crowded()) {
        return Ok(None);
    }
    puzzle.check_partial(notation, |row| placed[row as usize], watch)?;
    let row_at = |index: usize| rows[index] as usize;
    let is_blocked = puzzle.blocked.index_slowly(watch)?;
    let mut board = Repair { n, open: rows.len(), row_at, is_blocked, taken: Bits::new(0)? };
    let columns = || (0..n as u32).filter(|&column| !used.get(column as usize));
    for attempt in 0..ATTEMPTS {
        board.taken = Bits::new_slowly(4 * n, 0.0, watch)?;
        for queen in &puzzle.queens {
            watch.spend(1, || 0.0)?;
            board
                .diagonals(queen.row as usize, queen.column)
                .into_iter()
                .for_each(|line| board.taken.set(line));
        }
        if attempt == 1 && rows.len() > super::MAX_OPEN_ROWS {
            board.refuse_empty_lines(&collect_slowly(columns(), watch)?, watch)?;
        }
        if let Some(columns) = board.attempt(columns(), rng, watch)? {
            for (&row, column) in rows.iter().zip(columns) {
                watch.spend(1, || 1.0)?;
                placed[row as usize] = column;
            }
            return Ok(Some(placed));
        }
    }
    Ok(None)
}

/// The same as `Iterator::find`, but it reports progress.
#[inline]
fn first_of(
    range: Range<usize>,
    done: f64,
    watch: &mut Watch,
    mut fits: impl FnMut(usize) -> bool,
) -> Result<Option<usize>, Halt> {
    let mut start = range.start;
    while start < range.end {
        let end = range.end.min(start + STRETCH);
        let found = (start..end).find(|&index| fits(index));
        watch.spend(found.unwrap_or(end) + 1 - start, || done)?;
        if found.is_some() {
            return Ok(found);
        }
        start = end;
    }
    Ok(None)
}

/// Rows are named by their index among the open ones.
struct Repair<RowAt, IsBlocked> {
    n: usize,
    open: usize,
    row_at: RowAt,
    is_blocked: IsBlocked,
    /// The diagonals that have a queen.
    taken: Bits,
}

impl<RowAt: Fn(usize) -> usize, IsBlocked: Fn(Square) -> bool> Repair<RowAt, IsBlocked> {
    fn diagonals(&self, row: usize, column: u32) -> [usize; 2] {
        both_diagonals(self.n, row, column as usize)
    }

    fn toggle(&mut self, index: usize, column: u32) {
        self.diagonals((self.row_at)(index), column)
            .into_iter()
            .for_each(|diagonal| self.taken.toggle(diagonal));
    }

    fn is_free(&self, index: usize, column: u32) -> bool {
        let row = (self.row_at)(index);
        let [rising, falling] = self.diagonals(row, column);
        !(self.taken.get(rising) | self.taken.get(falling))
            && !(self.is_blocked)(Square { row: row as u32, column })
    }

    /// Takes the square's diagonals if it is free.
    fn claim(&mut self, index: usize, column: u32) -> bool {
        let is_free = self.is_free(index, column);
        if is_free {
            self.toggle(index, column);
        }
        is_free
    }

    /// Fails if some row or column has no free square. That is the only proof which needs no search.
    fn refuse_empty_lines(&self, columns: &[u32], watch: &mut Watch) -> Result<(), Error> {
        for (index, &column) in columns.iter().enumerate() {
            let in_row = first_of(0..self.open, 0.0, watch, |other| self.is_free(index, columns[other]))?;
            let in_column = first_of(0..self.open, 0.0, watch, |other| self.is_free(other, column))?;
            let (name, place) = match (in_row, in_column) {
                (Some(_), Some(_)) => continue,
                (None, _) => ("row", (self.row_at)(index)),
                (_, None) => ("column", column as usize),
            };
            return Err(error!(
                NoSolution,
                "the puzzle has no solution: every square of {name} {place} is attacked or blocked"
            ));
        }
        Ok(())
    }

    fn attempt(
        &mut self,
        unused: impl Iterator<Item = u32>,
        rng: &mut Rng,
        watch: &mut Watch,
    ) -> Result<Option<Vec<u32>>, Halt> {
        let open = self.open;
        let mut columns = Vec::new();
        let mut left_over = Vec::new();
        columns.try_reserve_exact(open)?;
        for (index, column) in unused.enumerate() {
            if index % STRETCH == 0 {
                watch.spend(STRETCH.min(open), || index as f64 / open as f64 / 2.0)?;
            }
            columns.push(column);
            columns.swap(index, rng.u32(..=index as u32) as usize);
        }
        let half_a_row = 0.5 / open as f64;
        for index in 0..open {
            // A refused column is tried again on the next row, where its diagonals are still in the cache.
            let done = 0.5 + index as f64 * half_a_row;
            let found = first_of(index..open, done, watch, |other| self.claim(index, columns[other]))?;
            match found {
                Some(other) => columns.swap(index, other),
                None if left_over.len() > open / LEFT_OVER => return Ok(None),
                None => push(&mut left_over, index)?,
            }
        }
        'rows: while let Some(&index) = left_over.last() {
            for _ in 0..SWAPS_PER_ROW.saturating_mul(open) {
                watch.spend(1, || 1.0)?;
                let other = rng.u32(..open as u32) as usize;
                if left_over.binary_search(&other).is_err() && self.swap(&mut columns, index, other) {
                    left_over.pop();
                    continue 'rows;
                }
            }
            return Ok(None);
        }
        Ok(Some(columns))
    }

    /// Trades columns between a left-over row and a placed one, if both queens are then safe.
    fn swap(&mut self, columns: &mut [u32], index: usize, other: usize) -> bool {
        self.toggle(other, columns[other]);
        if self.claim(index, columns[other]) {
            if self.claim(other, columns[index]) {
                columns.swap(index, other);
                return true;
            }
            self.toggle(index, columns[other]);
        }
        self.toggle(other, columns[other]);
        false
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::{STEPS_PER_TICK, watched};

    /// The last rows try many columns each, so reports must come by those tries and not by rows.
    #[test]
    fn reports_keep_pace_with_the_work_of_the_last_rows() {
        let n = 1_000_000;
        let (_, reports) = watched(|watch| {
            solve(&Puzzle::new(n).unwrap(), Notation::FromZero, &mut Rng::with_seed(1), watch).unwrap()
        });
        let last_rows = 1.0 - STEPS_PER_TICK as f64 / n as f64 / 2.0..1.0;
        assert!(reports.iter().filter(|done| last_rows.contains(done)).count() > 10);
        assert!(reports.windows(2).all(|pair| pair[1] - pair[0] < STEPS_PER_TICK as f64 / n as f64));
    }
}
