"""A cache from a line of an answer to its move."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .board import Board

    Entry = tuple[object, int, tuple[int, ...]]  # the context, the record's size, and the move

_LONGEST = 384  # bytes in a key worth caching
_MOST_STOPS = 16  # in a key
_MOST_ENTRIES = 1 << 14
_BLANK = b"\xff"  # No UTF-8 text holds this byte.


class LineCache:
    """A bounded cache. It knows no grammar, and may drop any entry."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, bytes], Entry] = {}

    @staticmethod
    def blanked(record: bytes, step: bytes) -> bytes:
        """Blank out each number that is `step`, but not the zeros that pad it."""
        pieces = re.split(b"([1-9][0-9]*)", record)
        return b"".join([_BLANK * len(step) if piece == step else piece for piece in pieces])

    def add(self, context: object, key: bytes, size: int, move: tuple[int, ...]) -> None:
        """In `context` (that very object), text that starts with `key` has `move` in `size` bytes.

        The key is `blanked`, if the context has steps. No key may start with another.
        """
        if len(self._known) >= _MOST_ENTRIES:
            self._known.clear()
        if 0 < size <= len(key) <= _LONGEST:
            self._known[id(context), key] = context, size, move

    def play(
        self, board: Board, context: object, data: bytes, at: int, end: int, stop: int, step: bytes
    ) -> tuple[int, int, int]:
        """Play the records in `data[at:end]`, while they are known and the board takes them.

        Keys are looked for up to a newline or the byte `stop`. `step` is empty, or the number
        that is due; each record with a blank counts it up. Return the offset reached, and the
        newlines and the steps passed.
        """
        next_stop = re.compile(b"[\n%b]" % re.escape(bytes([stop]))).search
        known, place, start, steps = self._known, id(context), at, 0

        def key_to(key_end: int) -> bytes:
            return self.blanked(data[at:key_end], step) if step else data[at:key_end]

        def search() -> tuple[bytes, Entry | None]:
            key_end = at
            for _ in range(_MOST_STOPS):
                if not (found := next_stop(data, key_end, min(end, at + _LONGEST))):
                    break
                key_end = found.end()
                key = key_to(key_end)
                if entry := known.get((place, key)):
                    return key, entry
            return b"", None

        def moves() -> Iterator[tuple[int, ...]]:
            nonlocal at, step, steps
            key = b""
            while True:
                key = key_to(at + len(key))  # Guess that the size stays the same.
                entry = known.get((place, key))
                if entry is None or at + len(key) > end:
                    key, entry = search()
                if entry is None:
                    return
                _, size, move = entry
                yield move
                at += size
                if step and _BLANK in key:
                    step, steps = b"%d" % (int(step) + 1), steps + 1

        board.play(moves())
        return at, data.count(b"\n", start, at), steps
