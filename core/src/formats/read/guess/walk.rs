//! Which of the rows ahead make a square.
//!
//! A row is *firm* if it can be nothing but a row. Others, such as `----` or a short word, count only if the square
//! needs them, or if the firm rows use their marks too.

use super::block::{Ahead, refusal};
use super::layout::{Layout, may_be_a_rule};
use super::lex::*;
use super::rows::TextRow;
use super::shape::{DATA_FROM, Shape};
use crate::error::{Counted, Error};

pub fn is_cells(row: &TextRow) -> bool {
    matches!(row.shape, Shape::Marks | Shape::Numbers)
}

fn is_decoration(row: &TextRow) -> bool {
    matches!(row.shape, Shape::Blank | Shape::Rule | Shape::Label)
}

/// The rows of cells from the first on, with their indices, up to any prose or wall.
pub fn run(rows: &[TextRow]) -> impl Iterator<Item = (usize, &TextRow)> + Clone {
    rows.iter()
        .enumerate()
        .take_while(|(_, row)| is_cells(row) || is_decoration(row))
        .filter(|(_, row)| is_cells(row))
}

/// A row that is as wide as the grid.
#[derive(Clone, Copy)]
pub struct Member {
    pub index: usize,
    /// Of its cells alone.
    pub kinds: Kinds,
    is_firm: bool,
}

#[derive(Default)]
pub struct Walk {
    pub n: usize,
    pub members: Vec<Member>,
    /// The kinds in the firm rows, and how many those are.
    pub firm: Kinds,
    firm_rows: usize,
    /// The row that stopped the walk short of n.
    pub misfit: Option<Error>,
    /// Whether a damaged row follows the n.
    has_more: bool,
}

fn is_firm(row: &TextRow, text: &[u8], kinds: Kinds, width: usize) -> bool {
    // `OQOO` is a row, but `noon` and `Hi...` are words.
    let is_no_word = match (kinds & UNKNOWN).count_ones() {
        0 => true,
        1 => width > if kinds & (QUEEN | CROSS | ZERO) != 0 { 2 } else { DATA_FROM } && kinds & KNOWN != 0,
        _ => false,
    };
    let is_a_size = matches!(text.trim_ascii(), b"10 10" | b"11 11");
    let is_an_ellipsis = row.is_worded && row.depth == 0 && kinds & PIECE == 0;
    is_no_word && !is_a_size && !is_an_ellipsis && row.kinds & !GAP != 0 && !may_be_a_rule(row)
}

impl Walk {
    /// Takes the rows that are as wide as the first, until it has clearly more than a board.
    pub fn down(ahead: Ahead, layout: Layout) -> Result<Option<Self>, Error> {
        let mut walk = Self::default();
        let mut scratch = Vec::new();
        for (index, row) in run(ahead.rows) {
            let n = walk.n;
            let count = walk.members.len();
            if count > 0 && walk.ends_above(ahead.rows, index) {
                break;
            }
            let is_a_frame =
                layout.has_bars != [false; 2] && may_be_a_rule(row) && row.kinds & DELIMITER == 0;
            match if is_a_frame { Ok(&[][..]) } else { layout.cells(row, ahead.text, &mut scratch)? } {
                Ok(cells) if !cells.is_empty() && (count == 0 || cells.len() == n) => {
                    let kinds = if row.kinds & GAP == 0 { row.kinds } else { kinds(cells) };
                    let is_firm = is_firm(row, row.text(ahead.text), kinds, cells.len());
                    walk.firm |= if is_firm { kinds } else { 0 };
                    (walk.n, walk.firm_rows) = (cells.len(), walk.firm_rows + usize::from(is_firm));
                    walk.members.try_reserve(if count == 0 {
                        ahead.rows.len().min(walk.n + 1)
                    } else {
                        1
                    })?;
                    walk.members.push(Member { index, kinds, is_firm });
                    continue;
                }
                _ if count == 0 => return Ok(None),
                Ok([]) => continue,
                _ if may_be_a_rule(row) && (walk.firm != 0 || layout.delimiter.is_some()) => continue,
                _ if count >= n => {
                    walk.has_more = row.kinds & DOT != 0 && (row.kinds & UNKNOWN).count_ones() < 2
                }
                Err(cell) => {
                    walk.misfit =
                        Some(refusal!(row.line, "has {:?} where one square should be", excerpt(cell)))
                }
                Ok(cells) => {
                    // If the next two rows agree, the first is the broken one.
                    let width = cells.len();
                    let next = run(&ahead.rows[index..]).nth(1).filter(|_| count == 1);
                    let next =
                        next.map(|(_, row)| layout.cells(row, ahead.text, &mut scratch)).transpose()?;
                    let is_first = next.is_some_and(|cells| cells.is_ok_and(|cells| cells.len() == width));
                    let (line, has, wide) =
                        if is_first { (ahead.rows[0].line, n, width) } else { (row.line, width, n) };
                    walk.misfit =
                        Some(refusal!(line, "has {}, but the board is {wide} wide", Counted(has, "square")));
                }
            }
            break;
        }
        Ok(Some(walk))
    }

    fn ends_above(&self, rows: &[TextRow], index: usize) -> bool {
        let n = self.n;
        let count = self.members.len();
        let [first, row] = [&rows[0], &rows[index]];
        let is_unlike = row.depth != first.depth
            || n < 3 && (row.kinds & DELIMITER == 0) != (first.kinds & DELIMITER == 0);
        // A blank line ends a whole grid, and also one that is cut short by another.
        let is_apart = rows[self.members[count - 1].index..index].iter().any(|row| row.shape == Shape::Blank);
        let is_spread = self.members[0].is_firm
            && self.members[1..].iter().take(2).any(|member| rows[member.index - 1].shape == Shape::Blank);
        let underline = usize::from(self.firm != 0 && self.members[0].kinds & self.firm == 0);
        let starts_another = || rows[index..].iter().take(n).take_while(|row| is_cells(row)).count() == n;
        self.firm_rows > n
            || count > 2 * n + 1
            || is_unlike
            || is_apart && (count >= n + underline && !is_spread || starts_another())
    }

    /// Whether the first row is a word, such as `noon`, whose letters the next row lacks.
    pub fn starts_with_a_word(&self) -> bool {
        let first = self.members[0];
        let unknown = self.members[0].kinds & UNKNOWN;
        let is_a_typo = self.members.len() == self.n && first.kinds & FREE != 0;
        let stands_alone = self.members.get(1).is_none_or(|next| next.kinds & unknown == 0);
        unknown != 0 && !first.is_firm && stands_alone && !is_a_typo
            || self.n < 3 && self.members.iter().any(|row| row.kinds & UNKNOWN != 0)
    }

    /// Leaves n of the rows, if there are more: first without those whose marks are alien, then without a heading.
    pub fn choose(&mut self, ahead: Ahead) -> Result<(), Error> {
        let n = self.n;
        let firm = self.firm;
        let members = &mut self.members;
        let is_alien =
            |row: &Member| firm != 0 && row.kinds & !firm != 0 && (row.kinds != ZERO || firm & !PIECE != 0);
        let first = members[0];
        let top = &ahead.rows[0];
        let aliens = members.iter().filter(|row| is_alien(row)).count();
        let is_heading = !first.is_firm
            && match top {
                // Markdown needs a heading above its rule, and an empty one is no row.
                _ if top.kinds & !GAP == 0 => ahead.rows.get(1).is_some_and(|row| {
                    row.kinds & DELIMITER != 0 && (may_be_a_rule(row) || row.shape == Shape::Rule)
                }),
                TextRow { is_worded: true, .. } => !ahead.rows[members[members.len() - 1].index].is_worded,
                _ => ahead.is_under_prose,
            };
        if aliens > 0 && members.len() - aliens >= n {
            members.retain(|row| !is_alien(row));
        } else if members.len() == n
            && (is_heading || self.has_more)
            && first.kinds == DASH
            && firm & (DOT | DASH) == DOT
        {
            return Err(refusal!(
                top.line,
                "may be an underline or a row; if it is a row, write it with dots"
            ));
        }
        let is_framed = |members: &[Member]| is_alien(&first) && members[n].kinds == first.kinds;
        if members.len() == n + 1 && is_heading && members[0].index == 0 && !is_framed(members) {
            members.remove(0);
        }
        let next = members.get(n).map(|next| next.index);
        members.truncate(n);
        match next.filter(|&next| run(&ahead.rows[next..]).take(n).count() < n) {
            Some(surplus) => Err(one_too_many(ahead.rows[surplus].line, n)),
            None => Ok(()),
        }
    }
}

pub fn one_too_many(line: usize, n: usize) -> Error {
    refusal!(line, "is one row too many for a board {n} wide")
}
