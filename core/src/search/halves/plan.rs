//! Translates a task for the kernel: cuts its open rows into two halves, numbers its open
//! columns from 0, and lends a bit to each diagonal for as long as two queens could meet on it.
//!
//! A diagonal with free squares in both halves has the same low bit in both. Any other needs a bit
//! only from the first of its rows to the last, so bits are reused, and one word is often enough.

use crate::bits::bits;
use crate::search::tasks::task::Task;
use arrayvec::ArrayVec;

/// The most open rows that the join counts. Above 17, its lists would rarely fit their memory.
pub const MAX_ROWS: usize = 17;
const MAX_HALF: usize = MAX_ROWS.div_ceil(2);
/// Entries in a table by column: with a power of two, a look-up needs no bounds check.
pub const COLUMNS: usize = MAX_ROWS.next_power_of_two();

/// A half board has up to three words. This one holds its taken diagonals.
pub const LOW: usize = 0;
/// This word holds more diagonals, if they need over 32 bits.
pub const HIGH: usize = 1;
/// When listing, this word holds the columns of the queens, as half of a key. See `stencil`.
pub const QUEENS: usize = 2;

/// A finished half has its mark in `LOW`. It is then not zero, and so collides with padding.
const MARKS: [u64; 2] = [1 << 31, 1 << 30];
const MAX_SHARED: u32 = 30;

/// What one more row does to a half board. Each array has an entry for each word.
#[derive(Clone, Copy)]
pub struct Stage {
    /// The open columns whose square is free.
    pub free: u32,
    /// By column, the bits that forbid a queen.
    pub tests: [[u32; COLUMNS]; 2],
    /// The bits that keep their meaning past this row.
    pub keeps: [u32; 2],
    /// By column, the bits that a queen sets.
    pub adds: [[u32; COLUMNS]; 3],
    /// Whether `HIGH` is needed by this row or a later one.
    pub wide: bool,
}

pub type Half = ArrayVec<Stage, MAX_HALF>;

pub struct Plan {
    /// The top and the bottom half, each from the edge of the board toward the centre.
    pub halves: [Half; 2],
}

/// The two slopes' diagonals share one numbering: 0..64 and 64..128.
fn diagonals(n: usize, row: usize, column: usize) -> [usize; 2] {
    let [rising, falling] = crate::lines::diagonals(n, row, column);
    [rising, 64 + falling]
}

impl Plan {
    /// `None` if the diagonals do not fit their words. The task has 2 to `MAX_ROWS` open rows.
    pub fn new(task: &Task) -> Option<Self> {
        let mut sweep: ArrayVec<usize, MAX_ROWS> = bits(task.open_rows).collect();
        let (top, bottom) = sweep.split_at_mut(task.rows_left() / 2);
        bottom.reverse();

        // For each half and diagonal, the steps of the sweep at which it has a free square.
        let mut touches = [[0u32; 128]; 2];
        for (touches, half) in touches.iter_mut().zip([&*top, bottom]) {
            for (step, &row) in half.iter().enumerate() {
                for diagonal in bits(task.free_squares[row]).flat_map(|column| diagonals(task.n, row, column))
                {
                    touches[diagonal] |= 1 << step;
                }
            }
        }
        let mut shared = [0u64; 128];
        let mut unused = 0..MAX_SHARED;
        for diagonal in (0..128).filter(|&d| touches[0][d] != 0 && touches[1][d] != 0) {
            shared[diagonal] = 1 << unused.next()?;
        }

        let mut halves = [Half::new(), Half::new()];
        for (side, half) in [&*top, bottom].into_iter().enumerate() {
            let loans = Loans::new(&touches[side], shared, half.len())?;
            for (step, &row) in half.iter().enumerate() {
                let mark = if step + 1 == half.len() { MARKS[side] } else { 0 };
                let nibble = if side == 0 { half.len() - 1 - step } else { step };
                let mut planned = Stage {
                    free: 0,
                    tests: [[0; COLUMNS]; 2],
                    keeps: words(loans.kept[step]),
                    adds: [[0; COLUMNS]; 3],
                    wide: loans.held[step.saturating_sub(1)..].iter().any(|held| held >> 32 != 0),
                };
                for (index, column) in bits(task.open_columns).enumerate() {
                    if task.free_squares[row] >> column & 1 != 0 {
                        let lines = diagonals(task.n, row, column);
                        [planned.tests[LOW][index], planned.tests[HIGH][index]] =
                            words(loans.before(step, lines));
                        [planned.adds[LOW][index], planned.adds[HIGH][index]] =
                            words(loans.after(step, lines) | mark);
                        planned.adds[QUEENS][index] = (index as u32).unbounded_shl(4 * nibble as u32);
                        planned.free |= 1 << index;
                    }
                }
                halves[side].push(planned);
            }
        }
        Some(Self { halves })
    }

    pub fn rows(&self) -> usize {
        self.halves[0].len() + self.halves[1].len()
    }
}

fn words(bits: u64) -> [u32; 2] {
    [bits as u32, (bits >> 32) as u32]
}

/// Which diagonal holds which bit during the sweep of one half.
struct Loans {
    bit: [u64; 128],
    /// For each diagonal, the steps after which it holds its bit.
    steps: [u32; 128],
    /// For each step, the bits held after it, and those of them held before it too.
    held: [u64; MAX_HALF],
    kept: [u64; MAX_HALF],
}

impl Loans {
    fn new(touches: &[u32; 128], shared: [u64; 128], rows: usize) -> Option<Self> {
        let mut loans = Self { bit: shared, steps: [0; 128], held: [0; MAX_HALF], kept: [0; MAX_HALF] };
        let mut private = ArrayVec::<u64, 128>::new();
        for (diagonal, &touched) in touches.iter().enumerate().filter(|&(_, &touched)| touched != 0) {
            let first = touched & touched.wrapping_neg();
            if shared[diagonal] != 0 {
                loans.steps[diagonal] = (1 << rows) - first;
                loans.record(diagonal);
            } else if touched != first {
                loans.steps[diagonal] = (1 << touched.ilog2()) - first;
                private.push(u64::from(loans.steps[diagonal]) << 8 | diagonal as u64);
            }
        }
        // The last rows have the longest lists, so their diagonals get the low bits first.
        private.sort_unstable();
        for diagonal in private.into_iter().rev().map(|key| key as u8 as usize) {
            let busy = bits(loans.steps[diagonal]).fold(0, |busy, step| busy | loans.held[step]);
            loans.bit[diagonal] = 1u64.checked_shl(busy.trailing_ones())?;
            loans.record(diagonal);
        }
        Some(loans)
    }

    fn record(&mut self, diagonal: usize) {
        let steps = self.steps[diagonal];
        bits(steps).for_each(|step| self.held[step] |= self.bit[diagonal]);
        bits(steps & steps << 1).for_each(|step| self.kept[step] |= self.bit[diagonal]);
    }

    fn after(&self, step: usize, lines: [usize; 2]) -> u64 {
        let [down, up] = lines.map(|line| self.bit[line] * u64::from(self.steps[line] >> step & 1));
        down | up
    }

    fn before(&self, step: usize, lines: [usize; 2]) -> u64 {
        step.checked_sub(1).map_or(0, |step| self.after(step, lines))
    }
}
