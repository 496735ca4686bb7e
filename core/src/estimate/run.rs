//! One run of sequential Monte Carlo: an unbiased estimate of the count, and a solution picked by its weight.
//!
//! A population of partial boards, or *particles*, is filled row by row, each with a free square at random. A particle
//! weighs the product of its numbers of choices. Every few rows the population is drawn anew, by weight times the
//! change in the guide, and the mean of that goes into the estimate. The last rows are counted exactly.

use super::guide::Guide;
use super::tail::{LONGEST, Row, Tail};
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::lines::diagonals;
use crate::memory::{collect, filled};
use crate::search::Poll;
use arrayvec::ArrayVec;
use fastrand::Rng;
use fearless_simd::dispatch;

/// Tunable, 2 to 6. With so few free squares in an average row, counting a particle is better than going on.
const COUNTED_FROM: f64 = 4.0;
/// Tunable, from 1. The particles that tell that average.
const WITNESSES: usize = 8;
/// Tunable, from 1. A step fills this part of the rows that are left, but at most so many; weights drift apart after more.
const STRIDE: (usize, usize) = (10, 12);
/// Tunable, from 1. Most of the variance arises in the last rows, so until rows have twice `COUNTED_FROM`
/// free squares the population is this much smaller.
const EARLY_SAVING: usize = 4;

/// Tunable, both 0 to 1. By then the free squares say more than the spread: the guide is the spread's to the first power,
/// times the product of the rows' free squares to the second.
const LATE_GUIDE: [f64; 2] = [0.8, 0.6];

/// The most words of a row.
const WORDS: usize = super::LARGEST.div_ceil(64);

struct Population {
    /// By particle, the bits of its taken columns, rising and falling diagonals,
    lines: Vec<u64>,
    /// its columns in the order of `Guide::rows`,
    columns: Vec<u16>,
    /// and the logarithm of its guide.
    guides: Vec<f64>,
}

pub struct Run<'a> {
    guide: &'a Guide,
    backend: Backend,
    now: Population,
    next: Population,
    weights: Vec<f64>,
    logarithms: Vec<f32>,
    tail: Tail,
    len: usize,
    filled: usize,
}

/// The words of a particle's lines. Each slope has one to spare, as a row's window may reach past its end.
fn stride(guide: &Guide) -> usize {
    5 * guide.words + 2
}

pub fn bytes_per_particle(guide: &Guide) -> usize {
    2 * (8 * stride(guide) + 2 * guide.rows.len() + 8) + 8
}

/// One word of the free squares of a row.
#[inline(always)]
fn free_word(guide: &Guide, lines: &[u64], row: usize, index: usize) -> u64 {
    let window = |slope: usize| {
        let start = diagonals(guide.n, row, 0)[slope];
        let at = guide.words + slope * (2 * guide.words + 1) + start / 64 + index;
        ((u128::from(lines[at + 1]) << 64 | u128::from(lines[at])) >> (start % 64)) as u64
    };
    guide.free[row * guide.words + index] & !(lines[index] | window(0) | window(1))
}

/// The columns in which these rows have free squares, and the product of how many each has. That is 0 if the columns are too few.
#[inline(always)]
fn survey(guide: &Guide, lines: &[u64], rows: &[usize]) -> ([u64; WORDS], f64) {
    let (mut columns, mut product, mut covered) = ([0; WORDS], 1.0f64, 0);
    for &row in rows {
        let mut count = 0;
        for (index, columns) in columns[..guide.words].iter_mut().enumerate() {
            let word = free_word(guide, lines, row, index);
            (*columns, count) = (*columns | word, count + word.count_ones());
        }
        product = (product * f64::from(count)).min(1e300);
    }
    for word in &columns[..guide.words] {
        covered += word.count_ones() as usize;
    }
    (columns, if covered < rows.len() { 0.0 } else { product })
}

/// The place of the set bit that has `rank` others below it, by bisection.
#[inline(always)]
fn select(mut word: u64, mut rank: u32) -> usize {
    let mut place = 0;
    for half in [32, 16, 8, 4, 2, 1] {
        let below = (word & ((1 << half) - 1)).count_ones();
        let is_above = u32::from(rank >= below);
        (word, rank, place) = (word >> (half * is_above), rank - below * is_above, place + half * is_above);
    }
    place as usize
}

impl<'a> Run<'a> {
    pub fn new(guide: &'a Guide, backend: Backend, particles: usize) -> Result<Self, Halt> {
        let population = || {
            let (lines, columns) =
                (filled(particles * stride(guide), 0)?, filled(particles * guide.rows.len(), 0)?);
            Ok::<_, Halt>(Population { lines, columns, guides: filled(particles, 0.0)? })
        };
        let (weights, logarithms, tail) =
            (filled(particles, 0.0)?, filled(6 * guide.n, 0.0)?, Tail::new(guide.n)?);
        Ok(Self {
            guide,
            backend,
            now: population()?,
            next: population()?,
            weights,
            logarithms,
            tail,
            len: 0,
            filled: 0,
        })
    }

    /// The logarithm of the estimate. It is minus infinity if the population dies, which proves nothing.
    pub fn estimate(&mut self, rng: &mut Rng, poll: Poll) -> Result<f64, Halt> {
        dispatch!(self.backend.level(), _ => self.run(rng, poll))
    }

    #[inline(always)]
    fn run(&mut self, rng: &mut Rng, poll: Poll) -> Result<f64, Halt> {
        let (rows, particles, mut ln) = (self.guide.rows.len(), self.weights.len(), 0.0);
        self.start(particles.div_ceil(EARLY_SAVING));
        while let choices = self.mean_choices()
            && (choices > COUNTED_FROM || rows - self.filled > LONGEST)
        {
            let end = self.filled + ((rows - self.filled) / STRIDE.0).clamp(1, STRIDE.1);
            let is_late = choices < 2.0 * COUNTED_FROM;
            self.guide.fade(end, &mut self.logarithms);
            for particle in 0..self.len {
                if particle % 256 == 0 {
                    poll()?;
                }
                self.weights[particle] = self.advance(particle, end, is_late, rng);
            }
            self.filled = end;
            ln += self.normalise();
            if ln == f64::NEG_INFINITY {
                return Ok(ln);
            }
            self.resample(if is_late { particles } else { self.len }, rng);
        }
        for particle in 0..self.len {
            if particle % 256 == 0 {
                poll()?;
            }
            let is_a_twin = particle > 0 && self.columns(particle) == self.columns(particle - 1);
            self.weights[particle] = match is_a_twin {
                true => self.weights[particle - 1],
                false => {
                    libm::log(self.complete(particle, u64::MAX, poll)? as f64) - self.now.guides[particle]
                }
            };
        }
        Ok(ln + self.normalise())
    }

    fn start(&mut self, len: usize) {
        (self.len, self.filled) = (len, 0);
        self.now.lines[..len * stride(self.guide)].fill(0);
        self.now.guides[..len].fill(0.0);
    }

    fn columns(&self, particle: usize) -> &[u16] {
        &self.now.columns[particle * self.guide.rows.len()..][..self.filled]
    }

    fn lines(&self, particle: usize) -> &[u64] {
        &self.now.lines[particle * stride(self.guide)..][..stride(self.guide)]
    }

    #[inline(always)]
    fn mean_choices(&self) -> f64 {
        let (rows, mut sum) = (&self.guide.rows[self.filled..], 0);
        for lines in (0..WITNESSES).map(|witness| self.lines(witness * self.len / WITNESSES)) {
            for &row in rows {
                sum += (0..self.guide.words)
                    .map(|index| free_word(self.guide, lines, row, index).count_ones())
                    .sum::<u32>();
            }
        }
        f64::from(sum) / (WITNESSES * rows.len().max(1)) as f64
    }

    /// Fills a particle's rows up to `end`, and gives the logarithm of its weight.
    #[inline(always)]
    fn advance(&mut self, particle: usize, end: usize, is_late: bool, rng: &mut Rng) -> f64 {
        let (guide, words, mut choices) = (self.guide, self.guide.words, 1.0);
        let lines = &mut self.now.lines[particle * stride(guide)..][..stride(guide)];
        let columns = &mut self.now.columns[particle * guide.rows.len()..][..end];
        let mut free = [0; WORDS];
        for (&row, chosen) in guide.rows.iter().zip(&mut *columns).skip(self.filled) {
            let mut count = 0;
            for (index, word) in free[..words].iter_mut().enumerate() {
                *word = free_word(guide, lines, row, index);
                count += word.count_ones();
            }
            if count == 0 {
                return f64::NEG_INFINITY;
            }
            let (mut rank, mut index) = (rng.u32(..count), 0);
            for _ in 1..words {
                let is_later = rank >= free[index].count_ones();
                (rank, index) =
                    (rank - free[index].count_ones() * u32::from(is_later), index + usize::from(is_later));
            }
            let column = 64 * index + select(free[index], rank);
            let [rising, falling] = diagonals(guide.n, row, column);
            for bit in [column, 64 * words + rising, 64 * (3 * words + 1) + falling] {
                lines[bit / 64] |= 1 << (bit % 64);
            }
            (*chosen, choices) = (column as u16, choices * f64::from(count));
        }
        let (before, mut after) = (self.now.guides[particle], guide.of(columns, &self.logarithms));
        if is_late {
            let (_, product) = survey(guide, lines, &guide.rows[end..]);
            if product == 0.0 {
                return f64::NEG_INFINITY;
            }
            after = LATE_GUIDE[0] * after + LATE_GUIDE[1] * libm::log(product);
        }
        self.now.guides[particle] = after;
        libm::log(choices) + after - before
    }

    /// Turns the weights from logarithms into numbers up to 1, and gives the logarithm of what their mean was.
    fn normalise(&mut self) -> f64 {
        let weights = &mut self.weights[..self.len];
        let top = weights.iter().copied().fold(f64::NEG_INFINITY, f64::max);
        if top == f64::NEG_INFINITY {
            return top;
        }
        weights.iter_mut().for_each(|weight| *weight = libm::exp(*weight - top));
        top + libm::log(weights.iter().sum::<f64>() / self.len as f64)
    }

    /// So many particles, at even steps through the weights from a random start. So each is drawn in proportion to its weight.
    fn drawn<'w>(weights: &'w [f64], len: usize, rng: &mut Rng) -> impl Iterator<Item = usize> + use<'w> {
        let (step, last) =
            (weights.iter().sum::<f64>() / len as f64, weights.iter().rposition(|&weight| weight > 0.0));
        let (mut at, mut parent) = (step * rng.f64(), 0);
        (0..len).map(move |_| {
            while Some(parent) < last && at >= weights[parent] {
                (at, parent) = (at - weights[parent], parent + 1);
            }
            at += step;
            parent
        })
    }

    fn resample(&mut self, len: usize, rng: &mut Rng) {
        let (stride, rows, filled) = (stride(self.guide), self.guide.rows.len(), self.filled);
        let (now, next) = (&mut self.now, &mut self.next);
        for (child, parent) in Self::drawn(&self.weights[..self.len], len, rng).enumerate() {
            next.lines[child * stride..][..stride].copy_from_slice(&now.lines[parent * stride..][..stride]);
            next.columns[child * rows..][..filled].copy_from_slice(&now.columns[parent * rows..][..filled]);
            next.guides[child] = now.guides[parent];
        }
        std::mem::swap(now, next);
        self.len = len;
    }

    /// A particle's completions, up to `most`. The last of those is then in the tail.
    #[inline(always)]
    fn complete(&mut self, particle: usize, most: u64, poll: Poll) -> Result<u64, Halt> {
        let (guide, rows) = (self.guide, &self.guide.rows[self.filled..]);
        let lines = &self.now.lines[particle * stride(guide)..][..stride(guide)];
        let (left, product) = survey(guide, lines, rows);
        if product == 0.0 {
            return Ok(0);
        }
        self.tail.set_columns(&left[..guide.words]);
        let mut open = ArrayVec::<Row, LONGEST>::new();
        for &row in rows {
            let mut free = 0;
            for index in 0..guide.words {
                for bit in bits(free_word(guide, lines, row, index)) {
                    free |= self.tail.bit(64 * index + bit);
                }
            }
            open.push((row, free));
        }
        self.tail.count(&open, most, poll)
    }

    /// After an estimate that is not 0: one of its solutions, by their weights.
    pub fn pick(&mut self, rng: &mut Rng, poll: Poll) -> Result<Vec<u32>, Halt> {
        let particle = Self::drawn(&self.weights[..self.len], 1, rng).next().unwrap_or(0);
        let completions = self.complete(particle, u64::MAX, poll)?;
        self.solution(particle, rng.u64(..completions), poll)
    }

    /// The puzzle's solution of this rank, by a search with no particles. It has at most `LONGEST` open rows.
    pub fn by_rank(&mut self, rank: u64, poll: Poll) -> Result<Vec<u32>, Halt> {
        self.start(1);
        self.solution(0, rank, poll)
    }

    fn solution(&mut self, particle: usize, rank: u64, poll: Poll) -> Result<Vec<u32>, Halt> {
        self.complete(particle, rank + 1, poll)?;
        let mut board = collect(self.guide.placed.iter().copied())?;
        self.guide
            .rows
            .iter()
            .zip(self.columns(particle))
            .for_each(|(&row, &column)| board[row] = column.into());
        self.tail.queens.iter().for_each(|&[row, column]| board[row] = column as u32);
        Ok(board)
    }
}
