"""Positions and searches, in every kind of plan."""

import random
from collections import Counter
from itertools import permutations, product

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import lists
from strategies import puzzles, solutions

from hanoi_c import State, shortest, solve


@given(solutions(7))
def test_states_follow_the_moves(moves):
    assert oracle.replay(moves.start.stacks, moves) == (None, len(moves), lists(moves.goal))
    states = list(moves.states())
    assert states == [moves.state(k) for k in range(len(moves) + 1)]
    assert [state.apply(move) for state, move in zip(states, moves, strict=False)] == states[1:]
    assert [moves.locate(state) for state in states] == list(range(len(states)))


@given(solutions(4), st.randoms())
def test_a_position_off_the_way_is_not_located(moves, chance):
    on_the_way = set(moves.states())
    for _ in range(20):
        state = State.from_pegs(chance.choices(range(1, moves.pegs + 1), k=moves.discs), moves.pegs)
        if state not in on_the_way:
            with pytest.raises(ValueError, match="never passes"):
                moves.locate(state)


@given(puzzles(200), st.data())
def test_moves_and_positions_agree_at_huge_indexes(moves, data):
    k = data.draw(st.integers(0, moves.length))
    state, window = moves.state(k), moves[k : k + 30]
    assert moves.locate(state) == k
    assert oracle.replay(state.stacks, window) == (None, len(window), lists(window.goal))


def scattered(discs, seed):
    return State.from_pegs(random.Random(seed).choices((1, 2, 3), k=discs))


@pytest.mark.parametrize("pegs", [None, 3, 4, 5, 30, 255])
def test_look_ups_work_for_the_most_discs(pegs):
    if pegs:
        moves = solve(100_000, pegs=pegs)
    else:
        moves = shortest(scattered(100_000, 1), scattered(100_000, 2))
    for k in 0, moves.length * 3 // 7, moves.length * 6 // 7, moves.length - 1:
        assert moves.locate(moves.state(k).apply(moves[k])) == k + 1
        assert next(iter(moves[k:])) == next(reversed(moves[: k + 1])) == moves[k]


def test_the_position_half_way_through_99_discs_is_exact():
    assert solve(99).state(2**98) == State([[], range(98, 0, -1), [99]])


@given(solutions(7))
def test_index_count_and_in_agree_with_the_moves(moves):
    expected, pegs = list(moves), range(min(moves.pegs, 4) + 2)
    counts = Counter(expected)
    for move in {*expected, *product((0, 1, 2, moves.discs, moves.discs + 1), pegs, pegs)}:
        assert (moves.count(move), move in moves) == (counts[move], move in counts)
        if not counts[move]:
            with pytest.raises(ValueError, match="not in"):
                moves.index(move)
            continue
        first = moves.index(move)
        assert first == expected.index(move)
        if counts[move] > 1:
            assert moves.index(move, first + 1) == expected.index(move, first + 1)
        else:
            with pytest.raises(ValueError, match="not in"):
                moves.index(move, first + 1)


@pytest.mark.once
def test_index_count_and_in_work_on_huge_solutions():
    moves = solve(100)
    assert moves.index((100, 1, 3)) == 2**99 - 1
    assert sum(moves.count((1, a, b)) for a, b in permutations((1, 2, 3), 2)) == 2**99
    assert (100, 1, 2) not in moves
    spread = solve(1000, pegs=4)
    assert spread.index((1000, 1, 4)) == spread.length // 2
    assert sum(spread.count((1, a, b)) for a, b in permutations(range(1, 5), 2)) == 2**44
