"""`make bench`: prints Markdown tables. docs/performance.md has the options and the method."""

import os
import sys
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from adopting import adopting
from bulk import bulk, long_texts
from cliffs import defaults, draws, first_estimates, tight, wide
from counting import checkpoint, count, estimates, probe, shards, threads
from estimating import coverage, estimating
from legacy import largest, legacy, small
from measure import LINK, NQUEENS, TOP, WORK, best, build, duration, option, run, silently, table, wall
from packages import node, python
from progress import gaps
from puzzles import levels, questions, reading, shapes
from regression import regression
from shapes import edges

Timer = Callable[[], float]


@cache
def solver_call() -> Path:
    return build("solver_call", TOP / "benches/solver_call.c", "-march=native", *LINK)


def call(*arguments: object) -> float:
    return float(run(solver_call(), *arguments).split()[0])


def listing() -> None:
    orders = {"Ascending": 0, "Descending": 1, "Any order": 2}
    rows = []
    for n, rounds in (15, 7), (16, 2):
        timers: dict[str, Timer] = {name: partial(call, "list", n, order) for name, order in orders.items()}
        timers["program"] = partial(silently, NQUEENS, "solve", n, "--format", "columns", "--threads", 1)
        time = best(rounds, timers | {"plain": partial(call, "backtrack", n)})
        rows.append(
            [
                n,
                duration(time["plain"]),
                *(f"{duration(time[name])} ({time['plain'] / time[name]:.1f}×)" for name in timers),
            ]
        )
    table(["n", "Backtracker", *orders, "`solve --format columns`"], rows)
    slowest, n, name = max(
        (call("first", n, order), n, name) for n in range(1, 33) for name, order in orders.items()
    )
    print(f"The slowest first batch takes {duration(slowest)} (n = {n}, {name.lower()}).\n")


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


def main() -> None:
    counting = count, probe, threads, shards, checkpoint, estimates
    others = (
        defaults,
        listing,
        puzzles,
        shapes,
        edges,
        tight,
        wide,
        draws,
        first_estimates,
        estimating,
        coverage,
        bulk,
        long_texts,
        questions,
        levels,
        reading,
        python,
        node,
        gaps,
        regression,
    )
    known = {bench.__name__: bench for bench in (legacy, largest, adopting, small, *counting, *others)}
    names = os.environ.get("ONLY", "").replace(",", " ").split() or list(known)
    if unknown := set(names) - set(known):
        raise SystemExit(f"ONLY has {', '.join(unknown)}, but the benchmarks are: {' '.join(known)}")
    WORK.mkdir(parents=True, exist_ok=True)
    for name in names:
        print(f"## {name}\n", flush=True)
        known[name]()


if __name__ == "__main__":
    main()
