//! The eight symmetries of the board, and the tasks that use them to search an eighth of it.
//!
//! `roots` is FROZEN, with all that it uses here, since the split `ring-1` starts from those tasks.

use crate::error::Halt;
use crate::memory::push;
use crate::search::tasks::task::{Task, WIDEST};
use std::ops::Range;

// `Task::images` is a set of these steps. Each doubles the boards that a completion stands for.
pub const MIRROR: u8 = 1;
pub const FLIP: u8 = 2;
pub const TRANSPOSE: u8 = 4;

const ALL: u8 = MIRROR | FLIP | TRANSPOSE;
/// For tasks that hold the turned boards themselves.
const BUT_HALF_TURNS: u8 = MIRROR | TRANSPOSE;
const BUT_TURNS: u8 = MIRROR;

/// Symmetry is used from this size on. On a smaller board, one task is faster than the many small ones that symmetry
/// makes.
pub const WORTHWHILE: usize = 12;
/// A root with at most this many open rows goes to the join whole, which is faster than cutting it. The join cannot
/// take more than `MAX_ROWS`.
const SMALL_ROOT: usize = 16;

/// Tasks whose completions and their `images` are every solution of a plain board, once each.
pub fn roots(n: usize) -> Result<Vec<Task>, Halt> {
    let empty = Task::empty(n);
    let mut tasks = Vec::new();
    if n < WORTHWHILE {
        push(&mut tasks, empty)?;
    } else if n % 2 == 1 && n - 1 <= SMALL_ROOT {
        cross(empty, &mut tasks)?;
    } else {
        ring(empty, &mut tasks)?;
    }
    Ok(tasks)
}

/// An odd board has a middle row and a middle column. Their queens are not equally far from the
/// centre, or they would share a diagonal. So one way of turning and mirroring the board puts the
/// row's queen on the left, and the column's below the centre and farther from it. This makes far
/// fewer tasks than the ring does, but is no faster once they must be cut.
fn cross(empty: Task, tasks: &mut Vec<Task>) -> Result<(), Halt> {
    let middle = empty.n / 2;
    for column in (0..middle).rev() {
        let mut task = Task { images: ALL, ..empty };
        task.confine_column(middle, |row| row > 2 * middle - column);
        task.with_queen(middle, column).map_or(Ok(()), |task| push(tasks, task))?;
    }
    // Or the two are one queen, which leaves the choice to the ring.
    empty.with_queen(middle, middle).map_or(Ok(()), |task| ring(task, tasks))
}

/// A ring of two rows and two columns runs beside the centre, and each of these lines holds a
/// queen. Turn and mirror the board until the one nearest to the middle of its line is on the top
/// line, left of the middle. Another can be as near only on the square that a turn takes the first
/// to, since the mirrored squares are attacked; the cases below choose among such turns.
///
/// ```text
///            near far
///       . . . l r . . .
///       . . . l r . . .
///       . . . l r . . .
/// near  t Q t + + t t t    top: its queen is the `first`, here 5 half squares off centre
/// far   b b b + + b b b    bottom, left and right: their queens are `tied` with it, or `beyond`
///       . . . l r . . .
///       . . . l r . . .
///       . . . l r . . .
/// ```
fn ring(board: Task, tasks: &mut Vec<Task>) -> Result<(), Halt> {
    let n = board.n;
    let near = n / 2 - 1;
    let far = n - n / 2;
    let bottoms = |task: Task| (0..n).filter_map(move |bottom| task.with_queen(far, bottom));
    let add = |task: Task, tasks: &mut Vec<Task>| match task.rows_left() {
        ..=SMALL_ROOT => push(tasks, task),
        _ => bottoms(task).try_for_each(|task| push(tasks, task)),
    };
    for first in (0..n.div_ceil(2)).rev() {
        let Some(task) = board.with_queen(near, first) else { continue };
        let nearest = board.off_centre(first);
        let beyond = nearest + 1..n;
        let tied = nearest..nearest + 1;
        let either = nearest..n;
        let confined = |[right, bottom, left]: [&Range<usize>; 3], images| {
            // Not `Task { images, ..task }`: in a closure, that crashes rustc 1.95.
            let mut task = task;
            task.images = images;
            task.confine_column(far, |row| right.contains(&board.off_centre(row)));
            task.confine_row(far, |column| bottom.contains(&board.off_centre(column)));
            task.confine_column(near, |row| left.contains(&board.off_centre(row)));
            task
        };
        if first == near {
            // Transposing leaves a queen on the ring's corner in place, so the other two decide.
            for mut task in bottoms(confined([&beyond, &beyond, &either], ALL)) {
                let bottom = usize::from(task.queens[far]);
                task.confine_column(far, |row| row > bottom);
                push(tasks, task)?;
            }
        } else if nearest == 0 {
            // Mirroring leaves a queen in the middle in place, so the bottom one decides.
            let mut task = confined([&beyond; 3], ALL);
            task.confine_row(far, |column| column < first);
            add(task, tasks)?;
        } else {
            for (lines, images) in [
                ([&either, &beyond, &beyond], ALL),
                ([&beyond, &tied, &beyond], BUT_HALF_TURNS),
                ([&tied, &tied, &beyond], ALL),
                ([&tied; 3], BUT_TURNS),
            ] {
                add(confined(lines, images), tasks)?;
            }
        }
    }
    Ok(())
}

/// Tasks in ascending order that hold the least board of every class. In such a board no queen
/// on an edge is nearer to a corner than the first row's queen is.
pub fn least_roots(n: usize) -> Result<Vec<Task>, Halt> {
    let mut tasks = Vec::new();
    for first in 0..n.div_ceil(2) {
        let mut task = Task::empty(n);
        let inside = |line| (first..n - first).contains(&line);
        task.confine_row(n - 1, inside);
        task.confine_column(0, inside);
        task.confine_column(n - 1, inside);
        if let Some(task) = task.with_queen(0, first) {
            push(&mut tasks, task)?;
        }
    }
    Ok(tasks)
}

/// Whether no image of the board comes before it.
pub fn is_least(board: &[u8]) -> bool {
    let transposed = &mut [0; WIDEST][..board.len()];
    for (row, &column) in board.iter().enumerate() {
        transposed[usize::from(column)] = row as u8;
    }
    let mirror = |column| board.len() as u8 - 1 - column;
    [board, transposed].into_iter().all(|image| {
        let own = || board.iter().copied();
        let image = || image.iter().copied();
        own().le(image())
            && own().le(image().rev())
            && own().le(image().map(mirror))
            && own().le(image().rev().map(mirror))
    })
}
