"""Shortest plans on three pegs where only some moves are allowed."""

from __future__ import annotations

from bisect import bisect
from functools import cached_property, lru_cache
from itertools import accumulate, pairwise

from .._kernel.restricted import legs_of, lengths_of, next_move
from .._kernel.restricted_routes import aside, backwards, best_crossing, gathering_moves
from ..rules import Move
from .three_pegs import classic, single
from .tree import Plan, Tower, clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._basics import Allowed
    from .tree import Span

_CACHED_TRANSFERS = 8192  # The largest puzzle has 6,000, and a walk may meet them all.


@lru_cache(maxsize=_CACHED_TRANSFERS)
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
        return lengths_of(self.allowed)[self.source, self.target][self.discs]

    def children(self) -> Sequence[Tower]:
        return _children(self)

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        """Descend to the smallest transfer that has all these moves. If that is this, split it."""
        count = stop - start
        transfer, first = self._smallest_containing(start, count)
        if transfer.discs == self.discs:
            return clip(self.children(), start, stop)
        return iter([(transfer, first, first + count)])

    def _smallest_containing(self, first: int, count: int) -> tuple[Tower, int]:
        """Return the smallest transfer that has some moves, and the first one's index in it."""
        pair = self.source, self.target
        legs = legs_of(self.allowed)[pair]
        for discs in range(self.discs, 0, -1):
            k = first
            for leg in legs:
                length = leg.lengths[discs - 1]
                if k > length:  # Skip this trip, and the largest disc's move after it.
                    k -= length + 1
                    continue
                if k + count > length:  # The moves go past the end of this trip.
                    return plan_transfer(self.allowed, discs, *pair), first
                pair = leg.trip
                legs = leg.legs
                first = k
                break
        raise IndexError(first)

    def move(self, k: int) -> Move:
        return Move(*next_move(self.discs, (self.source, self.target), self.allowed, k, None))

    def advance(self, places: bytearray, k: int) -> None:
        next_move(self.discs, (self.source, self.target), self.allowed, k, places)

    def locate(self, places: bytes) -> int:
        # This assumes that `places` is on this transfer, which the caller verifies.
        legs = legs_of(self.allowed)[self.source, self.target]
        k = 0
        for smaller in reversed(range(self.discs)):
            for leg in legs:
                if leg.largest_on == places[smaller]:
                    legs = leg.legs
                    break
                k += leg.lengths[smaller] + 1
        return k

    def without_pegs(self) -> Tower:
        return self  # The order of the discs depends on the pegs, so those must stay.


# A walk splits the same few transfers again and again.
@lru_cache(maxsize=_CACHED_TRANSFERS)
def _children(transfer: RestrictedTransfer) -> Sequence[Tower]:
    children = []
    for leg in legs_of(transfer.allowed)[transfer.source, transfer.target]:
        children.append(plan_transfer(transfer.allowed, transfer.discs - 1, *leg.trip))
        if leg.largest_on != leg.largest_to:
            children.append(single(transfer.discs, leg.largest_on, leg.largest_to))
    return children


class RestrictedRoute(Plan):
    """The shortest way from one position to another. Its children are made on first use.

    They are single moves, with a transfer of smaller discs between each and the next.
    """

    length = 0  # This replaces the property of `Plan`, so that `__init__` can set it.
    repeats_evenly = False

    def __init__(self, start: bytes, goal: bytes, allowed: Allowed) -> None:
        self._start = start
        self._goal = goal
        self._allowed = allowed
        self.length, self._crossing = best_crossing(start, goal, allowed)

    def children(self) -> Sequence[Tower]:
        return self._children

    @cached_property
    def _children(self) -> Sequence[Tower]:
        if not self._crossing:
            return []
        gathering = gathering_moves(self._crossing[0], self._start, self._allowed)
        undoing = gathering_moves(self._crossing[-1], self._goal, backwards(self._allowed))
        scattering = [Move(disc, target, source) for disc, source, target in reversed(undoing)]
        moves = gathering + self._crossing + scattering
        children: list[Tower] = [single(*moves[0])]
        for before, after in pairwise(moves):
            discs = min(before.disc, after.disc) - 1
            children.append(plan_transfer(self._allowed, discs, aside(before), aside(after)))
            children.append(single(*after))
        return children

    @cached_property
    def _offsets(self) -> list[int]:
        """The index of each child's first move."""
        return list(accumulate([child.length for child in self._children], initial=0))

    @cached_property
    def _crossing_index(self) -> int:
        """Which child is the largest disc's first move."""
        return self._children.index(single(*self._crossing[0]))

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        first = bisect(self._offsets, start) - 1
        last = bisect(self._offsets, stop - 1) - 1
        skipped = self._offsets[first]
        return clip(self._children[first : last + 1], start - skipped, stop - skipped)

    def advance(self, places: bytearray, k: int) -> tuple[Plan, int] | None:
        if k == self.length:
            places[:] = self._goal
            return None
        at = bisect(self._offsets, k) - 1
        child = self._children[at]
        # The discs that are larger than this child's have either not moved yet, or have finished.
        places[:] = self._start if at <= self._crossing_index else self._goal
        is_single_move = at % 2 == 0
        if is_single_move:  # All the smaller discs, of which there are `low`, are on the spare peg.
            spare = 6 - child.source - child.target
            places[: child.low] = bytes([spare]) * child.low
        else:  # A transfer starts where the move before it left the discs.
            before = self._children[at - 1]
            places[: before.low] = bytes([child.source]) * before.low
            before.finish(places)
        return child, k - self._offsets[at]

    def locate(self, places: bytes) -> int:
        # If `places` is on this route, which the caller verifies, its index is its distance.
        distance, _ = best_crossing(self._start, places, self._allowed)
        return distance
