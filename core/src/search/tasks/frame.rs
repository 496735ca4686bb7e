//! Fits a *wide* board, one with more than 32 rows, into a task. The task has only the open rows and columns, numbered
//! from 0, and its frame says where they lie on the board.

use crate::bits::bits;
use crate::limits::{MAX_COUNT_N, MAX_WIDE_COUNT_N};
use crate::puzzle::{Puzzle, Square};

const OPEN: u16 = u16::MAX;

#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// How many rows it has, and so how many columns.
    pub lines: usize,
    pub rows: [u16; MAX_COUNT_N],
    pub columns: [u16; MAX_COUNT_N],
}

impl Frame {
    /// The frame of a puzzle that may be counted, and the free squares of each of its rows. `None` if a placed queen is
    /// attacked or blocked.
    pub fn of(puzzle: &Puzzle) -> Option<(Self, [u32; MAX_COUNT_N])> {
        let n = puzzle.size();
        let mut placed = [OPEN; MAX_WIDE_COUNT_N];
        let mut is_taken = [false; 6 * MAX_WIDE_COUNT_N];
        for queen in &puzzle.queens {
            if std::mem::replace(&mut placed[queen.row as usize], queen.column as u16) != queen.column as u16
                && queen.lines(n).into_iter().any(|line| std::mem::replace(&mut is_taken[line], true))
            {
                return None;
            }
        }
        // A task needs a row, so a full board gives up one queen. Her square is then the only free one.
        if !placed[..n].contains(&OPEN) {
            let queen = Square { row: 0, column: std::mem::replace(&mut placed[0], OPEN).into() };
            queen.lines(n).into_iter().for_each(|line| is_taken[line] = false);
        }

        let mut frame = Self { lines: 0, rows: [0; MAX_COUNT_N], columns: [0; MAX_COUNT_N] };
        let open_from =
            |first: usize| (0..).zip(&is_taken[first..first + n]).filter(|(_, is_taken)| !**is_taken);
        for ((row, _), (column, _)) in open_from(0).zip(open_from(n)) {
            (frame.rows[frame.lines], frame.columns[frame.lines]) = (row, column);
            frame.lines += 1;
        }
        let mut free_squares = [0; MAX_COUNT_N];
        for (row, free) in free_squares[..frame.lines].iter_mut().enumerate() {
            let is_free =
                |&column: &usize| frame.square(row, column).lines(n).iter().all(|&line| !is_taken[line]);
            *free = (0..frame.lines).filter(is_free).fold(0, |free, column| free | 1 << column);
        }
        for square in puzzle.blocked.iter() {
            let find = |lines: &[u16], place: u32| lines[..frame.lines].binary_search(&(place as u16));
            if u32::from(placed[square.row as usize]) == square.column {
                return None;
            } else if let (Ok(row), Ok(column)) =
                (find(&frame.rows, square.row), find(&frame.columns, square.column))
            {
                free_squares[row] &= !(1 << column);
            }
        }
        Some((frame, free_squares))
    }

    /// Where a square of the task lies on the board.
    pub fn square(&self, row: usize, column: usize) -> Square {
        Square { row: self.rows[row].into(), column: self.columns[column].into() }
    }

    /// Those of some squares of the `other` row that a queen attacks.
    pub fn attacked(&self, (row, column): (usize, usize), other: usize, squares: u32) -> u32 {
        let down = self.rows[row].abs_diff(self.rows[other]);
        bits(squares).fold(0, |attacked, target| {
            let across = self.columns[column].abs_diff(self.columns[target]);
            attacked | u32::from((across == down) | (across == 0) | (down == 0)) << target
        })
    }

    /// Turns so many boards of the task, at the start of `paper`, into boards of the puzzle. It has room for those.
    pub fn widen<'a>(&self, puzzle: &Puzzle, boards: usize, paper: &'a mut [u8]) -> &'a [u8] {
        let n = puzzle.size();
        let mut whole = [0; 1 << u8::BITS];
        puzzle.queens.iter().for_each(|queen| whole[queen.row as usize] = queen.column as u8);
        // From the last, so that no board is overwritten before it is read.
        for board in (0..boards).rev() {
            for (&row, &column) in self.rows.iter().zip(&paper[board * self.lines..][..self.lines]) {
                whole[usize::from(row)] = self.columns[usize::from(column)] as u8;
            }
            paper[board * n..][..n].copy_from_slice(&whole[..n]);
        }
        &paper[..boards * n]
    }
}
