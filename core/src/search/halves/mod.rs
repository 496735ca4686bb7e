//! The halves join, a kernel that counts and lists: meet in the middle.
//!
//! A solution is a top half and a bottom half that use complementary sets of columns and share no
//! diagonal. So for each set of columns the kernel lists the top halves that use it and the bottom
//! halves that use the rest, each as a word of taken diagonals, and keeps the pairs with no common bit.
//!
//! ```text
//!   . Q . . . .    tops on {1, 3, 5}      bottoms on {0, 2, 4}
//!   . . . Q . .      0110 1001  ------+---  1001 0110    no common bit: a solution
//!   . . . . . Q      1010 0011        +---  0101 1100
//!   -----------      ...              +---  ...          a whole vector at a time
//!   Q . . . . .
//!   . . Q . . .    list(S) = for each column c of S, the boards of list(S - c)
//!   . . . . Q .              that allow a queen at c in the next row
//! ```
//!
//! Lists grow a row at a time from those of smaller sets, so they come out grouped by set with no
//! sort and no scatter. The last row's lists are the longest: they are paired as they are made.

mod half_boards;
mod pair_count;
mod pair_keys;
mod pairs;
pub mod plan;
mod sets;
mod tables;

use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::grow;
use crate::search::Poll;
use crate::search::workers::Engine;
use half_boards::{HalfBoards, Span};
use pair_count::PairCount;
use pair_keys::PairKeys;
use pairs::Pairs;
use plan::{Half, Plan};
use sets::{BATCH, Sets};

/// The most open rows of a task that is listed: a key has four bits for each.
pub const KEY_ROWS: usize = 16;
/// The most words for the stored tops, for the stored bottoms, and for each fresh batch. The bottoms may have one row
/// more than the tops. With the spans this makes 28 MiB, which is the most that a thread is promised to use.
const LIMITS: [usize; 3] = [3 << 19, 8 << 19, 1 << 19];

/// One thread's buffers, kept from task to task.
pub struct Join {
    backend: Backend,
    /// For each half, the lists that lack only its last row.
    stored: [HalfBoards; 2],
    /// The lists being made.
    fresh: [HalfBoards; 2],
    /// For each half and each set of columns, where its stored list lies.
    spans: [Vec<Span>; 2],
}

impl Join {
    pub fn new(backend: Backend) -> Self {
        Self::within(backend, Engine::USUAL_MEMORY)
    }

    /// With less `memory` than usual, more tasks are handed back as too big. More than usual is of no use.
    pub fn within(backend: Backend, memory: usize) -> Self {
        const SPANS: usize = 2 * (size_of::<Span>() << plan::MAX_ROWS);
        let part = (memory.min(Engine::USUAL_MEMORY) - SPANS) as f64 / (Engine::USUAL_MEMORY - SPANS) as f64;
        let [tops, bottoms, fresh] = LIMITS.map(|words| (words as f64 * part) as usize);
        let stored = [tops, bottoms].map(HalfBoards::new);
        let fresh = [fresh; 2].map(HalfBoards::new);
        Self { backend, stored, fresh, spans: Default::default() }
    }

    pub fn count(&mut self, plan: &Plan, poll: Poll) -> Result<u64, Halt> {
        let mut pairs = PairCount::new();
        self.join(plan, &mut pairs, poll)?;
        Ok(pairs.total())
    }

    /// The keys of the completions in no order, or `Halt::TooBig` if there are more than `most`.
    pub fn list(&mut self, plan: &Plan, most: usize, poll: Poll) -> Result<Vec<u64>, Halt> {
        assert!(plan.rows() <= KEY_ROWS, "a key has no room for so many rows");
        let mut keys = PairKeys::new(plan, most);
        self.join(plan, &mut keys, poll)?;
        Ok(keys.into_keys())
    }

    fn join<P: Pairs>(&mut self, plan: &Plan, pairs: &mut P, poll: Poll) -> Result<(), Halt> {
        let all = (1 << plan.rows()) - 1;
        for side in [1, 0] {
            self.store(side, &plan.halves[side], all, P::LISTING, poll)?;
        }
        let [no_top, no_bottom] = plan.halves.each_ref().map(|half| out_of_reach(half, all));
        let mut batches = Sets::new(plan.halves[0].len(), all, no_bottom, no_top);
        let mut sets = [0; BATCH];
        let mut made = [[Span::default(); BATCH]; 2];
        while let Some(sets) = batches.next(&mut sets) {
            poll()?;
            for (side, half) in plan.halves.iter().enumerate() {
                let source = (&self.stored[side], &self.spans[side][..]);
                let row = &half[half.len() - 1];
                self.fresh[side].clear(false, P::LISTING);
                self.fresh[side].extend(self.backend, source, row, sets, &mut made[side])?;
                // A set with no top half needs no bottom halves; the empty set gives none.
                for (set, span) in sets.iter_mut().zip(&made[side]) {
                    *set = if span.len == 0 { 0 } else { *set ^ all };
                }
            }
            pairs.add(self.backend, &mut self.fresh, made.each_ref().map(|made| &made[..sets.len()]))?;
        }
        Ok(())
    }

    /// Builds the lists of all but the last row of a half. The bottom comes first, and borrows the top's buffer.
    fn store(&mut self, side: usize, half: &Half, all: u32, listing: bool, poll: Poll) -> Result<(), Halt> {
        let [tops, bottoms] = &mut self.stored;
        let spans = &mut self.spans[side];
        let (mut stored, mut fresh) = if side == 0 { (tops, &mut self.fresh[0]) } else { (bottoms, tops) };
        // The two buffers take turns, and the longest lists must land in the one that is kept.
        if half.len() % 2 == 0 {
            (stored, fresh) = (fresh, stored);
        }
        grow(spans, all as usize + 1)?;
        spans[0] = stored.start(half[0].wide, listing)?;
        let mut sets = [0; BATCH];
        let mut made = [Span::default(); BATCH];
        for (step, rows) in half.windows(2).enumerate() {
            fresh.clear(rows[1].wide, listing);
            let mut batches = Sets::new(step + 1, all, 0, out_of_reach(half, all));
            while let Some(sets) = batches.next(&mut sets) {
                poll()?;
                fresh.extend(self.backend, (stored, spans), &rows[0], sets, &mut made)?;
                for (&set, &span) in sets.iter().zip(&made) {
                    spans[set as usize] = span;
                }
            }
            (stored, fresh) = (fresh, stored);
        }
        Ok(())
    }
}

/// The columns with no free square in a half.
fn out_of_reach(half: &Half, all: u32) -> u32 {
    half.iter().fold(all, |columns, row| columns & !row.free)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bits::bits;
    use crate::search::list::stencil::Stencil;
    use crate::search::tasks::task::Task;
    use fastrand::Rng;

    fn completions(task: Task, all: &mut Vec<[u8; 32]>) {
        let Some(row) = bits(task.open_rows).next() else { return all.push(task.queens) };
        bits(task.free_squares[row])
            .for_each(|column| completions(task.with_queen(row, column).unwrap(), all));
    }

    /// Rows and columns are taken away with no queen on them, which leaves more diagonals in play than
    /// a real task has. The public tests cannot force the kernel onto such boards.
    fn random_task(rng: &mut Rng, n: usize) -> Task {
        let is_wide = n > 18 && rng.u8(..4) == 0;
        let (mut task, open) = (Task::empty(n), if is_wide { 12 } else { rng.usize(2..=n.min(9)) });
        let mut lines = |span: usize| {
            let start = rng.usize(..=n - span);
            rng.choose_multiple(start..start + span, open).into_iter().fold(0u32, |set, line| set | 1 << line)
        };
        // Halves at the two edges have the most diagonals of their own.
        task.open_rows = if is_wide { 0x3f | 0x3f << (n - 6) } else { lines(n) };
        task.open_columns = lines(n.min(2 * open));
        let sparse_half = rng.bool();
        for (row, free) in task.free_squares.iter_mut().enumerate() {
            let [one, other] = [rng.u32(..), rng.u32(..)];
            let squares =
                if is_wide && (row < 6) == sparse_half { one & other } else { one | other | rng.u32(..) };
            *free = if task.open_rows >> row & 1 != 0 { task.open_columns & squares } else { 0 };
        }
        task
    }

    #[test]
    fn the_join_agrees_with_backtracking() {
        let (mut rng, mut kernels) = (Rng::with_seed(8), Vec::from_iter(Backend::available().map(Join::new)));
        let (mut wide, mut solutions) = (0, 0);
        for n in (4..=32).cycle().take(1500) {
            let task = random_task(&mut rng, n);
            let Some(plan) = Plan::new(&task) else { continue };
            let mut expected = Vec::new();
            completions(task, &mut expected);
            wide += usize::from(plan.halves.iter().any(|half| half[0].wide));
            solutions += expected.len();
            for kernel in &mut kernels {
                assert_eq!(kernel.count(&plan, &mut || Ok(())), Ok(expected.len() as u64), "{task:?}");
                let mut keys = kernel.list(&plan, usize::MAX, &mut || Ok(())).unwrap();
                keys.sort_unstable();
                let mut paper = vec![0; keys.len() * n + 32];
                let boards = Stencil::new(&task, 0).draw(kernel.backend, &keys, &mut paper).chunks(n);
                assert!(boards.eq(expected.iter().map(|board| &board[..n])), "{task:?}");
            }
        }
        assert!(wide > 20 && solutions > 100_000, "{wide} wide tasks, {solutions} solutions");
    }

    /// These lists are long, so they take several blocks of tables.
    #[test]
    fn a_whole_board_is_one_task() {
        let plan = Plan::new(&Task::empty(14)).unwrap();
        let listings = Vec::from_iter(Backend::available().map(Join::new).map(|mut kernel| {
            assert_eq!(kernel.count(&plan, &mut || Ok(())), Ok(365_596));
            let mut keys = kernel.list(&plan, usize::MAX, &mut || Ok(())).unwrap();
            keys.sort_unstable();
            keys.dedup();
            keys
        }));
        assert!(listings.iter().all(|keys| keys.len() == 365_596 && *keys == listings[0]));
    }

    #[test]
    #[should_panic = "no room"]
    fn a_task_too_tall_for_a_key_is_not_listed() {
        let _ = Join::new(Backend::best()).list(
            &Plan::new(&Task { free_squares: std::array::from_fn(|row| 1 << row), ..Task::empty(17) })
                .unwrap(),
            1,
            &mut || Ok(()),
        );
    }

    #[test]
    fn a_task_past_a_bound_is_handed_back() {
        let mut kernel = Join::new(Backend::best());
        let [small, large] = [8, 16].map(|n| Plan::new(&Task::empty(n)).unwrap());
        assert_eq!(kernel.list(&small, 91, &mut || Ok(())), Err(Halt::TooBig));
        assert_eq!(kernel.count(&large, &mut || Ok(())), Err(Halt::TooBig));
        assert_eq!(kernel.count(&small, &mut || Ok(())), Ok(92));
    }
}
