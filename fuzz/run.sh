#!/usr/bin/env bash
# Fuzzes each reader under a memory cap. Usage: fuzz/run.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")"
command -v cargo-fuzz >/dev/null || { echo "cargo-fuzz is missing: cargo install cargo-fuzz" >&2; exit 1; }

cp manifest.toml Cargo.toml
mkdir -p corpus/{puzzle,reply,entries,records}
cp ../tests/fixtures/*-puzzle.txt corpus/puzzle
cp ../tests/fixtures/*.jsonl corpus/records
for folder in puzzle solution written; do cp ../core/tests/fixtures/"$folder"/* corpus/puzzle; done
seed=0
for text in 'Answer: [1, 3, 0, 2] (0-indexed)' '<think>a</think><answer>b4, d3, a2 and c1</answer>' 'no solution for n = 4' \
    '\\boxed{\\begin{array}{cc} Q & . \\\\ 0 & 1\\end{array}}' '{"answer": "Row 1: column 2\\n2. (0, 1)"}' 'The answer is the 4x4 board 2413' \
    'a:\n| . | **Q** |\n\n(column, row): (1,0) 4x4' '.Q..\n...Q\nQ...\n..Q.' \
    '{"id":1,"n":4,"queens":[[0,1]],"blocked":[{"row":1,"col":1}],"answer":[1,3,0,2]}\n{\n "n": NaN\n}'; do
    seed=$((seed + 1))
    printf '1%b' "$text" >"corpus/reply/seed-$seed"
    printf '%b' "$text" >"corpus/entries/seed-$seed"
done

# The readers are safe Rust, so no sanitizer, and no nightly compiler, is needed.
for target in puzzle reply entries records; do
    cargo fuzz run --sanitizer none --debug-assertions "$target" -- \
        -max_total_time="${1:-600}" -rss_limit_mb=512 -malloc_limit_mb=64 -timeout=5
done
