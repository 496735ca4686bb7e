//! The command line's grammar and help.

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use nqueens::{Distinct, Level, Shard, Split};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  nqueens solve 8 --limit 3                 the first three boards
  nqueens count 18                          how many there are
  nqueens find 1000 --format svg > q.svg    a picture of one
  nqueens find puzzle.txt | nqueens check - --puzzle puzzle.txt

Exit status:
  0  done
  1  the answer is no: there is no solution, a board is wrong, a puzzle
     has several solutions (explain), too few puzzles are found (generate)
     or shards are missing (merge)
  2  bad usage, unreadable input, or output that cannot be written
  3  timed out

Rows and columns count from 0. To forbid wider vector instructions, set NQUEENS_BACKEND
to portable, sse4.2, neon, avx2 or avx512.";

const GRADE: &str = r#"An entry is a puzzle with an answer, which is a reply as text or a list of columns:
  {"id":"a","n":4,"queens":[[0,1]],"answer":"Answer: 1, 3, 0, and 2"}

A table is a CSV file with the columns id and answer. Its puzzle comes from --puzzle.

The verdict is solution, unsolvable, wrong or unreadable, and the exit status is 0 whatever it is.
Text that is no entry gets the verdict invalid, and the exit status is then 2.

Examples:
  nqueens grade replies.jsonl > grades.jsonl
  nqueens grade class.csv --puzzle puzzle.txt --one-based"#;

const COLLECTION: &str = "The size of an empty board, a puzzle file, or a collection with one JSON entry on each line; - is standard input";

/// Count, list, complete and check N-Queens boards.
#[derive(Parser)]
#[command(name = "nqueens", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Print every solution (up to 32 rows with no queen, and n up to 256)
    #[command(
        after_help = "Examples:\n  nqueens solve 4 --format json\n  nqueens solve 20 --format columns | head"
    )]
    Solve(Solve),
    /// Print the number of solutions (up to 32 rows with no queen, and n up to 2,000)
    #[command(
        after_help = "Examples:\n  nqueens count 16 --unique\n  nqueens count 22 --checkpoint n22.jsonl\n  nqueens count 24 --shard 0/1000 > 0.json"
    )]
    Count(Count),
    /// Print one solution, or prove that there is none
    #[command(
        after_help = "Examples:\n  nqueens find puzzle.txt --timeout 10\n  nqueens find 1000000 --seed 7 --format columns\n  nqueens find puzzles.jsonl --format svg > answers.svg"
    )]
    Find(Find),
    /// Estimate the number of solutions, with its standard error (n up to 2,000)
    #[command(
        after_help = "Examples:\n  nqueens estimate 100\n  nqueens estimate puzzle.txt --error 0.05 --format json"
    )]
    Estimate(Estimate),
    /// Print solutions that are drawn independently and uniformly (n up to 2,000)
    #[command(after_help = "Example:\n  nqueens sample 50 --limit 100 --seed 7 --format columns")]
    Sample(Sample),
    /// Mark with x every square that no solution uses; with no solution, name the queens at fault
    #[command(
        after_help = "Examples:\n  nqueens hint puzzle.txt\n  nqueens hint 8 --place 0,0 --format svg > hints.svg"
    )]
    Hint(Hint),
    /// Add queens until exactly one solution is left, and print that puzzle, or many such puzzles
    #[command(
        after_help = "Examples:\n  nqueens generate 12 --seed 7 > puzzle.txt\n  nqueens generate 10 --level medium --limit 1000 --format jsonl > puzzles.jsonl\n  nqueens generate 8 --limit 12 --format svg > worksheet.svg"
    )]
    Generate(Generate),
    /// Print the steps that solve a puzzle, each with its reason, and then its level (n up to 64)
    #[command(
        after_help = "Examples:\n  nqueens explain puzzle.txt\n  nqueens generate 10 --level hard | nqueens explain - --format json"
    )]
    Explain(Explain),
    /// Say whether the boards in a file are solutions, and if not, why
    #[command(
        after_help = "Examples:\n  echo 1 3 0 2 | nqueens check -\n  nqueens check answer.txt --puzzle puzzle.txt\n  ./my-solver 8 | nqueens check - --all\n  nqueens check reply.txt --puzzle 8 --after Answer:"
    )]
    Check(Check),
    /// Grade the answer in each entry of a collection or each row of a table, and print a line of JSON for each
    #[command(after_help = GRADE)]
    Grade(Grade),
    /// Sum the records of `count --shard`, or list the shards that are missing
    #[command(
        after_help = "Examples:\n  nqueens merge results/*.json\n  nqueens merge results --puzzle 24 --shards 1000 --todo"
    )]
    Merge(Merge),
    /// Print a shell's completions, for `make install`
    #[command(hide = true)]
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder, for `make install`
    #[command(hide = true)]
    Manual { folder: PathBuf },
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
pub struct Hint {
    #[command(flatten)]
    pub board: Board,
    /// How to print the board
    #[arg(long, value_name = "F", default_value = "board", value_parser = formats_but(&[Format::Columns, Format::Pairs]))]
    pub format: Format,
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
pub struct Solve {
    #[command(flatten)]
    pub search: Search,
    /// The order of the boards, by their columns from the first row down
    #[arg(long, value_enum, default_value_t = Order::Ascending)]
    pub order: Order,
    /// Pass over the first K solutions, by counting them
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub skip: Option<u64>,
    /// The most memory for each thread, such as 64M. By default only a sorted n = 16 or 17 takes more than 28M
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
    /// Stop after K solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<u64>,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
#[command(mut_arg("puzzle", |puzzle| puzzle.help(COLLECTION)))]
pub struct Count {
    #[command(flatten)]
    pub search: Search,
    /// Print, for each square, the solutions with a queen on it: n lines of n numbers
    #[arg(long, conflicts_with_all = ["unique", "shard", "checkpoint"])]
    pub by_square: bool,
    /// With --by-square: how to print the counts
    #[arg(long, value_enum, value_name = "F", requires = "by_square")]
    pub format: Option<CountFormat>,
    /// Count only shard I (from 0) of K, and print a JSON record for `merge`
    #[arg(long, value_name = "I/K", value_parser = shard, conflicts_with = "unique")]
    pub shard: Option<Shard>,
    /// How shards divide the count: ring-1 or colour-1 [default: the faster one for this puzzle]
    #[arg(long, value_name = "NAME")]
    pub split: Option<Split>,
    /// The most memory for each thread, such as 512M. By default that is 28M, and from n = 24 up to 1G if it is available
    #[arg(long, value_name = "SIZE", value_parser = bytes)]
    pub memory: Option<usize>,
    /// Save progress to this file, and resume from it
    #[arg(long, value_name = "FILE", conflicts_with = "shard")]
    pub checkpoint: Option<PathBuf>,
    /// If standard error is a file or a pipe, write a line of progress to it this often
    #[arg(long, value_name = "SECONDS", value_parser = seconds, num_args = 0..=1, default_missing_value = "60")]
    pub progress: Option<Duration>,
}

#[derive(Args)]
#[command(mut_arg("puzzle", |puzzle| puzzle.help(COLLECTION)))]
pub struct Find {
    #[command(flatten)]
    pub board: Board,
    /// The same seed gives the same board, and other seeds give other boards
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true)]
    pub seed: u64,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    pub random: Random,
    /// Make K different puzzles, from the seeds S, S + 1 and so on. With --format svg they make a worksheet
    #[arg(long, value_name = "K", allow_negative_numbers = true)]
    pub limit: Option<u64>,
    /// With --limit: what must differ, even after rotating or reflecting [default: puzzles]
    #[arg(long, requires = "limit", value_parser = PossibleValuesParser::new(["puzzles", "solutions"]).try_map(|name| name.parse::<Distinct>()))]
    pub distinct: Option<Distinct>,
    /// How to print puzzles. As columns, a row with no queen is -1, and blocked squares cannot be shown
    #[arg(long, value_name = "F", default_value = "board", value_parser = formats_but(&[Format::Pairs]))]
    pub format: Format,
    /// Give the puzzle exactly this level (n up to 64); small boards lack some
    #[arg(long, value_parser = PossibleValuesParser::new(Level::NAMES).try_map(|name| name.parse::<Level>()))]
    pub level: Option<Level>,
}

#[derive(Args)]
#[command(mut_arg("puzzle", |puzzle| puzzle.help(COLLECTION)))]
pub struct Explain {
    #[command(flatten)]
    pub board: Board,
    /// How to print the steps
    #[arg(long, value_name = "F", value_parser = ["text", "json", "jsonl"], default_value = "text")]
    pub format: String,
    /// Count rows and columns from 1, as a worksheet does
    #[arg(long)]
    pub one_based: bool,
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

#[derive(Args)]
pub struct Estimate {
    #[command(flatten)]
    pub random: Random,
    /// Run until the standard error is at most this part of the count, so 0.01 is 1%
    #[arg(long, value_name = "E", default_value_t = 0.01, allow_negative_numbers = true)]
    pub error: f64,
    /// How to print the estimate
    #[arg(long, value_name = "F", value_parser = ["text", "json"], default_value = "text")]
    pub format: String,
}

#[derive(Args)]
pub struct Sample {
    #[command(flatten)]
    pub random: Random,
    /// How many boards to draw
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true)]
    pub limit: usize,
    #[command(flatten)]
    pub style: Style,
}

#[derive(Args)]
pub struct Style {
    /// How to print boards
    #[arg(long, value_enum, value_name = "F", default_value_t = Format::Board)]
    pub format: Format,
    /// With --format columns or pairs: count from 1
    #[arg(long)]
    pub one_based: bool,
}

#[derive(Args)]
pub struct Check {
    /// A file with one board or many; - is standard input
    pub answer: PathBuf,
    /// The puzzle that each board must solve: a file, or else the size of an empty board
    #[arg(long, value_name = "N|FILE", allow_negative_numbers = true)]
    pub puzzle: Option<PathBuf>,
    /// Grade only the answer that follows the last TEXT, such as Answer:
    #[arg(long, value_name = "TEXT", conflicts_with = "all", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    pub after: Option<String>,
    /// Also require that no solution is missing
    #[arg(long)]
    pub all: bool,
    /// Print each board's position, from 0, in ascending order
    #[arg(long)]
    pub rank: bool,
    /// Grade only the last board. Anything may stand before it, but nothing after it may look like a board
    #[arg(long, conflicts_with = "all")]
    pub last: bool,
    /// Go on past a wrong or unreadable board, and print a line of JSON for each board
    #[arg(long, conflicts_with = "rank")]
    pub report: bool,
    /// How to read a flat list of numbers that has two readings
    #[arg(long, value_enum)]
    pub form: Option<Form>,
    #[command(flatten)]
    pub edits: Edits,
    #[command(flatten)]
    pub deadline: Deadline,
}

#[derive(Args)]
pub struct Grade {
    /// A file of JSON entries, or a CSV table with the columns id and answer; - is standard input
    #[arg(value_name = "FILE")]
    pub collection: PathBuf,
    /// The puzzle for rows and entries that have none: a file, or else the size of an empty board
    #[arg(long, value_name = "N|FILE", allow_negative_numbers = true)]
    pub puzzle: Option<PathBuf>,
    /// The marker that the answer follows. By default that is any of <answer>, \boxed, "answer": and Answer:
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    #[allow(rustdoc::invalid_html_tags, reason = "this is help text")]
    pub after: Option<String>,
    /// The answers count rows and columns from 1, as a worksheet does
    #[arg(long)]
    pub one_based: bool,
    #[command(flatten)]
    pub deadline: Deadline,
}

#[derive(Args)]
pub struct Merge {
    /// Files of records, one a line; - is standard input. A folder stands for its .json, .jsonl and .record files
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Refuse the records of any other puzzle
    #[arg(long, value_name = "N|FILE", requires = "shards")]
    pub puzzle: Option<PathBuf>,
    /// Refuse the records of any other number of shards
    #[arg(long, value_name = "K", requires = "puzzle", value_parser = clap::value_parser!(u32).range(1..))]
    pub shards: Option<u32>,
    /// Print the split to use, and on a second line the shards that are missing, if any
    #[arg(long, requires = "shards")]
    pub todo: bool,
    /// Check the total of an empty board against its symmetric solutions. Up to n = 26 this is always done
    #[arg(long, conflicts_with = "todo")]
    pub verify: bool,
    #[command(flatten)]
    pub edits: Edits,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Order {
    Ascending,
    Descending,
    Any,
}

impl From<Order> for nqueens::Order {
    fn from(order: Order) -> Self {
        match order {
            Order::Ascending => Self::Ascending,
            Order::Descending => Self::Descending,
            Order::Any => Self::Any,
        }
    }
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
    /// A picture; several boards make a sheet
    Svg,
}

impl From<Format> for nqueens::Format {
    fn from(format: Format) -> Self {
        match format {
            Format::Board => Self::Board,
            Format::Columns => Self::Columns,
            Format::Pairs => Self::Pairs,
            Format::Json => Self::Json,
            Format::Jsonl => Self::Jsonl,
            Format::Svg => Self::Svg,
        }
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum CountFormat {
    /// A line of numbers for each row
    Board,
    /// An array of rows
    Json,
    /// A heat map
    Svg,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Form {
    /// Each row's column: 1 3 0 2
    Columns,
    /// A row and a column for each queen: 0 1 1 3 2 0 3 2
    Pairs,
    /// Each row's column as one digit: 2413
    Digits,
    /// A 0 or a 1 for each square: 0100000110000010
    Matrix,
}

impl From<Form> for nqueens::Form {
    fn from(form: Form) -> Self {
        match form {
            Form::Columns => Self::Columns,
            Form::Pairs => Self::Pairs,
            Form::Digits => Self::Digits,
            Form::Matrix => Self::Matrix,
        }
    }
}

fn formats_but(unfit: &[Format]) -> impl TypedValueParser<Value = Format> {
    let fitting = Format::value_variants().iter().filter(|format| !unfit.contains(format));
    PossibleValuesParser::new(fitting.filter_map(Format::to_possible_value))
        .try_map(|name| Format::from_str(&name, false))
}

fn shard(text: &str) -> Result<Shard, String> {
    let numbers =
        text.split_once('/').and_then(|(index, shards)| Some((index.parse().ok()?, shards.parse().ok()?)));
    let (index, shards) = numbers.ok_or("write it as I/K, such as 0/64, with whole numbers below 2^32")?;
    Shard::new(index, shards).map_err(|error| error.to_string())
}

fn square(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text
        .split_once(',')
        .and_then(|(row, column)| Some((row.trim().parse().ok()?, column.trim().parse().ok()?)));
    numbers.ok_or("write it as R,C, such as 0,3, counting from 0")
}

fn bytes(text: &str) -> Result<usize, &'static str> {
    let size = parse_size::Config::new().with_binary().parse_size(text.trim());
    size.map(|size| size.try_into().unwrap_or(usize::MAX))
        .or(Err("write a number of bytes, or one with K, M or G, such as 512M"))
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("write a number of seconds, such as 10 or 0.5")
}
