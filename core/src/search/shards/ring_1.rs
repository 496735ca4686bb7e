//! The split `ring-1`. FROZEN: stored records depend on every line and constant here.
//!
//! It has its own copy of a task and of the symmetry, so that those in `tasks/` may change, and it uses
//! only integers. The board becomes *roots*, an eighth of the search if it is plain. Large roots are cut
//! into pieces and dealt out; small ones are packed whole. `tasks/symmetry.rs` draws the ring.

use crate::error::Halt;
use crate::memory::{filled, push};
use crate::puzzle::Puzzle;
use arrayvec::ArrayVec;
use std::cmp::Reverse;
use std::ops::Range;

const WIDEST: usize = 32;
/// Symmetry is used from this size on. A smaller board is one root.
const SYMMETRY_FROM: usize = 12;
/// A root with this many open rows is kept whole if it can be.
const SMALL_ROOT: usize = 16;
/// Each shard gets about this many pieces, from all over the search, so that their sizes even out.
const PIECES_PER_SHARD: u64 = 12;
/// A root is cut below its children only if each child would get this many pieces. Small pieces take longer for each
/// solution.
const DEEPER_FROM: u64 = 3;
/// The fractional bits of a size.
const SIZE_BITS: u32 = 80;

/// The pieces of shard `index` of `shards`. Their completions, weighed, are its count.
pub fn pieces(puzzle: &Puzzle, index: u32, shards: u32) -> Result<Vec<Piece>, Halt> {
    let mut roots = roots(puzzle)?;
    roots.retain_mut(|root| root.settled().map(|settled| *root = settled).is_some());
    if roots.len() >= shards as usize && roots.iter().all(|root| root.rows_left() <= SMALL_ROOT) {
        pack(&roots, index as usize, shards as usize)
    } else {
        deal(&roots, index.into(), shards.into())
    }
}

/// Cuts each root by its size, numbers all the pieces, and deals them out in laps. Each lap starts one
/// shard later, so that no shard keeps drawing the same column.
fn deal(roots: &[Piece], index: u64, shards: u64) -> Result<Vec<Piece>, Halt> {
    let mut my_numbers = (0..).map(|lap| lap * shards + (index + lap) % shards).peekable();
    let total_size = roots.iter().map(size).sum();
    let mut mine = Vec::new();
    let mut first_number = 0;
    for root in roots {
        let wanted = (u128::from(PIECES_PER_SHARD * shards) * size(root)).div_ceil(total_size) as u64;
        let children = (root.best_line().len() as u64).max(1);
        let parts = if wanted < DEEPER_FROM * children { wanted.min(children) } else { wanted };
        while let Some(number) = my_numbers.next_if(|&number| number < first_number + parts) {
            cut(*root, number - first_number, parts, &mut mine)?;
        }
        first_number += parts;
    }
    Ok(mine)
}

/// Adds part `index` of `parts` of a piece.
fn cut(piece: Piece, index: u64, parts: u64, mine: &mut Vec<Piece>) -> Result<(), Halt> {
    if parts == 1 || piece.rows_left() == 0 {
        return if index == 0 { Ok(push(mine, piece)?) } else { Ok(()) };
    }
    // With more parts than children, the children share the parts in turn; with fewer, the reverse.
    let line = piece.best_line();
    let children = line.len() as u64;
    for (rank, square) in (0..).zip(line) {
        if rank % parts == index % children
            && let Some(child) = piece.child(square)
        {
            let parts_of_child = parts.saturating_sub(rank).div_ceil(children).max(1);
            cut(child, index / children, parts_of_child, mine)?;
        }
    }
    Ok(())
}

/// Each root, from the largest down, goes whole to the shard with the least so far.
fn pack(roots: &[Piece], index: usize, shards: usize) -> Result<Vec<Piece>, Halt> {
    // Up to `SMALL_ROOT` rows, the time grows about as the square root of the size.
    let work = |root: &Piece| size(root).isqrt();
    let fair_part = roots.iter().map(work).sum::<u128>() / shards as u128;
    let mut waiting = Vec::new();
    waiting.try_reserve_exact(2 * roots.len())?;
    for root in roots {
        // A root of over 5/4 of a fair part is halved, and each half takes 5/8 of its time.
        if 4 * work(root) > 5 * fair_part && root.rows_left() > 0 {
            waiting.extend(halves(root).map(|half| (work(root) * 5 / 8, half)));
        } else {
            waiting.push((work(root), *root));
        }
    }
    let mut loads = filled(shards, 0)?;
    let mut mine = Vec::new();
    // The first of the largest pieces goes to the first of the lightest shards.
    while let Some(largest) = (0..waiting.len()).min_by_key(|&place| Reverse(waiting[place].0)) {
        let (work, piece) = waiting.remove(largest);
        let lightest = (0..shards).min_by_key(|&shard| loads[shard]).unwrap_or(0);
        loads[lightest] += work;
        if lightest == index {
            push(&mut mine, piece)?;
        }
    }
    Ok(mine)
}

/// The piece with its first open column's queen above the middle, and with it below.
fn halves(piece: &Piece) -> [Piece; 2] {
    [true, false].map(|is_above| {
        let mut half = *piece;
        half.confine_column(piece.open_columns.trailing_zeros() as usize, |row| {
            (row < piece.n / 2) == is_above
        });
        half
    })
}

/// The ways to pick a square in each column, as a fraction of n^n; never 0.
fn size(piece: &Piece) -> u128 {
    let ways = (0..piece.n).map(|column| piece.column(column).count().max(1) as u128);
    1 + ways.fold(1 << SIZE_BITS, |size, ways| size * ways / piece.n as u128)
}

fn roots(puzzle: &Puzzle) -> Result<Vec<Piece>, Halt> {
    let n = puzzle.size();
    let mut roots = Vec::new();
    let Some(board) = Piece::of(puzzle) else { return Ok(roots) };
    if !puzzle.is_plain() || n < SYMMETRY_FROM {
        push(&mut roots, board)?;
    } else if n % 2 == 1 && n - 1 <= SMALL_ROOT {
        cross(board, &mut roots)?;
    } else {
        ring(board, &mut roots)?;
    }
    Ok(roots)
}

/// Orients a solution by the queens of the middle row and column.
fn cross(empty: Piece, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
    let middle = empty.n / 2;
    for column in (0..middle).rev() {
        let mut piece = Piece { weight: 8, ..empty };
        piece.confine_column(middle, |row| row > 2 * middle - column);
        piece.with_queen(middle, column).map_or(Ok(()), |piece| push(pieces, piece))?;
    }
    // Or the two are one queen, which leaves the choice to the ring.
    empty.with_queen(middle, middle).map_or(Ok(()), |piece| ring(piece, pieces))
}

/// Orients a solution by the queens of the two rows and two columns beside the centre.
fn ring(board: Piece, pieces: &mut Vec<Piece>) -> Result<(), Halt> {
    let n = board.n;
    let near = n / 2 - 1;
    let far = n - n / 2;
    let bottoms = |piece: Piece| (0..n).filter_map(move |bottom| piece.with_queen(far, bottom));
    let add = |piece: Piece, pieces: &mut Vec<Piece>| match piece.rows_left() {
        ..=SMALL_ROOT => push(pieces, piece),
        _ => bottoms(piece).try_for_each(|piece| push(pieces, piece)),
    };
    for first in (0..n.div_ceil(2)).rev() {
        let Some(piece) = board.with_queen(near, first) else { continue };
        let nearest = board.off_centre(first);
        let beyond = nearest + 1..n;
        let tied = nearest..nearest + 1;
        let either = nearest..n;
        let confined = |[right, bottom, left]: [&Range<usize>; 3], weight| {
            // Not `Piece { weight, ..piece }`: in a closure, that crashes rustc 1.95.
            let mut piece = piece;
            piece.weight = weight;
            piece.confine_column(far, |row| right.contains(&board.off_centre(row)));
            piece.confine_row(far, |column| bottom.contains(&board.off_centre(column)));
            piece.confine_column(near, |row| left.contains(&board.off_centre(row)));
            piece
        };
        if first == near {
            // Transposing leaves a queen on the ring's corner in place, so the other two decide.
            for mut piece in bottoms(confined([&beyond, &beyond, &either], 8)) {
                let bottom = usize::from(piece.queens[far]);
                piece.confine_column(far, |row| row > bottom);
                push(pieces, piece)?;
            }
        } else if nearest == 0 {
            // Mirroring leaves a queen in the middle in place, so the bottom one decides.
            let mut piece = confined([&beyond; 3], 8);
            piece.confine_row(far, |column| column < first);
            add(piece, pieces)?;
        } else {
            for (lines, weight) in [
                ([&either, &beyond, &beyond], 8),
                ([&beyond, &tied, &beyond], 4),
                ([&tied, &tied, &beyond], 8),
                ([&tied; 3], 2),
            ] {
                add(confined(lines, weight), pieces)?;
            }
        }
    }
    Ok(())
}

/// The free squares of a row or a column, each as (row, column).
type Line = ArrayVec<(u8, u8), WIDEST>;

fn bits(set: u32) -> impl Iterator<Item = usize> {
    let nonzero = |rest: u32| (rest != 0).then_some(rest);
    std::iter::successors(nonzero(set), move |rest| nonzero(rest & (rest - 1)))
        .map(|rest| rest.trailing_zeros() as usize)
}

/// A partly filled board.
#[derive(Clone, Copy)]
pub struct Piece {
    pub n: usize,
    pub open_rows: u32,
    pub open_columns: u32,
    pub free_squares: [u32; WIDEST],
    pub queens: [u8; WIDEST],
    /// How many solutions each completion stands for: 1, 2, 4 or 8.
    pub weight: u8,
}

impl Piece {
    /// `None` if a placed queen is attacked or blocked.
    fn of(puzzle: &Puzzle) -> Option<Self> {
        let n = puzzle.size();
        let mut free_squares = [0; WIDEST];
        let line = u32::MAX >> (WIDEST - n);
        free_squares[..n].fill(line);
        for square in puzzle.blocked_squares() {
            free_squares[square.row as usize] &= !(1 << square.column);
        }
        let mut piece =
            Self { n, open_rows: line, open_columns: line, free_squares, queens: [0; WIDEST], weight: 1 };
        for queen in puzzle.given_queens() {
            let (row, column) = (queen.row as usize, queen.column as usize);
            if piece.open_rows >> row & 1 != 0 || usize::from(piece.queens[row]) != column {
                piece = piece.with_queen(row, column)?;
            }
        }
        Some(piece)
    }

    fn rows_left(&self) -> usize {
        self.open_rows.count_ones() as usize
    }

    /// Blocks the squares of `column` in the rows that `keep` refuses.
    fn confine_column(&mut self, column: usize, keep: impl Fn(usize) -> bool) {
        for row in (0..self.n).filter(|&row| !keep(row)) {
            self.free_squares[row] &= !(1 << column);
        }
    }

    /// Blocks the squares of `row` in the columns that `keep` refuses.
    fn confine_row(&mut self, row: usize, keep: impl Fn(usize) -> bool) {
        for column in (0..self.n).filter(|&column| !keep(column)) {
            self.free_squares[row] &= !(1 << column);
        }
    }

    /// `None` unless the square is free.
    fn with_queen(mut self, row: usize, column: usize) -> Option<Self> {
        let queen = 1u32 << column;
        if self.free_squares[row] & queen == 0 {
            return None;
        }
        for (other, free) in self.free_squares[..self.n].iter_mut().enumerate() {
            let distance = other.abs_diff(row);
            *free &= !(queen | queen << distance | queen >> distance);
        }
        self.free_squares[row] = 0;
        self.open_rows ^= 1 << row;
        self.open_columns ^= queen;
        self.queens[row] = column as u8;
        Some(self)
    }

    /// The settled piece with a queen on this square; `None` if that cannot be completed.
    fn child(&self, (row, column): (u8, u8)) -> Option<Self> {
        self.with_queen(row.into(), column.into())?.settled()
    }

    fn row(&self, row: usize) -> Line {
        bits(self.free_squares[row]).map(|column| (row as u8, column as u8)).collect()
    }

    /// The rows in which `column` is free.
    fn column(&self, column: usize) -> impl Iterator<Item = usize> {
        bits(self.open_rows).filter(move |&row| self.free_squares[row] >> column & 1 != 0)
    }

    /// Where to split: the narrowest line if one is narrow, and else the most central row. Filling
    /// the middle leaves halves that are far apart, so more of their pairs are solutions.
    fn best_line(&self) -> Line {
        const NARROW: usize = 4;
        let width = |row: usize| self.free_squares[row].count_ones() as usize;
        let rank = |&row: &usize| (width(row).min(NARROW + 1), self.off_centre(row));
        let row = bits(self.open_rows).min_by_key(rank).unwrap_or(0);
        // above[k] has the columns with more than k free squares.
        let mut above = [0; NARROW + 1];
        for free in bits(self.open_rows).map(|row| self.free_squares[row]) {
            for k in (1..=NARROW).rev() {
                above[k] |= above[k - 1] & free;
            }
            above[0] |= free;
        }
        match above.iter().take(width(row)).find_map(|above| bits(self.open_columns & !above).next()) {
            Some(column) => self.column(column).map(|row| (row as u8, column as u8)).collect(),
            None => self.row(row),
        }
    }

    /// Places every forced queen. `None` if a row or a column is left with no free square, or
    /// there are fewer free diagonals of one slope than queens to come.
    fn settled(mut self) -> Option<Self> {
        loop {
            let mut once = 0;
            let mut twice = 0;
            let mut alone = 0;
            let (mut rising, mut falling) = (0u64, 0u64);
            for row in bits(self.open_rows) {
                let free = self.free_squares[row];
                if free == 0 {
                    return None;
                }
                rising |= u64::from(free) << row;
                falling |= u64::from(free) << (self.n - 1 - row);
                twice |= once & free;
                once |= free;
                alone |= if free.is_power_of_two() { free } else { 0 };
            }
            if once != self.open_columns {
                return None;
            }
            let Some(column) = bits(alone | once & !twice).next() else {
                return (rising.count_ones().min(falling.count_ones()) >= self.open_rows.count_ones())
                    .then_some(self);
            };
            let row = self.column(column).min_by_key(|&row| self.free_squares[row].count_ones())?;
            self = self.with_queen(row, column)?;
        }
    }

    /// Twice the distance of a row or a column from the centre.
    fn off_centre(&self, line: usize) -> usize {
        (2 * line + 1).abs_diff(self.n)
    }
}
