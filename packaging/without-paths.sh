#!/bin/sh
# Runs a build for others, so that its binaries name no folder of this machine, and do not depend on where it ran.
#
#   without-paths.sh COMMAND...
set -eu
top=$(cd "$(dirname "$0")/.." && pwd -P)
# Cargo splits this variable at the unit separator, so a path may have spaces. It takes the place of RUSTFLAGS.
# shellcheck disable=SC2086 # RUSTFLAGS is a list of words.
flags=$(printf '%s\037' ${RUSTFLAGS:-} "--remap-path-prefix=$HOME=/build" "--remap-path-prefix=$top=/libnqueens" \
    "--remap-path-prefix=$(rustc --print sysroot)=/rust")
export CARGO_ENCODED_RUSTFLAGS="$flags--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=/crates"
exec "$@"
