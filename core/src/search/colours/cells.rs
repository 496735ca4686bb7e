//! Counts the cells of one pair of row sets. The counts of the *first* colour, which has fewer queens, fill a
//! table.
//! Those of the *second* colour are then multiplied in.
//!
//! No counter can overflow:
//!
//! - The bounds of the dense join's bytes and half words stand beside them.
//! - A cell has 32 bits. It holds at most its weight times the product of two lists' lengths, which `count`
//!   checks.
//! - A seat has fewer than 2^31 fits, so the sum of their cells needs at most 64 bits.
//! - Totals have 128 bits, and 32! < 2^118.

use super::dense::{Dense, Paired, SEAT, Seated};
use super::pace::Pace;
use super::sparse::{Bunched, Narrow, Sorted, Sparse};
use super::tables::Tables;
use crate::backend::Backend;
use crate::error::Halt;
use crate::search::Poll;
use crate::search::parity::Group::{self, EvenColumns, OddColumns, OddRows};
use crate::search::parity::Side::{self, Even, Odd};
use crate::search::shards::colour_1::{Class, overlap};
use fearless_simd::dispatch;
use std::ops::Range;

/// The most placements in a list. It bounds a seat's fits.
pub const LONGEST_LIST: usize = 1 << 25;
const _: () = assert!(SEAT * LONGEST_LIST < 1 << 31);
/// No cell weighs more than the board has symmetries.
const HEAVIEST: u64 = 8;

/// Where cells lie in the table. It has a row for each set of odd columns, and in that a cell for each set of even columns.
#[derive(Clone)]
pub struct Layout {
    pub words: usize,
    /// The sets of even columns and of odd ones that the table covers.
    pub sets: [Range<usize>; 2],
}

impl Layout {
    /// The words of the table, and of the dense join's five vectors for each set.
    pub fn len(&self) -> usize {
        self.sets[Even].len().next_multiple_of(self.words) * (self.sets[Odd].len() + 5 * self.words)
    }

    /// Where a row starts. Sets count from the first that is covered.
    pub fn row(&self, odd_set: usize) -> usize {
        odd_set * self.sets[Even].len()
    }
}

/// The two lists of the second colour.
#[derive(Clone, Copy)]
pub enum Second<'a> {
    Dense(&'a Paired, &'a Seated),
    Sparse(&'a Bunched, &'a Sorted),
}

pub struct RowSets<'a> {
    pub class: &'a Class,
    pub row_sets: [usize; 2],
    pub layout: &'a Layout,
    /// The colour that fills the table, and the other.
    pub first: (&'a Paired, &'a Seated),
    pub second: Second<'a>,
    /// For each list of those two colours, the most placements that one set of columns has.
    pub longest_first: [usize; 2],
    pub longest_second: [usize; 2],
}

#[derive(Default)]
pub struct Cells {
    table: Vec<u32>,
    bytes: Vec<u8>,
    tables: Tables,
    dense: Dense,
    sparse: Sparse,
}

impl Cells {
    /// A cell is held as a word and as a byte.
    pub const BYTES_EACH: usize = 5;

    /// The bytes that it holds, once it has counted with this layout.
    pub fn bytes_for(&self, layout: &Layout) -> usize {
        2 * Tables::BYTES + Self::BYTES_EACH * self.table.capacity().max(layout.len())
    }

    /// The weighted solutions of the cells that the layout covers.
    pub fn count(&mut self, backend: Backend, pair: &RowSets, poll: Poll) -> Result<u128, Halt> {
        let RowSets { class, layout, first, second, longest_first, longest_second, row_sets: [even_rows, _] } =
            *pair;
        if longest_first.contains(&0) || longest_second.contains(&0) {
            return Ok(0);
        } else if longest_first[Even] as u64 * longest_first[Odd] as u64 * HEAVIEST > u32::MAX.into() {
            return Err(Halt::Overflow);
        }
        let [evens, odds] = Side::BOTH.map(|side| {
            let covered = &layout.sets[side];
            let reached = overlap(covered, &class.reach(even_rows, Group::columns(side)));
            reached.start - covered.start..reached.end - covered.start
        });
        if evens.is_empty() || odds.is_empty() {
            return Ok(0);
        }
        let row_of = |odd: usize| layout.row(odd) + evens.start..layout.row(odd) + evens.end;
        let entries = self.tables.entries()?;
        let table = &mut self.table;
        let shift = class.usual_weight(even_rows).ilog2();

        debug_assert!(1 << shift <= HEAVIEST && layout.row(layout.sets[Odd].len()) <= u32::MAX as usize);
        Pace::new(poll).refill(table, layout.row(layout.sets[Odd].len()), 0)?;
        self.dense.join(backend, first, &evens, entries, poll, &mut |odd, counts| {
            if odds.contains(&odd) {
                dispatch!(backend.level(), _ => add(&mut table[row_of(odd)], counts, shift));
            }
        })?;
        weigh(table, pair, &evens, &odds);

        let second = match second {
            Second::Dense(paired, seated) => (paired, seated),
            Second::Sparse(bunched, sorted) => {
                let cells = Narrow::new(backend, table, shift, &mut self.bytes, &mut Pace::new(poll))?;
                return self.sparse.sum(backend, (bunched, sorted), entries, cells, poll);
            }
        };
        let mut total = 0;
        self.dense.join(backend, second, &evens, entries, poll, &mut |odd, counts| {
            total += u128::from(dispatch!(backend.level(), _ => dot(&table[row_of(odd)], counts)));
        })?;
        Ok(total)
    }
}

/// Every cell was filled at the usual weight. This corrects the special ones.
fn weigh(table: &mut [u32], pair: &RowSets, evens: &Range<usize>, odds: &Range<usize>) {
    let RowSets { class, layout, row_sets: [even_rows, odd_rows], .. } = *pair;
    let first_even = layout.sets[Even].start;
    let first_odd = layout.sets[Odd].start;
    let shift = class.usual_weight(even_rows).ilog2();
    let are_rows_special = class.is_special(even_rows, OddRows, odd_rows);
    let is_even_special =
        |even: usize| are_rows_special || class.is_special(even_rows, EvenColumns, first_even + even);
    let is_odd_special = |odd: usize| class.is_special(even_rows, OddColumns, first_odd + odd);
    let weight =
        |even: usize, odd: usize| class.weight([even_rows, odd_rows, first_even + even, first_odd + odd]);
    let mut correct = |even: usize, odd: usize, known: Option<u32>| {
        let cell = &mut table[layout.row(odd) + even];
        *cell = (*cell >> shift) * known.unwrap_or_else(|| weight(even, odd));
    };
    // Cells in which only one set is special all weigh the same.
    for even in evens.clone().filter(|&even| is_even_special(even)) {
        let usual_odds = odds.clone().filter(|&odd| !is_odd_special(odd));
        let known = usual_odds.clone().next().filter(|_| !are_rows_special).map(|odd| weight(even, odd));
        usual_odds.for_each(|odd| correct(even, odd, known));
    }
    for odd in odds.clone().filter(|&odd| is_odd_special(odd)) {
        let known = evens.clone().find(|&even| !is_even_special(even)).map(|even| weight(even, odd));
        evens.clone().for_each(|even| correct(even, odd, known.filter(|_| !is_even_special(even))));
    }
}

#[inline(always)]
fn add(cells: &mut [u32], counts: &[u32], shift: u32) {
    cells.iter_mut().zip(counts).for_each(|(cell, count)| *cell += count << shift);
}

#[inline(always)]
fn dot(cells: &[u32], counts: &[u32]) -> u64 {
    cells.iter().zip(counts).map(|(&cell, &count)| u64::from(cell) * u64::from(count)).sum()
}

#[cfg(test)]
mod tests {
    #[test]
    fn products_of_full_cells_do_not_wrap() {
        assert_eq!(super::dot(&[u32::MAX; 1024], &[1 << 21; 1024]), u64::from(u32::MAX) << 31);
    }
}
