"""Estimates and fair draws: their speed, and whether their error bars are true."""

import json
import math
import time
from functools import partial

from measure import NQUEENS, build, duration, option, run, silently, table, wall

#: OEIS A000170. The last two are published but not confirmed.
COUNTS = {27: 234907967154122528, 28: 2564269152506723832, 29: 28898919943828158328}


def estimate(n: int, *options: object) -> tuple[float, float]:
    found = json.loads(run(NQUEENS, "estimate", n, "--format", "json", *options))
    return found["ln"], found["error"]


def estimating() -> None:
    source = option("ESTIMATOR", "a C estimator that takes n, particles, runs and a tail")
    peer = source and build(
        "estimator", "-march=native", "-ffast-math", "-fno-finite-math-only", source, "-lm"
    )
    rows = []
    for n, runs, tail in (50, 40, 16), (100, 80, 19):
        seconds, compared = wall(partial(estimate, n, "--threads", 1)), ""
        if peer:
            start = time.perf_counter()
            error = float(run(peer, n, 5000, runs, tail).split()[-1])
            compared = f"{(time.perf_counter() - start) * (error / 0.01) ** 2 / seconds:.1f}×"
        rows.append([f"1% at n = {n}", duration(seconds), compared])
    for n, boards in (20, 10_000), (100, 100):
        seconds = silently(NQUEENS, "sample", n, "--limit", boards, "--threads", 1)
        rows.append([f"{boards:,} fair boards of n = {n}", duration(seconds), ""])
    table(["One thread", "Time", "Speed over the other estimator"], rows)

    rows = []
    for n, count in COUNTS.items():
        found = (estimate(n, "--error", 0.03, "--seed", seed) for seed in range(200))
        misses = [abs(ln - math.log(count)) / error for ln, error in found]
        rows.append([str(n), f"{sum(miss < 2 for miss in misses) / 2}%", f"{max(misses):.1f} errors"])
    table(["n", "Of 200 seeds, within two errors", "The worst"], rows)
