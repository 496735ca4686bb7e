//! Entries, and canonical forms.

use crate::common::{random_puzzle, turned};
use fastrand::Rng;
use nqueens_core::{Entries, Entry, Format, Puzzle, Square};
use std::hash::{BuildHasher, RandomState};

#[test]
fn an_entry_reads_the_same_however_it_is_spelt() {
    let expected: Puzzle = ".Q..\n....\n..x.\n....".parse().unwrap();
    for text in [
        r#"{"n":4,"queens":[[0,1]],"blocked":[[2,2]]}"#,
        r#"{"blocked":[{"row":2,"column":2}],"queens":[{"col":1,"row":0,"by":"me"}],"n":4.0}"#,
        r#"{"id":"1 3 0 2","start":[0,2],"tags":[],"n":4,"queens":[1,-1,null,-1],"blocked":[[2,2]]}"#,
        "\u{feff}{\r\n \"n\": 4,\r\n \"queens\": [\r\n  [0, 1]\r\n ],\r\n \"blocked\": [[2, 2]]\r\n}\r\n",
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&expected), "{text}");
        let marked = format!("\u{feff}{}", text.trim_start_matches('\u{feff}'));
        let wide = Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes));
        assert_eq!(Puzzle::parse(&wide).as_ref(), Ok(&expected));
    }
}

#[test]
fn an_entry_is_never_guessed_at() {
    for members in [
        r#""n":4,"bloked":[[0,1],[1,3],[2,0],[3,2]]"#,
        r#""n":4,"queens":[[1,2],[2,4],[3,1],[4,3]]"#,
        r#""n":4,"queens":"1 3 0 2""#,
        r#""n":4,"queens":[],"bloked":[[0,1],[1]]"#,
        r#""n":4,"queen":[1,3,0,2]"#,
        r#""n":4,"board":[".Q..","...Q","Q...","..Q."]"#,
        r#""n":4,"board":".Q..\n...Q\nQ...\n..Q.""#,
        r#""queens":[1,3,0,2]"#,
    ] {
        for text in [format!("{{{members}}}"), format!("Mine:\n{{{members}}}")] {
            assert!(text.parse::<Puzzle>().is_err(), "{text}");
        }
    }
    assert_eq!(r#"{"n":4,"queens":[2,4,1,3]}"#.parse::<Puzzle>(), "1 3 0 2".parse());
    assert_eq!(r#"{"name":"week 3","n":2,"blocked":[[0,1]]}"#.parse::<Puzzle>(), ".x\n..".parse());
    assert_eq!(r#"{"id":[[0,1]],"n":4,"queens":[],"answer":[[0,1]]}"#.parse(), Puzzle::new(4));
}

const ENTRY: &str = r#"{"id":7,"n":8,"queens":[{"row":0,"col":1}]}"#;
const INDENTED: &str = "{\n  \"id\": 7,\n  \"n\": 8,\n  \"queens\": [\n    {\n      \"row\": 0,\n      \"col\": 1\n    }\n  ]\n}";

/// Each entry's line, and its id or its fault.
fn outline(text: impl AsRef<[u8]>) -> Vec<(usize, String)> {
    let said = |entry: &Entry| {
        entry.puzzle().map_or_else(|cause| cause.to_string(), |_| entry.id().unwrap().to_string())
    };
    Entries::new(text.as_ref()).map(Result::unwrap).map(|entry| (entry.line(), said(&entry))).collect()
}

#[test]
fn any_white_space_may_stand_between_entries() {
    for line_end in ["\n", "\r\n", "\r"] {
        let text = format!("\n{ENTRY}{ENTRY} \n{INDENTED}\n\n{INDENTED}").replace('\n', line_end);
        assert_eq!(outline(&text), [2, 2, 3, 14].map(|line| (line, "7".into())));
    }
}

#[test]
fn text_that_is_no_entry_gets_its_cause_and_spoils_no_other() {
    for (text, cause) in [
        (ENTRY.replace('7', "NaN"), "has NaN"),
        (INDENTED.replace('7', "-Infinity"), "has Infinity"),
        (format!("\u{feff}{ENTRY}"), "a second byte order mark"),
        ("// mine".into(), "a comment"),
        (INDENTED.replace("8,", "8, # the size"), "a comment"),
        ("```json".into(), "a code fence"),
        (format!("[{ENTRY},\n{ENTRY}]"), "an array of entries"),
        (ENTRY[..24].into(), "cut off"),
        (ENTRY[..10].into(), "cut off"),
        (ENTRY.replace('8', "\08"), "NUL byte"),
        ("oops".into(), "is no entry"),
    ] {
        let read = outline(format!("{ENTRY}\n{text}\n{ENTRY}\n{INDENTED}"));
        assert!(matches!(&read[..], [_, (2, said), _, _] if said.contains(cause)), "{text}: {read:?}");
        assert!([0, 2, 3].iter().all(|&index| read[index].1 == "7"), "{text}: {read:?}");
    }
    let error = format!("Mine: {ENTRY}").parse::<Puzzle>().unwrap_err();
    assert!(error.message().contains("an entry among other text"));
    for text in [
        format!("```json\n{ENTRY}\n```"),
        format!("// mine\n{ENTRY}"),
        format!("[{ENTRY}]"),
        format!("Mine:\n{INDENTED}"),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert!(["line 1 ", "line 2 "].iter().any(|line| error.message().starts_with(line)), "{error}");
    }
}

#[test]
fn a_zeroed_block_spoils_exactly_the_entries_that_it_touches() {
    for entry in [ENTRY, INDENTED] {
        let length = entry.len() + 1;
        for start in 1000..1000 + length {
            let mut text = format!("{entry}\n").repeat(200).into_bytes();
            let end = start + 4096;
            text[start..end].fill(0);
            let (sound, spoilt): (Vec<_>, Vec<_>) =
                outline(text).into_iter().partition(|(_, said)| said == "7");
            // An entry that has lost the line end before it is a part of the damaged line.
            assert_eq!(sound.len(), (start + 1) / length + 200 - end / length - 1, "{start}");
            assert!(spoilt[0].1.contains("NUL byte"), "{start}: {spoilt:?}");
        }
    }
}

#[test]
fn a_bad_entry_is_refused_with_its_line_and_its_key() {
    for (members, cause) in [
        (r#""n":8,"queen":[[0,1]]"#, r#"line 1: "queen" is a list of squares"#),
        ("\"n\":8,\n\"queens\":[],\n\"blocks\":[[0,1]]", r#"line 3: "blocks""#),
        (
            "\"n\":8,\"queens\":[\n[0,8]]",
            r#"line 2: "queens" has [0,8], but rows and columns run from 0 to 7"#,
        ),
        (r#""n":8,"queens":[{"row":8,"col":8}]"#, r#""queens" has [8,8]"#),
        (r#""n":8,"queens":[[0,1.5]]"#, r#""queens" has "[0,1.5]""#),
        (r#""n":8,"queens":[0,1]"#, r#""queens" has 2 numbers"#),
        (r#""n":8,"queens":[],"blocked":[2,2]"#, r#""blocked" has "2""#),
        (r#""n":8,"n":9,"queens":[[0,1]]"#, r#""n" is given twice"#),
        (r#""n":-8,"queens":[[0,1]]"#, r#""n" has "-8""#),
        (r#""n":0,"queens":[]"#, r#""n": n is 0"#),
        (r#""queens":[[0,1]]"#, r#""n" is missing"#),
        (r#""n":8,"queens":[[0,1]],"#, "line 1 is no valid JSON"),
        ("\"n\":8,\"queens\":[[0,1]]}\n{\"n\":8,\"queens\":[[0,2]]", "line 2 has a second board"),
    ] {
        let error = format!("{{{members}}}").parse::<Puzzle>().unwrap_err();
        assert!(error.message().contains(cause), "{members}: {error}");
    }
    let deep = format!(r#"{{"n":8,"queens":[[0,1]],"id":{}"#, "[".repeat(1_000_000));
    assert!(outline(deep)[0].1.contains("depth"));
}

#[test]
fn all_eight_images_and_nothing_else_share_a_canonical_form() {
    let mut rng = Rng::with_seed(1);
    for n in (1..=12).cycle().take(100) {
        let mut images = vec![random_puzzle(&mut rng, n, n / 2)];
        for step in 0..7 {
            let last = n as u32 - 1;
            let next = |Square { row, column }| if step == 3 { (column, row) } else { (column, last - row) };
            images.push(turned(&images[step], next));
        }
        let least = images[0].canonical().unwrap();
        assert!(images.iter().all(|image| image.canonical().unwrap() == least) && images.contains(&least));
        assert_eq!(least.text::<u8>(None, Format::Jsonl).unwrap().parse(), Ok(least));
    }
}

#[test]
fn long_shuffled_lists_compare_and_hash_as_sets() {
    let (mut rng, hasher) = (Rng::with_seed(2), RandomState::new());
    let mut squares = Vec::from_iter((0..9000).map(|_| Square { row: rng.u32(..90), column: rng.u32(..90) }));
    let mut shuffled = |extra: Option<Square>| {
        rng.shuffle(&mut squares);
        let mut puzzle = Puzzle::new(100).unwrap();
        squares.iter().chain(&extra).for_each(|&square| puzzle.block_at(square).unwrap());
        puzzle
    };
    let [one, same, other] = [None, None, Some(Square { row: 50, column: 95 })].map(&mut shuffled);
    assert!(one == same && hasher.hash_one(&one) == hasher.hash_one(&same));
    assert!(one != other && hasher.hash_one(&one) != hasher.hash_one(&other));
}
