//! Counts symmetry classes by Burnside's lemma, which also checks a total modulo 8.
//!
//! For n > 1 no solution is its own reflection. So there are (total + P + 2R) / 8 classes, where a
//! half turn leaves P solutions unchanged and a quarter turn R. Both are small scalar searches.

use crate::bits::bits;
use crate::error::Halt;
use crate::lines::diagonals;
use crate::progress::Watch;
use crate::search::tasks::task::Task;

/// Returns P + 2R. Added to the total, that gives eight times the number of classes.
pub fn shortfall(n: usize, watch: &mut Watch) -> Result<u128, Halt> {
    if n == 1 {
        return Ok(7);
    }
    // An odd board has a queen on its centre. In the next row, mirroring pairs the left half with the right.
    let all = u64::MAX >> (64 - n);
    let centre = n as u64 % 2;
    let half_turns = HalfTurns { n, first_choices: all >> n.div_ceil(2) };
    let half = 2 * half_turns.count(n.div_ceil(2), all ^ centre << (n / 2), [centre << (n - 1); 2], watch)?;
    Ok(u128::from(half) + 2 * quarter_turns(Task::empty(n), watch)?)
}

struct HalfTurns {
    n: usize,
    first_choices: u64,
}

impl HalfTurns {
    /// Fills the lower half from `row` on. Each queen also takes the lines of its image in the upper half.
    fn count(
        &self,
        row: usize,
        open: u64,
        [rising, falling]: [u64; 2],
        watch: &mut Watch,
    ) -> Result<u64, Halt> {
        let n = self.n;
        if row == n {
            return Ok(1);
        }
        watch.spend(1, || 1.0)?;
        let [up, down] = diagonals(n, row, 0);
        // A queen on a longest diagonal would attack its own image.
        let free = open & !((rising | 1 << (n - 1)) >> up) & !((falling | 1 << (n - 1)) >> down);
        let with_image = |line: usize, last: usize| 1 << line | 1 << (last - line);
        let mut count = 0;
        for column in bits(if row == n.div_ceil(2) { free & self.first_choices } else { free }) {
            let taken =
                [rising | with_image(up + column, 2 * n - 2), falling | with_image(down + column, 2 * n - 2)];
            count += self.count(row + 1, open ^ with_image(column, n - 1), taken, watch)?;
        }
        Ok(count)
    }
}

/// The completions that a quarter turn leaves unchanged: each queen brings its images along.
fn quarter_turns(task: Task, watch: &mut Watch) -> Result<u128, Halt> {
    let Some(row) = bits(task.open_rows).min_by_key(|&row| task.free_squares[row].count_ones()) else {
        return Ok(1);
    };
    if task.rows_left() > 8 {
        watch.tick(|| 1.0)?;
    }
    let mut count = 0;
    for first in bits(task.free_squares[row]).map(|column| (row, column)) {
        let mut orbit = std::iter::successors(Some(first), |&(row, column)| {
            Some((column, task.n - 1 - row)).filter(|&next| next != first)
        });
        if let Some(child) = orbit.try_fold(task, |task, (row, column)| task.with_queen(row, column)) {
            count += quarter_turns(child, watch)?;
        }
    }
    Ok(count)
}
