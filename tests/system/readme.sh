#!/usr/bin/env bash
# Runs the commands of the README and the docs, and compares what they print with what is shown.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"

block() {
    sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" README.md "${@:2}" | grep -v '^```'
}

# `make test`, the other opening command, runs before any system test.
expect $'make run\nmake test' sed 's/ *#.*//' <(block sh)

# In a fresh clone, `make run` builds little. What it has built can be installed, with no cargo.
# It has the Rust flags of the packager below, who then compiles little.
(
    build_quickly
    unset OUT CARGO_TARGET_DIR
    git clone -q "$(snapshot)" "$scratch/clone" && cd "$scratch/clone"
    expect "92 solutions for n = 8" tail -n 1 <(RUSTFLAGS=-Cdebuginfo=1 make -s run 2>"$scratch/said")
    crates=$(grep -c Compiling "$scratch/said")
    ((crates <= 20)) || fail "make run compiles $crates crates"
    expect "4 solutions for n = 6" tail -n 1 <(make -s run N=6)
    if make -s install CARGO=none PREFIX="$scratch/libraries" 2>"$scratch/said"; then fail "a missing program went unnoticed"; fi
    grep -q install-lib "$scratch/said" || fail "make install said: $(<"$scratch/said")"
    make -s install-lib CARGO=none PREFIX="$scratch/libraries"
    expect $'include\nlib\nshare' ls "$scratch/libraries"
    PKG_CONFIG_PATH=$scratch/libraries/lib/pkgconfig pkg-config --cflags --libs nqueens | xargs cc examples/c/queens.c
    LD_LIBRARY_PATH=$scratch/libraries/lib expect "$EXAMPLE_OUTPUT" ./a.out

    # A packager's flags count, and installing keeps them. Without a static library there is still a shared one.
    RUSTFLAGS=-Cdebuginfo=1 make -j2 lib LOCKED= LDFLAGS=-Wl,-rpath,/marked OBJCOPY=false &>"$scratch/said"
    grep -q "only the shared library" "$scratch/said" || fail "make said: $(<"$scratch/said")"
    if grep -E -- 'jobserver|--locked' "$scratch/said"; then fail "make said that"; fi
    make -s install-lib PREFIX="$scratch/packaged" 2>/dev/null
    expect 2 grep -cE '/marked|\.debug_info' <(readelf -dSW "$scratch/packaged/lib/libnqueens.so")
)

make -s install PREFIX="$scratch/prefix"
export PATH=$scratch/prefix/bin:$PATH PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig LD_LIBRARY_PATH=$scratch/prefix/lib
block c >"$scratch/queens.c"
block console docs/puzzles.md docs/formats.md >"$scratch/shown"
cd "$scratch"
sed -n 's/^\$ //p' shown | while read -r command; do
    echo "$ $command"
    bash -c "$command" 2>&1 </dev/null || true
done >printed
diff shown printed || fail "the README shows something else than its commands print"
for sheet in worksheet.html answers.html; do expect 12 grep -c 'class="board"' "$sheet"; done
