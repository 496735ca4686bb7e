#!/usr/bin/env bash
# Installs, uninstalls or packs what `make` built. The Makefile sets PREFIX, LIBDIR, DESTDIR and OUT.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^#define NQUEENS_VERSION "\(.*\)"/\1/p' include/nqueens.h)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[[ $LIBDIR == /* || $LIBDIR == "$PREFIX"/* ]] || LIBDIR=$PREFIX/$LIBDIR

# Calls `$1 MODE SOURCE TARGET` for each installed file. The mode of a symbolic link is "link".
each_file() {
    local share=$PREFIX/share page
    "$1" 644 include/nqueens.h "$PREFIX/include/nqueens.h"
    "$1" 755 "$OUT/libnqueens.so" "$LIBDIR/libnqueens.so.$version"
    "$1" link "libnqueens.so.$version" "$LIBDIR/libnqueens.so.0"
    "$1" link libnqueens.so.0 "$LIBDIR/libnqueens.so"
    "$1" 644 "$OUT/libnqueens.a" "$LIBDIR/libnqueens.a"
    "$1" 644 "$work/nqueens.pc" "$LIBDIR/pkgconfig/nqueens.pc"
    "$1" 644 "$work/nqueens-config.cmake" "$LIBDIR/cmake/nqueens/nqueens-config.cmake"
    "$1" 644 "$work/nqueens-config-version.cmake" "$LIBDIR/cmake/nqueens/nqueens-config-version.cmake"
    "$1" 755 "$OUT/nqueens" "$PREFIX/bin/nqueens"
    for page in nqueens nqueens-{solve,count,find,check,merge}; do
        "$1" 644 "$work/$page.1" "$share/man/man1/$page.1"
    done
    "$1" 644 "$work/bash" "$share/bash-completion/completions/nqueens"
    "$1" 644 "$work/zsh" "$share/zsh/site-functions/_nqueens"
    "$1" 644 "$work/fish" "$share/fish/vendor_completions.d/nqueens.fish"
    "$1" 644 LICENSE "$share/doc/nqueens/LICENSE"
}

put() {
    (umask 022 && mkdir -p "$(dirname "$DESTDIR$3")")
    if [[ $1 == link ]]; then ln -sfn "$2" "$DESTDIR$3"; else install -m "$1" "$2" "$DESTDIR$3"; fi
}

remove() {
    rm -f "$DESTDIR$3"
}

install_all() {
    [[ -x $OUT/nqueens ]] || { echo "nothing is built yet: run make first" >&2; exit 1; }
    # The package files find everything from their own place, so the tree may be staged or moved.
    local includedir template template_text shell
    includedir=$(realpath -ms --relative-to="$LIBDIR" "$PREFIX/include")
    for template in packaging/*.in; do
        template_text=$(<"$template")
        template_text=${template_text//@VERSION@/"$version"}
        printf '%s\n' "${template_text//@INCLUDEDIR@/"$includedir"}" >"$work/$(basename "$template" .in)"
    done
    "$OUT/nqueens" manual "$work"
    for shell in bash zsh fish; do "$OUT/nqueens" completions $shell >"$work/$shell"; done
    each_file put
}

case $1 in
install)
    install_all
    ;;
uninstall)
    each_file remove
    for folder in "$LIBDIR/cmake/nqueens" "$PREFIX/share/doc/nqueens"; do
        [[ ! -d $DESTDIR$folder ]] || rmdir --ignore-fail-on-non-empty "$DESTDIR$folder"
    done
    ;;
dist)
    name=libnqueens-$version-$(uname -m)-$(uname -s | tr '[:upper:]' '[:lower:]')
    DESTDIR='' PREFIX=$work/$name LIBDIR=$work/$name/lib
    install_all
    tar -c --exclude=node_modules --exclude=__pycache__ README.md docs examples | tar -x -C "$PREFIX/share/doc/nqueens"
    dist=$(dirname "$OUT")/dist
    mkdir -p "$dist"
    tar -czf "$dist/$name.tar.gz" --owner=0 --group=0 -C "$work" "$name"
    echo "$dist/$name.tar.gz"
    ;;
esac
