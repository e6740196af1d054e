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
from limits import size_limit
from pyarrow.parquet import ParquetFile, read_table, write_table
from samples import WORDS
from strategies import solutions

from hanoi_c import FORMATS, State, __version__, shortest, solve
from hanoi_c._arrays import arrow
from hanoi_c._compress.parquet import file as parquet
from hanoi_c._files import space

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


@given(
    solutions(),
    st.sampled_from([None, WORDS, range(12), range(2**31 - 1, 2**31 + 11)]),
    st.booleans(),
    st.integers(1, 40),
)
def test_parquet_holds_the_moves(moves, labels, numbered, most_groups):
    file, options = io.BytesIO(), {"labels": labels, "numbered": numbered}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(arrow, "_LONG_BITS", 3)
        patch.setattr(parquet, "_BITS", range(2, 12))
        patch.setattr(parquet, "_MOST_GROUPS", most_groups)
        assert moves.write(file, "parquet", **options) == len(file.getvalue())
        assert moves.byte_size("parquet", **options) == len(file.getvalue())
        assert b"".join(moves.chunks("parquet", **options)) == file.getvalue()
    names = [0, *(labels or range(1, 13))]
    if labels not in (None, range(12)):
        names = [str(name) for name in names]
    table = read_table(file, page_checksum_verification=True)
    if numbered:
        first = moves._window.start + 1
        assert table.column(0).to_pylist() == list(range(first, first + len(moves)))
        table = table.drop_columns("step")
    assert rows(table) == [(disc, names[a], names[b]) for disc, a, b in moves]
    about = ParquetFile(file).metadata
    assert about.num_row_groups <= most_groups
    at = 0
    for group in map(about.row_group, range(about.num_row_groups)):
        discs, extremes = [move.disc for move in moves[at : at + group.num_rows]], []
        for column in range(1 + numbered):
            extremes += [group.column(column).statistics.min, group.column(column).statistics.max]
        steps = [first + at, first + at + len(discs) - 1] if numbered else []
        assert extremes == [*steps, min(discs), max(discs)]
        at += group.num_rows


@pytest.mark.parametrize("library", ["pyarrow", "duckdb", "polars"])
@pytest.mark.parametrize(
    "moves",
    [
        solve(0),
        solve(1),
        solve(63)[-(2**21) - 5 :],
        solve(160, pegs=4),
        shortest(State.from_pegs([1, 2, 3] * 7), State.from_pegs([3, 3, 1] * 7)),
    ],
)
def test_each_library_reads_a_numbered_file(library, moves, folder):
    module = pytest.importorskip(library)
    moves.write("a.parquet", labels="ABCD", numbered=True)
    if library == "pyarrow":
        table = read_table("a.parquet", page_checksum_verification=True)
    elif library == "duckdb":
        table = pyarrow.table(module.sql("from 'a.parquet' order by step"))
    else:
        table = module.read_parquet("a.parquet").to_arrow()
    assert table.column_names == ["step", *COLUMNS]
    expected, first = numpy.asarray(moves), moves._window.start + 1
    assert numpy.array_equal(table["step"], numpy.arange(len(moves)) + first)
    assert numpy.array_equal(table["disc"], expected[:, 0])
    for column in 1, 2:
        pegs = table[COLUMNS[column]].cast(pyarrow.string())
        assert pegs.equals(pyarrow.chunked_array([[*" ABCD"]]).take(expected[:, column]))


@pytest.mark.once
def test_row_groups_grow_rather_than_pass_the_limit():
    for discs, bits in (35, 20), (36, 21), (40, 25):
        stream = solve(discs)._stream(FORMATS["parquet"])
        assert (stream.bits, sum(1 for _ in stream.groups(stream.window))) == (bits, 32_768)


def test_past_the_largest_groups_it_names_write_parts(folder, monkeypatch):
    monkeypatch.setattr(space, "free", lambda file: 10**15)
    with pytest.raises(ValueError, match="write_parts"):
        solve(41).write("a.parquet")
    with pytest.raises(ValueError, match="write_parts"):
        solve(41).chunks("parquet")
    assert not os.listdir()
    monkeypatch.setattr(parquet, "_BITS", range(2, 3))
    monkeypatch.setattr(parquet, "_MOST_GROUPS", 4)
    monkeypatch.setattr(space, "free", lambda file: 10**5)
    paths = solve(5).write_parts("{part}.parquet", 4)
    assert [row for path in paths for row in rows(read_table(path))] == oracle.moves(5)


@pytest.mark.once
def test_a_step_past_its_integers_is_refused():
    with pytest.raises(ValueError, match=r"2\^63.*\{step\}"):
        solve(64)[2**63 - 1 :][:1].chunks("parquet", numbered=True)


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
def test_data_frame_libraries_read_the_stream_and_the_file(library, folder):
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


def test_duckdb_queries_a_solution_and_its_file(folder):
    duckdb = pytest.importorskip("duckdb", reason="DuckDB has no wheel for musl")
    moves = solve(21)
    assert duckdb.sql("select max(disc), count(*) from moves").fetchall() == [(21, len(moves))]
    moves.write("a.parquet", labels="ABC")
    assert duckdb.sql("from 'a.parquet' where disc = 21").fetchall() == [(21, "A", "C")]


@pytest.mark.parametrize("threads", [False, True])
def test_parquet_parts_together_hold_the_moves(threads, folder):
    with ThreadPoolExecutor(2) as executor:
        paths = solve(2).write_parts("{part}.parquet", 4, executor=executor if threads else None)
    assert [row for path in paths for row in rows(read_table(path))] == oracle.moves(2)


def test_a_failure_leaves_the_older_file(folder, monkeypatch):
    def fail_halfway(self):
        yield self.pack((self.window.plan,))
        raise KeyboardInterrupt

    (folder / "a.parquet").write_text("older")
    monkeypatch.setattr(parquet.Parquet, "blocks", fail_halfway)
    with pytest.raises(KeyboardInterrupt):
        solve(4).write("a.parquet")
    assert (os.listdir(), (folder / "a.parquet").read_text()) == (["a.parquet"], "older")


@pytest.mark.once
@pytest.mark.parametrize("discs", [64, 100_000])
def test_what_cannot_fit_is_refused(discs, folder):
    with size_limit(), pytest.raises(OSError, match=r"need more than.*write_parts") as caught:
        solve(discs).write("a.parquet")
    assert (caught.value.errno, os.listdir()) == (errno.ENOSPC, [])


def test_what_fits_only_when_compressed_is_written(folder, monkeypatch):
    size = solve(22).write("a.parquet")
    monkeypatch.setattr(space, "free", lambda file: size)
    assert solve(22).write("b.parquet") == size
    monkeypatch.setattr(space, "free", lambda file: size - 1)
    with pytest.raises(OSError, match=r"need more than the .* of free space"):
        solve(22).write("c.parquet")


@pytest.mark.once
def test_parquet_is_refused_as_text():
    with pytest.raises(ValueError, match="not text"):
        solve(3).text("parquet")
    with pytest.raises(ValueError, match="binary mode"):
        solve(3).write(io.StringIO(), "parquet")
    with pytest.raises(ValueError, match="no seekable file"):
        solve(3).open("parquet")


def test_a_dry_run_is_exact(folder):
    line = "-m hanoi_c solve 23 -o a.parquet --dry-run"
    printed = subprocess.check_output([sys.executable, *line.split()], text=True)
    assert not os.listdir()
    assert printed == f"8388607 moves, {solve(23).write('a.parquet')} bytes\n"


@pytest.mark.once
def test_a_pyarrow_that_fails_to_load_is_not_called_missing(folder):
    (folder / "pyarrow.py").write_text("raise ImportError('pyarrow requires NumPy 2.0 or newer')")
    result = subprocess.run(
        [sys.executable, "-m", "hanoi_c", "solve", "3", "-o", "a.parquet"], capture_output=True
    )
    assert b"is installed, but fails to load (pyarrow requires NumPy 2.0" in result.stderr


@pytest.mark.parametrize("call", ["write('a.parquet')", "__arrow_c_stream__()"])
def test_a_missing_pyarrow_names_the_extra_and_leaves_no_file(call, folder):
    code = f"import sys, hanoi_c; sys.modules['pyarrow'] = None; hanoi_c.solve(3).{call}"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "hanoi-c[arrow]" in result.stderr.splitlines()[-1]
    assert not os.listdir()


def test_python_exits_while_pyarrow_reads_ahead():
    code = """if True:
        import hanoi_c, pyarrow.dataset
        reader = pyarrow.RecordBatchReader.from_stream(hanoi_c.solve(40))
        print(pyarrow.dataset.Scanner.from_batches(reader).head(3).num_rows)
    """
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (result.returncode, result.stdout.strip(), result.stderr) == (0, b"3", b"")


def test_the_footer_follows_the_specification():
    about = ParquetFile(io.BytesIO(b"".join(solve(3).chunks("parquet")))).metadata
    assert (about.format_version, about.created_by) == ("1.0", f"hanoi-c version {__version__}")


def test_the_footer_has_the_right_uncompressed_sizes():
    data = b"".join(solve(14).chunks("parquet", numbered=True))
    group = ParquetFile(io.BytesIO(data)).metadata.row_group(0)
    ours = [group.column(place).total_uncompressed_size for place in range(4)]
    assert group.total_byte_size == sum(ours)
    options = {"write_page_checksum": True, "write_statistics": ["disc"], "write_batch_size": 2**16}
    write_table(pyarrow.table(solve(14)), file := io.BytesIO(), compression="zstd", **options)
    theirs = ParquetFile(file).metadata.row_group(0)
    assert ours[1:] == [theirs.column(place).total_uncompressed_size for place in range(3)]
    assert 64 * 5 < ours[0] < 64 * 5 + 50  # Each 256 steps take 5 bytes, after a header.


@pytest.mark.once
def test_compressing_it_is_refused_without_advising_another_name(folder):
    with pytest.raises(ValueError, match="own compression, so leave out the zst"):
        solve(3).write("q.parquet", compression="zst")
