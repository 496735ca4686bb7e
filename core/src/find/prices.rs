//! Puts a price on every column and diagonal, by which to rule out boards and squares, and to choose the next queen.
//!
//! A square *costs* the prices of its column and its two diagonals. A solution pays for every column, and for no
//! diagonal twice. So if no diagonal has a negative price, a solution costs at most the sum of all prices. It also
//! costs at least the sum of each row's cheapest square. The *gap* is the first sum less the second:
//!
//! - If the gap is negative, there is no solution.
//! - No solution uses a square that costs more than the gap above its row's cheapest.
//!
//! Both hold for any prices, and prices are integers, so no rounding can make them wrong. Floats only look for good
//! prices. Each *round* spreads a queen over every row, in fractions that halve with each `UNIT` of cost. A line that
//! then holds more than one queen gets dearer, and any other cheaper. Every float operation has a fixed order, so all
//! platforms find the same prices.

use super::free_squares::{Cell, FreeSquares};
use super::position::Position;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{copied, filled, grow, refill};
use crate::progress::Watch;
use fastrand::Rng;
use fearless_simd::{dispatch, f32x8, i32x8, prelude::*};

/// The cost that halves a square's share of its row's queen.
pub const UNIT: i32 = 1 << 16;
/// No price passes this, so the difference of two costs fits an `i32`.
const DEAREST: i32 = 1 << 28;
/// In one round, a price moves by this many units for each doubling of its line's load. From 0.8, prices swing wildly.
const STEP: f32 = 0.6;
/// The part of its speed that a price keeps from round to round. Proofs come twice as slowly at 0.8.
const MOMENTUM: f32 = 0.9;
/// A line with a load below 2 to this power counts as if it had that load, so that its price falls no faster.
const LIGHTEST: f32 = -4.0;
/// The first position gets at most so many rounds, and any other so many. They end sooner if `adjust` returns less than
/// the number beside. More rounds give no smaller tree, and far fewer give a much larger one.
const FIRST_ROUNDS: (usize, f32) = (1000, 1e-3);
const ROUNDS: (usize, f32) = (30, 0.02);

const LANES: usize = 8;
const NO_SLOT: u32 = u32::MAX;
const RULED_OUT: i32 = i32::MAX;

pub struct Prices<'a> {
    board: &'a FreeSquares,
    backend: Backend,
    /// For each depth of the search so far, the price of every line of the board.
    saved: Vec<i32>,
    /// The free squares of the present position, row by row, and where each row ends.
    cells: Vec<Cell>,
    ends: Vec<u32>,
    /// Only a line with a free square has a *slot*. These are the slots of each square's column and diagonals.
    squares: Vec<[u32; 3]>,
    slot_of: Vec<u32>,
    line_of: Vec<u32>,
    /// By slot: the price, the lowest price allowed (0 for a diagonal), the queens on the line, and the momentum of the price.
    prices: Vec<i32>,
    floors: Vec<i32>,
    loads: Vec<f32>,
    speeds: Vec<f32>,
    /// By square: how much more it costs than its row's cheapest, and its share of the row's queen.
    extras: Vec<i32>,
    shares: Vec<f32>,
    /// By row and column, for `choose`.
    breadths: Vec<f32>,
    /// How many rounds the first position has had, until it needs no more.
    first_rounds: Option<usize>,
    /// The steps of work that the search has not yet been charged for.
    steps: u64,
    /// A diagonal with no price counts as holding this much of a queen already, and half as much for each unit of price.
    /// A real solution leaves some diagonals empty by chance. So more gives better choices, but weaker proofs.
    pub reserve: f32,
}

impl<'a> Prices<'a> {
    pub fn new(
        board: &'a FreeSquares,
        position: &Position,
        backend: Backend,
        watch: &mut Watch,
    ) -> Result<Self, Halt> {
        let mut prices = Self {
            board,
            backend,
            saved: filled(board.line_count(), 0)?,
            cells: Vec::new(),
            ends: Vec::new(),
            squares: Vec::new(),
            slot_of: filled(board.line_count(), NO_SLOT)?,
            line_of: Vec::new(),
            prices: Vec::new(),
            floors: Vec::new(),
            loads: Vec::new(),
            speeds: Vec::new(),
            extras: Vec::new(),
            shares: Vec::new(),
            breadths: filled(2 * board.open_rows(), 0.0)?,
            first_rounds: Some(0),
            steps: 0,
            reserve: 0.0,
        };
        prices.cells.try_reserve_exact(board.cell_count())?;
        prices.squares.try_reserve_exact(board.cell_count())?;
        prices.ends.try_reserve_exact(board.open_rows())?;
        prices.line_of.try_reserve_exact(board.line_count())?;
        prices.read(position, 0, watch)?;
        Ok(prices)
    }

    /// The same prices, for another search that goes on from here. The first position is settled by now.
    pub fn for_another(&self, position: &Position, watch: &mut Watch) -> Result<Self, Halt> {
        let (saved, reserve) = (copied(&self.saved)?, self.reserve);
        Ok(Self {
            saved,
            reserve,
            first_rounds: None,
            ..Self::new(self.board, position, self.backend, watch)?
        })
    }

    /// By line, its price before any choice.
    pub fn first(&self) -> &[i32] {
        &self.saved[..self.board.line_count()]
    }

    /// Runs rounds on the first position for about so many steps. It returns whether a solution is still possible, or
    /// `None` if more rounds are needed.
    pub fn settle(&mut self, steps: u64, watch: &mut Watch) -> Result<Option<bool>, Halt> {
        while let Some(rounds) = self.first_rounds
            && self.steps < steps
        {
            if self.spread(watch)? < 0 {
                return Ok(Some(false));
            }
            let is_moving = self.adjust() > FIRST_ROUNDS.1 && rounds < FIRST_ROUNDS.0;
            self.first_rounds = is_moving.then_some(rounds + 1);
            self.save(0);
        }
        self.steps = 0;
        Ok(self.first_rounds.is_none().then_some(true))
    }

    /// Prices the position after so many choices, and rules out its dear squares. False if it has no solution.
    pub fn narrow(&mut self, position: &mut Position, depth: usize, watch: &mut Watch) -> Result<bool, Halt> {
        self.read(position, depth, watch)?;
        let mut gap = self.spread(watch)?;
        for round in 0..ROUNDS.0 {
            if gap < 0 {
                break;
            }
            let change = self.adjust();
            gap = self.spread(watch)?;
            if round > 0 && change < ROUNDS.1 {
                break;
            }
        }
        if gap < 0 {
            return Ok(false);
        }
        self.save(depth);
        for (&cell, extra) in self.cells.iter().zip(&mut self.extras) {
            if i64::from(*extra) > gap {
                position.remove(cell);
                *extra = RULED_OUT;
            }
        }
        Ok(true)
    }

    pub fn take_steps(&mut self) -> u64 {
        std::mem::take(&mut self.steps)
    }

    /// Takes up a position, with the prices that were last saved for its depth, or else for the depth above.
    fn read(&mut self, position: &Position, depth: usize, watch: &mut Watch) -> Result<(), Halt> {
        let (lines, rows) = (self.board.line_count(), self.board.open_rows());
        self.saved.truncate((depth + 1) * lines);
        while self.saved.len() <= depth * lines {
            self.saved.try_reserve(lines)?;
            self.saved.extend_from_within(self.saved.len() - lines..);
        }
        self.line_of.drain(..).for_each(|line| self.slot_of[line as usize] = NO_SLOT);
        self.cells.clear();
        self.squares.clear();
        self.ends.clear();
        for row in 0..rows {
            let start = self.cells.len();
            position.add_free_cells(row, &mut self.cells);
            if self.cells.len() == start {
                continue;
            }
            for &cell in &self.cells[start..] {
                let [_, lines @ ..] = self.board.lines(cell);
                self.squares.push(lines.map(|line| {
                    if self.slot_of[line] == NO_SLOT {
                        self.slot_of[line] = self.line_of.len() as u32;
                        self.line_of.push(line as u32);
                    }
                    self.slot_of[line]
                }));
            }
            self.ends.push(self.cells.len() as u32);
            watch.spend(self.cells.len() - start, || 0.0)?;
        }
        // A slot of the padding keeps a price of 0, as a diagonal with no queen on it does.
        let slots = self.line_of.len().next_multiple_of(LANES);
        refill(&mut self.prices, slots, 0)?;
        refill(&mut self.floors, slots, 0)?;
        refill(&mut self.speeds, slots, 0.0)?;
        refill(&mut self.loads, slots, 0.0)?;
        for (slot, &line) in self.line_of.iter().enumerate() {
            self.prices[slot] = self.saved[depth * lines + line as usize];
            self.floors[slot] = if (line as usize) < 2 * rows { -DEAREST } else { 0 };
        }
        grow(&mut self.extras, self.cells.len())?;
        grow(&mut self.shares, self.cells.len())?;
        // This covers `choose` too.
        self.steps += 5 * self.cells.len() as u64;
        Ok(())
    }

    fn save(&mut self, depth: usize) {
        let saved = &mut self.saved[depth * self.board.line_count()..];
        self.line_of.iter().zip(&self.prices).for_each(|(&line, &price)| saved[line as usize] = price);
    }

    /// Spreads a queen over each row, and sums the load on each line. Returns the gap.
    fn spread(&mut self, watch: &mut Watch) -> Result<i64, Halt> {
        let prices = &self.prices[..];
        let loads = &mut self.loads[..prices.len()];
        let mut gap: i64 = prices.iter().map(|&price| i64::from(price)).sum();
        for ((load, &price), &floor) in loads.iter_mut().zip(prices).zip(&self.floors) {
            *load = if floor == 0 { self.reserve * halved(price) } else { 0.0 };
        }
        let mut start = 0;
        for &end in &self.ends {
            let row = std::mem::replace(&mut start, end as usize)..end as usize;
            let (squares, extras, shares) =
                (&self.squares[row.clone()], &mut self.extras[row.clone()], &mut self.shares[row]);
            let mut cheapest = i32::MAX;
            for (square, cost) in squares.iter().zip(&mut *extras) {
                *cost = prices[square[0] as usize] + prices[square[1] as usize] + prices[square[2] as usize];
                cheapest = cheapest.min(*cost);
            }
            let mut whole = 0.0;
            for (extra, share) in extras.iter_mut().zip(&mut *shares) {
                *extra -= cheapest;
                *share = halved(*extra);
                whole += *share;
            }
            let scale = 1.0 / whole;
            for (square, share) in squares.iter().zip(shares) {
                *share *= scale;
                square.iter().for_each(|&slot| loads[slot as usize] += *share);
            }
            gap -= i64::from(cheapest);
            watch.spend(squares.len(), || 0.0)?;
        }
        self.steps += (start + prices.len() / 2) as u64;
        Ok(gap)
    }

    /// Moves each price by the logarithm of its line's load. Returns the sum of the squares of those steps, in units.
    fn adjust(&mut self) -> f32 {
        dispatch!(self.backend.level(), simd => {
            let mut change = f32x8::splat(simd, 0.0);
            let moving = self.prices.as_chunks_mut::<LANES>().0.iter_mut().zip(self.speeds.as_chunks_mut::<LANES>().0);
            let given = self.floors.as_chunks::<LANES>().0.iter().zip(self.loads.as_chunks::<LANES>().0);
            for ((prices, speeds), (&floors, &loads)) in moving.zip(given) {
                let (price, floor) = (i32x8::load_array(simd, *prices), i32x8::load_array(simd, floors));
                let wanted = log2(f32x8::load_array(simd, loads)).max(LIGHTEST) * (STEP * UNIT as f32);
                let step = wanted.max((floor - price).to_float::<f32x8<_>>());
                let speed = f32x8::load_array(simd, *speeds) * MOMENTUM + step;
                let moved = price + (step + speed * MOMENTUM).to_int::<i32x8<_>>();
                (*prices, *speeds) = (moved.max(floor).min(DEAREST).to_array(), speed.to_array());
                change += step * step;
            }
            change.to_array().iter().sum::<f32>() / (UNIT as f32 * UNIT as f32)
        })
    }

    /// After `narrow`, picks a square with a great share, in the row or column whose queen is spread the least. Also
    /// estimates which part of the search lies under that square.
    pub fn choose(&mut self, rng: &mut Rng) -> (Cell, f64) {
        // Even a square with a small share takes work to refute, so a line's breadth sums the fourth roots.
        let breadth_of = |share: f32| share.sqrt().sqrt();
        let squares = self.cells.iter().zip(&self.shares).zip(&self.extras);
        let free =
            squares.filter(|&(_, &extra)| extra != RULED_OUT).map(|((&cell, &share), _)| (cell, share));
        self.breadths.fill(0.0);
        for (cell, share) in free.clone() {
            cell.into_iter().for_each(|line| self.breadths[usize::from(line)] += breadth_of(share));
        }
        // The bits of a positive float order as the float does.
        let open = (0..).zip(&self.breadths).filter(|&(_, &breadth)| breadth > 0.0);
        let (line, breadth) = open.min_by_key(|(_, breadth)| breadth.to_bits()).expect("a row is open");
        // Chance lets a restart take another way.
        let best = free
            .filter(|(cell, _)| cell.contains(&line))
            .max_by_key(|(_, share)| (share * (1.0 + rng.f32())).to_bits());
        let (cell, share) = best.expect("a line with a breadth has a square");
        (cell, f64::from(breadth_of(share) / breadth))
    }
}

/// About 2 to the power of -`cost` / `UNIT`, and never 0.
#[inline(always)]
fn halved(cost: i32) -> f32 {
    /// The table has so many entries for each unit, and each is 2^(-1/64) of the one before.
    const STEPS: usize = 64;
    static POWERS: [f32; 24 * STEPS] = {
        let (mut powers, mut index) = ([1.0; 24 * STEPS], 1);
        while index < powers.len() {
            powers[index] = powers[index - 1] * 0.989_228;
            index += 1;
        }
        powers
    };
    POWERS[(cost as u32 as usize / (UNIT as usize / STEPS)).min(POWERS.len() - 1)]
}

/// A rough logarithm, which is exact at 1.
#[inline(always)]
fn log2<S: Simd>(numbers: f32x8<S>) -> f32x8<S> {
    let bits: i32x8<S> = numbers.bitcast();
    let fraction = (bits & 0x7f_ffff | 0x3f80_0000).bitcast::<f32x8<S>>() - 1.0;
    ((bits >> 23) - 127).to_float::<f32x8<S>>() + fraction * (fraction * -0.34 + 1.34)
}
