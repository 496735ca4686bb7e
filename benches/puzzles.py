"""Finding one solution of a puzzle, beside a SAT solver."""

import sys
from functools import partial
from pathlib import Path

from measure import NQUEENS, TOP, WORK, best, duration, option, run, silently, table, wall


def puzzles() -> None:
    huge = best(3, {"": partial(silently, NQUEENS, "find", 10_000_000, "--format", "columns")})[""]
    print(f"Finding and printing a plain n = 10,000,000 takes {duration(huge)}.\n")
    if not (folder := option("PUZZLES", "a folder with answers.tsv")):
        return
    times: dict[str, list[float]] = {}
    cadical = 0.0
    for line in Path(folder, "answers.tsv").read_text().splitlines()[1:]:
        name, answer, *_ = line.split("\t")
        path, kind = Path(folder, name), name.split("/")[0]
        find = partial(
            run, NQUEENS, "find", path, "--format", "columns", statuses=(0,) if answer == "sat" else (1,)
        )
        times.setdefault(kind, []).append(wall(find))
        if answer == "sat":
            (WORK / "answer").write_text(find())
            run(NQUEENS, "check", WORK / "answer", "--puzzle", path)
        if kind == "blocked":
            seconds, verdict = run(sys.executable, TOP / "benches/cadical.py", path).split()
            assert verdict == answer
            cadical += float(seconds)
    rows = [[kind, len(each), duration(sum(each)), duration(max(each))] for kind, each in times.items()]
    table(["Puzzles, all answered rightly", "Files", "Total", "Slowest"], rows)
    if cadical:
        print(
            f"CaDiCaL takes {duration(cadical)} on the blocked ones: {cadical / sum(times['blocked']):.1f} times as long.\n"
        )
