//! A solver's output: a right board passes in every form, a damaged one never does, and no line vanishes.

use crate::common::answers::{assert_none, cells, damaged, known_forms, solutions};
use crate::common::forms::join;
use fastrand::Rng;
use nqueens_core::{Puzzle, Verdict, grade};

const BEFORE: [&str; 4] = [
    "",
    "Here is my answer:\n",
    "I tried hard. Now I am sure.\n\n```\n",
    "First [0, 1, 2, 3] failed.\nThen:\n\n",
];
const AFTER: [&str; 4] =
    ["", "\nGood luck!", "\n```\n\nNo two queens attack each other.", "\n\nEach row has one Q."];

fn passes_check(puzzle: Option<&Puzzle>, text: &str) -> bool {
    grade(text.as_bytes(), puzzle, false)
        .is_ok_and(|grades| grades.iter().all(|grade| grade.verdict == Verdict::Solution))
}

fn passes_last(puzzle: &Puzzle, text: &str) -> bool {
    grade(text.as_bytes(), Some(puzzle), true).is_ok_and(|grades| grades[0].is_correct())
}

#[test]
fn a_solution_passes_in_every_form() {
    let mut faults = Vec::new();
    for (puzzle, columns) in solutions(1) {
        for form in known_forms(&columns) {
            let replies = BEFORE.iter().zip(AFTER).map(|(before, after)| format!("{before}{form}{after}"));
            faults.extend(replies.filter(|reply| !passes_last(&puzzle, reply)));
        }
    }
    assert_none(faults);
}

#[test]
fn a_damaged_answer_never_passes() {
    let (mut rng, mut faults) = (Rng::with_seed(2), Vec::new());
    for (puzzle, columns) in solutions(3) {
        let right = known_forms(&columns);
        for wrong in damaged(&columns, &mut rng, |_| Vec::new()) {
            let text = format!("{}{wrong}{}", BEFORE[rng.usize(..3)], AFTER[rng.usize(..4)]);
            let after_a_right_one = format!("{}\n\nNo. Rather:\n{wrong}", rng.choice(&right).unwrap());
            // Anything may stand before the last board, even a stray row before its opening bracket.
            let is_last_whole = right.iter().any(|form| form.contains("[[") && wrong.ends_with(form));
            if !is_last_whole && passes_last(&puzzle, &text) || passes_check(Some(&puzzle), &text) {
                faults.push(text);
            } else if !is_last_whole && passes_last(&puzzle, &after_a_right_one) {
                faults.push(after_a_right_one);
            }
        }
    }
    assert_none(faults);
}

/// With no puzzle to give the size, a list that loses its first item could be read as a smaller solution.
#[test]
fn damage_to_the_first_item_leaves_no_smaller_board() {
    let mut faults = Vec::new();
    for (_, columns) in solutions(4) {
        let n = columns.len() as u32;
        let from_one = join(&columns, " ", |column| (column + 1).to_string());
        let numpy = join(&columns, ", ", |column| format!("np.int64({column})"));
        for first in [format!("{}?", n + 1), format!("?{}", n + 1), String::new(), format!("{n} {n}")] {
            faults.push(format!("[1] {first}\n[2] {from_one}"));
        }
        for at in 0..="np.int64".len() {
            faults.push(format!("[{}?{}({}), {numpy}]", &"np.int64"[..at], &"np.int64"[at..], columns[0]));
        }
        let framed = join(cells(&columns), "\n", |row| {
            format!("{} |", join(row, " | ", |cell| cell.to_string().replace('.', " ")))
        });
        faults.push(format!("Q | {framed}"));
    }
    faults.retain(|text| passes_check(None, text));
    assert_none(faults);
}

#[test]
fn sizes_surpluses_and_stray_rows_are_never_dropped() {
    let texts = [
        r#"{"n":9,"answer":[1,3,0,2]}"#,
        r#"{"answer":[1,3,0,2],"n":9}"#,
        r#"{"n":4,"queens":[[1,2],[2,4],[3,1],[4,3]]}"#,
        r#"{"n":4,"queens":[1,3,0,2],"blocked":[[0,1]]}"#,
        "For n = 9:\n1 3 0 2",
        "9\n1 3 0 2",
        "9, [1, 3, 0, 2]",
        "1, 3, 0, 2, and 4. That is all.",
        "b4 d3 a2 c1 and a1",
        "b4 d3 a2 c1\nand a1",
        "(0,1) (1,3) (2,0) (3,2)\n(3,3)",
        "2413\n24134",
        "24134\n2413",
        ".Q..\n...Q\nQ...\n..Q.\nQ",
        "Q\n.Q..\n...Q\nQ...\n..Q.",
        ".Q..\n...Q\nQ...\n..Q.\n\n. & Q & . & .",
        "0100\n0001\n1000\n0010\n0001\n\n0010\n1000\n0001\n0100",
        ".Q..   .Q..\n...Q   ...Q\nQ...   ..Q.\n..Q.   Q...",
        "0 2 4 1 3\n1 3 1 4 2",
        "failed with code\n1",
        "error [[0]]",
        "[[1,3,0,2],[0]]",
    ];
    assert_none(texts.into_iter().filter(|text| passes_check(None, text)).map(String::from).collect());
}

#[test]
fn numbered_lists_and_stacked_tables_are_cut_into_their_boards() {
    let texts = [
        "0E+00,1,0,0\n0E+00,0,0,1\n1E+00,0,0,0\n0E+00,0,1,0\n\n2 0 3 1",
        ",Q,,\n,,,Q\nQ,,,\n,,Q,\n,,,\n,,Q,\nQ,,,\n,,,Q\n,Q,,",
        "1. 2 4 1 3\n2. 3 1 4 2",
        " 9    1 3 0 2\n10    2 0 3 1",
        "0 2 4 1 3\n1 3 0 2 4",
        "2413\n3142",
        "[2 4 1 3; 3 1 4 2]",
        "Solution 1:\n1 3 0 2\nSolution 2:\n2 0 3 1\nTotal: 2",
        "Solution 1: 1 3 0 2\ntime 0.25 s\nSolution 2: 2 0 3 1\nSolutions found: 2\nTime: 0.01",
        "{\"queens\":[1,3,0,2],\"n\":4,\"blocked\":[[0,0]]}\n{\"queens\":[0,2,4,1,3],\"n\":5}",
    ];
    let is_two =
        |text: &str| passes_check(None, text) && grade(text.as_bytes(), None, false).unwrap().len() == 2;
    assert_none(texts.into_iter().filter(|text| !is_two(text)).map(String::from).collect());
}

#[test]
fn no_line_among_boards_vanishes() {
    let mut faults = Vec::new();
    for joint in [",", ";", "\t"] {
        for between in [" ", ",", ", "] {
            let line = |name: &str, columns: &str| format!("{name}{joint}{}", columns.replace(' ', between));
            let [first, last] = [line("red", "2 4 6 1 3 5"), line("grey", "3 6 2 5 1 4")];
            assert!(passes_check(None, &format!("name{joint}answer\n{first}\n{last}\n\n2 found")), "{first}");
            for odd in ["246153", "24615", "2461531", "2 4", "2 4 6", "     ", "2?", "b6"]
                .map(|odd| line("blue", odd))
            {
                faults.push(format!("{first}\n{odd}\n{last}"));
                if odd.ends_with(['1', '3', '4', '5']) {
                    faults.extend([
                        format!("{first}\n{odd}"),
                        format!("{odd}\n{last}"),
                        format!("{first}\n\n{odd}"),
                    ]);
                }
            }
        }
    }
    faults.extend(
        [
            "red,2 4 1 3\nblue,2143",
            "red: 2 4 1 3\nblue: 2143",
            "red,2 4 1 3\nblue,21435",
            "blue,21435\nred,2 4 1 3",
            "2 4 1 3,red\n2143,blue",
            "1,3,0,2\n,,,\n2,0,3,1",
            "1 3 0 2\n2 0",
            "0 2 4 1 3\n0 3 1 4 2\n1",
            "1 3 0 2\n\0\0\0\n2 0 3 1",
        ]
        .map(String::from),
    );
    faults.retain(|text| {
        grade(text.as_bytes(), None, false).is_ok_and(|all| all.iter().all(|one| one.is_correct()))
    });
    assert_none(faults);
}

#[test]
fn a_reason_speaks_of_the_puzzle_s_board_and_counts_as_the_answer_did() {
    for (n, text, reason, attacks) in [
        (8, "0 3 1", "too few columns: 3, but the puzzle needs 8", None),
        (4, "0 2 4 1 3", "too many columns: 5", None),
        (4, "0 1 3 2", "row 0, column 0 and at row 1, column 1", Some(2)),
        (4, "1 2 4 3", "row 1, column 1 and at row 2, column 2", Some(2)),
        (4, "(1,1) (2,2) (3,4) (4,3)", "row 1, column 1 and at row 2, column 2", Some(2)),
        (4, "a4 b3 d2 c1", "at a4 and at b3", Some(2)),
        (4, "2 4 1 5", "row 4, column 5 is off the board", None),
        (4, ".Q..\n...Q\n....\n..Q.", "row 2 has no queen", None),
    ] {
        let puzzle = Puzzle::new(n).unwrap();
        let in_a_log = grade(text.as_bytes(), Some(&puzzle), false).unwrap().remove(0);
        for grade in [in_a_log, puzzle.grade(text.as_bytes(), None).unwrap()] {
            assert!(grade.to_string().contains(reason), "{text}: {grade}");
            assert_eq!((grade.verdict, grade.attacks), (Verdict::Wrong, attacks), "{text}");
        }
    }
}
