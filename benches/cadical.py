"""Prints the seconds that CaDiCaL takes on a CSPLib `blocks` file, then `sat` or `unsat`.

One variable a free square; each row and column has a queen; no line has two. Only solving is timed.
"""

import re
import sys
import time
from collections import defaultdict
from itertools import combinations, product
from pathlib import Path

from pysat.solvers import Cadical195  # type: ignore[import-untyped, import-not-found, unused-ignore]


def main(path: str) -> None:
    n, *numbers = map(int, re.findall(r"\d+", Path(path).read_text()))
    blocked = set(zip(numbers[::2], numbers[1::2]))
    sides = range(1, n + 1)
    free = [square for square in product(sides, sides) if square not in blocked]
    lines: dict[tuple[int, int], list[int]] = defaultdict(list)
    for variable, (row, column) in enumerate(free, 1):
        for line in enumerate((row, column, row + column, row - column)):
            lines[line].append(variable)
    with Cadical195() as solver:
        for needy in product((0, 1), sides):
            solver.add_clause(lines[needy[0], needy[1]])
        for variables in lines.values():
            for first, second in combinations(variables, 2):
                solver.add_clause([-first, -second])
        start = time.perf_counter()
        solvable = solver.solve()
        print(time.perf_counter() - start, "sat" if solvable else "unsat")


if __name__ == "__main__":
    main(sys.argv[1])
