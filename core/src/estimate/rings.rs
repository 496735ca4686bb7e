//! The tail for boards of any width.
//!
//! By now few squares are free. Those of one ancestor make a *graph*, in which the squares of each row, column and
//! diagonal are linked in a ring. All its descendants share that graph. Each has only a byte for every line, which is
//! its degree, and a byte for every square.

use super::board::{Board, WORD, ones};
use super::tail::{ByDegree, Choices, Tail, guide, pick};
use crate::error::Halt;
use crate::lines::lines;
use crate::memory::{collect, filled, grow, push};
use fastrand::Rng;
use fearless_simd::{prelude::*, u8x32};
use std::hint::select_unpredictable;

/// A degree is a byte, and this one marks a line that has its queen.
const CLOSED: u8 = u8::MAX;
/// The degrees are searched so many at a time.
const CHUNK: usize = 32;

/// What is on a square; otherwise its byte is 0. No ring with a queen on it is ever walked again.
const FREE: u8 = 1;
const QUEEN: u8 = 2;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Square {
    /// Its row and its column, as lines of the tail: first the open rows, and then the open columns.
    lines: [u16; 2],
    /// The next square on its row, its column, its rising diagonal and its falling diagonal.
    next: [u32; 4],
}

/// The graphs of one run.
pub struct Rings {
    /// How many rows are open.
    rows: usize,
    squares: Vec<Square>,
    /// For each graph, a square of each line, or `NONE`.
    firsts: Vec<u32>,
    /// For each graph, its open columns.
    columns: Vec<u16>,
    /// Where each graph's squares start, and where the last one's end.
    starts: Vec<usize>,
    /// While a graph is made: for each line of the board, the last square on it, as an index into `squares`.
    lasts: Vec<u32>,
    /// While a graph is made: for each column of the board, its line in the tail.
    line_of_column: Vec<u16>,
    /// While a graph is made: the columns of one row's free squares.
    found: Vec<u16>,
    by_degree: ByDegree,
}

impl Rings {
    pub fn new(board: &Board, rows: usize) -> Result<Self, Halt> {
        Ok(Self {
            rows,
            squares: Vec::new(),
            firsts: Vec::new(),
            columns: Vec::new(),
            starts: collect([0])?,
            lasts: filled(6 * board.n, NONE)?,
            line_of_column: filled(board.n, 0)?,
            found: filled(board.n + 2, 0)?,
            by_degree: ByDegree::new(board.n),
        })
    }

    #[inline(always)]
    fn squares_of(&self, ancestor: usize) -> &[Square] {
        &self.squares[self.starts[ancestor]..self.starts[ancestor + 1]]
    }

    fn degree_bytes(&self) -> usize {
        (2 * self.rows).next_multiple_of(CHUNK)
    }
}

impl Tail for Rings {
    fn clear(&mut self) {
        self.squares.clear();
        self.firsts.clear();
        self.columns.clear();
        self.starts.truncate(1);
        self.lasts.fill(NONE);
    }

    #[inline(always)]
    fn add(&mut self, board: &Board, columns: &[u32], free_squares: &[u32]) -> Result<(), Halt> {
        let start = self.squares.len();
        let first_line = self.firsts.len();
        grow(&mut self.firsts, first_line + 2 * self.rows)?;
        let firsts = &mut self.firsts[first_line..];
        firsts.fill(NONE);
        for (line, column) in (self.rows..).zip(ones(columns).take(self.rows)) {
            self.line_of_column[column] = line as u16;
            push(&mut self.columns, column as u16)?;
        }
        self.squares.try_reserve(free_squares.iter().map(|word| word.count_ones() as usize).sum())?;
        let open_rows = &board.rows[board.rows.len() - self.rows..];
        for (line, (&row, words)) in open_rows.iter().zip(free_squares.chunks(board.words)).enumerate() {
            let row_start = self.squares.len();
            let count = list_ones(words, &mut self.found);
            for &column in &self.found[..count] {
                let index = self.squares.len();
                let own = (index - start) as u32;
                let column_line = self.line_of_column[usize::from(column)];
                firsts[usize::from(column_line)] = own;
                self.squares
                    .push(Square { lines: [line as u16, column_line], next: [own + 1, own, own, own] });
                for (kind, line) in lines(board.n, row, column.into()).into_iter().enumerate().skip(1) {
                    // A square of an earlier graph does not count. The new one then links to itself.
                    let last = std::mem::replace(&mut self.lasts[line], index as u32) as usize;
                    let before = select_unpredictable(last.wrapping_sub(start) < index - start, last, index);
                    self.squares[index].next[kind] =
                        std::mem::replace(&mut self.squares[before].next[kind], own);
                }
            }
            firsts[line] = (row_start - start) as u32;
            if let [.., last] = &mut self.squares[row_start..] {
                last.next[0] = firsts[line];
            }
        }
        Ok(push(&mut self.starts, self.squares.len())?)
    }

    fn particle_bytes(&self) -> usize {
        self.degree_bytes() + self.starts.windows(2).map(|ends| ends[1] - ends[0]).max().unwrap_or(0)
    }

    fn write_queens(&self, board: &Board, ancestor: usize, particle: &[u8], columns: &mut [u32]) {
        let open_rows = &board.rows[board.rows.len() - self.rows..];
        let open_columns = &self.columns[ancestor * self.rows..];
        let squares = self.squares_of(ancestor).iter().zip(&particle[self.degree_bytes()..]);
        for (Square { lines: [row, column], .. }, _) in squares.filter(|&(_, &mark)| mark == QUEEN) {
            columns[open_rows[usize::from(*row)]] = open_columns[usize::from(*column) - self.rows].into();
        }
    }

    fn start(&self, ancestor: usize, particle: &mut [u8]) {
        let (degrees, marks) = particle.split_at_mut(self.degree_bytes());
        degrees.fill(CLOSED);
        degrees[..2 * self.rows].fill(0);
        self.squares_of(ancestor)
            .iter()
            .flat_map(|square| square.lines)
            .for_each(|line| degrees[usize::from(line)] += 1);
        marks.fill(FREE);
    }

    #[inline(always)]
    fn fill_tightest<S: Simd>(
        &self,
        simd: S,
        ancestor: usize,
        particle: &mut [u8],
        choices: &mut Choices,
        rng: &mut Rng,
    ) -> f64 {
        let (degrees, marks) = particle.split_at_mut(self.degree_bytes());
        let squares = self.squares_of(ancestor);
        let marks = &mut marks[..squares.len()];
        let (line, degree) = tightest(simd, degrees);
        if degree == 0 {
            return 0.0;
        }
        // Rows are side 0 and columns side 1. Every square of the line goes, whichever gets the queen.
        let side = usize::from(line >= self.rows);
        let mut at = self.firsts[ancestor * 2 * self.rows + line];
        let mut found = 0u8;
        let mut total = 0.0;
        while found < degree {
            let square = &squares[at as usize];
            let was_free = std::mem::take(&mut marks[at as usize]);
            let cross_degree = &mut degrees[usize::from(square.lines[1 - side])];
            total += self.by_degree.weights[usize::from(*cross_degree * was_free)];
            *cross_degree -= was_free;
            choices[usize::from(found)] = (at, total);
            found += was_free;
            at = square.next[side];
        }
        let queen = pick(&choices[..usize::from(degree)], total, rng);
        let Square { lines, next } = squares[queen as usize];
        let mut left = degrees[usize::from(lines[1 - side])];
        let weight = self.by_degree.weights[usize::from(left + 1)];

        // Then the other squares of the line across it go, and those of the queen's diagonals.
        let mut at = next[1 - side];
        while left > 0 {
            let square = &squares[at as usize];
            let was_free = std::mem::take(&mut marks[at as usize]);
            degrees[usize::from(square.lines[side])] -= was_free;
            left -= was_free;
            at = square.next[1 - side];
        }
        for kind in [2, 3] {
            let mut at = next[kind];
            while at != queen {
                let square = &squares[at as usize];
                let was_free = std::mem::take(&mut marks[at as usize]);
                square.lines.into_iter().for_each(|line| degrees[usize::from(line)] -= was_free);
                at = square.next[kind];
            }
        }
        marks[queen as usize] = QUEEN;
        lines.into_iter().for_each(|line| degrees[usize::from(line)] = CLOSED);
        total / weight
    }

    #[inline(always)]
    fn guide(&self, particle: &[u8], open_rows: usize) -> f64 {
        let degrees = &particle[..2 * self.rows];
        if open_rows == 0 {
            return 0.0;
        } else if degrees.iter().fold(CLOSED, |least, &degree| least.min(degree)) == 0 {
            return f64::NEG_INFINITY;
        }
        let logarithms: u32 =
            degrees.iter().map(|&degree| self.by_degree.logarithms[usize::from(degree)]).sum();
        let closed = u32::from(CLOSED) * (self.rows - open_rows) as u32;
        let squares = degrees[..self.rows].iter().map(|&degree| u32::from(degree)).sum::<u32>() - closed;
        guide(logarithms, squares, open_rows)
    }
}

/// The first line with the least degree, and that degree.
#[inline(always)]
fn tightest<S: Simd>(simd: S, degrees: &[u8]) -> (usize, u8) {
    let chunks = degrees.as_chunks::<CHUNK>().0;
    let mut least = u8x32::splat(simd, CLOSED);
    for &chunk in chunks {
        least = least.min(u8x32::load_array(simd, chunk));
    }
    let degree = least.reduce_min();
    let mut line = 0;
    for (index, &chunk) in chunks.iter().enumerate().rev() {
        let places = u8x32::load_array(simd, chunk).simd_eq(degree).to_bitmask();
        line = select_unpredictable(places != 0, CHUNK * index + places.trailing_zeros() as usize, line);
    }
    (line, degree)
}

/// Writes the places of the set bits, and gives their number. Few words have more than two, so it writes two places for
/// every word, whether or not they are needed, and saves a branch that could not be predicted.
#[inline(always)]
fn list_ones(words: &[u32], places: &mut [u16]) -> usize {
    let mut count = 0;
    for (index, &word) in words.iter().enumerate() {
        let mut rest = word;
        let mut at = count;
        loop {
            for place in &mut places[at..at + 2] {
                *place = (WORD * index) as u16 + rest.trailing_zeros() as u16;
                rest &= rest.wrapping_sub(1);
            }
            at += 2;
            if rest == 0 {
                break;
            }
        }
        count += word.count_ones() as usize;
    }
    count
}
