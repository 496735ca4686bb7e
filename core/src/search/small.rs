//! Boards with few open rows, by plain backtracking: it is done before any other search has set up.
//!
//! The queens so far attack the next row along columns and both diagonals, which are three words of
//! bits. From one open row to the next, the diagonals' words shift by the rows' distance.

use super::tasks::symmetry::is_least;
use super::tasks::task::{Task, WIDEST};
use crate::bits::bits;
use crate::error::Halt;
use crate::order::Order;
use crate::puzzle::Puzzle;
use arrayvec::ArrayVec;
use std::convert::Infallible;

/// The most open rows for this search. It reports no progress, so it must stay under a million steps, which 10 rows
/// could pass.
const MOST_ROWS: usize = 9;
/// The largest plain board that is visited with no allocation. Above 11, `KEPT` is too small.
///
/// The join would search faster, but freeing its buffers makes glibc give back its heap. A visitor that allocates then
/// loses more time than the join has saved.
const MOST_PLAIN: usize = 11;
/// Room for half the solutions of that board, as four bits a row.
const KEPT: usize = 1400;

type Columns = [u8; WIDEST];

#[derive(Clone, Copy, Default)]
struct OpenRow {
    free: u32,
    number: u8,
    /// How far below the next open row is.
    gap: u8,
}

pub struct SmallBoard {
    n: usize,
    is_plain: bool,
    /// The open rows are the first `open` of these.
    rows: [OpenRow; MOST_ROWS],
    open: usize,
    placed: Columns,
}

impl SmallBoard {
    /// `None` if too many rows are open, or the placed queens are in conflict.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let n = puzzle.size();
        if n > WIDEST || n > puzzle.queens.len() + MOST_ROWS {
            return None;
        }
        let task = Task::of(puzzle).filter(|task| task.rows_left() <= MOST_ROWS)?;
        let mut rows = [OpenRow::default(); MOST_ROWS];
        for (row, number) in rows.iter_mut().zip(bits(task.open_rows)) {
            let gap = bits(task.open_rows >> number >> 1).next().map_or(0, |between| between + 1);
            *row = OpenRow { free: task.free_squares[number], number: number as u8, gap: gap as u8 };
        }
        Some(Self { n, is_plain: puzzle.is_plain(), rows, open: task.rows_left(), placed: task.queens })
    }

    pub fn count(&self) -> u64 {
        let mut count = 0;
        let add = &mut |_: &Columns| {
            count += 1;
            Ok::<_, Infallible>(())
        };
        let is_mirrored = self.is_plain && self.n > 1;
        let Ok(()) = if is_mirrored { left_half(self.n, add) } else { self.each(add) };
        if is_mirrored { 2 * count } else { count }
    }

    /// Every solution, one after the other.
    pub fn list(&self, order: Order, unique: bool) -> Result<Vec<u8>, Halt> {
        let n = self.n;
        let mut all = Vec::new();
        let mut keep = |columns: &[u8]| {
            if !unique || is_least(columns) {
                all.try_reserve(if all.is_empty() { 16 * WIDEST } else { n })?;
                all.extend_from_slice(columns);
            }
            Ok::<_, Halt>(())
        };
        if self.is_plain {
            visit_plain(n, order, keep)?;
            return Ok(all);
        }
        self.each(&mut |columns| keep(&columns[..n]))?;
        if order == Order::Descending {
            all.reverse();
            all.chunks_exact_mut(n).for_each(<[u8]>::reverse);
        }
        Ok(all)
    }

    fn each<Stop>(&self, visit: &mut impl FnMut(&Columns) -> Result<(), Stop>) -> Result<(), Stop> {
        match &self.rows[..self.open] {
            [] => visit(&self.placed),
            rows => fill_open(rows, rows[0].free, (0, 0, 0), &mut { self.placed }, visit),
        }
    }
}

/// Tries each of the `safe` squares of the first of `rows`.
fn fill_open<Stop>(
    rows: &[OpenRow],
    safe: u32,
    (taken, leftward, rightward): (u32, u32, u32),
    columns: &mut Columns,
    visit: &mut impl FnMut(&Columns) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let [row, below @ ..] = rows else { return Ok(()) };
    for column in bits(safe) {
        columns[usize::from(row.number) % WIDEST] = column as u8;
        let Some(next) = below.first() else { return visit(columns) };
        let queen = 1 << column;
        let attacks = (taken | queen, (leftward | queen) >> row.gap, (rightward | queen) << row.gap);
        let safe = next.free & !(attacks.0 | attacks.1 | attacks.2);
        if safe != 0 {
            fill_open(below, safe, attacks, columns, visit)?;
        }
    }
    Ok(())
}

#[inline]
pub fn is_small_and_plain(puzzle: &Puzzle) -> bool {
    puzzle.size() <= MOST_PLAIN && puzzle.is_plain()
}

/// Visits the solutions of a plain board in order. Half are searched for, and the rest are their mirror images.
#[inline]
pub fn visit_plain<Stop>(
    n: usize,
    order: Order,
    mut visit: impl FnMut(&[u8]) -> Result<(), Stop>,
) -> Result<(), Stop> {
    assert!(n <= MOST_PLAIN);
    if n == 1 {
        // Its one queen is its own mirror image, so there is no half to search.
        return visit(&[0]);
    }
    let mut visit_image = |mut columns: [u8; 16], is_mirrored: bool| {
        if is_mirrored {
            columns = columns.map(|column| (n as u8 - 1).wrapping_sub(column));
        }
        visit(&columns[..n])
    };
    let mut kept = ArrayVec::<u64, KEPT>::new();
    let descends = order == Order::Descending;
    left_half(n, &mut |columns| {
        kept.push(columns[..n].iter().rev().fold(0, |key, &column| key << 4 | u64::from(column)));
        visit_image(std::array::from_fn(|row| columns[row]), descends)
    })?;
    // Mirroring reverses the order.
    kept.iter()
        .rev()
        .try_for_each(|key| visit_image(std::array::from_fn(|row| (key >> (4 * row)) as u8 & 15), !descends))
}

/// In ascending order, the solutions of a plain board that come before their mirror images.
#[inline]
fn left_half<Stop>(n: usize, visit: &mut impl FnMut(&Columns) -> Result<(), Stop>) -> Result<(), Stop> {
    let line = (1 << n) - 1;
    let middle = 1 << (n / 2);
    let mut search = Plain { columns: [0; WIDEST], visit };
    search.fill(0, middle - 1, line, 0, 0)?;
    if n % 2 == 1 {
        // Mirroring leaves a queen in the middle in place, so the second one decides.
        search.columns[0] = n as u8 / 2;
        search.fill(1, (middle >> 1) - 1, line ^ middle, middle >> 1, middle << 1)?;
    }
    Ok(())
}

struct Plain<Visit> {
    columns: Columns,
    visit: Visit,
}

impl<Stop, Visit: FnMut(&Columns) -> Result<(), Stop>> Plain<Visit> {
    /// The same as `fill_open`, for a board on which every row is open and every square is free. It takes half the
    /// time. Each call fills three rows, because a call costs more than a row does.
    fn fill(&mut self, row: usize, safe: u32, open: u32, leftward: u32, rightward: u32) -> Result<(), Stop> {
        self.fill_row(row, safe, [open, leftward, rightward], |search, safe, lines| {
            search.fill_row(row + 1, safe, lines, |search, safe, lines| {
                search.fill_row(row + 2, safe, lines, |search, safe, [open, leftward, rightward]| {
                    search.fill(row + 3, safe, open, leftward, rightward)
                })
            })
        })
    }

    #[inline(always)]
    fn fill_row(
        &mut self,
        row: usize,
        mut safe: u32,
        [open, leftward, rightward]: [u32; 3],
        fill_next: impl Fn(&mut Self, u32, [u32; 3]) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        while safe != 0 {
            let queen = safe & safe.wrapping_neg();
            safe ^= queen;
            let open = open ^ queen;
            let leftward = (leftward | queen) >> 1;
            let rightward = (rightward | queen) << 1;
            let next = open & !(leftward | rightward);
            self.columns[row % WIDEST] = queen.trailing_zeros() as u8;
            if next != 0 {
                fill_next(self, next, [open, leftward, rightward])?;
            } else if open == 0 {
                return (self.visit)(&self.columns);
            }
        }
        Ok(())
    }
}
