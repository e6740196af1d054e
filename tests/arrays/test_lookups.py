"""`take` and `positions`, against one look-up at a time."""

import random
import signal
import subprocess
import sys

import numpy
import oracle
import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import puzzles, solutions

from hanoi_c import State, _kernel, hints, shortest, solve
from hanoi_c._arrays.ndarrays import batches


def scattered(discs, seed):
    return State.from_pegs(random.Random(seed).choices((1, 2, 3), k=discs))


def assert_agree(moves, indexes):
    """Ask for the moves at some indexes, and for the positions on both sides of each."""
    taken = moves.take(indexes)
    assert (taken.shape, taken.dtype) == ((len(indexes), 3), "i2" if moves.discs < 256 else "i4")
    assert taken.tolist() == [list(moves[k]) for k in indexes]
    counts = [int(k) % moves.length + after for k in indexes for after in (0, 1)]
    positions = moves.positions(counts)
    assert (positions.shape, positions.dtype) == ((len(counts), moves.discs), numpy.int16)
    assert [tuple(row) for row in positions.tolist()] == [moves.state(k).places for k in counts]


@given(solutions(8))
def test_take_and_positions_give_every_move_and_position(moves):
    length, states = len(moves), [list(state.places) for state in moves.states()]
    assert moves.take(range(-length, length)).tolist() == 2 * [list(move) for move in moves]
    assert moves.positions().tolist() == states
    assert moves.positions(range(length, -1, -1)).tolist() == states[::-1]


@given(puzzles(200), st.integers(0, 70), st.randoms(use_true_random=True))
def test_look_ups_work_in_slices_of_any_size_anywhere(moves, bits, chance):
    moves = moves[chance.randrange(moves.length + 1) :][: 2**bits]
    if moves:
        assert_agree(moves, [chance.randrange(-moves.length, moves.length) for _ in range(10)])
        assert moves[:20].positions().tolist() == [list(s.places) for s in moves[:20].states()]


@pytest.mark.parametrize("discs", [1, 7, 8, 9, 62, 63, 64, 65, 255, 256, 65_536])
def test_look_ups_are_exact_at_the_limits_of_a_machine_word(discs):
    moves = solve(discs, 2, 1)
    edges = [0, 1, 2**31, 2**32, 2**53 + 1, 2**63 - 1, 2**63, 2**64 - 2, 2**64 - 1, 2**64]
    for count in range(1, len(edges) + 1):
        indexes = [k for k in edges[:count] if k < moves.length]
        assert_agree(moves, indexes)
        assert_agree(moves, [~k for k in indexes])
    if discs < 300:
        expected = [list(oracle.move_at(discs, 2, 1, k)) for k in indexes]
        assert moves.take(indexes).tolist() == expected
    assert_agree(moves, [-1, moves.length // 2, 0])


@pytest.mark.parametrize(
    ("discs", "pegs"),
    [(1700, 4), (1760, 4), (100_000, 4), (30_000, 5), (100_000, 6), (900, 40), (100_000, 255)],
)
def test_look_ups_agree_with_indexing_on_many_pegs(discs, pegs):
    moves, chance = solve(discs, 3, 2, pegs=pegs), random.Random(discs)
    assert_agree(moves, [0, *(chance.randrange(moves.length) for _ in range(6)), -1])
    middle = moves[max(moves.length // 2 - 2**63, 0) :][: 2**64 - 1]
    assert_agree(middle, [0, *(chance.randrange(middle.length) for _ in range(6)), -1])


@pytest.mark.parametrize("discs", [30, 64, 3000])
def test_look_ups_agree_with_indexing_on_routes(discs):
    moves, chance = shortest(scattered(discs, 1), scattered(discs, 2)), random.Random(discs)
    for part in moves, moves[: 2**64 - 1], moves[-(2**40) :], moves[:100]:
        assert_agree(part, [0, *(chance.randrange(part.length) for _ in range(30)), -1])


def test_results_are_right_across_several_batches(monkeypatch):
    monkeypatch.setattr(batches, "_MOST_ROWS", 7)
    moves = shortest(scattered(6, 1), scattered(6, 3))[1:]
    assert_agree(moves, random.Random(0).choices(range(-len(moves), len(moves)), k=100))
    assert moves.positions().tolist() == [list(state.places) for state in moves.states()]


@pytest.mark.parametrize("discs", [7, 63, 64, 100])
@pytest.mark.parametrize("dtype", ["i1", "u1", ">i4", "i8", "u8", object])
def test_indexes_of_any_integer_dtype_are_accepted_and_left_unchanged(discs, dtype):
    indexes = numpy.array([126, 0, 5, 0, -127 if dtype not in ("u1", "u8") else 3], dtype)
    kept = indexes.copy()
    assert_agree(solve(discs), indexes[::2])
    assert numpy.array_equal(indexes, kept)


def test_indexes_can_be_any_collection_or_empty():
    moves, expected = solve(4), [[1, 1, 2], [4, 1, 3]]
    for indexes in (0, 7), iter([0, 7]), range(0, 8, 7), [numpy.int8(0), 7], pandas.Series([0, 7]):
        assert moves.take(indexes).tolist() == expected
    for nothing in [], numpy.array([]), range(0):
        assert moves[:0].take(nothing).shape == (0, 3)
        assert moves.positions(nothing).shape == (0, 4)
    assert solve(0).positions().shape == solve(0).positions([0]).shape == (1, 0)


@pytest.mark.once
@pytest.mark.parametrize("k", [7, -8, 2**63, 2**64 + 1, -(2**64), 10**5000], ids=range(6))
def test_indexes_past_either_end_are_refused(k):
    moves = solve(5)[3:10]
    with pytest.raises(IndexError, match="out of range for 7 moves"):
        moves.take([0, -1, k])
    with pytest.raises(ValueError, match="must be from 0 to 7"):
        moves.positions([0, k + 1])


@pytest.mark.once
def test_an_unsigned_index_is_not_read_as_negative():
    with pytest.raises(IndexError, match="18,446,744,073,709,551,615"):
        solve(3).take(numpy.array([2**64 - 1], numpy.uint64))


@pytest.mark.once
@pytest.mark.parametrize("call", [solve(3).take, solve(3).positions])
def test_anything_but_a_row_of_integers_is_refused(call):
    for wrong in [1.0], [2**64, 1.0], numpy.ones(2), numpy.array([True]), "12", [[1]], [None], 1:
        with pytest.raises(TypeError, match="must be"):
            call(wrong)
    with pytest.raises(ValueError, match=r"1-D array, not of shape \(2, 2\)"):
        call(numpy.ones((2, 2), int))
    with pytest.raises(ValueError, match="masked"):
        call(numpy.ma.array([1, 2], mask=[0, 1]))


@pytest.mark.once
@pytest.mark.parametrize("rows", [10**15, 10**25])
def test_what_cannot_fit_in_memory_is_refused(rows):
    moves = solve(100)
    for call in moves.take, moves.positions, lambda _: moves[:rows].positions():
        with pytest.raises(MemoryError, match="the array needs"):
            call(range(rows))


def test_a_state_is_a_row():
    state = State([[3], [], [2], [1]])
    assert state.places == (4, 3, 1)
    row = numpy.asarray(state)
    assert (row.dtype, row.tolist()) == (numpy.int16, [4, 3, 1])
    assert State.from_pegs(row, 4) == State.from_pegs(state.places, 4) == state
    row[0] = 1
    assert state.places == (4, 3, 1)
    assert numpy.asarray(state, dtype=float).dtype == float
    assert not numpy.asarray(state, numpy.uint8, copy=False).flags.writeable
    assert numpy.array_equal(list(solve(3).states()), solve(3).positions())


def test_only_arrays_need_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None; from hanoi_c import *;"
        "print(shortest(solve(2).start, 2).goal.places, len(list(solve(9, pegs=5))));"
        "solve(2).take([0])"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert result.stdout == "(2, 2) 27\n"
    assert result.stderr.endswith("arrays need NumPy: pip install numpy\n")


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs an alarm")
def test_ctrl_c_interrupts_a_look_up():
    moves = solve(100_000, pegs=255)
    indexes = numpy.broadcast_to(moves.length // 2, 10**8)  # These would take minutes.
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    # It repeats, since Python ignores an exception in a callback of the garbage collector.
    signal.setitimer(signal.ITIMER_REAL, 0.05, 1)
    try:
        with pytest.raises(KeyboardInterrupt):
            moves.take(indexes)
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


@pytest.mark.parametrize("discs", [5, 63, 64, 100, 100_000])
@pytest.mark.parametrize("dtype", [list, "i1", ">i8"])
def test_positive_and_negative_indexes_can_be_mixed(discs, dtype):
    for moves in solve(discs), solve(discs, pegs=4)[1:-1]:
        for indexes in [3, -1, 0, -4, 7], [-3, -9], [-1, 0]:
            given = indexes if dtype is list else numpy.array(indexes, dtype)
            assert moves.take(given).tolist() == [list(moves[k]) for k in indexes]


def test_the_most_extreme_indexes_of_an_array_are_exact():
    for indexes in [-(2**63), 2**63 - 1], [-(2**63), 2**63 - 2], [-(2**63), -1]:
        expected = [list(solve(100)[k]) for k in indexes]
        assert solve(100).take(numpy.array(indexes)).tolist() == expected


@pytest.mark.once
@pytest.mark.parametrize("truths", [[True, False], [0, numpy.True_], numpy.array([True], object)])
def test_booleans_are_refused_as_indexes(truths):
    for call in solve(3).take, solve(3).positions, lambda row: hints([list(row)]):
        with pytest.raises(TypeError, match="not bool"):
            call(truths)


@pytest.mark.once
def test_a_type_too_small_is_refused():
    for value in State.from_pegs([255, 2], 255), solve(2, pegs=255):
        with pytest.raises(OverflowError):
            numpy.asarray(value, dtype="i1")
    assert numpy.asarray(State.from_pegs([127], 255), dtype="i1").tolist() == [127]


@pytest.mark.parametrize(
    ("name", "call", "dtype", "shape"),
    [
        ("hints", hints, "u1", (9, 5)),
        ("moves_at", solve(9, pegs=4).take, "u8", 9),
        ("moves_at", solve(9).take, "i8", 9),
        ("positions_at", solve(9, pegs=4).positions, "i8", 9),
    ],
)
def test_the_kernel_never_sees_memory_that_others_hold(name, call, dtype, shape, monkeypatch):
    shared = numpy.full(shape, 2, dtype)
    shared[0] = 1
    expected, work = call(shared), getattr(_kernel.kernel, name)

    def after_another_thread(*arguments):
        assert not any(numpy.shares_memory(a, shared) for a in arguments if hasattr(a, "dtype"))
        shared[:] = 200
        return work(*arguments)

    monkeypatch.setattr(_kernel.kernel, name, after_another_thread)
    assert repr(call(shared)) == repr(expected)
    assert shared.min() == 200
