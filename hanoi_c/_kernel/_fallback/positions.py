"""One position: its legal moves, the position after a move, and its text.

`places` holds each disc's peg, smallest disc first. `allowed` has the only pairs of pegs that
a move may have, or is None.
"""

from __future__ import annotations

from operator import index

from ..._basics import Move, stacks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..._basics import Allowed


def _top_disc(places: bytes, peg: int) -> int:
    """Return the smallest disc on a peg. An empty one shows the floor, disc `discs + 1`."""
    return places.find(peg) + 1 or len(places) + 1


def legal_moves(places: bytes, pegs: int, allowed: Allowed | None) -> list[Move]:
    """Return the legal moves, sorted by source and then by target."""
    tops = [(peg, _top_disc(places, peg)) for peg in range(1, pegs + 1)]
    return [
        tuple.__new__(Move, (disc, source, target))
        for source, disc in tops
        for target, under in tops
        if disc < under and (allowed is None or (source, target) in allowed)
    ]


def places_after(places: bytes, pegs: int, allowed: Allowed | None, move: Any) -> bytes | None:
    """Return the places after a sequence of integers, or None if that is not a legal move."""
    size = len(move)
    if not 2 <= size <= 3:
        return None
    named_disc = index(move[0])
    source = index(move[size - 2])
    target = index(move[size - 1])
    if not (1 <= source <= pegs and 1 <= target <= pegs):
        return None
    if allowed is not None and (source, target) not in allowed:
        return None
    disc = _top_disc(places, source)
    if disc >= _top_disc(places, target) or (size == 3 and named_disc != disc):
        return None
    after = bytearray(places)
    after[disc - 1] = target
    return bytes(after)


def position_text(places: bytes, pegs: int) -> str:
    """Return the discs on each peg, bottom first, as in "[[3, 2], [1], []]"."""
    return str(stacks_of(places, pegs))
