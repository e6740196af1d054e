"""The classic transfer of a tower, in closed forms on the bits of a move's number.

A disc's `height` counts from the top of its tower, which is 1. As in htower, `a` is the peg that
a tower leaves, `b` the one that it goes to, and `c` the spare.
"""

from __future__ import annotations

from functools import lru_cache

from .. import _kernel
from ..rules import Move
from .tree import Tower, clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .tree import Plan, Span


class Transfer(Tower):
    """A tower's transfer with one spare peg; a single disc may have none."""

    __slots__ = ()

    @property
    def length(self) -> int:
        return (1 << self.discs) - 1

    def circuit(self, height: int) -> tuple[int, ...]:
        """Return the pegs that the disc at `height` visits in turn: round, and on by one."""
        a, b = self.source, self.target
        c = self.spares[0] if self.spares else 0
        # Each disc circles the other way round than the next larger one.
        return (a, c, b, a, c) if (self.discs - height) % 2 else (a, b, c, a, b)

    def children(self) -> Sequence[Tower]:
        low, discs, a, b, (c,), _ = self
        return (
            Transfer(low, discs - 1, a, c, bytes([b])),
            single(low + discs, a, b),
            Transfer(low, discs - 1, c, b, bytes([a])),
        )

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        # The top `height` discs travel as one, with a larger disc's move after each trip.
        # Halving the tower keeps the tree shallow and the numbers small.
        height = min(self.discs - 1, max(bits, self.discs // 2))
        a, b, c, _, _ = self.circuit(height)
        trips = (
            Transfer(self.low, height, a, b, bytes([c])),
            Transfer(self.low, height, b, c, bytes([a])),
            Transfer(self.low, height, c, a, bytes([b])),
        )

        def from_trip(trip: int) -> Iterator[Plan]:
            while True:
                yield trips[trip % 3]
                trip += 1
                yield single(*self.move((trip << height) - 1))

        first_trip = start >> height
        skipped = first_trip << height
        return clip(from_trip(first_trip), start - skipped, stop - skipped)

    def split_coarsely(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        return self.split(start, stop, max(bits, (stop - start).bit_length()))

    def as_transfers(self, start: int, stop: int) -> list[Span]:
        return [(self, start, stop)]

    def move(self, k: int) -> Move:
        step = k + 1
        height = (step & -step).bit_length()  # The lowest bit that is set names the disc,
        turn = (step >> height) % 3  # and those above it count the disc's earlier moves.
        pegs = self.circuit(height)
        # This spares the call of Move's own constructor, which is a fifth of a look-up.
        return tuple.__new__(Move, (self.low + height, pegs[turn], pegs[turn + 1]))

    def _turn(self, move: Move) -> int | None:
        """Return which of its disc's three moves, that follow each other in a cycle, this is."""
        pegs = self.circuit(move.disc - self.low)
        for turn in range(3):
            if pegs[turn] == move.source and pegs[turn + 1] == move.target:
                return turn
        return None

    def times(self, move: Move, stop: int) -> int:
        """Return how often a move of one of this tower's discs occurs before index `stop`."""
        turn = self._turn(move)
        if turn is None:
            return 0
        height = move.disc - self.low
        moves_of_disc = (stop >> (height - 1)) - (stop >> height)
        return (moves_of_disc - turn + 2) // 3  # every third from `turn` on, rounded up

    def wait(self, move: Move, k: int) -> int | None:
        """Return how long after index `k` such a move is next due, were there no end."""
        turn = self._turn(move)
        if turn is None:
            return None
        interval = 1 << (move.disc - self.low)  # from one move of this disc to its next
        first = interval // 2 - 1 + turn * interval
        return (first - k) % (3 * interval)

    def advance(self, places: bytearray, k: int) -> None:
        low, discs, a, b, spares, _ = self
        c = spares[0] if spares else 0
        places[low : low + discs] = _kernel.kernel.transfer_places(discs, a, b, c, k)

    def locate(self, places: bytes) -> int:
        low, discs, a, b, spares, _ = self
        c = spares[0] if spares else 0
        return _kernel.kernel.transfer_progress(places[low : low + discs], a, b, c)


# Small routes are made of the same few transfers, and a look-up costs a fifth of making one.
@lru_cache(maxsize=1024)
def single(disc: int, source: int, target: int) -> Transfer:
    """Return the plan of one move."""
    return Transfer(disc - 1, 1, source, target, b"")


@lru_cache(maxsize=1024)
def classic(discs: int, source: int, target: int) -> Transfer:
    """Return the transfer of the smallest discs among pegs 1, 2 and 3."""
    return Transfer(0, discs, source, target, bytes([6 - source - target]))
