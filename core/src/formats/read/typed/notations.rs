//! The notations that are not made of cells: chess squares, squares in words, FEN, and a row of boxes.

use super::cells::{Cell, leading_number};

/// What may stand between squares. A question mark or an ellipsis may not.
fn skip_joints(text: &str) -> &str {
    let rest = text.trim_start_matches(|letter| " \t,;:=|>()[]{}\"'".contains(letter));
    match rest.as_bytes() {
        [b'.'] | [b'.' | b'-', b' ' | b'>', ..] => rest[1..].trim_start_matches([' ', '>']),
        _ => rest,
    }
}

/// The text after a word, in any letter case.
pub fn after_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    text.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}

/// A square at the start of a text, and the rest.
pub type Leading<'a> = Option<([u32; 2], &'a str)>;

/// `b4` or `Qb4`, as its rank and its file, both from 1.
pub fn chess_square(text: &str) -> Leading<'_> {
    let name = text.strip_prefix('Q').unwrap_or(text);
    let file = name.bytes().next().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase() - b'a' + 1;
    let (rank, rest) = leading_number(&name[1..]).filter(|_| !name[1..].starts_with('0'))?;
    (rank <= 26 && !rest.starts_with(char::is_alphanumeric)).then_some(([rank, file.into()], rest))
}

/// `row 1, column 2`, either way round, as its row and its column.
pub fn named_square<'a>(text: &'a str) -> Leading<'a> {
    let after = |names: &[&str], text: &'a str| {
        leading_number(skip_joints(names.iter().find_map(|name| after_word(text, name))?))
    };
    let (row_names, column_names) = (["row"], ["column", "col"]);
    if let Some((row, rest)) = after(&row_names, text) {
        return after(&column_names, skip_joints(rest)).map(|(column, rest)| ([row, column], rest));
    }
    let (column, rest) = after(&column_names, text)?;
    after(&row_names, skip_joints(rest)).map(|(row, rest)| ([row, column], rest))
}

/// The squares of a text, with a `None` where it has anything else.
pub fn squares(text: &str, square: fn(&str) -> Leading) -> impl Iterator<Item = Option<[u32; 2]>> + Clone {
    let mut rest = skip_joints(text);
    std::iter::from_fn(move || {
        let found = square(Some(rest).filter(|rest| !rest.is_empty())?);
        rest = found.map_or("", |(_, rest)| skip_joints(rest));
        Some(found.map(|(square, _)| square))
    })
}

/// The rows of the likes of `1Q2/3Q/Q3/2Q1 w - - 0 1`, where a number is so many free squares.
pub fn fen(text: &str) -> Option<impl Iterator<Item = impl Iterator<Item = Cell>>> {
    /// With a limit, a short text cannot ask for much memory.
    const LONGEST_GAP: u32 = 99;
    let (board, state) = text.split_once(' ').unwrap_or((text, "w"));
    let is_state = |field: &str| ["w", "b", "-"].contains(&field) || field.parse::<u16>().is_ok();
    let board = board.strip_suffix('.').filter(|board| !board.contains('.')).unwrap_or(board);
    let rows = board.split('/').map(|mut rest| {
        let stretches = std::iter::from_fn(move || {
            let mark = rest.chars().next()?;
            let gap = leading_number(rest).filter(|&(gap, _)| gap <= LONGEST_GAP);
            let (count, mark, after) =
                gap.map_or((1, mark, &rest[mark.len_utf8()..]), |(gap, after)| (gap, '.', after));
            rest = after;
            Some(std::iter::repeat_n(Cell::Mark(mark), count as usize))
        });
        stretches.flatten()
    });
    let n = rows.clone().count();
    let is_known = |byte: u8| byte.is_ascii_digit() || b"/Qqx.".contains(&byte);
    let has_a_state = state.starts_with(['w', 'b']) && state.split(' ').all(is_state);
    (n > 1 && has_a_state && board.bytes().all(is_known) && rows.clone().all(|row| row.count() == n))
        .then_some(rows)
}

/// The cells of the likes of `[ ][Q][ ][ ]`.
pub fn boxes(text: &str) -> Option<impl Iterator<Item = Cell>> {
    let inside = text.strip_prefix('[')?.strip_suffix(']')?;
    let cells = inside.split("][").map(|word| Cell::of(word).filter(|cell| !cell.is_numeric()));
    (cells.clone().all(|cell| cell.is_some()) && cells.clone().count() > 1).then(|| cells.flatten())
}
