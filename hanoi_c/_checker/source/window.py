"""A stretch of an answer's bytes. No reader sees past this to where the reads ended."""

from collections.abc import Iterator

PATIENCE = 64 << 20  # bytes to read after a problem, or without a move


class Window:
    """Holds `data`, which starts at the position `offset` in the answer."""

    __slots__ = ("_chunks", "data", "keep", "offset")

    def __init__(self, data: bytes, chunks: Iterator[bytes] | None = None) -> None:
        self.data, self._chunks = data, chunks
        self.offset = 0
        self.keep = 0  # Nothing before this position will be asked for again.

    def move_on(self, position: int, size: int) -> bool:
        """Let go of all before a position, and load `size` bytes. Return whether more came."""
        self.keep, data = position, self.data
        if self._chunks is not None:
            self.peek(position, size)
        return self.data is not data

    def peek(self, position: int, size: int) -> bytes:
        """Return `size` bytes, or fewer only if the answer ends."""
        while self._chunks is not None and position + size > self.offset + len(self.data):
            chunk = next(self._chunks, None)
            if chunk is None:
                self._chunks = None
            else:
                self.data = self.data[self.keep - self.offset :] + chunk
                self.offset = self.keep
        start = position - self.offset
        return self.data[start : start + size]
