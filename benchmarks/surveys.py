"""Print the figures of the manual that have no targets: all the surveys, or those named."""

import argparse
import io
import multiprocessing
import os
import pickle
import random
import shutil
import sys
import tempfile
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from unittest import mock

import numpy
from tasks import disks, small
from tasks.common import HANOI, OUT, PYTHON, loop, scattered
from timing import CannotMeasure, Run, call, command, fastest, peak_mebibytes, spelled, verify

from hanoi_c import Format, Solution, State, check, check_text, hints, shortest, solve

UNEQUAL_LABELS = "left", "middle", "right"
PROSE_LINES = 5000
SHARED_FILE_SIZE = 4_500_000_000  # bytes
MANY_SMALL_TEXTS = """
import random
from hanoi_c import Format, Solution, State, shortest, solve

chance = random.Random(0)

def puzzle(discs):
    return shortest(State.from_pegs(chance.choices((1, 2, 3), k=discs)))

for _ in range(10**6):
    puzzle(chance.randint(3, 10)).text("sentence")
for number in range(1000):
    format = Format(f"{number}: disc {{disc}} from {{source}} to {{target}}\\n")
    for _ in range(50):
        puzzle(11).text(format)
"""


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
    by_function = Format(lambda move: f"{move.source} {move.target}\n")
    calls: dict[str, Callable[[], object]] = {
        "`text`": lambda: moves.text("sentence"),
        "`text` with a line function": lambda: moves.text(by_function),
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
        with (
            mock.patch.dict(os.environ, HANOI_C_BACKEND=backend),
            ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process,
        ):
            times.append(process.submit(measure).result())
    compiled, plain = times
    print("| task | compiled | Python | ratio |\n|---|---|---|---|")
    for name, time in compiled.items():
        print(f"| {name} | {spelled(time)} | {spelled(plain[name])} | {plain[name] / time:.3g} |")


def print_start_up() -> None:
    solve(3).write("answer", "sentence")
    commands = {
        "`true`, a C program that does nothing": command("true"),
        "`python -c pass`": command(f"{PYTHON} -c pass"),
        "`hanoi-c solve 3`": command(f"{HANOI} solve 3"),
        "`hanoi-c check 3 answer`": command(f"{HANOI} check 3 answer"),
    }
    print("| command | time |\n|---|---|")
    for name, time in zip(commands, fastest(*commands.values(), rounds=30), strict=True):
        print(f"| {name} | {spelled(time)} |")


def print_cache_memory() -> None:
    Path("small_texts.py").write_text(MANY_SMALL_TEXTS)
    peak = peak_mebibytes(f"{PYTHON} small_texts.py")
    task = "the text of a million random puzzles, and then of a thousand formats"
    print("| task | peak memory |\n|---|---|")
    print(f"| {task} | {peak:.0f} MiB |")


def on_new_file(path: str, write: Callable[[str], object]) -> Run:
    """Time writing a file that does not exist yet, since replacing one waits for the disk."""

    def run() -> float:
        elapsed = call(partial(write, path))()
        os.unlink(path)
        return elapsed

    return run


def checking_prose() -> Run:
    """Time one line of reasoning before an answer. No two lines are the same."""
    prose = "".join(
        f"In attempt {number}, I think about where the largest disk should go next.\n"
        for number in range(PROSE_LINES)
    )
    response = f"{prose}\n{solve(3).text('sentence')}"
    return call(lambda: verify(check_text(response, 3).status == "optimal", "prose"), PROSE_LINES)


def seek_with_unequal_labels() -> None:
    moves = solve(100_000)
    with moves.open("sentence", labels=UNEQUAL_LABELS) as file:
        file.seek(moves.length * 5 // 7)
        file.read(4096)


def slow_cases() -> dict[str, Run]:
    cases = {}
    numbered = partial(solve(20).write, numbered=True)
    for suffix in ".xz", ".bz2", ".gz":
        name = f"20 discs of numbered `csv` as `{suffix}`"
        cases[name] = on_new_file(f"out.csv{suffix}", numbered)
    for suffix in ".zst", ".gz":
        cases[f"28 discs as `{suffix}`"] = on_new_file(f"out{suffix}", solve(28).write)
    cases["checking prose, a line"] = checking_prose()
    moves = solve(13)
    grouped = "".join(f"{step:,}. {a} -> {b}\n" for step, (_, a, b) in enumerate(moves, 1))
    mixed = [move if move.disc == 1 else move[1:] for move in moves]
    name = "checking steps with thousands separators, a move"
    cases[name] = call(partial(check_text, grouped, moves), len(moves))
    cases["checking pairs among triples, a move"] = call(partial(check, mixed, moves), len(moves))

    route = shortest(scattered(100_000, 6), scattered(100_000, 7))
    size_of_route = partial(route.byte_size, "sentence", labels=UNEQUAL_LABELS)
    cases["100,000 discs with unequal labels: a seek in `open`"] = call(seek_with_unequal_labels)
    cases["100,000 discs with unequal labels: `byte_size` of a route"] = call(size_of_route)

    cyclic = shortest(scattered(1000, 6), scattered(1000, 7), allowed="cyclic")
    spread = range(0, cyclic.length, cyclic.length // 1000)
    name = "a cyclic route of 1,000 discs"
    cases[f"{name}: `take` of 1,000 scattered indexes"] = call(partial(cyclic.take, spread))
    for format in "pairs", "csv":
        file = cyclic.open(format)
        file.seek(cyclic.byte_size(format) // 7)
        cases[f"{name}: the first read after a seek in `{format}`"] = call(file.readline)

    for allowed, discs in ("adjacent", 23), ("cyclic", 23):
        moves = solve(discs, allowed=allowed)
        name = f"`byte_size` of Parquet, {discs} discs, {allowed} ({moves.length:,} moves)"
        cases[name] = call(partial(moves.byte_size, "parquet"))
    return cases


def print_slow_cases() -> None:
    """Time each case once, except for the tiny file, which is too quick for that."""
    solve(3).byte_size("parquet")  # The first call imports pyarrow.
    [tiny_file] = fastest(on_new_file("tiny", solve(3).write), rounds=100)
    print("| case | time |\n|---|---|")
    print(f"| writing 3 discs to a path | {spelled(tiny_file)} |")
    for name, run in slow_cases().items():
        print(f"| {name} | {spelled(run())} |", flush=True)


def space_on_xfs(moves: Solution, format: str) -> int:
    """Return the bytes of a new XFS file system that the moves take."""
    with disks.loop_disk("xfs", gibibytes=8) as folder:
        before = shutil.disk_usage(folder).used
        moves.write(folder / "out", format)
        disks.shell(f"sync -f {folder}")
        return shutil.disk_usage(folder).used - before


def print_shared_blocks() -> None:
    puzzles = {
        "four pegs": solve(340, pegs=4),
        "adjacent": solve(20, allowed="adjacent"),
        "cyclic": solve(22, allowed="cyclic"),
    }
    disks.require_room(gibibytes=6)
    print("| puzzle | format | size | space on XFS | saved |\n|---|---|---|---|---|")
    for name, puzzle in puzzles.items():
        for format in "pairs", "htower", "csv":
            moves = puzzle[: SHARED_FILE_SIZE * puzzle.length // puzzle.byte_size(format)]
            size = moves.byte_size(format)
            space = space_on_xfs(moves, format)
            cells = (
                f"{name}, the first {moves.length:,} moves of {moves.discs} discs",
                f"`{format}`",
                f"{size / 1e9:.1f} GB",
                f"{space / 1e6:,.0f} MB",
                f"{1 - space / size:.1%}",
            )
            print(f"| {' | '.join(cells)} |", flush=True)


SURVEYS = {
    "small-puzzles": print_small_puzzles,
    "backends": print_backends,
    "start-up": print_start_up,
    "cache-memory": print_cache_memory,
    "slow-cases": print_slow_cases,
    "shared-blocks": print_shared_blocks,
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"one of {', '.join(SURVEYS)}")
    names = parser.parse_args().names or list(SURVEYS)
    for name in names:
        if name not in SURVEYS:
            parser.error(f"there is no survey {name!r}; --help lists them")
    failed = False
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as folder:
        os.chdir(folder)
        for name in names:
            print(f"\n## {name}\n", flush=True)
            try:
                SURVEYS[name]()
            except CannotMeasure as reason:
                print(f"not measured: {reason}")
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
