"""A memory of what each record of an answer means."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from .board import Board

_LONGEST = 384  # bytes in a record worth remembering
_REMEMBERED = 1 << 14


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
