#!/bin/sh
# Writes the release archives, and prints their paths, this machine's last. The Makefile sets CARGO and OUT.
set -eu
cd "$(dirname "$0")/.."

version=$(sed -n 's/^#define NQUEENS_VERSION "\(.*\)"/\1/p' include/nqueens.h)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
target=$(dirname "$OUT")
mkdir -p "$target/dist"
machine=$(uname -m) system=$(uname -s | tr '[:upper:]' '[:lower:]')

pack() {
    if tar --version | grep -q GNU; then owner='--owner=0 --group=0'; else owner=; fi
    # shellcheck disable=SC2086 # They are two options, or none.
    tar -czf "$target/dist/$1.tar.gz" $owner -C "$work" "$1"
    echo "$target/dist/$1.tar.gz"
}

# With every crate that it needs, so that it builds with no network.
source_archive() {
    tree=$work/libnqueens-$version-src
    mkdir -p "$tree/.cargo"
    git ls-files -z | tar -cf - --null -T - | tar -xf - -C "$tree"
    (cd "$tree" && "$CARGO" vendor --locked >"$work/config" 2>"$work/said") || { cat "$work/said" >&2; exit 1; }
    mv "$work/config" "$tree/.cargo/config.toml"
    pack "${tree##*/}"
}

# binary_archive PLATFORM BUILD-FOLDER [RUST-TARGET]
binary_archive() {
    tree=$work/libnqueens-$version-$1
    RELOCATABLE=yes OUT=$2 DESTDIR='' prefix=$tree libdir=$tree/lib bindir=$tree/bin includedir=$tree/include datadir=$tree/share \
        mandir=$tree/share/man docdir=$tree/share/doc/nqueens packaging/install.sh install
    packaging/notices.sh libnqueens "${3:-${CARGO_BUILD_TARGET:-}}" >"$tree/share/doc/nqueens/NOTICES.txt"
    tar -cf - --exclude=node_modules --exclude=__pycache__ --exclude=web/libnqueens README.md CHANGELOG.md CONTRIBUTING.md docs examples |
        tar -xf - -C "$tree/share/doc/nqueens"
    pack "${tree##*/}"
}

# zig links against the symbols of an old glibc, and brings an unwinder in place of libgcc_s.
portable_archive() {
    triple=$1-unknown-linux-gnu
    if [ ! -d "$(rustc --print target-libdir --target "$triple")" ]; then
        echo "there is no archive for $1, as Rust lacks the target $triple" >&2
        return
    fi
    # A linker that is set for the target would take the place of zig.
    env -u "CARGO_TARGET_$(echo "$triple" | tr '[:lower:]-' '[:upper:]_')_LINKER" \
        cargo-zigbuild zigbuild -q --release --locked --target "$triple.2.17" --target-dir "$target/portable" \
        --config 'profile.release.strip="debuginfo"'
    NATIVE_PROGRAM=$OUT/nqueens binary_archive "$1-linux" "$target/portable/$triple/release" "$triple"
}

if [ -e .git ]; then source_archive; else echo "there is no source archive, as this is no git checkout" >&2; fi
if [ -n "${CARGO_BUILD_TARGET:-}" ] || [ "$system" != linux ]; then
    binary_archive "${CARGO_BUILD_TARGET:-$machine-$system}" "$OUT"
elif command -v cargo-zigbuild >/dev/null; then
    for other in x86_64 aarch64; do [ $other = "$machine" ] || portable_archive $other; done
    portable_archive "$machine"
else
    echo "cargo-zigbuild is missing, so the archive is only for systems as new as this one" >&2
    binary_archive "$machine-$system" "$OUT"
fi
