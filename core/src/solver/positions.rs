//! Finds positions in a sorted listing without listing. For each row, it counts the solutions that agree with a board
//! above that row, but have an earlier column in it.

use super::{Solver, narrow};
use crate::error::{Error, ensure};
use crate::memory::{collect, filled};
use crate::order::Order;
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::{Puzzle, Square, wide};
use crate::search::count_by_square;
use std::ops::ControlFlow::Continue;

/// At these sizes, one count by square is faster than a count for each square of the first row. The range affects only
/// speed, but must lie within 1 to 32.
const BY_SQUARE: std::ops::RangeInclusive<usize> = 13..=18;

impl Solver {
    /// The position of a solution, from 0, in this solver's sorted order.
    ///
    /// ```
    /// # use nqueens_core::{Puzzle, Solver};
    /// let solver = Solver::new(Puzzle::new(8)?);
    /// let mut solutions = solver.solutions()?;
    /// solutions.skip(50)?;
    /// assert_eq!(solver.rank(solutions.next_batch(1)?)?, 50);
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn rank<Column: Copy + TryInto<i64>>(&self, columns: &[Column]) -> Result<u64, Error> {
        self.rank_with(columns, &mut |_| Continue(()))
    }

    /// [`Self::rank`] with a progress callback.
    pub fn rank_with<Column: Copy + TryInto<i64>>(
        &self,
        columns: &[Column],
        report: Report,
    ) -> Result<u64, Error> {
        self.check_listable("ranking")?;
        check_sorted(self.order, self.unique)?;
        self.puzzle.check(columns)?;
        let turns = collect(columns.iter().map(|&column| self.turn_of(wide(column) as usize)))?;
        narrow(self.earlier(turns, &mut Clock::start().watch(report))?)
    }

    /// The place of a column among those of its row, and the reverse.
    fn turn_of(&self, column: usize) -> usize {
        if self.order == Order::Descending { self.puzzle.size() - 1 - column } else { column }
    }

    fn earlier(&self, mut turns: Vec<usize>, watch: &mut Watch) -> Result<u128, Error> {
        let n = turns.len();
        let mut probe = self.try_clone()?;
        let mut earlier = 0;
        // A plain board's later half mirrors the earlier, and its total comes cheaply, by symmetry.
        if self.puzzle.is_plain() && 2 * turns[0] >= n {
            turns.iter_mut().for_each(|turn| *turn = n - 1 - *turn);
            return Ok(watch.at(0.0, |watch| self.total(watch))? - 1 - self.earlier(turns, watch)?);
        }
        let placed = self.puzzle.placed_columns()?;
        for (step, (row, &turn)) in
            turns.iter().enumerate().filter(|&(row, _)| placed[row] == Puzzle::OPEN).enumerate()
        {
            let mut before = probe.try_clone()?;
            (turn..n).try_for_each(|later| before.puzzle.block(row, self.turn_of(later)))?;
            // The first row is most of the work.
            earlier +=
                if step == 0 { before.total(watch)? } else { watch.at(1.0, |watch| before.total(watch))? };
            probe.puzzle.place(row, self.turn_of(turn))?;
        }
        Ok(earlier)
    }

    /// The solution at a position, unless that is past the end.
    pub(super) fn solution_at(&self, position: u64, watch: &mut Watch) -> Result<Option<Vec<u8>>, Error> {
        let n = self.puzzle.size();
        let mut probe = self.try_clone()?;
        let mut left = position;
        if self.solutions_up_to(1, watch)? == 0 {
            return Ok(None);
        }
        let placed = self.puzzle.placed_columns()?;
        let mut solution = collect(placed.iter().map(|&column| column as u8))?;
        'rows: for (row, chosen) in
            solution.iter_mut().enumerate().filter(|&(row, _)| placed[row] == Puzzle::OPEN)
        {
            let mut counts = filled(n, 0)?;
            // Far into a plain board, a count by square gives the whole first row at once, and uses symmetry.
            let is_known =
                probe.puzzle.is_plain() && BY_SQUARE.contains(&n) && position >= 10u64.pow(n as u32 - 10);
            if is_known {
                let by_square = count_by_square(&self.puzzle, self.engine(), watch)?;
                counts.iter_mut().zip(&by_square[..n]).for_each(|(count, &known)| *count = known as u64);
            }
            for turn in 0..n {
                let square = Square { row: row as u32, column: self.turn_of(turn) as u32 };
                if probe.puzzle.queens.iter().any(|queen| queen.shares_a_line(square)) {
                    continue;
                }
                let is_mirror_known = probe.puzzle.is_plain() && 2 * turn >= n;
                let done = 1.0 - left as f64 / (position as f64 + 1.0);
                probe.puzzle.place(row, self.turn_of(turn))?;
                // A count that was cut short ended the row, so every one that is mirrored is whole.
                counts[turn] = match is_mirror_known {
                    true => counts[n - 1 - turn],
                    false if is_known => counts[turn],
                    false => watch.at(done, |watch| probe.solutions_up_to(left.saturating_add(1), watch))?,
                };
                if left < counts[turn] || counts[turn] == u64::MAX {
                    *chosen = self.turn_of(turn) as u8;
                    continue 'rows;
                }
                left -= counts[turn];
                probe.puzzle.queens.pop();
            }
            return Ok(None);
        }
        Ok((left == 0).then_some(solution))
    }
}

pub(super) fn check_sorted(order: Order, unique: bool) -> Result<(), Error> {
    ensure!(
        order != Order::Any && !unique,
        InvalidArgument,
        "positions need a sorted order of all solutions, so any order and unique are refused"
    );
    Ok(())
}
