"""Sums over a window's moves, of a weight that goes by their discs or by their pegs.

The work follows the height of the plan's tree, not the number of its distinct moves.
"""

from __future__ import annotations

from bisect import bisect
from heapq import heappop, heappush
from operator import add

from .._kernel.restricted import lengths_of
from .._kernel.towers import discs_to_park
from .three_pegs import Transfer
from .tree import Tower
from .walks import is_unrestricted_tower, tally

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from .tree import Plan, Window


def by_discs(window: Window, rises: Mapping[int, int]) -> int:
    """Add up, for each move, the `rises` of all the discs below its own. They are in order."""
    discs = list(rises)

    def weight(plan: Plan, start: int, stop: int) -> int:
        assert isinstance(plan, Tower)
        below = discs[: bisect(discs, plan.low + plan.discs - 1)]
        if plan.allowed is not None:
            # `tally` gives only whole transfers. In one, the n largest discs make as many moves
            # as a transfer of n discs has.
            lengths = lengths_of(plan.allowed)[plan.source, plan.target]
            return sum(rises[disc] * lengths[plan.discs - disc] for disc in below)
        # In a transfer, one move in 2**h is of a disc that is not among its h smallest.
        heights = [max(disc - plan.low, 0) for disc in below]
        return sum(
            rises[disc] * ((stop >> height) - (start >> height))
            for disc, height in zip(below, heights, strict=True)
        )

    def has_closed_form(plan: Plan) -> bool:
        if not isinstance(plan, Tower):
            return False
        has_no_rise = bisect(discs, plan.low) == bisect(discs, plan.low + plan.discs - 1)
        return has_no_rise or type(plan) is Transfer or plan.allowed is not None

    if not (rises and window.length):
        return 0
    if spans := window.plan.as_transfers(window.start, window.stop):
        return sum(weight(*span) for span in spans)
    plans = tally(window, has_closed_form, pegs_matter=False)
    return sum(times * weight(plan, 0, plan.length) for plan, times in plans)


def by_pegs(window: Window, as_source: Sequence[int], as_target: Sequence[int]) -> int:
    """Add up, for each move, the weights that its two pegs have in these two lists."""
    total, departures = 0, _Departures()
    for tower, times in tally(window, is_unrestricted_tower):
        assert isinstance(tower, Tower)
        # A peg is reached as often as it is left, but for the discs that it gains or loses.
        total += times * tower.discs * (as_target[tower.target] - as_target[tower.source])
        pegs = tower.source, tower.target, *tower.spares
        departures.add(tower.discs, [times * (as_source[peg] + as_target[peg]) for peg in pegs])
    return total + departures.total()


class _Departures:
    """Weighs each move of some towers by the peg that it leaves.

    Towers of one height with equally many pegs move alike, so their weights add up role by role:
    the source, the target, and each spare. The tallest hands its weights down to its three parts.
    """

    def __init__(self) -> None:
        self._weights: dict[tuple[int, int], list[int]] = {}  # by discs and pegs
        self._tallest_first: list[tuple[int, int]] = []  # a heap
        self._total = 0

    def add(self, discs: int, weights: list[int]) -> None:
        """Count a tower whose pegs have these weights."""
        if discs <= 1 or len(weights) <= 3:
            self._total += _on_three_pegs(discs, *weights[:3])
        elif earlier := self._weights.get((discs, len(weights))):
            earlier[:] = map(add, earlier, weights)
        else:
            self._weights[discs, len(weights)] = weights
            heappush(self._tallest_first, (-discs, len(weights)))

    def total(self) -> int:
        """Return the weight of all the moves."""
        while self._tallest_first:
            negated, pegs = heappop(self._tallest_first)
            discs = -negated
            source, target, park, *others = self._weights.pop((discs, pegs))
            parked = discs_to_park(discs, pegs - 2)
            self.add(parked, [source, park, target, *others])
            self.add(discs - parked, [source, target, *others])
            self.add(parked, [park, target, source, *others])
        return self._total


def _on_three_pegs(discs: int, source: int, target: int, spare: int = 0) -> int:
    """A third of the moves leave the spare, and `discs` more leave the source than the target."""
    moves = (1 << discs) - 1
    from_spare = (moves + 1) // 3
    from_target = (moves - from_spare - discs) >> 1
    return source * (from_target + discs) + target * from_target + spare * from_spare
