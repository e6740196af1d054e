"""A solution as a tree of tower transfers, each of which knows its length unvisited.

A position is held as `places`: one byte for each disc, smallest first, that gives its peg.
"""

from __future__ import annotations

from ..rules import Move

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    Window = tuple["Plan", int, int]  # a plan's moves from one index up to another


class Plan:
    """A sequence of moves that is made of smaller plans."""

    __slots__ = ()

    @property
    def length(self) -> int:
        """The number of moves."""
        raise NotImplementedError

    def children(self) -> Sequence[Plan]:
        """Return the plans that make up this one, in order."""
        raise NotImplementedError

    def locate(self, places: bytes) -> int:
        """Return the only number of moves after which the position can be `places`."""
        raise NotImplementedError

    def parts(self, start: int, stop: int, bits: int) -> Iterator[Window]:
        """Split a window into smaller ones, if there is a choice no smaller than 2**bits moves."""
        return clip(self.children(), start, stop)

    def move(self, k: int) -> Move:
        """Return the move with index `k`."""
        plan = self
        while not isinstance(plan, Transfer):
            plan, k, _ = next(plan.parts(k, k + 1, 0))
        return plan.move(k)

    def advance(self, places: bytearray, k: int) -> Window | None:
        """Make the first `k` moves on `places`; return those that are left to a smaller plan."""
        for child in self.children():
            length = child.length
            if k < length:
                return child, 0, k
            child.finish(places)
            k -= length
        return None

    def finish(self, places: bytearray) -> None:
        """Make all the moves on `places`."""
        self.advance(places, self.length)


class Tower(tuple[int, int, int, int, bytes], Plan):
    """`(low, discs, source, target, spares)`: move the `discs` discs next larger than `low`.

    A plain tuple, because caches build and hash these by the million.
    """

    __slots__ = ()

    def children(self) -> Sequence[Tower]:
        raise NotImplementedError

    def finish(self, places: bytearray) -> None:
        low, discs, _, target, _ = self
        places[low : low + discs] = bytes([target]) * discs

    def without_pegs(self) -> Tower:
        """Return the same discs' transfer between standard pegs."""
        low, discs, _, _, spares = self
        return type(self)((low, discs, 1, 2, _STANDARD_SPARES[: len(spares)]))


_STANDARD_SPARES = bytes(range(3, 256))


class Transfer(Tower):
    """A tower's transfer with one spare peg, in closed forms on the bits of a move's number."""

    __slots__ = ()

    @property
    def length(self) -> int:
        return (1 << self[1]) - 1

    def circuit(self, height: int) -> tuple[int, ...]:
        """Return the pegs that the disc at `height` (the top is 1) visits in turn."""
        _, discs, a, b, spare = self
        c = spare[0] if spare else 0
        return (a, c, b, a, c) if (discs - height) & 1 else (a, b, c, a, b)

    def children(self) -> Sequence[Tower]:
        low, discs, a, b, spare = self
        return (
            Transfer((low, discs - 1, a, spare[0], bytes([b]))),
            single(low + discs, a, b),
            Transfer((low, discs - 1, spare[0], b, bytes([a]))),
        )

    def parts(self, start: int, stop: int, bits: int) -> Iterator[Window]:
        # The top `height` discs travel as one, with a larger disc's move after each trip.
        # Halving the tower keeps the tree shallow and the numbers small.
        low, discs = self[:2]
        height = min(discs - 1, max(bits, discs // 2))
        pegs = self.circuit(height)
        trips = [Transfer((low, height, *pegs[i : i + 2], bytes([pegs[i + 2]]))) for i in range(3)]

        def from_trip(trip: int) -> Iterator[Plan]:
            while True:
                yield trips[trip % 3]
                trip += 1
                yield single(*self.move((trip << height) - 1))

        skipped = start >> height << height
        return clip(from_trip(start >> height), start - skipped, stop - skipped)

    def move(self, k: int) -> Move:
        k += 1
        height = (k & -k).bit_length()
        turn = (k >> height) % 3
        pegs = self.circuit(height)
        return tuple.__new__(Move, (self[0] + height, pegs[turn], pegs[turn + 1]))

    def _turn(self, move: Move) -> int | None:
        """Return which of its disc's three moves, that follow each other in a cycle, this is."""
        pegs = self.circuit(move.disc - self[0])
        return next((turn for turn in range(3) if pegs[turn : turn + 2] == move[1:]), None)

    def times(self, move: Move) -> int:
        """Return how often a move of one of this tower's discs occurs."""
        turn = self._turn(move)
        return 0 if turn is None else ((1 << self[0] + self[1] - move.disc) + 2 - turn) // 3

    def wait(self, move: Move, k: int) -> int | None:
        """Return how long after index `k` such a move is next due, were there no end."""
        turn, height = self._turn(move), move.disc - self[0]
        return None if turn is None else ((2 * turn + 1 << height - 1) - 1 - k) % (3 << height)

    def advance(self, places: bytearray, k: int) -> None:
        low, discs = self[:2]
        a, b, c, _, _ = self.circuit(discs)
        largest_first = []
        for bit in bin(k | 1 << discs)[3:]:
            if bit == "0":
                largest_first.append(a)
                b, c = c, b
            else:
                largest_first.append(b)
                a, c = c, a
        places[low : low + discs] = largest_first[::-1]

    def locate(self, places: bytes) -> int:
        low, discs = self[:2]
        a, b, c, _, _ = self.circuit(discs)
        bits = ["0"]
        for peg in places[low : low + discs][::-1]:
            if peg == a:
                bits.append("0")
                b, c = c, b
            else:
                bits.append("1")
                a, c = c, a
        return int("".join(bits), 2)


def single(disc: int, source: int, target: int) -> Transfer:
    """Return the plan of one move."""
    return Transfer((disc - 1, 1, source, target, b""))


def is_single(plan: Plan) -> bool:
    """Return whether a plan is the transfer of one disc."""
    return type(plan) is Transfer and plan[1] == 1


def classic(discs: int, source: int, target: int) -> Transfer:
    """Return the transfer of the smallest discs among pegs 1, 2 and 3."""
    return Transfer((0, discs, source, target, bytes([6 - source - target])))


def clip(plans: Iterable[Plan], start: int, stop: int) -> Iterator[Window]:
    """Share out a window of at least one move among consecutive plans."""
    for plan in plans:
        length = plan.length
        if start >= length:
            start -= length
        else:
            yield plan, start, min(stop, length)
            start = 0
        if stop <= length:
            return
        stop -= length
