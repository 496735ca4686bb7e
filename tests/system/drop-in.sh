#!/usr/bin/env bash
# Relinks an old C and an old C++ program against the installed libraries, which must change nothing else in them.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need pkg-config "pkg-config"
need cmake "cmake"

make -s install PREFIX="$scratch/prefix"
cd "$scratch"
lib=$scratch/prefix/lib
export PKG_CONFIG_PATH=$lib/pkgconfig LD_LIBRARY_PATH=$lib
keeps_to_itself "$lib/libnqueens.a"
cp "$top/c_tests/old_caller.c" caller.c
cp caller.c caller.cpp

for compile in "cc -std=c89 caller.c" "c++ -std=c++98 caller.cpp"; do
    for link in "" --static; do
        pkg-config $link --libs nqueens | xargs sh -c "$compile ${link:+-static} -Wl,--fatal-warnings \"\$@\" -lm -o program" -
        prints_the_legacy_s_boards ./program
    done
done

cat >CMakeLists.txt <<'CMAKE'
cmake_minimum_required(VERSION 3.18)
project(old C CXX)
set(CMAKE_CXX_STANDARD 98)
find_package(nqueens REQUIRED)
foreach(kind nqueens static)
  foreach(language c cpp)
    add_executable(${kind}_${language} caller.${language})
    target_link_libraries(${kind}_${language} PRIVATE nqueens::${kind} m)
  endforeach()
endforeach()
CMAKE
cmake -S . -B build -DCMAKE_PREFIX_PATH="$scratch/prefix" >/dev/null
cmake --build build >/dev/null
for program in build/{nqueens,static}_{c,cpp}; do
    prints_the_legacy_s_boards "$program"
    [[ $program == */nqueens_* ]] && links=1 || links=0
    [[ $(readelf -d "$program" | grep -c libnqueens) == "$links" ]] || fail "$program is linked the wrong way"
done
(($(stat -c %s build/static_c) < 750000)) || fail "nqueens::static keeps what is unused"
strip build/static_c
(($(stat -c %s build/static_c) < 650000)) || fail "a stripped static caller has $(stat -c %s build/static_c) bytes"
pkg-config --static --libs-only-other --libs-only-l nqueens | sed 's/-lnqueens//' | xargs cc -o program caller.c "$lib/libnqueens.a"
(($(stat -c %s program) < 750000)) || fail "a static link through pkg-config keeps what is unused"

# Packagers run ranlib again.
cp "$lib/libnqueens.a" indexed.a && ranlib indexed.a
cc caller.c indexed.a -lm -o program
prints_the_legacy_s_boards ./program

# A program may keep a C++ function of the legacy's name, such as one that calls ours.
echo 'namespace ours { extern "C" char ***solveNQueens(int, int *); }
    char ***solveNQueens(int n, int *size) { return ours::solveNQueens(n, size); }' >bridge.cpp
for ours in "$lib"/libnqueens.{a,so}; do
    c++ -std=c++98 caller.cpp bridge.cpp "$ours" -o program
    prints_the_legacy_s_boards ./program
done

# Another Rust archive links before ours and after it, and can still catch its own panics.
# rust_archive FUNCTION RUSTC-FLAGS...: the function returns 1 if it catches a panic.
rust_archive() {
    echo "#[unsafe(no_mangle)] pub extern \"C\" fn $1() -> i32 {
        std::panic::catch_unwind(|| std::panic::resume_unwind(Box::new(0))).is_err().into() }" >other.rs
    rustc --crate-type staticlib other.rs -o other.a "${@:2}"
}
echo 'int other(void), nqueens_size(void *); int main(void) { return other() != 1 || nqueens_size(0) != 0; }' >both.c
for lto in no yes; do
    rust_archive other -O -Clto=$lto
    for archives in "indexed.a other.a" "other.a indexed.a"; do
        # shellcheck disable=SC2086 # They are two files.
        cc both.c $archives -lm -o program
        expect "" ./program
    done
done

# Our own panics must be caught too, and no call provokes one. So a stand-in goes the way of our archive, by each linker.
# Gold cannot make the archive, so another takes its place.
rust_archive nqueens_size -O
echo 'int nqueens_size(void); int main(void) { return nqueens_size() != 1; }' >panics.c
for linker in ld ld.gold "$(dirname "$(rustc --print target-libdir)")/bin/rust-lld -flavor gnu"; do
    LD=$linker "$top/packaging/archive.sh" other.a stand-in.a
    cc panics.c stand-in.a -Wl,--gc-sections -o program
    expect "" ./program
done
