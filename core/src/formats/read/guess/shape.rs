//! What a stretch of text with no bracket in it looks like, by itself.

use super::lex::*;
use super::prose;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    Blank,
    /// A frame, an underline, or the letters along an edge.
    Rule,
    Prose,
    /// Prose on a line with data.
    Label,
    /// A bracket around other brackets.
    Wall,
    /// Brackets with nothing in them.
    Empty,
    /// Data in brackets that are never closed.
    Unclosed,
    /// A later line of an R vector whose earlier lines do not have as many items as its index says.
    Broken,
    /// A statement of a CSPLib file.
    Letting,
    /// Numbers, and perhaps something among them that spoils the list.
    Numbers,
    /// Cells, of known marks and at most two others, with perhaps a label at either end.
    Marks,
    /// `b4 d3`, or pairs such as `1/2` and `0: 1`.
    Squares,
    Fen,
    /// A whole grid that `printed` has recognised.
    Printed,
}

/// So many numbers or marks are data even among words.
pub const DATA_FROM: usize = 4;

pub fn shape(text: &[u8]) -> Shape {
    let all = kinds(text);
    let Some(first) = atoms(text).next() else {
        return if all & DELIMITER == 0 { Shape::Blank } else { Shape::Marks };
    };
    if all & DIGITS != 0 && all & CROSS != 0 && prose::by_itself(text).is_some() {
        Shape::Prose
    } else if all & !(DIGITS | GAP) == 0 || atoms(text).all(|atom| value(atom).is_some()) {
        Shape::Numbers
    } else if all & !(KNOWN | GAP) == 0 {
        Shape::Marks
    } else if first == b"letting"
        && matches!(atoms(text).nth(1), Some(name) if name.ends_with(b"=") || matches!(atoms(text).nth(2), Some(b"=" | b"be")))
    {
        Shape::Letting
    } else if is_rule(all) || edge(text).is_some() && all & DIGITS == 0 {
        Shape::Rule
    } else if atoms(text).all(|atom| bit(atom).is_some()) && atoms(text).nth(1).is_some()
        || edge(text).is_some() && all & DELIMITER != 0
    {
        Shape::Numbers
    } else if atoms(text).all(|atom| chess(atom).is_some()) || is_joined_pairs(text) {
        Shape::Squares
    } else if is_fen(first) {
        Shape::Fen
    } else if is_cells(text) {
        Shape::Marks
    } else {
        Shape::Prose
    }
}

/// Lines of dashes alone are left to the grid, since a dash is a mark too.
fn is_rule(all: Kinds) -> bool {
    all & !(SIGN | PLUS | DASH | UNDERSCORE | STAR | GAP) == 0
        && (all & SIGN != 0 || all & PLUS != 0 && all & DASH != 0)
}

/// How many labels the text has, if it is `a b c`, `2 1 0` or `012`, after at most a corner's word.
pub fn edge(text: &[u8]) -> Option<usize> {
    let mut labels = atoms(text).peekable();
    labels.next_if(|corner| label(corner).is_none() && kinds(corner) & UNKNOWN != 0 && corner.len() < 8);
    let packed = text.trim_ascii();
    let counts_up = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1] == b'0' + (pair[0] - b'0' + 1) % 10;
    sequence(labels.map(label))
        .or((packed.len() > 2 && packed.windows(2).all(counts_up)).then_some(packed.len()))
}

fn is_cells(text: &[u8]) -> bool {
    let mut inside = 0;
    let mut rest = atoms(text).peekable();
    let mut count = 0;
    while let Some(atom) = rest.next() {
        let is_at_an_end = (count == 0) != rest.peek().is_none();
        if label(atom).is_none() || !is_at_an_end && (count > 0 || kinds(text) & DELIMITER == 0) {
            inside |= kinds(atom);
        }
        count += 1;
    }
    inside & (DIGIT | SIGN) == 0 && (inside & UNKNOWN).count_ones() <= 2
}

pub fn is_joint(byte: u8) -> bool {
    matches!(byte, b'/' | b'-' | b':')
}

fn is_joined_pairs(text: &[u8]) -> bool {
    let joints = text.iter().filter(|&&byte| is_joint(byte)).count();
    let numbers = |(index, part)| {
        let count = if index == 0 || index == joints { 1 } else { 2 };
        atoms(part).all(|atom| digits(atom).is_some()) && atoms(part).count() == count
    };
    joints > 0 && text.split(|&byte| is_joint(byte)).enumerate().all(numbers)
}

/// A date such as `12/25/2026` is not: with no mark, every rank must be the size.
fn is_fen(atom: &[u8]) -> bool {
    let ranks = atom.split(|&byte| byte == b'/');
    let n = ranks.clone().count();
    let is_rank = |rank: &[u8]| !rank.is_empty() && kinds(rank) & !(KNOWN | DIGIT) == 0;
    let is_empty_board = || ranks.clone().all(|rank| digits(rank) == Some(n as u32));
    n > 2 && ranks.clone().all(is_rank) && (kinds(atom) & (QUEEN | CROSS | DOT) != 0 || is_empty_board())
}

/// In brackets, a word among the numbers is no label.
pub fn is_a_spoilt_list(text: &[u8]) -> bool {
    let values = atoms(text).filter(|atom| value(atom).is_some()).count();
    values >= 3 && text.contains(&b',') && kinds(text) & SIGN == 0 && atoms(text).count() == values + 1
}

/// The first data among words, with its shape.
pub fn data_among_words(text: &[u8]) -> Option<(&[u8], Shape)> {
    let is_word = |atom: &[u8]| {
        // `g7?` is a damaged square.
        let is_spoilt =
            atom.len() <= DATA_FROM && [DIGITS, SYMBOLS].iter().all(|wanted| kinds(atom) & wanted != 0);
        kinds(atom) & (LETTERS | SIGN) != 0
            && (!is_spoilt || kinds(atom) & SIGN != 0)
            && value(atom).is_none()
            && chess(atom).is_none()
            && bit(atom).is_none()
    };
    let mut rest = atoms(text).peekable();
    let mut follows_a_sign = false;
    while let Some(first) = rest.next() {
        if !is_word(first) {
            let last = std::iter::from_fn(|| rest.next_if(|atom| !is_word(atom))).last().unwrap_or(first);
            let run = &text[offset(first, text)..offset(last, text) + last.len()];
            let is_a_size = digits(run).is_some() && prose::ends_with_a_name(&text[..offset(first, text)]);
            if let data @ Some(_) = data(run, follows_a_sign).filter(|_| !is_a_size) {
                return data;
            }
        }
        follows_a_sign = kinds(first) & SIGN != 0;
    }
    None
}

fn data(run: &[u8], follows_a_sign: bool) -> Option<(&[u8], Shape)> {
    let all = kinds(run);
    let least = if follows_a_sign { 3 } else { DATA_FROM };
    let count = |fits: fn(&[u8]) -> bool| atoms(run).filter(|atom| fits(atom)).count();
    let cells = || run.iter().filter(|&&byte| kind(byte) & KNOWN != 0).count();
    let is_row = follows_a_sign || all & (QUEEN | CROSS) != 0 && all & FREE != 0;
    match shape(run) {
        Shape::Marks if all & (UNKNOWN | DIGIT) == 0 && is_row && cells() >= least => {
            Some((run, Shape::Marks))
        }
        Shape::Squares if count(|_| true) >= least => Some((run, Shape::Squares)),
        Shape::Numbers if follows_a_sign && run.len() >= DATA_FROM && all & !DIGITS == 0 => {
            Some((run, Shape::Numbers))
        }
        Shape::Numbers if count(|_| true) >= least => Some((run, Shape::Numbers)),
        _ if count(|atom| kinds(atom) & DIGITS != 0 || value(atom).is_some()) >= least
            && count(|atom| value(atom).is_some()) >= 3 =>
        {
            Some((without_ornaments(run), Shape::Numbers))
        }
        _ => atoms(run).find(|atom| is_fen(atom)).map(|fen| (fen, Shape::Fen)),
    }
}

/// Takes off a bullet, `#` or `---`, but not the dots of a list that is cut off.
fn without_ornaments(run: &[u8]) -> &[u8] {
    let mut kept = atoms(run)
        .filter(|atom| kinds(atom) & DIGITS != 0 || value(atom).is_some() || atom.starts_with(b".."));
    let first = kept.next().unwrap_or(run);
    let last = kept.last().unwrap_or(first);
    &run[offset(first, run)..offset(last, run) + last.len()]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_stretch_has_its_shape() {
        for (text, expected) in [
            (" ", Shape::Blank),
            ("+---+---+", Shape::Rule),
            ("a b c d", Shape::Rule),
            ("8 x 8", Shape::Prose),
            ("1, -1, None, 2.0", Shape::Numbers),
            ("3 | . Q x |", Shape::Marks),
            ("b4 d3", Shape::Squares),
            ("1Q2/3Q/Q3/2Q1", Shape::Fen),
            ("12/25/2026", Shape::Prose),
        ] {
            assert_eq!(shape(text.as_bytes()), expected, "{text}");
        }
    }

    #[test]
    fn data_among_words_needs_four_items_or_a_sign() {
        let data = |text: &'static str| data_among_words(text.as_bytes()).map(|(data, _)| data);
        assert_eq!(data("try 1 3 0 2 now"), Some(&b"1 3 0 2"[..]));
        assert_eq!((data("version 1 2 3"), data("q = 1 2 3")), (None, Some(&b"1 2 3"[..])));
    }
}
