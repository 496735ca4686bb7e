//! Any text gives a puzzle that prints and reads back the same, or an error that says where.
//! Read as many boards, it gives no other single board.

#![no_main]

use nqueens::{Answers, Puzzle};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let answers = Vec::from_iter(Answers::new(text).take(100));
    match Puzzle::parse(text) {
        Ok(puzzle) => {
            // With no queen, or as a tiny board, a text may mean another thing as an answer.
            if let ([Ok(only)], 4.., [_, ..]) = (&answers[..], puzzle.size(), puzzle.queens()) {
                assert_eq!(only.board, puzzle);
            }
            assert_eq!(puzzle.to_string().parse(), Ok(puzzle));
        }
        Err(error) => assert!(error.message().contains("line ") || error.message().contains("the text")),
    }
});
