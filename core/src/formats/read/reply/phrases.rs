//! The few words that an answer may have. Each list is closed, so that no denial or doubt can pass.

use crate::formats::read::typed::{after_word, looks_like_data, size_at_start};

/// The words that may lead up to a board, as in `the columns are`.
const LEADING_WORDS: &str = "the my final finished completed answer solution board grid columns queens queen positions placement are is at";
const CLAIMS: [&str; 6] =
    ["no solution", "no solutions", "no valid solution", "no valid solutions", "unsolvable", "impossible"];

/// The text after a whole word or phrase, in any letter case.
fn after_phrase(text: &str, phrases: impl IntoIterator<Item = &'static str>) -> Option<&str> {
    let is_whole = |rest: &&str| !rest.starts_with(char::is_alphanumeric);
    phrases.into_iter().find_map(|phrase| after_word(text.trim_start(), phrase).filter(is_whole))
}

/// The size that the leading words give, if any, and the text after them. It keeps a tab, which may end an empty cell.
pub fn without_lead(mut text: &str) -> (Option<u32>, &str) {
    let mut size = None;
    loop {
        let visible = text.trim_start();
        let stated = size_at_start(visible).filter(|_| size.is_none());
        size = size.or(stated.map(|(n, _)| n));
        let sign = visible.strip_prefix([':', '=']).filter(|rest| !rest.starts_with('='));
        let word =
            || after_phrase(visible, LEADING_WORDS.split(' ')).or_else(|| Some(base_at_start(visible)?.1));
        let Some(rest) = stated.map(|(_, rest)| rest).or(sign).or_else(word) else {
            let line_start = text[..text.len() - visible.len()].rfind('\n').map(|end| &text[end + 1..]);
            return (size, line_start.unwrap_or(text.trim_start_matches(' ')));
        };
        text = rest;
    }
}

/// The likes of `, 0-indexed` or `(one-based)` at the start of a text, and the rest.
fn base_at_start(text: &str) -> Option<(u32, &str)> {
    let text = text.strip_prefix(',').unwrap_or(text);
    let text = text.strip_prefix(' ').unwrap_or(text);
    let inside = text.strip_prefix('(');
    let name = inside.unwrap_or(text);
    let (base, rest) = [(0, "0-"), (0, "zero-"), (1, "1-"), (1, "one-")]
        .iter()
        .find_map(|&(base, start)| Some((base, after_word(name, start)?)))?;
    let rest = after_phrase(rest, ["indexed", "based"])?;
    Some((base, if inside.is_some() { rest.strip_prefix(')')? } else { rest }))
}

/// Removes the base that a text states, and gives it.
pub fn take_base(text: &mut String) -> Option<u32> {
    let starts = [0].into_iter().chain(text.match_indices([',', ' ', '(']).map(|(at, _)| at));
    let (start, (base, rest)) =
        starts.filter(|_| text.contains('-')).find_map(|at| Some((at, base_at_start(&text[at..])?)))?;
    text.drain(start..text.len() - rest.len());
    Some(base)
}

/// The text after the claim with which it starts.
fn after_claim(text: &str) -> Option<&str> {
    let rest = after_phrase(after_phrase(text, ["there is", "there are"]).unwrap_or(text), CLAIMS)?;
    Some(after_phrase(rest, ["exists", "exist"]).unwrap_or(rest))
}

/// Whether the whole text says that there is no solution, with perhaps a reason in brackets.
pub fn is_a_claim(text: &str) -> bool {
    let is_nothing = |letter: char| letter.is_whitespace() || ".!-".contains(letter);
    let Some(rest) = after_claim(text).map(|rest| rest.trim_matches(is_nothing)) else { return false };
    let reason_end = rest.strip_prefix('(').and_then(|reason| closing(reason, *b"()"));
    rest.is_empty() || reason_end.is_some_and(|end| end + 2 == rest.len())
}

/// The place of the bracket that closes one before the text.
pub fn closing(text: &str, [open, close]: [u8; 2]) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += isize::from(byte == open) - isize::from(byte == close);
        depth == 0
    })
}

/// Whether a board or a claim follows. It looks only at the start of the text, so that a search takes linear time.
pub fn leads_to_an_answer(text: &str) -> bool {
    const LOOK_AHEAD: usize = 100;
    let end = text.char_indices().nth(LOOK_AHEAD).map_or(text.len(), |(at, _)| at);
    let start =
        text[..end].trim_start_matches(|letter: char| !letter.is_alphanumeric() && !".\n".contains(letter));
    let line = start.split('\n').next().unwrap_or_default();
    let has_no_word = !without_lead(line).1.trim_start_matches(['Q', 'q']).starts_with(char::is_alphabetic);
    line.trim_end() != "." && (has_no_word || looks_like_data(line) || after_claim(line).is_some())
}
