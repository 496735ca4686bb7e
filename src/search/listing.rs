//! Streams solutions in bounded memory.
//!
//! Work goes in rounds: threads take tasks in order, and turn each into a chunk of keys, until
//! enough are ready. A task that did not finish, and every chunk after it, goes back on the walk.
//! So cancelling, a lack of memory and an oversized task all leave the sequence as it was.

use super::Poll;
use super::chunk::{MAX_KEYS, Settings};
use super::kernel::Kernel;
use super::stencil::{Stencil, transpose};
use super::symmetry::{TRANSPOSE, least_roots};
use super::task::{MAX_SIZE, Task};
use super::walk::{Order, Walk, roots, suits_kernel};
use super::workers::{Engine, Job, lock, run};
use crate::error::Halt;
use crate::memory::{collect, grow};
use crate::progress::Watch;
use crate::puzzle::Puzzle;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The kernel's most rows here. More would be no faster, and would make chunks too large.
const ROWS: usize = 14;
/// With smaller tasks, threads would only queue for the lock.
const PARALLEL_ROWS: usize = 10;
/// A round gathers this many chunks, or `MAX_KEYS`, for each helper thread.
const CHUNKS: usize = 64;
/// A round ends after this long, so that a reader is not kept waiting.
const PATIENCE: Duration = Duration::from_millis(20);
/// The most boards drawn at once: few enough to stay in the cache until the reader copies them.
pub const BATCH: usize = 4096;

pub struct Listing {
    settings: Settings,
    /// Lent to the threads during a round.
    state: State,
    /// Which image of the last chunk is being handed out, and how many of its boards have been.
    image: u8,
    read: usize,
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
    keys: usize,
    done: f64,
}

struct Chunk {
    position: u64,
    task: Task,
    keys: Result<Vec<u64>, Halt>,
}

impl State {
    fn new(walk: Walk) -> Self {
        Self { walk, idle_kernels: Vec::new(), chunks: Vec::new(), rows: ROWS, taken: 0, keys: 0, done: 0.0 }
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
            image: 0,
            read: 0,
        })
    }

    pub fn done(&self) -> f64 {
        self.state.done
    }

    /// Up to `BATCH` more boards, at the start of `paper`, or none at the end.
    pub fn draw<'a>(&mut self, paper: &'a mut Vec<u8>, watch: &mut Watch) -> Result<&'a [u8], Halt> {
        watch.tick(|| self.state.done)?;
        let (n, backend) = (self.settings.n, self.settings.engine.backend);
        loop {
            let Some(Chunk { task, keys: Ok(keys), .. }) = self.state.chunks.last_mut() else {
                if self.state.walk.is_empty() {
                    return Ok(&[]);
                }
                self.round(watch)?;
                continue;
            };
            let count = BATCH.min(keys.len() - self.read);
            if count > 0 {
                grow(paper, count * n + MAX_SIZE)?;
                self.read += count;
                let keys = &keys[self.read - count..self.read];
                return Ok(Stencil::new(task, self.image).draw(backend, keys, paper));
            }
            // The next subset of the task's steps. Those with `TRANSPOSE`, the highest bit, come last.
            (self.image, self.read) = (self.image.wrapping_sub(task.images) & task.images, 0);
            if self.image == TRANSPOSE {
                transpose(backend, keys, task.rows_left());
            } else if self.image == 0 {
                self.state.done += task.share;
                self.state.chunks.pop();
            }
        }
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
        (self.state.taken, self.state.keys) = (0, 0);

        let state = Mutex::new(std::mem::replace(&mut self.state, State::new(Walk::empty(settings.order))));
        let (round, halt) = run(Round { settings, state, start: Instant::now() }, threads, watch);
        std::mem::swap(&mut self.state, &mut lock(&round.state));

        let State { walk, chunks, done, .. } = &mut self.state;
        let finished = chunks.iter().take_while(|chunk| chunk.keys.is_ok()).count();
        for chunk in chunks.drain(finished..).rev() {
            match chunk.keys {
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
        let is_full = state.chunks.len() >= helpers * CHUNKS || state.keys >= helpers * MAX_KEYS;
        state.chunks.iter().any(|chunk| is_full || chunk.keys.is_err())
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

            let keys = self.settings.keys(&task, kernel, poll);
            let mut state = lock(&self.state);
            let (found, halt) = (keys.as_ref().map_or(0, Vec::len), keys.as_ref().err().copied());
            if found == 0 && halt.is_none() {
                state.done += task.share;
                state.rows = task.rows_left().saturating_sub(1);
                continue;
            }
            state.rows = ROWS.min(state.rows + 2);
            state.keys += found;
            let place = state.chunks.partition_point(|chunk| chunk.position < position);
            state.chunks.insert(place, Chunk { position, task, keys });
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
