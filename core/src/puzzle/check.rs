//! Checks an answer in linear time, and names the first thing wrong with it.

use super::{Notation, Puzzle, Square, distinct, wide};
use crate::bits::Bits;
use crate::error::{Counted, Error, ensure, error};
use crate::memory::{collect, filled, filled_slowly, sort_slowly};
use crate::progress::{Watch, unwatched};

impl Puzzle {
    /// Stands for "no queen" among a board's columns.
    pub(crate) const OPEN: u32 = u32::MAX;

    /// Whether `columns`, one for each row, solve this puzzle.
    ///
    /// A wrong board is [`NoSolution`](crate::ErrorKind::NoSolution), and the error names the squares.
    pub fn check<Column: Copy + TryInto<i64>>(&self, columns: &[Column]) -> Result<(), Error> {
        self.check_length(columns.len())?;
        for (row, column) in columns.iter().map(|&column| wide(column)).enumerate() {
            if !(0..self.size.into()).contains(&column) {
                return Err(error!(NoSolution, "the queen at row {row}, column {column} is off the board"));
            }
        }
        unwatched(|watch| {
            self.check_partial(Notation::FromZero, |row| wide(columns[row as usize]) as u32, watch)
        })
    }

    /// The columns of a board whose queens are placed, if they solve this puzzle.
    pub(crate) fn check_board(&self, board: &Self, notation: Notation) -> Result<Vec<u32>, Error> {
        self.check_size(board.size(), "rows")?;
        if self.is_plain() && board.is_a_small_solution() {
            return Ok(collect(board.queens.iter().map(|queen| queen.column))?);
        }
        unwatched(|watch| {
            let columns = board.placed_columns_as(notation, watch)?;
            let column_of = |row| columns[row as usize];
            // An attack is named before a missing queen.
            if let Some(row) = columns.iter().position(|&column| column == Self::OPEN) {
                board.check_partial(notation, column_of, watch)?;
                return Err(error!(NoSolution, "{} has no queen", notation.row(row as u32, self.size)));
            }
            self.check_partial(notation, column_of, watch)?;
            if !board.blocked.is_empty() {
                board.check_partial(notation, column_of, watch)?;
            }
            Ok(columns)
        })
    }

    /// An answer that has not n `items`, such as "columns", is wrong.
    #[inline]
    pub(crate) fn check_size(&self, count: usize, items: &str) -> Result<(), Error> {
        let n = self.size();
        let too = if count < n { "too few" } else { "too many" };
        ensure!(count == n, NoSolution, "the answer has {too} {items}: {count}, but the puzzle needs {n}");
        Ok(())
    }

    /// [`Self::check`], for a board that is given as text.
    #[doc(hidden)]
    pub fn columns_of(&self, text: &[u8]) -> Result<Vec<u32>, Error> {
        let board = Self::parse(text)?;
        self.check_length(board.size())?;
        self.check_board(&board, Notation::FromZero)
    }

    /// A quick test for the boards that come by the million: up to 32 wide, with their queens in order.
    fn is_a_small_solution(&self) -> bool {
        let n = self.size;
        if n > u32::BITS || self.queens.len() != self.size() || !self.blocked.is_empty() {
            return false;
        }
        let mut taken = [0u64; 3];
        for (row, queen) in (0..).zip(&self.queens) {
            taken[0] |= u64::from(queen.row == row) << queen.column;
            taken[1] |= 1 << (queen.column + row);
            taken[2] |= 1 << (queen.column + n - 1 - row);
        }
        taken.iter().all(|lines| lines.count_ones() == n)
    }

    /// Checks a board on which some rows may still be `OPEN`.
    pub(crate) fn check_partial(
        &self,
        notation: Notation,
        column_of: impl Fn(u32) -> u32,
        watch: &mut Watch,
    ) -> Result<(), Error> {
        let n = self.size;
        let queen = |row| Square { row, column: column_of(row) };
        let queens = || (0..n).map(queen).filter(|queen| queen.column != Self::OPEN);
        let lines = |square: Square| square.lines(n as usize);
        let mut taken = Bits::new_slowly(6 * self.size(), 0.0, watch)?;
        for second in queens() {
            watch.spend(1, || 0.0)?;
            for (kind, line) in lines(second).into_iter().enumerate().skip(1) {
                if taken.get(line) {
                    let first = queens().find(|&first| lines(first)[kind] == line).unwrap_or(second);
                    return Err(self.conflict(notation, first, second));
                }
                taken.toggle(line);
            }
        }
        for &placed in &self.queens {
            watch.spend(1, || 0.0)?;
            let moved = queen(placed.row);
            if moved != placed {
                let [placed, moved] = [placed, moved].map(|square| notation.square(square, n));
                return Err(error!(
                    NoSolution,
                    "the puzzle has a queen at {placed}, but the answer has it at {moved}"
                ));
            }
        }
        match self.blocked.under(queens(), |square| queen(square.row) == square, watch)? {
            Some(square) => Err(self.conflict(notation, square, square)),
            None => Ok(()),
        }
    }

    /// How many pairs of the placed queens share a row, a column or a diagonal, if every row has a queen.
    pub(crate) fn attacks(&self) -> Result<Option<u64>, Error> {
        if self.open_rows()? > 0 {
            return Ok(None);
        }
        let mut on_line = filled(6 * self.size(), 0u32)?;
        let mut pairs = 0;
        for line in self.queens.iter().flat_map(|queen| queen.lines(self.size())) {
            pairs += u64::from(on_line[line]);
            on_line[line] += 1;
        }
        Ok(Some(pairs))
    }

    /// Refuses a number of columns that is not n.
    #[doc(hidden)]
    pub fn check_length(&self, length: usize) -> Result<(), Error> {
        let columns = Counted(self.size(), "column");
        ensure!(
            length == self.size(),
            InvalidArgument,
            "the length is {length}, but a solution has {columns}"
        );
        Ok(())
    }

    /// For each row, its placed queen's column or `OPEN`.
    pub(crate) fn placed_columns(&self) -> Result<Vec<u32>, Error> {
        unwatched(|watch| self.placed_columns_slowly(watch))
    }

    pub(crate) fn placed_columns_slowly(&self, watch: &mut Watch) -> Result<Vec<u32>, Error> {
        self.placed_columns_as(Notation::FromZero, watch)
    }

    fn placed_columns_as(&self, notation: Notation, watch: &mut Watch) -> Result<Vec<u32>, Error> {
        let mut columns = filled_slowly(self.size(), Self::OPEN, 0.0, watch)?;
        for &queen in &self.queens {
            watch.spend(1, || 0.0)?;
            let column = std::mem::replace(&mut columns[queen.row as usize], queen.column);
            if column != Self::OPEN && column != queen.column {
                return Err(self.conflict(notation, Square { column, ..queen }, queen));
            }
        }
        Ok(columns)
    }

    /// Finds two queens that attack each other, or a queen on a blocked square, which it gives twice. A player wants to
    /// hear of these before any subtler fault.
    pub(crate) fn plain_conflict(&self, watch: &mut Watch) -> Result<Option<[Square; 2]>, Error> {
        let is_blocked = self.blocked.index_slowly(watch)?;
        for &queen in &self.queens {
            watch.spend(1, || 0.0)?;
            if is_blocked(queen) {
                return Ok(Some([queen; 2]));
            }
        }
        let queens = distinct(self.queens.iter().copied(), watch)?;
        let n = self.size();
        let mut keys = filled_slowly(queens.len(), 0, 0.0, watch)?;
        for kind in 0..4 {
            // A key is a queen's line, and below that its index.
            for ((key, queen), index) in keys.iter_mut().zip(&queens).zip(0u64..) {
                watch.spend(1, || 0.0)?;
                *key = (queen.lines(n)[kind] as u64) << u32::BITS | index;
            }
            sort_slowly(&mut keys, watch)?;
            if let Some(pair) = keys.windows(2).find(|pair| pair[0] >> u32::BITS == pair[1] >> u32::BITS) {
                return Ok(Some([pair[0], pair[1]].map(|key| queens[key as u32 as usize])));
            }
        }
        Ok(None)
    }

    /// The error for a `plain_conflict`.
    pub(crate) fn conflict(&self, notation: Notation, one: Square, other: Square) -> Error {
        let [first, second] = [one, other].map(|square| notation.square(square, self.size));
        let line = match (one.row == other.row, one.column == other.column) {
            (true, true) => return error!(NoSolution, "the queen at {first} stands on a blocked square"),
            (true, _) => "row",
            (_, true) => "column",
            _ => "diagonal",
        };
        error!(NoSolution, "the queens at {first} and at {second} attack each other along a {line}")
    }
}
