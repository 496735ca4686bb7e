//! Any text gives entries in the order of their lines, each with a puzzle or a cause, and a grade that is JSON.
//! Whatever comes before it, an entry on a line of its own is never lost.

#![no_main]

use nqueens::{Entries, Entry, Puzzle};

const LAST: &[u8] = b"\n{\"n\":5,\"queens\":[],\"id\":\"the last\"}";

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let text = [b" ", text, LAST].concat();
    let entries = Vec::from_iter(Entries::new(&text[..]).map(Result::unwrap));
    assert!(entries.iter().map(Entry::line).is_sorted());
    assert_eq!(entries.last().unwrap().puzzle(), Puzzle::new(5));
    for entry in entries {
        match entry.puzzle() {
            // A claim of no solution would take too long to test.
            Ok(puzzle) if puzzle.size() > 30 => continue,
            Ok(_) => {}
            Err(error) => assert!(error.message().contains("line ")),
        }
        let grade = entry.grade(None).unwrap().to_string();
        serde_json::from_str::<serde::de::IgnoredAny>(&grade).unwrap();
    }
});
