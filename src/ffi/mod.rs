//! The C interface, and the only unsafe code. Its doc comments become `include/nqueens.h`.

mod boards;
mod boundary;
mod headroom;
mod iter;
mod legacy;
mod library;
mod solver;
mod status;
