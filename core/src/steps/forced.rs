//! The moves behind a trial: what a queen on its square would force.

use super::{Board, Level, Rule, Step};
use crate::error::Error;
use crate::memory::push;
use crate::puzzle::Puzzle;

impl Puzzle {
    /// Shows why a step of [`Rule::Trial`] is right. It gives the moves that a queen on this square would force, in
    /// order, up to a line with no open square. Each is a step of the first two rules, and those that play no part are
    /// left out. If the rules reach no such line, or need no move for it, the list is empty. It works for n up to 64.
    pub fn forced_moves(&self, row: usize, column: usize) -> Result<Vec<Step>, Error> {
        let mut trial = self.try_clone()?;
        trial.place(row, column)?;
        let start = Board::of(&trial)?;
        let mut board = start.clone();
        let mut moves = Vec::new();
        let end = loop {
            match (board.dead_end(), board.simple_step(Level::Medium)) {
                (Some(line), _) => break line,
                (None, None) => return Ok(Vec::new()),
                (None, Some(step)) => {
                    push(&mut moves, step)?;
                    board.apply(step);
                }
            }
        };
        for index in (0..moves.len()).rev() {
            let mut board = start.clone();
            let mut others = moves[..index].iter().chain(&moves[index + 1..]);
            if others.all(|&step| board.take_if_forced(step)) && board.open_in(end) == Some(0) {
                moves.remove(index);
            }
        }
        Ok(moves)
    }
}

impl Board {
    /// Takes a step of the first two rules, if its reason holds on this board.
    fn take_if_forced(&mut self, step: Step) -> bool {
        let Some((line, open)) = step.line.and_then(|line| Some((line, self.open_in(line)?))) else {
            return false;
        };
        let is_forced = match step.rule {
            Rule::OnlySquare => open.is_power_of_two() && line.square(open.ilog2() as usize) == step.square,
            _ => self.attackers(line, open).any(|square| square == step.square),
        };
        if is_forced {
            self.apply(step);
        }
        is_forced
    }
}
