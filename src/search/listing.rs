//! Streams solutions in bounded memory.
//!
//! Work goes in rounds: threads take tasks in order, and turn each into a chunk of boards, until
//! enough are ready. A task that did not finish, and every chunk after it, goes back on the walk.
//! So cancelling, a lack of memory and an oversized task all leave the sequence as it was.

use super::Poll;
use super::boards::{CHUNK_BYTES, Settings};
use super::kernel::Kernel;
use super::symmetry::least_roots;
use super::task::Task;
use super::walk::{Order, Walk, roots, suits_kernel};
use super::workers::{Engine, Job, lock, run};
use crate::error::Halt;
use crate::memory::collect;
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The kernel's most rows here. More would be no faster, and would make chunks too large.
const ROWS: usize = 14;
/// With smaller tasks, threads would only queue for the lock.
const PARALLEL_ROWS: usize = 10;
/// A round gathers this many chunks, or `CHUNK_BYTES`, for each helper thread.
const CHUNKS: usize = 64;
/// A round ends after this long, so that a reader is not kept waiting.
const PATIENCE: Duration = Duration::from_millis(20);

pub struct Listing {
    settings: Settings,
    /// Lent to the threads during a round.
    state: State,
    /// How much of the last chunk has been handed out.
    offset: usize,
}

struct State {
    walk: Walk,
    idle_kernels: Vec<Kernel>,
    /// Between rounds these are finished, and the next in order is last.
    chunks: Vec<Chunk>,
    /// The most rows that the kernel gets now. The first solutions of a large board lie behind a
    /// desert, where splitting is far cheaper, so each barren task lowers this and any other raises it.
    rows: usize,
    taken: u64,
    bytes: usize,
    done: f64,
}

struct Chunk {
    position: u64,
    task: Task,
    boards: Result<Vec<u8>, Halt>,
}

impl State {
    fn new(walk: Walk) -> Self {
        Self { walk, idle_kernels: Vec::new(), chunks: Vec::new(), rows: ROWS, taken: 0, bytes: 0, done: 0.0 }
    }
}

impl Listing {
    pub fn new(puzzle: &Puzzle, order: Order, unique: bool, engine: Engine) -> Result<Self, Halt> {
        let n = puzzle.size();
        let tasks = match order {
            _ if unique => least_roots(n)?,
            Order::Any => roots(puzzle)?,
            _ => collect(Task::of(puzzle))?,
        };
        Ok(Self {
            settings: Settings { n, order, unique, engine },
            state: State::new(Walk::new(tasks, order)),
            offset: 0,
        })
    }

    pub fn end(&mut self) {
        self.state.walk = Walk::empty(self.settings.order);
    }

    pub fn size(&self) -> usize {
        self.settings.n
    }

    pub fn next_batch(&mut self, most: usize, watch: &mut Watch) -> Result<&[u8], Halt> {
        watch.tick(|| self.state.done)?;
        while self.unread().is_empty() {
            self.offset = 0;
            if let Some(spent) = self.state.chunks.pop() {
                self.state.done += spent.task.share;
            } else if self.state.walk.is_empty() {
                return Ok(&[]);
            } else {
                self.round(watch)?;
            }
        }
        let (start, bytes) = (self.offset, self.unread().len().min(most.saturating_mul(self.settings.n)));
        self.offset += bytes;
        Ok(&self.current()[start..start + bytes])
    }

    fn current(&self) -> &[u8] {
        self.state.chunks.last().and_then(|chunk| chunk.boards.as_deref().ok()).unwrap_or_default()
    }

    fn unread(&self) -> &[u8] {
        &self.current()[self.offset..]
    }

    fn round(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let mut settings = self.settings;
        if self.state.rows < PARALLEL_ROWS {
            settings.engine.threads = 1;
        }
        let threads = settings.engine.threads;
        // With this room nothing that moves a task can fail: one descent, and every chunk put back.
        let most_chunks = CHUNKS * (threads - 1) + threads;
        self.state.walk.reserve(settings.n * settings.n + most_chunks + threads * settings.n)?;
        self.state.chunks.try_reserve(most_chunks)?;
        self.state.idle_kernels.try_reserve(threads)?;
        (self.state.taken, self.state.bytes) = (0, 0);

        let state = Mutex::new(std::mem::replace(&mut self.state, State::new(Walk::empty(settings.order))));
        let (round, halt) = run(Round { settings, state, start: Instant::now() }, threads, watch);
        std::mem::swap(&mut self.state, &mut lock(&round.state));

        let State { walk, chunks, done, .. } = &mut self.state;
        let finished = chunks.iter().take_while(|chunk| chunk.boards.is_ok()).count();
        for chunk in chunks.drain(finished..).rev() {
            match chunk.boards {
                Err(Halt::TooBig) => *done += walk.split(&chunk.task)?,
                _ => walk.push(chunk.task)?,
            }
        }
        chunks.reverse();
        halt.map_or(Ok(()), Err)
    }
}

struct Round {
    settings: Settings,
    state: Mutex<State>,
    start: Instant,
}

impl Round {
    fn is_over(&self, state: &State) -> bool {
        let helpers = self.settings.engine.threads - 1;
        let is_full = state.chunks.len() >= helpers * CHUNKS || state.bytes >= helpers * CHUNK_BYTES;
        state.chunks.iter().any(|chunk| is_full || chunk.boards.is_err())
            || state.taken > 0 && self.start.elapsed() >= PATIENCE
    }

    fn fill(&self, kernel: &mut Kernel, poll: Poll) -> Result<(), Halt> {
        loop {
            poll()?;
            let mut state = lock(&self.state);
            let Some(task) = (!self.is_over(&state)).then(|| state.walk.pop()).flatten() else {
                return Ok(());
            };
            if task.rows_left() != 0 && !suits_kernel(&task, state.rows) {
                state.done += state.walk.split(&task)?;
                continue;
            }
            let position = state.taken;
            state.taken += 1;
            drop(state);

            let boards = self.settings.boards(&task, kernel, poll);
            let mut state = lock(&self.state);
            let (bytes, halt) = (boards.as_ref().map_or(0, Vec::len), boards.as_ref().err().copied());
            if bytes == 0 && halt.is_none() {
                state.done += task.share;
                state.rows = task.rows_left().saturating_sub(1);
                continue;
            }
            state.rows = ROWS.min(state.rows + 2);
            state.bytes += bytes;
            let place = state.chunks.partition_point(|chunk| chunk.position < position);
            state.chunks.insert(place, Chunk { position, task, boards });
            halt.filter(|&halt| halt != Halt::TooBig).map_or(Ok(()), Err)?;
        }
    }
}

impl Job for Round {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let mut kernel =
            lock(&self.state).idle_kernels.pop().unwrap_or(Kernel::new(self.settings.engine.backend));
        let outcome = self.fill(&mut kernel, poll);
        lock(&self.state).idle_kernels.push(kernel);
        outcome
    }

    fn done(&self) -> f64 {
        lock(&self.state).done
    }
}
