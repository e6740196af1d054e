"""Reading from any byte of a file that does not exist, and checking a right one that does."""

import os
import random
import shutil
import subprocess
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow.parquet
from baselines import plain
from timing import Result, Run, call, command, fastest, spelled, verify, versus

from hanoi_c import FORMATS, Solution, check_file, solve

from .common import Results, loop

SEEKS = 500
GIB = 1 << 30


def checked(path: str, moves: Solution, format: str | None, piped: bool = False) -> Run:
    def work() -> None:
        if piped:
            with subprocess.Popen(["cat", path], stdout=subprocess.PIPE) as cat:
                assert cat.stdout is not None
                verdict = check_file(cat.stdout, moves, format)
        else:
            verdict = check_file(path, moves, format)
        verify((verdict.status, verdict.moves_made) == ("optimal", moves.length), path)

    return call(work)


def check_own_output() -> Results:
    """Check files that are identical to hanoi-c's output, against reading them."""
    cat, gzip_test = command("cat right"), command("gzip -t right.gz")
    for name in [name for name in FORMATS if name != "parquet"]:
        moves = solve(34)[: GIB * 1000 // solve(34)[:1000].byte_size(name)]
        Path("right").unlink(missing_ok=True)
        moves.write("right", name)
        work = f"`check_file` of a right `{name}` file of {os.path.getsize('right') / 1e9:.1f} GB"
        yield versus(work, checked("right", moves, name), "`cat`", cat, 2.5, at_most=True)
        if name == "csv":
            ours, work = checked("right", moves, None), "the same with no format named"
            yield versus(work, ours, "`cat`", cat, 2.5, at_most=True)
            ours, both = checked("right", moves, None, piped=True), command("cat right | cat")
            yield versus("the same from a pipe", ours, "`cat`", both, 2.5, at_most=True)
    Path("right").unlink()
    solve(26).write("right.gz")
    ours, work = checked("right.gz", solve(26), None), "`check_file` of 26 discs as `.gz`"
    [our_time], [their_time] = fastest(ours), fastest(gzip_test, rounds=1)
    baseline = f"`gzip -t` {spelled(their_time)}"
    yield Result(work, spelled(our_time), baseline, their_time / our_time, 30)
    solve(30).write("right.parquet")
    ours, work = checked("right.parquet", solve(30), None), "`check_file` of 30 discs as Parquet"
    [our_time], [their_time] = fastest(ours), fastest(call(read_with_pyarrow), rounds=1)
    baseline = f"pyarrow reading it {spelled(their_time)}"
    yield Result(work, spelled(our_time), baseline, their_time / our_time, 5)


def read_with_pyarrow() -> None:
    loop(pyarrow.parquet.ParquetFile("right.parquet").iter_batches(1 << 20))


def check_bad_line() -> Results:
    """Check a file with a bad line, against a correct one with CRLF.

    Both differ from hanoi-c's output, so both are parsed.
    """
    moves = solve(20)
    tables = [(name, True) for name in ("csv", "tsv", "jsonl")]
    texts = [(name, False) for name in FORMATS if name not in ("npy", "parquet")]
    for name, numbered in texts + tables:
        data = moves.text(name, numbered=numbered).encode()
        at = data.index(b" [" if name == "json" else b"\n", 1000) + 1
        Path("bad").write_bytes(data[:at] + b"Killed\n" + data[at:])
        Path("crlf").write_bytes(data.replace(b"\n", b"\r\n"))
        ours = call(lambda: verify(check_file("bad", moves).status == "malformed", "a bad line"))
        work = f"`check_file` of {'numbered ' * numbered}`{name}` with a bad line near the start"
        yield versus(work, ours, "with CRLF", checked("crlf", moves, None), 2, at_most=True)


class Discard:
    def write(self, data: Any) -> None:
        pass


def seek() -> Results:
    """Seek and read in `Solution.open`, against a cached file."""
    moves, chance = solve(64), random.Random(0)
    file, size = moves.open("csv"), moves.byte_size("csv")

    def seeks() -> None:
        for _ in range(SEEKS):
            file.seek(chance.randrange(size - 4096))
            verify(len(file.read(4096)) == 4096, "a read")

    work, move = '`solve(64).open("csv")`: seek anywhere, and read 4 kB', "a `plain.generate` move"
    theirs = call(lambda: loop(plain.generate(18)), 2**18)
    yield versus(work, call(seeks, SEEKS), move, theirs, 1000, at_most=True)

    def read_on(source: Any, start: int) -> None:
        source.seek(start)
        shutil.copyfileobj(source, Discard())

    # The last moves of 64 discs are those of 16.
    lines = "".join(f"{d},{a},{b}\n" for d, a, b in plain.generate(16))
    file.seek(-len(lines), os.SEEK_END)
    verify(file.read() == lines.encode(), "the end of the file")
    solve(30)[: GIB // 6].write("plain", "csv")
    with open("plain", "rb") as stored:
        ours = call(partial(read_on, file, size - os.path.getsize("plain")))
        theirs = call(partial(read_on, stored, 0))
        yield versus("then read on for 1 GiB", ours, "a cached file", theirs, 0.5)
    os.unlink("plain")
