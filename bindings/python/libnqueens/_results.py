"""What calls return."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, Optional, Protocol, TypedDict

from ._native import Solver
from ._options import Level


class HasSolver(Protocol):
    _native: Solver


def drawn(
    puzzle: Optional[HasSolver], n: int, solution: Sequence[int] = (), counts: Sequence[int] = ()
) -> Optional[str]:
    """A picture on the puzzle, or on an empty board. With None a notebook shows the text."""
    try:
        return (puzzle._native if puzzle else Solver(n)).svg(solution, counts).decode()
    except (ValueError, OverflowError):
        return None


class Grade(TypedDict):
    """A graded answer. Every key is always there, and is None if it does not apply.

    `attacks` counts the pairs of queens that share a line, if every row has a queen.
    """

    id: None
    board: Optional[int]
    line: Optional[int]
    n: Optional[int]
    verdict: Literal["solution", "unsolvable", "wrong", "unreadable", "repeat"]
    correct: bool
    attacks: Optional[int]
    reason: Optional[str]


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

    _puzzle: Optional[HasSolver] = None

    def __str__(self) -> str:
        return "\n".join("." * column + "Q" + "." * (len(self) - 1 - column) for column in self)

    def _repr_svg_(self) -> Optional[str]:
        return drawn(self._puzzle, len(self), solution=self)


def solution_of(puzzle: HasSolver, columns: Iterable[int]) -> Solution:
    solution = Solution(columns)
    solution._puzzle = puzzle
    return solution


class HeatMap(list[list[int]]):
    """By row and column, how many solutions have a queen there."""

    _puzzle: Optional[HasSolver] = None

    def _repr_svg_(self) -> Optional[str]:
        return drawn(self._puzzle, len(self), counts=[count for row in self for count in row])
