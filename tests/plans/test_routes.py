"""Shortest routes, against a breadth-first search."""

import random
from itertools import product

import numpy
import oracle
import pytest
from samples import lists

from hanoi_c import State, shortest, solve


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
def test_routes_between_sampled_positions_are_shortest(discs):
    chance = random.Random(discs)
    for _ in range(3):
        start = tuple(chance.choices((1, 2, 3), k=discs))
        for goal, distance in chance.sample(list(oracle.distances(start).items()), 60):
            assert_shortest(start, goal, distance)


def test_the_largest_disc_may_move_twice():
    moves = shortest([[3], [2, 1], []], [[2, 1], [3], []])
    assert [move.disc for move in moves] == [3, 1, 2, 1, 3]


@pytest.mark.once
def test_ends_that_do_not_match_are_refused():
    with pytest.raises(ValueError, match="start has 1 disc, but the goal has 2"):
        shortest([[1], [], []], [[2, 1], [], []])
    with pytest.raises(ValueError, match="start has 4 pegs, but the goal has 3"):
        shortest([[1], [], [], []], [[], [1], []])
    with pytest.raises(ValueError, match="has 1 disc on 3 pegs"):
        solve(2).locate([[1], [], []])


def test_a_peg_as_the_goal_is_a_tower():
    start = [[3], [2, 1], []]
    assert shortest(start) == shortest(start, [[], [], [3, 2, 1]])
    for peg in 2, numpy.int8(2), numpy.array(2):
        assert shortest(start, peg) == shortest(start, [[], [3, 2, 1], []])
    assert shortest([[1], [2], [3]], numpy.array([[2], [1], [3]])).goal == State([[2], [1], [3]])
    assert shortest([[2, 1], [], []]) == solve(2)
    assert shortest([[2, 1], [], []], 1).length == shortest([[], [], []]).length == 0
    with pytest.raises(ValueError, match="goal peg must be from 1 to 3, not 4"):
        shortest(start, 4)
    with pytest.raises(ValueError, match="goal peg must be from 1 to 4, not 5"):
        shortest([[1], [], [], []], 5)
