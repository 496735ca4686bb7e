//! One run: an unbiased estimate of the count, and one solution picked by its weight.

use super::head::{self, LANES, Lanes};
use super::plan::{Plan, starts};
use super::rings::{Rings, Square};
use super::tail::Tail;
use super::weights::Weights;
use super::words::Words;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::{collect, copied, filled, grow, push};
use crate::search::Poll;
use fastrand::Rng;
use fearless_simd::{dispatch, prelude::*};

/// The tail fills a sixteenth of its open rows between two resamplings, but within these bounds. More than 80 rows
/// could overflow the product of their choices.
const TAIL_STRIDE: [usize; 2] = [4, 64];
/// The tail polls after so many particles.
const POLL_EVERY: usize = 64;
/// So many particles of the tail take turns to place a queen. The CPU can then overlap their work.
const GROUP: usize = 4;

/// One thread makes one run after another with this.
pub struct Run<'a> {
    population: Population<'a>,
    tail: AnyTail,
}

#[allow(clippy::large_enum_variant, reason = "a box could abort")]
enum AnyTail {
    Words(Words),
    Rings(Rings),
}

struct Population<'a> {
    plan: &'a Plan,
    backend: Backend,
    /// The size of the tail's population.
    particles: usize,
    weights: Weights,
    /// The blocks of the head, and room for their children.
    blocks: [Vec<Lanes>; 2],
    /// For each stop and each block in turn: the columns that it chose for the rows since the stop before.
    chosen: Vec<[u16; LANES]>,
    /// For each stop but the last: the parent of each particle that goes on from there.
    parents: Vec<u32>,
    /// The particles of the tail, and room for their children.
    tails: [Vec<u8>; 2],
    /// For each particle of the tail: its ancestor in the head.
    ancestors: [Vec<u32>; 2],
}

/// The blocks of the head on the way to each stop.
fn blocks(
    plan: &Plan,
    particles: usize,
) -> impl DoubleEndedIterator<Item = usize> + ExactSizeIterator + Clone {
    plan.stops.iter().map(move |stop| ((stop.share * particles as f64) as usize).div_ceil(LANES).max(1))
}

/// About the most bytes that a run takes for each particle.
pub fn bytes_per_particle(plan: &Plan) -> usize {
    let tail_rows = plan.board.rows.len() - plan.head_rows();
    let tail = 2 * (2 * tail_rows + 2 * plan.tail_squares + 64).max(Words::PARTICLE_BYTES);
    let graph = size_of::<Square>() * plan.tail_squares + 10 * tail_rows;
    let head = 2 * size_of::<u32>() * starts(&plan.board)[3] + plan.head_rows();
    let largest_share = plan.stops.iter().map(|stop| stop.share).fold(0.0, f64::max);
    // The list of graphs grows by doubling, so it may be half empty.
    let graphs = plan.stops.last().map_or(0.0, |stop| 2.0 * stop.share * graph as f64);
    tail + (largest_share * head as f64 + graphs) as usize
}

impl<'a> Run<'a> {
    pub fn new(plan: &'a Plan, backend: Backend, particles: usize) -> Result<Self, Halt> {
        let (board, rows) = (&plan.board, plan.board.rows.len() - plan.head_rows());
        let tail = if board.words == 1 {
            AnyTail::Words(Words::new(board, rows))
        } else {
            AnyTail::Rings(Rings::new(board, rows)?)
        };
        let population = Population {
            plan,
            backend,
            particles,
            weights: Weights::default(),
            blocks: Default::default(),
            chosen: Vec::new(),
            parents: Vec::new(),
            tails: Default::default(),
            ancestors: Default::default(),
        };
        Ok(Self { population, tail })
    }

    /// The logarithm of the estimate. It is minus infinity if the population dies, which proves nothing.
    pub fn estimate(&mut self, rng: &mut Rng, poll: Poll) -> Result<f64, Halt> {
        let population = &mut self.population;
        if let Some(choices) =
            dispatch!(population.backend.level(), simd => population.run_head(simd, rng, poll))?
        {
            match &mut self.tail {
                AnyTail::Words(tail) => population.finish(tail, &choices, rng, poll)?,
                AnyTail::Rings(tail) => population.finish(tail, &choices, rng, poll)?,
            }
        }
        Ok(population.weights.ln)
    }

    /// The solution that the last run picked. That run's estimate was not 0.
    pub fn solution(&self) -> Result<Vec<u32>, Halt> {
        match &self.tail {
            AnyTail::Words(tail) => self.population.solution(tail),
            AnyTail::Rings(tail) => self.population.solution(tail),
        }
    }
}

impl Population<'_> {
    fn finish(
        &mut self,
        tail: &mut impl Tail,
        choices: &[f64],
        rng: &mut Rng,
        poll: Poll,
    ) -> Result<(), Halt> {
        dispatch!(self.backend.level(), simd => self.start_tail(simd, tail, choices, poll))?;
        dispatch!(self.backend.level(), simd => self.run_tail(simd, tail, rng, poll))
    }

    /// Gives the logarithm of each particle's choices since it was last resampled. `None` if all have died.
    #[inline(always)]
    fn run_head<S: Simd>(&mut self, simd: S, rng: &mut Rng, poll: Poll) -> Result<Option<Vec<f64>>, Halt> {
        let plan = self.plan;
        let words = starts(&plan.board)[3];
        let mut sizes = blocks(plan, self.particles);
        let mut size = sizes.next().unwrap_or(1);
        self.weights.start(if plan.stops.is_empty() { 1 } else { size * LANES })?;
        self.chosen.clear();
        self.parents.clear();
        grow(&mut self.blocks[0], size * words)?;
        self.blocks[0].chunks_mut(words).take(size).for_each(|block| head::start(&plan.board, block));

        let mut done = 0;
        for stop in &plan.stops {
            let children = sizes.next();
            let mut last_choices = Vec::new();
            for (number, block) in self.blocks[0].chunks_mut(words).take(size).enumerate() {
                poll()?;
                let start = self.chosen.len();
                grow(&mut self.chosen, start + stop.filled - done)?;
                let choices = head::fill(simd, plan, block, done, &mut self.chosen[start..], rng);
                if children.is_none() {
                    // The tail's own guide takes over.
                    choices.into_iter().try_for_each(|choices| push(&mut last_choices, choices))?;
                    continue;
                }
                let guides = head::guide(simd, &plan.board, stop, block);
                (0..LANES)
                    .for_each(|lane| self.weights.weigh(number * LANES + lane, choices[lane], guides[lane]));
            }
            let Some(children) = children else { return Ok(Some(last_choices)) };
            let first_child = self.parents.len();
            if !self.weights.resample(children * LANES, &mut self.parents, rng)? {
                return Ok(None);
            }
            let [old, new] = &mut self.blocks;
            grow(new, children * words)?;
            for (child, &parent) in self.parents[first_child..].iter().enumerate() {
                let parent = parent as usize;
                let pairs =
                    new[child / LANES * words..][..words].iter_mut().zip(&old[parent / LANES * words..]);
                pairs.for_each(|(new, old)| new[child % LANES] = old[parent % LANES]);
            }
            self.blocks.swap(0, 1);
            (size, done) = (children, stop.filled);
        }
        Ok(Some(collect([0.0])?))
    }

    /// Turns each particle of the head into one of the tail, and weighs it.
    #[inline(always)]
    fn start_tail<S: Simd>(
        &mut self,
        simd: S,
        tail: &mut impl Tail,
        choices: &[f64],
        poll: Poll,
    ) -> Result<(), Halt> {
        let board = &self.plan.board;
        let open_rows = &board.rows[self.plan.head_rows()..];
        // The free columns, and then the free squares of each open row: of a whole block, and of one lane.
        let mut all_lanes = filled((1 + open_rows.len()) * board.words, [0; LANES])?;
        let mut one_lane = filled(all_lanes.len(), 0)?;
        tail.clear();
        for (block, choices) in self.blocks[0].chunks(starts(board)[3]).zip(choices.chunks(LANES)) {
            poll()?;
            all_lanes[..board.words].copy_from_slice(&block[..board.words]);
            for (&row, words) in open_rows.iter().zip(all_lanes.chunks_mut(board.words).skip(1)) {
                head::free_squares(simd, board, block, row, words);
            }
            for lane in 0..choices.len() {
                one_lane.iter_mut().zip(&all_lanes).for_each(|(word, lanes)| *word = lanes[lane]);
                let (columns, free_squares) = one_lane.split_at(board.words);
                // A dead particle has a column too many, and gets no squares.
                tail.add(board, columns, if choices[lane].is_finite() { free_squares } else { &[] })?;
            }
        }
        let bytes = tail.particle_bytes().max(1);
        grow(&mut self.tails[0], choices.len() * bytes)?;
        self.ancestors[0].clear();
        for (number, (particle, &choices)) in self.tails[0].chunks_mut(bytes).zip(choices).enumerate() {
            tail.start(number, particle);
            self.weights.weigh(number, choices, tail.guide(particle, open_rows.len()));
            push(&mut self.ancestors[0], number as u32)?;
        }
        Ok(())
    }

    /// It ends with a population of one, picked by weight, unless all have died.
    #[inline(always)]
    fn run_tail<S: Simd>(
        &mut self,
        simd: S,
        tail: &impl Tail,
        rng: &mut Rng,
        poll: Poll,
    ) -> Result<(), Halt> {
        let bytes = tail.particle_bytes().max(1);
        let mut open_rows = self.plan.board.rows.len() - self.plan.head_rows();
        let mut choices = [(0, 0.0); 256];
        loop {
            let children = if open_rows == 0 { 1 } else { self.particles };
            let [old_ancestors, ancestors] = &mut self.ancestors;
            ancestors.clear();
            if !self.weights.resample(children, ancestors, rng)? {
                return Ok(());
            }
            let steps = (open_rows / 16).clamp(TAIL_STRIDE[0], TAIL_STRIDE[1]).min(open_rows);
            let [old, new] = &mut self.tails;
            grow(new, children * bytes)?;
            let groups = new.chunks_mut(GROUP * bytes).zip(ancestors.chunks_mut(GROUP));
            for (first, (particles, ancestors)) in (0..).step_by(GROUP).zip(groups) {
                if first % POLL_EVERY == 0 {
                    poll()?;
                }
                for (particle, ancestor) in particles.chunks_mut(bytes).zip(&mut *ancestors) {
                    let parent = std::mem::replace(ancestor, old_ancestors[*ancestor as usize]) as usize;
                    particle.copy_from_slice(&old[parent * bytes..][..bytes]);
                }
                let mut products = [1.0; GROUP];
                for _ in 0..steps {
                    for ((particle, &ancestor), product) in
                        particles.chunks_mut(bytes).zip(&*ancestors).zip(&mut products)
                    {
                        if *product > 0.0 {
                            *product *=
                                tail.fill_tightest(simd, ancestor as usize, particle, &mut choices, rng);
                        }
                    }
                }
                for (number, (particle, &product)) in
                    (first..).zip(particles.chunks(bytes).zip(&products[..ancestors.len()]))
                {
                    let guide = if product > 0.0 { tail.guide(particle, open_rows - steps) } else { 0.0 };
                    self.weights.weigh(number, libm::log(product), guide);
                }
            }
            self.tails.swap(0, 1);
            self.ancestors.swap(0, 1);
            if open_rows == 0 {
                return Ok(());
            }
            open_rows -= steps;
        }
    }

    fn solution(&self, tail: &impl Tail) -> Result<Vec<u32>, Halt> {
        let Plan { board, stops, .. } = self.plan;
        let mut columns = copied(&board.placed)?;
        let mut particle = self.ancestors[0][0] as usize;
        tail.write_queens(board, particle, &self.tails[0], &mut columns);
        // The head is traced back from its last stop, through the parents.
        let mut chosen = &self.chosen[..];
        let mut parents = &self.parents[..];
        for (number, size) in blocks(self.plan, self.particles).enumerate().rev() {
            let rows = &board.rows
                [number.checked_sub(1).map_or(0, |before| stops[before].filled)..stops[number].filled];
            let of_this_stop;
            (chosen, of_this_stop) = chosen.split_at(chosen.len() - size * rows.len());
            for (&row, lanes) in rows.iter().zip(&of_this_stop[particle / LANES * rows.len()..]) {
                columns[row] = lanes[particle % LANES].into();
            }
            if number > 0 {
                let of_this_stop;
                (parents, of_this_stop) = parents.split_at(parents.len() - size * LANES);
                particle = of_this_stop[particle] as usize;
            }
        }
        Ok(columns)
    }
}
