//! Reads a table of answers, as a spreadsheet saves it, and makes an entry of each row.

use anyhow::{Result, bail, ensure};
use csv::{ReaderBuilder, StringRecord, StringRecordsIntoIter};
use nqueens::{Entry, Error, ErrorKind, string};
use serde_json::{Map, Value};

/// The headings that are read. The cells under the last three are JSON, as in an entry.
const HEADINGS: [&str; 5] = ["id", "answer", "n", "queens", "blocked"];

/// `None` if no row has the headings `id` and `answer`. Only titles may stand above that row.
pub fn entries(text: &[u8], has_a_puzzle: bool) -> Result<Option<Vec<Entry>>> {
    let text = string(text)?;
    for delimiter in *b",;\t" {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let mut rows = Rows { records: reader.into_records(), text: &text, line: 1, end: 0 };
        let mut first_row_above = None;
        while let Some(row) = rows.next()? {
            let headings = Vec::from_iter(row.cells.iter().map(|cell| cell.trim().to_lowercase()));
            let count = |name: &str| headings.iter().filter(|heading| *heading == name).count();
            if count("id") == 0 || count("answer") == 0 {
                first_row_above = first_row_above.or((row.filled().count() > 1).then_some(row.line));
                continue;
            } else if let Some(line) = first_row_above {
                bail!("line {line} has several cells, but stands above the headings on line {}", row.line);
            } else if let Some(name) = HEADINGS.iter().find(|name| count(name) > 1) {
                bail!("line {} has the heading {name} twice", row.line);
            }
            ensure!(has_a_puzzle || count("queens") > 0, "the table has no puzzle; give one with --puzzle");
            let mut entries = Vec::new();
            while let Some(row) = rows.next()? {
                entries.extend(row.filled().next().map(|_| row.entry(&headings)));
            }
            return Ok(Some(entries));
        }
    }
    Ok(None)
}

struct Rows<'a> {
    records: StringRecordsIntoIter<&'a [u8]>,
    text: &'a str,
    /// The line and the byte at which the last row ended.
    line: usize,
    end: usize,
}

struct Row<'a> {
    line: usize,
    cells: StringRecord,
    source: &'a str,
}

impl<'a> Rows<'a> {
    fn next(&mut self) -> Result<Option<Row<'a>>> {
        let Some(cells) = self.records.next().transpose()? else { return Ok(None) };
        let end = self.records.reader().position().byte() as usize;
        let piece = &self.text[std::mem::replace(&mut self.end, end)..end];
        let source = piece.trim_start_matches('\n');
        let line = self.line + piece.len() - source.len();
        self.line += piece.matches('\n').count();
        Ok(Some(Row { line, cells, source }))
    }
}

impl Row<'_> {
    /// The places of the cells that are not empty.
    fn filled(&self) -> impl Iterator<Item = usize> {
        self.cells.iter().enumerate().filter(|(_, cell)| !cell.trim().is_empty()).map(|(place, _)| place)
    }

    fn entry(&self, headings: &[String]) -> Entry {
        let has_a_heading = |place: usize| headings.get(place).is_some_and(|heading| !heading.is_empty());
        let answer = headings.iter().position(|heading| heading == "answer");
        let fault = if self.source.contains('\0') {
            Some("has a NUL byte, so the file is damaged")
        } else if self.source.matches('"').count() % 2 == 1 && self.source.trim_end().contains('\n') {
            Some("has a quote that is never closed, and so takes in the lines below it")
        } else if self.filled().any(|place| Some(place) > answer && !has_a_heading(place)) {
            Some("has more cells than there are headings; put the answer in quotes")
        } else {
            None
        };
        let mut members = Map::new();
        for place in
            self.filled().filter(|&place| has_a_heading(place) && HEADINGS.contains(&&*headings[place]))
        {
            let cell = self.cells[place].trim();
            let is_json = HEADINGS[2..].contains(&&*headings[place]);
            let value = is_json.then(|| serde_json::from_str(cell).ok()).flatten();
            members.insert(headings[place].clone(), value.unwrap_or_else(|| Value::from(cell)));
        }
        let fault = fault
            .map(|what| Error::new(ErrorKind::InvalidArgument, format_args!("line {} {what}", self.line)));
        Entry::of_json(self.line, Value::from(members).to_string().into_bytes(), fault)
    }
}
