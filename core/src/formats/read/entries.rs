//! A *collection*: a file with one entry on each line, read as a stream.

use super::entry::Object;
use super::text::Lines;
use crate::error::Error;
use crate::formats::json::Json;
use crate::memory::push;
use crate::puzzle::Puzzle;
use std::fmt::{self, Debug, Display};
use std::io::Read;

/// One line of a collection. It may turn out to be no valid entry.
#[derive(Clone, Debug)]
pub struct Entry {
    line: usize,
    text: Vec<u8>,
}

impl Entry {
    /// The number of its line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// Its puzzle. An error names the line and the key at fault.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        self.object()?.puzzle("queens").map_err(|refusal| refusal.error())
    }

    /// The value of its key `id`, which prints as JSON.
    pub fn id(&self) -> Option<impl Display> {
        self.object().ok()?.json.get("id")
    }

    pub(crate) fn object(&self) -> Result<Object<'_>, Error> {
        Object::parse(&self.text, self.line)
    }

    fn is_blank(&self) -> bool {
        self.text.trim_ascii().is_empty()
    }

    fn opens_an_object(&self) -> bool {
        self.text.trim_ascii_start().starts_with(b"{")
    }

    fn has_the_keys(&self) -> bool {
        Json::parse(&self.text).is_ok_and(|json| json.get("n").is_some() && json.get("queens").is_some())
    }
}

/// The entries of a collection, in constant memory. Blank lines are skipped. An error is the last item.
///
/// ```
/// let text = "{\"n\":4,\"queens\":[[0,1]]}\n{\"n\":8,\"queens\":[]}";
/// for (entry, n) in nqueens_core::Entries::new(text.as_bytes()).zip([4, 8]) {
///     assert_eq!(entry?.puzzle()?.size(), n);
/// }
/// # Ok::<(), nqueens_core::Error>(())
/// ```
pub struct Entries<Source> {
    lines: Lines<Source>,
    /// The lines that `is_collection` has looked at, the next one last.
    seen: Vec<Entry>,
    has_failed: bool,
}

impl<Source> Debug for Entries<Source> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Entries").finish_non_exhaustive()
    }
}

impl<Source: Read> Entries<Source> {
    /// Reads `source` as it goes.
    pub fn new(source: Source) -> Self {
        Self { lines: Lines::new(source), seen: Vec::new(), has_failed: false }
    }

    /// Whether the text starts with two entries. If not, it may be one puzzle: see [`Self::into_puzzle`].
    ///
    /// Call it once, before taking any entry.
    pub fn is_collection(&mut self) -> Result<bool, Error> {
        let mut lines_with_text = 0;
        while let Some(entry) = self.read_line()? {
            let is_other_text = !entry.is_blank() && !entry.opens_an_object();
            lines_with_text += usize::from(!entry.is_blank());
            push(&mut self.seen, entry)?;
            if is_other_text || lines_with_text == 2 {
                break;
            }
        }
        self.seen.reverse();
        let objects = self.seen.iter().filter(|entry| entry.opens_an_object());
        // One of the two may be damaged. That is then reported with its line.
        Ok(objects.clone().count() == 2 && objects.into_iter().any(Entry::has_the_keys))
    }

    /// Whether every line that [`Self::is_collection`] has looked at is an entry.
    #[doc(hidden)]
    pub fn has_only_entries(&self) -> bool {
        self.seen.iter().all(|entry| entry.is_blank() || entry.has_the_keys())
    }

    /// Reads the whole text as one puzzle, as [`Puzzle::parse`] does.
    pub fn into_puzzle(mut self) -> Result<Puzzle, Error> {
        let mut text = Vec::new();
        for entry in self.seen.drain(..).rev() {
            text.try_reserve(entry.text.len())?;
            text.extend(entry.text);
        }
        Puzzle::parse(&self.lines.read_rest(text)?)
    }

    fn read_line(&mut self) -> Result<Option<Entry>, Error> {
        let mut text = Vec::new();
        Ok(self.lines.append_line(&mut text)?.map(|line| Entry { line, text }))
    }
}

impl<Source: Read> Iterator for Entries<Source> {
    type Item = Result<Entry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.has_failed {
            let entry = self.seen.pop().map(Ok).or_else(|| self.read_line().transpose())?;
            self.has_failed = entry.is_err();
            if !entry.as_ref().is_ok_and(Entry::is_blank) {
                return Some(entry);
            }
        }
        None
    }
}
