#!/usr/bin/env bash
# The progress bar shows on a terminal and not on a pipe, and Ctrl-C ends the program.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need script "util-linux"

TERM=xterm script -qefc "stty cols 80 rows 24; timeout --foreground 3 '$release/nqueens' count 24" "$scratch/screen" >/dev/null </dev/null || [[ $? == 124 ]]
grep -q '% .* left' "$scratch/screen" || fail "no progress bar on a terminal"

TERM=xterm script -qefc "stty cols 100 rows 24; '$release/nqueens' generate 11 --level expert --limit 500 --distinct solutions --timeout 3" "$scratch/screen" >/dev/null </dev/null || [[ $? == 3 ]]
grep -q ' of 500' "$scratch/screen" || fail "generate shows no progress between its puzzles"

status=0
timeout --preserve-status --signal=INT --kill-after=10 1 "$release/nqueens" count 23 >"$scratch/piped" 2>&1 || status=$?
[[ $status == 130 && ! -s $scratch/piped ]] || fail "Ctrl-C gave status $status and: $(<"$scratch/piped")"

# The first process of a container gets only the signals that it catches.
for words in "count 23" "sample 10 --limit 1000000000000"; do
    # shellcheck disable=SC2086 # They are several words.
    unshare --map-root-user --pid --fork --kill-child "$release/nqueens" $words --timeout 20 >/dev/null &
    sleep 1
    pkill -TERM -P $!
    status=0
    wait $! || status=$?
    [[ $status == 143 ]] || fail "as process 1, $words ended with $status after SIGTERM"
done
