"""This build beside an earlier one, in the same run."""

from functools import partial
from pathlib import Path

from measure import NQUEENS, duration, option, ratio, run, silently, table, turns, wall


def find_all(program: Path, files: list[Path]) -> float:
    return sum(wall(partial(run, program, "find", path, statuses=(0, 1))) for path in files)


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
    times = {
        f"`{command}`": turns(
            rounds, {key: partial(silently, path, *command.split()) for key, path in programs.items()}
        )
        for command, rounds in commands
    }
    if folder := option("PUZZLES", "a folder of folders of puzzles"):
        for kind in "blocked", "diagonals", "pigeonhole", "placed":
            files = sorted(Path(folder, kind).iterdir())
            times[kind] = turns(
                3 if kind in ("blocked", "diagonals") else 21,
                {key: partial(find_all, path, files) for key, path in programs.items()},
            )
    rows = [
        [name, duration(min(each["now"] for each in runs)), f"{ratio(runs, 'now', 'earlier'):.2f}"]
        for name, runs in times.items()
    ]
    table(["Job", "Now", "Now / earlier"], rows)
