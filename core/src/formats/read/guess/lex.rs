//! Step 2: says what each character is. A line is first *folded*, so that each character takes one byte. It is then cut
//! at its gaps, into pieces called *atoms*.

pub use crate::formats::read::text::{excerpt, offset};
use arrayvec::ArrayVec;

/// A set of kinds of character, a bit each.
pub type Kinds = u64;

pub const DASH: Kinds = 1;
pub const UNDERSCORE: Kinds = 1 << 1;
pub const DOT: Kinds = 1 << 2;
pub const ZERO: Kinds = 1 << 3;
/// A 1 can mark a queen. In a grid that also has a Q, it could be a count or a label instead.
pub const ONE: Kinds = 1 << 4;
pub const QUEEN: Kinds = 1 << 5;
pub const CROSS: Kinds = 1 << 6;
pub const HASH: Kinds = 1 << 7;
pub const STAR: Kinds = 1 << 8;
pub const LIGHT: Kinds = 1 << 9;
pub const DARK: Kinds = 1 << 10;
/// A digit from 2 to 9.
pub const DIGIT: Kinds = 1 << 11;
pub const SPACE: Kinds = 1 << 12;
/// What stands between the cells of a table.
pub const DELIMITER: Kinds = 1 << 13;
/// What ends a label.
pub const SIGN: Kinds = 1 << 14;
pub const BRACKET: Kinds = 1 << 15;
pub const PLUS: Kinds = 1 << 16;
/// The characters with no known meaning. Each ASCII letter has a bit of its own. Other symbols share 8 bits, and the
/// letters of other scripts share 13.
pub const SYMBOLS: Kinds = 0xff << 17;
pub const LETTERS: Kinds = !0 << 25;

pub const FREE: Kinds = DASH | UNDERSCORE | DOT | ZERO;
pub const PIECE: Kinds = QUEEN | ONE | CROSS | HASH;
pub const KNOWN: Kinds = FREE | PIECE | STAR | LIGHT | DARK;
pub const UNKNOWN: Kinds = PLUS | SYMBOLS | LETTERS;
pub const DIGITS: Kinds = ZERO | ONE | DIGIT;
pub const GAP: Kinds = SPACE | DELIMITER;

/// The folded bytes of the two shades. No text has them, as control characters fold to spaces.
const SHADES: [u8; 2] = [1, 2];

static KINDS: [Kinds; 256] = {
    let mut kinds = [0; 256];
    let mut byte = 0;
    while byte < 256 {
        kinds[byte] = match byte as u8 {
            b'-' => DASH,
            b'_' => UNDERSCORE,
            b'.' => DOT,
            b'0' => ZERO,
            b'1' => ONE,
            b'Q' | b'q' => QUEEN,
            b'x' | b'X' => CROSS,
            b'#' => HASH,
            b'*' => STAR,
            shade if shade == SHADES[0] => LIGHT,
            shade if shade == SHADES[1] => DARK,
            b'2'..=b'9' => DIGIT,
            b',' | b';' | b'|' | b'\t' => DELIMITER,
            ..=b' ' | b'"' | b'\'' | b'`' | b'<' | b'>' | b'$' => SPACE,
            b':' | b'=' => SIGN,
            b'(' | b')' | b'[' | b']' | b'{' | b'}' => BRACKET,
            b'+' => PLUS,
            letter @ (b'a'..=b'z' | b'A'..=b'Z') => 1 << (38 + letter.to_ascii_lowercase() - b'a'),
            128.. => 1 << (25 + byte % 13),
            _ => 1 << (17 + byte % 8),
        };
        byte += 1;
    }
    kinds
};

#[inline]
pub fn kind(byte: u8) -> Kinds {
    KINDS[usize::from(byte)]
}

#[inline]
pub fn kinds(text: &[u8]) -> Kinds {
    text.iter().fold(0, |all, &byte| all | kind(byte))
}

/// The ASCII that a character stands for, if any.
fn ascii(letter: char) -> Option<&'static [u8]> {
    Some(match letter {
        '·' | '•' | '∙' | '⋅' | '・' => b".",
        '♛' | '♕' | '👑' | '👸' => b"Q",
        '×' | '✗' | '✘' | '✖' | '❌' | '🚫' | '⛔' => b"x",
        '⬜' | '□' | '◻' | '◽' | '▫' | '☐' | '⚪' | '🔲' | '🟨' | '░' => &SHADES[..1],
        '⬛' | '■' | '◼' | '◾' | '▪' | '⚫' | '🔳' | '🟫' | '🟩' | '🟦' | '▓' => {
            &SHADES[1..]
        }
        '│' | '┃' | '║' | '¦' | '｜' => b"|",
        '\u{2500}'..='\u{257f}' | '‾' | '—' | '–' => b"=",
        '“' | '”' | '‘' | '’' => b"\"",
        '，' | '、' => b",",
        '：' => b":",
        '…' => b"...",
        // No letter: these are the bytes of Latin-1's `×·`.
        '\u{5f7}' => b"x.",
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => b"",
        // Only an escape gives it, in a string that holds all the rows.
        '\n' => b";",
        '\t' => b"\t",
        _ if letter.is_whitespace() || letter.is_control() => b" ",
        _ => return None,
    })
}

/// Gives each character that has no ASCII a byte from 128 up. It remembers the last 128 such characters.
#[derive(Default)]
pub struct Alphabet {
    letters: ArrayVec<char, 128>,
    oldest: usize,
}

impl Alphabet {
    /// Appends a line, with JSON's escapes undone. It adds no more bytes than the line has.
    #[inline]
    pub fn fold(&mut self, line: &[u8], folded: &mut Vec<u8>) {
        if line.iter().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'[' | b']'..=b'~')) {
            return folded.extend_from_slice(line);
        }
        for chunk in line.utf8_chunks() {
            let mut text = chunk.valid();
            while let Some((letter, length)) = unescaped(text) {
                self.add(letter, folded);
                text = &text[length..];
            }
            chunk.invalid().iter().for_each(|&byte| self.add(byte.into(), folded));
        }
    }

    fn add(&mut self, letter: char, folded: &mut Vec<u8>) {
        match ascii(letter) {
            Some(ascii) => folded.extend_from_slice(ascii),
            None if letter.is_ascii() => folded.push(letter as u8),
            None => folded.push(128 + self.place(letter) as u8),
        }
    }

    fn place(&mut self, letter: char) -> usize {
        self.letters.iter().position(|&known| known == letter).unwrap_or_else(|| {
            let place = self.oldest;
            self.oldest = (place + 1) % self.letters.capacity();
            self.letters.try_push(letter).unwrap_or_else(|_| self.letters[place] = letter);
            place
        })
    }
}

/// The first character, and the bytes that spell it.
fn unescaped(text: &str) -> Option<(char, usize)> {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let escaped =
        unit(text).and_then(|first| char::decode_utf16([first, unit(&text[6..]).unwrap_or(0)]).next());
    match (escaped, text.as_bytes()) {
        (Some(Ok(letter)), _) => Some((letter, 6 * letter.len_utf16())),
        // A terminal's colour code is skipped.
        (_, [0x1b, b'[', code @ ..]) if code.iter().take(20).any(|&byte| byte == b'm') => {
            Some(('\u{200b}', text.find('m')? + 1))
        }
        (_, [b'\\', b'n', ..]) => Some(('\n', 2)),
        _ => text.chars().next().map(|letter| (letter, letter.len_utf8())),
    }
}

/// The pieces between gaps. One also ends after a sign, so `n=8` is two.
#[inline]
pub fn atoms(mut text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    std::iter::from_fn(move || {
        text = &text[text.iter().position(|&byte| kind(byte) & GAP == 0)?..];
        let end = text.iter().position(|&byte| kind(byte) & (GAP | SIGN) != 0).unwrap_or(text.len());
        let signs = text[end..].iter().take_while(|&&byte| kind(byte) == SIGN).count();
        text.split_off(..end + signs)
    })
}

/// Without spaces and quotes at either end.
pub fn without_spaces(text: &[u8]) -> &[u8] {
    let start = text.iter().position(|&byte| kind(byte) != SPACE).unwrap_or(text.len());
    &text[start..text.iter().rposition(|&byte| kind(byte) != SPACE).map_or(start, |last| last + 1)]
}

/// The value of an atom that has only digits. A number that is too large gives `u32::MAX`.
#[inline]
pub fn digits(atom: &[u8]) -> Option<u32> {
    let add = |number: u32, digit: &u8| {
        digit.is_ascii_digit().then(|| number.saturating_mul(10).saturating_add(u32::from(digit - b'0')))
    };
    atom.iter().try_fold(0, add).filter(|_| !atom.is_empty())
}

/// An item of a list of columns.
#[derive(Clone, Copy, PartialEq)]
pub enum Value {
    Column(u32),
    OpenRow,
}

#[inline]
pub fn value(atom: &[u8]) -> Option<Value> {
    digits(atom).map(Value::Column).or_else(|| match atom {
        b"None" | b"null" | b"nil" => Some(Value::OpenRow),
        [b'0'..=b'9', ..] | [b'-', b'1', ..] => {
            match str::from_utf8(atom).ok()?.trim_end_matches('!').parse() {
                Ok(-1.0f64) => Some(Value::OpenRow),
                Ok(number) if number >= 0.0 && number == f64::from(number as u32) => {
                    Some(Value::Column(number as u32))
                }
                _ => None,
            }
        }
        _ => None,
    })
}

/// The mark for `true`, `1.0` and their like.
pub fn bit(atom: &[u8]) -> Option<u8> {
    match value(atom) {
        Some(Value::Column(bit @ ..=1)) if matches!(atom, [_] | [_, b'.' | b'e' | b'E', ..]) => {
            Some(b'0' + bit as u8)
        }
        _ if atom.eq_ignore_ascii_case(b"true") => Some(b'1'),
        _ => atom.eq_ignore_ascii_case(b"false").then_some(b'0'),
    }
}

/// The rank and the file, both from 1, of `b4` or `Qb4`.
pub fn chess(atom: &[u8]) -> Option<[u32; 2]> {
    let name = atom.strip_prefix(b"Q").unwrap_or(atom);
    let [file, rank @ ([b'1'..=b'9'] | [b'1'..=b'9', _])] =
        [name.get(..1)?, name.strip_suffix(b".").unwrap_or(name).get(1..)?]
    else {
        return None;
    };
    Some([digits(rank)?, char::from(file[0]).to_digit(36)?.checked_sub(9).filter(|&file| file > 0)?])
}

/// The value of a label at a grid's edge, which is a number or a letter. Letters get values above all numbers, so that
/// the two never form one sequence.
pub fn label(atom: &[u8]) -> Option<i64> {
    match atom {
        [letter] if letter.is_ascii_alphabetic() => Some((1 << 40) + i64::from(letter.to_ascii_lowercase())),
        [_, ..] if atom.len() <= 5 => digits(atom).map(i64::from),
        _ => None,
    }
}

/// The length of a sequence that goes up or down by one, if it has two or more.
pub fn sequence(mut labels: impl Iterator<Item = Option<i64>>) -> Option<usize> {
    let first = labels.next()??;
    let second = labels.next()??;
    let step = Some(second - first).filter(|step| step.abs() == 1)?;
    labels.try_fold(2, |count, label| (label? == first + step * count as i64).then_some(count + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_folds_to_a_byte_for_each_character_and_splits_into_atoms() {
        let mut folded = Vec::new();
        Alphabet::default().fold("n=4, ♛·\\u265b │äöä".as_bytes(), &mut folded);
        assert_eq!(Vec::from_iter(atoms(&folded)), [&b"n="[..], b"4", b"Q.Q", &[128, 129, 128]]);
    }
}
