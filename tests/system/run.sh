#!/usr/bin/env bash
# Runs the named system tests, or all of them and the script that WITH names. `make test-all` builds first and then calls this.
set -euo pipefail
cd "$(dirname "$0")"
# They run three at a time, since many wait for a part of it, and the longest come first. The linters use the npm package.
[[ $# -gt 0 ]] || set -- "${WITH:-} npm" systems dist cpus slow packages sources memory readme cluster install languages drop-in migrating abi terminal
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

# run NAMES: one after the other. Those that mostly compile give way to those that keep time.
run() {
    for name in $1; do
        SECONDS=0
        [[ $name =~ ^(lint|systems|dist|cpus|sources|readme)$ ]] && niceness=5 || niceness=0
        nice -n "$niceness" "./$name.sh" &>"$logs/$name.log" </dev/null || echo "$name" >>"$logs/failed"
        echo "== $name, $SECONDS s" | cat - "$logs/$name.log"
    done
}
export -f run
export logs
: >"$logs/failed"
printf '%s\n' "$@" | xargs -d '\n' -P 3 -n 1 bash -c 'run "$@"' -

mapfile -t failed <"$logs/failed"
[[ ${#failed[@]} == 0 ]] || echo "These failed: ${failed[*]}"
echo "system: $(($(wc -w <<<"$*") - ${#failed[@]})) passed, ${#failed[@]} failed"
[[ ${#failed[@]} == 0 ]]
