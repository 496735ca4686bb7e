//! The count by square colour, a kernel that only counts. The idea is Sergii Cherepanov's ColorSplit.
//!
//! Queens on light squares never share a diagonal with queens on dark ones. So once it is settled which rows and
//! columns the light queens use, the number of solutions is (ways for light) * (ways for dark). The module `method`,
//! below, is the whole idea. The other files do the same sums faster, and are tested against it stage by stage.
//!
//! # The idea
//!
//! | Word | Meaning |
//! |---|---|
//! | side | Even or odd. It is said of a row or a column |
//! | group | The even rows, the odd rows, the even columns or the odd columns |
//! | grid | The squares where one group of rows meets one group of columns. Each colour is two grids |
//! | set | The lines of one group that the light queens use. The dark queens use the others |
//! | cell | Four sets, one from each group |
//! | placement | A way to put queens on one grid's share of a cell. Two placements *fit* if they share no diagonal |
//! | list | The placements of one grid, for one set of rows and many sets of columns |
//! | join | Counts the pairs that fit, from the two lists of a colour |
//! | slice | As many placements as a vector has bits, stored so that one AND tests them all |
//! | seat | In `dense/`: the same byte of a few slices. Its placements all have one set of columns, so they share one counter |
//! | bunch | In `sparse/`: a few neighbours in a sorted list. If a diagonal that they all take is taken, they are skipped together |
//! | squad | In `sparse/`: as many bunches as have a bit for each of their placements in one word |
//!
//! ```text
//!      0 1 2 3 4 5     The grids A and D are light, b and c dark. Take the cell in which light uses
//!   0  A b A b A b     rows 1 and 4 and columns 2 and 3. Each grid then has these placements:
//!   1  c D c D c D
//!   2  A b A b A b       A  (4,2)                D  (1,3)                 1 pair fits
//!   3  c D c D c D
//!   4  A b A b A b       b  (0,1) (2,5)          c  (3,0) (5,4)           1 pair of the 4 fits:
//!   5  c D c D c D          (0,5) (2,1)             (3,4) (5,0)           the first with the first
//!
//!                      So the cell holds 1 * 1 solutions: 1 3 5 0 2 4.
//! ```
//!
//! A grid's placements do not depend on the other grid's sets, so each list serves a great many cells.
//!
//! # The schedule
//!
//! | Word | Meaning |
//! |---|---|
//! | class | All the cells whose sets have the same sizes. Within a class, the sets of each group are numbered |
//! | reach | The sets of another group that are paired with one set of even rows. Symmetry leaves out the rest |
//! | weight | How many solutions each solution of a cell stands for, to make up for the cells left out. It is at most 8 |
//! | tile | A range of sets of even rows by a range of sets of odd rows, in one class. A thread takes one at a time |
//! | part | The cells of a tile that fit in a thread's memory at once. Usually that is the whole tile |
//!
//! ```text
//!   count > class > tile > part > pair of row sets > cell
//!
//!   One class                                    One pair of row sets (the @)
//!
//!            sets of odd rows ->                             sets of even columns ->
//!   sets    #                                    sets      8 8 8 : 8 8 4
//!   of      # #          Each # is a pair of     of        8 8 8 : 8 8 4     Each number is a cell,
//!   even    # # #        row sets within reach.  odd       8 8 8 : 8 8 4     shown by its weight.
//!   rows   +-----+---+                           columns   4 4 4 : 4 4 ?
//!     |    |# # #|#  |                             |       part 1  part 2
//!     v    |# @ #|# #|   The boxes are tiles.      v
//!          +-----+---+                           The table ends where the reach does.
//! ```
//!
//! A shard is a list of tiles, and a whole count is one shard. `shards::colour_1` defines the classes, reaches,
//! weights and tiles. `job` hands the tiles to the threads, and `worker` cuts each into parts.
//!
//! # The files
//!
//! Each file uses only those above it.
//!
//! | File | Stands for |
//! |---|---|
//! | `pace`, `grids`, `placements` | `method::placements` |
//! | `slices`, `tables` | The test `one & other == 0`, for a slice at once |
//! | `dense/`, `sparse/` | `method::ways`, for when many pairs fit and for when few do |
//! | `cells` | The product in `method::count` |
//! | `row_lists`, `part`, `worker`, `job` | The loops of `method::count`, within a thread's memory |

/// Rows and columns are given as bits, and a placement as the bits of its diagonals.
#[cfg(test)]
mod method {
    use crate::bits::bits;
    use crate::lines::diagonals;
    use crate::search::parity::{Colour, Side};

    pub const PARITY: [u32; 2] = [0x5555_5555, 0xaaaa_aaaa];

    pub fn count(n: usize) -> usize {
        let all = (1u32 << n) - 1;
        let cells = (0..=all).flat_map(|rows| (0..=all).map(move |columns| (rows, columns)));
        cells
            .map(|(rows, columns)| {
                ways(n, Colour::Light, rows, columns) * ways(n, Colour::Dark, all ^ rows, all ^ columns)
            })
            .sum()
    }

    /// The ways to fill these lines with queens of one colour.
    pub fn ways(n: usize, colour: Colour, rows: u32, columns: u32) -> usize {
        let [ones, others] =
            Side::BOTH.map(|side| placements(n, rows & PARITY[colour.rows_on(side)], columns & PARITY[side]));
        ones.iter().map(|one| others.iter().filter(|&other| one & other == 0).count()).sum()
    }

    pub fn placements(n: usize, rows: u32, columns: u32) -> Vec<u128> {
        let Some(row) = bits(rows).next() else { return Vec::from_iter((columns == 0).then_some(0)) };
        let mut all = Vec::new();
        for column in bits(columns) {
            let [rising, falling] = diagonals(n, row, column);
            let queen = 1 << rising | 1 << (64 + falling);
            let rest = placements(n, rows ^ 1 << row, columns ^ 1 << column);
            all.extend(rest.into_iter().filter(|rest| rest & queen == 0).map(|rest| rest | queen));
        }
        all
    }
}

mod cells;
mod dense;
mod grids;
mod job;
mod pace;
mod part;
mod placements;
mod row_lists;
mod slices;
mod sparse;
mod tables;
#[cfg(test)]
mod tests;
mod worker;

pub use job::count;
