"""libnqueens through ctypes, with batches straight into NumPy: python3 queens.py [N]"""

import ctypes as c
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

# Rows are POINTER(c_char): c_char_p would copy each to bytes and lose its pointer.
Boards = c.POINTER(c.POINTER(c.POINTER(c.c_char)))
Report = c.CFUNCTYPE(c.c_int, c.c_double, c.c_void_p)
Handle, NewHandle = c.c_void_p, c.POINTER(c.c_void_p)

lib = c.CDLL("libnqueens.so.0", use_errno=True)
# Without a restype, ctypes cuts every returned pointer down to an int.
for name, restype, argtypes in [
    ("solveNQueens", Boards, (c.c_int, c.POINTER(c.c_int))),
    ("freeNQueens", None, (Boards,)),
    ("nqueens_last_error", c.c_char_p, ()),
    ("nqueens_solver_new", c.c_int, (c.c_int, NewHandle)),
    ("nqueens_solver_free", None, (Handle,)),
    ("nqueens_set_progress", c.c_int, (Handle, Report, c.c_void_p)),
    ("nqueens_count", c.c_int, (Handle, c.POINTER(c.c_uint64))),
    ("nqueens_iter_new", c.c_int, (Handle, NewHandle)),
    ("nqueens_iter_next", c.c_int, (Handle, c.c_void_p, c.c_size_t, c.POINTER(c.c_size_t))),
    ("nqueens_iter_free", None, (Handle,)),
]:
    function = getattr(lib, name)
    function.restype, function.argtypes = restype, argtypes


def check(status: int) -> None:
    if status != 0:
        raise RuntimeError(lib.nqueens_last_error().decode())


def boards(n: int) -> list[list[str]]:
    size = c.c_int()
    result = lib.solveNQueens(n, c.byref(size))
    if not result:
        raise OSError(c.get_errno(), os.strerror(c.get_errno()))
    try:
        return [[result[i][row][:n].decode() for row in range(n)] for i in range(size.value)]
    finally:
        lib.freeNQueens(result)


@contextmanager
def solver(n: int) -> Iterator[c.c_void_p]:
    handle = Handle()
    check(lib.nqueens_solver_new(n, c.byref(handle)))
    try:
        yield handle
    finally:
        lib.nqueens_solver_free(handle)


@contextmanager
def interruptible(handle: c.c_void_p) -> Iterator[None]:
    """Lets Ctrl-C cancel a call. ctypes swallows an exception in a callback, so it sets a flag."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed = threading.Event()
    # This name keeps the callback alive for as long as the library may call it.
    report = Report(lambda _done, _data: pressed.is_set())
    check(lib.nqueens_set_progress(handle, report, None))
    previous = signal.signal(signal.SIGINT, lambda _number, _frame: pressed.set())
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, previous)
        lib.nqueens_set_progress(handle, Report(), None)
        if pressed.is_set():
            raise KeyboardInterrupt from None


def count(n: int) -> int:
    total = c.c_uint64()
    with solver(n) as handle, interruptible(handle):
        check(lib.nqueens_count(handle, c.byref(total)))
    return total.value


def batches(n: int, size: int = 4096) -> Iterator[NDArray[np.uint8]]:
    """Arrays with one solution, n columns, in each row."""
    stream, solutions = Handle(), c.c_size_t()
    with solver(n) as handle:
        check(lib.nqueens_iter_new(handle, c.byref(stream)))
    try:
        while True:
            batch = np.empty((size, n), np.uint8)
            check(lib.nqueens_iter_next(stream, batch.ctypes.data, batch.nbytes, c.byref(solutions)))
            if solutions.value == 0:
                return
            yield batch[: solutions.value]
    finally:
        lib.nqueens_iter_free(stream)


def main() -> None:
    n = int(sys.argv[1]) if len(sys.argv) > 1 else 12
    for board in boards(4):
        print(*board, flush=True)
    print("counted", count(n))
    streamed = in_corner = 0
    for batch in batches(n):
        streamed += len(batch)
        in_corner += int((batch[:, 0] == 0).sum())
    print(f"streamed {streamed}, {in_corner} from the corner")


if __name__ == "__main__":
    main()
