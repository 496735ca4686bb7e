//! If only the last board counts, nothing after it may look like another board.

use super::has_a_row_of_marks;
use crate::formats::read::guess::lex::*;
use crate::formats::read::guess::shape::DATA_FROM;
use crate::formats::read::guess::squares::first_repeat;

/// A number in a text, whatever stands around it.
#[derive(Clone, Copy)]
struct Number<'a> {
    /// `None` if it is negative or has a fraction.
    value: Option<u32>,
    digits: &'a [u8],
    /// The text since the number before.
    before: &'a [u8],
}

fn numbers(mut text: &[u8]) -> impl Iterator<Item = Number<'_>> + Clone {
    let run_of_digits = |text: &[u8]| text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    std::iter::from_fn(move || {
        let before = text.split_off(..text.iter().position(u8::is_ascii_digit)?)?;
        let whole = text.split_off(..run_of_digits(text))?;
        let fraction = match text {
            [b'.', b'0'..=b'9', ..] => &text.split_off(..1 + run_of_digits(&text[1..]))?[1..],
            _ => &[],
        };
        // In `0-1-2` and `0 - 1` the dash only stands between numbers.
        let is_negative = matches!(before, [.., space, b'-'] if kind(*space) & (GAP | BRACKET | SIGN) != 0);
        let is_whole = !is_negative && fraction.iter().all(|&digit| digit == b'0');
        Some(Number { value: digits(whole).filter(|_| is_whole), digits: whole, before })
    })
}

/// The pieces of a text between its blank lines.
pub fn paragraphs(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_blank = |line: &&[u8]| line.trim_ascii().is_empty();
    std::iter::from_fn(move || {
        let lines = text.split_inclusive(|&byte| byte == b'\n');
        let gap: usize = lines.clone().take_while(is_blank).map(<[u8]>::len).sum();
        let length: usize =
            lines.skip_while(is_blank).take_while(|line| !is_blank(line)).map(<[u8]>::len).sum();
        text.split_off(..gap + length).map(|piece| &piece[gap..]).filter(|_| length > 0)
    })
}

/// What in this text could be another board of size n, if anything.
pub fn other_board(text: &[u8], n: usize) -> Option<&'static str> {
    let fits = |number: &Number| number.value.is_some_and(|value| value as usize <= n);
    // A board that has lost an item is still meant as one.
    let is_long = |length: usize, all_fit: bool| length >= n || all_fit && length + 1 >= n.max(DATA_FROM);
    let is_packed = |number: Number| {
        is_long(number.digits.len(), number.digits.iter().all(|digit| usize::from(digit - b'0') <= n))
    };
    let mut length = 0;
    let mut all_fit = true;
    let ends_a_run = |number: Number| {
        let is_joined = !number.before.iter().any(u8::is_ascii_alphabetic) && !number.before.contains(&b'\n')
            || number.before.trim_ascii().is_empty();
        length = if is_joined { length + 1 } else { 1 };
        all_fit = fits(&number) && (all_fit || !is_joined);
        is_long(length, all_fit)
    };
    let has_enough_numbers = |paragraph| {
        let fitting = numbers(paragraph).filter(fits).filter_map(|number| number.value);
        let count = fitting.clone().count();
        let is_one_short = count + 1 == n && n >= DATA_FROM;
        count >= n || is_one_short && matches!(first_repeat(fitting, n), Ok(None))
    };
    if has_a_bracketed_list(text) {
        Some("a list in brackets")
    } else if text.split(|&byte| byte == b'\n').any(has_a_row_of_marks) {
        Some("a row with a queen")
    } else if numbers(text).any(is_packed) || numbers(text).any(ends_a_run) {
        Some("a run of digits or numbers")
    } else if paragraphs(text).any(has_enough_numbers) {
        Some("a paragraph with enough numbers")
    } else {
        None
    }
}

/// `(3)` and `board[3]` are no lists, but `[3]` and `[]` are.
fn has_a_bracketed_list(text: &[u8]) -> bool {
    memchr::memchr3_iter(b'(', b'[', b'{', text).any(|open| {
        let rest = &text[open + 1..];
        let inside = &rest[..rest.iter().position(|&byte| kind(byte) == BRACKET).unwrap_or(rest.len())];
        let is_an_index =
            text[..open].last().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b']');
        let count = numbers(inside).count();
        let is_short_list = text[open] == b'[' && !is_an_index && (count == 1 || inside.is_empty());
        kinds(inside) & (LETTERS | CROSS) == 0 && (count > 1 || is_short_list)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_keep_their_signs_and_fractions() {
        let values = numbers(b"0-1 - 2, -3, 4.0, 5.5.").map(|number| number.value);
        assert!(values.eq([Some(0), Some(1), Some(2), None, Some(4), None]));
    }

    #[test]
    fn only_text_that_could_be_a_board_is_suspect() {
        for text in
            ["[1, 3]", "so: . & Q & .", "012345", "01234", "0-1-2-3-4", "a 0 b 1 c 2 d 3 e 4 f 5", "[]"]
        {
            assert!(other_board(text.as_bytes(), 6).is_some(), "{text}");
        }
        for text in
            ["Each row has a Q.", "**Q** is a queen (see row 3)", "All 6 fit on 6x6", "q[0] took 0.25 s"]
        {
            assert_eq!(other_board(text.as_bytes(), 6), None, "{text}");
        }
    }
}
