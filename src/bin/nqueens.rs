//! The `nqueens` program. Its code is in `cli/`, which the Python wheel shares.

fn main() -> std::process::ExitCode {
    nqueens_cli::main(std::env::args_os()).into()
}
