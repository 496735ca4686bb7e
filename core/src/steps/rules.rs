//! The four rules. If a rule gives several steps, the next is the one that helps a person most. That is a cross in the
//! line with the fewest open squares, since that line is nearest to giving a queen. Among trials, the one with the
//! fewest moves comes first.

use super::{Board, Level, Line, Rule, Step};
use crate::error::Halt;
use crate::progress::Watch;
use crate::puzzle::Square;

/// A queen outside a line attacks at most so many of its squares.
const MOST_ATTACKED: u32 = 3;

impl Board {
    /// A line with no open square. It ends the rules, as it shows that there is no solution.
    pub fn dead_end(&self) -> Option<Line> {
        self.lines().find(|&(_, open)| open == 0).map(|(line, _)| line)
    }

    fn by_only_square(&self) -> Option<Step> {
        let (line, open) = self.lines().find(|(_, open)| open.is_power_of_two())?;
        Some(Step { rule: Rule::OnlySquare, square: line.square(open.ilog2() as usize), line: Some(line) })
    }

    fn by_attacks(&self) -> impl Iterator<Item = Step> {
        self.lines().filter(|(_, open)| open.count_ones() <= MOST_ATTACKED).flat_map(|(line, open)| {
            self.attackers(line, open).map(move |square| Step {
                rule: Rule::AttacksLine,
                square,
                line: Some(line),
            })
        })
    }

    /// A step of rule 1, or from medium on one of rule 2.
    #[inline]
    pub(super) fn simple_step(&self, level: Level) -> Option<Step> {
        self.by_only_square().or_else(|| self.by_attacks().next().filter(|_| level > Level::Easy))
    }

    /// Takes simple steps until there is none, or a dead end.
    fn follow(&mut self, level: Level) -> Option<Line> {
        while self.dead_end().is_none() {
            self.apply(self.simple_step(level)?);
        }
        self.dead_end()
    }

    /// Tries a queen on this square. If that leads to a dead end, returns the step, and how many queens were still
    /// missing at the dead end.
    fn by_trial(&self, square: Square, watch: &mut Watch) -> Result<Option<(Step, u32)>, Halt> {
        watch.spend(self.missing_queens().pow(2) as usize, || 0.0)?;
        let mut board = self.clone();
        board.place(square);
        let step = |line| Step { rule: Rule::Trial, square, line: Some(line) };
        Ok(board.follow(Level::Medium).map(|line| (step(line), board.missing_queens())))
    }

    /// By the lowest of the first three rules that applies. The board is at no dead end.
    pub fn by_reasoning(&self, watch: &mut Watch) -> Result<Option<Step>, Halt> {
        let simple =
            self.by_only_square().or_else(|| self.by_attacks().min_by_key(|step| self.width(step.square)));
        if simple.is_some() {
            return Ok(simple);
        }
        let effort =
            |&(step, missing): &(Step, u32)| (self.missing_queens() - missing, self.width(step.square));
        let mut best = None;
        for square in self.squares() {
            best = best.into_iter().chain(self.by_trial(square, watch)?).min_by_key(effort);
        }
        Ok(best.map(|(step, _)| step))
    }

    /// By rule 4, given the squares that some solution uses.
    pub fn by_search(&self, is_used: impl Fn(Square) -> bool) -> Option<Step> {
        let square =
            self.squares().filter(|&square| !is_used(square)).min_by_key(|&square| self.width(square))?;
        Some(Step { rule: Rule::Search, square, line: None })
    }

    /// Returns the lowest level whose rules fill the board. It tries the levels up to `highest`, but never expert. The
    /// board must have a solution. The rules never rule one out, so if they fill the board, that solution is the only
    /// one.
    pub fn reasoned_level(mut self, highest: Level, watch: &mut Watch) -> Result<Option<Level>, Halt> {
        for level in [Level::Easy, Level::Medium, Level::Hard].into_iter().filter(|&level| level <= highest) {
            watch.spend(self.missing_queens().pow(2) as usize, || 0.0)?;
            self.follow(level);
            while level == Level::Hard && self.try_each(watch)? {}
            if self.missing_queens() == 0 {
                return Ok(Some(level));
            }
        }
        Ok(None)
    }

    /// Takes the step of each trial that gives one, and what follows from it. It says whether any did.
    fn try_each(&mut self, watch: &mut Watch) -> Result<bool, Halt> {
        let mut has_crossed = false;
        for square in self.clone().squares() {
            if self.is_open(square) && self.by_trial(square, watch)?.is_some() {
                self.cross(square);
                self.follow(Level::Medium);
                has_crossed = true;
            }
        }
        Ok(has_crossed)
    }
}
