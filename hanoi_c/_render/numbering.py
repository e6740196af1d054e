"""Lines with {step}: each block is rendered once with holes, and the kernel fills in the digits."""

from __future__ import annotations

from .. import _kernel
from .._plans.walks import cover
from .._text.integers import Whole
from .blocks import Cache, TextBlocks

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from .._kernel._core import Numbering
    from .._plans.plans import Plan, Window
    from ..formats import Line

_HOLE = "\udcff"  # Encoded with surrogateescape, this is the byte 0xFF, which UTF-8 never holds.
_STAMPED = 8  # digits; any higher ones change so rarely that they are part of the block


class _Stamps(Cache["Numbering"]):
    budget = 8 << 20

    def __init__(self, line: Line, width: int, fields: int) -> None:
        self._blocks, self._width, self._fields = TextBlocks(line), width, fields

    def build(self, plan: Plan) -> tuple[Numbering, int]:
        block = self._blocks[plan]
        return _kernel.kernel.Numbering(block, self._width, self._fields), 2 * len(block)


def numbered_runs(
    window: Window, table: Callable[[str], Line], fields: int, bits: int
) -> Iterator[tuple[bytes]]:
    """Yield a window's blocks, where `table(digits)` writes `digits` in `fields` places a line."""
    plan, start, stop = window
    while start < stop:
        high, step = divmod(start + 1, 10**_STAMPED)
        width = _STAMPED if high else len(str(step))
        end = min(stop, start + 10**width - step)
        stamps = _Stamps(table(f"{Whole(high) or ''}{_HOLE * width}"), width, fields)
        for part in cover((plan, start, end), bits):
            yield (stamps[part].stamp(step),)
            step += part.length
        start = end


def size_of_steps(window: Window, paddings: Sequence[str]) -> int:
    """Return the bytes that a window's step numbers take, with each of these paddings."""
    _, start, stop = window
    digits = len(str(Whole(start + 1)))
    size, last = 0, 10**digits - 1
    while start < stop:
        end = min(stop, last)
        each = sum(len(format("0" * digits, padding).encode()) for padding in paddings)
        size += (end - start) * each
        start, digits, last = end, digits + 1, last * 10 + 9
    return size
