"""Time every public function and subcommand, at several sizes, in search of a slow corner.

Each cell has the time of a call. If ten lines of plain Python can do the same, it also has their
time divided by ours, so under 1x we are slower. Set HANOI_C_BACKEND to choose the backend.
"""

import argparse
import bz2
import gzip
import io
import lzma
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy
import pyarrow.parquet
from baselines import everyday, plain
from baselines.scripts import script
from tasks.common import HANOI, PYTHON, loop, scattered
from timing import Run, call, command, spelled, verify

from hanoi_c import (
    BACKEND,
    Format,
    Solution,
    State,
    check,
    check_file,
    check_text,
    hints,
    shortest,
    solve,
)

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

SIZES = {
    "3": solve(3),
    "12": solve(12),
    "20": solve(20),
    "26": solve(26),
    "far": solve(100)[3**60 :][: 2**20],
}
MOST_PLAIN_DISCS = 14  # For more moves than these have, plain Python's time is scaled.
MOST_IN_MEMORY = 2**20  # moves, as Python objects
QUESTIONS = 10_000  # in each call of take, positions and hints
PLAIN_QUESTIONS = 500  # Plain Python's time for these is scaled.
SECONDS_A_CELL = 0.1
NAMES = "left", "middle", "right"
ODD = Format("<{disc:03}|{source:>7}|{target}>", "{count}:", "!", " ", NAMES)
STEPS = Format("{step:>9} {disc} {source}{target}\n")
ONE_LINE = Format("{step}. disk {disc} from {source} to {target}", separator=" ")

Work = Callable[[], object]


class Entry(NamedTuple):
    """A call of ours, and perhaps plain Python that does a `share` of the same work."""

    name: str
    ours: Work
    baseline: Work | None = None
    share: float = 1


def equal(name: str, ours: Work, baseline: Work) -> Entry:
    """Return an entry whose two sides must give the same result."""
    verify(ours() == baseline(), name)
    return Entry(name, ours, baseline)


def moves_before(moves: Solution) -> int:
    """Return the index of a slice's first move in the whole solution."""
    return solve(moves.discs).locate(moves.start)


def plain_discs(moves: Solution) -> tuple[int, float]:
    """Return the discs that plain Python solves, and their share of the number of moves."""
    discs = min(moves.discs, MOST_PLAIN_DISCS)
    return discs, (2**discs - 1) / moves.length


def solving(moves: Solution) -> Iterator[Entry]:
    discs = moves.discs
    start, goal = scattered(discs, 1), scattered(discs, 2)
    here, there = start.places, goal.places
    yield Entry("solve", lambda: solve(discs, 3, 2))
    yield Entry("solve, 7 pegs", lambda: solve(discs, pegs=7))
    yield Entry("solve, cyclic", lambda: solve(discs, allowed="cyclic"))
    yield equal(
        "shortest", lambda: shortest(start, goal).length, lambda: everyday.distance(here, there)
    )
    yield equal(
        "shortest, to a peg", lambda: shortest(start).length, lambda: everyday.hint(here)[0]
    )
    on_four = solve(min(discs, 11), pegs=4)
    begun = on_four.state(2)
    search = partial(everyday.search, begun.stacks, on_four.goal.stacks)
    yield Entry("shortest, 4 pegs", lambda: shortest(begun), search if discs <= 6 else None)
    yield Entry("pickle", lambda: pickle.loads(pickle.dumps(moves)))


def look_ups(moves: Solution) -> Iterator[Entry]:
    discs, k = moves.discs, moves.length * 5 // 7
    first = moves_before(moves)
    stop = first + moves.length
    move, state = moves[k], moves.state(k)
    places = state.places
    yield equal("[k]", lambda: moves[k], lambda: everyday.move_at(discs, first + k))
    yield Entry("[i:j]", lambda: moves[1:k])
    verify(list(places) == everyday.places_after(discs, first + k), "state")
    yield Entry("state", lambda: moves.state(k), lambda: everyday.places_after(discs, first + k))
    yield equal("locate", lambda: moves.locate(state), lambda: everyday.locate(places) - first)
    indexes = partial(everyday.occurrences, discs, move, first, stop)
    yield equal("index", lambda: moves.index(move), lambda: indexes()[0] - first)
    yield equal("count", lambda: moves.count(move), lambda: len(indexes()))
    yield equal("in", lambda: move in moves, lambda: bool(indexes()))
    line = "Move disk {} from Peg {} to Peg {}\n"
    size = partial(everyday.byte_size, discs, line, first, stop)
    yield equal("byte_size", lambda: moves.byte_size("sentence"), size)


def one_position(moves: Solution) -> Iterator[Entry]:
    state = scattered(moves.discs, 1)
    move, stacks, places = state.legal_moves()[0], state.stacks, list(state.places)
    lists = [list(stack) for stack in stacks]
    yield Entry("State", lambda: State(lists), lambda: everyday.checked_stacks(lists))
    yield Entry("from_pegs", lambda: State.from_pegs(places), lambda: everyday.stacks_of(places))
    yield equal("legal_moves", lambda: state.legal_moves(), lambda: plain.legal_moves(stacks))
    yield Entry("apply", lambda: state.apply(move), lambda: plain.apply(stacks, move))
    yield Entry("hash", lambda: hash(state), lambda: hash(stacks))
    yield equal("str, state", lambda: str(state), lambda: str(lists))
    yield equal("stacks", lambda: state.stacks, lambda: everyday.stacks_of(places))
    yield Entry("places", lambda: state.places, lambda: everyday.places_of(stacks))
    yield Entry("asarray, state", lambda: numpy.asarray(state), lambda: numpy.array(places, "i2"))
    if moves.discs <= 64:
        yield equal("draw", lambda: state.draw(), lambda: everyday.draw(stacks))
        yield Entry("svg, state", state.svg)
        yield Entry("svg", moves[:1023].svg)


def many_look_ups(moves: Solution) -> Iterator[Entry]:
    discs, first = moves.discs, moves_before(moves)
    indexes = numpy.random.default_rng(0).integers(moves.length, size=QUESTIONS)
    rows = moves.positions(indexes)
    row_lists = rows.tolist()
    few_indexes = [first + k for k in indexes[:PLAIN_QUESTIONS].tolist()]
    few_rows = row_lists[:PLAIN_QUESTIONS]
    goal = scattered(discs, 1)
    there = goal.places
    entry = partial(Entry, share=PLAIN_QUESTIONS / QUESTIONS)

    def plain_take() -> object:
        return [everyday.move_at(discs, k) for k in few_indexes]

    def plain_positions() -> object:
        return [everyday.places_after(discs, k) for k in few_indexes]

    def plain_hints() -> object:
        return [everyday.hint(row) for row in few_rows]

    def plain_distances() -> object:
        return [everyday.distance(row, there) for row in few_rows]

    yield entry("take", lambda: moves.take(indexes), plain_take)
    yield entry("positions", lambda: moves.positions(indexes), plain_positions)
    route = shortest(goal, moves.goal)
    on_route = [k % (route.length + 1) for k in indexes.tolist()]
    yield Entry("positions, route", lambda: route.positions(on_route))
    yield entry("hints", lambda: hints(rows), plain_hints)
    yield entry("hints, lists", lambda: hints(row_lists), plain_hints)
    yield entry("hints, to a position", lambda: hints(rows, goal), plain_distances)
    yield entry("hints, to a goal each", lambda: hints(rows, goals=rows[::-1]), plain_distances)


def in_memory(moves: Solution) -> Iterator[Entry]:
    discs, share = plain_discs(moves)
    entry = partial(Entry, share=share)
    generated = partial(plain.generate, discs)

    def listed() -> list[plain.Move]:
        return plain.listed(discs, 1, 3, [])

    def plain_labelled() -> bytes:
        return everyday.labelled(generated(), NAMES).encode()

    def plain_positions() -> Iterator[bytes]:
        return everyday.every_position([1] * discs, generated())

    yield entry("iter", lambda: loop(moves), lambda: loop(generated()))
    yield entry("reversed", lambda: loop(reversed(moves)), lambda: loop(reversed(listed())))
    yield entry("labelled", lambda: loop(moves.labelled("ABC")), lambda: loop(generated()))
    yield entry("text, pairs", lambda: moves.text("pairs"), lambda: everyday.pairs(discs))
    yield entry("chunks", lambda: loop(moves.chunks(ODD)), plain_labelled)
    yield entry(
        "chunks, numbered",
        lambda: loop(moves.chunks("csv", numbered=True)),
        lambda: everyday.numbered(discs).encode(),
    )
    yield entry("asarray", lambda: numpy.asarray(moves), lambda: numpy.array(listed(), "i2"))
    if moves.length <= MOST_IN_MEMORY:
        yield entry("text, korean", lambda: moves.text("korean"), lambda: plain.sentences(listed()))
        yield entry("states", lambda: loop(moves.states()), lambda: loop(plain_positions()))
        yield entry(
            "positions, all",
            moves.positions,
            lambda: numpy.frombuffer(b"".join(plain_positions()), "u1").reshape(-1, discs),
        )
        yield entry(
            "open, lines",
            lambda: loop(moves.open("csv")),
            lambda: loop(io.BytesIO(everyday.csv(generated()))),
        )
    # Plain Python makes the whole text, and reads from that.
    seeks: dict[str, tuple[Format | str, Callable[[], bytes]]] = {
        "open, seek": ("csv", lambda: everyday.csv(generated())),
        "open, seek, labelled": (ODD, plain_labelled),
        "open, seek, numbered": (STEPS, lambda: everyday.numbered(discs).encode()),
    }
    for name, (format, text) in seeks.items():
        yield entry(name, partial(read_part, moves, format), text)


def read_part(moves: Solution, format: Format | str) -> bytes:
    file = moves.open(format)
    file.seek(4 * moves.length)
    return file.read(4096)


def to_new_file(write: Callable[[str], object], path: str) -> Work:
    def work() -> None:
        Path(path).unlink(missing_ok=True)
        write(path)

    return work


def save(content: Callable[[], bytes], path: str) -> None:
    Path(path).write_bytes(content())


def writing(moves: Solution) -> Iterator[Entry]:
    discs, share = plain_discs(moves)
    entry = partial(Entry, share=share)

    def to_path(name: str, path: str, format: Format | None, content: Callable[[], bytes]) -> Entry:
        ours = to_new_file(partial(moves.write, format=format), path)
        return entry(f"write, {name}", ours, to_new_file(partial(save, content), path))

    def csv() -> bytes:
        return everyday.csv(plain.generate(discs))

    def pairs() -> bytes:
        return everyday.pairs(discs).encode()

    def labelled() -> bytes:
        return everyday.labelled(plain.generate(discs), NAMES).encode()

    def into_text_file(path: str) -> None:
        with open(path, "w", encoding="utf-8") as file:
            moves.write(file, "pairs")

    def plain_parquet(destination: Any) -> None:
        columns = list(zip(*plain.generate(discs), strict=True))
        table = pyarrow.table(columns, names=["disc", "source", "target"])
        pyarrow.parquet.write_table(table, destination)

    def plain_parts() -> None:
        rows = numpy.array(plain.listed(discs, 1, 3, []), numpy.uint8)
        for number, part in enumerate(numpy.array_split(rows, 8)):
            numpy.save(f"q{number}.npy", part)

    yield to_path("csv", "a.csv", None, csv)
    yield to_path("labelled", "a", ODD, labelled)
    yield to_path("numbered", "a", STEPS, lambda: everyday.numbered(discs).encode())
    yield to_path("function", "a", Format(lambda move: f"{move.source} {move.target}\n"), pairs)
    yield to_path(".csv.gz", "a.csv.gz", None, lambda: gzip.compress(csv(), 6))
    yield to_path(".csv.zst", "a.csv.zst", None, lambda: zstd.compress(csv()))
    yield to_path(".csv.xz", "a.csv.xz", None, lambda: lzma.compress(csv()))
    yield to_path(".csv.bz2", "a.csv.bz2", None, lambda: bz2.compress(csv()))
    yield entry(
        "write, .parquet",
        to_new_file(moves.write, "a.parquet"),
        to_new_file(plain_parquet, "a.parquet"),
    )
    if moves.length <= MOST_IN_MEMORY and moves.discs <= 64:
        yield entry(
            "write, numbered .parquet",
            lambda: moves.write(io.BytesIO(), "parquet", numbered=True),
            lambda: plain_parquet(io.BytesIO()),
        )
    yield entry(
        "write, text file", to_new_file(into_text_file, "a"), to_new_file(partial(save, pairs), "a")
    )
    yield entry(
        "write, BytesIO",
        lambda: moves.write(io.BytesIO(), "pairs"),
        lambda: io.BytesIO().write(pairs()),
    )
    yield entry("write_parts", lambda: moves.write_parts("p{part}.npy", 8), plain_parts)


def seven_pegs(moves: Solution) -> Iterator[Entry]:
    spread = solve(10 * moves.discs, pegs=7)
    generated = partial(plain.frame_stewart, spread.discs, 1, 7, (2, 3, 4, 5, 6))
    indexes = numpy.random.default_rng(0).integers(spread.length, size=QUESTIONS)
    listed_indexes = indexes.tolist()
    names = [*NAMES, *"defg"]

    def picked(items: Iterator[object]) -> list[object]:
        listed = list(items)
        return [listed[k] for k in listed_indexes]

    def csv() -> bytes:
        return everyday.csv(generated())

    yield Entry("iter, 7 pegs", lambda: loop(spread), lambda: loop(generated()))
    yield Entry("take, 7 pegs", lambda: spread.take(indexes), lambda: picked(generated()))
    yield Entry(
        "positions, 7 pegs",
        lambda: spread.positions(indexes),
        lambda: picked(everyday.every_position([1] * spread.discs, generated())),
    )
    yield Entry(
        "byte_size, 7 pegs",
        lambda: spread.byte_size(labels=names),
        lambda: len(everyday.labelled(generated(), names)),
    )
    yield Entry(
        "write, 7 pegs", to_new_file(spread.write, "a.csv"), to_new_file(partial(save, csv), "a")
    )
    yield Entry("open, seek, 7 pegs", lambda: read_part(spread, "csv"), csv)


def checking(moves: Solution) -> Iterator[Entry]:
    """Plain Python gets the one form that it can read: tuples with letters, or tidy sentences."""
    discs, share = plain_discs(moves)
    entry = partial(Entry, share=share)
    lettered = [(disc, "ABC"[a - 1], "ABC"[b - 1]) for disc, a, b in plain.generate(discs)]
    replay = partial(plain.replay, lettered, discs)
    sentences = solve(discs).text("sentence")
    grade = partial(plain.check, sentences, discs)
    if moves.length <= MOST_IN_MEMORY:
        yield entry("check, list", partial(check, list(moves), moves), replay)
        yield entry("check, letters", partial(check, list(moves.labelled("ABC")), moves), replay)
        yield entry("check, array", partial(check, numpy.asarray(moves), moves), replay)
        yield entry("check_text", partial(check_text, moves.text("korean"), moves), grade)
        for name, format in ("labelled", ODD), ("numbered", STEPS):
            ours = partial(check_text, moves.text(format), moves, format)
            yield entry(f"check_text, {name}", ours, grade)
    if moves.length <= 2**12:
        yield entry("check_text, one line", partial(check_text, moves.text(ONE_LINE), moves), grade)
    if moves.length <= MOST_IN_MEMORY or BACKEND == "c":
        moves.write("answer", "csv")
        Path("sentences").write_text(sentences)

        def grade_file() -> bool:
            return plain.check(Path("sentences").read_text(), discs)

        yield entry("check_file", lambda: check_file("answer", moves), grade_file)
        yield entry("check_file, strict", lambda: check_file("answer", moves, "csv"), grade_file)


def commands(moves: Solution) -> Iterator[Entry]:
    discs, first = moves.discs, moves_before(moves)

    def entry(name: str, line: str, statements: str, *functions: Callable[..., object]) -> Entry:
        if discs > MOST_PLAIN_DISCS:  # A process's time cannot be scaled.
            return Entry(f"hanoi-c {name}", command(line))
        theirs = script("plain_command.py", statements, *functions)
        return Entry(f"hanoi-c {name}", command(line), command(f"{theirs} > a"))

    yield Entry("python -c pass", command(f"{PYTHON} -c pass"))
    window = f"--skip {first} --take {moves.length}"
    judge = f"print({2**discs - 1}); print(pairs({discs}), end='')"
    writers = plain.generate, everyday.pairs
    yield entry("solve", f"{HANOI} solve {discs} {window} -f judge > a", judge, *writers)
    yield entry("count", f"{HANOI} count {discs}", f"print(2**{discs} - 1)")
    yield entry("move", f"{HANOI} move {discs} 5", f"print(move_at({discs}, 4))", everyday.move_at)
    if discs > 64:
        return
    drawing = f"print(draw(stacks_of(places_after({discs}, 5))))"
    drawers = everyday.draw, everyday.stacks_of, everyday.places_after
    yield entry("show", f"{HANOI} show {discs} --after 5", drawing, *drawers)
    yield entry("textbook", f"echo {discs} | {HANOI} textbook boj11729 > a", judge, *writers)
    if moves.length <= MOST_IN_MEMORY:
        moves.write("sentences", "sentence")
        grader = (
            f"import re; SENTENCE = {plain.SENTENCE!r}; check(open('sentences').read(), {discs})"
        )
        yield entry("check", f"{HANOI} check {discs} sentences", grader, plain.check)
        yield entry("trace", f"{HANOI} trace {discs} > a", f"trace({discs})", everyday.trace)


TOPICS = (
    solving,
    look_ups,
    one_position,
    many_look_ups,
    in_memory,
    writing,
    seven_pegs,
    checking,
    commands,
)


def repeated(work: Work, times: int) -> Run:
    """Time many calls at once, since a short one takes no longer than reading the clock."""

    def run() -> None:
        for _ in range(times):
            work()

    return call(run, times)


def best(work: Work) -> float:
    """Return the least time of a call, once the caches are warm."""
    cold = call(work)()
    if cold > 10 * SECONDS_A_CELL:
        return cold
    warm = call(work)()
    times = 1 + int(SECONDS_A_CELL / 20 / warm)
    runs = min(20, int(SECONDS_A_CELL / (times * warm)))
    return min([warm, *(repeated(work, times)() for _ in range(runs))])


def cell(entry: Entry) -> str:
    ours = best(entry.ours)
    if entry.baseline is None:
        return f"{spelled(ours):>8}"
    ratio = best(entry.baseline) / entry.share / ours
    digits = 2 if ratio < 10 else 0
    return f"{spelled(ours):>8} {ratio:8,.{digits}f}x"


def print_row(name: str, cells: dict[str, str]) -> None:
    print(f"{name:25}", *(f"{cells.get(size, ''):19}" for size in SIZES), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="time only the entries whose names contain one")
    names = parser.parse_args().names or [""]
    print_row(f"{BACKEND} backend", {size: f"{size:>8}" for size in SIZES})
    unused = set(names)
    for topic in TOPICS:
        table: dict[str, dict[str, str]] = {}
        for size, moves in SIZES.items():
            for entry in topic(moves):
                if matches := {name for name in names if name in entry.name}:
                    table.setdefault(entry.name, {})[size] = cell(entry)
                    unused -= matches
        for name, cells in table.items():
            print_row(name, cells)
    if unused:
        parser.error(f"no entry's name contains {min(unused)!r}; give no names to see them all")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(dir=os.getcwd()) as folder:
        os.chdir(folder)
        main()
