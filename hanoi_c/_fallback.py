"""The kernel in plain Python: the specification of its compiled twin in src/.

It takes checked integers and buffers, and has no defaults, validation or messages.
"""

from __future__ import annotations

import re
from itertools import chain
from operator import index

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator
    from typing import Any, TypeVar

    from .rules import Move

    Block = TypeVar("Block", bytes, tuple[Move, ...])

_LONGEST = 384  # bytes in a record worth remembering
_REMEMBERED = 1 << 14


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


class Numbering:
    """A block with `fields` holes in each line, each hole `width` (1 to 8) bytes of 0xFF."""

    def __init__(self, block: bytes, width: int, fields: int) -> None:
        self._lines = block.count(0xFF) // width // fields
        self._width, self._fields = width, fields
        self._template = block.replace(b"%", b"%%").replace(b"\xff" * width, b"%%0%dd" % width)

    def stamp(self, first: int) -> bytes:
        """Return the block with its lines numbered from `first`; all the numbers fit."""
        numbers = range(first, first + self._lines)
        return self._template % tuple(
            sorted([*numbers] * self._fields) if self._fields > 1 else numbers
        )


class Board:
    """A position that changes in place; `places` holds each disc's peg, smallest first."""

    def __init__(self, places: bytes, pegs: int) -> None:
        self.made = 0
        self._floor = floor = len(places) + 1
        self._top = dict.fromkeys(range(1, pegs + 1), floor)
        self._below = [floor] * floor
        for disc in range(len(places), 0, -1):
            self._below[disc], self._top[places[disc - 1]] = self._top[places[disc - 1]], disc

    def play(self, moves: Iterable[Any]) -> list[Any]:
        """Make moves while they are legal. Return the first that is not, in a list, or []."""
        top, below = self._top, self._below
        for move in moves:
            try:
                size = len(move)
                source, target = index(move[size - 2]), index(move[size - 1])
                disc, under = top[source], top[target]
                if disc >= under or not (size == 2 or (size == 3 and index(move[0]) == disc)):
                    return [move]
            except (TypeError, LookupError):
                return [move]
            top[source], below[disc], top[target] = below[disc], under, disc
            self.made += 1
        return []

    def places(self) -> bytes:
        """Return the position now."""
        places = bytearray(self._floor - 1)
        for peg, disc in self._top.items():
            while disc < self._floor:
                places[disc - 1], disc = peg, self._below[disc]
        return bytes(places)


class Records:
    """A bounded memory of what records mean. It knows no grammar, and may forget anything."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, bytes], tuple[object, object, tuple[int, ...]]] = {}

    def learn(self, context: object, key: bytes, following: object, move: tuple[int, ...]) -> None:
        """In `context` (that very object), `key` means `move` or (), and leads to `following`."""
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        self._known[id(context), key] = context, following, move

    def replay(
        self, board: Board, context: Any, data: bytes, at: int, cutting: tuple[int, int, int, int]
    ) -> tuple[Any, int, int, bytes]:
        """Play the records from `data[at]` on, while they are known and legal.

        `cutting` is `(fixed, stop, least, first_step)`. A record is `fixed` bytes, or if that is
        0 it ends with a newline or with the byte `stop`. "}" stands for "]" too, and where none
        of these is near, for "," and ";", or failing those for a space and a tab.

        A record's key is itself, but unless `least` is 0, each number of `least` or more has its
        last 18 digits blanked out with 0xFF; if `first_step` is not -1, only where those digits
        are `first_step + board.made`.

        Return the context, the offset, the lines passed and the key of the record that is next,
        which is empty if that is incomplete or too long.
        """
        fixed, stop, least, first_step = cutting
        groups = [b"\n]}", b",;", b" \t"] if stop == ord("}") else [b"\n%c" % stop]
        endings = [b"[^%b]{0,%d}+[%b]" % (s, _LONGEST - 1, s) for s in map(re.escape, groups)]
        record = re.compile(b"(?s).{%d}" % fixed if fixed else b"|".join(endings)).match
        numbers = re.compile(rb"[1-9][0-9]*")
        known, start, key = self._known, at, b""

        def blank(number: re.Match[bytes]) -> bytes:
            high, low = number[0][:-18], number[0][-18:]
            if (high or int(low) >= least) and (
                first_step < 0 or int(low) == first_step + board.made
            ):
                return high + b"\xff" * len(low)
            return number[0]

        def moves() -> Iterator[tuple[int, ...]]:
            nonlocal context, at, key
            while found := record(data, at):
                key = found[0]
                meaning = known.get((id(context), key))
                if meaning is None and least:
                    key = numbers.sub(blank, key)
                    meaning = known.get((id(context), key))
                if meaning is None:
                    return
                if meaning[2]:
                    yield meaning[2]
                context, at = meaning[1], found.end()
            key = b""

        board.play(moves())
        return context, at, data.count(b"\n", start, at), key
