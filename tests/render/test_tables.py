"""Arrow and Parquet, as pyarrow, pandas, polars and DuckDB read them."""

import errno
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
import oracle
import pyarrow
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pyarrow.parquet import ParquetFile, read_table
from samples import WORDS
from strategies import solutions

from hanoi_c import solve
from hanoi_c._files import space
from hanoi_c._render import arrow, parquet

COLUMNS = ["disc", "source", "target"]


def rows(table):
    assert table.column_names == COLUMNS
    return list(zip(*table.to_pydict().values(), strict=True))


@given(solutions(), st.integers(1, 6))
def test_the_stream_holds_the_moves(moves, bits):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrow, "_BITS", bits)
        table = pyarrow.table(moves)
    table.validate(full=True)
    assert rows(table) == list(moves)


@given(solutions(), st.sampled_from([None, WORDS, range(12), range(2**31 - 1, 2**31 + 11)]))
def test_parquet_holds_the_moves(moves, labels):
    file = io.BytesIO()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrow, "_BITS", 3)
        patch.setattr(parquet, "_GROUP", 20)
        assert moves.write(file, "parquet", labels=labels) == len(file.getvalue())
        assert b"".join(moves.chunks("parquet", labels=labels)) == file.getvalue()
    names = [0, *(labels or range(1, 13))]
    if labels not in (None, range(12)):
        names = [str(name) for name in names]
    assert rows(read_table(file)) == [(disc, names[a], names[b]) for disc, a, b in moves]


def test_a_stream_is_lazy_and_exact_far_out():
    moves = solve(100_000)[2**99_999 - 2 :]
    reader = pyarrow.RecordBatchReader.from_stream(moves)
    table = pyarrow.Table.from_batches([reader.read_next_batch() for _ in range(3)])
    assert rows(table[:5]) == list(moves[:5])
    assert table["disc"][1].as_py() == 100_000


def test_a_requested_schema_is_given():
    schema = pyarrow.schema([(name, pyarrow.int64()) for name in COLUMNS])
    table = pyarrow.RecordBatchReader.from_stream(solve(3), schema).read_all()
    assert (table.schema, rows(table)) == (schema, oracle.moves(3))


@pytest.mark.parametrize("library", ["pandas", "polars"])
def test_data_frames(library, folder):
    frames = pytest.importorskip(library)
    moves = solve(21)[5:]
    moves.write("a.parquet")
    assert ParquetFile("a.parquet").num_row_groups == 2
    table = pyarrow.table(moves)
    streamed = table.to_pandas() if library == "pandas" else frames.from_arrow(table)
    for frame in streamed, frames.read_parquet("a.parquet"):
        assert list(frame.columns) == COLUMNS
        assert numpy.array_equal(frame.to_numpy(), numpy.asarray(moves))
        assert (frame["source"] - frame["target"]).min() == -2


def test_duckdb(folder):
    duckdb = pytest.importorskip("duckdb", reason="DuckDB has no wheel for musl")
    moves = solve(21)
    assert duckdb.sql("select max(disc), count(*) from moves").fetchall() == [(21, len(moves))]
    moves.write("a.parquet", labels="ABC")
    assert duckdb.sql("from 'a.parquet' where disc = 21").fetchall() == [(21, "A", "C")]


@pytest.mark.parametrize("threads", [False, True])
def test_parts(threads, folder):
    with ThreadPoolExecutor(2) as executor:
        paths = solve(2).write_parts("{part}.parquet", 4, executor=executor if threads else None)
    assert [row for path in paths for row in rows(read_table(path))] == oracle.moves(2)


def test_a_failure_leaves_the_older_file(folder, monkeypatch):
    def fail_halfway(self, window):
        yield pyarrow.table(solve(3))
        raise KeyboardInterrupt

    (folder / "a.parquet").write_text("older")
    monkeypatch.setattr(parquet.Parquet, "_groups", fail_halfway)
    with pytest.raises(KeyboardInterrupt):
        solve(4).write("a.parquet")
    assert (os.listdir(), (folder / "a.parquet").read_text()) == (["a.parquet"], "older")


@pytest.mark.parametrize("discs", [64, 100_000])
def test_what_cannot_fit_is_refused(discs, folder):
    with pytest.raises(OSError, match="need at least") as caught:
        solve(discs).write("a.parquet")
    assert (caught.value.errno, os.listdir()) == (errno.ENOSPC, [])


def test_what_fits_only_when_compressed_is_written(folder, monkeypatch):
    size = solve(22).write("a.parquet")
    monkeypatch.setattr(space, "free", lambda file: size)
    assert solve(22).write("b.parquet") == size
    monkeypatch.setattr(space, "free", lambda file: size // 5)
    with pytest.raises(OSError, match="need at least"):
        solve(22).write("c.parquet")


def test_parquet_is_no_text_and_has_no_size_in_advance():
    with pytest.raises(ValueError, match="not text"):
        solve(3).text("parquet")
    with pytest.raises(ValueError, match="binary mode"):
        solve(3).write(io.StringIO(), "parquet")
    with pytest.raises(ValueError, match="once it is written"):
        solve(3).byte_size("parquet")


def test_a_dry_run_comes_close(folder):
    line = "-m hanoi_c solve 23 -o a.parquet --dry-run"
    words = subprocess.check_output([sys.executable, *line.split()], text=True).split()
    assert (words[:3], os.listdir()) == (["8388607", "moves,", "about"], [])
    assert int(words[3]) == pytest.approx(solve(23).write("a.parquet"), rel=0.2)


@pytest.mark.parametrize("call", ["write('a.parquet')", "__arrow_c_stream__()"])
def test_without_pyarrow(call, folder):
    code = f"import sys, hanoi_c; sys.modules['pyarrow'] = None; hanoi_c.solve(3).{call}"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "hanoi-c[arrow]" in result.stderr.splitlines()[-1]
    assert not os.listdir()
