//! Where boards come one to a line, a line among them that could be one more board is refused.
//!
//! ```text
//! name,answer       a heading
//! red,2 4 1 3       a board, with the *joint* `,` after its label
//! blue,2143         refused, because it is laid out like that board
//! Error 5           refused, because it has a digit and stands between two boards
//! grey,3 1 4 2
//! Total: 2          prose
//! ```
//!
//! A *caption* between two boards is prose. That is a line such as `Solution 2:` whose wording also stands beside the
//! board before or after.

use crate::error::Error;
use crate::formats::read::guess::block::{Form, Reading, refusal};
use crate::formats::read::guess::lex::*;
use crate::formats::read::guess::prose::{self, YEARS_FROM};
use crate::formats::read::guess::rows::TextRow;
use crate::formats::read::guess::shape::{Shape, edge};
use crate::memory::push;
use arrayvec::ArrayVec;
use std::collections::VecDeque;

/// So many lines above a board are compared with it. If there are more, the boards do not come one to a line.
const MOST_BETWEEN: usize = 1000;

/// The start of what a line has beside any board.
type Rest = ArrayVec<u8, 120>;

/// A board on one line.
#[derive(Clone, Copy)]
struct Board {
    line: usize,
    n: usize,
    is_digits: bool,
    /// Whether its items are set apart by a delimiter.
    has_delimiters: bool,
    joint: Option<u8>,
    /// Whether the joint divides the cells of a table, as a comma with no space after it does.
    is_in_a_table: bool,
    /// The wording of its label.
    label: u64,
}

/// A line with no board, or with digits that may turn out to be none.
struct Loose {
    line: usize,
    text: Rest,
    wording: u64,
    /// How many packed digits it has.
    digits: Option<usize>,
}

#[derive(Default)]
pub struct Among {
    /// The line that is being read, and what is known of it so far.
    line: usize,
    rest: Rest,
    board: Option<Board>,
    digits: Option<usize>,
    has_a_board: bool,
    /// The last board, if it was on one line, and how many there have been.
    last: Option<Board>,
    count: usize,
    /// The lines since that board which are not yet refused, and how many lines with text there were in all.
    gap: Vec<Loose>,
    gap_lines: usize,
    /// The wordings of the gap before the last board, and its lines that are refused unless they turn out to be captions.
    captions: Vec<u64>,
    suspects: Vec<Loose>,
}

type Refusals = VecDeque<Reading>;

impl Among {
    #[inline(always)]
    pub fn add(
        &mut self,
        rows: &[TextRow],
        text: &[u8],
        reading: Option<&Reading>,
        refusals: &mut Refusals,
    ) -> Result<(), Error> {
        if let Some(board) = reading.filter(|reading| reading.is_sure) {
            self.go_to(rows[0].line, refusals)?;
            let last = rows.iter().rfind(|row| row.shape != Shape::Blank).unwrap_or(&rows[0]);
            let is_one_line = last.line == self.line && (last.shape != Shape::Printed || last.depth > 0);
            self.add_board(board, &rows[0], text, is_one_line);
            if board.form != Form::Digits {
                self.has_a_board = true;
                self.line = last.line;
                return Ok(());
            }
        }
        for row in rows.iter().filter(|row| row.shape != Shape::Blank) {
            self.go_to(row.line, refusals)?;
            let content = row.text(text);
            if reading.is_some_and(|reading| reading.form == Form::Digits) {
                self.digits = Some(without_spaces(content).len());
            }
            // A label may also follow its board.
            if let Some(board) = self.board.as_mut().filter(|board| board.joint.is_none()) {
                board.joint =
                    without_spaces(content).first().copied().filter(|&byte| kind(byte) == DELIMITER);
                board.joint.take_if(|_| row.kinds & LETTERS == 0 || content.starts_with(b", "));
                board.is_in_a_table = board.joint.is_some();
            }
            self.rest.extend(content.iter().chain(b" ").copied().take(self.rest.remaining_capacity()));
        }
        Ok(())
    }

    #[inline(always)]
    fn add_board(&mut self, reading: &Reading, first: &TextRow, text: &[u8], is_one_line: bool) {
        let label = without_spaces(&self.rest);
        let joint = label.last().copied().filter(|&byte| kind(byte) & (DELIMITER | SIGN) != 0);
        self.board = is_one_line.then(|| Board {
            line: first.line,
            n: reading.n,
            is_digits: reading.form == Form::Digits,
            has_delimiters: first.kinds & DELIMITER != 0,
            joint,
            is_in_a_table: joint.is_some_and(|joint| {
                kind(joint) == DELIMITER
                    && !text[..first.start.saturating_sub(usize::from(first.depth > 0))].ends_with(b", ")
            }),
            label: wording(label),
        });
    }

    pub fn finish(&mut self, refusals: &mut Refusals) -> Result<(), Error> {
        self.go_to(0, refusals)?;
        // A number alone may be the size or the count. If it is neither, it is what is left of a list that was cut off.
        if let (Some(last), [loose]) = (self.last.take(), &self.gap[..])
            && digits(loose.text.trim_ascii()).is_some_and(|number| {
                (number as usize) < last.n && number as usize != self.count && self.count > 1
            })
        {
            refuse(loose, refusals)?;
        }
        self.suspects.drain(..).try_for_each(|loose| refuse(&loose, refusals))
    }

    /// Ends the line that is being read, if `line` is another.
    #[inline(always)]
    fn go_to(&mut self, line: usize, refusals: &mut Refusals) -> Result<(), Error> {
        if line == self.line {
            return Ok(());
        }
        let is_quiet = self.gap.is_empty() && self.suspects.is_empty() && self.captions.is_empty();
        if self.has_a_board && is_quiet {
            self.last = self.board.take();
            self.count += 1;
            self.gap_lines = 0;
        } else {
            self.end_line(refusals)?;
        }
        self.line = line;
        self.has_a_board = false;
        self.digits = None;
        self.rest.clear();
        Ok(())
    }

    fn end_line(&mut self, refusals: &mut Refusals) -> Result<(), Error> {
        let board = self.board.take();
        if self.has_a_board {
            return self.end_gap(board, refusals);
        }
        let loose = Loose {
            line: self.line,
            text: self.rest.clone(),
            wording: wording(&self.rest),
            digits: self.digits,
        };
        // Sure digits are a board, unless they stand beside a board of another size. Then they may be a seed or a count.
        if let Some(digits) = board.filter(|digits| self.last.is_none_or(|last| last.n == digits.n)) {
            let is_first = self.last.is_none();
            self.end_gap(Some(digits), refusals)?;
            return if is_first { Ok(push(&mut self.gap, loose)?) } else { Ok(()) };
        }
        if kinds(&loose.text) & !SPACE == 0 {
            return Ok(());
        }
        self.gap_lines += 1;
        if self.last.is_some_and(|last| loose.resembles(&last))
            && board.is_none_or(|digits| digits.joint.is_some())
        {
            return refuse(&loose, refusals);
        }
        self.suspects.retain(|suspect| suspect.wording != loose.wording);
        if self.gap.len() == MOST_BETWEEN {
            self.gap.drain(..MOST_BETWEEN / 2);
        }
        Ok(push(&mut self.gap, loose)?)
    }

    /// Judges the lines between the last board and this one, which is `None` if it takes several lines.
    fn end_gap(&mut self, board: Option<Board>, refusals: &mut Refusals) -> Result<(), Error> {
        self.suspects.drain(..).try_for_each(|loose| refuse(&loose, refusals))?;
        let is_between = self.last.zip(board).is_some_and(|(last, board)| {
            last.n == board.n && last.line + self.gap_lines + 1 == board.line && self.gap_lines < MOST_BETWEEN
        });
        let captions = std::mem::take(&mut self.captions);
        for loose in self.gap.drain(..) {
            let Some(board) = board.filter(|board| !board.is_digits || loose.digits != Some(board.n)) else {
                continue;
            };
            push(&mut self.captions, loose.wording)?;
            if loose.resembles(&board) && !(self.count == 0 && loose.is_a_heading(&board)) {
                refuse(&loose, refusals)?;
            } else if is_between && !captions.contains(&loose.wording) && loose.may_be_data(&board) {
                push(&mut self.suspects, loose)?;
            }
        }
        self.last = board;
        self.count += 1;
        self.gap_lines = 0;
        Ok(())
    }
}

impl Loose {
    /// Whether it is laid out like the line of this board.
    fn resembles(&self, board: &Board) -> bool {
        let is_a_board = board.is_digits && self.digits == Some(board.n);
        !is_a_board && self.has_the_layout(board) && !self.states_a_size(board)
    }

    fn has_the_layout(&self, board: &Board) -> bool {
        let text = self.text.trim_ascii_start();
        let Some((at, joint)) = text.iter().copied().enumerate().find(|&(_, byte)| Some(byte) == board.joint)
        else {
            return self.is_a_list(text, board);
        };
        let (label, value) = text.split_at(at + 1);
        let is_a_sentence = joint == b',' && value.starts_with(b" ") && kinds(value) & LETTERS != 0;
        let is_a_rule = kinds(&self.text) & !(GAP | SIGN) == DASH;
        if board.is_in_a_table {
            return !is_a_sentence && !is_a_rule;
        }
        self.is_a_list(value, board) || wording(label) == board.label
    }

    /// Whether this part of it has only numbers that could be columns.
    fn is_a_list(&self, part: &[u8], board: &Board) -> bool {
        let is_bare_and_below = board.joint.is_none() && self.line > board.line;
        let fits = |number: u32| number as usize <= board.n;
        match (atoms(part).next(), atoms(part).nth(1)) {
            _ if kinds(part) & !(DIGITS | GAP) != 0 => false,
            (Some(packed), None) => {
                packed.len() > 2
                    && packed.len().abs_diff(board.n) < 2
                    && packed.iter().all(|digit| fits(u32::from(digit - b'0')))
                    && digits(packed).is_none_or(|year| !(YEARS_FROM..2100).contains(&year))
            }
            (first, _) => first.is_some() && (is_bare_and_below || atoms(part).filter_map(digits).all(fits)),
        }
    }

    fn states_a_size(&self, board: &Board) -> bool {
        let only_the_size = atoms(&self.text).all(|atom| digits(atom) == Some(board.n as u32));
        only_the_size && kinds(&self.text) & DIGITS != 0
            || prose::size(&self.text).is_some_and(|(_, is_all)| is_all)
    }

    /// Whether it names the columns of a table. The first cell may be empty, and the others may count up.
    fn is_a_heading(&self, board: &Board) -> bool {
        let Some(joint) = board.joint.filter(|&joint| kind(joint) == DELIMITER) else { return false };
        let row = without_spaces(&self.text);
        let mut cells = row.strip_suffix(b"|").unwrap_or(row).split(|&byte| byte == joint).skip(1);
        edge(row).is_some() || cells.all(|cell| kinds(cell) & (LETTERS | QUEEN) != 0)
    }

    fn may_be_data(&self, board: &Board) -> bool {
        let all = kinds(&self.text);
        let has_separators = board.has_delimiters && all & DELIMITER != 0
            || board.joint.is_some_and(|joint| self.text.contains(&joint));
        (all & DIGITS != 0 || has_separators) && !self.states_a_size(board)
    }
}

/// A digest of a text's words and signs. All numbers are alike in it.
fn wording(text: &[u8]) -> u64 {
    let pieces =
        text.chunk_by(|&one, &next| kind(one) & (DIGITS | DOT) != 0 && kind(next) & (DIGITS | DOT) != 0);
    let marks = pieces.map(|piece| if kinds(piece) & DIGITS == 0 { piece[0] } else { b'0' });
    marks
        .filter(|&mark| kind(mark) != SPACE)
        .fold(0, |sum, mark| (sum ^ u64::from(mark)).wrapping_mul(0x100_0000_01b3))
}

fn refuse(loose: &Loose, refusals: &mut Refusals) -> Result<(), Error> {
    let shown = excerpt(&loose.text);
    let cause = refusal!(loose.line, "stands among the boards, but is none that can be read: {shown:?}");
    refusals.try_reserve(1)?;
    refusals.push_back(Reading::refused(loose.line, cause));
    Ok(())
}
