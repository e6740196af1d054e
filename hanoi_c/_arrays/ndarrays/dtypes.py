"""The types of the arrays that we return. They are signed, so that 1 - 3 is not 254."""

from __future__ import annotations

from typing import Any

import numpy

POSITION_TYPE = numpy.dtype(numpy.int16)
_MOST_DISCS_IN_INT16 = 255  # This leaves room to multiply a disc's number.


def move_type(discs: int) -> numpy.dtype[Any]:
    """Return the type of a puzzle's moves."""
    return numpy.dtype(numpy.int16 if discs <= _MOST_DISCS_IN_INT16 else numpy.int32)
