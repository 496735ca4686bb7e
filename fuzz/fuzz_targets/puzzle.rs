//! Any text gives a puzzle whose squares are on its board, or an error that says where.

#![no_main]

use nqueens::Puzzle;

libfuzzer_sys::fuzz_target!(|text: &[u8]| match Puzzle::parse(text) {
    Ok(puzzle) => {
        let mut squares = puzzle.queens().iter().chain(puzzle.blocked());
        assert!(squares.all(|square| (square.row.max(square.column) as usize) < puzzle.size()));
    }
    Err(error) => assert!(error.message().contains("line ") || error.message().contains("the text")),
});
