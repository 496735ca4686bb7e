//! A shard's result as one line of JSON. Users store these: `docs/formats.md` fixes every byte.

use crate::error::{Error, ensure, error};
use crate::{Puzzle, Solver, Split, Square};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use std::collections::BTreeSet;
use std::fmt::{self, Display};

type Result<T> = std::result::Result<T, Error>;

const FORMAT: u64 = 1;
/// No record is nearly this long, so a reader need not hold more of a line.
pub const MAX_LINE: usize = 1024;

/// What must be the same for records to be summed.
#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// The board's size.
    pub n: usize,
    /// The digest of the puzzle.
    pub puzzle: String,
    /// The name of the split, which this version may not know.
    pub split: String,
    /// How many shards there are.
    pub shards: u32,
}

impl Run {
    /// The run of this puzzle.
    pub fn new(puzzle: &Puzzle, split: Split, shards: u32) -> Self {
        let list = |squares: BTreeSet<Square>| -> String {
            squares.iter().map(|square| format!(" {},{}", square.row, square.column)).collect()
        };
        let identity = format!(
            "n {} queens{} blocked{}",
            puzzle.size(),
            list(puzzle.queens.iter().copied().collect()),
            list(puzzle.blocked.iter().collect())
        );
        Self { n: puzzle.size(), puzzle: digest(&identity), split: split.name().into(), shards }
    }

    /// The split, if this version can count it.
    pub fn known_split(&self) -> Result<Split> {
        self.split.parse().map_err(|cause| {
            error!(InvalidArgument, "a different split, which this version cannot count: {cause}")
        })
    }

    /// The puzzle, if it is a plain board.
    pub fn plain_board(&self) -> Option<Puzzle> {
        Puzzle::new(self.n).ok().filter(|plain| Self::new(plain, Split::Ring1, 1).puzzle == self.puzzle)
    }

    /// Fails with the way in which `other` differs.
    pub fn expect(&self, other: &Self) -> Result<()> {
        let Self { n, puzzle, split, shards } = other;
        ensure!(
            (n, puzzle) == (&self.n, &self.puzzle),
            InvalidArgument,
            "a different puzzle (n = {n}, {puzzle}, not n = {}, {})",
            self.n,
            self.puzzle
        );
        // Versions may pick different splits, so an upgrade in the middle of a run can lead here.
        ensure!(
            split == &self.split || ![split, &self.split].contains(&&Split::Ring1.name().into()),
            InvalidArgument,
            "a different split ({split}, not {}). To finish a run that began with ring-1, put the records of the \
             other split aside, and count the missing shards with the split ring-1",
            self.split
        );
        ensure!(
            (split, shards) == (&self.split, &self.shards),
            InvalidArgument,
            "a different split ({shards} shards by {split}, not {} by {})",
            self.shards,
            self.split
        );
        Ok(())
    }
}

/// The count of one shard. It prints as its line.
#[derive(Debug, PartialEq)]
pub struct Record {
    /// What it is a part of.
    pub run: Run,
    /// Its index, from 0.
    pub shard: u32,
    /// Its part of the total.
    pub count: u128,
}

/// The line's fields, in their order.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Fields {
    format: u64,
    n: usize,
    puzzle: String,
    split: String,
    shard: u32,
    shards: u32,
    /// A string, as it passes the 2^53 that many JSON readers keep exact.
    count: String,
    checksum: String,
}

impl Fields {
    fn checksum(&self) -> String {
        let Self { format, n, puzzle, split, shard, shards, count, .. } = self;
        digest(&format!("{format} {n} {puzzle} {split} {shard} {shards} {count}"))
    }
}

fn digest(text: &str) -> String {
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl Record {
    /// The record of a solver's shard.
    pub fn new(Solver { puzzle, split, shard, .. }: &Solver, count: u64) -> Self {
        Self { run: Run::new(puzzle, *split, shard.shards()), shard: shard.index(), count: count.into() }
    }

    /// Whether a line is the start of a record, of this puzzle if one is given, that a crash has cut short. Whatever
    /// follows a zero byte was never written.
    pub fn is_torn(line: &[u8], puzzle: Option<&Puzzle>) -> bool {
        let text = line.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii();
        let start = match puzzle.map(|puzzle| Run::new(puzzle, Split::Ring1, 1)) {
            Some(Run { n, puzzle, .. }) => {
                format!(r#"{{"format":{FORMAT},"n":{n},"puzzle":"{puzzle}","split":"#)
            }
            None => r#"{"format":"#.into(),
        };
        text.iter().zip(start.as_bytes()).all(|(one, other)| one == other)
            && !text.contains(&b'}')
            && text.len() < MAX_LINE / 2
    }

    /// Reads a line, and refuses one that is damaged.
    pub fn parse(line: &[u8]) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        const DAMAGED: &str = "a damaged record, or no record at all";
        ensure!(line.len() < MAX_LINE, InvalidArgument, "{DAMAGED}: the line is too long");
        // The parser's own position is left out: it would call every line the first.
        let unreadable = |error: serde_json::Error| {
            error!(
                InvalidArgument,
                "{DAMAGED}: {}",
                error.to_string().split(" at line ").next().unwrap_or_default()
            )
        };
        let Version { format } = serde_json::from_slice(line).map_err(unreadable)?;
        ensure!(
            format == FORMAT,
            InvalidArgument,
            "a record in format {format}, but this version of nqueens reads only format {FORMAT}"
        );
        let fields: Fields = serde_json::from_slice(line).map_err(unreadable)?;
        ensure!(
            fields.checksum == fields.checksum(),
            InvalidArgument,
            "a damaged record: its checksum does not match"
        );
        let Fields { n, puzzle, split, shard, shards, count, .. } = fields;
        ensure!(shard < shards, InvalidArgument, "a damaged record: there is no shard {shard} of {shards}");
        let count = count.parse().map_err(|_| {
            error!(InvalidArgument, "a damaged record: its count is no whole number of 128 bits")
        })?;
        Ok(Self { run: Run { n, puzzle, split, shards }, shard, count })
    }
}

impl Display for Record {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Run { n, puzzle, split, shards } = self.run.clone();
        let shard = self.shard;
        let count = self.count.to_string();
        let mut fields =
            Fields { format: FORMAT, n, puzzle, split, shard, shards, count, checksum: String::new() };
        fields.checksum = fields.checksum();
        formatter.write_str(&serde_json::to_string(&fields).map_err(|_| fmt::Error)?)
    }
}
