"""A move that the puzzle does not allow is illegal on every path, the fast ones included."""

import io

import numpy
import oracle
import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from spellings import Layout

from hanoi_c import check, check_file, check_text, solve
from hanoi_c._checker import comparison


def npy(moves):
    numpy.save(file := io.BytesIO(), numpy.array(moves, "u1"))
    return io.BytesIO(file.getvalue())


def lettered(moves):
    return [(disc, " ABC"[a], " ABC"[b]) for disc, a, b in moves]


def lines(line):
    return lambda moves, puzzle: check_text(Layout(line).text(moves, "123"), puzzle)


PATHS = {
    "integers": check,
    "letters": lambda moves, puzzle: check(lettered(moves), puzzle),
    "array": lambda moves, puzzle: check(numpy.array(moves), puzzle),
    "frame": lambda moves, puzzle: check(pandas.DataFrame(moves), puzzle),
    "npy": lambda moves, puzzle: check_file(npy(moves), puzzle),
    "plain lines": lines("{a} -> {b}"),
    "numbered lines": lines("{n}. Move disk {d} from {a} to {b}"),
    "named format": lambda moves, puzzle: check_text(
        Layout("{a} {b}").text(moves, "123"), puzzle, "pairs"
    ),
}


@pytest.mark.parametrize("path", PATHS)
@settings(max_examples=40)
@given(st.sampled_from(oracle.CONNECTED), st.sampled_from(oracle.CONNECTED), st.integers(1, 7))
def test_the_solution_of_one_puzzle_is_judged_by_the_moves_of_another(path, used, allowed, discs):
    moves = [tuple(move) for move in solve(discs, allowed=used)]
    assert (
        PATHS[path](moves, solve(discs, allowed=used)).status == "optimal"
    )  # It fills the caches.
    puzzle = solve(discs, allowed=allowed)
    reason, made, _ = oracle.replay(puzzle.start.stacks, moves, allowed)
    verdict = PATHS[path](moves, puzzle)
    assert (verdict.reason, verdict.moves_made, verdict.minimum) == (reason, made, puzzle.length)


def test_a_file_is_compared_only_with_the_restricted_solution(monkeypatch):
    monkeypatch.setattr(comparison, "_WORTH_COMPARING", 0)
    puzzle = solve(8, allowed="cyclic")
    assert check_file(puzzle.open("csv"), puzzle).status == "optimal"
    assert check_file(puzzle.open("csv"), 8).status == "solved"
    assert check_file(solve(8).open("csv"), puzzle).reason == "not-allowed"


def test_the_message_names_the_pegs_as_the_answer_does():
    verdict = check_text("A -> C", solve(1, allowed="adjacent"))
    assert verdict.message.endswith("is illegal: no disc may move from peg A to peg C.")
