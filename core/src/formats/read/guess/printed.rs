//! Recognises the two forms of grid that solvers print by the million, so that each becomes a single row.

use super::shape::DATA_FROM;
use crate::limits::MAX_GRID_N;
use memchr::{memchr, memchr_iter};

/// Whether the text is n rows of `.` and `Q` with n queens in all, and `between` after each row but the last.
fn is_a_grid(text: &[u8], n: usize, between: &[u8]) -> bool {
    let gaps = text[n..].chunks(n + between.len());
    (DATA_FROM..=MAX_GRID_N).contains(&n)
        && memchr_iter(b'Q', text).count() == n
        && memchr_iter(b'.', text).count() == n * (n - 1)
        && gaps.into_iter().all(|gap| gap.iter().zip(between).all(|(one, other)| one == other))
}

/// The size of a grid at the start of the text, if a blank line and the start of another grid follow it.
pub fn lines(text: &[u8]) -> Option<usize> {
    let n = memchr(b'\n', text).filter(|n| (1..=MAX_GRID_N).contains(n))?;
    let (grid, [b'\n', b'\n', b'.' | b'Q', ..]) = text.split_at_checked(n * (n + 1) - 1)? else {
        return None;
    };
    is_a_grid(grid, n, b"\n").then_some(n)
}

/// If the text starts with the likes of `,[".Q..","...Q",...]`: the part between its outer quotes, and the rest.
pub fn strings(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = text.strip_prefix(b",[\"")?;
    let n = memchr(b'"', text).filter(|n| (1..=MAX_GRID_N).contains(n))?;
    let (grid, rest) = text.split_at_checked(n * (n + 3) - 3)?;
    Some((grid, rest.strip_prefix(b"\"]")?)).filter(|_| is_a_grid(grid, n, b"\",\""))
}
