//! Any text gives a puzzle that prints and reads back the same, or an error that says where.
//! Read as many boards, it gives no other single board.

#![no_main]

use nqueens::{Puzzle, boards_in};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let answers = boards_in(text).unwrap_or_default();
    match Puzzle::parse(text) {
        Ok(puzzle) => {
            // With no queen, or as a tiny board, a text may mean another thing as an answer.
            if let ([(only, _)], 4.., Ok([_, ..])) = (&answers[..], puzzle.size(), puzzle.queens().as_deref())
            {
                assert_eq!(*only, puzzle);
            }
            assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
        }
        Err(error) => assert!(error.message().contains("line ") || error.message().contains("the text")),
    }
});
