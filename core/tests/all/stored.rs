//! Puzzle files that a release read rightly read the same today.
//!
//! A seeded generator writes forms × titles × notes × encodings, and knows the board that each file means.
//! `fixtures/stored-puzzles.txt` has a digit for each file: the sum of 1 if some release solved that board from it,
//! and 2 if one passed it as an answer. To add a release, name the programs of all:
//!
//! ```sh
//! NQUEENS_RELEASES="/old/nqueens /new/nqueens" cargo test -p nqueens-core --test stored
//! ```

use crate::common::forms::{Cells, grids, lists, matrices, partial_lists, sizes};
use nqueens_core::{Puzzle, Text, boards_in};
use std::io::Write;
use std::process::{Command, Stdio};

const RECORD: &str = "tests/fixtures/stored-puzzles.txt";

/// `N` stands for the board's size.
#[rustfmt::skip]
const TITLES: &[&str] = &[
    "", "", "", "", "N", "Club puzzle 12 (N x N)", "Puzzle 12", "#7", "#1", "# Puzzle", "2026", "2023", "2026-12-25",
    "25/12/2026", "2024 11 30", "12:30", "Dec 25, 2026", "Set on 2024 11 30 for class 7", "Version 1 2 3", "v1.2.3",
    "N queens", "N-queens puzzle", "n = N", "NxN", "N x N", "[NxN]", "Board size N", "=== Board ===", "--- Solution 1 ---",
    "**Board 2**", "// from page 3", "% exported", "(draft)", "[Puzzle 3]", "Puzzle (3, 4)", "Week 3 [part 2]", "Sheet b2",
    "Rätsel", "八皇后", "🎉", "Q = queen, x = blocked, . = free", "Legend: Q . x", "Title,,,", "Loading....", "time: 0.25",
    "A", "Demo", "Chess", "Puzzle", "Queens!", "Solution", "Quiz 4", "Sad :(", "It's \"easy\", isn't it?", "Pages 10, 11, 12",
    "Scores: 10 20 30 40", "Puzzle\n------", "Puzzle\n======\n", "Demo\n----", "Club\nWeek 12\n\nBy the second team", "```",
    "Solution:", "Here it is (I think):", "[2026-12-25 10:11:12] saved", "Q1 2026", "seed = 42", "language ESSENCE' 1.0",
];
#[rustfmt::skip]
const NOTES: &[&str] = &[
    "", "", "", "", "", "", "\n", "```", "Good luck!", "Done.", "OK", "\nFinished after 31 steps.", "Steps: 1234", "time: 0.25",
    "---", "\n-----------------------", "==========", "(from page 3)", "2026-12-25", "n = N", "# checked", "Hint", "Thanks", "\0",
];

/// The generator's own numbers, so that no change elsewhere moves its texts.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % limit
    }

    fn solution(&mut self, n: usize) -> Vec<u32> {
        loop {
            let mut columns = Vec::new();
            for row in 0..n as u32 {
                let is_free = |&column: &u32| {
                    (0..)
                        .zip(&columns)
                        .all(|(above, &other)| ![0, row - above].contains(&column.abs_diff(other)))
                };
                let free = Vec::from_iter((0..n as u32).filter(is_free));
                let Some(&column) = free.get(self.below(free.len().max(1))) else { break };
                columns.push(column);
            }
            if columns.len() == n {
                return columns;
            }
        }
    }

    fn saved(&mut self, text: &str, n: usize) -> Vec<u8> {
        let [title, note] =
            [TITLES, NOTES].map(|all| all[self.below(all.len())].replace('N', &n.to_string()));
        let text = format!("{title}{}{text}\n{note}", if title.is_empty() { "" } else { "\n" });
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        match self.below(12) {
            0 => marked.into(),
            1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            2 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            3 if text.is_ascii() => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            4 | 5 => text
                .chars()
                .map(|letter| u8::try_from(letter).ok())
                .collect::<Option<_>>()
                .unwrap_or(text.into()),
            6 => text.replace('\n', "\r").into(),
            7 => text.replace('\n', " \n  ").into(),
            8 => text.replace('\n', "\r\r\n").into(),
            _ => text.into(),
        }
    }
}

struct File {
    bytes: Vec<u8>,
    /// The board that it means, as a plain grid.
    truth: String,
}

fn files() -> Vec<File> {
    let (mut dice, mut files) = (Dice(1), Vec::new());
    for n in [4, 5, 6, 7, 8, 9, 10, 11, 12, 15].into_iter().cycle().take(200) {
        let columns = dice.solution(n);
        let kept = Vec::from_iter(columns.iter().map(|&column| (dice.below(3) == 0).then_some(column)));
        let board = |column_of: &dyn Fn(usize) -> Option<u32>| -> Cells {
            let mark = |row, column| if column_of(row) == Some(column) { 'Q' } else { '.' };
            (0..n).map(|row| (0..n as u32).map(|column| mark(row, column)).collect()).collect()
        };
        let (answer, partial) = (board(&|row| Some(columns[row])), board(&|row| kept[row]));
        let mut puzzle = partial.clone();
        (0..dice.below(n)).for_each(|_| puzzle[dice.below(n)][dice.below(n)] = 'x');
        for (cells, texts) in [
            (&puzzle, grids(&puzzle)),
            (&answer, [grids(&answer), matrices(&answer), lists(&columns)].concat()),
            (&partial, [matrices(&partial), partial_lists(&kept)].concat()),
            (&board(&|_| None), sizes(n)),
        ] {
            let truth = Vec::from_iter(cells.iter().map(String::from_iter)).join("\n");
            files.extend(texts.iter().map(|text| File { bytes: dice.saved(text, n), truth: truth.clone() }));
        }
    }
    files
}

fn fingerprint(files: &[File]) -> String {
    let bytes = files.iter().flat_map(|file| file.bytes.iter().chain(file.truth.as_bytes()));
    format!("{:016x}", bytes.fold(0u64, |sum, &byte| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)))
}

fn output(program: &str, args: &str, input: &[u8]) -> String {
    let mut command = Command::new(program);
    let mut child = command
        .args(args.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap()
}

/// A shard record has a digest of the puzzle, so it shows what a program read.
fn record(files: &[File], programs: &str) {
    const SHARD: &str = "count - --threads 1 --shard 0/100000";
    let digit = |file: &File| {
        let n = file.truth.lines().count();
        let expected = output(programs.split(' ').next().unwrap(), SHARD, file.truth.as_bytes());
        assert!(expected.contains("puzzle"));
        let any = |args, expected: &str| {
            programs.split(' ').any(|program| output(program, args, &file.bytes) == expected)
        };
        let is_passed =
            file.truth.matches('Q').count() == n && any("check -", &format!("a solution for n = {n}\n"));
        char::from(b'0' + u8::from(any(SHARD, &expected)) + 2 * u8::from(is_passed))
    };
    let lines = Vec::from_iter(files.chunks(100).map(|files| String::from_iter(files.iter().map(digit))));
    std::fs::write(RECORD, format!("{}\n{}\n", fingerprint(files), lines.join("\n"))).unwrap();
}

#[test]
fn what_a_release_read_rightly_reads_the_same_and_nothing_is_misread() {
    let files = files();
    if let Ok(programs) = std::env::var("NQUEENS_RELEASES") {
        record(&files, &programs);
    }
    let record = std::fs::read_to_string(RECORD).unwrap();
    let (stored, digits) = record.split_once('\n').unwrap();
    let digits = Vec::from_iter(digits.chars().filter_map(|digit| digit.to_digit(4)));
    assert_eq!((stored, digits.len()), (&*fingerprint(&files), files.len()), "the generator has changed");
    let mut faults = Vec::new();
    for (file, digit) in files.iter().zip(digits) {
        let as_puzzle = Puzzle::parse(&file.bytes).map(|puzzle| puzzle.to_string());
        let as_answer = boards_in(&file.bytes)
            .map(|boards| Vec::from_iter(boards.iter().map(|(board, _)| board.to_string())).join("\n\n"));
        let is_right = |read: &Result<String, _>| read.as_ref() == Ok(&file.truth);
        // The title `#1` over the size `10` is also a grid of two, and was always read so.
        let is_misread =
            as_puzzle.as_ref().is_ok_and(|grid| !["xQ\nQ.", "xQ\nQQ", "Q.\nQ.", "QQ\nQQ"].contains(&&**grid));
        // No release wrote such files. A NUL byte is damage, and JSON that is no entry is not guessed at.
        if as_puzzle.as_ref().is_err_and(|error| error.message().contains("NUL byte"))
            && file.bytes.contains(&0)
        {
            continue;
        }
        let starts_as_json = Text::new(&file.bytes[..]).starts_with_an_entry().unwrap();
        let is_promised = digit & 1 != 0 && !(starts_as_json && as_puzzle.is_err());
        // Under `Solution: 2 0 3 1`, the note `Steps: 1234` could be a board in digits.
        let may_be_a_second_answer =
            as_answer.as_ref().is_err_and(|error| error.message().contains("Steps:  1234"));
        if !is_right(&as_puzzle) && (is_promised || is_misread) {
            faults.push(format!("{:?}\n  as a puzzle: {as_puzzle:?}", String::from_utf8_lossy(&file.bytes)));
        } else if !is_right(&as_answer) && digit & 2 != 0 && !may_be_a_second_answer {
            faults.push(format!("{:?}\n  as an answer: {as_answer:?}", String::from_utf8_lossy(&file.bytes)));
        }
    }
    faults.sort_by_key(String::len);
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults[..faults.len().min(40)].join("\n"));
}
