"""Shortest plans on three pegs where only some moves are allowed."""

from __future__ import annotations

from functools import lru_cache, partial
from itertools import pairwise
from operator import attrgetter

from .._kernel.restricted import legs_of, lengths_of, next_move
from ..rules import Move
from .routes import largest_out_of_place
from .three_pegs import classic, single
from .tree import Plan, Tower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from .._kernel.restricted import Allowed

_PEGS = 1, 2, 3


@lru_cache(maxsize=1024)
def plan_transfer(allowed: Allowed, discs: int, source: int, target: int) -> Tower:
    """Return the plan that moves a tower of the smallest discs."""
    if not discs:
        return classic(0, source, target)
    return RestrictedTransfer(0, discs, source, target, bytes([6 - source - target]), allowed)


class RestrictedTransfer(Tower):
    """A transfer of one disc or more. The largest goes by way of the spare peg if it has to."""

    __slots__ = ()
    allowed: Allowed
    repeats_evenly = False

    @property
    def length(self) -> int:
        return lengths_of(self.allowed)[self.discs][self.source, self.target]

    def children(self) -> Sequence[Tower]:
        return _children(self)

    def move(self, k: int) -> Move:
        return Move(*next_move(self.discs, (self.source, self.target), self.allowed, k, None))

    def advance(self, places: bytearray, k: int) -> None:
        next_move(self.discs, (self.source, self.target), self.allowed, k, places)

    def locate(self, places: bytes) -> int:
        start = bytes([self.source]) * self.discs
        return RestrictedRoute(start, places, self.allowed).length

    def without_pegs(self) -> Tower:
        return self  # The order of the discs depends on the pegs, so those must stay.


# A walk splits the same few transfers again and again.
@lru_cache(maxsize=1024)
def _children(transfer: RestrictedTransfer) -> Sequence[Tower]:
    legs = legs_of(transfer.allowed)[transfer.source, transfer.target]
    smaller = partial(plan_transfer, transfer.allowed, transfer.discs - 1)
    children = [smaller(*legs[0].trip)]
    for previous, leg in pairwise(legs):
        children.append(single(transfer.discs, previous.largest_on, leg.largest_on))
        children.append(smaller(*leg.trip))
    return children


class RestrictedRoute(Plan):
    """The shortest way from one position to another."""

    length = 0
    repeats_evenly = False

    def __init__(self, start: bytes, goal: bytes, allowed: Allowed) -> None:
        self._start = start
        self._allowed = allowed
        way = _Way()
        if disc := largest_out_of_place(start, goal):
            gather = _ways_to_gather(start[: disc - 1], allowed)
            scatter = _ways_to_scatter(goal[: disc - 1], allowed)
            pair = start[disc - 1], goal[disc - 1]
            way = _best_way(disc, pair, allowed, gather.__getitem__, scatter.__getitem__)
        self.length = way.length
        self._children = list(way.towers())

    def children(self) -> Sequence[Tower]:
        return self._children

    def locate(self, places: bytes) -> int:
        # If `places` is on this route, which the caller verifies, its index is its distance.
        return RestrictedRoute(self._start, places, self._allowed).length


class _Way:
    """A candidate for a part of a route. It shares its own parts with other candidates."""

    __slots__ = ("length", "parts")

    def __init__(self, *parts: Tower | _Way) -> None:
        self.parts = parts
        self.length: int = sum([part.length for part in parts])

    def towers(self) -> Iterator[Tower]:
        """Yield the towers in order. Ways nest too deeply for recursion."""
        stack: list[Tower | _Way] = [self]
        while stack:
            part = stack.pop()
            if isinstance(part, _Way):
                stack.extend(reversed(part.parts))
            else:
                yield part


def _best_way(
    disc: int,
    pair: tuple[int, int],
    allowed: Allowed,
    gather_on: Callable[[int], Tower | _Way],
    scatter_from: Callable[[int], Tower | _Way],
) -> _Way:
    """Move `disc` from peg `a` to peg `b`: directly, or by way of peg `c` if that is shorter.

    `gather_on(peg)` first makes a tower of the smaller discs, and `scatter_from(peg)` finally
    takes that tower to where they belong.
    """
    a, b = pair
    c = 6 - a - b
    ways = []
    if (a, b) in allowed:
        ways.append(_Way(gather_on(c), single(disc, a, b), scatter_from(c)))
    if (a, c) in allowed and (c, b) in allowed:
        middle = plan_transfer(allowed, disc - 1, b, a)
        detour = single(disc, a, c), middle, single(disc, c, b)
        ways.append(_Way(gather_on(b), *detour, scatter_from(a)))
    return min(ways, key=attrgetter("length"))


def _ways_to_gather(places: bytes, allowed: Allowed) -> dict[int, _Way]:
    """Return, for each peg, the shortest way from `places` to a tower on it."""
    ways = dict.fromkeys(_PEGS, _Way())
    for disc, place in enumerate(places, 1):
        smaller = ways.copy()
        for peg in _PEGS:
            if peg != place:
                to_peg = partial(plan_transfer, allowed, disc - 1, target=peg)
                ways[peg] = _best_way(disc, (place, peg), allowed, smaller.__getitem__, to_peg)
    return ways


def _ways_to_scatter(places: bytes, allowed: Allowed) -> dict[int, _Way]:
    """Return, for each peg, the shortest way from a tower on it to `places`."""
    ways = dict.fromkeys(_PEGS, _Way())
    for disc, place in enumerate(places, 1):
        smaller = ways.copy()
        for peg in _PEGS:
            if peg != place:
                from_peg = partial(plan_transfer, allowed, disc - 1, peg)
                ways[peg] = _best_way(disc, (peg, place), allowed, from_peg, smaller.__getitem__)
    return ways
