//! Recognises the lines of an answer that may be rows of a grid. They are folded, and in lower case.

use crate::formats::read::guess::has_a_row_of_marks;
use crate::formats::read::guess::lex::{
    self, BRACKET, DIGIT, DIGITS, FREE, GAP, LETTERS, ONE, QUEEN, SIGN, kinds,
};

/// Whether a line is a row of a grid, or has a queen and neither a word nor a number.
pub fn is_a_row_of_marks(line: &[u8]) -> bool {
    let all = kinds(line);
    if all & QUEEN == 0 {
        return line.split(|&byte| lex::kind(byte) & (DIGIT | ONE | SIGN) != 0).any(has_one_odd_mark);
    }
    let is_fen = |atom| memchr::memchr_iter(b'/', atom).count() > 2;
    // The `Q` of `Q(0, 0)` is only a name.
    let has_zeros_for_cells = all & (BRACKET | LETTERS | SIGN) == 0;
    let is_a_number = |byte: &u8| byte.is_ascii_digit() && !(has_zeros_for_cells && *byte == b'0');
    all & (LETTERS | DIGITS | SIGN) == 0
        || lex::atoms(line).any(is_fen)
        || line.split(is_a_number).any(has_a_row_of_marks)
}

/// Whether a text is the likes of `. . X .` or `o*oo`: one mark once, and another three times or more.
fn has_one_odd_mark(text: &[u8]) -> bool {
    let marks = text.iter().filter(|&&byte| lex::kind(byte) & (GAP | BRACKET) == 0);
    let Some(first) = marks.clone().next() else { return false };
    let others = marks.clone().filter(|&mark| mark != first);
    let Some(second) = others.clone().next().filter(|&second| others.clone().all(|mark| mark == second))
    else {
        return false;
    };
    let odd = match (marks.count() - others.clone().count(), others.count()) {
        (1, 3..) => first,
        (3.., 1) => second,
        (1, 2) | (2, 1) => return [*first, *second].contains(&b'x') && kinds(text) & LETTERS == 0,
        _ => return false,
    };
    // `- ---` and `I...` are no rows.
    lex::kind(*odd) & FREE == 0 && !matches!(text.trim_ascii(), [b'a' | b'i', b'.', b'.', b'.'])
}

/// Whether a line has three zeros, or three times `false`, with no other number between them.
pub fn is_a_row_of_bits(line: &[u8]) -> bool {
    let zeros = |part: &[u8]| {
        memchr::memchr_iter(b'0', part).count() + memchr::memmem::find_iter(part, b"false").count()
    };
    let may_have_three = line.iter().filter(|byte| matches!(byte, b'0' | b'f')).nth(2).is_some();
    may_have_three && line.split(|&byte| lex::kind(byte) == DIGIT).any(|part| zeros(part) >= 3)
}
