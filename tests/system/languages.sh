#!/usr/bin/env bash
# Runs the Python, Node, Java and Go examples against an installed copy.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need pkg-config "pkg-config"
need npm "nodejs and npm"
need luajit "luajit"
python3 -c 'import cffi' || fail "cffi is missing: pip install cffi"
need java "a JDK, 17 or later"
need go "Go, 1.21 or later"
python3 -c 'import numpy' || fail "NumPy is missing: pip install numpy"
jna=${JNA_JAR:-/usr/share/java/jna.jar}
[[ -f $jna ]] || fail "JNA is missing: install libjna-java, or set JNA_JAR"

prefix="$scratch/a prefix"
make -s install PREFIX="$prefix"
export LD_LIBRARY_PATH=$prefix/lib PKG_CONFIG_PATH=$prefix/lib/pkgconfig CGO_ENABLED=1 CC=${CC:-gcc}
cp -r examples "$scratch"
cd "$scratch/examples"
(cd node && npm install --silent --no-audit --no-fund)
(cd go && go vet . && go build -o queens .)
javac -Xlint:all,-path -Werror -cp "$jna" java/Queens.java

# refuses CAUSE COMMAND...
refuses() {
    if "${@:2}" >/dev/null 2>"$scratch/errors"; then fail "${*:2} succeeded"; fi
    grep -q "$1" "$scratch/errors" || fail "${*:2} said: $(<"$scratch/errors")"
}

expect "$EXAMPLE_OUTPUT" go/queens
for command in "python3 python/queens.py" "node node/queens.js" "java -cp $jna:java Queens"; do
    read -ra example <<<"$command"
    expect "$EXAMPLE_OUTPUT" "${example[@]}"
    refuses "n = 32" "${example[@]}" 33
    # These two give a count two seconds.
    [[ $command == python* ]] || refuses "timed out" "${example[@]}" 26
done
refuses KeyboardInterrupt timeout --signal=INT --kill-after=20 3 python3 python/queens.py 26

# The header with no preprocessor lines, as two parsers take it.
export HEADER=$prefix/include/nqueens_ffi.h
if grep '^ *#' "$HEADER"; then fail "nqueens_ffi.h has a preprocessor line"; fi
expect "92 1" python3 -c '
import cffi, os
ffi = cffi.FFI()
ffi.cdef(open(os.environ["HEADER"]).read())
lib, solver, count = ffi.dlopen("libnqueens.so.0"), ffi.new("nqueens_solver **"), ffi.new("uint64_t *")
assert lib.nqueens_solver_new(8, solver) == lib.nqueens_count(solver[0], count) == lib.NQUEENS_OK
assert all(getattr(lib, name) for name in open(os.environ["top"] + "/packaging/exports.txt").read().split()[::2] if name[0] != "_")
print(count[0], lib.NQUEENS_QUEEN)'
expect "92 1" luajit -e '
local ffi = require "ffi"
ffi.cdef(io.open(os.getenv "HEADER"):read "*a")
local lib, solver, count = ffi.load "libnqueens.so.0", ffi.new "nqueens_solver *[1]", ffi.new "uint64_t[1]"
assert(lib.nqueens_solver_new(8, solver) == lib.NQUEENS_OK and lib.nqueens_count(solver[0], count) == lib.NQUEENS_OK)
assert(lib.nqueens_solver_new(32, solver) == lib.NQUEENS_OK and lib.nqueens_set_timeout(solver[0], 0.1) == lib.NQUEENS_OK)
assert(lib.nqueens_count(solver[0], count) == lib.NQUEENS_TIMED_OUT)
print(tonumber(count[0]) .. " " .. lib.NQUEENS_QUEEN)'
