//! The program on collections: `generate --limit`, and answers for each entry.

use crate::common::Folder;
use std::io::{BufRead, BufReader, Write};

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
    let (status, output, errors) = folder.run("count -", &format!("{THREE}{{\"id\":1}}"));
    assert!(
        (status, &*output) == (2, "1\n0\n2\n") && errors.contains(r#"line 5: "n" is missing"#),
        "{errors}"
    );
    assert!(folder.run("solve -", THREE).2.contains("only one puzzle"));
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
fn one_entry_is_a_collection_of_one() {
    let folder = Folder::new();
    for command in ["count", "count --by-square", "find", "show", "hint", "estimate", "explain"] {
        let args = format!("{command} - --format jsonl");
        let entries = Vec::from_iter(THREE.lines().filter(|line| !line.is_empty()));
        let alone = String::from_iter(entries.iter().map(|entry| folder.run(&args, entry).1));
        assert_eq!(folder.run(&args, THREE).1, alone, "{command}");
        assert!(alone.starts_with(r#"{"id":"a","#) && alone.lines().count() == 3, "{alone}");
    }
    for command in ["solve", "sample"] {
        let output = folder.run(&format!("{command} - --format jsonl"), THREE.lines().next().unwrap()).1;
        assert_eq!(output, "{\"id\":\"a\",\"n\":4,\"queens\":[[0,1],[1,3],[2,0],[3,2]]}\n");
    }
    assert_eq!(folder.run("estimate -", THREE).1, "1 ± 0%\nno solution\n2 ± 0%\n");
    assert_eq!(
        folder.run("hint -", THREE).1,
        "xQxx\nxxx.\n.xxx\nxx.x\n\nno solution\n\nx..x\n.xx.\n.xx.\nx..x\n"
    );
    assert_eq!(folder.run("count -", &folder.run("hint - --format jsonl", THREE).1).1, "1\n0\n2\n");
    assert_eq!(folder.run("show - --format jsonl", THREE).1, THREE.replace("\n\n", "\n"));
}

#[test]
fn each_entry_is_answered_as_soon_as_it_has_arrived() {
    let folder = Folder::new();
    for command in ["count", "find", "show", "hint", "estimate", "explain", "grade"] {
        let format = if command == "grade" { "" } else { "--format jsonl" };
        let mut child = folder.command(&format!("{command} - {format} --timeout 60")).spawn().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        for (id, line_end) in ["", "\n", "\r"].into_iter().enumerate() {
            write!(child.stdin.as_ref().unwrap(), "{{\"id\":{id},\"n\":4,\"queens\":[[0,1]]}}{line_end}")
                .unwrap();
            assert!(lines.next().unwrap().unwrap().starts_with(&format!("{{\"id\":{id},")), "{command}");
        }
        assert!(child.wait().unwrap().success(), "{command}");
    }
}

#[test]
fn a_number_that_a_double_would_round_is_a_string() {
    let folder = Folder::new();
    assert!(folder.ok("estimate 11 --format json").ends_with(",\"count\":2680}\n"));
    assert!(folder.ok("estimate 30 --format json --error 0.3").ends_with(",\"count\":null}\n"));
    let made = folder.ok("generate 12 --seed 9007199254740991 --limit 2 --format jsonl");
    assert!(made.contains(r#""seed":9007199254740991,"#) && made.contains(r#""seed":"9007199254740992","#));
}

#[test]
fn runs_that_exclude_each_other_share_no_solution() {
    let folder = Folder::new();
    let generate = "generate 9 --format jsonl";
    folder.write(
        "first",
        folder.ok(&format!("{generate} --distinct solutions --limit 20 --level easy,medium")),
    );
    folder.write("second", folder.ok(&format!("{generate} --limit 10 --exclude first")));
    folder.write("empty", "\n");
    let (status, rest, errors) =
        folder.run(&format!("{generate} --limit 20 --exclude first --exclude empty --exclude second"), "");
    // There are 46 symmetry classes.
    assert!(status == 1 && rest.lines().count() == 16 && errors.contains("only 16 of 20"), "{errors}");
    assert!(
        folder
            .read("first")
            .lines()
            .zip(["easy", "medium"].iter().cycle())
            .all(|(line, level)| line.contains(level))
    );
    folder.write("bad", "{\"n\":9,\"queens\":[[9,9]]}");
    folder.fails("generate 9 --exclude bad", 2, "--exclude: bad: line 1");
    folder.fails("generate 9 --solutions none --level easy", 2, "a level");
    folder.fails("generate 9 --solutions none --distinct solutions", 2, "distinct solutions");
    for (options, expected) in
        [("--solutions several", 26), ("--distinct puzzles", 50), ("--solutions none", 50)]
    {
        let (_, rest, _) = folder.run(&format!("{generate} --limit 50 --exclude first {options}"), "");
        assert_eq!(rest.lines().count(), expected, "{options}");
    }
}

#[test]
fn advice_works() {
    let folder = Folder::new();
    folder.write("grids", folder.ok("generate 9 --limit 2"));
    folder.fails("generate 9 --exclude grids", 2, "use --format jsonl");
    assert!(!folder.run("hint 100000", "").2.contains("use --format"));
    for command in ["find 40000", "show 40000 --block 0,0", "hint 2001 --format svg"] {
        folder.fails(command, 2, "use --format jsonl");
    }
    folder.ok("find 40000 --format jsonl");
    folder.ok("show 40000 --block 0,0 --format jsonl");
}

#[test]
fn reasons_count_as_the_output_does() {
    let folder = Folder::new();
    for command in ["explain 4", "find 4 --format columns", "sample 4 --format columns"] {
        folder.fails(
            &format!("{command} --one-based --place 0,0 --place 1,1"),
            1,
            "row 1, column 1 and at row 2, column 2",
        );
        folder.fails(&format!("{command} --one-based --place 0,0 --place 1,2"), 1, "every square of row 3");
    }
}

#[test]
fn each_command_s_help_starts_with_its_own_description_and_has_an_example() {
    let folder = Folder::new();
    let help = folder.ok("--help");
    let commands = help.lines().skip_while(|line| *line != "Commands:").skip(1).map(str::trim);
    let commands =
        Vec::from_iter(commands.map_while(|line| line.split_once(' ').filter(|(name, _)| *name != "help")));
    assert!(commands.len() == 12 && help.contains("Example"));
    for (name, description) in commands {
        let help = folder.ok(&format!("{name} --help"));
        assert!(help.lines().next() == Some(description.trim()) && help.contains("Example"), "{help}");
    }
}

#[test]
fn every_format_in_a_help_works() {
    let folder = Folder::new();
    folder.write("whole", "1 3 0 2");
    for command in ["solve", "find", "show", "sample", "hint", "generate"] {
        let help = folder.ok(&format!("{command} --help"));
        let formats = help.split("--format <F>").nth(1).unwrap().split("[default").next().unwrap();
        let names = Vec::from_iter(
            formats.lines().filter_map(|line| Some(line.trim().strip_prefix("- ")?.split_once(':')?.0)),
        );
        assert!(names.len() >= 4, "{help}");
        let board = if command == "show" { "whole" } else { "6" };
        names.iter().for_each(|name| drop(folder.ok(&format!("{command} {board} --format {name}"))));
        if help.contains("--one-based") {
            folder.ok(&format!("{command} {board} --format columns --one-based"));
        }
    }
}

#[test]
fn a_count_of_zero_names_a_blocked_line() {
    let (status, output, errors) = Folder::new().run("count -", "x..x\nx...\nx.Q.\nx...");
    assert!(
        (status, &*output) == (0, "0\n") && errors.contains("every square of column 0 is blocked"),
        "{errors}"
    );
}
