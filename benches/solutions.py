"""All solutions of an empty board: as the legacy's boards, counted, listed and estimated."""

import random
import re
import shlex
import statistics
from functools import partial
from pathlib import Path

from measure import (
    LINK,
    NQUEENS,
    TOP,
    best,
    build,
    duration,
    option,
    ratio,
    run,
    silently,
    table,
    total,
    turns,
    wall,
)


def own_time(program: Path, n: int, *arguments: object) -> float:
    """The seconds that one of the C programs here measures itself, without the start of its process."""
    seconds, solutions = run(program, n, *arguments).split()
    assert solutions == total(n)
    return float(seconds)


def legacy() -> None:
    source = TOP / "benches/legacy_call.c"
    programs = {"ours": build("ours", source, *LINK), "compact": build("compact", source, "-DCOMPACT", *LINK)}
    if path := option("LEGACY", "the legacy C file"):
        programs["legacy"] = build("legacy", source, path)
    rows = []
    for n in 4, 8, 10, 12, 14:
        calls = {
            name: partial(own_time, path, n) for name, path in programs.items() if name != "legacy" or n <= 12
        }
        cold = turns(101 if n < 11 else 11, calls)
        warm = best(5, {name: partial(call, "warm") for name, call in calls.items()})
        warm_times = [duration(warm[name]) if name in warm else "" for name in ("ours", "legacy", "compact")]
        cold_time = duration(statistics.median(each["ours"] for each in cold))
        rows.append(
            [n, *warm_times, cold_time, f"{ratio(cold, 'legacy', 'ours'):.2g}×" if "legacy" in calls else ""]
        )
    table(["n", "Warm", "Legacy, warm", "Compact, warm", "Cold", "Cold speed over the legacy"], rows)


def count() -> None:
    def counting(n: int, *command: object) -> None:
        assert total(n) in re.findall(r"\d+", run(*command)), f"{command} is wrong"

    peer = option("PEER", "a command that counts on one thread, with {n} for the size")
    rows = []
    for n, rounds in (16, 9), (17, 3), (18, 2), (19, 2), (20, 1):
        commands = [[str(NQUEENS), "count", str(n), "--threads", threads] for threads in "12"]
        if peer and n <= 18:
            commands.append(shlex.split(peer.replace("{n}", str(n))))
        total(n)
        timers = [partial(wall, partial(counting, n, *command)) for command in commands]
        rows.append([n, *map(duration, best(rounds, dict(enumerate(timers))).values())])
    table(["n", "One thread", "Two threads", "Peer"], rows)


def long_counts() -> None:
    """Times one random shard from each sixth of them."""
    rows = []
    for n, shards in (24, 10_000), (25, 100_000), (26, 300_000), (27, 2_000_000):
        draw, sixth = random.Random(n), shards // 6
        picks = [f"{part * sixth + draw.randrange(sixth)}/{shards}" for part in range(6)]
        hours = [
            shards * silently(NQUEENS, "count", n, "--threads", 1, "--shard", pick) / 3600 for pick in picks
        ]
        mean, error = statistics.mean(hours), statistics.stdev(hours) / len(hours) ** 0.5
        rows.append([n, f"{float(f'{mean:.2g}'):,g}", f"{error / mean:.0%}"])
    table(["n", "Core-hours", "Standard error"], rows)


def listing() -> None:
    program = build("listing", TOP / "benches/listing.c", "-march=native", *LINK)
    ways = {"Sorted": [0], "Any order": [2], "A bitmask backtracker": []}
    rows = []
    for n, rounds in (15, 7), (16, 2):
        time = best(rounds, {name: partial(own_time, program, n, *order) for name, order in ways.items()})
        rows.append([n, *map(duration, time.values())])
    table(["n", *ways], rows)


def estimating() -> None:
    jobs = [
        f"estimate {n} --error {error}" for n, error in ((100, 0.005), (300, 0.01), (1000, 0.03), (2000, 0.3))
    ]
    jobs += [f"sample {n} --limit {boards}" for n, boards in ((20, 10_000), (100, 100), (1000, 10))]
    table(
        ["Command", "Time"],
        [[f"`{job}`", duration(silently(NQUEENS, *job.split(), "--threads", 1))] for job in jobs],
    )
