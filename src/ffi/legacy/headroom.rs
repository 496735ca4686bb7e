//! Whether the legacy call's result can fit in memory. With overcommit `malloc` would not say so
//! in time: the kernel would kill the process instead.

use super::boards::malloc;
use super::room::room;
use super::{NQUEENS_MAX_LEGACY_N, compact};

const POINTER: usize = size_of::<usize>();
/// Smaller boards take under 8 MB, which is not worth reading files for.
const CHECK_FROM: usize = 13;
/// The published counts (OEIS A000170) from `CHECK_FROM` on. They size the estimate and nothing else.
const BOARDS: [u64; NQUEENS_MAX_LEGACY_N + 1 - CHECK_FROM] =
    [73_712, 365_596, 2_279_184, 14_772_512, 95_815_104, 666_090_624];

#[derive(Clone, Copy)]
pub(super) enum Shape {
    /// A block for every row and every board.
    Blocks,
    Compact,
}

/// Whether the result fits, with so many bytes for each board to spare.
#[inline]
pub(super) fn result_fits(n: usize, shape: Shape, spare_per_board: u64) -> bool {
    n < CHECK_FROM || {
        let spare = BOARDS[n - CHECK_FROM] * spare_per_board;
        let limit = |wanted: u64| room(wanted + spare).saturating_sub(spare);
        match shape {
            Shape::Blocks => blocks_fit(n, limit(blocks_bytes(n, padded))),
            Shape::Compact => compact_bytes(n) <= limit(compact_bytes(n)),
        }
    }
}

/// It is drawn from a list with n bytes a board.
fn compact_bytes(n: usize) -> u64 {
    BOARDS[n - CHECK_FROM] * (compact::bytes(1, n) - compact::bytes(0, n) + n) as u64
}

fn blocks_bytes(n: usize, block: impl Fn(usize) -> usize) -> u64 {
    BOARDS[n - CHECK_FROM] * (n * block(n + 1) + block((n + 1) * POINTER) + POINTER) as u64
}

/// Allocators differ by half in what they add to small blocks. Only where that decides is this one asked.
fn blocks_fit(n: usize, limit: u64) -> bool {
    blocks_bytes(n, padded) <= limit
        || blocks_bytes(n, |bytes| bytes) <= limit && blocks_bytes(n, measured) <= limit
}

/// As glibc lays a block out: a word of header, in steps of two words, four at least.
fn padded(bytes: usize) -> usize {
    (bytes + POINTER).next_multiple_of(2 * POINTER).max(4 * POINTER)
}

/// The least distance between blocks of this size, as the process's `malloc` gives them out.
#[inline(never)]
fn measured(bytes: usize) -> usize {
    /// Enough that some are neighbours even in a heap full of holes.
    const SAMPLES: usize = 1024;
    let mut blocks = [(); SAMPLES].map(|()| malloc::<u8>(bytes));
    blocks.sort_unstable();
    let distances = blocks.windows(2).map(|pair| pair[1].addr() - pair[0].addr());
    let least = distances.fold(padded(bytes), usize::min).max(bytes);
    // SAFETY: each is NULL or a block from `malloc`, and is not used again.
    blocks.into_iter().for_each(|block| unsafe { libc::free(block.cast()) });
    least
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_estimates_are_those_in_the_docs() {
        let gigabytes = |bytes| bytes as f64 / 1e9;
        let blocks = format!("about {:.0} GB", gigabytes(blocks_bytes(16, padded)));
        let compact = format!("{:.1} GB", gigabytes(compact_bytes(16)));
        for path in ["README.md", "include/nqueens.h", "docs/migrating.md", "packaging/solveNQueens.3.in"] {
            let text = std::fs::read_to_string(path).unwrap();
            assert!(text.contains(&blocks) && text.contains(&compact), "{path} lacks {blocks} or {compact}");
        }
    }

    #[test]
    fn a_result_that_surely_fits_or_surely_does_not_is_told_apart() {
        let [least, most] = [|bytes| bytes, padded].map(|block: fn(usize) -> usize| blocks_bytes(13, block));
        assert!(blocks_fit(13, most) && !blocks_fit(13, least - 1));
        #[cfg(target_env = "gnu")]
        assert!(!blocks_fit(13, most - 1));
    }
}
