//! Users have stored files like those in `tests/fixtures/`, so each must read the same in every release.
//!
//! `puzzle/` and `solution/` have one board in each documented form. `written/` has files that a release wrote.

use nqueens_core::Puzzle;
use std::fs;

/// The puzzle as a plain grid, with / between its rows.
fn read(text: &[u8]) -> String {
    Puzzle::parse(text).map_or_else(|error| error.to_string(), |puzzle| puzzle.to_string().replace('\n', "/"))
}

/// The ways in which people save a text.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let each_line = |before: &str, after: &str| {
        String::from_iter(text.lines().map(|line| format!("{before}{line}{after}\n")))
    };
    let windows = format!("\u{feff}{}", each_line("", "\r"));
    let mut texts = vec![
        text.into(),
        windows.clone(),
        text.replace('\n', "\r"),
        each_line("", "\r\r"),
        format!("\n \n{text}\n\n  \n"),
    ];
    // An entry is JSON, which has no titles.
    if !text.starts_with('{') {
        texts.extend([
            each_line("    ", " \u{a0}"),
            format!("My puzzle, no. 7\n\n{text}Good luck!"),
            format!("Board (4x4)\n```\n{text}```\n"),
        ]);
    }
    let latin =
        format!("Rätsel\n{text}").chars().map(|letter| u8::try_from(letter).ok()).collect::<Option<_>>();
    let wide =
        [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| windows.encode_utf16().flat_map(bytes).collect());
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain(wide)
        .chain(latin.filter(|_| !text.starts_with('{')))
        .collect()
}

#[test]
fn every_documented_form_reads_the_same_however_it_is_saved() {
    for (folder, expected) in [("puzzle", ".Q../..../x.../...x"), ("solution", ".Q../...Q/Q.../..Q.")] {
        let files = Vec::from_iter(fs::read_dir(format!("tests/fixtures/{folder}")).unwrap());
        assert!(files.len() > 10);
        for saved in
            files.into_iter().flat_map(|file| savings(&fs::read_to_string(file.unwrap().path()).unwrap()))
        {
            assert_eq!(read(&saved), expected, "{:?}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn what_a_release_wrote_reads_the_same() {
    for (names, expected) in [
        ("board json columns-from-one pairs-from-one found", ".Q../...Q/Q.../..Q."),
        ("generated open-rows stringified", ".Q../..../..../...."),
        ("hint", "xQxx/xxx./.xxx/xx.x"),
    ] {
        for name in names.split(' ') {
            assert_eq!(
                read(&fs::read(format!("tests/fixtures/written/{name}.txt")).unwrap()),
                expected,
                "{name}"
            );
        }
    }
}
