"""Blocks: the lines of a small plan, joined. Each distinct one is made once, and cached."""

from __future__ import annotations

from .. import _kernel
from .._plans.three_pegs import Transfer
from .._plans.tree import Tower, Window
from .._plans.walks import cover, is_unrestricted_tower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import TypeVar

    from .._plans.tree import Plan
    from .layout import Line

    Key = TypeVar("Key")
    Block = TypeVar("Block")


POINTER = 8  # bytes that a tuple takes for each item
_ENTRY = 300  # bytes that a key, a value and their slot take, beyond the content


class Cache(dict["Key", "Block"]):
    """A plan's block, built on demand. When over its budget in bytes, the cache is emptied."""

    budget = 16 << 20
    _used = 0

    def build(self, plan: Key, /) -> tuple[Block, int]:
        """Return a plan's block, and the memory that it takes."""
        raise NotImplementedError

    def may_recur(self, plan: Key, /) -> bool:
        """Return whether a block is worth keeping."""
        return isinstance(plan, Tower)  # Only these repeat, and other plans would be large keys.

    def spend(self, size: int) -> None:
        """Make room for one more entry."""
        if self._used + size > self.budget:
            self.clear()
            self._used = 0
        self._used += size + _ENTRY

    def __missing__(self, plan: Key) -> Block:
        block, size = self.build(plan)
        if self.may_recur(plan):
            self.spend(size)
            self[plan] = block
        return block


def on_kernel(
    htower: Callable[[int, int, int, Callable[[int, int, int], Block]], Block],
    transfer: Transfer,
    line: Callable[[int, int, int], Block],
) -> Block:
    """Run a transfer of any discs among any three pegs as htower(n, 1, 2)."""
    low, discs, source, target, spares, _ = transfer
    if discs == 1:
        return line(low + 1, source, target)
    pegs = (0, source, target, *spares)
    return htower(discs, 1, 2, lambda disc, a, b: line(low + disc, pegs[a], pegs[b]))


class TextBlocks(Cache["Plan", bytes]):
    """The lines of a plan's moves, joined."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._runs: dict[Plan, tuple[bytes, ...]] = {}

    def build(self, plan: Plan) -> tuple[bytes, int]:
        if type(plan) is Transfer:
            block = on_kernel(_kernel.kernel.write_moves, plan, self._line)
        elif is_unrestricted_tower(plan):
            block = _kernel.kernel.write_tower(plan, self._line)
        else:
            parts = plan.children() if isinstance(plan, Tower) else plan.towers()
            block = b"".join([self[part] for part in parts])
        return block, len(block)

    def run(self, plan: Plan, bits: int) -> tuple[bytes, ...]:
        """Return a longer plan as blocks of under 2**bits moves. These runs repeat as well."""
        run = self._runs.get(plan)
        if run is None:
            blocks = map(self.__getitem__, cover(Window.whole(plan), bits))
            run = tuple(filter(None, blocks))  # A line may be empty, but a piece may not.
            self.spend(POINTER * len(run))
            self._runs[plan] = run
        return run

    def clear(self) -> None:
        super().clear()
        self._runs.clear()
