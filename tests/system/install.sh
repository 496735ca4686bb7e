#!/usr/bin/env bash
# Installs, builds against it in every way, and uninstalls.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need pkg-config "pkg-config"
need cmake "cmake"
need man "man-db"
[[ $("${OLD_PKG_CONFIG:-false}" --version) == 0.29* ]] || fail "install pkg-config 0.29, and set OLD_PKG_CONFIG to its path"

prefix="$scratch/moved here"
make -s install DESTDIR="$scratch/stage" PREFIX="$prefix" LIBDIR="$prefix/lib/deep"
mv "$scratch/stage$prefix" "$prefix"
lib=$prefix/lib/deep

strip -o "$scratch/stripped.so" "$lib/libnqueens.so"
(($(stat -c %s "$scratch/stripped.so") < 2500000)) || fail "the stripped library is not under 2.5 MB"
readelf -d "$lib/libnqueens.so" >"$scratch/dynamic"
readelf -n "$lib/libnqueens.so" | grep 'Build ID' >/dev/null || fail "the library has no build id"
grep -q 'SONAME.*\[libnqueens.so.0\]' "$scratch/dynamic" || fail "the soname is wrong"
if grep NEEDED "$scratch/dynamic" | grep -vE '\[(libc|libgcc_s|ld-linux[^.]*)\.so'; then fail "it needs more than libc and libgcc_s"; fi

if readelf -d "$prefix/bin/nqueens" | grep libnqueens; then fail "the program has the library's soname"; fi
expect 92 "$prefix/bin/nqueens" count 8
# page_shows NAME PATTERN...
page_shows() {
    MANWIDTH=200 man --warnings -M "$prefix/share/man" "$1" >"$scratch/page" 2>"$scratch/said"
    expect "" cat "$scratch/said"
    for pattern in "${@:2}" '^libnqueens [0-9]'; do grep -q -- "$pattern" "$scratch/page" || fail "man $1 lacks $pattern"; done
}
page_shows nqueens-count 'nqueens count <N|FILE> \[--place <R,C>]' '^EXAMPLES' '^ *nqueens count 16 --unique$'
page_shows nqueens '^EXIT STATUS' 'nqueens-merge(1)'
for name in solveNQueens{,LeetCode,Compact} freeNQueens{,Compact}; do page_shows "$name" "[ *]$name(" ENOMEM; done
bash -c 'source "$1"; complete -p nqueens' - "$prefix/share/bash-completion/completions/nqueens" >/dev/null

export PKG_CONFIG_PATH=$lib/pkgconfig
expect "nqueens $(pkg-config --modversion nqueens)" "$prefix/bin/nqueens" --version
for source in c/queens.c cpp/queens.cpp; do
    [[ $source == *.c ]] && compiler=${CC:-cc} || compiler=${CXX:-c++}
    # pkg-config escapes the space for a shell, and xargs reads it as one would.
    pkg-config --cflags --libs nqueens | xargs "$compiler" -o "$scratch/shared" "examples/$source"
    expect "$EXAMPLE_OUTPUT" env LD_LIBRARY_PATH="$lib" "$scratch/shared"
    pkg-config --static --cflags --libs nqueens | xargs "$compiler" -static -o "$scratch/static" "examples/$source"
    expect "$EXAMPLE_OUTPUT" "$scratch/static"
done

# A tree that was moved, with a libdir of two levels as on Debian.
expect "-I/moved/include -L/moved/lib/deep -lnqueens" xargs < <(pkg-config --define-variable=prefix=/moved --cflags --libs nqueens)

# Some builds of pkg-config guess the prefix unless they are told not to. Those of Linux distributions never do.
"$OLD_PKG_CONFIG" --dont-define-prefix --cflags --libs nqueens | xargs "${CC:-cc}" -o "$scratch/shared" examples/c/queens.c

# The examples ask for no C++ standard themselves.
cmake -S examples -B "$scratch/examples" -Dnqueens_DIR="$lib/cmake/nqueens" -DCMAKE_CXX_STANDARD=11 >/dev/null
cmake --build "$scratch/examples" >/dev/null
for program in "$scratch"/examples/queens_{c,cpp}; do expect "$EXAMPLE_OUTPUT" "$program"; done

# found VERSIONS POINTER-SIZE: whether find_package takes the library.
found() {
    rm -rf "$scratch/asks" && mkdir "$scratch/asks"
    printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(asks NONE)' "set(CMAKE_SIZEOF_VOID_P $2)" \
        "find_package(nqueens $1 REQUIRED)" >"$scratch/asks/CMakeLists.txt"
    cmake -S "$scratch/asks" -B "$scratch/asks/build" -Dnqueens_DIR="$lib/cmake/nqueens" &>/dev/null && echo yes || echo no
}
version=$(pkg-config --modversion nqueens)
for versions in "" 0.1 0.2 "$version EXACT" "0.0.1...$version" "0.1...<99"; do expect yes found "$versions" 8; done
for versions in 99 "0.0.1 EXACT" 0.0.1...0.0.9 "0.0.1...<$version" 98...99; do expect no found "$versions" 8; done
expect no found 0.1 4

# Every crate in cargo's own archive has its notice, and so has no other part of the standard library.
notices=$prefix/share/doc/nqueens/NOTICES.txt
has_native_notices "$notices"
ar t "$release/deps/libnqueens.a" | sed -n 's/^\([a-z0-9_]*\)-[0-9a-f]*\.\1\..*/\1/p' | sort -u >"$scratch/linked"
grep -qx addr2line "$scratch/linked" || fail "the crates of the archive could not be listed"
expect "" comm -23 <(grep -vE '^(nqueens|rustc_std_workspace)' "$scratch/linked") \
    <(sed -n 's/^\([a-z0-9_-]*\)\( [0-9][^ ]*\)\{0,1\}, under .*/\1/p' "$notices" | tr - _ | sort -u)
expect "" comm -13 "$scratch/linked" <(sed -n 's/^\([a-z0-9_-]*\), under .*/\1/p' "$notices" | tr - _ | sort -u)

# A shell such as dash or fish passes the tilde on.
mkdir "$scratch/home"
# shellcheck disable=SC2088 # That is the point.
at_home=(env HOME="$scratch/home" make -s CARGO=none 'PREFIX=~/a prefix')
"${at_home[@]}" install-strip AR='env ar' STRIP='strip -p'
prefix="$scratch/home/a prefix"
[[ ! -e '~' ]] || fail "there is a folder named ~"
cmake -S examples -B "$scratch/found" -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
is_stripped "$prefix"/{bin/nqueens,lib/libnqueens.so}
expect 92 "$prefix/bin/nqueens" count 8

# A copy that fails, as on a full disk, fails the installation and leaves the files that were there.
before=$(find "$prefix" -type f -exec cksum {} + | sort)
if (trap '' XFSZ && ulimit -f 1000 && "${at_home[@]}" install 2>/dev/null); then fail "a failed copy went unnoticed"; fi
expect "$before" sort <(find "$prefix" -type f -exec cksum {} +)
"${at_home[@]}" uninstall
expect "" find "$prefix" ! -type d -o -name '*nqueens*'

gnu=(DESTDIR="$scratch/gnu" prefix=/usr libdir=/usr/lib64 bindir=/usr/games includedir=/usr/include/nq mandir=/usr/man)
make -s install "${gnu[@]}"
ls "$scratch"/gnu/usr/{lib64/libnqueens.a,games/nqueens,include/nq/nqueens_ffi.h,man/man1/nqueens.1} >/dev/null
export PKG_CONFIG_PATH=$scratch/gnu/usr/lib64/pkgconfig
for tool in pkg-config "$OLD_PKG_CONFIG"; do
    flags=(env PKG_CONFIG_SYSTEM_INCLUDE_PATH=/usr/include/nq PKG_CONFIG_SYSTEM_LIBRARY_PATH=/usr/lib64 "$tool" --dont-define-prefix --cflags --libs nqueens)
    expect -lnqueens xargs < <("${flags[@]}")
    expect "-I/sys/usr/include/nq -L/sys/usr/lib64 -lnqueens" xargs < <(PKG_CONFIG_SYSROOT_DIR=/sys "$tool" --dont-define-prefix --cflags --libs nqueens)
done
make -s uninstall "${gnu[@]}"
expect "" find "$scratch/gnu" ! -type d
# shellcheck disable=SC2016 # make expands it.
expect elsewhere/release env -u CARGO_TARGET_DIR CARGO_BUILD_TARGET_DIR=elsewhere make -s --eval 'show: ; @echo $(OUT)' show
