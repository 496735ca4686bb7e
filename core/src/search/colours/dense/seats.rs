//! Shares out a list among the lanes of the dense join, so that few are empty and many can be skipped.
//!
//! A *seat* is the same byte of up to `DEPTH` slices, and holds placements of one set of columns. A set gets as
//! many seats as it needs, and seats of like size make a *block*: one for each byte of a vector. In some blocks
//! every placement takes the same long diagonal, their *guard*. Nearly half of the other list can skip those.

use crate::error::Halt;
use crate::memory::{push, refill};
use crate::search::colours::pace::Pace;
use crate::search::colours::placements::{Placement, Placements};
use crate::search::colours::tables::DEPTH;
use std::ops::Range;

/// The most placements in a seat.
pub const SEAT: usize = 8 * DEPTH;
/// How many of the longest diagonals serve as guards. Each needs its own copy of the paired list, and 8 were no faster
/// than 4.
pub const GUARDS: usize = 4;
/// The fewest placements in a seat under a guard. Below 8 its lanes would be mostly empty, and above `SEAT` no seat
/// would qualify.
const FEWEST_GUARDED: usize = 16;
/// A block under a guard must have this percentage of its lanes full. An emptier one wastes more than its guard saves.
const FULL_ENOUGH: usize = 75;

const _: () = assert!(FEWEST_GUARDED <= SEAT && GUARDS < u64::BITS as usize);

pub struct Seat {
    pub set: usize,
    /// Its part of `Placements::all`.
    pub placements: Range<usize>,
}

#[derive(Clone)]
pub struct Block {
    pub guard: Option<usize>,
    pub slices: Range<usize>,
    pub seats: Range<usize>,
}

/// A seat that a set could fill. As numbers, the fullest come first.
#[derive(Clone, Copy)]
struct Offer(u64);

impl Offer {
    fn new(set: usize, size: usize) -> Self {
        Self(((SEAT - size) as u64) << u32::BITS | set as u64)
    }

    fn set(self) -> usize {
        self.0 as u32 as usize
    }

    fn size(self) -> usize {
        SEAT - (self.0 >> u32::BITS) as usize
    }
}

#[derive(Default)]
pub struct Seating {
    pub seats: Vec<Seat>,
    /// By set, how many of its placements have a seat. They come first.
    seated: Vec<usize>,
    offers: Vec<u64>,
}

impl Seating {
    pub fn bytes(&self) -> usize {
        size_of::<Seat>() * self.seats.capacity()
            + size_of::<u64>() * (self.seated.capacity() + self.offers.capacity())
    }

    /// Seats every placement, in blocks of up to `width` seats. This reorders the placements of each set.
    pub fn fill(
        &mut self,
        list: &mut Placements,
        width: usize,
        blocks: &mut Vec<Block>,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        refill(&mut self.seated, list.by_set().len(), 0)?;
        self.seats.clear();
        blocks.clear();
        for guard in (0..GUARDS).map(Some).chain([None]) {
            self.gather_offers(list, guard, pace)?;
            for offers in self.offers.chunks(width) {
                let sizes = offers.iter().map(|&offer| Offer(offer).size());
                // Under a guard, what passes the middle seat's size may wait for the next.
                let depth = match guard {
                    Some(_) => (Offer(offers[offers.len() / 2]).size() + 4) / 8,
                    None => Offer(offers[0]).size().div_ceil(8),
                };
                let filled: usize = sizes.map(|size| size.min(8 * depth)).sum();
                if guard.is_some() && 100 * filled < FULL_ENOUGH * 8 * depth * width {
                    break;
                }
                let slice = blocks.last().map_or(0, |block| block.slices.end);
                let seat = self.seats.len();
                push(
                    blocks,
                    Block { guard, slices: slice..slice + depth, seats: seat..seat + offers.len() },
                )?;
                for offer in offers.iter().map(|&offer| Offer(offer)) {
                    let set = offer.set();
                    let size = offer.size().min(8 * depth);
                    let first = list.of_set(set).start + self.seated[set];
                    push(&mut self.seats, Seat { set, placements: first..first + size })?;
                    self.seated[set] += size;
                }
            }
        }
        Ok(())
    }

    fn gather_offers(
        &mut self,
        list: &mut Placements,
        guard: Option<usize>,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let fewest = if guard.is_some() { FEWEST_GUARDED } else { 1 };
        self.offers.clear();
        for (set, &seated) in self.seated.iter().enumerate() {
            let all = list.of_set(set);
            let waiting = &mut list.all[all][seated..];
            pace.spend(waiting.len())?;
            let mut left = match guard {
                Some(guard) if waiting.len() >= fewest => bring_forward(waiting, guard_bit(guard)),
                _ => waiting.len(),
            };
            while left >= fewest {
                push(&mut self.offers, Offer::new(set, left.min(SEAT)).0)?;
                left -= left.min(SEAT);
            }
        }
        self.offers.sort_unstable();
        Ok(())
    }
}

/// The diagonal of a guard.
pub fn guard_bit(guard: usize) -> u64 {
    1 << (u64::BITS as usize - 1 - guard)
}

/// Puts the placements that take a diagonal first, and says how many they are.
fn bring_forward(placements: &mut [Placement], diagonal: u64) -> usize {
    let mut takers = 0;
    for index in 0..placements.len() {
        let takes = placements[index].diagonals & diagonal != 0;
        placements.swap(takers, index);
        takers += usize::from(takes);
    }
    takers
}
