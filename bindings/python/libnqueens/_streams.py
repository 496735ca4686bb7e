"""The iterators. Each goes on where it was after an exception, and threads that share one take turns.

Ctrl-C most often strikes just as a native call returns, which would lose its result. So the native calls append to
something that the iterator holds, and an item is dropped from there only once it is ready to hand over.
"""

from __future__ import annotations

import itertools
import threading
from collections.abc import Callable, Iterator
from typing import Any, Optional, TypeVar, Union

from ._hints import Columns, DTypeLike
from ._native import Draws, Puzzles, Stream
from ._options import Options, natural, reporter
from ._results import HasSolver, Solution, solution_of

BATCH = 4096
Item = TypeVar("Item")


class Items(Iterator[Item]):
    """Up to `limit` draws or puzzles. The timeout runs from the start."""

    def __init__(
        self,
        source: Union[Draws, Puzzles],
        convert: Callable[[Any], Item],
        options: Options,
        limit: Optional[int] = None,
    ) -> None:
        self._source, self._convert, self._report, self._limit = source, convert, reporter(options), limit
        self._held: list[Any] = []
        self._taken = 0
        self._lock = threading.RLock()

    def __next__(self) -> Item:
        with self._lock:
            if not self._held and self._taken != self._limit:
                self._source.append_next(self._held, self._report)
            if not self._held:
                raise StopIteration
            item = self._convert(self._held[0])
            self._held, self._taken = [], self._taken + 1
            return item


class Solutions(Iterator[Solution]):
    """A stream of solutions. Its timeout runs from its start. After an exception it goes on where it was.

    Threads may share it: each solution goes to one of them.
    """

    def __init__(self, puzzle: HasSolver, stream: Stream, options: Options) -> None:
        self._puzzle, self._stream, self._report = puzzle, stream, reporter(options)
        self._n = puzzle._native.size()
        self._held = bytearray()
        self._lock = threading.RLock()

    def _take(self, most: int, convert: Callable[[bytearray], Item]) -> Item:
        with self._lock:
            if not self._held:
                self._stream.append_columns(self._held, max(most, BATCH), self._report)
            if not (columns := self._held[: most * self._n]):
                raise StopIteration
            item = convert(columns)
            del self._held[: most * self._n]
            return item

    def __next__(self) -> Solution:
        return self._take(1, self._solution)

    def skip(self, solutions: int) -> Solutions:
        """Passes over so many, by counting them, and returns this stream. Past the end is the end."""
        solutions = natural("solutions", solutions)
        with self._lock:
            held = min(solutions, len(self._held) // self._n)
            self._stream.skip(solutions - held, self._report)
            del self._held[: held * self._n]
        return self

    def batches(self, most: int = BATCH, dtype: DTypeLike = int) -> Iterator[Columns]:
        """The rest as NumPy arrays of up to `most` solutions by n columns. `dtype="uint8"` takes the least memory."""
        if (most := natural("most", most)) == 0:
            raise ValueError("most is 0, but a batch holds at least 1 solution")

        def batch(most: int) -> Columns:
            return self._take(most, lambda columns: self._shaped(columns, dtype))

        # A generator would end for good at its first exception.
        return map(batch, itertools.repeat(most))

    def array(self, dtype: DTypeLike = int) -> Columns:
        """The rest as one NumPy array of solutions by n columns. `dtype="uint8"` takes the least memory."""
        with self._lock:
            while self._stream.append_columns(self._held, BATCH, self._report):
                pass
            array, self._held = self._shaped(self._held, dtype), bytearray()
            return array

    def _solution(self, columns: bytearray) -> Solution:
        return solution_of(self._puzzle, columns)

    def _shaped(self, columns: bytearray, dtype: DTypeLike) -> Columns:
        import numpy as np

        return np.frombuffer(columns, np.uint8).reshape(-1, self._n).astype(dtype, copy=False)
