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
grep -q 'SONAME.*\[libnqueens.so.0\]' "$scratch/dynamic" || fail "the soname is wrong"
if grep NEEDED "$scratch/dynamic" | grep -vE '\[(libc|libgcc_s|ld-linux[^.]*)\.so'; then fail "it needs more than libc and libgcc_s"; fi

if readelf -d "$prefix/bin/nqueens" | grep libnqueens; then fail "the program has the library's soname"; fi
expect 92 "$prefix/bin/nqueens" count 8
man -M "$prefix/share/man" nqueens-count | grep checkpoint >/dev/null || fail "the man page lacks an option"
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

# Some builds of pkg-config guess the prefix unless they are told not to. Those of Linux distributions never do.
"$OLD_PKG_CONFIG" --dont-define-prefix --cflags --libs nqueens | xargs "${CC:-cc}" -o "$scratch/shared" examples/c/queens.c

for kind in nqueens static small; do
    cmake -S examples -B "$scratch/$kind.build" -Dnqueens_DIR="$lib/cmake/nqueens" -DLIBRARY=nqueens::$kind >/dev/null
    cmake --build "$scratch/$kind.build" >/dev/null
    for program in "$scratch/$kind.build"/queens_{c,cpp}; do
        expect "$EXAMPLE_OUTPUT" "$program"
        [[ $kind == nqueens ]] && links=1 || links=0
        [[ $(readelf -d "$program" | grep -c libnqueens) == "$links" ]] || fail "$program is linked the wrong way"
    done
done

echo 'char ***solveNQueens(int, int *); int main(void) { int size; return !solveNQueens(4, &size); }' >"$scratch/legacy.c"
pkg-config --static --libs-only-other --libs-only-l nqueens | sed 's/-lnqueens//' | xargs "${CC:-cc}" -o "$scratch/legacy" "$scratch/legacy.c" "$lib/libnqueens.a"
(($(stat -c %s "$scratch/legacy") < 750000)) || fail "a static link through pkg-config keeps what is unused"
(($(stat -c %s "$scratch/static.build/queens_c") < 1400000)) || fail "nqueens::static keeps what is unused"
(($(stat -c %s "$scratch/small.build/queens_c") < 1100000)) || fail "nqueens::small is not small"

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

echo '#[unsafe(no_mangle)] pub extern "C" fn other() { println!("{:?}", vec![1]) }' >"$scratch/other.rs"
rustc --crate-type staticlib "$scratch/other.rs" -o "$scratch/libother.a"
"${CC:-cc}" -I"$prefix/include" examples/c/queens.c -u other "$lib/libnqueens.a" "$scratch/libother.a" -lm -o "$scratch/both"
expect "$EXAMPLE_OUTPUT" "$scratch/both"

prefix="$scratch/a prefix"
make -s install PREFIX="$prefix"
cmake -S examples -B "$scratch/found" -DCMAKE_PREFIX_PATH="$prefix" >/dev/null
make -s uninstall PREFIX="$prefix"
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
expect "$scratch/gnu/usr/include/nq" realpath "$(pkg-config --define-prefix --variable=includedir nqueens)"
expect /opt/lib64 pkg-config --define-variable=prefix=/opt --variable=libdir nqueens
make -s uninstall "${gnu[@]}"
expect "" find "$scratch/gnu" ! -type d
# shellcheck disable=SC2016 # make expands it.
expect elsewhere/release env -u CARGO_TARGET_DIR CARGO_BUILD_TARGET_DIR=elsewhere make -s --eval 'show: ; @echo $(OUT)' show
