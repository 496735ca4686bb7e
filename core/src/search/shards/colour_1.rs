//! The split `colour-1`. FROZEN: stored records depend on what every line and constant here does.
//!
//! A solution's *cell* is four sets: the open even rows, odd rows, even columns and odd columns that its queens on
//! light squares use. Cells with as many lines in each set form a *class*. A shard is some pairs of row sets. Its
//! count is the sum, over the cells of those pairs, of `weight` times the solutions in the cell.
//!
//! This file says only what a shard counts, and uses only integers, so that every machine agrees. `search::colours`
//! says how the cells are counted, and has the glossary.

use crate::error::Halt;
use crate::memory::{collect, push};
use crate::puzzle::Puzzle;
use crate::search::parity::Group::{self, EvenColumns, EvenRows, OddColumns, OddRows};
use crate::search::parity::Side;
use arrayvec::ArrayVec;
use std::ops::Range;

/// The most lines in one group.
pub const MOST_LINES: usize = 16;

/// The most sets of even rows in one band of a shard.
const BAND: usize = 32;
/// A pair of row sets takes as long as if it had this many more sets of columns.
const MARGIN: usize = 16;
/// A shard is this many pieces, from far apart, so that errors in their costs even out.
const PIECES_PER_SHARD: u128 = 2;

/// The open lines of each group. Odd lines count from the far edge, so that on an even board each
/// symmetry only exchanges groups.
pub type Lines = [ArrayVec<u8, MOST_LINES>; 4];

pub fn lines(puzzle: &Puzzle) -> Lines {
    Group::ALL.map(|group| {
        let is_taken = |line| {
            puzzle.queens.iter().any(|queen| line == if group.has_rows() { queen.row } else { queen.column })
        };
        let open = (0..puzzle.size() as u32)
            .filter(|&line| Side::of(line as usize) == group.side() && !is_taken(line));
        let mut lines = ArrayVec::from_iter(open.map(|line| line as u8));
        if group.side() == Side::Odd {
            lines.reverse();
        }
        lines
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Symmetry {
    /// Queens or blocked squares break it.
    None,
    /// n is odd. Flips reverse the sets, and transposing exchanges rows and columns. So the sets of
    /// even lines are those no greater than their reverses, and the columns' comes no later than the rows'.
    Odd,
    /// n is even. Mirroring exchanges the colours, so light has more queens. Four symmetries are left,
    /// which take each group to the even rows: their set comes last of the four.
    Even,
    /// The same, but the colours have as many queens. Complements lie in reverse order, so the even rows'
    /// set is in the later half, and no other is farther from the middle.
    Balanced,
}

pub struct Class {
    /// By group, each set as bits over `Lines`, in ascending order.
    pub sets: [Vec<u16>; 4],
    symmetry: Symmetry,
    even_lines: usize,
    /// The relative time of one cell.
    cost: u128,
}

pub fn classes(puzzle: &Puzzle, lines: &Lines) -> Result<Vec<Class>, Halt> {
    let sizes = lines.each_ref().map(ArrayVec::len);
    let mut classes = Vec::new();
    for even in 0..=sizes[EvenRows].min(sizes[EvenColumns]) {
        // The other even columns have dark queens, which take as many odd rows.
        let Some(odd) = (sizes[OddRows] + even).checked_sub(sizes[EvenColumns]) else { continue };
        let symmetry = match (2 * even).cmp(&sizes[EvenRows]) {
            _ if !puzzle.is_plain() => Symmetry::None,
            _ if puzzle.size() % 2 == 1 => Symmetry::Odd,
            std::cmp::Ordering::Less => continue,
            std::cmp::Ordering::Equal => Symmetry::Balanced,
            std::cmp::Ordering::Greater => Symmetry::Even,
        };
        let (light, dark) = (even + odd, (sizes[EvenRows] + sizes[OddRows]).saturating_sub(even + odd));
        if odd > sizes[OddColumns] || !has_room(lines, light.max(dark)) {
            continue;
        }
        let mut sets = [const { Vec::new() }; 4];
        for group in Group::ALL {
            let size = sizes[group];
            let members = [even, odd][group.side()];
            let is_kept = |set: u16| {
                symmetry != Symmetry::Odd || group.side() == Side::Odd || set <= reversed(set, size)
            };
            let all = (0..1u32 << size).map(|set| set as u16);
            sets[group] = collect(all.filter(|&set| set.count_ones() as usize == members && is_kept(set)))?;
        }
        let cost = cell_cost(light.max(dark) - light.min(dark), light + dark);
        push(&mut classes, Class { sets, symmetry, even_lines: sizes[EvenRows], cost })?;
    }
    Ok(classes)
}

/// Whether so many queens may stand on one colour. Their diagonals of one slope are at least 2 apart, so
/// those have a variance of at least (q² - 1) / 3. That is half the sum over both slopes, which equals the
/// rows' variance plus the columns'. And q lines vary most when they are the outermost on both sides.
fn has_room(lines: &Lines, queens: usize) -> bool {
    let most_scatter = |groups: &[ArrayVec<u8, MOST_LINES>]| {
        let mut all =
            ArrayVec::<u64, { 2 * MOST_LINES }>::from_iter(groups.iter().flatten().map(|&line| line.into()));
        all.sort_unstable();
        let scatter = |low: usize| {
            let chosen = || all[..low].iter().chain(&all[all.len() - (queens - low)..]);
            (queens as u64 * chosen().map(|line| line * line).sum::<u64>() - chosen().sum::<u64>().pow(2))
                as usize
        };
        (0..=queens).filter(|_| queens <= all.len()).map(scatter).max().unwrap_or(0)
    };
    // Each scatter is q² times a variance.
    3 * (most_scatter(&lines[..2]) + most_scatter(&lines[2..])) + queens.pow(2) >= queens.pow(4)
}

fn reversed(set: u16, size: usize) -> u16 {
    (u32::from(set.reverse_bits()) >> (MOST_LINES - size)) as u16
}

/// The relative time of a cell, in sixteenths. It grows with the `lead`: how many more queens one colour has.
fn cell_cost(lead: usize, queens: usize) -> u128 {
    (16 + 11 * lead * lead / queens.max(1)) as u128
}

impl Class {
    /// What most cells with this set of even rows weigh.
    pub fn usual_weight(&self, even_rows: usize) -> u32 {
        match self.symmetry {
            Symmetry::None => 1,
            Symmetry::Odd if self.is_palindrome(even_rows) => 4,
            _ => 8,
        }
    }

    /// The sets of `group` that make a cell with this set of even rows. Symmetry leaves out the others.
    /// The reach of a later set of even rows includes that of an earlier one.
    pub fn reach(&self, even_rows: usize, group: Group) -> Range<usize> {
        let count = self.sets[group].len();
        match self.symmetry {
            Symmetry::Balanced => (count - 1 - even_rows).min(even_rows + 1)..even_rows + 1,
            Symmetry::Even => 0..even_rows + 1,
            Symmetry::Odd if group == EvenColumns => 0..even_rows + 1,
            Symmetry::Odd | Symmetry::None => 0..count,
        }
    }

    /// Whether the cells with this set of another `group` may weigh less than usual.
    pub fn is_special(&self, even_rows: usize, group: Group, set: usize) -> bool {
        match self.symmetry {
            Symmetry::None => false,
            Symmetry::Odd => group == EvenColumns && (set == even_rows || self.is_palindrome(set)),
            Symmetry::Even | Symmetry::Balanced => self.is_tied(even_rows, set),
        }
    }

    fn is_palindrome(&self, set: usize) -> bool {
        self.sets[EvenRows][set] == reversed(self.sets[EvenRows][set], self.even_lines)
    }

    fn is_tied(&self, one: usize, other: usize) -> bool {
        one == other || self.symmetry == Symmetry::Balanced && one + other + 1 == self.sets[EvenRows].len()
    }

    /// How many solutions each solution in a cell stands for. The cell is given as the index of its set in each group.
    pub fn weight(&self, cell @ [even_rows, _, even_columns, _]: [usize; 4]) -> u32 {
        match self.symmetry {
            Symmetry::None => 1,
            Symmetry::Odd => {
                let fixed = [
                    self.is_palindrome(even_rows),
                    self.is_palindrome(even_columns),
                    even_rows == even_columns,
                ];
                8 >> fixed.into_iter().filter(|&is_fixed| is_fixed).count()
            }
            Symmetry::Even | Symmetry::Balanced => {
                match cell.iter().filter(|&&set| self.is_tied(even_rows, set)).count() {
                    // Three cells share the weight. It cannot be divided, so the last takes all.
                    3 => {
                        8 * u32::from(
                            self.images(cell).all(|image| image[EvenRows] != even_rows || image <= cell),
                        )
                    }
                    ties => 8 / ties as u32,
                }
            }
        }
    }

    /// The cells that the symmetries of an even board make of this one. A turn permutes the four groups.
    fn images(&self, cell: [usize; 4]) -> impl Iterator<Item = [usize; 4]> {
        let mirrored = [0, 1, 3, 2].map(|index| self.sets[EvenRows].len() - 1 - cell[index]);
        let cells =
            [cell, mirrored].into_iter().take(if self.symmetry == Symmetry::Balanced { 2 } else { 1 });
        cells.flat_map(|cell| (0..4).map(move |turn| [0, 1, 2, 3].map(|index: usize| cell[index ^ turn])))
    }

    /// The cells of one pair of row sets.
    pub fn cells(&self, even_rows: usize) -> usize {
        self.reach(even_rows, EvenColumns).len() * self.reach(even_rows, OddColumns).len()
    }

    /// The relative time of a pair of row sets.
    pub fn pair_cost(&self, even_rows: usize) -> u128 {
        let side = |group| (self.reach(even_rows, group).len() + MARGIN) as u128;
        self.cost * side(EvenColumns) * side(OddColumns)
    }

    /// The relative time of all the pairs that these sets make.
    pub fn cost(&self, even_rows: Range<usize>, odd_rows: &Range<usize>) -> u128 {
        even_rows
            .map(|even| self.pair_cost(even) * overlap(&self.reach(even, OddRows), odd_rows).len() as u128)
            .sum()
    }
}

pub fn overlap(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    let start = one.start.max(other.start);
    start..one.end.min(other.end).max(start)
}

/// The pairs of row sets in these ranges that are within `Class::reach`.
#[derive(Clone)]
pub struct Tile {
    pub class: usize,
    pub even_rows: Range<usize>,
    pub odd_rows: Range<usize>,
}

/// The tiles of shard `index` of `shards`.
///
/// Each class is cut into bands of even rows' sets, about as high as a piece will be wide, and each band
/// into strips of one odd rows' set. In that order, a strip belongs to the piece in which its cost starts.
pub fn tiles(classes: &[Class], index: u32, shards: u32) -> Result<Vec<Tile>, Halt> {
    const ALL: Range<usize> = 0..usize::MAX;
    let total: u128 = classes.iter().map(|class| class.cost(0..class.sets[EvenRows].len(), &ALL)).sum();
    let (index, shards) = (u128::from(index), u128::from(shards));
    let pieces = if shards == 1 { 1 } else { PIECES_PER_SHARD * shards };
    let piece_at = |cost: u128| cost * pieces / total;
    let is_mine = |piece: u128| piece % shards == index;
    let mut tiles = Vec::<Tile>::new();
    let mut spent = 0;
    for (number, class) in classes.iter().enumerate() {
        let mut end = class.sets[EvenRows].len();
        while end > 0 && class.cells(end - 1) > 0 {
            let height = (total / pieces / class.pair_cost(end - 1)).isqrt().clamp(1, BAND as u128) as usize;
            let band = end.saturating_sub(height)..end;
            let strips = class.reach(end - 1, OddRows);
            let after = spent + class.cost(band.clone(), &ALL);
            let (first, last) = (piece_at(spent), piece_at(after - 1));
            let next_of_mine = first + (index + shards - first % shards) % shards;
            if first == last && is_mine(first) {
                push(&mut tiles, Tile { class: number, even_rows: band.clone(), odd_rows: strips })?;
            } else if next_of_mine <= last {
                for strip in strips {
                    if is_mine(piece_at(spent)) {
                        match tiles.last_mut().filter(|tile| {
                            (tile.class, &tile.even_rows, tile.odd_rows.end) == (number, &band, strip)
                        }) {
                            Some(tile) => tile.odd_rows.end += 1,
                            None => push(
                                &mut tiles,
                                Tile { class: number, even_rows: band.clone(), odd_rows: strip..strip + 1 },
                            )?,
                        }
                    }
                    spent += class.cost(band.clone(), &(strip..strip + 1));
                }
            }
            (end, spent) = (band.start, after);
        }
    }
    Ok(tiles)
}
