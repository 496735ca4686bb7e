#!/usr/bin/env bash
# Fuzzes each reader under a memory cap. Usage: fuzz/run.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")"
command -v cargo-fuzz >/dev/null || { echo "cargo-fuzz is missing: cargo install cargo-fuzz" >&2; exit 1; }

cp manifest.toml Cargo.toml
mkdir -p corpus/{puzzle,reply,entries,records}
cp ../tests/fixtures/*-puzzle.txt corpus/puzzle
cp ../tests/fixtures/*.jsonl corpus/records
seed=0
for text in 'title\n.,Q,\n,,x\n,,' '\tQ\t\n\t\t\nx\t\t' '[[".Q","x."]]' '[1, 3, 0, 2]' '(1 0)' '\xff\xfeQ\x00' \
    '  a b\n +---+\n2|Q|.|\n1|x| |\n' '  0 1 2\n0 . Q .\n1 * . .\n2 - - -\n---' '1Q2/3Q/Q3/2Q1 w - - 0 1' 'b4 d3 a2 c1' \
    'Size 4, a queen at (0, 1)\nq = np.array([np.int64(1), -1, None, 2], dtype=int)' '[(0,1),(1,3),(2,0),(3,2)]' \
    '4\n1\n3\n0\n2' 'int b[2][2] = {{0., 1.}, {true, false}};' '[1] 2 4\n[3] 1 3' '[ ][Q]\n[x][ ]' '["\\u265b.\\n.."]' \
    '[[".Q","Q."],["Q.",".Q"]]' '1 3 0 2 # one\n2 0 3 1' 'n = 8;' '15863724' 'OQOO\nOOOO\nOOOO\nOOOO' '.Q..\n...Q\nQ...\n..Q.\n\n..Q.\nQ...\n...Q\n.Q..\n\n.' '⬜👑\n⬛⬜' \
    'letting n = 4 $ c\nletting init be [[0,1]]\nletting blocks = [[1,1],]'; do
    seed=$((seed + 1))
    printf '%b' "$text" >"corpus/puzzle/seed-$seed"
done
for text in 'Answer: [1, 3, 0, 2] (0-indexed)' '<think>a</think><answer>b4, d3, a2 and c1</answer>' 'no solution for n = 4' \
    '\\boxed{\\begin{array}{cc} Q & . \\\\ 0 & 1\\end{array}}' '{"answer": "Row 1: column 2\\n2. r0c1"}' \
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
