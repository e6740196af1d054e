"""A stream into an open file: binary or text, real or not."""

from __future__ import annotations

import io
from collections.abc import Coroutine

from . import descriptors
from .whole_writes import WholeWrites, raw_file_at_risk, write_whole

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
    try:
        result = file.write(b"")  # Neither .mode nor isinstance tells which files take text.
    except TypeError:
        _require_done(file.write(""))
        _write_text(stream, file)
        return
    _require_done(result)
    if (fd := descriptors.of(file)) is not None:
        _write_underneath(stream, file, fd)
        return
    for piece in stream.pieces():
        write_whole(file, file.write, piece)
    from . import windows

    if windows.is_console(file):
        file.flush()  # as any other terminal has the bytes by now


def _require_done(result: object) -> None:
    """Refuse a file whose `write` has only returned a promise to write."""
    if hasattr(result, "__await__"):
        if isinstance(result, Coroutine):
            result.close()  # Or Python would warn that it was never awaited.
        raise TypeError(
            "this file's write() must be awaited; use: "
            "for chunk in moves.chunks(): await file.write(chunk)"
        )


def _write_underneath(stream: Stream, file: Any, fd: int) -> None:
    file.flush()
    try:
        descriptors.write(stream, fd)
    finally:
        if file.seekable():
            file.tell()  # Refreshes the position that a buffered file remembers.


def _write_text(stream: Stream, file: Any) -> None:
    if stream.holds != "text":
        raise ValueError(f"{stream.holds} is not text: open the file in binary mode")
    if type(file) is io.TextIOWrapper and (fd := descriptors.of(file.buffer)) is not None:
        # Another encoding may need as little as one byte for UTF-8's three.
        utf8 = file.encoding.lower().replace("-", "") == "utf8"
        descriptors.require_space(stream, fd, shrinks=1 if utf8 else 3)
    raw = raw_file_at_risk(file)
    if raw is None:
        _write_strings(stream, file)
        return
    with WholeWrites(raw):
        _write_strings(stream, file)
        file.flush()


def _write_strings(stream: Stream, file: Any) -> None:
    for texts in stream.texts():
        for text in texts:
            file.write(text)
