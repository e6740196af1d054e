"""The pure-Python backend."""

from timing import verify

from hanoi_c import BACKEND

from .common import PAIRS, Results, loop_and_list, to_file


def python_backend() -> Results:
    """Write a file and loop over the moves without the compiled kernel."""
    verify(BACKEND == "python", "the backend")
    yield to_file("solve 28 -f pairs -o out", 3, 28, "pairs", PAIRS)
    yield from loop_and_list(60)
