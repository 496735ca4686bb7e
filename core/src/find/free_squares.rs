//! The free squares of a puzzle, line by line.
//!
//! Lines are numbered: the open rows, then the open columns, then the diagonals of both slopes.
//! Where few of many rows are open, only the diagonals with a free square get a number.
//! Each open row and column needs a queen; a diagonal merely allows one.

use crate::bits::Bits;
use crate::error::Halt;
use crate::lines::both_diagonals;
use crate::memory::{collect_slowly, filled, filled_slowly, push};
use crate::progress::Watch;
use crate::puzzle::{Puzzle, Square};
use std::ops::Range;

/// If a board has this many rows for each open row, only the diagonals with a free square are numbered. Far lower
/// values slow open boards down, and far higher ones waste memory on nearly full boards.
const SPARSE_FROM: usize = 16;

/// A free square, as the lines of its row and its column.
pub type Cell = [u16; 2];

pub struct FreeSquares {
    n: usize,
    /// For each open row and column, its place on the real board.
    positions: Vec<u32>,
    /// The diagonals that have a number, in order. It is `None` if all have one.
    numbered: Option<Vec<u32>>,
    /// The first line of the second slope.
    falling: usize,
    /// The cells of line `l` are `members[starts[l]..starts[l + 1]]`.
    starts: Vec<u32>,
    members: Vec<Cell>,
}

impl FreeSquares {
    /// `placed` has each row's column or `Puzzle::OPEN`, and is free of attacks.
    pub fn new(puzzle: &Puzzle, placed: &[u32], watch: &mut Watch) -> Result<Self, Halt> {
        let n = puzzle.size();
        let mut used = Bits::new_slowly(n, 0.0, watch)?;
        let mut attacked = Bits::new_slowly(4 * n, 0.0, watch)?;
        let mut positions = Vec::new();
        for (row, &column) in (0..).zip(placed) {
            watch.spend(1, || 0.0)?;
            if column == Puzzle::OPEN {
                push(&mut positions, row)?;
                continue;
            }
            used.toggle(column as usize);
            diagonals(n, Square { row, column }).into_iter().for_each(|diagonal| attacked.toggle(diagonal));
        }
        let open = positions.len();
        for column in 0..n as u32 {
            watch.spend(1, || 0.0)?;
            if !used.get(column as usize) {
                push(&mut positions, column)?;
            }
        }
        let mut is_blocked = filled(open * open, false)?;
        let (rows, columns) = positions.split_at(open);
        // With every row open, a line's place is its number.
        let line = |lines: &[u32], place: u32| {
            if open == n { Ok(place as usize) } else { lines.binary_search(&place) }
        };
        for square in puzzle.blocked.iter() {
            watch.spend(1, || 0.0)?;
            if let (Ok(row), Ok(column)) = (line(rows, square.row), line(columns, square.column)) {
                is_blocked[row * open + column] = true;
            }
        }
        let mut board = Self {
            n,
            positions,
            numbered: None,
            falling: 2 * open + 2 * n,
            starts: Vec::new(),
            members: Vec::new(),
        };
        let mut cells = Vec::new();
        for row in 0..open as u16 {
            watch.spend(open, || 0.0)?;
            for cell in (open as u16..2 * open as u16).map(|column| [row, column]) {
                if !is_blocked[usize::from(row) * open + usize::from(cell[1]) - open]
                    && !diagonals(n, board.square(cell)).iter().any(|&diagonal| attacked.get(diagonal))
                {
                    push(&mut cells, cell)?;
                }
            }
        }
        if n > SPARSE_FROM * open.max(SPARSE_FROM) {
            let mut has_cell = Bits::new_slowly(4 * n, 0.0, watch)?;
            cells
                .iter()
                .flat_map(|&cell| diagonals(n, board.square(cell)))
                .for_each(|diagonal| has_cell.set(diagonal));
            let numbered = collect_slowly(has_cell.ones().map(|diagonal| diagonal as u32), watch)?;
            board.falling = 2 * open + numbered.partition_point(|&diagonal| (diagonal as usize) < 2 * n);
            board.numbered = Some(numbered);
        }
        board.index_lines(&cells, watch)?;
        Ok(board)
    }

    /// A counting sort of the cells by line.
    fn index_lines(&mut self, cells: &[Cell], watch: &mut Watch) -> Result<(), Halt> {
        let diagonals = self.numbered.as_ref().map_or(4 * self.n, Vec::len);
        self.starts = filled(self.positions.len() + diagonals + 1, 0)?;
        for &cell in cells {
            watch.spend(1, || 0.0)?;
            self.lines(cell).into_iter().for_each(|line| self.starts[line] += 1);
        }
        for line in 1..self.starts.len() {
            self.starts[line] += self.starts[line - 1];
        }
        self.members = filled_slowly(4 * cells.len(), [0; 2], 0.0, watch)?;
        for chunk in cells.chunks(1 << 16) {
            watch.spend(chunk.len(), || 0.0)?;
            for &cell in chunk {
                for line in self.lines(cell) {
                    self.starts[line] -= 1;
                    self.members[self.starts[line] as usize] = cell;
                }
            }
        }
        Ok(())
    }

    pub fn open_rows(&self) -> usize {
        self.positions.len() / 2
    }

    pub fn line_count(&self) -> usize {
        self.starts.len() - 1
    }

    /// The rows, the columns, or the diagonals of one slope, as in `lines`.
    pub fn lines_of_kind(&self, kind: usize) -> Range<usize> {
        let open = self.open_rows();
        let starts = [0, open, 2 * open, self.falling, self.line_count()];
        starts[kind]..starts[kind + 1]
    }

    /// Where an open row or column lies on the real board.
    pub fn position(&self, line: usize) -> u32 {
        self.positions[line]
    }

    pub fn square(&self, cell: Cell) -> Square {
        let [row, column] = cell.map(|line| self.positions[usize::from(line)]);
        Square { row, column }
    }

    /// The cell's row, column and two diagonals.
    pub fn lines(&self, cell: Cell) -> [usize; 4] {
        let number = |diagonal: usize| match &self.numbered {
            None => diagonal,
            Some(numbered) => numbered.partition_point(|&other| (other as usize) < diagonal),
        };
        let [rising, falling] =
            diagonals(self.n, self.square(cell)).map(|diagonal| self.positions.len() + number(diagonal));
        [cell[0].into(), cell[1].into(), rising, falling]
    }

    /// The free cells of a line.
    pub fn cells(&self, line: usize) -> &[Cell] {
        &self.members[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    pub fn cell_count(&self) -> usize {
        self.members.len() / 4
    }
}

fn diagonals(n: usize, Square { row, column }: Square) -> [usize; 2] {
    both_diagonals(n, row as usize, column as usize)
}
