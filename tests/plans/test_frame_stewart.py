"""Four pegs and more."""

import oracle
import pytest
from samples import lists

from hanoi_c import Format, Move, solve


@pytest.mark.once
def test_lengths_on_four_pegs_match_oeis_a007664():
    assert [solve(discs, pegs=4).length for discs in (15, 20, 64)] == [129, 289, 18_433]


@pytest.mark.parametrize("pegs", [4, 5, 6, 9, 40, 255])
def test_solutions_are_legal_and_have_the_frame_stewart_length(pegs):
    for discs in range(70):
        moves = solve(discs, 2, 1, pegs=pegs)
        assert moves.length == oracle.frame_stewart(discs, min(pegs, discs + 3))
        if discs % 3 == 0:
            goal = [list(range(discs, 0, -1))] + [[]] * (pegs - 1)
            assert oracle.replay(moves.start.stacks, moves) == (None, moves.length, goal)


@pytest.mark.once
@pytest.mark.parametrize(("discs", "pegs"), [(6, 4), (5, 5)])
def test_frame_stewart_is_breadth_first_search(discs, pegs):
    assert solve(discs, pegs=pegs).length == oracle.distances((1,) * discs, pegs)[(pegs,) * discs]


@pytest.mark.parametrize(
    ("discs", "pegs"),
    [(70, 4), (400, 5), (900, 9), (3000, 30), (254, 255), (256, 255), (2600, 255)],
)
def test_the_kernel_walks_as_the_tree_does(discs, pegs):
    moves = solve(discs, 3, 2, pegs=pegs)
    listed = list(moves)
    assert {type(move) for move in listed} == {Move}
    assert oracle.replay(moves.start.stacks, listed) == (None, len(moves), lists(moves.goal))
    step = len(moves) // 100
    assert listed[::step] == [moves[k] for k in range(0, len(moves), step)]
    assert list(reversed(moves[77:-5])) == listed[77:-5][::-1]
    assert moves[77:-5].text("csv") == oracle.text("csv", listed[77:-5], discs)
    assert moves.take(range(0, len(moves), 7)).tolist() == list(map(list, listed[::7]))


def test_a_line_may_be_empty_or_fail():
    moves = solve(30, pegs=6)
    assert moves.text(Format(lambda move: "")) == ""
    with pytest.raises(ZeroDivisionError):
        moves.text(Format(lambda move: str(1 // (30 - move.disc))))
