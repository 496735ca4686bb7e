#!/usr/bin/env bash
# Formatters, linters and type checkers, with warnings as errors. The languages test vets Go and Java.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need shellcheck "shellcheck"
need ruff "ruff, with pip"
need mypy "mypy and numpy, with pip"
need gofmt "Go"
need node "nodejs"

cargo fmt --check
rustfmt --check --edition 2024 fuzz/fuzz_targets/*.rs
cargo clippy -q --locked --all-targets -- -D warnings
cargo clippy -q --locked --all-targets --no-default-features -- -D warnings
cp fuzz/manifest.toml fuzz/Cargo.toml
cargo clippy -q --manifest-path fuzz/Cargo.toml --target-dir "$target" -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc -q --locked --no-deps

warnings=(-Iinclude -O2 -Wall -Wextra -Wpedantic -Werror -fsyntax-only)
"${CC:-cc}" -std=c11 "${warnings[@]}" c_tests/*.c benches/*.c examples/*.c examples/c/*.c
"${CXX:-c++}" -std=c++17 "${warnings[@]}" examples/cpp/*.cpp
ruff check -q .
ruff format -q --check .
mypy --strict --no-error-summary benches examples/python
shellcheck .ci/run fuzz/*.sh packaging/*.sh tests/system/*.sh examples/cluster/*.sh
expect "" gofmt -l examples/go
node --check examples/node/queens.js
