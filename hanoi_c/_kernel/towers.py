"""Frame and Stewart's numbers, of any size. src/towers.pxi has those that fit in 64 bits."""

from bisect import bisect
from functools import cache
from math import comb

from .._basics import MAX_DISCS


def moves_of(discs: int, spares: int) -> int:
    """Return the number of moves in a tower's transfer."""
    if spares <= 1:
        return (1 << discs) - 1
    tallest, moves = _ranks(spares)
    rank = bisect(tallest, discs) - 1
    further_discs = discs - tallest[rank]  # Each of these moves 2**rank times.
    return moves[rank] + (further_discs << rank)


def discs_to_park(discs: int, spares: int) -> int:
    """Return how many of two or more discs wait on the first spare peg while the rest cross."""
    if spares == 1:
        return discs - 1
    tallest, _ = _ranks(spares)
    rank = bisect(tallest, discs) - 1
    return min(tallest[rank], discs - tallest[rank] + tallest[rank - 1])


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
