"""Counting: whole, by samples, on threads, in shards and with a checkpoint."""

import ctypes
import random
import re
import shlex
import statistics
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import chart
from measure import (
    NQUEENS,
    RELEASE,
    WORK,
    best,
    build,
    duration,
    on_one_core,
    option,
    run,
    table,
    total,
    wall,
)


def counter(n: int, *command: object, backend: str = "") -> Callable[[], float]:
    def count() -> None:
        assert total(n) in re.findall(r"\d+", run(*command, backend=backend)), f"{command} is wrong"

    total(n)
    return partial(wall, count)


def widest_backend() -> str:
    name = ctypes.CDLL(str(RELEASE / "libnqueens.so")).nqueens_backend
    name.restype = ctypes.c_char_p
    return str(name().decode())


def shard_command(n: int, index: int, shards: int) -> list[object]:
    return [NQUEENS, "count", n, "--threads", 1, "--shard", f"{index}/{shards}"]


def shard(n: int, index: int, shards: int) -> float:
    return wall(partial(run, *shard_command(n, index, shards)))


def picks(n: int, shards: int, samples: int) -> list[int]:
    """A random shard from each of so many stretches of them."""
    draw, stretch = random.Random(n), shards // samples
    return [part * stretch + draw.randrange(stretch) for part in range(samples)]


def count() -> None:
    peer = option("PEER", "a command that counts on one thread, with {n} for the size")
    widths = {"libnqueens": ""} | ({"with AVX2": "avx2"} if widest_backend() == "avx512" else {})
    seconds = {}
    for n, rounds in (16, 9), (17, 3), (18, 2), (19, 2), (20, 1):
        ours = (NQUEENS, "count", n, "--threads", 1)
        timers = {name: counter(n, *ours, backend=backend) for name, backend in widths.items()}
        if peer and n <= 18:
            timers["peer"] = counter(n, *shlex.split(peer.replace("{n}", str(n))))
        seconds[n] = best(rounds, timers)
    print(f"The back end is {widest_backend()}.\n")
    table(["n", *seconds[16]], [[n, *map(duration, times.values())] for n, times in seconds.items()])
    (WORK / "counting.svg").write_text(chart.draw(seconds))


def probe() -> None:
    source = option("PROBE", "a C program with AVX2 that takes N and a STRIDE between the tiles that it runs")
    if not source:
        return
    program, rows = build("probe", source, "-march=haswell"), []
    for n, stride, shards, samples in (20, 1, 1, 1), (22, 5, 100, 20), (24, 101, 2000, 20):
        ours = [shard_command(n, index, shards) for index in picks(n, shards, samples)]
        theirs, some = on_one_core(
            [[program, n, stride]], [["env", "NQUEENS_BACKEND=avx2", *each] for each in ours]
        )
        times = theirs * stride, some * shards / samples
        rows.append([n, *map(duration, times), f"{times[0] / times[1]:.2f}×"])
    table(["n", "Probe", "libnqueens with AVX2", "Speed over it"], rows)


def threads() -> None:
    one, two = (counter(19, NQUEENS, "count", 19, "--threads", count) for count in (1, 2))
    with ThreadPoolExecutor(2) as pool:
        time = best(
            3, {"apart": lambda: wall(lambda: list(pool.map(lambda _: one(), "ab"))), "together": two}
        )
    print(f"Two threads reach {time['apart'] / 2 / time['together']:.0%} of two separate runs (n = 19).\n")


def shards() -> None:
    *parts, whole = best(
        2, {index: partial(shard, 20, index % 64, 64 if index < 64 else 1) for index in range(65)}
    ).values()
    rows = [[f"{max(parts) / statistics.mean(parts):.2f}", f"{sum(parts) / whole:.2f}"]]
    table(["64 shards of n = 20: slowest / mean", "All / unsharded"], rows)


def checkpoint() -> None:
    def saved() -> float:
        (WORK / "checkpoint").unlink(missing_ok=True)
        return counter(20, NQUEENS, "count", 20, "--checkpoint", WORK / "checkpoint")()

    time = best(2, {"saved": saved, "plain": counter(20, NQUEENS, "count", 20)})
    print(f"With a checkpoint, n = 20 takes {time['saved'] / time['plain']:.2f} times as long.\n")


def estimates() -> None:
    rows = []
    for n, shards in (24, 10_000), (25, 100_000), (26, 300_000), (27, 2_000_000):
        hours = [shards * shard(n, index, shards) / 3600 for index in picks(n, shards, 6)]
        mean, error = statistics.mean(hours), statistics.stdev(hours) / len(hours) ** 0.5
        rows.append([n, f"{float(f'{mean:.2g}'):,g}", f"{error / mean:.0%}"])
    table(["n", "Core-hours (estimate)", "Standard error"], rows)
