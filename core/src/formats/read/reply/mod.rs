//! Reads a *reply*: free text with one answer in it. A marker says where the answer is, and everything there must be
//! accounted for. `docs/formats.md` has the rules.
//!
//! | Step | What it does | File |
//! |---|---|---|
//! | 1. Place | Leaves out the thinking, and follows the last marker | `place` |
//! | 2. Plain | Takes Markdown, HTML and LaTeX off a paragraph | `plain` |
//! | 3. Tokens | Finds the numbers, what labels them, and what stands between them | `lexer` gives `tokens`, with the help of `phrases`, `brackets` and `rows` |
//! | 4. Numbers | Makes a board of them | `numbers` |
//! | 5. Answer | Picks the paragraphs, and reads a grid or else the numbers | This one |

mod brackets;
mod lexer;
mod numbers;
mod phrases;
mod place;
mod plain;
mod rows;
mod tokens;

use super::guess::{Form, Purpose, Reader, Reading, paragraphs};
use super::text::{LineCount, Text, offset, refuse_nuls};
use crate::error::{Error, error};
use crate::formats::json::Json;
use crate::memory::{collect, push};
use crate::puzzle::Notation;
use place::{Place, Scope};
use plain::plain;
use std::ops::Range;
use tokens::Tokens;

/// What is known of an answer before it is read.
#[derive(Clone, Copy)]
pub struct Expected {
    pub n: Option<usize>,
    /// Numbers count from 1, unless the answer says otherwise.
    pub is_one_based: bool,
}

/// What an answer says.
#[allow(clippy::large_enum_variant, reason = "a box could abort")]
pub enum Answer {
    NoSolution,
    /// A board, and a second one if the answer leaves open which numbers are the rows.
    Board(Reading, Option<Reading>),
}

pub struct Reply {
    place: Place,
    expected: Expected,
}

/// A part of a reply, as plain text and as tokens.
struct Part {
    range: Range<usize>,
    text: Vec<u8>,
    tokens: Tokens,
}

/// `unreadable!("has two boards")` is the error "the answer has two boards".
macro_rules! unreadable {
    ($($sentence:tt)*) => {
        $crate::error::error!(InvalidArgument, "the answer {}", format_args!($($sentence)*))
    };
}
use unreadable;

impl Reply {
    /// Every error here and below means that the reply is unreadable, unless it is a lack of memory.
    pub fn new(reply: &[u8], after: Option<&str>, expected: Expected) -> Result<Self, Error> {
        let text = Text::new(reply).rest()?;
        refuse_nuls(&text, 1)?;
        let has_text = |item: Json| item.members().any(|(_, value)| value.is_string());
        let has_an_object = text.starts_with(b"[") && text.contains(&b'{');
        if has_an_object && Json::at_start_of(&text).is_some_and(|json| json.items().any(has_text)) {
            return Err(error!(InvalidArgument, "the reply is a list of messages; give the text of one"));
        }
        Ok(Self { place: place::of(&text, after)?, expected })
    }

    /// Whether a marker has said where the answer is.
    pub fn is_marked(&self) -> bool {
        self.place.scope != Scope::Unmarked
    }

    /// The line on which the answer starts, and what it says.
    pub fn answer(&self) -> Result<(usize, Answer), Error> {
        let text = self.place.text.as_bytes();
        let part = match self.place.scope {
            Scope::Enclosed => self.part(0..text.len())?,
            Scope::Following => self.first_answer()?,
            Scope::Unmarked => self.last_answer()?,
        };
        let line = self.place.line - 1 + LineCount::default().after(&text[..part.range.start]).line();
        Ok((line, self.read(part)?))
    }

    /// What each paragraph says by itself, whether it is the answer or not.
    pub fn each_paragraph(&self) -> impl Iterator<Item = Result<Answer, Error>> {
        self.paragraphs().map(|range| self.read(self.part(range)?))
    }

    fn paragraphs(&self) -> impl Iterator<Item = Range<usize>> {
        let text = self.place.text.as_bytes();
        paragraphs(text).map(|paragraph| offset(paragraph, text)..offset(paragraph, text) + paragraph.len())
    }

    fn part(&self, range: Range<usize>) -> Result<Part, Error> {
        let text = plain(&self.place.text.as_bytes()[range.clone()])?;
        Ok(Part { range, tokens: lexer::tokens(&text, self.expected.n)?, text })
    }

    /// The first paragraph with any data, and the bare ones that follow it.
    fn first_answer(&self) -> Result<Part, Error> {
        let mut parts = self.paragraphs().map(|range| self.part(range));
        let nothing =
            || Err(error!(InvalidArgument, "no number, no queen and no claim follows the last marker"));
        let first = parts
            .find(|part| !matches!(part, Ok(part) if !part.tokens.has_data()))
            .unwrap_or_else(nothing)?;
        self.joined(first, parts, Tokens::is_bare)
    }

    /// The last paragraph with data other than n. If that is one row of a grid, the rows above it belong to it.
    fn last_answer(&self) -> Result<Part, Error> {
        let mut parts = collect(self.paragraphs())?.into_iter().rev().map(|range| self.part(range));
        let nothing = || Err(error!(InvalidArgument, "the reply has no board, and no claim of no solution"));
        let is_prose = |part: &Part| !part.tokens.has_data_other_than(self.expected.n);
        let last = parts.find(|part| !part.as_ref().is_ok_and(is_prose)).unwrap_or_else(nothing)?;
        let is_one_row = |tokens: &Tokens| tokens.rows_of_marks == 1 && tokens.is_bare();
        if is_one_row(&last.tokens) { self.joined(last, parts, is_one_row) } else { Ok(last) }
    }

    /// Adds the neighbours of a part to it, for as long as they belong.
    fn joined(
        &self,
        part: Part,
        neighbours: impl Iterator<Item = Result<Part, Error>>,
        belongs: fn(&Tokens) -> bool,
    ) -> Result<Part, Error> {
        let mut range = part.range.clone();
        for neighbour in neighbours {
            let neighbour = neighbour?;
            if !belongs(&neighbour.tokens) {
                break;
            }
            range = range.start.min(neighbour.range.start)..range.end.max(neighbour.range.end);
        }
        if range == part.range { Ok(part) } else { self.part(range) }
    }

    fn read(&self, Part { text, tokens, .. }: Part) -> Result<Answer, Error> {
        if !tokens.has_data() {
            return Err(unreadable!("has no number, no queen and no claim"));
        }
        if let Some(grid) = self.grid(&text, &tokens)? {
            return Ok(Answer::Board(grid, None));
        }
        numbers::answer(tokens, self.expected)
    }

    /// The grid in a text, if there is one. The rest may only number its rows, or show the same board again.
    fn grid(&self, text: &[u8], tokens: &Tokens) -> Result<Option<Reading>, Error> {
        if !tokens.may_be_a_grid() {
            return Ok(None);
        }
        let mut reader = Reader::new(text, Purpose::Grids, None);
        let mut grids = Vec::new();
        while let Some(reading) = reader.next()? {
            let is_a_grid = reading.form == Form::Matrix && reading.is_sure;
            match &reading.board {
                Err(fault)
                    if is_a_grid && tokens.rows_of_marks > 0
                        || reading.replaces_previous && !grids.is_empty() =>
                {
                    return Err(Error::new(
                        fault.error().kind(),
                        format_args!("in the answer, {}", fault.error()),
                    ));
                }
                Err(_) if is_a_grid => return Ok(None),
                Ok(_) if is_a_grid => push(&mut grids, reading)?,
                _ => {}
            }
        }
        let Some(grid) = grids.pop() else { return Ok(None) };
        let board = grid.board.as_ref().map_err(|fault| fault.error())?;
        let n = board.size();
        let is_the_same = |other: &Reading| {
            other.board.as_ref().is_ok_and(|other| other.given_queens() == board.given_queens())
        };
        let rest = lexer::tokens(&reader.leftovers.text, Some(n))?;
        let notation = Notation::from_one_if(rest.base.map_or(self.expected.is_one_based, |base| base == 1));
        let is_alone = grids.iter().all(is_the_same)
            && (rest.has_only_labels(n)
                || matches!(numbers::answer(rest, self.expected), Ok(Answer::Board(list, _)) if is_the_same(&list)));
        let crosses = board.blocked_squares().count();
        if !is_alone {
            return Err(unreadable!("has a grid, and beside it more that may be data"));
        } else if crosses > 0 && crosses + board.given_queens().len() == n {
            return Err(unreadable!("has a grid whose crosses may be queens"));
        }
        Ok(Some(Reading { notation: Some(notation), ..grid }))
    }
}
