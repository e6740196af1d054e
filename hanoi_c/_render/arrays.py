"""NumPy arrays. NumPy is optional, so this module is imported only where one is asked for."""

from __future__ import annotations

import numpy

from ..formats import Layout
from . import ram
from .rendering import Rendering

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import DTypeLike, NDArray

    from .._plans.tree import Window


def of_moves(window: Window, discs: int, dtype: DTypeLike | None) -> NDArray[Any]:
    """Return a window's moves as the rows of an array."""
    smallest = numpy.min_scalar_type(discs)
    wanted = smallest if dtype is None else numpy.dtype(dtype)
    ram.require(3 * window.length * wanted.itemsize, "the array")
    filled = wanted if wanted.kind in "iuf" else smallest  # Only plain numbers are mere bytes.
    layout = Layout(lambda *move: numpy.array(move, filled).tobytes(), additive_pegs=1)
    moves = numpy.empty((window.length, 3), filled)
    view, at = moves.reshape(-1).view(numpy.uint8).data, 0
    for piece in Rendering(window, layout, discs).pieces():
        view[at : at + len(piece)] = piece
        at += len(piece)
    return moves.astype(wanted, copy=False)
