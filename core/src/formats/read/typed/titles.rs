//! What a line says if it is no data: a size, or nothing that matters. A line that may be damaged data is no title.

use super::cells::leading_number;
use super::kinds::{SMALLEST, is_a_year};
use super::notations::{after_word, chess_square, named_square};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Title {
    /// A grid shows by itself whether a row is missing. So a title needs no word if the text has a grid.
    pub has_a_word: bool,
    /// The `n = 8` or `8x8` in it.
    pub size: Option<u32>,
    pub has_a_digit: bool,
    /// How many columns it would have, if it were a board: the digits of a long number, or three numbers in a row.
    pub columns: usize,
    /// Whether a cell after its first has no word or starts with a digit, as in `blue,,,` and `blue,2 4`.
    pub has_a_bare_cell: bool,
}

impl Title {
    pub fn of(text: &str) -> Option<Self> {
        let has_a_word = has_a_word(text);
        let has_only_marks =
            text.len() > SMALLEST && text.contains('.') && text.trim_matches(['.', 'x', ' ']).is_empty();
        let closes_a_bracket = text.matches([']', '}']).count() > text.matches(['[', '{']).count();
        if looks_like_data(text) || has_only_marks || closes_a_bracket || !has_a_word && text.contains('Q') {
            return None;
        }
        let digits = text.split(|letter: char| !letter.is_ascii_digit()).map(str::len).max().unwrap_or(0);
        let columns =
            if digits >= SMALLEST { digits } else { 3 * usize::from(has_a_series(text, 3, after_a_column)) };
        let lacks_a_word =
            |cell: &str| !self::has_a_word(cell) || cell.trim_start().starts_with(char::is_numeric);
        let has_a_bare_cell = text.split([',', ';', '\t']).skip(1).any(lacks_a_word);
        Some(Self { has_a_word, size: size_in(text), has_a_digit: digits > 0, columns, has_a_bare_cell })
    }
}

/// Whether it has two letters in a row, or one that is no ASCII.
pub fn has_a_word(text: &str) -> bool {
    text.split(|letter: char| !letter.is_alphabetic()).any(|word| word.len() > 1)
}

/// The text from the start of each word and of each number.
fn starts(text: &str) -> impl Iterator<Item = &str> {
    let mut is_in_a_word = false;
    text.char_indices().filter_map(move |(at, letter)| {
        let was_in_a_word = std::mem::replace(&mut is_in_a_word, letter.is_alphanumeric());
        (is_in_a_word && !was_in_a_word).then(|| &text[at..])
    })
}

/// The `n = 8` or `8x8` with which a text starts, and the rest.
pub fn size_at_start(text: &str) -> Option<(u32, &str)> {
    if let Some(rest) = after_word(text, "n") {
        return leading_number(rest.trim_start().strip_prefix('=')?.trim_start());
    }
    let (rows, rest) = leading_number(text)?;
    let columns = after_word(rest.trim_start(), "x").or_else(|| rest.trim_start().strip_prefix('×'))?;
    // `0x00` is a row of a grid.
    leading_number(columns.trim_start()).filter(|&(n, _)| n == rows && !text.starts_with('0'))
}

pub fn size_in(text: &str) -> Option<u32> {
    starts(text).find_map(size_at_start).map(|(n, _)| n)
}

/// Whether it has four numbers in a row, a pair in brackets, three chess squares, five marks in a row that are not
/// all free, or a square in words.
pub fn looks_like_data(text: &str) -> bool {
    let is_a_pair = |inside: &str| {
        let rest = leading_number(inside.trim_start())
            .map_or("", |(_, rest)| rest.strip_prefix('.').unwrap_or(rest));
        rest.starts_with([',', ' ']) && leading_number(rest.trim_start_matches([',', ' '])).is_some()
    };
    let is_a_row = |marks: &str| {
        (marks.contains('Q') || marks.contains(".x"))
            && marks.bytes().filter(|&mark| mark != b' ').count() > SMALLEST
    };
    let has_fen = |word: &str| word.contains('Q') && word.matches('/').count() > 1;
    has_a_series(text, SMALLEST, after_a_column)
        || has_a_series(text, 3, |text| chess_square(text).map(|(_, rest)| rest))
        || has_a_series(text, 1, |text| named_square(text).map(|(_, rest)| rest))
        || text.split(['[', '(']).skip(1).any(is_a_pair)
        || text.split(|letter| !"Qx._ ".contains(letter)).any(is_a_row)
        || text.split(|letter: char| !letter.is_ascii_digit() && !"Q/".contains(letter)).any(has_fen)
}

fn after_a_column(text: &str) -> Option<&str> {
    let number = leading_number(text).filter(|&(number, _)| !is_a_year(number));
    number.map(|(_, rest)| rest).or_else(|| after_word(text, "none")).or_else(|| after_word(text, "null"))
}

/// Whether so many items follow each other. `after_item` gives the text after one.
fn has_a_series(text: &str, length: usize, after_item: fn(&str) -> Option<&str>) -> bool {
    let next = |rest| after_item(str::trim_start_matches(rest, |letter| " \t,;-|>&\"'".contains(letter)));
    starts(text).any(|start| (0..length).try_fold(start, |rest, _| next(rest)).is_some())
}
