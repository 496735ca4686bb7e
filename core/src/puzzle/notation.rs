//! Names squares in a message, in the way in which an answer named them.

use super::Square;
use std::fmt::{self, Display};

/// How an answer counts its rows and columns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    FromZero,
    FromOne,
    /// `b4`, where rank n is the top row.
    Chess,
}

impl Notation {
    pub fn from_one_if(is_one_based: bool) -> Self {
        if is_one_based { Self::FromOne } else { Self::FromZero }
    }

    /// The name of a square of a board of size n.
    pub fn square(self, square: Square, n: u32) -> impl Display {
        Name { notation: self, row: square.row, column: Some(square.column), n }
    }

    pub fn row(self, row: u32, n: u32) -> impl Display {
        Name { notation: self, row, column: None, n }
    }
}

struct Name {
    notation: Notation,
    row: u32,
    column: Option<u32>,
    n: u32,
}

impl Display for Name {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rank = self.n.saturating_sub(self.row);
        let file = self.column.and_then(|column| ('a'..='z').nth(column as usize));
        let base = u64::from(self.notation != Notation::FromZero);
        let row = u64::from(self.row) + base;
        match (self.notation, self.column, file) {
            (Notation::Chess, None, _) => write!(out, "rank {rank}"),
            (Notation::Chess, _, Some(file)) => write!(out, "{file}{rank}"),
            (_, None, _) => write!(out, "row {row}"),
            (_, Some(column), _) => write!(out, "row {row}, column {}", u64::from(column) + base),
        }
    }
}
