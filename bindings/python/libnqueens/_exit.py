"""Stops daemon threads that are searching from returning to an interpreter that shuts down."""

import atexit

from ._native import close_gate


class _LastOfAll:
    """Other exit handlers may still wait for a search. Python frees the handlers only when all have run."""

    is_exiting = False

    def __call__(self) -> None:
        self.is_exiting = True

    def __del__(self) -> None:
        if self.is_exiting:
            close_gate()


atexit.register(_LastOfAll())
