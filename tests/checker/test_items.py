"""Answers that Python programs hold, and the files that they save them in."""

import io
import random
from collections import namedtuple

import numpy
import oracle
import pandas
import pyarrow.parquet
import pytest
from answers import summary
from hypothesis import given
from hypothesis import strategies as st

from hanoi_c import check, check_file, shortest, solve

COLUMNS = ["disc", "from", "to"]


def lettered(moves):
    return [(disc, " ABCD"[a], " ABCD"[b]) for disc, a, b in moves]


def from_zero(moves):
    return [[disc, a - 1, b - 1] for disc, a, b in moves]


def dicts(moves):
    return [{"to_peg": b, "why": None, "disk": disc, "from_peg": a} for disc, a, b in moves]


FORMS = {
    "letters": lettered,
    "from zero": from_zero,
    "discs from zero": lambda moves: [(disc - 1, a, b) for disc, a, b in moves],
    "digits": lambda moves: [tuple(map(str, move)) for move in moves],
    "strings": lambda moves: [f"Move disk {d} from {a} to {b}" for d, a, b in lettered(moves)],
    "spanish": lambda moves: (f"Mueve el disco {d} de {a} a {b}" for d, a, b in lettered(moves)),
    "dicts": dicts,
    "lettered dicts": lambda moves: dicts(lettered(moves)),
    "array from zero": lambda moves: numpy.array(from_zero(moves), "i1"),
    "array of strings": lambda moves: numpy.array(lettered(moves)),
    "rows of an array": lambda moves: list(numpy.array(moves)),
    "frame from zero": lambda moves: pandas.DataFrame(from_zero(moves), columns=COLUMNS),
    "frame of letters": lambda moves: pandas.DataFrame(dicts(lettered(moves))),
    "series": lambda moves: pandas.Series([f"disc {d}: {a} -> {b}" for d, a, b in moves]),
    "frame of strings": lambda moves: pandas.DataFrame(
        [{"disc": d, "move": f"{a}->{b}"} for d, a, b in moves]
    ),
}


@pytest.mark.parametrize("form", FORMS)
@given(at=st.integers(1, 15), wrong=st.tuples(*[st.integers(1, 4)] * 3))
def test_each_form_is_judged_as_its_moves(form, at, wrong):
    moves = oracle.moves(4)
    moves[at : at + 1] = [wrong] if at < 15 else []
    reason, made, stacks = oracle.replay([[4, 3, 2, 1], [], []], moves)
    verdict = check(FORMS[form](moves), 4)
    assert (verdict.reason, verdict.moves_made, verdict.as_dict()["state"]) == (
        reason,
        made,
        stacks,
    )


@pytest.mark.parametrize("labels", [["l", "m", "r"], [7, 5, 6], [2, 1, 10**6]])
def test_labels_apply_to_tuples_arrays_and_frames(labels):
    moves = [(disc, labels[a - 1], labels[b - 1]) for disc, a, b in oracle.moves(6)]
    for answer in moves, numpy.array(moves), pandas.DataFrame(moves, columns=COLUMNS):
        assert check(answer, 6, labels=labels).status == "optimal"
        assert not check(answer, 6)


@pytest.mark.parametrize(
    "item",
    [
        "",
        "done",
        "A->B, B->C",
        "B->C\nC->A",
        b"\x02\x03",
        {0: 2, 1: 3},
        {2, 3},
        ("B", 3),
        (2, None),
    ],
)
@pytest.mark.parametrize("first", [(1, 2), "A->B", {"from": 1, "to": 2}])
def test_what_is_no_move_is_never_passed_over(first, item):
    verdict = check([first, item, (2, 3)], 1)
    assert (verdict.status, verdict.moves_made, verdict.lines) == ("malformed", 1, None)
    assert verdict.message.startswith("Item 2 is not a move: ")


def test_a_float_is_not_taken_for_an_integer_that_was_seen():
    assert check([(0, 1), (1, 0), (0.0, 1.0)], 1).status == "malformed"


@pytest.mark.parametrize("made", [2, 100, 2000])
@pytest.mark.parametrize("one", [1.0, True])
@pytest.mark.parametrize("form", [tuple, list, lambda row: dict(zip(COLUMNS, row, strict=True))])
@pytest.mark.parametrize("pegs", [range(4), " ABC"])
def test_what_only_equals_an_integer_is_refused(made, one, form, pegs):
    rows = [(disc, pegs[a], pegs[b]) for disc, a, b in oracle.moves(11)]
    assert check(map(form, rows), 11).status == "optimal"
    rows[made] = one, *rows[made][1:]
    verdict = check(map(form, rows), 11)
    assert (verdict.status, verdict.moves_made) == ("malformed", made)


def test_a_named_tuple_among_plain_ones_still_goes_by_its_names():
    moves = [move[1:] for move in oracle.moves(8)]
    moves[100] = namedtuple("Backwards", "target source")(*moves[100])
    assert check(moves, 8).moves_made == 100


def test_a_frame_that_lacks_a_peg_is_malformed():
    assert check(pandas.DataFrame([[1, 3]], columns=["disc", "to"]), 1).status == "malformed"


def test_a_negative_number_is_no_large_peg():
    assert check(numpy.array([[1, 2], [2, -1]], "i1"), solve(1, pegs=255)).reason == "no-such-peg"


class Pipe:
    def __init__(self, data):
        self.read = io.BytesIO(data).read


@pytest.mark.parametrize("dtype", ["u1", "<i2", ">u4", "i8"])
@pytest.mark.parametrize("opened", [io.BytesIO, Pipe])
def test_npy_in_column_order_is_read_by_rows(dtype, opened):
    moves = numpy.asarray(solve(16), dtype)
    for wrong in False, True:
        moves[40_000, 0] += wrong
        numpy.save(file := io.BytesIO(), numpy.asfortranarray(moves))
        verdict = check_file(opened(file.getvalue()), 16)
        assert (verdict.reason, verdict.moves_made) == (
            ("not-on-top", 40_000) if wrong else (None, 65_535)
        )
    with pytest.raises(ValueError, match="damaged"):
        check_file(opened(file.getvalue()[:-1]), 16)


@pytest.mark.parametrize("opened", [io.BytesIO, Pipe])
def test_parquet_from_pandas_passes_unless_it_is_cut_short(opened):
    data = pandas.DataFrame(dicts(lettered(oracle.moves(5)))).to_parquet()
    assert check_file(opened(data), 5).status == "optimal"
    assert check_file(opened(data), 6).status == "unfinished"
    with pytest.raises(ValueError, match="damaged"):
        check_file(opened(data[:-9]), 5)


@pytest.mark.parametrize("header", ["", "disc,source,target"])
def test_what_savetxt_writes_is_read_exactly(header):
    moves = numpy.asarray(solve(14))
    for disc, expected in (moves[11_263, 0], "optimal"), (12, "illegal"):
        moves[11_263, 0] = disc
        numpy.savetxt(file := io.BytesIO(), moves, delimiter=",", header=header)
        assert check_file(io.BytesIO(file.getvalue()), 14).status == expected


def test_our_own_csv_on_many_pegs_passes_without_its_header_too():
    moves = solve(300, 100, 200, pegs=200)
    text = moves.text("csv")
    for answer in text, text.partition("\n")[2]:
        assert check_file(io.StringIO(answer), moves).status == "optimal"


def test_fields_go_by_their_names():
    backwards = namedtuple("Backwards", "target source")
    moves = [backwards(b, a) for _, a, b in oracle.moves(3)]
    assert check(moves, 3).status == "optimal"
    assert check(numpy.array(moves, [("to", int), ("from", int)]), 3).status == "optimal"
    assert not check([backwards(a, b) for _, a, b in oracle.moves(3)], 3)


def test_a_masked_cell_is_no_peg():
    assert check(numpy.ma.array([[1, 3]], mask=[[False, True]]), 1).status == "malformed"


def numbered(moves, first=1):
    frame = pandas.DataFrame(numpy.asarray(moves), columns=["disc", "source", "target"])
    frame.insert(0, "step", [first + row for row in range(len(frame))])
    return frame


def parquet(frame):
    return io.BytesIO(frame.to_parquet(row_group_size=20_000))


@pytest.mark.parametrize("wrong", [0, 1, 100, 20_000, 32_766])
def test_a_step_that_does_not_count_on_is_malformed(wrong):
    frame = numbered(solve(15))
    assert check(frame, 15).status == check_file(parquet(frame), 15).status == "optimal"
    frame.loc[wrong, "step"] += 2
    for verdict in check(frame, 15), check_file(parquet(frame), 15, "parquet"):
        assert (verdict.status, verdict.moves_made) == ("malformed", wrong)
        assert f"it should be step {wrong + 1:,}" in verdict.message


@pytest.mark.parametrize("start", [5, 2**63, 10**30, 10**5000], ids=["5", "2^63", "1e30", "1e5000"])
def test_steps_may_start_where_their_slice_does(start):
    moves = solve(17_000)[start : start + 200]
    steps = range(start + 1, start + 201)
    rows = [{"step": step, **move._asdict()} for step, move in zip(steps, moves, strict=True)]
    answers = [rows, numbered(moves, start + 1)] if start < 2**64 else [rows]
    for answer in answers:
        assert check(answer, moves).status == "optimal"
        assert check(answer, shortest(moves.start, moves.goal)).status == "malformed"


def test_a_missing_step_is_no_step():
    frame = numbered(solve(8)).astype({"step": object})
    assert check(frame, 8).status == "optimal"
    frame.loc[200, "step"] = None
    assert (check(frame, 8).status, check(frame, 8).moves_made) == ("malformed", 200)


def test_parquet_with_a_flipped_bit_is_damaged_or_unharmed():
    data = b"".join(solve(6).chunks("parquet"))
    chance, damaged = random.Random(0), 0
    for at in range(5, len(data)):
        flipped = bytearray(data)
        flipped[at] ^= 1 << chance.randrange(8)
        try:
            status = check_file(io.BytesIO(flipped), 6).status
        except ValueError as error:
            status, damaged = str(error), damaged + 1
        assert status == "optimal" or "Parquet file is damaged" in status, at
    assert damaged > len(data) // 4


def test_damage_to_parquet_after_a_mistake_is_still_damage():
    data = bytearray(b"".join(solve(21).chunks("parquet")))
    assert check_file(io.BytesIO(data), 20).status == "illegal"
    last = pyarrow.parquet.read_metadata(io.BytesIO(data)).row_group(1).column(2)
    data[last.dictionary_page_offset + last.total_compressed_size - 1] ^= 1
    with pytest.raises(ValueError, match="damaged"):
        check_file(io.BytesIO(data), 5)


@pytest.mark.parametrize("rows", [1, 50, 1000])
@pytest.mark.parametrize("form", ["frame from zero", "frame of letters", "frame of strings"])
def test_an_arrow_stream_is_judged_alike_in_batches_of_any_size(form, rows):
    def stream(moves):
        return pyarrow.table(FORMS[form](moves)).to_reader(rows)

    moves = oracle.moves(8)
    assert check(stream(moves), 8).status == "optimal"
    verdict = check(stream(moves[:200] + moves[199:]), 8)
    assert (verdict.status, verdict.moves_made) == ("illegal", 200)


def test_a_duckdb_relation_is_judged_by_its_rows():
    duckdb = pytest.importorskip("duckdb")
    query = "from (values (1, 'A', 'B'), (2, 'A', 'C'), (1, 'B', 'C')) t(disc, source, target)"
    assert check(duckdb.sql(query), 2).status == "optimal"
    assert check(duckdb.sql(query).limit(2), 2).status == "unfinished"


def test_a_lazy_frame_must_be_collected():
    polars = pytest.importorskip("polars")
    with pytest.raises(TypeError, match="collect"):
        check(polars.LazyFrame({"source": [1], "target": [3]}), 1)


def test_an_item_that_cannot_be_printed_still_gets_a_verdict():
    endless = []
    endless.append(endless)
    for item in {10**5000: 1}, {10**5000}, endless:
        assert check([item], 1).status == "malformed"


def test_parquet_without_a_column_for_the_pegs_names_its_columns():
    frame = pandas.DataFrame(oracle.moves(2), columns=["disc", "a", "b"])
    verdict = check_file(parquet(frame), 2)
    assert verdict.status == "malformed"
    assert "'disc, a, b' do not describe a move" in verdict.message


def test_cached_items_follow_the_labels_of_each_call():
    moves = [{"from": "A", "to": "C"}]
    statuses = [check(moves, 1, labels=labels).status for labels in ("ABC", "ACB", "CBA", None)]
    assert statuses == ["optimal", "unfinished", "illegal", "optimal"]


@pytest.mark.parametrize("item", [None, 5, "13", (1,), (1, 1, 1, 3), (1.0, 3.0), {"a": 1, "b": 3}])
def test_an_item_that_is_no_move_is_malformed(item):
    assert summary(check([(1, 2), item], 1)) == ("malformed", "not-a-move", 1)


def test_an_array_passes_in_any_memory_layout():
    moves = numpy.asarray(solve(13))
    frame = pandas.DataFrame(moves, columns=["disc", "from", "to"])[["to", "disc", "from"]]
    for answer in moves.astype(">i4"), numpy.asfortranarray(moves), moves[:, 1:], frame, solve(13):
        assert check(answer, 13).status == "optimal"
