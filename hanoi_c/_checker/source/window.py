"""A stretch of an answer's bytes. No reader sees past this to where the reads ended."""

from collections.abc import Iterator

PATIENCE = 64 << 20  # bytes to read after a problem, or without a move


class Window:
    """Holds `data`, which starts at the position `offset` in the answer."""

    keep = 0  # Nothing before this position will be asked for again.
    offset = 0
    _begun = b""  # a chunk of which `data` ends with only the first bytes
    _begun_at = 0  # its position

    def __init__(self, data: bytes, chunks: Iterator[bytes] | None = None) -> None:
        self.data, self._chunks = data, chunks

    def peek(self, position: int, size: int) -> bytes:
        """Return `size` bytes, or fewer only if the answer ends."""
        while self._chunks is not None and position + size > self.offset + len(self.data):
            self._load(self._chunks, None)
        start = position - self.offset
        return self.data[start : start + size]

    def ends_at(self, position: int) -> bool:
        """Return whether the answer is already known to end at a position."""
        return self._chunks is None and position >= self.offset + len(self.data)

    def move_on(self, position: int, size: int) -> bool:
        """Let go of all before a position, and load `size` bytes. Return whether more came."""
        self.keep, end = position, self.offset + len(self.data)
        while self._chunks is not None and position + size > self.offset + len(self.data):
            self._load(self._chunks, 2 * size)
        return self.offset + len(self.data) > end

    def _load(self, chunks: Iterator[bytes], seam: int | None) -> None:
        """Load more. With a `seam`, join only so much of a new chunk, which saves copying it."""
        if self._begun:
            chunk, at, seam = self._begun, self._begun_at, None
        elif (following := next(chunks, None)) is not None:
            chunk, at = following, self.offset + len(self.data)
        else:
            self._chunks = None
            return
        self._begun = b""
        if self.keep >= at:
            self.data, self.offset = chunk, at
            return
        if seam is not None and len(chunk) > seam:
            self._begun, self._begun_at, chunk = chunk, at, chunk[:seam]
        self.data = self.data[self.keep - self.offset : at - self.offset] + chunk
        self.offset = self.keep
