//! Counts one tile within a thread's memory.
//!
//! Making a list takes about as long as using it once. So the lists of as many odd rows' sets as fit are
//! held, and each even rows' set makes its own once and meets them all. If one list or the table of cells
//! is too large, the tile is halved by its sets of columns, and as a last resort by the squares of a row.

use super::cells::{Cells, LONGEST_LIST, Layout, RowSets, Second};
use super::dense::{Paired, Seated, Seating};
use super::grids::Grid;
use super::pace::Pace;
use super::placements::Placements;
use super::slices::words;
use super::sparse::{Bunched, Sorted};
use super::tables::Tables;
use crate::backend::Backend;
use crate::bits::bits;
use crate::error::Halt;
use crate::memory::push;
use crate::search::Poll;
use crate::search::shards::colour_1::{
    Class, EVEN_COLUMNS, EVEN_ROWS, GROUP, ODD_COLUMNS, ODD_ROWS, Tile, overlap,
};
use std::ops::Range;

/// Tunable, from the sum of its parts. A thread's bytes for each placement of its longest list. Making a list takes up to 130 of them,
/// an even rows' set up to 40, and the table of cells 65. The rest holds the odd rows' lists.
const BYTES_PER_PLACEMENT: usize = 400;
const CELLS_PER_PLACEMENT: usize = 13;
const HELD_PER_PLACEMENT: usize = 165;
/// Tunable, any number. The sparse join wins where the product of a colour's two numbers of queens is more than this times n.
const SPARSE_FROM: f64 = 1.65;

/// Some of the cells of a tile.
#[derive(Clone)]
struct Part {
    /// By group, the sets.
    sets: [Range<usize>; 4],
    /// By colour and grid, the free squares.
    free: [[[u16; GROUP]; 2]; 2],
}

/// The two lists of one set of rows: one of each colour. That on even columns is `paired` or `bunched`, and that on odd
/// ones `seated` or `sorted`, by the join of its colour. The other two are empty.
#[derive(Default)]
struct RowLists {
    paired: Paired,
    bunched: Bunched,
    seated: Seated,
    sorted: Sorted,
    /// In each, the most placements of one set of columns.
    longest: [usize; 2],
}

impl RowLists {
    fn bytes(&self) -> usize {
        size_of::<Self>()
            + self.paired.bytes()
            + self.bunched.bytes()
            + self.seated.bytes()
            + self.sorted.bytes()
    }
}

/// Why a part was not finished.
enum Stop {
    /// The list of this colour and grid is too long.
    TooLong(usize, usize),
    Halt(Halt),
}

impl From<Halt> for Stop {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

/// What stays the same through a part.
struct Setting<'a> {
    backend: Backend,
    class: &'a Class,
    grids: [[Grid; 2]; 2],
    layout: Layout,
    /// The colour with more queens, and whether it takes the sparse join.
    second: usize,
    is_sparse: bool,
    longest_list: usize,
}

pub struct Worker<'a> {
    backend: Backend,
    n: usize,
    grids: &'a [[Grid; 2]; 2],
    longest_list: usize,
    /// The class last counted, and the most sets of even and of odd columns that have fitted in it.
    widths: (usize, [usize; 2]),
    scratch: (Placements, Seating),
    held: Vec<RowLists>,
    passing: RowLists,
    cells: Cells,
}

impl<'a> Worker<'a> {
    pub fn new(backend: Backend, n: usize, grids: &'a [[Grid; 2]; 2], memory: usize) -> Self {
        let longest_list =
            (memory.saturating_sub(2 * Tables::BYTES) / BYTES_PER_PLACEMENT).clamp(1 << 8, LONGEST_LIST);
        let (scratch, held, passing, cells) = Default::default();
        Self { backend, n, grids, longest_list, widths: (usize::MAX, [0; 2]), scratch, held, passing, cells }
    }

    /// Calls `add` with each pair of row sets' count, and the cost that it covered.
    pub fn count(
        &mut self,
        class: &Class,
        tile: &Tile,
        add: &mut dyn FnMut(u128, f64),
        poll: Poll,
    ) -> Result<(), Halt> {
        if self.widths.0 != tile.class {
            self.widths = (tile.class, [usize::MAX; 2]);
        }
        let reach = |group| class.reach(tile.even_rows.end - 1, group);
        let sets = [tile.even_rows.clone(), tile.odd_rows.clone(), reach(EVEN_COLUMNS), reach(ODD_COLUMNS)];
        let mut parts = Vec::new();
        push(
            &mut parts,
            Part { sets, free: self.grids.each_ref().map(|grids| grids.map(|grid| grid.free)) },
        )?;
        while let Some(mut part) = parts.pop() {
            let layout = Layout {
                words: words(self.backend),
                sets: [EVEN_COLUMNS, ODD_COLUMNS].map(|group| part.sets[group].clone()),
            };
            let too_wide = (0..2).find(|&side| layout.sets[side].len() > self.widths.1[side]);
            let wider = usize::from(layout.sets[1].len() > layout.sets[0].len());
            let rest = if let Some(side) =
                too_wide.or((layout.len() > CELLS_PER_PLACEMENT * self.longest_list).then_some(wider))
            {
                halve_sets(&mut part, EVEN_COLUMNS + side)
            } else {
                let setting = self.setting(class, &part, layout);
                match self.count_part(&setting, &mut part, &mut parts, add, poll) {
                    Ok(()) => continue,
                    Err(Stop::Halt(halt)) => return Err(halt),
                    Err(Stop::TooLong(colour, side)) => self.halve_list(&setting, &mut part, colour, side)?,
                }
            };
            push(&mut parts, rest)?;
            push(&mut parts, part)?;
        }
        Ok(())
    }

    fn setting<'c>(&self, class: &'c Class, part: &Part, layout: Layout) -> Setting<'c> {
        let grids = [0, 1]
            .map(|colour| [0, 1].map(|side| self.grids[colour][side].with_free(part.free[colour][side])));
        let queens = grids
            .each_ref()
            .map(|grids| grids.each_ref().map(|grid| grid.rows(class.sets[grid.row_group][0]).count()));
        let second = usize::from(queens[1][0] + queens[1][1] > queens[0][0] + queens[0][1]);
        let is_sparse = (queens[second][0] * queens[second][1]) as f64 > SPARSE_FROM * self.n as f64;
        Setting {
            backend: self.backend,
            class,
            grids,
            layout,
            second,
            is_sparse,
            longest_list: self.longest_list,
        }
    }

    /// After a `Stop`, `part` is what is left of it. Odd rows' sets that did not fit become a part of their own.
    fn count_part(
        &mut self,
        setting: &Setting,
        part: &mut Part,
        parts: &mut Vec<Part>,
        add: &mut dyn FnMut(u128, f64),
        poll: Poll,
    ) -> Result<(), Stop> {
        let Setting { class, layout, second, is_sparse, .. } = setting;
        let held = self.hold(setting, &part.sets[ODD_ROWS], poll)?;
        if held.end < part.sets[ODD_ROWS].end {
            let mut rest = part.clone();
            (rest.sets[ODD_ROWS].start, part.sets[ODD_ROWS].end) = (held.end, held.end);
            push(parts, rest).map_err(Halt::from)?;
        }
        while let Some(even_rows) = part.sets[EVEN_ROWS].clone().next() {
            let odd_sets = overlap(&held, &class.reach(even_rows, ODD_ROWS));
            let reach =
                [0, 1].map(|side| overlap(&layout.sets[side], &class.reach(even_rows, EVEN_COLUMNS + side)));
            if !odd_sets.is_empty() && reach.iter().all(|sets| !sets.is_empty()) {
                setting.make(&mut self.passing, EVEN_ROWS, even_rows, &reach, &mut self.scratch, poll)?;
                for odd_rows in odd_sets {
                    let (even, odd) = (&self.passing, &self.held[odd_rows - held.start]);
                    // Light queens on even rows stand on even columns.
                    let (one, other) = if *second == 0 { (odd, even) } else { (even, odd) };
                    let pair = RowSets {
                        class,
                        row_sets: [even_rows, odd_rows],
                        layout,
                        first: (&one.paired, &other.seated),
                        second: match is_sparse {
                            true => Second::Sparse(&other.bunched, &one.sorted),
                            false => Second::Dense(&other.paired, &one.seated),
                        },
                        longest: [[one.longest[0], other.longest[1]], [other.longest[0], one.longest[1]]],
                    };
                    let share = (reach[0].len() * reach[1].len()) as f64 / class.cells(even_rows) as f64;
                    add(
                        self.cells.count(self.backend, &pair, poll)?,
                        share * class.pair_cost(even_rows) as f64,
                    );
                }
            }
            part.sets[EVEN_ROWS].start += 1;
        }
        Ok(())
    }

    /// Makes the lists of the first so many of these odd rows' sets, and says of which.
    fn hold(&mut self, setting: &Setting, sets: &Range<usize>, poll: Poll) -> Result<Range<usize>, Stop> {
        let room = HELD_PER_PLACEMENT * self.longest_list;
        let mut bytes: usize = self.held.iter().map(RowLists::bytes).sum();
        for (index, set) in sets.clone().enumerate() {
            if index == self.held.len() {
                push(&mut self.held, RowLists::default()).map_err(Halt::from)?;
                bytes += self.held[index].bytes();
            }
            bytes -= self.held[index].bytes();
            setting.make(
                &mut self.held[index],
                ODD_ROWS,
                set,
                &setting.layout.sets,
                &mut self.scratch,
                poll,
            )?;
            bytes += self.held[index].bytes();
            while bytes > room && self.held.len() > index + 1 {
                bytes -= self.held.pop().map_or(0, |lists| lists.bytes());
            }
            if bytes + self.held[index].bytes() > room && self.held.len() == index + 1 {
                return Ok(sets.start..set + 1);
            }
        }
        Ok(sets.clone())
    }

    /// Returns the other half.
    fn halve_list(
        &mut self,
        setting: &Setting,
        part: &mut Part,
        colour: usize,
        side: usize,
    ) -> Result<Part, Halt> {
        let grid = &setting.grids[colour][side];
        if part.sets[grid.column_group].len() > 1 {
            self.widths.1[side] = part.sets[grid.column_group].len() - 1;
            return Ok(halve_sets(part, grid.column_group));
        } else if part.sets[grid.row_group].len() > 1 {
            return Ok(halve_sets(part, grid.row_group));
        }
        let [rows, columns] = [grid.row_group, grid.column_group]
            .map(|group| setting.class.sets[group][part.sets[group].start]);
        let choices = |row: usize| grid.free[row] & grid.columns(columns);
        let row = grid.rows(rows).find(|&row| choices(row).count_ones() > 1).ok_or(Halt::Panicked)?;
        let half = bits(choices(row)).step_by(2).fold(0, |half, column| half | 1 << column);
        let mut rest = part.clone();
        (part.free[colour][side][row], rest.free[colour][side][row]) = (half, choices(row) ^ half);
        Ok(rest)
    }
}

/// Returns the other half.
fn halve_sets(part: &mut Part, group: usize) -> Part {
    let (middle, mut rest) = (part.sets[group].start + part.sets[group].len() / 2, part.clone());
    (part.sets[group].end, rest.sets[group].start) = (middle, middle);
    rest
}

impl Setting<'_> {
    /// Makes the lists of one set of rows, for the sets of columns within `reach`.
    fn make(
        &self,
        lists: &mut RowLists,
        group: usize,
        set: usize,
        reach: &[Range<usize>; 2],
        (placements, seating): &mut (Placements, Seating),
        poll: Poll,
    ) -> Result<(), Stop> {
        let (rows, layout) = (self.class.sets[group][set], &self.layout);
        for (side, reach) in reach.iter().enumerate() {
            // Light queens on even rows stand on even columns.
            let colour = (group + side) % 2;
            let (grid, is_sparse) = (&self.grids[colour][side], self.is_sparse && colour == self.second);
            let columns = layout.sets[side]
                .clone()
                .map(|set| reach.contains(&set).then(|| self.class.sets[grid.column_group][set]));
            let pace = &mut Pace::new(poll);
            let made = placements.list(grid, rows, columns, self.longest_list, pace).and_then(|()| {
                lists.longest[side] = placements.by_set().map(<[_]>::len).max().unwrap_or(0);
                match (side, is_sparse) {
                    (0, false) => lists.bunched = Bunched::default(),
                    (0, true) => lists.paired = Paired::default(),
                    (_, false) => lists.sorted = Sorted::default(),
                    (_, true) => lists.seated = Seated::default(),
                }
                match (side, is_sparse) {
                    (0, false) => lists.paired.fill(self.backend, grid, rows, placements, pace),
                    (0, true) => lists.bunched.fill(self.backend, grid, rows, placements, pace),
                    (_, false) => {
                        lists.seated.fill(self.backend, placements, seating, self.longest_list, pace)
                    }
                    (_, true) => lists.sorted.fill(self.backend, placements, |set| layout.row(set), pace),
                }
            });
            made.and_then(|()| poll()).map_err(|halt| {
                if halt == Halt::TooBig { Stop::TooLong(colour, side) } else { halt.into() }
            })?;
        }
        Ok(())
    }
}
