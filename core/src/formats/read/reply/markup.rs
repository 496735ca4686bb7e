//! Takes Markdown's emphasis and LaTeX off an answer.

use crate::error::Error;
use crate::formats::read::typed::{has_a_word, is_a_fence};

/// The LaTeX commands that only change how their argument looks.
const WRAPPERS: [&str; 7] = ["boxed", "text", "textbf", "texttt", "mathbf", "mathrm", "mathtt"];
/// The other commands that are known, each with what it leaves. An unknown one stays, and makes the answer unreadable.
const COMMANDS: [(&str, &str); 6] =
    [("cdot", "."), ("times", "x"), ("left", ""), ("right", ""), ("hline", ""), ("quad", " ")];

pub fn plain(text: &str) -> Result<String, Error> {
    let mut plain = String::new();
    // Nothing becomes longer.
    plain.try_reserve_exact(text.len())?;
    // A bit for each open brace, with the innermost lowest. It is set if the brace belongs to a command.
    let mut braces = 0u64;
    for line in text.split_inclusive('\n') {
        if is_a_fence(line) {
            plain.extend(line.matches('\n'));
            continue;
        }
        // In a row of a grid, `*` and `_` are squares.
        let is_a_row = memchr::memchr2(b'*', b'_', line.as_bytes()).is_some()
            && !line.contains(char::is_numeric)
            && !has_a_word(line);
        let mut rest = line;
        while let Some(at) = rest.bytes().position(|byte| b"\\{}$`*_".contains(&byte)) {
            plain.push_str(&rest[..at]);
            let (sign, after) = rest[at..].split_at(1);
            rest = after;
            match sign {
                "\\" => rest = command(after, &mut plain, &mut braces),
                "{" | "}" => {
                    plain.push_str(if sign == "}" && braces & 1 != 0 { "" } else { sign });
                    braces = if sign == "{" { braces << 1 } else { braces >> 1 };
                }
                "*" | "_" if is_a_row || stands_alone(&plain, after) => plain.push_str(sign),
                _ => {
                    rest = after.trim_start_matches(sign);
                    let joins_two =
                        plain.ends_with(char::is_alphanumeric) && rest.starts_with(char::is_alphanumeric);
                    plain.push_str(if joins_two { sign } else { "" });
                }
            }
        }
        plain.push_str(rest);
    }
    Ok(plain)
}

/// Whether a sign between these texts touches nothing. Then it is no emphasis, and may hold the place of a number.
fn stands_alone(before: &str, after: &str) -> bool {
    let is_a_gap = |letter: Option<char>| letter.is_none_or(|letter| letter.is_whitespace() || letter == ',');
    is_a_gap(before.chars().next_back()) && is_a_gap(after.chars().next())
}

/// Takes the text after a backslash, and gives that after the command.
fn command<'a>(text: &'a str, plain: &mut String, braces: &mut u64) -> &'a str {
    let (name, mut rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    if let Some(inside) = rest.strip_prefix('{').filter(|_| WRAPPERS.contains(&name)) {
        *braces = *braces << 1 | 1;
        return inside;
    } else if let Some((_, left)) = COMMANDS.iter().find(|(known, _)| *known == name) {
        plain.push_str(left);
        return rest;
    } else if name == "begin" || name == "end" {
        let is_in_a_name = |letter: char| letter.is_ascii_alphabetic() || letter == '|';
        while let Some(after) =
            rest.strip_prefix('{').and_then(|name| name.trim_start_matches(is_in_a_name).strip_prefix('}'))
        {
            rest = after;
        }
        return rest;
    }
    let (left, length) = match text.as_bytes() {
        [b'\\', b'\n', ..] => ("", 1),
        [b'\\', ..] => ("\n", 1),
        [b',' | b';' | b' ' | b'!' | b'(' | b')' | b'[' | b']', ..] => (" ", 1),
        [b'{' | b'}' | b'_', ..] => (&text[..1], 1),
        _ => ("\\", 0),
    };
    plain.push_str(left);
    &text[length..]
}
