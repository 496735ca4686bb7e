"""This build beside an earlier one, in the same run."""

from functools import partial
from pathlib import Path

from measure import NQUEENS, duration, option, ratio, silently, table, turns


def regression() -> None:
    if not (earlier := option("EARLIER", "the nqueens program of an earlier release")):
        return
    programs = {"now": NQUEENS, "earlier": Path(earlier)}
    commands = [(f"count {n} --threads 1", 5 if n > 16 else 51) for n in (12, 15, 17)]
    commands += [
        ("count 20 --threads 1", 2),
        ("count 25 --threads 1 --split colour-1 --shard 50000/100000", 3),
    ]
    commands += [
        (f"solve 16 --order {order} --format columns --threads 1", 3) for order in ("ascending", "any")
    ]
    commands += [("solve 30 --limit 1", 3), ("find 10000000 --format columns", 5)]
    commands += [("sample 20 --limit 2000 --threads 1", 3)]
    if folder := option("PUZZLES", "a folder whose sparse/ has boards with few free squares"):
        commands += [
            (f"sample {path} --limit 200 --threads 1", 3)
            for path in sorted(Path(folder).glob("sparse/*.txt"))
        ]
    times = {
        f"`{command}`": turns(
            rounds, {key: partial(silently, path, *command.split()) for key, path in programs.items()}
        )
        for command, rounds in commands
    }
    rows = [
        [name, duration(min(each["now"] for each in runs)), f"{ratio(runs, 'now', 'earlier'):.2f}"]
        for name, runs in times.items()
    ]
    table(["Job", "Now", "Now / earlier"], rows)
