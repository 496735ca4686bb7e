//! An *entry*: a puzzle as one JSON object, such as `{"n":8,"queens":[[0,1]],"blocked":[[2,2]]}`.

use super::block::Reading;
use super::lex::{excerpt, offset};
use super::lists;
use super::purpose::Purpose;
use crate::error::{Error, error};
use crate::formats::json::Json;
use crate::memory::collect;
use crate::puzzle::Puzzle;
use std::fmt::Arguments;

/// Why a text is no entry.
pub enum Refusal {
    /// It is not laid out as an entry, so it may be JSON that holds a board in some other form.
    Foreign(Error),
    /// It is laid out as one, but a value is wrong.
    Faulty(Error),
}

impl From<Error> for Refusal {
    fn from(cause: Error) -> Self {
        Self::Faulty(cause)
    }
}

impl Refusal {
    pub fn error(self) -> Error {
        let (Self::Foreign(cause) | Self::Faulty(cause)) = self;
        cause
    }
}

/// A JSON object, and where it stands.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    pub json: Json<'a>,
    text: &'a [u8],
    first_line: usize,
}

impl<'a> Object<'a> {
    pub fn parse(text: &'a [u8], first_line: usize) -> Result<Self, Error> {
        let mut object = Self { json: Json::NULL, text, first_line };
        object.json = Json::parse(text).map_err(|(cause, at)| {
            let line = object.line_at(at.min(text.trim_ascii_end().len()));
            if cause == hifijson::Expect::Eof.into() && text[at..].starts_with(b"{") {
                error!(InvalidArgument, "line {line} has a second entry, but only one puzzle is wanted here")
            } else {
                error!(InvalidArgument, "line {line} is no valid JSON: {cause}")
            }
        })?;
        if !object.json.is_object() {
            return Err(error!(
                InvalidArgument,
                r#"line {first_line} is no entry such as {{"n":8,"queens":[[0,1]]}}"#
            ));
        }
        Ok(object)
    }

    fn line_at(&self, at: usize) -> usize {
        self.first_line + memchr::memchr_iter(b'\n', &self.text[..at]).count()
    }

    fn line_of(&self, value: Json) -> usize {
        self.line_at(offset(value.0, self.text))
    }

    /// An error that names the line of a value, and its key.
    pub fn fault(&self, key: &str, value: Json, sentence: Arguments) -> Error {
        error!(InvalidArgument, "line {}: {key:?} {sentence}", self.line_of(value))
    }

    /// The value of a key that may stand only once.
    pub fn once(&self, key: &str) -> Result<Option<Json<'a>>, Error> {
        let mut values =
            self.json.members().filter(|&(name, _)| name == key.as_bytes()).map(|(_, value)| value);
        match (values.next(), values.next()) {
            (_, Some(again)) => Err(self.fault(key, again, format_args!("is given twice"))),
            (value, None) => Ok(value),
        }
    }

    pub fn required(&self, key: &str) -> Result<Json<'a>, Refusal> {
        let missing =
            || Refusal::Foreign(self.fault(key, self.json, format_args!("is missing from the entry")));
        self.once(key).map_err(Refusal::Foreign)?.ok_or_else(missing)
    }

    /// `own_key` is one more key that the caller reads, and that may so hold a list of squares.
    pub fn puzzle(&self, own_key: &str) -> Result<Puzzle, Refusal> {
        let is_known =
            |key: &[u8]| ["queens", "blocked", own_key].iter().any(|known| known.as_bytes() == key);
        if let Some((key, list)) =
            self.json.members().find(|&(key, value)| !is_known(key) && is_list_of_squares(value))
        {
            let sentence = format_args!(r#"is a list of squares, but only "queens" and "blocked" may be"#);
            return Err(Refusal::Foreign(self.fault(&excerpt(key), list, sentence)));
        }
        let size = self.required("n")?;
        let queens = self.required("queens")?;
        let Some(n) = size.integer().and_then(|n| usize::try_from(n).ok()) else {
            let shown = excerpt(size.0);
            let sentence = format_args!("is {shown}, but must be a whole number from 1");
            return Err(Refusal::Foreign(self.fault("n", size, sentence)));
        };
        let mut puzzle = Puzzle::new(n).map_err(|cause| {
            Error::new(cause.kind(), format_args!(r#"line {}: "n": {cause}"#, self.line_of(size)))
        })?;

        if let Some(columns) = columns(queens)?.filter(|columns| !columns.is_empty()) {
            puzzle = self.of_columns(n, queens, &columns)?;
        } else {
            // A whole board with no 0 in it would have no solution if it counted from 0.
            let counts_from_one = is_whole_from_one(queens, n)?;
            self.add_squares("queens", queens, counts_from_one.into(), n, |row, column| {
                puzzle.place(row, column)
            })?;
        }
        if let Some(blocked) = self.once("blocked")?.filter(|blocked| !blocked.is_null()) {
            self.add_squares("blocked", blocked, 0, n, |row, column| puzzle.block(row, column))?;
        }
        Ok(puzzle)
    }

    fn of_columns(&self, n: usize, queens: Json, columns: &[u32]) -> Result<Puzzle, Refusal> {
        if columns.len() != n {
            let sentence = format_args!(
                "has {} numbers, but needs {n} columns, or squares such as [[0,1]]",
                columns.len()
            );
            return Err(self.fault("queens", queens, sentence).into());
        }
        let Reading { board, .. } = lists::columns(Purpose::PUZZLE, self.line_of(queens), columns)?;
        board.map_err(|fault| fault.error().with_hint(r#"in "queens""#).into())
    }

    fn add_squares(
        &self,
        key: &str,
        list: Json,
        base: i64,
        n: usize,
        mut add: impl FnMut(usize, usize) -> Result<(), Error>,
    ) -> Result<(), Refusal> {
        let no_square = |value: Json| {
            let shown = excerpt(value.0);
            let sentence = format_args!("has {shown:?}, but must be a list of squares such as [[0,1]]");
            let cause = self.fault(key, value, sentence);
            // Rows of a grid, or chess squares, may stand under "queens". Nothing else may stand under "blocked".
            if key == "queens" && !value.is_object() {
                Refusal::Foreign(cause)
            } else {
                Refusal::Faulty(cause)
            }
        };
        if !list.is_list() {
            return Err(no_square(list));
        }
        for item in list.items() {
            let [row, column] = square(item).ok_or_else(|| no_square(item))?;
            if ![row, column].iter().all(|number| (base..base + n as i64).contains(number)) {
                let sentence =
                    format_args!("has [{row},{column}], but rows and columns run from 0 to {}", n - 1);
                return Err(self.fault(key, item, sentence).into());
            }
            add((row - base) as usize, (column - base) as usize)?;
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

fn is_list_of_squares(value: Json) -> bool {
    value.items().next().is_some() && value.items().all(|item| square(item).is_some())
}

fn is_whole_from_one(queens: Json, n: usize) -> Result<bool, Error> {
    if queens.items().count() != n {
        return Ok(false);
    }
    let has_each_number = |side: usize| {
        let mut numbers = collect(queens.items().filter_map(square).map(|square| square[side]))?;
        numbers.sort_unstable();
        Ok::<_, Error>(numbers.into_iter().eq(1..=n as i64))
    };
    Ok(has_each_number(0)? && has_each_number(1)?)
}

/// The numbers of a flat list, in which -1 and null stand for a row with no queen.
pub fn columns(list: Json) -> Result<Option<Vec<u32>>, Error> {
    let column = |item: Json| match item.integer() {
        Some(-1) => Some(Puzzle::OPEN),
        Some(number) => u32::try_from(number).ok(),
        None => item.is_null().then_some(Puzzle::OPEN),
    };
    let is_flat = list.is_list() && list.items().all(|item| column(item).is_some());
    Ok(is_flat.then(|| collect(list.items().filter_map(column))).transpose()?)
}
