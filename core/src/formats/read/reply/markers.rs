//! Finds the part of a reply to which its last marker points.

use super::phrases::{closing, leads_to_an_answer};
use crate::bits::bits;
use crate::error::{Error, error};
use crate::formats::json::Json;
use crate::formats::read::text::{offset, string};
use std::borrow::Cow;

const EMPHASIS: [char; 3] = ['*', '_', '`'];
const USUAL: [Marker; 5] = [
    Marker::Tag("<answer>"),
    Marker::Command("\\boxed"),
    Marker::Key("\"answer\""),
    Marker::Label("answer:"),
    Marker::Phrase("answer is"),
];

/// Where the answer is in the text of a `Place`.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// It is all of the text.
    Enclosed,
    /// It is at the start.
    Following,
    /// The text is the whole reply, and the answer is at its end.
    Unmarked,
}

pub struct Place<'a> {
    pub text: Cow<'a, str>,
    /// Where in the reply the text starts.
    pub start: usize,
    pub scope: Scope,
}

#[derive(Clone, Copy)]
enum Marker<'a> {
    Tag(&'a str),
    Command(&'a str),
    Key(&'a str),
    Label(&'a str),
    /// A label that counts only before a board or a claim.
    Phrase(&'a str),
}

/// What a marker points to.
#[derive(Clone, Copy)]
enum Found<'a> {
    Enclosed(&'a str),
    Json(&'a str),
    Following(&'a str),
}

pub fn place<'a>(reply: &'a str, after: Option<&str>) -> Result<Place<'a>, Error> {
    let named = after.map(Marker::named);
    let (part, scope, text) =
        match (last(if named.is_some() { named.as_slice() } else { &USUAL }, reply), after) {
            (Some(Found::Enclosed(part)), _) => (part, Scope::Enclosed, part.into()),
            (Some(Found::Following(part)), _) => (part, Scope::Following, part.into()),
            (Some(Found::Json(part)), _) => {
                (part, Scope::Enclosed, string(&Json(part.as_bytes()).as_text()?)?.into())
            }
            (None, Some(marker)) => {
                return Err(error!(InvalidArgument, "the reply does not have {marker:.60?}"));
            }
            (None, None) => (reply, Scope::Unmarked, reply.into()),
        };
    Ok(Place { text, start: offset(part.as_bytes(), reply.as_bytes()), scope })
}

/// Leaves out what `<think>` encloses, but for its line ends. A closing tag alone shows that the reply began inside one.
pub fn without_thinking(text: String) -> Result<String, Error> {
    let tag_at = |at: usize| {
        let length = |tags: [&str; 2]| tags.iter().find_map(|tag| spelt(&text[at..], tag));
        let opening = length(["<think>", "<thinking>"]).map(|length| (at, at + length, true));
        opening.or_else(|| Some((at, at + length(["</think>", "</thinking>"])?, false)))
    };
    if !text.contains('<') {
        return Ok(text);
    }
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
fn last<'a>(markers: &[Marker], text: &'a str) -> Option<Found<'a>> {
    // A bit for each marker that a byte may start, in either case.
    let mut may_start = [0u8; 256];
    for (index, name) in markers.iter().map(|marker| marker.name()).enumerate() {
        let first = name.trim_start_matches(EMPHASIS).chars().chain(name.chars()).take(1);
        for letter in first.flat_map(|letter| letter.to_lowercase().chain(letter.to_uppercase())) {
            may_start[usize::from(letter.encode_utf8(&mut [0; 4]).as_bytes()[0])] |= 1 << index;
        }
    }
    let starting = |byte: &u8| may_start[usize::from(*byte)];
    let (mut last, mut from) = (None, 0);
    while let Some(skipped) = text.as_bytes()[from..].iter().position(|byte| starting(byte) != 0) {
        let rest = &text[from + skipped..];
        let found = bits(starting(&rest.as_bytes()[0])).find_map(|index| markers[index].at_start_of(rest));
        from = match found {
            Some(Found::Enclosed(part) | Found::Json(part)) => {
                offset(part.as_bytes(), text.as_bytes()) + part.len()
            }
            _ => from + skipped + 1,
        };
        last = found.or(last);
    }
    last
}

impl<'m> Marker<'m> {
    fn name(self) -> &'m str {
        let (Self::Tag(name)
        | Self::Command(name)
        | Self::Key(name)
        | Self::Label(name)
        | Self::Phrase(name)) = self;
        name
    }

    fn named(text: &'m str) -> Self {
        let is_a_name = |name: &str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
        };
        let is_between = |text: &str, open, close| {
            text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).is_some_and(is_a_name)
        };
        let (key, command) = (text.trim_end_matches([':', ' ']), text.trim_end_matches(['{', '}']));
        match text {
            _ if is_between(text, '<', '>') => Self::Tag(text),
            _ if is_between(key, '"', '"') => Self::Key(key),
            _ if command.strip_prefix('\\').is_some_and(is_a_name) => Self::Command(command),
            _ => Self::Label(text),
        }
    }

    #[inline]
    fn at_start_of(self, text: &str) -> Option<Found<'_>> {
        let name = self.name();
        let rest = &text[spelt(text, name)?..];
        match self {
            Self::Tag(_) => {
                let is_own = |tag: &str| spelt(tag.strip_prefix('/').unwrap_or(tag), &name[1..]).is_some();
                let end = rest
                    .match_indices('<')
                    .map(|(at, _)| at)
                    .find(|at| is_own(&rest[at + 1..]))
                    .unwrap_or(rest.len());
                // A model is often stopped at its closing tag, so that may be missing.
                (rest[end..].starts_with("</") || leads_to_an_answer(&rest[..end]))
                    .then_some(Found::Enclosed(&rest[..end]))
            }
            Self::Command(_) => {
                let argument = rest.trim_start_matches(' ');
                let inside = argument.strip_prefix('{')?;
                // If the brace is never closed, it stays in the answer and makes that unreadable.
                Some(Found::Enclosed(closing(inside, *b"{}").map_or(argument, |end| &inside[..end])))
            }
            Self::Key(_) => {
                let value = rest.trim_start().strip_prefix(':')?.trim_start();
                let is_whole = |json: &Json| {
                    json.is_string()
                        || json.is_list()
                        || value[json.0.len()..].trim_start().starts_with(['}', ','])
                };
                Some(
                    Json::at_start_of(value.as_bytes())
                        .filter(is_whole)
                        .map_or(Found::Following(value), |json| Found::Json(&value[..json.0.len()])),
                )
            }
            Self::Label(_) | Self::Phrase(_) => {
                // The emphasis of the marker may close after it. Stars that touch a mark are rather a row of a grid.
                let after = rest.trim_start_matches(EMPHASIS);
                let rest = if after.starts_with([' ', '\n']) { after } else { rest };
                let counts = matches!(self, Self::Label(_))
                    || !rest.starts_with(char::is_alphabetic) && leads_to_an_answer(rest);
                counts.then_some(Found::Following(rest))
            }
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
    if rest.len() == text.len() {
        text.starts_with(marker).then_some(marker.len())
    } else {
        Some(text.len() - rest.len())
    }
}
