"""Four well-known programs, as data, and the trace of the recursion that they share."""

from __future__ import annotations

from collections import namedtuple
from functools import cache

from .._plans.plans import Tower, classic
from ..rules import MAX_DISCS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence
    from typing import BinaryIO

# For more discs than it `lists_up_to`, a program prints only the count.
Program = namedtuple("Program", "prompt target format lists_up_to", defaults=[MAX_DISCS])

PROGRAMS = {
    "htower": Program("Enter disc number: ", 2, "htower"),
    "korean": Program("구하려는 원반의 개수를 입력하세요 :", 3, "korean"),
    "boj11729": Program("", 3, "judge"),
    "boj1914": Program("", 3, "judge", lists_up_to=20),
}


def read_discs(file: BinaryIO) -> int:
    """Read the first word of the input, as scanf would."""
    while line := file.readline(4096):
        if words := line.decode("utf-8-sig", "replace").split():
            try:
                return int(words[0])
            except ValueError:
                raise ValueError(f"expected the number of discs, not {words[0][:40]!r}") from None
    raise ValueError("expected the number of discs on standard input")


def trace(discs: int, source: int, target: int, names: Sequence[str | int]) -> Iterator[str]:
    """Yield each call of htower, and between the two calls that it makes, its own move."""

    def steps(tower: Tower) -> Sequence[Tower | str]:
        _, n, a, b, _ = tower
        indent, here, there = "  " * (discs - n), names[a - 1], names[b - 1]
        call = f"{indent}htower({n}, {here}, {there})\n"
        move = f"{indent}  disc {n}: {here} -> {there}\n"
        if n < 2:
            return [call, move][: n + 1]
        before, _, after = tower.children()
        return [call, before, move, after]

    @cache
    def whole(tower: Tower) -> str:
        return "".join(step if isinstance(step, str) else whole(step) for step in steps(tower))

    low = max(1, 15 - discs.bit_length())  # The text of so low a tower is a few hundred KB.
    # The stack holds no text, for the indents would add up.
    stack: list[tuple[Tower, int]] = [(classic(discs, source, target), 0)]
    while stack:
        tower, i = stack.pop()
        step = whole(tower) if tower[1] <= low else steps(tower)[i]
        if tower[1] > low and i < 3:
            stack.append((tower, i + 1))
        if isinstance(step, str):
            yield step
        else:
            stack.append((step, 0))
