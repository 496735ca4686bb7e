//! What kind of puzzles a stream makes.

use crate::error::{Error, error};
use crate::steps::Level;
use std::str::FromStr;

/// What [`Solver::puzzles`](crate::Solver::puzzles) makes.
///
/// ```
/// # use nqueens_core::{Distinct, Level, Puzzle, Recipe, Solver};
/// let mut recipe = Recipe::from(Distinct::Solutions);
/// recipe.levels = &[Level::Easy, Level::Hard];
/// let second = Solver::new(Puzzle::new(10)?).puzzles(recipe)?.nth(1).unwrap()?;
/// assert_eq!(second.level, Some(Level::Hard));
/// # Ok::<(), nqueens_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Recipe<'a> {
    /// What no two puzzles may share, whatever their levels.
    pub distinct: Distinct,
    /// The puzzles take these levels in turn. With none, they take the solver's level.
    pub levels: &'a [Level],
    /// How many solutions each puzzle has. Only a puzzle with one has a level.
    pub solutions: SolutionCount,
}

impl From<Distinct> for Recipe<'_> {
    fn from(distinct: Distinct) -> Self {
        Self { distinct, ..Self::default() }
    }
}

/// How many solutions a generated puzzle has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SolutionCount {
    /// Its queens do not attack each other, and leave each row and column an open square. Yet it has no solution.
    None,
    /// Exactly one.
    #[default]
    One,
    /// It is a puzzle with one solution, less one of its queens.
    Several,
}

impl SolutionCount {
    /// The names of the three, in order.
    pub const NAMES: [&str; 3] = ["none", "one", "several"];
}

impl FromStr for SolutionCount {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let index = Self::NAMES.iter().position(|&known| known == name);
        let unknown =
            || error!(InvalidArgument, "solutions is {name:.40?}, but must be none, one or several");
        Ok([Self::None, Self::One, Self::Several][index.ok_or_else(unknown)?])
    }
}

/// What no two puzzles of a [`Puzzles`](crate::Puzzles) stream may share.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distinct {
    /// The same as `Puzzles`, unless the stream [excludes](crate::Puzzles::exclude) a puzzle. Then it is `Solutions`, if
    /// its puzzles have any.
    #[default]
    Usual,
    /// No puzzle is a rotation or a reflection of another.
    Puzzles,
    /// No solution is a rotation or a reflection of another, so any two parts of the stream share no answer. For a
    /// puzzle with several, that holds for the solution from which it is made.
    Solutions,
}

impl FromStr for Distinct {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "puzzles" => Ok(Self::Puzzles),
            "solutions" => Ok(Self::Solutions),
            _ => Err(error!(InvalidArgument, "distinct is {name:.40?}, but must be puzzles or solutions")),
        }
    }
}
