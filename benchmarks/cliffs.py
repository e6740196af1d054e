"""Cross the options that users combine, and fail where one makes a move cost ten times as much.

Each option has a default. A case changes at most two options, so every pair of values is timed with
nothing else to hide it. Labels and numbering together count as one change. A case's neighbours are
the cases with one change fewer, and the nearest is the costliest of them. A case that costs over
ten times as much is a cliff, unless the manual's table of slow cases explains it.

The times are CPU times, and include whatever a call takes to set itself up.
"""

import argparse
import contextlib
import io
import math
import multiprocessing
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections import namedtuple
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import duckdb
import numpy
import polars
import pyarrow.parquet
from tasks.common import loop, scattered
from timing import spelled, verify

from hanoi_c import FORMATS, Format, Solution, check, check_file, check_text, shortest, solve

CLIFF = 10
WORST_SHOWN = 8
RUNS = 3  # of a case, unless they would take more than SECONDS_A_CASE
SECONDS_A_CASE = 0.3
MANUAL = Path(__file__).resolve().parent.parent / "docs" / "performance.md"

Options = Mapping[str, str]
Work = Callable[[], object]


class NoSuchCase(Exception):
    """These options do not go together."""


# The values of the options. The first of each is its default.

PUZZLES: dict[str, Callable[[], Solution]] = {
    "classic": lambda: solve(24),
    "far slice": lambda: solve(60)[3**30 :],
    "route": lambda: shortest(scattered(24, 1), scattered(24, 2)),
    "adjacent": lambda: solve(16, allowed="adjacent"),
    "cyclic": lambda: solve(18, allowed="cyclic"),
    "4 pegs": lambda: solve(150, pegs=4),
    "9 pegs": lambda: solve(4000, pegs=9),
}
LABELS = {
    "none": None,
    "letters": "ABCDEFGHI",
    "words": "left,middle,right,four,five,six,seven,eight,nine",
    "from 0": "012345678",
}
OWN_FORMATS = {
    "template": Format("{disc:>4}: {source} -> {target}\n"),
    "function": Format(lambda move: f"{move.disc}: {move.source} -> {move.target}\n"),
}
NUMBERED_TEMPLATE = Format("{step}. {disc:>4}: {source} -> {target}\n")
FORMAT_NAMES = ["csv", *(name for name in FORMATS if name != "csv"), *OWN_FORMATS]
COMPRESSIONS = "none", "gz", "zst", "xz", "bz2"
NUMBERING = "none", "steps"
BACKENDS = "c", "python"


@cache
def puzzle(name: str) -> Solution:
    return PUZZLES[name]()


def first_moves(options: Options, count: int) -> Solution:
    moves = puzzle(options["puzzle"])[:count]
    verify(len(moves) == count, f"the length of {options['puzzle']}")
    return moves


def text_arguments(options: Options) -> dict[str, Any]:
    """Return the `format`, `labels` and `numbered` of a call."""
    name = options["format"]
    format: Format | str = OWN_FORMATS.get(name, name)
    numbered = options["numbering"] == "steps"
    if name == "npy" and options["labels"] in ("letters", "words"):
        raise NoSuchCase
    if numbered and name == "template":
        format = NUMBERED_TEMPLATE
        numbered = False
    if numbered and name not in ("csv", "tsv", "jsonl", "parquet"):
        raise NoSuchCase
    return {"format": format, "labels": LABELS[options["labels"]], "numbered": numbered}


def compression_of(options: Options) -> Any:
    if options["compression"] == "none":
        return None
    if options["format"] == "parquet":
        raise NoSuchCase
    return options["compression"]


def is_text(options: Options) -> bool:
    return options["format"] not in ("npy", "parquet") and options["compression"] == "none"


# Writing


def into_pipe(write: Callable[[Any], object], as_text: bool) -> None:
    """Write to a pipe, with no buffer. As text, that is what `python -u` does."""
    reader = subprocess.Popen("cat", bufsize=0, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    with reader:
        raw: Any = reader.stdin
        write(io.TextIOWrapper(raw, "utf-8", write_through=True) if as_text else raw)


def writing(options: Options, count: int) -> Work:
    moves = first_moves(options, count)
    arguments = text_arguments(options)
    compression = compression_of(options)
    suffix = f".{compression}" if compression else ""

    def write(destination: Any) -> None:
        moves.write(destination, compression=compression, **arguments)

    def to_path() -> None:
        write(f"out{suffix}")
        os.remove(f"out{suffix}")

    def to_parts() -> None:
        for path in moves.write_parts(f"out-{{part}}{suffix}", 2, **arguments):
            os.remove(path)

    def to_text_file() -> None:
        with open("out", "w", encoding="utf-8") as file:
            write(file)
        os.remove("out")

    destinations: dict[str, Work] = {
        "path": to_path,
        "parts": to_parts,
        "pipe": lambda: into_pipe(write, as_text=False),
        "BytesIO": lambda: write(io.BytesIO()),
        "chunks": lambda: loop(moves.chunks(compression=compression, **arguments)),
    }
    if compression is None and options["format"] != "parquet":
        destinations["open"] = lambda: moves.open(**arguments).read()
    if is_text(options):
        destinations["text file"] = to_text_file
        destinations["text pipe"] = lambda: into_pipe(write, as_text=True)
        destinations["string"] = lambda: moves.text(**arguments)
    if options["destination"] not in destinations:
        raise NoSuchCase
    return destinations[options["destination"]]


DESTINATIONS = (
    "path", "parts", "pipe", "BytesIO", "chunks", "open", "text file", "text pipe", "string",
)  # fmt: skip


# Iterating

CONTAINERS: dict[str, Callable[[Any], object]] = {
    "loop": loop,
    "list": list,
    "reversed": lambda moves: loop(reversed(moves)),
    "NumPy": numpy.asarray,
    "Arrow": pyarrow.table,
}


def iterating(options: Options, count: int) -> Work:
    moves = first_moves(options, count)
    consume = CONTAINERS[options["container"]]
    labels = LABELS[options["labels"]]
    if labels is None:
        return lambda: consume(moves)
    if options["container"] not in ("loop", "list"):
        raise NoSuchCase
    return lambda: consume(moves.labelled(labels))


def iterating_states(options: Options, count: int) -> Work:
    moves = first_moves(options, count)
    return lambda: loop(moves.states())


# Look-ups. Different calls are not each other's neighbours.


def random_indexes(moves: Solution, count: int) -> list[int]:
    chance = random.Random(0)
    return [chance.randrange(moves.length) for _ in range(count)]


def one_at_a_time(method: str, question: str) -> Callable[[Options, int], Work]:
    """Call a method with an "index", or with the "move" or the "state" at that index."""

    def prepare(options: Options, count: int) -> Work:
        moves = puzzle(options["puzzle"])
        asked: dict[str, Callable[[int], object]] = {
            "index": int,
            "move": moves.__getitem__,
            "state": moves.state,
        }
        questions = list(map(asked[question], random_indexes(moves, count)))
        return lambda: loop(map(getattr(moves, method), questions))

    return prepare


def all_at_once(method: str) -> Callable[[Options, int], Work]:
    def prepare(options: Options, count: int) -> Work:
        moves = puzzle(options["puzzle"])
        listed = random_indexes(moves, count)
        indexes = {"list": listed, "NumPy": numpy.array(listed), "range": range(0, 7 * count, 7)}
        return partial(getattr(moves, method), indexes[options["container"]])

    return prepare


def seeking(options: Options, count: int) -> Work:
    if options["format"] == "parquet":
        raise NoSuchCase
    moves = puzzle(options["puzzle"])
    file = moves.open(**text_arguments(options))
    offsets = random_indexes(moves, count)

    def work() -> None:
        for offset in offsets:
            file.seek(4 * offset)  # No line is shorter.
            file.read(100)

    return work


# Checking


def judged(judge: Work, options: Options) -> Work:
    return lambda: verify(bool(judge()), f"the verdict with {options}")


def checking_files(options: Options, count: int) -> Work:
    moves = first_moves(options, count)
    arguments = text_arguments(options)
    compression = compression_of(options)
    source = options["source"]
    is_exact = options["reading"] == "exact"
    if source in ("string", "text file") and not is_text(options):
        raise NoSuchCase
    if options["format"] == "function" and moves.pegs == 9 and is_exact:
        raise NoSuchCase  # It has too many lines to list.
    moves.write("answer", compression=compression, **arguments)
    data = Path("answer").read_bytes()
    if not is_exact:
        del arguments["format"]
    sources: dict[str, Work] = {
        "path": lambda: check_file("answer", moves, **arguments),
        "BytesIO": lambda: check_file(io.BytesIO(data), moves, **arguments),
        "text file": lambda: check_file(io.StringIO(data.decode()), moves, **arguments),
        "string": lambda: check_text(data.decode(), moves, **arguments),
    }
    return judged(sources[source], options)


def tuples(table: Any) -> list[tuple[object, ...]]:
    return list(zip(*table.to_pydict().values(), strict=True))


def named_tuples(table: Any) -> list[object]:
    row: Any = namedtuple("row", table.column_names)  # type: ignore[misc]
    return list(map(row._make, tuples(table)))


def with_categories(table: Any) -> Any:
    return table.to_pandas().astype({"source": "category", "target": "category"})


class Rows:
    """A frame's `itertuples()`, afresh for each run."""

    def __init__(self, table: Any) -> None:
        self._frame = table.to_pandas()

    def __iter__(self) -> Any:
        return self._frame.itertuples(index=False)


ROWS: dict[str, Callable[[Any], Any]] = {
    "dicts": lambda table: table.to_pylist(),
    "tuples": tuples,
    "lists": lambda table: list(map(list, tuples(table))),
    "named tuples": named_tuples,
    "itertuples": Rows,
    "NumPy records": lambda table: numpy.rec.fromrecords(tuples(table), names=table.column_names),
    "Arrow": lambda table: table,
    "pandas": lambda table: table.to_pandas(),
    "pandas categories": with_categories,
    "polars": polars.from_arrow,
    "DuckDB": duckdb.from_arrow,
}


def checking_rows(options: Options, count: int) -> Work:
    moves = first_moves(options, count)
    labels = LABELS[options["labels"]]
    numbered = options["numbering"] == "steps"
    if numbered and options["container"] in ("tuples", "lists"):
        raise NoSuchCase  # Only a named field can be a step.
    moves.write(file := io.BytesIO(), "parquet", labels=labels, numbered=numbered)
    rows = ROWS[options["container"]](pyarrow.parquet.read_table(file))
    return judged(lambda: check(rows, moves, labels=labels, numbered=numbered), options)


# What is timed


class Task(NamedTuple):
    """Work on `size` moves or look-ups. Each task also has the options puzzle and backend."""

    name: str
    prepare: Callable[[Options, int], Work]
    size: int
    options: Mapping[str, Sequence[str]] = {}

    def all_options(self) -> dict[str, Sequence[str]]:
        return {"puzzle": list(PUZZLES), **self.options, "backend": BACKENDS}


NAMING = {"labels": list(LABELS), "numbering": NUMBERING}
TEXT = {"format": FORMAT_NAMES, **NAMING}
FILES = {**TEXT, "compression": COMPRESSIONS}
INDEXES = {"container": ("list", "NumPy", "range")}
SOURCES = {"source": ("path", "BytesIO", "text file", "string"), "reading": ("free", "exact")}
ACTIVITIES = {
    "writing": [Task("write", writing, 2**18, {**FILES, "destination": DESTINATIONS})],
    "iterating": [
        Task("iterate", iterating, 2**18, {"labels": list(LABELS), "container": list(CONTAINERS)}),
        Task("states", iterating_states, 2**14),
    ],
    "look-ups": [
        Task("moves[k]", one_at_a_time("__getitem__", "index"), 200),
        Task("state", one_at_a_time("state", "index"), 200),
        Task("locate", one_at_a_time("locate", "state"), 200),
        Task("index", one_at_a_time("index", "move"), 50),
        Task("count", one_at_a_time("count", "move"), 50),
        Task("in", one_at_a_time("__contains__", "move"), 50),
        Task("take", all_at_once("take"), 2**14, INDEXES),
        Task("positions", all_at_once("positions"), 2**12, INDEXES),
        Task("seek", seeking, 10, TEXT),
    ],
    "checking": [
        Task("check a file", checking_files, 2**15, {**FILES, **SOURCES}),
        Task("check rows", checking_rows, 2**15, {**NAMING, "container": list(ROWS)}),
    ],
}


# The rows of the manual's table of slow cases, by the start of the first cell. Each has patterns
# for the names of the cliffs that it explains, as those are printed.
SLOW_CASES = {
    "`.xz` and `.bz2` with step numbers": [
        "write: (numbering=steps|puzzle=9 pegs), compression=(xz|bz2)",
    ],
    "`.zst`": ["write: compression=zst"],
    "a short file with step numbers, compression or Parquet": [
        "write: (numbering=steps|compression=(gz|xz|bz2)|format=parquet)",
    ],
    "thousands of discs on many pegs": [
        "(write|iterate): puzzle=9 pegs",
        "(write|seek): puzzle=9 pegs, format=function",
    ],
    "a look-up on more than three pegs": [
        r"(moves\[k\]|state|locate|index|count|in|positions|seek): puzzle=[49] pegs",
    ],
    "`count`, `index` and `in`": ["(count|index|in): puzzle=(route|adjacent|cyclic)"],
    "the Python backend": [
        "(take|positions|check a file|check rows): backend=python",
        "(take|positions): puzzle=([49] pegs|adjacent|cyclic), backend=python",
        "iterate: puzzle=9 pegs, backend=python",
    ],
}


class Case(NamedTuple):
    """A task, and the options that differ from their defaults."""

    task: str
    changes: tuple[tuple[str, str], ...]

    def neighbours(self) -> Iterator["Case"]:
        for left_out in self.changes:
            yield Case(self.task, tuple(change for change in self.changes if change != left_out))

    def __str__(self) -> str:
        changes = ", ".join(f"{option}={value}" for option, value in self.changes)
        return f"{self.task}: {changes or 'the defaults'}"


def cases_of(task: Task, most_changes: int) -> Iterator[tuple[Case, Options]]:
    choices = task.all_options()
    for values in product(*choices.values()):
        options = dict(zip(choices, values, strict=True))
        changes = {
            option: value for option, value in options.items() if value != choices[option][0]
        }
        counted_twice = "labels" in changes and "numbering" in changes
        if len(changes) - counted_twice <= most_changes:
            yield Case(task.name, tuple(changes.items())), options


def least_time(work: Work) -> float:
    times: list[float] = []
    while len(times) < RUNS and sum(times) < SECONDS_A_CASE:
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def measure(activity: str, backend: str, most_changes: int) -> dict[Case, float]:
    """Return the cost of a move in each case. This runs in a process that has that backend."""
    costs = {}
    # Otherwise our own output would only be compared, and not read.
    with mock.patch("hanoi_c._checker.comparison._WORTH_COMPARING", math.inf):
        for task in ACTIVITIES[activity]:
            for case, options in cases_of(task, most_changes):
                if options["backend"] == backend:
                    with contextlib.suppress(NoSuchCase):
                        costs[case] = least_time(task.prepare(options, task.size)) / task.size
    return costs


def measure_both_backends(activity: str, most_changes: int) -> dict[Case, float]:
    costs: dict[Case, float] = {}
    for backend in BACKENDS:
        os.environ["HANOI_C_BACKEND"] = backend
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
            costs |= process.submit(measure, activity, backend, most_changes).result()
    return costs


# The report


def explanation(case: Case) -> str | None:
    """Return the row of the manual's table of slow cases that explains a cliff."""
    table = MANUAL.read_text(encoding="utf-8").partition("## Slow cases")[2].partition("\n## ")[0]
    for row, patterns in SLOW_CASES.items():
        is_in_manual = f"\n| {row}" in table
        if is_in_manual and any(re.fullmatch(pattern, str(case)) for pattern in patterns):
            return row
    return None


def report(costs: dict[Case, float]) -> int:
    """Print the worst costs and the cliffs, and return how many of those have no explanation."""
    worst_first = sorted(costs, key=costs.__getitem__, reverse=True)
    for case in worst_first[:WORST_SHOWN]:
        print(f"{spelled(costs[case]):>9}  {case}")
    print("Over ten times the nearest neighbour:")
    unexplained = 0
    for case in worst_first:
        neighbours = [costs[other] for other in case.neighbours() if other in costs]
        if not neighbours or costs[case] <= CLIFF * max(neighbours):
            continue
        row = explanation(case)
        unexplained += row is None
        verdict = "CLIFF" if row is None else f"explained by: {row}"
        ratio = costs[case] / max(neighbours)
        print(f"{spelled(costs[case]):>9}  {case}: {ratio:,.0f}x, {verdict}")
    return unexplained


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("activities", nargs="*", help=f"any of {', '.join(ACTIVITIES)}")
    parser.add_argument("--changes", type=int, default=2, help="the most changes in a case")
    args = parser.parse_args()
    if unknown := set(args.activities) - set(ACTIVITIES):
        parser.error(f"there is no activity {min(unknown)!r}; choose from {', '.join(ACTIVITIES)}")
    unexplained = 0
    for activity in args.activities or ACTIVITIES:
        start = time.monotonic()
        costs = measure_both_backends(activity, args.changes)
        elapsed = time.monotonic() - start
        print(f"\n{activity}: {len(costs)} cases in {elapsed:.0f} s. The worst, for one move:")
        unexplained += report(costs)
        sys.stdout.flush()
    if unexplained:
        sys.exit(f"\nCliffs that the table of slow cases does not explain: {unexplained}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=os.getcwd()) as folder, contextlib.chdir(folder):
        main()
