"""A tower's transfer on three pegs where only some moves are allowed, by A. Sapir's method.

This module uses Python's integers. src/restricted.pxi is its twin for lengths under 2**64.
"""

from __future__ import annotations

from collections import namedtuple
from functools import cache
from itertools import permutations

TYPE_CHECKING = False
if TYPE_CHECKING:
    Pair = tuple[int, int]  # a source and a target
    Allowed = frozenset[Pair]

MOST_DISCS = 1000
ALL_PAIRS = frozenset(permutations((1, 2, 3), 2))


class Leg(namedtuple("Leg", "trip largest_on")):
    """A part of a transfer: the smaller discs make a `trip`, while the largest stays on one peg.

    Between one leg and the next, the largest disc moves.
    """

    __slots__ = ()
    trip: Pair
    largest_on: int


@cache
def legs_of(allowed: Allowed) -> dict[Pair, list[Leg]]:
    """Return the legs of the transfer between each pair of pegs."""
    legs = {}
    for a, b in ALL_PAIRS:
        c = 6 - a - b
        if (a, b) in allowed:
            legs[a, b] = [Leg((a, c), a), Leg((c, b), b)]
        else:
            legs[a, b] = [Leg((a, b), a), Leg((b, a), c), Leg((a, b), b)]
    return legs


@cache
def lengths_of(allowed: Allowed) -> list[dict[Pair, int]]:
    """Return the number of moves in each transfer, by its discs and then by its pair of pegs."""
    lengths = [dict.fromkeys(ALL_PAIRS, 0)]
    for _ in range(MOST_DISCS):
        smaller = lengths[-1]
        larger = {}
        for pair, legs in legs_of(allowed).items():
            length = len(legs) - 1  # the largest disc's moves
            for leg in legs:
                length += smaller[leg.trip]
            larger[pair] = length
        lengths.append(larger)
    return lengths


def next_move(
    discs: int, pair: Pair, allowed: Allowed, k: int, places: bytearray | memoryview | None
) -> tuple[int, int, int]:
    """Return the disc, source and target of the move that follows the first `k` of a transfer.

    The discs' pegs before that move go into `places`, if given. After the last move, the target
    is 0. `discs` must be at least 1.
    """
    legs = legs_of(allowed)
    lengths = lengths_of(allowed)
    for disc in range(discs, 0, -1):
        smaller = lengths[disc - 1]
        for leg in legs[pair]:
            length = smaller[leg.trip]
            if k <= length:
                break
            k -= length + 1
        pair = leg.trip
        if places is not None:
            places[disc - 1] = leg.largest_on
        if k == length:  # The smaller discs have ended their trip, so this one is next.
            break
    _, aside = pair
    if places is not None:
        places[: disc - 1] = bytes([aside]) * (disc - 1)
    target = leg.largest_on ^ aside  # This is the third peg if they differ, and 0 if they do not.
    return disc, leg.largest_on, target
