//! Names for the parities of lines and squares. Each type indexes an array that has one item for each of its values.

use std::ops::{Index, IndexMut};

/// Whether a row or a column has an even or an odd number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Even,
    Odd,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Even, Self::Odd];

    pub fn of(line: usize) -> Self {
        Self::BOTH[line % 2]
    }

    pub fn other(self) -> Self {
        match self {
            Self::Even => Self::Odd,
            Self::Odd => Self::Even,
        }
    }
}

/// The colour of a square. The corner (0, 0) is light.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Colour {
    Light,
    Dark,
}

impl Colour {
    pub const BOTH: [Self; 2] = [Self::Light, Self::Dark];

    /// The colour of the squares where these rows meet these columns.
    pub fn of(rows: Side, columns: Side) -> Self {
        if rows == columns { Self::Light } else { Self::Dark }
    }

    /// The rows in which these columns have this colour.
    pub fn rows_on(self, columns: Side) -> Side {
        match self {
            Self::Light => columns,
            Self::Dark => columns.other(),
        }
    }
}

/// One of the four kinds of line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    EvenRows,
    OddRows,
    EvenColumns,
    OddColumns,
}

impl Group {
    pub const ALL: [Self; 4] = [Self::EvenRows, Self::OddRows, Self::EvenColumns, Self::OddColumns];

    pub fn rows(side: Side) -> Self {
        [Self::EvenRows, Self::OddRows][side]
    }

    pub fn columns(side: Side) -> Self {
        [Self::EvenColumns, Self::OddColumns][side]
    }

    pub fn side(self) -> Side {
        match self {
            Self::EvenRows | Self::EvenColumns => Side::Even,
            Self::OddRows | Self::OddColumns => Side::Odd,
        }
    }

    pub fn has_rows(self) -> bool {
        matches!(self, Self::EvenRows | Self::OddRows)
    }
}

macro_rules! indexes_arrays {
    ($key:ty, $length:literal) => {
        impl<T> Index<$key> for [T; $length] {
            type Output = T;

            fn index(&self, key: $key) -> &T {
                &self[key as usize]
            }
        }

        impl<T> IndexMut<$key> for [T; $length] {
            fn index_mut(&mut self, key: $key) -> &mut T {
                &mut self[key as usize]
            }
        }
    };
}

indexes_arrays!(Side, 2);
indexes_arrays!(Colour, 2);
indexes_arrays!(Group, 4);
