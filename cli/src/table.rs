//! Reads a table of answers, as a spreadsheet saves it, and makes an entry of each row.

use crate::rows::{Row, Rows, cells};
use anyhow::{Result, bail, ensure};
use nqueens::{Entry, Error, ErrorKind, Puzzle, Text};
use serde_json::{Map, Value};
use std::io::Read;

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// The cells under these headings are JSON, as in an entry.
const OWN_PUZZLE: [&str; 3] = ["n", "queens", "blocked"];

pub struct Table<'a, Source> {
    rows: Rows<Source>,
    delimiter: char,
    /// In lower case. If there is no `id`, then `name` has become it.
    headings: Vec<String>,
    /// Those of `--puzzle`.
    puzzles: &'a [Puzzle],
}

pub enum Found<'a, Source> {
    Table(Box<Table<'a, Source>>),
    /// No row has the headings. This is the whole text.
    Other(String),
}

/// An entry, with the puzzle to use if it has none. `number` is that which its row gave.
pub struct Answer<'a> {
    pub entry: Entry,
    pub puzzle: Option<&'a Puzzle>,
    pub number: Option<usize>,
}

/// Reads up to the row of headings. Only titles may stand above it.
pub fn open<Source: Read>(text: Text<Source>, puzzles: &[Puzzle]) -> Result<Found<'_, Source>> {
    let mut rows = Rows::new(text);
    let mut above: Vec<Row> = Vec::new();
    while let Some(row) = rows.next(&DELIMITERS)? {
        let found =
            DELIMITERS.into_iter().find_map(|delimiter| Some((delimiter, headings(&row, delimiter)?)));
        let Some((delimiter, headings)) = found else {
            above.push(row);
            continue;
        };
        let table = Table { rows, delimiter, headings, puzzles };
        table.check(row.line, &above)?;
        return Ok(Found::Table(Box::new(table)));
    }
    Ok(Found::Other(above.into_iter().map(|row| row.text + "\n").collect()))
}

fn headings(row: &Row, delimiter: char) -> Option<Vec<String>> {
    let mut headings = cells(&row.text.to_lowercase(), &[delimiter]).ok()?;
    let place = |name: &str| headings.iter().position(|heading| heading == name);
    let id = place("answer").and(place("id").or(place("name")))?;
    headings[id] = "id".into();
    Some(headings)
}

impl<'a, Source: Read> Table<'a, Source> {
    fn count(&self, name: &str) -> usize {
        self.headings.iter().filter(|heading| *heading == name).count()
    }

    fn check(&self, line: usize, above: &[Row]) -> Result<()> {
        let is_data = |row: &&Row| match cells(&row.text, &[self.delimiter]) {
            Ok(cells) => cells.iter().filter(|cell| !cell.is_empty()).count() > 1,
            Err(_) => row.text.contains(self.delimiter),
        };
        if let Some(row) = above.iter().find(is_data) {
            bail!("line {} has several cells, but stands above the headings on line {line}", row.line);
        } else if let Some(name) =
            ["id", "answer", "puzzle"].iter().chain(&OWN_PUZZLE).find(|name| self.count(name) > 1)
        {
            bail!("line {line} has the heading {name} twice");
        }
        let puzzles = self.puzzles.len();
        ensure!(puzzles > 0 || self.count("queens") > 0, "the table has no puzzle; give one with --puzzle");
        ensure!(
            puzzles < 2 || self.count("puzzle") > 0,
            "--puzzle has {puzzles} puzzles, so the table needs a column puzzle"
        );
        Ok(())
    }

    /// The next row that is not empty.
    pub fn next(&mut self) -> Result<Option<Answer<'a>>> {
        while let Some(row) = self.rows.next(&[self.delimiter])? {
            let (cells, fault) = match cells(&row.text, &[self.delimiter]) {
                Ok(cells) if cells.iter().all(String::is_empty) => continue,
                Ok(cells) => (cells, None),
                // The row still gets its name.
                Err(_) => (
                    row.text.split(self.delimiter).map(String::from).collect(),
                    Some("has a stray quote, or one that is never closed".into()),
                ),
            };
            return Ok(Some(self.answer(row.line, &cells, fault)));
        }
        Ok(None)
    }

    fn answer(&self, line: usize, cells: &[String], mut fault: Option<String>) -> Answer<'a> {
        let mut members = Map::new();
        let mut number = "";
        for (place, cell) in cells.iter().enumerate().filter(|(_, cell)| !cell.is_empty()) {
            match self.headings.get(place).map_or("", String::as_str) {
                "" if self.headings.iter().take(place).any(|heading| heading == "answer") => {
                    fault.get_or_insert(
                        "has more cells than there are headings; put the answer in quotes".into(),
                    );
                }
                // pandas writes 1.0 if the column has an empty cell.
                "puzzle" => number = cell.strip_suffix(".0").unwrap_or(cell),
                key @ ("id" | "answer") => drop(members.insert(key.into(), cell.as_str().into())),
                key if OWN_PUZZLE.contains(&key) => {
                    members.insert(
                        key.into(),
                        serde_json::from_str(cell).unwrap_or_else(|_| cell.as_str().into()),
                    );
                }
                _ => {}
            }
        }
        let named = self.puzzle_named(number, OWN_PUZZLE.iter().any(|&key| members.contains_key(key)));
        let fault = fault.or(named.clone().err());
        let fault =
            fault.map(|what| Error::new(ErrorKind::InvalidArgument, format_args!("line {line} {what}")));
        let entry = Entry::of_json(line, Value::from(members).to_string().into_bytes(), fault);
        Answer { entry, puzzle: named.unwrap_or(None), number: number.parse().ok() }
    }

    /// The puzzle for a row that has this in its column `puzzle`, or else what is wrong with the row.
    fn puzzle_named(&self, number: &str, has_its_own: bool) -> Result<Option<&'a Puzzle>, String> {
        let named = number.parse::<usize>().ok().and_then(|number| self.puzzles.get(number.checked_sub(1)?));
        match (number, has_its_own) {
            ("", false) if self.count("puzzle") > 0 => Err("does not say which puzzle it answers".into()),
            ("", _) => Ok(self.puzzles.first()),
            (_, true) => Err("names a puzzle, but also has its own".into()),
            _ if named.is_some() => Ok(named),
            _ => Err(format!(
                "names the puzzle {number:.20?}, but --puzzle has {}, numbered from 1",
                self.puzzles.len()
            )),
        }
    }
}
