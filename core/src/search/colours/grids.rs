//! The four grids of a board, and the bits that stand for their diagonals.

use crate::bits::bits;
use crate::lines::diagonals;
use crate::search::parity::{Colour, Group, Side};
use crate::search::shards::colour_1::{Lines, MOST_LINES};
use crate::search::tasks::task::{Task, WIDEST};

/// A bit that stands for no diagonal, since a colour has at most 63 of those. Only an empty lane has it taken.
pub const ABSENT: u8 = 0;

/// The squares where one group of rows meets one group of columns.
#[derive(Clone, Copy)]
pub struct Grid {
    colour: Colour,
    pub row_group: Group,
    pub column_group: Group,
    height: usize,
    pub width: usize,
    /// By row, the free columns.
    pub free: [u16; MOST_LINES],
    /// By row and column, the bits of the square's two diagonals.
    pub diagonals: [[[u8; 2]; MOST_LINES]; MOST_LINES],
}

impl Grid {
    fn new(task: &Task, lines: &Lines, colour: Colour, column_side: Side) -> Self {
        let row_group = Group::rows(colour.rows_on(column_side));
        let column_group = Group::columns(column_side);
        let (rows, columns) = (&lines[row_group], &lines[column_group]);
        let mut grid = Self {
            colour,
            row_group,
            column_group,
            height: rows.len(),
            width: columns.len(),
            free: [0; MOST_LINES],
            diagonals: [[[0; 2]; MOST_LINES]; MOST_LINES],
        };
        let bit_of = diagonal_bits(task.n, colour);
        for (down, row) in rows.iter().map(|&row| usize::from(row)).enumerate() {
            for (across, column) in columns.iter().map(|&column| usize::from(column)).enumerate() {
                grid.free[down] |= ((task.free_squares[row] >> column & 1) as u16) << across;
                let [rising, falling] = diagonals(task.n, row, column);
                grid.diagonals[down][across] = [bit_of[0][rising], bit_of[1][falling]];
            }
        }
        grid
    }

    /// The grids by colour, and then by the side of their columns.
    pub fn all(task: &Task, lines: &Lines) -> [[Self; 2]; 2] {
        Colour::BOTH.map(|colour| Side::BOTH.map(|side| Self::new(task, lines, colour, side)))
    }

    pub fn with_free(self, free: [u16; MOST_LINES]) -> Self {
        Self { free, ..self }
    }

    /// This grid's share of a group of lines, of which the light queens use `light`.
    fn share(&self, light: u16, lines: usize) -> u16 {
        match self.colour {
            Colour::Light => light,
            Colour::Dark => light ^ ((1u32 << lines) - 1) as u16,
        }
    }

    pub fn rows(&self, light: u16) -> impl Iterator<Item = usize> + Clone + use<> {
        bits(self.share(light, self.height))
    }

    pub fn columns(&self, light: u16) -> u16 {
        self.share(light, self.width)
    }
}

/// Gives a bit to each diagonal of this colour. The result is indexed by slope, and then by diagonal.
/// Most pairs collide on the long diagonals, so those get the highest bits, by which lists are sorted.
fn diagonal_bits(n: usize, colour: Colour) -> [[u8; 2 * WIDEST]; 2] {
    let (mut bit_of, mut next, longest) = ([[ABSENT; 2 * WIDEST]; 2], u64::BITS as u8, n - 1);
    for away in 0..n {
        for (slope, bits) in bit_of.iter_mut().enumerate() {
            for diagonal in [longest - away, longest + away] {
                if Colour::BOTH[(diagonal + slope * longest) % 2] == colour && bits[diagonal] == ABSENT {
                    next -= 1;
                    bits[diagonal] = next;
                }
            }
        }
    }
    debug_assert!(next > ABSENT);
    bit_of
}
