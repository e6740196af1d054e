"""A tower's transfer on three pegs where only some moves are allowed, by A. Sapir's method.

This module uses Python's integers. src/restricted.pxi is its twin for lengths under 2**64.
"""

from __future__ import annotations

from functools import cache

from .._basics import ALL_PAIRS, MAX_RESTRICTED_DISCS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._basics import Allowed, Pair


class Leg:
    """A part of a transfer: the smaller discs make a `trip`, while the largest stays on one peg.

    Attributes:
        trip: The smaller discs' source and target.
        largest_on: The largest disc's peg during the trip.
        largest_to: The peg that it moves to afterwards. After the last leg, it is already there.
        lengths: The number of moves in the trip, by the number of discs that make it.
        legs: The trip's own legs.
    """

    __slots__ = ("largest_on", "largest_to", "legs", "lengths", "trip")

    def __init__(
        self, trip: Pair, largest_on: int, largest_to: int, lengths: list[int], legs: list[Leg]
    ) -> None:
        self.trip = trip
        self.largest_on = largest_on
        self.largest_to = largest_to
        self.lengths = lengths
        self.legs = legs


def _itinerary(allowed: Allowed, a: int, b: int) -> list[tuple[Pair, int, int]]:
    """Return the trip, `largest_on` and `largest_to` of each leg from peg `a` to peg `b`."""
    c = 6 - a - b
    if (a, b) in allowed:
        return [((a, c), a, b), ((c, b), b, b)]
    return [((a, b), a, c), ((b, a), c, b), ((a, b), b, b)]


@cache
def lengths_of(allowed: Allowed) -> dict[Pair, list[int]]:
    """Return the number of moves in each transfer, by its pair of pegs and then by its discs."""
    lengths = {pair: [0] for pair in ALL_PAIRS}
    itineraries = {pair: _itinerary(allowed, *pair) for pair in ALL_PAIRS}
    for smaller in range(MAX_RESTRICTED_DISCS):
        for pair, itinerary in itineraries.items():
            length = len(itinerary) - 1  # the largest disc's moves
            for trip, _, _ in itinerary:
                length += lengths[trip][smaller]
            lengths[pair].append(length)
    return lengths


@cache
def legs_of(allowed: Allowed) -> dict[Pair, list[Leg]]:
    """Return the legs of the transfer between each pair of pegs."""
    lengths = lengths_of(allowed)
    legs: dict[Pair, list[Leg]] = {pair: [] for pair in ALL_PAIRS}
    for pair in ALL_PAIRS:
        for trip, largest_on, largest_to in _itinerary(allowed, *pair):
            legs[pair].append(Leg(trip, largest_on, largest_to, lengths[trip], legs[trip]))
    return legs


def next_move(
    discs: int, pair: Pair, allowed: Allowed, k: int, places: bytearray | memoryview | None
) -> tuple[int, int, int]:
    """Return the disc, source and target of the move that follows the first `k` of a transfer.

    The discs' pegs before that move go into `places`, if given. After the last move, the result
    is the largest disc, with its peg as both source and target. `discs` must be at least 1.
    """
    legs = legs_of(allowed)[pair]
    for smaller in reversed(range(discs)):  # the number of discs smaller than the current one
        for leg in legs:
            length = leg.lengths[smaller]
            if k > length:  # Skip this trip, and the current disc's move after it.
                k -= length + 1
                continue
            if places is not None:
                places[smaller] = leg.largest_on
            if k < length:  # The move is a part of the smaller discs' trip.
                legs = leg.legs
                break
            # The trip has just ended, so the current disc moves next.
            if places is not None:
                _, aside = leg.trip
                places[:smaller] = bytes([aside]) * smaller
            return smaller + 1, leg.largest_on, leg.largest_to
    raise IndexError(k)
