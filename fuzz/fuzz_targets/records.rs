//! Any file gives a total or an error, and any record that is read is written back the same.

#![no_main]

use nqueens::records::{Record, Tally, lines};

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let mut tally = Tally::default();
    for line in lines(file).flatten() {
        if let Ok(record) = Record::parse(&line) {
            assert_eq!(Record::parse(record.to_string().as_bytes()).unwrap(), record);
        }
        let _ = tally.add_line(&line, 1);
    }
    let _ = tally.add_file(file, "");
    let _ = tally.total().map_err(|error| error.to_string());
});
