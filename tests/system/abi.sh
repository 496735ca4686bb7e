#!/usr/bin/env bash
# Fails if a function was removed or changed. With "record", pins the present ABI instead.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need abidiff "abigail-tools"

# Rust's debug information describes the inside of the opaque handles, which is free to change. So the
# ABI is read from empty C functions with the header's prototypes. tests/product/c.rs ties the header and
# the export list to the real library.
stub() {
    echo '#include "nqueens.h"' >"$scratch/stub.c"
    gcc -I"$1" -aux-info "$scratch/prototypes" -fsyntax-only "$scratch/stub.c"
    sed -n 's|^/\* .*nqueens\.h:.* \*/ extern \(.*\);$|\1 {}|p' "$scratch/prototypes" >>"$scratch/stub.c"
    gcc -std=c2x -w -g -shared -fPIC -I"$1" -Wl,-soname,libnqueens.so.0 "$scratch/stub.c" -o "$scratch/stub.so"
}

differences() {
    abidiff --no-architecture packaging/libnqueens.abi "$scratch/stub.so" "$@"
}

stub include
if [[ ${1:-} == record ]]; then
    [[ ! -e packaging/libnqueens.abi ]] || differences --no-added-syms || fail "functions may only be added"
    version=$(sed -n 's/^#define NQUEENS_VERSION "\(.*\)"/\1/p' include/nqueens.h)
    added=$(nm --dynamic --defined-only "$scratch/stub.so" | cut -d ' ' -f 3 | grep -vxFf <(cut -d ' ' -f 1 packaging/exports.txt)) || true
    [[ -z $added ]] || grep -qxF "## $version (unreleased)" CHANGELOG.md ||
        fail "$version is released, so new functions need a new version; see CONTRIBUTING.md"
    for name in $added; do echo "$name $version"; done >>packaging/exports.txt
    abidw --no-corpus-path --no-comp-dir-path --no-show-locs --short-locs --no-architecture --no-elf-needed "$scratch/stub.so" >packaging/libnqueens.abi
fi
differences || fail "the ABI has changed. If functions were only added, run make abi"

for edit in 's/uint64_t \*count/uint32_t *count/' '/^int nqueens_size/d'; do
    sed "$edit" include/nqueens.h >"$scratch/nqueens.h"
    stub "$scratch"
    if differences >/dev/null; then fail "abidiff did not notice $edit"; fi
done
