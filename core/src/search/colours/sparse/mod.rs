//! The sparse join, for when few pairs fit: it skips most pairs unseen, and picks out each fit.
//!
//! ```text
//! for one in bunched, other in sorted:
//!     if one.diagonals & other.diagonals == 0: total += cells[one.set][other.set]
//! ```
//!
//! Each slice of `sorted` meets all of `bunched`, in three phases:
//!
//! 1. *Skip.* Both lists are sorted by their longest diagonals, so a whole bunch often collides with the whole slice.
//!    `clear_bunches` keeps the other bunches.
//! 2. *Note.* `note_fits` tests those against the slice. It only notes which words of lanes have a fit.
//! 3. *Pick.* `look_up_again` fetches those few words, and `pick_out` adds up the cell of each fit in them.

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
const SQUAD: usize = WORD / BUNCH;
/// The numbers of some bunches. They have as many placements together as a note has bits.
type Squad = [u32; SQUAD];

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
        let (bunched, sorted) = lists;
        let mut total = 0;
        grow(&mut self.bunches, bunched.common.len() + SQUAD)?;
        grow(&mut self.sieves, 2 * sieve::WORDS)?;
        for slice in 0..sorted.common.len() {
            if slice % 8 == 0 {
                poll()?;
            }
            macro_rules! sum {
                ($($lookups:literal)*) => {
                    match bunched.lookups.each {
                        $($lookups => dispatch!(backend.level(), simd => self.of_slice::<_, $lookups>(simd, lists, slice, entries, cells)),)*
                        other => unreachable!("no placement has {other} look-ups"),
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
        let squads = clear_bunches(simd, &bunched.common, sorted.common[slice], &mut self.bunches);
        if squads.is_empty() {
            return 0;
        }
        bunched.lookups.tabulate(simd, sorted.slices.slice(slice), entries, 0);

        let lanes = WORD * S::u32s::LEN;
        let starts = &sorted.cells[slice * lanes..][..lanes];
        let (one, other) = self.sieves.split_at_mut(sieve::WORDS);
        let mut notes = Sieve::new(one);
        let mut fitting = Sieve::new(other);
        let mut total = 0;
        for batch in squads.chunks(ROOM / S::u32s::LEN) {
            note_fits::<S, LOOKUPS>(simd, &bunched.lookups.offsets, batch, entries, &mut notes);
            while notes.len > 0 {
                if fitting.len + notes.len > ROOM {
                    total += pick_out(simd, &mut fitting, starts, cells);
                }
                look_up_again::<S, LOOKUPS>(notes.take_lowest(simd), bunched, batch, entries, &mut fitting);
            }
        }
        total + pick_out(simd, &mut fitting, starts, cells)
    }
}

/// Makes a note for each squad and each word of the slice, and drops the empty notes.
/// A note has a bit for each placement of the squad, the last one lowest. It is set if that word has a fit.
#[inline(always)]
fn note_fits<S: Simd, const LOOKUPS: usize>(
    simd: S,
    offsets: &[u64],
    batch: &[Squad],
    entries: &Entries,
    notes: &mut Sieve,
) {
    let words = S::u32s::LEN;
    let packed = LOOKUPS.div_ceil(4);
    let word = S::u32s::from_fn(simd, |word| word as u32);
    for (number, squad) in batch.iter().enumerate() {
        let mut misses = S::u32s::splat(simd, 0);
        for &bunch in squad {
            for offsets in offsets[bunch as usize * BUNCH * packed..][..BUNCH * packed].chunks_exact(packed) {
                // A comparison that holds gives -1, so this shifts in a 1 for a miss.
                let is_a_miss = fits::<S, LOOKUPS>(simd, entries, offsets, 0).simd_eq(0);
                misses = misses + misses - is_a_miss.to_vector().cast_unsigned();
            }
        }
        (!misses).store_slice(&mut notes.words[number * words..][..words]);
        ((word + (number * words) as u32) << WORD.ilog2())
            .store_slice(&mut notes.tags[number * words..][..words]);
    }
    notes.len = batch.len() * words;
    notes.drop_empty(simd);
}

/// Each of the `noted` bits names a placement and a word. This adds the lanes that fit there to `fitting`.
#[inline(always)]
fn look_up_again<S: Simd, const LOOKUPS: usize>(
    noted: &[u32],
    bunched: &Bunched,
    batch: &[Squad],
    entries: &Entries,
    fitting: &mut Sieve,
) {
    let (offsets, sets) = (&bunched.lookups.offsets[..], &bunched.sets[..]);
    let packed = LOOKUPS.div_ceil(4);
    let start = fitting.len;
    fitting.len += noted.len();
    for ((&bit, lanes), tag) in noted.iter().zip(&mut fitting.words[start..]).zip(&mut fitting.tags[start..])
    {
        let note = bit as usize / WORD;
        let member = WORD - 1 - bit as usize % WORD;
        let word = note % S::u32s::LEN;
        let placement = batch[note / S::u32s::LEN][member / BUNCH] as usize * BUNCH + member % BUNCH;
        *lanes = fits_in_word::<LOOKUPS>(entries, &offsets[placement * packed..][..packed], word);
        *tag = u32::from(sets[placement]) << LANE_BITS | (word * WORD) as u32;
    }
}

/// The bunches that take none of these diagonals. The last bunch is empty, and fills up the last squad.
#[inline(always)]
fn clear_bunches<'a, S: Simd>(simd: S, common: &[u16], diagonals: u16, list: &'a mut [u32]) -> &'a [Squad] {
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
    list[kept..kept + SQUAD].fill(common.len() as u32 - 1);
    list[..kept.next_multiple_of(SQUAD)].as_chunks().0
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
