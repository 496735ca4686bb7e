//! Prints a board in every form that people have them in.

pub type Cells = Vec<Vec<char>>;

pub fn join<T>(items: impl IntoIterator<Item = T>, between: &str, show: impl FnMut(T) -> String) -> String {
    Vec::from_iter(items.into_iter().map(show)).join(between)
}

/// Rows of `cells` with these marks for a queen, a free and a blocked square.
fn rows(cells: &Cells, marks: [&str; 3], between: &str) -> Vec<String> {
    let mark = |cell: &char| marks["Q.x".find(*cell).unwrap()].to_owned();
    cells.iter().map(|row| join(row, between, mark)).collect()
}

fn wrap(rows: Vec<String>, before: &str, after: &str, between: &str) -> String {
    join(rows, between, |row| format!("{before}{row}{after}"))
}

pub fn grids(cells: &Cells) -> Vec<String> {
    let (n, plain) = (cells.len(), ["Q", ".", "x"]);
    let spaced = |marks| rows(cells, marks, " ");
    let letter = |index: usize| char::from(b'a' + index as u8).to_string();
    let labelled = |rows: Vec<String>, show: &dyn Fn(usize, String) -> String| {
        join(rows.into_iter().enumerate(), "\n", |(row, text)| show(row, text))
    };
    let rule = |piece: &str| piece.repeat(n);
    let boxed = format!("+{}", rule("---+"));
    let shade = |row: usize, column: usize| if (row + column).is_multiple_of(2) { "⬜" } else { "⬛" };
    let emoji = join(0..n, "\n", |row| {
        join(0..n, "", |column| {
            ["👑", shade(row, column), "❌"]["Q.x".find(cells[row][column]).unwrap()].into()
        })
    });
    let fen = join(rows(cells, plain, ""), "/", |row| {
        (1..=n).rev().fold(row, |row, run| row.replace(&".".repeat(run), &run.to_string()))
    });
    let markdown = |marks, heading: &str| {
        format!("|{heading}\n|{}\n{}", rule("---|"), wrap(rows(cells, marks, " | "), "| ", " |", "\n"))
    };
    let listed = |mark: char, base: usize| {
        let squares = (0..n * n).filter(|index| cells[index / n][index % n] == mark);
        join(squares, ",\n", |index| format!("[{},{}]", index / n + base, index % n + base))
    };
    vec![
        rows(cells, plain, "").join("\n"),
        rows(cells, ["Q", "-", "X"], "").join("\n"),
        spaced(["♛", "·", "#"]).join("\n\n"),
        spaced(["q", "_", "*"]).join("\n"),
        format!("{n}\n{}", spaced(["1", "0", "x"]).join("\n")),
        format!("Weekly puzzle\n{}\n{}", rule("-"), rows(cells, plain, "").join("\n")),
        format!("+{0}-+\n{1}\n+{0}-+", rule("--"), wrap(spaced(plain), "| ", " |", "\n")),
        format!("┌{0}┐\n{1}\n└{0}┘", rule("─"), wrap(rows(cells, plain, ""), "│", "│", "\n")),
        format!(" {0}\n{1}\n {0}", rule("-"), wrap(rows(cells, plain, ""), "|", "|", "\n")),
        format!(
            "{boxed}\n{}",
            wrap(rows(cells, ["Q", " ", "x"], " | "), "| ", &format!(" |\n{boxed}"), "\n")
        ),
        format!(
            "-{0}\n{1}",
            rule("----"),
            wrap(rows(cells, ["Q", " ", "x"], " | "), "| ", &format!(" |\n-{}", rule("----")), "\n")
        ),
        wrap(rows(cells, ["Q", " ", "x"], "]["), "[", "]", "\n"),
        markdown(plain, &rule("   |")),
        markdown(["Q", " ", "x"], &join(0..n, "", |column| format!(" {} |", letter(column)))),
        format!(
            "|   | {} |\n|:-:|{}\n{}",
            join(0..n, " | ", |column| column.to_string()),
            rule(":-:|"),
            labelled(rows(cells, ["Q", " ", "x"], " | "), &|row, text| format!("| {row} | {text} |"))
        ),
        format!(
            "{}\n  {}",
            labelled(spaced(plain), &|row, text| format!("{} {text}", n - row)),
            join(0..n, " ", letter)
        ),
        format!(
            "  {0}\n{1}\n  {0}",
            join(0..n, " ", letter),
            labelled(spaced(plain), &|row, text| format!("{0} | {text} | {0}", n - row))
        ),
        format!(
            "  {}\n{}",
            join(0..n, " ", |column| column.to_string()),
            labelled(spaced(["1", "0", "x"]), &|row, text| format!("{row} {text}"))
        ),
        format!(
            "{}\n  {}",
            labelled(spaced(plain), &|row, text| format!("{} {text}", letter(row).to_uppercase())),
            join(1..=n, " ", |column| column.to_string())
        ),
        format!(
            ",{}\n{}",
            join(0..n, ",", letter),
            labelled(rows(cells, ["Q", "", "x"], ","), &|row, text| format!("{},{text}", row + 1))
        ),
        labelled(spaced(plain), &|row, text| format!("Row {row}: {text}")),
        emoji,
        format!("{fen} w - - 0 1"),
        format!("Output: [[{}]]", wrap(rows(cells, ["\\u265b", ".", "x"], ""), "\"", "\"", ",")),
        format!("[{}]", wrap(rows(cells, ["\\ud83d\\udc51", "\\u00b7", "x"], ""), "\"", "\"", ", ")),
        format!("\"{}\"", rows(cells, plain, "").join("\\n")),
        wrap(rows(cells, plain, ""), "\"", "\",", "\n"),
        format!("board = [{}]", wrap(rows(cells, ["'Q'", "'.'", "'x'"], ", "), "[", "]", ",\n  ")),
        format!("[{}]", wrap(rows(cells, plain, ", "), "[", "]", ", ")),
        rows(cells, ["Q", "", "x"], ",").join("\n"),
        rows(cells, ["Q", "", "x"], "\t").join("\n"),
        rows(cells, ["\"Q\"", "\"\"", "\"x\""], ";").join("\n"),
        wrap(rows(cells, plain, ","), ",,", ",", "\n"),
        wrap(rows(cells, plain, "\t"), "\t", "\t", "\n"),
        rows(cells, ["Q", "·", "×"], "").join("\n"),
        rows(cells, plain, "\u{a0}").join("\n"),
        spaced(["Q", "-", "#"]).join("\n"),
        format!("{0}\n{1}\n{0}", rule("-"), rows(cells, plain, "").join("\n")),
        format!(
            "{}\n{}",
            join(0..n, "", |column| (column % 10).to_string()),
            rows(cells, plain, "").join("\n")
        ),
        labelled(spaced(plain), &|row, text| format!("{}) {text}", row + 1)),
        format!("[\n  [\n{}\n  ]\n]", wrap(rows(cells, plain, ""), "    '", "',", "\n")),
        format!(
            "letting n = {n}\nletting init = [{}]\n$ from 1:\nletting blocks be [{}]",
            listed('Q', 0),
            listed('x', 1)
        ),
    ]
}

/// Forms with no mark for a blocked square.
pub fn matrices(cells: &Cells) -> Vec<String> {
    let (n, bits) = (cells.len(), |between| rows(cells, ["1", "0", ""], between));
    vec![
        bits("").join("\n"),
        format!("{n}\n{}", bits("").join("\n")),
        rows(cells, ["Q", "*", ""], "").join("\n"),
        wrap(bits(", "), "[", "]", "\n"),
        format!("[{}]", wrap(rows(cells, ["1.", "0.", ""], " "), "[", "]", "\n ")),
        format!("array([{}], dtype=int8)", wrap(bits(", "), "[", "]", ",\n       ")),
        format!("[{}]", wrap(rows(cells, [" True", "False", ""], " "), "[", "]", "\n ")),
        rows(cells, ["1.000e+00", "0.000e+00", ""], " ").join("\n"),
        rows(cells, ["TRUE", "FALSE", ""], ",").join("\n"),
        format!("int board[{n}][{n}] = {{\n{}\n}};", wrap(bits(", "), "  {", "},", "\n")),
        bits(" ").join("\n"),
        wrap(bits("\t"), "", "\t", "\n"),
        format!("A = [{}]", bits(" ").join("; ")),
        format!("[{}]", wrap(bits(""), "\"", "\"", ", ")),
        format!("q = [| {} |];\n----------", bits(", ").join("\n     | ")),
    ]
}

pub fn lists(columns: &[u32]) -> Vec<String> {
    let n = columns.len();
    let list = |base: u32, between: &str| join(columns, between, |column| (column + base).to_string());
    let pairs = |base: u32, between: &str, show: fn(u32, u32) -> String| {
        join((0..).zip(columns), between, |(row, column)| show(row + base, column + base))
    };
    vec![
        list(0, " "),
        list(1, ","),
        list(1, "\n"),
        format!("n = {n}\n{}", list(0, "\n")),
        format!("{n}\n{}", list(0, " ")),
        format!("{n}\n{}", list(1, "\n")),
        pairs(0, "\n", |row, column| format!("Row {row}: column {column}")),
        pairs(1, "\n", |row, column| format!("- Column {column} → Row {row}")),
        format!("Solution 1: {}", list(0, " ")),
        format!("queens = ({})", list(0, ", ")),
        format!("[{}.]", list(0, ". ")),
        format!("[np.int64({})]", list(0, "), np.int64(")),
        format!("?- queens({n}, Qs).\nQs = [{}] ;\nfalse.", list(1, ",")),
        format!("\"{}\"", list(0, "\",\"")),
        format!("{};", list(0, "; ")),
        format!("[\n  {}\n]", list(0, ",\n  ")),
        format!("[{}]", pairs(0, ",\n ", |row, column| format!("[{row}, {column}]"))),
        pairs(1, "\n", |row, column| format!("{row},{column}")),
        format!("[{}]", pairs(0, ", ", |row, column| format!("({row}, {column})"))),
        pairs(1, " ", |row, column| format!("({row},{column})")),
        pairs(0, "\n", |row, column| format!("{row} {column}")),
        join(columns.iter().enumerate(), ", ", |(row, &column)| {
            format!("{}{}", char::from(b'a' + column as u8), n - row)
        }),
    ]
}

/// Lists with open rows.
pub fn partial_lists(columns: &[Option<u32>]) -> Vec<String> {
    let list =
        |open: &str| join(columns, ", ", |column| column.map_or(open.into(), |column| column.to_string()));
    vec![list("-1"), format!("[{}]", list("None")), format!("q = [{}]", list("null"))]
}

pub fn sizes(n: usize) -> Vec<String> {
    vec![format!("{n}"), format!("n = {n};"), format!("N={n}"), format!("{n}x{n}")]
}
