#!/usr/bin/env bash
# Counts with GNU parallel, a shard on each core, and prints the total.
# If it is stopped or shards fail, run it again: it resumes from FOLDER/joblog.
#
#   parallel.sh N|FILE SHARDS FOLDER [parallel options, such as --sshlogin :,node1,node2]
#
# Other hosts need nqueens on their PATH, and FILE (add --basefile FILE). Records come back over ssh.
set -euo pipefail
[[ $# -ge 3 ]] || { echo "usage: $0 N|FILE SHARDS FOLDER [parallel options]" >&2; exit 2; }
board=$1 shards=$2 folder=$3
shift 3

mkdir -p "$folder/records"
# The job log of another count would be taken for finished shards.
[[ -e $folder/run ]] || echo "$board $shards" >"$folder/run"
[[ $(<"$folder/run") == "$board $shards" ]] || { echo "$folder holds another count: $(<"$folder/run")" >&2; exit 2; }

# A failed shard is not the end: merge says which are missing.
seq 0 $((shards - 1)) |
    parallel --joblog "$folder/joblog" --resume-failed --results "$folder/records/{}.record" --quote "$@" \
        nqueens count "$board" --shard "{}/$shards" --threads 1 >/dev/null || true
find "$folder/records" -name '*.record' -exec cat {} + | nqueens merge -
