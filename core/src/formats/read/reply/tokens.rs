//! What step 3 finds in a text: its numbers, what labels each, and what stands between them.

use crate::formats::read::guess::lex;

/// What the text says that a number is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Label {
    #[default]
    None,
    Row,
    Column,
    /// It may only count the queens, as in `Queen 3` or at the start of `3. b6`.
    Ordinal,
    /// It is the rank of a chess square. The file counts from 0.
    File(u8),
}

/// What stands between two numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gap {
    /// A digest of its words, brackets and signs, or 0.
    pub structure: u32,
    pub has_a_bracket: bool,
    pub has_an_unknown_word: bool,
    pub has_a_line_end: bool,
    pub commas: u8,
    pub has_a_space: bool,
    /// Whether it has a word such as `and`.
    pub is_joined: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Number {
    pub value: u32,
    pub label: Label,
    /// What stands before it.
    pub gap: Gap,
}

/// What the words say of rows and columns, apart from labels.
#[derive(Clone, Copy, Default)]
pub struct Order {
    /// `(row, column)`, `(column, row)`, and the likes of `(x, y)` that may be either.
    pub row_first: bool,
    pub column_first: bool,
    pub is_open: bool,
    /// `the row of each column`.
    pub lists_rows: bool,
    /// `for each row`, `by column`, and any other `row` or `column`.
    pub each_row: bool,
    pub each_column: bool,
    pub names_rows: bool,
    pub names_columns: bool,
}

#[derive(Default)]
pub struct Tokens {
    pub numbers: Vec<Number>,
    /// The digits of the first number, if there are so many that each may be a column.
    pub packed: Vec<u8>,
    /// How many lines have a queen among other cells, or nothing but queens.
    pub rows_of_marks: usize,
    pub has_a_claim: bool,
    pub size: Option<u32>,
    pub base: Option<u32>,
    pub order: Order,
    /// Whether it has words that are no token.
    pub has_words: bool,
    /// What makes it unreadable, if anything.
    pub doubt: Option<&'static str>,
    /// What makes its numbers unreadable, but may stand around a grid.
    pub flaw: Option<&'static str>,
    /// Whether a line may be a row of a matrix.
    pub has_bits: bool,
}

impl Tokens {
    pub fn has_data(&self) -> bool {
        self.has_data_other_than(None)
    }

    pub fn has_data_other_than(&self, n: Option<usize>) -> bool {
        let is_data = |number: &Number| Some(number.value as usize) != n || number.label != Label::None;
        self.rows_of_marks > 0 || self.has_a_claim || self.has_bits || self.numbers.iter().any(is_data)
    }

    /// Whether it has data and no prose.
    pub fn is_bare(&self) -> bool {
        self.has_data() && !self.has_words
    }

    pub fn may_be_a_grid(&self) -> bool {
        self.rows_of_marks > 0 || self.has_bits
    }

    /// Whether, as the text around a grid of size n, it has only that size and the numbers of the rows.
    pub fn has_only_labels(&self, n: usize) -> bool {
        let values = self.numbers.iter().map(|number| Some(i64::from(number.value)));
        // `Row 5` at the top, or `Column 0` before a line, may mean a board that is turned.
        let counts_up = self.numbers.is_sorted_by_key(|number| number.value);
        let is_a_label = |number: &Number| {
            let names_its_row = number.label != Label::Column && (counts_up || number.label != Label::Row);
            names_its_row && number.gap.commas == 0 && number.value as usize <= n
        };
        let are_labels = lex::sequence(values.clone()) == Some(n) && self.numbers.iter().all(is_a_label);
        self.rows_of_marks == 0
            && self.doubt.is_none()
            && !self.has_a_claim
            && self.size.is_none_or(|size| size as usize == n)
            && (are_labels || values.into_iter().all(|value| value == Some(n as i64)))
    }
}

impl Gap {
    pub fn add(&mut self, piece: &[u8]) {
        self.structure =
            piece.iter().fold(self.structure, |sum, &byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193));
    }

    /// The gap that is left if the number between this gap and the next is dropped.
    pub fn merged(self, next: Self) -> Self {
        Self {
            structure: self.structure.rotate_left(7) ^ next.structure,
            has_a_bracket: self.has_a_bracket || next.has_a_bracket,
            has_a_line_end: self.has_a_line_end || next.has_a_line_end,
            is_joined: self.is_joined || next.is_joined,
            ..next
        }
    }
}
