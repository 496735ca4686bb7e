//! The free squares of a puzzle as bits, and the order in which its open rows are filled.

use crate::bits::bits;
use crate::error::Error;
use crate::lines::lines;
use crate::memory::{collect, filled};
use crate::progress::Watch;
use crate::puzzle::Puzzle;

pub const WORD: usize = u32::BITS as usize;

#[derive(Default)]
pub struct Board {
    pub n: usize,
    /// The words of a row.
    pub words: usize,
    /// By row, the squares that are not blocked and that no placed queen attacks.
    free: Vec<u32>,
    /// The rows with no queen, in the order in which the head fills them.
    pub rows: Vec<usize>,
    /// Each row's placed column, or `Puzzle::OPEN`.
    pub placed: Vec<u32>,
    /// How many free squares each line has, as `lines` numbers them.
    pub degrees: Vec<usize>,
}

impl Board {
    /// The puzzle's queens do not attack each other.
    pub fn new(puzzle: &Puzzle, watch: &mut Watch) -> Result<Self, Error> {
        let n = puzzle.size();
        let words = n.div_ceil(WORD);
        let placed = puzzle.placed_columns()?;
        let open = collect((0..n).filter(|&row| placed[row] == Puzzle::OPEN))?;
        let mut board = Self {
            n,
            words,
            free: filled(n * words, 0)?,
            rows: Vec::new(),
            placed,
            degrees: filled(6 * n, 0)?,
        };

        let mut is_taken = filled(6 * n, false)?;
        puzzle.queens.iter().flat_map(|queen| queen.lines(n)).for_each(|line| is_taken[line] = true);
        for &row in &open {
            watch.spend(n, || 0.0)?;
            for column in 0..n {
                let is_free = lines(n, row, column).iter().all(|&line| !is_taken[line]);
                board.free[row * words + column / WORD] |= u32::from(is_free) << (column % WORD);
            }
        }
        for square in puzzle.blocked.iter() {
            watch.spend(1, || 0.0)?;
            let column = square.column as usize;
            board.free[square.row as usize * words + column / WORD] &= !(1 << (column % WORD));
        }
        for &row in &open {
            watch.spend(n, || 0.0)?;
            for column in ones(&board.free[row * words..][..words]) {
                lines(n, row, column).into_iter().for_each(|line| board.degrees[line] += 1);
            }
        }
        board.rows = board.in_order(&open)?;
        Ok(board)
    }

    /// Rows with far fewer squares than the rest come first, before others take those squares. Otherwise the rows that
    /// are filled at any time are spread evenly over the board, as the multiples of the golden ratio are.
    fn in_order(&self, open: &[usize]) -> Result<Vec<usize>, Error> {
        const GOLDEN_RATIO: u32 = 0x9e37_79b9;
        let mut turns = collect(0..open.len())?;
        turns.sort_unstable_by_key(|&turn| (turn as u32).wrapping_mul(GOLDEN_RATIO).wrapping_add(1 << 31));
        let mean = self.squares() / open.len().max(1);
        let urgency = |row: usize| if 4 * self.degrees[row] < mean { self.degrees[row] } else { usize::MAX };
        let mut keys = collect(turns.into_iter().zip(open).map(|(turn, &row)| (urgency(row), turn, row)))?;
        keys.sort_unstable();
        Ok(collect(keys.into_iter().map(|(.., row)| row))?)
    }

    pub fn free(&self, row: usize) -> &[u32] {
        &self.free[row * self.words..][..self.words]
    }

    /// How many free squares it has.
    pub fn squares(&self) -> usize {
        self.degrees[..self.n].iter().sum()
    }

    /// The most free squares in any row or column.
    pub fn widest_line(&self) -> usize {
        self.degrees[..2 * self.n].iter().copied().max().unwrap_or(0)
    }

    /// Sets a number for each square of a row, in whole words: 1 if it is free, and else 0.
    #[inline(always)]
    pub fn expand(&self, row: usize, numbers: &mut [f32]) {
        for (numbers, &word) in numbers.as_chunks_mut::<WORD>().0.iter_mut().zip(self.free(row)) {
            *numbers = std::array::from_fn(|bit| if word & 1 << bit != 0 { 1.0 } else { 0.0 });
        }
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub fn ones(words: &[u32]) -> impl Iterator<Item = usize> {
    words.iter().enumerate().flat_map(|(index, &word)| bits(word).map(move |bit| WORD * index + bit))
}
