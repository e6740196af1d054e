"""A million questions in one call, against a few lines of NumPy."""

from collections.abc import Callable
from typing import Any

import numpy
from baselines import vectorised
from timing import Result, call, verify, versus

from hanoi_c import hints, solve

from .common import Results

MILLION = 10**6


def against(
    work: str, ours: Callable[[], Any], name: str, theirs: Callable[[], Any], target: int
) -> Result:
    """Time two ways to the same array, or to the same tuple of arrays."""
    found, expected = ours(), theirs()
    pairs = zip(found, expected, strict=True) if isinstance(found, tuple) else [(found, expected)]
    for one, other in pairs:
        verify(one.dtype == other.dtype and numpy.array_equal(one, other), work)
    return versus(work, call(ours), f"`vectorised.{name}`", call(theirs), target)


def take() -> Results:
    """Look up a million moves in one call, against NumPy."""
    indexes = numpy.random.default_rng(18).integers(2**40 - 1, size=MILLION)
    yield against(
        "`solve(40).take` of a million random indexes",
        lambda: solve(40).take(indexes),
        "moves_at",
        lambda: vectorised.moves_at(40, indexes),
        target=5,
    )


def positions_array() -> Results:
    """Look up a million positions in one call, against NumPy."""
    every_count = numpy.arange(2**20)
    yield against(
        "`solve(20).positions()`",
        lambda: solve(20).positions(),
        "positions_at",
        lambda: vectorised.positions_at(20, every_count),
        target=10,
    )
    counts = numpy.random.default_rng(19).integers(2**40, size=MILLION)
    yield against(
        "`solve(40).positions` of a million random counts",
        lambda: solve(40).positions(counts),
        "positions_at",
        lambda: vectorised.positions_at(40, counts),
        target=10,
    )


def hints_array() -> Results:
    """Find the best move in a million positions, against NumPy."""
    positions = numpy.random.default_rng(20).integers(1, 4, (MILLION, 20), numpy.uint8)
    yield against(
        "`hints` of a million positions of 20 discs",
        lambda: hints(positions),
        "hints",
        lambda: vectorised.hints(positions),
        target=1,
    )
