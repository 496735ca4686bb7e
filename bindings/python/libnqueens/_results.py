"""What calls return."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Optional, Protocol, TypedDict

from ._hints import Columns, DTypeLike
from ._native import Solver, Stream
from ._options import Level, Options, natural, reporter

BATCH = 4096


class _Puzzle(Protocol):
    _native: Solver


def drawn(
    puzzle: Optional[_Puzzle], n: int, solution: Sequence[int] = (), counts: Sequence[int] = ()
) -> Optional[str]:
    """A picture on the puzzle, or on an empty board. With None a notebook shows the text."""
    try:
        return (puzzle._native if puzzle else Solver(n)).svg(solution, counts).decode()
    except (ValueError, OverflowError):
        return None


class _Verdict(TypedDict):
    board: int
    line: int
    n: int
    verdict: Literal["solution", "wrong", "repeat"]
    attacks: int


class Grade(_Verdict, total=False):
    """A graded board. `attacks` counts pairs of queens that share a line. A solution has no `reason`."""

    reason: str


class _ReplyVerdict(TypedDict):
    verdict: Literal["solution", "wrong", "unreadable"]
    reason: Optional[str]


class ReplyGrade(_ReplyVerdict, total=False):
    """A graded reply. `attacks` counts pairs of queens that share a line, where that is known."""

    attacks: int


class Estimate(NamedTuple):
    """The natural logarithm of a count, and one standard error of that. It prints as the likes of 2.39e117 ± 1.0%."""

    ln: float
    error: float
    #: The count, if the solutions were counted.
    exact: Optional[int]
    text: str

    def __str__(self) -> str:
        return self.text


class Step(NamedTuple):
    """One step toward a solution. The rule "only-square" places a queen, and the others block the square."""

    rule: Literal["only-square", "attacks-line", "trial", "search"]
    row: int
    column: int
    #: The line that has one open square, or that would have none. The rule "search" has no such line.
    line: Optional[int]
    line_is_column: bool
    sentence: str

    def __str__(self) -> str:
        return self.sentence

    def to_dict(self) -> dict[str, Any]:
        """Its fields by name, for `json.dump`, which would write the step itself as a bare list."""
        return self._asdict()


class Explanation(NamedTuple):
    """Every step to a puzzle's one solution. It prints as their sentences, and then the level."""

    level: Level
    steps: list[Step]

    def __str__(self) -> str:
        return "\n".join([*map(str, self.steps), f"Level: {self.level}"])

    def to_dict(self) -> dict[str, Any]:
        """What `nqueens explain --format json` prints, for `json.dump`."""
        return {"level": self.level, "steps": [step.to_dict() for step in self.steps]}


class Solution(tuple[int, ...]):
    """The column of each row's queen. It prints as a board."""

    _puzzle: Optional[_Puzzle] = None

    def __str__(self) -> str:
        return "\n".join("." * column + "Q" + "." * (len(self) - 1 - column) for column in self)

    def _repr_svg_(self) -> Optional[str]:
        return drawn(self._puzzle, len(self), solution=self)


def solution_of(puzzle: _Puzzle, columns: Iterable[int]) -> Solution:
    solution = Solution(columns)
    solution._puzzle = puzzle
    return solution


class HeatMap(list[list[int]]):
    """By row and column, how many solutions have a queen there."""

    _puzzle: Optional[_Puzzle] = None

    def _repr_svg_(self) -> Optional[str]:
        return drawn(self._puzzle, len(self), counts=[count for row in self for count in row])


class Solutions(Iterator[Solution]):
    """A stream of solutions. Its timeout runs from its start. After an exception it goes on where it was.

    Threads may share it: each solution goes to one of them.
    """

    def __init__(self, puzzle: _Puzzle, stream: Stream, options: Options) -> None:
        self._puzzle, self._stream, self._report = puzzle, stream, reporter(options)
        self._lock = threading.RLock()

    def _next(self, most: int) -> bytearray:
        with self._lock:
            return self._stream.next_batch(most, self._report)

    def __next__(self) -> Solution:
        if not (columns := self._next(1)):
            raise StopIteration
        return solution_of(self._puzzle, columns)

    def skip(self, solutions: int) -> Solutions:
        """Passes over so many, by counting them, and returns this stream. Past the end is the end."""
        with self._lock:
            self._stream.skip(natural("solutions", solutions), self._report)
        return self

    def batches(self, most: int = BATCH, dtype: DTypeLike = "uint8") -> Iterator[Columns]:
        """The rest as NumPy arrays of up to `most` solutions by n columns.

        Arrays are `uint8` by default, so `a - b` wraps around below zero. Pass `dtype=int` for arithmetic.
        """
        while batch := self._next(natural("most", most)):
            yield self._shaped(batch, dtype)

    def array(self, dtype: DTypeLike = "uint8") -> Columns:
        """The rest as one NumPy array of solutions by n columns.

        Arrays are `uint8` by default, so `a - b` wraps around below zero. Pass `dtype=int` for arithmetic.
        """
        columns = bytearray()
        while batch := self._next(BATCH):
            columns += batch
        return self._shaped(columns, dtype)

    def _shaped(self, columns: bytearray, dtype: DTypeLike) -> Columns:
        import numpy as np

        return (
            np.frombuffer(columns, np.uint8)
            .reshape(-1, self._puzzle._native.size())
            .astype(dtype, copy=False)
        )
