//! The program's `grade`, and the reports of `check`.

use crate::common::Folder;

#[test]
fn grade_prints_a_verdict_for_every_entry() {
    let folder = Folder::new();
    let entries = r#"{"id":"a\"b","n":4,"queens":[[0,1]],"answer":"Hm \ud83d\ude00\nA: 1, 3, 0, and 2"}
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
    assert_eq!(
        (status, verdicts(&output)),
        (2, "invalid unreadable wrong solution invalid unreadable".into())
    );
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
    let table = "Class 3b¦¦\n\nID¦ Answer ¦note\nrèd¦2 4 1 3¦7\nblue¦2143¦\n¦¦\ngreen¦¦ill\ngrey¦\"[3, 1,\n4, 2]\"\npink¦1 3 0 2\n";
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
        ("id,answer\nred,\"2 4 1 3\nblue,2413", "invalid solution", "line 2 has a stray quote"),
        (
            "id,answer\nred,\"2413\nblue,2413\ngreen,\"2413\ngrey,2413",
            "invalid solution invalid solution",
            "line 2 has a stray",
        ),
        (
            "id,puzzle,answer\nred,1.0,2413\nblue,2,2413\ngreen,,2413",
            "solution invalid invalid",
            "line 3 names the puzzle \"2\"",
        ),
        ("red,2413\nid,answer\nblue,2413", "", "above the headings"),
        ("name,reply\nred,2413", "invalid invalid", "the headings answer, and id or name"),
    ] {
        let (status, output, errors) = folder.run("grade - --puzzle 4", table);
        assert!((status, &*verdicts(&output)) == (2, expected) && errors.contains(cause), "{output}{errors}");
    }
}

#[test]
fn a_class_is_graded_against_its_worksheet() {
    let folder = Folder::new();
    folder.write("week", r#"{"n":4,"queens":[[0,1]]} {"n":4,"queens":[[0,2]]}"#);
    folder.write(
        "class",
        b"Name,Puzzle,Answer\r\n=red,1,2413\r\n\"\x8aky, \"\"blue\"\"\",2,2413\r\ngreen,2,\r\n",
    );
    let expected = r#"id,puzzle,line,n,verdict,correct,attacks,reason
'=red,1,2,4,solution,true,0,
"Šky, ""blue""",2,3,4,wrong,false,0,"the puzzle has a queen at row 1, column 3, but the answer has it at row 1, column 2"
green,2,4,4,unreadable,false,,there is no reply
"#;
    let totals = "nqueens: 1 correct, 1 wrong, 1 unreadable, 0 invalid\n";
    assert_eq!(
        folder.run("grade class --puzzle week --one-based --format csv", ""),
        (0, expected.into(), totals.into())
    );
    folder.write("class", "name,answer\nred,2413");
    folder.fails("grade class --puzzle week", 2, "needs a column puzzle");
}

#[test]
fn a_report_s_exit_status_agrees_with_its_verdicts() {
    let folder = Folder::new();
    for (text, options, status, expected) in [
        ("1 3 0 2", "--puzzle 5", 1, "wrong"),
        ("0 1 2 3\n[1, 3, ..., 2]\n1 3 0 2", "", 2, "wrong unreadable solution"),
        ("1 3 0 9\n[1, 3, ..., 2]", "", 2, "unreadable unreadable"),
        ("hello", "", 2, "unreadable"),
        ("A: 1, 3, 0, and 2", "--puzzle 4 --after A:", 0, "solution"),
        ("A: (1,2) (2,4) (3,1) (4,3)", "--after A:", 0, "solution"),
        ("A: impossible", "--puzzle 3 --after A:", 0, "unsolvable"),
    ] {
        let (actual, output, _) = folder.run(&format!("check - --report {options}"), text);
        assert_eq!((actual, &*verdicts(&output)), (status, expected), "{text}");
    }
    folder.write("5", "4");
    assert_eq!(folder.run("check - --puzzle 5", "1 3 0 2").0, 0);
}
