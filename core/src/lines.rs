//! How the lines of a board are numbered.

/// The rising and the falling diagonal of a square. Each slope counts from 0 to 2n - 2, with the longest at n - 1.
#[inline(always)]
pub fn diagonals(n: usize, row: usize, column: usize) -> [usize; 2] {
    debug_assert!(row < n && column < n);
    [column + row, column + (n - 1 - row)]
}

/// The same in one numbering, below 4n.
#[inline(always)]
pub fn both_diagonals(n: usize, row: usize, column: usize) -> [usize; 2] {
    let [rising, falling] = diagonals(n, row, column);
    [rising, 2 * n + falling]
}

/// The row, the column and both diagonals in one numbering, below 6n.
#[inline(always)]
pub fn lines(n: usize, row: usize, column: usize) -> [usize; 4] {
    let [rising, falling] = both_diagonals(n, row, column);
    [row, n + column, 2 * n + rising, 2 * n + falling]
}
