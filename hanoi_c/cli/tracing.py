"""The calls of the htower recursion, as indented text."""

from __future__ import annotations

from functools import cache

from .._plans.three_pegs import classic

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from .._plans.tree import Tower


_STEPS = 4  # of a tall tower: its call, the first tower above it, its move and the second


def trace(discs: int, source: int, target: int, names: Sequence[str | int]) -> Iterator[str]:
    """Yield each call of htower, and between the two calls that it makes, its own move."""

    def steps(tower: Tower) -> Sequence[Tower | str]:
        indent = "  " * (discs - tower.discs)
        here, there = names[tower.source - 1], names[tower.target - 1]
        call = f"{indent}htower({tower.discs}, {here}, {there})\n"
        move = f"{indent}  disc {tower.discs}: {here} -> {there}\n"
        if tower.discs == 0:
            return [call]
        if tower.discs == 1:
            return [call, move]
        before, _, after = tower.children()
        return [call, before, move, after]

    @cache
    def whole(tower: Tower) -> str:
        return "".join(step if isinstance(step, str) else whole(step) for step in steps(tower))

    short = max(1, 15 - discs.bit_length())  # The text of so short a tower is a few hundred KB.
    # The stack holds towers and their next step but no text, for the indents would add up.
    stack: list[tuple[Tower, int]] = [(classic(discs, source, target), 0)]
    while stack:
        tower, i = stack.pop()
        if tower.discs <= short:
            yield whole(tower)
            continue
        if i + 1 < _STEPS:
            stack.append((tower, i + 1))
        step = steps(tower)[i]
        if isinstance(step, str):
            yield step
        else:
            stack.append((step, 0))
