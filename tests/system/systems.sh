#!/usr/bin/env bash
# Runs the Windows build under wine and the musl build natively, and links for macOS.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need x86_64-w64-mingw32-g++ "g++-mingw-w64-x86-64-win32"
need wine "wine"
need musl-gcc "musl-tools"
need busybox "busybox"
need cargo-zigbuild "cargo-zigbuild and ziglang, with pip"
toolchain=${CROSS_RUST:-}
[[ -d $toolchain/lib/rustlib/src && -d $toolchain/lib/rustlib/aarch64-apple-darwin ]] ||
    fail "install a Rust with rust-src and the aarch64-apple-darwin target, and set CROSS_RUST to its sysroot"
apple=${APPLE_TOOLS:-}
[[ -x ${apple}ld ]] || fail "install Apple's cctools and ld64, and set APPLE_TOOLS to the path of their ld, less those two letters"
export PATH=$toolchain/bin:$PATH CARGO_TARGET_DIR=$target/systems CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc
export CARGO_TERM_QUIET=true RUSTC_BOOTSTRAP=1
# These builds are for their linking and their system calls, so they need not be fast, nor have every back end.
build_quickly
export RUSTFLAGS="--cfg disable_dispatch_sse4_2 --cfg disable_dispatch_avx512"
flags=("-Zbuild-std=std,panic_unwind" --config=profile.release.package.nqueens-core.{opt-level=1,codegen-units=1})
unset OUT

windows() {
    local built=$CARGO_TARGET_DIR/x86_64-pc-windows-gnu/release
    cargo build --release --locked "${flags[@]}" --target x86_64-pc-windows-gnu
    cp "$built"/nqueens.{dll,exe} "$scratch"
    # Wine 8 lacks the library from which Rust takes random bytes.
    echo 'unsigned char SystemFunction036(void *, unsigned long);
        int ProcessPrng(void *data, unsigned long long length) { return SystemFunction036(data, length); }' |
        x86_64-w64-mingw32-gcc -shared -x c - -o "$scratch/bcryptprimitives.dll"
    for name in legacy solver misuse released; do
        x86_64-w64-mingw32-gcc -std=c11 -O1 -Iinclude "c_tests/$name.c" "$built/libnqueens.dll.a" \
            -Wl,-Bstatic -lpthread -o "$scratch/$name.exe"
    done
    x86_64-w64-mingw32-g++ -std=c++17 -Iinclude c_tests/{wrapper,windows}.cpp "$built/libnqueens.dll.a" -static -o "$scratch/wrapper.exe"
    cd "$scratch"
    export WINEPREFIX=$scratch/wine WINEDEBUG=-all
    wineboot --init &>/dev/null
    trap 'wineserver --wait' EXIT
    for name in legacy solver misuse released wrapper; do expect "" wine $name.exe; done
    expect 365596 wine nqueens.exe count 14
    expect "a solution for n = 500" wine nqueens.exe check - < <(wine nqueens.exe find 500)
    head -c 300 "$top/tests/fixtures/format-1-plain.jsonl" >torn
    expect 73712 wine nqueens.exe count 13 --checkpoint torn
    cmp torn "$top/tests/fixtures/format-1-plain.jsonl"
}

# make_for TARGET CARGO-FLAGS MAKE-ARGUMENTS...: runs make with zig as the linker, and BusyBox for the usual tools.
make_for() {
    mkdir -p "$scratch/tools"
    for tool in sh sed awk chmod ln mkdir mktemp rm rmdir cp mv cmp grep sort uniq env od tr dirname basename uname; do
        ln -sf "$(command -v busybox)" "$scratch/tools/$tool"
    done
    # shellcheck disable=SC2016 # The script expands its own arguments.
    printf '#!/bin/sh\n[ "$1" = build ] || exec cargo "$@"\nshift\nexec cargo-zigbuild zigbuild --target %s %s "$@"\n' "$1" "$2" >"$scratch/tools/builder"
    chmod +x "$scratch/tools/builder"
    PATH=$scratch/tools:$PATH CARGO_BUILD_TARGET=$1 make -s CARGO=builder "${@:3}"
}

musl() {
    local prefix=$scratch/musl
    make_for x86_64-unknown-linux-musl "${flags[*]}" install PREFIX="$prefix"
    expect 92 "$prefix/bin/nqueens" count 8
    keeps_to_itself "$prefix/lib/libnqueens.a"
    readelf -d "$prefix/lib/libnqueens.so" | grep -F '[libc.so]' >/dev/null || fail "the library is not for musl"
    [[ -s $prefix/share/man/man1/nqueens.1 ]] || fail "the man page is missing"
    for name in legacy solver hosts guests; do
        CC=musl-gcc library=$prefix/lib compile_c_test $name
        expect "" env LD_LIBRARY_PATH="$prefix/lib" "$scratch/$name"
        python3 -m ziglang cc -target x86_64-linux-musl -static -I"$prefix/include" "c_tests/$name.c" \
            "$prefix/lib/libnqueens.a" -lunwind -o "$scratch/static"
        expect "" "$scratch/static"
    done
}

macos() {
    local prefix=$scratch/macos
    LD=${apple}ld AR=${apple}ar make_for aarch64-apple-darwin "" install PREFIX="$prefix" 2>"$scratch/said" || fail "$(<"$scratch/said")"
    python3 -m ziglang cc -target aarch64-macos -I"$prefix/include" examples/c/queens.c -L"$prefix/lib" -lnqueens -o "$scratch/queens"
    keeps_to_itself "$prefix/lib/libnqueens.a" "${apple}nm"
    python3 -m ziglang cc -target aarch64-macos -I"$prefix/include" examples/c/queens.c "$prefix/lib/libnqueens.a" -o "$scratch/static"
    # A program records the install name of each library that it was linked with.
    grep -qa @rpath/libnqueens.0.dylib "$scratch/queens" || fail "the install name is wrong"
    [[ -f $prefix/lib/libnqueens.0.dylib ]] || fail "nothing has the install name"
}

(windows)
musl
macos
