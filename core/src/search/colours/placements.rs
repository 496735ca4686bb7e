//! Lists the ways to fill some rows of one grid, for each of some sets of columns.

use super::grids::Grid;
use super::pace::{PIECE, Pace};
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::{grow, push};
use crate::search::shards::colour_1::MOST_LINES;
use std::ops::Range;

#[derive(Clone, Copy, Default)]
pub struct Placement {
    pub diagonals: u64,
    /// Four bits for each row, the first row lowest: its queen's column.
    pub columns: u64,
}

const _: () = assert!(4 * MOST_LINES <= u64::BITS as usize);

impl Placement {
    pub fn longest_diagonals(self) -> u16 {
        (self.diagonals >> (u64::BITS - u16::BITS)) as u16
    }
}

#[derive(Clone, Copy, Default)]
struct Partial {
    placement: Placement,
    unused: u16,
}

/// One list, and the buffers to make the next.
#[derive(Default)]
pub struct Placements {
    pub all: Vec<Placement>,
    /// Those of set number `s` are `all[starts[s]..starts[s + 1]]`.
    starts: Vec<usize>,
    levels: [Vec<Partial>; 2],
    /// Scratch for `by_diagonals`.
    counts: Vec<u32>,
    sorted: Vec<(u32, u32)>,
}

impl Placements {
    pub fn bytes(&self) -> usize {
        let partials = self.levels.iter().map(Vec::len).sum::<usize>();
        size_of::<Placement>() * self.all.capacity()
            + size_of::<Partial>() * partials
            + size_of_val(&self.sorted[..])
            + size_of::<u32>() * self.counts.capacity()
    }

    /// Lists the placements for each set of columns. A set that is `None` gets none. More than `most` placements in all
    /// are `Halt::TooBig`, and so are more than `most_partial` partial ones for one set.
    pub fn list(
        &mut self,
        grid: &Grid,
        light_rows: u16,
        sets: impl Iterator<Item = Option<u16>>,
        [most, most_partial]: [usize; 2],
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let (mut rows, mut masks) = ([0; MOST_LINES], [[0u64; MOST_LINES]; MOST_LINES]);
        let mut height = 0;
        for row in grid.rows(light_rows) {
            (rows[height], masks[height]) =
                (row, grid.diagonals[row].map(|[one, other]| 1 << one | 1 << other));
            height += 1;
        }
        // The middle rows attack the most, so filling them first leaves the fewest partial placements.
        let middle = height.saturating_sub(1) / 2;
        let step_at = |done: usize| {
            let away = done.div_ceil(2);
            if done % 2 == height % 2 { middle - away } else { middle + away }
        };

        self.all.clear();
        self.starts.clear();
        push(&mut self.starts, 0)?;
        for set in sets {
            let [mut level, mut next] = self.levels.each_mut();
            grow(level, 1)?;
            level[0] = Partial { unused: set.map_or(0, |light| grid.columns(light)), ..Partial::default() };
            let mut len = usize::from(set.is_some());
            for (done, step) in (0..height).map(step_at).enumerate() {
                let room =
                    Some(len * (height - done)).filter(|&room| room <= most_partial).ok_or(Halt::TooBig)?;
                pace.grow(next, room, Partial::default())?;
                for partials in level[..std::mem::take(&mut len)].chunks(PIECE) {
                    len += extend(partials, &mut next[len..], step, grid.free[rows[step]], &masks[step]);
                    pace.spend(partials.len())?;
                }
                (level, next) = (next, level);
            }
            if self.all.len() + len > most {
                return Err(Halt::TooBig);
            }
            self.all.try_reserve(len)?;
            for partials in level[..len].chunks(PIECE) {
                self.all.extend(partials.iter().map(|partial| partial.placement));
                pace.spend(partials.len())?;
            }
            push(&mut self.starts, self.all.len())?;
        }
        Ok(())
    }

    /// After a list that was too long, whether its first set with any placements was too long by itself.
    pub fn failed_at_once(&self) -> bool {
        self.all.is_empty()
    }

    /// The placements of each set in turn.
    pub fn by_set(&self) -> impl ExactSizeIterator<Item = &[Placement]> + Clone {
        self.starts.windows(2).map(|ends| &self.all[ends[0]..ends[1]])
    }

    /// Where the placements of one set lie in `all`.
    pub fn of_set(&self, set: usize) -> Range<usize> {
        self.starts[set]..self.starts[set + 1]
    }

    /// Each placement and the number of its set, so that neighbours take the same long diagonals.
    /// In Gray code order, they agree in more bits than in plain order.
    pub fn by_diagonals<'a>(
        &'a mut self,
        pace: &mut Pace,
    ) -> Result<impl ExactSizeIterator<Item = (Placement, usize)> + use<'a>, Halt> {
        let Self { all, starts, counts, sorted, .. } = self;
        let key_bits = (all.len() + 2).ilog2().min(16);
        let key = |placement: &Placement| {
            let gray = (placement.diagonals >> (u64::BITS - key_bits)) as usize;
            [1, 2, 4, 8].into_iter().fold(gray, |place, shift| place ^ place >> shift)
        };
        counts.clear();
        grow(counts, 1 << key_bits)?;
        pace.grow(sorted, all.len(), (0, 0))?;
        for piece in all.chunks(PIECE) {
            piece.iter().for_each(|placement| counts[key(placement)] += 1);
            pace.spend(piece.len())?;
        }
        counts.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for (set, ends) in starts.windows(2).enumerate() {
            for (index, placement) in (ends[0]..).zip(&all[ends[0]..ends[1]]) {
                let place = &mut counts[key(placement)];
                sorted[*place as usize] = (index as u32, set as u32);
                *place += 1;
                pace.at(index)?;
            }
        }
        Ok(sorted[..all.len()].iter().map(|&(index, set)| (all[index as usize], set as usize)))
    }
}

/// Gives each partial placement one more queen in every way. All have as many unused columns, so no branch is mispredicted.
fn extend(
    level: &[Partial],
    next: &mut [Partial],
    step: usize,
    free: u16,
    masks: &[u64; MOST_LINES],
) -> usize {
    let mut len = 0;
    for &Partial { placement: Placement { diagonals, columns }, unused } in level {
        for column in bits(unused) {
            let mask = masks[column % MOST_LINES];
            let queen = 1 << column;
            let placement =
                Placement { diagonals: diagonals | mask, columns: columns | (column as u64) << (4 * step) };
            next[len] = Partial { placement, unused: unused ^ queen };
            len += usize::from((diagonals & mask == 0) & (free & queen != 0));
        }
    }
    len
}
