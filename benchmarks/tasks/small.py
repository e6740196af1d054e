"""Small puzzles from Python, one after another, as in making a data set."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from baselines import plain
from timing import Run, call, verify, versus

from hanoi_c import State, shortest, solve

from .common import Results

PUZZLES = 2000


def each(work: Callable[[Any], object], inputs: Sequence[Any]) -> Run:
    """Time some work on each input. Every result is dropped before the next is made."""

    def run() -> None:
        for item in inputs:
            work(item)

    return call(run, len(inputs))


def random_places(discs: int, seed: int = 0) -> list[list[int]]:
    chance = random.Random(seed)
    return [chance.choices((1, 2, 3), k=discs) for _ in range(PUZZLES)]


def our_tower(discs: int) -> str:
    return solve(discs).text("sentence")


def plain_tower(discs: int) -> str:
    return plain.sentences(plain.listed(discs, 1, 3, []))


def small_towers() -> Results:
    """Make the text of small towers, against plain Python."""
    for discs, target, at_most in (3, 1.6, True), (5, 2, False), (10, 2, False):
        verify(our_tower(discs) == plain_tower(discs), "the text")
        ours = each(our_tower, [discs] * PUZZLES)
        theirs = each(plain_tower, [discs] * PUZZLES)
        work = f'`solve({discs}).text("sentence")`'
        yield versus(work, ours, "plain Python", theirs, target, at_most)


def our_list(places: list[int]) -> Sequence[tuple[int, int, int]]:
    return list(shortest(State.from_pegs(places)))


def plain_list(places: list[int]) -> list[plain.Move]:
    return plain.route(places, len(places), 3, [])


def our_text(places: list[int]) -> str:
    return shortest(State.from_pegs(places)).text("sentence")


def plain_text(places: list[int]) -> str:
    return plain.sentences(plain.route(places, len(places), 3, []))


def our_text_between(ends: tuple[list[int], list[int]]) -> str:
    start, goal = ends
    return shortest(State.from_pegs(start), State.from_pegs(goal)).text("sentence")


def small_random_puzzles() -> Results:
    """Solve small random puzzles, against plain Python."""
    cases = [
        ("list", our_list, plain_list, 7, 1.5, False),
        ("text", our_text, plain_text, 7, 3, False),
        ("text", our_text, plain_text, 3, 3.5, True),
    ]
    for kind, our_work, plain_work, discs, target, at_most in cases:
        starts = random_places(discs)
        verify(all(our_work(places) == plain_work(places) for places in starts), kind)
        work = f"the {kind} of the moves from a random position of {discs} discs"
        ours, theirs = each(our_work, starts), each(plain_work, starts)
        yield versus(work, ours, "plain Python", theirs, target, at_most)
    for discs in 3, 7:
        starts = random_places(discs)
        ours = each(our_text_between, list(zip(starts, random_places(discs, 1), strict=True)))
        work = f"the text between two random positions of {discs} discs"
        yield versus(work, ours, "to a tower", each(our_text, starts), 2, at_most=True)
