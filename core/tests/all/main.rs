//! The tests of the core. They are one program, since each program would have to be optimised and linked by itself.
//!
//! A test that takes more than a few seconds is marked `#[ignore = "slow"]`. `make test-all` runs those on the release build.

mod api;
mod collections;
mod common;
mod estimates;
mod find;
mod forms;
mod generating;
mod grading;
mod kernels;
mod questions;
mod reader;
mod replies;
mod search;
mod steps;
mod stored;
mod wide;
