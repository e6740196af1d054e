"""Positions, and what is legal."""

import json
import pickle
from itertools import product

import numpy
import oracle
import pytest
from hypothesis import given
from samples import lists
from strategies import positions

from hanoi_c import IllegalMoveError, State
from hanoi_c.rules import moving_disc

pytestmark = pytest.mark.once


def test_a_state_and_its_spellings():
    state = State([[3, 2], [1], []])
    assert state.stacks == ((3, 2), (1,), ())
    assert state == State.from_pegs([2, 1, 1]) == State(json.loads(str(state)))
    assert hash(state) == hash(pickle.loads(pickle.dumps(state)))
    assert state != State.from_pegs([2, 1, 1], pegs=4)


@pytest.mark.parametrize(
    ("stacks", "message"),
    [
        ([[2, 1], [1], []], "disc 1 is in the position twice"),
        ([[3, 1], [], []], "disc 2 is missing"),
        ([[1, 2], [], []], "disc 2 lies on the smaller disc 1"),
        ([[0], [], []], "not 0"),
        ([[1], []], "pegs must be from 3"),
    ],
)
def test_impossible_positions(stacks, message):
    with pytest.raises(ValueError, match=message):
        State(stacks)


@given(positions(4))
def test_legal_moves_and_reasons(state):
    legal = []
    for move in [*product(range(6), range(5), range(5)), *product(range(5), range(5))]:
        reason, _, stacks = oracle.replay(state.stacks, [move])
        if reason:
            with pytest.raises(IllegalMoveError) as caught:
                state.apply(move)
            assert pickle.loads(pickle.dumps(caught.value)).reason == reason
        else:
            assert lists(state.apply(move)) == stacks
            legal += [move] * (len(move) == 3)
    assert sorted(state.legal_moves()) == legal


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ((1, 4), "no-such-peg"),
        ((3, 1, 3), "no-such-disc"),
        ((1, 1), "same-peg"),
        ((3, 1), "not-allowed"),
        ((2, 1, 3), "not-allowed"),
        ((2, 1), "empty-peg"),
    ],
)
def test_a_forbidden_move_is_refused_before_its_discs_are_looked_at(move, reason):
    allowed = frozenset({(1, 2), (2, 1), (2, 3), (3, 2)})
    with pytest.raises(IllegalMoveError) as caught:
        moving_disc(State([[2, 1], [], []]), move, allowed=allowed)
    assert caught.value.reason == reason


def test_a_forbidden_move_is_described_in_the_names_of_the_pegs():
    state, allowed = State([[1], [], []]), frozenset({(1, 2), (2, 3), (3, 1)})
    assert moving_disc(state, (1, 2), "ABC", allowed) == 1
    with pytest.raises(IllegalMoveError, match=r"^no disc may move from peg A to peg C$"):
        moving_disc(state, (1, 3), "ABC", allowed)


def test_arithmetic_on_a_position_does_not_wrap_round():
    state = State.from_pegs([1, 255], 255)
    assert (numpy.asarray(state) - 2).tolist() == [-1, 253]
    assert numpy.asarray(state, numpy.uint8).tobytes() == bytes([1, 255])
    with pytest.raises(ValueError, match=r"with copy=False, give dtype=numpy\.uint8"):
        numpy.asarray(state, copy=False)
