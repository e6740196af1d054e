"""Moves as the rows of an array: all of a window's, or those at some indexes."""

from __future__ import annotations

from collections.abc import Iterable
from struct import Struct
from typing import Any, SupportsIndex

import numpy
from numpy.typing import DTypeLike

from ... import _kernel, _memory
from ..._plans.tree import Window
from ..._render.layout import Layout
from ..._render.rendering import Rendering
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
from .dtypes import move_type


def of_moves(window: Window, discs: int, dtype: DTypeLike | None) -> Array:
    """Return a window's moves."""
    smallest = numpy.min_scalar_type(discs)
    wanted = move_type(discs) if dtype is None else numpy.dtype(dtype)
    _memory.require(3 * window.length * wanted.itemsize, "the array")
    filled = wanted if wanted.kind in "iuf" else smallest  # Other types cannot be copied as bytes.
    if filled.isnative and filled.kind in "iu" and numpy.can_cast(smallest, filled):
        layout = Layout(Struct(3 * filled.char).pack, additive_pegs=1)  # This is the quicker.
    else:
        layout = Layout(lambda *move: _row(move, filled), additive_pegs=1)
    moves = numpy.empty((window.length, 3), filled)
    view, at = moves.reshape(-1).view(numpy.uint8).data, 0
    for piece in Rendering(window, layout, discs).pieces():
        view[at : at + len(piece)] = piece
        at += len(piece)
    return moves.astype(wanted, copy=False)


def _row(move: tuple[int, ...], dtype: numpy.dtype[Any]) -> bytes:
    if dtype.kind in "iu" and max(move) > numpy.iinfo(dtype).max:  # NumPy 1 would wrap it round.
        raise OverflowError(f"the move {move} does not fit in {dtype}")
    return numpy.array(move, dtype).tobytes()


def of_moves_at(window: Window, discs: int, indexes: Iterable[SupportsIndex]) -> Array:
    """Return the moves at some indexes, of which negative ones count from the end."""
    items = as_items(indexes, "the indexes", dimensions=1)
    dtype = move_type(discs)
    rows, row_size = count_of(items), 3 * dtype.itemsize
    _memory.require(rows * row_size, "the array")
    moves = numpy.empty((rows, 3), dtype)
    for batch in batches(rows, row_size):
        some = batch_of(items, batch, "the indexes")
        _fill(window, as_integers(some, "the indexes"), moves[batch])
    return moves


def _fill(window: Window, indexes: Array, moves: Array) -> None:
    least, most, length = int(indexes.min()), int(indexes.max()), window.length
    for k in least, most:
        if not -length <= k < length:
            raise window.index_error(k)
    if most - least + 1 >= 2**KERNEL_BITS:
        ks = indexes.tolist()
        moves[:] = [window.plan.move((window.stop if k < 0 else window.start) + k) for k in ks]
        return
    # The end of the window, for the negative indexes, runs on into its start.
    end = window.narrowed(length + min(least, 0), length + min(most + 1, 0))
    start = window.narrowed(max(least, 0), max(most + 1, 0))
    first, words = as_words(indexes, least)
    _kernel.kernel.moves_at(chain_of(end) + chain_of(start), first, words, moves)
