//! Rewrites a folded line in place, so that the habits of some printers need no form of their own.

use super::lex::{BRACKET, DIGIT, DIGITS, LETTERS, SIGN, SPACE, digits, kind, kinds, value};
use super::shape::data_among_words;
use memchr::{memchr, memchr_iter, memmem};

pub fn tidy(line: &mut [u8], is_outside_brackets: bool) {
    // `3) . Q . .` has a label.
    if let Some(first) = line
        .iter_mut()
        .find(|byte| kind(**byte) == BRACKET)
        .filter(|first| **first == b')' && is_outside_brackets)
    {
        *first = b':';
    }
    comment(line);
    line_breaks(line);
    emphasis(line);
    numpy_scalars(line);
    if memchr(b' ', line).is_some() && memchr::memchr2(b'"', b'\'', line).is_some() {
        quoted_blanks(line);
    }
    boxes(line);
}

/// HTML's `<br>` is nothing at the end of a line, and elsewhere stands between rows.
fn line_breaks(mut line: &mut [u8]) {
    while let Some(start) = memchr(b'<', line) {
        line = &mut line[start..];
        let tag = [&b"<br>"[..], b"<br/>", b"<br />"].into_iter().find(|tag| line.starts_with(tag));
        if let Some(tag) = tag {
            line[..tag.len()].fill(b' ');
            line[0] = if line.trim_ascii_start().is_empty() { b' ' } else { b';' };
        }
        line = &mut line[1..];
    }
}

/// Blanks the stars of Markdown's bold, and the bracket of a sad face. In a line with few other characters, stars are
/// marks and stay.
fn emphasis(line: &mut [u8]) {
    if line.contains(&b'*') && (kinds(line) & DIGIT != 0 || (kinds(line) & LETTERS).count_ones() > 2) {
        let mut from = 0;
        while let Some(start) = memmem::find(&line[from..], b"**").map(|offset| from + offset) {
            let around = &line[start.saturating_sub(1)..line.len().min(start + 3)];
            if kinds(around) & (DIGITS | LETTERS | SIGN | BRACKET) != 0 {
                line[start..start + 2].fill(b' ');
            }
            from = start + 2;
        }
    }
    let end = line.trim_ascii_end().len();
    if let [.., b':', bracket @ b'('] | [.., b':', b'-', bracket @ b'('] = &mut line[..end] {
        *bracket = b' ';
    }
}

/// `0 1 2 3  # first try` has a comment, but in `. . # .` the `#` is a square. CSPLib's comments start with `$`.
fn comment(line: &mut [u8]) {
    if let (Some(start), 1) = (memchr(b'$', line), memchr_iter(b'$', line).count()) {
        line[start..].fill(b' ');
    }
    let is_sign = |&start: &usize| {
        start > 0 && matches!(line[start - 1], b' ' | b'\t') && !line[..start].trim_ascii().is_empty()
    };
    if let Some(start) =
        memchr::memrchr2(b'#', b'%', line).or_else(|| memmem::rfind(line, b"//")).filter(is_sign)
    {
        let comment = &mut line[start..];
        if (kinds(comment) & LETTERS).count_ones() > 1
            && data_among_words(comment).is_none()
            && memchr(b'[', comment).is_none()
        {
            comment.fill(b' ');
        }
    }
}

/// `np.int64(3)` is 3.
fn numpy_scalars(mut line: &mut [u8]) {
    while let Some(start) = memmem::find(line, b"np.") {
        line = &mut line[start..];
        let call = &line[..line.len().min(32)];
        if let (Some(open), Some(close)) = (memchr(b'(', call), memchr(b')', call))
            && call.get(open + 1..close).and_then(value).is_some()
        {
            line[..=open].fill(b' ');
            line[close] = b' ';
        }
        line = &mut line[1..];
    }
}

/// `' '` is a free square.
fn quoted_blanks(line: &mut [u8]) {
    let mut is_open = false;
    for index in 0..line.len() {
        is_open ^= matches!(line[index], b'"' | b'\'');
        if is_open && matches!(line[index..], [b'"', b' ', b'"', ..] | [b'\'', b' ', b'\'', ..]) {
            line[index + 1] = b'.';
        }
    }
}

/// `[ ][Q][ ]` is `| |Q| |`.
fn boxes(line: &mut [u8]) {
    let is_box =
        |cell: &[u8]| matches!(cell.trim_ascii(), [b'[', inside @ ..] if inside.trim_ascii().len() < 2);
    let Some(row) = line.trim_ascii().strip_suffix(b"]") else { return };
    if row.contains(&b']') && row.split(|&byte| byte == b']').all(is_box) {
        let start = line.len() - line.trim_ascii_start().len();
        for byte in line.iter_mut().filter(|byte| matches!(byte, b'[' | b']')) {
            *byte = if *byte == b']' { b'|' } else { b' ' };
        }
        line[start] = b'|';
    }
}

/// R starts each line of a matrix with the likes of `[2,]`, and each line of a vector with the likes of `[9]`. This
/// blanks that index if data follows. For a vector it gives the index, and where the rest of the line starts.
pub fn take_r_index(line: &mut [u8]) -> Option<(u32, usize)> {
    let close = memchr(b']', line).filter(|_| line.trim_ascii_start().starts_with(b"["))?;
    let index = &line[..close].trim_ascii_start()[1..];
    let rest = &line[close + 1..];
    let is_data = rest.first().is_some_and(|&byte| kind(byte) == SPACE)
        && !rest.trim_ascii().is_empty()
        && !rest.contains(&b'[');
    let first_item = digits(index).map(|index| (index, close + 1));
    if is_data && digits(index.strip_suffix(b",").unwrap_or(index)).is_some() {
        line[..=close].fill(b' ');
    } else if index == b",1" {
        line.fill(b' ');
    }
    first_item
}

#[cfg(test)]
mod tests {
    #[test]
    fn habits_are_blanked_in_place() {
        for (line, expected) in [
            ("1 3 0 2 # first try", "1 3 0 2            "),
            (". . # .", ". . # ."),
            ("**1 3 0 2**", "  1 3 0 2  "),
            ("np.int64(3),", "         3 ,"),
            ("[ ][Q]", "| | Q|"),
            (".Q<br>Q.<br/>", ".Q;   Q.     "),
        ] {
            let mut line = Vec::from(line);
            super::tidy(&mut line, true);
            assert_eq!(str::from_utf8(&line), Ok(expected));
        }
    }
}
