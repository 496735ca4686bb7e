//! Any reply gets a verdict, and a reason unless it is correct. What is thought before it changes nothing.

#![no_main]

use nqueens::{Grading, Puzzle};
use std::ops::ControlFlow::Continue;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let Some((&choice, reply)) = text.split_first() else { return };
    let after = [None, None, Some("a:"), Some("<a>"), Some("é")][usize::from(choice) % 5];
    let puzzle = Puzzle::new(1 + usize::from(choice) % 7).unwrap();
    let grade = puzzle.grade(reply, after).unwrap();
    assert_eq!(grade.reason.is_none(), grade.is_correct());
    if grade.is_correct() && reply.is_ascii() {
        let later = [b"<think>Answer: 0 0</think>", reply].concat();
        assert_eq!(puzzle.grade(&later, after).unwrap(), grade);
    }
    // Without a puzzle, the answer itself must show its size.
    Grading::after(after).grade(reply, None, Puzzle::new, &mut |_| Continue(())).unwrap();
});
