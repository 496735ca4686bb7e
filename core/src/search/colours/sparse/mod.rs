//! The sparse join, for when few pairs fit: it skips most pairs unseen, and picks out each fit.
//!
//! ```text
//! for one in bunched, other in sorted:
//!     if one.diagonals & other.diagonals == 0: total += cells[one.set][other.set]
//! ```
//!
//! Both lists are sorted by their longest diagonals, so a whole bunch often collides with a whole slice.
//! The other bunches are tested, which only notes the words of lanes that have a fit. Those few words are
//! then looked up again, and their fits picked out.

mod lists;
mod narrow;
mod sieve;

pub use lists::{Bunched, Sorted};
pub use narrow::Narrow;

use super::slices::{WIDEST_VECTOR, WORD};
use super::tables::{Entries, fits, fits_in_word};
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::grow;
use crate::search::Poll;
use fearless_simd::{dispatch, prelude::*};
use lists::BUNCH;
use sieve::{ROOM, Sieve};

/// A fit's tag has the bunched placement's set above this many bits, which name a lane.
const LANE_BITS: u32 = 9;
const _: () = assert!(WORD * WIDEST_VECTOR <= 1 << LANE_BITS && LANE_BITS + u16::BITS <= u32::BITS);
/// The bunches whose tests fill one word of notes.
const GROUP: usize = WORD / BUNCH;

#[derive(Default)]
pub struct Sparse {
    /// The bunches that do not collide with the whole slice.
    bunches: Vec<u32>,
    sieves: Vec<u32>,
}

impl Sparse {
    pub fn sum(
        &mut self,
        backend: Backend,
        lists: (&Bunched, &Sorted),
        entries: &mut Entries,
        cells: Narrow,
        poll: Poll,
    ) -> Result<u128, Halt> {
        let (bunched, sorted, mut total) = (lists.0, lists.1, 0);
        grow(&mut self.bunches, bunched.common.len() + GROUP)?;
        grow(&mut self.sieves, 2 * sieve::WORDS)?;
        for slice in 0..sorted.common.len() {
            if slice % 8 == 0 {
                poll()?;
            }
            macro_rules! sum {
                ($($lookups:literal)*) => {
                    match bunched.lookups.each {
                        $($lookups => dispatch!(backend.level(), simd => self.of_slice::<_, $lookups>(simd, lists, slice, entries, cells)),)*
                        _ => return Err(Halt::Panicked),
                    }
                };
            }
            total += sum!(2 3 4 8);
        }
        Ok(total)
    }

    #[inline(always)]
    fn of_slice<S: Simd, const LOOKUPS: usize>(
        &mut self,
        simd: S,
        (bunched, sorted): (&Bunched, &Sorted),
        slice: usize,
        entries: &mut Entries,
        cells: Narrow,
    ) -> u128 {
        let groups = clear_bunches(simd, &bunched.common, sorted.common[slice], &mut self.bunches);
        if groups.is_empty() {
            return 0;
        }
        bunched.lookups.tabulate(simd, sorted.slices.slice(slice), entries, 0);

        let (words, word) = (S::u32s::LEN, S::u32s::from_fn(simd, |word| word as u32));
        let (offsets, sets, packed) = (&bunched.lookups.offsets[..], &bunched.sets[..], LOOKUPS.div_ceil(4));
        let starts = &sorted.cells[slice * WORD * words..][..WORD * words];
        let ([one, other], _) = self.sieves.as_chunks_mut() else { return 0 };
        let (Some(mut notes), Some(mut fitting)) = (Sieve::new(one), Sieve::new(other)) else { return 0 };
        let mut total = 0;
        for batch in groups.chunks(ROOM / words) {
            // Bit b of a note says that placement b of the group, from the last, has a fit in that word.
            for (number, group) in batch.iter().enumerate() {
                let mut misses = S::u32s::splat(simd, 0);
                for &bunch in group {
                    for offsets in
                        offsets[bunch as usize * BUNCH * packed..][..BUNCH * packed].chunks_exact(packed)
                    {
                        misses = misses + misses
                            - fits::<S, LOOKUPS>(simd, entries, offsets, 0)
                                .simd_eq(0)
                                .to_vector()
                                .cast_unsigned();
                    }
                }
                (!misses).store_slice(&mut notes.words[number * words..][..words]);
                ((word + (number * words) as u32) << WORD.ilog2())
                    .store_slice(&mut notes.tags[number * words..][..words]);
            }
            notes.len = batch.len() * words;
            notes.drop_empty(simd);
            while notes.len > 0 {
                if fitting.len + notes.len > ROOM {
                    total += pick_out(simd, &mut fitting, starts, cells);
                }
                let (found, start) = (notes.take_lowest(simd), fitting.len);
                fitting.len += found.len();
                for ((&place, lanes), tag) in
                    found.iter().zip(&mut fitting.words[start..]).zip(&mut fitting.tags[start..])
                {
                    let (note, member) = (place as usize / WORD, WORD - 1 - place as usize % WORD);
                    let placement = batch[note / words][member / BUNCH] as usize * BUNCH + member % BUNCH;
                    *lanes = fits_in_word::<LOOKUPS>(
                        entries,
                        &offsets[placement * packed..][..packed],
                        note % words,
                    );
                    *tag = u32::from(sets[placement]) << LANE_BITS | (note % words * WORD) as u32;
                }
            }
        }
        total + pick_out(simd, &mut fitting, starts, cells)
    }
}

/// The bunches that take none of these diagonals. The last bunch is empty, and fills up the last group.
#[inline(always)]
fn clear_bunches<'a, S: Simd>(
    simd: S,
    common: &[u16],
    diagonals: u16,
    list: &'a mut [u32],
) -> &'a [[u32; GROUP]] {
    let mut kept = 0;
    for (number, common) in common.as_chunks::<64>().0.iter().enumerate() {
        let mut clear = 0;
        for (part, common) in common.chunks_exact(S::u16s::LEN).enumerate() {
            clear |= (S::u16s::from_slice(simd, common) & diagonals).simd_eq(0).to_bitmask()
                << (part * S::u16s::LEN);
        }
        for bunch in bits(clear) {
            list[kept] = (64 * number + bunch) as u32;
            kept += 1;
        }
    }
    list[kept..kept + GROUP].fill(common.len() as u32 - 1);
    list[..kept.next_multiple_of(GROUP)].as_chunks().0
}

/// The sum of the cells of every fit. There are under 2^17, so 64 bits hold it.
#[inline(always)]
fn pick_out<S: Simd>(simd: S, fitting: &mut Sieve, starts: &[u32], cells: Narrow) -> u128 {
    let mut sum = 0;
    while fitting.len > 0 {
        let fits = fitting.take_lowest(simd).iter();
        sum +=
            cells.sum(fits.map(|&fit| (starts[fit as usize % starts.len()] + (fit >> LANE_BITS)) as usize));
    }
    sum.into()
}
