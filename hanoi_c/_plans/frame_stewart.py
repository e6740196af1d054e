"""Frame-Stewart plans, for four pegs and more."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import comb

from ..rules import MAX_DISCS
from .three_pegs import Transfer
from .tree import Tower


def plan_tower(low: int, discs: int, source: int, target: int, spares: bytes) -> Tower:
    """Return the plan that moves a tower with the help of `spares`."""
    if len(spares) >= discs:  # A tower has a use for one fewer than its discs.
        spares = spares[: max(discs - 1, 0)]
    kind = FrameStewart if len(spares) > 1 else Transfer
    return kind(low, discs, source, target, spares)


class FrameStewart(Tower):
    """Park a part of the tower on each spare peg but one, move the rest, and bring them back."""

    __slots__ = ()

    @property
    def length(self) -> int:
        tallest, moves = _ranks(len(self.spares))
        rank = bisect(tallest, self.discs) - 1
        further_discs = self.discs - tallest[rank]  # Each of these moves 2**rank times.
        return moves[rank] + (further_discs << rank)

    def children(self) -> Sequence[Tower]:
        low, discs, source, target, spares = self
        source_as_spare, target_as_spare = bytes([source]), bytes([target])
        out, back = [], []
        while len(spares) > 1 and discs > 2:
            tallest, _ = _ranks(len(spares))
            rank = bisect(tallest, discs) - 1
            parked = min(tallest[rank], discs - tallest[rank] + tallest[rank - 1])
            park, spares = spares[0], spares[1:]
            # With the other end first among the spares, few orders of pegs ever occur.
            out.append(plan_tower(low, parked, source, park, target_as_spare + spares))
            back.append(plan_tower(low, parked, park, target, source_as_spare + spares))
            low, discs = low + parked, discs - parked
        return [*out, plan_tower(low, discs, source, target, spares), *reversed(back)]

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


@cache
def _ranks(spares: int) -> tuple[list[int], list[int]]:
    """For each rank r: the tallest tower in which no disc moves 2**r times, and all its moves."""
    tallest, moves = [0], [0]
    while tallest[-1] <= MAX_DISCS:
        rank = len(tallest) - 1
        added = comb(rank + spares - 1, spares - 1)
        tallest.append(tallest[-1] + added)
        moves.append(moves[-1] + (added << rank))
    return tallest, moves
