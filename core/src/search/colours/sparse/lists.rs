//! The two lists of the sparse join, both sorted so that neighbours take the same long diagonals.

use crate::backend::Backend;
use crate::error::Halt;
use crate::search::colours::grids::Grid;
use crate::search::colours::pace::Pace;
use crate::search::colours::placements::Placements;
use crate::search::colours::slices::{Slices, WORD, words};
use crate::search::colours::tables::Lookups;

/// How many placements are skipped or tested together. It must be 4, 8, 16 or 32. Smaller bunches are skipped more
/// often, but take longer to scan.
pub const BUNCH: usize = 8;
const _: () = assert!(WORD.is_multiple_of(BUNCH));

/// The list that is read a placement at a time.
#[derive(Default)]
pub struct Bunched {
    pub lookups: Lookups,
    /// By bunch, the 16 longest diagonals that all its placements take.
    pub common: Vec<u16>,
    /// By placement, its set.
    pub sets: Vec<u16>,
}

impl Bunched {
    pub fn bytes(&self) -> usize {
        self.lookups.bytes() + size_of::<u16>() * (self.common.capacity() + self.sets.capacity())
    }

    /// The number of bunches is padded to a multiple of 64, with at least one empty bunch.
    pub fn fill(
        &mut self,
        backend: Backend,
        grid: &Grid,
        rows: u16,
        placements: &mut Placements,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let sorted = placements.by_diagonals(pace)?;
        let bunches = (sorted.len().div_ceil(BUNCH) + 1).next_multiple_of(64);
        self.lookups.start(grid, rows, words(backend), 1, bunches * BUNCH, pace)?;
        pace.refill(&mut self.common, bunches, u16::MAX)?;
        pace.refill(&mut self.sets, bunches * BUNCH, 0)?;
        let put = self.lookups.packer();
        for (index, (placement, set)) in sorted.enumerate() {
            pace.at(index)?;
            debug_assert!(set <= u16::MAX.into());
            put(&mut self.lookups.offsets, index, placement);
            self.common[index / BUNCH] &= placement.longest_diagonals();
            self.sets[index] = set as u16;
        }
        Ok(())
    }
}

/// The list that is read a slice at a time.
#[derive(Default)]
pub struct Sorted {
    pub slices: Slices,
    /// By slice, the 16 longest diagonals that all its placements take.
    pub common: Vec<u16>,
    /// By lane, where the cells of its set start.
    pub cells: Vec<u32>,
}

impl Sorted {
    pub fn bytes(&self) -> usize {
        self.slices.bytes()
            + size_of::<u16>() * self.common.capacity()
            + size_of::<u32>() * self.cells.capacity()
    }

    pub fn fill(
        &mut self,
        backend: Backend,
        placements: &mut Placements,
        cells_of: impl Fn(usize) -> usize,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let words = words(backend);
        let sorted = placements.by_diagonals(pace)?;
        let lane_bits = (WORD * words).ilog2();
        let count = sorted.len().div_ceil(1 << lane_bits);
        self.slices.start(words, count, pace)?;
        pace.refill(&mut self.common, count, u16::MAX)?;
        pace.refill(&mut self.cells, count << lane_bits, 0)?;
        for (index, (placement, set)) in sorted.enumerate() {
            pace.at(index)?;
            let slice = index >> lane_bits;
            let lane = index & ((1 << lane_bits) - 1);
            self.slices.put(slice, lane / WORD, lane % WORD, placement.diagonals);
            self.common[slice] &= placement.longest_diagonals();
            self.cells[index] = cells_of(set) as u32;
        }
        self.slices.finish(backend, pace)
    }
}
