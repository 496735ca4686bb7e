//! Counts one tile within a thread's memory.
//!
//! Making a list takes about as long as using it once. So the worker *holds* the lists of as many sets of odd rows as
//! it has room for. Each set of even rows then makes its own lists once, and meets all those that are held.
//!
//! If one list or the table of cells is too large, the tile is halved, and each half is a part. If an allocation is
//! refused, the worker lowers its own limit and goes on.

use super::cells::{Cells, Layout};
use super::grids::Grid;
use super::part::{Part, Setting};
use super::row_lists::{ListMaker, RowLists, Stop, pair};
use crate::backend::Backend;
use crate::error::Halt;
use crate::memory::push;
use crate::search::Poll;
use crate::search::parity::Colour;
use crate::search::parity::Group::{self, EvenRows, OddRows};
use crate::search::parity::Side::{self, Even, Odd};
use crate::search::shards::colour_1::{Class, Tile, overlap};
use crate::search::workers::Engine;
use std::ops::{Range, RangeInclusive};

/// With this many sets held, making lists is a small part of the work. More would only take memory, and delay the start.
const MOST_HELD: usize = 32;
/// The table may take one part in this many of the memory.
const TABLE_SHARE: usize = 3;
/// Its limit stays in this range, whatever the memory. The offsets of its cells must fit 32 bits.
const TABLE_BYTES: RangeInclusive<usize> = 1 << 14..=1 << 31;

pub struct Worker<'a> {
    backend: Backend,
    n: usize,
    grids: &'a [[Grid; 2]; 2],
    memory: usize,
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
        Self {
            backend,
            n,
            grids,
            memory,
            class: None,
            widest: [usize::MAX; 2],
            maker: ListMaker::default(),
            held: Vec::new(),
            passing: RowLists::default(),
            cells: Cells::default(),
        }
    }

    /// The bytes that it holds, once its table has room for a layout.
    fn bytes(&self, layout: &Layout) -> usize {
        let lists: usize = self.held.iter().chain([&self.passing]).map(RowLists::bytes).sum();
        lists + self.maker.bytes() + self.cells.bytes_for(layout)
    }

    /// Calls `add` again and again, with a part of the count and with the cost that it has covered.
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
            // With this room, no part can be lost. One is put off for each set of odd rows at most, and two by halving.
            parts.try_reserve(part.sets[OddRows].len() + 2)?;
            let rest = if let Some(side) = self.too_wide(&part.layout(self.backend)) {
                part.halve_sets(Group::columns(side))
            } else {
                let setting = part.setting(self.backend, self.n, class, self.grids);
                match self.count_part(&setting, &mut part, &mut parts, add, poll) {
                    Ok(()) => continue,
                    Err(Stop::Halt(Halt::OutOfMemory)) if self.memory > Engine::LEAST_MEMORY => {
                        let memory = self.memory.min(self.bytes(&setting.layout)) / 2;
                        *self = Self::new(self.backend, self.n, self.grids, memory.max(Engine::LEAST_MEMORY));
                        parts.push(part);
                        continue;
                    }
                    Err(Stop::Halt(halt)) => return Err(halt),
                    Err(Stop::TooLong(colour, side)) => self.halve_list(&setting, &mut part, colour, side),
                }
            };
            parts.extend([rest, part]);
        }
        Ok(())
    }

    /// The side whose sets of columns must be halved before the part can fit, if there is one.
    fn too_wide(&self, layout: &Layout) -> Option<Side> {
        let width = |side: Side| layout.sets[side].len();
        let wider = if width(Odd) > width(Even) { Odd } else { Even };
        let is_table_too_large = Cells::BYTES_EACH * layout.len()
            > (self.memory / TABLE_SHARE).clamp(*TABLE_BYTES.start(), *TABLE_BYTES.end());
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
        // A larger table may leave no room for the buffers that earlier parts have left.
        if self.bytes(layout) > self.memory {
            (self.maker, self.held, self.passing) = Default::default();
        }
        self.maker.memory = self.memory.saturating_sub(self.cells.bytes_for(layout));
        let mut ready = 0;
        while let Some(even_rows) = part.sets[EvenRows].clone().next() {
            let odd_sets = |part: &Part| overlap(&part.sets[OddRows], &class.reach(even_rows, OddRows));
            let reach = Side::BOTH
                .map(|side| overlap(&layout.sets[side], &class.reach(even_rows, Group::columns(side))));
            if !odd_sets(part).is_empty() && reach.iter().all(|sets| !sets.is_empty()) {
                self.maker.make(setting, &mut self.passing, (Even, even_rows), &reach, poll)?;
                ready = self.hold(setting, &part.sets[OddRows], ready, poll)?;
                let first_held = part.sets[OddRows].start;
                if ready < part.sets[OddRows].len() {
                    parts.push(part.split_sets(OddRows, first_held + ready));
                }
                let share = (reach[Even].len() * reach[Odd].len()) as f64 / class.cells(even_rows) as f64;
                let cost = share * class.pair_cost(even_rows) as f64;
                // A set of even rows is counted whole or not at all.
                let mut count = 0;
                for odd_rows in odd_sets(part) {
                    let lists = [&self.passing, &self.held[odd_rows - first_held]];
                    count +=
                        self.cells.count(self.backend, &pair(setting, [even_rows, odd_rows], lists), poll)?;
                    add(0, cost);
                }
                add(count, 0.0);
            }
            part.sets[EvenRows].start += 1;
        }
        Ok(())
    }

    /// Holds the lists of as many of these sets of odd rows as there is room and use for, and returns how many that is.
    /// It is at least one. So many are `ready` already.
    fn hold(
        &mut self,
        setting: &Setting,
        sets: &Range<usize>,
        mut ready: usize,
        poll: Poll,
    ) -> Result<usize, Stop> {
        let layout = &setting.layout;
        loop {
            // Lists after the ready ones are left from an earlier part, and are kept only for their buffers.
            while self.held.len() > 1 && self.bytes(layout) > self.memory {
                self.held.pop();
            }
            if self.held.len() < ready {
                return Ok(self.held.len());
            }
            let is_full = || {
                // The margin is for the passing lists that are still to come, as some are longer than the first.
                let last = self.held.last().map_or(0, RowLists::bytes);
                ready > 0 && ready == self.held.len() && self.bytes(layout) + 2 * last > self.memory
            };
            if ready == sets.len().min(MOST_HELD) || is_full() {
                return Ok(ready);
            } else if ready == self.held.len() {
                push(&mut self.held, RowLists::default()).map_err(Halt::from)?;
            }
            self.maker.make(setting, &mut self.held[ready], (Odd, sets.start + ready), &layout.sets, poll)?;
            ready += 1;
        }
    }

    /// Halves a part so that one of its lists gets shorter, and returns the other half.
    fn halve_list(&mut self, setting: &Setting, part: &mut Part, colour: Colour, side: Side) -> Part {
        let Grid { row_group, column_group, .. } = setting.grids[colour][side];
        if part.sets[column_group].len() > 1 && self.maker.needs_fewer_sets() {
            self.widest[side] = part.sets[column_group].len() - 1;
            part.halve_sets(column_group)
        } else if part.sets[row_group].len() > 1 {
            part.halve_sets(row_group)
        } else {
            part.halve_squares(setting, colour, side)
        }
    }
}
