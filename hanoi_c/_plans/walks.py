"""Questions about a window of any plan, answered over its tree. None of them recurses."""

from __future__ import annotations

from collections import Counter, defaultdict
from itertools import chain

from .three_pegs import Transfer
from .tree import Tower

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TypeGuard

    from ..rules import Move
    from .tree import Plan, Window


def position(window: Window, origin: bytes, k: int) -> bytes:
    """Return the places after `k` of a window's moves, where its plan starts from `origin`."""
    places = bytearray(origin)
    plan, k = window.plan, window.start + k
    while owed := plan.advance(places, k):
        plan, k = owed
    return bytes(places)


def locate(window: Window, origin: bytes, places: bytes) -> int | None:
    """Return the `k` whose `position` is `places`, or None."""
    k = window.plan.locate(places) - window.start
    if 0 <= k <= window.length and position(window, origin, k) == places:
        return k
    return None


def cover(window: Window, bits: int) -> Iterator[Plan]:
    """Yield, in order, the largest whole plans of under 2**bits moves that make up a window."""
    limit = 1 << bits
    stack = [window.spans()]
    while stack:
        for plan, start, stop in stack[-1]:
            if stop < limit and stop - start == plan.length:
                yield plan
            else:
                stack.append(plan.split(start, stop, bits))
                break
        else:
            stack.pop()


def whole_towers(window: Window, bits: int) -> Iterable[Tower]:
    """Return the plans of `cover`, with each one that is not a tower replaced by its towers."""
    plan = window.plan
    if window.length == plan.length and window.length < 1 << bits:
        return plan.towers()  # The same result, without the cost of starting a walk.
    return chain.from_iterable(part.towers() for part in cover(window, bits))


def towers_of(window: Window, bits: int) -> Iterator[tuple[Tower, int, int]]:
    """Divide a window's moves, in order, among the largest towers of under 2**bits moves."""
    stack = [window.spans()]
    while stack:
        for plan, start, stop in stack[-1]:
            if start == stop:
                continue
            if isinstance(plan, Tower) and plan.length.bit_length() <= bits:
                yield plan, start, stop
            else:
                stack.append(plan.split(start, stop, bits))
                break
        else:
            stack.pop()


def tally(
    window: Window, small: Callable[[Plan], bool], pegs_matter: bool = True, bits: int = 0
) -> Iterator[tuple[Plan, int]]:
    """Break a window into whole plans that are `small`, and yield each with how often it occurs.

    Equal towers are split together, tallest first, so the work follows the number of distinct
    ones. A plan may be yielded more than once, and single moves must count as small. If small
    is under 2**bits moves, the plans are those of `cover`.
    """
    towers: defaultdict[int, Counter[Tower]] = defaultdict(Counter)
    uneven = [window.spans()]
    while uneven:
        for plan, start, stop in uneven.pop():
            whole = stop - start == plan.length
            if whole and small(plan):
                yield plan, 1
            elif whole and isinstance(plan, Tower):
                towers[plan.discs][plan if pegs_matter else plan.without_pegs()] += 1
            else:
                uneven.append(plan.split_coarsely(start, stop, bits))
    for discs in range(max(towers, default=0), 0, -1):
        for tower, times in towers.pop(discs, {}).items():
            for child in tower.parts(bits):
                if small(child):
                    yield child, times
                else:
                    towers[child.discs][child if pegs_matter else child.without_pegs()] += times


def is_unrestricted_tower(plan: Plan) -> TypeGuard[Tower]:
    """Return whether a plan is a tower that may move between any of its pegs."""
    return isinstance(plan, Tower) and plan.allowed is None


def is_flat(plan: Plan) -> bool:
    """Return whether a plan is a tower with a peg for each disc, so that no move comes twice."""
    return is_unrestricted_tower(plan) and 0 < plan.discs <= len(plan.spares) + 1


def count(window: Window, move: Move) -> int:
    """Return how often a move occurs in a window."""
    whole = window.plan
    if type(whole) is Transfer and not _lacks(whole, move):
        return whole.times(move, window.stop) - whole.times(move, window.start)
    plans = tally(window, lambda plan: type(plan) is Transfer or _lacks(plan, move))
    return sum(
        times * plan.times(move, plan.length)
        for plan, times in plans
        if type(plan) is Transfer and not _lacks(plan, move)
    )


def find(window: Window, move: Move) -> int | None:
    """Return how far into a window a move first occurs, or None."""
    searched: set[Plan] = set()
    passed = 0
    stack = [window.spans()]
    while stack:
        for plan, start, stop in stack[-1]:
            if plan in searched or _lacks(plan, move):
                pass
            elif type(plan) is Transfer:
                wait = plan.wait(move, start)
                if wait is not None and wait < stop - start:
                    return passed + wait
            else:
                if stop - start == plan.length:
                    searched.add(plan)
                stack.append(plan.split(start, stop, 0))
                break
            passed += stop - start
        else:
            stack.pop()
    return None


def _lacks(plan: Plan, move: Move) -> bool:
    """Return whether a plan is a tower without the move's disc."""
    return isinstance(plan, Tower) and not plan.low < move.disc <= plan.low + plan.discs
