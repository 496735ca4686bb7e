#!/usr/bin/env bash
# Counts on Slurm: a job array of shards, and a merge job that writes FOLDER/total when they end.
# If shards fail, run it again: it submits those that have no record in FOLDER/records.
#
#   slurm.sh N|FILE SHARDS FOLDER [--memory=SIZE] [--throttle=K] [sbatch options, such as --time=4:00:00 --exclusive]
#
# --memory is nqueens' own, for each thread; ask Slurm for more than that with --mem-per-cpu. With --throttle, at most K
# shards run at once. A shard uses all the CPUs that it is given. The merge job takes one, and shares its node.
#
# The nodes must see FILE and FOLDER, and have nqueens on their PATH or where this machine has it.
set -euo pipefail
[[ $# -ge 3 ]] || { echo "usage: $0 N|FILE SHARDS FOLDER [--memory=SIZE] [--throttle=K] [sbatch options]" >&2; exit 2; }
board=$1 shards=$2 folder=$3
shift 3
memory=0 throttle='' cpus=task for_shards=() for_merge=()
while [[ $# -gt 0 ]]; do
    case $1 in
    --memory | --throttle) set -- "$1=${2:?$1 needs a value}" "${@:3}" && continue ;;
    --memory=*) memory=${1#*=} ;;
    --throttle=*) throttle=%${1#*=} ;;
    # The merge job gets Slurm's default of one CPU. Asking for that would conflict with the likes of --cpus-per-gpu.
    -c | --cpus-per-task) for_shards+=("$1" "${2:?$1 needs a value}") && shift ;;
    -c* | --cpus-per-task=*) for_shards+=("$1") ;;
    --exclusive*) for_shards+=("$1") cpus=node ;;
    *) for_shards+=("$1") for_merge+=("$1") ;;
    esac
    shift
done
nqueens count 1 --memory="$memory" >/dev/null
[[ $board =~ ^(/|[0-9]+$) ]] || board=$PWD/$board
[[ $folder == /* ]] || folder=$PWD/$folder

mkdir -p "$folder/records" "$folder/logs"
merge=(nqueens merge "$folder/records" --puzzle="$board" --shards="$shards")
todo=$("${merge[@]}" --todo)
{ read -r split && read -r missing; } <<<"$todo"$'\n'
if [[ -z $missing ]]; then
    "${merge[@]}" | tee "$folder/total"
    exit
fi
rm -f "$folder/total"

# The jobs get all they need as arguments, since --export=NONE leaves them no environment.
job=(/dev/stdin "$(dirname "$(command -v nqueens)")" "$board" "$shards" "$folder" "$split" "$memory" "$cpus")
logs=${folder//%/%%}/logs
array=$(sbatch --parsable --job-name=nqueens --array="$missing$throttle" --output="$logs/%a.log" "${for_shards[@]}" "${job[@]}" <<'JOB'
#!/bin/sh -e
PATH=$PATH:$1 record=$4/records/$SLURM_ARRAY_TASK_ID
threads=${SLURM_CPUS_ON_NODE:-1}
[ "$7" = node ] || threads=${SLURM_CPUS_PER_TASK:-$threads}
nqueens count "$2" --shard "$SLURM_ARRAY_TASK_ID/$3" --split "$5" --memory "$6" --threads "$threads" >"$record.part"
mv "$record.part" "$record.json"
JOB
)
# The last --dependency wins. The array has waited for the user's, so this job does too.
sbatch --job-name=nqueens-merge --output="$logs/merge.log" "${for_merge[@]}" \
    --dependency="afterany:${array%%;*}" "${job[@]}" <<'JOB'
#!/bin/sh -e
PATH=$PATH:$1
total=$(nqueens merge "$4/records" --puzzle="$2" --shards="$3")
echo "$total" >"$4/total"
JOB
