"""Tower of Hanoi moves at the speed of the disk: generate, index, draw and check them.

Solve a puzzle. The result is a lazy sequence, so any size is instant:

>>> from hanoi_c import check, check_text, solve
>>> moves = solve(2)
>>> len(moves), moves[0]
(3, Move(disc=1, source=1, target=2))

Loop over the moves. Disc 1 is the smallest, and pegs count from 1:

>>> for disc, source, target in moves:
...     print(f"disc {disc}: {source} -> {target}")
disc 1: 1 -> 2
disc 2: 1 -> 3
disc 1: 2 -> 3

Write them as a string, or to a file whose name chooses the format:

>>> moves.text("pairs", labels="ABC")
'A B\\nA C\\nB C\\n'
>>> size = solve(10).write("moves.csv.gz")

Draw the position after some moves:

>>> print(moves.state(1).draw())
  |      |      |
  |      |      |
==2==   =1=     |
-------------------
  1      2      3

Check an answer, as Python objects or as text:

>>> print(check([(1, 2), (1, 3), (2, 3)], 2))
Solved in 3 moves, the fewest possible.
>>> check_text("A -> C, A -> C", 2).reason
'larger-on-smaller'

For more, see help() of `solve`, `shortest`, `Solution`, `State`, `Format` and `check_text`.
In a terminal, `hanoi-c show 4 --play` plays a solution.
"""

try:
    from ._kernel import BACKEND
except ImportError as _error:
    from . import _failing

    if _failing.is_the_command():  # Its own code is never reached.
        raise SystemExit(_failing.fail(str(_error))) from None
    raise
from ._version import __version__
from .formats import FORMATS, Format
from .rules import IllegalMoveError, Move, State
from .solution import Solution, hints, htower, shortest, solve

__all__ = [
    "BACKEND",
    "FORMATS",
    "Format",
    "IllegalMoveError",
    "Move",
    "Solution",
    "State",
    "Verdict",
    "__version__",
    "check",
    "check_file",
    "check_text",
    "hints",
    "htower",
    "shortest",
    "solve",
]

# This is False. Importing it from typing would slow start-up, and if it were a literal False,
# editors that use jedi would skip the import below and not complete the checker's names.
TYPE_CHECKING = not __name__
if TYPE_CHECKING:
    from ._checker.checking import Verdict, check, check_file, check_text
else:

    def __getattr__(name: str) -> object:
        """Load the checker on first use: writing moves should not wait for it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from ._checker import checking

        return globals().setdefault(name, getattr(checking, name))

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


del TYPE_CHECKING
