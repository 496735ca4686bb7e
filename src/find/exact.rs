//! The exact search: place a queen on a square, and if that fails rule the square out.
//!
//! It branches on the row or column with the fewest free squares for its record of failures.
//! Open boards need restarts, as one bad early queen can bury the search; tight boards lose by
//! them. So a run is dropped only when, by its own estimate, it is far from its end. The allowance
//! grows with every restart, which keeps the search complete.

use super::board::{Board, Cell, Mark};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{collect, push};
use crate::progress::Watch;
use fastrand::Rng;
use fearless_simd::dispatch;

const STEPS_PER_TICK: u32 = 256;
/// The failures that the first run may have.
const FIRST_ALLOWANCE: u64 = 100;
/// A run that has covered this much of its tree is allowed to finish.
const UNDER_WAY: f64 = 0.01;

struct Choice {
    queen: Cell,
    before: Mark,
    /// The part of the whole tree that is left at this choice once the queen has failed.
    rest: f64,
}

/// The estimated part of the tree that is ruled out, given the current branch's `share`.
fn done(choices: &[Choice], share: f64) -> f64 {
    1.0 - share - choices.iter().map(|choice| choice.rest).sum::<f64>()
}

/// Whether the board can be completed; if so it is left complete.
pub fn solve(board: &mut Board, backend: Backend, rng: &mut Rng, watch: &mut Watch) -> Result<bool, Halt> {
    let (mut record, mut choices) = (Record::new(board.counts.len(), rng)?, Vec::new());
    let (mut share, mut steps, mut failures, mut allowance) = (1.0, 0u32, 0, FIRST_ALLOWANCE);
    while !board.is_complete() {
        steps = steps.wrapping_add(1);
        if steps % STEPS_PER_TICK == 0 {
            watch.tick(|| done(&choices, share))?;
        }
        let line = dispatch!(backend.level(), _ => record.most_urgent(&board.counts));
        let count = board.counts[line];
        let pick = if count > 1 { rng.u32(..count as u32) as usize } else { 0 };
        let queen = board.free_cells(line).nth(pick);
        if let Some(queen) = queen {
            if count > 1 {
                let part = share / f64::from(count);
                push(&mut choices, Choice { queen, before: board.mark(), rest: share - part })?;
                share = part;
            }
            board.place(queen);
            continue;
        }
        record.blame(line);
        let Some(choice) = choices.pop() else { return Ok(false) };
        board.undo(choice.before);
        board.remove(choice.queen);
        (share, failures) = (choice.rest, failures + 1);
        if failures == allowance {
            (failures, allowance) = (0, allowance + allowance / 4);
            // What was ruled out before the first choice holds for good.
            if let Some(first) = choices.first().filter(|_| done(&choices, share) < UNDER_WAY) {
                board.undo(first.before);
                choices.clear();
                share = 1.0;
            }
        }
    }
    Ok(true)
}

/// For each row and column, 1 / (1 + how often it ran out of squares).
struct Record(Vec<f32>);

impl Record {
    /// A line's number fits in the lowest bits of its score: there are at most 2 * 2,000.
    const LINE: i32 = 0xfff;
    /// Above this, a filled line still scores worse than any open one.
    const FLOOR: f32 = 1e-5;

    /// The seed breaks the first ties.
    fn new(lines: usize, rng: &mut Rng) -> Result<Self, Halt> {
        Ok(Self(collect((0..lines).map(|_| 1.0 - rng.f32() / 64.0))?))
    }

    fn blame(&mut self, line: usize) {
        self.0[line] /= 1.0 + self.0[line];
        if self.0[line] < Self::FLOOR {
            self.0.iter_mut().for_each(|ease| *ease = (*ease * 2.0).min(1.0));
        }
    }

    /// An empty line, or else one with a single square, or else the best to branch on.
    /// A float's bits order as an integer's do, so this is one vector minimum.
    #[inline(always)]
    fn most_urgent(&self, counts: &[i32]) -> usize {
        let score = |count: i32, ease: f32| {
            if count < 2 { count << 12 } else { (count as f32 * ease).to_bits() as i32 }
        };
        let mut best = i32::MAX;
        for (line, (&count, &ease)) in counts.iter().zip(&self.0).enumerate() {
            best = best.min(score(count, ease) & !Self::LINE | line as i32);
        }
        (best & Self::LINE) as usize
    }
}
