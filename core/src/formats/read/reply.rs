//! Reads the answer that follows a marker such as `Answer:`. Since the user has said where the answer is, everything
//! there must be accounted for.

use super::block::{Form, Reading, refusal};
use super::boards::Boards;
use super::lex::{Alphabet, excerpt, offset, sequence};
use super::purpose::Purpose;
use super::reader::Kept;
use super::shape::DATA_FROM;
use super::text::Lines;
use super::traces::{self, numbers};
use super::{lists, prose, squares};
use crate::error::{Error, error};
use crate::memory::collect;
use crate::puzzle::{Puzzle, Square};
use std::io::Read;

/// The board in the first paragraph after the last marker that has a number or a queen. `n` is the puzzle's size.
pub fn after(
    source: impl Read,
    marker: &str,
    n: Option<usize>,
    form: Option<Form>,
) -> Result<Reading, Error> {
    if marker.is_empty() {
        return Err(error!(InvalidArgument, "the text to look for is empty"));
    }
    let text = Lines::new(source).read_rest(Vec::new())?;
    let line_at = |at: usize| 1 + memchr::memchr_iter(b'\n', &text[..at]).count();
    let Some(start) = memchr::memmem::rfind(&text, marker.as_bytes()) else {
        return Ok(Reading::refused(1, error!(InvalidArgument, "the text does not have {marker:.60?}")));
    };
    for paragraph in traces::paragraphs(&text[start + marker.len()..]) {
        let line = line_at(offset(paragraph, &text));
        if let Some(reading) = Paragraph::new(paragraph, line)?.read(n, form)? {
            return Ok(Reading { line, ..reading });
        }
    }
    let line = line_at(start);
    Ok(Reading::refused(line, refusal!(line, "has {marker:.60?}, but no number and no queen follows")))
}

struct Paragraph {
    /// It stands after blank lines, so that the reader's messages have the right line.
    text: Vec<u8>,
    folded: Vec<u8>,
    line: usize,
}

impl Paragraph {
    fn new(text: &[u8], line: usize) -> Result<Self, Error> {
        let text = text.trim_ascii_end();
        let text = match text {
            [sentence @ .., b'.'] if sentence.last().is_some_and(u8::is_ascii_digit) => sentence,
            _ => text,
        };
        let mut folded = Vec::new();
        let mut alphabet = Alphabet::default();
        folded.try_reserve_exact(text.len() + 1)?;
        for line in text.split(|&byte| byte == b'\n') {
            alphabet.fold(line, &mut folded);
            folded.push(b'\n');
        }
        let text = collect(std::iter::repeat_n(b'\n', line - 1).chain(text.iter().copied()))?;
        Ok(Self { text, folded, line })
    }

    /// `None` if the paragraph has no number, no queen and no board.
    fn read(&self, n: Option<usize>, form: Option<Form>) -> Result<Option<Reading>, Error> {
        let count = numbers(&self.folded).count();
        let mut boards = Boards::new(&self.text[..], Purpose::ANSWERS, form, Kept::All);
        let mut first = None;
        let mut how_many = 0;
        let mut has_a_full_board = false;
        while let Some((reading, _)) = boards.next()? {
            has_a_full_board |= reading.is_sure && !reading.is_refused() && Some(reading.n) == n;
            how_many += 1;
            first.get_or_insert(reading);
        }
        let queens: usize = lines(&self.folded).map(traces::queens).sum();
        if count == 0 && queens == 0 && first.as_ref().is_none_or(|board| !board.is_sure) {
            return Ok(None);
        }
        let rest = boards.reader.transcript().map_or(&[][..], |transcript| transcript.all());
        let fits_a_flat_form = |n: usize| count == 2 * n || count == n.saturating_mul(n);
        let known = first.filter(|_| how_many == 1);
        let is_whole = known.as_ref().is_some_and(|board| {
            let is_accounted_for =
                if board.is_sure { is_only_labels(rest, board) } else { count + queens <= 1 };
            let is_flat =
                board.form == Form::Columns && Some(board.n) != n && n.is_some_and(fits_a_flat_form);
            !board.is_refused() && is_accounted_for && !is_flat
        });
        if is_whole {
            return Ok(known);
        }
        let counted =
            n.filter(|_| !has_a_full_board).map(|n| self.by_counting(n, queens)).transpose()?.flatten();
        let unreadable = || {
            let cause = match n {
                Some(n) if !has_a_full_board && queens == 0 => refusal!(
                    self.line,
                    "starts an answer with {count} numbers that make no board; it needs {n} columns, {n} pairs or a matrix"
                ),
                None if how_many == 0 => refusal!(
                    self.line,
                    "starts an answer in no known form; with --puzzle N its numbers are counted"
                ),
                _ => refusal!(
                    self.line,
                    "starts an answer with numbers or queens that are not one board: {:?}",
                    excerpt(&self.folded)
                ),
            };
            Reading::refused(self.line, cause)
        };
        let refusal =
            known.filter(|board| board.is_sure && board.is_refused() && (count == 0 || n.is_none()));
        Ok(Some(counted.or(refusal).unwrap_or_else(unreadable)))
    }

    /// Ignores words and punctuation. Then n numbers are columns, 2n are pairs, and n² are a matrix.
    fn by_counting(&self, n: usize, queens: usize) -> Result<Option<Reading>, Error> {
        let values = collect(numbers(&self.folded).map_while(|number| number.value))?;
        // `Q at (0, 1)` names a queen, but a queen on a line with no number is some other board's.
        let names_its_queens =
            |line: &[u8]| traces::queens(line) <= numbers(line).count() && !traces::has_a_row_of_marks(line);
        let are_queens_counted = queens == 0 || queens == n && lines(&self.folded).all(names_its_queens);
        let is_cut_off = memchr::memmem::find(&self.folded, b"...").is_some();
        if values.len() < numbers(&self.folded).count() || !are_queens_counted || is_cut_off {
            return Ok(None);
        }
        let has_whole_rows = lines(&self.folded).all(|line| numbers(line).count().is_multiple_of(n));
        let is_a_matrix =
            values.len() == n.saturating_mul(n) && values.iter().all(|&value| value <= 1) && has_whole_rows;
        // The 1 of `Solution 1: 3 0 2` is no column.
        let has_a_label = numbers(&self.folded).nth(1).is_some_and(|second| second.before.starts_with(b": "));
        Ok(if values.len() == n && !has_a_label {
            Some(lists::columns(Purpose::ANSWERS, self.line, &values)?)
        } else if is_a_matrix {
            let places = (0..values.len()).filter(|&index| values[index] == 1);
            let queens =
                collect(places.map(|index| Square { row: (index / n) as u32, column: (index % n) as u32 }))?;
            Some(Reading::new(self.line, Form::Matrix, Ok(Puzzle::from_grid(n, queens, None))))
        } else if values.len() == 2 * n {
            let pairs = collect(values.as_chunks().0.iter().copied())?;
            Some(squares::board(Purpose::ANSWERS, self.line, &pairs, false)?)
        } else {
            None
        })
    }
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(|&byte| byte == b'\n')
}

/// Whether the text that is left around a board has no queen, and no number but the board's size or its row labels.
fn is_only_labels(rest: &[u8], board: &Reading) -> bool {
    let n = board.n;
    let states_the_size = |piece: &&[u8]| {
        prose::size(piece).is_some_and(|(said, _)| said as usize == n)
            && numbers(piece).count() <= 1 + usize::from(piece.contains(&b'x'))
            && prose::only_number(piece) == Some(n as u32)
    };
    let pieces = rest
        .split(|byte| matches!(byte, b'\n' | b'{' | b'}' | b'(' | b')'))
        .filter(|piece| !states_the_size(piece));
    let is_a_type = |before: &[u8]| before.ends_with(b"int") || before.ends_with(b"float");
    let others = pieces
        .flat_map(numbers)
        .filter(|number| !is_a_type(number.before))
        .map(|number| number.value.map(i64::from));
    let may_have_labels = matches!(board.form, Form::Matrix | Form::Pairs) && n >= DATA_FROM;
    let has_no_queen = lines(rest).all(|line| traces::queens(line) == 0);
    has_no_queen && (others.clone().next().is_none() || may_have_labels && sequence(others) == Some(n))
}
