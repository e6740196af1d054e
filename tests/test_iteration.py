"""The cache of blocks that all iterators share."""

import weakref

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS
from strategies import solutions

from hanoi_c import Move, shortest, solve


def test_iteration_does_not_keep_a_route_alive():
    moves = shortest([[2], [1], []], [[], [], [2, 1]])
    plan = weakref.ref(moves._window.plan)
    assert list(moves)
    del moves
    assert plan() is None


@pytest.mark.parametrize("moves", [solve(3), solve(3, pegs=4), solve(40, pegs=9)[5:]])
def test_an_iterated_move_hashes_as_any_other(moves):
    for move in *moves, *reversed(moves):
        assert hash(move) == hash((move.disc, move.source, move.target))
    assert moves[0] in set(moves)


@given(solutions(), st.sampled_from([WORDS, "ABCDEFGHIJKL", range(12)]))
def test_labelled_moves_have_the_pegs_names(moves, labels):
    names = [None, *(7 if label == "7" else label for label in labels)]
    labelled = list(moves.labelled(labels))
    assert labelled == [(disc, names[source], names[target]) for disc, source, target in moves]
    assert all(type(move) is Move for move in labelled)


@pytest.mark.once
def test_bad_labels_are_refused_at_once():
    with pytest.raises(ValueError, match="3 pegs need 3 labels"):
        solve(3).labelled("AB")


@pytest.mark.once
@pytest.mark.parametrize("call", [lambda: solve(3, "A", "C"), lambda: shortest([[1], [], []], "C")])
def test_a_letter_as_a_peg_leads_to_labels(call):
    with pytest.raises(TypeError, match=r"labelled.*labels="):
        call()
