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
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Optional, Union

from . import _exit, _native  # noqa: F401
from ._hints import Text, Unpack
from ._native import GaveUpError, NoSolutionError, SeveralSolutionsError, __version__
from ._options import Level, Options, encoded, natural
from ._puzzle import Distinct, Generated, Marks, Puzzle, SolutionCount
from ._results import Estimate, Explanation, Grade, HeatMap, Solution, Step
from ._streams import Solutions

__all__ = [
    "Estimate",
    "Explanation",
    "GaveUpError",
    "Generated",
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
    "puzzles",
    "solve_n_queens",
]


def solve_n_queens(n: int) -> list[list[str]]:
    """Every board as a list of rows, in ascending order: n = 4 starts with ".Q..". C's solveNQueens has the reverse."""
    n = natural("n", n)
    stream = Puzzle(n)._solver({"threads": 1}).stream()
    rows = ["." * column + "Q" + "." * (n - 1 - column) for column in range(n)]
    boards: list[list[str]] = []
    try:
        while stream.append_boards(boards, rows):
            pass
    except BaseException:
        # The traceback would keep these alive, and so leave no memory with which to handle a MemoryError.
        boards.clear()
        raise
    return boards


def puzzles(
    board: Union[int, Puzzle],
    limit: Optional[int] = None,
    distinct: Optional[Distinct] = None,
    *,
    exclude: Iterable[Union[Puzzle, Mapping[str, Any]]] = (),
    solutions: SolutionCount = "one",
    **options: Unpack[Options],
) -> Iterator[Generated]:
    """Different puzzles on an empty board of this size, or from this puzzle. See `Puzzle.puzzles`."""
    puzzle = board if isinstance(board, Puzzle) else Puzzle(board)
    return puzzle.puzzles(limit, distinct, exclude=exclude, solutions=solutions, **options)


def count(n: int, **options: Unpack[Options]) -> int:
    """The number of solutions of an empty board, for n up to 32."""
    return Puzzle(n).count(**options)


def grade(text: Text, puzzle: Optional[Puzzle] = None, last: bool = False) -> list[Grade]:
    """Grades each board in a text, or the `last` alone, as `nqueens check --report` does.

    Text that cannot be read raises ValueError. `Puzzle.grade` gives a verdict for that too.
    """
    lines = _native.grade(encoded(text), puzzle._solver({}) if puzzle else None, bool(last))
    return list(map(json.loads, lines.splitlines()))
