#!/usr/bin/env bash
# shellcheck disable=SC2016 # Some names are quoted so that they are not expanded.
# Runs both cluster recipes for real. In each a worker is killed, and a second run gets the total.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need parallel "GNU parallel"
need munged "munge"
for tool in slurmctld slurmd sbatch; do need $tool "slurmctld, slurmd and slurm-client"; done
[[ $EUID == 0 ]] || fail "slurmd must run as root to start jobs"
total=666090624

# Stands in for the program, and kills shard 3 in the middle of its first run.
mkdir "$scratch/bin"
cat >"$scratch/bin/nqueens" <<WRAPPER
#!/bin/sh
if [ "\$4" = 3/8 ] && mkdir "$scratch/killed" 2>/dev/null; then
    NQUEENS_BACKEND=portable exec timeout --foreground --signal=KILL 0.05 "$release/nqueens" "\$@"
fi
[ "\$2" = 1 ] || echo "\$1 \$4" >>"$scratch/calls"
echo "\$*" >"$scratch/last-\$1"
exec "$release/nqueens" "\$@"
WRAPPER
chmod +x "$scratch/bin/nqueens"
export PATH=$scratch/bin:$PATH

each_shard_finished_once() {
    expect "$(seq -f 'count %g/8' 0 7)" sort <(grep count "$scratch/calls")
    rm -r "$scratch/calls" "$scratch/killed"
}

recipe=(examples/cluster/parallel.sh 18 8 "$scratch/by parallel" --will-cite --sshlogin 2/:)
if "${recipe[@]}" 2>"$scratch/errors"; then fail "the killed shard was not missed"; fi
expect 3 tail -n 1 "$scratch/errors"
expect $total "${recipe[@]}"
each_shard_finished_once

rm "$scratch/by parallel/records/2.record"
: >"$scratch/by parallel/records/5.record"
expect $total "${recipe[@]}"
expect $'count 2/8\ncount 5/8' sort <(grep count "$scratch/calls")

# Names that a shell or parallel would evaluate, and a folder as release 255004a left it.
odd="$scratch/"'p{= system("touch x") =} {} $(touch x) %a'
mkdir "$scratch/killed"
cd "$scratch"
parallel=("$top/examples/cluster/parallel.sh" "$odd.txt" 010 "$odd" --will-cite)
echo 'letting n = 8 letting init = [[0,1]]' >"$odd.txt"
expect 8 "${parallel[@]}"
expect 10 wc -l < <(cat "$odd"/records/*)
echo 'letting n = 8' >"$odd.txt"
if "${parallel[@]}" 2>errors; then fail "a changed puzzle kept its total"; fi
grep -q "different puzzle" errors || fail "a changed puzzle said: $(<errors)"
if "$top/examples/cluster/parallel.sh" 8 'a[$(touch x)]' other 2>/dev/null; then fail "SHARDS was no number"; fi
old_folder() {
    mkdir -p "$1/records"
    echo "13 8" >"$1/run"
    sed -n 4p "$top/tests/fixtures/format-1-plain.jsonl" >"$1/records/3.$2"
}
old_folder old record
expect 73712 "$top/examples/cluster/parallel.sh" 13 8 old --will-cite
cmp <(cat old/records/*.record) "$top/tests/fixtures/format-1-plain.jsonl"
cd "$top"
rm -r "$scratch/calls" "$scratch/killed"

daemons=()
on_exit() {
    [[ ${#daemons[@]} == 0 ]] || { kill "${daemons[@]}" && wait; }
}

# eventually COMMAND...: waits up to two minutes for it to succeed.
eventually() {
    for _ in {1..600}; do
        if "$@" 2>/dev/null; then return; fi
        sleep 0.2
    done
    tail "$scratch"/*.log >&2
    fail "gave up waiting for $*"
}

chmod 755 "$scratch"
mungekey --create --keyfile="$scratch/munge.key"
munged --foreground --force --key-file="$scratch/munge.key" --socket="$scratch/munge.socket" \
    --pid-file="$scratch/munge.pid" --seed-file="$scratch/munge.seed" 2>"$scratch/munge.log" &
daemons+=($!)
eventually test -S "$scratch/munge.socket"

port=$((20000 + RANDOM % 10000))
export SLURM_CONF=$scratch/slurm.conf
cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=$(hostname -s)(127.0.0.1)
SlurmctldPort=$port
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
AuthInfo=socket=$scratch/munge.socket
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
MpiDefault=none
MailProg=/bin/true
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
StateSaveLocation=$scratch/state
SlurmctldPidFile=$scratch/controller.pid
SlurmctldLogFile=$scratch/controller.log
SlurmdSpoolDir=$scratch/spool-%n
SlurmdPidFile=$scratch/%n.pid
SlurmdLogFile=$scratch/%n.log
NodeName=n1 NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((port + 1)) CPUs=2
NodeName=n2 NodeHostname=localhost NodeAddr=127.0.0.1 Port=$((port + 2)) CPUs=2
PartitionName=all Nodes=n1,n2 Default=YES State=UP
CONF
mkdir "$scratch"/{state,spool-n1,spool-n2}
slurmctld -D >/dev/null 2>&1 &
daemons+=($!)
for node in n1 n2; do
    slurmd -D -N $node >/dev/null 2>&1 &
    daemons+=($!)
done

is_idle() {
    [[ $(sinfo -h -o '%t %D') == "idle 2" && -z $(squeue -h) ]]
}
eventually is_idle

folder=$scratch/by-slurm
examples/cluster/slurm.sh 18 8 "$folder" >/dev/null
eventually is_idle
[[ ! -e $folder/total ]] || fail "the killed shard was not missed"
expect 3 tail -n 1 "$folder/logs/merge.log"
examples/cluster/slurm.sh 18 8 "$folder" >/dev/null
eventually is_idle
expect $total cat "$folder/total"
each_shard_finished_once
expect $'n1\nn2' sort -u <(squeue -h --states=all -o %N)

cd "$scratch"
mkdir killed
slurm=$top/examples/cluster/slurm.sh
gate=$(sbatch --parsable --hold --output=/dev/null --wrap=true)
rm -r "$odd" && mkdir -p "$odd/records" && : >"$odd/records/0.json"
"$slurm" "$odd.txt" 03 "$odd" --export=NONE --dependency="afterok:$gate" --memory 8M --throttle=2 --exclusive >/dev/null
[[ $(squeue -h --name=nqueens -o %K) == *%2 ]] || fail "the array is not throttled"
[[ $(squeue -h --name=nqueens-merge -o %E) == afterany:* ]] || fail "the merge job lost its dependency"
scontrol release "$gate"
eventually is_idle
old_folder older json
"$slurm" 13 8 older --memory=8M >/dev/null
eventually is_idle
grep -q -- "--memory 8M --threads 1" last-count || fail "a shard ran as: $(<last-count)"
expect $'92\n73712' cat "$odd/total" older/total
"$slurm" 8 1 whole --exclusive -c 1 >/dev/null
eventually is_idle
grep -q -- "--threads 2" last-count || fail "a shard with its node to itself ran as: $(<last-count)"
"$slurm" 8 1 wide --cpus-per-task 2 --hold >/dev/null
expect "nqueens 2,nqueens-merge 1" paste -sd , <(squeue -h -o '%j %C' | sort)
scancel --partition=all
eventually is_idle
expect 92 cat whole/total
# sbatch refuses the likes of --cpus-per-gpu beside --cpus-per-task. This cluster has no GPU, so a stand-in checks that.
printf '#!/bin/sh\necho "$*" >>"%s/submitted"\n' "$scratch" >bin/sbatch && chmod +x bin/sbatch
"$slurm" 8 1 by-gpu --gpus=1 --cpus-per-gpu=4
expect "2 0" echo "$(grep -c -- --cpus-per-gpu submitted) $(grep -c -- --cpus-per-task submitted)"
echo 9 >"$odd.txt"
if "$slurm" "$odd.txt" 3 "$odd" 2>/dev/null; then fail "a changed puzzle kept its total"; fi
[[ ! -e x && ! -e $top/x ]] || fail "a name was evaluated"
