"""The first illegal move decides, as it does in an independent replay."""

import json
from itertools import permutations, product
from operator import add

import numpy
import oracle
from answers import summary
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import puzzles, solutions

from hanoi_c import check, check_text


def expected_for(answer, puzzle):
    reason, made, stacks = oracle.replay(puzzle.start.stacks, answer, puzzle.allowed)
    status = "optimal" if made == puzzle.length else "solved"
    if stacks != [list(stack) for stack in puzzle.goal.stacks]:
        status = "unfinished"
    return "illegal" if reason else status, reason, made, stacks


def has_another_reading(answer, puzzle, expected):
    """Whether the first moves do better in another order, from 0, or under other labels."""
    head = answer[: 2 * puzzle.pegs]
    pegs = {peg for move in answer for peg in move[-2:]}
    if expected[2] < 2 * puzzle.pegs and not pegs <= set(range(1, puzzle.pegs + 1)):
        return True
    goal = [list(stack) for stack in puzzle.goal.stacks]
    rows = [list(zip(*columns, strict=True)) for columns in permutations(zip(*head, strict=True))]
    if len(head) in (2, 3):
        rows.append(list(zip(*head, strict=True)))
    if len(head[0]) == 3:  # The largest disc may be number 0 or number 1.
        rows += [[(puzzle.discs + largest - d, a, b) for d, a, b in head] for largest in (0, 1)]
    rows += [[move[-2:] for move in moves] for moves in rows if moves[-1][0] - moves[0][0] > 0]
    for moves, peg_shift, disc_shift in product(rows, (0, 1), (0, 1)):
        shifts = disc_shift, peg_shift, peg_shift
        shifted = [tuple(map(add, move, shifts[-len(move) :])) for move in moves]
        reason, _, stacks = oracle.replay(puzzle.start.stacks, shifted, puzzle.allowed)
        if reason is None and (expected[2] < len(head) or stacks == goal):
            return True
    return False


def assert_all_agree(answer, puzzle):
    expected = expected_for(answer, puzzle)
    labels = range(1, puzzle.pegs + 1)
    lines = "".join(" ".join(map(str, move)) + "\n" for move in answer)
    verdicts = [
        check(answer, puzzle),
        check(iter(answer), puzzle),
        check(numpy.array(answer), puzzle),
    ]
    verdicts += [check_text(text, puzzle, labels=labels) for text in (lines, json.dumps(answer))]
    if expected[0] in ("illegal", "unfinished") and has_another_reading(answer, puzzle, expected):
        verdicts = [verdict for verdict in verdicts if verdict.status != "malformed"]
    else:
        assert verdicts[3].line == (expected[2] + 1 if expected[1] else None)
    for verdict in verdicts:
        assert (*summary(verdict), verdict.as_dict()["state"]) == expected
        assert bool(verdict) == (expected[0] in ("optimal", "solved"))


@given(
    puzzles(5).filter(lambda puzzle: puzzle.discs), st.randoms(), st.integers(1, 200), st.booleans()
)
def test_a_random_walk_is_legal(puzzle, chance, steps, with_discs):
    state, answer = puzzle.start, []
    for _ in range(steps):
        legal = [move for move in state.legal_moves() if move[1:] in (puzzle.allowed or [move[1:]])]
        move = chance.choice(legal)
        state = state.apply(move)
        answer.append(move if with_discs else move[1:])
    assert check(answer, puzzle).status != "illegal"
    assert_all_agree(answer, puzzle)


@given(solutions(7).filter(bool), st.data(), st.booleans())
def test_one_changed_move_gets_the_oracles_verdict(puzzle, data, with_discs):
    answer, pegs = list(puzzle), st.integers(0, puzzle.pegs + 1)
    wrong = data.draw(st.tuples(st.integers(0, puzzle.discs + 1), pegs, pegs))
    at = data.draw(st.integers(0, len(answer) - 1))
    # A list may count from 0, or seem to: see test_numbers.py.
    assume(len(answer) > 1 and (0 not in wrong or (at > 0 and puzzle.pegs in answer[0][1:])))
    answer[at] = wrong
    numbers = [move[0] for move in answer[: puzzle.pegs]]
    for first in 1, puzzle._window.start + 1:
        assume(numbers != list(range(first, first + len(numbers))))  # They would be steps.
    assert_all_agree([move if with_discs else move[1:] for move in answer], puzzle)


def test_huge_and_negative_numbers_name_no_peg_and_no_disc():
    for peg in -1, 2**32 + 3, 2**64 + 3, 10**5000:
        assert check([(1, peg)], 1).reason == "no-such-peg"
        assert check([(peg - 2, 1, 3)], 1).reason == "no-such-disc"
    assert check(numpy.array([[1, 2**32 + 3]]), 1).reason == "no-such-peg"
    assert check_text(f"Move disk {2**64 + 1} from 1 to 3", 1).reason == "no-such-disc"
