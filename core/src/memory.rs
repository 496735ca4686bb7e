//! Allocation that can fail. A plain `Vec::push` aborts the host process when memory runs out.

use crate::error::Halt;
use crate::progress::Watch;
use std::collections::TryReserveError;

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), TryReserveError> {
    items.try_reserve(1)?;
    items.push(item);
    Ok(())
}

/// Lengthens `items` to at least `len`.
#[inline]
pub fn grow<T: Clone + Default>(items: &mut Vec<T>, len: usize) -> Result<(), TryReserveError> {
    if len > items.len() {
        items.try_reserve(len - items.len())?;
        items.resize(len, T::default());
    }
    Ok(())
}

/// Makes `items` hold `len` copies of `item`, and no more room than the most it has held.
#[inline(always)]
pub fn refill<T: Clone>(items: &mut Vec<T>, len: usize, item: T) -> Result<(), TryReserveError> {
    items.clear();
    items.try_reserve_exact(len)?;
    items.resize(len, item);
    Ok(())
}

pub fn filled<T: Clone>(len: usize, item: T) -> Result<Vec<T>, TryReserveError> {
    collect(std::iter::repeat_n(item, len))
}

/// `filled`, for lengths at which the first touch of the pages takes long.
pub fn filled_slowly<T: Clone>(len: usize, item: T, done: f64, watch: &mut Watch) -> Result<Vec<T>, Halt> {
    const PIECE: usize = 1 << 16;
    let mut items = Vec::new();
    items.try_reserve_exact(len)?;
    while items.len() < len {
        let piece = PIECE.min(len - items.len());
        items.resize(items.len() + piece, item.clone());
        watch.spend(piece, || done)?;
    }
    Ok(items)
}

pub fn collect<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, TryReserveError> {
    let mut items = items.into_iter();
    let mut all = Vec::new();
    all.try_reserve_exact(items.size_hint().0)?;
    items.try_for_each(|item| push(&mut all, item))?;
    Ok(all)
}

pub fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>, TryReserveError> {
    let mut all = Vec::new();
    all.try_reserve_exact(items.len()).map(|()| all.extend_from_slice(items)).map(|()| all)
}

/// `collect`, for lists so long that it must report.
pub fn collect_slowly<T>(items: impl IntoIterator<Item = T>, watch: &mut Watch) -> Result<Vec<T>, Halt> {
    let items = items.into_iter();
    let mut all = Vec::new();
    all.try_reserve_exact(items.size_hint().0)?;
    for item in items {
        watch.spend(1, || 0.0)?;
        push(&mut all, item)?;
    }
    Ok(all)
}

/// Sorts, and reports progress meanwhile, which the standard sort cannot do. It uses quicksort until a piece is small
/// enough to sort in a millisecond.
pub fn sort_slowly<T: Copy + Ord>(mut items: &mut [T], watch: &mut Watch) -> Result<(), Halt> {
    const PIECE: usize = 1 << 16;
    let mut rng = fastrand::Rng::with_seed(items.len() as u64);
    while items.len() > PIECE {
        // Those before `less` are below the pivot, and those from `more` on are above it.
        let pivot = items[rng.usize(..items.len())];
        let mut less = 0;
        let mut next = 0;
        let mut more = items.len();
        while next < more {
            watch.spend(1, || 0.0)?;
            if items[next] > pivot {
                more -= 1;
                items.swap(next, more);
            } else {
                items.swap(less, next);
                (less, next) = (less + usize::from(items[less] < pivot), next + 1);
            }
        }
        let (rest, above) = items.split_at_mut(more);
        let below = &mut rest[..less];
        let (shorter, longer) = if below.len() < above.len() { (below, above) } else { (above, below) };
        sort_slowly(shorter, watch)?;
        items = longer;
    }
    items.sort_unstable();
    watch.spend(items.len(), || 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::{STEPS_PER_TICK, watched};

    #[test]
    fn a_long_sort_is_right_and_reports() {
        for values in [3, u32::MAX] {
            let mut rng = fastrand::Rng::with_seed(1);
            let mut items = Vec::from_iter((0..1_000_000).map(|_| rng.u32(..values)));
            let mut expected = items.clone();
            expected.sort();
            let (_, reports) = watched(|watch| sort_slowly(&mut items, watch).unwrap());
            assert!(items == expected && reports.len() > items.len() / STEPS_PER_TICK);
        }
    }
}
