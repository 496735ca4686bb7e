//! Finds what may be part of a board in text that no form has read: numbers, queens and rows of marks.

use super::lex::*;
use super::shape::DATA_FROM;
use super::squares::first_repeat;

/// A number in a text, whatever stands around it.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    /// `None` if it is negative or has a fraction.
    pub value: Option<u32>,
    pub digits: &'a [u8],
    /// The text since the number before.
    pub before: &'a [u8],
}

pub fn numbers(mut text: &[u8]) -> impl Iterator<Item = Number<'_>> + Clone {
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

/// A word, a name such as `Q1` or `Q =`, or a mark in Markdown's bold. `OQOO` is none of these.
fn is_a_word(atom: &[u8]) -> bool {
    let all = kinds(atom);
    let letters = (all & LETTERS).count_ones();
    let is_short_word = letters == 1 && all & QUEEN != 0 && atom.len() < DATA_FROM;
    let is_bold = matches!(atom, [b'*', b'*', _, b'*', b'*', ..]);
    letters > 1 || all & (SIGN | DIGIT) != 0 || all & (QUEEN | ONE) == QUEEN | ONE || is_short_word || is_bold
}

/// The stretches of a line between its words.
fn stretches(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut start = 0;
    let words = atoms(line).filter(|atom| is_a_word(atom)).map(|word| (offset(word, line), word.len()));
    words
        .chain([(line.len(), 0)])
        .map(move |(at, length)| &line[std::mem::replace(&mut start, at + length)..at])
}

/// How many queens a line has. The `Q` of `Q = [1, 3, 0, 2]` or `Q(0, 1)` is a name, and no queen.
pub fn queens(line: &[u8]) -> usize {
    let is_a_name = |at: usize| matches!(line[at + 1..].trim_ascii_start(), [b'=' | b'[' | b'(' | b'_', ..]);
    let places =
        |stretch| memchr::memchr2_iter(b'Q', b'q', stretch).map(move |at| offset(stretch, line) + at);
    stretches(line).flat_map(places).filter(|&at| !is_a_name(at) || has_a_row_of_marks(line)).count()
}

/// Whether a line has a queen among other cells, as `. Q . .`, `OQOO` and `| Q |  |  |` have. `Q . x` is a legend.
pub fn has_a_row_of_marks(line: &[u8]) -> bool {
    memchr::memchr2(b'Q', b'q', line).is_some()
        && stretches(line).any(|stretch| {
            let mut counts = [0usize; 256];
            stretch.iter().for_each(|&byte| counts[usize::from(byte)] += 1);
            let marks = (0..=u8::MAX)
                .filter(|&byte| kind(byte) & (GAP | BRACKET) == 0)
                .map(|byte| counts[usize::from(byte)]);
            let repeats_a_mark = marks.clone().sum::<usize>() > 2 && marks.max() > Some(1);
            let has_cells = b"|,;".iter().any(|&delimiter| counts[usize::from(delimiter)] >= DATA_FROM);
            kinds(stretch) & QUEEN != 0 && (repeats_a_mark || has_cells)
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
        let is_one_short = count + 1 == n && count >= DATA_FROM;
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
