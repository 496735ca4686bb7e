//! The count by square colour, a kernel that only counts. The idea is Sergii Cherepanov's ColorSplit.
//!
//! Queens on light squares never share a diagonal with queens on dark ones. So once it is settled which rows and
//! columns the light queens use, the solutions number (ways for light) * (ways for dark). `method`, below, is
//! all of it. The other files do the same sums faster, and are tested against it stage by stage.
//!
//! | Word | Meaning |
//! |---|---|
//! | grid | The squares where the even or odd rows meet the even or odd columns. Each colour is two grids |
//! | set | The rows, or the columns, of one parity that the light queens use |
//! | cell | A set of each of the four kinds |
//! | placement | A way to put queens on one grid's share of a cell. Two *fit* if they share no diagonal |
//! | slice | As many placements as a vector has bits, stored so that one AND tests them all |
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
//! A grid's placements do not depend on the other grid's sets, so each list of them serves a great many cells.
//! Each file uses only those above it:
//!
//! | File | Stands for |
//! |---|---|
//! | `pace`, `grids`, `placements` | `method::placements` |
//! | `slices`, `tables` | The test `one & other == 0`, for a slice at once |
//! | `dense/`, `sparse/` | `method::ways`, for when many pairs fit and for when few do |
//! | `cells` | The product in `method::count` |
//! | `worker`, `job` | Its loops, within a thread's memory. `shards::colour_1` leaves out cells by symmetry |

/// Rows and columns are given as bits, and a placement as the bits of its diagonals.
#[cfg(test)]
mod method {
    use crate::bits::bits;
    use crate::lines::diagonals;

    pub const PARITY: [u32; 2] = [0x5555_5555, 0xaaaa_aaaa];

    pub fn count(n: usize) -> usize {
        let all = (1u32 << n) - 1;
        let cells = (0..=all).flat_map(|rows| (0..=all).map(move |columns| (rows, columns)));
        cells.map(|(rows, columns)| ways(n, 0, rows, columns) * ways(n, 1, all ^ rows, all ^ columns)).sum()
    }

    /// The ways to fill these lines with queens of one colour: 0 is light.
    pub fn ways(n: usize, colour: usize, rows: u32, columns: u32) -> usize {
        let [ones, others] =
            [0, 1].map(|side| placements(n, rows & PARITY[side ^ colour], columns & PARITY[side]));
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
mod placements;
mod slices;
mod sparse;
mod tables;
#[cfg(test)]
mod tests;
mod worker;

pub use job::count;
