//! The exact search's position for boards with few free squares: it is only a few vectors long. See `layout`.
//!
//! A queen is one AND, with a mask that was worked out beforehand. Subtracting 1 from every field at once borrows from
//! the guards of the empty ones. Done twice, it shows the lines with a single square, whose queens are forced.

use super::free_squares::Cell;
use super::layout::{Layout, Vector, get, set};
use super::position::Next;
use super::ranking::Ranking;
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::{collect, copied, filled};
use fastrand::Rng;
use fearless_simd::{dispatch, prelude::*, u64x4};

pub struct Fields<'a> {
    layout: &'a Layout,
    backend: Backend,
    /// The position before each choice, and after the last.
    stack: Vec<Vector>,
    depth: usize,
    ranking: Ranking,
}

impl<'a> Fields<'a> {
    pub fn new(layout: &'a Layout, backend: Backend, rng: &mut Rng) -> Result<Self, Halt> {
        let mut stack = filled(layout.size * (layout.rows + 1), [0; 4])?;
        layout
            .places
            .as_flattened()
            .iter()
            .chain(&layout.guard_of)
            .for_each(|&place| set(&mut stack, place, true));
        Ok(Self { layout, backend, stack, depth: 0, ranking: Ranking::new(2 * layout.rows, rng)? })
    }

    pub fn try_clone(&self) -> Result<Self, Halt> {
        Ok(Self { stack: copied(&self.stack)?, ranking: self.ranking.try_clone()?, ..*self })
    }

    pub fn steps_per_queen(&self) -> u64 {
        8 + 2 * self.layout.size as u64
    }

    fn top(&self) -> &[Vector] {
        &self.stack[self.depth * self.layout.size..]
    }

    fn cells_of(&self, row: usize) -> impl Iterator<Item = Cell> {
        let (word, squares) = self.layout.squares(self.top(), row);
        bits(squares).map(move |bit| self.layout.cells[self.layout.owner(word, bit as u32)])
    }

    pub fn rows_left(&self) -> usize {
        self.layout.guard_of[..self.layout.rows].iter().filter(|&&guard| get(self.top(), guard)).count()
    }

    pub fn queens(&self) -> Result<Vec<Cell>, Halt> {
        Ok(collect((0..self.layout.rows).flat_map(|row| self.cells_of(row)))?)
    }

    pub fn add_free_cells(&self, row: usize, cells: &mut Vec<Cell>) {
        if get(self.top(), self.layout.guard_of[row]) {
            cells.extend(self.cells_of(row));
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        let top = &mut self.stack[self.depth * self.layout.size..];
        self.layout.places[self.layout.number(cell)].into_iter().for_each(|place| set(top, place, false));
    }

    #[inline]
    pub fn back_to(&mut self, depth: usize) {
        self.depth = depth;
    }

    #[inline]
    pub fn advance(&mut self, queen: Option<Cell>, rng: &mut Rng, steps: &mut u64) -> Next {
        match self.layout.size {
            2 => self.advance_sized::<2>(queen, rng, steps),
            4 => self.advance_sized::<4>(queen, rng, steps),
            5 => self.advance_sized::<5>(queen, rng, steps),
            6 => self.advance_sized::<6>(queen, rng, steps),
            9 => self.advance_sized::<9>(queen, rng, steps),
            _ => self.advance_sized::<16>(queen, rng, steps),
        }
    }

    #[inline]
    fn advance_sized<const SIZE: usize>(
        &mut self,
        queen: Option<Cell>,
        rng: &mut Rng,
        steps: &mut u64,
    ) -> Next {
        dispatch!(self.backend.level(), simd => self.place_forced::<_, SIZE>(simd, queen, rng, steps))
    }

    #[inline(always)]
    fn place_forced<S: Simd, const SIZE: usize>(
        &mut self,
        simd: S,
        queen: Option<Cell>,
        rng: &mut Rng,
        steps: &mut u64,
    ) -> Next {
        let (layout, steps_per_round) = (self.layout, self.steps_per_queen());
        let mut position = Words::<S, SIZE>::load(simd, self.top());
        if let Some(queen) = queen {
            position = position.with_queen(layout, layout.number(queen));
            self.depth += 1;
        }
        let top = &mut self.stack[self.depth * SIZE..][..SIZE];
        loop {
            *steps += steps_per_round;
            top.copy_from_slice(&position.store());
            let (rest, empty) = position.without_lowest(layout);
            if empty.any() {
                let (words, empty) = (empty.nonzero(), empty.store());
                let [first, last] = [words.trailing_zeros(), words.ilog2()].map(|word| word as usize);
                self.ranking.blame(layout.owner(first, empty.as_flattened()[first].trailing_zeros()));
                self.ranking.blame(layout.owner(last, empty.as_flattened()[last].ilog2()));
                return Next::Dead;
            }
            let (rest, single) = rest.without_lowest(layout);
            let single = single.and(position);
            let words = single.nonzero();
            if words == 0 {
                return self.choose(position, rest, rng);
            }
            // A loop over all forced queens would be mispredicted. So this always places three, which may be the same.
            let (single, last) = (single.store(), 1 << words.ilog2());
            for words in [words, words & (words - 1) | last, last] {
                let word = words.trailing_zeros() as usize;
                let guards = single.as_flattened()[word];
                let square = (top.as_flattened()[word] & guards.wrapping_sub(1) & !guards).ilog2();
                position = position.with_queen(layout, layout.owner(word, square));
            }
        }
    }

    /// A random square of the line that ranks first among the narrowest. `rest` lacks two squares of each line.
    #[inline(always)]
    fn choose<S: Simd, const SIZE: usize>(
        &self,
        position: Words<S, SIZE>,
        mut rest: Words<S, SIZE>,
        rng: &mut Rng,
    ) -> Next {
        let layout = self.layout;
        let open = position.and(Words::load(position.0[0].simd, &layout.guards));
        if !open.any() {
            return Next::Solved;
        }
        let narrowest = loop {
            let (fewer, empty) = rest.without_lowest(layout);
            if empty.and(open).any() {
                break empty.and(open).store();
            }
            rest = fewer;
        };
        let line = self.ranking.lines().find(|&line| get(&narrowest, layout.guard_of[line]));
        let (word, squares) = layout.squares(self.top(), line.expect("every line has a rank"));
        let count = squares.count_ones();
        let others = squares & (squares - 1);
        // Most lines have two squares, and for those chance takes no branch.
        let square = match count {
            2 => [squares, others][usize::from(rng.bool())].trailing_zeros(),
            _ => bits(squares).nth(rng.u32(..count) as usize).expect("it has so many squares") as u32,
        };
        Next::Choice(layout.cells[layout.owner(word, square)], count)
    }
}

/// A position, or a set of its guards, in registers.
#[derive(Clone, Copy)]
struct Words<S: Simd, const SIZE: usize>([u64x4<S>; SIZE]);

impl<S: Simd, const SIZE: usize> Words<S, SIZE> {
    #[inline(always)]
    fn load(simd: S, vectors: &[Vector]) -> Self {
        let mut words = [u64x4::splat(simd, 0); SIZE];
        for (words, &vector) in words.iter_mut().zip(&vectors[..SIZE]) {
            *words = u64x4::load_array(simd, vector);
        }
        Self(words)
    }

    #[inline(always)]
    fn store(self) -> [Vector; SIZE] {
        let mut vectors = [[0; 4]; SIZE];
        for (vector, words) in vectors.iter_mut().zip(&self.0) {
            *vector = words.to_array();
        }
        vectors
    }

    #[inline(always)]
    fn and(mut self, other: Self) -> Self {
        for (words, &other) in self.0.iter_mut().zip(&other.0) {
            *words &= other;
        }
        self
    }

    #[inline(always)]
    fn with_queen(self, layout: &Layout, number: usize) -> Self {
        self.and(Self::load(self.0[0].simd, &layout.masks[number * SIZE..]))
    }

    /// Takes the lowest square from each field. It also gives the guards of those that had none.
    #[inline(always)]
    fn without_lowest(mut self, layout: &Layout) -> (Self, Self) {
        let simd = self.0[0].simd;
        let (mut guards, lowest) = (Self::load(simd, &layout.guards), Self::load(simd, &layout.lowest));
        for index in 0..SIZE {
            let less = (self.0[index] | guards.0[index]) - lowest.0[index];
            self.0[index] &= less;
            guards.0[index] &= !less;
        }
        (self, guards)
    }

    #[inline(always)]
    fn any(self) -> bool {
        let mut all = self.0[0];
        for &words in &self.0[1..] {
            all |= words;
        }
        !all.simd_eq(0).all_true()
    }

    /// A bit for each word that is not 0.
    #[inline(always)]
    fn nonzero(self) -> u64 {
        let mut zero = 0;
        for index in 0..SIZE {
            zero |= self.0[index].simd_eq(0).to_bitmask() << (4 * index);
        }
        !zero & u64::MAX >> (64 - 4 * SIZE)
    }
}
