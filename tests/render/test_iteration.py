"""The cache of blocks that all iterators share."""

import weakref

from hanoi_c import shortest


def test_iteration_does_not_keep_a_route_alive():
    moves = shortest([[2], [1], []], [[], [], [2, 1]])
    plan = weakref.ref(moves._window.plan)
    assert list(moves)
    del moves
    assert plan() is None
