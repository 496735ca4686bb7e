"""What it costs to link the library, and to use it through C++."""

import os
import statistics
from pathlib import Path

from measure import LINK, RELEASE, TOP, WORK, build, option, run, table


def adopting() -> None:
    source = TOP / "benches/process.c"
    folder = Path(option("ARCHIVE", "an unpacked archive; this build stands in") or RELEASE)
    folder = folder / "lib" if (folder / "lib").is_dir() else folder
    static = build("static", source, folder / "libnqueens.a", "-Wl,--gc-sections", "-s", "-lm")
    rows = [["A stripped static program that only calls solveNQueens", f"{static.stat().st_size // 1000} KB"]]
    if legacy := option("LEGACY", "the legacy C file"):
        build("liblegacy.so", "-shared", "-fPIC", legacy)
        ours = build("ours", source, f"-L{folder}", "-lnqueens", f"-Wl,-rpath,{folder}")
        theirs = build("theirs", source, f"-L{WORK}", "-llegacy", f"-Wl,-rpath,{WORK}")
        times = [line.split() for line in run(build("timer", source, "-DTIMER"), ours, theirs).splitlines()]
        ratio = statistics.median(float(one) / float(other) for one, other in times)
        rows.append(["A whole process at n = 4, over the legacy as a shared library", f"{ratio:.2f}×"])
    run(
        os.environ.get("CXX", "c++"),
        "-O2",
        "-std=c++17",
        TOP / "benches/range.cpp",
        *LINK,
        "-o",
        WORK / "range",
    )
    times = [run(WORK / "range").split() for _ in range(21)]
    ratio = statistics.median(float(one) / float(other) for one, other in times)
    table(["Adopting it", ""], [*rows, ["C++ range-for at n = 15, over the C batch call", f"{ratio:.2f}×"]])
