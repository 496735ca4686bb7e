//! The arguments that several commands share. Each command's own are in its file.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, ValueEnum};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

/// Makes the help of `Board` say that a collection will do.
pub fn or_a_collection(puzzle: Arg) -> Arg {
    puzzle.help(
        "The size of an empty board, a puzzle file, or a collection of JSON entries; - is standard input",
    )
}

#[derive(Args)]
pub struct Board {
    /// The size of an empty board, or a puzzle file; - is standard input
    #[arg(value_name = "N|FILE", allow_negative_numbers = true)]
    pub puzzle: PathBuf,
    #[command(flatten)]
    pub edits: Edits,
    #[command(flatten)]
    pub deadline: Deadline,
}

#[derive(Args)]
pub struct Edits {
    /// Also place a queen at row R, column C; may be repeated
    #[arg(long, value_name = "R,C", value_parser = square)]
    pub place: Vec<(usize, usize)>,
    /// Also block the square at row R, column C; may be repeated
    #[arg(long, value_name = "R,C", value_parser = square)]
    pub block: Vec<(usize, usize)>,
}

#[derive(Args)]
pub struct Deadline {
    /// Give up after this long, with exit status 3
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
}

#[derive(Args)]
pub struct Search {
    #[command(flatten)]
    pub board: Board,
    /// Treat boards that are rotations or reflections of each other as one
    #[arg(long)]
    pub unique: bool,
    /// The most threads to use; 0 is all that are available
    #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
    pub threads: usize,
}

#[derive(Args)]
pub struct Random {
    #[command(flatten)]
    pub board: Board,
    /// The same seed gives the same result, on any number of threads
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,
    /// The most threads to use; 0 is all that are available
    #[arg(long, value_name = "T", default_value_t = 0, allow_negative_numbers = true)]
    pub threads: usize,
}

impl Random {
    pub fn set_up(&self, solver: &mut nqueens::Solver) {
        solver.seed = self.seed;
        solver.threads = self.threads;
    }
}

#[derive(Args)]
pub struct Style {
    /// How to print boards
    #[arg(long, value_name = "F", default_value = "board", value_parser = formats_but(&[Format::Html]))]
    pub format: Format,
    /// With --format columns or pairs: count from 1
    #[arg(long)]
    pub one_based: bool,
}

// `Style`, for the commands that can also print a worksheet. A doc comment would become their description.
#[derive(Args)]
#[command(mut_arg("format", |format| format.value_parser(formats_but(&[]))))]
pub struct Sheet {
    #[command(flatten)]
    pub style: Style,
    /// With --format html: the text at the top of each page
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub title: Option<String>,
}

#[derive(Args)]
pub struct Progress {
    /// If standard error is a file or a pipe, write a line of progress to it this often
    #[arg(long, value_name = "SECONDS", value_parser = seconds, num_args = 0..=1, default_missing_value = "60")]
    pub progress: Option<Duration>,
}

/// How to print a result that is no board.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Wording {
    /// For people
    Text,
    /// One JSON object
    Json,
    /// One JSON object for each puzzle, even if it has no answer
    Jsonl,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Format {
    /// Rows of Q and ., with an empty line between boards
    Board,
    /// One board a line: the column of each row's queen
    Columns,
    /// One board a line: each queen's (row,column)
    Pairs,
    /// An array of boards, each an array of rows
    Json,
    /// One JSON entry a line, such as {"n":8,"queens":[[0,1]]}
    Jsonl,
    /// A picture; several boards stand side by side
    Svg,
    /// A worksheet to print, of any length
    Html,
}

impl Format {
    /// The library's format for one board. A worksheet is none.
    pub fn of_a_board(self) -> Option<nqueens::Format> {
        self.to_possible_value()?.get_name().parse().ok()
    }
}

/// Parses one of these names.
pub fn one_of<Choice: FromStr<Err = nqueens::Error> + Clone + Send + Sync + 'static>(
    names: impl Into<PossibleValuesParser>,
) -> impl TypedValueParser<Value = Choice> {
    names.into().try_map(|name| name.parse())
}

pub fn formats_but(unfit: &[Format]) -> impl TypedValueParser<Value = Format> {
    let fitting = Format::value_variants().iter().filter(|format| !unfit.contains(format));
    PossibleValuesParser::new(fitting.filter_map(Format::to_possible_value))
        .try_map(|name| <Format as ValueEnum>::from_str(&name, false))
}

fn square(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, column)| Some((row.trim().parse().ok()?, column.trim().parse().ok()?)));
    numbers.ok_or("write it as R,C, such as 0,3, counting from 0")
}

pub fn bytes(text: &str) -> Result<usize, &'static str> {
    let size = parse_size::Config::new().with_binary().parse_size(text.trim());
    size.map(|size| size.try_into().unwrap_or(usize::MAX))
        .or(Err("write a number of bytes, or one with K, M or G, such as 512M"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds, such as 10 or 0.5")
}
