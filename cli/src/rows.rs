//! Cuts a CSV file into rows of cells, as it arrives.
//!
//! CSV readers forgive a stray quote, and let it swallow the rows below. Here it spoils only its own row.

use anyhow::Result;
use nqueens::Text;
use std::collections::VecDeque;
use std::io::Read;

pub struct Rows<Source> {
    text: Text<Source>,
    /// Lines that were read in search of a closing quote, with their numbers.
    ahead: VecDeque<(usize, String)>,
}

pub struct Row {
    pub line: usize,
    pub text: String,
}

impl<Source: Read> Rows<Source> {
    pub fn new(text: Text<Source>) -> Self {
        Self { text, ahead: VecDeque::new() }
    }

    /// The next line, and those below it that a sound quoted cell takes in.
    pub fn next(&mut self, delimiters: &[char]) -> Result<Option<Row>> {
        let Some((line, mut text)) =
            self.ahead.pop_front().map_or_else(|| self.read(), |line| Ok(Some(line)))?
        else {
            return Ok(None);
        };
        if text.contains('"') && cells(&text, delimiters) == Err(Quote::Open) {
            let taken = self.lines_to_closing_quote()?;
            let whole = self.ahead.range(..taken).fold(text.clone(), |whole, (_, line)| whole + "\n" + line);
            if cells(&whole, delimiters).is_ok() {
                self.ahead.drain(..taken);
                text = whole;
            }
        }
        Ok(Some(Row { line, text }))
    }

    /// How many lines it takes to reach one with an odd number of quotes, or 0 if there is none.
    fn lines_to_closing_quote(&mut self) -> Result<usize> {
        for index in 0.. {
            if index == self.ahead.len() {
                let Some(line) = self.read()? else { break };
                self.ahead.push_back(line);
            }
            if self.ahead[index].1.matches('"').count() % 2 == 1 {
                return Ok(index + 1);
            }
        }
        Ok(0)
    }

    /// What is no UTF-8 is Windows-1252, which Excel saves as plain CSV.
    fn read(&mut self) -> Result<Option<(usize, String)>> {
        let Some((number, bytes)) = self.text.take_line()? else { return Ok(None) };
        let legacy = |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned();
        Ok(Some((number, str::from_utf8(bytes).map_or_else(legacy, String::from))))
    }
}

#[derive(PartialEq)]
pub enum Quote {
    Open,
    /// Its cell goes on after it.
    Stray,
}

/// The cells of a row, without their quotes and outer spaces.
pub fn cells(mut rest: &str, delimiters: &[char]) -> Result<Vec<String>, Quote> {
    let mut cells = Vec::new();
    loop {
        let mut pieces = Vec::new();
        // A doubled quote ends one piece and starts the next.
        while let Some(quoted) = rest.strip_prefix('"') {
            let (piece, after) = quoted.split_once('"').ok_or(Quote::Open)?;
            pieces.push(piece);
            rest = after;
        }
        let (bare, after) =
            rest.split_once(delimiters).map_or((rest, None), |(bare, after)| (bare, Some(after)));
        if !pieces.is_empty() && !bare.trim().is_empty() {
            return Err(Quote::Stray);
        }
        cells.push((pieces.join("\"") + bare).trim().to_owned());
        let Some(after) = after else { return Ok(cells) };
        rest = after;
    }
}

/// A cell as a spreadsheet will read it back: whole, and never as a formula.
pub fn written(cell: &str) -> String {
    let guard = if cell.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let quote = if cell.contains([',', ';', '\t', '"', '\r', '\n']) { "\"" } else { "" };
    format!("{quote}{guard}{}{quote}", cell.replace('"', "\"\""))
}
