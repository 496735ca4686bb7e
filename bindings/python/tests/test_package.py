"""The installed package, against the answers of the program that NQUEENS names."""

import contextlib
import copy
import doctest
import gc
import inspect
import itertools
import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import typing
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import libnqueens
import numpy as np
import pandas as pd
import pytest
from libnqueens import HeatMap, NoSolutionError, Puzzle, Solution, count, grade, solve_n_queens


def program(*arguments, puzzle=""):
    command = [os.environ["NQUEENS"], *map(str, arguments)]
    return subprocess.run(command, input=str(puzzle), text=True, capture_output=True, check=True).stdout


def python(script):
    command = [sys.executable, "-c", script]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return done.returncode, done.stdout, done.stderr


def numbers(words, puzzle):
    return [list(map(int, line.split())) for line in program(*words.split(), puzzle=puzzle).splitlines()]


def test_the_docs_and_the_version_are_true():
    assert doctest.testmod(libnqueens) == (0, 2)
    assert program("--version").split()[1] == libnqueens.__version__


@pytest.mark.parametrize("n", range(1, 13))
def test_plain_boards(n):
    assert solve_n_queens(n) == [board.split() for board in program("solve", n).split("\n\n") if board]
    assert count(n, unique=True) == int(program("count", n, "--unique"))
    assert sum(count(n, shard=(index, 3), split="colour-1") for index in range(3)) == count(n)


def test_every_question():
    puzzle = Puzzle(10, queens=[(0, 1)], blocked=[(2, 2)])
    listed = numbers("solve - --format columns", puzzle)
    assert list(map(list, puzzle.solutions())) == puzzle.solutions().array().tolist() == listed
    assert [
        row for batch in puzzle.solutions(order="descending").batches(7) for row in batch.tolist()
    ] == listed[::-1]
    assert puzzle.rank(next(puzzle.solutions().skip(9))) == puzzle.count_up_to(9) == 9
    assert [list(puzzle.find(seed=4))] == numbers("find - --seed 4 --format columns", puzzle)
    heat = puzzle.count_by_square()
    assert heat == numbers("count - --by-square", puzzle)
    assert puzzle.hints() == [[count > 0 for count in row] for row in heat]
    assert puzzle.generate(seed=2) == Puzzle.parse(program("generate", "-", "--seed", 2, puzzle=puzzle))
    for value in puzzle, puzzle.find(), heat:
        assert pickle.loads(pickle.dumps(value))._repr_svg_() == value._repr_svg_()
        assert value._repr_svg_().startswith("<svg") and copy.copy(value) == value
    puzzle.place(1, 0)
    assert (puzzle.find(), puzzle.blame(), any(map(any, puzzle.hints()))) == (None, [(0, 1), (1, 0)], False)
    puzzle.clear(1, 0)
    assert puzzle.square(1, 0) == (False, False) and puzzle.square(2, 2).blocked


@pytest.mark.parametrize("level", typing.get_args(libnqueens.Level))
def test_steps_and_levels(level):
    puzzle = Puzzle(11).generate(seed=5, level=level)
    assert puzzle == Puzzle.parse(program("generate", 11, "--seed", 5, "--level", level))
    assert puzzle.level() == level and f"{puzzle.explain()}\n" == program("explain", "-", puzzle=puzzle)
    for expected in json.loads(program("explain", "-", "--format", "json", puzzle=puzzle))["steps"]:
        step = puzzle.next_step()
        assert step._asdict() == expected
        (puzzle.place if step.rule == "only-square" else puzzle.block)(step.row, step.column)
    assert puzzle.next_step() is None and puzzle.generate().level() == "easy"


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Puzzle(0), ValueError, "n is 0"),
        (lambda: Puzzle(-1), ValueError, "n is -1"),
        (lambda: Puzzle(8.5), TypeError, "float"),
        (lambda: Puzzle(8, queens=[(8, 0)]), ValueError, "off the board"),
        (lambda: Puzzle.parse("..\n."), ValueError, "line 2"),
        (lambda: Puzzle(4).check(range(4)), NoSolutionError, "diagonal"),
        (lambda: Puzzle(10**8).hints(), MemoryError, "memory"),
        (lambda: Puzzle(8).next_step(), libnqueens.SeveralSolutionsError, "several solutions"),
        (
            lambda: Puzzle(10, [(0, 9), (1, 6), (2, 3), (9, 1), (7, 4)]).next_step(),
            NoSolutionError,
            "no solution",
        ),
        (lambda: Puzzle(3).explain(), NoSolutionError, "no solution"),
        (lambda: Puzzle(8).generate(level="tough"), ValueError, "no level .tough"),
        (lambda: Puzzle(4).generate(level="hard"), libnqueens.GaveUpError, "gave up"),
        (lambda: Puzzle(8).puzzles(distinct="rows"), ValueError, "puzzles or solutions"),
        (lambda: Puzzle.from_dict({"n": 8, "queen": [(0, 1)]}), ValueError, "queen"),
        (lambda: count(33), ValueError, "n = 32"),
        (lambda: count(8, thread=1), TypeError, "thread"),
        (lambda: count(30, timeout=0.01), TimeoutError, "timed out"),
        (lambda: count(30, progress=lambda done: done / 0), ZeroDivisionError, "division"),
    ],
)
def test_errors_name_their_cause(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_another_thread_runs_and_ctrl_c_stops_a_count():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        count(30)
    signal.signal(signal.SIGINT, previous)


def test_solving_leaves_the_collector_on():
    with ThreadPoolExecutor() as pool:
        solving = pool.submit(solve_n_queens, 13)
        while not solving.done():
            assert gc.isenabled()


@pytest.mark.parametrize(
    "work",
    ["count(30)", "count(30, progress=lambda _: time.sleep(0.04))", "[count(9) for _ in range(10**9)]"],
)
def test_the_interpreter_exits_cleanly_while_daemon_threads_search(work):
    script = f"""
import atexit, threading, time
atexit.register(lambda: (waited.join(), print(count(8))))
from libnqueens import count
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.15)
time.slow = Slow()
waited = threading.Thread(target=count, args=[16], daemon=True)
for _ in range(3): threading.Thread(target=lambda: {work}, daemon=True).start()
time.sleep(0.1)
waited.start()
"""
    for _ in range(4):
        assert python(script) == (0, "92\n", "")


def test_the_wheel_has_the_program():
    for command in [Path(sys.executable).with_name("nqueens")], [sys.executable, "-m", "libnqueens"]:
        for words, status in (["find", "9"], 0), (["--help"], 0), (["find", "3"], 1), (["count", "x"], 2):
            ours, native = (
                subprocess.run([*start, *words], capture_output=True, check=False)
                for start in (command, [os.environ["NQUEENS"]])
            )
            assert (ours.returncode, ours.stdout, ours.stderr) == (status, native.stdout, native.stderr)


def test_boards_go_in_and_out_as_text():
    puzzle, text = Puzzle(4, queens=[(0, 1)]), "2 0 3 1\n1 3 0 2"
    right, wrong = solve_n_queens(4)
    puzzle.check(right)
    with pytest.raises(NoSolutionError, match="has a queen at"):
        puzzle.check(wrong)
    assert Puzzle.parse(bytearray(puzzle.write().encode())) == puzzle
    assert puzzle.write("pairs", str(puzzle.find())) == "(0,1) (1,3) (2,0) (3,2)\n"
    assert grade(text) == list(map(json.loads, program("check", "-", "--report", puzzle=text).splitlines()))
    assert [each["verdict"] for each in grade(text, puzzle) + grade(text, puzzle, True)] == [
        "wrong",
        "solution",
        "solution",
    ]


def test_threads_share_an_iterator():
    stream = Puzzle(12).solutions()
    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(list, [stream] * 4))
    assert sum(map(len, shares)) == len(set().union(*shares)) == 14200


STREAMS = {
    "solutions": (lambda **options: Puzzle(30).solutions(**options), 20_000),
    "batches": (lambda **options: map(bytes, Puzzle(30).solutions(**options).batches(1)), 20_000),
    "samples": (lambda **options: Puzzle(100).samples(**options), 60),
    "puzzles": (lambda **options: map(str, Puzzle(24).puzzles(**options)), 100),
}


@pytest.mark.parametrize("name", STREAMS)
def test_a_stream_resumes_after_an_interrupt_and_threads_take_turns(name):
    start, length = STREAMS[name]
    interrupts = []

    def progress(_):
        interrupts.append(None)
        if len(interrupts) <= 3:
            raise KeyboardInterrupt

    stream, items = start(progress=progress), []
    while len(interrupts) <= 3:
        with contextlib.suppress(KeyboardInterrupt):
            items.append(next(stream))
    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(next, [stream] * length))
    expected = list(itertools.islice(start(), len(items) + length))
    assert items + sorted(shared) == expected[: len(items)] + sorted(expected[len(items) :])


def test_an_interrupted_array_loses_nothing():
    stream = Puzzle(16).solutions(progress=lambda _: next(failures, None), threads=1)
    failures = (1 / 0 for _ in range(1))
    first = next(stream.skip(1))
    with pytest.raises(ZeroDivisionError):
        stream.array("uint8")
    assert len(stream.skip(5).array("uint8")) == 14772512 - 7 and Puzzle(16).rank(first) == 1


def test_generate_leaves_its_puzzle_alone():
    empty = Puzzle(10)
    made = [empty.generate(seed=seed) for seed in range(5)]
    assert empty == Puzzle(10) and len(set(map(str, made))) == 5 and made[3].solution == made[3].find()
    assert not issubclass(libnqueens.GaveUpError, NoSolutionError)


def test_a_table_row_is_an_entry_and_a_list_is_a_reply():
    entries = [
        {"n": 4, "queens": [[0, 1]], "score": float("inf")},
        {"n": 4, "queens": [], "blocked": [[0, 1]]},
    ]
    for table in pd.DataFrame(entries), pd.DataFrame(entries).convert_dtypes():
        assert [Puzzle.from_dict(row).find() for _, row in table.iterrows()] == [(1, 3, 0, 2), (2, 0, 3, 1)]
    replies = [1, 3, 0, 2], np.array([2, 0, 3, 1]), Puzzle(4).find(), solve_n_queens(4)[0], range(4), None
    assert [Puzzle(4).grade(reply)["verdict"] for reply in replies] == ["solution"] * 4 + [
        "wrong",
        "unreadable",
    ]


def test_values_behave_as_python_values():
    exports = (getattr(libnqueens, name) for name in libnqueens.__all__)
    for public in (each for each in exports if inspect.isclass(each) or inspect.isfunction(each)):
        for each in public, *filter(inspect.isfunction, vars(public).values()):
            typing.get_type_hints(each)
    for value in Solution([1, 3, 0, 2]), HeatMap([[1]]), copy.deepcopy(Puzzle(4).count_by_square()):
        assert value._repr_svg_().startswith("<svg")
    assert len({Puzzle(4).square(0, 0), Puzzle(4).find(), Solution(Puzzle(4).find())}) == 2
    assert (
        (Puzzle(4).solutions().array() - 3).min() == -3 == (next(Puzzle(4).solutions().batches()) - 3).min()
    )
    assert Puzzle(4).solutions().array("uint8").nbytes == 8
    assert [len(batch) for batch in Puzzle(8).solutions().skip(np.uint8(2)).batches(np.uint8(64))] == [64, 26]


def test_estimates_and_draws_are_the_programs():
    puzzle = Puzzle(30, queens=[(0, 1)])
    assert f"{puzzle.estimate(0.05, seed=3)}\n" == program(
        "estimate", "-", "--error", 0.05, "--seed", 3, puzzle=puzzle
    )
    assert list(map(list, puzzle.sample(3))) == numbers("sample - --limit 3 --format columns", puzzle)
    assert (Puzzle(8).estimate().exact, Puzzle(3).estimate(), Puzzle(3).sample()) == (92, None, [])
    assert list(itertools.islice(puzzle.samples(), 3)) == puzzle.sample(3) and not list(Puzzle(3).samples())


def test_an_estimate_that_is_cut_short_leaves_its_last_result():
    seen = []

    def stop(rough):
        seen.append(rough)
        raise TimeoutError

    with pytest.raises(TimeoutError) as stopped:
        Puzzle(30).estimate(goal=1e-6, so_far=stop)
    assert seen == [stopped.value.estimate] and 0 < seen[0].error < 0.25


def test_collections_are_the_programs():
    empty = Puzzle(9)
    made = list(empty.puzzles(20, "solutions", seed=3))
    printed = program(
        "generate", 9, "--limit", 20, "--distinct", "solutions", "--seed", 3, "--format", "jsonl"
    )
    assert [each.to_dict() for each in made] == list(map(json.loads, printed.splitlines()))
    assert empty == Puzzle(9) and len(list(libnqueens.puzzles(8, distinct="solutions"))) == 12
    first = made[0]
    assert Puzzle.from_dict(first.to_dict()) == first == Puzzle(9).generate(seed=first.seed)
    assert pickle.loads(pickle.dumps(first)).to_dict() == first.to_dict() and first.find() == first.solution
    assert first.explain().to_dict() == json.loads(program("explain", "-", "--format", "json", puzzle=first))
    assert Puzzle(8, [(6, 7)]).canonical() == Puzzle(8, [(0, 1)])


def test_recipes_are_the_programs():
    earlier = list(libnqueens.puzzles(9, 10))
    exclude = [earlier[0], *(each.to_dict() for each in earlier[1:])]
    text = "\n".join(json.dumps(each.to_dict()) for each in earlier)
    for recipe, words in [
        (
            {"level": ["easy", "hard"], "exclude": exclude},
            "--level easy,hard --distinct solutions --exclude -",
        ),
        ({"solutions": "none", "seed": 2**60}, f"--solutions none --seed {2**60}"),
        ({"solutions": "several"}, "--solutions several"),
    ]:
        printed = program("generate", 9, "--limit", 4, "--format", "jsonl", *words.split(), puzzle=text)
        made = pickle.loads(pickle.dumps(list(libnqueens.puzzles(9, 4, **recipe))))
        assert [each.to_dict() for each in made] == list(map(json.loads, printed.splitlines()))


def test_a_trial_has_its_forced_moves():
    puzzle = Puzzle(10).generate(level="hard").clone()
    while (step := puzzle.next_step()).rule != "trial":
        (puzzle.place if step.rule == "only-square" else puzzle.block)(step.row, step.column)
    rules = {move.rule for move in puzzle.forced_moves(step.row, step.column)}
    assert rules and rules <= {"only-square", "attacks-line"}


def test_verdicts_are_values():
    replies = "A: 1, 3, 0, and 2", "A: 0 1 2 3", "\ud800", ""
    verdicts = [Puzzle(4).grade(reply, after="A:")["verdict"] for reply in replies]
    assert verdicts == ["solution", "wrong", "unreadable", "unreadable"]
    assert Puzzle(3).grade("<answer>Impossible.</answer>", timeout=60) == {
        "id": None,
        "board": None,
        "line": None,
        "n": 3,
        "verdict": "unsolvable",
        "correct": True,
        "attacks": None,
        "reason": None,
    }
    assert not Puzzle(4).grade([1, 3, 0, 2], one_based=True)["correct"]


def test_a_destructor_may_count_at_shutdown():
    script = """
import os, time
from libnqueens import Puzzle
class Late:
    def __del__(self, count=Puzzle(17)._solver({"threads": 1}).count, write=os.write):
        reports = []
        write(1, b"%d %d" % (count(reports.append), bool(reports)))
time.late = Late()
"""
    assert python(script) == (0, "95815104 1", "")


def test_the_first_import_may_be_in_an_exit_handler():
    script = """
import atexit, threading, time
class Slow:
    def __del__(self, sleep=time.sleep): sleep(0.3)
time.slow = Slow()
go = threading.Event()
threading.Thread(target=lambda: (go.wait(), __import__("libnqueens").count(30)), daemon=True).start()
atexit.register(lambda: (__import__("libnqueens"), go.set(), time.sleep(0.2)))
"""
    assert python(script) == (0, "", "")


@pytest.mark.parametrize(
    "call",
    [
        "Puzzle(8).sample(3 * 10**6)",
        "Puzzle(8).sample(10**9)",
        "solve_n_queens(16)",
        "Puzzle(16).solutions(order='any', threads=1).array(int)",
        "Puzzle(8 * 10**6).find()",
        "[Puzzle(10**4).write('board') for _ in range(9)]",
        "[str(Puzzle.parse(('x' * 3000 + '\\n') * 3000)) * 50]",
        "Puzzle.parse(('x' * 3000 + '\\n') * 3000).blocked",
        "grade('1 3 0 2\\n' * 10**6)",
    ],
)
def test_a_result_that_does_not_fit_is_a_memory_error(call):
    script = f"""
import resource
from libnqueens import *
resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))
try:
    {call}
except MemoryError:
    print("refused")
"""
    assert python(script) == (0, "refused\n", "")


def test_a_closed_standard_error_does_not_reach_the_checkpoint(tmp_path):
    saved, command = tmp_path / "saved", '"$0" -m libnqueens count 22 --checkpoint "$1" --timeout 0.2 2>&-'
    assert subprocess.run(["sh", "-c", command, sys.executable, saved], check=False).returncode == 3
    assert "timed out" not in saved.read_text()
