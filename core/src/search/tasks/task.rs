//! A task is a partly filled board: the open rows, and the free squares of each.
//!
//! `best_line` and `settled` are FROZEN, since the split `ring-1` cuts by them. To tune one, give the split a copy.

use super::frame::Frame;
use crate::bits::Bits;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::collect;
use crate::puzzle::{Puzzle, Square};
use arrayvec::ArrayVec;

/// The widest board whose row fits a `u32`.
pub const WIDEST: usize = crate::limits::MAX_COUNT_N;
const _: () = assert!(WIDEST == u32::BITS as usize);

/// The free squares of a row or a column, each as (row, column).
pub type Line = ArrayVec<(u8, u8), WIDEST>;

#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// Its rows, open or not. With a frame, they are only some of the board's.
    pub n: usize,
    pub frame: Option<Frame>,
    pub open_rows: u32,
    pub open_columns: u32,
    /// Zero for a row that has its queen.
    pub free_squares: [u32; WIDEST],
    /// The column of each row that has its queen.
    pub queens: [u8; WIDEST],
    /// The steps by which each completion yields more solutions: see `symmetry`.
    pub images: u8,
    /// This task's estimated part of the whole search, for progress reports only.
    pub share: f64,
}

impl Task {
    pub fn empty(n: usize) -> Self {
        let line = u32::MAX >> (WIDEST - n);
        Self {
            n,
            frame: None,
            open_rows: line,
            open_columns: line,
            free_squares: std::array::from_fn(|row| if row < n { line } else { 0 }),
            queens: [0; WIDEST],
            images: 0,
            share: 1.0,
        }
    }

    /// `None` if a placed queen is attacked or blocked.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        if puzzle.size() > WIDEST {
            let (frame, free_squares) = Frame::of(puzzle)?;
            return Some(Self { frame: Some(frame), free_squares, ..Self::empty(frame.lines) });
        }
        let mut task = Self::empty(puzzle.size());
        for square in puzzle.blocked.iter() {
            task.free_squares[square.row as usize] &= !(1 << square.column);
        }
        puzzle.queens.iter().try_fold(task, |task, &Square { row, column }| {
            let (row, column) = (row as usize, column as usize);
            let repeated = task.open_rows >> row & 1 == 0 && task.queens[row] == column as u8;
            if repeated { Some(task) } else { task.with_queen(row, column) }
        })
    }

    /// Its queens, as squares of the board.
    pub fn placed(&self) -> impl Iterator<Item = Square> {
        (0..self.n).filter(|row| self.open_rows >> row & 1 == 0).map(|row| match &self.frame {
            Some(frame) => frame.square(row, self.queens[row].into()),
            None => Square { row: row as u32, column: self.queens[row].into() },
        })
    }

    /// Whether a solution has all its queens.
    pub fn leads_to<Column: Copy + Into<u32>>(&self, solution: &[Column]) -> bool {
        self.placed().all(|queen| solution[queen.row as usize].into() == queen.column)
    }

    /// The puzzle with the same completions, for a task with no frame.
    pub fn to_puzzle(self) -> Result<Puzzle, Halt> {
        let n = self.n;
        let mut blocked = Bits::new(self.n * self.n)?;
        for row in bits(self.open_rows) {
            (0..n)
                .filter(|column| self.free_squares[row] >> column & 1 == 0)
                .for_each(|column| blocked.set(row * n + column));
        }
        let queens = collect(self.placed())?;
        Ok(Puzzle::from_grid(n, queens, Some(blocked).filter(|blocked| blocked.ones().next().is_some())))
    }

    /// How many solutions each completion stands for.
    pub fn weight(&self) -> usize {
        1 << self.images.count_ones()
    }

    pub fn rows_left(&self) -> usize {
        self.open_rows.count_ones() as usize
    }

    /// Blocks the squares of `column` in the rows that `keep` refuses.
    pub fn confine_column(&mut self, column: usize, keep: impl Fn(usize) -> bool) {
        for row in (0..self.n).filter(|&row| !keep(row)) {
            self.free_squares[row] &= !(1 << column);
        }
    }

    /// Blocks the squares of `row` in the columns that `keep` refuses.
    pub fn confine_row(&mut self, row: usize, keep: impl Fn(usize) -> bool) {
        for column in (0..self.n).filter(|&column| !keep(column)) {
            self.free_squares[row] &= !(1 << column);
        }
    }

    /// `None` unless the square is free.
    pub fn with_queen(mut self, row: usize, column: usize) -> Option<Self> {
        let queen = 1u32 << column;
        if self.free_squares[row] & queen == 0 {
            return None;
        }
        let rows = self.free_squares[..self.n].iter_mut().enumerate();
        match &self.frame {
            Some(frame) => {
                rows.for_each(|(other, free)| *free ^= frame.attacked((row, column), other, *free))
            }
            None => rows.for_each(|(other, free)| {
                let distance = other.abs_diff(row);
                *free &= !(queen | queen << distance | queen >> distance);
            }),
        }
        self.free_squares[row] = 0;
        self.open_rows ^= 1 << row;
        self.open_columns ^= queen;
        self.queens[row] = column as u8;
        Some(self)
    }

    /// The settled task with a queen on this square; `None` if that cannot be completed.
    pub fn child(&self, (row, column): (u8, u8)) -> Option<Self> {
        self.with_queen(row.into(), column.into())?.settled()
    }

    pub fn row(&self, row: usize) -> Line {
        bits(self.free_squares[row]).map(|column| (row as u8, column as u8)).collect()
    }

    /// The rows in which `column` is free.
    pub fn column(&self, column: usize) -> impl Iterator<Item = usize> {
        bits(self.open_rows).filter(move |&row| self.free_squares[row] >> column & 1 != 0)
    }

    /// Where to split: the narrowest line if one is narrow, and else the most central row. Filling
    /// the middle leaves halves that are far apart, so more of their pairs are solutions.
    pub fn best_line(&self) -> Line {
        const NARROW: usize = 4;
        let width = |row: usize| self.free_squares[row].count_ones() as usize;
        let rank = |&row: &usize| (width(row).min(NARROW + 1), self.off_centre(row));
        let row = bits(self.open_rows).min_by_key(rank).unwrap_or(0);
        // above[k] has the columns with more than k free squares.
        let mut above = [0; NARROW + 1];
        for free in bits(self.open_rows).map(|row| self.free_squares[row]) {
            for k in (1..=NARROW).rev() {
                above[k] |= above[k - 1] & free;
            }
            above[0] |= free;
        }
        match above.iter().take(width(row)).find_map(|above| bits(self.open_columns & !above).next()) {
            Some(column) => self.column(column).map(|row| (row as u8, column as u8)).collect(),
            None => self.row(row),
        }
    }

    /// Places every forced queen. `None` if a row or a column is left with no free square, or
    /// there are fewer free diagonals of one slope than queens to come.
    pub fn settled(mut self) -> Option<Self> {
        loop {
            let mut once = 0;
            let mut twice = 0;
            let mut alone = 0;
            let (mut rising, mut falling) = (0u64, 0u64);
            for row in bits(self.open_rows) {
                let free = self.free_squares[row];
                if free == 0 {
                    return None;
                }
                rising |= u64::from(free) << row;
                falling |= u64::from(free) << (self.n - 1 - row);
                twice |= once & free;
                once |= free;
                alone |= if free.is_power_of_two() { free } else { 0 };
            }
            if once != self.open_columns {
                return None;
            }
            let Some(column) = bits(alone | once & !twice).next() else {
                let has_room = rising.count_ones().min(falling.count_ones()) >= self.open_rows.count_ones();
                // The diagonals of a frame are not those of the board.
                return (has_room || self.frame.is_some()).then_some(self);
            };
            let row = self.column(column).min_by_key(|&row| self.free_squares[row].count_ones())?;
            self = self.with_queen(row, column)?;
        }
    }

    /// The ways to pick a free square in each open row: a rough measure of the work.
    pub fn choices(&self) -> f64 {
        bits(self.open_rows).map(|row| f64::from(self.free_squares[row].count_ones())).product()
    }

    /// Twice the distance of a row or a column from the centre.
    pub fn off_centre(&self, line: usize) -> usize {
        (2 * line + 1).abs_diff(self.n)
    }
}

/// Settles each task, and drops those that cannot be completed.
pub fn settle_all(tasks: &mut Vec<Task>) {
    tasks.retain_mut(|task| task.settled().map(|settled| *task = settled).is_some());
}

/// Divides `share` among `tasks` by their likely work.
pub fn divide(share: f64, tasks: &mut [Task]) {
    for task in tasks.iter_mut() {
        task.share = task.choices().max(1.0);
    }
    let sum: f64 = tasks.iter().map(|task| task.share).sum();
    for task in tasks {
        task.share *= share / sum;
    }
}
