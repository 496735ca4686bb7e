"""The `nqueens` program."""

import signal
import sys

from ._native import run_program


def main() -> int:
    # Python's own handler would wait for the program to end.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return run_program(["nqueens", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
