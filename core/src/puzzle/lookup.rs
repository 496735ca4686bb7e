//! Finds a square in a puzzle's lists. Just after an edit it scans them. Once it has been asked often, it sorts them
//! and bisects.

use super::{Square, distinct};
use crate::progress::unwatched;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// How many scans come before the lists are sorted. Sorting takes about as long as this many. It must fit a byte with
/// room to spare.
const SCANS: u8 = 32;

#[derive(Debug, Default)]
pub struct Lookup {
    scans: AtomicU8,
    /// None if there was no memory for them.
    sorted: OnceLock<Option<[Vec<Square>; 2]>>,
}

impl Clone for Lookup {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Lookup {
    /// The lists must be the same in every call.
    pub fn find(&self, square: Square, lists: [&[Square]; 2]) -> [bool; 2] {
        let sort = |list: &[Square]| unwatched(|watch| distinct(list.iter().copied(), watch)).ok();
        if self.scans.load(Relaxed) < SCANS {
            self.scans.fetch_add(1, Relaxed);
        } else if let Some(sorted) = self.sorted.get_or_init(|| Some([sort(lists[0])?, sort(lists[1])?])) {
            return sorted.each_ref().map(|list| list.binary_search(&square).is_ok());
        }
        lists.map(|list| list.contains(&square))
    }
}
