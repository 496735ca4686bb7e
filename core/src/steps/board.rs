//! The open squares of a board up to 64 wide, as a word for each row and for each column.

use super::{Line, Rule, Step};
use crate::bits::bits;
use crate::error::{Error, ensure};
use crate::puzzle::{Puzzle, Square};

const WIDEST: usize = crate::limits::MAX_STEPS_N;
const _: () = assert!(WIDEST == u64::BITS as usize);

/// Both fields have the rows first, and then the columns. Each square is in both.
#[derive(Clone)]
pub struct Board {
    /// Those with no queen.
    lines: [u64; 2],
    /// For each of those, its open squares.
    open: [[u64; WIDEST]; 2],
}

impl Line {
    fn axis(self) -> usize {
        self.is_column.into()
    }

    pub(super) fn square(self, along: usize) -> Square {
        let (row, column) =
            if self.is_column { (along as u32, self.number) } else { (self.number, along as u32) };
        Square { row, column }
    }
}

/// The row and the column of a square, each with the square's place along it.
fn lines_of(Square { row, column }: Square) -> [(Line, usize); 2] {
    [
        (Line { number: row, is_column: false }, column as usize),
        (Line { number: column, is_column: true }, row as usize),
    ]
}

/// What a queen at some place along a line attacks in a parallel line.
fn reach(along: usize, distance: u32) -> u64 {
    let queen = 1u64 << along;
    queen | queen << distance | queen >> distance
}

impl Board {
    /// The puzzle's queens are taken on trust: the caller rules out conflicts among them.
    pub fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        let n = puzzle.size();
        ensure!(n <= WIDEST, TooLarge, "n is {n}, but steps and levels stop at n = {WIDEST}");
        let all = u64::MAX >> (WIDEST - n);
        let mut board = Self { lines: [all; 2], open: [[all; WIDEST]; 2] };
        puzzle.blocked.iter().for_each(|square| board.cross(square));
        puzzle.queens.iter().for_each(|&queen| board.place(queen));
        Ok(board)
    }

    pub fn place(&mut self, queen: Square) {
        for (line, along) in lines_of(queen) {
            let axis = line.axis();
            self.lines[axis] &= !(1 << line.number);
            for other in bits(self.lines[axis]) {
                self.open[axis][other] &= !reach(along, line.number.abs_diff(other as u32));
            }
        }
    }

    pub(super) fn cross(&mut self, square: Square) {
        for (line, along) in lines_of(square) {
            self.open[line.axis()][line.number as usize] &= !(1 << along);
        }
    }

    pub fn apply(&mut self, step: Step) {
        if step.rule == Rule::OnlySquare { self.place(step.square) } else { self.cross(step.square) }
    }

    pub fn missing_queens(&self) -> u32 {
        self.lines[0].count_ones()
    }

    /// The rows or the columns with no queen, each with its open squares.
    fn parallel(&self, is_column: bool) -> impl Iterator<Item = (Line, u64)> {
        let axis = usize::from(is_column);
        bits(self.lines[axis])
            .map(move |number| (Line { number: number as u32, is_column }, self.open[axis][number]))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = (Line, u64)> {
        self.parallel(false).chain(self.parallel(true))
    }

    /// The open squares of a line, unless it has its queen.
    pub(super) fn open_in(&self, line: Line) -> Option<u64> {
        (self.lines[line.axis()] >> line.number & 1 != 0)
            .then(|| self.open[line.axis()][line.number as usize])
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.parallel(false).flat_map(|(row, open)| bits(open).map(move |column| row.square(column)))
    }

    pub(super) fn is_open(&self, Square { row, column }: Square) -> bool {
        self.lines[0] >> row & self.open[0][row as usize] >> column & 1 != 0
    }

    /// The open squares of the narrower of the two lines through this one.
    pub(super) fn width(&self, square: Square) -> u32 {
        let [across, down] =
            lines_of(square).map(|(line, _)| self.open[line.axis()][line.number as usize].count_ones());
        across.min(down)
    }

    /// The open squares outside a line that attack all of its `targets`.
    pub(super) fn attackers(&self, line: Line, targets: u64) -> impl Iterator<Item = Square> {
        self.parallel(line.is_column).filter(move |&(other, _)| other != line).flat_map(
            move |(other, open)| {
                let distance = line.number.abs_diff(other.number);
                let attackers =
                    bits(targets).fold(open, |attackers, target| attackers & reach(target, distance));
                bits(attackers).map(move |along| other.square(along))
            },
        )
    }
}
