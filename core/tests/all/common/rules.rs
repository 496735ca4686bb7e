//! The four rules, naively: a position is its open squares and its lines with no queen.

use nqueens_core::{Level, Line, Puzzle, Rule, Square};

#[derive(Clone)]
pub struct Position {
    pub open: Vec<Square>,
    pub lines: Vec<Line>,
}

fn is_on(line: Line, square: Square) -> bool {
    line.number == if line.is_column { square.column } else { square.row }
}

impl Position {
    pub fn of(puzzle: &Puzzle) -> Self {
        let n = puzzle.size() as u32;
        let squares = (0..n * n).map(|index| Square { row: index / n, column: index % n });
        let blocked = puzzle.blocked().unwrap();
        let empty = Self {
            open: squares.filter(|square| !blocked.contains(square)).collect(),
            lines: (0..2 * n).map(|index| Line { number: index % n, is_column: index >= n }).collect(),
        };
        puzzle.queens().unwrap().iter().fold(empty, |position, &queen| position.with_queen(queen))
    }

    pub fn with_queen(&self, queen: Square) -> Self {
        let mut next = self.clone();
        next.open.retain(|&square| square != queen && !super::attacks(queen, square));
        next.lines.retain(|&line| !is_on(line, queen));
        next
    }

    pub fn open_on(&self, line: Line) -> Vec<Square> {
        self.open.iter().copied().filter(|&square| is_on(line, square)).collect()
    }

    pub fn is_stuck(&self) -> bool {
        self.lines.iter().any(|&line| !self.open.iter().any(|&square| is_on(line, square)))
    }

    /// `is_used` says whether some solution has a queen there.
    pub fn allows(&self, rule: Rule, square: Square, is_used: &dyn Fn(Square) -> bool) -> bool {
        match rule {
            Rule::OnlySquare => {
                self.lines.iter().any(|&line| is_on(line, square) && self.open_on(line).len() == 1)
            }
            Rule::AttacksLine => self.with_queen(square).is_stuck(),
            Rule::Trial => self.with_queen(square).follow(Rule::AttacksLine, is_used).is_stuck(),
            Rule::Search => !is_used(square),
        }
    }

    /// From the last square down, to differ from the library's order.
    pub fn step(&self, highest: Rule, is_used: &dyn Fn(Square) -> bool) -> Option<(Rule, Square)> {
        let rules = Rule::ALL.into_iter().filter(|&rule| rule <= highest);
        let mut steps = rules.flat_map(|rule| self.open.iter().rev().map(move |&square| (rule, square)));
        steps.find(|&(rule, square)| self.allows(rule, square, is_used))
    }

    fn follow(mut self, highest: Rule, is_used: &dyn Fn(Square) -> bool) -> Self {
        while !self.is_stuck() {
            match self.step(highest, is_used) {
                Some((Rule::OnlySquare, square)) => self = self.with_queen(square),
                Some((_, square)) => self.open.retain(|&other| other != square),
                None => break,
            }
        }
        self
    }

    /// Of a position with one solution.
    pub fn level(&self) -> Level {
        let is_enough = |&rule: &Rule| self.clone().follow(rule, &|_| true).lines.is_empty();
        Rule::ALL[..3].iter().copied().find(is_enough).map_or(Level::Expert, Rule::level)
    }
}
