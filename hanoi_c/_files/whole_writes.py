"""Completes the writes that a binary file takes only in part, even from under a text file.

A raw file takes less than it is given when it is non-blocking and full, or when a signal arrives.
Python's text files ignore that: they drop the rest, and report success.
"""

from __future__ import annotations

import codecs
import io
import os

from .sinks import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def write_whole(file: Any, write: Callable[[bytes], object], piece: bytes) -> None:
    """Call a binary file's `write` until it has taken all of a piece."""
    while piece:
        try:
            count = write(piece)
        except BlockingIOError as error:
            count = getattr(error, "characters_written", 0)
            wait_for(file.fileno(), "write")
        if count is None and isinstance(file, io.RawIOBase):
            wait_for(file.fileno(), "write")
        elif type(count) is int and isinstance(file, io.IOBase):
            piece = piece[count:]
        else:
            return  # What other objects return, if anything, need not be a count.


def raw_file_at_risk(text_file: Any) -> io.RawIOBase | None:
    """Return the raw file under a text file, if text can be lost on the way to it."""
    if isinstance(text_file, codecs.StreamWriter | codecs.StreamReaderWriter):
        binary: object = text_file.stream
    else:
        binary = getattr(text_file, "buffer", None)
    if isinstance(binary, io.RawIOBase):
        return binary  # as under `python -u`
    # A buffer completes a short write by itself, but gives up when the file would block.
    raw = getattr(binary, "raw", None)
    if isinstance(raw, io.RawIOBase) and _is_non_blocking(raw):
        return raw
    return None


def _is_non_blocking(raw: io.RawIOBase) -> bool:
    try:
        return os.name == "posix" and not os.get_blocking(raw.fileno())
    except io.UnsupportedOperation:
        return False


class WholeWrites:
    """Within this context, a raw file's `write` takes all that it is given, and waits if it must.

    The method is overridden on the caller's own object, because there is no other safe way. Only
    the text file can encode the text, since it does not reveal its line ends or its encoder's
    state. And making the descriptor blocking would affect every process that shares it.
    """

    def __init__(self, raw: io.RawIOBase) -> None:
        self._raw = raw
        self._write_part = raw.write
        self._was_overridden = "write" in vars(raw)

    def __enter__(self) -> None:
        vars(self._raw)["write"] = self._write

    def __exit__(self, *exception: object) -> None:
        if self._was_overridden:
            vars(self._raw)["write"] = self._write_part
        else:
            vars(self._raw).pop("write", None)

    def _write(self, data: bytes) -> int:
        write_whole(self._raw, self._write_part, data)
        return len(data)
