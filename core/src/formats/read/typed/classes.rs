//! Gives each line its class.

use super::cells::leading_number;
use super::kinds::{ANY, Kinds, NUMBER, ROW, SMALLEST};
use super::notations::after_word;
use super::pieces::Pieces;
use super::spelling::respell;
use super::titles::{Title, has_a_word, looks_like_data, size_at_start, size_in};
use crate::error::Error;
use crate::formats::read::reading::{Expected, Form, Purpose};

pub enum Class {
    /// Nothing, or a code fence.
    Gap,
    /// A frame or an underline.
    Rule,
    Size(u32),
    /// The label of the pieces may give a size.
    Data(Pieces, Option<u32>),
    Title(Title),
    /// The first statement of a CSPLib file.
    Letting,
    /// JSON, which is read only from the start of a text.
    Entry,
    Other,
}

/// `depth` brackets are open before the line. The answer of a reply has no title, and no label with a word.
pub fn of(line: usize, bytes: &[u8], depth: usize, expected: Expected) -> Result<Class, Error> {
    let text = &*respell(bytes.strip_suffix(b"\n").unwrap_or(bytes))?;
    let visible = text.trim_ascii();
    let is_a_rule = visible.bytes().all(|byte| b"-=+:| \t".contains(&byte));
    if text.bytes().all(|byte| byte == b' ') || is_a_fence(visible) {
        return Ok(Class::Gap);
    } else if depth > 0 {
        return Ok(Pieces::of(line, text, depth)?.map_or(Class::Other, |pieces| Class::Data(pieces, None)));
    } else if is_a_rule && ["--+", "+-", "==", ":-", "-:"].iter().any(|part| visible.contains(part)) {
        return Ok(Class::Rule);
    } else if let Some((n, "" | ";" | "." | ":")) = size_at_start(visible) {
        return Ok(Class::Size(n));
    } else if expected.form == Some(Form::Digits)
        && let Some(pieces) = Pieces::of_words(line, visible)?
    {
        return Ok(Class::Data(pieces, None));
    }
    let numbered = without_numbering(visible);
    // The dot in `1. 0` is no decimal point.
    let whole = Some(text).filter(|_| numbered.is_none() || !visible.contains(". "));
    for (part, kinds) in [(numbered, !NUMBER), (whole, ANY), (without_row_label(visible), !NUMBER)] {
        if let Some(pieces) = part.map_or(Ok(None), |part| data(line, part, kinds))? {
            return Ok(Class::Data(pieces, None));
        }
    }
    if visible.trim_start_matches('"').starts_with("letting ") {
        return Ok(Class::Letting);
    } else if is_a_rule || expected.purpose == Purpose::Reply {
        return Ok(if is_a_rule { Class::Rule } else { Class::Other });
    }
    for (label, rest) in labels(visible) {
        // After a comma or a tab, marks are more likely the empty cells of a title.
        let kinds = if label.ends_with([':', '=']) { !NUMBER } else { !NUMBER & !ROW };
        if let Some(pieces) = data(line, rest, kinds)?.filter(|pieces| is_long_enough(pieces, rest)) {
            return Ok(Class::Data(pieces, size_in(label)));
        }
    }
    let title = || Title::of(text.trim_ascii_start()).map_or(Class::Other, Class::Title);
    Ok(if visible.contains("{\"") { Class::Entry } else { title() })
}

pub fn is_a_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|name| name.chars().all(char::is_alphanumeric))
}

/// Whether a line of a reply has a word, and is no data.
pub fn is_prose(line: &str) -> Result<bool, Error> {
    let class = || of(1, line.as_bytes(), 0, Expected::new(Purpose::Reply));
    Ok(has_a_word(line) && !matches!(class()?, Class::Data(..) | Class::Gap))
}

/// The pieces of a part of a line, if it is data of these kinds.
fn data(line: usize, part: &str, kinds: Kinds) -> Result<Option<Pieces>, Error> {
    let Some(mut pieces) = Pieces::of(line, part, 0)? else { return Ok(None) };
    let fits = pieces.all.iter_mut().filter(|piece| piece.kinds != 0).all(|piece| {
        piece.kinds &= kinds;
        piece.kinds != 0 && (kinds == ANY || piece.cells.len() > 1 || part.contains("[["))
    });
    Ok(fits.then_some(pieces))
}

/// After a word, a few numbers or marks are more likely a score or a legend than a board.
fn is_long_enough(pieces: &Pieces, data: &str) -> bool {
    let is_one_word = matches!(&pieces.all[..], [piece] if piece.is_touching && data.trim_start().starts_with(char::is_numeric));
    let cells: usize = pieces.all.iter().map(|piece| piece.cells.len()).sum();
    cells >= SMALLEST && !is_one_word || data.contains("[[") || pieces.depth > 0 && !data.ends_with('(')
}

/// The text after the likes of `[1]`, `1)`, `1:`, `1.`, or a number and a wide gap.
fn without_numbering(text: &str) -> Option<&str> {
    const WIDE_GAP: &str = "   ";
    let (_, rest) = leading_number(text.strip_prefix('[').unwrap_or(text))?;
    let ends: &[&str] = if text.starts_with('[') { &["] "] } else { &[") ", ": ", ". ", WIDE_GAP] };
    let (end, data) = ends.iter().find_map(|&end| Some((end, rest.strip_prefix(end)?.trim_start())))?;
    // In `1. 3. 0. 2.` and in a table with wide gaps, the first number is like the others.
    let is_like_the_next = leading_number(data).is_some_and(|(_, rest)| rest.starts_with(end));
    (!is_like_the_next).then_some(data)
}

/// The text after a bullet, or after the likes of `Row 1:`.
fn without_row_label(text: &str) -> Option<&str> {
    let numbered = || leading_number(after_word(text, "row")?.trim_start())?.1.strip_prefix(':');
    ["- ", "* ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet)).or_else(numbered)
}

/// The ways to cut a label off a line: at its first `:`, `=`, comma or tab, and at its last `:` or `=`.
fn labels(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let first = text.find([':', '=', ',', ';', '\t']);
    let last = text.rfind([':', '=']).filter(|&last| Some(last) != first);
    let cuts = first.into_iter().chain(last).map(|end| text.split_at(end + 1));
    cuts.filter(|&(label, rest)| {
        let (name, end) = label.split_at(label.len() - 1);
        // The number in `Queens 1, 3, 0, 2` belongs to the list.
        let last_word = name.rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        let takes_an_item = last_word.starts_with(char::is_numeric) && rest.contains(end);
        // Blocked squares must not pass for queens, nor the key of an entry or a comment of CSPLib for a label.
        let is_misleading = name.contains("block") || name.contains("{\"") || name.starts_with('$');
        name.contains(char::is_alphabetic) && !takes_an_item && !is_misleading && !looks_like_data(name)
    })
}
