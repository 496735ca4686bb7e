//! The C interface, and the only unsafe code. Its doc comments become `include/nqueens.h`.

mod boundary;
mod buffer;

// The header has the exports in this order.
mod legacy;

mod status;

mod library;
mod solver;

mod output;

mod settings;

mod answers;

mod questions;

mod steps;

mod estimates;

mod iter;
