"""Print two tables that have no targets: small puzzles by size, and the two backends."""

import io
import multiprocessing
import os
import pickle
import random
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy
from tasks import small
from tasks.common import HANOI, OUT, loop
from timing import Run, call, command, fastest, spelled

from hanoi_c import Format, State, check, check_text, hints, shortest, solve


def in_microseconds(seconds: float) -> str:
    microseconds = seconds * 1e6
    return f"{microseconds:.1f}" if microseconds < 9.95 else f"{microseconds:.0f}"


def print_small_puzzles() -> None:
    """Print our time and plain Python's in each cell, as docs/performance.md has them."""
    print("| discs | text of a tower | text of a random puzzle | `list` of a random puzzle |")
    print("|---|---|---|---|")
    for discs in range(2, 11):
        towers = [discs] * small.PUZZLES
        starts = small.random_places(discs)
        pairs = [
            (small.each(small.our_tower, towers), small.each(small.plain_tower, towers)),
            (small.each(small.our_text, starts), small.each(small.plain_text, starts)),
            (small.each(small.our_list, starts), small.each(small.plain_list, starts)),
        ]
        cells = [" / ".join(map(in_microseconds, fastest(*pair))) for pair in pairs]
        print(f"| {discs} | {' | '.join(cells)} |", flush=True)


def large_tasks() -> dict[str, Run]:
    many_pegs = solve(5000, pegs=20)
    indexes = numpy.random.default_rng(0).integers(2**40 - 1, size=10**6)
    answer = solve(18).text("sentence")
    numbered = Format("{step}: {source} {target}\n")
    on_four_pegs = solve(12, pegs=4).state(1)
    chance = random.Random(0)
    starts = [State.from_pegs(chance.choices((1, 2, 3, 4), k=12), pegs=4) for _ in range(5)]
    stored = pickle.dumps(shortest(on_four_pegs))
    return {
        "`solve 28 -f pairs -o out`": command(f"{HANOI} solve 28 -f pairs -o out", OUT),
        "a loop over 22 discs, a move": call(lambda: loop(solve(22)), 2**22),
        "numbered lines, a move": call(lambda: loop(solve(22).chunks(numbered)), 2**22),
        "`csv` on 20 pegs, a move": call(lambda: loop(many_pegs.chunks("csv")), many_pegs.length),
        "`take`, an index": call(lambda: solve(40).take(indexes), len(indexes)),
        "`check_text`, a move": call(lambda: check_text(answer, 18), 2**18),
        "`shortest`, 12 discs on four pegs": call(lambda: shortest(on_four_pegs)),
        "loading the pickle of that solution": call(lambda: pickle.loads(stored)),
        "`shortest` from a random position of that size": small.each(shortest, starts),
    }


def small_tasks() -> dict[str, Run]:
    moves = solve(5)
    tuples = list(moves)
    sentences = moves.text("sentence")
    lettered = list(moves.labelled("ABC"))
    on_four_pegs = State.from_pegs([1, 2, 3, 4, 1], pegs=4)
    calls: dict[str, Callable[[], object]] = {
        "`text`": lambda: moves.text("sentence"),
        "`chunks`": lambda: list(moves.chunks("csv")),
        "`byte_size`": lambda: moves.byte_size("csv"),
        "`write` to a `BytesIO`": lambda: moves.write(io.BytesIO(), "csv"),
        "`state`": lambda: moves.state(9),
        "`take` of two moves": lambda: moves.take([1, 2]),
        "`hints` of one position": lambda: hints([[1, 2, 3, 1, 2]]),
        "`check_text`": lambda: check_text(sentences, 5),
        "`check` of tuples": lambda: check(tuples, 5),
        "`check` of tuples with letters": lambda: check(lettered, 5),
        "`shortest` on four pegs": lambda: shortest(on_four_pegs),
    }
    return {
        f"{name}, 5 discs": small.each(lambda work: work(), [work] * 200)
        for name, work in calls.items()
    }


def measure() -> dict[str, float]:
    tasks = large_tasks() | small_tasks()
    return {name: fastest(run)[0] for name, run in tasks.items()}


def print_backends() -> None:
    times = []
    for backend in "c", "python":
        os.environ["HANOI_C_BACKEND"] = backend
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            times.append(process.submit(measure).result())
    compiled, plain = times
    print("| task | compiled | Python | ratio |\n|---|---|---|---|")
    for name, time in compiled.items():
        print(f"| {name} | {spelled(time)} | {spelled(plain[name])} | {plain[name] / time:.3g} |")


if __name__ == "__main__":
    print_small_puzzles()
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        os.chdir(folder)
        print_backends()
