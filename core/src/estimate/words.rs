//! The tail for boards up to 32 wide. A particle has a word of free squares for each row, then one for each column, and
//! then a byte for the column of each row's queen. A line that has its queen has no free square.

use super::board::{Board, WORD};
use super::tail::{ByDegree, Choices, Tail, guide, pick};
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::push;
use fastrand::Rng;
use fearless_simd::prelude::*;

const LINES: usize = 2 * WORD;
const BYTES: usize = size_of::<u32>();

/// By a queen's place in her line, the squares that she leaves free in each line of that kind. Her own line is the
/// entry `WORD`, so those of a whole board are a window of this.
static LEFT: [[u32; LINES]; WORD] = {
    let (mut left, mut index) = ([[0; LINES]; WORD], 0);
    while index < WORD * LINES {
        let (place, line) = (index / LINES, index % LINES);
        let (queen, distance) = (1u32 << place, line.abs_diff(WORD) as u32);
        if distance > 0 {
            left[place][line] = !(queen | queen.unbounded_shl(distance) | queen.unbounded_shr(distance));
        }
        index += 1;
    }
    left
};

pub struct Words {
    n: usize,
    /// How many rows are open at first.
    rows: usize,
    ancestors: Vec<[u32; LINES]>,
    by_degree: ByDegree,
}

impl Words {
    pub const PARTICLE_BYTES: usize = BYTES * LINES + WORD;

    pub fn new(board: &Board, rows: usize) -> Self {
        Self { n: board.n, rows, ancestors: Vec::new(), by_degree: ByDegree::new(WORD) }
    }
}

#[inline(always)]
fn word(particle: &[u8], line: usize) -> u32 {
    u32::from_ne_bytes(particle.as_chunks().0[line])
}

/// The words of a vector of lines, from this one on.
#[inline(always)]
fn load<S: Simd>(simd: S, particle: &[u8], line: usize) -> S::u32s {
    S::u8s::from_slice(simd, &particle[BYTES * line..][..S::u8s::LEN]).bitcast()
}

impl Tail for Words {
    fn clear(&mut self) {
        self.ancestors.clear();
    }

    fn add(&mut self, board: &Board, _: &[u32], free_squares: &[u32]) -> Result<(), Halt> {
        let mut lines = [0; LINES];
        for (&row, &squares) in board.rows[board.rows.len() - self.rows..].iter().zip(free_squares) {
            lines[row] = squares;
            bits(squares).for_each(|column| lines[WORD + column] |= 1 << row);
        }
        Ok(push(&mut self.ancestors, lines)?)
    }

    fn particle_bytes(&self) -> usize {
        Self::PARTICLE_BYTES
    }

    fn start(&self, ancestor: usize, particle: &mut [u8]) {
        let words = particle.as_chunks_mut().0.iter_mut();
        words.zip(self.ancestors[ancestor]).for_each(|(bytes, word)| *bytes = word.to_ne_bytes());
    }

    /// An open line with no square looks like a filled one here. The next `guide` tells them apart.
    #[inline(always)]
    fn fill_tightest<S: Simd>(
        &self,
        simd: S,
        _: usize,
        particle: &mut [u8],
        choices: &mut Choices,
        rng: &mut Rng,
    ) -> f64 {
        let (lanes, particle) = (S::u32s::LEN, &mut particle[..Self::PARTICLE_BYTES]);
        let mut least = S::u32s::splat(simd, u32::MAX);
        for start in (0..LINES / lanes).map(|vector| vector * lanes).filter(|start| start % WORD < self.n) {
            // A degree of 0 wraps around, and so comes last.
            let degrees = load(simd, particle, start).count_ones() - 1;
            least =
                least.min(degrees << LINES.ilog2() | S::u32s::from_fn(simd, |lane| (start + lane) as u32));
        }
        let line = least.reduce_min() as usize % LINES;
        let across = WORD - line / WORD * WORD;
        let weight = |particle: &[u8], place: usize| {
            self.by_degree.weights[word(particle, across + place).count_ones() as usize]
        };
        let (mut found, mut total) = (0, 0.0);
        for place in bits(word(particle, line)) {
            total += weight(particle, place);
            choices[found % WORD] = (place as u32, total);
            found += 1;
        }
        if found == 0 {
            return 0.0;
        }
        let place = pick(&choices[..found], total, rng) as usize % WORD;
        let inverse_chance = total / weight(particle, place);

        let (row, column) = if line < WORD { (line, place) } else { (place, line - WORD) };
        particle[BYTES * LINES + row] = column as u8;
        for (first, left) in [(0, &LEFT[column][WORD - row..]), (WORD, &LEFT[row][WORD - column..])] {
            for start in (0..WORD / lanes).map(|vector| vector * lanes).filter(|&start| start < self.n) {
                let free =
                    load(simd, particle, first + start) & S::u32s::from_slice(simd, &left[start..][..lanes]);
                free.to_bytes().store_slice(&mut particle[BYTES * (first + start)..][..BYTES * lanes]);
            }
        }
        inverse_chance
    }

    #[inline(always)]
    fn guide(&self, particle: &[u8], open_rows: usize) -> f64 {
        let (mut logarithms, mut squares, mut living) = (0, 0, 0);
        for line in 0..self.n {
            let degrees = [line, WORD + line].map(|line| word(particle, line).count_ones());
            logarithms +=
                degrees.iter().map(|&degree| self.by_degree.logarithms[degree as usize]).sum::<u32>();
            living += usize::from(degrees[0] > 0) + usize::from(degrees[1] > 0);
            squares += degrees[0];
        }
        match open_rows {
            0 => 0.0,
            _ if living < 2 * open_rows => f64::NEG_INFINITY,
            _ => guide(logarithms, squares, open_rows),
        }
    }

    fn write_queens(&self, board: &Board, _: usize, particle: &[u8], columns: &mut [u32]) {
        for &row in &board.rows[board.rows.len() - self.rows..] {
            columns[row] = particle[BYTES * LINES + row].into();
        }
    }
}
