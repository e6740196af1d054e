"""Lines with {step}: each block is rendered once with holes, and the kernel fills in the digits."""

from __future__ import annotations

from .. import _kernel
from .._plans.tree import Window
from .._plans.walks import cover
from .._text.integers import Whole
from .blocks import Cache, TextBlocks
from .layout import PLACEHOLDER

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from .._kernel._core import Numbering
    from .._plans.tree import Plan
    from .layout import Line

    BlankRun = list[tuple[Numbering, int]]  # blocks, each with its first step's lowest digits

_STAMPED = 8  # digits; any higher ones change so rarely that they are part of the block


class _Blank:
    """A block of `size` bytes with holes for its step numbers."""

    __slots__ = ("numbering", "size")

    def __init__(self, block: bytes, width: int, fields: int) -> None:
        self.numbering, self.size = _kernel.kernel.Numbering(block, width, fields), len(block)


class _Blanks(Cache["Plan", _Blank]):
    budget = 8 << 20

    def __init__(self, line: Line, width: int, fields: int) -> None:
        self._blocks, self._width, self._fields = TextBlocks(line), width, fields

    def build(self, plan: Plan) -> tuple[_Blank, int]:
        blank = _Blank(self._blocks[plan], self._width, self._fields)
        return blank, 2 * blank.size


def blank_runs(
    window: Window, table: Callable[[str], Line], fields: int, bits: int, least: int
) -> Iterator[BlankRun]:
    """Yield a window's blocks, where `table(digits)` writes `digits` in `fields` places a line.

    A run ends as soon as it has `least` bytes.
    """
    start, stop = window.start, window.stop
    while start < stop:
        high, step = divmod(start + 1, 10**_STAMPED)
        width = _STAMPED if high else len(str(step))
        end = min(stop, start + 10**width - step)
        high_digits = str(Whole(high)) if high else ""
        blanks = _Blanks(table(high_digits + PLACEHOLDER * width), width, fields)
        run, size = [], 0
        for plan in cover(Window(window.plan, start, end), bits):
            blank = blanks[plan]
            run.append((blank.numbering, step))
            size += blank.size
            step += plan.length
            if size >= least:
                yield run
                run, size = [], 0
        yield run
        start = end


def stamped(run: BlankRun) -> list[bytes]:
    """Fill in the numbers. Any thread may do that."""
    return [numbering.stamp(first) for numbering, first in run]


def size_of_steps(window: Window, paddings: Sequence[str]) -> int:
    """Return the bytes that a window's step numbers take, with each of these paddings."""
    start, stop = window.start, window.stop
    digits = len(str(Whole(start + 1)))
    size, last = 0, 10**digits - 1
    while start < stop:
        end = min(stop, last)
        each = sum(len(format("0" * digits, padding).encode()) for padding in paddings)
        size += (end - start) * each
        start, digits, last = end, digits + 1, last * 10 + 9
    return size
