//! Grids: a row on each line, all rows in one, and FEN.

use super::block::{Ahead, Block, Form, Reading, refusal};
use super::layout::{Layout, may_be_a_rule};
use super::lex::*;
use super::marks;
use super::rows::TextRow;
use super::shape::{DATA_FROM, Shape, edge};
use super::walk::{Member, Walk, is_cells, one_too_many, run};
use crate::error::{Counted, Error, error};
use crate::limits::MAX_GRID_N;
use crate::memory::{collect, push};

/// A grid, with any numbers above and below it.
pub fn read(ahead: Ahead) -> Result<Option<Block>, Error> {
    let size = |block: &Block| block.reading.as_ref().map_or(0, |grid| grid.n);
    let edge_at = |from: usize| {
        let (index, row) = run(&ahead.rows[from..]).find(|(_, row)| !may_be_a_rule(row))?;
        Some((from + index + 1, (row.shape == Shape::Numbers).then(|| edge(row.text(ahead.text)))??))
    };
    let mut block = None;
    if let Some((end, n)) = edge_at(0).filter(|&(end, _)| end == 1) {
        // The row below the numbers may be the grid's first, or a rule.
        for (gap, row) in run(&ahead.rows[end..]).take(2) {
            let below = square(Ahead { rows: &ahead.rows[end + gap..], is_under_prose: true, ..ahead })?;
            block = below
                .filter(|block| size(block) == n)
                .map(|block| Block { rows: end + gap + block.rows, ..block });
            if block.is_some() || !may_be_a_rule(row) {
                break;
            }
        }
    }
    if block.is_none() {
        block = match parts(ahead)? {
            Some(rows) => strings(ahead, &rows)?,
            None => square(ahead)?,
        };
    }
    if let Some(block) = &mut block
        && let Some((end, length)) = edge_at(block.rows)
        && length == size(block)
    {
        block.rows = end;
    }
    Ok(block)
}

/// The rows in one that holds them all: `[".Q..", "...Q", …]`, `[0 1 0 0; 0 0 0 1; …]` or `.Q.. ...Q …`.
fn parts(ahead: Ahead) -> Result<Option<Vec<TextRow>>, Error> {
    let row = &ahead.rows[0];
    let text = ahead.rows[0].text(ahead.text);
    if row.kinds & GAP == 0
        || row.kinds & DIGIT != 0
        || may_be_a_rule(row)
        || atoms(text).next().and_then(value) == Some(Value::OpenRow)
    {
        return Ok(None);
    }
    let cells = |atom: &[u8]| if row.shape == Shape::Numbers && bit(atom).is_some() { 1 } else { atom.len() };
    let width = |part: &TextRow| {
        if part.kinds & GAP == 0 {
            cells(part.text(ahead.text))
        } else {
            atoms(part.text(ahead.text)).map(cells).sum()
        }
    };
    for between in b";|\n, ".iter().filter(|between| text.contains(between)) {
        let parts =
            text.split(|byte| byte == between).map(without_spaces).map(|part| row.part(part, ahead.text));
        let parts = parts.filter(|part| part.kinds & !GAP != 0);
        if parts.clone().next().is_none_or(|first| width(&first) < 2) {
            continue;
        }
        let parts = collect(parts)?;
        let is_square = parts.iter().all(|part| width(part) == parts.len());
        // A line end may only wrap a long row.
        if parts.len() < 2 || !is_square && (*between == b'\n' || parts.iter().any(|part| width(part) < 2)) {
            continue;
        }
        // `... .Q. ...` is one row if the next is like it, and `10 10` is a size.
        let has_a_peer = || run(ahead.rows).nth(1).is_some_and(|(_, next)| width(next) == width(row));
        let is_whole = match row.depth {
            0 => is_square && (text.contains(&b'"') || parts.len() > 2 && !has_a_peer()),
            _ => is_square || !has_a_peer(),
        };
        return Ok(is_whole.then_some(parts));
    }
    Ok(None)
}

fn strings(ahead: Ahead, rows: &[TextRow]) -> Result<Option<Block>, Error> {
    let mut block = square(Ahead { rows, is_under_prose: false, ..ahead })?;
    if let Some(Block { rows: used, reading: Some(grid) }) = &mut block
        && std::mem::replace(used, 1) < rows.len()
        && grid.board.is_ok()
    {
        grid.fail(one_too_many(grid.line, grid.n));
    }
    Ok(block)
}

/// `1Q2/3Q/Q3/2Q1`, where a number is so many free squares.
pub fn fen(ahead: Ahead) -> Block {
    let line = ahead.rows[0].line;
    let text = atoms(ahead.rows[0].text(ahead.text)).next().unwrap_or_default();
    let n = memchr::memchr_iter(b'/', text).count() + 1;
    // Where digits stand for free squares, a last dot ends the sentence.
    let ends_a_sentence = |rest: &&[u8]| !rest.contains(&b'.');
    let text =
        text.strip_suffix(b".").filter(ends_a_sentence).filter(|rest| last_rank(rest) >= n).unwrap_or(text);
    let ranks = text.split(|&byte| byte == b'/');
    let mut cells = Vec::new();
    let mut rows = |visit: marks::Visit| {
        ranks.clone().try_for_each(|rank| {
            cells.clear();
            for stretch in rank.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit()) {
                let (count, mark) = digits(stretch).map_or((1, stretch[0]), |count| (count as usize, b'.'));
                (0..count.min((n + 1).saturating_sub(cells.len())))
                    .try_for_each(|_| push(&mut cells, mark))?;
            }
            if cells.len() == n {
                visit(line, &cells)
            } else {
                Err(refusal!(line, "has {n} ranks, but {:?} is not {n} wide", excerpt(rank)))
            }
        })
    };
    let all = kinds(text) & KNOWN & !DIGITS | DOT;
    let board = check_width(line, n).and_then(|()| marks::board(n, all, ahead.purpose, &mut rows));
    Reading::new(
        line,
        Form::Matrix,
        board.map_err(|cause| cause.with_hint("read as FEN, such as 1Q2/3Q/Q3/2Q1")),
    )
    .of(1)
}

/// How many squares the last rank of a FEN has.
fn last_rank(text: &[u8]) -> usize {
    let rank = text.rsplit(|&byte| byte == b'/').next().unwrap_or_default();
    let stretches = rank.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    stretches.fold(0, |width, stretch| width.saturating_add(digits(stretch).unwrap_or(1) as usize))
}

/// What `square` would find in n rows of `.`, `Q` and `x` that stand by themselves, but faster.
fn plain(ahead: Ahead<'_>) -> Option<(&[TextRow], Kinds)> {
    let n = ahead.rows[0].text(ahead.text).len();
    let (rows, below) = ahead.rows.split_at_checked(n).filter(|_| (DATA_FROM..=MAX_GRID_N).contains(&n))?;
    let all = rows.iter().try_fold(0, |all, row| {
        (row.text(ahead.text).len() == n && row.kinds & DOT != 0).then_some(all | row.kinds)
    })?;
    let is_alone = below.first().is_none_or(|row| matches!(row.shape, Shape::Blank | Shape::Wall));
    (all & !(DOT | QUEEN | CROSS) == 0 && is_alone && rows[0].depth == rows[n - 1].depth)
        .then_some((rows, all))
}

fn square(ahead: Ahead) -> Result<Option<Block>, Error> {
    let Ahead { rows, text, .. } = ahead;
    let line = ahead.rows[0].line;
    if let Some((rows, all)) = plain(ahead) {
        let board = marks::board(rows.len(), all, ahead.purpose, &mut |visit| {
            rows.iter().try_for_each(|row| visit(row.line, row.text(text)))
        });
        return Ok(Some(Reading::new(line, Form::Matrix, board).of(rows.len())));
    }
    let layout = Layout::of(run(rows).map(|(_, row)| row), text);
    let Some(mut walk) = Walk::down(ahead, layout)?.filter(|walk| !walk.starts_with_a_word()) else {
        return Ok(None);
    };
    let n = walk.n;
    let found = walk.members.len();
    let chosen = walk.choose(ahead);
    let members = &walk.members;
    let mut scratch = Vec::new();
    let end = members[members.len() - 1].index + 1;
    let all = members.iter().fold(0, |all, row| all | row.kinds);
    let is_ornament = walk.firm == 0 && all != ZERO && found < n && (found < 2 || all & LETTERS == 0);
    let is_a_legend = found == 1 && rows[0].is_worded && (n < DATA_FROM || all & UNKNOWN != 0);
    if is_ornament || is_a_legend || is_a_list(ahead, layout, &walk, found) {
        return Ok(None);
    }
    let board = check_width(line, n).and_then(|()| {
        if found < n {
            let why = if layout.delimiter.is_some() { ", as empty cells count" } else { "" };
            let too_short = || {
                refusal!(
                    rows[end - 1].line,
                    "ends the board after {}, but it is {n} wide{why}",
                    Counted(found, "row")
                )
            };
            return Err(walk.misfit.clone().unwrap_or_else(too_short));
        }
        chosen
            .and_then(|()| check_margin(ahead, layout, n))
            .and_then(|()| check_border(ahead, all, members))?;
        marks::board(n, all, ahead.purpose, &mut |visit| {
            let mut rows = members.iter().map(|member| &rows[member.index]);
            rows.try_for_each(|row| {
                visit(row.line, layout.cells(row, text, &mut scratch)?.unwrap_or_default())
            })
        })
    });
    // One row is data if it has a piece. Empty cells with no frame may be a spreadsheet's margin.
    let is_sure = match found {
        1 if n <= MAX_GRID_N => all & (QUEEN | CROSS) != 0 && all & UNKNOWN == 0 && n >= 3,
        _ => n > 1 && walk.firm != 0 || n >= DATA_FROM && (all != ZERO || layout.has_bars[0]),
    };
    let board = board.map_err(|cause| cause.with_hint("read as a grid, with rows such as . Q . x"));
    Ok(Some(Reading { n, is_sure, ..Reading::new(rows[members[0].index].line, Form::Matrix, board) }.of(end)))
}

/// Whether rows of 0 and 1 are rather a list, the start of pairs, or the indices of `board[10][10]`.
fn is_a_list(ahead: Ahead, layout: Layout, walk: &Walk, found: usize) -> bool {
    let first = &ahead.rows[0];
    let is_numbers = |row: &TextRow| row.shape == Shape::Numbers;
    let goes_on = || run(ahead.rows).nth(walk.n).is_some_and(|(_, row)| is_numbers(row));
    // The rows below are one short of a matrix, so this is its first, with too many or too few squares.
    let is_missed_below = || {
        let below = run(ahead.rows).skip(1).map(|(_, row)| row);
        let n = below.clone().next().map_or(0, |row| atoms(row.text(ahead.text)).count());
        let bits = below.take(n).take_while(|row| is_numbers(row) && row.kinds & DIGIT == 0);
        n >= DATA_FROM && bits.count() == n - 1
    };
    walk.members.iter().all(|member| is_numbers(&ahead.rows[member.index]))
        && match found {
            1 => (walk.n > 1 || !first.text(ahead.text).contains(&b'"')) && !is_missed_below(),
            _ => {
                walk.n < 3
                    && (layout.has_labels != [false; 2]
                        || first.is_worded && first.kinds & GAP == 0
                        || goes_on())
            }
        }
}

fn check_width(line: usize, n: usize) -> Result<(), Error> {
    if n > MAX_GRID_N {
        return Err(error!(
            TooLarge,
            "line {line} has {n} squares, but a grid is at most {} wide", MAX_GRID_N
        ));
    }
    Ok(())
}

fn check_margin(ahead: Ahead, layout: Layout, n: usize) -> Result<(), Error> {
    let Some(wide) = layout.with_margin.filter(|&wide| wide > n) else { return Ok(()) };
    let table = ahead.rows.iter().take(wide + 1).take_while(|row| is_cells(row));
    if table.clone().count() == wide && table.filter(|row| row.kinds & !GAP == 0).count() == wide - n {
        return Err(refusal!(
            ahead.rows[0].line,
            "starts a table that is {wide} wide with its empty cells, but {n} without"
        ));
    }
    Ok(())
}

/// A border of `#` would be rows with no free square, which nobody means; but it is read neither way.
fn check_border(ahead: Ahead, all: Kinds, members: &[Member]) -> Result<(), Error> {
    let (top, bottom) = (members[0], members[members.len() - 1]);
    let is_framed = |member: &Member| {
        let row = ahead.rows[member.index].text(ahead.text).trim_ascii();
        matches!(row, [left, .., right] if kind(*left) | kind(*right) == top.kinds)
    };
    if matches!(top.kinds, HASH | STAR)
        && bottom.kinds == top.kinds
        && all & FREE != 0
        && members.iter().all(is_framed)
    {
        return Err(refusal!(
            ahead.rows[top.index].line,
            "starts a border, which may be a frame or blocked squares; delete it, or write x"
        ));
    }
    Ok(())
}
