//! A board during the exact search. `fields` and `trail` are the two ways to hold one.

use super::fields::Fields;
use super::free_squares::{Cell, FreeSquares};
use super::layout::Layout;
use super::trail::Trail;
use crate::backend::Backend;
use crate::error::Halt;
use fastrand::Rng;

/// What is left to do once every forced queen is placed.
#[derive(Clone, Copy)]
pub enum Next {
    /// A row or a column has no square left.
    Dead,
    Solved,
    /// A random square of the most urgent line, and how many squares that line has.
    Choice(Cell, u32),
}

pub enum Position<'a> {
    Fields(Fields<'a>),
    Trail(Trail<'a>),
}

/// Calls the method of that name on whichever kind it is.
macro_rules! either {
    ($position:ident.$method:ident($($argument:expr),*)) => {
        match $position {
            Self::Fields(fields) => fields.$method($($argument),*),
            Self::Trail(trail) => trail.$method($($argument),*),
        }
    };
}

impl<'a> Position<'a> {
    pub fn new(
        board: &'a FreeSquares,
        layout: Option<&'a Layout>,
        backend: Backend,
        rng: &mut Rng,
    ) -> Result<Self, Halt> {
        match layout {
            Some(layout) => Fields::new(layout, backend, rng).map(Self::Fields),
            None => Trail::new(board, backend, rng).map(Self::Trail),
        }
    }

    pub fn try_clone(&self) -> Result<Self, Halt> {
        match self {
            Self::Fields(fields) => fields.try_clone().map(Self::Fields),
            Self::Trail(trail) => trail.try_clone().map(Self::Trail),
        }
    }

    /// About how many steps of work a queen takes.
    pub fn steps_per_queen(&self) -> u64 {
        either!(self.steps_per_queen())
    }

    pub fn rows_left(&self) -> usize {
        either!(self.rows_left())
    }

    /// The queens of a solved position.
    pub fn queens(&self) -> Result<Vec<Cell>, Halt> {
        either!(self.queens())
    }

    /// Appends the free squares of a row, for which `cells` has room. A row that has its queen has none.
    pub fn add_free_cells(&self, row: usize, cells: &mut Vec<Cell>) {
        either!(self.add_free_cells(row, cells))
    }

    /// Places the chosen queen, if there is one, and then every forced queen. It adds its work to `steps`.
    #[inline]
    pub fn advance(&mut self, queen: Option<Cell>, rng: &mut Rng, steps: &mut u64) -> Next {
        either!(self.advance(queen, rng, steps))
    }

    /// Rules out a free square.
    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        either!(self.remove(cell))
    }

    /// Takes back all chosen queens but the first `depth`.
    #[inline]
    pub fn back_to(&mut self, depth: usize) {
        either!(self.back_to(depth))
    }
}
