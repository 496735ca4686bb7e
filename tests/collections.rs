//! The program on collections: `generate --limit`, answers for each entry, worksheets and `grade`.

#![cfg(feature = "cli")]

mod common;

use common::Folder;

const THREE: &str = r#"{"id":"a","n":4,"queens":[[0,1]]}

{"n":4,"queens":[[0,0]]}
{"n":4,"queens":[]}
"#;

#[test]
fn each_entry_gets_exactly_one_line() {
    let folder = Folder::new();
    assert_eq!(folder.run("count -", THREE), (0, "1\n0\n2\n".into(), String::new()));
    for format in ["columns", "pairs", "json", "jsonl"] {
        let (status, output, errors) = folder.run(&format!("find - --format {format}"), THREE);
        assert!(
            status == 1 && output.lines().count() == 3 && errors.contains("line 3: "),
            "{output}{errors}"
        );
    }
    let found = folder.run("find - --format jsonl", THREE).1;
    assert!(found.starts_with(
        "{\"id\":\"a\",\"n\":4,\"queens\":[[0,1],[1,3],[2,0],[3,2]],\"solution\":[1,3,0,2]}\n{\"n\":4,\"queens\":[[0,0]],\"solution\":null}\n"
    ));
    let (status, explained, _) = folder.run("explain - --format json --one-based", THREE);
    assert!(
        status == 1
            && explained.lines().count() == 3
            && explained.contains("Row 2 has one open square left, so its queen goes in column 4.")
    );
    folder.write("one.jsonl", r#"{"n":4,"queens":[[0,0]]}"#);
    assert_eq!(folder.run("find one.jsonl --format columns", "").1, "no solution\n");
    let (status, output, errors) = folder.run("count -", &format!("{THREE}{{\"n\":4,\"id\":1}}"));
    assert!(
        (status, &*output) == (2, "1\n0\n2\n") && errors.contains(r#"line 5: "queens" is missing"#),
        "{errors}"
    );
    assert!(folder.run("hint -", THREE).2.contains("only one puzzle"));
}

#[test]
fn generated_collections_read_back() {
    let folder = Folder::new();
    let made = folder.ok("generate 9 --limit 40 --seed 5 --block 1,1 --format jsonl");
    assert_eq!(made, folder.ok("generate 9 --limit 40 --seed 5 --block 1,1 --format jsonl --threads 1"));
    assert!(made.starts_with(&folder.ok("generate 9 --seed 5 --block 1,1 --format jsonl")));
    assert_eq!(folder.run("count -", &made).1, "1\n".repeat(40));
    assert_eq!(folder.ok("generate 8 --limit 3").split("\n\n").count(), 3);
    assert_eq!(folder.ok("generate 8 --limit 3 --format json").matches("],[").count(), 2);
    let (status, output, errors) =
        folder.run("generate 8 --limit 20 --distinct solutions --format columns", "");
    assert!(status == 1 && output.lines().count() == 12 && errors.contains("only 12 of 20"), "{errors}");
    folder.fails("generate 3 --limit 2", 1, "no solution");
}

#[test]
fn an_answer_sheet_is_its_worksheet_with_the_added_queens() {
    let folder = Folder::new();
    folder.write("made", folder.ok("generate 8 --limit 14 --format jsonl"));
    let (puzzles, answers) =
        (folder.ok("generate 8 --limit 14 --format svg"), folder.ok("find made --format svg"));
    let boards = |sheet: &str| {
        Vec::from_iter(
            sheet
                .lines()
                .filter(|line| !line.contains("added") && !line.contains("Add") && !line.contains("title"))
                .map(String::from),
        )
    };
    assert_eq!(boards(&puzzles), boards(&answers));
    assert_eq!(
        answers.matches("class=\"clue\"").count() + answers.matches("class=\"added\"").count(),
        14 * 8
    );
    assert!(puzzles.contains(">14.</tspan> ") && !puzzles.contains("class=\"added\""));
}

#[test]
fn every_format_in_a_help_works() {
    let folder = Folder::new();
    for command in ["solve", "find", "sample", "hint", "generate"] {
        let help = folder.ok(&format!("{command} --help"));
        let formats = help.split("--format <F>").nth(1).unwrap().split("[default").next().unwrap();
        let names = Vec::from_iter(
            formats.lines().filter_map(|line| Some(line.trim().strip_prefix("- ")?.split_once(':')?.0)),
        );
        assert!(names.len() >= 4, "{help}");
        names.iter().for_each(|name| drop(folder.ok(&format!("{command} 6 --format {name}"))));
        if help.contains("--one-based") {
            folder.ok(&format!("{command} 6 --format columns --one-based"));
        }
    }
}

#[test]
fn grade_prints_a_verdict_for_every_entry() {
    let folder = Folder::new();
    let entries = r#"{"id":"a\"b","n":4,"queens":[[0,1]],"answer":"Hm.\nA: 1, 3, 0, and 2 \ud83d\ude00"}
{"n":4,"queens":[],"answer":[0,1,2,3]}
{"id":7,"n":4,"queens":[],"answer":"1 3 0 2"}
{"id":[8],"answer":"a: no solution"}
{"id":9,"n":4,"queens":[]}
"#;
    let expected = r#"{"id":"a\"b","board":null,"line":1,"n":4,"verdict":"solution","correct":true,"attacks":0,"reason":null}
{"id":null,"board":null,"line":2,"n":4,"verdict":"wrong","correct":false,"attacks":6,"reason":"the queens at row 0, column 0 and at row 1, column 1 attack each other along a diagonal"}
{"id":7,"board":null,"line":3,"n":4,"verdict":"unreadable","correct":false,"attacks":null,"reason":"the reply does not have \"A:\""}
{"id":[8],"board":null,"line":4,"n":3,"verdict":"unsolvable","correct":true,"attacks":null,"reason":null}
{"id":9,"board":null,"line":5,"n":4,"verdict":"unreadable","correct":false,"attacks":null,"reason":"there is no reply"}
"#;
    assert_eq!(folder.run("grade - --after A: --puzzle 3", entries), (0, expected.into(), String::new()));
    let (status, output, _) = folder.run("grade -", &format!("oops\n{entries}"));
    assert_eq!((status, verdicts(&output)), (2, "invalid solution wrong solution invalid unreadable".into()));
    assert!(
        output.starts_with(r#"{"id":null,"board":null,"line":1,"n":null,"verdict":"invalid""#),
        "{output}"
    );
}

fn verdicts(output: &str) -> String {
    Vec::from_iter(output.lines().filter_map(|line| line.split("\"verdict\":\"").nth(1)?.split('"').next()))
        .join(" ")
}

#[test]
fn grade_prints_a_verdict_for_every_row_of_a_table() {
    let folder = Folder::new();
    let table = "Class 3b¦¦\n\nID¦ Answer ¦note\nrèd¦2 4 1 3¦7\nblue¦2143¦\n¦¦\ngreen¦¦ill\ngrey¦\"3, 1,\n4, 2\"\npink¦1 3 0 2\n";
    for delimiter in [",", ";", "\t"] {
        let text = table.replace('¦', delimiter);
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
        let latin = Vec::from_iter(text.replace('\n', "\r").chars().map(|letter| letter as u8));
        for saved in [text.into_bytes(), windows.into_bytes(), wide, latin] {
            folder.write("class", saved);
            let output = folder.ok("grade class --puzzle 4 --one-based");
            assert_eq!(verdicts(&output), "solution wrong unreadable solution wrong");
            assert!(output.starts_with(r#"{"id":"rèd","board":null,"line":4,"#), "{output}");
            assert!(
                output.contains("row 1, column 2 and at row 2, column 1") && output.contains(r#""line":10,"#)
            );
        }
    }
    folder.fails("grade class", 2, "--puzzle");
    assert_eq!(verdicts(&folder.run("grade -", "id,n,queens,answer\n1,4,\"[[0,2]]\",1 3 0 2").1), "wrong");
    for (table, expected, cause) in [
        ("id,answer\nred,2,4,1,3\nblue,2413", "invalid solution", "put the answer in quotes"),
        ("id,answer\nred,\"2 4 1 3\nblue,2413", "invalid", "never closed"),
        ("red,2413\nid,answer\nblue,2413", "", "above the headings"),
        ("name,reply\nred,2413", "invalid invalid", "the headings id and answer"),
    ] {
        let (status, output, errors) = folder.run("grade - --puzzle 4", table);
        assert!((status, &*verdicts(&output)) == (2, expected) && errors.contains(cause), "{output}{errors}");
    }
}

#[test]
fn a_report_s_exit_status_agrees_with_its_verdicts() {
    let folder = Folder::new();
    for (text, options, status, expected) in [
        ("1 3 0 2", "--puzzle 5", 1, "wrong"),
        ("0 1 2 3\n[1, 3, ..., 2]\n1 3 0 2", "", 2, "wrong unreadable solution"),
        ("hello", "", 2, "unreadable"),
        ("A: 1 then 3 then 0 then 2", "--puzzle 4 --after A:", 0, "solution"),
        ("A: (1,2) (2,4) (3,1) (4,3)", "--after A:", 0, "solution"),
        ("A: impossible", "--puzzle 3 --after A:", 0, "unsolvable"),
    ] {
        let (actual, output, _) = folder.run(&format!("check - --report {options}"), text);
        assert_eq!((actual, &*verdicts(&output)), (status, expected), "{text}");
    }
    folder.write("5", "4");
    assert_eq!(folder.run("check - --puzzle 5", "1 3 0 2").0, 0);
}

#[test]
fn a_count_of_zero_names_a_blocked_line() {
    let (status, output, errors) = Folder::new().run("count -", "x..x\nx...\nx.Q.\nx...");
    assert!(
        (status, &*output) == (0, "0\n") && errors.contains("every square of column 0 is blocked"),
        "{errors}"
    );
}

#[test]
fn a_checkpoint_with_a_stray_message_resumes() {
    let folder = Folder::new();
    let message = "nqueens: timed out before the end of the search\n";
    let first_records =
        include_str!("fixtures/format-1-plain.jsonl").split_inclusive('\n').take(3).collect::<String>();
    for text in [message.into(), format!("{first_records}{message}")] {
        folder.write("saved", text);
        assert_eq!([folder.ok("count 13 --checkpoint saved"), folder.ok("merge saved")], ["73712\n"; 2]);
    }
}
