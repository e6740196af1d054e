"""The size of a window's lines, without making them; and the line that has a given byte."""

from __future__ import annotations

from .._plans.tree import Tower
from .._plans.walks import is_flat, tally
from .blocks import POINTER, Cache, TextBlocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .._plans.tree import Plan, Window
    from .layout import Line


class AdditiveSizes:
    """Lines whose size is that of disc 1 between pegs 1, and what their own disc and pegs add."""

    def __init__(self, line: Line, discs: int, pegs: int) -> None:
        self._line, self._discs = line, discs
        self._base = base = len(line(1, 1, 1))
        self._as_source = [0, *[len(line(1, peg, 1)) - base for peg in range(1, pegs + 1)]]
        self._as_target = [0, *[len(line(1, 1, peg)) - base for peg in range(1, pegs + 1)]]
        self._rises: dict[int, int] | None = None

    def shortest(self) -> int:
        """Return the size of the shortest line."""
        return self._base + min(self._as_source) + min(self._as_target)

    def longest(self) -> int:
        """Return the size of the longest line."""
        return len(self._line(self._discs, 1, 1)) + max(self._as_source) + max(self._as_target)

    def of(self, window: Window) -> int:
        """Return the size of a window's lines."""
        if self._rises is None:
            if window.length <= self._discs:  # Looking at every disc would take longer.
                return CountedSizes(self._line).of(window)
            sizes = [len(self._line(disc, 1, 1)) for disc in range(1, self._discs + 1)]
            rises = {disc: sizes[disc] - sizes[disc - 1] for disc in range(1, self._discs)}
            self._rises = {disc: rise for disc, rise in rises.items() if rise}
        from .._plans import weights

        size = self._base * window.length + weights.by_discs(window, self._rises)
        if any(self._as_source) or any(self._as_target):
            size += weights.by_pegs(window, self._as_source, self._as_target)
        return size


class CountedSizes(Cache["Plan", int]):
    """The size of any lines, from how often each distinct move occurs. It is cached for seeking."""

    def __init__(self, line: Line) -> None:
        self._blocks = TextBlocks(line)

    def build(self, plan: Plan) -> tuple[int, int]:
        assert isinstance(plan, Tower)
        _, size = self._blocks.build(plan)
        return size, POINTER * len(plan.spares)

    def of(self, window: Window) -> int:
        """Return the size of a window's lines."""
        return sum(times * self[plan] for plan, times in tally(window, is_flat))


def line_with_byte(
    window: Window, size: int, offset: int, size_of: Callable[[Window], int]
) -> tuple[int, int]:
    """Return the index of the line that has a byte, and where it starts, in `size` bytes of lines.

    Lines are about equally long, so the last two guesses aim the next one far better than halving.
    """
    low, low_size, high, high_size = 0, 0, window.length, size
    (older, older_size), (newer, newer_size) = (high, high_size), (low, low_size)
    while high - low > 1:
        guess = -1
        if newer_size != older_size:
            guess = newer + (offset - newer_size) * (newer - older) // (newer_size - older_size)
        if not low <= guess <= high:
            guess = (low + high) // 2
        guess = min(max(guess, low + 1), high - 1)
        if guess - low <= high - guess:  # Measure from the nearer end.
            before = low_size + size_of(window.narrowed(low, guess))
        else:
            before = high_size - size_of(window.narrowed(guess, high))
        if before <= offset:
            low, low_size = guess, before
        else:
            high, high_size = guess, before
        (older, older_size), (newer, newer_size) = (newer, newer_size), (guess, before)
    return low, low_size
