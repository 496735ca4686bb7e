"""`make bench`: prints Markdown tables. docs/performance.md has the options and the method."""

import os

from measure import WORK
from puzzles import puzzles
from regression import regression
from solutions import count, estimating, legacy, listing, long_counts


def main() -> None:
    known = {
        bench.__name__: bench
        for bench in (legacy, count, long_counts, listing, puzzles, estimating, regression)
    }
    names = os.environ.get("ONLY", "").replace(",", " ").split() or list(known)
    if unknown := set(names) - set(known):
        raise SystemExit(f"ONLY has {', '.join(unknown)}, but the benchmarks are: {' '.join(known)}")
    WORK.mkdir(parents=True, exist_ok=True)
    for name in names:
        print(f"## {name}\n", flush=True)
        known[name]()


if __name__ == "__main__":
    main()
