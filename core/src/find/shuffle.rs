//! Local search for shaped boards. Every row always has a queen. One that is attacked moves to the cheapest
//! square of its row, and if that is attacked too, the lines that attack it get dearer. So the crowded lines
//! learn their price, starting from those of `prices`. It finds solutions, but proves nothing.

use super::free_squares::{Cell, FreeSquares};
use super::prices::UNIT;
use crate::error::Halt;
use crate::memory::{collect, copied, filled};
use crate::progress::Watch;
use fastrand::Rng;

/// What it costs, at first, to put a queen on a line that already has one. At 0, queens would not avoid each other.
const PENALTY: i32 = 100;
/// How much that cost rises for a line on which queens still collide. At 0, the search would stay in a local minimum.
const RAISE: i32 = 5;
/// How much more a line costs for each unit of its price.
const PER_UNIT: i64 = 20;
/// Each time there have been as many raises as rows, the penalties lose one part in this many of what they have gained.
const FORGETTING: i32 = 10;

pub struct Shuffle {
    /// The lines of each free square, by rows.
    squares: Vec<[u32; 4]>,
    /// By row, where its squares start, and the lines of its queen.
    starts: Vec<usize>,
    queens: Vec<[u32; 4]>,
    /// For each line: how many queens it has, the penalty for each of them, and the whole cost of adding one more.
    counts: Vec<i32>,
    penalties: Vec<i32>,
    costs: Vec<i32>,
    prices: Vec<i32>,
    raises: usize,
    next_row: usize,
}

impl Shuffle {
    pub fn new(board: &FreeSquares, prices: &[i32], rng: &mut Rng, watch: &mut Watch) -> Result<Self, Halt> {
        let mut squares = Vec::new();
        squares.try_reserve_exact(board.cell_count())?;
        for row in 0..board.open_rows() {
            watch.spend(board.cells(row).len(), || 0.0)?;
            squares.extend(board.cells(row).iter().map(|&cell| board.lines(cell).map(|line| line as u32)));
        }
        let ends = (0..board.open_rows()).scan(0, |end, row| {
            *end += board.cells(row).len();
            Some(*end)
        });
        let starts = collect([0].into_iter().chain(ends))?;
        let queens =
            collect(starts.windows(2).map(|ends| squares[rng.u32(ends[0] as u32..ends[1] as u32) as usize]))?;
        let lines = board.line_count();
        let prices =
            collect(prices.iter().map(|&price| (i64::from(price) * PER_UNIT / i64::from(UNIT)) as i32))?;
        let mut shuffle = Self {
            squares,
            starts,
            queens,
            counts: filled(lines, 0)?,
            penalties: filled(lines, PENALTY)?,
            costs: copied(&prices)?,
            prices,
            raises: 0,
            next_row: 0,
        };
        (0..board.open_rows()).for_each(|row| shuffle.count(shuffle.queens[row], 1));
        Ok(shuffle)
    }

    fn count(&mut self, square: [u32; 4], change: i32) {
        for line in square[1..].iter().map(|&line| line as usize) {
            self.counts[line] += change;
            self.costs[line] += change * self.penalties[line];
        }
    }

    /// Moves queens for about so many steps, and gives them if they are a solution.
    pub fn run(&mut self, steps: u64, rng: &mut Rng, watch: &mut Watch) -> Result<Option<Vec<Cell>>, Halt> {
        let rows = self.queens.len();
        let mut spent = 0;
        while spent < steps {
            let is_attacked =
                |&row: &usize| self.queens[row][1..].iter().any(|&line| self.counts[line as usize] > 1);
            let Some(row) = (self.next_row..rows).chain(0..self.next_row).find(is_attacked) else {
                return Ok(Some(collect(
                    self.queens.iter().map(|square| [square[0] as u16, square[1] as u16]),
                )?));
            };
            self.next_row = rng.u32(..rows as u32) as usize;
            let old = self.queens[row];
            self.count(old, -1);
            let squares = &self.squares[self.starts[row]..self.starts[row + 1]];
            let work = squares.len() + rows / 4;
            let turn = rng.u32(..);
            let key = |(index, square): (u32, &[u32; 4])| {
                let cost = self.costs[square[1] as usize]
                    + self.costs[square[2] as usize]
                    + self.costs[square[3] as usize];
                i64::from(cost) << 32 | i64::from(index ^ turn)
            };
            let new = squares[((0..).zip(squares).map(key).min().unwrap_or(0) as u32 ^ turn) as usize];
            if new == old {
                for line in new[1..].iter().map(|&line| line as usize).filter(|&line| self.counts[line] > 0) {
                    self.penalties[line] += RAISE;
                    self.costs[line] += RAISE * self.counts[line];
                }
                self.raises += 1;
                if self.raises > rows {
                    self.raises = 0;
                    for line in 0..self.costs.len() {
                        self.penalties[line] -=
                            (self.penalties[line] - PENALTY + FORGETTING - 1) / FORGETTING;
                        self.costs[line] = self.prices[line] + self.penalties[line] * self.counts[line];
                    }
                }
            }
            self.count(new, 1);
            self.queens[row] = new;
            spent += work as u64;
            watch.spend(work, || 0.0)?;
        }
        Ok(None)
    }
}
