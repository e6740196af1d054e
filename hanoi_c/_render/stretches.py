"""Finds the long stretches that a text repeats, so that a file system can share them."""

from __future__ import annotations

from itertools import groupby
from math import isqrt

from .._plans.three_pegs import Transfer
from .._plans.tree import Tower, Window
from .._plans.walks import cover, tally
from .streams import Batch, Repeat, batched

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from .._plans.tree import Plan

    Pieces = Sequence[bytes]

_SHORTEST = 1 << 20  # bytes; a shorter stretch is written sooner than it is shared
_BALANCE = 96  # Longer stretches take longer to write, and shorter ones make more references.
_MOST_REMEMBERED = 50_000


def least_moves(window: Window, line_size: int) -> int:
    """Return the length from which a stretch is worth sharing.

    It grows with the square root of the longest classic transfer, since those repeat evenly.
    """
    floor = max(_SHORTEST // line_size, 2)
    plans = tally(window, lambda plan: type(plan) is Transfer or plan.length < floor)
    longest = max((plan.length for plan, _ in plans), default=0)
    return max(floor, _BALANCE * isqrt(longest * line_size) // line_size)


class Stretches:
    """One pass over a text, where `runs_of` renders any window and `least` is from `least_moves`.

    A tower's text is a `Repeat` if it came before at the same offset within a page. Otherwise its
    parts may be. Repeats nest, so a few dozen of them make up all of a transfer.
    """

    def __init__(
        self, runs_of: Callable[[Window], Iterator[Pieces]], least: int, page: int
    ) -> None:
        self._runs_of, self._least, self._page = runs_of, least, page
        self._seen: dict[tuple[Plan, int], range] = {}  # by a tower and an offset within a page
        self._offset = 0

    def of(self, head: bytes, body: Window, tail: bytes) -> Iterator[Batch | Repeat]:
        """Yield the whole text, in order."""
        for kind, items in groupby(self._items(head, body, tail), key=type):
            if kind is Repeat:
                yield from items  # type: ignore[misc]
            else:
                yield from batched(items)  # type: ignore[arg-type]

    def _items(self, head: bytes, body: Window, tail: bytes) -> Iterator[Pieces | Repeat]:
        yield from self._counted([(head,)] if head else [])
        for plan in cover(body, body.length.bit_length()):
            yield from self._visit(plan)
        yield from self._counted([(tail,)] if tail else [])

    def _visit(self, plan: Plan) -> Iterator[Pieces | Repeat]:
        length, start = plan.length, self._offset
        key = plan, start % self._page
        if length < self._least:
            yield from self._counted(self._runs_of(Window.whole(plan)))
        elif earlier := self._seen.get(key):
            repeat = Repeat(earlier, batched(self._runs_of(Window.whole(plan))))
            self._offset += repeat.size
            yield repeat
        else:
            # A part is at most about half of the whole, so this recursion stays shallow.
            for part, _, _ in plan.split(0, length, length.bit_length()):
                yield from self._visit(part)
            if isinstance(plan, Tower) and len(self._seen) < _MOST_REMEMBERED:
                self._seen[key] = range(start, self._offset)

    def _counted(self, runs: Iterable[Pieces]) -> Iterator[Pieces]:
        for run in runs:
            self._offset += sum(map(len, run))
            yield run
