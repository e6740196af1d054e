"""A plan and a table make blocks. Each distinct block is made once, and then repeated."""

from __future__ import annotations

from itertools import chain

from .. import _kernel
from .._plans.plans import Tower, Transfer
from .._plans.walks import cover
from ..rules import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import TypeVar

    from .._plans.plans import Plan, Window
    from ..formats import Line

    Block = TypeVar("Block")

_ENTRY = 300  # bytes that a key, a value and their slot take, beyond the content
_MOVE_BITS = 13


class Cache(dict["Plan", "Block"]):
    """A plan's block, built on demand. When over its budget in bytes, the cache starts afresh."""

    budget = 16 << 20
    _used = 0

    def build(self, plan: Plan) -> tuple[Block, int]:
        """Return a plan's block, and the memory that it takes."""
        raise NotImplementedError

    def spend(self, size: int) -> None:
        """Make room for one more entry."""
        if self._used + size > self.budget:
            self.clear()
            self._used = 0
        self._used += size + _ENTRY

    def __missing__(self, plan: Plan) -> Block:
        block, size = self.build(plan)
        if isinstance(plan, Tower):  # Only these repeat, and other keys would be large.
            self.spend(size)
            self[plan] = block
        return block


def _on_kernel(
    kernel: Callable[[int, int, int, Callable[[int, int, int], Block]], Block],
    transfer: Transfer,
    line: Callable[[int, int, int], Block],
) -> Block:
    """Run a transfer of any discs among any three pegs as htower(n, 1, 2)."""
    low, discs, source, target, spare = transfer
    if discs == 1:
        return line(low + 1, source, target)
    pegs = (0, source, target, *spare)
    return kernel(discs, 1, 2, lambda disc, a, b: line(low + disc, pegs[a], pegs[b]))


class TextBlocks(Cache[bytes]):
    """The lines of a plan's moves, joined."""

    def __init__(self, line: Line) -> None:
        self._line = line
        self._runs: dict[Plan, tuple[bytes, ...]] = {}

    def build(self, plan: Plan) -> tuple[bytes, int]:
        if type(plan) is Transfer:
            block = _on_kernel(_kernel.kernel.write_moves, plan, self._line)
        else:
            block = b"".join([self[part] for part, _, _ in plan.parts(0, plan.length, 0)])
        return block, len(block)

    def run(self, plan: Plan, bits: int) -> tuple[bytes, ...]:
        """Return a longer plan as blocks of under 2**bits moves. These runs repeat as well."""
        run = self._runs.get(plan)
        if run is None:
            run = tuple(filter(None, map(self.__getitem__, cover((plan, 0, plan.length), bits))))
            self.spend(8 * len(run))
            self._runs[plan] = run
        return run

    def clear(self) -> None:
        super().clear()
        self._runs.clear()


class _MoveBlocks(Cache[tuple[Move, ...]]):
    """A plan's moves. They are immutable, so all solutions and threads share them."""

    budget = 4 << 20

    def build(self, plan: Plan) -> tuple[tuple[Move, ...], int]:
        if type(plan) is Transfer:
            block = _on_kernel(_kernel.kernel.list_moves, plan, _boxed)
            return block, 8 * len(block) + 200 * plan[1]
        block = tuple(chain(*[self[part] for part, _, _ in plan.parts(0, plan.length, 0)]))
        return block, 8 * len(block)


def _boxed(*move: int) -> tuple[Move]:
    return (tuple.__new__(Move, move),)


MOVES = _MoveBlocks()


def forwards(window: Window) -> Iterator[Move]:
    """Iterate over a window's moves."""
    return _kernel.kernel.iterate(map(MOVES.__getitem__, cover(window, _MOVE_BITS)))


def backwards(window: Window) -> Iterator[Move]:
    """Iterate over a window's moves from the last, a growing stretch at a time."""

    def blocks() -> Iterator[tuple[Move, ...]]:
        plan, first, stop = window
        stretch = 1 << 10
        while stop > first:
            start = max(first, (stop - 1) // stretch * stretch)
            for part in reversed([*cover((plan, start, stop), _MOVE_BITS)]):
                yield MOVES[part][::-1]
            stop, stretch = start, min(4 * stretch, 1 << 20)

    return _kernel.kernel.iterate(blocks())
