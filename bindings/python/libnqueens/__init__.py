"""Counts, lists and completes N-Queens boards.

>>> count(8)
92
>>> Puzzle(4, queens=[(0, 1)]).find()
(1, 3, 0, 2)

Rows and columns start at 0. Bad input raises ValueError with its cause. A long call releases the GIL,
stops on Ctrl-C, and takes the keywords of `Options`.
"""

from __future__ import annotations

import json
from typing import Optional

from . import _exit, _native  # noqa: F401
from ._hints import Text, Unpack
from ._native import NoSolutionError, SeveralSolutionsError, __version__
from ._options import Level, Options, encoded
from ._puzzle import Marks, Puzzle
from ._results import Estimate, Explanation, Grade, HeatMap, Solution, Solutions, Step

__all__ = [
    "Estimate",
    "Explanation",
    "Grade",
    "HeatMap",
    "Level",
    "Marks",
    "NoSolutionError",
    "Options",
    "Puzzle",
    "SeveralSolutionsError",
    "Solution",
    "Solutions",
    "Step",
    "__version__",
    "count",
    "grade",
    "solve_n_queens",
]


def solve_n_queens(n: int) -> list[list[str]]:
    """Every board as a list of rows, in the problem statement's order: n = 4 starts with ".Q.."."""
    stream, boards = Puzzle(n)._solver({"threads": 1}).stream(), []
    while batch := stream.next_boards():
        boards += batch
    return boards


def count(n: int, **options: Unpack[Options]) -> int:
    """The number of solutions of an empty board, for n up to 32."""
    return Puzzle(n).count(**options)


def grade(text: Text, puzzle: Optional[Puzzle] = None, last: bool = False) -> list[Grade]:
    """What `nqueens check --report` prints for each board in a text, or for the `last` alone."""
    return list(
        map(json.loads, _native.grade(encoded(text), puzzle._solver({}) if puzzle else None, bool(last)))
    )
