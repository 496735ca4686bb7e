//! Generates the C header with cbindgen, and fails if the one in `include/` differs. `make header` rewrites it.

use std::fs::{read_to_string, write};

/// cbindgen puts all constants before all functions. Run on one file at a time, it keeps each topic together.
const SECTIONS: [(&str, &str); 13] = [
    ("solveNQueens", "src/ffi/legacy/mod.rs"),
    ("Statuses and errors", "src/ffi/status.rs"),
    ("Limits on n", "core/src/limits.rs"),
    ("Making and editing a puzzle", "src/ffi/solver.rs"),
    ("Counting, finding and checking", "src/ffi/answers.rs"),
    ("Listing", "src/ffi/iter.rs"),
    ("Settings", "src/ffi/settings.rs"),
    ("Reading a puzzle back", "src/ffi/output.rs"),
    ("Hints, new puzzles and positions", "src/ffi/questions.rs"),
    ("Steps and levels", "src/ffi/steps.rs"),
    ("Collections and grading", "src/ffi/collections.rs"),
    ("Estimates and fair draws", "src/ffi/estimates.rs"),
    ("Facts about the library", "src/ffi/library.rs"),
];

fn section(title: &str, path: &str) -> String {
    let mut config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    config.export.prefix = path.starts_with("core").then(|| "NQUEENS_".into());
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src(path).generate().unwrap().write(&mut text);
    let text = String::from_utf8(text).unwrap();
    let declarations = Vec::from_iter(text.trim().split("\n\n").map(with_version));
    format!("\n/* ======== {title} ======== */\n\n{}\n", declarations.join("\n\n"))
}

/// Says in which version a function was added. One that `make abi` has not yet recorded is new in this one.
fn with_version(declaration: &str) -> String {
    let (comment, code) = declaration.split_once("\n */\n").expect("every declaration has a comment");
    let Some((head, _)) = code.split_once('(').filter(|_| !code.starts_with("typedef")) else {
        return declaration.into();
    };
    let name = head.rsplit([' ', '*']).next().unwrap();
    let recorded = read_to_string("packaging/exports.txt").unwrap();
    let version = recorded.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    match version.unwrap_or(env!("CARGO_PKG_VERSION")) {
        "0.1.0" => declaration.into(),
        version => format!("{comment}\n *\n * Since {version}.\n */\n{code}"),
    }
}

fn header() -> String {
    read_to_string("src/ffi/frame.h")
        .unwrap()
        .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
        .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
        .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
        .replace("@SECTIONS@", &SECTIONS.map(|(title, path)| section(title, path)).concat())
}

#[test]
fn the_committed_header_is_the_generated_one() {
    const PATH: &str = "include/nqueens.h";
    if std::env::var_os("NQUEENS_UPDATE_HEADER").is_some() {
        write(PATH, header()).unwrap();
    }
    assert!(header() == read_to_string(PATH).unwrap(), "{PATH} has drifted: run `make header`");
}
