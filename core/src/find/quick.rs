//! A search with nothing to set up, for boards up to 64 wide: a word of free squares for each open row.
//! It settles easy questions in microseconds, and gives up on the rest after a set number of steps.

use crate::bits::bits;
use crate::puzzle::{Puzzle, Square};
use arrayvec::ArrayVec;
use fastrand::Rng;

const WIDEST: usize = 64;
/// How many of the first queens are put on wanted squares. With more, a solution would seldom be left.
const EAGER_QUEENS: usize = 5;
/// With fewer open rows than this, no queen is put on a wanted square first, for the same reason.
const EAGER_FROM: usize = 18;

pub type Columns = [u8; WIDEST];

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    /// Every solution was visited.
    Exhausted,
    /// The visitor had enough.
    Stopped,
    OutOfSteps,
}

#[derive(Clone)]
pub struct Quick {
    /// The open rows, and the free squares of each.
    rows: ArrayVec<u8, WIDEST>,
    free: ArrayVec<u64, WIDEST>,
    columns: Columns,
    /// False if placed queens are in conflict.
    is_sound: bool,
}

impl Quick {
    /// `None` if the board is too wide.
    pub fn of(puzzle: &Puzzle) -> Option<Self> {
        let n = Some(puzzle.size()).filter(|&n| n <= WIDEST)?;
        let mut unblocked = [u64::MAX >> (WIDEST - n); WIDEST];
        puzzle.blocked.iter().for_each(|square| unblocked[square.row as usize] &= !(1 << square.column));
        let mut board =
            Self { rows: ArrayVec::new(), free: ArrayVec::new(), columns: [0; WIDEST], is_sound: true };
        let mut filled = 0u64;
        let mut taken = 0u64;
        let mut rising = 0u128;
        let mut falling = 0u128;
        let attacked = |row: usize, taken: u64, rising: u128, falling: u128| {
            taken | (rising >> row) as u64 | (falling >> (n - row)) as u64
        };
        for &Square { row, column } in &puzzle.queens {
            let row = row as usize;
            let queen = 1u64 << column;
            if filled >> row & 1 != 0 {
                board.is_sound &= u32::from(board.columns[row]) == column;
                continue;
            }
            board.is_sound &= unblocked[row] & !attacked(row, taken, rising, falling) & queen != 0;
            (filled, taken, board.columns[row]) = (filled | 1 << row, taken | queen, column as u8);
            (rising, falling) = (rising | u128::from(queen) << row, falling | u128::from(queen) << (n - row));
        }
        for row in (0..n).filter(|row| filled >> row & 1 == 0) {
            board.rows.push(row as u8);
            board.free.push(unblocked[row] & !attacked(row, taken, rising, falling));
        }
        Some(board)
    }

    /// If the square `is_required`, rules out the rest of its row. Otherwise rules out the square.
    pub fn decide(&mut self, square: Square, is_required: bool) {
        if let Some(place) = self.rows.iter().position(|&row| u32::from(row) == square.row) {
            self.free[place] &= if is_required { 1 << square.column } else { !(1 << square.column) };
        }
    }

    /// Visits solutions until `visit` returns false. A step is one row of one position.
    /// By row, the `wanted` squares are tried first.
    pub fn search(
        &self,
        steps: usize,
        wanted: &[u64],
        rng: &mut Rng,
        visit: &mut dyn FnMut(&Columns) -> bool,
    ) -> Ending {
        let eager_from = if wanted.is_empty() {
            usize::MAX
        } else {
            EAGER_FROM.max((self.rows.len() + 1).saturating_sub(EAGER_QUEENS))
        };
        let mut search =
            Search { rows: self.rows.clone(), columns: self.columns, steps, wanted, eager_from, rng, visit };
        if self.is_sound {
            search.fill(&self.free).err().unwrap_or(Ending::Exhausted)
        } else {
            Ending::Exhausted
        }
    }
}

struct Search<'a> {
    rows: ArrayVec<u8, WIDEST>,
    columns: Columns,
    steps: usize,
    wanted: &'a [u64],
    /// With so many rows open or more, those with a wanted square are filled first.
    eager_from: usize,
    rng: &'a mut Rng,
    visit: &'a mut dyn FnMut(&Columns) -> bool,
}

impl Search<'_> {
    /// `free` has the free squares of the rows that are still open. Those are the first of `rows`.
    fn fill(&mut self, free: &[u64]) -> Result<(), Ending> {
        let Some(last) = free.len().checked_sub(1) else {
            return if (self.visit)(&self.columns) { Ok(()) } else { Err(Ending::Stopped) };
        };
        self.steps = self.steps.checked_sub(free.len()).ok_or(Ending::OutOfSteps)?;
        let Some((mut place, mut choices)) = narrowest(free) else { return Ok(()) };
        if free.len() >= self.eager_from && !choices.is_power_of_two() {
            let rows = free.iter().copied().enumerate();
            let wanting = rows.filter(|&(place, row)| row & self.wanted[usize::from(self.rows[place])] != 0);
            (place, choices) = wanting.min_by_key(|(_, row)| row.count_ones()).unwrap_or((place, choices));
        }
        self.rows.swap(place, last);
        let row = self.rows[last];
        let wanted = self.wanted.get(usize::from(row)).copied().unwrap_or(0);
        // Starting at a random choice, any solution may come first.
        let skipped = if choices.is_power_of_two() || wanted != 0 {
            0
        } else {
            self.rng.u32(..choices.count_ones()) as usize
        };
        let turn = bits(choices).nth(skipped).unwrap_or(0);
        for choices in [choices & wanted, choices & !wanted] {
            for column in bits(choices.rotate_right(turn as u32)).map(|turned| (turned + turn) % WIDEST) {
                let queen = 1u64 << column;
                let mut rest = ArrayVec::<u64, WIDEST>::new();
                rest.extend((0..last).map(|index| {
                    let distance = self.rows[index].abs_diff(row);
                    free[if index == place { last } else { index }]
                        & !(queen | queen << distance | queen >> distance)
                }));
                self.columns[usize::from(row)] = column as u8;
                self.fill(&rest)?;
            }
        }
        self.rows.swap(place, last);
        Ok(())
    }
}

/// The place of the row to fill next, and its squares to try. `None` if a row or a column has none.
fn narrowest(free: &[u64]) -> Option<(usize, u64)> {
    let without_lowest = |squares: u64| squares & squares.wrapping_sub(1);
    // The places of a row with at most one square, and of one with at most two.
    let mut once = 0;
    let mut twice = 0;
    let mut single = usize::MAX;
    let mut pair = usize::MAX;
    let mut is_stuck = false;
    for (place, &row) in free.iter().enumerate() {
        is_stuck |= row == 0;
        single = if without_lowest(row) == 0 { place } else { single };
        pair = if without_lowest(without_lowest(row)) == 0 { place } else { pair };
        (once, twice) = (once | row, twice | once & row);
    }
    if once.count_ones() as usize != free.len() || is_stuck {
        return None;
    }
    let lonely = once & !twice;
    let whole = |place: usize| Some((place, *free.get(place)?));
    let in_lonely_column = || {
        free.iter()
            .position(|row| row & lonely != 0)
            .map(|place| (place, 1 << (free[place] & lonely).trailing_zeros()))
    };
    whole(single)
        .or_else(|| (lonely != 0).then(in_lonely_column)?)
        .or_else(|| whole(pair))
        .or_else(|| free.iter().copied().enumerate().min_by_key(|(_, row)| row.count_ones()))
}
