import json
import pickle
import random
from itertools import product

import oracle
import pytest
from hypothesis import given
from hypothesis import strategies as st
from strategies import positions, puzzles, solutions

from hanoi_c import IllegalMoveError, State, shortest, solve


def lists(state):
    return [list(stack) for stack in state.stacks]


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
def test_huge_indices(moves, data):
    k = data.draw(st.integers(0, moves.length))
    state, window = moves.state(k), moves[k : k + 30]
    assert moves.locate(state) == k
    assert oracle.replay(state.stacks, window) == (None, len(window), lists(window.goal))


def scattered(discs, seed):
    return State.from_pegs(random.Random(seed).choices((1, 2, 3), k=discs))


@pytest.mark.parametrize("pegs", [None, 3, 4, 5, 30, 255])
def test_the_most_discs(pegs):
    if pegs:
        moves = solve(100_000, pegs=pegs)
    else:
        moves = shortest(scattered(100_000, 1), scattered(100_000, 2))
    for k in 0, moves.length * 3 // 7, moves.length * 6 // 7, moves.length - 1:
        assert moves.locate(moves.state(k).apply(moves[k])) == k + 1
        assert next(iter(moves[k:])) == next(reversed(moves[: k + 1])) == moves[k]


def test_half_way_through_99_discs():
    assert solve(99).state(2**98) == State([[], range(98, 0, -1), [99]])


def assert_shortest(start, goal, distance):
    start, goal = State.from_pegs(start), State.from_pegs(goal)
    moves = shortest(start, goal)
    assert (moves.start, moves.goal) == (start, goal)
    assert oracle.replay(start.stacks, moves) == (None, distance, lists(goal))


@pytest.mark.parametrize("discs", range(5))
def test_shortest_is_breadth_first_search(discs):
    for start in product((1, 2, 3), repeat=discs):
        for goal, distance in oracle.distances(start).items():
            assert_shortest(start, goal, distance)


@pytest.mark.parametrize("discs", [5, 6, 7, 8])
def test_shortest_on_samples(discs):
    chance = random.Random(discs)
    for _ in range(3):
        start = tuple(chance.choices((1, 2, 3), k=discs))
        for goal, distance in chance.sample(list(oracle.distances(start).items()), 60):
            assert_shortest(start, goal, distance)


def test_the_largest_disc_may_move_twice():
    moves = shortest([[3], [2, 1], []], [[2, 1], [3], []])
    assert [move.disc for move in moves] == [3, 1, 2, 1, 3]


def test_ends_that_do_not_match():
    with pytest.raises(ValueError, match="start has 1 disc, but the goal has 2"):
        shortest([[1], [], []], [[2, 1], [], []])
    with pytest.raises(ValueError, match="three pegs, not 4"):
        shortest([[1], [], [], []], [[], [1], [], []])
    with pytest.raises(ValueError, match="has 1 disc on 3 pegs"):
        solve(2).locate([[1], [], []])


def test_four_pegs_as_in_oeis_a007664():
    assert [solve(discs, pegs=4).length for discs in (15, 20, 64)] == [129, 289, 18_433]


@pytest.mark.parametrize("pegs", [4, 5, 6, 9, 40, 255])
def test_frame_stewart(pegs):
    for discs in range(70):
        moves = solve(discs, 2, 1, pegs=pegs)
        assert moves.length == oracle.frame_stewart(discs, min(pegs, discs + 3))
        if discs % 3 == 0:
            goal = [list(range(discs, 0, -1))] + [[]] * (pegs - 1)
            assert oracle.replay(moves.start.stacks, moves) == (None, moves.length, goal)


@pytest.mark.parametrize(("discs", "pegs"), [(6, 4), (5, 5)])
def test_frame_stewart_is_breadth_first_search(discs, pegs):
    assert solve(discs, pegs=pegs).length == oracle.distances((1,) * discs, pegs)[(pegs,) * discs]
