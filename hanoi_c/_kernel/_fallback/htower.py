"""The htower recursion, and the move writer and the iterator that stand on it."""

from __future__ import annotations

from itertools import chain

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import TypeVar

    from ..._basics import Move

    Block = TypeVar("Block", bytes, tuple[Move, ...])


def _moves(n: int, a: int, b: int, line: Callable[[int, int, int], Block], empty: Block) -> Block:
    written: dict[tuple[int, int, int], Block] = {}

    def htower(n: int, a: int, b: int) -> Block:
        if n == 0:
            return empty
        if (n, a, b) not in written:
            c = 6 - a - b
            written[n, a, b] = htower(n - 1, a, c) + line(n, a, b) + htower(n - 1, c, b)
        return written[n, a, b]

    try:
        return htower(n, a, b)
    finally:
        written.clear()  # The closure is a reference cycle, and would keep these alive.


def write_moves(n: int, a: int, b: int, line: Callable[[int, int, int], bytes]) -> bytes:
    """Join `line(disc, source, target)` for each move of n discs from peg a to peg b."""
    return _moves(n, a, b, line, b"")


def list_moves(
    n: int, a: int, b: int, line: Callable[[int, int, int], tuple[Move, ...]]
) -> tuple[Move, ...]:
    """Like `write_moves`, where the lines are tuples."""
    return _moves(n, a, b, line, ())


def iterate(blocks: Iterable[tuple[Move, ...]]) -> Iterator[Move]:
    """Hand out the moves of one block after another."""
    return chain.from_iterable(blocks)
