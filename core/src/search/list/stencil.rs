//! Draws boards from keys.
//!
//! A key is one completion of a task, four bits for each open row: the rank of its queen's column
//! among the open ones. The first row has the highest bits, so keys sort as their boards do.
//! Drawing takes two byte shuffles, and a mirrored or flipped image only changes their tables.

use crate::backend::Backend;
use crate::bits::bits;
use crate::search::halves::KEY_ROWS;
use crate::search::tasks::symmetry::{FLIP, MIRROR, TRANSPOSE};
use crate::search::tasks::task::{Task, WIDEST};
use fearless_simd::{dispatch, prelude::*, u8x16, u8x32, u64x2};

/// The slot of a row whose queen the task has placed.
const PLACED: u8 = u8::MAX;

pub struct Stencil {
    n: usize,
    /// By rank, the open columns.
    columns: [u8; KEY_ROWS],
    /// By row, which four bits of a key are its own, and the column of a placed queen.
    slots: [u8; WIDEST],
    queens: [u8; WIDEST],
}

impl Stencil {
    /// For the `image` that some of the steps in `symmetry` give. `TRANSPOSE` needs transposed keys.
    pub fn new(task: &Task, image: u8) -> Self {
        debug_assert!(task.rows_left() <= KEY_ROWS);
        let n = task.n;
        let mut open_rows = task.open_rows;
        let mut open_columns = task.open_columns;
        let mut columns = [0; KEY_ROWS];
        let mut slots = [PLACED; WIDEST];
        let mut queens = task.queens;
        if image & TRANSPOSE != 0 {
            (open_rows, open_columns) = (open_columns, open_rows);
            for row in (0..n).filter(|row| task.open_rows >> row & 1 == 0) {
                queens[usize::from(task.queens[row])] = row as u8;
            }
        }
        for (rank, (row, column)) in bits(open_rows).zip(bits(open_columns)).enumerate() {
            (slots[row], columns[rank]) = ((task.rows_left() - 1 - rank) as u8, column as u8);
        }
        if image & FLIP != 0 {
            slots[..n].reverse();
            queens[..n].reverse();
        }
        if image & MIRROR != 0 {
            columns.iter_mut().chain(&mut queens).for_each(|column| *column = n as u8 - 1 - *column);
        }
        Self { n, columns, slots, queens }
    }

    /// The keys' boards, n bytes each, at the start of `paper`. That needs `WIDEST` bytes to spare,
    /// as each board is stored as a whole vector.
    pub fn draw<'a>(&self, backend: Backend, keys: &[u64], paper: &'a mut [u8]) -> &'a [u8] {
        dispatch!(backend.level(), simd => self.shuffle(simd, keys, paper));
        &paper[..keys.len() * self.n]
    }

    /// ```text
    /// for key in keys, row in 0..n:
    ///     write if slots[row] == PLACED { queens[row] } else { columns[key >> 4 * slots[row] & 15] }
    /// ```
    #[inline(always)]
    fn shuffle<S: Simd>(&self, simd: S, keys: &[u64], paper: &mut [u8]) {
        let n = self.n;
        let columns = u8x16::from_slice(simd, &self.columns);
        let slots = u8x32::from_slice(simd, &self.slots);
        let queens = u8x32::from_slice(simd, &self.queens);
        for (index, key) in keys.iter().enumerate() {
            let pairs: u8x16<S> = u64x2::splat(simd, key.to_le()).bitcast();
            let open = columns.swizzle_dyn(pairs.zip_low(pairs >> 4) & 15);
            let board = slots
                .simd_eq(PLACED)
                .select(queens, open.combine(open).swizzle_dyn_within_blocks(slots & 15));
            if n <= 16 {
                board.split().0.store_slice(&mut paper[index * n..][..16]);
            } else {
                board.store_slice(&mut paper[index * n..][..WIDEST]);
            }
        }
    }
}

/// Turns keys of `rows` rows into those of the transposed boards: each is the inverse permutation.
pub fn transpose(backend: Backend, keys: &mut [u64], rows: usize) {
    let last = (rows as u64).saturating_sub(1);
    dispatch!(backend.level(), _ => for chunk in keys.chunks_mut(64) {
        // Keys are the inner loop, so that it becomes vector code.
        let mut inverses = [0; 64];
        for rank in 0..last + 1 {
            for (inverse, key) in inverses.iter_mut().zip(&*chunk) {
                *inverse |= rank << (4 * (last - (key >> (4 * (last - rank)) & 15)));
            }
        }
        chunk.copy_from_slice(&inverses[..chunk.len()]);
    });
}
