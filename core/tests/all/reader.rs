//! Puzzle files, as people save them.

use fastrand::Rng;
use nqueens_core::limits::MAX_GRID_N;
use nqueens_core::{ErrorKind, Puzzle};

/// The puzzle as a plain grid, with / between its rows.
fn read(text: impl AsRef<[u8]>) -> String {
    let text = text.as_ref();
    let puzzle =
        Puzzle::parse(text).unwrap_or_else(|error| panic!("{:?}: {error}", String::from_utf8_lossy(text)));
    let mut rows = vec![vec!["."; puzzle.size()]; puzzle.size()];
    for (squares, mark) in [(puzzle.queens().unwrap(), "Q"), (puzzle.blocked().unwrap(), "x")] {
        squares.iter().for_each(|square| rows[square.row as usize][square.column as usize] = mark);
    }
    rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/")
}

const PUZZLE: &str = ".Q../..../x.../...x";
const PUZZLES: &[&str] = &[
    ".Q..\n....\nx...\n...x",
    "- q - -\n_ _ _ _\nX . . .\n. . . #",
    ".♛\u{fe0e}..\n....\nx...\n...x",
    "0100\n0000\nx000\n000x",
    ".,Q,.,.\n.,.,.,.\nx,.,.,.\n.,.,.,x",
    ".,Q,.,.,\n.,.,.,.,\nx,.,.,.,\n.,.,.,x,",
    ",,,,,\n,,.,Q,.,.\n,,.,.,.,.\n,,x,.,.,.\n,,.,.,.,x",
    ",Q,,\n,,,\nx,,,\n,,,x",
    "\"\"; \"Q\";;\n;;;\nx;;;\n;;;x",
    ".\tQ\t.\t.\n.\t.\t.\t.\nx\t.\t.\t.\n.\t.\t.\tx",
    "\t.\tQ\t.\t.\n\t.\t.\t.\t.\n\tx\t.\t.\t.\n\t.\t.\t.\tx",
    "\tQ\t\t\n\t\t\t\nx\t\t\t\n\t\t\tx",
    "\t.Q..\n\t....\n\tx...\n\t...x",
    "[\".Q..\", \"....\", \"x...\", \"...x\"]",
    "[\n  [\n    '.Q..',\n    '....',\n    'x...',\n    '...x',\n  ]\n]",
    "letting n = 4\nletting init = [[0,1]]\nletting blocks = [[3,1],\n[4,4],\n]",
    "language ESSENCE' 1.0\n$ a comment\nletting blocks be [[3, 1], [4, 4]] $ more\nletting init be [[0,1]]\nletting n be 4",
];
const ANSWER: &str = ".Q../...Q/Q.../..Q.";
const ANSWERS: &[&str] = &[
    "1 3 0 2",
    "1,3,0,2",
    "1; 3; 0; 2;",
    "1\t3\t0\t2",
    "[1, 3, 0, 2]",
    "(1, 3, 0, 2)",
    "[\n1,\n3,\n0,\n2\n]",
    "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0",
];

fn savings(text: &str) -> Vec<Vec<u8>> {
    let each_line = |before: &str, after: &str| {
        text.lines().map(|line| format!("{before}{line}{after}\n")).collect::<String>()
    };
    let windows = format!("\u{feff}{}", each_line("", "\r"));
    let texts = [
        text.into(),
        windows.clone(),
        text.replace('\n', "\r"),
        each_line("    ", " \u{a0}"),
        format!("\n \n{text}\n\n  \n"),
        format!("My puzzle, no. 7\n\n{text}\n"),
        format!("```\n{text}\n```\n"),
        format!("[4x4]\nletting queens rest\n{text}\n"),
    ];
    let mut savings: Vec<_> = texts.map(String::into_bytes).into();
    savings.push(windows.encode_utf16().flat_map(u16::to_le_bytes).collect());
    savings.push(windows.encode_utf16().flat_map(u16::to_be_bytes).collect());
    if text.is_ascii() {
        savings.push([b"R\xe4tsel\n", text.as_bytes()].concat());
    }
    savings
}

#[test]
fn every_format_reads_the_same_however_it_is_saved() {
    for (texts, expected) in [(PUZZLES, PUZZLE), (ANSWERS, ANSWER)] {
        for saved in texts.iter().flat_map(|text| savings(text)) {
            assert_eq!(read(&saved), expected, "{:?}", String::from_utf8_lossy(&saved));
        }
    }
}

#[test]
fn edge_cases_read_as_meant() {
    for (text, expected) in [
        ("0", "Q"),
        ("4\nOQOO\nOOOO\nOOOO\nOOOO", ".Q../..../..../...."),
        (".\x1b[1;31mQ\x1b[0m\n..", ".Q/.."),
        ("EQE\nEEE\nEEE", ".Q./.../..."),
        ("Set on 2024 11 30, version 1 2 3 (3 x 3)\n.Q.\n...\n...", ".Q./.../..."),
        ("Best: [2, 4, 1, 3]\n.Q..\n...Q\nQ...\n..Q.", ANSWER),
        ("Q", "Q"),
        (".", "."),
        ("1 0", ".Q/Q."),
        ("1 0\n0 0", "Q./.."),
        ("2\nQ.\n..", "Q./.."),
        ("2\n10\n00", "Q./.."),
        ("\t\t\n\tQ\t\n\t\t\n", ".../.Q./..."),
        (",,\n,,\n,,\n", ".../.../..."),
        ("letting n = 2\nletting init = []", "../.."),
        ("1", "Q"),
        ("[0]", "Q"),
        ("[\"0\"]", "."),
        ("-", "."),
        ("--\n--", "../.."),
        ("##\n##", "xx/xx"),
        ("#.\n##", "x./xx"),
        ("**\n**", "../.."),
        ("---\n.Q.\n___", ".../.Q./..."),
        ("[[0, 1], [1, 0]]", ".Q/Q."),
        ("012\n...\n.Q.\n...", ".../.Q./..."),
        ("A queen at (1, 1), and c3 is blocked\n..x\n.Q.\n...", "..x/.Q./..."),
        ("$ init = [[0,1]]\nletting n = 2\nThat is all.", "../.."),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn a_size_made_of_ones_and_zeros_is_a_title() {
    let rows = "0000000010\n".repeat(10);
    for title in ["", "10\n", "10x10\n", "10 x 10\n\n"] {
        assert_eq!(read(format!("{title}{rows}")), ["........Q."; 10].join("/"));
    }
}

#[test]
fn titles_that_the_first_release_skipped_are_still_skipped() {
    for title in [
        "Puzzle 12",
        "#7",
        "# 7",
        "2026-12-25",
        "25/12/2026",
        "12:30",
        "2026",
        "Dec 25, 2026",
        "4 queens",
        "8-queens puzzle",
        "n = 4",
        "N=4",
        "4x4",
        "4 x 4",
        "4 4",
        "=== Board ===",
        "--- Solution 1 ---",
        "**Board 2**",
        "// from page 3",
        "(draft)",
        "[Puzzle 3]",
        "八皇后",
        "🎉",
        "Q = queen, x = blocked, . = free",
        "Legend: Q . x",
        "a b c d",
        "0 1 2 3",
        "Title,,,",
        "Loading....",
        "time: 0.25",
        "version 1.2.3",
        "A",
    ] {
        assert_eq!(read(format!("{title}\n{}", PUZZLES[0])), PUZZLE, "{title}");
    }
}

#[test]
fn a_size_may_have_any_number_of_digits() {
    for n in [8, 64, 100, 1000, 1234, 2413, 50_000, 1_010_101] {
        for text in [format!("n = {n}"), format!("N={n};"), format!("size: {n}"), format!("{{\"n\": {n}}}")] {
            assert_eq!(text.parse(), Puzzle::new(n), "{text}");
        }
    }
}

#[test]
fn a_size_above_an_answer_is_no_board_of_digits() {
    let columns: String = (0..2413).map(|column| format!("{column} ")).collect();
    let text = format!("2413\n{columns}");
    let sizes = nqueens_core::boards_in(text.as_bytes()).unwrap().into_iter().map(|(board, _)| board.size());
    assert_eq!(sizes.collect::<Vec<_>>(), [2413]);
}

#[test]
fn a_bad_file_gets_its_line_and_its_cause() {
    let mut faults = String::new();
    for (text, message) in [
        (" \n", "the text is empty"),
        ("....\n....\n...\n....", "line 3 has 3 squares, but the board is 4 wide"),
        ("....\r\n....\r\n....\r\n", "line 3 ends the board after 3 rows, but it is 4 wide"),
        ("..\n..\n\n..\n..", "line 4 has more data"),
        ("..\n..\n.Q", "line 3 is one row too many"),
        ("...\n.K.\n...", "line 2 has the unknown mark \"K\" (read as a grid, with rows"),
        ("..o\n...\n...", "line 1 has the unknown mark"),
        ("...\n....\n.Q..\n....", "line 1 has 3 squares, but the board is 4 wide"),
        (".Q.\n....\n....\n....", "line 1 has 3 squares, but the board is 4 wide"),
        ("0 1 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "line 1 has 3 squares, but the board is 4 wide"),
        ("0,1,0,0,0\n0,0,0,1\n1,0,0,0\n0,0,1,0", "line 1 has 5 squares, but the board is 4 wide"),
        ("-8", "line 1 has a negative size"),
        ("letting n = -8", "line 1 has a negative size"),
        ("A title\nn = -1", "line 2 has a negative size"),
        ("4\nOQOO\nOOOO\nOOOO", "line 4 ends the board after 3 rows"),
        ("Letting init = [[0,1]]\nletting n = 8", "line 1 has squares that make no whole board"),
        ("letting init\n  = [[0,1]]\nletting n = 8", "line 2 has squares that make no whole board"),
        ("[1, 3, 5, ..., 4]", "line 1 has a list that is cut off"),
        ("x1 = 2, x2 = 4, x3 = 1, x4 = 3", "line 1 looks like named variables"),
        ("s SAT\nv -1 2 -3 -4 -5 -6 -7 8 0", "line 2 looks like a SAT model"),
        ("0 1 1 3 2 0 3 2", "the form is columns or pairs"),
        ("leting n = 9\nletting n = 8", "line 1 gives the size as 9"),
        ("8\nwith a queen in row 3", "line 2 may be data"),
        ("A queen at (1, 1)\n...\n...\n...", "line 1 names a square that the board leaves empty"),
        ("n = 8\nblock b3", "line 2"),
        ("4\n...\n...\n...", "line 1 gives the size as 4, but the board has the size 3"),
        ("blocks = [[1,2],[2,4],[3,1],[4,3]]", "line 1"),
        ("One queen at\n(0, 1)", "line 2 has two numbers"),
        ("[(0, 1), (2, 5), (3, 0)]", "no whole board; give a few queens as an entry"),
        ("g7?, b6, d5, f4, a3, c2, e1", "the text has no board"),
        ("a1 b1 c2", "repeat a row or a column"),
        ("4\n1\n3\n0\n2", "line 1 may be the size or the first column"),
        ("####\n#..#\n#.Q#\n####", "line 1 starts a border"),
        ("Title\n---\n...\n.Q.", "line 2 may be an underline or a row"),
        ("⬜⬛⬛\n⬜⬜⬜\n⬜⬜⬜", "not those of a chessboard"),
        ("1 . . .\n2 . . .\n3 . . .\n0 1 2 3", "line 4 has more data"),
        ("0 1 0 0 1", "line 1 repeats column 0"),
        ("0 1 2 3 # first try\n1 3 0 2", "line 2"),
        ("Q.\n..\nand\n1 0", "line 4 names a square"),
        ("Q.\n.\0.", "line 2 has a NUL byte, so the text is damaged, or is UTF-16 with no byte order mark"),
        ("hello", "the text has no board"),
        ("Q.\n.1", "line 2 mixes 1 and Q"),
        ("Q,..\n.,.", "line 2 has 2 squares"),
        ("\tQ\t\t\n", "line 1 ends the board after 1 row, but it is 4 wide, as empty cells count"),
        (",Q,\n,,\n,xx,", "line 3 has \"xx\" where one square"),
        ("Q,.,\n.,.,\n,,", "3 wide with its empty cells, but 2 without"),
        ("\tQ\n\nQ\t\t\t.", "line 3"),
        ("2 4 1 0", "line 1 has column 4, but in a list of 4 the columns run from 0 to 3"),
        ("1 3 -2 2", "line 1 has \"-2\" where a column"),
        ("1,,0", "line 1 has nothing between two commas"),
        ("1 3 0 2\n2 0 3 1", "starts on line 1; give one board at a time"),
        ("99999999999999999999999 0", "line 1 has a number that is far too large"),
        ("[]", "the text has no board"),
        ("[1.5, 3, 0, 2]", "line 1 has \"1.5\" where a column should be"),
        ("[[\"Q\"],\n[\"Q\"]]", "line 2 has more data"),
        ("[\"Q.\",\n\"..\"", "line 1 opens a bracket that is never closed"),
        (
            "letting n = 4\nletting blocks = [[0,1]]",
            "line 2 has [0,1], but in blocks rows and columns run from 1 to 4",
        ),
        (
            "letting n = 4\nletting init = [\n[4,1]]",
            "line 3 has [4,1], but in init rows and columns run from 0 to 3",
        ),
        ("letting n = 4\nletting n = 5", "line 2 sets n a second time"),
        ("letting n = 4\nletting diags = []", "line 2 sets 'diags', as for excluded diagonals"),
        ("letting init = []", "'letting n = ...'"),
        ("letting n = 0", "line 1: n is 0"),
    ] {
        match Puzzle::parse(text.as_bytes()) {
            Err(error) if error.kind() == ErrorKind::InvalidArgument && error.message().contains(message) => {
            }
            read => {
                faults += &format!(
                    "{text:?}: {:?}\n",
                    read.map(|puzzle| puzzle.to_string()).map_err(|error| error.to_string())
                )
            }
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    for text in ["letting n = 100000001".into(), ".".repeat(MAX_GRID_N + 1)] {
        assert_eq!(Puzzle::parse(text.as_bytes()).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    for text in ["99999999999", "n = 99999999999\n.Q..\n....\n....\n....", "letting n = 99999999999"] {
        let error = Puzzle::parse(text.as_bytes()).unwrap_err();
        assert!(error.kind() == ErrorKind::TooLarge && error.message().contains("far too large"), "{error}");
    }
    assert_eq!(Puzzle::parse(b"letting n = 100000000").unwrap().size(), 100_000_000);
}

#[test]
fn damaged_files_give_a_puzzle_on_its_board_or_an_error() {
    let mut rng = Rng::with_seed(6);
    let samples: Vec<_> = PUZZLES.iter().chain(ANSWERS).flat_map(|text| savings(text)).collect();
    for _ in 0..100_000 {
        let (mut text, donor) = (rng.choice(&samples).unwrap().clone(), rng.choice(&samples).unwrap());
        for _ in 0..rng.usize(1..4) {
            let (start, from) = (rng.usize(..=text.len()), rng.usize(..donor.len()));
            let end = text.len().min(start + rng.usize(..4));
            text.splice(start..end, donor[from..].iter().copied().take(rng.usize(..4)));
        }
        match Puzzle::parse(&text) {
            Ok(puzzle) => {
                let mut squares = puzzle.queens().unwrap().into_iter().chain(puzzle.blocked().unwrap());
                assert!(squares.all(|square| (square.row.max(square.column) as usize) < puzzle.size()));
            }
            Err(error) => {
                let message = error.message();
                assert!(message.contains("line ") || message.contains("the text"), "{error}");
                // The page and the libraries show these too, and have no such options.
                let has = |parts: &[&str]| parts.iter().any(|part| message.contains(part));
                assert!(
                    !has(&["--place", "--form", "--after", " 1 rows", " 1 squares", " 1 numbers"]),
                    "{error}"
                );
            }
        }
    }
}
