"""A stream into a text file, which silently drops whatever the file under it does not take.

Only the text file can encode the text, since it reveals neither its line ends nor its encoder's
state. So where a write could be short, it gets slices that are small enough to be taken whole.
"""

from __future__ import annotations

import codecs
import io
import os
import select
import stat
from contextlib import nullcontext
from functools import lru_cache
from itertools import chain
from threading import RLock

from . import descriptors
from .sinks import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from .._render.streams import Stream

_CACHED_TEXTS = 16  # A transfer has three blocks, and a few single moves between them.
# By process and descriptor. Python's text files are not thread-safe.
_LOCKS: dict[tuple[int, int], RLock] = {}


def write(stream: Stream, file: Any) -> None:
    """Write a stream's text after what the file has been given so far."""
    if stream.holds != "text":
        raise ValueError(f"{stream.holds} is not text: open the file in binary mode")
    is_codec = isinstance(file, codecs.StreamWriter | codecs.StreamReaderWriter)
    binary: Any = file.stream if is_codec else getattr(file, "buffer", None)
    if type(file) is io.TextIOWrapper and (fd := descriptors.of(binary)) is not None:
        # Another encoding may need as little as one byte for UTF-8's three.
        descriptors.require_space(stream, fd, shrinks=1 if _is_utf8(file) else 3)
    texts = chain.from_iterable(stream.texts())
    fd = _raw_descriptor(binary)
    with nullcontext() if fd is None else _LOCKS.setdefault((os.getpid(), fd), RLock()):
        if fd is not None and (size := _safe_size(binary, fd)):
            _write_slices(_slices(texts, file, size, stream.repeats), file, binary)
        else:
            for text in texts:
                file.write(text)


def _raw_descriptor(binary: Any) -> int | None:
    raw = getattr(binary, "raw", binary)
    try:
        return raw.fileno() if isinstance(raw, io.RawIOBase) else None
    except OSError:
        return None


def _safe_size(binary: Any, fd: int) -> int | None:
    """Return how many bytes a binary file is sure to take at once, or None for any number."""
    if os.name != "posix":
        return None
    mode = os.fstat(fd).st_mode
    if not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode) or os.isatty(fd)):
        return None
    if not isinstance(binary, io.RawIOBase):
        capacity: int = binary.__sizeof__() - object.__sizeof__(binary)  # No attribute tells this.
        return None if os.get_blocking(fd) else capacity
    if os.get_blocking(fd):
        return select.PIPE_BUF  # On a pipe, no signal can cut such a write short.
    raise ValueError(
        "this text file is unbuffered and non-blocking, so it would lose text; "
        "pass its .buffer instead (for a codecs writer, its .stream)"
    )


def _write_slices(slices: Iterable[str], file: Any, binary: Any) -> None:
    """Write and flush each slice, so that it finds any buffer empty."""
    descriptors.flush(binary)
    fd = descriptors.of(binary)  # None for a socket, whose timeout a wait would ignore.
    if fd is not None and not os.get_blocking(fd):
        wait_for(fd, "write")  # The caller's unflushed text may exceed the buffer.
    for text in chain([""], slices):  # "" flushes that text alone.
        try:
            file.write(text)
            file.flush()
        except BlockingIOError as error:
            if error.characters_written:  # The buffer took only that much, and the rest is lost.
                raise
            descriptors.flush(binary)


def _slices(texts: Iterable[str], file: Any, size: int, recur: bool) -> Iterator[str]:
    """Cut texts into slices that a file encodes as at most `size` bytes."""
    cached_full_slices = lru_cache(_CACHED_TEXTS)(_full_slices)
    for text in texts:
        if not _is_utf8(file):
            # No encoding needs more than an escape such as \U0001f600, or a character's name.
            widest = 100 if getattr(file, "errors", None) == "namereplace" else 10
        elif not text.isascii():
            widest = 4
        elif recur:  # Otherwise counting lines costs more than the system calls that it saves.
            yield from cached_full_slices(text, size)
            continue
        else:
            widest = len("\r\n")
        step = max(size // widest, 1)
        for start in range(0, len(text), step):
            yield text[start : start + step]


def _full_slices(text: str, size: int) -> list[str]:
    """Cut ASCII text into slices of at most `size` bytes, even if each line end takes two."""
    slices = []
    start = 0
    while start < len(text):
        length = max(size - text.count("\n", start, start + size), size // 2, 1)
        slices.append(text[start : start + length])
        start += length
    return slices


def _is_utf8(file: Any) -> bool:
    return str(getattr(file, "encoding", None)).lower().replace("-", "") == "utf8"
