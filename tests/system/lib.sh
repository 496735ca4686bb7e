# shellcheck shell=bash
# Shared by the system tests. Each runs from the top of the checkout, and has a scratch folder outside it.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
top=$PWD
release=$(realpath -m "${OUT:-target/release}")
target=$(dirname "$release")
scratch=$(mktemp -d)
export top release target
# A nested make must not inherit the caller's places.
unset PREFIX LIBDIR DESTDIR MAKEFLAGS prefix libdir bindir includedir datadir mandir docdir

# For builds that only show that a way of building works. That is far quicker unoptimised.
build_quickly() {
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_CODEGEN_UNITS=16
}

on_exit() { :; }
trap 'on_exit; rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# need COMMAND WHAT-TO-INSTALL
need() {
    command -v "$1" >/dev/null || fail "$1 is missing: install $2"
}

# expect TEXT COMMAND...: the command succeeds and prints exactly that.
expect() {
    local actual
    actual=$("${@:2}") || fail "${*:2} exited with status $?"
    [[ $actual == "$1" ]] || fail "${*:2} printed '$actual', not '$1'"
}

# compile_c_test NAME [FLAGS...]: builds c_tests/NAME.c into the scratch folder, against $library.
library=$release
compile_c_test() {
    local link=(-L"$library" -lnqueens)
    [[ $1 != unload ]] || link=()
    "${CC:-cc}" -std=c11 -O1 -g -Iinclude "c_tests/$1.c" "${@:2}" "${link[@]}" -pthread -ldl -lm -o "$scratch/$1"
}

# Prints the URL of a repository of the files as they are now, committed or not.
snapshot() {
    mkdir "$scratch/repository"
    git ls-files -z --cached --others --exclude-standard | tar -c --null --ignore-failed-read -T - | tar -x -C "$scratch/repository"
    git -C "$scratch/repository" init -q -b main
    git -C "$scratch/repository" add .
    git -C "$scratch/repository" -c user.name=test -c user.email=test@localhost commit -q -m snapshot
    echo "file://$scratch/repository"
}

# prints_the_legacy_s_boards COMMAND...: for a build of c_tests/old_caller.c. The sum is of its output with the legacy function.
prints_the_legacy_s_boards() {
    "$@" >"$scratch/boards" || fail "$* exited with status $?"
    expect "31a2ebdfbddfe21cdeda31591186f26f230e2344874a5b088f7e38d442fdc65b  -" sha256sum <"$scratch/boards"
}

# keeps_to_itself ARCHIVE [NM]: its only global names are our exports.
keeps_to_itself() {
    diff <("${2:-nm}" -g "$1" | awk 'NF == 3 { sub(/^_+/, "", $3); print $3 }' | sort) \
        <(sed 's/ .*//; s/^_//' "$top/packaging/exports.txt" | sort) >&2 || fail "$1 does not define exactly our exports"
    [[ ${CARGO_PROFILE_RELEASE_OPT_LEVEL:-3} != 3 ]] || (($(stat -c %s "$1") < 6000000)) || fail "$1 is not under 6 MB"
}

is_stripped() {
    for file; do
        readelf -S "$file" >"$scratch/sections"
        if grep -q symtab "$scratch/sections"; then fail "$file is not stripped"; fi
    done
}

# has_notices FILE [PHRASE...]: it has the licences of a crate and of Rust's standard library, and those phrases.
has_notices() {
    for phrase in "^memchr .* MIT" "^compiler_builtins, " "^UNICODE LICENSE" "${@:2}"; do
        grep -q "$phrase" "$1" || fail "the notices lack: $phrase"
    done
    if grep -iE '^windows|MPL-|Mozilla Public' "$1"; then fail "the notices name code that is not linked"; fi
}

# has_native_notices FILE: it also has the licence of the data in encoding_rs, which only WebAssembly does not link.
has_native_notices() {
    has_notices "$1" "Redistributions in binary form must"
}

# with_wasm_toolchain COMMAND...: if the usual Rust lacks that target, MINIMUM_RUST is the sysroot of one that has it.
with_wasm_toolchain() {
    PATH=${MINIMUM_RUST:+$MINIMUM_RUST/bin:}$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc "$@"
}

# What every program in examples/ prints.
export EXAMPLE_OUTPUT='..Q. Q... ...Q .Q..
.Q.. ...Q Q... ..Q.
counted 14200
streamed 14200, 500 from the corner'
