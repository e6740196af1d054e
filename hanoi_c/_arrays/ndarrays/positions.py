"""Positions as the rows of an array: all of a window's, or those after some counts of moves."""

from __future__ import annotations

from collections.abc import Iterable
from typing import SupportsIndex

import numpy

from ... import _kernel, _memory
from ..._plans.tree import Window
from ..._plans.walks import position
from .batches import (
    KERNEL_BITS,
    Array,
    as_integers,
    as_items,
    as_words,
    batch_of,
    batches,
    chain_of,
    count_of,
)
from .dtypes import POSITION_TYPE
from .moves import of_moves

_COUNTS = "the numbers of moves made"


def of_positions(window: Window, origin: bytes) -> Array:
    """Return the start and the position after each move, where the plan starts from `origin`."""
    discs = len(origin)
    row_size = discs * POSITION_TYPE.itemsize
    compact = numpy.min_scalar_type(discs)  # for the moves, which only the kernel sees
    _memory.require((window.length + 1) * (row_size + 3 * compact.itemsize), "the array")
    positions = numpy.empty((window.length + 1, discs), POSITION_TYPE)
    positions[0] = memoryview(position(window, origin, 0))
    moves = of_moves(window, discs, compact)
    for batch in batches(window.length, row_size):
        _kernel.kernel.follow(moves[batch], positions[batch.start : batch.stop + 1])
    return positions


def of_positions_at(window: Window, origin: bytes, made: Iterable[SupportsIndex]) -> Array:
    """Return the position after each of some numbers of moves."""
    items = as_items(made, _COUNTS, dimensions=1)
    rows, discs = count_of(items), len(origin)
    row_size = discs * POSITION_TYPE.itemsize
    _memory.require(rows * max(row_size, 1), "the array")
    positions = numpy.empty((rows, discs), POSITION_TYPE)
    for batch in batches(rows, row_size):
        some = batch_of(items, batch, _COUNTS)
        _fill(window, origin, as_integers(some, _COUNTS), positions[batch])
    return positions


def _fill(window: Window, origin: bytes, counts: Array, positions: Array) -> None:
    least = window.as_moves_made(counts.min())
    most = window.as_moves_made(counts.max())
    stretch = window.narrowed(least, most)
    if stretch.length >= 2**KERNEL_BITS:
        for row, k in enumerate(counts.tolist()):
            positions[row] = memoryview(position(window, origin, k))
        return
    start = position(stretch, origin, 0)
    if stretch.length:
        first, words = as_words(counts, least)
        _kernel.kernel.positions_at(chain_of(stretch), first, start, words, positions)
    else:
        positions[:] = memoryview(start)
