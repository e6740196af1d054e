"""Frame-Stewart plans, for four pegs and more."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Sequence
from functools import cache
from math import comb

from ..rules import MAX_DISCS
from .plans import Plan, Tower, Transfer


def tower(low: int, discs: int, source: int, target: int, spares: bytes) -> Tower:
    """Return the plan that moves a tower with the help of `spares`."""
    spares = spares[: max(discs - 1, 0)]  # A tower has no use for more.
    return (Spread if len(spares) > 1 else Transfer)((low, discs, source, target, spares))


class Spread(Tower):
    """Park a part of the tower on each spare peg but one, move the rest, and bring them back."""

    __slots__ = ()

    @property
    def length(self) -> int:
        discs = self[1]
        tallest, moves = _ranks(len(self[4]))
        rank = bisect(tallest, discs) - 1
        return moves[rank] + (discs - tallest[rank] << rank)

    def children(self) -> Sequence[Tower]:
        low, discs, source, target, spares = self
        out, back = [], []
        while len(spares) > 1 and discs > 2:
            tallest, _ = _ranks(len(spares))
            rank = bisect(tallest, discs) - 1
            parked = min(tallest[rank], discs - tallest[rank] + tallest[rank - 1])
            park, spares = spares[0], spares[1:]
            # With the other end first among the spares, few orders of pegs ever occur.
            out.append(tower(low, parked, source, park, bytes([target]) + spares))
            back.append(tower(low, parked, park, target, bytes([source]) + spares))
            low, discs = low + parked, discs - parked
        return [*out, tower(low, discs, source, target, spares), *reversed(back)]

    def locate(self, places: bytes) -> int:
        def rests(plan: Tower, peg: int) -> bool:
            return places.count(peg, plan[0], plan[0] + plan[1]) == plan[1]

        plan: Plan = self
        before = 0
        while isinstance(plan, Spread):
            # Search outwards from the largest discs, past those not begun or past those done.
            children = plan.children()
            i = middle = len(children) // 2
            while i > 0 and rests(children[i], plan[2]):
                i -= 1
            while middle <= i < len(children) - 1 and rests(children[i], plan[3]):
                i += 1
            before += sum(child.length for child in children[:i])
            plan = children[i]
        return before + plan.locate(places)


@cache
def _ranks(spares: int) -> tuple[list[int], list[int]]:
    """For each t: the tallest tower in which no disc moves 2**t times, and its moves in all."""
    tallest, moves = [0], [0]
    while tallest[-1] <= MAX_DISCS:
        rank = len(tallest) - 1
        added = comb(rank + spares - 1, spares - 1)
        tallest.append(tallest[-1] + added)
        moves.append(moves[-1] + (added << rank))
    return tallest, moves
