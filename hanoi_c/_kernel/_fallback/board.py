"""A board that takes legal moves."""

from __future__ import annotations

from ..._basics import Move
from ..._text.npy import row_struct

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_EXACT_TYPES = {int, str, type(None)}  # 1.0 and True equal 1 as keys, but are no pegs.


def key_of_item(item: Any) -> Any:
    """Return a hashable key that only items with the same meaning share, or None."""
    kind = type(item)
    if kind is str:
        return item
    if kind is tuple or kind is Move or kind is list:
        return tuple(item) if _EXACT_TYPES.issuperset(map(type, item)) else None
    if kind is dict:
        cells = [cell for name_and_value in item.items() for cell in name_and_value]
        return (dict, *cells) if _EXACT_TYPES.issuperset(map(type, cells)) else None
    return None


def _is_row_of_integers(key: Any) -> bool:
    if type(key) is not tuple or not 2 <= len(key) <= 3:
        return False
    return type(key[0]) is type(key[1]) is type(key[-1]) is int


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

    def play_items(
        self, items: Iterable[Any], known: dict[Any, tuple[int, ...]], takes_integers: bool
    ) -> list[Any]:
        """Play items while they are known and legal. Return [the first other], or [].

        `known` has moves by `key_of_item`. With `takes_integers`, a row of integers is its move.
        """
        unplayed = []

        def moves() -> Iterator[tuple[int, ...]]:
            for item in items:
                unplayed.append(item)
                key = key_of_item(item)
                move = key if takes_integers and _is_row_of_integers(key) else known.get(key)
                if move is None:
                    return
                yield move
                unplayed.pop()  # The board has taken it, or it would not ask for the next.

        self.play(moves())
        return unplayed

    def play_rows(
        self,
        rows: bytes,
        at: int,
        width: int,
        columns: int,
        is_signed: bool,
        pegs: bytes,
        disc_shift: int,
    ) -> int:
        """Play rows of little-endian integers from `rows[at]` on; return where that ends.

        A peg is `pegs[number]`, and a disc is its number and `disc_shift`.
        """
        layout = row_struct(f"<{'i' if is_signed else 'u'}{width}", columns)

        def moves() -> Iterator[tuple[int, ...]]:
            for row in layout.iter_unpack(memoryview(rows)[at:]):
                source, target = row[-2:]
                if min(row) < 0 or source >= len(pegs) or target >= len(pegs):
                    return
                if columns == 3:
                    yield row[0] + disc_shift, pegs[source], pegs[target]
                else:
                    yield pegs[source], pegs[target]

        before = self.listed
        self.play(moves())
        return at + (self.listed - before) * width * columns

    def places(self) -> bytes:
        """Return the position now."""
        places = bytearray(self._floor - 1)
        for peg, disc in self._top.items():
            while disc < self._floor:
                places[disc - 1], disc = peg, self._below[disc]
        return bytes(places)
