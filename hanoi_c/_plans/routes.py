"""Shortest plans between any two positions on three pegs."""

from __future__ import annotations

from .._basics import largest_out_of_place, tower_peg
from .three_pegs import classic, single
from .tree import Plan, clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator, Sequence

    from .tree import Span, Tower


def plan_route(start: bytes, goal: bytes) -> Plan:
    """Return the shortest plan from one position to another."""
    if peg := tower_peg(goal):
        return Gather(start, peg)
    return Route(start, goal)


class Route(Plan):
    """Clear the way for the largest disc that is out of place, move it, and lay out the rest."""

    length = 0

    def __init__(self, start: bytes, goal: bytes) -> None:
        self._start = start
        self._children: Sequence[Plan] = ()
        if disc := largest_out_of_place(start, goal):
            self.length, self._children = _best_way(disc, start, goal)

    def children(self) -> Sequence[Plan]:
        return self._children

    def as_transfers(self, start: int, stop: int) -> list[Span]:
        parts = self.split(start, stop, 0)
        return [span for plan, *ends in parts for span in plan.as_transfers(*ends)]

    def locate(self, places: bytes) -> int:
        return Route(self._start, places).length  # A part of a shortest route is one too.


def _best_way(disc: int, start: bytes, goal: bytes) -> tuple[int, Sequence[Plan]]:
    """Return the length and the parts of a route on which `disc` is the largest to move.

    It goes from peg `a` to peg `b`: either directly, or by way of the third peg `c`.
    """
    a = start[disc - 1]
    b = goal[disc - 1]
    c = 6 - a - b
    smaller_start = start[: disc - 1]
    smaller_goal = goal[: disc - 1]
    gather = Gather(smaller_start, c)
    scatter = Scatter(smaller_goal, c)
    length = gather.length + 1 + scatter.length
    # The detour cannot be shorter if the next smaller disc starts or ends on c.
    if disc > 1 and smaller_start[-1] != c and smaller_goal[-1] != c:
        first = Gather(smaller_start, b)
        middle = classic(disc - 1, b, a)
        last = Scatter(smaller_goal, a)
        detour = first.length + 1 + middle.length + 1 + last.length
        if detour < length:
            return detour, (first, single(disc, a, c), middle, single(disc, c, b), last)
    return length, (gather, single(disc, a, b), scatter)


def _low_bits(number: int, bits: int) -> int:
    return number & ((1 << bits) - 1)


class Scatter(Plan):
    """From a tower on `peg` to the position `places`. Each disc has its turn, the largest first.

    If disc d has to move, its turn takes 2**(d - 1) moves: the smaller discs move aside, and then
    it moves. So the bits of the length tell which discs move, and where each turn begins.
    """

    length = 0

    def __init__(self, places: bytes, peg: int) -> None:
        tower_pegs = [peg]
        bits = ["0"]
        for place in places[::-1]:
            if place == peg:
                bits.append("0")
            else:
                bits.append("1")
                peg = 6 - peg - place
            tower_pegs.append(peg)
        self.length = int("".join(bits), 2)
        self._places = places
        self._tower_pegs = bytes(tower_pegs)[::-1]  # [d] is where discs 1 to d are at d's turn.

    def _disc_at(self, k: int) -> int:
        """Return the disc whose turn it is after `k` moves."""
        return (k ^ self.length).bit_length()

    def _turns(self, first: int) -> Iterator[Tower]:
        """Yield the towers of each turn, from that of disc `first` down to disc 1's."""
        tower_pegs = self._tower_pegs
        for disc in range(first, 0, -1):
            here = tower_pegs[disc]
            aside = tower_pegs[disc - 1]
            if here != aside:
                yield classic(disc - 1, here, aside)
                yield single(disc, here, 6 - here - aside)

    def towers(self) -> Iterable[Tower]:
        return self._turns(self.length.bit_length())

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        first = self._disc_at(start)
        skipped = self.length - _low_bits(self.length, first)  # the larger discs' turns
        return clip(self._turns(first), start - skipped, stop - skipped)

    def as_transfers(self, start: int, stop: int) -> list[Span]:
        # As in a transfer, the lowest bit that is set in a move's number names its disc.
        return [(classic(len(self._places), 1, 3), start, stop)]

    def advance(self, places: bytearray, k: int) -> None:
        places[: len(self._places)] = self._places
        if disc := self._disc_at(k):
            here = self._tower_pegs[disc]
            aside = self._tower_pegs[disc - 1]
            places[disc - 1] = here
            classic(disc - 1, here, aside).advance(places, _low_bits(k, disc))


class Gather(Scatter):
    """From the position `places` to a tower on `peg`: a `Scatter` run backwards."""

    def _turns(self, first: int) -> Iterator[Tower]:
        """Yield the towers of each turn, from that of disc `first` up to the largest disc's."""
        tower_pegs = self._tower_pegs
        for disc in range(first, self.length.bit_length() + 1):
            there = tower_pegs[disc]
            aside = tower_pegs[disc - 1]
            if there != aside:
                yield single(disc, 6 - there - aside, there)
                yield classic(disc - 1, aside, there)

    def towers(self) -> Iterable[Tower]:
        return self._turns(1)

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        first = self._disc_at(self.length - 1 - start)
        skipped = _low_bits(self.length, first - 1)  # the smaller discs' turns
        return clip(self._turns(first), start - skipped, stop - skipped)

    def as_transfers(self, start: int, stop: int) -> list[Span]:
        return super().as_transfers(self.length - stop, self.length - start)

    def advance(self, places: bytearray, k: int) -> None:
        super().advance(places, self.length - k)

    def locate(self, places: bytes) -> int:
        return Route(self._places, places).length
