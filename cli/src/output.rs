//! Writes results to standard output, and messages to standard error.
//!
//! Results are written in whole *records*, such as a line or a board. A timeout or a signal waits for the record that is
//! under way, and then prints the `Ending`. So the output is well formed wherever the program stops.

use crate::ending::Ending;
use crate::stop;
use anyhow::{Context, Result};
use nqueens::write_pieces;
use serde::Serialize;
use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Whoever holds this may write.
pub struct Output {
    pub ending: Ending,
}

static OUTPUT: Mutex<Output> = Mutex::new(Output { ending: Ending::Nothing });
static WRITES: AtomicUsize = AtomicUsize::new(0);

/// Starts a record. It ends when the result is dropped.
pub fn record() -> MutexGuard<'static, Output> {
    stop::before_a_record();
    lock()
}

/// [`record`], for the thread that stops the program.
pub fn lock() -> MutexGuard<'static, Output> {
    OUTPUT.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn line(text: impl Display) -> Result<()> {
    record().line(text)
}

pub fn json(value: &impl Serialize) -> Result<()> {
    let _record = record();
    let mut out = BufWriter::new(Stdout);
    let written = serde_json::to_writer(&mut out, value).map_err(io::Error::from);
    written.and_then(|()| out.write_all(b"\n")).and_then(|()| out.flush()).context(CANNOT_WRITE)
}

/// Prints the ending, once the command is over.
pub fn close() -> Result<()> {
    lock().close()
}

impl Output {
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        write(bytes)
    }

    pub fn line(&mut self, text: impl Display) -> Result<()> {
        write_line(&text)
    }

    pub fn close(&mut self) -> Result<()> {
        std::mem::replace(&mut self.ending, Ending::Nothing).print()
    }
}

const CANNOT_WRITE: &str = "cannot write the output";

/// Writes a part of the record that is under way.
pub fn write(bytes: &[u8]) -> Result<()> {
    Stdout.write_all(bytes).context(CANNOT_WRITE)
}

/// The same for a line, which is never held in memory as a whole.
pub fn write_line(text: &dyn Display) -> Result<()> {
    let mut out = BufWriter::new(Stdout);
    write_pieces(format_args!("{text}\n"), &mut |piece| {
        out.write_all(piece.as_bytes()).context(CANNOT_WRITE)
    })?;
    out.flush().context(CANNOT_WRITE)
}

/// How many writes have ended. While this grows, somebody is reading.
pub fn writes() -> usize {
    WRITES.load(Relaxed)
}

struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(bytes).and_then(|()| stdout.flush())?;
        WRITES.fetch_add(1, Relaxed);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// One line on standard error. It may quote a file or its name, which must not steer the terminal.
pub fn message(text: impl Display) {
    let mut line = String::new();
    for letter in text.to_string().chars() {
        if letter.is_control() { line.extend(letter.escape_default()) } else { line.push(letter) }
    }
    let _ = io::stderr().write_all(format!("nqueens: {line}\n").as_bytes());
}
