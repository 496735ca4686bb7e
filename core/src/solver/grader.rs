//! Grades a solver's output: each board must be a solution, and none may come twice.

use crate::error::{Error, error};
use crate::memory::{collect, push};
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
    narrow: Seen<u64>,
    wide: Seen<u128>,
    whole: HashSet<Vec<u32>>,
}

impl Grader {
    /// A grader for the solutions of this puzzle.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, narrow: Seen::default(), wide: Seen::default(), whole: HashSet::new() }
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
            ..=16 => self.narrow.insert(key(4) as u64),
            17..=25 => self.wide.insert(key(5)),
            _ => insert(&mut self.whole, collect(columns.iter().copied())?),
        };
        Ok((columns, is_new?))
    }
}

/// A set of keys. Most solvers print their boards in order, and such keys need no hashing, which is slow for millions.
#[derive(Clone, Debug, Default)]
struct Seen<Key> {
    /// The first keys, for as long as they all go up or all go down.
    in_order: Vec<Key>,
    others: HashSet<Key, BuildHasherDefault<Mixer>>,
}

impl<Key: Copy + Ord + Hash> Seen<Key> {
    fn len(&self) -> usize {
        self.in_order.len() + self.others.len()
    }

    /// Returns whether the key is new.
    fn insert(&mut self, key: Key) -> Result<bool, Error> {
        let goes_on = match self.in_order[..] {
            [] => true,
            [only] => only != key,
            [.., before, last] => before.cmp(&last) == last.cmp(&key),
        };
        if goes_on && self.others.is_empty() {
            push(&mut self.in_order, key)?;
            return Ok(true);
        }
        let goes_down = self.in_order.first() > self.in_order.last();
        let place =
            self.in_order.binary_search_by(|seen| if goes_down { key.cmp(seen) } else { seen.cmp(&key) });
        Ok(place.is_err() && insert(&mut self.others, key)?)
    }
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_is_new_only_once_in_any_order() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (mut seen, mut model) = (Seen::default(), HashSet::new());
            for key in (0..8).map(|_| rng.u64(..9)) {
                assert_eq!((seen.insert(key), seen.len()), (Ok(model.insert(key)), model.len()));
            }
        }
    }
}
