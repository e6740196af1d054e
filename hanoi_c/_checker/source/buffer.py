"""A cursor in a text that arrives in chunks."""

from collections.abc import Iterator
from itertools import chain

from ..limits import LONGEST_JSON

# This ends a record, while line numbers still match the file. Decoding has removed every real CR.
END_OF_RECORD = b"\r"

_OVERLAP = 1024  # bytes
_NEWLINE = ord("\n")


class Buffer:
    """The part of a text that is in memory, and how far a reader has come in it.

    Attributes:
        data: The bytes in memory. The unread text starts at `data[at]`.
        position: How many bytes of the whole text have been read.
        line: The number of the line that has the next byte.
        last_line: The number of the line that had the last byte read.
    """

    def __init__(self, data: bytes, chunks: Iterator[bytes] | None = None, line: int = 1) -> None:
        """Start at `data`, which is on `line`. Any `chunks` are the rest of the text."""
        self.data = data
        self.at = 0
        self.position = 0
        self.line = line
        self.last_line = line
        self._chunks = chunks
        self._next_chunk = b""  # `data` already ends with the first `_OVERLAP` bytes of this.

    @property
    def is_fully_loaded(self) -> bool:
        """Whether `data` holds all of the unread text."""
        return self._chunks is None

    def peek(self, size: int) -> bytes:
        """Return the next `size` bytes without reading them, or fewer if the text ends."""
        if self.at + size > len(self.data):
            self.load(size)
        return self.data[self.at : self.at + size]

    def skip(self, size: int, newlines: int) -> None:
        """Move past `size` bytes that are in memory. The caller has counted their `newlines`."""
        self.at += size
        self.position += size
        self.line += newlines
        if size:
            ended_a_line = self.data[self.at - 1] == _NEWLINE
            self.last_line = self.line - 1 if ended_a_line else self.line

    def load(self, size: int) -> bool:
        """Bring the next `size` bytes into memory. Return whether any had to be loaded."""
        before = self._unread()
        while self._chunks is not None and self._unread() < size:
            if self._next_chunk:
                self._load_rest_of_chunk()
            else:
                self._load_start_of_chunk(self._chunks)
        return self._unread() > before

    def _unread(self) -> int:
        return len(self.data) - self.at

    # A chunk is loaded in two steps, so that it is seldom copied. Its start is appended to the
    # unread bytes, which completes the record that lies across the boundary. Once the reader is
    # past the boundary, the chunk itself becomes `data`.

    def _load_start_of_chunk(self, chunks: Iterator[bytes]) -> None:
        chunk = next(chunks, None)
        if chunk is None:
            self._chunks = None
            return
        self.data = self.data[self.at :] + chunk[:_OVERLAP]
        self.at = 0
        if len(chunk) > _OVERLAP:
            self._next_chunk = chunk

    def _load_rest_of_chunk(self) -> None:
        unread = self._unread()
        if unread <= _OVERLAP:
            self.data = self._next_chunk
            self.at = _OVERLAP - unread
        else:
            self.data += self._next_chunk[_OVERLAP:]
        self._next_chunk = b""


def look_ahead(chunks: Iterator[bytes], size: int) -> tuple[list[bytes], bool]:
    """Read chunks until they have `size` bytes. Return them, and whether the text ended first."""
    first_chunks = []
    for chunk in chunks:
        first_chunks.append(chunk)
        size -= len(chunk)
        if size <= 0:
            return first_chunks, False
    return first_chunks, True


def buffer_of(chunks: Iterator[bytes], line: int) -> Buffer:
    """Return a buffer on a text. It is fully loaded if it is short enough to parse as JSON."""
    first_chunks, is_all = look_ahead(chunks, LONGEST_JSON)
    if is_all:
        return Buffer(b"".join(first_chunks), line=line)
    return Buffer(b"", chain(first_chunks, chunks), line)
