"""Making and grading puzzles in bulk."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from measure import (
    LINK,
    NQUEENS,
    TOP,
    WORK,
    best,
    build,
    duration,
    option,
    ratio,
    run,
    silently,
    table,
    turns,
)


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
    if earlier := option("EARLIER", "the nqueens program of an earlier release"):
        grade: list[object] = ["grade", path]
        compare("Grading 100,000 replies", 3, [NQUEENS, *grade], "the earlier `grade`", [earlier, *grade])
        for form in "columns", "json", "board":
            path.write_text(run(NQUEENS, "solve", 15, "--format", form))
            name = f"Checking 2.3 million boards as `{form}`"
            compare(name, 3, [NQUEENS, "check", path], "the earlier `check`", [Path(earlier), "check", path])
    path.unlink()
    table(["Job", "Time", "Time / the yardstick's", "Yardstick"], rows)


def long_texts() -> None:
    """If a reader takes linear time, ten times the text takes about ten times as long."""
    entry = {"n": 4, "queens": []}
    texts: dict[str, tuple[str, Callable[[int], str]]] = {
        "Entries": ("count", lambda k: (json.dumps(entry, indent=2) + "\n") * (k // 10)),
        "Blank lines before a puzzle": ("count", lambda k: "\n" * 10 * k + "8"),
        "`<br>` before a board": ("check", lambda k: "<br>" * k + "\n1 3 0 2"),
        "Paragraphs after `Answer:`": (
            "grade",
            lambda k: json.dumps(entry | {"answer": "Answer:" + "Hm.\n\n" * k}),
        ),
        "Rows of a table": ("grade", lambda k: "id,n,queens,answer\n" + "a,4,[],2413\n" * (k // 10)),
    }
    rows = []
    for name, (command, text) in texts.items():
        paths = {size: WORK / f"reading-{size}" for size in (200_000, 2_000_000)}
        for size, path in paths.items():
            path.write_text(text(size))
        short, long = best(
            3, {size: partial(silently, NQUEENS, command, path) for size, path in paths.items()}
        ).values()
        rows.append([name, duration(short), f"{long / short:.1f}"])
        for path in paths.values():
            path.unlink()
    table(["Text", "Time", "Ten times the text / that time"], rows)
