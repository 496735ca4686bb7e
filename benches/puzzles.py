"""Finding one solution of a puzzle, beside a SAT solver and an earlier release."""

import random
import sys
from collections import defaultdict
from functools import partial
from pathlib import Path

from measure import NQUEENS, TOP, WORK, best, duration, option, run, silently, table, wall


def random_board(n: int, seed: int) -> Path:
    """About seven squares of each row are free, at which such boards are hardest."""
    free = set(random.Random(seed).sample(range(n * n), round(7.15 * n)))
    rows = ("".join(".X"[row * n + column not in free] for column in range(n)) for row in range(n))
    path = WORK / f"random-{n}-{seed}.txt"
    path.write_text("\n".join(rows))
    return path


def find_all(files: list[Path], program: object, *options: object) -> float:
    return sum(wall(partial(run, program, "find", path, *options, statuses=(0, 1))) for path in files)


def checked_boards(folder: str) -> dict[str, list[Path]]:
    """The files of answers.tsv by their folder. Each must get the answer that is listed."""
    kinds = defaultdict(list)
    for line in Path(folder, "answers.tsv").read_text().splitlines()[1:]:
        name, answer, *_ = line.split("\t")
        path = Path(folder, name)
        kinds[name.split("/")[0]].append(path)
        if found := run(NQUEENS, "find", path, statuses=(0,) if answer == "sat" else (1,)):
            (WORK / "answer").write_text(found)
            run(NQUEENS, "check", WORK / "answer", "--puzzle", path)
    return kinds


def puzzles() -> None:
    huge = best(3, {"": partial(silently, NQUEENS, "find", 10_000_000, "--format", "columns")})[""]
    print(f"Finding and printing a plain n = 10,000,000 takes {duration(huge)}.\n")
    folder = option("PUZZLES", "a folder with answers.tsv")
    kinds = checked_boards(folder) if folder else {}
    kinds["random"] = [random_board(60 + seed % 5, seed) for seed in range(24)]
    kinds["one long proof"] = [random_board(76, 100)]
    programs: dict[str, list[object]] = {
        f"Threads: {count}": [NQUEENS, "--threads", count] for count in (1, 2)
    }
    if earlier := option("EARLIER", "the nqueens program of an earlier release"):
        programs["Earlier"] = [earlier]
    rows = []
    for kind, files in kinds.items():
        times = best(3, {name: partial(find_all, files, *words) for name, words in programs.items()})
        rows.append([kind, len(files), *map(duration, times.values())])
        if kind == "blocked":
            cadical = sum(
                float(run(sys.executable, TOP / "benches/cadical.py", path).split()[0]) for path in files
            )
            print(
                f"CaDiCaL takes {duration(cadical)} on the blocked ones: {cadical / times['Threads: 1']:.0f} times as long.\n"
            )
    table(["Puzzles", "Files", *programs], rows)
