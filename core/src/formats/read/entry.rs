//! An *entry*: a puzzle as one JSON object, such as `{"n":8,"queens":[[0,1]],"blocked":[[2,2]]}`. Nothing in it is
//! guessed.

use super::reading::{Expected, Purpose};
use super::text::{excerpt, line_after, offset};
use super::typed::{columns, looks_like_data};
use crate::error::{Counted, Error, error};
use crate::formats::json::Json;
use crate::memory::collect;
use crate::puzzle::Puzzle;
use std::fmt::{Arguments, Display, Write};
use std::ops::Range;

const KEYS: [&str; 5] = ["n", "queens", "blocked", "id", "answer"];

type Edit = fn(&mut Puzzle, usize, usize) -> Result<(), Error>;

/// One item of a collection. It may turn out to be no valid entry.
#[derive(Clone, Debug)]
pub struct Entry {
    line: usize,
    text: Vec<u8>,
    /// Where in the text the value of each of `KEYS` is.
    values: [Option<Range<usize>>; KEYS.len()],
    fault: Option<Error>,
}

impl Entry {
    /// `text` is one valid JSON value.
    pub(super) fn new(line: usize, text: Vec<u8>) -> Self {
        let mut entry = Self { line, text, values: Default::default(), fault: None };
        if !Json(&entry.text).is_object() {
            let cause = misplaced(&entry.text).map(|what| error!(InvalidArgument, "line {line} has {what}"));
            return Self::damaged(line, cause.unwrap_or_else(|| no_entry(line)));
        }
        for (name, value) in Json(&entry.text).members() {
            let start = offset(value.0, &entry.text);
            let sentence = match KEYS.iter().position(|known| known.as_bytes() == name) {
                Some(key) => {
                    entry.values[key].replace(start..start + value.0.len()).map(|_| "is given twice")
                }
                None => has_a_list_or_a_square(value)
                    .then_some(r#"is a list of squares or of lists, but only "queens" and "blocked" may be"#),
            };
            if let Some(sentence) = sentence.filter(|_| entry.fault.is_none()) {
                entry.fault = Some(entry.refusal(&excerpt(name), value, format_args!("{sentence}")));
            }
        }
        if entry.fault.is_none() && entry.get("queens").is_none() {
            let mut others = Json(&entry.text)
                .members()
                .filter(|(name, _)| !KEYS.iter().any(|key| key.as_bytes() == *name));
            entry.fault = others.find(|&(_, value)| may_be_a_board(value)).map(|(name, value)| {
                entry.refusal(
                    &excerpt(name),
                    value,
                    format_args!(r#"may hold queens, but only "queens" is read"#),
                )
            });
        }
        entry
    }

    /// An entry that a front end has put together as valid JSON, and what is wrong with its source, if anything.
    #[doc(hidden)]
    pub fn of_json(line: usize, text: Vec<u8>, fault: Option<Error>) -> Self {
        let entry = Self::new(line, text);
        Self { fault: fault.or(entry.fault), ..entry }
    }

    pub(super) fn damaged(line: usize, cause: Error) -> Self {
        Self { line, text: Vec::new(), values: Default::default(), fault: Some(cause) }
    }

    /// The number of its first line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The value of its key `id`, which prints as JSON.
    pub fn id(&self) -> Option<impl Display> {
        self.get("id")
    }

    /// Its puzzle. An error names the line and the key at fault.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.fault.clone().map_or(Ok(()), Err)?;
        let missing =
            format_args!(r#"is missing from the entry, which should be like {{"n":8,"queens":[[0,1]]}}"#);
        let size = self.get("n").ok_or_else(|| self.refusal("n", Json(&self.text), missing))?;
        let n = size.integer().and_then(|n| usize::try_from(n).ok());
        let n = n.ok_or_else(|| self.unfit("n", size, "a whole number from 1"))?;
        let mut puzzle = match self.get("queens") {
            Some(queens) if queens.items().next().and_then(column).is_some() => self.of_columns(n, queens)?,
            queens => {
                let at_its_key = |cause: Error| {
                    Error::new(cause.kind(), format_args!(r#"line {}: "n": {cause}"#, self.line_of(size)))
                };
                let mut puzzle = Puzzle::new(n).map_err(at_its_key)?;
                self.add_squares("queens", queens, &mut puzzle, Puzzle::place)?;
                puzzle
            }
        };
        let blocked = self.get("blocked").filter(|blocked| !blocked.is_null());
        self.add_squares("blocked", blocked, &mut puzzle, Puzzle::block)?;
        Ok(puzzle)
    }

    /// Whether it is a sound entry that says nothing of a puzzle.
    pub(crate) fn lacks_a_puzzle(&self) -> bool {
        let is_absent = |key| self.get(key).is_none_or(Json::is_null);
        self.fault.is_none() && ["n", "queens", "blocked"].into_iter().all(is_absent)
    }

    /// [`Self::id`] as a string.
    #[doc(hidden)]
    pub fn id_text(&self) -> Result<Option<String>, Error> {
        let Some(id) = self.get("id") else { return Ok(None) };
        let mut text = String::new();
        // A byte of Latin-1 takes two in UTF-8.
        text.try_reserve_exact(2 * id.0.len())?;
        write!(text, "{id}").or(Err(Error::out_of_memory()))?;
        Ok(Some(text))
    }

    pub(crate) fn answer(&self) -> Option<Json<'_>> {
        self.get("answer").filter(|answer| !answer.is_null())
    }

    fn get(&self, key: &str) -> Option<Json<'_>> {
        Some(Json(&self.text[self.values[KEYS.iter().position(|&known| known == key)?].clone()?]))
    }

    fn line_of(&self, value: Json) -> usize {
        line_after(self.line, &self.text[..offset(value.0, &self.text)])
    }

    /// An error that names the line of a value, and its key.
    fn refusal(&self, key: &str, value: Json, sentence: Arguments) -> Error {
        error!(InvalidArgument, "line {}: {key:?} {sentence}", self.line_of(value))
    }

    fn unfit(&self, key: &str, value: Json, wanted: &str) -> Error {
        self.refusal(key, value, format_args!("has {:?}, but needs {wanted}", excerpt(value.0)))
    }

    fn of_columns(&self, n: usize, queens: Json) -> Result<Puzzle, Error> {
        let values = collect(queens.items().map_while(column))?;
        if let Some(item) = queens.items().nth(values.len()) {
            return Err(self.unfit("queens", item, "a column there"));
        } else if values.len() != n {
            let [has, needs] = [Counted(values.len(), "number"), Counted(n, "column")];
            let sentence = format_args!("has {has}, but needs {needs}, or squares such as [[0,1]]");
            return Err(self.refusal("queens", queens, sentence));
        }
        let reading = columns(Expected::new(Purpose::Puzzle), self.line_of(queens), &values)?;
        reading.board.map_err(|cause| cause.with_hint(r#"in "queens""#))
    }

    fn add_squares(
        &self,
        key: &str,
        list: Option<Json>,
        puzzle: &mut Puzzle,
        add: Edit,
    ) -> Result<(), Error> {
        let (n, no_square) =
            (puzzle.size(), |value| self.unfit(key, value, "a list of squares such as [[0,1]]"));
        if let Some(other) = list.filter(|list| !list.is_list()) {
            return Err(no_square(other));
        }
        for item in list.into_iter().flat_map(Json::items) {
            let [row, column] = square(item).ok_or_else(|| no_square(item))?;
            if ![row, column].iter().all(|number| (0..n as i64).contains(number)) {
                let sentence =
                    format_args!("has [{row},{column}], but rows and columns run from 0 to {}", n - 1);
                return Err(self.refusal(key, item, sentence));
            }
            add(puzzle, row as usize, column as usize)?;
        }
        Ok(())
    }
}

/// The row and the column of `[0, 1]` or `{"row": 0, "col": 1}`.
fn square(value: Json) -> Option<[i64; 2]> {
    let only = |names: &[&[u8]]| {
        let mut values = value.members().filter(|(name, _)| names.contains(name));
        values.next().filter(|_| values.next().is_none())?.1.integer()
    };
    if value.is_object() {
        return Some([only(&[b"row"])?, only(&[b"column", b"col"])?]);
    }
    let mut items = value.items();
    Some([items.next()?.integer()?, items.next()?.integer()?]).filter(|_| items.next().is_none())
}

fn has_a_list_or_a_square(value: Json) -> bool {
    let has_a_bracket = value.is_list() && memchr::memchr2(b'[', b'{', &value.0[1..]).is_some();
    has_a_bracket && value.items().any(|item| item.is_list() || square(item).is_some())
}

fn may_be_a_board(value: Json) -> bool {
    value.items().next().is_some()
        || value.is_object()
        || str::from_utf8(value.0).is_ok_and(|text| looks_like_data(text) || text.contains(".\\n"))
}

/// An item of a list of columns, in which -1 and null stand for a row with no queen.
fn column(item: Json) -> Option<u32> {
    match item.integer() {
        Some(-1) => Some(Puzzle::OPEN),
        Some(number) => u32::try_from(number).ok().filter(|&column| column != Puzzle::OPEN),
        None => item.is_null().then_some(Puzzle::OPEN),
    }
}

pub fn no_entry(line: usize) -> Error {
    error!(InvalidArgument, r#"line {line} is no entry such as {{"n":8,"queens":[[0,1]]}}"#)
}

/// What a text starts with, if that is something that people often leave around entries.
pub fn misplaced(text: &[u8]) -> Option<&'static str> {
    Some(match text {
        _ if text.starts_with("\u{feff}".as_bytes()) => {
            "a second byte order mark, as when files are joined; delete it"
        }
        [b'#', ..] | [b'/', b'/' | b'*', ..] => "a comment, which JSON does not allow; delete it",
        [b'`', b'`', b'`', ..] => "a code fence; delete it",
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => {
            "an array of entries; write them one after another, as jq -c '.[]' does"
        }
        _ => return None,
    })
}
