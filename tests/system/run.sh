#!/usr/bin/env bash
# Runs the named system tests, or all of them, less those in WITHOUT. `make test-all` builds first and then calls this.
set -euo pipefail
cd "$(dirname "$0")"
[[ $# -gt 0 ]] || set -- readme abi install drop-in migrating languages packages npm sources terminal memory cpus systems dist cluster
logs=$(mktemp -d)
trap 'rm -rf "$logs"' EXIT

run() {
    for name; do
        local start=$SECONDS
        "./$name.sh" &>"$logs/$name.log" || echo "$name" >>"$logs/failed"
        echo "== $name, $((SECONDS - start)) s" | cat - "$logs/$name.log"
    done
}

# Three tests build for other machines in folders of their own, and so can run beside the rest.
apart=() rest=()
for name; do
    if [[ " ${WITHOUT:-} " == *" $name "* ]]; then
        echo "== $name is left out"
    elif [[ $name == cpus || $name == systems || $name == dist ]]; then
        apart+=("$name")
    else
        rest+=("$name")
    fi
done
: >"$logs/failed"
run "${apart[@]}" &
run "${rest[@]}"
wait $!

mapfile -t failed <"$logs/failed"
[[ ${#failed[@]} == 0 ]] || echo "These failed: ${failed[*]}"
echo "system: $((${#apart[@]} + ${#rest[@]} - ${#failed[@]})) passed, ${#failed[@]} failed"
[[ ${#failed[@]} == 0 ]]
