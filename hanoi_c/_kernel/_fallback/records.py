"""A memory of which move each record of an answer is."""

from __future__ import annotations

import re

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from .board import Board

    Meaning = tuple[object, int, tuple[int, ...]]  # the context, the record's size, and the move

_LONGEST = 384  # bytes in a key worth remembering
_MOST_STOPS = 16  # in a key
_REMEMBERED = 1 << 14
_BLANK = b"\xff"  # No UTF-8 text holds this byte.


class Records:
    """A bounded memory. It knows no grammar, and may forget anything."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, bytes], Meaning] = {}

    @staticmethod
    def blanked(record: bytes, step: bytes) -> bytes:
        """Blank out each number that is `step`, but not the zeros that pad it."""
        pieces = re.split(b"([1-9][0-9]*)", record)
        return b"".join([_BLANK * len(step) if piece == step else piece for piece in pieces])

    def learn(self, context: object, key: bytes, size: int, move: tuple[int, ...]) -> None:
        """In `context` (that very object), text that starts with `key` has `move` in `size` bytes.

        The key is `blanked`, if the context has steps. No key may start with another.
        """
        if len(self._known) >= _REMEMBERED:
            self._known.clear()
        if 0 < size <= len(key) <= _LONGEST:
            self._known[id(context), key] = context, size, move

    def replay(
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

        def search() -> tuple[bytes, Meaning | None]:
            key_end = at
            for _ in range(_MOST_STOPS):
                if not (found := next_stop(data, key_end, min(end, at + _LONGEST))):
                    break
                key_end = found.end()
                key = key_to(key_end)
                if meaning := known.get((place, key)):
                    return key, meaning
            return b"", None

        def moves() -> Iterator[tuple[int, ...]]:
            nonlocal at, step, steps
            key = b""
            while True:
                key = key_to(at + len(key))  # Guess that the size stays the same.
                meaning = known.get((place, key))
                if meaning is None or at + len(key) > end:
                    key, meaning = search()
                if meaning is None:
                    return
                _, size, move = meaning
                yield move
                at += size
                if step and _BLANK in key:
                    step, steps = b"%d" % (int(step) + 1), steps + 1

        board.play(moves())
        return at, data.count(b"\n", start, at), steps
