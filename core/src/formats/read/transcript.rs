//! A copy of the folded text from which boards are erased as they are read. What is left is what no board accounts for.

use std::collections::TryReserveError;
use std::ops::Range;

#[derive(Default)]
pub struct Transcript {
    text: Vec<u8>,
    /// How far into the whole text `text` starts.
    start: usize,
    /// How far into the whole text the last board ends.
    board_end: usize,
}

impl Transcript {
    pub fn add(&mut self, piece: &[u8]) -> Result<(), TryReserveError> {
        self.text.try_reserve(piece.len()).map(|()| self.text.extend_from_slice(piece))
    }

    /// `place` counts from the start of the whole text.
    pub fn erase(&mut self, place: Range<usize>) {
        self.board_end = self.board_end.max(place.end);
        self.text[place.start.max(self.start) - self.start..place.end.max(self.start) - self.start]
            .fill(b' ');
    }

    /// Keeps memory bounded where only `after_the_board` will be asked for.
    pub fn forget_up_to_the_board(&mut self) {
        self.text.drain(..self.board_end - self.start);
        self.start = self.board_end;
    }

    pub fn all(&self) -> &[u8] {
        &self.text
    }

    pub fn after_the_board(&self) -> &[u8] {
        &self.text[self.board_end - self.start..]
    }
}
