"""Tables, beside pyarrow and pandas writing an array that is already made."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy
import pandas
import pyarrow
import pyarrow.csv
import pyarrow.parquet
from timing import Result, call, verify, versus

from hanoi_c import solve

from .common import Results

COLUMNS = ["disc", "source", "target"]


def tables() -> Results:
    """Make Arrow, Parquet, TSV and JSON Lines, against pyarrow and pandas."""
    moves = solve(24)
    array = numpy.asarray(moves)

    def table(rows: int | None = None) -> pyarrow.Table:
        return pyarrow.table(list(array[:rows].T), names=COLUMNS)

    verify(table().cast(pyarrow.table(moves).schema) == pyarrow.table(moves), "the Arrow table")
    ours = call(lambda: pyarrow.table(solve(24)))
    yield versus("`pyarrow.table(solve(24))`", ours, "from an array", call(table), 1)

    yield _written(24, ".parquet", "pyarrow", lambda to: pyarrow.parquet.write_table(table(), to))
    read = pyarrow.parquet.read_table("ours.parquet")
    verify(read.cast(table().schema) == table(), "the Parquet file")

    tabs = pyarrow.csv.WriteOptions(delimiter="\t", quoting_header="none")
    yield _written(24, ".tsv", "pyarrow", lambda to: pyarrow.csv.write_csv(table(), to, tabs))
    verify(Path("ours.tsv").read_bytes() == Path("theirs.tsv").read_bytes(), "the TSV file")

    frame = pandas.DataFrame(numpy.asarray(solve(20)), columns=COLUMNS)
    yield _written(20, ".ndjson", "pandas", partial(frame.to_json, orient="records", lines=True))
    compact = Path("ours.ndjson").read_bytes().replace(b" ", b"")
    verify(compact == Path("theirs.ndjson").read_bytes(), "the NDJSON file")


def _written(discs: int, suffix: str, library: str, write: Callable[[str], object]) -> Result:
    """Time both sides writing a file that is new each time."""

    def anew(write: Callable[[str], object], path: str) -> float:
        Path(path).unlink(missing_ok=True)
        return call(partial(write, path))()

    ours = partial(anew, solve(discs).write, f"ours{suffix}")
    theirs = partial(anew, write, f"theirs{suffix}")
    return versus(f'`solve({discs}).write("m{suffix}")`', ours, library, theirs, 1)
