//! Cuts a text that has no brackets into cells, such as the marks of a row or the numbers of a list.

use crate::error::Error;
use crate::memory::{collect, push};

/// The light and the dark squares of a chessboard.
pub const SHADES: [char; 2] = ['⬜', '⬛'];
/// The first of these that a text has is the one between its cells.
const DELIMITERS: [char; 6] = ['|', '&', ';', ',', '\t', ' '];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cell {
    /// It is `u32::MAX` if it is too large.
    Number(u32),
    /// A row with no queen: `-1`, `None` or `null`.
    Open,
    Mark(char),
    Empty,
}

/// What a mark means in a grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Queen,
    /// A queen, unless the grid also has the other kind.
    One,
    Free,
    Blocked,
    /// Blocked beside a free mark, and otherwise free.
    Star,
    Unknown,
}

impl Cell {
    /// A word that is one cell. It may be quoted or bold.
    #[inline]
    pub fn of(word: &str) -> Option<Self> {
        match *word.as_bytes() {
            [digit @ b'0'..=b'9'] => return Some(Self::Number((digit - b'0').into())),
            [mark] if mark != b' ' && mark != b'\t' => return Some(Self::Mark(mark.into())),
            _ => {}
        }
        let word = word.trim_ascii();
        let inside = |around| word.strip_prefix(around)?.strip_suffix(around);
        let word = ["\"", "'", "**"].into_iter().find_map(inside).map_or(word, str::trim_ascii);
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        let mut letters = word.chars();
        number(word).map(Self::Number).or_else(|| match (letters.next(), letters.next()) {
            (None, _) => Some(Self::Empty),
            (Some(mark), None) => Some(Self::Mark(mark)),
            _ if is("-1") || is("none") || is("null") => Some(Self::Open),
            _ if is("true") || is("false") => Some(Self::Mark(if is("true") { '1' } else { '0' })),
            _ => None,
        })
    }

    /// Its character in a grid, where an empty cell is a space.
    #[inline]
    pub fn mark(self) -> Option<char> {
        match self {
            Self::Number(bit @ (0 | 1)) => char::from_digit(bit, 2),
            Self::Number(_) | Self::Open => None,
            Self::Mark(mark) => Some(mark),
            Self::Empty => Some(' '),
        }
    }

    /// Its value as the label of a row or a column. The letters count from 0.
    pub fn label(self) -> Option<u32> {
        match self {
            Self::Number(number) => Some(number),
            Self::Mark(letter) => letter.to_digit(36)?.checked_sub(10),
            Self::Open | Self::Empty => None,
        }
    }

    pub fn is_numeric(self) -> bool {
        matches!(self, Self::Number(_) | Self::Open)
    }
}

#[inline]
pub fn meaning(mark: char) -> Meaning {
    match mark {
        'Q' | 'q' => Meaning::Queen,
        '1' => Meaning::One,
        '.' | '-' | '_' | '0' | ' ' | '⬜' | '⬛' => Meaning::Free,
        'x' | 'X' | '#' => Meaning::Blocked,
        '*' => Meaning::Star,
        _ => Meaning::Unknown,
    }
}

/// The value of some digits. It is `u32::MAX` if it is too large.
#[inline]
pub fn value_of(digits: impl IntoIterator<Item = u32>) -> u32 {
    digits.into_iter().fold(0, |value, digit| value.saturating_mul(10).saturating_add(digit))
}

/// The number with which a text starts, and the rest.
#[inline]
pub fn leading_number(text: &str) -> Option<(u32, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    (!digits.is_empty()).then(|| (value_of(digits.bytes().map(|digit| (digit - b'0').into())), rest))
}

/// A whole number, even as `3.` or `3.000e+00`. The likes of `0100` are rather the cells of a row.
#[inline]
fn number(word: &str) -> Option<u32> {
    let (number, rest) = leading_number(word)?;
    let is_padded = word.starts_with('0') && word.len() - rest.len() > 2;
    let fraction = rest.strip_prefix('.').map_or(rest, |fraction| fraction.trim_start_matches('0'));
    (!is_padded && matches!(fraction, "" | "e+00" | "E+00")).then_some(number)
}

/// Whether the cells count up or down, as `0 1 2`, `3 2 1` and `a b c` do.
pub fn are_labels(cells: impl Iterator<Item = Cell> + Clone) -> bool {
    let count = cells.clone().count() as u32;
    let labels = cells.map(Cell::label);
    let counts_from = |first: u32| {
        // A narrow column has room only for the last digit.
        let fits = |(label, wanted): (Option<u32>, u32)| label == Some(wanted) || label == Some(wanted % 10);
        let upward = first..first + count;
        labels.clone().zip(upward.clone()).all(fits) || labels.clone().zip(upward.rev()).all(fits)
    };
    count > 1 && (counts_from(0) || counts_from(1))
}

/// The cells without the empty ones at either end.
pub fn trimmed(cells: &[Cell]) -> &[Cell] {
    let start = cells.iter().take_while(|&&cell| cell == Cell::Empty).count();
    let end = cells.iter().rposition(|&cell| cell != Cell::Empty).map_or(start, |last| last + 1);
    &cells[start..end]
}

/// How the cells of a text stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// `. Q . .`
    Apart,
    /// `.Q..`, or the digits of one number.
    Touching,
    /// `4 | .Q..`, in which the cells at the ends can only be labels.
    Labelled,
}

/// The cells of a text, if it is a series of cells.
pub fn split(mut text: &str) -> Result<Option<(Vec<Cell>, Layout)>, Error> {
    if text.contains('|') {
        text = text.trim_ascii();
        text = text.strip_prefix('|').unwrap_or(text);
        text = text.strip_suffix('|').unwrap_or(text);
    }
    text = text.trim_matches(' ');
    let Some(delimiter) =
        DELIMITERS.into_iter().find(|&delimiter| text.bytes().any(|byte| byte == delimiter as u8))
    else {
        return Ok(Some((split_word(text)?, Layout::Touching)).filter(|_| !text.is_empty()));
    };
    let mut parts = text.split([delimiter]).filter(|part| delimiter != ' ' || !part.is_empty());
    let mut cells = Vec::new();
    while let Some(part) = parts.next() {
        if let Some(cell) = Cell::of(part) {
            push(&mut cells, cell)?;
            continue;
        }
        // One part may hold the whole row. Then the others are margins, or a label at either end.
        let labels = only_label(cells.into_iter().map(Some)).zip(only_label(parts.map(Cell::of)));
        let Some(((before, after), (row, layout))) = labels.zip(split(part)?) else { return Ok(None) };
        let layout = if before.or(after).is_some() { Layout::Labelled } else { layout };
        return Ok(Some((collect(before.into_iter().chain(row).chain(after))?, layout)));
    }
    Ok(Some((cells, Layout::Apart)))
}

/// The label among some empty cells. The outer `None` means that there is something else.
fn only_label(cells: impl Iterator<Item = Option<Cell>>) -> Option<Option<Cell>> {
    let mut filled = cells.filter(|&cell| cell != Some(Cell::Empty));
    let Some(cell) = filled.next() else { return Some(None) };
    cell.filter(|cell| cell.label().is_some() && filled.next().is_none()).map(Some)
}

fn split_word(word: &str) -> Result<Vec<Cell>, Error> {
    let are_digits = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    // A full stop may follow the digits of a board.
    let word = word.strip_suffix('.').filter(|digits| digits.len() > 3 && are_digits(digits)).unwrap_or(word);
    // Without a delimiter, `**Q**` is five squares.
    Ok(match Cell::of(word).filter(|_| !word.starts_with('*') && !are_digits(word.trim_matches('"'))) {
        Some(cell) => collect([cell])?,
        None => {
            collect(word.chars().map(|letter| letter.to_digit(10).map_or(Cell::Mark(letter), Cell::Number)))?
        }
    })
}
