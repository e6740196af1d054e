"""A rendering as a seekable file. Its bytes are generated as they are read."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Iterator
from operator import index
from threading import Lock
from typing import TYPE_CHECKING, BinaryIO, SupportsIndex

from .. import _memory
from .rendering import Rendering

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

    class _BinaryFile(io.BufferedIOBase, BinaryIO):
        """A type checker accepts this wherever a binary file is wanted, as it does BytesIO."""

else:
    _BinaryFile = io.BufferedIOBase


class MovesFile(_BinaryFile):
    """A read-only binary file. Unlike io's own buffered files, it has positions past 2**63."""

    mode = "rb"

    def __init__(self, rendering: Rendering) -> None:
        self._rendering = rendering
        self._lock = Lock()
        self._pieces: Iterator[bytes] | None = None  # those that follow `_piece`
        self._piece = b""
        self._start = 0  # the position of `_piece`
        self._at = 0  # in it

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def tell(self) -> int:
        return self.seek(0, os.SEEK_CUR)

    def seek(self, offset: SupportsIndex, whence: int = os.SEEK_SET, /) -> int:
        with self._lock:
            self._require_open()
            position = self._origin(whence) + index(offset)
            if position < 0:
                raise OSError(errno.EINVAL, "cannot seek before the start of the file")
            if not self._start <= position <= self._start + len(self._piece):
                self._pieces, self._piece, self._start = None, b"", position
            self._at = position - self._start
            return position

    def _origin(self, whence: int) -> int:
        if whence == os.SEEK_SET:
            return 0
        if whence == os.SEEK_CUR:
            return self._start + self._at
        if whence == os.SEEK_END:
            return self._rendering.size()
        raise ValueError(f"whence must be 0, 1 or 2, not {whence}")

    def read(self, size: SupportsIndex | None = -1, /) -> bytes:
        size = -1 if size is None else index(size)
        with self._lock:
            self._require_open()
            if 0 <= size <= len(self._piece) - self._at:
                self._at += size
                return self._piece[self._at - size : self._at]
            if not 0 <= size <= _memory.SMALL:
                left = max(self._rendering.size() - self._start - self._at, 0)
                size = left if size < 0 else min(size, left)
                _memory.require(size, "reading that")
            return b"".join(self._take(size))

    def read1(self, size: SupportsIndex = -1, /) -> bytes:
        size = index(size)
        with self._lock:
            self._require_open()
            left = self._left_in_piece()
            return b"".join(self._take(left if size < 0 else min(size, left)))

    def readinto(self, buffer: WriteableBuffer, /) -> int:
        with self._lock, memoryview(buffer) as view, view.cast("B") as room:
            self._require_open()
            if room.readonly:
                raise TypeError("readinto() needs a writable buffer, such as a bytearray")
            filled = 0
            for part in self._take(len(room)):
                room[filled : filled + len(part)] = part
                filled += len(part)
            return filled

    def readline(self, size: SupportsIndex | None = -1, /) -> bytes:
        size = -1 if size is None else index(size)
        with self._lock:
            self._require_open()
            start, end = self._at, self._piece.find(b"\n", self._at) + 1
            if end and size < 0:  # Nearly every line lies in one piece.
                self._at = end
                return self._piece[start:end]
            line = bytearray()
            while len(line) != size and not line.endswith(b"\n") and self._left_in_piece():
                count = (self._piece.find(b"\n", self._at) + 1 or len(self._piece)) - self._at
                line += b"".join(self._take(count if size < 0 else min(count, size - len(line))))
                _memory.require(2 * len(line), "that line")  # All of `json` is one.
            return bytes(line)

    def _take(self, size: int) -> Iterator[memoryview]:
        while size and (count := min(size, self._left_in_piece())):
            self._at += count
            size -= count
            yield memoryview(self._piece)[self._at - count : self._at]

    def _left_in_piece(self) -> int:
        """Go on to the next piece if this one is used up. Return 0 only at the end."""
        if self._at == len(self._piece):
            position = self._start + self._at
            # An exception such as Ctrl-C ends a generator, and the next read would mistake that
            # for the end of the file. So the generator is kept only after it has yielded.
            pieces, self._pieces = self._pieces, None
            if pieces is None:
                rest = self._rendering.from_byte(position) if position else self._rendering
                pieces = filter(None, rest.on_demand())
            self._piece, self._start, self._at = next(pieces, b""), position, 0
            self._pieces = pieces
        return len(self._piece) - self._at

    def _require_open(self) -> None:
        if self.closed:
            raise ValueError("I/O operation on closed file")


def rest_of(file: MovesFile) -> Rendering:
    """Return the unread part of a file as a stream, which is written faster than it is read."""
    return file._rendering.from_byte(file.tell())
