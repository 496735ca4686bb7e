#!/usr/bin/env bash
# Fuzzes each reader under a memory cap. Usage: fuzz/run.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")"
command -v cargo-fuzz >/dev/null || { echo "cargo-fuzz is missing: cargo install cargo-fuzz" >&2; exit 1; }

cp manifest.toml Cargo.toml
mkdir -p corpus/puzzle corpus/records
cp ../tests/fixtures/*.txt corpus/puzzle
cp ../tests/fixtures/*.jsonl corpus/records
seed=0
for text in 'title\n.,Q,\n,,x\n,,' '\tQ\t\n\t\t\nx\t\t' '[[".Q","x."]]' '[1, 3, 0, 2]' '(1 0)' '\xff\xfeQ\x00' \
    'letting n = 4 $ c\nletting init be [[0,1]]\nletting blocks = [[1,1],]'; do
    seed=$((seed + 1))
    printf '%b' "$text" >"corpus/puzzle/seed-$seed"
done

# The readers are safe Rust, so no sanitizer, and no nightly compiler, is needed.
for target in puzzle records; do
    cargo fuzz run --sanitizer none --debug-assertions "$target" -- \
        -max_total_time="${1:-600}" -rss_limit_mb=512 -malloc_limit_mb=64 -timeout=5
done
