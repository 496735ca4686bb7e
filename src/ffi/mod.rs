//! The C interface, and the only unsafe code. Its doc comments become `include/nqueens.h`, inside `frame.h`.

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
