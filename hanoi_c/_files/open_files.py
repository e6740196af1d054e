"""A stream into an open file: binary or text, real or not."""

from __future__ import annotations

import codecs
import io
from collections.abc import Coroutine

from . import descriptors
from .sinks import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .._render.streams import Stream


def write(stream: Stream, file: Any) -> None:
    """Write a stream after what the file has been given so far."""
    if type(file).__name__ == "_TemporaryFileWrapper":
        file = file.file
    try:
        _write(stream, file)
    except OSError as error:
        from . import windows

        binary = file.buffer if type(file) is io.TextIOWrapper else file
        windows.recognise_closed_pipe(error, descriptors.of(binary))
        raise


def _write(stream: Stream, file: Any) -> None:
    if _takes_text(file):
        from . import text_files

        codec = _codec_writer(file)
        binary = getattr(file, "buffer", None) if codec is None else codec.stream
        text_files.write(stream, file, binary)
        return
    if (fd := descriptors.of(file)) is not None:
        _write_underneath(stream, file, fd)
        return
    for piece in stream.pieces():
        _write_piece(file, piece)
    from . import windows

    if windows.is_console(file):
        file.flush()  # as any other terminal has the bytes by now


def _codec_writer(file: Any) -> codecs.StreamWriter | codecs.StreamReaderWriter | None:
    """Return the writer from `codecs` that a file is, or that it is a proxy for."""
    writer = getattr(file.write, "__self__", file)  # A proxy hands out another file's method.
    return writer if isinstance(writer, codecs.StreamWriter | codecs.StreamReaderWriter) else None


def _takes_text(file: Any) -> bool:
    """Try an empty write, since neither .mode nor the class tells which files take text."""
    # The codecs for Chinese, Japanese and Korean accept bytes too, and write their repr.
    if _codec_writer(file) is not None:
        return _accepts(file, "")
    return not _accepts(file, b"") and _accepts(file, "")


def _accepts(file: Any, empty: str | bytes) -> bool:
    """Return whether the file's `write` takes this type. Refuse it if it must be awaited."""
    try:
        result = file.write(empty)
    except TypeError:
        return False
    if hasattr(result, "__await__"):
        if isinstance(result, Coroutine):
            result.close()  # Or Python would warn that it was never awaited.
        raise TypeError(
            "this file's write() must be awaited; use: "
            "for chunk in moves.chunks(): await file.write(chunk)"
        )
    return True


def _write_underneath(stream: Stream, file: Any, fd: int) -> None:
    descriptors.flush(file)
    try:
        descriptors.write(stream, fd)
    finally:
        if file.seekable():
            file.tell()  # Refreshes the position that a buffered file remembers.


def _write_piece(file: Any, piece: bytes) -> None:
    while piece:
        try:
            count = file.write(piece)
        except BlockingIOError as error:
            count = getattr(error, "characters_written", 0)
            wait_for(file.fileno(), "write")
        if count is None and isinstance(file, io.RawIOBase):
            wait_for(file.fileno(), "write")
        elif type(count) is int and isinstance(file, io.IOBase):
            piece = piece[count:]
        else:
            return  # Another kind of object may return anything, so assume that it took all.
