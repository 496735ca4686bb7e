//! The phrases that mean something in an answer, such as `8x8`, `0-indexed` and `no solution`.

use crate::formats::read::guess::lex::digits;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phrase {
    Size(u32),
    /// The number from which rows and columns count.
    Base(u32),
    /// There is no solution.
    Claim,
    /// A claim that is denied, as in `not impossible`.
    Hedge,
    RowFirst,
    ColumnFirst,
    EitherFirst,
    /// Each number is the row of a column.
    ListsRows,
    EachRow,
    EachColumn,
    /// It only looks like data, as `int64` and `the same row` do.
    Nothing,
}

/// The phrase at the start of a text in lower case, and its length. `n` is the size of the puzzle.
pub fn at_start_of(text: &[u8], n: Option<usize>) -> Option<(usize, Phrase)> {
    use Phrase::*;
    // Most numbers are followed by a sign or by another number, and so start no phrase.
    let (first, end) = next_piece(text, 0);
    if first[0].is_ascii_digit() && !next_piece(text, end).0.first()?.is_ascii_alphabetic() || first == b"q" {
        return None;
    }
    let mut ends = [0; 4];
    let mut end = 0;
    let pieces = ends.each_mut().map(|piece_end| {
        let piece;
        (piece, end) = next_piece(text, end);
        *piece_end = end;
        piece
    });
    let is_row = |word: &[u8]| matches!(word, b"row" | b"r");
    let is_column = |word: &[u8]| matches!(word, b"column" | b"col" | b"c");
    let is_each = |word: &[u8]| matches!(word, b"each" | b"every" | b"per" | b"by");
    let is_n = |number: &[u8]| digits(number).is_some_and(|number| Some(number as usize) == n);
    let base = |word: &[u8]| match word {
        b"0" | b"zero" => Some(Base(0)),
        b"1" | b"one" => Some(Base(1)),
        _ => None,
    };
    let (count, phrase) = match pieces {
        [rows, b"x" | b"by", columns, _] if rows == columns => (3, Size(digits(rows)?)),
        [b"n" | b"size", b"=" | b":", size, _] => (3, Size(digits(size)?)),
        [b"size", size, ..] => (2, Size(digits(size)?)),
        [size, b"queens" | b"rows" | b"columns", ..] if is_n(size) => (2, Size(digits(size)?)),
        [b"int" | b"uint" | b"float", b"8" | b"16" | b"32" | b"64", ..]
            if ends[1] - ends[0] == pieces[1].len() =>
        {
            (2, Nothing)
        }
        [b"counting" | b"counted" | b"starting" | b"numbered" | b"indexed", b"from" | b"at", first, _] => {
            (3, base(first)?)
        }
        [first, b"indexed" | b"based" | b"indexing", ..] => (2, base(first)?),
        [b"not" | b"t", b"impossible" | b"unsolvable", ..] => (2, Hedge),
        [b"impossible", b"to", b"say" | b"tell" | b"know" | b"determine", _] => (3, Hedge),
        [b"impossible" | b"unsolvable" | b"infeasible" | b"unsatisfiable", ..] => (1, Claim),
        [b"not", b"possible" | b"solvable", ..] | [b"no", b"solution" | b"solutions", ..] => (2, Claim),
        [
            b"no",
            b"valid" | b"possible" | b"feasible" | b"such",
            b"solution" | b"solutions" | b"placement" | b"arrangement" | b"completion",
            _,
        ] => (3, Claim),
        [row, b"," | b"|", column, b")" | b"]" | b"|" | b":" | b""] if is_row(row) && is_column(column) => {
            (3, RowFirst)
        }
        [column, b"," | b"|", row, b")" | b"]" | b"|" | b":" | b""] if is_column(column) && is_row(row) => {
            (3, ColumnFirst)
        }
        [column, b"," | b"|" | b"/", row, next]
            if is_column(column) && is_row(row) && digits(next).is_none() =>
        {
            (3, EitherFirst)
        }
        [column, row, b"", _] if is_column(column) && is_row(row) => (2, ColumnFirst),
        [b"x", b"," | b"|", b"y", _] => (3, EitherFirst),
        [column, b"first" | b"then" | b"row", ..] if is_column(column) => (2, EitherFirst),
        [each, b"column", b"and" | b"or", b"row"] if is_each(each) => (4, EachRow),
        [each, b"row", ..] if is_each(each) => (2, EachRow),
        [each, b"column" | b"col", ..] if is_each(each) => (2, EachColumn),
        [b"row" | b"rows", b"for" | b"of" | b"in", each, b"column"] if is_each(each) => (4, ListsRows),
        [b"row" | b"rows", b"by" | b"per", b"column", _] => (3, ListsRows),
        [b"column", b"order", ..] => (2, EachColumn),
        [b"row", b"order", ..] => (2, EachRow),
        [b"index" | b"position", b"=" | b"is", b"the", line]
        | [b"index" | b"position", b"=" | b"is", line, _]
            if is_row(line) || is_column(line) =>
        {
            (if pieces[2] == b"the" { 4 } else { 3 }, if is_row(line) { EachRow } else { ListsRows })
        }
        [b"same" | b"a" | b"its" | b"own", b"row", next, _] if digits(next).is_none() && next != b"," => {
            (2, Nothing)
        }
        _ => return None,
    };
    Some((ends[count - 1], phrase))
}

/// The word, number or sign that comes next on a line, and where it ends. Spaces, hyphens and quotes only divide pieces.
fn next_piece(line: &[u8], from: usize) -> (&[u8], usize) {
    /// With a limit, looking ahead from every word takes linear time.
    const WIDEST_GAP: usize = 20;
    let start =
        from + line[from..].iter().take(WIDEST_GAP).take_while(|byte| b" -_\"'\n".contains(byte)).count();
    let rest = &line[start..];
    let run = |is_part: fn(&u8) -> bool| rest.iter().take_while(|byte| is_part(byte)).count();
    let length = run(u8::is_ascii_alphabetic).max(run(u8::is_ascii_digit)).max(1).min(rest.len());
    (&rest[..length], start + length)
}
