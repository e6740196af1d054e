"""NumPy arrays and .npy files, and results too large for memory."""

import io

import numpy
import oracle
import pandas
import pytest
from hypothesis import given
from strategies import solutions

from hanoi_c import hints, solve


@given(solutions())
def test_an_array_and_an_npy_file_hold_the_moves(moves):
    array = numpy.asarray(moves)
    assert (array.shape, array.dtype) == ((len(moves), 3), numpy.int16)
    assert array.tolist() == [list(move) for move in moves]
    loaded = numpy.load(io.BytesIO(data := b"".join(moves.chunks("npy"))))
    assert loaded.dtype == numpy.uint8
    assert numpy.array_equal(loaded, array)
    assert moves.byte_size("npy") == len(data)


@pytest.mark.parametrize(
    ("discs", "signed", "in_file"), [(255, "i2", "u1"), (256, "i4", "u2"), (65_536, "i4", "u4")]
)
def test_arrays_are_signed_and_npy_is_compact(discs, signed, in_file, folder):
    moves = solve(discs)[2 ** (discs - 1) - 3 :][:6]
    moves.write("moves.npy")
    for array, dtype in (numpy.asarray(moves), signed), (numpy.load("moves.npy"), in_file):
        assert (array.dtype, array.tolist()) == (dtype, [list(move) for move in moves])


def test_arithmetic_does_not_wrap_round():
    moves = solve(255)[2**254 - 4 :][:7]
    positions = moves.positions()
    for rows in numpy.asarray(moves), moves.take(range(7)), hints(positions[:-1])[1]:
        assert (rows[:, 2] - rows[:, 1]).tolist() == [b - a for _, a, b in moves]
        assert (rows[:, 0] * 9).tolist() == [move.disc * 9 for move in moves]
    for rows in positions, moves.positions(range(8)):
        assert numpy.diff(rows, axis=0).sum(axis=1).tolist() == [b - a for _, a, b in moves]


@pytest.mark.parametrize("dtype", ["u1", int, float, ">i2", object])
def test_an_array_can_have_another_dtype(dtype):
    array = numpy.asarray(solve(18), dtype=dtype)
    assert array.dtype == dtype
    assert array.flags.writeable
    assert numpy.array_equal(array, oracle.moves(18))


def test_pandas_accepts_the_array():
    assert pandas.DataFrame(numpy.asarray(solve(3))).shape == (7, 3)


def test_npy_takes_only_integer_labels_and_is_not_text():
    data = b"".join(solve(1).chunks("npy", labels=["0", "1", "300"]))
    assert numpy.load(io.BytesIO(data)).tolist() == [[1, 0, 300]]
    with pytest.raises(ValueError, match="only integers"):
        solve(1).chunks("npy", labels="ABC")
    with pytest.raises(ValueError, match="not text"):
        solve(1).text("npy")
    with pytest.raises(ValueError, match="copy=False"):
        numpy.asarray(solve(1), copy=False)


@pytest.mark.once
@pytest.mark.parametrize("discs", [50, 64, 2000])
@pytest.mark.parametrize("make", [numpy.asarray, lambda moves: moves.text()])
def test_what_cannot_fit_in_memory_is_refused(discs, make):
    with pytest.raises(MemoryError):
        make(solve(discs))
