//! The rules of the reader, one example each, and what it refuses.

use nqueens_core::limits::{MAX_GRID_N, MAX_N};
use nqueens_core::{ErrorKind, Puzzle, boards_in};

/// The puzzle as a plain grid, with / between its rows, or the error.
fn read(text: &str) -> String {
    text.parse()
        .map_or_else(|error| format!("{error}"), |puzzle: Puzzle| puzzle.to_string().replace('\n', "/"))
}

#[test]
fn edge_cases_read_as_meant() {
    for (text, expected) in [
        ("0", "Q"),
        ("1", "Q"),
        ("[0]", "Q"),
        ("(0,0) (1,1)", "Q./.Q"),
        ("[[0, 0], [1, 1]]", "../QQ"),
        ("1 0", ".Q/Q."),
        ("1 0\n0 0", "Q./.."),
        ("2\nQ.\n..", "Q./.."),
        ("EQE\nEEE\nEEE", ".Q./.../..."),
        ("\t\t\n\tQ\t\n\t\t\n", ".../.Q./..."),
        (",,\n,,\n,,\n", ".../.../..."),
        ("--\n--", "../.."),
        ("#.\n##", "x./xx"),
        ("Demo\n---\n...\n.Q.\n...", ".../.Q./..."),
        ("Demo\n-----\n---\n-Q-\n---", ".../.Q./..."),
        ("Demo\n----\n1\n3\n0\n2", ".Q../...Q/Q.../..Q."),
        ("Best: [2, 4, 1, 3]\n.Q..\n...Q\nQ...\n..Q.", ".Q../...Q/Q.../..Q."),
        ("$ init = [[0,1]]\nletting n = 2\nletting init = []\nThat is all.", "../.."),
    ] {
        assert_eq!(read(text), expected, "{text:?}");
    }
}

#[test]
fn a_grid_takes_any_title_that_is_not_like_data() {
    #[rustfmt::skip]
    let titles = [
        "Puzzle 12", "#7", "#1", "# 7", "2026-12-25", "25/12/2026", "2024 11 30", "12:30", "2026", "Dec 25, 2026", "4",
        "8-queens puzzle", "n = 4", "4 x 4", "=== Board ===", "--- Solution 1 ---", "**Board 2**", "// from page 3",
        "(draft)", "[Puzzle 3]", "八皇后", "🎉", "Q = queen, x = blocked, . = free", "Legend: Q . x", "a b c d", "0 1 2 3",
        "Title,,,", "Loading....", "time: 0.25", "version 1.2.3", "A", "Sad :(", "[2026-12-25 10:11:12] saved",
    ];
    for title in titles {
        assert_eq!(read(&format!("{title}\n.Q..\n....\nx...\n...x")), ".Q../..../x.../...x", "{title}");
    }
}

#[test]
fn a_size_may_look_like_a_row_or_like_a_board() {
    for title in ["", "10\n", "10x10\n", "10 x 10\n\n"] {
        assert_eq!(read(&format!("{title}{}", "0000000010\n".repeat(10))), ["........Q."; 10].join("/"));
    }
    for n in [8, 100, 1000, 1234, 2026, 2413, 50_000, 1_010_101] {
        for text in [format!("{n}"), format!("N={n};"), format!("{{\"n\": {n}}}")] {
            assert_eq!(text.parse(), Puzzle::new(n), "{text}");
        }
    }
    let text = format!("2413\n{}", String::from_iter((0..2413).map(|column| format!("{column} "))));
    assert!(boards_in(text.as_bytes()).unwrap().iter().map(|(board, _)| board.size()).eq([2413]));
}

#[test]
fn a_bad_file_gets_its_line_and_its_cause() {
    let mut faults = String::new();
    for (text, message) in [
        (" \n", "the text is empty"),
        ("hello", "has no board"),
        ("Q.\n.\0.", "line 2 has a NUL byte"),
        ("....\n....\n...\n....", "line 3 has 3 cells, but line 1 has 4"),
        ("0 1 0\n0 0 0 1\n1 0 0 0\n0 0 1 0", "line 2 has 4 cells, but line 1 has 3"),
        ("4\nOQOO\nOOOO\nOOOO", "line 4 ends the grid after 3 rows, but it is 4 wide"),
        ("Title\n---\n...\n.Q.", "line 4 ends the grid after 2 rows"),
        ("..\n..\n.Q", "line 3 is a row too many"),
        ("....\n.K..\n....\n....", "line 2 has the unknown mark 'K'"),
        ("Q.\n.1", "line 2 mixes 1 and Q"),
        ("####\n#..#\n#.Q#\n####", "line 1 starts a border"),
        ("⬜⬛⬛\n⬜⬜⬜\n⬜⬜⬜", "not those of a chessboard"),
        ("Q,.,\n.,.,\n,,", "square both with its empty cells and without"),
        ("1 . . .\n2 . . .\n3 . . .\n0 1 2 3 4", "line 4 has labels that do not fit"),
        (".Q.. ..Q.\n...Q Q...\nQ... ...Q\n..Q. .Q..", "line 1 is neither a board nor a title"),
        ("A queen at (1, 1)\n...\n...\n...", "line 1 is neither"),
        ("Try 1 3 0 2 first", "line 1 is neither"),
        ("Queens 0, 2, 4, 1, 3", "line 1 is neither"),
        ("blocks = [[1,2],[2,4],[3,1],[4,3]]", "line 1 is neither"),
        ("[1, 3, 5, ..., 4]", "line 1 is neither"),
        ("{0: 1, 1: 3, 2: 0, 3: 2}", "line 1 is no part of a board"),
        ("1,,0,2", "line 1 "),
        ("1. 0", "line 1 "),
        ("#7\n1 3 0 2", "line 1 is no part of a board"),
        ("[\"Q.\",\n\"..\"", "line 1 opens a bracket that is never closed"),
        ("[[[[[[[[[0]]]]]]]]]", "line 1 "),
        ("1 3 0 2\n2 0 3 1", "line 2 has a second board"),
        ("0 1 0 0 1", "line 1 has 5 numbers that repeat"),
        ("2 4 1 0", "line 1 has column 4, but in a list of 4 the columns run from 0 to 3"),
        ("4\n1\n3\n0\n2", "line 1 may be the size or the first column"),
        ("[(0, 1), (2, 5), (3, 0)]", "no whole board (give a few queens as an entry"),
        ("One queen at\n(0, 0)", "line 2 has too little to be a board"),
        ("-8", "line 1 "),
        ("8\nwith a queen in row 3", "line 1 gives a size, but the text around it is no board"),
        ("4\n...\n...\n...", "line 1 gives the size as 4, but the board has the size 3"),
        ("1 3 0 2\nThat solves n = 5", "line 2 gives the size as 5"),
        ("leting n = 9\nletting n = 8", "line 1 gives the size as 9"),
        ("Letting init = [[0,1]]\nletting n = 8", "line 1 starts squares that make no whole board"),
        ("letting n = 8\nleting init = [[0,1]]", "line 2 has \"leting init"),
        (
            "letting n = 4\nletting blocks = [[0,1]]",
            "line 2 has [0,1], but in blocks rows and columns run from 1 to 4",
        ),
        (
            "letting n = 4\nletting init = [\n[4,1]]",
            "line 3 has [4,1], but in init rows and columns run from 0 to 3",
        ),
        ("letting n = 4\nletting n = 5", "line 2 sets n a second time"),
        ("letting n = 4\nletting diags = []", "CSPLib needs n, init or blocks"),
        ("letting init = []", "'letting n = ...'"),
        ("letting n = 0", "line 1: n is 0"),
    ] {
        let error = text.parse::<Puzzle>().err().filter(|error| error.kind() == ErrorKind::InvalidArgument);
        if !error.is_some_and(|error| error.message().contains(message)) {
            faults += &format!("{text:?}: {}\n", read(text));
        }
    }
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    let wide = ".".repeat(MAX_GRID_N + 1);
    for text in
        ["letting n = 100000001", &wide, "99999999999", "n = 99999999999\n.Q\n..", "letting n = 99999999999"]
    {
        assert_eq!(text.parse::<Puzzle>().unwrap_err().kind(), ErrorKind::TooLarge);
    }
    assert_eq!(Puzzle::new(MAX_N).unwrap().to_string().parse(), Puzzle::new(MAX_N));
}
