#!/bin/sh
# Prints the licences of all the code that a build contains. A crate's come from its own files, and the toolchain's
# from runtime.txt. Add "zig" for a build that zig links.
#
#   notices.sh PACKAGE [TARGET [zig]]
# shellcheck disable=SC2086 # $locked may be empty.
set -eu
locked=${LOCKED---locked}
cd "$(dirname "$0")/.."
package=$1 target=${2:-$(rustc -vV | sed -n 's/^host: //p')} linker=${3:-}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C

heading() {
    printf '\n\n================================================================================\n%s\n\n' "$1"
}

# crates FILE [CARGO-FLAG]: lists the name, version and licence of each. Our own are those with a path in brackets.
crates() {
    cargo tree -q $locked --package "$package" --target "$target" --edges normal,no-proc-macro --prefix none \
        --no-dedupe --format '{p} {l}' ${2:+"$2"} >"$work/tree"
    grep -v '^[^ ]* [^ ]* (/' "$work/tree" | sort -u >"$work/$1"
}

# licences_of FILE [REMARK]
licences_of() {
    while read -r name version licence; do
        # A vendored crate's folder may lack its version.
        folder=$(grep -m 1 "/$name-${version#v}\$" "$work/folders" || grep -m 1 "/$name\$" "$work/folders")
        heading "$name ${version#v}, under $licence${2:-}"
        find "$folder" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copy*' -o -iname 'notice*' -o -iname 'unlicense*' \) |
            sort >"$work/files"
        [ -s "$work/files" ] || { echo "$name has no licence file in $folder" >&2; exit 1; }
        while read -r file; do
            # The long Apache text is the same in most crates.
            sum=$work/$(tr -d '[:space:]' <"$file" | cksum | tr ' ' -)
            if [ -e "$sum" ]; then
                echo "--- ${file##*/} is the same as $(cat "$sum"), above."
            else
                echo "${file##*/} of $name" >"$sum"
                printf -- '--- %s\n\n%s\n\n' "${file##*/}" "$(cat "$file")"
            fi
        done <"$work/files"
    done <"$work/$1"
}

cargo metadata -q $locked --format-version 1 --filter-platform "$target" >"$work/metadata"
grep -o '"manifest_path":"[^"]*"' "$work/metadata" | sed 's/^[^:]*:"//; s|/Cargo.toml"$||' >"$work/folders"
crates all
if [ "$package" = libnqueens ]; then crates library --no-default-features; else cp "$work/all" "$work/library"; fi
sort "$work/library" "$work/all" | uniq -u >"$work/program"

echo "libnqueens is under the MIT licence, in the file LICENSE. This build also contains the code that is named below."
echo "Where a choice of licences is offered, you may take any one of them."
licences_of library
licences_of program " (only in the nqueens program)"

case $target in
wasm*) kinds=wasm ;;
*-windows-*) kinds=native ;;
*) kinds='native|unix' ;;
esac
heading "The standard library of Rust $(rustc --version | cut -d ' ' -f 2), and what else the toolchain links in"
awk -F '|' -v kinds="^(all|$kinds${linker:+|$linker})\$" '$2 ~ kinds { print $1 ", under " $3 "\n    Copyright " $4 }' packaging/runtime.txt
for licence in MIT Apache-2.0 LLVM-exception Unicode-3.0; do
    printf -- '\n--- %s\n\n' "$licence"
    # A distribution's Rust may keep these texts elsewhere.
    cat "$(rustc --print sysroot)/share/doc/rust/licenses/$licence.txt" 2>/dev/null ||
        echo "The text is at https://spdx.org/licenses/$licence.html"
done
