"""Four pegs and more."""

import oracle
import pytest

from hanoi_c import solve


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
