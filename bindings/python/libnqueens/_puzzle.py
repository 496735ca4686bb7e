"""A board to fill, and the questions about it."""

from __future__ import annotations

import json
import operator
from collections.abc import Iterable
from typing import Literal, NamedTuple, Optional, Union, cast

from . import _native
from ._hints import Text, Unpack
from ._native import NoSolutionError
from ._options import Level, Options, configured, encoded, natural, reporter
from ._results import Estimate, Explanation, HeatMap, Solution, Solutions, Step, drawn

Square = tuple[int, int]
#: Each row's column, or the rows as `solve_n_queens` gives them, or one text.
Board = Union[Iterable[int], Iterable[str]]
Format = Literal["board", "columns", "pairs", "json", "svg"]


class Marks(NamedTuple):
    """What is on a square. It may be both."""

    queen: bool
    blocked: bool


class Puzzle:
    """An n by n board, with queens that must stay and squares on which none may stand.

    It prints as a puzzle file. Queens that attack each other are no error: they leave no solution.
    """

    def __init__(self, n: int, queens: Iterable[Square] = (), blocked: Iterable[Square] = ()) -> None:
        self._native = _native.Solver(natural("n", n))
        for row, column in queens:
            self.place(row, column)
        for row, column in blocked:
            self.block(row, column)

    @classmethod
    def parse(cls, text: Text) -> Puzzle:
        """Reads a grid, a list of columns or any other form that the `nqueens` program reads."""
        return cls._of(_native.Solver.parse(encoded(text)))

    @classmethod
    def _of(cls, solver: _native.Solver) -> Puzzle:
        puzzle = cls.__new__(cls)
        puzzle._native = solver
        return puzzle

    def _solver(self, options: Options) -> _native.Solver:
        return configured(self._native, options)

    def clone(self) -> Puzzle:
        """A copy that can be edited apart."""
        return self._of(self._solver({}))

    @property
    def size(self) -> int:
        """n."""
        return self._native.size()

    @property
    def queens(self) -> list[Square]:
        """The placed queens, sorted."""
        return self._native.queens()

    @property
    def blocked(self) -> list[Square]:
        """The blocked squares, sorted."""
        return self._native.blocked()

    def place(self, row: int, column: int) -> None:
        """Requires a queen on a square."""
        self._native.place(natural("row", row), natural("column", column))

    def block(self, row: int, column: int) -> None:
        """Forbids a queen on a square. Queens still attack across it."""
        self._native.block(natural("row", row), natural("column", column))

    def clear(self, row: int, column: int) -> None:
        """Takes away any queen and any block from a square."""
        self._native.clear(natural("row", row), natural("column", column))

    def square(self, row: int, column: int) -> Marks:
        """What is on a square."""
        return Marks(*self._native.square(natural("row", row), natural("column", column)))

    def count(self, **options: Unpack[Options]) -> int:
        """The number of solutions, for n up to 32."""
        return self._solver(options).count(reporter(options))

    def count_up_to(self, most: int, **options: Unpack[Options]) -> int:
        """The lesser of the count and `most`, at any size."""
        return self._solver(options).count_up_to(natural("most", most), reporter(options))

    def count_by_square(self, **options: Unpack[Options]) -> HeatMap:
        """For each square, the solutions with a queen on it."""
        counts, n = self._solver(options).count_by_square(reporter(options)), self.size
        heat = HeatMap(counts[start : start + n] for start in range(0, n * n, n))
        heat._puzzle = self.clone()
        return heat

    def solutions(self, **options: Unpack[Options]) -> Solutions:
        """An iterator over the solutions, in bounded memory, for n up to 32."""
        return Solutions(self.clone(), self._solver(options).stream(), options)

    def find(self, **options: Unpack[Options]) -> Optional[Solution]:
        """One solution, or None if it is proved that there is none."""
        try:
            solution = Solution(self._solver(options).find(reporter(options)))
        except NoSolutionError:
            return None
        solution._puzzle = self.clone()
        return solution

    def estimate(self, error: float = 0.01, **options: Unpack[Options]) -> Optional[Estimate]:
        """The count to within this standard error, for up to 200 open rows; or None if it is proved that there is no solution."""
        try:
            return Estimate(*self._solver(options).estimate(error, reporter(options)))
        except NoSolutionError:
            return None

    def sample(self, boards: int = 1, **options: Unpack[Options]) -> list[Solution]:
        """So many solutions, drawn independently and uniformly, for up to 200 open rows. With no solution there are none."""
        try:
            columns = self._solver(options).sample(natural("boards", boards), reporter(options))
        except NoSolutionError:
            return []
        puzzle, n = self.clone(), self.size
        drawn = [Solution(columns[start : start + n]) for start in range(0, len(columns), n)]
        for solution in drawn:
            solution._puzzle = puzzle
        return drawn

    def hints(self, **options: Unpack[Options]) -> list[list[bool]]:
        """By row and column, whether some solution has a queen there. With no solution all are False."""
        n = self.size
        try:
            possible = self._solver(options).hints(reporter(options))
        except NoSolutionError:
            possible = bytes(n * n)
        return [list(map(bool, possible[start : start + n])) for start in range(0, n * n, n)]

    def blame(self, **options: Unpack[Options]) -> list[Square]:
        """For a puzzle with no solution, placed queens that cannot all stay, none of them needless."""
        return self._solver(options).blame(reporter(options))

    def generate(self, **options: Unpack[Options]) -> Puzzle:
        """Adds queens, by the seed, until exactly one solution is left, and returns this puzzle.

        Small boards lack some of the values of `level`: that raises NoSolutionError.
        """
        solver = self._solver(options)
        solver.generate(reporter(options))
        self._native = solver
        return self

    def level(self, **options: Unpack[Options]) -> Level:
        """By the highest rule that it needs, for n up to 64. It raises NoSolutionError or SeveralSolutionsError."""
        return cast(Level, self._solver(options).level(reporter(options)))

    def next_step(self, **options: Unpack[Options]) -> Optional[Step]:
        """A step by the lowest rule that applies, for n up to 64; or None if the puzzle is solved.

        Queens in conflict, or a line with no open square, raise NoSolutionError. If each open square is in
        some solution, it raises SeveralSolutionsError.
        """
        step = self._solver(options).next_step(reporter(options))
        return Step(**json.loads(step)) if step else None

    def explain(self, **options: Unpack[Options]) -> Explanation:
        """Every step to the solution, and the level. It raises what `level` does."""
        level, steps = self._solver(options).explain(reporter(options))
        return Explanation(cast(Level, level), [Step(**json.loads(step)) for step in steps])

    def rank(self, columns: Board, **options: Unpack[Options]) -> int:
        """The position of a solution, from 0, in sorted order."""
        return self._solver(options).rank(self._columns(columns), reporter(options))

    def check(self, columns: Board) -> None:
        """Raises NoSolutionError, which names the squares, unless this board solves the puzzle."""
        self._native.check(self._columns(columns))

    def write(self, format: Format = "board", columns: Optional[Board] = None) -> str:
        """The puzzle, or one of its solutions, as the program prints it."""
        return self._native.write(format, None if columns is None else self._columns(columns))

    def _columns(self, board: Board) -> list[int]:
        items = [board] if isinstance(board, str) else list(board)
        if items and isinstance(items[0], str):
            return self._native.columns_of("\n".join(cast(list[str], items)))
        return list(map(operator.index, cast(list[int], items)))

    def __reduce__(self) -> tuple[type[Puzzle], tuple[int, list[Square], list[Square]]]:
        return type(self), (self.size, self.queens, self.blocked)

    def __eq__(self, other: object) -> bool:
        return self.__reduce__()[1] == other.__reduce__()[1] if isinstance(other, Puzzle) else NotImplemented

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        return f"Puzzle({self.size}, queens={self.queens}, blocked={self.blocked})"

    def _repr_svg_(self) -> Optional[str]:
        return drawn(self, self.size)
