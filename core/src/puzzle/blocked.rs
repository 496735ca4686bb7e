//! A puzzle's blocked squares. Those that were read from a grid take one bit each. All others are kept in a list.

use super::{Square, distinct};
use crate::bits::Bits;
use crate::error::{Error, Halt};
use crate::memory::{collect_slowly, push};
use crate::progress::{Watch, unwatched};

#[derive(Clone, Debug, Default)]
pub struct Blocked {
    /// The board's size, and its squares by rows. At least one is set.
    grid: Option<(usize, Bits)>,
    listed: Vec<Square>,
}

impl Blocked {
    pub fn from_grid(n: usize, squares: Option<Bits>) -> Self {
        Self { grid: squares.map(|squares| (n, squares)), ..Self::default() }
    }

    pub fn try_clone(&self, watch: &mut Watch) -> Result<Self, Error> {
        let grid = self.grid.as_ref().map(|(n, squares)| squares.try_clone().map(|squares| (*n, squares)));
        Ok(Self { grid: grid.transpose()?, listed: collect_slowly(self.listed.iter().copied(), watch)? })
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.grid.is_none() && self.listed.is_empty()
    }

    /// In no particular order, with any repeats.
    pub fn iter(&self) -> impl Iterator<Item = Square> + Clone {
        let in_grid = self.grid.iter().flat_map(|(n, squares)| {
            let n = *n as u32;
            squares.ones().map(move |index| Square { row: index as u32 / n, column: index as u32 % n })
        });
        in_grid.chain(self.listed.iter().copied())
    }

    pub fn add(&mut self, square: Square) -> Result<(), Error> {
        Ok(push(&mut self.listed, square)?)
    }

    pub fn take_back_last(&mut self) {
        self.listed.pop();
    }

    pub fn remove(&mut self, square: Square) {
        self.listed.retain(|&other| other != square);
        let is_in_grid = self.is_in_grid(square);
        if let Some((n, squares)) = self.grid.as_mut().filter(|_| is_in_grid) {
            squares.toggle(square.row as usize * *n + square.column as usize);
            self.grid.take_if(|(_, squares)| squares.ones().next().is_none());
        }
    }

    /// Those that are not in the grid.
    pub fn listed(&self) -> &[Square] {
        &self.listed
    }

    pub fn is_in_grid(&self, Square { row, column }: Square) -> bool {
        self.grid.as_ref().is_some_and(|(n, squares)| squares.get(row as usize * n + column as usize))
    }

    /// The first blocked square on which a queen stands, in time linear in the rows and the list.
    pub fn under(
        &self,
        queens: impl Iterator<Item = Square>,
        is_queen: impl Fn(Square) -> bool,
        watch: &mut Watch,
    ) -> Result<Option<Square>, Halt> {
        let in_grid = self.grid.as_ref().and_then(|_| { queens }.find(|&queen| self.is_in_grid(queen)));
        for &square in self.listed.iter().take_while(|_| in_grid.is_none()) {
            watch.spend(1, || 0.0)?;
            if is_queen(square) {
                return Ok(Some(square));
            }
        }
        Ok(in_grid)
    }

    /// A test for a square that takes logarithmic time.
    pub fn index(&self) -> Result<impl Fn(Square) -> bool + use<'_>, Halt> {
        unwatched(|watch| self.index_slowly(watch))
    }

    pub fn index_slowly<'a>(&'a self, watch: &mut Watch) -> Result<impl Fn(Square) -> bool + use<'a>, Halt> {
        let sorted = distinct(self.listed.iter().copied(), watch)?;
        Ok(move |square| self.is_in_grid(square) || sorted.binary_search(&square).is_ok())
    }
}
