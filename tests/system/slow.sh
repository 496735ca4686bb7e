#!/usr/bin/env bash
# Runs the Rust tests that are marked as slow, on the release build, and the core's unit tests.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

cargo test -q --locked --lib
cargo test -q --release --locked --test all -- --ignored
NQUEENS=$release/nqueens cargo test -q --locked --test product -- --ignored
