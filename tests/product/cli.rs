//! The program's `solve`, `count`, `find` and `check`.

use crate::common::Folder;
use std::fs::File;
use std::io::{BufRead, BufReader};

const PUZZLE: &str = ".Q....\n......\n......\n......\n......\nx.....\n";

#[test]
fn solve_prints_each_format() {
    let folder = Folder::new();
    for (args, expected) in [
        ("solve 4", ".Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n"),
        (
            "solve 4 --format json",
            "[[\".Q..\",\"...Q\",\"Q...\",\"..Q.\"],[\"..Q.\",\"Q...\",\"...Q\",\".Q..\"]]\n",
        ),
        ("solve 4 --format columns --order descending", "2 0 3 1\n1 3 0 2\n"),
        ("solve 6 --format columns --unique", "1 3 5 0 2 4\n"),
        ("solve 12 --format columns --limit 1 --threads 3", "0 2 4 7 9 11 5 10 1 6 8 3\n"),
        ("solve 3", ""),
        ("solve 3 --format json", "[]\n"),
        ("solve 8 --limit 0", ""),
        ("count 3", "0\n"),
        ("count 13 --unique", "9233\n"),
    ] {
        assert_eq!(folder.ok(args), expected, "{args}");
    }
    assert_eq!(folder.ok("solve 12 --format columns --order any --limit 5000").lines().count(), 5000);
}

#[test]
fn a_puzzle_comes_from_a_file_or_standard_input() {
    let folder = Folder::new();
    folder.write("8", PUZZLE);
    assert_eq!([folder.ok("count ./8"), folder.ok("count 8")], ["1\n", "92\n"]);
    assert_eq!(folder.run("find - --format columns", PUZZLE), (0, "1 3 5 0 2 4\n".into(), String::new()));
}

#[test]
fn check_reads_whatever_find_prints() {
    let folder = Folder::new();
    folder.write("puzzle", PUZZLE);
    for format in ["board", "columns", "json", "jsonl", "pairs", "pairs --one-based", "columns --one-based"] {
        for (board, option) in [("1", ""), ("4", ""), ("11", ""), ("250", ""), ("puzzle", "--puzzle puzzle")]
        {
            folder.write("answer", folder.ok(&format!("find {board} --format {format} --seed 9")));
            assert!(folder.ok(&format!("check answer {option}")).starts_with("a solution"));
        }
    }
}

#[test]
fn check_passes_right_answers_as_programs_and_models_print_them() {
    let folder = Folder::new();
    for (text, options, verdict) in [
        (". X . .\n. . . X\nX . . .\n. . X .", "", "a solution for n = 4"),
        ("o*oo\nooo*\n*ooo\noo*o", "", "a solution for n = 4"),
        ("15863724\nTotal: 92", "", "a solution for n = 8"),
        ("Best: [2, 4, 1, 3]\n.Q..\n...Q\nQ...\n..Q.", "", "a solution for n = 4"),
        (
            "[1 3 0 2] [2 0 3 1]\nqueens\t1, 3, 5, 0, 2, 4,",
            "",
            "2 different solutions for n = 4\na solution for n = 6",
        ),
        ("v1.2.3, population size 100\n1 3 0 2\ntime 0.2", "", "a solution for n = 4"),
        ("1 2 2 4 3 1 4 3", "--form pairs", "a solution for n = 4"),
        ("0100000110000010", "--form matrix", "a solution for n = 4"),
        ("[1] 1 3 0 2\n[2] 2 0 3 1", "", "2 different solutions for n = 4"),
        ("A: 1 2 2 4 3 1 4 3", "--after A: --form pairs", "a solution for n = 4"),
        ("2413", "--form digits", "a solution for n = 4"),
        (
            "n = 9\nQ...\n.Q..\nNo: [0, 1, ...\n3 1 4 2\nSo: 1 3 0 2\nRows 0 and 1 agree",
            "--last",
            "a solution for n = 4",
        ),
    ] {
        folder.write("answer", text);
        assert_eq!(folder.ok(&format!("check answer {options}")).trim_end(), verdict, "{text}");
    }
    for (text, status, cause) in
        [("1 3 0 2\nOr: 0 1 2 3", 1, "diagonal"), ("1 3 0 2\n.Q..\n...Q", 2, "line 3 ends the grid")]
    {
        folder.write("answer", text);
        folder.fails("check answer --last", status, cause);
    }
}

#[test]
fn a_timeout_fires_while_nobody_reads_the_output() {
    let folder = Folder::new();
    let (_unread, pipe) = std::io::pipe().unwrap();
    let mut command = folder.command("solve 16 --timeout 0.3");
    assert_eq!(command.stdout(pipe.try_clone().unwrap()).stderr(pipe).status().unwrap().code(), Some(3));
}

#[test]
fn estimates_and_draws_print_as_promised() {
    let folder = Folder::new();
    assert_eq!(folder.ok("estimate 8"), "92 ± 0%\n");
    assert_eq!(folder.ok("estimate 1 --format json"), "{\"n\":1,\"ln\":0.0,\"error\":0.0,\"count\":1}\n");
    assert!(folder.ok("estimate 20").contains("e10 ± "));
    folder.write("drawn", folder.ok("sample 40 --limit 5 --format pairs"));
    assert_eq!(folder.ok("check drawn"), "5 different solutions for n = 40\n");
    for (args, status, cause) in [
        ("estimate 3", 1, "no solution"),
        ("sample 3", 1, "no solution"),
        ("estimate 50 --error 1", 2, "between 0 and 1"),
        ("sample 2001", 2, "stops at n = 2000"),
        ("count 40", 2, "estimate approximates"),
    ] {
        folder.fails(args, status, cause);
    }
    let (status, so_far, _) = folder.run("estimate 17 --error 1e-9 --timeout 3", "");
    assert!(status == 3 && so_far.starts_with("9.") && so_far.contains("e7 ± "), "{so_far}");
}

#[test]
fn draws_are_printed_as_they_come() {
    for n in [8, 40] {
        let mut child = Folder::new()
            .command(&format!("sample {n} --limit 1000000000000"))
            .current_dir(".")
            .spawn()
            .unwrap();
        let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!((first.len(), child.wait().unwrap().code()), (n, Some(0)));
    }
}

#[test]
fn a_report_has_a_line_for_every_board() {
    let folder = Folder::new();
    folder.write("log", "1 3 0 2\n0 1 2 3\n\n1 3 0 2\n0 2 4 1 3");
    let (status, output, _) = folder.run("check log --report", "");
    let expected = [
        r#"{"id":null,"board":1,"line":1,"n":4,"verdict":"solution","correct":true,"attacks":0,"reason":null}"#,
        r#"{"id":null,"board":2,"line":2,"n":4,"verdict":"wrong","correct":false,"attacks":6,"reason":"the queens at row 0, column 0 and at row 1, column 1 attack each other along a diagonal"}"#,
        r#"{"id":null,"board":3,"line":4,"n":4,"verdict":"repeat","correct":false,"attacks":0,"reason":"it repeats an earlier board"}"#,
        r#"{"id":null,"board":4,"line":5,"n":5,"verdict":"solution","correct":true,"attacks":0,"reason":null}"#,
    ];
    assert_eq!((status, Vec::from_iter(output.lines())), (1, expected.into()));
}

#[test]
fn pairs_and_columns_print_from_zero_or_one() {
    let folder = Folder::new();
    assert_eq!(folder.ok("solve 4 --limit 1 --format pairs"), "(0,1) (1,3) (2,0) (3,2)\n");
    assert_eq!(folder.ok("solve 4 --limit 1 --format pairs --one-based"), "(1,2) (2,4) (3,1) (4,3)\n");
    assert_eq!(folder.ok("solve 4 --format columns --one-based"), "2 4 1 3\n3 1 4 2\n");
    folder.fails("find 4 --one-based", 2, "only the formats columns and pairs");
    folder.fails("generate 8 --format pairs", 2, "possible values: board, columns");
}

#[test]
fn check_grades_all_that_solve_prints() {
    let folder = Folder::new();
    folder.write("puzzle", PUZZLE);
    folder.write("three", "3");
    for format in ["board", "columns", "json", "jsonl", "pairs", "pairs --one-based", "columns --one-based"] {
        for (board, option, verdict) in [
            ("1", "", "the only solution for n = 1"),
            ("3", "--puzzle three", "all 0 solutions for n = 3"),
            ("4", "", "all 2 solutions for n = 4"),
            ("12", "", "all 14200 solutions for n = 12"),
            ("puzzle", "--puzzle puzzle", "the only solution for n = 6"),
        ] {
            folder.write("all", folder.ok(&format!("solve {board} --format {format}")));
            assert_eq!(folder.ok(&format!("check all --all {option}")).trim_end(), verdict);
        }
        folder.write("some", folder.ok(&format!("solve 8 --limit 91 --format {format}")));
        assert_eq!(folder.ok("check some"), "91 different solutions for n = 8\n");
        folder.fails("check some --all", 1, "missing");
    }
    for (text, status, cause) in [
        ("first try: 0 1 2 3\n1 3 0 2", 1, "board 1, on line 1: the queens at"),
        ("1 3 0 2\n2 0 3 1\n\n1 3 0 2", 1, "board 3, on line 4: it repeats"),
        ("1 3 0 2\n3 1 4 2", 1, "line 2 counts its columns from another"),
        ("1 3 1 2", 1, "along a column"),
        ("Q...\n....\n..Q.\n....", 1, "along a diagonal"),
        ("1 3 0 2\n0 1 2 3 4 5", 1, "board 2, on line 2: the queens"),
        ("1 3 0 2\noops: 2 0 3 3", 1, "board 2"),
        ("1 3 0 9", 1, "off the board"),
        ("[[1,3,0,2],[]]", 2, "line 1"),
        ("2\n4\n6\n1\n3\n5`", 2, "line 6 is no part"),
        ("-Q--\n---Q\nQ---\n--Q-\n----\n----\n----\n----", 1, "board 2, on line 5: row 0 has no queen"),
        ("X...\n.X..\n..X.\n...X", 1, "along a diagonal"),
        ("15863724\n15863722", 1, "board 2"),
        ("n = 8\n1 3 0 2", 2, "line 1 gives the size as 8"),
        ("1 2 2 4 3 1 4 3", 2, "with --form whether it is columns, pairs or matrix"),
        ("0100000110000010", 2, "--form"),
        ("[[1, 3, 0, 2], [2, 0, 3, 1]", 2, "never closed"),
        ("", 2, "no board"),
    ] {
        folder.write("boards", text);
        folder.fails("check boards", status, cause);
    }
    folder.write("boards", "1 3 1 2");
    for command in ["count", "solve", "find"] {
        folder.fails(&format!("{command} boards"), 2, "numbers that repeat");
    }
}

#[test]
fn puzzles_are_made_hinted_and_ranked() {
    let folder = Folder::new();
    for (args, expected) in [
        ("hint 4", "x..x\n.xx.\n.xx.\nx..x\n"),
        ("hint 4 --place 0,1 --format json", "[[\"xQxx\",\"xxx.\",\".xxx\",\"xx.x\"]]\n"),
        ("count 8 --place 0,0 --block 1,6", "2\n"),
        ("count 4 --by-square", "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0\n"),
        ("solve 8 --skip 91 --format columns", "7 3 0 2 5 1 6 4\n"),
    ] {
        assert_eq!(folder.ok(args), expected, "{args}");
    }
    for format in ["board", "json", "columns"] {
        folder.write("made", folder.ok(&format!("generate 12 --seed 3 --format {format}")));
        assert_eq!(folder.ok("count made"), "1\n");
    }
    folder.write("some", folder.ok("solve 13 --skip 70000 --limit 2"));
    assert_eq!(folder.ok("check some --rank"), "70000\n70001\n");
    assert_eq!(folder.ok("hint 4 --format svg").matches("\"#hint-").count(), 8);
    assert_eq!(folder.run("hint 6 --place 0,0 --format svg", "").1.matches("\"#blamed-").count(), 1);
    assert!(folder.ok("count 8 --by-square --format svg").contains(">18</text>"));
}

#[test]
fn a_picture_has_every_piece_and_no_text() {
    let folder = Folder::new();
    folder.write("puzzle", PUZZLE);
    for (args, pieces) in
        [("find puzzle", [1, 5, 1, 1]), ("solve 6", [4, 24, 0, 0]), ("solve 2", [1, 0, 0, 0])]
    {
        let svg = folder.ok(&format!("{args} --format svg"));
        assert_eq!(
            ["board", "queen", "placed", "blocked"].map(|piece| svg.matches(&format!("\"#{piece}-")).count()),
            pieces
        );
        assert!(svg.starts_with("<svg") && svg.ends_with("</svg>\n") && !svg.contains("<text"));
    }
    assert!(
        folder
            .ok("find puzzle --format svg")
            .lines()
            .any(|line| line.contains("#queen-") && line.contains(r#"x="3" y="1""#))
    );
}

#[test]
fn failures_have_their_status_and_their_cause() {
    let folder = Folder::new();
    for (name, text) in [
        ("puzzle", PUZZLE),
        ("diagonal", "[0,1,2,3]"),
        ("other", "2 5 1 4 0 3"),
        ("ragged", "..\n."),
        ("pair", "QQ\n.."),
    ] {
        folder.write(name, text);
    }
    File::create(folder.0.path().join("huge")).unwrap().set_len(1 << 31).unwrap();
    for (args, status, cause) in [
        ("find 3", 1, "no solution"),
        ("find pair", 1, "along a row"),
        ("check diagonal", 1, "row 0, column 0 and at row 1, column 1"),
        ("check puzzle", 1, "row 1 has no queen"),
        ("check other --puzzle puzzle", 1, "the puzzle has a queen at row 0, column 1"),
        ("check diagonal --puzzle puzzle", 1, "too few columns: 4, but the puzzle needs 6"),
        ("check - --puzzle -", 2, "both"),
        ("count 0", 2, "n is 0"),
        ("count -4", 2, "n is -4"),
        ("count 99999999999999999999999", 2, "from 1 to"),
        ("count 33", 2, "n = 32"),
        ("count absent", 2, "absent"),
        ("count ragged", 2, "ragged: line 2"),
        ("count huge", 2, "1 GiB"),
        ("count puzzle --unique", 2, "plain board"),
        ("count 8 --threads -1", 2, "--threads"),
        ("solve 8 --order sideways", 2, "--order"),
        ("solve 12 --format svg", 2, "--limit"),
        ("solve 32 --format svg", 2, "--limit"),
        ("solve 32 --format svg --unique --limit 3001", 2, "--limit"),
        ("find 10001", 2, "--format jsonl"),
        ("find 2001 --format svg", 2, "--format jsonl"),
        ("count 30 --timeout 0.1", 3, "timed out"),
        ("solve 30 --skip 99999999999999 --timeout 0.1", 3, "timed out"),
        ("count 8 --place 8,0", 2, "off the board"),
        ("count 8 --block 1", 2, "R,C"),
        ("solve 8 --skip 1 --order any", 2, "sorted"),
        ("hint 6 --place 0,0 --place 3,1", 1, "the queen at row 0, column 0 cannot stay"),
        ("generate 3", 1, "no solution"),
        ("generate 4 --level hard", 1, "found no hard puzzle"),
        ("generate 8 --level tough", 2, "easy, medium, hard, expert"),
        ("generate 65 --level easy", 2, "n = 64"),
        ("explain 8", 1, "several solutions"),
        ("explain 3", 1, "no solution"),
        ("find 8 --timeout -1", 2, "seconds"),
        ("find 100000000 --format columns --timeout 0.05", 3, "timed out"),
    ] {
        folder.fails(args, status, cause);
    }
    let unknown = folder.command("count 8").env("NQUEENS_BACKEND", "mmx").output().unwrap();
    assert!(unknown.status.code() == Some(2) && String::from_utf8_lossy(&unknown.stderr).contains("avx2"));
}

#[test]
fn explain_gives_the_steps_and_the_level_that_generate_was_asked_for() {
    let folder = Folder::new();
    for level in ["easy", "medium", "hard", "expert"] {
        folder.write("made", folder.ok(&format!("generate 12 --level {level} --block 3,3")));
        assert!(folder.ok("explain made").ends_with(&format!(".\nLevel: {level}\n")));
    }
    assert_eq!(
        folder.ok("explain 1 --format json"),
        r#"{"level":"easy","steps":[{"rule":"only-square","row":0,"column":0,"line":0,"line_is_column":false,"sentence":"Row 0 has one open square left, so its queen goes in column 0."}]}"#.to_owned() + "\n"
    );
}

#[test]
fn a_timeout_covers_input_that_never_comes() {
    let folder = Folder::new();
    let mut child = folder.command("find - --timeout 0.2").spawn().unwrap();
    let _still_open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_listing_quietly() {
    let mut child = Folder::new().command("solve 20").current_dir(".").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (first.as_str(), output.status.code(), output.stderr),
        ("Q...................", Some(0), vec![])
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    for args in ["solve 4", "solve 4 --format svg", "count 4", "find 4"] {
        let output = folder.command(args).stdout(File::create("/dev/full").unwrap()).output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains("No space left")
        );
    }
}
