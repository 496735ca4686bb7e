//! Knows the repeats among generated puzzles, up to rotation and reflection.

use super::{Distinct, Generated, Solver};
use crate::error::Error;
use crate::memory::push;
use crate::progress::Report;
use crate::puzzle::{Puzzle, Square, Turn};
use std::collections::HashSet;

/// The least image of the queens that must differ.
pub type Key = Vec<Square>;

/// When two puzzles on one board count as the same.
pub struct Sameness {
    n: usize,
    pub distinct: Distinct,
    blocked: Vec<Square>,
    /// The turns that leave the blocked squares in place.
    turns: Vec<Turn>,
}

impl Sameness {
    pub fn new(board: &Puzzle, distinct: Distinct) -> Result<Self, Error> {
        let mut sameness = Self { n: board.size(), distinct, blocked: board.blocked()?, turns: Vec::new() };
        sameness.turns = sameness.turns_from(board)?;
        Ok(sameness)
    }

    pub fn key(&self, made: &Generated) -> Result<Key, Error> {
        let key = match self.distinct {
            Distinct::Usual | Distinct::Puzzles => {
                self.least(made.puzzle.queens.iter().copied(), self.turns.iter().copied())
            }
            Distinct::Solutions => self.least(made.solution.squares(), Turn::all()),
        };
        Ok(key?.expect("the turn that changes nothing is always among them"))
    }

    /// The turns that take a puzzle's blocked squares to ours. Only these can make it one of our puzzles.
    fn turns_from(&self, puzzle: &Puzzle) -> Result<Vec<Turn>, Error> {
        let mut turns = Vec::new();
        for turn in Turn::all() {
            if turn.sorted(puzzle.blocked.iter(), self.n)? == self.blocked {
                push(&mut turns, turn)?;
            }
        }
        Ok(turns)
    }

    fn least(
        &self,
        queens: impl Iterator<Item = Square> + Clone,
        turns: impl IntoIterator<Item = Turn>,
    ) -> Result<Option<Key>, Error> {
        let mut least = None;
        for turn in turns {
            least = least.into_iter().chain([turn.sorted(queens.clone(), self.n)?]).min();
        }
        Ok(least)
    }
}

/// How a puzzle stands to those before it.
#[derive(PartialEq)]
pub enum Meeting {
    New,
    /// It is excluded, but this stream has not made it before. So the seeds still find new things.
    Excluded,
    Again,
}

pub struct Repeats {
    pub sameness: Sameness,
    met: HashSet<Key>,
    excluded: HashSet<Key>,
    /// Excluded puzzles with several solutions. They may have too many to list.
    open: Vec<Puzzle>,
}

impl Repeats {
    pub fn new(sameness: Sameness) -> Self {
        Self { sameness, met: HashSet::new(), excluded: HashSet::new(), open: Vec::new() }
    }

    /// How many different puzzles it has met.
    pub fn len(&self) -> usize {
        self.met.len()
    }

    /// Call this before `meet`, which then cannot fail.
    pub fn make_room(&mut self) -> Result<(), Error> {
        Ok(self.met.try_reserve(1)?)
    }

    pub fn meet(&mut self, made: &Generated, key: Key) -> Meeting {
        if self.met.contains(&key) {
            return Meeting::Again;
        }
        let is_excluded =
            self.excluded.contains(&key) || self.open.iter().any(|open| solves(&made.solution, open));
        self.met.insert(key);
        if is_excluded { Meeting::Excluded } else { Meeting::New }
    }

    pub fn exclude(&mut self, puzzle: &Puzzle, report: Report) -> Result<(), Error> {
        let sameness = &self.sameness;
        let key = if puzzle.size() != sameness.n {
            None
        } else if sameness.distinct != Distinct::Solutions {
            sameness.least(puzzle.queens.iter().copied(), sameness.turns_from(puzzle)?)?
        } else {
            let solver = Solver::new(puzzle.try_clone()?);
            match solver.count_up_to_with(2, report)? {
                0 => None,
                1 => sameness.least(solver.solution_with(report)?.squares(), Turn::all())?,
                _ => return Ok(push(&mut self.open, solver.puzzle)?),
            }
        };
        self.excluded.try_reserve(1)?;
        self.excluded.extend(key);
        Ok(())
    }
}

/// Whether a solution of the empty board solves some rotation or reflection of a puzzle.
fn solves(columns: &[usize], puzzle: &Puzzle) -> bool {
    Turn::all().any(|turn| {
        let has_a_queen = |square| {
            let Square { row, column } = turn.of(square, puzzle.size);
            columns[row as usize] == column as usize
        };
        puzzle.queens.iter().copied().all(has_a_queen) && !puzzle.blocked.iter().any(has_a_queen)
    })
}
