//! What the prose around a puzzle says about it: its size, and some of its squares. A puzzle that disagrees is refused.

use crate::error::Error;
use crate::formats::read::guess::block::{Form, Reading, negative_size, refusal, stated_size, wrong_size};
use crate::formats::read::guess::lex::{DIGITS, LETTERS, atoms, digits, excerpt};
use crate::formats::read::guess::prose::{self, Mention, YEARS_FROM};
use crate::formats::read::guess::rows::TextRow;
use crate::formats::read::guess::shape::Shape;
use crate::memory::push;
use crate::puzzle::Puzzle;
use arrayvec::ArrayString;

/// A line, and how it starts.
type Quote = (usize, ArrayString<32>);

/// How a line gives a size.
#[derive(Clone, Copy, PartialEq)]
enum Size {
    /// The line has nothing but the size. Every board must agree with it.
    Stated,
    /// The size stands among words, as in a title. A list must agree with it. A grid need not, as it shows its own
    /// size.
    Mentioned,
    /// The number counts as a size only if the text has no board.
    MayBeAYear,
}

#[derive(Default)]
pub struct Claims {
    sizes: Vec<(usize, u32, Size)>,
    squares: Vec<(Quote, Mention)>,
    /// The lines that have numbers and are not comments. If a line has only one number, that is kept too.
    numbers: Vec<(Quote, Option<u32>)>,
    /// The first line with digits and no word.
    stray: Option<Quote>,
    /// The first line that is only a size below 0.
    negative: Option<Quote>,
    /// The last line that speaks of squares.
    about_squares: usize,
    has_words: bool,
}

impl Claims {
    pub fn add(&mut self, row: &TextRow, text: &[u8]) -> Result<(), Error> {
        self.has_words |= row.kinds & LETTERS != 0;
        if row.kinds & LETTERS != 0 && prose::is_about_squares(text) {
            self.about_squares = row.line;
        }
        if row.kinds & DIGITS == 0 {
            return Ok(());
        }
        let quote = (row.line, excerpt(text));
        let is_alone = !row.is_worded;
        // The 9 of `9, [(1, 1)]` is a size too.
        let leads_a_list =
            row.shape == Shape::Label && row.depth == 0 && text.trim_ascii_end().ends_with(b",");
        let is_apart = row.is_bare() || leads_a_list;
        let lone = atoms(text).next().filter(|_| is_apart && atoms(text).nth(1).is_none()).and_then(digits);
        let size = match (lone, prose::size(text)) {
            (Some(n @ 2..), _) => Some((n, if n < YEARS_FROM { Size::Stated } else { Size::MayBeAYear })),
            (_, size) => {
                size.map(|(n, is_all)| (n, if is_all && is_alone { Size::Stated } else { Size::Mentioned }))
            }
        };
        size.map_or(Ok(()), |(n, how)| push(&mut self.sizes, (row.line, n, how)))?;
        if prose::is_a_negative_size(text) {
            self.negative.get_or_insert(quote);
        }
        if size.is_none() && row.kinds & LETTERS == 0 && is_alone {
            self.stray.get_or_insert(quote);
        }
        if !matches!(text.trim_ascii_start(), [b'%' | b'#' | b'/', ..]) {
            push(&mut self.numbers, (quote, prose::only_number(text)))?;
        }
        let is_a_bare_pair = is_alone && row.shape == Shape::Numbers && atoms(text).count() == 2;
        if self.about_squares == row.line || is_a_bare_pair {
            prose::mentioned_squares(text).try_for_each(|place| push(&mut self.squares, (quote, place)))?;
        }
        Ok(())
    }

    pub fn is_size_stated(&self) -> bool {
        !self.sizes.is_empty()
    }

    /// The board of a text that has only a size.
    pub fn bare_board(&self) -> Option<Reading> {
        if let Some((line, text)) = self.negative {
            return Some(Reading::refused(line, negative_size(line, &text)));
        }
        let &(line, n, _) = self.sizes.first()?;
        let is_stated = self.sizes.iter().any(|&(.., how)| how != Size::Mentioned);
        let board = match self.numbers.iter().find(|&&(_, number)| number != Some(n) || !is_stated) {
            Some(&(quote, _)) => Err(may_be_data(quote).with_hint(
                "read as a size alone; give queens in a JSON entry, or in a grid such as . Q . x",
            )),
            None if !is_stated => Err(refusal!(line, "has a size, but no board follows")),
            None => stated_size(line, n).and_then(|n| Puzzle::new(n).map_err(|cause| cause.at_line(line))),
        };
        Some(Reading::new(line, Form::Columns, board))
    }

    pub fn verify(&self, reading: &Reading, puzzle: &Puzzle) -> Result<(), Error> {
        let n = puzzle.size() as u32;
        let binds = |how| how == Size::Stated || how == Size::Mentioned && reading.form != Form::Matrix;
        if let Some(&(line, said, _)) = self.sizes.iter().find(|&&(_, said, how)| said != n && binds(how)) {
            return Err(wrong_size(line, stated_size(line, said)?, n as usize));
        } else if let Some(quote) =
            self.stray.filter(|&(line, _)| reading.is_fragile && (reading.is_sure || line < reading.line))
        {
            return Err(may_be_data(quote));
        } else if n == 2
            && reading.form == Form::Columns
            && !puzzle.is_plain()
            && self.has_words
            && self.sizes.is_empty()
        {
            return Err(refusal!(
                reading.line,
                "has two numbers, which may be one square; a whole board is needed"
            ));
        } else if self.squares.is_empty() {
            return Ok(());
        }
        let is_marked = |row: u32, column: u32| {
            puzzle.marks(row as usize, column as usize).is_ok_and(|marks| marks.has_queen || marks.is_blocked)
        };
        let is_shown = |place| match place {
            // Numbers that are no square of this board are something else, such as its size.
            Mention::RowAndColumn([row, column])
                if reading.form == Form::Matrix && (row.max(column) > n || [row, column] == [n; 2]) =>
            {
                true
            }
            Mention::RowAndColumn([row, column]) => {
                is_marked(row, column) || is_marked(row.wrapping_sub(1), column.wrapping_sub(1))
            }
            Mention::RankAndFile([rank, file]) => is_marked(n.wrapping_sub(rank), file - 1),
        };
        let is_its_own = |line: usize| !reading.is_sure && line >= reading.line && !puzzle.is_plain();
        match self.squares.iter().find(|&&((line, _), place)| !is_its_own(line) && !is_shown(place)) {
            Some(((line, text), _)) => {
                Err(refusal!(line, "names a square that the board leaves empty: {text:?}"))
            }
            None => Ok(()),
        }
    }
}

fn may_be_data((line, text): Quote) -> Error {
    refusal!(line, "may be data, but is no part of the board: {text:?}")
}
