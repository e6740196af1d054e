"""Four well-known programs, as data, and the trace of the recursion that they share."""

from __future__ import annotations

from collections import namedtuple

from .plans import Tower, classic
from .rules import MAX_DISCS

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
    stack: list[tuple[Tower, int, bool]] = [(classic(discs, source, target), 0, True)]
    while stack:
        tower, depth, is_call = stack.pop()
        low, n, a, b, _ = tower
        if not is_call:
            yield f"{'  ' * depth}disc {low + 1}: {names[a - 1]} -> {names[b - 1]}\n"
            continue
        yield f"{'  ' * depth}htower({n}, {names[a - 1]}, {names[b - 1]})\n"
        if n:
            before, move, after = tower.children()
            steps = [(after, True), (move, False), (before, True)] if n > 1 else [(move, False)]
            stack += [(step, depth + 1, call) for step, call in steps]
