#!/usr/bin/env bash
# Formatters, linters and type checkers, with warnings as errors. The languages test vets Go and Java.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need shellcheck "shellcheck"
need ruff "ruff, with pip"
need mypy "mypy and numpy, with pip"
need gofmt "Go"
need node "nodejs"

cargo fmt --all --check
rustfmt --check --edition 2024 fuzz/fuzz_targets/*.rs
cargo clippy -q --locked --workspace --all-targets -- -D warnings
cp fuzz/manifest.toml fuzz/Cargo.toml
# Nothing is linked, so a made-up path saves compiling libFuzzer.
CUSTOM_LIBFUZZER_PATH=/none/libfuzzer.a cargo clippy -q --manifest-path fuzz/Cargo.toml --target-dir "$target" -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc -q --locked --no-deps

warnings=(-Iinclude -O2 -Wall -Wextra -Wpedantic -Werror -fsyntax-only)
"${CC:-cc}" -std=c11 "${warnings[@]}" c_tests/*.c benches/*.c examples/*.c examples/c/*.c
"${CXX:-c++}" -std=c++98 "${warnings[@]}" -x c++ c_tests/old_caller.c
"${CXX:-c++}" -std=c++17 -Wuseless-cast "${warnings[@]}" examples/cpp/*.cpp c_tests/*.cpp
ruff check -q .
ruff format -q --check .
mypy --strict --no-error-summary benches examples/python bindings/python/libnqueens
shellcheck .ci/run fuzz/*.sh packaging/*.sh tests/system/*.sh examples/cluster/*.sh bindings/js/*.sh
expect "" gofmt -l examples/go

# The JavaScript is checked against the types of the built module.
with_wasm_toolchain make -s npm >/dev/null
tools=bindings/js/node_modules/.bin
$tools/eslint --config bindings/js/eslint.config.js bindings/js examples/web examples/node
$tools/tsc --noEmit --allowJs --checkJs --strict --target esnext --module preserve --moduleDetection force examples/web/*.js
