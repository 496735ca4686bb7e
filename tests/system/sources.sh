#!/usr/bin/env bash
# Runs the main job from a git URL in three ways.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need cmake "cmake"
need git "git"

cargo run -q --locked --example queens >"$scratch/printed"
grep -q "^n = 3: the puzzle has no solution" "$scratch/printed" || fail "the Rust example printed: $(<"$scratch/printed")"

url=$(snapshot)
cd "$scratch"

build_quickly
export CARGO_TARGET_DIR=$scratch/target
cargo install -q --locked --git "$url" --root installed
expect 92 installed/bin/nqueens count 8

cargo new -q --vcs none user
echo "libnqueens = { git = \"$url\", default-features = false }" >>user/Cargo.toml
cp "$top/examples/rust/queens.rs" user/src/main.rs
cargo check -q --manifest-path user/Cargo.toml
sed -i 's/^libnqueens = .*/nqueens = { package = "nqueens-core", git = "'"${url//\//\\/}"'" }/' user/Cargo.toml
cargo check -q --manifest-path user/Cargo.toml
if grep -E 'name = "(errno|serde|clap|cbindgen)"' user/Cargo.lock; then fail "the core brings more than it needs"; fi

mkdir fetcher
cp "$top/c_tests/old_caller.c" fetcher/caller.cpp
cat >fetcher/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.18)
project(fetcher C CXX)
set(CMAKE_CXX_STANDARD 98)
include(FetchContent)
FetchContent_Declare(nqueens GIT_REPOSITORY "$url" GIT_TAG main)
FetchContent_MakeAvailable(nqueens)
add_executable(queens "$top/examples/c/queens.c")
target_link_libraries(queens PRIVATE nqueens::nqueens)
add_executable(old caller.cpp)
target_link_libraries(old PRIVATE nqueens::static)
add_executable(queens_cpp "$top/examples/cpp/queens.cpp")
target_link_libraries(queens_cpp PRIVATE nqueens::cpp)
CMAKE
cmake -S fetcher -B fetcher/build >/dev/null
ln -s "$CARGO_TARGET_DIR" fetcher/build/_deps/nqueens-build/cargo # The dependencies are built already.
CARGO_TERM_QUIET=true cmake --build fetcher/build >/dev/null
expect "$EXAMPLE_OUTPUT" fetcher/build/queens
expect "$EXAMPLE_OUTPUT" fetcher/build/queens_cpp
prints_the_legacy_s_boards fetcher/build/old
keeps_to_itself fetcher/build/_deps/nqueens-build/libnqueens.a
