//! What the marks of a square grid mean.

use super::block::{Purpose, refusal};
use super::lex::*;
use crate::bits::Bits;
use crate::error::Error;
use crate::memory::push;
use crate::puzzle::{Puzzle, Square};

/// Takes the line and the cells of a row.
pub type Visit<'a> = &'a mut dyn FnMut(usize, &[u8]) -> Result<(), Error>;
/// Visits each row, from the top.
type Cells<'a> = dyn FnMut(Visit) -> Result<(), Error> + 'a;

/// `all` has the kinds of all its cells.
pub fn board(n: usize, all: Kinds, purpose: Purpose, rows: &mut Cells) -> Result<Puzzle, Error> {
    let lacks_a_queen = purpose.is_for_answers() && all & (QUEEN | ONE) == 0;
    let is_odd = all & (UNKNOWN | DARK) != 0 || all & (QUEEN | ONE) == QUEEN | ONE || lacks_a_queen;
    let other_queen = if is_odd { Census::of(rows)?.queen(n, all, lacks_a_queen)? } else { None };
    let star = if all & (FREE | UNKNOWN | LIGHT | DARK) == 0 { 0 } else { STAR };
    let blocking = if other_queen.is_some() { 0 } else { CROSS | HASH | star };
    let mut queens = Vec::new();
    let mut row = 0;
    queens.try_reserve_exact(n)?;
    let mut blocked = (all & blocking != 0).then(|| Bits::new(n * n)).transpose()?;
    let (queen, one) = other_queen.map_or((b'Q', b'1'), |mark| (mark, mark));
    rows(&mut |_, cells| {
        for column in memchr::memchr3_iter(queen, one, b'q', cells) {
            push(&mut queens, Square { row: row as u32, column: column as u32 })?;
        }
        if let Some(blocked) = &mut blocked {
            (row * n..)
                .zip(cells)
                .filter(|&(_, &cell)| kind(cell) & blocking != 0)
                .for_each(|(index, _)| blocked.set(index));
        }
        row += 1;
        Ok(())
    })?;
    Ok(Puzzle::from_grid(n, queens, blocked))
}

/// For each byte: how often it stands on either colour of a chessboard, and the first line that has it.
struct Census([([usize; 2], usize); 256]);

impl Census {
    fn of(rows: &mut Cells) -> Result<Self, Error> {
        let (mut census, mut row) = ([([0; 2], 0); 256], 0);
        rows(&mut |line, cells| {
            for (colour, &cell) in (row..).zip(cells) {
                let (counts, first_line) = &mut census[usize::from(cell)];
                counts[colour % 2] += 1;
                *first_line = if *first_line == 0 { line } else { *first_line };
            }
            row += 1;
            Ok(())
        })?;
        Ok(Self(census))
    }

    /// The marks of these kinds that the grid has, each with its counts and its first line.
    fn marks(&self, kinds: Kinds) -> impl Iterator<Item = (u8, [usize; 2], usize)> {
        let all = (0..=255).zip(&self.0).map(|(mark, &(counts, line))| (mark, counts, line));
        all.filter(move |&(mark, _, line)| line > 0 && kind(mark) & kinds != 0)
    }

    /// Refuses marks whose meaning is open, and gives the queen's mark if it is not a known one.
    fn queen(&self, n: usize, all: Kinds, lacks_a_queen: bool) -> Result<Option<u8>, Error> {
        let stands_n_times = self.marks(!FREE).find(|(_, [light, dark], _)| light + dark == n);
        if let Some((queen, ..)) = stands_n_times.filter(|_| lacks_a_queen && self.marks(!0).count() == 2) {
            return Ok(Some(queen));
        }
        let is_free = |counts: [usize; 2]| all & (FREE | LIGHT | DARK) == 0 && counts[0] + counts[1] > n;
        let rarest = self.marks(UNKNOWN).min_by_key(|(_, [light, dark], _)| light + dark);
        if let Some((mark, _, line)) =
            rarest.filter(|&(_, counts, _)| self.marks(UNKNOWN).count() > 1 || !is_free(counts))
        {
            return Err(refusal!(line, "has the unknown mark {:?}", excerpt(&[mark])));
        }
        if let (Some((.., queen)), Some((.., one))) = (self.marks(QUEEN).next(), self.marks(ONE).next()) {
            return Err(refusal!(queen.max(one), "mixes 1 and Q for queens; use one of them"));
        }
        let is_chequered =
            all & FREE == 0 && self.marks(LIGHT | DARK).all(|(_, counts, _)| counts.contains(&0));
        match self.marks(DARK).next().filter(|_| all & (FREE | LIGHT) != 0 && !is_chequered) {
            Some((.., line)) => Err(refusal!(
                line,
                "has dark squares that are not those of a chessboard; if they are blocked, write x"
            )),
            None => Ok(None),
        }
    }
}
