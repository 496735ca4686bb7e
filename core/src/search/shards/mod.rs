//! Divides a count into shards.
//!
//! Users store shard results, so each split is frozen. To divide the work differently, add a split with a new name.

pub mod colour_1;
pub mod ring_1;

use crate::error::{Error, ensure, error};
use std::fmt::{self, Display};
use std::str::FromStr;

/// A way to divide a count into shards. Results may be summed only if it is the same for all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Split {
    /// `ring-1`: by the queens on a ring of lines around the centre.
    #[default]
    Ring1,
    /// `colour-1`: by the rows that the queens on light squares use. It is far faster on large open boards.
    Colour1,
}

impl Split {
    /// Every split.
    pub const ALL: &[Self] = &[Self::Ring1, Self::Colour1];

    /// The name in shard records.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Ring1 => "ring-1",
            Self::Colour1 => "colour-1",
        }
    }
}

impl Display for Split {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl FromStr for Split {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || error!(InvalidArgument, "there is no split {name:?}; use ring-1 or colour-1");
        Self::ALL.iter().copied().find(|split| split.name() == name).ok_or_else(unknown)
    }
}

/// One of the parts into which a count is split. The parts' counts sum to the total.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shard {
    index: u32,
    shards: u32,
}

impl Shard {
    /// The whole count: shard 0 of 1.
    pub const WHOLE: Self = Self { index: 0, shards: 1 };

    /// Shard `index`, from 0, of `shards`.
    pub fn new(index: u32, shards: u32) -> Result<Self, Error> {
        ensure!(
            index < shards,
            InvalidArgument,
            "there is no shard {index} of {shards}: the index starts at 0 and stays below the number of shards"
        );
        Ok(Self { index, shards })
    }

    /// Which shard this is, from 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub fn shards(self) -> u32 {
        self.shards
    }
}
