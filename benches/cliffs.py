"""The jobs on which a default or a kind of board could be far slower than it need be, beside an earlier release."""

import json
import random
from functools import partial
from pathlib import Path

from measure import NQUEENS, WORK, best, cpu_time, duration, option, run, table, wall


def programs() -> dict[str, Path]:
    earlier = option("EARLIER", "the nqueens program of an earlier release")
    return {"Now": NQUEENS} | ({"Earlier": Path(earlier)} if earlier else {})


def defaults() -> None:
    jobs = {
        "count 26 --shard 777777/2000000 --split colour-1": "--memory 1G",
        "count 24 --shard 7777/100000": "--memory 1G --split colour-1",
        "count 23 --shard 777/3000 --split colour-1": "--memory 1G",
        "solve 16 --format columns": "--memory 96M",
        "solve 17 --format columns": "--memory 448M",
    }
    contestants, rows = programs(), []
    for job, settings in jobs.items():
        words = f"{job} --threads 1".split()
        now = best(3, {key: partial(cpu_time, NQUEENS, *words, *key.split()) for key in ("", settings)})
        earlier = [duration(cpu_time(path, *words)) for path in list(contestants.values())[1:]]
        rows.append([f"`{job}`", f"{now[''] / now[settings]:.2f}", duration(now[""]), *earlier])
    table(["Job", "Default / best settings", *contestants], rows)


def tight() -> None:
    """Each board as it is, turned and mirrored."""
    if not (folder := option("PUZZLES", "a folder with tight/boards.jsonl")):
        return
    entries = list(map(json.loads, Path(folder, "tight/boards.jsonl").read_text().splitlines()))
    path, rows, limit = WORK / "tight", [], 10
    for name, program in programs().items():
        for turns in range(8 if name == "Now" else 1):
            times = []
            for entry in entries:
                last, queens = entry["n"] - 1, entry["queens"]
                for _ in range(turns % 4):
                    queens = [[column, last - row] for row, column in queens]
                if turns >= 4:
                    queens = [[row, last - column] for row, column in queens]
                path.write_text(json.dumps({"n": last + 1, "queens": queens}))
                statuses = 0 if entry["solvable"] else 1, 3
                times.append(wall(partial(run, program, "find", path, "--timeout", limit, statuses=statuses)))
            late = sum(seconds >= limit for seconds in times)
            rows.append([name, turns, duration(sum(times)), duration(max(times)), late])
    table(["Tight boards", "Image", "Total", "Slowest", f"Stopped at {limit} s"], rows)


def wide() -> None:
    path, rows = WORK / "wide", []
    for n, open_rows in (40, 20), (60, 24), (2000, 32):
        columns = list(map(int, run(NQUEENS, "find", n, "--format", "columns").split()))
        kept = random.Random(1).sample(range(n), n - open_rows)
        path.write_text(json.dumps({"n": n, "queens": [[row, columns[row]] for row in kept]}))
        time = best(
            2, {key: partial(wall, partial(run, NQUEENS, "count", path, "--threads", key)) for key in (1, 2)}
        )
        count = int(run(NQUEENS, "count", path))
        rows.append([n, open_rows, f"{count:,}", duration(time[1]), f"{time[1] / time[2]:.2f}×"])
    table(["n", "Open rows", "Solutions", "One thread", "Speed on two"], rows)


def draws() -> None:
    """A seed chooses the size of the runs, and so changes the speed. Each row sums several."""

    def seconds(program: Path, n: int) -> float:
        words = "sample", n, "--limit", 20_000 // n, "--threads", 1, "--seed"
        return sum(cpu_time(program, *words, seed) for seed in range(4)) / 4 / (20_000 // n)

    contestants, rows = programs(), []
    for n in 17, 18, 20, 24, 27, 30, 40, 100:
        time = best(1, {name: partial(seconds, path, n) for name, path in contestants.items()})
        rows.append([n, *map(duration, time.values())])
    table(["One fair draw of n", *contestants], rows)


def first_estimates() -> None:
    path = WORK / "hole"
    middle = range(15, 45)
    path.write_text(
        "\n".join(
            "".join(".x"[row in middle and column in middle] for column in range(60)) for row in range(60)
        )
    )
    contestants, rows = programs(), []
    for name, board in ("n = 1,000", 1000), ("n = 2,000", 2000), ("n = 60, less its central 30 × 30", path):
        words = "estimate", board, "--error", 0.3, "--threads", 1, "--timeout", 40
        times = (wall(partial(run, program, *words, statuses=(0, 2, 3))) for program in contestants.values())
        rows.append([name, *map(duration, times)])
    table(["An estimate to 30%, or a refusal", *contestants], rows)
