//! Grades a solver's output: each board must be a solution, and none may come twice.

use crate::error::{Error, error};
use crate::memory::collect;
use crate::puzzle::Puzzle;
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

/// Checks boards one after another, and remembers them so as to notice repeats. That takes 8 bytes a board up to n =
/// 16, and 16 bytes up to n = 25.
///
/// ```
/// # use nqueens_core::{Grader, Puzzle};
/// let mut grader = Grader::new(Puzzle::new(4)?);
/// grader.add(&"1 3 0 2".parse()?)?;
/// assert!(grader.add(&"b4 d3 a2 c1".parse()?).is_err());
/// # Ok::<(), nqueens_core::Error>(())
/// ```
#[derive(Debug)]
pub struct Grader {
    puzzle: Puzzle,
    narrow: HashSet<u64, Mixed>,
    wide: HashSet<u128, Mixed>,
    whole: HashSet<Vec<u32>>,
}

impl Grader {
    /// A grader for the solutions of this puzzle.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, narrow: HashSet::default(), wide: HashSet::default(), whole: HashSet::new() }
    }

    /// What the boards must solve.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// How many solutions it has seen.
    pub fn solutions(&self) -> u64 {
        (self.narrow.len() + self.wide.len() + self.whole.len()) as u64
    }

    /// Returns the columns of a board whose queens are placed. A wrong or repeated board is
    /// [`NoSolution`](crate::ErrorKind::NoSolution).
    pub fn add(&mut self, board: &Puzzle) -> Result<Vec<u32>, Error> {
        let (columns, is_new) = self.add_any(board)?;
        if is_new { Ok(columns) } else { Err(Self::repeat()) }
    }

    pub(crate) fn repeat() -> Error {
        error!(NoSolution, "it repeats an earlier board")
    }

    /// `add`, but it says whether a solution is new.
    #[inline]
    pub(crate) fn add_any(&mut self, board: &Puzzle) -> Result<(Vec<u32>, bool), Error> {
        let n = self.puzzle.size();
        let columns = self.puzzle.check_board(board)?;
        let key = |bits: u32| columns.iter().fold(0, |key, &column| key << bits | u128::from(column));
        let is_new = match n {
            ..=16 => insert(&mut self.narrow, key(4) as u64),
            17..=25 => insert(&mut self.wide, key(5)),
            _ => insert(&mut self.whole, collect(columns.iter().copied())?),
        };
        Ok((columns, is_new?))
    }
}

type Mixed = BuildHasherDefault<Mixer>;

/// Hashes a key in one multiplication. Only solutions become keys, so a file cannot choose keys that collide.
#[derive(Default)]
struct Mixer(u64);

impl Hasher for Mixer {
    fn write(&mut self, bytes: &[u8]) {
        for word in bytes.as_chunks().0 {
            let product = u128::from(self.0 ^ u64::from_ne_bytes(*word)) * 0x9e37_79b9_7f4a_7c15;
            self.0 = (product >> 64) as u64 ^ product as u64;
        }
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn insert<Key: Eq + Hash>(seen: &mut HashSet<Key, impl BuildHasher>, key: Key) -> Result<bool, Error> {
    seen.try_reserve(1)?;
    Ok(seen.insert(key))
}
