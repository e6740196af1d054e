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
_BLANK = b"\xff"  # No UTF-8 text holds these two bytes.
_ANY_DISC = b"\xfe"
_DISC = re.compile(b"(?<![0-9]) 0*+ (?P<digits> [1-9][0-9]{1,5} ) (?![0-9])", re.VERBOSE)


class LineCache:
    """A bounded cache. It knows no grammar, and may drop any entry."""

    def __init__(self) -> None:
        self._known: dict[tuple[int, bytes], Entry] = {}

    @staticmethod
    def blanked(record: bytes, step: bytes) -> bytes:
        """Blank out each number that is `step`, but not the zeros that pad it."""
        pieces = re.split(b"([1-9][0-9]*)", record)
        return b"".join([_BLANK * len(step) if piece == step else piece for piece in pieces])

    @staticmethod
    def with_any_disc(record: bytes) -> bytes:
        """Mask the first number of two to six digits, but not the zeros that pad it."""
        found = _DISC.search(record)
        if found is None:
            return record
        start, end = found.span("digits")
        return record[:start] + _ANY_DISC * (end - start) + record[end:]

    def add(self, context: object, key: bytes, size: int, move: tuple[int, ...]) -> None:
        """In `context` (that very object), text that starts with `key` has `move` in `size` bytes.

        The key is `blanked`, if the context has steps. No key may start with another. If it is also
        `with_any_disc`, the number that a text has under the mask is added to the move's disc.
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
                key = self.with_any_disc(key)
                if entry := known.get((place, key)):
                    return key, _with_disc(entry, key, data[at:key_end])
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


def _with_disc(entry: Entry, key: bytes, text: bytes) -> Entry:
    context, size, (disc, source, target) = entry
    number = int(text[key.find(_ANY_DISC) : key.rfind(_ANY_DISC) + 1])
    return context, size, (disc + number, source, target)
