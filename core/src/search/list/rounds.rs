//! Streams solutions in bounded memory.
//!
//! Work goes in rounds: threads take tasks in order, and turn each into a chunk of keys, until
//! enough are ready. A task that did not finish, and every chunk after it, goes back on the walk.
//! So cancelling, a lack of memory and an oversized task all leave the sequence as it was.

use super::DRAWN_AT_ONCE;
use super::chunk::{MAX_KEYS, Settings};
use super::desert::{Guide, Oracle};
use super::stencil::{Stencil, transpose};
use crate::error::Halt;
use crate::memory::{collect, grow};
use crate::order::Order;
use crate::progress::{Instant, Watch};
use crate::puzzle::Puzzle;
use crate::search::Poll;
use crate::search::halves::{Join, KEY_ROWS};
use crate::search::tasks::symmetry::{TRANSPOSE, least_roots};
use crate::search::tasks::task::{Task, WIDEST};
use crate::search::tasks::walk::{Walk, roots, suits_join};
use crate::search::wide::Wide;
use crate::search::workers::{Engine, Job, lock, run};
use std::sync::Mutex;
use std::time::Duration;

/// The most open rows that the join gets in a listing. More would be no faster, and would make chunks too large. Above
/// `KEY_ROWS`, a completion would not fit its key.
const ROWS: usize = 14;
/// Helper threads start only for tasks with this many open rows. With smaller tasks they would only queue for the lock.
/// Above `ROWS`, they would never start.
const PARALLEL_ROWS: usize = 10;
/// A round ends when it has this many chunks, or `MAX_KEYS` keys, for each helper thread. With fewer, more time goes
/// into starting the threads.
const CHUNKS: usize = 64;
/// A round also ends after this long. Above 50 ms, a reader would notice the wait.
const PATIENCE: Duration = Duration::from_millis(20);
/// After a task that has solutions, the next task may have this many more open rows. At 0, tasks would stay small for
/// ever.
const REGROWTH: usize = 2;
/// A *desert* is this many tasks in a row with no solution. The listing then asks the oracle which branches have none,
/// and skips them. The oracle is slow, so a much lower value costs time on ordinary boards.
const DESERT: usize = 512;
const _: () = assert!(ROWS <= KEY_ROWS);

pub struct Rounds {
    pub settings: Settings,
    /// The size of the board.
    n: usize,
    guide: Guide,
    queue: Queue,
    /// Only a wide board has this kernel. It is lent with the queue.
    wide: Option<Wide>,
    /// Which image of the last chunk is being handed out, and how many of its boards have been.
    image: u8,
    read: usize,
}

struct Queue {
    walk: Walk,
    idle_joins: Vec<Join>,
    /// Between rounds these are finished, and the next in order is last.
    chunks: Vec<Chunk>,
    /// The most open rows that the join gets now. In a desert, splitting a task is far cheaper than joining it. So each
    /// task with no solution lowers this, and any other raises it.
    rows: usize,
    barren: usize,
    /// The tasks taken and the keys found in this round.
    taken: u64,
    keys: usize,
    done: f64,
}

struct Chunk {
    position: u64,
    task: Task,
    keys: Result<Vec<u64>, Halt>,
}

impl Queue {
    fn new(walk: Walk) -> Self {
        Self {
            walk,
            idle_joins: Vec::new(),
            chunks: Vec::new(),
            rows: ROWS,
            barren: 0,
            taken: 0,
            keys: 0,
            done: 0.0,
        }
    }

    /// Files the outcome of the task that was taken at `chunk.position`.
    fn record(&mut self, chunk: Chunk) {
        if chunk.keys.as_ref().is_ok_and(Vec::is_empty) {
            self.done += chunk.task.share;
            self.barren += 1;
            self.rows = chunk.task.rows_left().saturating_sub(1);
            return;
        }
        self.barren = 0;
        self.rows = ROWS.min(self.rows + REGROWTH);
        self.keys += chunk.keys.as_ref().map_or(0, Vec::len);
        let place = self.chunks.partition_point(|other| other.position < chunk.position);
        self.chunks.insert(place, chunk);
    }

    /// Ends a round: the first unfinished chunk and all after it become tasks again.
    fn put_back_unfinished(&mut self) -> Result<(), Halt> {
        let finished = self.chunks.iter().take_while(|chunk| chunk.keys.is_ok()).count();
        for chunk in self.chunks.drain(finished..).rev() {
            match chunk.keys {
                Err(Halt::TooBig) => self.done += self.walk.split(&chunk.task)?,
                _ => self.walk.push(chunk.task)?,
            }
        }
        self.chunks.reverse();
        Ok(())
    }
}

impl Rounds {
    pub fn new(
        puzzle: &Puzzle,
        order: Order,
        unique: bool,
        engine: Engine,
        oracle: Oracle,
    ) -> Result<Self, Halt> {
        let n = puzzle.size();
        let tasks = match order {
            _ if unique => least_roots(n)?,
            Order::Any => roots(puzzle)?,
            _ => collect(Task::of(puzzle))?,
        };
        let wide = tasks.first().and_then(|root| Some(Wide::new(root, root.frame.as_ref()?, engine.backend)));
        Ok(Self {
            settings: Settings { order, unique, engine },
            n,
            wide: wide.transpose()?,
            // A puzzle may be dead from the start.
            queue: Queue {
                barren: if puzzle.is_plain() { 0 } else { DESERT },
                ..Queue::new(Walk::new(tasks, order))
            },
            guide: Guide::new(puzzle, oracle, engine.backend)?,
            image: 0,
            read: 0,
        })
    }

    pub fn done(&self) -> f64 {
        self.queue.done
    }

    /// Up to `DRAWN_AT_ONCE` more boards, at the start of `paper`, or none at the end.
    pub fn draw<'a>(&mut self, paper: &'a mut Vec<u8>, watch: &mut Watch) -> Result<&'a [u8], Halt> {
        watch.tick(|| self.queue.done)?;
        let n = self.n;
        let backend = self.settings.engine.backend;
        loop {
            let Some(Chunk { task, keys: Ok(keys), .. }) = self.queue.chunks.last_mut() else {
                if self.queue.walk.is_empty() {
                    return Ok(&[]);
                }
                if self.queue.barren >= DESERT {
                    self.guide.leave_desert(&mut self.queue.walk, ROWS, &mut self.queue.done, watch)?;
                    self.queue.barren = 0;
                } else {
                    self.round(watch)?
                }
                continue;
            };
            let count = DRAWN_AT_ONCE.min(keys.len() - self.read);
            if count > 0 {
                grow(paper, count * n + WIDEST)?;
                self.read += count;
                let keys = &keys[self.read - count..self.read];
                Stencil::new(task, self.image).draw(backend, keys, paper);
                return Ok(match task.frame.as_ref().zip(self.guide.wide_puzzle()) {
                    Some((frame, puzzle)) => frame.widen(puzzle, count, paper),
                    None => &paper[..count * n],
                });
            }
            (self.image, self.read) = (next_image(self.image, task.images), 0);
            if self.image == TRANSPOSE {
                transpose(backend, keys, task.rows_left());
            } else if self.image == 0 {
                self.queue.done += task.share;
                self.queue.chunks.pop();
            }
        }
    }

    pub fn seek(&mut self, solution: &[u8]) -> Result<(), Halt> {
        self.queue.walk.seek(solution)
    }

    fn round(&mut self, watch: &mut Watch) -> Result<(), Halt> {
        let mut settings = self.settings;
        if self.queue.rows < PARALLEL_ROWS {
            settings.engine.threads = 1;
        }
        let threads = settings.engine.threads;
        // With this room nothing that moves a task can fail: one descent, and every chunk put back.
        let most_chunks = CHUNKS * (threads - 1) + threads;
        let lines = self.n.min(WIDEST);
        let one_descent = lines * lines;
        let split_chunks = threads * lines;
        self.queue.walk.reserve(one_descent + most_chunks + split_chunks)?;
        self.queue.chunks.try_reserve(most_chunks)?;
        self.queue.idle_joins.try_reserve(threads)?;
        (self.queue.taken, self.queue.keys) = (0, 0);

        let queue = Mutex::new(std::mem::replace(&mut self.queue, Queue::new(Walk::empty(settings.order))));
        let round = Round { settings, queue, wide: self.wide.as_ref(), start: Instant::now() };
        let outcome = run(&round, threads, watch);
        std::mem::swap(&mut self.queue, &mut lock(&round.queue));

        self.queue.put_back_unfinished()?;
        outcome
    }
}

/// The next subset of a task's steps, or 0 after the last. Those with `TRANSPOSE`, the highest bit, come last.
fn next_image(image: u8, steps: u8) -> u8 {
    image.wrapping_sub(steps) & steps
}

struct Round<'a> {
    settings: Settings,
    queue: Mutex<Queue>,
    wide: Option<&'a Wide>,
    start: Instant,
}

impl Round<'_> {
    fn is_over(&self, queue: &Queue) -> bool {
        let helpers = self.settings.engine.threads - 1;
        let is_full = queue.chunks.len() >= helpers * CHUNKS || queue.keys >= helpers * MAX_KEYS;
        let has_failure = queue.chunks.iter().any(|chunk| chunk.keys.is_err());
        let is_late = || queue.taken > 0 && self.start.elapsed() >= PATIENCE;
        is_full && !queue.chunks.is_empty() || has_failure || queue.barren >= DESERT || is_late()
    }

    fn fill(&self, join: &mut Join, poll: Poll) -> Result<(), Halt> {
        loop {
            poll()?;
            let mut queue = lock(&self.queue);
            if self.is_over(&queue) {
                return Ok(());
            }
            let Some(task) = queue.walk.pop() else { return Ok(()) };
            let is_leaf =
                if self.wide.is_some() { task.rows_left() <= ROWS } else { suits_join(&task, queue.rows) };
            if task.rows_left() != 0 && !is_leaf {
                let dead_share = queue.walk.split(&task)?;
                (queue.done, queue.barren) =
                    (queue.done + dead_share, queue.barren + usize::from(dead_share > 0.0));
                continue;
            }
            let position = queue.taken;
            queue.taken += 1;
            drop(queue);

            let keys = self.settings.keys(&task, join, self.wide, poll);
            // An oversized task only ends the round. Any other failure ends the call.
            let halt = keys.as_ref().err().copied().filter(|&halt| halt != Halt::TooBig);
            lock(&self.queue).record(Chunk { position, task, keys });
            halt.map_or(Ok(()), Err)?;
        }
    }
}

impl Job for Round<'_> {
    fn work(&self, poll: Poll) -> Result<(), Halt> {
        let engine = self.settings.engine;
        let mut join =
            lock(&self.queue).idle_joins.pop().unwrap_or(Join::within(engine.backend, engine.usual_memory()));
        let outcome = self.fill(&mut join, poll);
        lock(&self.queue).idle_joins.push(join);
        outcome
    }

    fn done(&self) -> f64 {
        lock(&self.queue).done
    }
}
