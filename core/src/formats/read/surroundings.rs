//! Watches the text around answers, so that nothing which may belong to a board passes as prose.
//!
//! It refuses a board whose size differs from a stated one, a board with a surplus (see `touching`), and a row of
//! cells with a queen that is in no board.

use super::block::{Form, Reading, refusal, stated_size, wrong_size};
use super::lex::{DIGITS, atoms, bit, digits, without_spaces};
use super::prose::{self, YEARS_FROM};
use super::rows::TextRow;
use super::shape::DATA_FROM;
use super::touching::{Outline, Token};
use super::traces::has_a_row_of_marks;
use crate::error::Error;

/// How a text gives a size.
#[derive(Clone, Copy, PartialEq)]
enum Statement {
    /// By a JSON key, or on a line that says nothing else. It binds the next board.
    Plain,
    /// Among other words, as in `For n = 8:`. It binds a list that follows at once. A grid shows its own size.
    InProse,
    /// As a bare number. That may also number or count the boards, so it binds only a text's one board.
    Number,
}

#[derive(Clone, Copy)]
struct Size {
    line: usize,
    n: usize,
    how: Statement,
}

#[derive(Default)]
pub struct Surroundings {
    /// The size that the next board must have.
    size: Option<Size>,
    /// A bare number before the first board that is not its size.
    odd_number: Option<Size>,
    /// The last sure board, and the last row since then.
    board: Option<Outline>,
    token: Option<Token>,
    /// The last line of some rows of cells that were refused. They spoil a grid that starts on the next line.
    broken_rows: Option<usize>,
    /// Whether the last row was a JSON key.
    follows_a_key: bool,
    /// The size of the last board, if that stood under a JSON key and no `"n"` came before it.
    awaits_size: Option<usize>,
    /// The rows with any text that were in no sure board.
    loose_rows: usize,
}

impl Surroundings {
    pub fn is_size_stated(&self) -> bool {
        self.size.is_some_and(|size| size.how == Statement::Plain)
    }

    /// Takes a row that is in no sure board. It gives a refusal if the row cannot be prose.
    pub fn add_row(&mut self, row: &TextRow, text: &[u8]) -> Result<Option<Reading>, Error> {
        let content = row.text(text);
        if atoms(content).next().is_none() {
            return Ok(None);
        }
        self.loose_rows += 1;
        let token = *self.token.insert(Token::of(row, text));
        let of_the_last_board =
            |cause| Reading { replaces_previous: true, ..Reading::refused(row.line, cause) };
        let end = content.trim_ascii_end();
        self.follows_a_key = end.ends_with(b"\":") || end.ends_with(b"\": \"");

        if let Some(size) = self.size_in(row, text)? {
            let is_a_later_key = is_json(content) && !text[..row.start].trim_ascii_end().ends_with(b"{");
            match self.awaits_size.take().filter(|_| is_a_later_key) {
                Some(n) if n != size.n => {
                    return Ok(Some(of_the_last_board(wrong_size(size.line, size.n, n))));
                }
                Some(_) => {}
                None => self.size = Some(size),
            }
        } else {
            self.size.take_if(|size| size.how != Statement::Plain && size.line < row.line);
        }
        if let Some(what) = self.board.as_ref().and_then(|board| token.surplus_after(board)) {
            self.board = None;
            return Ok(Some(of_the_last_board(surplus(row.line, what))));
        }
        self.broken_rows = has_a_row_of_marks(content).then_some(row.line).or(self.broken_rows);
        let stray =
            || refusal!(row.line, "has a row with a queen, but that is no part of a board that can be read");
        Ok(has_a_row_of_marks(content).then(|| Reading::refused(row.line, stray())))
    }

    fn size_in(&self, row: &TextRow, text: &[u8]) -> Result<Option<Size>, Error> {
        let content = row.text(text);
        if row.kinds & DIGITS == 0 {
            return Ok(None);
        }
        let number = digits(without_spaces(content).strip_suffix(b",").unwrap_or(without_spaces(content)));
        let (n, how) = match (prose::size(content), number) {
            (Some((n, is_all)), _) if is_all && !row.is_worded || is_json(content) => (n, Statement::Plain),
            (Some((n, _)), _) if prose::names_the_board_size(content) => (n, Statement::InProse),
            (_, Some(n))
                if row.depth == 0
                    && (DATA_FROM as u32..YEARS_FROM).contains(&n)
                    && !self.is_size_stated() =>
            {
                (n, Statement::Number)
            }
            _ => return Ok(None),
        };
        Ok(Some(Size { line: row.line, n: stated_size(row.line, n)?, how }))
    }

    /// Refuses a reading whose size is not the stated one.
    pub fn compare_size(&self, reading: &mut Reading) {
        let Some(size) = self.size else { return };
        let n = reading.board.as_ref().map_or(size.n, |board| board.size());
        let binds =
            size.how == Statement::Plain || size.how == Statement::InProse && reading.form != Form::Matrix;
        reading.has_stated_size = n == size.n;
        if binds && n != size.n {
            reading.fail(wrong_size(size.line, size.n, n));
        }
    }

    /// Takes a sure reading, and refuses it if what came before does not fit.
    pub fn add_board(&mut self, reading: &mut Reading, rows: &[TextRow], text: &[u8]) {
        self.compare_size(reading);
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
        // The likes of `seed = 12345` may turn out to be no board, so the size waits for the next.
        if !matches!(reading.as_a_number, Some((_, true))) || reading.has_stated_size {
            let size = self.size.take();
            let has_no_key = size.is_none_or(|size| size.how != Statement::Plain);
            self.awaits_size = (self.follows_a_key && has_no_key).then_some(reading.n);
            self.odd_number = size.filter(|size| size.how == Statement::Number && size.n != reading.n);
        }
        self.follows_a_key = false;
        self.board = Some(outline).filter(|_| !reading.is_refused());
    }

    /// Refuses a board by what is known only once the next board, or the end, has been reached.
    pub fn confirm(&self, reading: &mut Reading, is_alone: bool) {
        let Ok(board) = &reading.board else { return };
        let is_all_there_is = is_alone && self.loose_rows <= usize::from(!reading.is_sure);
        if board.size() == 1 && !is_all_there_is && !reading.has_stated_size {
            let line = reading.line;
            reading.fail(refusal!(line, "would be a board of one square, but the text has more than that"));
        } else if let Some(size) = self.odd_number.filter(|_| is_alone) {
            reading.fail(wrong_size(size.line, size.n, board.size()));
        }
    }
}

/// Whether the size in this text is the value of a JSON key.
fn is_json(text: &[u8]) -> bool {
    [&b"\"n\""[..], b"\"N\"", b"\"size\"", b"'n'"].iter().any(|key| memchr::memmem::find(text, key).is_some())
}

fn surplus(line: usize, what: &str) -> Error {
    refusal!(line, "has one more {what} that touches the board")
}
