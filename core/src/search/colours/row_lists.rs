//! The two lists of one set of rows. One is on the even columns and one on the odd columns, so they differ in colour.
//! Each is stored in the form that the join of its colour reads.

use super::cells::{LONGEST_LIST, RowSets, Second};
use super::dense::{Paired, Seated, Seating};
use super::pace::Pace;
use super::part::Setting;
use super::placements::Placements;
use super::sparse::{Bunched, Sorted};
use crate::error::Halt;
use crate::search::Poll;
use crate::search::parity::Side::{self, Even, Odd};
use crate::search::parity::{Colour, Group};
use std::ops::Range;

enum List<Dense, Sparse> {
    Dense(Dense),
    Sparse(Sparse),
}

impl<Dense: Default, Sparse> Default for List<Dense, Sparse> {
    fn default() -> Self {
        Self::Dense(Dense::default())
    }
}

impl<Dense: Default, Sparse: Default> List<Dense, Sparse> {
    /// Gives the list the form for this join. If it has that form already, it keeps its buffers.
    fn for_join(&mut self, is_sparse: bool) -> &mut Self {
        match self {
            Self::Dense(_) if is_sparse => *self = Self::Sparse(Sparse::default()),
            Self::Sparse(_) if !is_sparse => *self = Self::default(),
            _ => {}
        }
        self
    }
}

#[derive(Default)]
pub struct RowLists {
    on_even_columns: List<Paired, Bunched>,
    on_odd_columns: List<Seated, Sorted>,
    /// For each of the two lists, the most placements that one set of columns has.
    longest: [usize; 2],
}

impl RowLists {
    pub fn bytes(&self) -> usize {
        let even = match &self.on_even_columns {
            List::Dense(paired) => paired.bytes(),
            List::Sparse(bunched) => bunched.bytes(),
        };
        let odd = match &self.on_odd_columns {
            List::Dense(seated) => seated.bytes(),
            List::Sparse(sorted) => sorted.bytes(),
        };
        size_of::<Self>() + even + odd
    }
}

/// Sorts the four lists of a set of even rows and a set of odd rows by their colour. `row_sets` numbers those sets.
pub fn pair<'a>(setting: &'a Setting, row_sets: [usize; 2], lists: [&'a RowLists; 2]) -> RowSets<'a> {
    // The rows that have the second colour on even columns have the first on odd ones, and the other way round.
    let (one, other) = (lists[setting.second.rows_on(Odd)], lists[setting.second.rows_on(Even)]);
    let (List::Dense(paired), List::Dense(seated)) = (&one.on_even_columns, &other.on_odd_columns) else {
        unreachable!("the first colour always takes the dense join");
    };
    let second = match (&other.on_even_columns, &one.on_odd_columns) {
        (List::Dense(paired), List::Dense(seated)) => Second::Dense(paired, seated),
        (List::Sparse(bunched), List::Sparse(sorted)) => Second::Sparse(bunched, sorted),
        _ => unreachable!("both lists of a colour are made for the same join"),
    };
    RowSets {
        class: setting.class,
        row_sets,
        layout: &setting.layout,
        first: (paired, seated),
        second,
        longest_first: [one.longest[Even], other.longest[Odd]],
        longest_second: [other.longest[Even], one.longest[Odd]],
    }
}

/// Why lists were not made.
pub enum Stop {
    /// The list of this colour, on the columns of this side, is too long.
    TooLong(Colour, Side),
    Halt(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

/// Makes lists, and keeps its buffers from one to the next.
#[derive(Default)]
pub struct ListMaker {
    /// The bytes for making a list, and for keeping those of one set of even rows and one of odd rows.
    pub memory: usize,
    placements: Placements,
    seating: Seating,
}

impl ListMaker {
    /// The most placements that a list of this colour may have. Where the sparse join is used, the first colour's lists
    /// are far shorter than the second's, and so get less room.
    fn longest_list(&self, setting: &Setting, colour: Colour) -> usize {
        /// The most bytes for each placement while a list is made, and while it is kept.
        const MAKING: usize = 36;
        const KEEPING: usize = 18;
        const FEWEST: usize = 1 << 8;
        let ratio = if setting.is_sparse { 4 } else { 1 };
        let longest = self.memory / (MAKING + 2 * KEEPING + 2 * KEEPING / ratio);
        (if colour == setting.second { longest } else { longest / ratio }).clamp(FEWEST, LONGEST_LIST)
    }

    /// After `Stop::TooLong`, whether fewer sets of columns could make the list short enough.
    pub fn needs_fewer_sets(&self) -> bool {
        !self.placements.failed_at_once()
    }

    pub fn bytes(&self) -> usize {
        self.placements.bytes() + self.seating.bytes()
    }

    /// Makes the lists of one set of rows. Only the sets of columns within `reach` get placements.
    pub fn make(
        &mut self,
        setting: &Setting,
        lists: &mut RowLists,
        (row_side, set): (Side, usize),
        reach: &[Range<usize>; 2],
        poll: Poll,
    ) -> Result<(), Stop> {
        let rows = setting.class.sets[Group::rows(row_side)][set];
        for side in Side::BOTH {
            let colour = Colour::of(row_side, side);
            match self.make_one(setting, lists, (colour, side), rows, &reach[side], &mut Pace::new(poll)) {
                Err(Halt::TooBig) => return Err(Stop::TooLong(colour, side)),
                made => made?,
            }
            poll()?;
        }
        Ok(())
    }

    fn make_one(
        &mut self,
        setting: &Setting,
        lists: &mut RowLists,
        (colour, side): (Colour, Side),
        rows: u16,
        reach: &Range<usize>,
        pace: &mut Pace,
    ) -> Result<(), Halt> {
        let most = self.longest_list(setting, colour);
        let most_partial = self.longest_list(setting, setting.second) / 4;
        let Self { placements, seating, .. } = self;
        let &Setting { backend, class, ref layout, .. } = setting;
        let grid = &setting.grids[colour][side];
        let columns = layout.sets[side]
            .clone()
            .map(|set| reach.contains(&set).then(|| class.sets[grid.column_group][set]));
        placements.list(grid, rows, columns, [most, most_partial], pace)?;
        lists.longest[side] = placements.by_set().map(<[_]>::len).max().unwrap_or(0);

        let is_sparse = setting.is_sparse && colour == setting.second;
        match side {
            Even => match lists.on_even_columns.for_join(is_sparse) {
                List::Dense(paired) => paired.fill(backend, grid, rows, placements, most, pace),
                List::Sparse(bunched) => bunched.fill(backend, grid, rows, placements, pace),
            },
            Odd => match lists.on_odd_columns.for_join(is_sparse) {
                List::Dense(seated) => seated.fill(backend, placements, seating, most, pace),
                List::Sparse(sorted) => sorted.fill(backend, placements, |set| layout.row(set), pace),
            },
        }
    }
}
