"""A rendering into whatever the caller gave: a path or any open file."""

from __future__ import annotations

import io
import os

from .._render.rendering import Stream
from . import descriptors
from .suffixes import compression_of, path_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Protocol

    from .._render.rendering import Batch, Rendering

    class Writable(Protocol):
        def write(self, data: Any, /) -> object: ...

    Path = str | bytes | os.PathLike[str] | os.PathLike[bytes]


def stream_for(rendering: Rendering, destination: Path | Writable) -> Stream:
    """Return the bytes that a path gets: the rendering, compressed if its name says so."""
    if suffix := compression_of(destination):
        from .._render import compression

        return compression.compressed(rendering, suffix)
    return rendering


def write(rendering: Rendering, destination: Path | Writable, progress: bool) -> None:
    """Write a rendering to a path or an open file."""
    stream = stream_for(rendering, destination)
    if progress:
        from .progress import Watched

        stream = Watched(stream, rendering)
    _deliver(stream, destination)


def write_bytes(data: bytes, destination: Path | Writable) -> None:
    """Write ready-made bytes, with the same promises."""
    _deliver(_Ready(data), destination)


class _Ready(Stream):
    def __init__(self, data: bytes) -> None:
        self._data = data

    def batches(self) -> Iterator[Batch]:
        yield [self._data] if self._data else []


def _deliver(stream: Stream, destination: Path | Writable) -> None:
    if (path := path_of(destination)) is not None:
        from . import paths

        paths.write(stream, path)
    elif hasattr(destination, "write"):
        _write_file(stream, destination)
    else:
        raise TypeError(
            f"a destination is a path or an open file, not {type(destination).__name__}"
        )


def _write_file(stream: Stream, file: Any) -> None:
    if type(file).__name__ == "_TemporaryFileWrapper":
        file = file.file
    try:
        file.write(b"")  # Neither .mode nor isinstance tells reliably which files take text.
    except TypeError:
        _write_text(stream, file)
        return
    if (fd := descriptors.of(file)) is not None:
        file.flush()
        try:
            descriptors.write(stream, fd)
        finally:
            if file.seekable():
                file.tell()  # Refreshes the position that a buffered file remembers.
        return
    for batch in stream.batches():
        for piece in batch:
            _write_piece(file, piece)


def _write_piece(file: Any, piece: bytes) -> None:
    while piece:
        try:
            count = file.write(piece)
        except BlockingIOError as error:
            count = getattr(error, "characters_written", 0)
            descriptors.wait_for(file.fileno(), "write")
        if count is None and isinstance(file, io.RawIOBase):
            descriptors.wait_for(file.fileno(), "write")
        elif type(count) is int and isinstance(file, io.IOBase):
            piece = piece[count:]
        else:
            return  # What other objects return, if anything, need not be a count.


def _write_text(stream: Stream, file: Any) -> None:
    if not stream.text:
        raise ValueError("npy is not text: open the file in binary mode")
    if type(file) is io.TextIOWrapper and (fd := descriptors.of(file.buffer)) is not None:
        # Another encoding may need as little as one byte for UTF-8's three.
        utf8 = file.encoding.lower().replace("-", "") == "utf8"
        descriptors.require_space(stream, fd, shrinks=1 if utf8 else 3)
    for texts in stream.texts():
        for text in texts:
            file.write(text)
