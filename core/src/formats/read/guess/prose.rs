//! The little that is taken from prose: a size, and a square.

use super::lex::{self, DIGITS, GAP, LETTERS, SIGN, chess, digits, kind, kinds};

/// Alone on a line, a number as large as this may be a year.
pub const YEARS_FROM: u32 = 1900;

const BLOCKING: [&str; 7] = ["block", "forbid", "exclu", "obstacle", "hole", "wall", "banned"];
const PLACING: [&str; 4] = ["init", "queen", "place", "row"];

/// Words and numbers, without punctuation.
pub fn words(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> + Clone {
    let pieces = text.split(|&byte| kind(byte) & (GAP | SIGN) != 0);
    pieces.map(|word| word.strip_suffix(b".").unwrap_or(word)).filter(|word| !word.is_empty())
}

fn mentions(text: &[u8], stems: &[&str]) -> bool {
    let has = |word: &[u8], stem: &str| {
        word.get(..stem.len()).is_some_and(|start| start.eq_ignore_ascii_case(stem.as_bytes()))
    };
    text.split(|byte| !byte.is_ascii_alphabetic()).any(|word| stems.iter().any(|stem| has(word, stem)))
}

/// Whether the text names blocked squares, as `blocks =` does. The values under such a name are not queens.
pub fn is_about_blocks(text: &[u8]) -> bool {
    mentions(text, &BLOCKING)
}

pub fn is_about_squares(text: &[u8]) -> bool {
    mentions(text, &PLACING) || is_about_blocks(text)
}

/// The 8 of `8x8` or `8 x 8`.
pub fn by_itself(text: &[u8]) -> Option<u32> {
    let mut sides = text.split(|byte| matches!(byte, b'x' | b'X')).map(<[u8]>::trim_ascii);
    let (rows, columns) = (sides.next()?, sides.next()?);
    digits(rows).filter(|&n| n > 1 && rows == columns && rows[0] != b'0' && sides.next().is_none())
}

fn is_name(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"n") || word.eq_ignore_ascii_case(b"size")
}

/// Whether a number after it would be a size.
pub fn ends_with_a_name(text: &[u8]) -> bool {
    words(text).next_back().is_some_and(is_name)
}

/// Whether it is the likes of `-8` or `n = -8`.
pub fn is_a_negative_size(text: &[u8]) -> bool {
    let mut others = words(text).filter(|word| !is_name(word));
    others.next().and_then(|word| digits(word.strip_prefix(b"-")?)).is_some() && others.next().is_none()
}

/// The 8 of `n = 8`, `size 8` or `8x8`, and whether the text says nothing else.
pub fn size(text: &[u8]) -> Option<(u32, bool)> {
    let has_a_name = || words(text).any(is_name);
    if kinds(text) & lex::CROSS == 0 && !has_a_name() {
        return None;
    }
    let named = words(text)
        .zip(words(text).skip(1))
        .find_map(|(name, number)| digits(number).filter(|_| is_name(name)));
    let n = named.or_else(|| by_itself(text)).or_else(|| words(text).find_map(by_itself))?;
    let mut others = words(text).filter(|word| !is_name(word) && !mentions(word, &["int", "board"]));
    Some((n, by_itself(text).is_some() || others.nth(1).is_none()))
}

/// Whether it has the likes of `n = 8` or `8x8`. A `size` among other words may be that of anything.
pub fn names_the_board_size(text: &[u8]) -> bool {
    let names_n = words(text).any(|word| word.eq_ignore_ascii_case(b"n")) && kinds(text) & SIGN != 0;
    names_n && !words(text).any(|word| word.eq_ignore_ascii_case(b"size"))
        || words(text).filter_map(by_itself).any(|n| n > 3)
}

/// The text's number, if it has no other.
pub fn only_number(text: &[u8]) -> Option<u32> {
    let mut numbers = text.split(|&byte| kind(byte) & DIGITS == 0).filter_map(digits);
    numbers.next().filter(|&first| numbers.all(|number| number == first))
}

#[derive(Clone, Copy)]
pub enum Mention {
    /// Counted from 0 or from 1.
    RowAndColumn([u32; 2]),
    RankAndFile([u32; 2]),
}

/// The squares in `row 3, column 2`, `3, 2` and `b3`.
pub fn mentioned_squares(text: &[u8]) -> impl Iterator<Item = Mention> {
    let mut last_number = None;
    words(text).filter(|word| !mentions(word, &["col"])).filter_map(move |word| {
        let place = match (last_number, digits(word)) {
            (Some(row), Some(column)) if column.max(row) < YEARS_FROM => {
                Some(Mention::RowAndColumn([row, column]))
            }
            _ => chess(word).filter(|_| word[0].is_ascii_lowercase()).map(Mention::RankAndFile),
        };
        last_number = digits(word).filter(|_| place.is_none());
        place
    })
}

/// Whether it sets the likes of `q3 = 5`.
pub fn sets_a_variable(text: &[u8]) -> bool {
    let has_index = |name: &[u8]| {
        kinds(name) & (LETTERS | lex::QUEEN | lex::CROSS) != 0 && name.last().is_some_and(u8::is_ascii_digit)
    };
    let sides = text.split(|&byte| byte == b'=');
    sides.clone().zip(sides.skip(1)).any(|(name, value)| {
        words(name).next_back().is_some_and(has_index) && words(value).next().and_then(digits).is_some()
    })
}
