//! Reads the kernel's small text files without allocating.

use arrayvec::{ArrayString, ArrayVec};
use std::fmt::{self, Write};
use std::fs::File;
use std::io::Read;

/// The standard library copies a longer path to the heap.
pub type Path = ArrayString<383>;

/// The number that follows `label` at the start of a line. A word in its place, such as "max", gives `None`.
pub fn number_after(path: fmt::Arguments, label: &str) -> Option<u64> {
    let mut number = None;
    each_line(path, &mut |line| {
        number = line.strip_prefix(label)?.split_ascii_whitespace().next()?.parse().ok();
        None
    });
    number
}

/// Calls `visit` with each line of a file. A line too long to hold a `Path` or two is cut short. What `visit` returns
/// is ignored, and only lets it use `?`.
pub fn each_line(path: fmt::Arguments, visit: &mut dyn FnMut(&str) -> Option<()>) -> Option<()> {
    let mut name = Path::new();
    name.write_fmt(path).ok()?;
    let (mut file, mut buffer, mut line) =
        (File::open(name.as_str()).ok()?, [0; 2048], ArrayVec::<u8, 1024>::new());
    loop {
        let length = file.read(&mut buffer).ok().filter(|&length| length > 0)?;
        for &byte in &buffer[..length] {
            if byte == b'\n' {
                str::from_utf8(&line).ok().and_then(&mut *visit);
                line.clear();
            } else {
                let _ = line.try_push(byte);
            }
        }
    }
}
