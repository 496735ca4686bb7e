"""Estimates and fair draws: their speed, whether their error bars are true, and their distance from the known fit."""

import json
import math
import time
from functools import partial
from pathlib import Path

import fit_chart
from measure import NQUEENS, WORK, build, duration, option, run, silently, table, wall

#: OEIS A000170. Two programs agree on Q(28), and Q(29) has one source.
COUNTS = {27: 234907967154122528, 28: 2564269152506723832, 29: 28898919943828158328}


def fit(n: int) -> float:
    """ln Q(n), with the slope that Simkin proved and that Nobel, Agrawal and Boyd computed."""
    return math.lgamma(n + 1) - 0.944001 * n + 0.940144 - 0.29 / n


def estimate(board: object, goal: float, *options: object) -> tuple[float, float, float]:
    """The logarithm, its error, and the seconds taken."""
    start = time.perf_counter()
    found = json.loads(run(NQUEENS, "estimate", board, "--error", goal, "--format", "json", *options))
    return found["ln"], found["error"], time.perf_counter() - start


def estimating() -> None:
    source = option("ESTIMATOR", "a C estimator that takes n, particles, runs and a seed")
    peer = source and build("estimator", "-march=native", source, "-lm")
    rows = []
    for n, goal, particles, runs in (100, 0.005, 1000, 400), (300, 0.01, 1000, 200), (1000, 0.03, 1000, 100):
        _, error, seconds = estimate(n, goal, "--threads", 1)
        both = estimate(n, goal, "--threads", 2)[2]
        compared = ""
        if peer:
            start = time.perf_counter()
            other_error = float(run(peer, n, particles, runs, 1).split()[-1])
            compared = f"{(time.perf_counter() - start) * other_error**2 / (seconds * error**2):.1f}×"
        rows.append([str(n), f"{error:.1%}", duration(seconds), f"{seconds / both:.2f}×", compared])
    table(["n", "Error", "One thread", "Speed on two", "Speed over the other estimator"], rows)

    earlier = option("EARLIER", "the nqueens program of an earlier release")
    rows = []
    for n, boards in (20, 10_000), (100, 100), (1000, 10):
        arguments = ("sample", n, "--limit", boards, "--threads", 1)
        seconds = silently(NQUEENS, *arguments)
        compared = f"{silently(earlier, *arguments) / seconds:.1f}×" if earlier and n <= 200 else ""
        rows.append([f"{boards:,} boards of n = {n}", duration(seconds), compared])
    table(["Fair draws, one thread", "Time", "Speed over the earlier release"], rows)

    if folder := option("PUZZLES", "a folder whose sparse/ has a counts.tsv"):
        rows = []
        for line in Path(folder, "sparse/counts.tsv").read_text().splitlines()[1:]:
            name, solutions = line.split()
            path = Path(folder, "sparse", name)
            ln, error, seconds = estimate(path, 0.05)
            assert abs(ln - math.log(int(solutions))) <= 4 * error + 1e-9
            drawing = wall(partial(run, NQUEENS, "sample", path, "--limit", 1000, "--format", "columns"))
            rows.append([path.stem, duration(seconds), duration(drawing)])
        table(["Sparse board", "To 5%", "1,000 draws"], rows)


def coverage() -> None:
    rows = []
    for n, count in COUNTS.items():
        found = (estimate(n, 0.03, "--seed", seed) for seed in range(200))
        misses = [abs(ln - math.log(count)) / error for ln, error, _ in found]
        rows.append([str(n), f"{sum(miss < 2 for miss in misses) / 2}%", f"{max(misses):.1f} errors"])
    table(["n", "Of 200 seeds, within two errors", "The worst"], rows)

    points, rows = [], []
    for n in 30, 50, 100, 200, 300, 500, 1000, 1500, 2000:
        ln, error, seconds = estimate(n, max(0.004, n / 50_000), "--seed", n)
        points.append((n, ln - fit(n), error))
        rows.append([str(n), f"{ln:.3f}", f"{error:.3f}", f"{ln - fit(n):+.3f}", duration(seconds)])
    table(["n", "ln Q(n)", "Error", "Less the fit", "Time"], rows)
    (WORK / "estimates.svg").write_text(fit_chart.draw(points))
