"""Stops daemon threads that are searching from returning to an interpreter that shuts down."""

import atexit
import sys

from ._native import close_gate


class _LastOfAll:
    """An exit handler that acts when it is freed.

    Other exit handlers may still wait for a search, and Python frees the handlers only when all have run. It also frees
    one that was registered too late to be called, as happens if this package is first imported by an exit handler.
    """

    def __call__(self) -> None:
        pass

    def __del__(self) -> None:
        # If Python code is the caller, it is only clearing the handlers, as multiprocessing does in a child.
        if sys._getframe().f_back is None:
            close_gate()


atexit.register(_LastOfAll())
