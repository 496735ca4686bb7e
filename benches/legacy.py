"""solveNQueens at every size that people call, and the solver's calls on small boards."""

import statistics
from functools import partial
from pathlib import Path

from measure import (
    LINK,
    RELEASE,
    TOP,
    best,
    build,
    cpu_time,
    duration,
    option,
    ratio,
    run,
    table,
    total,
    turns,
)


def call(program: Path, n: int, *mode: str, field: int = 0) -> float:
    fields = run(program, n, total(n), *mode).split()
    assert fields[1] == total(n)
    return float(fields[field])


def legacy() -> None:
    source = TOP / "benches/legacy_call.c"
    programs = {
        "ours": build("ours", source, *LINK),
        "compact": build("compact", source, "-DCOMPACT", *LINK),
        "floor": build("floor", source, "-DFLOOR"),
        "bitmask": build("bitmask", source, TOP / "benches/bitmask.c"),
    }
    if path := option("LEGACY", "the legacy C file"):
        programs["legacy"] = build("legacy", source, path)
    rows = []
    for n in range(1, 15):
        names = [name for name in programs if name != "legacy" or n <= 12]
        cold = turns(101 if n < 11 else 11, {name: partial(call, programs[name], n) for name in names})
        warm = best(
            7 if n < 13 else 2,
            {name: partial(call, programs[name], n, "warm") for name in names if name != "floor"},
        )
        rows.append(
            [
                n,
                *(
                    duration(warm[name]) if name in warm else ""
                    for name in ("ours", "legacy", "bitmask", "compact")
                ),
                duration(statistics.median(each["ours"] for each in cold)),
                f"{ratio(cold, 'legacy', 'ours'):.2g}×" if "legacy" in names else "",
                f"{ratio(cold, 'ours', 'floor'):.2f}",
                f"{ratio(cold, 'ours', 'compact'):.1f}×",
            ]
        )
    warm_heads = ["Warm", "Legacy", "Bitmask", "Compact"]
    table(
        ["n", *warm_heads, "Cold", "Speed over the legacy", "Time / floor", "Compact's speed over it"], rows
    )


def largest() -> None:
    """The CPU time of the largest calls that fit this machine, beside an earlier release."""
    if not (earlier := option("EARLIER", "the nqueens program of an earlier release, beside its library")):
        return
    rows = []
    for name, flags in ("solveNQueensCompact", ["-DCOMPACT"]), ("solveNQueens", []):
        program = build(name, TOP / "benches/legacy_call.c", *flags, *LINK)
        timers = {
            key: partial(cpu_time, "env", f"LD_LIBRARY_PATH={folder}", program, 16, total(16))
            for key, folder in (("now", RELEASE), ("earlier", Path(earlier).parent))
        }
        # On a virtual machine, the first process to touch so much memory also pays for the host's page faults.
        timers["now"]()
        runs = turns(5 if flags else 1, timers)
        now = min(each["now"] for each in runs)
        rows.append([f"`{name}(16)`", duration(now), f"{ratio(runs, 'now', 'earlier'):.2f}"])
    table(["Call", "CPU time", "Now / earlier"], rows)


def small() -> None:
    # It binds lazily, so that it runs on a library that lacks the newer calls.
    program = build("calls", TOP / "benches/calls.c", "-no-pie", "-Wl,-z,lazy", *LINK)
    commands: dict[str, tuple[object, ...]] = {"Now": (program,)}
    if earlier := option("EARLIER", "the nqueens program of an earlier release, beside its libnqueens.so"):
        commands["Earlier"] = ("env", f"LD_LIBRARY_PATH={Path(earlier).parent}", program)
    times = [
        dict(line.split("\t") for line in run(*command, "small").splitlines())
        for command in commands.values()
    ]
    table(
        ["Call", *commands], [[name, *(duration(float(each[name])) for each in times)] for name in times[0]]
    )
