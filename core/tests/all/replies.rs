//! Replies: every notation in every wrapper. A damaged answer never passes, and a right one is never called wrong.

use crate::common::answers::{assert_none, cells, damaged, known_forms, solutions};
use crate::common::forms::join;
use Verdict::{Solution, Unreadable, Unsolvable, Wrong};
use fastrand::Rng;
use nqueens_core::{ErrorKind, Grading, Puzzle, Quoted, Verdict};
use std::ops::ControlFlow::{Break, Continue};

/// The notations of replies, beside those of typed boards.
fn in_words(columns: &[u32]) -> Vec<String> {
    let n = columns.len();
    let each = |between, show: &dyn Fn(usize, usize) -> String| {
        join(columns.iter().enumerate(), between, |(row, &column)| show(row, column as usize))
    };
    let with_and =
        |list: String| list.rsplit_once(", ").map(|(rest, last)| format!("{rest}, and {last}")).unwrap();
    let list = each(", ", &|_, column| column.to_string());
    let chess = |row: usize, column: usize| format!("{}{}", char::from(b'a' + column as u8), n - row);
    let drawn = |marks: [&str; 2], between, line_end| {
        join(&cells(columns), line_end, |row| {
            join(row, between, |&cell| marks[usize::from(cell == 'Q')].into())
        })
    };
    vec![
        format!("the columns are {}.", with_and(list.clone())),
        format!("{} (one-based)", each(" ", &|_, column| (column + 1).to_string())),
        format!("**[{list}]**, 0-indexed"),
        format!("```python\n[{list}]\n```"),
        format!("$\\left[{}\\right]$", each(",\\ ", &|_, column| format!("\\mathbf{{{column}}}"))),
        each("\n", &|row, column| format!("{}) ({row}, {column})", row + 1)),
        each("; ", &|row, column| format!("Q({row}, {column})")),
        format!("[{}]", each(", ", &|row, column| format!("{{\"col\": {column}, \"row\": {row}}}"))),
        with_and(each(", ", &chess)),
        each("\n", &|row, column| format!("- ♛{}", chess(row, column))),
        format!("\\begin{{bmatrix}}\n{}\n\\end{{bmatrix}}", drawn(["0", "1"], " & ", " \\\\\n")),
        format!(
            "\\begin{{array}}{{{}}} {} \\end{{array}}",
            "c".repeat(n),
            drawn(["\\cdot", "\\text{Q}"], " & ", " \\\\ ")
        ),
        format!("| {} |", drawn([".", "**Q**"], " | ", " |\n| ")),
        drawn([".", "X"], " ", "\n"),
        format!("[{list}]\n\n```\n{}\n```", drawn([".", "Q"], " ", "\n")),
    ]
}

/// Replies whose answer is `answer`, each with the marker to name. `other` is a board that is not the answer.
fn wrapped(answer: &str, other: &str) -> Vec<(String, Option<&'static str>)> {
    vec![
        (answer.into(), None),
        (format!("I tried {other} first.\n\n{answer}\n"), None),
        (
            format!(
                "Answer: {other}\n\nNo, wait.\n\n**Final Answer**:\n{answer}\n\nCompare that with {other}."
            ),
            None,
        ),
        (format!("Maybe {other}?\nANSWER:\n\n{answer}"), Some("Answer:")),
        (format!("<think>Answer: {other}</think><answer>\n{answer}\n</answer> Or was it {other}?"), None),
        (format!("<result>{other}</result> <result>{answer}</result> in 3 steps"), Some("<result>")),
        (format!("So $\\boxed{{{answer}}}$ beats {other}."), None),
        (format!("<answer>{answer}</answer> I used <answer> tags."), None),
        (format!("Answer: {other}\nSo the answer is\n\n{answer}\n\nThe answer is unique."), None),
        (format!("{{\"answer\": {}, \"first_try\": {other}}}", Quoted(answer)), None),
        (format!("{{\"answer\": {other}, \"final\": {}}}", Quoted(answer)), Some("\"final\":")),
        (format!("{other}\r\n####\r\n{}\r\n", answer.replace('\n', "\r\n")), Some("####")),
    ]
}

/// Empty boards and puzzles. The queens of a puzzle also tell a solution from its mirror images.
fn puzzles(seed: u64) -> impl Iterator<Item = (Puzzle, Vec<u32>)> {
    solutions(seed).enumerate().map(|(index, (mut puzzle, columns))| {
        (0..index % 3).for_each(|row| puzzle.place(row, columns[row] as usize).unwrap());
        (puzzle, columns)
    })
}

fn verdict(puzzle: &Puzzle, reply: &str, after: Option<&str>) -> Verdict {
    puzzle.grade(reply.as_bytes(), after).unwrap().verdict
}

#[test]
fn a_right_answer_is_never_called_wrong_and_passes_in_every_usual_notation() {
    // A reply's answer may have no title, and no label with a word.
    let other_words = ["Weekly", "Output", "Solution 1", "int ", "board =", "A =", "q =", "Qs =", "letting"];
    let mut faults = Vec::new();
    for (puzzle, columns) in puzzles(1) {
        for answer in [known_forms(&columns), in_words(&columns)].concat() {
            for (reply, after) in wrapped(&answer, &format!("{:?}", Vec::from_iter(0..columns.len()))) {
                let grade = puzzle.grade(reply.as_bytes(), after).unwrap();
                let may_be_refused = other_words.iter().any(|word| answer.contains(word));
                if grade.verdict == Wrong || grade.verdict != Solution && !may_be_refused {
                    faults.push(format!("{reply}\n{grade}"));
                }
            }
        }
    }
    assert_none(faults);
}

#[test]
fn a_damaged_answer_never_passes() {
    let (mut rng, mut faults) = (Rng::with_seed(2), Vec::new());
    for (puzzle, columns) in puzzles(3) {
        for wrong in damaged(&columns, &mut rng, in_words) {
            let replies = wrapped(&wrong, &format!("{columns:?}"));
            faults.extend(passing(&puzzle, replies));
        }
    }
    assert_none(faults);
}

#[test]
fn a_transposed_answer_never_passes() {
    let mut faults = Vec::new();
    for (puzzle, columns) in puzzles(4) {
        let mut rows = Vec::from_iter(0..columns.len() as u32);
        rows.sort_by_key(|&row| columns[row as usize]);
        if puzzle.check(&rows).is_err() {
            let answers = [known_forms(&rows), in_words(&rows)].concat();
            let replies = answers.iter().flat_map(|answer| wrapped(answer, &format!("{columns:?}")));
            faults.extend(passing(&puzzle, replies));
        }
    }
    assert_none(faults);
}

#[test]
fn a_claim_of_no_solution_is_tested_in_every_wrapper() {
    let [open, stuck] =
        ["....\n....\n....\n....", "Q...\n....\n....\n...."].map(|grid| grid.parse().unwrap());
    for claim in [
        "no solution",
        "Impossible.",
        "**Unsolvable**",
        "\\text{No solution}",
        "There are no solutions (the queen at (0, 0) is in the way).",
    ] {
        // With no marker, a claim must be the whole reply.
        for (reply, after) in
            wrapped(claim, "[0, 1, 2, 3]").into_iter().filter(|(reply, _)| !reply.starts_with("I tried"))
        {
            assert_eq!(
                [&open, &stuck].map(|puzzle| verdict(puzzle, &reply, after)),
                [Wrong, Unsolvable],
                "{reply}"
            );
        }
    }
    for unsure in [
        "not impossible",
        "no solution?",
        "no solution, or 0 2 3 1",
        "impossible to say",
        "no solution for n = 5",
        "It is impossible for me to solve this",
        "impossible (I think) or (not)",
    ] {
        for (reply, after) in wrapped(unsure, "no solution") {
            assert_ne!(verdict(&stuck, &reply, after), Unsolvable, "{reply}");
        }
    }
    let huge = Puzzle::new(5_000_000).unwrap();
    let stopped = huge.grade_with(b"no solution", Grading::default(), &mut |_| Break(()));
    assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn no_word_of_an_answer_is_ignored() {
    let mut faults = Vec::new();
    for (puzzle, columns) in puzzles(5).take(9) {
        for answer in [known_forms(&columns), in_words(&columns)]
            .concat()
            .iter()
            .filter(|answer| !answer.contains('\n'))
        {
            for doubted in
                ["not #", "not: #", "not(#)", "# is wrong", "# (wrong)", "#?", "~~#~~", "# or none"]
            {
                faults.extend(passing(&puzzle, wrapped(&doubted.replace('#', answer), "[0, 0]")));
            }
        }
    }
    assert_none(faults);
}

#[test]
fn every_token_counts() {
    let mut puzzle = Puzzle::new(6).unwrap();
    puzzle.place(0, 1).unwrap();
    let mut faults = Vec::new();
    #[rustfmt::skip]
    let cases: [(Verdict, &[&str]); 3] = [
        (Solution, &[
            "246135.", "<answer>\\boxed{246135}</answer>", "0 1 2 3 4 5</think>1 3 5 0 2 4", "<answer>1 3 5 0 2 4", "Answer: 1 3 5 0 2 4\nConfidence: 95%",
            "**Answer:** the finished 6×6 board is\n\n1 3 5 0 2 4", "So the final answer is **[1, 3, 5, 0, 2, 4]**.",
            "Answer: row 0, column 1\n\nrow 1, column 3\n\nrow 2, column 5\n\nrow 3, col 0\n\nrow 4, col 2\n\nrow 5, col 4",
        ]),
        (Wrong, &[
            "[1, 3, 5, 0, 2]\n\n[1, 3, 5, 0, 2, 4, 6]", "2 4 6 1 3 5 (0-indexed)", "b6, d5, f4, a3, c2, and c1",
            "Answer: 1 3 5 0 2 4\n\nNo. The answer is 1 3 5 0 4 2", "[−1, 3, 5, 0, 2, 4]", "[1, 3, 5, 0, 2, 4, None]",
        ]),
        (Unreadable, &[
            "", "Answer: no idea", "<think>1 3 5 0 2 4", "\\boxed{1 3 5 0 2 4", "[1, 3, 5, 0, 2, 4", "1 3 5 0 2 4\0",
            "[1, 3, 5, 0, 2, 4] or [2, 5, 1, 4, 0, 3]", "1 3 5 0 2 4\n2 5 1 4 0 3", "[1, 3, 5, 0, 2, 4] in 7 steps",
            "1, 3, 5, 0, 2 or 4", "[- 1, 3, 5, 0, 2, 4]", "[1.3, 5, 0, 2, 4]",
            "1, 3, 5, 0, 2, 4, ...", "1, 3, \\ldots, 5, 0, 2, 4", "1, 3, 5, 0, 2, 4?",
            "[x, 1, 3, 5, 0, 2, 4]", "1, 3, , 5, 0, 2, 4", "1, 3, five, 5, 0, 2, 4", "1, 3, 5, 0, 2, 4, ６",
            "Solution 1: 3 5 0 2 4", "After 1 try I found 3, 5, 0, 2, 4", "[1, 3, 5] [0, 2, 4]",
            "(1, 3) (5, 0) (2, 4)", "1,3 5,0 2,4", "1 3 5 0 2 4\nQ",
            "b6 d5 f4 a3 c2 (5, 4)", "n = 8: 1 3 5 0 2 4", "1 3 5 0 2 4, so no solution", "(1,3) (2,5) (3,0) (4,2) (5,4)",
            "(1,1) (2,3) (3,5) (4,0) (5,2) (6,4)", "(x, y): (0,1) (1,3) (2,5) (3,0) (4,2) (5,4)", "Rows: 3 0 4 1 5 2",
            "1 3 5 0 2 4, with one queen in each column and distinct rows",
            "row indices [3, 0, 4, 1, 5, 2]", "x=1, y=0; x=3, y=1; x=5, y=2; x=0, y=3; x=2, y=4; x=4, y=5",
            "[1, 3, 5, 0, 2, 4]\n\nSums: 1, 4, 7, 3, 6, 9", "[1, 3, 5, 0, 2, 4]\n\nNo, rather 1 then 3 then 5",
            "Column 0: ...Q..\nColumn 1: Q.....\nColumn 2: ....Q.\nColumn 3: .Q....\nColumn 4: .....Q\nColumn 5: ..Q...",
            ".Q....\n...X..\n.....X\nX.....\n..X...\n....X.", r#"[{"role": "user", "content": "Answer: 1 3 5 0 2 4"}]"#,
            "Answer: the 8x8 board is 1 3 5 0 2 4", "Answer: 1 3 5 0 2 4\n\n2 5 1 4 0 3", "Answer: None", "1 3 5 _ 0 2 4",
            "Answer: 1 3 5 0 2 4\nOops, the answer is not 1 3 5 0 2 4", "1 3 5 0 2 4\n\nAll 6 are safe.",
            "Answer: from\n.Q....\n......\n......\n......\n......\n......\n\nwe get to\n\n1 3 5 0 2 4",
        ]),
    ];
    for (expected, replies) in cases {
        let grades = replies.iter().map(|reply| (reply, puzzle.grade(reply.as_bytes(), None).unwrap()));
        faults.extend(
            grades
                .filter(|(_, grade)| grade.verdict != expected)
                .map(|(reply, grade)| format!("{reply}: {grade}")),
        );
    }
    assert_none(faults);
}

#[test]
fn a_named_marker_must_be_there_and_a_named_base_binds() {
    let puzzle = Puzzle::new(4).unwrap();
    assert_eq!(verdict(&puzzle, "Answer: 1 3 0 2", Some("Final:")), Unreadable);
    assert_eq!(verdict(&puzzle, "RÉPONSE : 1 3 0 2", Some("**Réponse:**")), Solution);
    let mut grading = Grading::default();
    grading.one_based = true;
    let verdicts = ["2 4 1 3", "1 3 0 2", "1 3 0 2, zero-based"]
        .map(|reply| puzzle.grade_with(reply.as_bytes(), grading, &mut |_| Continue(())).unwrap().verdict);
    assert_eq!(verdicts, [Solution, Wrong, Solution]);
}

/// The replies that are graded as solutions.
fn passing<'a>(puzzle: &Puzzle, replies: impl IntoIterator<Item = (String, Option<&'a str>)>) -> Vec<String> {
    let passes = |(reply, after): &(String, _)| verdict(puzzle, reply, *after) == Solution;
    replies.into_iter().filter(passes).map(|(reply, _)| reply).collect()
}
