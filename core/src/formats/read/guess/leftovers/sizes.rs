//! The sizes that the text around answers states. A board of another size is refused.

use crate::error::Error;
use crate::formats::read::guess::block::{Form, Reading, stated_size, wrong_size};
use crate::formats::read::guess::lex::{DIGITS, digits, without_spaces};
use crate::formats::read::guess::prose::{self, YEARS_FROM};
use crate::formats::read::guess::rows::TextRow;
use crate::formats::read::guess::shape::DATA_FROM;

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
pub struct Sizes {
    /// The size that the next board must have.
    size: Option<Size>,
    /// A bare number before the first board that is not its size.
    odd_number: Option<Size>,
    /// Whether the last row was a JSON key.
    follows_a_key: bool,
    /// The size of the last board, if that stood under a JSON key and no `"n"` came before it.
    awaits_size: Option<usize>,
}

impl Sizes {
    pub fn is_stated(&self) -> bool {
        self.size.is_some_and(|size| size.how == Statement::Plain)
    }

    /// Takes a row that is in no sure board. If that refuses the board before it, it gives the cause.
    pub fn add_row(&mut self, row: &TextRow, text: &[u8]) -> Result<Option<Error>, Error> {
        let content = row.text(text);
        let end = content.trim_ascii_end();
        self.follows_a_key = end.ends_with(b"\":") || end.ends_with(b"\": \"");
        let Some(size) = self.size_in(row, content)? else {
            self.size.take_if(|size| size.how != Statement::Plain && size.line < row.line);
            return Ok(None);
        };
        let is_a_later_key = is_json(content) && !text[..row.start].trim_ascii_end().ends_with(b"{");
        let Some(n) = self.awaits_size.take().filter(|_| is_a_later_key) else {
            self.size = Some(size);
            return Ok(None);
        };
        Ok((n != size.n).then(|| wrong_size(size.line, size.n, n)))
    }

    fn size_in(&self, row: &TextRow, content: &[u8]) -> Result<Option<Size>, Error> {
        if row.kinds & DIGITS == 0 {
            return Ok(None);
        }
        let number = digits(without_spaces(content).strip_suffix(b",").unwrap_or(without_spaces(content)));
        let (n, how) = match (prose::size(content), number) {
            (Some((n, is_all)), _) if is_all && !row.is_worded || is_json(content) => (n, Statement::Plain),
            (Some((n, _)), _) if prose::names_the_board_size(content) => (n, Statement::InProse),
            (_, Some(n))
                if row.depth == 0 && (DATA_FROM as u32..YEARS_FROM).contains(&n) && !self.is_stated() =>
            {
                (n, Statement::Number)
            }
            _ => return Ok(None),
        };
        Ok(Some(Size { line: row.line, n: stated_size(row.line, n)?, how }))
    }

    /// Refuses a reading whose size is not the stated one.
    #[inline]
    pub fn compare(&self, reading: &mut Reading) {
        let Some(size) = self.size else { return };
        let n = reading.board.as_ref().map_or(size.n, |board| board.size());
        let binds =
            size.how == Statement::Plain || size.how == Statement::InProse && reading.form != Form::Matrix;
        reading.has_stated_size = n == size.n;
        if binds && n != size.n {
            reading.fail(wrong_size(size.line, size.n, n));
        }
    }

    /// Takes a sure reading, and compares it.
    #[inline]
    pub fn add_board(&mut self, reading: &mut Reading) {
        self.compare(reading);
        // The likes of `seed = 12345` may turn out to be no board, so the size waits for the next.
        if !matches!(reading.as_a_number, Some((_, true))) || reading.has_stated_size {
            let size = self.size.take();
            let has_no_key = size.is_none_or(|size| size.how != Statement::Plain);
            self.awaits_size = (self.follows_a_key && has_no_key).then_some(reading.n);
            self.odd_number = size.filter(|size| size.how == Statement::Number && size.n != reading.n);
        }
        self.follows_a_key = false;
    }

    /// Why a text's only board, of size n, does not fit the bare number above it.
    pub fn odd_number(&self, n: usize) -> Option<Error> {
        self.odd_number.map(|size| wrong_size(size.line, size.n, n))
    }
}

/// Whether the size in this text is the value of a JSON key.
fn is_json(text: &[u8]) -> bool {
    [&b"\"n\""[..], b"\"N\"", b"\"size\"", b"'n'"].iter().any(|key| memchr::memmem::find(text, key).is_some())
}
