//! Step 2: takes Markdown, HTML and LaTeX off a text.

use crate::error::Error;
use crate::formats::read::text::letters;
use crate::memory::push;

/// No tag, and no argument that is dropped, is longer.
const LONGEST: usize = 80;

pub fn plain(text: &[u8]) -> Result<Vec<u8>, Error> {
    let mut plain = Plain::default();
    plain.text.try_reserve_exact(text.len())?;
    for line in text.split_inclusive(|&byte| byte == b'\n') {
        plain.add_line(line)?;
    }
    Ok(plain.text)
}

#[derive(Default)]
struct Plain {
    /// It never grows, as nothing is replaced by something longer.
    text: Vec<u8>,
    /// For each open brace, whether it only groups the argument of a command.
    braces: Vec<bool>,
    /// Whether the markup has just ended a line, so that the text's own line end adds nothing.
    has_ended: bool,
}

impl Plain {
    fn add_line(&mut self, line: &[u8]) -> Result<(), Error> {
        // Where cells touch, as in `**Q*`, a star is a square.
        let may_be_bold = line.trim_ascii().iter().any(|byte| b" |,:23456789".contains(byte));
        let mut rest = line;
        let mut follows_a_command = false;
        while let Some(&first) = rest.first() {
            let word = |from: usize| {
                &rest[from..][..rest[from..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count()]
            };
            let (length, replacement): (usize, &[u8]) = match rest {
                [b'`', b'`', b'`', ..] if rest[3 + word(3).len()..].trim_ascii().is_empty() => {
                    (3 + word(3).len(), b"")
                }
                [b'*', b'*', ..] if may_be_bold => (2, b""),
                [b'-' | b'=', b'>', ..] => (2, b">"),
                [b'<', b'/', ..] | [b'<', b'a'..=b'z', ..] => tag(rest).unwrap_or((1, b"<")),
                [b'&', ..] if rest.get(1 + word(1).len()) == Some(&b';') => (word(1).len() + 2, b" "),
                [b'&', ..] => (1, b","),
                [b'$', ..] => (1, b""),
                [b'\\', ..] => command(rest, word(1)),
                [b'{', ..] => {
                    push(&mut self.braces, follows_a_command)?;
                    (1, if follows_a_command { b"" } else { b"{" })
                }
                [b'}', ..] => (1, if self.braces.pop() == Some(true) { b"" } else { b"}" }),
                [0x80..=0xff, ..] => letter(rest),
                [b'\n' | b'_', ..] => (1, &rest[..1]),
                _ => {
                    let length = 1 + rest[1..].iter().take_while(|&&byte| is_ordinary(byte)).count();
                    (length, &rest[..length])
                }
            };
            follows_a_command =
                first == b'\\' && rest.get(1).is_some_and(u8::is_ascii_alphabetic) || first == b'_';
            if !(self.has_ended && first == b'\n') {
                self.text.extend_from_slice(replacement);
            }
            self.has_ended = replacement == b"\n" && first != b'\n'
                || self.has_ended && replacement.iter().all(|&byte| byte == b' ');
            rest = &rest[length..];
        }
        Ok(())
    }
}

/// Whether a byte can start no markup.
fn is_ordinary(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b' ' | b'.' | b',' | b'|' | b'(' | b')' | b'[' | b']')
}

/// The length of the HTML tag at the start of a text, and what it stands for.
fn tag(text: &[u8]) -> Option<(usize, &'static [u8])> {
    let inside = &text[1..text.iter().take(LONGEST).position(|&byte| byte == b'>')?];
    let name = inside.split(|&byte| byte == b' ').next()?;
    // `<b6, d5>` is no tag.
    if !name.iter().all(|&byte| byte.is_ascii_alphabetic() || b"/_".contains(&byte)) {
        return None;
    }
    let replacement: &[u8] = match name {
        b"br" | b"br/" | b"/tr" | b"/li" | b"/p" => b"\n",
        b"/td" | b"/th" => b"|",
        b"tr" => b"|",
        _ => b" ",
    };
    Some((inside.len() + 2, replacement))
        .filter(|_| name == inside || inside.contains(&b'=') || name == b"br")
}

/// The length of the LaTeX command or the escape at the start of a text, and what it stands for.
fn command(text: &[u8], name: &[u8]) -> (usize, &'static [u8]) {
    let end = 1 + name.len();
    let argument = |from: usize| match &text[from..] {
        [b'{', rest @ ..] => {
            rest.iter().take(LONGEST).position(|&byte| byte == b'}').map_or(from, |at| from + at + 2)
        }
        _ => from,
    };
    match (name, text.get(1)) {
        (b"", Some(b'\\')) => (2, b"\n"),
        (b"", Some(b'{')) => (2, b"{"),
        (b"", Some(b'}')) => (2, b"}"),
        (b"", Some(b'(' | b')' | b'[' | b']' | b',' | b';' | b':' | b'!' | b' ')) => (2, b" "),
        (b"", _) => (1, b""),
        (b"begin", _) if text[end..].starts_with(b"{array}") || text[end..].starts_with(b"{tabular}") => {
            (argument(argument(end)), b"\n")
        }
        (b"begin" | b"end", _) => (argument(end), b"\n"),
        (b"phantom" | b"hspace" | b"color" | b"textcolor" | b"cellcolor", _) => (argument(end), b" "),
        (b"cdot" | b"bullet" | b"square" | b"circ", _) => (end, b"."),
        (b"dots" | b"ldots" | b"cdots" | b"vdots" | b"pm", _) => (end, b"?"),
        (b"times", _) => (end, b"x"),
        (b"to" | b"rightarrow" | b"mapsto", _) => (end, b">"),
        (b"langle", _) => (end, b"("),
        (b"rangle", _) => (end, b")"),
        // JSON's escapes are undone later.
        ([b'u', ..], _) if text.get(2..6).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit)) => {
            (1, b"\\")
        }
        (b"n" | [b'n', b'A'..=b'Z', ..], _) => (2, b"\n"),
        _ => (end, b" "),
    }
}

/// The length of the character at the start of a text, and what it stands for.
fn letter(text: &[u8]) -> (usize, &[u8]) {
    let letter = letters(&text[..text.len().min(4)]).next().unwrap_or_default();
    let length = letter.len_utf8();
    let replacement: &[u8] = match letter {
        '–' | '‐' | '‑' | '‒' => b"-",
        '→' | '⇒' | '↦' => b">",
        '（' | '⟨' => b"(",
        '）' | '⟩' => b")",
        '−' | '－' | '±' | '？' | '⋯' | '⋮' => b"?",
        _ if letter.is_numeric() => b"?",
        _ => &text[..length],
    };
    (length, replacement)
}

#[cfg(test)]
mod tests {
    #[test]
    fn markup_goes_and_data_stays() {
        for (text, expected) in [
            ("$\\{\\mathbf{1},\\ q_{2}\\}$", "{ 1, q_2}"),
            ("\\begin{array}{c|c}\nQ & \\cdot \\\\\n\\end{array}", "\nQ , . \n\n"),
            ("<b>b6</b>, <c5, d4><br>", " b6 , <c5, d4>\n"),
            ("| **♛** | −1 | ２ |\n**Q*", "| ♛ | ?1 | ? |\n**Q*"),
        ] {
            let plain = super::plain(text.as_bytes()).unwrap();
            assert_eq!(str::from_utf8(&plain), Ok(expected));
        }
    }
}
