//! The grader's promise: a right answer passes in every form, and a damaged one never does.

mod common;

use common::forms::{Cells, grids, join, lists, matrices};
use common::{Columns, plain};
use fastrand::Rng;
use nqueens_core::{Puzzle, ReplyVerdict, Verdict, grade};

const BEFORE: [&str; 4] = [
    "",
    "Here is my answer:\n",
    "I tried hard. Now I am sure.\n\n```\n",
    "First [0, 1, 2, 3] failed.\nThen:\n\n",
];
const AFTER: [&str; 4] =
    ["", "\nGood luck!", "\n```\n\nNo two queens attack each other.", "\n\nEach row has one Q."];

fn cells(columns: &[u32]) -> Cells {
    let row = |&queen: &u32| {
        (0..columns.len() as u32).map(|column| if column == queen { 'Q' } else { '.' }).collect()
    };
    columns.iter().map(row).collect()
}

fn known_forms(columns: &[u32]) -> Vec<String> {
    [grids(&cells(columns)), matrices(&cells(columns)), lists(columns)].concat()
}

/// Styles that only counting can read.
fn free_text(columns: &[u32]) -> Vec<String> {
    let each = |between, show: fn(usize, u32) -> String| {
        join(columns.iter().enumerate(), between, |(row, &column)| show(row, column))
    };
    let (last, rest) = columns.split_last().unwrap();
    let bits = |row: &Vec<char>| join(row, " & ", |&cell| u8::from(cell == 'Q').to_string());
    vec![
        format!("the columns are {}, and {last}.", join(rest, ", ", u32::to_string)),
        each("\n", |row, column| format!("Row {row}: column {column}")),
        each("\n", |row, column| format!("- **Queen {}** goes in column {}", row + 1, column + 1)),
        each("; ", |row, column| format!("Q at r{row}c{column}")),
        each(" -> ", |_, column| column.to_string()),
        each(" → ", |_, column| (column + 1).to_string()),
        each("-", |_, column| column.to_string()),
        each(" then ", |_, column| column.to_string()),
        each(" ", |row, column| format!("{row} {column}")),
        format!("$\\boxed{{{}}}$", each(",\\ ", |_, column| column.to_string())),
        format!("\\begin{{bmatrix}}\n{}\n\\end{{bmatrix}}", join(&cells(columns), " \\\\\n", bits)),
    ]
}

/// Empty boards, each with a random solution.
fn solutions(seed: u64) -> impl Iterator<Item = (Puzzle, Vec<u32>)> {
    let mut rng = Rng::with_seed(seed);
    (4..=12).cycle().take(27).map(move |n| {
        let mut solver = plain(n);
        solver.seed = rng.u64(..);
        (solver.puzzle.clone(), solver.found().unwrap())
    })
}

fn passes(puzzle: &Puzzle, reply: &str, after: Option<&str>) -> bool {
    puzzle.grade(reply.as_bytes(), after).unwrap().verdict == ReplyVerdict::Solution
}

fn passes_check(puzzle: Option<&Puzzle>, text: &str) -> bool {
    grade(text.as_bytes(), puzzle, false)
        .is_ok_and(|grades| grades.iter().all(|grade| matches!(grade.verdict, Verdict::Solution(_))))
}

fn assert_none(mut faults: Vec<String>) {
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} faults, such as {:#?}", faults.len(), &faults[..faults.len().min(20)]);
}

#[test]
fn a_solution_passes_in_every_form_and_style() {
    let mut faults = Vec::new();
    for (puzzle, columns) in solutions(1) {
        for form in known_forms(&columns) {
            let replies = BEFORE.iter().zip(AFTER).map(|(before, after)| format!("{before}{form}{after}"));
            faults.extend(replies.filter(|reply| !passes(&puzzle, reply, None)));
        }
        let common = [
            &grids(&cells(&columns))[..2],
            &matrices(&cells(&columns))[3..6],
            &lists(&columns)[..4],
            &lists(&columns)[22..],
        ];
        for form in [&free_text(&columns), &common.concat()].into_iter().flatten() {
            let reply = format!("Maybe 0 1 2 3?\nAnswer: no.\nAnswer:\n\n{form}\n\nCheck: [0, 1, 2, 3]");
            faults.extend((!passes(&puzzle, &reply, Some("Answer:"))).then_some(reply));
        }
    }
    assert_none(faults);
}

/// The texts of boards in which one item is moved, dropped, added or repeated.
fn damaged(columns: &[u32], rng: &mut Rng) -> Vec<String> {
    let n = columns.len();
    let at = *rng.choice(&[0, n - 1, n / 2]).unwrap();
    let edited = |edit: &dyn Fn(&mut Vec<u32>)| {
        let mut columns = columns.to_vec();
        edit(&mut columns);
        columns
    };
    let moved = edited(&|columns| columns[at] = (columns[at] + 1) % n as u32);
    let mut texts = [known_forms(&moved), free_text(&moved)].concat();
    let dropped = edited(&|columns| drop(columns.drain(at..=at)));
    for wrong in [
        dropped,
        edited(&|columns| columns.push(n as u32)),
        edited(&|columns| columns.insert(at, columns[at])),
    ] {
        texts.extend([lists(&wrong), free_text(&wrong)].concat());
    }
    // In a grid, an item is a line with a queen.
    for grid in [grids(&cells(columns)), matrices(&cells(columns))].concat() {
        let lines = Vec::from_iter(grid.lines());
        let has_a_queen = |line: &str| line.contains(['Q', 'q', '♛', '👑']);
        let rows = Vec::from_iter((0..lines.len()).filter(|&line| has_a_queen(lines[line])));
        let rows = if rows.is_empty() && lines.len() == n { Vec::from_iter(0..n) } else { rows };
        if rows.len() == n {
            let (above, below) = lines.split_at(rows[at]);
            texts.push([above, &below[1..]].concat().join("\n"));
            texts.push([above, &below[..1], below].concat().join("\n"));
            texts.push([&lines, &below[..1]].concat().join("\n"));
            texts.push([&lines[..rows[0]], &below[..1], &lines[rows[0]..]].concat().join("\n"));
        }
    }
    texts
}

#[test]
fn a_damaged_answer_never_passes() {
    let (mut rng, mut faults) = (Rng::with_seed(2), Vec::new());
    for (puzzle, columns) in solutions(3) {
        let right = known_forms(&columns);
        // A list under its size may gain or lose a first item that equals the size, and so be right again.
        let is_right =
            |text: &String| right.iter().any(|form| form.split_whitespace().eq(text.split_whitespace()));
        for wrong in damaged(&columns, &mut rng).into_iter().filter(|text| !is_right(text)) {
            let text = format!("{}{wrong}{}", BEFORE[rng.usize(..3)], AFTER[rng.usize(..4)]);
            let after_a_right_one = format!("{}\n\nNo. Final answer:\n{wrong}", rng.choice(&right).unwrap());
            if passes(&puzzle, &text, None) || passes_check(Some(&puzzle), &text) {
                faults.push(text);
            } else if passes(&puzzle, &after_a_right_one, Some("answer:")) {
                faults.push(format!("with a marker: {after_a_right_one}"));
            } else if passes(&puzzle, &after_a_right_one, None)
                && wrong.matches(char::is_numeric).count() != 3
            {
                // Three loose numbers among words are prose, even for n = 4.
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
        "{\n \"answer\": [1,3,0,2],\n \"n\": 9\n}",
        "For n = 9:\n1 3 0 2",
        "9\n1 3 0 2",
        "9, [1, 3, 0, 2]",
        "1, 3, 0, 2, and 4",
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
fn tables_are_cut_into_their_boards() {
    let texts = [
        ".Q.. ..Q.\n...Q Q...\nQ... ...Q\n..Q. .Q..",
        ". Q . . | . . Q .\n. . . Q | Q . . .\nQ . . . | . . . Q\n. . Q . | . Q . .",
        "0 1 0 0\t0 0 1 0\n0 0 0 1\t1 0 0 0\n1 0 0 0\t0 0 0 1\n0 0 1 0\t0 1 0 0",
        "+----+  +----+\n|.Q..|  |..Q.|\n|...Q|  |Q...|\n|Q...|  |...Q|\n|..Q.|  |.Q..|\n+----+  +----+",
        "0E+00,1,0,0\n0E+00,0,0,1\n1E+00,0,0,0\n0E+00,0,1,0\n\n2 0 3 1",
        "1 2 4 1 3\n2 3 1 4 2",
        "| 1 | 1 3 0 2 |\n| 2 | 2 0 3 1 |",
        "0\t2 4 1 3\n1\t3 1 4 2",
        "0 2 4 1 3\n1 3 0 2 4",
        "{\"answer\":[1,3,0,2],\"n\":4}\n{\"answer\":[0,2,4,1,3],\"n\":5}",
        "| row | 0 | 1 | 2 | 3 |\n|---|---|---|---|---|\n| column | 1 | 3 | 0 | 2 |\n\n2 0 3 1",
    ];
    let is_two =
        |text: &str| passes_check(None, text) && grade(text.as_bytes(), None, false).unwrap().len() == 2;
    assert_none(texts.into_iter().filter(|text| !is_two(text)).map(String::from).collect());
}

#[test]
fn after_a_marker_everything_is_accounted_for() {
    use ReplyVerdict::{Solution, Unreadable, Wrong};
    let puzzle = plain(4).puzzle;
    for (reply, expected) in [
        ("A: 2413.", Solution),
        ("A:\n\nHere it is.\n\nQ = [1, 3, 0, 2]\n\n0 1 2 3", Solution),
        (r#"A: {"n": 4, "queens": [1, 3, 0, 2]}"#, Solution),
        ("A:\nRow 1: . Q . .\nRow 2: . . . Q\nRow 3: Q . . .\nRow 4: . . Q .", Solution),
        ("A: [0, 2, 4, 1, 3]", Wrong),
        ("A:\nX...\n.X..\n..X.\n...X\n\n1 3 0 2", Wrong),
        ("1 3 0 2", Unreadable),
        ("A: no idea", Unreadable),
        ("A: [1, 3, 0, 2] or [2, 0, 3, 1]", Unreadable),
        ("A: [1, 3, 0, 2] in 7 steps", Unreadable),
        ("A: [1, 3, 0, -2]", Unreadable),
        ("A: [1.3, 0, 2]", Unreadable),
        ("A: 1, 3, 0, 2, ...", Unreadable),
        ("A: 1 3 0 2\nQ", Unreadable),
    ] {
        let grade = puzzle.grade(reply.as_bytes(), Some("A:")).unwrap();
        assert_eq!(grade.verdict, expected, "{reply:?}: {grade}");
    }
}
