"""All the moves of a tower on many pegs. As in htower, a call that comes again is copied."""

from __future__ import annotations

from itertools import repeat, starmap

from ..towers import discs_to_park

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from ..._basics import Allowed, Move

    # low, discs, source, target, spares, allowed
    Tower = tuple[int, int, int, int, bytes, Allowed | None]


class _Walk:
    """A tower's moves: for each, `order` has its index in `made`, where a copy adds nothing."""

    def __init__(self, tower: Tower) -> None:
        low, discs, source, target, self._spares, _ = tower
        self.made: list[tuple[int, int, int]] = []
        self.order: list[int] = []
        self._written: dict[tuple[int, ...], slice] = {}
        self._write(low, discs, source, target, self._spares[0], len(self._spares))

    def _write(self, low: int, discs: int, source: int, target: int, park: int, left: int) -> None:
        """Move a tower with `left` spare pegs: `park`, and the last of the whole tower's."""
        made, order = self.made, self.order
        if discs == 1:
            order.append(len(made))
            made.append((low + 1, source, target))
            return
        # Within one tower, a part's discs tell which other spares it has.
        key, at = (low, discs, source, target, park), len(order)
        if earlier := self._written.get(key):
            order += order[earlier]
            return
        if discs <= left + 1:  # Each disc but the largest has a spare peg to itself.
            first, back = len(made), []
            for disc in range(low + 1, low + discs):
                made.append((disc, source, park))
                back.append((disc, park, target))
                left -= 1
                park = self._spares[-left]
            made.append((low + discs, source, target))
            made += back[::-1]
            order += range(first, len(made))
        else:
            parked, next_park = discs_to_park(discs, left), self._spares[1 - left]
            self._write(low, parked, source, park, target, left)
            self._write(low + parked, discs - parked, source, target, next_park, left - 1)
            self._write(low, parked, park, target, source, left)
        self._written[key] = slice(at, len(order))


def write_tower(tower: Tower, line: Callable[[int, int, int], bytes]) -> bytes:
    """Join `line(disc, source, target)` for each move of an unrestricted tower with a spare peg."""
    walk = _Walk(tower)
    lines = list(starmap(line, walk.made))
    return b"".join([lines[i] for i in walk.order])


def list_tower(
    tower: Tower, kind: type[Move], names: tuple[str | int, ...]
) -> tuple[tuple[Move, ...], int]:
    """Return such a tower's moves with `names[peg]` for each peg, and how many objects they are."""
    walk = _Walk(tower)
    fields = [(disc, names[source], names[target]) for disc, source, target in walk.made]
    moves = list(map(tuple.__new__, repeat(kind), fields))
    return tuple([moves[i] for i in walk.order]), len(moves)
