"""Shaped boards, the questions of games, and reading large files."""

import sys
from functools import partial
from pathlib import Path
from statistics import median

from measure import LINK, NQUEENS, TOP, WORK, build, duration, option, run, silently, table, wall


def shapes() -> None:
    if not (folder := option("PUZZLES", "a folder whose shapes/ holds grids")):
        return
    rows = []
    for path in sorted(Path(folder, "shapes").iterdir()):
        ours = wall(partial(run, NQUEENS, "find", path, statuses=(0, 1)))
        is_listed = len(path.read_text().split()) <= 32
        first = duration(silently(NQUEENS, "solve", path, "--limit", 1)) if is_listed else ""
        seconds, verdict = run(sys.executable, TOP / "benches/cp_sat.py", path).split()
        rows.append(
            [
                path.stem,
                duration(ours),
                first,
                "undecided" if verdict == "UNKNOWN" else duration(float(seconds)),
            ]
        )
    table(["Board", "Find", "First in order", "CP-SAT"], rows)


def questions() -> None:
    lines = [
        line.split("\t") for line in run(build("questions", TOP / "benches/questions.c", *LINK)).splitlines()
    ]
    rows = [[name, duration(float(ours)), f"{float(ours) / float(other):.2f}"] for name, ours, other in lines]
    table(["Call", "Time", "Over a loop of finds, or over a count"], rows)


def levels() -> None:
    def middle(n: int, level: str) -> float:
        generate = partial(run, NQUEENS, "generate", n, "--level", level, "--seed")
        return median(wall(partial(generate, seed)) for seed in range(21))

    rows = []
    for level, smallest in ("easy", 8), ("medium", 8), ("hard", 8), ("expert", 10):
        slowest = max(middle(n, level) for n in range(smallest, 21))
        rows.append([level, duration(slowest), duration(middle(64, level))])
    table(["Level", "The slowest n from 8 to 20", "n = 64"], rows)


def reading() -> None:
    def measured(*command: object) -> list[str]:
        run("/usr/bin/time", "-q", "-f", "%e %M", "-o", WORK / "time", NQUEENS, *command, statuses=(0, 1))
        seconds, kib = (WORK / "time").read_text().split()
        return [f"{seconds} s", f"{int(kib) >> 10} MiB"]

    rows, path = [], WORK / "board"
    for n in 1000, 10_000:
        path.write_text(("x" * n + "\n") * n)
        rows.append([f"A grid of {n:,}, all blocked", *measured("check", path)])
        path.write_text(run(NQUEENS, "find", n))
        rows.append([f"A solved grid of {n:,}", *measured("check", path)])
    path.write_text(run(NQUEENS, "find", 100_000, "--format", "pairs"))
    rows.append(["100,000 pairs on one line", *measured("check", path)])
    path.write_text(run(NQUEENS, "solve", 15))
    table(
        ["`check`", "Time", "Memory"],
        [*rows, ["All 2.3 million grids of n = 15", *measured("check", path, "--all")]],
    )
    path.unlink()
