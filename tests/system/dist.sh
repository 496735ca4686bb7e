#!/usr/bin/env bash
# Uses each release archive as someone with no Rust, or with no network, would.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need cargo-zigbuild "cargo-zigbuild and ziglang, with pip"
need qemu-aarch64 "qemu-user"
need aarch64-linux-gnu-gcc "gcc-aarch64-linux-gnu and libc6-dev-arm64-cross"
need cmake "cmake"

# These archives are not optimised, so they go to a folder of their own.
build_quickly
# dist SOURCES FOLDER. MINIMUM_RUST is the sysroot of a Rust that has the aarch64 target, if the usual one lacks it.
dist() {
    PATH=${MINIMUM_RUST:+$MINIMUM_RUST/bin:}$PATH CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc \
        make -s -C "$1" dist OUT="$2/release"
}
sources=$(snapshot) && sources=${sources#file://}
dist "$sources" "$scratch/first" >"$scratch/archives"
(cd "$scratch/first/dist" && sha256sum --quiet --check SHA256SUMS)
expect 3 grep -c . "$scratch/first/dist/SHA256SUMS"
while read -r archive; do tar -xzf "$archive" -C "$scratch"; done <"$scratch/archives"

# Another clone, made later by someone with other habits, gives the same bytes.
if [[ -n ${REBUILD_ARCHIVES:-} ]]; then
    (umask 077 && git clone -q "$sources" "$scratch/clone" && TZ=Asia/Tokyo dist "$scratch/clone" "$scratch/second" >/dev/null)
    diff "$scratch"/{first,second}/dist/SHA256SUMS || fail "two runs gave different archives"
else
    echo "The archives were built once. With REBUILD_ARCHIVES=yes, a second build must give the same bytes."
fi
cd "$scratch"

for machine in x86_64 aarch64; do
    tree=$(echo "$scratch"/libnqueens-*-$machine-linux)
    [[ $machine == x86_64 ]] && runner=(env) || runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
    for file in "$tree/lib/libnqueens.so" "$tree/bin/nqueens"; do
        readelf -dV "$file" >needs
        if grep libgcc_s needs; then fail "$file needs libgcc_s"; fi
        expect GLIBC_2.17 tail -n 1 <({ grep -o 'GLIBC_[0-9.]*' needs && echo GLIBC_2.17; } | sort -V)
    done
    expect 92 "${runner[@]}" "$tree/bin/nqueens" count 8
    [[ -s $tree/share/man/man1/nqueens.1 ]] || fail "the $machine archive has no manual"
    has_native_notices "$tree/share/doc/nqueens/NOTICES.txt"
    keeps_to_itself "$tree/lib/libnqueens.a"
    readelf -n "$tree/lib/libnqueens.so" | grep 'Build ID' >/dev/null || fail "the $machine library has no build id"
    if grep -rlF -e "$HOME/." -e "$scratch" "$tree"; then fail "those files name a folder of this machine"; fi
    for link in "" --static; do
        PKG_CONFIG_PATH=$tree/lib/pkgconfig pkg-config $link --cflags --libs nqueens |
            xargs $machine-linux-gnu-gcc ${link:+-static} -o queens "$tree/share/doc/nqueens/examples/c/queens.c"
        LD_LIBRARY_PATH=$tree/lib expect "$EXAMPLE_OUTPUT" "${runner[@]}" ./queens
    done
done

tree=$(echo "$scratch"/libnqueens-*-x86_64-linux)
cc "$top/c_tests/old_caller.c" -L"$tree/lib" -lnqueens -lm -o caller
LD_LIBRARY_PATH=$tree/lib prints_the_legacy_s_boards ./caller

# Each link in the packed manual leads to a packed file.
grep -roE --include='*.md' '\]\([^)#:]+[)#]' "$tree/share/doc" | sed -E 's|[^/]*:\]\((.*).$|\1|' >links
grep -q 'include/nqueens.hpp$' links || fail "the links could not be listed"
xargs ls -d <links >/dev/null

# CMake's build and install run make's. The empty home has no crate, and none may be fetched.
export CARGO_HOME=$scratch/empty CARGO_NET_OFFLINE=true CARGO_TERM_QUIET=true
cmake -S libnqueens-*-src -B build >/dev/null
cmake --build build >/dev/null
cmake --install build --prefix installed >/dev/null
expect 92 installed/bin/nqueens count 8
cmake -S "$top/examples" -B user -DCMAKE_PREFIX_PATH="$scratch/installed" >/dev/null
diff <(find "$PWD/installed" ! -type d | sort) <(sort build/install_manifest.txt) || fail "the manifest is wrong"
cmake build -DCMAKE_INSTALL_{BINDIR=games,INCLUDEDIR=/opt/headers,LIBDIR=lib64} >/dev/null
DESTDIR=stage cmake --install build --prefix / --strip >/dev/null
is_stripped stage/{games/nqueens,lib64/libnqueens.so}
ls stage/{games/nqueens,opt/headers/nqueens.h,lib64/libnqueens.a} >/dev/null

# A parent project keeps its own folders.
for adds in "" "add_subdirectory($(echo "$scratch"/libnqueens-*-src) nqueens)"; do
    mkdir -p parent && rm -rf parent/build
    # shellcheck disable=SC2016 # CMake expands them.
    printf '%s\n' 'cmake_minimum_required(VERSION 3.18)' 'project(parent C)' "$adds" 'include(GNUInstallDirs)' \
        'message("${CMAKE_INSTALL_LIBDIR} ${CMAKE_INSTALL_DOCDIR}")' >parent/CMakeLists.txt
    cmake -S parent -B parent/build -DCMAKE_INSTALL_PREFIX=/usr -DNQUEENS_INSTALL=ON --no-warn-unused-cli 2>>folders >/dev/null
done
expect 1 wc -l < <(uniq folders)
