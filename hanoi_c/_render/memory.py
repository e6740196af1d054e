"""Destinations in memory: one string, or a NumPy array."""

from __future__ import annotations

import os
import sys

from .._text.integers import in_units
from ..formats import Layout
from .rendering import Rendering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import DTypeLike, NDArray

    from .._plans.plans import Window

_SMALL = 16 << 20  # bytes that fit anywhere, and are copied before Ctrl-C is missed


def _total() -> int:
    if hasattr(os, "sysconf"):
        return os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return sys.maxsize


def _require(size: int, what: str) -> None:
    """Refuse what the system might grant, only to kill the process as it is filled."""
    if size > (most := _total()):
        raise MemoryError(
            f"{what} needs {in_units(size)}, but this machine has {in_units(most)} of memory; "
            "take a slice, or write to a file"
        )


def text(rendering: Rendering) -> str:
    """Return a rendering as one string."""
    if not rendering.text:
        raise ValueError("npy is not text; write it to a file, or choose another format")
    if rendering.estimate > _SMALL:
        _require(rendering.exceeds(_total()), "the text")
    # One join of it all would be deaf to Ctrl-C. CPython grows `whole` in place; where it
    # cannot, the few steps keep the copying linear.
    step = max(_SMALL, rendering.estimate // 256)
    pieces: list[str] = []
    whole, joined = "", 0
    for texts in rendering.texts():
        pieces += texts
        if rendering.done - joined >= step:
            whole += "".join(pieces)
            pieces, joined = [], rendering.done
    whole += "".join(pieces)
    return whole


def array(window: Window, discs: int, dtype: DTypeLike | None) -> NDArray[Any]:
    """Return a window's moves as the rows of an array."""
    import numpy

    smallest = numpy.min_scalar_type(discs)
    wanted = smallest if dtype is None else numpy.dtype(dtype)
    count = window[2] - window[1]
    _require(3 * count * wanted.itemsize, "the array")
    filled = wanted if wanted.kind in "iuf" else smallest
    layout = Layout(lambda *move: numpy.array(move, filled).tobytes(), pegs=1)
    moves = numpy.empty((count, 3), filled)
    view, at = moves.reshape(-1).view(numpy.uint8).data, 0
    for batch in Rendering(window, layout, discs).batches():
        for piece in batch:
            view[at : at + len(piece)] = piece
            at += len(piece)
    return moves.astype(wanted, copy=False)
