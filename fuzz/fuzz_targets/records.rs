//! Any file gives a total or an error, and any record that is read is written back the same.

#![no_main]
#![allow(dead_code, reason = "the program's modules are borrowed whole")]

mod output {
    pub const MESSAGE_START: &str = "nqueens: ";
    pub fn message(_: impl std::fmt::Display) {}
}
#[path = "../../cli/src/tally.rs"]
mod tally;

use nqueens::records::Record;

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut tally = tally::Tally::default();
    for line in tally::lines(file).flatten() {
        if let Ok(record) = Record::parse(&line) {
            assert_eq!(Record::parse(record.to_string().as_bytes()).unwrap(), record);
        }
        let _ = tally.add_line(&line, 1);
    }
    let _ = tally.add_file(file, "");
    let _ = tally.total().map_err(|error| error.to_string());
});
