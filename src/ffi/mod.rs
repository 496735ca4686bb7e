//! The C interface, and the only unsafe code. Its doc comments become `include/nqueens.h`, inside `frame.h`.
//!
//! Every export is safe to call under the rule "Pointers" in `frame.h`, so none has a safety note of its own.

mod answers;
mod boundary;
mod buffer;
mod collections;
mod estimates;
mod host;
mod iter;
mod legacy;
mod library;
mod output;
mod progress;
mod questions;
mod settings;
mod solver;
mod status;
mod steps;
