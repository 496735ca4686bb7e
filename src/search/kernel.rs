//! The vector kernel: meet in the middle.
//!
//! A solution is a top half and a bottom half that use complementary sets of columns and share no
//! diagonal. So for each set of columns the kernel lists the top halves that use it and the bottom
//! halves that use the rest, each as a word of taken diagonals, and tests every pair with one AND.
//!
//! ```text
//!   . Q . . . .    tops on {1, 3, 5}      bottoms on {0, 2, 4}
//!   . . . Q . .      0110 1001  ------+---  1001 0110    no common bit: a solution
//!   . . . . . Q      1010 0011        +---  0101 1100
//!   -----------      ...              +---  ...          a whole vector at a time
//!   Q . . . . .
//!   . . Q . . .    list(S) = for each column c of S, the boards of list(S - c)
//!   . . . . Q .              that allow a queen at c in the next row
//! ```
//!
//! Lists grow a row at a time from those of smaller sets, so they come out grouped by set with no
//! sort and no scatter. The last row's lists are the longest: they are paired as they are made.

use super::Poll;
use super::lists::{BATCH, Lists, Sets, Span};
use super::pairs::{Count, Keys, Pairs};
use super::plan::{Half, Plan};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::grow;

/// One thread's buffers, kept from task to task.
pub struct Kernel {
    backend: Backend,
    /// For each half, the lists that lack only its last row.
    stored: [Lists; 2],
    /// The lists being made.
    fresh: [Lists; 2],
    /// For each half and each set of columns, where its stored list lies.
    spans: [Vec<Span>; 2],
}

impl Kernel {
    pub fn new(backend: Backend) -> Self {
        Self { backend, stored: Default::default(), fresh: Default::default(), spans: Default::default() }
    }

    pub fn count(&mut self, plan: &Plan, poll: Poll) -> Result<u64, Halt> {
        Ok(self.join(plan, Count::default(), poll)?.total())
    }

    /// The keys of the completions in no order, or `Halt::TooBig` if there are more than `most`.
    pub fn list(&mut self, plan: &Plan, most: usize, poll: Poll) -> Result<Vec<u64>, Halt> {
        Ok(self.join(plan, Keys::new(plan, most), poll)?.into_keys())
    }

    fn join<P: Pairs>(&mut self, plan: &Plan, mut pairs: P, poll: Poll) -> Result<P, Halt> {
        let all = (1 << plan.rows()) - 1;
        for (side, half) in plan.halves.iter().enumerate() {
            self.store(side, half, all, P::LISTING, poll)?;
        }
        for mut sets in Sets::new(plan.halves[0].len(), all) {
            poll()?;
            let mut made = [[Span::default(); BATCH]; 2];
            for (side, half) in plan.halves.iter().enumerate() {
                let (source, row) = ((&self.stored[side], &self.spans[side][..]), &half[half.len() - 1]);
                self.fresh[side].clear();
                made[side] = self.fresh[side].extend(self.backend, source, row, &sets, false, P::LISTING)?;
                sets.iter_mut().for_each(|set| *set ^= all);
            }
            pairs.add(self.backend, &mut self.fresh, &made)?;
        }
        Ok(pairs)
    }

    /// Builds the lists of all but the last row of a half.
    fn store(&mut self, side: usize, half: &Half, all: u32, listing: bool, poll: Poll) -> Result<(), Halt> {
        let (mut stored, mut fresh, spans) =
            (&mut self.stored[side], &mut self.fresh[0], &mut self.spans[side]);
        // The two buffers take turns, and the longest lists must land in the one that is kept.
        if half.len() % 2 == 0 {
            (stored, fresh) = (fresh, stored);
        }
        grow(spans, all as usize + 1)?;
        spans[0] = stored.start_empty_board()?;
        for (step, rows) in half.windows(2).enumerate() {
            fresh.clear();
            for sets in Sets::new(step + 1, all) {
                poll()?;
                let made =
                    fresh.extend(self.backend, (stored, spans), &rows[0], &sets, rows[1].wide, listing)?;
                for (set, span) in sets.into_iter().zip(made) {
                    spans[set as usize] = span;
                }
            }
            (stored, fresh) = (fresh, stored);
        }
        Ok(())
    }
}
