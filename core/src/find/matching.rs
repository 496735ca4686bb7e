//! The pigeonhole test. Every row needs a column and a diagonal of each slope to itself, and every
//! column needs such diagonals. If k lines must share fewer than k, a search would try all k!
//! orders before it noticed, but a bipartite matching sees it at once.

use super::free_squares::FreeSquares;
use crate::bits::Bits;
use crate::error::{Error, Halt, error};
use crate::memory::{collect, filled};
use crate::progress::Watch;
use std::fmt::{self, Display};
use std::ops::Range;

const NONE: usize = usize::MAX;

/// Fails if some lines have too little room. The error names them, counting from `base`.
pub fn check_room(board: &FreeSquares, base: u32, watch: &mut Watch) -> Result<(), Error> {
    const NAMES: [&str; 4] = ["row", "column", "diagonal", "diagonal"];
    let open = board.open_rows();
    if let Some(line) = (0..2 * open).find(|&line| board.cells(line).is_empty()) {
        let name = NAMES[line / open];
        let place = base + board.position(line);
        return Err(error!(
            NoSolution,
            "the puzzle has no solution: every square of {name} {place} is attacked or blocked"
        ));
    }
    for (mut needy, mut offered) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)] {
        let Some(mut lines) = crowded(board, board.lines_of_kind(needy), offered, watch)? else { continue };
        // If some rows lack columns, then some columns lack rows, and those may be fewer.
        if offered == 1
            && let Some(columns) = crowded(board, board.lines_of_kind(1), 0, watch)?
                .filter(|columns| columns.len() < lines.len())
        {
            (lines, needy, offered) = (columns, 1, 0);
        }
        let mut set = Bits::new(board.line_count())?;
        lines.iter().for_each(|&line| set.set(line));
        let lines = collect(set.ones())?;
        let room = lines.len() - 1;
        let list = LineRanges { board, base, lines: &lines };
        let needy = NAMES[needy];
        let offered = NAMES[offered];
        let plural = if room == 1 { "" } else { "s" };
        return Err(error!(
            NoSolution,
            "the puzzle has no solution: the free squares of {needy}s {list} lie on only {room} {offered}{plural}"
        ));
    }
    Ok(())
}

/// Prints as `0, 2-5, 9`, and is cut short if it is long.
struct LineRanges<'a> {
    board: &'a FreeSquares,
    base: u32,
    lines: &'a [usize],
}

impl Display for LineRanges<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const MOST_RUNS: usize = 8;
        let runs =
            self.lines.chunk_by(|&one, &next| self.board.position(one) + 1 == self.board.position(next));
        for (number, run) in runs.enumerate() {
            if number == MOST_RUNS {
                return write!(out, ", ... ({} in all)", self.lines.len());
            }
            write!(
                out,
                "{}{}",
                if number == 0 { "" } else { ", " },
                self.base + self.board.position(run[0])
            )?;
            run[1..]
                .last()
                .map_or(Ok(()), |&last| write!(out, "-{}", self.base + self.board.position(last)))?;
        }
        Ok(())
    }
}

/// Looks for k of the `needy` lines whose free squares lie on only k - 1 lines of another `kind`.
fn crowded(
    board: &FreeSquares,
    needy: Range<usize>,
    kind: usize,
    watch: &mut Watch,
) -> Result<Option<Vec<usize>>, Halt> {
    let mut partner = filled(board.line_count(), NONE)?;
    // For each offered line: the last search that reached it, and from which needy line.
    let mut reached = filled(board.line_count(), (NONE, NONE))?;
    let mut queue = Vec::new();
    queue.try_reserve_exact(needy.len())?;
    'next: for root in needy {
        queue.clear();
        queue.push(root);
        let mut head = 0;
        while let Some(&line) = queue.get(head) {
            head += 1;
            watch.spend(board.cells(line).len(), || 0.0)?;
            for mut offer in board.cells(line).iter().map(|&cell| board.lines(cell)[kind]) {
                if reached[offer].0 == root {
                    continue;
                }
                reached[offer] = (root, line);
                if partner[offer] != NONE {
                    queue.push(partner[offer]);
                    continue;
                }
                // Each line on the path back to the root takes the offer it reached, and frees its old one.
                while offer != NONE {
                    let taker = reached[offer].1;
                    partner[offer] = taker;
                    offer = std::mem::replace(&mut partner[taker], offer);
                }
                continue 'next;
            }
        }
        return Ok(Some(queue));
    }
    Ok(None)
}
