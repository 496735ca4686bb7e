//! The table of cells at a byte each. The sparse join reads it at random, and only this way does it fit a cache.

use crate::backend::Backend;
use crate::error::Halt;
use crate::search::colours::pace::{PIECE, Pace};
use fearless_simd::dispatch;

/// Stands for a cell that is large, or no multiple of the usual weight.
const ESCAPE: u8 = u8::MAX;

#[derive(Clone, Copy)]
pub struct Narrow<'a> {
    bytes: &'a [u8],
    cells: &'a [u32],
    /// The usual weight is 2 to this power.
    shift: u32,
}

impl<'a> Narrow<'a> {
    pub fn new(
        backend: Backend,
        cells: &'a [u32],
        shift: u32,
        bytes: &'a mut Vec<u8>,
        pace: &mut Pace,
    ) -> Result<Self, Halt> {
        pace.refill(bytes, cells.len(), 0)?;
        for (bytes, cells) in bytes.chunks_mut(PIECE).zip(cells.chunks(PIECE)) {
            // The rotation takes any remainder to the top bits.
            dispatch!(backend.level(), _ => for (byte, cell) in bytes.iter_mut().zip(cells) {
                *byte = cell.rotate_right(shift).min(ESCAPE.into()) as u8;
            });
            pace.spend(cells.len())?;
        }
        Ok(Self { bytes, cells, shift })
    }

    /// The sum of the cells at these places.
    #[inline(always)]
    pub fn sum(&self, places: impl Iterator<Item = usize>) -> u64 {
        let (mut small, mut escaped) = (0, 0);
        for place in places {
            match self.bytes[place] {
                ESCAPE => escaped += u64::from(self.cells[place]),
                byte => small += u64::from(byte),
            }
        }
        (small << self.shift) + escaped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back_whole() {
        let cells = Vec::from_iter((0..2100).chain([1 << 31, u32::MAX]));
        for (backend, shift) in
            Backend::available().flat_map(|backend| [0, 2, 3].map(|shift| (backend, shift)))
        {
            let mut bytes = Vec::new();
            let narrow =
                Narrow::new(backend, &cells, shift, &mut bytes, &mut Pace::new(&mut || Ok(()))).unwrap();
            for (place, &cell) in cells.iter().enumerate() {
                assert_eq!(narrow.sum([place].into_iter()), u64::from(cell));
            }
        }
    }
}
