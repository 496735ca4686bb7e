//! The parts that the program's JSON results share.

use nqueens::{Error, Exact, Puzzle, Square};
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

/// The answer for one puzzle.
#[derive(Serialize)]
pub struct WithId<'a, Answer> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<&'a RawValue>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub n: Option<usize>,
    #[serde(flatten)]
    pub answer: &'a Answer,
}

/// The squares of an entry.
#[derive(Serialize)]
pub struct Squares {
    #[serde(serialize_with = "pairs")]
    pub queens: Vec<Square>,
    #[serde(serialize_with = "pairs", skip_serializing_if = "Vec::is_empty")]
    pub blocked: Vec<Square>,
}

impl Squares {
    pub fn of(puzzle: &Puzzle) -> Result<Self, Error> {
        Ok(Self { queens: puzzle.queens()?, blocked: puzzle.blocked()? })
    }
}

fn pairs<Out: Serializer>(squares: &[Square], out: Out) -> Result<Out::Ok, Out::Error> {
    out.collect_seq(squares.iter().map(|square| [square.row, square.column]))
}

/// The squares of a solution, given by its columns.
pub struct Placed<'a>(pub &'a [u32]);

impl Serialize for Placed<'_> {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        out.collect_seq(self.0.iter().enumerate())
    }
}

/// A whole number. It is a string if a JSON reader might round it.
pub struct Number(pub u128);

impl Serialize for Number {
    fn serialize<Out: Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        match Exact(self.0).as_number() {
            Some(number) => out.serialize_u64(number),
            None => out.collect_str(&self.0),
        }
    }
}
