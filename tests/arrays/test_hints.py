"""`hints`, against a breadth-first search and against `shortest`."""

import random
from itertools import product

import numpy
import oracle
import pandas
import pyarrow
import pytest
from samples import lists

from hanoi_c import State, hints, shortest, solve
from hanoi_c._arrays.ndarrays import batches


@pytest.mark.parametrize("discs", range(7))
def test_hints_are_breadth_first_search(discs):
    rows = list(product((1, 2, 3), repeat=discs))
    towers = [(peg,) * discs for peg in (1, 2, 3)]
    for goal in rows if discs < 5 else towers + random.Random(discs).sample(rows, 6):
        found = oracle.distances(goal)
        distances, moves = hints(numpy.array(rows, int), State.from_pegs(goal))
        assert distances.tolist() == [found[row] for row in rows]
        for row, move in zip(rows, moves.tolist(), strict=True):
            if row == goal:
                assert move == [0, 0, 0]
            else:
                assert found[State.from_pegs(row).apply(move).places] == found[row] - 1


@pytest.mark.parametrize("discs", [3, 4, 20, 62, 63, 64, 65, 127, 128, 129, 256, 1000])
def test_hints_begin_the_shortest_route(discs):
    chance = random.Random(discs)

    def runs():
        """Long runs on one peg make carries, ties, and words of zeros."""
        places = []
        while len(places) < discs:
            places += [chance.randint(1, 3)] * chance.choice([1, 1, 1, 2, 70])
        return places[:discs]

    for goal in 1, 2, 3, *(State.from_pegs(runs()) for _ in range(8)):
        end = list(goal.places) if isinstance(goal, State) else [goal] * discs
        cuts = [0, *[discs] * 15, *chance.choices(range(discs), k=25)]
        rows = [runs()[:cut] + end[cut:] for cut in cuts] + [[peg] * discs for peg in (1, 2, 3)]
        routes = [shortest(State.from_pegs(row), goal) for row in rows]
        distances, moves = hints(rows, goal)
        assert distances.dtype == (numpy.int64 if discs < 64 else object)
        assert moves.dtype == (numpy.int16 if discs < 256 else numpy.int32)
        assert distances.tolist() == [route.length for route in routes]
        assert moves.tolist() == [list(route[0]) if route else [0, 0, 0] for route in routes]


@pytest.mark.parametrize("discs", [0, 1, 4, 30, 64, 200])
@pytest.mark.parametrize("count", [1, 7, 41])
def test_each_position_can_have_its_own_goal(discs, count, monkeypatch):
    monkeypatch.setattr(batches, "_MOST_ROWS", 5)
    starts, ends = numpy.random.default_rng(discs).integers(1, 4, (2, count, discs))
    ends[3:4], ends[5:6] = starts[3:4], 2
    states = [State.from_pegs(row) for row in ends]
    routes = [shortest(State.from_pegs(a), b) for a, b in zip(starts, states, strict=True)]
    for goals in ends, ends.tolist(), pandas.Series(states), map(lists, states):
        distances, moves = hints(starts, goals=goals)
        assert distances.tolist() == [route.length for route in routes]
        assert moves.tolist() == [list(route[0]) if route else [0, 0, 0] for route in routes]


@pytest.mark.once
@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"goals": [[1, 1]]}, ValueError, "2 positions need as many goals, not 1"),
        ({"goals": [[1], [1]]}, ValueError, "have 2 discs, but the goals 1"),
        ({"goals": numpy.array([[1, 1], [4, 1]])}, ValueError, "from 1 to 3"),
        ({"goals": [[1, 1], [1, 1]], "goal": 2}, TypeError, "not both"),
    ],
)
def test_goals_that_do_not_go_with_the_positions(options, error, message):
    with pytest.raises(error, match=message):
        hints([[1, 2], [3, 3]], **options)


def test_hints_are_exact_for_the_most_discs():
    distances, moves = hints([[1] * 100_000, [3] * 99_999 + [2]])
    assert distances.tolist() == [2**100_000 - 1] * 2
    assert moves.tolist() == [[1, 1, 2], [1, 3, 1]]


def test_positions_are_accepted_in_any_form_and_left_unchanged(monkeypatch):
    monkeypatch.setattr(batches, "_MOST_ROWS", 5)
    moves = solve(4)
    rows = moves.positions()
    kept = rows.copy()
    for positions in (
        rows,
        rows.tolist(),
        list(rows),
        moves.states(),
        rows.astype(">i2"),
        rows.astype(object),
        pandas.Series(rows.tolist(), index=range(16, 0, -1)),
        pandas.Series(list(moves.states())),
        pandas.DataFrame(rows),
        pyarrow.array(rows.tolist()),
        [lists(state) for state in moves.states()],
        pandas.Series([state.stacks for state in moves.states()]),
        pandas.DataFrame([lists(state) for state in moves.states()]),
        numpy.asfortranarray(rows),
        numpy.repeat(rows, 2, axis=1)[:, ::2],
    ):
        distances, firsts = hints(positions)
        assert distances.tolist() == list(range(15, -1, -1))
        assert firsts.tolist() == [*map(list, moves), [0, 0, 0]]
    assert numpy.array_equal(rows, kept)
    for nothing in [], rows[:0]:
        assert [array.shape for array in hints(nothing, moves.goal)] == [(0,), (0, 3)]


@pytest.mark.once
@pytest.mark.parametrize("peg", [0, 4, -1, 257, -255, 2**32 + 1, 2**64 + 1])
def test_a_peg_that_does_not_exist(peg):
    for positions in [[1, 2], [3, peg]], numpy.array([[1, 2], [3, peg]]):
        with pytest.raises(ValueError, match="a disc's peg must be from 1 to 3"):
            hints(positions)
    with pytest.raises(ValueError, match="the goal peg must be from 1 to 3"):
        hints([[1]], peg)


@pytest.mark.once
@pytest.mark.parametrize(
    ("positions", "goal", "error", "message"),
    [
        ([[1.0]], 3, TypeError, "must be integers"),
        (numpy.ones((1, 1)), 3, TypeError, "must be integers, not float64"),
        ([[1]], 3.0, TypeError, "goal peg must be an integer"),
        ([1, 2], 3, TypeError, r"give \[row\]"),
        (numpy.ones(2, int), 3, ValueError, "2-D array"),
        ([[2, 1], [], []], 3, ValueError, "the same length, not 2 and 0"),
        ([[1]], [[2, 1], [], []], ValueError, "has 1 disc, but the goal has 2"),
        ([[1]], [[1], [], [], []], ValueError, "three pegs, not 4"),
        ([State([[1], [], [], []])], 3, ValueError, "three pegs, not 4"),
        (numpy.ones((1, 100_001), "u1"), 3, ValueError, "number of discs"),
        (numpy.broadcast_to(numpy.uint8(1), (10**14, 5)), 3, MemoryError, "the result needs"),
    ],
)
def test_bad_positions_and_goals_are_refused(positions, goal, error, message):
    with pytest.raises(error, match=message):
        hints(positions, goal)
