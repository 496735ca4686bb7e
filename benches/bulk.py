"""Making and grading puzzles in bulk."""

import json
from functools import partial
from pathlib import Path

from measure import LINK, NQUEENS, TOP, WORK, build, duration, option, ratio, run, silently, table, turns

PYTHON_LOOP = """
import json, sys
from libnqueens import Puzzle, grade
for line in open(sys.argv[1]):
    entry = json.loads(line)
    print(json.dumps(grade(entry["answer"], Puzzle(entry["n"], entry["queens"]), last=True)))
"""


def bulk() -> None:
    rows = []

    def compare(name: str, rounds: int, ours: list[object], yardstick: str, other: list[object]) -> None:
        runs = turns(rounds, {"ours": partial(silently, *ours), "other": partial(silently, *other)})
        seconds = min(each["ours"] for each in runs)
        rows.append([name, duration(seconds), f"{ratio(runs, 'ours', 'other'):.2f}", yardstick])

    loop = build("generating", TOP / "benches/generating.c", *LINK)
    # There are only 4,899 different medium puzzles of n = 10.
    for n, limit in (10, 4000), (11, 10_000):
        generate: list[object] = [NQUEENS, "generate", n, "--level", "medium", "--limit", limit]
        generate += ["--format", "jsonl", "--threads", 1]
        entries = list(map(json.loads, run(*generate).splitlines()))
        seeds = [loop, n, entries[-1]["seed"]]
        compare(f"{limit:,} medium puzzles of n = {n}", 5, generate, "a C loop", seeds)

    path = WORK / "bulk"
    reply = "I filled one row at a time, and checked each diagonal.\n\nAnswer: {solution}\n\nNo two attack."
    path.write_text(
        "".join(json.dumps(entry | {"answer": reply.format(**entry)}) + "\n" for entry in entries) * 10
    )
    if python := option("EARLIER_PYTHON", "a Python that has an earlier release's wheel"):
        grade: list[object] = [NQUEENS, "grade", path]
        compare("Grading 100,000 replies", 3, grade, "a Python loop", [python, "-c", PYTHON_LOOP, path])

    if earlier := option("EARLIER_CHECK", "the nqueens program whose check is the yardstick"):
        for form in "columns", "json", "board":
            path.write_text(run(NQUEENS, "solve", 15, "--format", form))
            name = f"Checking 2.3 million boards as `{form}`"
            compare(name, 3, [NQUEENS, "check", path], "the earlier `check`", [Path(earlier), "check", path])
    path.unlink()
    table(["Job", "Time", "Time / the yardstick's", "Yardstick"], rows)
