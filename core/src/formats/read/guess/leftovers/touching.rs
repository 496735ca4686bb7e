//! A token of a board's own kind that touches the board is part of it. So a board with one more row, square, queen or
//! string of digits beside it is refused, and not read without that token.

use crate::error::Error;
use crate::formats::read::guess::block::{Form, Reading, refusal};
use crate::formats::read::guess::lex::*;
use crate::formats::read::guess::prose::{YEARS_FROM, words};
use crate::formats::read::guess::rows::TextRow;
use crate::formats::read::guess::shape::{DATA_FROM, Shape};
use crate::formats::read::guess::squares;
use crate::puzzle::Notation;

#[derive(Default)]
pub struct Touching {
    /// The last sure board, and the last row since then.
    board: Option<Outline>,
    token: Option<Token>,
    /// The last line of some rows of cells that were refused. They spoil a grid that starts on the next line.
    broken_rows: Option<usize>,
}

impl Touching {
    /// Takes a row that is in no sure board. If that refuses the board before it, it gives the cause.
    pub fn add_row(&mut self, row: &TextRow, text: &[u8]) -> Option<Error> {
        let what = self.token.insert(Token::of(row, text)).surplus_after(self.board.as_ref()?)?;
        self.board = None;
        Some(surplus(row.line, what))
    }

    pub fn add_broken_row(&mut self, line: usize) {
        self.broken_rows = Some(line);
    }

    /// Takes a sure reading, and refuses it if what came before touches it.
    #[inline]
    pub fn add_board(&mut self, reading: &mut Reading, rows: &[TextRow], text: &[u8]) {
        let outline = Outline::of(reading, rows, text);
        let token = self.token.take();
        let is_a_grid = reading.form == Form::Matrix;
        let row_above = self
            .broken_rows
            .filter(|line| is_a_grid && line + 1 >= outline.first_line)
            .map(|line| (line, "row"));
        // A list that has only 0 and 1 is rather a row of a matrix.
        let is_a_row_of_bits =
            reading.form == Form::Columns && atoms(rows[0].text(text)).all(|atom| bit(atom).is_some());
        let is_broken = is_a_grid && reading.is_refused() || is_a_row_of_bits && rows.len() == 1;
        self.broken_rows = is_broken.then_some(outline.last_line);
        if let Some((line, what)) =
            token.and_then(|token| Some((token.line, token.surplus_before(&outline)?))).or(row_above)
            && reading.board.is_ok()
        {
            reading.fail(surplus(line, what));
        }
        self.board = Some(outline).filter(|_| !reading.is_refused());
    }
}

fn surplus(line: usize, what: &str) -> Error {
    refusal!(line, "has one more {what} that touches the board")
}

/// What a board is written with.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// With the kinds of its marks.
    Grid(Kinds),
    ChessSquares,
    Pairs,
    Digits,
    /// Columns with no bracket to show where they end.
    OpenList,
    ClosedList,
}

/// Where a board stands, and how it is written.
#[derive(Clone, Copy)]
struct Outline {
    first_line: usize,
    last_line: usize,
    n: usize,
    style: Style,
    starts_with_a_comma: bool,
}

impl Outline {
    fn of(reading: &Reading, rows: &[TextRow], text: &[u8]) -> Self {
        let first = &rows[0];
        let style = match reading.form {
            Form::Matrix if spelled_bits(first, text).is_some() => Style::Grid(ZERO | ONE | GAP),
            Form::Matrix => Style::Grid(rows.iter().fold(0, |all, row| all | row.kinds)),
            Form::Pairs if reading.notation == Some(Notation::Chess) => Style::ChessSquares,
            Form::Pairs => Style::Pairs,
            Form::Digits => Style::Digits,
            Form::Columns if first.depth == 0 => Style::OpenList,
            Form::Columns => Style::ClosedList,
        };
        let last = rows.iter().rfind(|row| row.shape != Shape::Blank).unwrap_or(first);
        let lines_within = if last.shape == Shape::Printed && last.depth == 0 { reading.n - 1 } else { 0 };
        let starts_with_a_comma =
            style == Style::OpenList && text[..first.start].trim_ascii_end().ends_with(b",");
        Self {
            first_line: first.line,
            last_line: last.line + lines_within,
            n: reading.n,
            style,
            starts_with_a_comma,
        }
    }
}

/// How many bits a row has, if they are spelled out as in `False True` or `0. 1.`.
fn spelled_bits(row: &TextRow, text: &[u8]) -> Option<usize> {
    let items = atoms(row.text(text));
    let are_spelled = row.shape == Shape::Numbers && row.kinds & !(DIGITS | GAP) != 0;
    (are_spelled && items.clone().all(|item| bit(item).is_some())).then(|| items.count())
}

/// What a row that belongs to no board could add to one.
#[derive(Clone, Copy)]
struct Token {
    line: usize,
    /// The kinds and the number of its cells, if it is a row of cells.
    cells: Option<(Kinds, usize)>,
    /// Its length, if it is a string of digits and no year.
    digits: Option<usize>,
    has_a_chess_square: bool,
    is_a_pair: bool,
    /// A number at either end that `and` joins to what comes before or after.
    joined_first: Option<u32>,
    joined_last: Option<u32>,
    is_a_bracketed_number: bool,
    /// Whether it has at most one word, as `and a1` has.
    is_terse: bool,
}

impl Token {
    fn of(row: &TextRow, text: &[u8]) -> Self {
        let content = row.text(text);
        let only_word = words(content).next().filter(|_| words(content).nth(1).is_none());
        let is_cells =
            matches!(row.shape, Shape::Marks | Shape::Numbers) && (!row.is_worded || row.kinds & QUEEN != 0);
        let is_a_lone_queen = only_word.is_some_and(|word| kinds(word) == QUEEN)
            && !content.contains(&b'=')
            && !content.contains(&b':');
        let is_no_year =
            |word: &&[u8]| digits(word).is_some_and(|number| !(YEARS_FROM..2100).contains(&number));
        let is_and = |word: &[u8]| matches!(word, b"and" | b"&");
        let mut from_start = words(content);
        let mut from_end = words(content).rev();
        Self {
            line: row.line,
            cells: spelled_bits(row, text).map(|count| (ZERO | ONE, count)).or_else(|| {
                (is_cells || is_a_lone_queen)
                    .then(|| (row.kinds & !GAP, atoms(content).map(<[u8]>::len).sum()))
            }),
            digits: only_word.filter(is_no_year).filter(|_| !row.is_worded).map(<[u8]>::len),
            has_a_chess_square: words(content).any(|word| chess(word).is_some() && word != b"Q1"),
            is_a_pair: squares::pair(row, text).is_some() || row.shape == Shape::Squares,
            // In `and 2 more` the number belongs to the word after it.
            joined_first: from_start
                .next()
                .filter(|word| is_and(word))
                .and_then(|_| from_start.next())
                .and_then(digits)
                .filter(|_| from_start.next().is_none() || content.contains(&b'.')),
            joined_last: from_end
                .next()
                .filter(|word| is_and(word))
                .and_then(|_| from_end.next())
                .and_then(digits),
            is_a_bracketed_number: row.depth > 0 && only_word.is_some_and(|word| digits(word).is_some()),
            is_terse: words(content).nth(2).is_none(),
        }
    }

    /// What this token adds to the board that comes before it, if anything.
    fn surplus_after(&self, board: &Outline) -> Option<&'static str> {
        let distance = self.line.saturating_sub(board.last_line);
        let is_a_lone_one = self.cells == Some((ONE, 1));
        match board.style {
            Style::Grid(marks) if distance <= 1 && is_a_lone_one && marks & !(ZERO | ONE | GAP) == 0 => {
                Some("queen")
            }
            // A count may follow a grid, but is never a whole row of bits.
            Style::Grid(_) if self.cells == Some((ZERO | ONE, board.n)) => self.surplus(board, 1),
            Style::ChessSquares if distance == 1 && self.is_terse => self.surplus(board, 0),
            Style::OpenList
                if distance == 0
                    && self.joined_first.is_some_and(|number| number as usize <= board.n + 1) =>
            {
                Some("column")
            }
            _ => self.surplus(board, distance),
        }
    }

    /// What this token adds to the board that comes after it, if anything.
    fn surplus_before(&self, board: &Outline) -> Option<&'static str> {
        let distance = board.first_line.saturating_sub(self.line);
        let is_joined = self.joined_last.is_some() || self.is_a_bracketed_number && board.starts_with_a_comma;
        match board.style {
            Style::OpenList if distance == 0 && is_joined => Some("column"),
            // A title may name a pair, as `Puzzle (3, 4)` does.
            Style::Pairs if distance > 0 => None,
            _ => self.surplus(board, distance),
        }
    }

    /// `distance` is 0 on the board's own line, and 1 on the next.
    fn surplus(&self, board: &Outline, distance: usize) -> Option<&'static str> {
        match board.style {
            _ if distance > 1 => None,
            Style::Grid(marks) => {
                let (kinds, width) = self.cells?;
                // A short number beside a grid may be a size or a count, and a line of dashes or stars is a rule.
                let is_a_number = kinds & !DIGITS == 0 && width + 1 < board.n.max(DATA_FROM + 1);
                let is_a_rule = kinds & !(DASH | UNDERSCORE | HASH | STAR | PLUS) == 0
                    && kinds.count_ones() < 2
                    && width > 1;
                let queen = if marks & QUEEN != 0 { QUEEN } else { !(FREE | DIGIT) };
                let is_own =
                    kinds != 0 && kinds & !marks == 0 && kinds & DIGIT == 0 && !is_a_number && !is_a_rule;
                (is_own && (kinds & queen != 0 || width == board.n)).then_some(if width == 1 {
                    "queen"
                } else {
                    "row"
                })
            }
            Style::ChessSquares => {
                let is_near = distance == 0 || self.is_a_pair;
                (is_near && self.has_a_chess_square).then_some("square")
            }
            Style::Pairs => (self.is_a_pair && (distance == 0 || self.is_terse)).then_some("square"),
            // A string of the board's own length is a board itself.
            Style::Digits => self
                .digits
                .filter(|&length| length >= DATA_FROM && length != board.n)
                .map(|_| "string of digits"),
            Style::OpenList | Style::ClosedList => None,
        }
    }
}
