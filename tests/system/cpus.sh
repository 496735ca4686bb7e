#!/usr/bin/env bash
# Checks the answers on older x86-64 CPUs and on aarch64, and that the stated minimum Rust builds.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need qemu-x86_64 "qemu-user"
need cmake "cmake"
need aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"
minimum=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
arm=aarch64-unknown-linux-gnu
toolchain=${MINIMUM_RUST:-}
[[ -d $toolchain/lib/rustlib/$arm && $("$toolchain/bin/rustc" --version) == "rustc $minimum."* ]] ||
    fail "install Rust $minimum with the $arm target, and set MINIMUM_RUST to its sysroot"

# Sorted listings, shards, estimates and seeded boards must not depend on the CPU.
tight="52 $(paste -d , <(seq -f '--place %g' 0 16) <(printf '%s\n' 0 2 4 1 3 8 10 12 14 5 7 18 6 21 9 24 26) | xargs)"
answers() {
    : >"$scratch/answers"
    for args in "solve 11 --order descending" "solve 18 --limit 3000 --threads 2" "count 14 --unique" \
        "count 22 --split ring-1 --shard 5/9000000" "count 20 --split colour-1 --shard 4000/5000" "find 60 --seed 3" "find $tight" "estimate 20 --error 0.1" \
        "find 5000 --format columns"; do
        read -ra words <<<"$args"
        "$@" "${words[@]}" >>"$scratch/answers" || fail "$* $args"
    done
    sha256sum <"$scratch/answers"
}
if (answers false) &>/dev/null; then fail "a command that fails went unnoticed"; fi
native=$(answers "$release/nqueens")

# on_cpu BACKEND EMULATOR...: tests what is built in $library.
on_cpu() {
    for name in legacy solver; do
        compile_c_test $name
        expect "" env EXPECTED_BACKEND="$1" "${@:2}" -E LD_LIBRARY_PATH="$library" "$scratch/$name" short
    done
    expect "$native" answers "${@:2}" "$library/nqueens"
}

# The features taken away are those that qemu cannot emulate, and would warn of.
on_cpu portable qemu-x86_64 -cpu qemu64
on_cpu sse4.2 qemu-x86_64 -cpu Nehalem
on_cpu avx2 qemu-x86_64 -cpu Haswell,-pcid,-x2apic,-tsc-deadline,-hle,-invpcid,-rtm

export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=$target/minimum
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=aarch64-linux-gnu-gcc CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64 QEMU_LD_PREFIX=/usr/aarch64-linux-gnu

# Only the search needs speed. Optimising the rest would take several times as long.
build_quickly
flags=(-q --release --locked --target "$arm" --config=profile.release.package.{{nqueens-core,libm}.opt-level=2,nqueens-core.codegen-units=1})
cargo build "${flags[@]}"
library=$CARGO_TARGET_DIR/$arm/release
ln -sf libnqueens.so "$library/libnqueens.so.0"
CC=aarch64-linux-gnu-gcc on_cpu neon qemu-aarch64
CC=aarch64-linux-gnu-gcc compile_c_test guests
expect "" qemu-aarch64 -E LD_LIBRARY_PATH="$library" "$scratch/guests"
cargo test "${flags[@]}" --test all -- boards_agree_with_the_oracle the_ring_split_is_frozen \
    the_kernels_agree_on_constrained_boards the_kernels_agree_on_lopsided_boards

cross=(cmake -S . -B "$scratch/cross" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64)
if "${cross[@]}" &>"$scratch/said"; then fail "a cross build went ahead with no Rust target"; fi
grep -q NQUEENS_RUST_TARGET "$scratch/said" || fail "a cross build said: $(<"$scratch/said")"
"${cross[@]}" -DNQUEENS_RUST_TARGET=$arm >/dev/null
CARGO_TERM_QUIET=true cmake --build "$scratch/cross" --target nqueens_cargo >/dev/null
keeps_to_itself "$scratch/cross/libnqueens.a"
aarch64-linux-gnu-gcc -Iinclude examples/c/queens.c "$scratch/cross/libnqueens.a" -lm -o "$scratch/crossed"
expect "$EXAMPLE_OUTPUT" qemu-aarch64 "$scratch/crossed"
