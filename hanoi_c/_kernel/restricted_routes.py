"""Distances between positions on three pegs where only some moves are allowed.

On a shortest route the smaller discs gather in a tower, the largest disc that is out of place
crosses to its goal, and the smaller discs scatter again. Scattering is gathering played backwards.
A disc crosses directly, unless a detour by the third peg is shorter.
"""

from __future__ import annotations

from functools import cache

from .._basics import Move, largest_out_of_place, tower_peg
from .restricted import lengths_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .._basics import Allowed


def longest(allowed: Allowed, discs: int) -> int:
    """Return the greatest distance between two positions, which is that between two towers."""
    return max(lengths[discs] for lengths in lengths_of(allowed).values())


@cache
def backwards(allowed: Allowed) -> Allowed:
    """Return the rules under which a route can be played from its goal to its start."""
    return frozenset((target, source) for source, target in allowed)


def crossing_lengths(allowed: Allowed, disc: int, a: int, b: int) -> tuple[int, int]:
    """Count the moves while a disc goes from peg `a` to peg `b`, those of smaller discs included.

    The first count is for going directly, and the second for a detour by the third peg. A way
    that is not allowed gets a number that is larger than any distance.
    """
    c = 6 - a - b
    direct = detour = longest(allowed, disc) + 1
    if (a, b) in allowed:
        direct = 1
    if (a, c) in allowed and (c, b) in allowed:
        detour = 2 + lengths_of(allowed)[b, a][disc - 1]
    return direct, detour


@cache
def costs_of(allowed: Allowed, disc: int) -> dict[int, tuple[int, ...]]:
    """Return what it costs to add a disc to a tower that the smaller discs have formed.

    Each peg `a` that the disc may be on maps to a tuple, which is flat for `to_towers`' speed:

        (b, c, direct_to_b, detour_to_b, direct_to_c, detour_to_c)

    `direct_to_b` counts the moves to a whole tower on `b`, starting with the smaller discs on `c`.
    `detour_to_b` starts with them on `b`. For the last two, swap `b` and `c`.
    """
    lengths = lengths_of(allowed)

    def onto(a: int, b: int, c: int) -> tuple[int, int]:
        direct, detour = crossing_lengths(allowed, disc, a, b)
        return direct + lengths[c, b][disc - 1], detour + lengths[a, b][disc - 1]

    rotations = (1, 2, 3), (2, 3, 1), (3, 1, 2)
    return {a: (b, c, *onto(a, b, c), *onto(a, c, b)) for a, b, c in rotations}


def to_towers(
    places: bytes, allowed: Allowed, detours: set[tuple[int, int]] | None = None
) -> list[int]:
    """Return the distance from a position to a tower on each peg, in a list indexed by peg.

    `detours`, if given, receives each disc and peg for which the disc's detour is the shorter way.
    """
    distances = [0, 0, 0, 0]
    if detours is None and (source := tower_peg(places)):  # These are known without the loop.
        for target in {1, 2, 3} - {source}:
            distances[target] = lengths_of(allowed)[source, target][len(places)]
        return distances
    for disc, place in enumerate(places, 1):
        b, c, direct_to_b, detour_to_b, direct_to_c, detour_to_c = costs_of(allowed, disc)[place]
        on_b = distances[b]
        on_c = distances[c]
        distances[b] = on_c + direct_to_b
        distances[c] = on_b + direct_to_c
        if on_b + detour_to_b < distances[b]:
            distances[b] = on_b + detour_to_b
            if detours is not None:
                detours.add((disc, b))
        if on_c + detour_to_c < distances[c]:
            distances[c] = on_c + detour_to_c
            if detours is not None:
                detours.add((disc, c))
    return distances


def best_crossing(start: bytes, goal: bytes, allowed: Allowed) -> tuple[int, list[Move]]:
    """Return a shortest route's length, and the moves of the largest disc that is out of place."""
    disc = largest_out_of_place(start, goal)
    if not disc:
        return 0, []
    a = start[disc - 1]
    b = goal[disc - 1]
    c = 6 - a - b
    gather = to_towers(start[: disc - 1], allowed)
    scatter = to_towers(goal[: disc - 1], backwards(allowed))
    direct, detour = crossing_lengths(allowed, disc, a, b)
    direct += gather[c] + scatter[c]
    detour += gather[b] + scatter[a]
    return min(direct, detour), _crossing(disc, a, b, is_detour=detour < direct)


def gathering_moves(move: Move, places: bytes, allowed: Allowed) -> list[Move]:
    """Return the crossings that gather the smaller discs out of a move's way, in order.

    After each of these moves, the discs that are smaller than its own make a transfer. They
    are found from the largest disc down, since each one's first move decides where the rest gather.
    """
    detours: set[tuple[int, int]] = set()
    to_towers(places[: move.disc - 1], allowed, detours)
    last_first: list[Move] = []
    peg = aside(move)
    for disc in range(move.disc - 1, 0, -1):
        place = places[disc - 1]
        if place != peg:
            crossing = _crossing(disc, place, peg, is_detour=(disc, peg) in detours)
            last_first += reversed(crossing)
            peg = aside(crossing[0])
    return last_first[::-1]


def aside(move: Move) -> int:
    """Return the peg that holds all the smaller discs during a move."""
    return 6 - move.source - move.target


def _crossing(disc: int, source: int, target: int, is_detour: bool) -> list[Move]:
    if is_detour:
        spare = 6 - source - target
        return [Move(disc, source, spare), Move(disc, spare, target)]
    return [Move(disc, source, target)]
