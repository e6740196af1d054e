"""A board that takes legal moves."""

from __future__ import annotations

from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable
    from typing import Any


class Board:
    """A position that changes in place; `places` holds each disc's peg, smallest first."""

    def __init__(self, places: bytes, pegs: int) -> None:
        self.made = 0
        self._floor = floor = len(places) + 1
        self._top = dict.fromkeys(range(1, pegs + 1), floor)
        self._below = [floor] * floor
        for disc in range(len(places), 0, -1):
            self._below[disc], self._top[places[disc - 1]] = self._top[places[disc - 1]], disc

    def play(self, moves: Iterable[Any]) -> list[Any]:
        """Make moves while they are legal. Return the first that is not, in a list, or []."""
        top, below = self._top, self._below
        for move in moves:
            try:
                size = len(move)
                source, target = index(move[size - 2]), index(move[size - 1])
                disc, under = top[source], top[target]
                if disc >= under or not (size == 2 or (size == 3 and index(move[0]) == disc)):
                    return [move]
            except (TypeError, LookupError):
                return [move]
            top[source], below[disc], top[target] = below[disc], under, disc
            self.made += 1
        return []

    def places(self) -> bytes:
        """Return the position now."""
        places = bytearray(self._floor - 1)
        for peg, disc in self._top.items():
            while disc < self._floor:
                places[disc - 1], disc = peg, self._below[disc]
        return bytes(places)
