//! The four grids of a board, and the bits that stand for their diagonals.

use crate::bits::bits;
use crate::lines::diagonals;
use crate::search::shards::colour_1::{EVEN_COLUMNS, GROUP, Lines, ODD_COLUMNS};
use crate::search::tasks::task::{Task, WIDEST};

/// No diagonal has this bit, as a colour has at most 63. A lane with no placement takes it, and all others.
pub const ABSENT: u8 = 0;

/// The squares where one group of rows meets one group of columns.
#[derive(Clone, Copy)]
pub struct Grid {
    /// `EVEN_ROWS` or `ODD_ROWS`, and `EVEN_COLUMNS` or `ODD_COLUMNS`.
    pub row_group: usize,
    pub column_group: usize,
    height: usize,
    pub width: usize,
    /// By row, the free columns.
    pub free: [u16; GROUP],
    /// By row and column, the bits of the square's two diagonals.
    pub diagonals: [[[u8; 2]; GROUP]; GROUP],
}

impl Grid {
    fn new(task: &Task, lines: &Lines, row_group: usize, column_group: usize) -> Self {
        let (rows, columns) = (&lines[row_group], &lines[column_group]);
        let (height, width) = (rows.len(), columns.len());
        let mut grid = Self {
            row_group,
            column_group,
            height,
            width,
            free: [0; GROUP],
            diagonals: [[[0; 2]; GROUP]; GROUP],
        };
        let bit_of = diagonal_bits(task.n, (row_group + column_group) % 2);
        for (down, row) in rows.iter().map(|&row| usize::from(row)).enumerate() {
            for (across, column) in columns.iter().map(|&column| usize::from(column)).enumerate() {
                grid.free[down] |= ((task.free_squares[row] >> column & 1) as u16) << across;
                let [rising, falling] = diagonals(task.n, row, column);
                grid.diagonals[down][across] = [bit_of[0][rising], bit_of[1][falling]];
            }
        }
        grid
    }

    /// By colour, light first: the grid on even columns, and that on odd ones.
    pub fn all(task: &Task, lines: &Lines) -> [[Self; 2]; 2] {
        [0, 1].map(|colour| {
            [EVEN_COLUMNS, ODD_COLUMNS].map(|columns| Self::new(task, lines, (columns + colour) % 2, columns))
        })
    }

    pub fn with_free(self, free: [u16; GROUP]) -> Self {
        Self { free, ..self }
    }

    /// This grid's share of a group of lines, of which the light queens use `light`.
    fn share(&self, light: u16, lines: usize) -> u16 {
        if self.row_group == self.column_group % 2 { light } else { light ^ ((1u32 << lines) - 1) as u16 }
    }

    pub fn rows(&self, light: u16) -> impl Iterator<Item = usize> + Clone + use<> {
        bits(self.share(light, self.height))
    }

    pub fn columns(&self, light: u16) -> u16 {
        self.share(light, self.width)
    }
}

/// By slope and diagonal, the bit of each that has this colour. Longer ones, on which most pairs collide, get higher bits.
fn diagonal_bits(n: usize, colour: usize) -> [[u8; 2 * WIDEST]; 2] {
    let (mut bit_of, mut next, longest) = ([[ABSENT; 2 * WIDEST]; 2], u64::BITS as u8, n - 1);
    for away in 0..n {
        for (slope, bits) in bit_of.iter_mut().enumerate() {
            for diagonal in [longest - away, longest + away] {
                if (diagonal + slope * longest) % 2 == colour && bits[diagonal] == ABSENT {
                    next -= 1;
                    bits[diagonal] = next;
                }
            }
        }
    }
    debug_assert!(next > ABSENT);
    bit_of
}
