"""Shortest plans between any two positions on three pegs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from .plans import Plan, classic, clip, single

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .plans import Window


class Route(Plan):
    """Clear the way for the largest disc that is out of place, move it, and lay out the rest."""

    def __init__(self, start: bytes, goal: bytes) -> None:
        self._start = start
        self._children: Sequence[Plan] = ()
        difference = int.from_bytes(start, "little") ^ int.from_bytes(goal, "little")
        if disc := (difference.bit_length() + 7) // 8:
            a, b = start[disc - 1], goal[disc - 1]
            c = 6 - a - b
            start, goal = start[: disc - 1], goal[: disc - 1]
            once = Gather(start, c), single(disc, a, b), Scatter(goal, c)
            twice = (
                Gather(start, b),
                single(disc, a, c),
                classic(disc - 1, b, a),
                single(disc, c, b),
                Scatter(goal, a),
            )
            self._children = twice if _length(twice) < _length(once) else once
        self._length = _length(self._children)

    @property
    def length(self) -> int:
        return self._length

    def children(self) -> Sequence[Plan]:
        return self._children

    def locate(self, places: bytes) -> int:
        return Route(self._start, places).length  # A part of a shortest route is one too.


def _length(plans: Sequence[Plan]) -> int:
    return sum(plan.length for plan in plans)


class Scatter(Plan):
    """From a tower on `peg` to the position `places`, largest disc first.

    Disc d, if it has to move, costs 2**(d - 1) moves with the transfer of those above it. So the
    bits of the length tell which discs move, and give every offset without a table of them.
    """

    def __init__(self, places: bytes, peg: int) -> None:
        towers, bits = [peg], ["0"]
        for place in reversed(places):
            if place == peg:
                bits.append("0")
            else:
                bits.append("1")
                peg = 6 - peg - place
            towers.append(peg)
        self._places = places
        self._towers = bytes(reversed(towers))  # [d]: where discs 1 to d stand at d's turn
        self._length = int("".join(bits), 2)

    @property
    def length(self) -> int:
        return self._length

    def _disc_at(self, k: int) -> int:
        """Return the disc whose turn it is after `k` moves."""
        return (k ^ self._length).bit_length()

    def parts(self, start: int, stop: int, bits: int) -> Iterator[Window]:
        def turns() -> Iterator[Plan]:
            for disc in range(first, 0, -1):
                here, aside = self._towers[disc], self._towers[disc - 1]
                if here != aside:
                    yield classic(disc - 1, here, aside)
                    yield single(disc, here, self._places[disc - 1])

        first = self._disc_at(start)
        skipped = self._length >> first << first
        return clip(turns(), start - skipped, stop - skipped)

    def advance(self, places: bytearray, k: int) -> None:
        places[: len(self._places)] = self._places
        if disc := self._disc_at(k):
            places[disc - 1] = here = self._towers[disc]
            classic(disc - 1, here, self._towers[disc - 1]).advance(places, k & (1 << disc) - 1)


class Gather(Scatter):
    """From the position `places` to a tower on `peg`: a `Scatter` run backwards."""

    def parts(self, start: int, stop: int, bits: int) -> Iterator[Window]:
        def turns() -> Iterator[Plan]:
            for disc in range(first, len(self._towers)):
                there, aside = self._towers[disc], self._towers[disc - 1]
                if there != aside:
                    yield single(disc, self._places[disc - 1], there)
                    yield classic(disc - 1, aside, there)

        first = self._disc_at(self._length - 1 - start)
        skipped = self._length & (1 << first - 1) - 1
        return clip(turns(), start - skipped, stop - skipped)

    def advance(self, places: bytearray, k: int) -> None:
        super().advance(places, self._length - k)
