#!/bin/sh
# Installs or uninstalls what `make` built; install-lib leaves out the program. The Makefile sets OUT, DESTDIR, prefix and the other folders.
# With STRIPPED set, the program and the shared library lose their symbols.
# With RELOCATABLE set, nqueens.pc finds the tree from its own place. MANIFEST names a file that gets each installed path.
# It keeps to what BusyBox and macOS have.
# shellcheck disable=SC2015 # fail is meant for either test.
set -eu
cd "$(dirname "$0")/.."

version=$(sed -n 's/^#define NQUEENS_VERSION "\(.*\)"/\1/p' include/nqueens.h)
work=$(mktemp -d)
part=
trap 'rm -rf "$work" ${part:+"$part"}' EXIT
: "${prefix?}" "${libdir:?}" "${bindir:?}" "${includedir:?}" "${datadir:?}" "${mandir:?}" "${docdir:?}"

fail() {
    echo "$1" >&2
    exit 1
}

# Most shells leave the tilde of PREFIX=~/.local as it is.
for name in DESTDIR prefix libdir bindir includedir datadir mandir docdir; do
    folder=$(eval "printf %s \"\${$name:-}\"")
    case $folder in
    \~ | \~/*) folder=$HOME${folder#\~} ;;
    \~*) fail "$name is $folder, but only your own home can be written with ~; give the whole path" ;;
    esac
    export "$name=$folder"
done
case $libdir in /* | "$prefix"/*) ;; *) libdir=$prefix/$libdir ;; esac
absolute() {
    case $1 in /* | '') printf '%s\n' "$1" ;; *) printf '%s\n' "$PWD/$1" ;; esac
}

# The shared library as programs link it, as they load it, and as a file.
if [ -e "$OUT/libnqueens.dylib" ] || [ "$(uname -s)" = Darwin ]; then
    linked=libnqueens.dylib loaded=libnqueens.0.dylib file=libnqueens.$version.dylib system_libraries='pthread m'
    drop_unused=-dead_strip drop_symbols=-x
else
    linked=libnqueens.so loaded=libnqueens.so.0 file=libnqueens.so.$version system_libraries='pthread dl m rt util'
    drop_unused=--gc-sections drop_symbols=--strip-unneeded
fi

# Calls `$1 MODE SOURCE TARGET` for each installed file. The mode of a symbolic link is "link".
each_file() {
    for header in include/*; do
        "$1" 644 "$header" "$includedir/${header#*/}"
    done
    "$1" 644 "$work/nqueens_ffi.h" "$includedir/nqueens_ffi.h"
    "$1" 755 "$OUT/$linked" "$libdir/$file"
    "$1" link "$file" "$libdir/$loaded"
    "$1" link "$loaded" "$libdir/$linked"
    [ "$has_archive" = no ] || "$1" 644 "$OUT/libnqueens.a" "$libdir/libnqueens.a"
    "$1" 644 "$work/nqueens.pc" "$libdir/pkgconfig/nqueens.pc"
    "$1" 644 "$work/nqueens-config.cmake" "$libdir/cmake/nqueens/nqueens-config.cmake"
    "$1" 644 "$work/nqueens-config-version.cmake" "$libdir/cmake/nqueens/nqueens-config-version.cmake"
    "$1" 644 LICENSE "$docdir/LICENSE"
    "$1" 644 "$OUT/NOTICES.txt" "$docdir/NOTICES.txt"
    "$1" 644 "$work/solveNQueens.3" "$mandir/man3/solveNQueens.3"
    for page in solveNQueensLeetCode solveNQueensCompact freeNQueens freeNQueensCompact; do
        "$1" 644 "$work/alias.3" "$mandir/man3/$page.3"
    done
    [ "$has_program" = yes ] || return 0
    "$1" 755 "$OUT/nqueens" "$bindir/nqueens"
    [ "$has_manual" = yes ] || return 0
    for page in '' -solve -count -find -show -estimate -sample -hint -generate -explain -check -grade -merge; do
        "$1" 644 "$work/nqueens$page.1" "$mandir/man1/nqueens$page.1"
    done
    "$1" 644 "$work/bash" "$datadir/bash-completion/completions/nqueens"
    "$1" 644 "$work/zsh" "$datadir/zsh/site-functions/_nqueens"
    "$1" 644 "$work/fish" "$datadir/fish/vendor_completions.d/nqueens.fish"
}
has_archive=yes has_program=yes has_manual=yes

put() {
    (umask 022 && mkdir -p "$(dirname "$DESTDIR$3")")
    # The file gets its name only once it is whole. After a failure the old one stays, and a running program keeps it too.
    part=$DESTDIR$3.part
    rm -f "$part"
    if [ "$1" = link ]; then
        ln -s "$2" "$part"
    else
        cp "$2" "$part"
        [ "$1" != 755 ] || [ -z "${STRIPPED:-}" ] || ${STRIP:-strip} $drop_symbols "$part"
        chmod "$1" "$part"
    fi
    mv -f "$part" "$DESTDIR$3"
    [ -z "${MANIFEST:-}" ] || printf '%s\n' "$3" >>"$MANIFEST"
}

remove() {
    rm -f "$DESTDIR$3"
}

# relative FROM TO: the path from one folder to another, neither of which need exist.
relative() {
    FROM=$1 TO=$2 awk '
        function steps(path, kept,  all, count, total, i) {
            total = split(path ~ /^\// ? path : ENVIRON["PWD"] "/" path, all, "/")
            for (i = 1; i <= total; i++)
                if (all[i] == "..") count -= count > 0
                else if (all[i] != "" && all[i] != ".") kept[++count] = all[i]
            return count
        }
        BEGIN {
            ups = steps(ENVIRON["FROM"], from); downs = steps(ENVIRON["TO"], to)
            while (same < ups && same < downs - 1 && from[same + 1] == to[same + 1]) same++
            for (i = same; i < ups; i++) printf "../"
            for (i = same + 1; i < downs; i++) printf "%s/", to[i]
            print to[downs]
        }'
}

# For the right side of a sed command.
quoted() {
    sed 's/[\\&|]/\\&/g'
}

# A folder as nqueens.pc names it: from ${prefix} if it is below that, and with its spaces and quotes escaped.
for_pkg_config() {
    # shellcheck disable=SC2016 # The variable is pkg-config's.
    case $1 in
    "${prefix%/}"/?*) printf '${prefix}%s\n' "${1#"${prefix%/}"}" ;;
    *) printf '%s\n' "${1%/}" ;;
    esac | sed "s/[ \"'#\\\\]/\\\\&/g" | quoted
}

prepare_libraries() {
    # `cargo build` puts back its own archive, which is not the one that archive.sh makes.
    [ -e "$OUT/$linked" ] && { [ ! -e "$OUT/libnqueens.a" ] || ${AR:-ar} t "$OUT/libnqueens.a" | grep -qx nqueens.o; } ||
        fail "the build is missing or unfinished: run make first"
    [ -e "$OUT/libnqueens.a" ] || { echo "the static library could not be built, so it is left out" >&2 && has_archive=no; }
    # CMake's files find the headers from their own place, so the tree may be staged or moved.
    headers=$(relative "$libdir" "$includedir" | quoted)
    prefix=$(absolute "$prefix")
    pc_prefix=$(for_pkg_config "$prefix")
    pc_libdir=$(for_pkg_config "$(absolute "$libdir")")
    pc_includedir=$(for_pkg_config "$(absolute "$includedir")")
    # shellcheck disable=SC2016 # The variable is pkg-config's.
    [ -z "${RELOCATABLE:-}" ] || pc_prefix='${pcfiledir}/../..'
    # The fifth byte of an ELF file is 1 for 32 bits.
    if [ "$(od -An -j4 -N1 -tu1 "$OUT/$linked" | tr -d ' ')" = 1 ]; then pointer=4; else pointer=8; fi
    for template in packaging/*.in; do
        sed -e "s|@VERSION@|$version|g; s|@FILE@|$file|; s|@LOADED@|$loaded|; s|@POINTER@|$pointer|" \
            -e "s|@LIBRARIES@|$(echo "$system_libraries" | tr ' ' ';')|" \
            -e "s|@FLAGS@|$(echo " $system_libraries" | sed 's/ / -l/g')|; s|@INCLUDEDIR@|$headers|" \
            -e "s|@PC_PREFIX@|$pc_prefix|; s|@PC_LIBDIR@|$pc_libdir|; s|@PC_INCLUDEDIR@|$pc_includedir|" \
            -e "s|@DROP_UNUSED@|$drop_unused|" \
            "$template" >"$work/$(basename "$template" .in)"
    done
    echo '.so man3/solveNQueens.3' >"$work/alias.3"
    # cffi and LuaJIT parse C, but have no preprocessor. For them, each number becomes an enumerator.
    sed -e 's|/\*.*\*/||; /\/\*/,/\*\//d' -e 's/^#define \([A-Z_]*\) \([0-9][0-9]*\)$/enum { \1 = \2 };/' \
        -e '/^#/d; /^ *$/d; /^extern "C"/d; /^}$/d' include/nqueens.h >"$work/nqueens_ffi.h"
}

prepare_program() {
    [ -e "$OUT/nqueens" ] || fail "the program is not built: run make first, or install only the libraries with make install-lib"
    program=${NATIVE_PROGRAM:-$OUT/nqueens}
    if "$program" --version >/dev/null 2>&1; then
        "$program" manual "$work"
        for shell in bash zsh fish; do "$program" completions $shell >"$work/$shell"; done
    else
        echo "the program does not run on this machine, so its man pages and completions are left out" >&2
        has_manual=no
    fi
}

case $1 in
install)
    prepare_libraries
    prepare_program
    each_file put
    ;;
install-lib)
    has_program=no
    prepare_libraries
    each_file put
    ;;
uninstall)
    each_file remove
    rmdir "$DESTDIR$libdir/cmake/nqueens" "$DESTDIR$docdir" 2>/dev/null || true
    ;;
esac
