"""Routes between any positions on four and more pegs, against a plain search."""

import pickle
import random
import signal
import subprocess
import sys

import oracle
import pytest
from samples import lists

from hanoi_c import State, _kernel, shortest, solve
from hanoi_c._kernel import _core, _fallback
from hanoi_c._plans import searched


def scattered(discs, pegs, chance):
    return State.from_pegs(chance.choices(range(1, pegs + 1), k=discs), pegs)


def assert_leads(moves, start, goal):
    assert (moves.start, moves.goal) == (start, goal)
    assert oracle.replay(start.stacks, moves) == (None, len(moves), lists(goal))


@pytest.mark.parametrize(
    ("discs", "pegs"), [(0, 4), (1, 4), (2, 9), (3, 4), (3, 12), (4, 5), (4, 7), (5, 5), (6, 4)]
)
def test_it_is_as_short_as_a_plain_search_finds(discs, pegs, monkeypatch):
    monkeypatch.setattr(searched, "_AT_ONCE", 5)
    chance = random.Random(discs * pegs)
    for used in 2, pegs:
        start = State.from_pegs(chance.choices(range(1, used + 1), k=discs), pegs)
        distances = oracle.distances(start.places, pegs)
        farthest = max(distances, key=distances.get)
        for places in farthest, *chance.choices(list(distances), k=40):
            goal = State.from_pegs(places, pegs)
            moves = shortest(start, goal)
            assert len(moves) == distances[places]
            assert_leads(moves, start, goal)


@pytest.mark.parametrize(("discs", "pegs"), [(10, 4), (8, 5), (6, 16), (4, 64), (3, 255)])
def test_a_part_of_a_towers_way_is_no_longer(discs, pegs):
    tower = solve(discs, pegs=pegs)
    moves = shortest(tower.state(1))
    assert len(moves) == len(tower) - 1
    assert_leads(moves, tower.state(1), tower.goal)


@pytest.mark.once
def test_both_kernels_find_the_same_moves(monkeypatch):
    chance = random.Random(0)
    for pegs in 4, 4, 5, 6, 8:
        ends, routes = [scattered(7, pegs, chance) for _ in range(2)], []
        for kernel in _core, _fallback:
            monkeypatch.setattr(_kernel, "kernel", kernel)
            routes.append(list(shortest(*ends)))
        assert routes[0] == routes[1]


def test_it_is_an_ordinary_solution(monkeypatch):
    moves = shortest([[4, 1], [3], [], [2], []], 3)
    assert eval(repr(moves)) == moves
    assert [moves.locate(state) for state in moves.states()] == list(range(len(moves) + 1))
    assert moves.svg().startswith("<svg")
    monkeypatch.setattr(searched, "search", None)  # A pickle has the moves.
    assert list(pickle.loads(pickle.dumps(moves[1:]))) == list(moves)[1:]


@pytest.mark.once
def test_a_whole_tower_needs_no_search():
    tower = State.from_pegs([2] * 1000, 7)
    assert shortest(tower) == solve(1000, 2, 7, pegs=7)
    assert not shortest(tower, 2)


@pytest.mark.once
@pytest.mark.parametrize(("most", "pegs"), [(12, 4), (10, 5), (8, 8), (3, 255)])
def test_a_search_past_the_limit_is_refused(most, pegs):
    for discs in most + 1, 100_000:
        with pytest.raises(ValueError, match=rf"limit is {most} discs.*2\^24"):
            shortest(State.from_pegs([1] + [2] * (discs - 1), pegs))


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_a_signal_is_heard_in_the_middle():
    code = """if True:
        import signal, hanoi_c

        def interrupt_the_search(number, frame):
            if frame.f_code.co_name in ("_meeting", "spread"):
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt

        signal.signal(signal.SIGALRM, interrupt_the_search)
        signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
        hanoi_c.shortest(hanoi_c.solve(12, pegs=4).state(1))
    """
    errors = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "in _meeting" in errors
    assert errors.endswith("KeyboardInterrupt\n")
