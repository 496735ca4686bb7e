#!/bin/sh
# Makes the static library that users link, from the one that cargo built. The two paths may be the same.
#
#   archive.sh CARGO-ARCHIVE OUTPUT [RUST-TARGET]
#
# Cargo's archive has all of Rust's runtime as global names, among them `sqrt` and much else of libm. Those would replace
# the host's own, and clash with any other Rust archive. So this merges what the exports need into one object, nqueens.o,
# in which only they are global. LD, OBJCOPY and AR name the target's tools, if the guesses below are wrong.
# shellcheck disable=SC2086 # A tool may come with options, and $roots is a list of them.
set -eu
input=$1 output=$2 target=${3:-$(rustc -vV | sed -n 's/^host: //p')}
cpu=${target%%-*}
work=$(mktemp -d)
trap 'rm -rf "$work" "$output.part"' EXIT

fail() {
    echo "cannot make the static library for $target: $1" >&2
    exit 1
}

# tool NAME: the one that goes with cargo's linker for the target, or else the one for its CPU, or else this machine's.
tool() {
    linker=$(env | sed -n "s/^CARGO_TARGET_$(echo "$target" | tr '[:lower:].-' '[:upper:]__')_LINKER=//p")
    for name in "$("${linker:-false}" -print-prog-name="$1" 2>/dev/null | grep /)" "$cpu-linux-gnu-$1"; do
        if [ -n "$name" ] && command -v "$name"; then return; fi
    done
    echo "$1"
}

# A program may have its own C++ function of this name, and still use the rest of the library. So ours is weak.
mangled=_Z12solveNQueensiPi

# merge_with LINKER. A group left in place could lose its contents to another archive's group of the same name.
merge_with() {
    ld=$1
    case $cpu in i?86) ld="$ld -m elf_i386" ;; esac
    # LLVM's linker would also drop the tables by which a panic is caught.
    case $($ld --version 2>&1) in "GNU ld"*) ld="$ld --gc-sections" ;; esac
    $ld -r --force-group-allocation $roots "$input" -o "$work/all.o" 2>>"$work/said"
}

elf() {
    # Gold, mold and lld before 19 lack that option. Rust may have a newer lld of its own.
    merge_with "${LD:-$(tool ld)}" || merge_with "$(tool ld.bfd)" || merge_with ld.lld ||
        merge_with "$(dirname "$(rustc --print target-libdir)")/bin/rust-lld -flavor gnu" ||
        fail "no linker could merge it. That takes GNU ld, or lld 19 or later; set LD to one. They said: $(cat "$work/said")"
    # A build that has kept its debug information keeps it here too.
    [ "${CARGO_PROFILE_RELEASE_STRIP:-}" = none ] && strip= || strip=--strip-unneeded
    ${OBJCOPY:-$(tool objcopy)} $strip --keep-global-symbols="$work/exports" --weaken-symbol=$mangled \
        -R .llvmbc -R .llvmcmd -R .llvm_addrsig "$work/all.o" "$work/nqueens.o" &&
        ${AR:-$(tool ar)} rcsD "$work/libnqueens.a" "$work/nqueens.o"
}

# Apple has no objcopy, so Rust's own removes the bitcode.
mach_o() {
    case $cpu in aarch64) cpu=arm64 ;; esac
    libraries=$(rustc --print sysroot)/lib
    ${LD:-ld} -r -S -arch $cpu $roots -exported_symbols_list "$work/exports" "$input" -o "$work/all.o" &&
        LD_LIBRARY_PATH=$libraries DYLD_LIBRARY_PATH=$libraries "$(dirname "$(rustc --print target-libdir)")/bin/rust-objcopy" \
            --weaken-symbol=_$mangled -R __LLVM,__bitcode -R __LLVM,__cmdline "$work/all.o" "$work/nqueens.o" &&
        ZERO_AR_DATE=1 ${AR:-ar} rcs "$work/libnqueens.a" "$work/nqueens.o"
}

case $target in
*-windows-*) fail "Windows is built with cargo alone; see docs/installing.md" ;;
*-apple-*) format=mach_o start=_ ;;
*) format=elf start= ;;
esac
sed "s/ .*//; s/^/$start/" "$(dirname "$0")/exports.txt" >"$work/exports"
roots=$(sed 's/^/-u /' "$work/exports")
$format || fail "install that target's ld, objcopy and ar, or set LD, OBJCOPY and AR to them"

# An unchanged file keeps its date, so that nothing is linked again.
if ! cmp -s "$work/libnqueens.a" "$output"; then
    cp "$work/libnqueens.a" "$output.part"
    mv -f "$output.part" "$output"
fi
