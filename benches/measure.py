"""Building, running and timing, for every benchmark."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import TypeVar

Key = TypeVar("Key")
TOP = Path(__file__).resolve().parent.parent
RELEASE = TOP / os.environ.get("OUT", "target/release")
WORK = RELEASE.parent / "bench"
NQUEENS = RELEASE / "nqueens"
LINK = (f"-I{TOP}/include", f"-L{RELEASE}", "-lnqueens", f"-Wl,-rpath,{RELEASE}")


def run(*command: object, statuses: tuple[int, ...] = (0,)) -> str:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if done.returncode not in statuses:
        raise SystemExit(f"{command} failed with status {done.returncode}: {done.stderr}")
    return done.stdout


def build(name: str, *arguments: object) -> Path:
    WORK.mkdir(parents=True, exist_ok=True)
    run(os.environ.get("CC", "cc"), "-O3", *arguments, "-o", WORK / name)
    return WORK / name


def wall(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def silently(*command: object) -> float:
    """The seconds that a command takes with its output thrown away."""
    return wall(lambda: subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True))


def turns(rounds: int, contestants: Mapping[Key, Callable[[], float]]) -> list[dict[Key, float]]:
    """Contestants take turns, so that noise meets them all alike."""
    return [{key: measure() for key, measure in contestants.items()} for _ in range(rounds)]


def best(rounds: int, contestants: Mapping[Key, Callable[[], float]]) -> dict[Key, float]:
    results = turns(rounds, contestants)
    return {key: min(result[key] for result in results) for key in contestants}


def option(name: str, meaning: str) -> str:
    value = os.environ.get(name, "")
    if not value:
        print(f"Not measured: give {name}=<{meaning}>.\n")
    return value


def duration(seconds: float) -> str:
    for unit, scale in ("µs", 1e6), ("ms", 1e3):
        if seconds * scale < 999.5:
            return f"{seconds * scale:.3g} {unit}"
    return f"{seconds:.3g} s" if seconds < 999.5 else f"{seconds / 60:.0f} min"


def table(head: Iterable[object], rows: Iterable[Iterable[object]]) -> None:
    titles: list[object] = list(head)
    lines: list[Iterable[object]] = [titles, ["---"] * len(titles), *rows]
    for row in lines:
        print("|", " | ".join(map(str, row)), "|")
    print(flush=True)


@cache
def total(n: int) -> str:
    return run(NQUEENS, "count", n).strip()


def ratio(runs: list[dict[str, float]], over: str, under: str) -> float:
    return statistics.median(each[over] / each[under] for each in runs)
