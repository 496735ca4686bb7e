#!/bin/sh
# Writes the release archives and SHA256SUMS, and prints the archives' paths. The Makefile sets CARGO and OUT.
# With the same commit and the same tools, every run gives the same bytes.
set -eu
cd "$(dirname "$0")/.."
umask 022

version=$(sed -n 's/^#define NQUEENS_VERSION "\(.*\)"/\1/p' include/nqueens.h)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target=$(dirname "$OUT")
mkdir -p "$target/dist"
host=$(rustc -vV | sed -n 's/^host: //p')
machine=$(uname -m) system=$(uname -s | tr '[:upper:]' '[:lower:]')
tar=$(command -v gtar || echo tar)
"$tar" --version | grep -q GNU || { echo "this needs GNU tar, which can sort a folder and fix its dates" >&2; exit 1; }
# Every packed file gets the commit's date. In an unpacked source archive, Cargo.toml has it.
if [ -e .git ]; then date=@$(git log -1 --format=%ct); else date=./Cargo.toml; fi
[ -z "${SOURCE_DATE_EPOCH:-}" ] || date=@$SOURCE_DATE_EPOCH

pack() {
    "$tar" -cf "$work/packed" --format=gnu --sort=name --mtime="$date" --owner=0 --group=0 --numeric-owner --mode=u+w,go=rX -C "$work" "$1"
    gzip -n <"$work/packed" >"$target/dist/$1.tar.gz"
    (cd "$target/dist" && "$(command -v sha256sum || command -v gsha256sum)" "$1.tar.gz") >>"$work/sums"
    echo "$target/dist/$1.tar.gz"
}

# copy_sources FOLDER [PATH...]: leaves out whatever a build or an editor has put among them.
copy_sources() {
    into=$1 && shift
    if [ -e .git ]; then git ls-files -z "$@"; else find "$@" -type f -print0; fi >"$work/files"
    "$tar" -cf "$work/copied" --null -T "$work/files"
    "$tar" -xf "$work/copied" -C "$into"
}

# With every crate that it needs, so that it builds with no network.
source_archive() {
    tree=$work/libnqueens-$version-src
    mkdir -p "$tree/.cargo"
    copy_sources "$tree"
    (cd "$tree" && "$CARGO" vendor --locked >"$work/config" 2>"$work/said") || { cat "$work/said" >&2; exit 1; }
    mv "$work/config" "$tree/.cargo/config.toml"
    pack "${tree##*/}"
}

# binary_archive PLATFORM RUST-TARGET [zig]: zig links against the symbols of an old glibc, and brings an unwinder in place
# of libgcc_s. The program for this machine writes the man pages of all, so it must be built first.
binary_archive() {
    tree=$work/libnqueens-$version-$1 triple=$2 linker=${3:-} built=$target/portable/$2/release
    if [ -n "$linker" ]; then
        # A linker that is set for the target would take the place of zig.
        set -- env -u "CARGO_TARGET_$(echo "$triple" | tr '[:lower:]-' '[:upper:]_')_LINKER" cargo-zigbuild zigbuild --target "$triple.2.17"
    else
        set -- "$CARGO" build --target "$triple"
    fi
    packaging/without-paths.sh "$@" -q --release --locked --target-dir "$target/portable" --config 'profile.release.strip="debuginfo"'
    packaging/archive.sh "$built/libnqueens.a" "$built/libnqueens.a" "$triple"
    packaging/notices.sh libnqueens "$triple" "$linker" >"$built/NOTICES.txt"
    [ "$triple" != "$host" ] || export NATIVE_PROGRAM="$built/nqueens"
    RELOCATABLE=yes OUT=$built DESTDIR='' prefix=$tree libdir=$tree/lib bindir=$tree/bin includedir=$tree/include datadir=$tree/share \
        mandir=$tree/share/man docdir=$tree/share/doc/nqueens packaging/install.sh install
    copy_sources "$tree/share/doc/nqueens" README.md CHANGELOG.md CONTRIBUTING.md docs examples
    # The manual links to the headers.
    ln -s ../../../include "$tree/share/doc/nqueens/include"
    pack "${tree##*/}"
}

if [ -e .git ]; then source_archive; else echo "there is no source archive, as this is no git checkout" >&2; fi
if [ -n "${CARGO_BUILD_TARGET:-}" ] || [ "$system" != linux ]; then
    binary_archive "${CARGO_BUILD_TARGET:-$machine-$system}" "${CARGO_BUILD_TARGET:-$host}"
elif command -v cargo-zigbuild >/dev/null; then
    for cpu in $(printf '%s\n' "$machine" x86_64 aarch64 | awk '!seen[$0]++'); do
        if [ -d "$(rustc --print target-libdir --target "$cpu-unknown-linux-gnu")" ]; then
            binary_archive "$cpu-linux" "$cpu-unknown-linux-gnu" zig
        else
            echo "there is no archive for $cpu, as Rust lacks the target $cpu-unknown-linux-gnu" >&2
        fi
    done
else
    echo "cargo-zigbuild is missing, so the archive is only for systems as new as this one" >&2
    binary_archive "$machine-$system" "$host"
fi
sort -k 2 "$work/sums" >"$target/dist/SHA256SUMS"
