//! The largest board that each kind of call takes. The C header has these as `NQUEENS_MAX_*` macros.

/// The largest n of any puzzle. Finding and checking a solution work up to this size.
pub const MAX_N: usize = 100_000_000;
/// The most rows without a queen for counting, listing, skipping and ranking. So any board up to this
/// n is taken. It is also the largest n for shards.
pub const MAX_COUNT_N: usize = 32;
/// The largest n for counting a board on which few enough rows have no queen.
pub const MAX_WIDE_COUNT_N: usize = 2_000;
/// The largest n for listing such a board, skipping, ranking and counting by square.
pub const MAX_WIDE_LIST_N: usize = 256;
/// The largest n for steps and levels.
pub const MAX_STEPS_N: usize = 64;
/// The largest n for estimates and fair draws.
pub const MAX_ESTIMATE_N: usize = 2_000;
/// The largest n that is read or written as a grid.
pub const MAX_GRID_N: usize = 10_000;
/// The largest n that is drawn as SVG.
pub const MAX_SVG_N: usize = 2_000;
