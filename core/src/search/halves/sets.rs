//! The sets of columns that the join visits.

/// How many sets have their lists made together. With many more, the lists would not stay in the L1 cache.
pub const BATCH: usize = 32;

/// The subsets of `all` of one size, in ascending order (Gosper's hack), `BATCH` at a time.
pub struct Sets {
    next: u32,
    all: u32,
    with: u32,
    without: u32,
}

impl Sets {
    /// Only those that have every column of `with`, and none of `without`.
    pub fn new(size: usize, all: u32, with: u32, without: u32) -> Self {
        Self { next: (1 << size) - 1, all, with, without }
    }

    /// The next sets, at the start of `batch`.
    pub fn next<'a>(&mut self, batch: &'a mut [u32; BATCH]) -> Option<&'a mut [u32]> {
        let mut len = 0;
        while self.next <= self.all && len < BATCH {
            let set = self.next;
            batch[len] = set;
            let lacking = !set & self.with;
            let forbidden = set & self.without;
            len += usize::from(lacking | forbidden == 0);
            // The lowest run of ones gives its top bit to the next column, and the rest drop to the bottom.
            let carried = set + (set & set.wrapping_neg());
            let dropped = (set ^ carried) >> (2 + set.trailing_zeros());
            self.next = carried | dropped;
        }
        (len > 0).then_some(&mut batch[..len])
    }
}
