//! Tests the C library and the program from outside. They are one test program, so that they all run side by side.
//!
//! A test that takes more than a few seconds is marked `#[ignore = "slow"]`. `make test-all` runs those on the release build.

mod c;
mod cli;
mod collections;
mod common;
mod grade;
mod header;
mod records;
mod sheets;
mod stopping;
