//! Finds the part of a reply to which its last marker points.

use super::phrases::{closing, leads_to_an_answer};
use crate::bits::bits;
use crate::error::{Error, error};
use crate::formats::json::Json;
use crate::formats::read::text::offset;

const EMPHASIS: [char; 3] = ['*', '_', '`'];
const USUAL: [(Kind, &str); 5] = [
    (Kind::Tag, "<answer>"),
    (Kind::Command, "\\boxed"),
    (Kind::Key, "\"answer\""),
    (Kind::Label, "answer:"),
    (Kind::Phrase, "answer is"),
];

/// Where the answer is in a part of the reply.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// It is all of that part.
    Enclosed,
    /// The same, as a JSON value.
    Json,
    /// It is at the start.
    Following,
    /// The part is the whole reply, and the answer is at its end.
    Unmarked,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Tag,
    Command,
    Key,
    Label,
    /// A label that counts only before a board or a claim.
    Phrase,
}

pub fn place<'a>(reply: &'a str, after: Option<&str>) -> Result<(Scope, &'a str), Error> {
    let Some(marker) = after else { return Ok(last(&USUAL, reply).unwrap_or((Scope::Unmarked, reply))) };
    last(&[named(marker)], reply)
        .ok_or_else(|| error!(InvalidArgument, "the reply does not have {marker:.60?}"))
}

/// Leaves out what `<think>` encloses, but for its line ends. A closing tag alone shows that the reply began inside one.
pub fn without_thinking(text: &str) -> Result<String, Error> {
    let tag_at = |at: usize| {
        let length = ["<think>", "<thinking>", "</think>", "</thinking>"]
            .iter()
            .find_map(|tag| spelt(&text[at..], tag));
        Some((at, at + length?, !text[at..at + length?].contains('/')))
    };
    let mut kept = String::new();
    kept.try_reserve_exact(text.len())?;
    let (mut from, mut is_inside) = (0, false);
    for (start, end, opens) in
        text.match_indices('<').filter_map(|(at, _)| tag_at(at)).chain([(text.len(), text.len(), true)])
    {
        if is_inside || !opens {
            kept.extend(text[from..start].matches('\n'));
        } else {
            kept.push_str(&text[from..start]);
        }
        kept.extend((start < end).then_some(' '));
        (from, is_inside) = (end, opens);
    }
    Ok(kept)
}

/// The last marker that no other encloses.
fn last<'a>(markers: &[(Kind, &str)], text: &'a str) -> Option<(Scope, &'a str)> {
    // A bit for each marker that a byte may start, in either case.
    let mut may_start = [0u8; 256];
    for (index, (_, name)) in markers.iter().enumerate() {
        let first = name.trim_start_matches(EMPHASIS).chars().chain(name.chars()).take(1);
        for letter in first.flat_map(|letter| letter.to_lowercase().chain(letter.to_uppercase())) {
            may_start[usize::from(letter.encode_utf8(&mut [0; 4]).as_bytes()[0])] |= 1 << index;
        }
    }
    let starting = |byte: &u8| may_start[usize::from(*byte)];
    let (mut last, mut from) = (None, 0);
    while let Some(skipped) = text.as_bytes()[from..].iter().position(|byte| starting(byte) != 0) {
        let rest = &text[from + skipped..];
        let found = bits(starting(&rest.as_bytes()[0])).find_map(|index| at_start_of(rest, markers[index]));
        let enclosed = found.filter(|&(scope, _)| scope != Scope::Following).map(|(_, part)| part.as_bytes());
        from = enclosed.map_or(from + skipped + 1, |part| offset(part, text.as_bytes()) + part.len());
        last = found.or(last);
    }
    last
}

/// The kind and the name of a marker that the user gave.
fn named(text: &str) -> (Kind, &str) {
    let is_a_name = |name: &str| {
        !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
    };
    let is_between = |text: &str, open, close| {
        text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).is_some_and(is_a_name)
    };
    let (key, command) = (text.trim_end_matches([':', ' ']), text.trim_end_matches(['{', '}']));
    match text {
        _ if is_between(text, "<", ">") => (Kind::Tag, text),
        _ if is_between(key, "\"", "\"") => (Kind::Key, key),
        _ if is_between(command, "\\", "") => (Kind::Command, command),
        _ => (Kind::Label, text),
    }
}

/// The part to which a marker points, if the text starts with it.
#[inline]
fn at_start_of<'a>(text: &'a str, (kind, name): (Kind, &str)) -> Option<(Scope, &'a str)> {
    let rest = &text[spelt(text, name)?..];
    match kind {
        Kind::Tag => {
            let is_own = |tag: &str| spelt(tag.strip_prefix('/').unwrap_or(tag), &name[1..]).is_some();
            let end = rest.match_indices('<').find(|(at, _)| is_own(&rest[at + 1..]));
            let (inside, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
            // A model is often stopped at its closing tag, so that may be missing.
            (after.starts_with("</") || leads_to_an_answer(inside)).then_some((Scope::Enclosed, inside))
        }
        Kind::Command => {
            let argument = rest.trim_start_matches(' ');
            let inside = argument.strip_prefix('{')?;
            // If the brace is never closed, it stays in the answer and makes that unreadable.
            Some((Scope::Enclosed, closing(inside, *b"{}").map_or(argument, |end| &inside[..end])))
        }
        Kind::Key => {
            let value = rest.trim_start().strip_prefix(':')?.trim_start();
            let is_whole = |json: &Json| {
                value.starts_with(['"', '[']) || value[json.0.len()..].trim_start().starts_with(['}', ','])
            };
            let json = Json::at_start_of(value.as_bytes()).filter(is_whole);
            Some(json.map_or((Scope::Following, value), |json| (Scope::Json, &value[..json.0.len()])))
        }
        Kind::Label | Kind::Phrase => {
            // The emphasis of the marker may close after it. Stars that touch a mark are rather a row of a grid.
            let after = rest.trim_start_matches(EMPHASIS);
            let rest = if after.starts_with([' ', '\n']) { after } else { rest };
            let counts =
                kind == Kind::Label || !rest.starts_with(char::is_alphabetic) && leads_to_an_answer(rest);
            counts.then_some((Scope::Following, rest))
        }
    }
}

/// The length of a marker at the start of a text. Case, Markdown's emphasis and a space before a colon do not matter.
#[inline]
fn spelt(text: &str, marker: &str) -> Option<usize> {
    let mut rest = text;
    for wanted in marker.chars().filter(|letter| !EMPHASIS.contains(letter)) {
        if rest.len() < text.len() {
            rest = rest
                .trim_start_matches(|letter| EMPHASIS.contains(&letter) || wanted == ':' && letter == ' ');
        }
        let letter = rest.chars().next()?;
        let is_alike = || (letter, wanted) == ('：', ':') || letter.to_lowercase().eq(wanted.to_lowercase());
        if !letter.eq_ignore_ascii_case(&wanted) && (letter.is_ascii() || !is_alike()) {
            return None;
        }
        rest = &rest[letter.len_utf8()..];
    }
    // A marker that is nothing but emphasis, such as `***`, must be there as it is.
    let bare = || text.starts_with(marker).then_some(marker.len());
    (rest.len() < text.len()).then(|| text.len() - rest.len()).or_else(bare)
}
