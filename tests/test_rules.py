"""Positions, and what is legal."""

import json
import pickle
from itertools import permutations, product

import numpy
import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import lists
from strategies import positions

from hanoi_c import IllegalMoveError, Move, State
from hanoi_c.rules import moving_disc


def test_every_spelling_of_a_state_gives_the_same_state():
    state = State([[3, 2], [1], []])
    assert state.stacks == ((3, 2), (1,), ())
    assert state == State.from_pegs([2, 1, 1]) == State(json.loads(str(state)))
    assert hash(state) == hash(pickle.loads(pickle.dumps(state)))
    assert state != State.from_pegs([2, 1, 1], pegs=4)


@pytest.mark.once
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
def test_impossible_positions_are_refused(stacks, message):
    with pytest.raises(ValueError, match=message):
        State(stacks)


@given(positions(4))
def test_a_move_is_applied_or_refused_with_its_reason(state):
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
    with pytest.raises(IllegalMoveError) as caught:
        State([[2, 1], [], []], allowed="adjacent").apply(move)
    assert caught.value.reason == reason


@pytest.mark.once
def test_a_forbidden_move_is_described_in_the_names_of_the_pegs():
    state = State([[1], [], []], allowed="cyclic")
    assert moving_disc(state, (1, 2), "ABC") == 1
    with pytest.raises(IllegalMoveError, match=r"^no disc may move from peg A to peg C$"):
        moving_disc(state, (1, 3), "ABC")


@pytest.mark.once
def test_arithmetic_on_a_position_does_not_wrap_round():
    state = State.from_pegs([1, 255], 255)
    assert (numpy.asarray(state) - 2).tolist() == [-1, 253]
    assert numpy.asarray(state, numpy.uint8).tobytes() == bytes([1, 255])
    with pytest.raises(ValueError, match=r"with copy=False, give dtype=numpy\.uint8"):
        numpy.asarray(state, copy=False)


@st.composite
def positions_of_any_size(draw):
    discs = draw(st.sampled_from([0, 1, 9, 10, 11, 120]))
    return draw(positions(discs, draw(st.sampled_from([3, 4, 5, 12]))))


def stacks_from(places, pegs):
    largest_first = list(enumerate(places, 1))[::-1]
    return [[disc for disc, at in largest_first if at == peg] for peg in range(1, pegs + 1)]


@given(positions_of_any_size())
def test_the_text_of_a_position_is_its_stacks_as_json(state):
    assert str(state) == json.dumps(stacks_from(state.places, state.pegs))


@given(positions_of_any_size())
def test_each_legal_move_is_listed_and_moves_one_disc(state):
    before = stacks_from(state.places, state.pegs)
    expected = []
    for source, target in permutations(range(1, state.pegs + 1), 2):
        reason, _, after = oracle.replay(before, [(source, target)])
        if reason is None:
            expected.append((after[target - 1][-1], source, target))
            assert state.apply(expected[-1]) == State(after)
    assert state.legal_moves() == expected
    assert all(type(move) is Move for move in state.legal_moves())
    assert lists(state) == before


def test_the_largest_position_can_be_printed_and_played():
    places = [1] * (100_000 - 254) + list(range(2, 256))
    state = State.from_pegs(places, 255)
    assert State(json.loads(str(state))) == state
    moves = state.legal_moves()
    assert len(set(moves)) == 255 * 254 // 2
    assert moves[-1] == (99_999, 254, 255)
    assert state.apply(moves[-1]).places[-2:] == (255, 255)


def test_the_caller_may_change_the_list_of_legal_moves():
    state = State([[1], [], []])
    state.legal_moves().clear()
    assert len(state.legal_moves()) == 2


@pytest.mark.parametrize(
    "move", [[1, 1, 3], (True, 3), b"\1\3", range(1, 4, 2), numpy.array([1, 1, 3], numpy.uint8)]
)
def test_a_move_is_any_sequence_of_integers(move):
    assert State([[1], [], []]).apply(move) == State([[], [], [1]])


@pytest.mark.parametrize(
    "move", [(), (1,), (1, 1, 1, 3), (1.0, 1, 3), (1, 3.0), (1.0, 9, 9), "13", {1, 3}, None]
)
def test_anything_else_is_a_type_error(move):
    with pytest.raises(TypeError):
        State([[1], [], []]).apply(move)


@pytest.mark.parametrize(
    ("move", "message"),
    [
        (("A", "C"), r"pegs must be integers \(A is 1\), not 'A'"),
        ((1, 1, "C"), "pegs must be integers"),
        ({"source": 1, "target": 3}, r"or \(source, target\), not dict"),
        ((1, 1, 1, 3), "but this has 4 items"),
    ],
)
def test_a_wrong_guess_at_a_move_is_told_the_right_one(move, message):
    with pytest.raises(TypeError, match=message):
        State([[1], [], []]).apply(move)


@pytest.mark.parametrize("number", [-1, 257, 2**32 + 1, 2**64 + 1, 1 - 2**64])
def test_a_number_is_not_cut_down_to_a_valid_one(number):
    for move in (number, 1, 3), (1, number, 3), (1, 1, number + 2 * (number > 0)):
        with pytest.raises(IllegalMoveError, match="there is no"):
            State([[1], [], []]).apply(move)
