"""Frame-Stewart plans, for four pegs and more."""

from __future__ import annotations

from itertools import starmap

from .._kernel.towers import discs_to_park, moves_of
from .three_pegs import Transfer
from .tree import Tower, clip

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .tree import Span


def plan_tower(low: int, discs: int, source: int, target: int, spares: bytes) -> Tower:
    """Return the plan that moves a tower with the help of `spares`."""
    if len(spares) >= discs:  # A tower has a use for one fewer than its discs.
        spares = spares[: max(discs - 1, 0)]
    kind = FrameStewart if len(spares) > 1 else Transfer
    return kind(low, discs, source, target, spares)


class FrameStewart(Tower):
    """Park a part of the tower on each spare peg but one, move the rest, and bring them back."""

    __slots__ = ()
    repeats_evenly = False

    @property
    def length(self) -> int:
        return moves_of(self.discs, len(self.spares))

    def children(self) -> Sequence[Tower]:
        return list(self.parts(0))

    def split(self, start: int, stop: int, bits: int) -> Iterator[Span]:
        return clip(self.parts(bits), start, stop)

    def parts(self, bits: int) -> Iterator[Tower]:
        """Yield the parts, and park no more once the rest takes under 2**bits moves."""
        low, discs, source, target, spares, _ = self
        source_as_spare, target_as_spare = bytes([source]), bytes([target])
        waiting = []
        while len(spares) > 1 and discs > 2:
            parked = discs_to_park(discs, len(spares))
            park, spares = spares[0], spares[1:]
            # With the other end first among the spares, few orders of pegs ever occur.
            yield plan_tower(low, parked, source, park, target_as_spare + spares)
            waiting.append((low, parked, park, target, source_as_spare + spares))
            low, discs = low + parked, discs - parked
            if bits and moves_of(discs, len(spares)).bit_length() <= bits:
                break
        yield plan_tower(low, discs, source, target, spares)
        yield from starmap(plan_tower, reversed(waiting))

    def locate(self, places: bytes) -> int:
        def rests(tower: Tower, peg: int) -> bool:
            return places.count(peg, tower.low, tower.low + tower.discs) == tower.discs

        tower: Tower = self
        before = 0
        while isinstance(tower, FrameStewart):
            # Search outwards from the largest discs, past those not begun or past those done.
            children = tower.children()
            i = middle = len(children) // 2
            while i > 0 and rests(children[i], tower.source):
                i -= 1
            while middle <= i < len(children) - 1 and rests(children[i], tower.target):
                i += 1
            before += sum(child.length for child in children[:i])
            tower = children[i]
        return before + tower.locate(places)
