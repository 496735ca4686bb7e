//! Ranks the rows and columns by how often they have lately run out of squares. Branching on those gives a smaller tree.

use crate::error::Halt;
use crate::memory::{collect, copied, filled};
use fastrand::Rng;

/// All counts are halved after so many failures. From 1,000 to 10,000, speed changes little.
const HALF_LIFE: u32 = 4096;

pub struct Ranking {
    /// The failures and the line, with the most failures first.
    order: Vec<(u16, u16)>,
    /// By line, where it is in that order.
    ranks: Vec<u16>,
    failures: u32,
}

impl Ranking {
    /// The seed breaks the first ties.
    pub fn new(lines: usize, rng: &mut Rng) -> Result<Self, Halt> {
        let (mut order, mut ranks) = (collect((0..lines as u16).map(|line| (0, line)))?, filled(lines, 0)?);
        (1..lines).for_each(|rank| order.swap(rank, rng.u32(..=rank as u32) as usize));
        (0..).zip(&order).for_each(|(rank, &(_, line))| ranks[usize::from(line)] = rank);
        Ok(Self { order, ranks, failures: 0 })
    }

    pub fn try_clone(&self) -> Result<Self, Halt> {
        Ok(Self { order: copied(&self.order)?, ranks: copied(&self.ranks)?, ..*self })
    }

    #[inline(always)]
    pub fn lines(&self) -> impl Iterator<Item = usize> {
        self.order.iter().map(|&(_, line)| line.into())
    }

    #[inline(always)]
    pub fn blame(&mut self, line: usize) {
        let mut rank = usize::from(self.ranks[line]);
        let count = self.order[rank].0 + 1;
        while rank > 0 && self.order[rank - 1].0 < count {
            self.order[rank] = self.order[rank - 1];
            self.ranks[usize::from(self.order[rank].1)] = rank as u16;
            rank -= 1;
        }
        (self.order[rank], self.ranks[line]) = ((count, line as u16), rank as u16);
        self.failures += 1;
        if self.failures == HALF_LIFE {
            self.failures = 0;
            self.order.iter_mut().for_each(|(count, _)| *count /= 2);
        }
    }
}
