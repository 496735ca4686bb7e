//! The C interface, and the only unsafe code. Its doc comments become `include/nqueens.h`.

mod boundary;

// The header has the exports in this order.
mod legacy;

mod status;

mod library;
mod solver;

mod output;

mod settings;

mod answers;

mod questions;

mod estimates;

mod iter;
