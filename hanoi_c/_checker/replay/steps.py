"""Rule 5: which step number a move must have. Every stage that needs to know asks here.

`Steps.accepts` decides whether a move's step is right. The other questions are guesses about how
to read a text, such as whether a line belongs to a list. They go by the usual next step.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..._text.integers import Whole, brief
from ...solution import Solution
from ..records.kinds import Piece
from .problems import Problem, malformed

_USUAL_FIRST_STEPS = 0, 1


def _usual_step_after(step: int) -> int:
    return step + 1


class Steps:
    """The step numbers of one list so far. A move that has no number has the step None."""

    def __init__(self, puzzle: Solution, are_required: bool) -> None:
        """If steps `are_required`, the first must be the one that a numbered table starts with."""
        self._first = puzzle._window.start + 1  # It is 1, unless the puzzle is a slice.
        self._are_required = are_required
        self._has_begun = False
        self._last: int | None = None

    @property
    def expected(self) -> int | None:
        """The usual step of the next move, or None if the list has no numbers."""
        if not self._has_begun:
            return self._first
        return None if self._last is None else _usual_step_after(self._last)

    @property
    def are_used(self) -> bool:
        """Whether the last move had a number."""
        return self._last is not None

    def accepts(self, step: int | None) -> bool:
        """Return whether the next move may have this step. A gap shows that a move was lost.

        The fast paths rely on this accepting the `expected` step. They leave any other to it.
        """
        if not self._has_begun:
            return self._may_start_at(step)
        return step == self.expected

    def _may_start_at(self, step: int | None) -> bool:
        if self._are_required:
            return step == self._first
        return step in (None, self._first, *_USUAL_FIRST_STEPS)

    def is_next(self, step: int | None) -> bool:
        """Guess whether a line with this number is the next item of the list."""
        return step is not None and step == self.expected

    def is_restart(self, step: int | None) -> bool:
        """Guess whether a move with this number begins another numbered list."""
        return self.are_used and step in _USUAL_FIRST_STEPS

    def is_start_of_next(self, digits: str) -> bool:
        """Guess whether a number that may have been cut short belongs to the next item."""
        expected = self.expected
        return expected is not None and str(Whole(expected)).startswith(digits)

    def could_be(self, numbers: Sequence[int]) -> bool:
        """Guess whether the numbers of a list's first moves are its steps, and not its discs."""
        if not self._may_start_at(numbers[0]):
            return False
        return all(after == _usual_step_after(before) for before, after in pairwise(numbers))

    def take(self, step: int | None) -> None:
        """Note the step of the next move, whether it is right or not."""
        self._has_begun = True
        self._last = step

    def take_expected(self, moves: int) -> None:
        """Note that a fast path has played some more `moves`, each with its expected step."""
        if self._last is not None:
            self._last += moves

    def problem_of(self, step: int | None, piece: Piece) -> Problem | None:
        """Return the problem of the next move, if it may not have this step."""
        if self.accepts(step):
            return None
        if self.expected is None:
            return malformed(piece, "is numbered, but the moves before it are not")
        what = f"has a wrong or missing number (it should be step {brief(self.expected)})"
        return malformed(piece, what)
