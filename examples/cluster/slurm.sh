#!/usr/bin/env bash
# Counts on Slurm: a job array of shards, and a merge job that writes FOLDER/total when they end.
# If shards fail, run it again: it submits only those that are missing.
#
#   slurm.sh N|FILE SHARDS FOLDER [sbatch options, such as --time=4:00:00 --cpus-per-task=16]
#
# The nodes need nqueens on their PATH, and must see FILE and FOLDER.
set -euo pipefail
[[ $# -ge 3 ]] || { echo "usage: $0 N|FILE SHARDS FOLDER [sbatch options]" >&2; exit 2; }
export BOARD=$1 SHARDS=$2 FOLDER=$3
shift 3

mkdir -p "$FOLDER/records" "$FOLDER/logs"
# Records of another count would be taken for finished shards.
[[ -e $FOLDER/run ]] || echo "$BOARD $SHARDS" >"$FOLDER/run"
[[ $(<"$FOLDER/run") == "$BOARD $SHARDS" ]] || { echo "$FOLDER holds another count: $(<"$FOLDER/run")" >&2; exit 2; }

missing=0-$((SHARDS - 1))
if [[ -n $(find "$FOLDER/records" -name '*.json' -print -quit) ]]; then
    status=0
    report=$(find "$FOLDER/records" -name '*.json' -exec cat {} + | nqueens merge - 2>&1) || status=$?
    case $status in
    0) echo "$report" | tee "$FOLDER/total"; exit ;;
    1) missing=${report##*$'\n'} ;;
    *) echo "$report" >&2; exit $status ;;
    esac
fi

array=$(sbatch --parsable --job-name=nqueens --array="$missing" --output="$FOLDER/logs/%a.log" "$@" <<'JOB'
#!/bin/sh -e
record=$FOLDER/records/$SLURM_ARRAY_TASK_ID
nqueens count "$BOARD" --shard "$SLURM_ARRAY_TASK_ID/$SHARDS" --threads "${SLURM_CPUS_PER_TASK:-1}" >"$record.part"
mv "$record.part" "$record.json"
JOB
)
sbatch --job-name=nqueens-merge --dependency="afterany:${array%%;*}" --output="$FOLDER/logs/merge.log" "$@" <<'JOB'
#!/bin/sh -e
total=$(find "$FOLDER/records" -name '*.json' -exec cat {} + | nqueens merge -)
echo "$total" >"$FOLDER/total"
JOB
