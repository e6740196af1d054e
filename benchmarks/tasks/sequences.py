"""Iterating, arrays and look-ups."""

import random
import subprocess
from collections.abc import Callable
from functools import partial

import numpy
from baselines import plain
from timing import call, command, verify, versus

from hanoi_c import Solution, shortest, solve

from .common import PYTHON, Results, loop, loop_and_list, scattered


def iteration() -> Results:
    """Loop over the moves in Python, against a plain generator."""
    yield from loop_and_list(75)
    theirs = call(lambda: loop(plain.generate(22)), 2**22)
    for work, moves in (
        ("`shortest`, 22 discs", shortest(scattered(22, 3), scattered(22, 5))),
        ("`solve(171, pegs=4)`", solve(171, pegs=4)),
    ):
        verify(replays(moves), work)
        ours = call(lambda: loop(moves), moves.length)  # noqa: B023
        yield versus(f"a loop over {work}, a move", ours, "`plain.generate`", theirs, 75)
    verify(next(solve(22).labelled("ABC")) == (1, "A", "B"), "labels")
    ours = call(lambda: loop(solve(22).labelled("ABC")), 2**22)
    work = 'a loop over `solve(22).labelled("ABC")`, a move'
    yield versus(work, ours, "`plain.generate`", theirs, 75)


def replays(moves: Solution) -> bool:
    stacks = [[10**6, *stack] for stack in ((), *moves.start.stacks)]
    for disc, source, target in moves:
        if stacks[source].pop() != disc or stacks[target][-1] < disc:
            return False
        stacks[target].append(disc)
    return [tuple(stack[1:]) for stack in stacks[1:]] == list(moves.goal.stacks)


def numpy_array() -> Results:
    """Make an array of all the moves, against `numpy.ones`."""
    pegs = subprocess.check_output(["./bitloop", "26", "pairs"])
    expected = numpy.frombuffer(pegs, numpy.uint8).reshape(-1, 4)[:, ::2] - 48
    steps = numpy.arange(1, 2**26, dtype=numpy.uint32)
    for work, dtype in (
        ("`numpy.asarray(solve(26))`", None),
        ("`numpy.asarray(solve(26), numpy.uint8)`", numpy.uint8),
    ):
        moves = numpy.asarray(solve(26), dtype)
        verify(bool((moves[:, 1:] == expected).all()), "the array's pegs")
        verify(bool((moves[:, 0] == numpy.bitwise_count(steps ^ (steps - 1))).all()), "its discs")
        ours = call(lambda: numpy.asarray(solve(26), dtype))  # noqa: B023
        ones = call(partial(numpy.ones, moves.shape, moves.dtype))
        yield versus(work, ours, "`numpy.ones`", ones, 1.5, at_most=True)


def look_up() -> Results:
    """Look up one move or one position of 64 discs."""
    moves = solve(64)
    indices = [random.Random(seed).getrandbits(63) for seed in range(20_000)]
    verify(all(moves.state(k).apply(moves[k]) == moves.state(k + 1) for k in indices), "look-ups")
    one_move = call(lambda: loop(plain.generate(22)), 2**22)
    for work, run, target in (
        ("solve(64)[k]", lambda: loop(moves[k] for k in indices), 3),
        ("solve(64).state(k)", lambda: loop(moves.state(k) for k in indices), 20),
    ):
        ours = call(run, len(indices))
        yield versus(f"`{work}`", ours, "a `plain.generate` move", one_move, target, at_most=True)


def look_up_huge() -> Results:
    """Look up moves and positions of 100,000 discs."""
    start, goal = scattered(100_000, 6), scattered(100_000, 7)
    puzzles: dict[str, Callable[[], Solution]] = {
        "three pegs": lambda: solve(100_000),
        "`shortest`": lambda: shortest(start, goal),
        "four pegs": lambda: solve(100_000, pegs=4),
    }
    for work, puzzle in puzzles.items():

        def look_up(puzzle: Callable[[], Solution] = puzzle) -> None:
            moves = puzzle()
            k = moves.length * 5 // 7
            verify(moves.locate(moves.state(k).apply(moves[k])) == k + 1, "look-ups")

        work = f"`[k]`, `state` and `locate` together at 100,000 discs: {work}"
        bare = command(f"{PYTHON} -c pass")
        yield versus(work, call(look_up), "`python -c pass`", bare, 50, at_most=True)
