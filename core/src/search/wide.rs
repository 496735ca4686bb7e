//! The kernel for wide boards: backtracking, always on the row or column with the fewest free squares.
//!
//! On such a board the placed queens attack most squares, and too few are left for a join to pay. A position is a word
//! of free squares for each row and column. What each queen leaves of them is worked out beforehand, so a step is:
//!
//! ```text
//! for line in lines: next[line] = free[line] & left_by[queen][line]
//! narrowest = the open line with the fewest bits in next
//! ```

use super::Poll;
use super::tasks::frame::Frame;
use super::tasks::task::{Task, WIDEST};
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::{filled, push};
use fearless_simd::{dispatch, prelude::*};

/// A word for each row, with a bit for each column; and then a word for each column, with a bit for each row.
type Lines = [u32; 2 * WIDEST];
/// By row and column, the solutions with a queen there.
pub type Tallies = [[u64; WIDEST]; WIDEST];
/// Gets the columns of a solution. An error ends the search.
type Visit<'a> = &'a mut dyn FnMut(&[u8; WIDEST]) -> Result<(), Halt>;

/// So many steps take about a tenth of a millisecond.
pub const STEPS_PER_POLL: u32 = 1 << 12;

/// What all tasks of one puzzle share.
pub struct Wide {
    backend: Backend,
    /// By row and column, the number of a free square.
    numbers: Vec<[u16; WIDEST]>,
    /// By that number, the squares that a queen there does not attack.
    left_by: Vec<Lines>,
}

/// One depth of the search.
#[derive(Clone, Copy, Default)]
struct Level {
    line: usize,
    untried: u32,
    /// The open rows and the open columns.
    open: [u32; 2],
    /// The square that is being tried, and the solutions that were found before it.
    queen: (usize, usize),
    found: u64,
}

fn by_lines(rows: &[u32; WIDEST]) -> Lines {
    let mut lines = [0; 2 * WIDEST];
    for (row, &squares) in rows.iter().enumerate() {
        lines[row] = squares;
        bits(squares).for_each(|column| lines[WIDEST + column] |= 1 << row);
    }
    lines
}

impl Wide {
    pub fn new(root: &Task, frame: &Frame, backend: Backend) -> Result<Self, Halt> {
        let mut wide = Self { backend, numbers: filled(WIDEST, [0; WIDEST])?, left_by: Vec::new() };
        for row in bits(root.open_rows) {
            for column in bits(root.free_squares[row]) {
                let attacked = std::array::from_fn(|other| {
                    frame.attacked((row, column), other, root.free_squares[other])
                });
                wide.numbers[row][column] = wide.left_by.len() as u16;
                push(&mut wide.left_by, by_lines(&attacked).map(|squares| !squares))?;
            }
        }
        Ok(wide)
    }

    /// Counts a task's completions, and adds them to the tallies of their open rows. It may stop once it has `enough`.
    pub fn count(&self, task: &Task, enough: u64, tallies: &mut Tallies, poll: Poll) -> Result<u64, Halt> {
        self.search(task, enough, tallies, None, poll)
    }

    /// The keys of the completions, as `Join::list` gives them.
    pub fn list(&self, task: &Task, most: usize, poll: Poll) -> Result<Vec<u64>, Halt> {
        let mut keys = Vec::new();
        let keep = &mut |queens: &[u8; WIDEST]| {
            let rank = |row: usize| (task.open_columns & ((1 << queens[row]) - 1)).count_ones();
            let key = bits(task.open_rows).fold(0, |key, row| key << 4 | u64::from(rank(row)));
            if keys.len() < most { Ok(push(&mut keys, key)?) } else { Err(Halt::TooBig) }
        };
        self.search(task, u64::MAX, &mut [[0; WIDEST]; WIDEST], Some(keep), poll)?;
        Ok(keys)
    }

    fn search(
        &self,
        task: &Task,
        enough: u64,
        tallies: &mut Tallies,
        mut visit: Option<Visit>,
        poll: Poll,
    ) -> Result<u64, Halt> {
        let Some(last) = task.rows_left().checked_sub(1) else { return Ok(1) };
        let mut boards = [by_lines(&task.free_squares); WIDEST];
        let mut levels = [Level::default(); WIDEST];
        let mut queens = task.queens;
        let (mut depth, mut found, mut steps) = (0, 0, 0u32);
        dispatch!(self.backend.level(), simd => {
            let start = boards[0];
            levels[0] = enter(simd, [&start, &start], [task.open_rows, task.open_columns], &mut boards[0]);
            loop {
                let level = &mut levels[depth];
                let Some(bit) = bits(level.untried).next() else {
                    let Some(above) = depth.checked_sub(1).filter(|_| found < enough) else { return Ok(found) };
                    let Level { queen: (row, column), found: before, .. } = levels[above];
                    tallies[row][column] += found - before;
                    depth = above;
                    continue;
                };
                let (row, column) = if level.line < WIDEST { (level.line, bit) } else { (bit, level.line - WIDEST) };
                (level.untried, level.queen, level.found) = (level.untried ^ 1 << bit, (row, column), found);
                queens[row] = column as u8;
                if depth == last {
                    found += 1;
                    tallies[row][column] += 1;
                    visit.as_mut().map_or(Ok(()), |visit| visit(&queens))?;
                    continue;
                }
                steps = steps.wrapping_add(1);
                if steps % STEPS_PER_POLL == 0 {
                    poll()?;
                }
                let open = [level.open[0] ^ 1 << row, level.open[1] ^ 1 << column];
                let (above, below) = boards.split_at_mut(depth + 1);
                let left = &self.left_by[usize::from(self.numbers[row][column])];
                levels[depth + 1] = enter(simd, [&above[depth], left], open, &mut below[0]);
                depth += 1;
            }
        })
    }
}

/// Sets `next` to the squares that are in both `boards`, and picks the narrowest of the open lines.
#[inline(always)]
fn enter<S: Simd>(simd: S, [one, other]: [&Lines; 2], open: [u32; 2], next: &mut Lines) -> Level {
    const LINE_BITS: u32 = (2 * WIDEST).ilog2();
    let lanes = S::u32s::LEN;
    let mut narrowest = S::u32s::splat(simd, u32::MAX);
    for start in (0..2 * WIDEST / lanes).map(|vector| vector * lanes) {
        let words = start..start + lanes;
        let free =
            S::u32s::from_slice(simd, &one[words.clone()]) & S::u32s::from_slice(simd, &other[words.clone()]);
        free.store_slice(&mut next[words]);
        let line = S::u32s::from_fn(simd, |lane| (start + lane) as u32);
        let is_filled =
            (S::u32s::from_fn(simd, |lane| 1 << ((start + lane) % WIDEST)) & open[start / WIDEST]).simd_eq(0);
        narrowest =
            narrowest.min(free.count_ones() << LINE_BITS | line | is_filled.to_vector().cast_unsigned());
    }
    let line = narrowest.reduce_min() as usize % (2 * WIDEST);
    Level { line, untried: next[line], open, ..Level::default() }
}
