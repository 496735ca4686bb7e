//! Random puzzles, printed in every form that people have them in, and read back.

use crate::common::forms::{Cells, grids, join, lists, matrices, partial_lists, sizes};
use crate::common::{plain, random_puzzle, some_solution, with_queens};
use fastrand::Rng;
use nqueens_core::{Error, Format, Grades, Printer, Puzzle, boards_in};

fn cells_of(puzzle: &Puzzle) -> Cells {
    puzzle.to_string().lines().map(|row| row.chars().collect()).collect()
}

fn solved(rng: &mut Rng, n: usize) -> (Puzzle, Vec<u32>) {
    let queens = some_solution(n, rng.u64(..));
    (with_queens(n, queens.clone()).puzzle, queens.into_iter().map(|(_, column)| column as u32).collect())
}

/// Each puzzle with its texts, and whether those are grids.
fn samples(seed: u64) -> Vec<(Puzzle, Vec<String>, bool)> {
    let (mut rng, mut all) = (Rng::with_seed(seed), Vec::new());
    for n in (4..=14).cycle().take(44).chain([19, 26]) {
        let puzzle = random_puzzle(&mut rng, n, n / 2);
        if !puzzle.to_string().starts_with("letting") {
            all.push((puzzle.clone(), grids(&cells_of(&puzzle)), true));
        }
        let (answer, columns) = solved(&mut rng, n);
        all.push((answer.clone(), [grids(&cells_of(&answer)), matrices(&cells_of(&answer))].concat(), true));
        all.push((answer, lists(&columns), false));

        let mut partial = Puzzle::new(n).unwrap();
        let kept = rng.usize(..n);
        partial.place(kept, columns[kept] as usize).unwrap();
        let open = Vec::from_iter((0..n).map(|row| (row == kept).then_some(columns[row])));
        all.push((partial, partial_lists(&open), false));
        all.push((plain(n).puzzle, sizes(n), false));
    }
    all
}

#[test]
fn every_form_reads_back_alone_and_among_prose() {
    for (puzzle, texts, _) in samples(11) {
        // Text after a size alone may be the board, in a form that is not read.
        let note = if puzzle.is_plain() { "" } else { "Good luck!" };
        for text in texts {
            for text in [
                format!("{text}\n"),
                format!("Try this one:\n```text\n{text}\n```\n{note}"),
                format!("My board\n========\n\n{text}\n\n{note}\n").replace('\n', "\r\n"),
            ] {
                assert_eq!(text.parse(), Ok(puzzle.clone()), "\n{text}");
            }
        }
    }
}

/// A format may refuse a puzzle that it cannot show, but may never show it as another.
#[test]
fn whatever_is_written_reads_back_the_same() {
    let (mut rng, mut written) = (Rng::with_seed(16), [0; 7]);
    for n in (1..=4).cycle().take(2000).chain((5..=40).cycle().take(500)).chain([101, 150]) {
        let mut puzzle = Puzzle::new(n).unwrap();
        let mut columns = Vec::from_iter(0..n);
        rng.shuffle(&mut columns);
        let open_share = *rng.choice(&[0.0, 0.5, 1.0]).unwrap();
        (0..n).filter(|_| rng.f64() >= open_share).for_each(|row| puzzle.place(row, columns[row]).unwrap());
        for _ in 0..*rng.choice(&[0, 0, 1, n, n * n]).unwrap() {
            let edit = if rng.u8(..4) == 0 { Puzzle::place } else { Puzzle::block };
            edit(&mut puzzle, rng.usize(..n), rng.usize(..n)).unwrap();
        }
        assert_eq!(puzzle.to_string().parse().as_ref(), Ok(&puzzle));
        let formats = [Format::Board, Format::Json, Format::Jsonl, Format::Columns, Format::Pairs];
        for (index, format) in formats.into_iter().chain([Format::Columns, Format::Pairs]).enumerate() {
            let mut text = Vec::new();
            let printer = Printer::new(&puzzle, format, |piece: &[u8]| {
                text.extend(piece);
                Ok::<_, Error>(())
            })
            .unwrap();
            let mut printer = if index < formats.len() { printer } else { printer.one_based().unwrap() };
            if printer.print_puzzle().and_then(|()| printer.finish()).is_ok() {
                assert_eq!(Puzzle::parse(&text).as_ref(), Ok(&puzzle), "{}", String::from_utf8_lossy(&text));
                written[index] += 1;
            }
        }
    }
    assert!(written.iter().all(|&count| count > 200), "{written:?}");
}

/// Other spacing keeps the reader off its short cuts.
#[test]
fn the_short_cuts_read_what_the_rules_read() {
    let mut rng = Rng::with_seed(17);
    for _ in 0..5000 {
        let n = rng.usize(3..7);
        let boards = Vec::from_iter((0..3).map(|_| {
            let marks = *rng.choice(&["...Q", "....x", "..Qx"]).unwrap();
            Vec::from_iter((0..n).map(|_| {
                join(0..n + usize::from(rng.u8(..40) == 0), "", |_| {
                    marks[rng.usize(..marks.len())..][..1].into()
                })
            }))
        }));
        let lines = join(&boards, rng.choice(["\n\n", "\nNext:\n"]).unwrap(), |rows| rows.join("\n")) + "\n";
        let pairs = join(0..n, " ", |row| format!("({row},{})", rng.usize(..=n))) + "\n";
        let json = format!("{boards:?}");
        let lists = join(0..2, "", |_| join(0..n, " ", |_| rng.i32(-1..n as i32).to_string()) + "\n");
        for (quick, slow) in [
            (&lines, lines.replace('\n', " \n")),
            (&pairs, pairs.replace(',', ", ")),
            (&lists.replace(' ', ", "), lists.replace(' ', ",")),
            (&json.replace(' ', ""), json.clone()),
            (&lists, lists.replace(' ', ",")),
        ] {
            assert_eq!(boards_in(quick.as_bytes()).ok(), boards_in(slow.as_bytes()).ok(), "{quick}");
        }
    }
}

#[test]
fn boards_stream_even_with_no_gap_or_no_line_end_between_them() {
    for (start, board) in [("", ".Q..\n...Q\nQ...\n..Q.\n"), ("[", "[1, 3, 0, 2], "), ("", "1 3 0 2\n")] {
        let text = format!("{start}{}", board.repeat(100_000));
        let mut unread = text.as_bytes();
        let mut grades = Grades::new(&mut unread, false, None, Puzzle::new).unwrap();
        assert!((0..1000).all(|_| grades.next_board().unwrap().unwrap().0.attacks == Some(0)));
        assert!(unread.len() > text.len() / 2, "{board}");
    }
}

#[test]
fn among_random_prose_a_board_reads_the_same_or_is_refused() {
    let words = Vec::from_iter(
        "the queen Queens board n = : , . .. - -- * # ( ) [ ] row column at solution Solution: x Q 1 2 7 12 2026 0.25 v1.2.3 12:30 \
         2026-12-25 (3, 4) size time: OK noon ``` ** | Rätsel 八皇后 ä a I letting true None $ % //"
            .split_whitespace(),
    );
    let (mut rng, mut read) = (Rng::with_seed(15), [0; 2]);
    for (puzzle, texts, _) in (16..26).flat_map(samples) {
        for text in texts {
            // Prose has a word, as a line of marks and numbers alone may well be data.
            let mut prose = || {
                let mut line = Vec::from_iter((0..rng.usize(..7)).map(|_| *rng.choice(&words).unwrap()));
                line.insert(rng.usize(..=line.len()), "draft");
                // A bracket that is open at the end of a line makes one list with what follows.
                line.extend(line.concat().contains(['(', '[']).then_some("draft"));
                line.join(" ")
            };
            let text = format!("{}\n{}\n{text}\n{}", prose(), prose(), prose());
            let outcome = text.parse::<Puzzle>();
            assert!(outcome.as_ref().is_err() || outcome == Ok(puzzle.clone()), "\n{text}");
            read[usize::from(outcome.is_ok())] += 1;
        }
    }
    assert!(read[1] > read[0], "{read:?}");
}

#[test]
fn a_damaged_line_gives_the_same_puzzle_or_an_error() {
    let (mut rng, mut refused, mut misread) = (Rng::with_seed(12), 0, Vec::new());
    for (puzzle, texts, is_grid) in samples(13) {
        for text in &texts {
            let mut lines = Vec::from_iter(text.lines().map(String::from));
            let line = rng.usize(..lines.len());
            let letters = Vec::from_iter(lines[line].chars());
            let (left, right) = letters.split_at(rng.usize(..=letters.len()));
            // A list that loses its last column is a smaller list, so only a grid can show a lost line.
            match rng.usize(..if is_grid && lines.len() > 3 && !text.starts_with("letting") { 5 } else { 3 })
            {
                0 => lines[line] = format!("{}?{}", String::from_iter(left), String::from_iter(right)),
                1 => lines.insert(line, "3 1 4 1 5".into()),
                2 => lines.insert(line, "init = [[0, 0], [1, 2]]".into()),
                3 => lines.insert(line, lines[line].clone()),
                _ => drop(lines.remove(line)),
            }
            let damaged = lines.join("\n");
            match damaged.parse::<Puzzle>() {
                Ok(read) => misread.extend((read != puzzle).then_some(damaged)),
                Err(error) => {
                    assert!(
                        error.message().contains("line ") || error.message().contains("the text"),
                        "{error}"
                    );
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 2000 && misread.is_empty(), "{misread:#?}");
}

#[test]
fn many_boards_are_read_one_by_one() {
    let mut rng = Rng::with_seed(14);
    for n in [4, 5, 8, 12] {
        let (boards, columns): (Vec<_>, Vec<_>) = (0..3).map(|_| solved(&mut rng, n)).unzip();
        let texts = Vec::from_iter(boards.iter().zip(&columns).map(|(board, columns)| {
            [grids(&cells_of(board)), matrices(&cells_of(board)), lists(columns)].concat()
        }));
        let all = |form: usize, between: &str| join(&texts, between, |forms| forms[form].clone());
        // A CSPLib file holds one puzzle.
        let is_one_of_many = |&form: &usize| !texts[0][form].starts_with("letting");
        let titled =
            (0..texts[0].len()).filter(is_one_of_many).map(|form| all(form, "\nAnother solution:\n"));
        let (first_matrix, first_list) =
            (grids(&cells_of(&boards[0])).len(), texts[0].len() - lists(&columns[0]).len());
        let close =
            [0, 1, first_matrix, first_matrix + 3, first_list, first_list + 1].map(|form| all(form, "\n"));
        let is_nested = |&form: &usize| {
            texts[0][form].starts_with('[') && texts[0][form].contains(',') && texts[0][form].ends_with(']')
        };
        let arrays = (0..texts[0].len()).filter(is_nested).map(|form| format!("[{}]", all(form, ",\n")));
        for text in titled.chain(close).chain(arrays) {
            let read =
                boards_in(text.as_bytes()).map(|all| Vec::from_iter(all.into_iter().map(|(board, _)| board)));
            assert_eq!(read.as_ref(), Ok(&boards), "\n{text}");
        }
    }
}

#[test]
fn a_long_utf16_text_is_cut_anywhere_without_loss() {
    let text = "👑⬜⬜\r\n⬜⬜⬜\r\n⬜⬜⬜\r\n\r\n".repeat(100_000);
    let wide = Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [text.as_bytes(), &wide] {
        assert!(boards_in(bytes).unwrap().into_iter().map(|(_, line)| line).eq((1..400_000).step_by(4)));
    }
}

#[test]
fn spliced_files_give_a_puzzle_on_its_board_or_an_error_with_its_place() {
    let mut rng = Rng::with_seed(6);
    let texts = Vec::from_iter(
        samples(7).into_iter().take(15).flat_map(|(_, texts, _)| texts).map(String::into_bytes),
    );
    for _ in 0..100_000 {
        let (mut text, donor) = (rng.choice(&texts).unwrap().clone(), rng.choice(&texts).unwrap());
        for _ in 0..rng.usize(1..4) {
            let (start, from) = (rng.usize(..=text.len()), rng.usize(..donor.len()));
            let end = text.len().min(start + rng.usize(..4));
            text.splice(start..end, donor[from..].iter().copied().take(rng.usize(..4)));
        }
        match Puzzle::parse(&text) {
            Ok(puzzle) => assert_eq!(puzzle.to_string().parse(), Ok(puzzle)),
            // The page and the libraries show these too, so they may name no option of the program.
            Err(error) => {
                let has = |parts: &[&str]| parts.iter().any(|part| error.message().contains(part));
                assert!(
                    has(&["line ", "the text"])
                        && !has(&["--place", "--form", "--after", " 1 rows", " 1 cells"]),
                    "{error}"
                );
            }
        }
    }
}
