//! Gives each mark and each sign one spelling, and takes off what only wraps a board.

use crate::error::Error;
use crate::formats::read::text::string;
use hifijson::SliceLexer;
use hifijson::escape::Lex as _;
use std::borrow::Cow;

/// The list is closed, so that no word of an answer passes for a wrapper.
const WRAPPERS: [(&str, &str); 8] = [
    ("<br>", " "),
    ("<br/>", " "),
    ("<br />", " "),
    ("np.array(", "("),
    ("array(", "("),
    ("tensor(", "("),
    ("Q(", "("),
    // A line end inside a string divides it into two.
    ("\\n", "\",\""),
];

pub fn respell(line: &[u8]) -> Result<Cow<'_, str>, Error> {
    let text = string(line)?;
    let may_change =
        |byte: &u8| !byte.is_ascii() || matches!(byte, b'<' | b'\\' | b'\n' | b'a' | b'n' | b'd');
    if !line.iter().any(may_change) && !text.contains("Q(") {
        return Ok(text);
    }
    let (mut respelt, mut rest) = (String::new(), &*text);
    // Nothing becomes more than twice as long.
    respelt.try_reserve(2 * line.len())?;
    let and = if line.contains(&b',') { "," } else { " " };
    while let Some(at) = rest.bytes().position(|byte| may_change(&byte) || b"Qt".contains(&byte)) {
        respelt.push_str(&rest[..at]);
        rest = respell_start(&rest[at..], and, &mut respelt);
    }
    Ok((respelt + rest).into())
}

/// Respells what the text starts with, and gives the rest. `and` is what that word becomes in a list.
fn respell_start<'a>(text: &'a str, and: &str, respelt: &mut String) -> &'a str {
    if let Some((wrapper, sign)) = WRAPPERS.iter().find(|(wrapper, _)| text.starts_with(wrapper)) {
        respelt.push_str(sign);
        return &text[wrapper.len()..];
    } else if let Some(name) = text.strip_prefix("dtype=") {
        return name.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric() || letter == '.');
    } else if let Some(inside) = text.strip_prefix("np.int64(") {
        let rest = inside.trim_start_matches(|letter: char| letter.is_ascii_digit());
        respelt.extend([&inside[..inside.len() - rest.len()], " "]);
        return rest.strip_prefix(')').unwrap_or(rest);
    } else if text.starts_with("and ") && (respelt.is_empty() || respelt.ends_with(' ')) {
        respelt.push_str(if respelt.trim_end().ends_with([',', ';']) { "" } else { and });
        return &text["and".len()..];
    } else if let Some(code) = text.strip_prefix("\\u") {
        let mut lexer = SliceLexer::new(code.as_bytes());
        if let Ok(letter) = lexer.escape(b'u') {
            respelt.extend(plain(letter));
            return &text[text.len() - lexer.as_slice().len()..];
        }
    }
    let mut letters = text.chars();
    respelt.extend(letters.next().and_then(plain));
    letters.as_str()
}

/// The usual character for this one. Those that cannot be seen have none.
fn plain(letter: char) -> Option<char> {
    Some(match letter {
        '\t' => letter,
        '♛' | '♕' | '👑' => 'Q',
        '·' => '.',
        '×' | '❌' => 'x',
        '−' => '-',
        '→' => '>',
        '“' | '”' => '"',
        '│' | '┃' | '║' => '|',
        '─'..='╿' => '=',
        '\u{200b}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}' => return None,
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    })
}
