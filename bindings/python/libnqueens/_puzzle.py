"""A board to fill, and the questions about it."""

from __future__ import annotations

import json
import math
import operator
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, NamedTuple, Optional, Union, cast

from . import _native
from ._hints import Text, Unpack
from ._native import NoSolutionError
from ._options import Level, Options, configured, encoded, natural, numbers, reporter, squares
from ._results import Estimate, Explanation, Grade, HeatMap, Solution, Step, drawn, solution_of
from ._streams import Items, Solutions

Square = tuple[int, int]
#: Each row's column, or the rows as `solve_n_queens` gives them, or one text.
Board = Union[Iterable[int], Iterable[str]]
Format = Literal["board", "columns", "pairs", "json", "jsonl", "svg"]
SolutionCount = Literal["none", "one", "several"]
Distinct = Literal["puzzles", "solutions"]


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
        """Reads a JSON entry, a grid, a list of columns or any other form that the `nqueens` program reads."""
        return cls._of(_native.Solver.parse(encoded(text)))

    @classmethod
    def from_dict(cls, entry: Mapping[str, Any]) -> Puzzle:
        """Makes a puzzle from an entry such as `{"n": 8, "queens": [[0, 1]]}`. Other keys are ignored.

        A row of a pandas table will do. A missing value there, such as NaN, counts as JSON's null.
        """
        return cls.parse(json.dumps(_plain(dict(entry))))

    def to_dict(self) -> dict[str, Any]:
        """The puzzle as an entry, with `n`, `queens` and, if there are any, `blocked`."""
        return cast(dict[str, Any], json.loads(self.write("jsonl")))

    def canonical(self) -> Puzzle:
        """A new puzzle: the least of this one's rotations and reflections. Equal results mean the same puzzle."""
        return Puzzle._of(self._native.canonical())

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
        return squares(self._native.queens())

    @property
    def blocked(self) -> list[Square]:
        """The blocked squares, sorted."""
        return squares(self._native.blocked())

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
        """The number of solutions. At most 32 rows may lack a queen, and n may be up to 2,000."""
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
        """An iterator over the solutions. At most 32 rows may lack a queen, and n may be up to 256."""
        return Solutions(self.clone(), self._solver(options).stream(), options)

    def find(self, **options: Unpack[Options]) -> Optional[Solution]:
        """One solution, or None if it is proved that there is none."""
        try:
            return solution_of(self.clone(), numbers(self._solver(options).find(reporter(options))))
        except NoSolutionError:
            return None

    def estimate(
        self,
        goal: float = 0.01,
        *,
        so_far: Optional[Callable[[Estimate], object]] = None,
        **options: Unpack[Options],
    ) -> Optional[Estimate]:
        """Estimates the count, for n up to 2,000. It gives None if it is proved that there is no solution.

        It runs until the standard error is at most `goal`, where 0.01 is 1%. `so_far` gets rougher estimates on the way.
        An exception that ends the call, such as TimeoutError or KeyboardInterrupt, has the last of those, or None,
        as its attribute `estimate`.
        """
        progress = reporter(options)
        latest = None

        def report(done: float, fields: Optional[tuple[float, float, Optional[int], str]]) -> None:
            nonlocal latest
            if fields:
                latest = Estimate(*fields)
                if so_far:
                    so_far(latest)
            if progress:
                progress(done)

        try:
            return Estimate(*self._solver(options).estimate(goal, report))
        except NoSolutionError:
            return None
        except BaseException as stopped:
            vars(stopped)["estimate"] = latest
            raise

    def samples(self, **options: Unpack[Options]) -> Iterator[Solution]:
        """An endless iterator of random solutions, all equally likely, for n up to 2,000. With no solution it is empty."""
        puzzle = self.clone()
        return Items(
            self._solver(options).draws(), lambda drawn: solution_of(puzzle, numbers(drawn)), options
        )

    def sample(self, boards: int = 1, **options: Unpack[Options]) -> list[Solution]:
        """The first so many of `samples`, as a list."""
        try:
            columns = numbers(self._solver(options).sample(natural("boards", boards), reporter(options)))
        except NoSolutionError:
            return []
        puzzle, n = self.clone(), self.size
        return [solution_of(puzzle, columns[start : start + n]) for start in range(0, len(columns), n)]

    def hints(self, **options: Unpack[Options]) -> list[list[bool]]:
        """By row and column, whether some solution has a queen there. With no solution all are False."""
        n = self.size
        try:
            possible = self._solver(options).hints(reporter(options))
        except NoSolutionError:
            possible = bytes(n * n)
        return [list(map(bool, possible[start : start + n])) for start in range(0, n * n, n)]

    def blame(self, **options: Unpack[Options]) -> list[Square]:
        """For a puzzle with no solution, placed queens that cannot all stay, although any fewer of them could."""
        return squares(self._solver(options).blame(reporter(options)))

    def generate(self, **options: Unpack[Options]) -> Generated:
        """A new puzzle: this one with queens added, by the seed, until exactly one solution is left.

        Small boards lack some levels. That raises GaveUpError.
        """
        return Generated._made(self._solver(options).generate(reporter(options)))

    def puzzles(
        self,
        limit: Optional[int] = None,
        distinct: Optional[Distinct] = None,
        *,
        exclude: Iterable[Union[Puzzle, Mapping[str, Any]]] = (),
        solutions: SolutionCount = "one",
        **options: Unpack[Options],
    ) -> Iterator[Generated]:
        """An iterator of different puzzles, made from this one with the seeds `seed`, `seed + 1` and so on.

        This puzzle is unchanged. No puzzle is a rotation or reflection of another. With `distinct="solutions"`, the same
        holds for their solutions. The puzzles or entries in `exclude` count as already made, and they make "solutions"
        the default. `level` may be a list, whose levels the puzzles take in turn.
        `solutions` says how many each puzzle has: "none", "one" or "several".

        It ends after `limit` puzzles, or earlier if a long search gives nothing new.
        """
        most = None if limit is None else natural("limit", limit)
        level = options.pop("level", None)
        levels: list[str] = [] if level is None else [level] if isinstance(level, str) else list(level)
        stream = self._solver(options).puzzles(distinct, levels, solutions)
        report = reporter(options)
        for made in exclude:
            if isinstance(made, str):
                raise TypeError("exclude takes puzzles or entries, and no text or file name")
            stream.exclude((made if isinstance(made, Puzzle) else Puzzle.from_dict(made))._solver({}), report)
        return Items(stream, Generated._made, options, most)

    def grade(
        self,
        reply: Union[Text, Board, None],
        after: Optional[str] = None,
        *,
        one_based: bool = False,
        **options: Unpack[Options],
    ) -> Grade:
        """Grades a reply as `nqueens grade` does. A wrong or unreadable reply is a verdict, and no exception.

        The reply is a text, or a list or array of columns or rows. In a text, the answer follows the last marker. That is
        `after`, or else a usual one such as "Answer:". A claim that there is no solution is tested by a search.
        """
        if not isinstance(reply, (str, bytes, bytearray, memoryview)):
            board = _plain(reply)
            reply, after = "" if board is None else json.dumps(board), None
        grade = self._solver(options).grade(encoded(reply), after, bool(one_based), reporter(options))
        return cast(Grade, json.loads(grade))

    def level(self, **options: Unpack[Options]) -> Level:
        """How hard it is, for n up to 64. Without exactly one solution it raises NoSolutionError or SeveralSolutionsError."""
        return cast(Level, self._solver(options).level(reporter(options)))

    def next_step(self, **options: Unpack[Options]) -> Optional[Step]:
        """A step by the lowest rule that applies, for n up to 64; or None if the puzzle is solved.

        A position with no solution raises NoSolutionError. If each open square is in some solution, it raises
        SeveralSolutionsError.
        """
        step = self._solver(options).next_step(reporter(options))
        return Step(**json.loads(step)) if step else None

    def forced_moves(self, row: int, column: int) -> list[Step]:
        """For the square of a "trial" step: the moves that a queen there would force, up to a line with no open square."""
        moves = self._native.forced_moves(natural("row", row), natural("column", column))
        return [Step(**json.loads(move)) for move in moves]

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
        return self._native.write(format, None if columns is None else self._columns(columns)).decode()

    def _columns(self, board: Board) -> bytes:
        items = [board] if isinstance(board, str) else list(board)
        if items and isinstance(items[0], str):
            text = "\n".join(cast(list[str], items))
            return array("q", numbers(self._native.columns_of(text.encode()))).tobytes()
        return array("q", map(operator.index, cast(list[int], items))).tobytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.size, self.queens, self.blocked)

    def __eq__(self, other: object) -> bool:
        return self.__reduce__()[1] == other.__reduce__()[1] if isinstance(other, Puzzle) else NotImplemented

    def __str__(self) -> str:
        return self._native.text().decode()

    def __repr__(self) -> str:
        return f"Puzzle({self.size}, queens={self.queens}, blocked={self.blocked})"

    def _repr_svg_(self) -> Optional[str]:
        return drawn(self, self.size)


class Generated(Puzzle):
    """A puzzle from `generate` or `puzzles`. Its `seed` and its `solution` are those of the puzzle as it was made."""

    seed: int
    solution: Optional[Solution]
    _level: Optional[str]
    _solutions = "one"

    @staticmethod
    def _made(fields: tuple[_native.Solver, int, bytes, Optional[str], str]) -> Generated:
        puzzle = cast(Generated, Generated._of(fields[0]))
        _, puzzle.seed, columns, puzzle._level, puzzle._solutions = fields
        puzzle.solution = Solution(numbers(columns)) if columns else None
        return puzzle

    def to_dict(self) -> dict[str, Any]:
        """What `nqueens generate --format jsonl` prints: the entry, with `seed`, `solution` and, up to n = 64, `level`.

        From 2**53 on the seed is a string, which every JSON reader keeps exact.
        """
        seed = self.seed if self.seed < 2**53 else str(self.seed)
        entry = {**super().to_dict(), "seed": seed, "solution": self.solution and list(self.solution)}
        if self._solutions != "one":
            entry["solutions"] = self._solutions
        if self._level:
            entry["level"] = self._level
        return entry

    def clone(self) -> Puzzle:
        """A copy that can be edited apart. It is a plain puzzle."""
        return Puzzle._of(self._solver({}))

    def __reduce__(self) -> tuple[Any, ...]:
        return *super().__reduce__(), {
            name: getattr(self, name) for name in ("seed", "solution", "_level", "_solutions")
        }


def _plain(value: Any) -> Any:
    """The value in JSON's types. What NumPy and pandas call missing is None, and an unknown object is its repr."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, Mapping):
        return {str(key): _plain(item) for key, item in value.items()}
    if isinstance(value, (list, tuple, range)):
        return list(map(_plain, value))
    if isinstance(value, (str, int)) or (isinstance(value, float) and math.isfinite(value)):
        return value
    return None if repr(value) in ("None", "nan", "<NA>", "NaT") else repr(value)
