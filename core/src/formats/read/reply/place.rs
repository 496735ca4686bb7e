//! Step 1: finds the part of a reply that its last marker points to.

use crate::error::{Error, error};
use crate::formats::json::Json;
use crate::formats::read::text::{LineCount, string};

/// A marker may stand inside what another encloses, as in `<answer>\boxed{...}</answer>`, up to this depth.
const DEEPEST: usize = 4;

const EMPHASIS: [char; 3] = ['*', '_', '`'];

const USUAL: [Marker; 4] = [
    Marker::Tag("<answer>"),
    Marker::Command("\\boxed"),
    Marker::Key("\"answer\""),
    Marker::Label("answer:"),
];

/// How the text of a `Place` holds the answer.
#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// It is the answer.
    Enclosed,
    /// It follows a label, so the answer is at its start.
    Following,
    /// It is the whole reply, so the answer is at its end.
    Unmarked,
}

pub struct Place {
    pub text: String,
    /// The line of the reply on which the text starts.
    pub line: usize,
    pub scope: Scope,
}

#[derive(Clone, Copy)]
enum Marker<'a> {
    Tag(&'a str),
    Command(&'a str),
    Key(&'a str),
    Label(&'a str),
}

/// A marker in a text.
struct Found<'a> {
    /// What it points to.
    part: &'a str,
    scope: Scope,
    /// Whether the part is a JSON string, with its quotes and escapes.
    is_quoted: bool,
    /// The text in which a later marker may stand.
    rest: &'a str,
}

pub fn of(reply: &[u8], after: Option<&str>) -> Result<Place, Error> {
    let named = after.map(Marker::named);
    let markers = if named.is_some() { named.as_slice() } else { &USUAL };
    let mut place = Place { text: without_thinking(&string(reply)?)?, line: 1, scope: Scope::Unmarked };
    for _ in 0..DEEPEST {
        let Some(Found { part, scope, is_quoted, .. }) = last(markers, &place.text) else {
            return match after.filter(|_| place.scope == Scope::Unmarked) {
                Some(marker) => Err(error!(InvalidArgument, "the reply does not have {marker:.60?}")),
                None => Ok(place),
            };
        };
        let before = &place.text.as_bytes()[..part.as_ptr().addr() - place.text.as_ptr().addr()];
        let line = place.line - 1 + LineCount::default().after(before).line();
        let text =
            if is_quoted { string(&Json(part.as_bytes()).unescaped()?) } else { string(part.as_bytes()) }?;
        place = Place { text, line, scope };
        if scope == Scope::Following {
            return Ok(place);
        }
    }
    Err(error!(InvalidArgument, "the reply has too many markers inside each other"))
}

/// Leaves out what `<think>` encloses, but for its line ends. A closing tag alone shows that the reply began inside one.
fn without_thinking(text: &str) -> Result<String, Error> {
    let tag_at = |at: usize| {
        let length = |tags: [&str; 2]| tags.iter().find_map(|tag| spelt(&text[at..], tag));
        let opening = length(["<think>", "<thinking>"]).map(|length| (at, at + length, true));
        opening.or_else(|| Some((at, at + length(["</think>", "</thinking>"])?, false)))
    };
    let tags = text.match_indices('<').filter_map(|(at, _)| tag_at(at));
    let mut kept = String::new();
    kept.try_reserve_exact(text.len())?;
    let mut from = 0;
    let mut is_inside = false;
    for (start, end, opens) in tags.chain([(text.len(), text.len(), true)]) {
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
fn last<'a>(markers: &[Marker], mut text: &'a str) -> Option<Found<'a>> {
    // The first byte of each marker, in either case.
    let mut may_start = [false; 256];
    for name in markers.iter().map(|marker| marker.name()) {
        let first = name.trim_start_matches(EMPHASIS).chars().chain(name.chars()).take(1);
        for letter in first.flat_map(|letter| letter.to_lowercase().chain(letter.to_uppercase())) {
            may_start[usize::from(letter.encode_utf8(&mut [0; 4]).as_bytes()[0])] = true;
        }
    }
    let mut last = None;
    while let Some(start) = text.bytes().position(|byte| may_start[usize::from(byte)]) {
        text = &text[start..];
        let found = markers.iter().find_map(|marker| marker.at_start_of(text));
        let next = text.chars().next().map_or(0, char::len_utf8);
        text = found.as_ref().map_or(&text[next..], |found| found.rest);
        last = found.or(last);
    }
    last
}

impl<'m> Marker<'m> {
    fn name(self) -> &'m str {
        let (Self::Tag(name) | Self::Command(name) | Self::Key(name) | Self::Label(name)) = self;
        name
    }

    fn named(text: &'m str) -> Self {
        let is_a_name = |name: &str| {
            !name.is_empty() && name.chars().all(|letter| letter.is_alphanumeric() || "_- ".contains(letter))
        };
        let is_between = |text: &str, open, close| {
            text.strip_prefix(open).and_then(|rest| rest.strip_suffix(close)).is_some_and(is_a_name)
        };
        let key = text.trim_end_matches([':', ' ']);
        let command = text.trim_end_matches(['{', '}']);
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
        let enclosed = |part, rest| Found { part, scope: Scope::Enclosed, is_quoted: false, rest };
        Some(match self {
            Self::Tag(_) => {
                // A model is often stopped at its closing tag, so that may be missing.
                let mut closers = rest.match_indices("</").map(|(at, _)| at);
                let end =
                    closers.find(|at| spelt(&rest[at + 2..], &name[1..]).is_some()).unwrap_or(rest.len());
                enclosed(&rest[..end], &rest[end..])
            }
            Self::Command(_) if rest.trim_start_matches(' ').starts_with('{') => {
                let inside = &rest.trim_start_matches(' ')[1..];
                // If the brace is never closed, it stays in the answer and makes that unreadable.
                closing_brace(inside)
                    .map_or(enclosed(rest, ""), |end| enclosed(&inside[..end], &inside[end..]))
            }
            Self::Key(_) => {
                let value = rest.trim_start().strip_prefix(':')?.trim_start();
                let is_whole = |json: &Json| {
                    json.is_string()
                        || json.is_list()
                        || value[json.0.len()..].trim_start().starts_with(['}', ','])
                };
                match Json::at_start_of(value.as_bytes()).filter(is_whole) {
                    Some(json) => {
                        let (part, rest) = value.split_at(json.0.len());
                        Found { is_quoted: json.is_string(), ..enclosed(part, rest) }
                    }
                    None => Found { scope: Scope::Following, ..enclosed(value, value) },
                }
            }
            Self::Command(_) | Self::Label(_) => Found { scope: Scope::Following, ..enclosed(rest, rest) },
        })
    }
}

fn closing_brace(text: &str) -> Option<usize> {
    let mut depth = 1;
    text.bytes().position(|byte| {
        depth += isize::from(byte == b'{') - isize::from(byte == b'}');
        depth == 0
    })
}

/// The length of a marker at the start of a text. Case, Markdown's emphasis and a space before a colon do not matter.
#[inline]
fn spelt(text: &str, marker: &str) -> Option<usize> {
    let (&first, &wanted) = (text.as_bytes().first()?, marker.as_bytes().first()?);
    if !first.eq_ignore_ascii_case(&wanted) && wanted.is_ascii() && !EMPHASIS.contains(&wanted.into()) {
        return None;
    } else if marker.trim_matches(EMPHASIS).is_empty() {
        return text.starts_with(marker).then_some(marker.len());
    }
    let mut rest = text;
    for wanted in marker.chars().filter(|letter| !EMPHASIS.contains(letter)) {
        if rest.len() < text.len() {
            rest = rest
                .trim_start_matches(|letter| EMPHASIS.contains(&letter) || wanted == ':' && letter == ' ');
        }
        let letter = rest.chars().next()?;
        if letter != wanted
            && !letter.to_lowercase().eq(wanted.to_lowercase())
            && (letter, wanted) != ('：', ':')
        {
            return None;
        }
        rest = &rest[letter.len_utf8()..];
    }
    Some(text.len() - rest.len())
}
