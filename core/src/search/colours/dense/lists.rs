//! The two lists of the dense join, both in the order of their sets of columns.

use super::seats::{Block, GUARDS, SEAT, Seating, guard_bit};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{push, refill};
use crate::search::colours::grids::Grid;
use crate::search::colours::pace::Pace;
use crate::search::colours::placements::Placements;
use crate::search::colours::slices::{Slices, WORD, words};
use crate::search::colours::tables::{DEPTH, Lookups};

/// The list that is read two placements at a time. A long list has one more copy for each guard. That copy leaves out
/// the placements that take the guard's diagonal.
#[derive(Default)]
pub struct Paired {
    pub lookups: Lookups,
    /// By copy and set, its first pair.
    starts: Vec<usize>,
    sets: usize,
}

impl Paired {
    pub fn bytes(&self) -> usize {
        self.lookups.bytes() + size_of::<usize>() * self.starts.capacity()
    }

    /// A set with an odd number of placements is padded with one that fits nothing. Fails with `Halt::TooBig`
    /// if the copies need more than twice `most` words of offsets.
    pub fn fill(
        &mut self,
        backend: Backend,
        grid: &Grid,
        rows: u16,
        placements: &Placements,
        most: usize,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        self.sets = placements.by_set().len();
        let guards = if placements.all.len() > self.sets * SEAT { GUARDS } else { 0 };
        let barred = [0].into_iter().chain((0..guards).map(guard_bit));
        let lists = barred.flat_map(|barred| placements.by_set().map(move |list| (barred, list)));
        self.starts.clear();
        let mut pairs = 0;
        for (barred, list) in lists.clone() {
            push(&mut self.starts, pairs)?;
            pairs += list.iter().filter(|placement| placement.diagonals & barred == 0).count().div_ceil(2);
            pace.spend(list.len())?;
        }
        push(&mut self.starts, pairs)?;
        if pairs * grid.rows(rows).count().div_ceil(8) > most {
            return Err(Halt::TooBig);
        }
        self.lookups.start(grid, rows, words(backend), DEPTH, 2 * pairs + 1, pace)?;
        let put = self.lookups.packer();
        for ((barred, list), &start) in lists.zip(&self.starts) {
            // Each is written, and the next overwrites one that is barred.
            let mut index = 2 * start;
            for &placement in list {
                put(&mut self.lookups.offsets, index, placement);
                index += usize::from(placement.diagonals & barred == 0);
            }
            self.lookups.erase(index);
            pace.spend(list.len())?;
        }
        Ok(())
    }

    /// Where the pairs of each set start and end, for slices under a guard or none.
    pub fn ends(&self, guard: Option<usize>) -> &[usize] {
        let copy = guard.filter(|_| self.starts.len() > self.sets + 1).map_or(0, |guard| guard + 1);
        &self.starts[copy * self.sets..=(copy + 1) * self.sets]
    }
}

/// The list that is read a slice at a time. Each byte of a slice holds eight placements of one set.
#[derive(Default)]
pub struct Seated {
    pub slices: Slices,
    pub blocks: Vec<Block>,
    /// By seat, its set.
    pub sets: Vec<u32>,
}

impl Seated {
    pub fn bytes(&self) -> usize {
        self.slices.bytes()
            + size_of::<u32>() * self.sets.capacity()
            + size_of::<Block>() * self.blocks.capacity()
    }

    /// Fails with `Halt::TooBig` if the list needs more than twice `most` lanes.
    pub fn fill(
        &mut self,
        backend: Backend,
        list: &mut Placements,
        seating: &mut Seating,
        most: usize,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let words = words(backend);
        seating.fill(list, 4 * words, &mut self.blocks, pace)?;
        let count = self.blocks.last().map_or(0, |block| block.slices.end);
        if count * WORD * words > 2 * most {
            return Err(Halt::TooBig);
        }
        self.slices.start(words, count, pace)?;
        refill(&mut self.sets, seating.seats.len(), 0)?;
        for block in 0..self.blocks.len() {
            let Block { slices, seats, .. } = self.blocks[block].clone();
            pace.spend(slices.len() * WORD * words)?;
            for (place, number) in seats.enumerate() {
                // In this order, byte k of every word gives the k-th vector of a block's counts.
                let seat = &seating.seats[number];
                let byte = place / words;
                let word = place % words;
                self.sets[number] = seat.set as u32;
                for (index, placement) in list.all[seat.placements.clone()].iter().enumerate() {
                    self.slices.put(
                        slices.start + index / 8,
                        word,
                        8 * byte + index % 8,
                        placement.diagonals,
                    );
                }
            }
        }
        self.slices.finish(backend, pace)
    }
}
