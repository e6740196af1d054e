"""Checking answers."""

import json
import lzma
import os
import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import duckdb
import numpy
import pandas
import polars
import pyarrow
import pyarrow.parquet
from baselines import plain
from timing import Result, call, fastest, spelled, verify, versus

from hanoi_c import check, check_file, check_text, solve

from .common import Results


class Row(NamedTuple):
    """A move as a user's own named tuple."""

    step: int
    disc: int
    source: str
    target: str


def detours(discs: int) -> Iterator[tuple[int, int, int]]:
    """Yield a legal answer in which disc 1 now and then goes by way of the third peg."""
    chance = random.Random(0).random
    for disc, source, target in plain.generate(discs):
        if disc == 1 and chance() < 0.1:
            yield disc, source, source ^ target
            source ^= target
        yield disc, source, target


def check_long_answer() -> Results:
    """Check millions of moves, and a short answer, against plain Python."""
    moves = list(detours(22))
    lines = [f"Move disk {disc} from Peg {a} to Peg {b}\n" for disc, a, b in moves]
    Path("answer").write_text("".join(lines))
    Path("list").write_text(json.dumps(moves))
    Path("numbered").write_text("".join(f"{i}. {line}" for i, line in enumerate(lines, 1)))
    spanish = (f"Mueve el disco {disc} de {' ABC'[a]} a {' ABC'[b]}\n" for disc, a, b in moves)
    Path("spanish").write_text("".join(spanish))
    theirs = call(lambda: verify(plain.check(Path("answer").read_text(), 22), "plain"), len(moves))

    def checked(name: str, piped: bool = False) -> None:
        if piped:
            with subprocess.Popen(["cat", name], stdout=subprocess.PIPE) as cat:
                assert cat.stdout is not None
                verdict = check_file(cat.stdout, 22)
        else:
            verdict = check_file(name, 22)
        verify((verdict.status, verdict.moves_made) == ("solved", len(moves)), name)

    cases = [
        ("4.4 million `sentence` lines", 50, lambda: checked("answer")),
        ("the same from a pipe", 50, lambda: checked("answer", piped=True)),
        ("the same in Spanish, a wording that is not built in", 50, lambda: checked("spanish")),
        ("the same as one line of JSON", 10, lambda: checked("list")),
        ("the same with numbered lines", 10, lambda: checked("numbered")),
    ]
    *times, usual = fastest(*(call(work, len(moves)) for _, _, work in cases), theirs, rounds=3)
    for (work, target, _), time in zip(cases, times, strict=True):
        baseline = f"`plain.check` {spelled(usual)}"
        yield Result(f"`check_file`, a move: {work}", spelled(time), baseline, usual / time, target)
    answers = ["".join(lines_of(5)) for _ in range(2000)]
    ours = call(lambda: verify(all(check_text(text, 5) for text in answers), "ours"), 2000)
    theirs = call(lambda: verify(all(plain.check(text, 5) for text in answers), "plain"), 2000)
    yield versus("`check_text` of 31 moves", ours, "`plain.check`", theirs, 2)
    yield arrays()


def arrays() -> Result:
    few, many = solve(20), solve(30_000, pegs=30)
    three, thirty = numpy.asarray(few), numpy.asarray(many)
    ours = call(lambda: verify(bool(check(thirty, many)), "30 pegs"), many.length)
    usual = call(lambda: verify(bool(check(three, few)), "3 pegs"), few.length)
    work = "`check` of an array on 30 pegs, a move"
    return versus(work, ours, "on 3 pegs", usual, 5, at_most=True)


def check_objects() -> Results:
    """Check tuples and dicts with letters for pegs, against plain Python."""
    tuples = [(disc, " ABC"[a], " ABC"[b]) for disc, a, b in plain.generate(14)]
    ours = call(lambda: verify(bool(check(tuples, 14)), "tuples"), len(tuples))
    theirs = call(lambda: verify(plain.replay(tuples, 14), "plain"), len(tuples))
    work = "`check` of 14 discs as tuples with letters, a move"
    yield versus(work, ours, "`plain.replay`", theirs, 1.5)

    dicts: list[dict[str, Any]] = [{"disc": disc, "from": a, "to": b} for disc, a, b in tuples]

    def replay_dicts() -> bool:
        return plain.replay([(move["disc"], move["from"], move["to"]) for move in dicts], 14)

    ours = call(lambda: verify(bool(check(dicts, 14)), "dicts"), len(dicts))
    theirs = call(lambda: verify(replay_dicts(), "plain"), len(dicts))
    yield versus("the same as dicts, a move", ours, "`plain.replay`", theirs, 1)

    integers = list(plain.generate(5))
    letters = [(disc, " ABC"[a], " ABC"[b]) for disc, a, b in integers]
    ours = call(lambda: verify(all(check(letters, 5) for _ in range(2000)), "letters"), 2000)
    usual = call(lambda: verify(all(check(integers, 5) for _ in range(2000)), "integers"), 2000)
    work = "`check` of 5 discs with letters"
    yield versus(work, ours, "in integers", usual, 2, at_most=True)


def check_rows() -> Results:
    """Check rows with steps and letters in each kind of container, against plain Python."""
    rows = [
        Row(step, disc, " ABC"[a], " ABC"[b])
        for step, (disc, a, b) in enumerate(plain.generate(15), 1)
    ]
    dicts = [row._asdict() for row in rows]
    table = pyarrow.Table.from_pylist(dicts)
    frame = pandas.DataFrame(dicts)
    pyarrow.parquet.write_table(table, "rows.parquet")
    containers = {
        "dicts": dicts,
        "named tuples": rows,
        "a list of `itertuples()`": list(frame.itertuples()),
        "NumPy records": frame.to_records(index=False),
        "an Arrow table": table,
        "pandas": frame,
        "pandas with categories": frame.astype({"source": "category", "target": "category"}),
        "polars": polars.DataFrame(dicts),
    }
    checks: dict[str, Callable[[], object]] = {
        name: partial(check, container, 15) for name, container in containers.items()
    }
    checks["DuckDB"] = lambda: check(duckdb.from_arrow(table), 15)
    checks["Parquet"] = lambda: check_file("rows.parquet", 15)

    def replay(rows: Iterable[Any]) -> bool:
        return plain.replay([(row.disc, row.source, row.target) for row in rows], 15)

    def replay_dicts() -> bool:
        return plain.replay([(row["disc"], row["source"], row["target"]) for row in dicts], 15)

    def timed(work: Callable[[], object]) -> Callable[[], float]:
        return call(lambda: verify(bool(work()), "the verdict"), len(rows))

    for name, ours in checks.items():
        work = f"`check` of 15 discs with steps and letters, a move: {name}"
        yield versus(work, timed(ours), "`plain.replay`", timed(replay_dicts), 1)
    live = timed(lambda: check(frame.itertuples(), 15))
    plain_live = timed(lambda: replay(frame.itertuples()))
    yield versus("the same while `itertuples()` runs", live, "`plain.replay`", plain_live, 1)

    many = solve(2200, pegs=9)
    lettered = list(many.labelled("ABCDEFGHI"))
    few = list(solve(15).labelled("ABC"))
    nine = call(lambda: verify(bool(check(lettered, many)), "9 pegs"), len(lettered))
    three = call(lambda: verify(bool(check(few, 15)), "3 pegs"), len(few))
    work = "`check` of lettered rows for 2,200 discs on 9 pegs, a move"
    yield versus(work, nine, "on 3 pegs", three, 5, at_most=True)


def check_responses() -> Results:
    """Check whole responses of language models, against plain Python.

    They are other people's data, and not in the project.
    """
    if not (path := os.environ.get("HANOI_C_RESPONSES")):
        print("check-responses needs HANOI_C_RESPONSES; see docs/performance.md", file=sys.stderr)
        return
    with lzma.open(path, "rt", encoding="utf-8") as file:
        rows = [json.loads(line) for line in file]
    puzzles = [solve(row["discs"], row["source"], row["target"], pegs=row["pegs"]) for row in rows]

    def check_all() -> None:
        for row, puzzle in zip(rows, puzzles, strict=True):
            status = check_text(row["text"], puzzle).status
            if row["status"] in ("optimal", "solved"):
                verify(status in (row["status"], "malformed"), row["id"])
            else:
                verify(status not in ("optimal", "solved"), row["id"])

    text = "".join(lines_of(18))
    ours = call(check_all, sum(len(row["text"].encode()) for row in rows))
    theirs = call(lambda: verify(plain.check(text, 18), "plain"), len(text))
    work = f"`check_text` of {len(rows):,} whole responses, a byte"
    yield versus(work, ours, "`plain.check`", theirs, 4, at_most=True)


def check_traces() -> Results:
    """Check answers with a position after each move, against plain Python.

    A position never recurs, so each one is parsed in Python.
    """
    forms = {
        "as lists on the next line": "{move}\n[{a}, {b}, {c}]\n",
        "by name on the next line": "{move}\nA: {a}, B: {b}, C: {c}\n",
        "by name on the same line": "{move} (A={a} B={b} C={c})\n",
    }
    discs, text = 17, "".join(lines_of(17))
    moves = 2**discs - 1
    for name, form in forms.items():
        ours = call(partial(verify_text, "".join(traced(discs, form)), discs), moves)
        theirs = call(lambda: verify(plain.check(text, discs), "plain"), moves)
        work = f"`check_text`, a move with its position {name}"
        yield versus(work, ours, "`plain.check`", theirs, 20, at_most=True)


def verify_text(text: str, discs: int) -> None:
    verify(check_text(text, discs).status == "optimal", "ours")


def traced(discs: int, form: str) -> Iterator[str]:
    stacks: list[list[int]] = [list(range(discs, 0, -1)), [], []]
    for line, (_, source, target) in zip(lines_of(discs), plain.generate(discs), strict=True):
        stacks[target - 1].append(stacks[source - 1].pop())
        yield form.format(move=line.rstrip(), a=stacks[0], b=stacks[1], c=stacks[2])


def lines_of(discs: int) -> Iterator[str]:
    return (f"Move disk {disc} from Peg {a} to Peg {b}\n" for disc, a, b in plain.generate(discs))
