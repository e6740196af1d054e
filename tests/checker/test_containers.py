"""A table means the same in every container as it does as a list of dicts."""

import io
import sqlite3
from collections import namedtuple
from contextlib import closing
from decimal import Decimal
from types import MappingProxyType

import narwhals
import numpy
import oracle
import pandas
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spellings import Layout

from hanoi_c import check, check_file, solve
from hanoi_c._checker.objects import items


class StreamOnly:
    def __init__(self, source):
        self.__arrow_c_stream__ = source.__arrow_c_stream__


def arrow(rows):
    return pyarrow.Table.from_pylist(rows)


def encoded(rows):
    table = arrow(rows)
    return pyarrow.table([column.dictionary_encode() for column in table], table.column_names)


def parquet(table):
    pyarrow.parquet.write_table(table, file := io.BytesIO(), row_group_size=5)
    return io.BytesIO(file.getvalue())


def polars_frame(rows):
    return pytest.importorskip("polars").DataFrame(rows, infer_schema_length=None)


def categories(rows):
    polars = pytest.importorskip("polars")
    return polars_frame(rows).with_columns(polars.col(polars.String).cast(polars.Categorical))


def masked_records(rows):
    """Under each mask lies a value that would be a right one."""
    table = pandas.DataFrame(rows, dtype=object)
    filled = table.where(table.notna(), table.bfill().ffill())
    records = numpy.rec.fromrecords(filled.values.tolist(), names=list(table))
    return numpy.ma.array(records, mask=[tuple(row) for row in table.isna().values])


def sqlite_rows(rows):
    database = sqlite3.connect(":memory:")
    database.row_factory = sqlite3.Row
    select = "select " + ", ".join(f'? as "{name}"' for name in rows[0])
    found = [database.execute(select, list(row.values())).fetchone() for row in rows]
    database.close()
    return found


def two_levels(rows):
    return pandas.concat({"move": pandas.DataFrame(rows)}, axis=1)


CONTAINERS = {
    "Arrow table": arrow,
    "Arrow struct array": pyarrow.array,
    "Arrow chunks of structs": lambda rows: arrow(rows).to_struct_array(),
    "Arrow stream": lambda rows: arrow(rows).to_reader(4),
    "dictionary columns": encoded,
    "stream of dictionary columns": lambda rows: StreamOnly(encoded(rows)),
    "Parquet": lambda rows: parquet(arrow(rows)),
    "Parquet of dictionary columns": lambda rows: parquet(encoded(rows)),
    "DuckDB": lambda rows: pytest.importorskip("duckdb").from_arrow(arrow(rows)),
    "pandas": pandas.DataFrame,
    "pandas with nullable types": lambda rows: pandas.DataFrame(rows).convert_dtypes(),
    "pandas with categories": lambda rows: pandas.DataFrame(rows, dtype=object).astype("category"),
    "pandas on Arrow": lambda rows: arrow(rows).to_pandas(types_mapper=pandas.ArrowDtype),
    "itertuples": lambda rows: pandas.DataFrame(rows, dtype=object).itertuples(),
    "iterrows": lambda rows: (row for _, row in pandas.DataFrame(rows, dtype=object).iterrows()),
    "polars": polars_frame,
    "polars with categories": categories,
    "polars structs": lambda rows: polars_frame(rows).to_struct(),
    "stream from polars": lambda rows: StreamOnly(polars_frame(rows)),
    "stream of polars categories": lambda rows: StreamOnly(categories(rows)),
    "NumPy records": masked_records,
    "list of NumPy records": lambda rows: list(masked_records(rows)),
    "sqlite3 rows": sqlite_rows,
    "named tuples": lambda rows: [namedtuple("Row", row)(**row) for row in rows],
    "mappings": lambda rows: map(MappingProxyType, rows),
    "dicts with other keys": lambda rows: [row | {f"x{at % 3}": 1} for at, row in enumerate(rows)],
    "narwhals": lambda rows: narwhals.from_native(arrow(rows)),
    "MultiIndex": lambda rows: pandas.MultiIndex.from_frame(pandas.DataFrame(rows, dtype=object)),
    "columns of two levels": two_levels,
    "Parquet of two levels": lambda rows: io.BytesIO(
        two_levels(rows).convert_dtypes().to_parquet()
    ),
}


@st.composite
def tables(draw):
    """Draw the rows of an answer, and the status and the moves made that the oracle gives them."""
    discs = draw(st.sampled_from([2, 3, 7]))
    moves = oracle.moves(discs)
    at = draw(st.integers(0, len(moves) - 1))
    damage = draw(st.sampled_from(["none", "null", "swapped", "short"]))
    if damage == "swapped":
        moves[at] = moves[at][0], moves[at][2], moves[at][1]
    if damage == "short":
        moves.pop()
    reason, made, _ = oracle.replay([list(range(discs, 0, -1)), [], []], moves)
    status = "illegal" if reason else "unfinished" if damage == "short" else "optimal"

    pegs = draw(st.sampled_from([" ABC", range(4), range(-1, 3)]))
    parts = ["source", "target", *draw(st.sets(st.sampled_from(["disc", "step"])))]
    others = draw(st.sets(st.sampled_from(["disk_count", "note"])))
    names = draw(st.permutations(sorted([*parts, *others])))
    rows = []
    for step, (disc, source, target) in enumerate(moves, 1):
        row = {"step": step, "disc": disc, "source": pegs[source], "target": pegs[target]}
        rows.append({name: row.get(name, discs) for name in names})
    if damage == "null":
        rows[at][draw(st.sampled_from(sorted(parts)))] = None
        status, made = "malformed", at
    is_certain = damage != "swapped" or ("disc" in parts and pegs[1] != 0)
    return discs, rows, (status, made) if is_certain else None


def outcome(answer, discs):
    verdict = (check_file if hasattr(answer, "getvalue") else check)(answer, discs)
    return verdict.status, verdict.moves_made


@pytest.mark.parametrize("container", CONTAINERS)
@settings(max_examples=30)
@given(tables())
def test_the_same_rows_get_the_same_verdict(container, table):
    discs, rows, expected = table
    assert expected in (None, outcome(rows, discs))
    assert outcome(CONTAINERS[container](rows), discs) == outcome(rows, discs)


@pytest.mark.parametrize("container", CONTAINERS)
def test_two_names_for_one_peg_are_not_read_by_their_order(container):
    rows = [{"source": 1, "src": 1, "target": 3}]
    assert outcome(CONTAINERS[container](rows), 1) == ("malformed", 0)


@given(st.permutations(["disc", "from", "to"]), st.booleans(), st.booleans())
def test_fields_that_pandas_has_renamed_never_make_a_right_answer_wrong(names, index, with_spaces):
    frame = pandas.DataFrame(oracle.moves(3), columns=["disc", "from", "to"])[names]
    if with_spaces:
        frame = frame.rename(columns={"from": "from peg", "to": "to peg"})
    assert check(frame, 3).status == "optimal"
    expected = "optimal" if names == ["disc", "from", "to"] else "malformed"
    assert check(frame.itertuples(index=index), 3).status == expected


def test_two_columns_of_steps():
    columns = [[1, 2, 3], [1, 1, 2], [2, 3, 3], [1, 2, 3]]
    table = pyarrow.table(columns, ["step", "from", "to", "step"])
    frame = pandas.DataFrame(zip(*columns, strict=True), columns=table.column_names)
    for answer in table, table.to_reader(), frame, parquet(table):
        assert outcome(answer, 2) == ("optimal", 3)


@pytest.mark.parametrize("kind", ["string", "string_view", "dictionary"])
def test_a_stream_of_strings(kind):
    moves = pyarrow.chunked_array([["A -> B"], ["A -> C", "B -> C", None]])
    moves = moves.dictionary_encode() if kind == "dictionary" else moves.cast(kind)
    assert outcome(StreamOnly(moves[:3]), 2) == ("optimal", 3)
    assert outcome(StreamOnly(moves), 2) == ("malformed", 3)


def test_columns_without_known_names_keep_their_nulls():
    moves = numpy.asarray(solve(16)).tolist()
    moves[40_000][1] = None
    frame = pandas.DataFrame(moves)
    for answer in frame, pyarrow.table(frame.convert_dtypes()):
        assert outcome(answer, 16) == ("malformed", 40_000)


@pytest.mark.parametrize("container", CONTAINERS)
def test_a_first_row_of_dashes_is_skipped(container):
    start = {"step": 0, "source": "-", "target": "-"}
    rows = [start, {"step": 1, "source": "A", "target": "C"}]
    assert outcome(CONTAINERS[container](rows), 1) == ("optimal", 1)
    assert outcome(CONTAINERS[container]([*rows, start]), 1) == ("malformed", 1)
    assert outcome(CONTAINERS[container]([start, *rows]), 1) == ("malformed", 0)


def test_an_index_of_pandas_is_a_part_of_the_move_only_if_it_has_that_name():
    pairs = pandas.DataFrame([(1, 2), (1, 3), (2, 3)])
    for answer in pairs.reset_index(), pairs.to_records(), list(pairs.to_records()):
        assert outcome(answer, 2) == ("optimal", 3)
    wrong = pandas.DataFrame({"disk": [2], "source": [1], "target": [3]})
    assert outcome(wrong.set_index("disk"), 1) == ("illegal", 0)
    assert outcome(pandas.Series(["A -> C"], wrong["disk"]), 1) == ("illegal", 0)
    assert not check(wrong.rename(columns={"disk": "Disk Number"}).itertuples(), 1)


def test_a_series_of_structs_keeps_its_nulls():
    structs = pyarrow.array([{"from": 1, "to": 2}, {"from": 1, "to": None}])
    assert outcome(pandas.Series(pandas.arrays.ArrowExtensionArray(structs)), 2) == ("malformed", 1)


@pytest.mark.parametrize("container", [name for name in CONTAINERS if "NumPy" not in name])
@pytest.mark.parametrize(("step", "expected"), [(0, ("optimal", 1)), (1, ("malformed", 0))])
def test_a_first_row_of_nulls_is_skipped_only_as_step_0(container, step, expected):
    rows = [
        {"step": step, "source": None, "target": None},
        {"step": step + 1, "source": 1, "target": 3},
    ]
    assert outcome(CONTAINERS[container](rows), 1) == expected


def test_a_start_row_of_nulls_passes_wherever_its_frame_goes():
    moves = [(None, None, None), *oracle.moves(8)]
    frame = pandas.DataFrame(moves, columns=["disc", "source", "target"]).rename_axis("step")
    frame = frame.reset_index()
    answers = [
        frame.to_dict("records"),
        frame.itertuples(),
        frame.to_records(),
        pyarrow.table(frame),
    ]
    for answer in frame, io.BytesIO(frame.to_parquet()), *answers:
        assert outcome(answer, 8) == ("optimal", 255)


def test_the_index_that_pandas_saves_in_sql_is_no_disc():
    with closing(sqlite3.connect(":memory:")) as database:
        pandas.DataFrame(move[1:] for move in oracle.moves(4)).to_sql("moves", database)
        database.row_factory = sqlite3.Row
        assert outcome(database.execute("select * from moves"), 4) == ("optimal", 15)


@pytest.mark.parametrize("start", [0, 2**70])
def test_steps_may_be_wide_integers_from_a_database(start):
    duckdb = pytest.importorskip("duckdb")
    moves = solve(80)[start : start + 300]
    rows = [{"step": Decimal(start + at), **move._asdict()} for at, move in enumerate(moves, 1)]
    relation = duckdb.from_arrow(arrow(rows)).select("step::HUGEINT as step, disc, source, target")
    for answer in rows, relation:
        assert outcome(answer, moves) == ("optimal", 300)


class Unknown:
    """A data frame of a library that has no adapter, and no Arrow stream."""

    columns = "target", "source"

    def __array__(self, dtype=None, copy=None):
        return numpy.array([[1, 3]])


def test_a_container_that_cannot_be_read_is_malformed():
    mixed = narwhals.from_native(pandas.DataFrame({"source": [1, "A"], "target": [2, 3]}))
    for answer in Unknown(), mixed, numpy.ones((2, 2, 2), int), numpy.array(5):
        assert outcome(answer, 1) == ("malformed", 0)


# Each draws the columns' cells for a move. Not all are right for every move.
CELLS = {
    "step": lambda n, d, a, b: [n, str(n), f"Step {n}"],
    "disc": lambda n, d, a, b: [d, str(d), f"Disk {d}", d - 1, "smaller"],
    "source": lambda n, d, a, b: [a, " ABC"[a], f"Peg {a}", a - 1],
    "target": lambda n, d, a, b: [b, " ABC"[b], f"Peg {b}", b - 1],
    "move": lambda n, d, a, b: [f"{a} -> {b}", n, f"Disk {d}: {' ABC'[a]} to {' ABC'[b]}"],
    "action": lambda n, d, a, b: [f"{a} -> {b}", "go"],
    "disk_value": lambda n, d, a, b: [d, 7],
}
ODD_CELLS = st.sampled_from(
    [None, True, 1.0, -1, 0, 1, 2, 3, 2**32 + 1, 2**64, "", "1", "01", "A", "b", "small", "1 -> 2"]
)


def without_the_kernel(answer):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(items.ItemPlayer, "_play_columns", lambda self, *args: args[-2])
        patch.setattr(items.ItemPlayer, "_play_lines", lambda self, *args: args[-2])
        patch.setattr("hanoi_c._checker.dispatch.plain_solution", lambda *args: None)
        return check(answer, 5).as_dict()


@settings(max_examples=500)
@given(st.data())
def test_columns_get_the_verdict_that_whole_rows_get(data):
    names = data.draw(st.sets(st.sampled_from(sorted(CELLS)))) | {"source", "target"}
    names -= data.draw(st.sampled_from([set(), {"source", "target"}])) if "move" in names else set()
    style = data.draw(st.integers(0, 3))
    styles = {name: data.draw(st.sampled_from([style, 0, 1, 4])) for name in sorted(names)}
    styles |= dict.fromkeys(names & {"source", "target"}, style)
    rows = []
    for step, move in enumerate(oracle.moves(5), 1):
        choices = {name: CELLS[name](step, *move) for name in styles}
        rows.append({name: cells[styles[name] % len(cells)] for name, cells in choices.items()})
    rows[data.draw(st.integers(6, 30))][data.draw(st.sampled_from(sorted(names)))] = data.draw(
        ODD_CELLS
    )
    assert check(rows, 5).as_dict() == without_the_kernel(rows)


@given(
    st.sampled_from(["{n}. {a} -> {b}", "{n} {a} {b}", "Disk {d}: {a} -> {b}", "{d} {a} {b}"])
    | st.sampled_from(
        ["Paso {n}: de {a} hacia {b}", "{a} -> {b} ({n})", "Disk {d}, step {n}: {a} to {b}"]
    ),
    st.integers(6, 30),
    st.sampled_from(["%s", "1%s", "%s0", "\0%s", "\0. 1 -> 2 #%s"]),
)
def test_so_do_strings(line, at, change):
    lines = Layout(line).spelled(oracle.moves(5), "123")
    lines[at] = change % lines[at]
    assert check(lines, 5).as_dict() == without_the_kernel(lines)
