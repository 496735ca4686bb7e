//! A part of a tile, and the ways to halve one that does not fit in memory.

use super::cells::Layout;
use super::grids::Grid;
use super::slices::words;
use crate::backend::Backend;
use crate::bits::bits;
use crate::search::parity::Group::{self, EvenColumns, OddColumns};
use crate::search::parity::{Colour, Side};
use crate::search::shards::colour_1::{Class, MOST_LINES, Tile};
use std::ops::Range;

/// Chooses the second colour's join. The sparse one is used if the numbers of queens on that colour's two grids have a
/// product above this times n. Any value gives the right count, and this one was the fastest.
const SPARSE_FROM: f64 = 1.65;

/// Some of the cells of a tile.
#[derive(Clone)]
pub struct Part {
    /// The sets of each group.
    pub sets: [Range<usize>; 4],
    /// The free squares of each grid, by colour and then by side.
    free: [[[u16; MOST_LINES]; 2]; 2],
}

/// What stays the same while a part is counted.
pub struct Setting<'a> {
    pub backend: Backend,
    pub class: &'a Class,
    pub grids: [[Grid; 2]; 2],
    pub layout: Layout,
    /// The colour with more queens, and whether it takes the sparse join.
    pub second: Colour,
    pub is_sparse: bool,
}

impl Part {
    pub fn whole(class: &Class, tile: &Tile, grids: &[[Grid; 2]; 2]) -> Self {
        let reach = |group| class.reach(tile.even_rows.end - 1, group);
        Self {
            sets: [tile.even_rows.clone(), tile.odd_rows.clone(), reach(EvenColumns), reach(OddColumns)],
            free: grids.each_ref().map(|grids| grids.map(|grid| grid.free)),
        }
    }

    pub fn layout(&self, backend: Backend) -> Layout {
        Layout { words: words(backend), sets: Side::BOTH.map(|side| self.sets[Group::columns(side)].clone()) }
    }

    pub fn setting<'a>(
        &self,
        backend: Backend,
        n: usize,
        class: &'a Class,
        grids: &[[Grid; 2]; 2],
    ) -> Setting<'a> {
        let grids = Colour::BOTH
            .map(|colour| Side::BOTH.map(|side| grids[colour][side].with_free(self.free[colour][side])));
        let queens_on = |grid: &Grid| grid.rows(class.sets[grid.row_group][0]).count();
        let queens = |colour: Colour| grids[colour].each_ref().map(queens_on);
        let total = |colour| queens(colour).iter().sum::<usize>();
        let second = if total(Colour::Dark) > total(Colour::Light) { Colour::Dark } else { Colour::Light };
        let is_sparse = queens(second).iter().product::<usize>() as f64 > SPARSE_FROM * n as f64;
        Setting { backend, class, grids, layout: self.layout(backend), second, is_sparse }
    }

    /// Keeps half the sets of a group, and returns the other half.
    pub fn halve_sets(&mut self, group: Group) -> Self {
        self.split_sets(group, self.sets[group].start + self.sets[group].len() / 2)
    }

    /// Keeps the sets of a group that come before `middle`, and returns the others.
    pub fn split_sets(&mut self, group: Group, middle: usize) -> Self {
        let mut rest = self.clone();
        self.sets[group].end = middle;
        rest.sets[group].start = middle;
        rest
    }

    /// Keeps half the free squares of one row of a grid, and returns the other half.
    /// This is the last resort, for a list that is too long with only one set of rows, even for one set of columns.
    pub fn halve_squares(&mut self, setting: &Setting, colour: Colour, side: Side) -> Self {
        let grid = &setting.grids[colour][side];
        let sets = |group: Group| &setting.class.sets[group][self.sets[group].clone()];
        let columns = sets(grid.column_group).iter().fold(0, |columns, &set| columns | grid.columns(set));
        let choices = |row: usize| grid.free[row] & columns;
        let mut rows = grid.rows(sets(grid.row_group)[0]);
        let row =
            rows.find(|&row| choices(row).count_ones() > 1).expect("a long list has a row with a choice");
        let half = bits(choices(row)).step_by(2).fold(0, |half, column| half | 1 << column);
        let mut rest = self.clone();
        self.free[colour][side][row] = half;
        rest.free[colour][side][row] = choices(row) ^ half;
        rest
    }
}
