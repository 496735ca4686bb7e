//! Remembers the solutions of one size, so as to notice repeats. That takes 8 bytes a board up to n = 16, and 16 bytes up
//! to n = 25.

use crate::error::Error;
use crate::memory::{copied, push};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};

#[derive(Default)]
pub struct Solutions {
    narrow: Seen<u64>,
    wide: Seen<u128>,
    whole: HashSet<Vec<u32>>,
}

impl Solutions {
    pub fn count(&self) -> u64 {
        (self.narrow.len() + self.wide.len() + self.whole.len()) as u64
    }

    /// Returns whether the solution is new.
    #[inline]
    pub fn insert(&mut self, columns: &[u32]) -> Result<bool, Error> {
        let key = |bits: u32| columns.iter().fold(0, |key, &column| key << bits | u128::from(column));
        match columns.len() {
            ..=16 => self.narrow.insert(key(4) as u64),
            17..=25 => self.wide.insert(key(5)),
            _ => insert(&mut self.whole, copied(columns)?),
        }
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
