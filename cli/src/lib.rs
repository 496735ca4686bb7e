//! The `nqueens` program.

mod args;
mod bar;
mod boards;
mod checkpoint;
mod commands;
mod ending;
mod input;
mod json;
mod manual;
mod output;
mod rows;
mod stop;
mod table;
mod tasks;

use bar::Bar;
use clap::Parser;
use commands::Cli;
use nqueens::ErrorKind;
use nqueens::records::MergeError;
use std::ffi::OsString;
use std::io;

/// The library's messages name no options, since it has other users. These are its words for some, and the program's.
const OPTIONS: [(&str, &str); 2] = [
    ("with the split ring-1", "with --split ring-1"),
    ("say whether the form is", "say with --form whether it is"),
];

/// Runs the program with these arguments, its name first, and gives its exit status. It may also end the process.
pub fn main(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    #[cfg(unix)]
    fill_closed_streams();
    stop::start();
    let outcome = Cli::parse_from(arguments).command.run();
    stop::disarm();
    // What was printed before a failure is closed too.
    let closed = output::close();
    let Err(error) = outcome.and(closed) else { return 0 };
    // A reader such as `head` has seen enough.
    if error.downcast_ref().is_some_and(|error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe) {
        return 0;
    }
    output::message(
        OPTIONS.iter().fold(format!("{error:#}"), |text, (words, option)| text.replace(words, option)),
    );
    if let Some(MergeError::Missing(missing)) = error.downcast_ref() {
        if missing.shards > 0 {
            let _ = missing.list(io::stderr());
        }
        return 1;
    }
    match error.downcast_ref().map(nqueens::Error::kind) {
        Some(ErrorKind::NoSolution | ErrorKind::SeveralSolutions | ErrorKind::GaveUp) => 1,
        _ => 2,
    }
}

/// If a standard stream is closed, the next file to be opened gets its number, and so its output. Rust's own start-up
/// prevents that, but does not run when Python hosts the program.
#[cfg(unix)]
fn fill_closed_streams() {
    use std::os::fd::AsRawFd;
    let open = || std::fs::File::options().read(true).write(true).open("/dev/null").ok();
    while let Some(filler) = open().filter(|file| file.as_raw_fd() <= libc::STDERR_FILENO) {
        std::mem::forget(filler);
    }
}
