"""A solution as a tree of plans, each of which knows its length without visiting its moves.

A position is held as `places`: one byte for each disc, smallest first, that gives its peg.
"""

from __future__ import annotations

from collections import namedtuple
from itertools import chain

from .._text.integers import bounded, brief, counted

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence
    from typing import SupportsIndex

    from .._basics import Allowed
    from ..rules import Move

    # A window's plan, start and stop. Walks make these by the million, and unpack each at once.
    Span = tuple["Plan", int, int]

_STANDARD_SPARES = bytes(range(3, 256))


class Plan:
    """A sequence of moves that is made of smaller plans."""

    __slots__ = ()
    repeats_evenly = True  # whether its long towers come again after a power of two moves

    @property
    def length(self) -> int:
        """The number of moves."""
        raise NotImplementedError

    def children(self) -> Sequence[Plan]:
        """Return the plans that make up this one, in order."""
        raise NotImplementedError

    def towers(self) -> Iterable[Tower]:
        """Return the largest towers that make up this plan, in order."""
        return chain.from_iterable([child.towers() for child in self.children()])

    def locate(self, places: bytes) -> int:
        """Return the only number of moves after which the position can be `places`."""
        raise NotImplementedError

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        """Divide some moves among smaller plans, which have 2**bits moves where it can choose."""
        return clip(self.children(), start, stop)

    def split_coarsely(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        """Do the same in few parts, which `split` would in turn cut into the same ones."""
        return self.split(start, stop, bits)

    def as_transfers(self, start: int, stop: int) -> list[Span]:
        """Return a few spans of classic transfers that move the same discs, if there are any."""
        return []

    def move(self, k: int) -> Move:
        """Return the move with index `k`."""
        plan = self
        while not (isinstance(plan, Tower) and len(plan.spares) <= 1):
            plan, k, _ = next(plan.split(k, k + 1, 0))
        return plan.move(k)  # A tower on three pegs has a quicker way.

    def advance(self, places: bytearray, k: int) -> tuple[Plan, int] | None:
        """Make the first `k` moves on `places`, or return a child and how many it must make."""
        for child in self.children():
            length = child.length
            if k < length:
                return child, k
            child.finish(places)
            k -= length
        return None

    def finish(self, places: bytearray) -> None:
        """Make all the moves on `places`."""
        self.advance(places, self.length)


class Tower(namedtuple("Tower", "low discs source target spares allowed", defaults=[None]), Plan):
    """Move the `discs` discs next larger than `low` from `source` to `target`, using `spares`.

    In a restricted puzzle, only the moves between the `allowed` pairs of pegs may be made.
    It is a tuple, so equal towers share one entry in a cache.
    """

    __slots__ = ()
    low: int
    discs: int
    source: int
    target: int
    spares: bytes
    allowed: Allowed | None

    def children(self) -> Sequence[Tower]:
        raise NotImplementedError

    def towers(self) -> Iterable[Tower]:
        return (self,)

    def parts(self, bits: int) -> Iterable[Tower]:
        """Return the children, but where `split` would leave some together, those as one."""
        return self.children()

    def finish(self, places: bytearray) -> None:
        places[self.low : self.low + self.discs] = bytes([self.target]) * self.discs

    def without_pegs(self) -> Tower:
        """Return a tower that moves the same discs in the same order, between standard pegs."""
        return type(self)(self.low, self.discs, 1, 2, _STANDARD_SPARES[: len(self.spares)])


class Window:
    """A plan's moves from index `start` up to `stop`."""

    __slots__ = ("length", "plan", "start", "stop")

    def __init__(self, plan: Plan, start: int, stop: int) -> None:
        self.plan = plan
        self.start = start
        self.stop = stop
        self.length = stop - start

    @classmethod
    def whole(cls, plan: Plan) -> Window:
        """Return all of a plan's moves."""
        return cls(plan, 0, plan.length)

    def as_moves_made(self, k: SupportsIndex) -> int:
        """Return a caller's number of moves made, or raise an error if it is out of range."""
        return bounded(k, "the number of moves made", 0, self.length)

    def index_error(self, k: int) -> IndexError:
        """Return the error for an index that is out of range."""
        return IndexError(f"index {brief(k)} is out of range for {counted(self.length, 'move')}")

    def narrowed(self, start: int, stop: int) -> Window:
        """Return some of the moves, by their indexes in this window."""
        return Window(self.plan, self.start + start, self.start + stop)

    def spans(self) -> Iterator[Span]:
        """Iterate over where a walk begins: one span, or none if there are no moves."""
        return iter([(self.plan, self.start, self.stop)] if self.length else [])


def clip(plans: Iterable[Plan], start: int, stop: int) -> Iterator[Span]:
    """Divide the moves from `start` up to `stop` (at least one) among consecutive plans."""
    for plan in plans:
        length = plan.length
        if start >= length:
            start -= length
        else:
            yield plan, start, (stop if stop < length else length)
            start = 0
        if stop <= length:
            return
        stop -= length
