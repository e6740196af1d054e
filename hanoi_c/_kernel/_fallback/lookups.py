"""Many moves or positions at once, from a chain of towers.

A span is a tower of under 2**64 moves, with the start and the stop of those that are in the chain.
The chain's first move has the index `first`, and comes after the position `origin`.

Arrays are C-contiguous, aligned and in native byte order. Positions are int16. NumPy is optional
and slow to load, so it is imported where it is used.
"""

from __future__ import annotations

from functools import cache
from itertools import accumulate

from ..restricted import next_move
from ..towers import discs_to_park, moves_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import Any

    from numpy.typing import NDArray

    from ..._basics import Allowed, Pair
    from .frame_stewart import Tower

    Array = NDArray[Any]
    Span = tuple[Tower, int, int]


def moves_at(spans: Sequence[Span], first: int, indexes: Array, moves: Array) -> None:
    """Fill each row of `moves` with the chain's move at one of the uint64 `indexes`."""
    import numpy

    for tower, rows, ks in _by_tower(spans, first, indexes):
        low, discs, source, target, spare, ks = _on_three_pegs(tower, ks, None)
        lowest_bit = (ks + 1) & ~ks  # of the move's number; it names the disc,
        height = numpy.frexp(lowest_bit)[1]
        turn = (ks // lowest_bit // 2 % 3).astype(int)  # and those above count its earlier moves.
        # Each disc circles the other way round than the next larger one.
        way = 1 + (discs - height) % 2
        leaves = numpy.choose(turn * way % 3, (source, target, spare))
        reaches = numpy.choose((turn + 1) * way % 3, (source, target, spare))
        moves[rows] = numpy.stack([low + height, leaves, reaches], axis=1)


def positions_at(
    spans: Sequence[Span], first: int, origin: bytes, counts: Array, positions: Array
) -> None:
    """Fill each row of `positions` with the places after one of the uint64 `counts` of moves."""
    import numpy

    before = numpy.frombuffer(origin, numpy.uint8).copy()
    for tower, rows, ks in _by_tower(spans, first, counts):
        places = numpy.tile(before, (len(ks), 1))
        low, discs, source, target, spare, ks = _on_three_pegs(tower, ks, places)
        a, b, c = (numpy.asarray(peg, numpy.uint8) for peg in (source, target, spare))
        firsts = numpy.arange(len(ks)) * len(origin) + low
        for height in range(numpy.max(discs, initial=0), 0, -1):
            # A bit tells whether its disc has made its move. A lower tower waits for its turn.
            moved, due = (ks >> (height - 1) & 1).astype(bool), height <= discs
            here = numpy.where(moved, b, a)
            places.reshape(-1)[firsts[due] + height - 1] = here[due]
            a, b, c = (
                numpy.where(moved, c, a),
                numpy.where(due & ~moved, c, b),
                numpy.where(due, numpy.where(moved, a, b), c),
            )
        positions[rows] = places
        low, discs, _, target, _, _ = tower
        before[low : low + discs] = target


def follow(moves: Array, positions: Array) -> None:
    """Fill in the rows of `positions` after the first, each with one more of `moves` made."""
    import numpy

    places = bytearray(positions[0].tolist())
    rows = bytearray()
    for disc, target in zip(moves[:, 0].tolist(), moves[:, 2].tolist(), strict=True):
        places[disc - 1] = target
        rows += places
    positions[1:] = numpy.frombuffer(rows, numpy.uint8).reshape(len(moves), len(places))


def _by_tower(spans: Sequence[Span], first: int, ks: Array) -> Iterator[tuple[Tower, Array, Array]]:
    """Yield each tower, which of the chain's indexes are in it, and what they are there."""
    import numpy

    firsts = list(accumulate((stop - start for _, start, stop in spans[:-1]), initial=first))
    links = numpy.array(firsts, numpy.uint64).searchsorted(ks, side="right") - 1
    for link, (tower, start, _) in enumerate(spans):
        rows = numpy.flatnonzero(links == link)
        yield tower, rows, ks[rows] - numpy.uint64(firsts[link]) + numpy.uint64(start)


def _on_three_pegs(tower: Tower, ks: Array, places: Array | None) -> tuple[Any, ...]:
    """For each index, narrow a tower to the classic transfer that has it, or ends the tower.

    Return their low, discs, source, target, spare and index. Other discs go into `places`.
    """
    import numpy

    low, discs, source, target, spares, allowed = tower
    if allowed is not None and len(ks):
        return _next_moves(discs, (source, target), allowed, ks, places)
    if len(spares) <= 1 or not len(ks):
        return low, discs, source, target, spares[0] if spares else 0, ks

    @cache
    def split(discs: int, spares: int) -> tuple[int, int, int]:
        """Return the discs that park, and the moves made once they have, and as they return."""
        parked = discs_to_park(discs, spares)
        parking = moves_of(parked, spares)
        return parked, parking, moves_of(discs, spares) - parking

    transfers, indexes = [], []
    for row, k in enumerate(ks.tolist()):
        low, discs, source, target, spares, _ = tower
        park, left = spares[0], len(spares)
        while left > 1 and discs > 1:
            parked, parking, returning = split(discs, left)
            if k < parking:
                lowest, resting, peg = low + parked, discs - parked, source
                discs, target, park = parked, park, target
            elif k < returning:
                lowest, resting, peg = low, parked, park
                k, left = k - parking, left - 1
                low, discs, park = low + parked, discs - parked, spares[-left]
            else:
                lowest, resting, peg = low + parked, discs - parked, target
                k, discs, source, park = k - returning, parked, park, source
            if places is not None:
                places[row, lowest : lowest + resting] = peg
        transfers.append((low, discs, source, target, park))
        indexes.append(k)
    return *numpy.array(transfers).T, numpy.array(indexes, numpy.uint64)


def _next_moves(
    discs: int, pair: Pair, allowed: Allowed, ks: Array, places: Array | None
) -> tuple[Any, ...]:
    """Do the same for a restricted transfer, in which only a single move is a classic one."""
    import numpy

    moves = []
    for row, k in enumerate(ks.tolist()):
        position = None if places is None else places[row].data
        moves.append(next_move(discs, pair, allowed, k, position))
    disc, source, target = numpy.array(moves).T
    return disc - 1, 1, source, target, 0, numpy.zeros_like(ks)
