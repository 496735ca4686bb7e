#!/usr/bin/env bash
# Runs the C tests under valgrind, under AddressSanitizer and with jemalloc, and checks the memory bound.
# shellcheck source=tests/system/lib.sh
source "$(dirname "$0")/lib.sh"
need valgrind "valgrind"
need /usr/bin/time "GNU time"
jemalloc=$("${CC:-cc}" -print-file-name=libjemalloc.so.2)
[[ -f $jemalloc ]] || fail "jemalloc is missing: install libjemalloc2"
export LD_LIBRARY_PATH=$release

# address_limit is left out: each of these tools reserves more address space than its limit.
for name in legacy solver misuse faults hosts no_threads unload; do
    compile_c_test $name
    [[ $name == faults ]] && part=unsafe || part=short
    expect "" valgrind -q --error-exitcode=1 --leak-check=full --show-leak-kinds=all --errors-for-leak-kinds=all \
        --fair-sched=yes --soname-synonyms=somalloc=nouserintercepts "$scratch/$name" "$part"
    expect "" env LD_PRELOAD="$jemalloc" "$scratch/$name" short
    compile_c_test $name -fsanitize=address
    expect "" "$scratch/$name" short
done

# ThreadSanitizer cannot see the library's locks, so it needs the suppression that docs/promises.md gives.
grep -o 'called_from_lib:[a-z.0]*' docs/promises.md >"$scratch/suppressions"
compile_c_test hosts -fsanitize=thread
expect "" env TSAN_OPTIONS="suppressions=$scratch/suppressions" setarch -R "$scratch/hosts"

compile_c_test busy_machine
expect "" env LD_PRELOAD="$jemalloc" "$scratch/busy_machine" jemalloc

# Plain boards; and puzzles with one blocked square, with a band of them, and with queens in the middle.
boards=(15 18 19 20 21 22 24 28 32)
for n in 18 22 27 32; do
    echo "letting n = $n letting blocks = [[2,3]]" >"$scratch/square-$n"
    echo "letting n = $n letting blocks = [$(seq -s, -f '[%g,9],[9,9]' 1 $((n - 9)))]" >"$scratch/band-$n"
    echo "letting n = $n letting init = [[8,1],[9,3],[10,5],[11,7],[12,9]]" >"$scratch/queens-$n"
    boards+=("$scratch"/{square,band,queens}-"$n")
done
# within KIB SECONDS ARGUMENTS...
within() {
    /usr/bin/time -q -f %M -o "$scratch/kib" timeout "$2" "$release/nqueens" "${@:3}" --threads "${threads:-2}" >/dev/null 2>"$scratch/said" || [[ $? == 124 ]]
    (($(<"$scratch/kib") < $1)) || fail "${*:3} took $(<"$scratch/kib") KiB"
}
for n in 22 23 24 27 32; do
    ((n < 24)) && memory=0 || memory=28M
    for shard in 0 4321 9999; do
        within $((64 * 1024)) 2 count $n --shard $shard/10000 --memory "$memory"
    done
    within $((14 * 1024)) 2 count $n --memory 4M
    within $((14 * 1024)) 1 count $n --memory 4M --split ring-1 --shard 1/2
done
# The peak comes only after some classes of the count.
within $((64 * 1024)) 30 count 21
# By default, a large count takes at most a quarter of what is available.
(ulimit -v 800000 && within 215000 3 count 32)
(ulimit -v 400000 && threads=40 within 110000 3 count 32)
threads=1 within $((10 * 1024)) 9 solve 15 --format columns --memory 4M
within $((64 * 1024)) 9 solve 17 --limit 2000000 --format columns
for board in "${boards[@]}"; do
    for command in "count --memory 28M" "solve --format columns --order ascending" "solve --format columns --order any"; do
        read -ra words <<<"$command"
        within $((64 * 1024)) 1 "${words[@]}" "$board"
    done
done

# Memory follows the job: ten open rows of five million.
"$release/nqueens" find 5000000 --format columns | sed -E 's/^([0-9]+ ){10}/-1 -1 -1 -1 -1 -1 -1 -1 -1 -1 /' >"$scratch/open"
(ulimit -v 409600 && "$release/nqueens" find "$scratch/open" --format columns >/dev/null) || fail "ten open rows need over 400 MiB"

{ echo id,answer && seq -f %g,2413 1000000; } >"$scratch/sheet"
(ulimit -v 50000 && "$release/nqueens" grade "$scratch/sheet" --puzzle 4 >/dev/null) || fail "the rows of a table do not stream"

python3 -c '
import hashlib
digest = lambda text: hashlib.sha256(text.encode()).hexdigest()[:16]
puzzle = digest("n 20 queens blocked")
for shard in range(1000000):
    checksum = digest(f"1 20 {puzzle} ring-1 {shard} 2000000 0")
    fields = f"\"format\":1,\"n\":20,\"puzzle\":\"{puzzle}\",\"split\":\"ring-1\",\"shard\":{shard},\"shards\":2000000"
    print(f"{{{fields},\"count\":\"0\",\"checksum\":\"{checksum}\"}}")' >"$scratch/million"
for words in merge "count 20 --threads 1 --checkpoint"; do
    status=0
    # shellcheck disable=SC2086 # They are several words.
    (ulimit -v 50000 && exec "$release/nqueens" $words "$scratch/million") 2>"$scratch/said" || status=$?
    [[ $status == 2 && $(<"$scratch/said") == *"not enough memory"* ]] || fail "$words ended with $status: $(<"$scratch/said")"
done
