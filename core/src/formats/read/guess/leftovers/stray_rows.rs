//! Finds a row of a grid in text that no form has read.

use crate::formats::read::guess::lex::*;
use crate::formats::read::guess::shape::DATA_FROM;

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

/// Whether a line has a queen among other cells, as `. Q . .`, `OQOO` and `| Q |  |  |` have. `Q . x` is a legend.
pub fn has_a_row_of_marks(line: &[u8]) -> bool {
    memchr::memchr2(b'Q', b'q', line).is_some()
        && stretches(line).filter(|stretch| kinds(stretch) & QUEEN != 0).any(|stretch| {
            let marks = stretch.iter().filter(|&&byte| kind(byte) & (GAP | BRACKET) == 0);
            let mut seen = [false; 256];
            let repeats_a_mark = marks.clone().nth(2).is_some()
                && marks.into_iter().any(|&mark| std::mem::replace(&mut seen[usize::from(mark)], true));
            let has_cells = |&delimiter: &u8| memchr::memchr_iter(delimiter, stretch).count() >= DATA_FROM;
            repeats_a_mark || b"|,;".iter().any(has_cells)
        })
}
