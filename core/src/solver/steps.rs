//! The next step of a position, and the level of a puzzle.

use super::Solver;
use crate::error::{Error, ensure, error};
use crate::find;
use crate::memory::{filled, push};
use crate::progress::{Clock, Report, Watch};
use crate::puzzle::{Notation, Square};
use crate::steps::{Board, Explanation, Level, Step};
use std::ops::ControlFlow::Continue;

impl Solver {
    /// Returns the next step, by the lowest [`Rule`](crate::Rule) that applies, or `None` if the puzzle is solved. It
    /// works for n up to 64. Take the step with [`Puzzle::apply`](crate::Puzzle::apply).
    ///
    /// A position with no solution, as after a wrong move, is [`NoSolution`](crate::ErrorKind::NoSolution). If some
    /// solution uses every open square, it is [`SeveralSolutions`](crate::ErrorKind::SeveralSolutions).
    ///
    /// ```
    /// # use nqueens_core::Solver;
    /// let step = Solver::new(".Q..\n....\n....\n....".parse()?).next_step()?.unwrap();
    /// assert_eq!(step.to_string(), "Row 1 has one open square left, so its queen goes in column 3.");
    /// # Ok::<(), nqueens_core::Error>(())
    /// ```
    pub fn next_step(&self) -> Result<Option<Step>, Error> {
        self.next_step_with(&mut |_| Continue(()))
    }

    /// [`Self::next_step`] with a progress callback.
    pub fn next_step_with(&self, report: Report) -> Result<Option<Step>, Error> {
        self.on_board(report, |board, watch| {
            if let Some(line) = board.dead_end() {
                return Err(error!(NoSolution, "the puzzle has no solution: {line} has no open square left"));
            }
            // The rules would go on from a mistake, and lead away from the solution.
            self.finder(watch).find(&self.puzzle)?;
            if let step @ Some(_) = board.by_reasoning(watch)? {
                return Ok(step);
            } else if board.missing_queens() == 0 {
                return Ok(None);
            }
            let n = self.puzzle.size();
            let mut possible = filled(n * n, 0)?;
            find::hints(&mut self.finder(watch), &self.puzzle, &mut possible)?;
            let step =
                board.by_search(|Square { row, column }| possible[row as usize * n + column as usize] != 0);
            let cause = "the puzzle has several solutions, and they use every open square";
            ensure!(step.is_some(), SeveralSolutions, "no rule applies: {cause}");
            Ok(step)
        })
    }

    /// The level of a puzzle with exactly one solution, for n up to 64. Any other is
    /// [`NoSolution`](crate::ErrorKind::NoSolution) or [`SeveralSolutions`](crate::ErrorKind::SeveralSolutions).
    pub fn level(&self) -> Result<Level, Error> {
        self.level_with(&mut |_| Continue(()))
    }

    /// [`Self::level()`] with a progress callback.
    pub fn level_with(&self, report: Report) -> Result<Level, Error> {
        self.on_board(report, |board, watch| {
            self.only_solution(watch)?;
            Ok(board.reasoned_level(Level::Hard, watch)?.unwrap_or(Level::Expert))
        })
    }

    /// Every step to the solution, and the level. It fails as [`Self::level()`] does.
    pub fn explain(&self) -> Result<Explanation, Error> {
        self.explain_with(&mut |_| Continue(()))
    }

    /// [`Self::explain`] with a progress callback.
    pub fn explain_with(&self, report: Report) -> Result<Explanation, Error> {
        self.on_board(report, |mut board, watch| {
            let solution = self.only_solution(watch)?;
            let mut steps = Vec::new();
            let is_used = |square: Square| solution[square.row as usize] == square.column;
            while let Some(step) = board.by_reasoning(watch)?.or_else(|| board.by_search(is_used)) {
                push(&mut steps, step)?;
                board.apply(step);
            }
            let level = steps.iter().map(|step| step.rule.level()).max().unwrap_or(Level::Easy);
            Ok(Explanation { level, steps })
        })
    }

    fn on_board<T>(
        &self,
        report: Report,
        work: impl FnOnce(Board, &mut Watch) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.refuse_shards("steps and levels")?;
        let board = Board::of(&self.puzzle)?;
        Clock::start().watch(report).at(0.0, |watch| match self.puzzle.plain_conflict(watch)? {
            Some([one, other]) => {
                Err(self.puzzle.conflict(Notation::from_one_if(self.one_based), one, other))
            }
            None => work(board, watch),
        })
    }

    fn only_solution(&self, watch: &mut Watch) -> Result<Vec<u32>, Error> {
        let solution = self.finder(watch).find(&self.puzzle)?;
        ensure!(
            self.solutions_up_to(2, watch)? < 2,
            SeveralSolutions,
            "the puzzle has several solutions, and so no level; generate adds queens until one is left"
        );
        Ok(solution)
    }
}
