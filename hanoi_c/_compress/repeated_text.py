"""What gzip, xz and bzip2 share: their blocks hold the bytes of a rendering."""

from __future__ import annotations

from itertools import chain

from .._plans.tree import Window
from .repeating import Block, Repeating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._render.rendering import Rendering
    from .repeating import Group

_PART_SIZE = 64 << 10  # bytes to compress between two checks for Ctrl-C
# A file is always smaller than _WORST_GROWTH times its text, plus _WORST_FRAMING bytes.
_WORST_GROWTH = 8
_WORST_FRAMING = 1 << 20


class RepeatedText(Repeating):
    """A rendering without step numbers, compressed."""

    block_size: int  # bytes of text
    best_ratio: int  # No block does better, even on zeros.

    def __init__(self, rendering: Rendering) -> None:
        super().__init__(rendering.body, rendering.block_bits(self.block_size))
        self.rendering = rendering

    def compress(self, text: Iterable[bytes]) -> Block:
        """Return the block of some text, which is not empty."""
        raise NotImplementedError

    def size_of_frame(self, blocks: int, notes: int) -> int:
        """Return the bytes that `framed` adds, given the number of blocks and their notes' size."""
        raise NotImplementedError

    def pack(self, group: Group) -> Block:
        runs = (run for plan in group for run in self.rendering.runs_of(Window.whole(plan)))
        return self._of_text(chain.from_iterable(runs))

    def _of_text(self, pieces: Iterable[bytes]) -> Block:
        text = filter(None, pieces)
        first = next(text, None)
        return Block(b"", 0, count=0) if first is None else self.compress(chain([first], text))

    def blocks(self) -> Iterator[Block]:
        yield self._of_text([self.rendering.head])
        yield from super().blocks()
        yield self._of_text([self.rendering.tail])

    def plain_size(self) -> int:
        return self.rendering.size()

    def size(self) -> int:
        return self._size(room=None)

    def exceeds(self, room: int) -> int:
        safe = (room - _WORST_FRAMING) // _WORST_GROWTH
        if safe > 0 and not self.rendering.exceeds(safe):
            return 0
        least = self.rendering.exceeds(0) // self.best_ratio
        size = least if least > room << 20 else max(least, self._size(room, least))
        return size if size > room else 0

    def _size(self, room: int | None, least: int = 0) -> int:
        """Add up the blocks. Past `room`, a lower bound will do."""
        size = count = notes = 0
        ends = [(self._of_text([text]), 1) for text in (self.rendering.head, self.rendering.tail)]
        body = self.tally(lambda: room is not None and max(size, least) > room)
        for block, times in chain(ends, body):
            size += times * len(block.data)
            count += times * block.count
            notes += times * len(block.note)
        return size + self.size_of_frame(count, notes)


def small_parts(pieces: Iterable[bytes]) -> Iterator[memoryview]:
    """Cut a text into small parts, so that each call of a compressor returns soon."""
    for piece in pieces:
        for at in range(0, len(piece), _PART_SIZE):
            yield memoryview(piece)[at : at + _PART_SIZE]


def feed(compressor: Any, text: Iterable[bytes]) -> tuple[bytes, int, int]:
    """Feed a compressor. Return what it has given so far, and the text's size and CRC-32."""
    from zlib import crc32

    parts, size, crc = [], 0, 0
    for part in small_parts(text):
        parts.append(compressor.compress(part))
        size += len(part)
        crc = crc32(part, crc)
    return b"".join(parts), size, crc
