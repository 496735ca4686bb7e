//! The order of a listing.

use crate::error::{Error, error};

/// The order of a listing. Boards compare by their first row's column, then the second's, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// For n = 4, `[1, 3, 0, 2]` comes first.
    Ascending,
    /// For n = 4, `[2, 0, 3, 1]` comes first.
    Descending,
    /// Whichever is fastest. It may change between releases.
    Any,
}

impl std::str::FromStr for Order {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "ascending" => Ok(Self::Ascending),
            "descending" => Ok(Self::Descending),
            "any" => Ok(Self::Any),
            _ => Err(error!(InvalidArgument, "there is no order {name:?}; use ascending, descending or any")),
        }
    }
}
