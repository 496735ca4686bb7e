#!/bin/sh
# Prints the licences of all the code that a build contains, from each crate's own files and from Rust's.
#
#   notices.sh PACKAGE [TARGET]
set -eu
cd "$(dirname "$0")/.."
package=$1 target=${2:-$(rustc -vV | sed -n 's/^host: //p')}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

heading() {
    printf '\n\n================================================================================\n%s\n\n' "$1"
}

cargo metadata -q --locked --format-version 1 --filter-platform "$target" >"$work/metadata"
grep -o '"manifest_path":"[^"]*"' "$work/metadata" | sed 's/^[^:]*:"//; s|/Cargo.toml"$||' >"$work/folders"
cargo tree -q --locked --package "$package" --target "$target" --edges normal,no-proc-macro --prefix none \
    --no-dedupe --format '{p} {l}' >"$work/crates"

echo "libnqueens is under the MIT licence, in the file LICENSE. This build also contains the code that is named below."
echo "Where a choice of licences is offered, you may take any one of them."

# Our own crates are those with a path in brackets. A vendored crate's folder may lack its version.
grep -v '^[^ ]* [^ ]* (/' "$work/crates" | sort -u | while read -r name version licence; do
    folder=$(grep -m 1 "/$name-${version#v}\$" "$work/folders" || grep -m 1 "/$name\$" "$work/folders")
    heading "$name ${version#v}, under $licence"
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
done

docs=${RUST_NOTICES:-$(rustc --print sysroot)/share/doc/rust}
[ -f "$docs/COPYRIGHT-library.html" ] ||
    { echo "Rust's COPYRIGHT-library.html is not in $docs; set RUST_NOTICES to its folder" >&2; exit 1; }
heading "The standard library of $(rustc --version), under MIT OR Apache-2.0"
sed -e 's/<[^>]*>//g; s/^ *//; /^$/d' -e "s/&#34;/\"/g; s/&#39;/'/g; s/&#60;/</g; s/&#62;/>/g; s/&#38;/\&/g" \
    -e "s/&quot;/\"/g; s/&#x27;/'/g; s/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g" "$docs/COPYRIGHT-library.html"
for licence in MIT Apache-2.0 Unicode-3.0 LLVM-exception; do
    printf -- '\n--- %s\n\n' "$licence"
    cat "$docs/licenses/$licence.txt"
done
