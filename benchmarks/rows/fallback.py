"""The pure-Python backend."""

from timing import (
    verify,
)

from hanoi_c import BACKEND

from .shared import (
    PAIRS,
    Rows,
    iteration,
    to_file,
)


def row_14() -> Rows:
    verify(BACKEND == "python", "the backend")
    yield to_file("14", "solve 28 -f pairs -o out", 3, 28, "pairs", PAIRS)
    yield from iteration("14", 60)
