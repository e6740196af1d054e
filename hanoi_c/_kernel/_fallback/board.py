"""A board that takes legal moves."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


class Board:
    """A position that changes in place; `places` holds each disc's peg, smallest first.

    `listed` counts the moves that it has taken, and `digest` is a hash of their pegs. `made`
    counts those that changed the position, and never exceeds `limit`. Once the board is `stopped`
    it takes any move, and only lists it. Three pegs may have `forbidden` (source, target) pairs.
    """

    def __init__(self, places: bytes, pegs: int, forbidden: Iterable[tuple[int, int]] = ()) -> None:
        self._forbidden = frozenset(forbidden)
        self.made = self.listed = self.digest = 0
        self.limit = 2**64 - 1
        self.stopped = False
        self._floor = floor = len(places) + 1
        self._top = dict.fromkeys(range(1, pegs + 1), floor)
        self._below = [floor] * floor
        for disc in range(len(places), 0, -1):
            self._below[disc], self._top[places[disc - 1]] = self._top[places[disc - 1]], disc

    def play(self, moves: Iterable[tuple[int, ...]]) -> list[tuple[int, ...]]:
        """Play (disc, source, target) or (source, target). Return [the first illegal], or []."""
        top, below = self._top, self._below
        for move in moves:
            source = move[-2]
            target = move[-1]
            if not self.stopped:
                if source not in top or target not in top or self.made == self.limit:
                    return [move]
                if self._forbidden and (source, target) in self._forbidden:
                    return [move]
                disc = top[source]
                under = top[target]
                if disc >= under or (len(move) == 3 and move[0] != disc):
                    return [move]
                top[source] = below[disc]
                below[disc] = under
                top[target] = disc
                self.made += 1
            self.listed += 1
            self.digest = (self.digest * 1000003 + source * 256 + target) & 0xFFFFFFFFFF
        return []

    def places(self) -> bytes:
        """Return the position now."""
        places = bytearray(self._floor - 1)
        for peg, disc in self._top.items():
            while disc < self._floor:
                places[disc - 1], disc = peg, self._below[disc]
        return bytes(places)
