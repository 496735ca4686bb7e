"""Thirty shapes of blocked squares at eight sizes, many of them on the edge of having a solution."""

import math
from collections.abc import Callable

from measure import NQUEENS, WORK, run, table

#: Whether the square at x and y, both from 0 to 1, is blocked.
Shape = Callable[[float, float], bool]
SIZES = 20, 27, 30, 32, 48, 64, 100, 200
SECONDS = 3


def family(name: str, blocks: Callable[[float, float, float], bool], *extents: float) -> dict[str, Shape]:
    def shape(extent: float) -> Shape:
        return lambda x, y: blocks(x, y, extent)

    return {f"{name} {extent}": shape(extent) for extent in extents}


SHAPES = (
    family("centre", lambda x, y, r: max(abs(x - 0.5), abs(y - 0.5)) < r, 0.15, 0.2, 0.25)
    | family("disc", lambda x, y, r: math.hypot(x - 0.5, y - 0.5) < r, 0.2, 0.28, 0.35)
    | family("outside a disc", lambda x, y, r: math.hypot(x - 0.5, y - 0.5) > r, 0.5, 0.53, 0.6)
    | family("diamond", lambda x, y, r: abs(x - 0.5) + abs(y - 0.5) < r, 0.25, 0.35, 0.45)
    | family("corner", lambda x, y, r: max(x, y) < r, 0.3, 0.4, 0.45)
    | family("four corners", lambda x, y, r: max(min(x, 1 - x), min(y, 1 - y)) < r, 0.2, 0.27, 0.33)
    | family("band", lambda x, y, r: abs(x - y) < r, 0.05, 0.1, 0.2)
    | family("triangle", lambda x, y, r: x + y < r, 0.35, 0.45, 0.55)
    | family("ring", lambda x, y, r: abs(math.hypot(x - 0.5, y - 0.5) - 0.35) < r, 0.05, 0.1, 0.15)
    | family("tiles", lambda x, y, r: (int(x * r) + int(y * r)) % 2 == 0, 3, 4, 6)
)


def edges() -> None:
    path = WORK / "shape"
    slow: dict[str, list[str]] = {"find": [], "solve": []}
    for name, is_blocked in SHAPES.items():
        for n in SIZES:
            middles = [(index + 0.5) / n for index in range(n)]
            path.write_text("\n".join("".join(".x"[is_blocked(x, y)] for x in middles) for y in middles))
            for command, *more in [["find"], ["solve", "--limit=1"]][: 1 + (n in (27, 30, 32))]:
                script = '"$@" >/dev/null; echo $?'
                if run("sh", "-c", script, "-", NQUEENS, command, path, *more, "--timeout", SECONDS) == "3\n":
                    slow[command].append(f"{name} at {n}")
    jobs = ("Deciding 240", slow["find"]), ("The first sorted board of 90", slow["solve"])
    table(["Job", f"Over {SECONDS} s", "Which"], [[job, len(late), ", ".join(late)] for job, late in jobs])
