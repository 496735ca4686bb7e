#!/usr/bin/env bash
# Runs the named system tests, or all of them and the script that WITH names. `make test-all` builds first and then calls this.
set -euo pipefail
cd "$(dirname "$0")"
# They run two at a time, and the longest come first.
[[ $# -gt 0 ]] || set -- systems ${WITH:+"$WITH"} dist cpus npm slow packages memory sources cluster readme install languages drop-in migrating abi terminal
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

run() {
    "./$1.sh" &>"$logs/$1.log" </dev/null || echo "$1" >>"$logs/failed"
    echo "== $1, $SECONDS s" | cat - "$logs/$1.log"
}
export -f run
export logs
: >"$logs/failed"
printf '%s\n' "$@" | xargs -P 2 -n 1 bash -c 'run "$@"' -

mapfile -t failed <"$logs/failed"
[[ ${#failed[@]} == 0 ]] || echo "These failed: ${failed[*]}"
echo "system: $(($# - ${#failed[@]})) passed, ${#failed[@]} failed"
[[ ${#failed[@]} == 0 ]]
