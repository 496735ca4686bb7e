"""The keywords that calls take."""

from __future__ import annotations

import operator
import time
from collections.abc import Callable, Sequence
from typing import Literal, Optional, TypedDict, Union

from . import _native
from ._hints import Text

Level = Literal["easy", "medium", "hard", "expert"]


class Options(TypedDict, total=False):
    """Keywords of the calls that search.

    threads: the most threads; 0, the default, is all.
    unique: treat boards that are rotations or reflections of each other as one.
    seed: chooses among the results of `find`, `generate`, `puzzles`, `estimate` and `samples`.
    level: what `generate` and `puzzles` must give, for n up to 64; None, the default, is any. `puzzles` also takes a list.
    order: the order that `solutions` and `rank` use.
    shard, split: count only part (index, shards) of the split "ring-1" or "colour-1".
    memory: the most bytes for each thread of a count or a listing. By default it follows the job.
    progress: gets the part done, from 0 to 1, now and then. An exception in it ends the call.
    timeout: the seconds after which the call raises TimeoutError.
    """

    threads: int
    unique: bool
    seed: int
    level: Union[Level, Sequence[Level], None]
    order: Literal["ascending", "descending", "any"]
    shard: tuple[int, int]
    split: str
    memory: int
    progress: Optional[Callable[[float], object]]
    timeout: Optional[float]


def natural(name: str, value: int, bits: int = 64) -> int:
    number = operator.index(value)
    if not 0 <= number < 1 << bits:
        raise ValueError(f"{name} is {number}, but must be from 0 to 2**{bits} - 1")
    return number


def encoded(text: Text) -> bytes:
    if isinstance(text, str):
        return text.encode(errors="replace")
    return text if isinstance(text, bytes) else memoryview(text).tobytes()


def numbers(packed: bytes) -> memoryview:
    """The numbers that the native module has packed."""
    return memoryview(packed).cast("I")


def squares(packed: bytes) -> list[tuple[int, int]]:
    return list(zip(numbers(packed)[::2], numbers(packed)[1::2]))


def configured(solver: _native.Solver, options: Options) -> _native.Solver:
    for name in options.keys() - Options.__optional_keys__:
        raise TypeError(f"unexpected keyword argument {name!r}")
    threads, memory = (
        natural("threads", options.get("threads", 0)),
        natural("memory", options.get("memory", 0)),
    )
    level = options.get("level")
    if not isinstance(level, (str, type(None))):
        raise TypeError("level must be one name; only puzzles takes a list")
    index, shards = options.get("shard", (0, 1))
    return solver.configured(
        (threads, bool(options.get("unique")), natural("seed", options.get("seed", 0)), memory),
        (options.get("order", "ascending"), options.get("split", "ring-1")),
        (natural("the shard", index, 32), natural("the number of shards", shards, 32)),
        level,
    )


def reporter(options: Options) -> Optional[Callable[[float], object]]:
    """The callback of a call that starts now."""
    progress, timeout, start = options.get("progress"), options.get("timeout"), time.monotonic()
    if timeout is None:
        return progress
    if not timeout >= 0:
        raise ValueError(f"timeout is {timeout}, but must be a number of seconds")

    def report(done: float) -> None:
        if time.monotonic() - start >= timeout:
            raise TimeoutError(f"timed out after {timeout} s")
        if progress:
            progress(done)

    return report
