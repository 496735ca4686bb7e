//! Counts one tile within a thread's memory.
//!
//! Making a list takes about as long as using it once. So the worker *holds* the lists of as many sets of odd rows as
//! it has room for. Each set of even rows then makes its own lists once, and meets all those that are held.
//!
//! If one list or the table of cells is too large, the tile is halved, and each half is a part.

use super::cells::{Cells, LONGEST_LIST, Layout};
use super::grids::Grid;
use super::part::{Part, Setting};
use super::row_lists::{ListMaker, RowLists, Stop, pair};
use super::tables::Tables;
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::push;
use crate::search::Poll;
use crate::search::parity::Colour;
use crate::search::parity::Group::{self, EvenRows, OddRows};
use crate::search::parity::Side::{self, Even, Odd};
use crate::search::shards::colour_1::{Class, Tile, overlap};
use std::ops::Range;

/// How many bytes a thread needs for each placement of its longest list. With less, it would pass its memory limit.
/// Making a list takes up to 130 of them, the lists of the even rows 40, the table 65, and the held lists the rest.
const BYTES_PER_PLACEMENT: usize = 400;
/// The table's share of those bytes, in cells of 5 bytes each.
const CELLS_PER_PLACEMENT: usize = 13;
/// The held lists' share of those bytes.
const HELD_PER_PLACEMENT: usize = 165;

pub struct Worker<'a> {
    backend: Backend,
    n: usize,
    grids: &'a [[Grid; 2]; 2],
    /// The most placements that a list may have.
    longest_list: usize,
    /// The class of the last tile.
    class: Option<usize>,
    /// For each side, the most sets of columns that a part of that class may have. It falls when a list is too long.
    widest: [usize; 2],
    maker: ListMaker,
    /// The lists of several sets of odd rows, and of the set of even rows that is passing them.
    held: Vec<RowLists>,
    passing: RowLists,
    cells: Cells,
}

impl<'a> Worker<'a> {
    pub fn new(backend: Backend, n: usize, grids: &'a [[Grid; 2]; 2], memory: usize) -> Self {
        let longest_list =
            (memory.saturating_sub(2 * Tables::BYTES) / BYTES_PER_PLACEMENT).clamp(1 << 8, LONGEST_LIST);
        Self {
            backend,
            n,
            grids,
            longest_list,
            class: None,
            widest: [usize::MAX; 2],
            maker: ListMaker::new(longest_list),
            held: Vec::new(),
            passing: RowLists::default(),
            cells: Cells::default(),
        }
    }

    /// Calls `add` for each pair of row sets, with its count and with the cost that it covered.
    pub fn count(
        &mut self,
        class: &Class,
        tile: &Tile,
        add: &mut dyn FnMut(u128, f64),
        poll: Poll,
    ) -> Result<(), Halt> {
        if self.class.replace(tile.class) != Some(tile.class) {
            self.widest = [usize::MAX; 2];
        }
        let mut parts = Vec::new();
        push(&mut parts, Part::whole(class, tile, self.grids))?;
        while let Some(mut part) = parts.pop() {
            let rest = if let Some(side) = self.too_wide(&part.layout(self.backend)) {
                part.halve_sets(Group::columns(side))
            } else {
                let setting = part.setting(self.backend, self.n, class, self.grids);
                match self.count_part(&setting, &mut part, &mut parts, add, poll) {
                    Ok(()) => continue,
                    Err(Stop::Halt(halt)) => return Err(halt),
                    Err(Stop::TooLong(colour, side)) => self.halve_list(&setting, &mut part, colour, side),
                }
            };
            push(&mut parts, rest)?;
            push(&mut parts, part)?;
        }
        Ok(())
    }

    /// The side whose sets of columns must be halved before the part can fit, if there is one.
    fn too_wide(&self, layout: &Layout) -> Option<Side> {
        let width = |side: Side| layout.sets[side].len();
        let wider = if width(Odd) > width(Even) { Odd } else { Even };
        let is_table_too_large = layout.len() > CELLS_PER_PLACEMENT * self.longest_list;
        Side::BOTH
            .into_iter()
            .find(|&side| width(side) > self.widest[side])
            .or(is_table_too_large.then_some(wider))
    }

    /// Counts a part. The sets of odd rows that cannot be held become a new part in `parts`.
    /// After a `Stop`, `part` is what is still to be counted.
    fn count_part(
        &mut self,
        setting: &Setting,
        part: &mut Part,
        parts: &mut Vec<Part>,
        add: &mut dyn FnMut(u128, f64),
        poll: Poll,
    ) -> Result<(), Stop> {
        let Setting { class, layout, .. } = setting;
        let held = self.hold(setting, &part.sets[OddRows], poll)?;
        if held.end < part.sets[OddRows].end {
            let mut rest = part.clone();
            rest.sets[OddRows].start = held.end;
            part.sets[OddRows].end = held.end;
            push(parts, rest).map_err(Halt::from)?;
        }
        while let Some(even_rows) = part.sets[EvenRows].clone().next() {
            let odd_sets = overlap(&held, &class.reach(even_rows, OddRows));
            let reach = Side::BOTH
                .map(|side| overlap(&layout.sets[side], &class.reach(even_rows, Group::columns(side))));
            if !odd_sets.is_empty() && reach.iter().all(|sets| !sets.is_empty()) {
                self.maker.make(setting, &mut self.passing, (Even, even_rows), &reach, poll)?;
                let share = (reach[Even].len() * reach[Odd].len()) as f64 / class.cells(even_rows) as f64;
                let cost = share * class.pair_cost(even_rows) as f64;
                for odd_rows in odd_sets {
                    let lists = [&self.passing, &self.held[odd_rows - held.start]];
                    add(
                        self.cells.count(self.backend, &pair(setting, [even_rows, odd_rows], lists), poll)?,
                        cost,
                    );
                }
            }
            part.sets[EvenRows].start += 1;
        }
        Ok(())
    }

    /// Makes the lists of as many of these sets of odd rows as there is room for, and returns those sets.
    fn hold(&mut self, setting: &Setting, sets: &Range<usize>, poll: Poll) -> Result<Range<usize>, Stop> {
        let room = HELD_PER_PLACEMENT * self.longest_list;
        let mut bytes: usize = self.held.iter().map(RowLists::bytes).sum();
        for (index, set) in sets.clone().enumerate() {
            if index == self.held.len() {
                push(&mut self.held, RowLists::default()).map_err(Halt::from)?;
                bytes += self.held[index].bytes();
            }
            bytes -= self.held[index].bytes();
            self.maker.make(setting, &mut self.held[index], (Odd, set), &setting.layout.sets, poll)?;
            bytes += self.held[index].bytes();
            // The lists after this one are left from an earlier part, and are kept only for their buffers.
            while bytes > room && self.held.len() > index + 1 {
                bytes -= self.held.pop().map_or(0, |lists| lists.bytes());
            }
            let has_room_for_another =
                bytes + self.held[index].bytes() <= room || self.held.len() > index + 1;
            if !has_room_for_another {
                return Ok(sets.start..set + 1);
            }
        }
        Ok(sets.clone())
    }

    /// Halves a part so that one of its lists gets shorter, and returns the other half.
    fn halve_list(&mut self, setting: &Setting, part: &mut Part, colour: Colour, side: Side) -> Part {
        let Grid { row_group, column_group, .. } = setting.grids[colour][side];
        if part.sets[column_group].len() > 1 {
            self.widest[side] = part.sets[column_group].len() - 1;
            part.halve_sets(column_group)
        } else if part.sets[row_group].len() > 1 {
            part.halve_sets(row_group)
        } else {
            part.halve_squares(setting, colour, side)
        }
    }
}
